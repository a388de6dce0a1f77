# The website. Paths are relative to nbs/. The _quarto.yml at the top of the project is a link to this file.
project:
  type: website
  output-dir: _docs
  resources: [scripts/*.js]
  render: ["*.qmd", "*.ipynb", "!course/lecture_*", "!course/lab_source*"]  # tools/course.py makes those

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
      - {text: Practise, href: practise.qmd}
      - {text: Set homework, href: teach.qmd}
      - {text: API, href: reference/api.ipynb}
    right:
      - {text: 中文, href: "https://twin.invalid/"}  # tools/site.py puts in each page's twin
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
          - beyond/18_regression.ipynb
          - beyond/19_forests.ipynb
          - beyond/20_given_trees.ipynb
      - section: "Part III: In practice"
        contents:
          - guides/20_your_own_data.ipynb
          - guides/21_scikit_learn.ipynb
      - section: "Part IV: In class"
        contents:
          - guides/22_students.ipynb
          - guides/23_teachers.ipynb
          - course/lab.ipynb
      - section: "Reference"
        contents:
          - reference/differences.ipynb
          - reference/choices.ipynb
          - reference/api.ipynb
          - reference/glossary.ipynb
          - reference/datasets.ipynb
          - reference/comparisons.ipynb
          - web_tools.ipynb
      - section: "Appendix: Inside the library"
        contents:
          - inside/overview.ipynb
          - section: "The engine"
            contents:
              - inside/engine/criteria.ipynb
              - inside/engine/counting.ipynb
              - inside/engine/thresholds.ipynb
              - inside/engine/categories.ipynb
              - inside/engine/means.ipynb
              - inside/engine/scoring.ipynb
              - inside/engine/growing.ipynb
              - inside/engine/places.ipynb
              - inside/engine/starting.ipynb
              - inside/engine/pruning.ipynb
              - inside/engine/dealing.ipynb
              - inside/engine/cross_validation.ipynb
              - inside/engine/folds.ipynb
              - inside/engine/learning.ipynb
              - inside/engine/auto.ipynb
              - inside/engine/settings.ipynb
              - inside/engine/preparing.ipynb
          - section: "Saved trees, rules and SQL"
            contents:
              - inside/export/saving.ipynb
              - inside/export/rules.ipynb
              - inside/export/sql.ipynb
              - inside/export/tables.ipynb
              - inside/export/writing.ipynb
          - section: "Trees"
            contents:
              - inside/tree/splits.ipynb
              - inside/tree/nodes.ipynb
              - inside/tree/predicting.ipynb
              - inside/tree/rates.ipynb
              - inside/tree/sketches.ipynb
              - inside/tree/typed.ipynb
              - inside/tree/brackets.ipynb
              - inside/tree/programs.ipynb
              - inside/tree/numerals.ipynb
              - inside/tree/keys.ipynb
              - inside/tree/given.ipynb
          - section: "Tables"
            contents:
              - inside/table/numbers.ipynb
              - inside/table/notation.ipynb
              - inside/table/column.ipynb
              - inside/table/ids.ipynb
              - inside/table/sheet.ipynb
              - inside/table/frames.ipynb
              - inside/table/features.ipynb
              - inside/table/labels.ipynb
              - inside/table/encoding.ipynb
              - inside/table/assumptions.ipynb
              - inside/table/naming.ipynb
              - inside/table/statement.ipynb
              - inside/table/roles.ipynb
          - section: "Reading files"
            contents:
              - inside/read/text.ipynb
              - inside/read/workbooks.ipynb
              - inside/read/arff.ipynb
              - inside/read/headers.ipynb
              - inside/read/columns.ipynb
              - inside/read/reading.ipynb
          - section: "Language"
            contents:
              - inside/language/values.ipynb
              - inside/language/messages.ipynb
              - inside/language/wording.ipynb
          - section: "Text and pictures"
            contents:
              - inside/display/drawing.ipynb
              - inside/display/markup.ipynb
              - inside/display/layout.ipynb
              - inside/display/regions.ipynb
              - inside/display/slides.ipynb
              - inside/display/text.ipynb
              - inside/display/documents.ipynb
              - inside/display/description.ipynb
          - section: "The front door"
            contents:
              - inside/library/model.ipynb
              - inside/library/fitting.ipynb
              - inside/library/measures.ipynb
              - inside/library/evaluation.ipynb
              - inside/library/holdout.ipynb
              - inside/library/segments.ipynb
              - inside/sklearn.ipynb
              - inside/book.ipynb
          - section: "Steps and solutions"
            contents:
              - inside/working/steps.ipynb
              - inside/working/paths.ipynb
              - inside/working/sums.ipynb
              - inside/working/reasons.ipynb
              - inside/working/solutions.ipynb
          - section: "The checker"
            contents:
              - inside/checker/ties.ipynb
              - inside/checker/figures.ipynb
              - inside/checker/remarks.ipynb
              - inside/checker/subtrees.ipynb
              - inside/checker/faults.ipynb
              - inside/checker/asking.ipynb
              - inside/checker/feedback.ipynb
          - section: "Exercises"
            contents:
              - inside/exercises/recipes.ipynb
              - inside/exercises/sheets.ipynb
              - inside/exercises/sets.ipynb
              - inside/exercises/scripts.ipynb
              - inside/exercises/scheme.ipynb
              - inside/exercises/tree_marks.ipynb
              - inside/exercises/marking.ipynb
          - section: "Explorers"
            contents:
              - inside/explorers/scenes.ipynb
              - inside/explorers/ideas.ipynb
              - inside/explorers/stepping.ipynb
              - inside/explorers/by_hand.ipynb
              - inside/explorers/widgets.ipynb
          - section: "The command"
            contents:
              - inside/cli/flags.ipynb
              - inside/cli/output.ipynb
              - inside/cli/sources.ipynb
              - inside/cli/jobs.ipynb
              - inside/cli/classes.ipynb
              - inside/command.ipynb
          - section: "The web page"
            contents:
              - inside/page/fields.ipynb
              - inside/page/problems.ipynb
              - inside/page/cells.ipynb
              - inside/page/practice.ipynb
              - inside/page/teaching.ipynb
              - inside/page/analysis.ipynb
              - inside/page/requests.ipynb
