import pandas as pd

from impactbook.estimates import tidy
from impactbook.report.captions import note_of
from impactbook.report.escaping import visible_text

FLAGS = pd.DataFrame({"all": [1, 0, 1, 1], "some": [1, 0, None, 1]})


def test_a_caption_gives_the_range_of_the_sample_sizes():
    note = visible_text(note_of(tidy.shares(FLAGS), "Ours"))
    assert note == "Ours; n = 3 to 4 statements an estimate. 95% intervals: Clopper–Pearson."


def test_a_caption_says_which_rows_have_another_method_or_basis():
    mixed = pd.concat([tidy.shares(FLAGS["all"]), tidy.means(FLAGS["some"])])
    note = visible_text(note_of(mixed.assign(basis=["Labels.", "Guesses."]), "Ours"))
    assert "Clopper–Pearson for “all”; Student's t for “some”. Labels. For “some”: Guesses." in note


def test_a_caption_says_a_shared_sentence_once_and_never_names_rows_by_a_number():
    table = tidy.shares(FLAGS).assign(basis=["Labels.", "Labels. Corrected."], name="x")
    note = visible_text(note_of(table.assign(floor=[0.1, None], part=["a", "b"]), "Ours"))
    assert note.endswith("Clopper–Pearson. Labels. For “b”: Corrected.")
