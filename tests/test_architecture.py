import re
from pathlib import Path

import pytest

import impactbook

STAGES = ["corpus", "measures", "estimates", "report", "cli"]


@pytest.mark.parametrize("stage", STAGES[:-1])
def test_no_stage_imports_a_later_one(stage):
    files = list((Path(impactbook.__file__).parent / stage).rglob("*.py"))
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    imported = set(re.findall(r"(?:from|import) impactbook(?:\.| import )(\w+)", source))
    assert imported
    assert not imported & set(STAGES[STAGES.index(stage) + 1 :])
