import pytest
from made_pdfs import paper

import impactbook
from impactbook.corpus import neurips
from impactbook.errors import ImpactbookError, ImpactbookWarning


def by_prefix(table):
    return table.set_index(table["id"].str[:8].rename(None))


def test_corrections_mend_the_metadata_and_keep_the_published_text(downloads):
    published, mended = (
        by_prefix(neurips.published_statements()),
        by_prefix(impactbook.load("neurips-2020")),
    )
    assert mended["statement"].equals(published["statement"])
    assert mended["subject"].nunique() == 10
    for column in ("title", "subject", "countries"):
        assert mended.loc["38685413", column] == published.loc["f1ea154c", column]
    assert mended.loc["0c0a7566", "countries"] == ("China",)
    assert mended.loc["9bde76f2", "region"] == "Europe"


def test_leaked_text_counts_only_in_words_raw(downloads):
    row = by_prefix(impactbook.load("neurips-2020")).loc[["41e7637e"]]
    measured = impactbook.measure(row).iloc[0]
    assert "Acknowledgments" in measured["statement"]
    assert "Acknowledgments" not in measured["cleaned_text"]
    assert measured["words_raw"] == len(measured["statement"].split())


def test_a_mixed_folder_is_read_as_what_it_mostly_holds(tmp_path):
    paper(tmp_path / "a.pdf", "This work may help doctors to find tumours early.")
    (tmp_path / "b.txt").write_text("It may help nurses.")
    with pytest.warns(ImpactbookWarning, match="skipped its 1 text file"):
        assert impactbook.load(tmp_path)["id"].tolist() == ["a"]
    (tmp_path / "c.txt").write_text("It may help patients.")
    with pytest.warns(ImpactbookWarning, match=r"a\.pdf"):
        assert impactbook.load(tmp_path)["id"].tolist() == ["b", "c"]


def test_an_edition_takes_no_options_for_files():
    with pytest.raises(ImpactbookError, match="your own files"):
        impactbook.load("sample", groups=["venue"])
