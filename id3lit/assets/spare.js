// In JupyterLab, shows a spare copy of an explorer for as long as the widget in the output above has no frame.
document.querySelectorAll(".id3lit-spare:not([data-ready])").forEach((spare) => {
  const above = spare.closest(".jp-OutputArea-child")?.previousElementSibling;
  if (!above) return;
  spare.dataset.ready = "yes";
  const html = JSON.parse(spare.firstElementChild.textContent);
  let overdue = false;

  function look() {
    const failed = !above.querySelector(".id3lit") && (overdue || above.textContent.includes("Error"));
    if (failed === (above.style.display === "none")) return;
    above.style.display = failed ? "none" : "";
    // Unlike innerHTML, a fragment runs its scripts.
    spare.replaceChildren(document.createRange().createContextualFragment(failed ? html : ""));
  }

  new MutationObserver(look).observe(above, { childList: true, subtree: true });
  setTimeout(() => { overdue = true; look(); }, 5000);
  look();
});
