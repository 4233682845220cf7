"""Makes a plain `jupyter-book build .` produce the same book as `impactbook build`.

Sphinx is pointed at freshly staged pages and an empty output folder, so it has no cache that
could serve a stale number, and the real output folder changes only when all went well.
"""

import atexit
import html
import json
import os
import re
import signal
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import SphinxError
from sphinx.util import texescape

from impactbook.errors import ImpactbookError
from impactbook.report import glossary, references
from impactbook.report.directives import add_directives
from impactbook.report.disk import tells_of_full_disk
from impactbook.report.workspace import SOURCE_VARIABLE, Workspace

_STATIC = Path(__file__).parent / "static"
_DATA = re.compile(r'<data value="(?P<key>\w+)"(?: data-interval="(?P<interval>[^"]*)")?>')


def setup(app: Sphinx) -> dict[str, Any]:
    add_directives(app)
    references.register_style()
    app.connect("config-inited", _configure, priority=1)  # before the contents are read
    app.connect("env-before-read-docs", _name_the_latex_book)
    app.add_css_file("controls.css", priority=700)  # before book.css, which may override it
    app.add_js_file("reading.js", defer="defer")
    return {"parallel_read_safe": True}


def _name_the_latex_book(app: Sphinx, *_: object) -> None:
    """Late, because Jupyter Book writes its own title in after the configuration is read."""
    names = [texescape.escape(name) for name in (app.config.html_title, app.config.author)]
    documents = app.config.latex_documents
    app.config.latex_documents = [(each[0], "book.tex", *names, *each[4:]) for each in documents]


def _configure(app: Sphinx, config: Config) -> None:
    workspace = Workspace.of_running_build() or _take_over(app, config)
    citation = workspace.load_citation()
    config.html_title, config.author = citation.title, citation.byline
    config.numfig = False  # a figure is cited by its slug, which does not move
    config.html_static_path = [str(_STATIC), str(workspace.pages / "book" / "static")]
    numbers = json.loads((workspace.downloads / "numbers.json").read_bytes())
    places = json.loads(workspace.code_links.read_bytes())
    app.connect("html-page-context", partial(_fill_in_page, numbers), priority=999)
    app.connect("doctree-resolved", partial(glossary.link_codes, places))


def _fill_in_page(
    numbers: dict[str, dict], app: Sphinx, page: str, template: str, context: dict, tree: object
) -> None:
    # The theme prints these as HTML. Only the tab's title does it escape itself.
    for name in ("pagetitle", "author", *["docstitle"] * (page == "search")):
        context[name] = html.escape(context.get(name) or "")
    title = html.escape(app.config.html_title)
    context["theme_logo"] = {"text": title} | context["theme_logo"]
    if "body" in context:
        context["body"] = _DATA.sub(partial(_described, numbers), context["body"])


def _described(numbers: dict[str, dict], tag: re.Match[str]) -> str:
    """A number's tag with a title, which static/reading.js shows on a hover or a tap."""
    if (record := numbers.get(tag["key"])) is None:
        return tag[0]
    facts = [
        f"95% CI {tag['interval']}" if tag["interval"] else "",
        f"n = {record['n']:,}" if "n" in record else "",
    ]
    lines = [tag["key"], "; ".join(filter(None, facts)), record["description"]]
    title = "&#10;".join(map(html.escape, filter(None, lines)))
    return f'<data value="{tag["key"]}" title="{title}">'


def _unwind_on_signals() -> None:
    """By default these end the process at once, which leaves the temporary folder behind."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:
            with suppress(ValueError):  # not in the main thread
                signal.signal(number, signal.default_int_handler)


def _take_over(app: Sphinx, config: Config) -> Workspace:
    from impactbook.corpus.editions import DEFAULT
    from impactbook.report.build import finish, write_pages
    from impactbook.report.citation import Imprint
    from impactbook.report.publish import check_destination
    from impactbook.report.temporary import temporary_workspace

    out = Path(app.outdir)
    _unwind_on_signals()
    try:
        check_destination(out)
        with ExitStack() as stack:
            workspace = stack.enter_context(temporary_workspace())
            source = os.environ.get(SOURCE_VARIABLE) or DEFAULT
            write_pages(source, Path(app.srcdir), workspace, Imprint())
            scratch = stack.pop_all()
    except ImpactbookError as error:
        raise SphinxError(str(error)) from None
    atexit.register(scratch.close)  # an interrupted Sphinx sends no event

    def publish_if_clean(app: Sphinx, error: Exception | None) -> None:
        try:
            with scratch:
                if error and tells_of_full_disk(str(error)):
                    raise error  # for the workspace to say where
                if error is None:
                    finish(workspace, out)
        except ImpactbookError as failure:
            raise SphinxError(str(failure)) from None

    sphinx_path = type(app.srcdir)
    app.srcdir = app.confdir = sphinx_path(workspace.pages)
    app.outdir = sphinx_path(workspace.html)
    app.doctreedir = sphinx_path(workspace.root / "doctrees")
    app.warningiserror, app.keep_going = True, False
    config.external_toc_path = str(workspace.pages / "_toc.yml")
    workspace.html.mkdir(parents=True)
    app.connect("build-finished", publish_if_clean, priority=999)
    return workspace
