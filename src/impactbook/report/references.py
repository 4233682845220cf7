"""One style for the references: initials, in the order of the authors, and with no numbers."""

from typing import Any

from pybtex.plugin import register_plugin
from pybtex.style.formatting.plain import Style

NAME = "impactbook"


class _Initials(Style):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options | {"abbreviate_names": True})


def register_style() -> None:
    register_plugin("pybtex.style.formatting", NAME, _Initials)
