# Every target sets up what it needs in a virtual environment. Choose its Python with PYTHON=python3.12.
PYTHON ?= python3
VENV ?= .venv
RUN := PATH="$(abspath $(VENV))/bin:$$PATH"

.PHONY: demo test lab lab-zh export translations refresh site course lab-notebook marks test-course test-browser test-sql test-documents test-colab test-lowest screenshot bench

demo: $(VENV)/.with-library
	@$(RUN) python tools/demo.py

test: $(VENV)/.with-dev
	$(RUN) python -m tools.check

lab: $(VENV)/.with-notebooks
	$(RUN) jupyter lab nbs/index.ipynb

lab-zh: $(VENV)/.with-notebooks $(VENV)/.with-dev
	$(RUN) python -m tools.chinese
	$(RUN) jupyter lab --notebook-dir=. nbs-zh/index.ipynb

# Bring the PO files into step with the English.
translations: $(VENV)/.with-dev
	$(RUN) python -m tools.translation

export: $(VENV)/.with-dev
	$(RUN) ruff format -q .
	$(RUN) python -m tools.chapter_links
	$(RUN) nbdev-export
	$(RUN) python -m tools.readme

# Store fresh outputs in every notebook, or in some: make refresh NBS=nbs/03_gain.ipynb
refresh: export
	$(RUN) python -m tools.refresh $(NBS)
	$(RUN) python -m tools.readme

# The whole site, or some pages of it: make site PAGES=nbs/03_gain.ipynb
site: $(VENV)/.with-dev $(VENV)/.with-course
	$(RUN) python -m tools.site $(PAGES)

# The lectures, the student's notebook and the grader, in _course/en and _course/zh. It needs Quarto.
course: $(VENV)/.with-dev $(VENV)/.with-course
	$(RUN) python -m tools.course

# The book's copy of the student's notebook, after a change to nbs/course/lab_source.ipynb.
lab-notebook: $(VENV)/.with-dev $(VENV)/.with-course
	$(RUN) python -m tools.lab

# A table of marks for the labs in a folder: make marks FOLDER=handed-in. It runs the students' code.
marks: $(VENV)/.with-dev $(VENV)/.with-course
	$(RUN) python -m tools.marks "$(FOLDER)"

# Grades right and wrong labs with Otter-Grader, and looks into the decks. It needs Quarto.
test-course: $(VENV)/.with-dev $(VENV)/.with-course
	$(RUN) pytest -q -o addopts= tests/course

test-browser: _docs/index.html $(VENV)/.with-dev $(VENV)/.with-browser
	$(RUN) pytest -q -o addopts= tests/browser

# Starts PostgreSQL and MariaDB on loopback, in a temporary folder.
test-sql: $(VENV)/.with-dev $(VENV)/.with-servers
	$(RUN) pytest -q -o addopts= tests/servers

# Compiles the LaTeX and opens the Word files. It needs pandoc, xelatex and LibreOffice.
test-documents: $(VENV)/.with-dev
	$(RUN) pytest -q -o addopts= tests/documents

# Installs beside Colab's versions, in an environment of its own, and tests there.
test-colab:
	$(PYTHON) -m tools.colab --browser

# The same on the lowest versions that settings.ini allows.
test-lowest:
	$(PYTHON) -m tools.lowest

_docs/index.html: $(wildcard nbs/*.* nbs/*/*.* nbs/*/*/*.* tools/*.py translations/*/*.po translations/*/*/*.po)
	$(MAKE) site

screenshot: $(VENV)/.with-browser
	$(RUN) python -m tools.screenshot

# scikit-learn's native categories need Python 3.12: make bench PYTHON=python3.12 VENV=.venv312
bench: $(VENV)/.with-bench
	$(RUN) python -m tools.bench $(ARGS)

$(VENV)/bin/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.with-%: settings.ini pyproject.toml | $(VENV)/bin/python
	$(RUN) python -m pip install -q --disable-pip-version-check -e ".$(if $(filter library,$*),,[$*])"
	@touch $@
