# The website. Paths are relative to nbs/. The _quarto.yml at the top of the project is a link to this file.
project:
  type: website
  output-dir: _docs
  resources: [scripts/*.js]

format:
  html:
    theme:  # Quarto's other themes load fonts from the web
      light: [default, site.scss]
      dark: [default, site.scss, dark.scss]
    respect-user-color-scheme: true
    highlight-style: {light: arrow, dark: a11y}
    html-math-method: mathml  # tools/site.py adds KaTeX, which sets it again
    include-in-header:
      text: <script defer src="/scripts/search.js"></script><script defer src="/scripts/page.js"></script>
    html-table-processing: none
    toc: true
    toc-depth: 3
    code-overflow: scroll
    grid: {sidebar-width: 240px, body-width: 960px, margin-width: 170px}

website:
  title: id3lit
  favicon: images/icon.svg
  page-navigation: true
  search: {location: navbar, type: overlay}
  navbar:
    left:
      - {text: Start reading, href: 01_entropy.ipynb}
      - {text: Check homework, href: classroom/21_students.ipynb}
      - {text: API, href: reference/api.ipynb}
  sidebar:
    style: floating
    collapse-level: 1
    contents:
      - {text: Home, href: index.ipynb}
      - section: "Part I: ID3"
        contents:
          - 01_entropy.ipynb
          - 02_conditional_entropy.ipynb
          - 03_gain.ipynb
          - 04_split.ipynb
          - 05_build.ipynb
          - 06_print.ipynb
          - 07_predict.ipynb
          - 08_worked_examples.ipynb
      - section: "Part II: Beyond ID3"
        contents:
          - beyond/09_criteria.ipynb
          - beyond/10_thresholds.ipynb
          - beyond/11_missing_values.ipynb
          - beyond/12_options.ipynb
          - beyond/13_levels.ipynb
          - beyond/14_sorting.ipynb
          - beyond/15_builder.ipynb
          - beyond/16_pruning.ipynb
          - beyond/17_penguins.ipynb
          - beyond/18_comparisons.ipynb
      - section: "Part III: In practice"
        contents:
          - library/19_your_own_data.ipynb
          - library/20_scikit_learn.ipynb
      - section: "Part IV: In class"
        contents:
          - classroom/21_students.ipynb
          - classroom/22_teachers.ipynb
      - section: "Reference"
        contents:
          - reference/differences.ipynb
          - reference/api.ipynb
          - reference/glossary.ipynb
          - base/datasets.ipynb
      - section: "Appendix A: Base"
        contents:
          - base/checks.ipynb
          - base/table.ipynb
          - base/ties.ipynb
          - base/tree.ipynb
          - base/rows.ipynb
          - base/drawing.ipynb
          - base/layout.ipynb
      - section: "Appendix B: Library"
        contents:
          - library/fit.ipynb
          - library/files.ipynb
          - library/grids.ipynb
          - library/cells.ipynb
          - library/reading.ipynb
          - library/rules.ipynb
          - library/sql.ipynb
          - library/dot.ipynb
          - library/saving.ipynb
          - library/command.ipynb
      - section: "Appendix C: Classroom"
        contents:
          - classroom/steps.ipynb
          - classroom/wording.ipynb
          - classroom/documents.ipynb
          - classroom/working.ipynb
          - classroom/solutions.ipynb
          - classroom/widgets.ipynb
          - classroom/explorers.ipynb
          - classroom/growth.ipynb
          - classroom/diy.ipynb
          - classroom/slips.ipynb
          - classroom/attempts.ipynb
          - classroom/checker.ipynb
          - classroom/exercises.ipynb
