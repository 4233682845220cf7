"""Codebooks, one file of data/schemes each: the codes, their names and their definitions."""

import tomllib
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from string import Template

from impactbook.corpus.columns import name_key
from impactbook.errors import ImpactbookError
from impactbook.resources import DATA

FOLDER = DATA / "schemes"
DEFAULT = "impact"
KINDS = ("risk", "sentence", "statement", "roll-up", "verdict", "detail", "own")


@dataclass(frozen=True)
class Code:
    """docs/extending.md describes the fields."""

    column: str
    name: str
    kind: str
    definition: str = ""
    domain: str = ""
    summary: str = ""
    spellings: list[str] = field(default_factory=list)
    any_of: list[str] = field(default_factory=list)
    residual: bool = False
    on_sheet: bool = True
    question: str = ""
    weak: bool = False

    @property
    def short(self) -> str:
        """As the codebook, the sheet and tables of sentences spell it: `bias` for `risk_bias`."""
        return self.column.removeprefix("risk_")


@dataclass(frozen=True)
class Scheme:
    """The codes by column. Every list here is of columns, in the file's order."""

    codes: dict[str, Code]
    text: str

    @property
    def columns(self) -> list[str]:
        return list(self.codes)

    @property
    def risks(self) -> list[str]:
        return self.of_kind("risk")

    @property
    def named_risks(self) -> list[str]:
        """The risks, less the one for whatever is left over."""
        return [column for column in self.risks if not self.codes[column].residual]

    def of_kind(self, *kinds: str) -> list[str]:
        return [column for column, code in self.codes.items() if code.kind in kinds]

    def answers(self, question: str) -> list[str]:
        """The codes of the detailed reading that answer one question, such as "actor"."""
        return [column for column, code in self.codes.items() if code.question == question]

    def only(self, columns: Collection[str]) -> "Scheme":
        return replace(self, codes={c: code for c, code in self.codes.items() if c in columns})

    def column_of(self, spelling: str) -> str | None:
        """The column that a code's column, short form or name stands for, however it is typed."""
        for column, code in self.codes.items():
            if name_key(spelling) in map(
                name_key, (column, code.short, code.name, *code.spellings)
            ):
                return column
        return None

    def codebook(self) -> str:
        """What coders read, as Markdown."""
        rows = {kind: "\n".join(map(self._row, self.of_kind(kind))) for kind in KINDS}
        return Template(self.text).safe_substitute(rows)

    def _row(self, column: str) -> str:
        code = self.codes[column]
        cells = [f"`{code.short}`", code.definition, *[code.domain] * (code.kind == "risk")]
        return f"| {' | '.join(cells)} |"


def load_scheme(name: str = DEFAULT) -> Scheme:
    path = FOLDER / f"{name}.toml"
    try:
        given = tomllib.loads(path.read_text(encoding="utf-8"))
        codes = {column: Code(column, **fields) for column, fields in given["codes"].items()}
        scheme = Scheme(codes, given["codebook"])
    except (OSError, KeyError, TypeError, tomllib.TOMLDecodeError) as error:
        raise ImpactbookError(f"{path.name} is not a scheme: {error}") from None
    for column, code in codes.items():
        if code.kind not in KINDS:
            raise ImpactbookError(f"{path.name}: the kind of {column} must be one of {KINDS}")
        if unknown := set(code.any_of) - set(codes):
            raise ImpactbookError(
                f"{path.name}: {column} rolls up {min(unknown)}, which is no code"
            )
    return scheme
