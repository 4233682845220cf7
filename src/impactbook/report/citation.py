"""Who made a book and where it stands: what a citation of it, or of one of its figures, says."""

import datetime
import os
import re
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from impactbook import __version__
from impactbook.errors import ImpactbookError
from impactbook.report.escaping import web_link
from impactbook.text import listing, printable, text_hash

if TYPE_CHECKING:
    from impactbook.study.study import Study

PROJECT = "The impactbook project"
RELEASE_YEAR = 2026
_DOI = re.compile(r"(?:https?://(?:dx\.)?doi\.org/|doi:\s*)?(10\.\d{4,9}/[^\s{}\\]+)", re.I)


@dataclass(frozen=True)
class Imprint:
    """What the builder says of the book."""

    authors: list[str] = field(default_factory=list)
    url: str = ""
    doi: str = ""
    version: str = ""
    pdf: bool = False

    def checked(self) -> "Imprint":
        if self.url and (not web_link(self.url) or re.search(r"[\s{}\\]", self.url)):
            raise ImpactbookError(f"--url must be an http or https address, unlike {self.url!r}")
        doi = _DOI.fullmatch(self.doi.strip())
        if self.doi and not doi:
            raise ImpactbookError(f"--doi must look like 10.1234/abc, unlike {self.doi!r}")
        names = [printable(name) for given in self.authors for name in given.split(";")]
        if self.authors and not all(names):
            raise ImpactbookError("--author needs a name; repeat it for each author")
        return replace(
            self, authors=names, doi=doi[1] if doi else "", version=printable(self.version)
        )


@dataclass(frozen=True)
class Citation:
    title: str
    edition: str
    year: int
    key: str
    authors: list[str]
    url: str
    doi: str
    version: str
    pdf: bool

    @classmethod
    def of(cls, study: "Study", imprint: Imprint, as_shipped: bool) -> "Citation":
        """The project signs only its own editions, made from its own labels and notebooks."""
        signed = as_shipped and not study.has("own_labels") and study.edition.author
        authors = imprint.authors or ([study.edition.author] if signed else [])
        is_ours = authors == [PROJECT]
        words = re.findall("[a-z0-9]+", study.title.lower())[:3]
        return cls(
            title=study.title,
            edition=study.edition.name if study.has("venue") else "",
            year=RELEASE_YEAR if is_ours else _this_year(),
            key="impactbook" if is_ours else "-".join([*words, text_hash(study.title)[:4]]),
            authors=authors,
            url=imprint.url,
            doi=imprint.doi,
            version=imprint.version or __version__ * is_ours,
            pdf=imprint.pdf,
        )

    @property
    def byline(self) -> str:
        return listing(self.authors)

    @property
    def note(self) -> str:
        """The edition and the versions, on which a figure's value depends."""
        parts = [self.edition, self.version and f"version {self.version}"]
        if self.authors != [PROJECT] or self.version != __version__:
            parts.append(f"made with impactbook {__version__}")
        text = ", ".join(filter(None, parts))
        return text[0].upper() + text[1:]

    def address(self, page: str) -> str:
        """Where a page or file of the book is on the web, if the book has an address."""
        root = re.sub(r"(/index\.html|/)?([?#].*)?$", "", self.url, count=1)
        return root and f"{root}/{page}"

    def text(self, page: str = "") -> str:
        """A reference to the book, which ends with the address of this page of it."""
        head = [self.byline, f"({self.year}).", self.title]
        head = head if self.authors else [self.title, f"({self.year})"]
        links = [self.doi and f"doi:{self.doi}", self.address(page) if page else self.url]
        return " ".join(filter(None, [" ".join(head).rstrip(".") + ".", f"{self.note}.", *links]))


def _this_year() -> int:
    """SOURCE_DATE_EPOCH lets a book be rebuilt to the byte in a later year."""
    seconds = os.environ.get("SOURCE_DATE_EPOCH", "")
    if re.fullmatch(r"\d{1,11}", seconds):
        return datetime.datetime.fromtimestamp(int(seconds), datetime.UTC).year
    return datetime.datetime.now(datetime.UTC).year
