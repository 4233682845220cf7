"""The command line. Commands import what they need when they run, so that --help is quick."""

import os
import signal
import sys
import warnings
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import impactbook
from impactbook.errors import ImpactbookError, ImpactbookWarning
from impactbook.resources import SOURCES

if TYPE_CHECKING:
    import pandas as pd

BOOK = Path("_build/html")

app = typer.Typer(
    help="Measure broader impact statements and build a book about them.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _option(metavar: str, help: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help)


Source = Annotated[
    str,
    typer.Argument(
        metavar="SOURCE",
        help="sample, neurips-2020, a table, a text file, a paper, or a folder or archive.",
    ),
]
CsvOut = Annotated[Path | None, _option("FILE", "Write here, not to standard output.")]
TextColumn = Annotated[str | None, _option("COLUMN", "The column of statements.")]
IdColumn = Annotated[str | None, _option("COLUMN", "The column of ids.")]
TitleColumn = Annotated[str | None, _option("COLUMN", "The column of paper titles.")]
LinkColumn = Annotated[str | None, _option("COLUMN", "The column of links to the papers.")]
AuthorsColumn = Annotated[str | None, _option("COLUMN", "The column that lists the authors.")]
Groups = Annotated[
    list[str] | None, _option("COLUMN", "A column of groups. Repeatable.", "--group")
]
Sheet = Annotated[str | None, _option("NAME", "The sheet of a workbook.")]
Encoding = Annotated[str | None, _option("NAME", "The file's encoding, such as cp1250.")]
Delimiter = Annotated[str | None, _option("CHAR", "What separates a table's cells.")]
Split = Annotated[str | None, _option("HOW", "Split one text file into paragraphs, lines or none.")]
Codebook = Annotated[Path | None, _option("FILE", "Your own codes: code,name,definition.")]
Classifier = Annotated[str, _option("NAME", "linear, or encoder: slower and more accurate.")]

_READING = (
    *("text_column", "id_column", "title_column", "link_column", "authors_column"),
    *("groups", "keep", "sheet", "encoding", "delimiter", "split"),
)


def _reading(context: typer.Context) -> dict[str, Any]:
    """The options of a command that say how to read its source."""
    return {name: context.params[name] for name in _READING if context.params.get(name)}


def _show_version(asked: bool) -> None:
    if asked:
        print(f"impactbook {impactbook.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None: ...


@app.command()
def build(
    context: typer.Context,
    source: Source = "sample",
    out: Annotated[Path, _option("DIR", "The book's folder.")] = BOOK,
    title: Annotated[str | None, _option("TEXT", "The book's title.")] = None,
    labels: Annotated[
        list[Path] | None, _option("FILE", "A coded sheet from 'label'. Repeatable: one a coder.")
    ] = None,
    codebook: Codebook = None,
    time: Annotated[str | None, _option("COLUMN", "A column of years, for trends.")] = None,
    baseline: Annotated[
        str | None, _option("VENUE-YEAR", "What to compare with. The default is neurips-2024.")
    ] = None,
    reference_group: Annotated[
        list[str] | None, _option("COLUMN=GROUP", "The group to set others against. Repeatable.")
    ] = None,
    author: Annotated[list[str] | None, _option("NAME", "The book's author. Repeatable.")] = None,
    url: Annotated[str, _option("URL", "Where the book will be published.", "--url")] = "",
    doi: Annotated[str, _option("DOI", "The book's DOI.", "--doi")] = "",
    book_version: Annotated[str, _option("TEXT", "The book's own version.")] = "",
    pdf: Annotated[bool, typer.Option("--pdf", help="Also write book.pdf.")] = False,
    notebooks: Annotated[Path | None, _option("DIR", "An edited copy from 'notebooks'.")] = None,
    classifier: Classifier = "linear",
    groups: Groups = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    title_column: TitleColumn = None,
    link_column: LinkColumn = None,
    authors_column: AuthorsColumn = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    delimiter: Delimiter = None,
    split: Split = None,
) -> None:
    """Run the notebooks and write the book."""
    from impactbook.report.build import build as build_book
    from impactbook.report.citation import Imprint

    imprint = Imprint(author or [], url, doi, book_version, pdf)
    options = {"title": title, "labels": labels, "classifier": classifier, **_reading(context)}
    options |= {"codebook": codebook, "time": time, "baseline": baseline}
    options |= {"reference_groups": reference_group or []}
    build_book(source, out, notebooks or SOURCES, imprint, **options)
    _mention_encoder(source, classifier)
    _tell(f"Open {out / 'index.html'}")


@app.command()
def measure(
    context: typer.Context,
    source: Source = "sample",
    out: CsvOut = None,
    evidence: Annotated[
        bool, typer.Option("--evidence", help="Write a row for each span of evidence instead.")
    ] = False,
    keep: Annotated[
        list[str] | None, _option("COLUMN", "A column to copy out, or * for all. Repeatable.")
    ] = None,
    classifier: Classifier = "linear",
    groups: Groups = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    title_column: TitleColumn = None,
    link_column: LinkColumn = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    delimiter: Delimiter = None,
    split: Split = None,
) -> None:
    """Write one CSV row of measures for each statement."""
    _refuse_to_overwrite(out, [Path(source)])
    statements = impactbook.load(source, **_reading(context))
    table_of = impactbook.evidence if evidence else impactbook.measure
    _write_csv(table_of(statements, classifier), out)
    _mention_encoder(source, classifier)


@app.command()
def extract(
    paths: Annotated[list[Path], typer.Argument(metavar="PAPER...")], out: CsvOut = None
) -> None:
    """Find the statement in each paper, folder of papers or archive, and write a CSV of them."""
    from impactbook.corpus.papers.batch import extract as extract_statements
    from impactbook.corpus.papers.finding import files_under

    inside = [
        file
        for path in paths
        if out and out.is_file() and path.is_dir()
        for file in files_under(path)[0]
    ]
    _refuse_to_overwrite(out, [*paths, *inside])
    table = extract_statements(paths)
    _write_csv(table, out)
    _tell_statuses(table)


@app.command()
def harvest(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="VENUE-YEAR...",
            help="Such as neurips-2024, icml-2024, pmlr-v235, 2024.acl-long or a table of links.",
        ),
    ],
    out: CsvOut = None,
    local: Annotated[
        list[Path] | None, _option("DIR", "A folder of copies to read first. Repeatable.")
    ] = None,
    offline: Annotated[bool, typer.Option("--offline", help="Make no request.")] = False,
    cache: Annotated[Path | None, _option("DIR", "Keep the downloads here.")] = None,
    rate: Annotated[float, _option("N", "Requests a second to each host.")] = 1.0,
    mirror: Annotated[str | None, _option("URL", "Ask URL/HOST/PATH for every address.")] = None,
    link_column: LinkColumn = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    delimiter: Delimiter = None,
) -> None:
    """Download the papers of a venue-year, volume or table, and write a CSV of their statements."""
    from impactbook.corpus.harvest import harvest as harvest_statements

    _refuse_to_overwrite(out, [Path(source).expanduser() for source in sources])
    table = harvest_statements(
        sources,
        local=local or (),
        offline=offline,
        cache=cache,
        rate=rate,
        mirror=mirror,
        link_column=link_column,
        sheet=sheet,
        encoding=encoding,
        delimiter=delimiter,
    )
    _write_csv(table, out)
    _tell_statuses(table)


@app.command()
def reference(
    harvest: Annotated[
        Path | None, typer.Argument(metavar="[HARVEST]", help="Remake it from this harvest.")
    ] = None,
    out: CsvOut = None,
) -> None:
    """Write the table of every paper studied, as it ships or remade from a harvest."""
    from impactbook.study.reference.making import make_reference

    _refuse_to_overwrite(out, [harvest] if harvest else [])
    _write_csv(make_reference(harvest) if harvest else impactbook.reference(), out)


@app.command()
def label(
    context: typer.Context,
    source: Source = "sample",
    out: Annotated[Path, _option("FILE", "The sheet: .xlsx or .csv.")] = Path("labels.xlsx"),
    size: Annotated[int, _option("N", "How many statements to draw.")] = 100,
    seed: Annotated[int, _option("N", "The same seed draws the same statements.")] = 0,
    codebook: Codebook = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    title_column: TitleColumn = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    delimiter: Delimiter = None,
    split: Split = None,
) -> None:
    """Draw a random sample as a spreadsheet to code."""
    from impactbook.coding.own_codes import scheme_with
    from impactbook.coding.sheets.sheet import draw_sheet
    from impactbook.corpus.editions import edition_of

    scheme = scheme_with(edition_of(source).scheme, codebook)
    draw_sheet(impactbook.load(source, **_reading(context)), size, seed, out, scheme)
    also = f" --codebook {codebook}" if codebook else ""
    _tell(f"Code the statements in {out}, then build with --labels {out}{also}")


@app.command()
def review(
    paper: Annotated[
        Path,
        typer.Argument(metavar="PAPER", help="A paper, its project, or a file of one statement."),
    ],
    out: Annotated[Path | None, _option("FILE.html", "Write one web page, not text.")] = None,
    classifier: Classifier = "linear",
) -> None:
    """Set one draft's statement beside the reference corpus. Nothing leaves this machine."""
    from impactbook.corpus.output import write_file
    from impactbook.review import as_html, as_text, review_of

    _refuse_to_overwrite(out, [paper])
    if out and out.suffix.lower() not in (".html", ".htm"):
        raise ImpactbookError(
            f"--out writes a web page, so its name must end in .html, unlike {out}"
        )
    found = review_of(paper, classifier)
    if out:
        write_file(out, as_html(found).encode("utf-8", "replace"))
        _tell(f"Open {out}")
    else:
        _print(as_text(found))


@app.command()
def verify(
    published: Annotated[Path, typer.Argument(help="The published numbers.json, or its book.")],
    yours: Annotated[Path, typer.Argument(help="Your numbers.json, or its book.")] = BOOK,
) -> None:
    """Compare your numbers with a published book's."""
    from impactbook.report.verify import compare

    lines, match = compare(published, yours)
    _print("\n".join([*lines, ""]))
    raise typer.Exit(not match)


@app.command()
def notebooks(out: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Copy the notebooks and pages to a folder, to edit them."""
    from impactbook.resources import copy_book_sources

    copy_book_sources(out)
    _tell(f"Edit the notebooks in {out / 'notebooks'}, then build with --notebooks {out}")


@app.command()
def train(
    out: Annotated[Path, _option("DIR", "The folder for the model's files.")],
    classifier: Classifier = "linear",
    harvest: Annotated[Path | None, _option("FILE", "The later years, from 'harvest'.")] = None,
) -> None:
    """Retrain a classifier on the training splits."""
    from impactbook.coding.classifiers import train_classifier

    scores = train_classifier(classifier, out, harvest)
    _print(scores.to_string(float_format="{:.3f}".format) + "\n")


def main() -> None:
    warnings.showwarning = _show_warning
    warnings.simplefilter("always", ImpactbookWarning)
    for name in ("SIGTERM", "SIGHUP"):  # Windows has no SIGHUP, and nohup has it ignored
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)
    try:
        sys.exit(app(prog_name="impactbook", standalone_mode=False))
    except ImpactbookError as error:
        _tell(f"Error: {error}")
    except BrokenPipeError:  # the reader, such as `head`, has all it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        _tell(
            f"Error: {error.strerror or error}" + (f": {error.filename}" if error.filename else "")
        )
    except typer.TyperException as error:
        _tell(error.format_message() if len(sys.argv) == 1 else f"Error: {error.format_message()}")
        sys.exit(error.exit_code)
    sys.exit(1)


def _interrupt(number: int, _: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # a second would cut the clean-up short
    raise KeyboardInterrupt  # so that kernels stop and temporary folders go


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    _tell_once(f"Warning: {message}")


@cache  # loading and measuring both check the statements
def _tell_once(message: str) -> None:
    _tell(message)


def _tell(message: str) -> None:
    print(message, file=sys.stderr)


def _mention_encoder(source: str, classifier: str) -> None:
    from impactbook.corpus.editions import edition_of

    if classifier == "linear" and not edition_of(source).labelled:
        _tell("Note: --classifier encoder is more accurate than the linear classifier used here")


def _tell_statuses(table: "pd.DataFrame") -> None:
    _tell(", ".join(f"{status}: {n}" for status, n in table["status"].value_counts().items()))


def _print(text: str) -> None:
    sys.stdout.buffer.write(text.encode("utf-8", "replace"))  # whatever the locale
    sys.stdout.buffer.flush()


def _write_csv(table: "pd.DataFrame", out: Path | None) -> None:
    from impactbook.corpus.output import csv_text, write_file

    if out is None or str(out) == "-":
        _print(csv_text(table))
    else:
        write_file(out, csv_text(table).encode())


def _refuse_to_overwrite(out: Path | None, inputs: list[Path]) -> None:
    if out and out.is_file() and any(path.exists() and out.samefile(path) for path in inputs):
        raise ImpactbookError(f"--out {out} is also the input. Name another file")
