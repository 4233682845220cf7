import csv
from pathlib import Path

import pandas as pd
import pytest

import impactbook

with (Path(__file__).parents[1] / "cases" / "known-answers.csv").open(encoding="utf-8") as file:
    CASES = [(row["statement"], row["column"], row["expected"]) for row in csv.DictReader(file)]


@pytest.mark.parametrize(("statement", "column", "expected"), CASES)
def test_known_answer(statement, column, expected):
    value = impactbook.measure(statement).loc[0, column]
    if expected:
        assert value == pytest.approx(float(expected))
    else:
        assert pd.isna(value)
