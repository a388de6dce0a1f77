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
      - {text: Solve your own table, href: try.qmd}
      - {text: Check homework, href: guides/20_students.ipynb}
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
          - beyond/12_weights.ipynb
          - beyond/13_recursion.ipynb
          - beyond/14_pruning.ipynb
          - beyond/15_cost_complexity.ipynb
          - beyond/16_small_trees.ipynb
          - beyond/17_penguins.ipynb
      - section: "Part III: In practice"
        contents:
          - guides/18_your_own_data.ipynb
          - guides/19_scikit_learn.ipynb
      - section: "Part IV: In class"
        contents:
          - guides/20_students.ipynb
          - guides/21_teachers.ipynb
      - section: "Reference"
        contents:
          - reference/differences.ipynb
          - reference/api.ipynb
          - reference/glossary.ipynb
          - reference/datasets.ipynb
          - reference/comparisons.ipynb
      - section: "Appendix: Inside the library"
        contents:
          - section: "Tables and trees"
            contents:
              - inside/base/checks.ipynb
              - inside/base/messages.ipynb
              - inside/base/writing.ipynb
              - inside/base/numbers.ipynb
              - inside/base/notation.ipynb
              - inside/base/sheet.ipynb
              - inside/base/dataframes.ipynb
              - inside/base/features.ipynb
              - inside/base/table.ipynb
              - inside/base/roles.ipynb
              - inside/base/splits.ipynb
              - inside/base/tree.ipynb
          - section: "The engine"
            contents:
              - inside/engine/criteria.ipynb
              - inside/engine/options.ipynb
              - inside/engine/preparing.ipynb
              - inside/engine/levels.ipynb
              - inside/engine/offers.ipynb
              - inside/engine/sorting.ipynb
              - inside/engine/cuts.ipynb
              - inside/engine/categories.ipynb
              - inside/engine/scoring.ipynb
              - inside/engine/growing.ipynb
              - inside/engine/rows.ipynb
              - inside/engine/routing.ipynb
              - inside/engine/pruning.ipynb
              - inside/engine/path.ipynb
              - inside/engine/learning.ipynb
          - section: "Text and pictures"
            contents:
              - inside/display/wording.ipynb
              - inside/display/captions.ipynb
              - inside/display/drawing.ipynb
              - inside/display/layout.ipynb
              - inside/display/parts.ipynb
              - inside/display/charts.ipynb
              - inside/display/text.ipynb
              - inside/display/explaining.ipynb
              - inside/display/blocks.ipynb
              - inside/display/pandoc.ipynb
              - inside/display/documents.ipynb
          - section: "Files"
            contents:
              - inside/files/disk.ipynb
              - inside/files/grids.ipynb
              - inside/files/workbooks.ipynb
              - inside/files/arff.ipynb
              - inside/files/headers.ipynb
              - inside/files/cells.ipynb
              - inside/files/reading.ipynb
              - inside/files/saving.ipynb
              - inside/files/rules.ipynb
              - inside/files/dialects.ipynb
              - inside/files/sql.ipynb
          - section: "The front door"
            contents:
              - inside/library/model.ipynb
              - inside/library/measures.ipynb
              - inside/library/tables.ipynb
              - inside/library/evaluation.ipynb
          - section: "The classroom"
            contents:
              - inside/classroom/prunings.ipynb
              - inside/classroom/steps.ipynb
              - inside/classroom/working.ipynb
              - inside/classroom/reasons.ipynb
              - inside/classroom/solutions.ipynb
              - inside/classroom/scenes.ipynb
              - inside/classroom/widgets.ipynb
              - inside/classroom/explorers.ipynb
              - inside/classroom/growth.ipynb
              - inside/classroom/sizes.ipynb
              - inside/classroom/by_hand.ipynb
              - inside/classroom/diy.ipynb
              - inside/classroom/keys.ipynb
              - inside/classroom/tried.ipynb
              - inside/classroom/ties.ipynb
              - inside/classroom/rounding.ipynb
              - inside/classroom/slips.ipynb
              - inside/classroom/attempts.ipynb
              - inside/classroom/versions.ipynb
              - inside/classroom/faults.ipynb
              - inside/classroom/checker.ipynb
              - inside/classroom/themes.ipynb
              - inside/classroom/planting.ipynb
              - inside/classroom/exercises.ipynb
              - inside/classroom/answer_forms.ipynb
              - inside/classroom/marking.ipynb
          - inside/book.ipynb
          - inside/sklearn.ipynb
          - section: "The web page"
            contents:
              - inside/page/fields.ipynb
              - inside/page/notices.ipynb
              - inside/page/problems.ipynb
              - inside/page/settings.ipynb
              - inside/page/views.ipynb
              - inside/page/requests.ipynb
          - section: "The command"
            contents:
              - inside/terminal/flags.ipynb
              - inside/terminal/streams.ipynb
              - inside/terminal/spreadsheets.ipynb
              - inside/terminal/judging.ipynb
              - inside/terminal/jobs.ipynb
              - inside/terminal/teaching.ipynb
              - inside/command.ipynb
