import pytest

import impactbook
from impactbook.errors import ImpactbookError
from impactbook.report.citation import PROJECT, Citation, Imprint


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"url": "javascript:a"}, "--url"),
        ({"doi": "abc"}, "--doi"),
        ({"authors": [" "]}, "--author"),
    ],
)
def test_a_bad_imprint_is_named(given, cause):
    with pytest.raises(ImpactbookError, match=cause):
        Imprint(**given).checked()


def test_the_project_signs_only_what_it_made(monkeypatch):
    study = impactbook.open_study()
    assert Citation.of(study, Imprint(), as_shipped=True).authors == [PROJECT]
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1900000000")
    imprint = Imprint(url="https://example.org/a/index.html", doi="https://doi.org/10.1234/b")
    edited = Citation.of(study, imprint.checked(), as_shipped=False)
    assert (edited.authors, edited.year) == ([], 2030)
    assert edited.text("c.html#d").endswith("doi:10.1234/b https://example.org/a/c.html#d")
