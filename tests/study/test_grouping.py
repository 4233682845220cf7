import pandas as pd
import pytest
from made_corpora import HARMLESS, RISKY

import impactbook
from impactbook.corpus.editions import Group
from impactbook.errors import ImpactbookError, ImpactbookWarning
from impactbook.estimates.comparisons import BLANK, POOLED, pooled
from impactbook.study.grouping import group_table, reference_groups, warn_of_pooling


def column(**sizes):
    return pd.Series([name.replace("blank", BLANK) for name, n in sizes.items() for _ in range(n)])


@pytest.mark.filterwarnings("ignore:Took the order")
@pytest.mark.parametrize(
    "times",
    [
        ["9", "10", "2020"],
        ["2023-2", "2023-11", "2024-01"],
        ["Round 2", "Round 10"],
        ["Autumn 2022", "Spring 2023", "Autumn 2023"],
        ["neurips-2020", "icml-2024"],
    ],
)
def test_times_are_put_in_order(times):
    found = group_table(pd.DataFrame({"t": times[::-1]}), {"t": Group("t")}, "t")
    assert found["t"].cat.categories.tolist() == times


def test_groups_of_one_size_share_a_fate():
    equal = {f"g{at}": 10 for at in range(15)}
    assert pooled(column(**equal)).nunique() == 15
    assert pooled(column(**equal, x=7, y=6)).value_counts()[POOLED] == 13


def test_a_blank_or_a_pool_is_never_first_and_pooling_warns():
    group = column(blank=30, a=6, b=2, c=2)
    assert pooled(group).cat.categories.tolist() == ["a", POOLED, BLANK]
    with pytest.warns(ImpactbookWarning, match="pools 2 of the 4 groups of 'v'.*'b', 'c'"):
        warn_of_pooling(group.to_frame("v"), {"v": pooled(group)})


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("a", "could be any of"),
        ("v=z", "is no group"),
        ("v=b", "2 statements"),
        (f"v={BLANK}", "cannot be"),
    ],
)
def test_a_bad_reference_group_names_its_fault(given, cause):
    groups = pd.DataFrame({"v": column(a=6, b=2, blank=6), "w": "a"})
    assert reference_groups(["V=A"], groups) == {"v": "a"}
    with pytest.raises(ImpactbookError, match=cause):
        reference_groups(given, groups)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"time": "when"}, "--time names 'when'"), ({"baseline": "icml-1999"}, "neurips-2024")],
)
def test_a_bad_option_names_its_fault(options, cause):
    with pytest.raises(ImpactbookError, match=cause):
        impactbook.open_study(pd.DataFrame({"statement": RISKY}), **options)


def test_the_baseline_is_of_the_same_kind_as_the_corpus(tmp_path):
    corpus = pd.DataFrame({"statement": RISKY})
    (tmp_path / "a.csv").write_text("id,any_risk\n1,1\n2,1\n3,1\n4,0\n")
    with pytest.warns(ImpactbookWarning):
        study = impactbook.open_study(corpus, labels=tmp_path / "a.csv", baseline="neurips-2023")
    found = study.comparison.shares(["any_risk", "mitigation"]).query("group == 'NeurIPS 2023'")
    theirs = impactbook.reference().query(
        "venue == 'NeurIPS' and year == 2023 and status == 'found'"
    )
    assert found["value"].tolist() == pytest.approx(
        theirs[["label_any_risk", "mitigation"]].mean().tolist()
    )


@pytest.mark.filterwarnings("ignore:Kept")
def test_folders_of_papers_give_a_share_of_papers_a_year(tmp_path):
    for year, with_one in {"2023": 0, "2024": 3, "2025": 6}.items():
        (tmp_path / year / "demo").mkdir(parents=True)
        for at in range(6):
            section = f"## Broader Impact\n\n{RISKY[0]}\n" * (at < with_one)
            text = f"# Paper\n\n## Introduction\n\n{HARMLESS[0]}\n\n{section}"
            (tmp_path / year / ("demo" * (at % 2)) / f"{year}-{at}.md").write_text(text)
    study = impactbook.open_study(tmp_path, time="year")
    assert study.paper_shares("folder")["value"].tolist() == [0, 0.5, 1]
    assert study.changes("statement")["value"].tolist() == pytest.approx([0.5, 0.5])
