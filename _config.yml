# impactbook.report.sphinx_extension runs the notebooks and sets the title and the author.
title: impactbook
copyright: ""
only_build_toc_files: true
exclude_patterns: [.venv, _build, "**.ipynb_checkpoints"]

execute:
  execute_notebooks: "off"
  # timeout: 600  # seconds that one cell may take, or -1; the default grows with the corpus

parse:
  # No linkify or substitution: a statement's text must stay text.
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath, html_image]

bibtex_bibfiles: [book/references.bib]

latex:
  use_jupyterbook_latex: false
  latex_engine: xelatex  # for the letters in titles and quotations

html:
  use_multitoc_numbering: false

sphinx:
  config:
    # Replaces the default list, whose sphinx_thebe throws a JavaScript error on every page.
    extensions:
      - jupyter_book
      - myst_nb
      - sphinx_book_theme
      - sphinx_comments
      - sphinx_copybutton
      - sphinx_external_toc
      - sphinxcontrib.bibtex
      - impactbook.report.sphinx_extension
    language: en
    smartquotes: false
    myst_heading_anchors: 2
    myst_dmath_allow_digits: false  # "$5 and $10" is money
    bibtex_reference_style: author_year
    bibtex_default_style: impactbook
    html_css_files: [book.css]
    html_copy_source: false
    html_use_index: false
    html_show_copyright: false
    html_context:
      default_mode: auto
    html_theme_options:
      navbar_persistent: []  # else the search box shows twice
      home_page_in_toc: false
      use_download_button: false
      use_fullscreen_button: false
