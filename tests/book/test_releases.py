"""What each release promised: its notebooks and pages build, and its names stay.

tests/releases holds each one's book sources, and the numbers and columns they gave.
"""

import json
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect
from running import article, build, numbers, pages, run

RELEASES = sorted((Path(__file__).parents[1] / "releases").iterdir())
BOOKS = {"sample": "sample_book", "neurips-2020": "full_book"}
NEVER_CORRECTED = (
    *("words_raw", "words_median", "words_min", "words_max", "sentences_", "statements"),
    *("opt_out_share", "replication_"),
)


@pytest.fixture(scope="module", params=BOOKS)
def edition(request):
    return request.param


@pytest.fixture(scope="module", params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture
def current_book(edition, request):
    return request.getfixturevalue(BOOKS[edition])


@pytest.fixture(scope="module")
def released_book(release, edition, request, shared):
    """The release's notebooks and pages, built by today's package."""
    if edition != "sample":
        request.getfixturevalue("downloads")

    def make(out):
        shutil.unpack_archive(release / "book-sources.zip", out.parent / "sources")
        return build(out, edition, "--notebooks", out.parent / "sources")

    return shared(f"{release.name}-{edition}", make)


def values(records):
    return {key: record["value"] for key, record in records.items()}


@pytest.mark.parametrize("notebooks", ["released", "current"])
def test_every_released_key_stays(release, edition, notebooks, released_book, current_book):
    released = values(json.loads((release / f"numbers-{edition}.json").read_text("utf-8")))
    found = values(numbers(released_book if notebooks == "released" else current_book))
    lost = released.keys() - found.keys()
    if notebooks == "released":  # they record these only while some rows lack labels
        lost -= {"robustness_any_risk_labels_alone"}
    assert not lost
    uncorrected = [key for key in released if key.startswith(NEVER_CORRECTED)]
    if edition == "sample":  # it has no review, so its opt-outs follow the classifier
        uncorrected.remove("opt_out_share")
    assert len(uncorrected) > 8
    assert {key: found[key] for key in uncorrected} == {key: released[key] for key in uncorrected}


def test_the_released_notebooks_and_todays_agree(released_book, current_book):
    theirs, ours = (values(numbers(book)) for book in (released_book, current_book))
    shares = [key for key in theirs if re.fullmatch(r"(any_risk|risk_[a-z]+)_share|.*_mean", key)]
    assert len(shares) > 25
    assert [ours[key] for key in shares] == pytest.approx([theirs[key] for key in shares])


def test_a_released_numbers_file_still_opens(release, edition, current_book):
    result = run("verify", release / f"numbers-{edition}.json", current_book)
    assert "numbers differ" in result.stdout
    assert "\nstatements:" not in result.stdout


def test_the_released_notebooks_still_leave_out_what_they_have_no_data_for(edition, released_book):
    corrections = article(released_book / "notebooks/corpus.html").select(
        "#corrections-to-the-data-set"
    )
    chapters = {page.stem for page in pages(released_book)}
    assert bool(corrections) == ("groups" in chapters) == (edition != "sample")
    assert numbers(released_book)["statements"]["value"] >= 150


def test_every_released_download_keeps_its_columns(release, edition, current_book):
    released = json.loads((release / f"columns-{edition}.json").read_text(encoding="utf-8"))
    for name, columns in released.items():
        # A weak code's name has a dagger, and which codes are weak is a result.
        found = {column.replace("†", "") for column in pd.read_csv(current_book / name)}
        # This one was a row number under a name that pandas made up. It is now `bin`.
        assert {column.replace("†", "") for column in columns} - {"level_1"} <= found, name


def test_a_released_explorer_page_still_has_its_data(tab, released_book):
    tab.goto((released_book / "book" / "explorer.html").as_uri() + "?risk=risk_bias")
    flagged = pd.read_csv(released_book / "measures.csv")["risk_bias"].sum()
    expect(tab.locator("#explorer-count")).to_contain_text(f"{flagged} of ")
