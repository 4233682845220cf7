from pathlib import Path

import pytest
from running import contents

from impactbook.errors import ImpactbookError
from impactbook.report.publish import MANIFEST, publish


def folder(path, files):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text)
    return path


@pytest.fixture
def out(tmp_path):
    publish(
        folder(tmp_path / "first", {"index.html": "1", "old/page.html": "1", "a/b.svg": "1"}),
        tmp_path / "out",
    )
    return tmp_path / "out"


@pytest.fixture
def second(tmp_path):
    return folder(tmp_path / "second", {"index.html": "2", "new.html": "2"})


def test_a_new_book_replaces_the_old_one_and_nothing_else(out, second):
    folder(out, {"CNAME": "mine", "a/notes.txt": "mine"})
    publish(second, out)
    names = {path.relative_to(out).as_posix() for path in out.rglob("*")}
    assert names == {MANIFEST, "index.html", "new.html", "CNAME", "a", "a/notes.txt"}
    assert (out / "index.html").read_text() == "2"


def test_a_file_that_no_build_wrote_is_not_replaced(out, second):
    before = contents(folder(out, {"new.html": "mine"}))
    with pytest.raises(ImpactbookError, match=r"new\.html, which impactbook did not write"):
        publish(second, out)
    assert contents(out) == before


def test_the_manifest_cannot_point_outside_the_book(out, second):
    folder(
        out,
        {"../precious": "mine", MANIFEST: f"index.html\n../precious\n{out.parent / 'precious'}\n"},
    )
    publish(second, out)
    assert (out.parent / "precious").exists()


@pytest.mark.parametrize("step", range(7))
def test_an_interruption_at_any_step_is_undone(out, second, monkeypatch, step):
    before, replace, steps = contents(out), Path.replace, iter(range(100))

    def interrupted(source, target):
        if next(steps) == step:
            raise KeyboardInterrupt
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        publish(second, out)
    assert contents(out) == before
