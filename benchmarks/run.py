"""Time impactbook beside textstat, and print the result as a Markdown table.

It needs the full corpus, which is downloaded once. docs/benchmark.md gives the method.
"""

import argparse
import gc
import os
import platform
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import psutil
from pdfs import cpu_seconds

import impactbook
from impactbook.coding.classifiers import load_classifier
from impactbook.english import vocabulary
from impactbook.english.word_cache import WordCache
from impactbook.errors import ImpactbookError
from impactbook.measures import document, readability
from impactbook.measures.baselines import TEXTSTAT_METHODS, import_textstat
from impactbook.report.latex import latex

SCALE = 10
ENCODER_STATEMENTS = 300
SIX_FORMULAS = [name for name in readability.FORMULAS if name != "dale_chall"]
HEAVY_PACKAGES = {"numpy", "pandas", "scipy", "sklearn", "matplotlib", "statsmodels", "sphinx"}
WORD_CACHES = [each for each in gc.get_objects() if type(each) is WordCache]
COMMAND = [sys.executable, "-m", "impactbook"]


class Row(NamedTuple):
    what: str
    measured: str
    target: str
    met: bool


class Usage(NamedTuple):
    seconds: float
    peak_bytes: int


def distinct_statements(texts: list[str], scale: int) -> list[str]:
    """`scale` times as many texts, no two alike, made of the corpus's sentences in new orders.

    Each round respells the words that occur only once, so that the vocabulary grows as well.
    """
    pieces = [re.split(r"(?<=[a-z]\.)\s+(?=[A-Z])", text.strip()) for text in texts]
    word = re.compile(r"\b[a-z]{4,}\b")
    counts = Counter(word.findall(" ".join(texts)))
    shuffler = random.Random(0)
    made: dict[str, None] = {}
    for round_ in range(scale):
        ending = chr(ord("b") + round_)
        pool = [
            word.sub(lambda match, end=ending: match[0] + end * (counts[match[0]] == 1), sentence)
            for sentences in pieces
            for sentence in sentences
        ]
        shuffler.shuffle(pool)
        unused = iter(pool)
        for sentences in pieces:
            text = " ".join(next(unused) for _ in sentences)
            while text in made:
                text += " " + shuffler.choice(pool)
            made[text] = None
    return list(made)


def our_readability(texts: list[str]) -> None:
    """Cleaning, length and all seven formulas, with nothing remembered about any word."""
    for cache in WORD_CACHES:
        cache.clear()
    vocabulary.known_syllables.cache_clear()
    for text in texts:
        readability.readability(document.parse(text))


def textstat_readability(texts: list[str]) -> None:
    """Text by text, so that its small caches serve all six formulas but never a later pass."""
    textstat = import_textstat()
    formulas = [getattr(textstat, TEXTSTAT_METHODS[name]) for name in SIX_FORMULAS]
    for text in texts:
        for formula in formulas:
            formula(text)


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def run(*arguments: str | Path) -> Usage:
    """Wall time of a command, and the peak resident memory of it and all its children."""
    peak = 0
    start = time.perf_counter()
    process = psutil.Popen([*COMMAND, *arguments], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):  # a child can end while it is being read
            tree = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in tree))
        time.sleep(0.05)
    if process.returncode:
        sys.exit(f"impactbook {arguments[0]} failed with exit status {process.returncode}")
    return Usage(time.perf_counter() - start, peak)


def comparison(ours: float, theirs: float) -> str:
    return f"{ours:.3g} s; textstat {theirs:.3g} s: {theirs / ours:.1f}× as fast"


def readability_row(texts: list[str], repeats: int) -> Row:
    sides = (our_readability, textstat_readability)
    for side in sides:
        side(texts[-1:])  # loads the dictionaries
    passes = [[seconds(side, texts) for side in sides] for _ in range(repeats)]
    ours, theirs = map(min, zip(*passes, strict=True))
    return Row(
        f"Length and readability of {len(texts):,} statements, warm",
        comparison(ours, theirs),
        "4× as fast",
        theirs >= 4 * ours,
    )


def measure_rows(texts: list[str], folder: Path) -> list[Row]:
    many = distinct_statements(texts, SCALE)
    usages = []
    for statements in (texts, many):
        source = folder / "statements.csv"
        pd.DataFrame({"statement": statements}).to_csv(source, index=False, encoding="utf-8")
        usages.append(run("measure", source, "--out", folder / "measures.csv"))
    small, large = usages
    theirs = seconds(textstat_readability, many)
    growth = large.seconds / small.seconds
    return [
        Row(
            f"All of `impactbook measure` on {len(many):,} statements",
            comparison(large.seconds, theirs),
            "2× as fast",
            2 * large.seconds <= theirs,
        ),
        Row(
            "Ten times the statements",
            f"{growth:.1f}× the time of {small.seconds:.1f} s; {large.peak_bytes / 1e9:.2f} GB",
            "at most 11×, under 1.5 GB",
            growth <= 11 and large.peak_bytes < 1.5e9,
        ),
    ]


def encoder_row(texts: list[str], folder: Path) -> Row:
    chosen = random.Random(0).sample(texts, ENCODER_STATEMENTS)
    usages = []
    for statements in (chosen[:1], chosen):
        source = folder / "statements.csv"
        pd.DataFrame({"statement": statements}).to_csv(source, index=False, encoding="utf-8")
        usages.append(run("measure", source, "--classifier", "encoder"))
    start_up, whole = usages
    rate = (len(chosen) - 1) / (whole.seconds - start_up.seconds)
    return Row(
        f"`measure --classifier encoder` on {len(chosen)} statements",
        f"{rate:.1f} a second after {start_up.seconds:.0f} s; {whole.peak_bytes / 1e9:.2f} GB",
        "10 a second",
        rate >= 10,
    )


def pdf_row(folder: Path) -> Row:
    files, ours, theirs = cpu_seconds(folder)
    measured = f"{ours:.2f} s of CPU; pdftotext {theirs:.2f} s: {theirs / ours:.2f}× as fast"
    return Row(f"Extraction from {files} PDFs", measured, "at least as fast", ours <= theirs)


def help_row(repeats: int) -> Row:
    def show_help(*flags: str) -> str:
        command = [sys.executable, *flags, *COMMAND[1:], "--help"]
        return subprocess.run(command, capture_output=True, check=True).stderr.decode("utf-8")

    best = min(seconds(show_help) for _ in range(repeats))
    heavy = HEAVY_PACKAGES.intersection(show_help("-X", "importtime").split())
    return Row(
        "`impactbook --help`",
        f"{best:.2f} s; heavy imports: {', '.join(sorted(heavy)) or 'none'}",
        "under 0.3 s, no heavy import",
        best < 0.3 and not heavy,
    )


def review_row(text: str, repeats: int, folder: Path) -> Row:
    paper = folder / "draft.tex"
    paper.write_text(
        r"\documentclass{article}\title{Faster Graph Neural Networks}\begin{document}\maketitle"
        f"\\section{{Broader Impact}}\n{latex(text)}\n\\end{{document}}",
        encoding="utf-8",
    )
    review = partial(subprocess.run, [*COMMAND, "review", paper], capture_output=True, check=True)
    best = min(seconds(review) for _ in range(repeats))
    return Row("`impactbook review` of a LaTeX draft", f"{best:.1f} s", "3 s or less", best <= 3)


def build_row(source: str, limit: int, folder: Path) -> Row:
    taken = run("build", source, "--out", folder / source).seconds
    return Row(f"Cold build of `{source}`", f"{taken:.0f} s", f"{limit} s or less", taken <= limit)


def large_build_row(texts: list[str], folder: Path) -> Row:
    many = distinct_statements(texts, SCALE)
    pd.DataFrame({"statement": many}).to_csv(folder / "many.csv", index=False, encoding="utf-8")
    taken, peak = run("build", folder / "many.csv", "--out", folder / "many")
    what = f"Cold build of {len(many):,} statements"
    return Row(what, f"{taken:.0f} s; {peak / 1e9:.2f} GB", "under 2 GB", peak < 2e9)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skip-builds", action="store_true", help="leave out the book builds")
    parser.add_argument("--repeats", type=int, default=3, help="passes of the short timings")
    parser.add_argument(
        "--papers",
        type=Path,
        default=os.environ.get("IMPACTBOOK_PAPERS", "../shared/papers"),
        help="a folder of PDFs, to time extraction beside pdftotext",
    )
    options = parser.parse_args()

    texts = impactbook.load("neurips-2020")["statement"].tolist()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        rows = [readability_row(texts, options.repeats), *measure_rows(texts, folder)]
        try:
            load_classifier("encoder")
            rows.append(encoder_row(texts, folder))
        except ImpactbookError as error:
            print(f"No row for the encoder. {error}", file=sys.stderr)
        rows += [help_row(options.repeats), review_row(texts[0], options.repeats, folder)]
        if options.papers.is_dir() and shutil.which("pdftotext"):
            rows.append(pdf_row(options.papers))
        else:
            print("No row for PDFs: it needs pdftotext, and a folder as --papers", file=sys.stderr)
        if not options.skip_builds:
            rows += [build_row("sample", 60, folder), build_row("neurips-2020", 120, folder)]
            rows.append(large_build_row(texts, folder))

    print(f"{os.cpu_count()} cores, {platform.system()} {platform.machine()},", end=" ")
    print(f"Python {platform.python_version()}\n")
    print("| | measured | target | met |\n| --- | --- | --- | --- |")
    for row in rows:
        print(f"| {row.what} | {row.measured} | {row.target} | {'yes' if row.met else 'no'} |")


if __name__ == "__main__":
    main()
