"""What notebooks import. docs/notebooks.md describes it."""

import os
from typing import Any

import pandas as pd

from impactbook.coding import areas
from impactbook.coding.rereading import detail_readings
from impactbook.corpus.editions import DEFAULT, Source
from impactbook.corpus.neurips import RAFT_ANSWERS, published_figures, raft_published_scores
from impactbook.corpus.references import hedge_labels
from impactbook.estimates import comparisons, tidy
from impactbook.measures import baselines, repetition
from impactbook.measures.hedging import HEDGE_COLUMNS, hedge_flags
from impactbook.measures.pipeline import measure_style
from impactbook.measures.readability import FEWEST_WORDS, FORMULAS
from impactbook.report import drawing as plots
from impactbook.report.escaping import key_parts, plain
from impactbook.report.numbers import direction
from impactbook.report.page import Page
from impactbook.report.workspace import SOURCE_VARIABLE, Workspace
from impactbook.study.codes import RARE_SUPPORT, WEAK_F1
from impactbook.study.grouping import year_of
from impactbook.study.opening import open_study
from impactbook.study.reference import checks
from impactbook.study.reference.accuracy import tested_classifiers
from impactbook.study.reference.table import stock_wordings
from impactbook.study.reference.trends import open_trends
from impactbook.study.study import Study
from impactbook.text import listing, text_hash

__all__ = [
    "FEWEST_WORDS",
    "FORMULAS",
    "HEDGE_COLUMNS",
    "RAFT_ANSWERS",
    "RARE_SUPPORT",
    "WEAK_F1",
    "areas",
    "baselines",
    "checks",
    "comparisons",
    "detail_readings",
    "direction",
    "hedge_flags",
    "hedge_labels",
    "key_parts",
    "listing",
    "measure_style",
    "open_chapter",
    "open_trends",
    "plain",
    "plots",
    "published_figures",
    "raft_published_scores",
    "repetition",
    "stock_wordings",
    "tested_classifiers",
    "text_hash",
    "tidy",
    "year_of",
]


def open_chapter(source: Source | pd.DataFrame | None = None, **options: Any) -> tuple[Study, Page]:
    """The study and a page to write on, with the book's theme set.

    In a build, the study is the build's. Otherwise it is of `source`, then IMPACTBOOK_SOURCE,
    then the sample; `options` are those of `impactbook.open_study`.
    """
    workspace = Workspace.of_running_build()
    if source is None:
        source = os.environ.get(SOURCE_VARIABLE) or DEFAULT
    study = workspace.load_study() if workspace else open_study(source, **options)
    plots.use_theme("".join(name for _, group in study.groups.items() for name in group.unique()))
    return study, Page(study, workspace)
