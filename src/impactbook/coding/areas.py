"""Areas of research with a well-known risk, found by the rules of data/areas.toml."""

import re
import tomllib
from typing import NamedTuple

import pandas as pd

from impactbook.coding.labels import label_file
from impactbook.resources import DATA


class Area(NamedTuple):
    name: str
    definition: str
    risks: list[str]
    pattern: str

    def search(self, text: str) -> re.Match[str] | None:
        return re.search(self.pattern, text, re.I | re.X)


def load() -> dict[str, Area]:
    given = tomllib.loads((DATA / "areas.toml").read_text(encoding="utf-8"))
    return {key: Area(**fields) for key, fields in given.items()}


def by_rule(texts: pd.Series) -> pd.DataFrame:
    """Whether each text, a title with its abstract, matches each area's pattern."""
    return pd.DataFrame({key: texts.map(each.search).notna() for key, each in load().items()})


def by_reading(ids: pd.Series) -> pd.DataFrame:
    """The model-labelled areas of those papers whose abstracts were read, on the ids' index."""
    read = ids.map(label_file("area-labels").set_index("paper_id")["areas"].fillna("")).dropna()
    return pd.DataFrame({key: [key in each.split() for each in read] for key in load()}, read.index)
