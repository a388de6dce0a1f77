// Scripts run here, so each stand-in gives way to the part that is kept after it.
document.querySelectorAll('.id3lit .stand-in + script[type="text/html"]').forEach((part) => {
  part.previousElementSibling.remove();
  part.outerHTML = part.textContent;
});
