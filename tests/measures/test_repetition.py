import pandas as pd
import pytest

from impactbook.measures.repetition import closest_overlap, wording


def test_overlap_is_the_share_of_three_word_sequences_in_common():
    texts = pd.Series(["a b c d e", "A b, c d f.", "N/A", "n a", "None", "x y z w"])
    assert closest_overlap(texts.map(wording)).tolist() == pytest.approx([0.5, 0.5, 1, 1, 0, 0])


def test_a_near_duplicate_is_found_across_a_large_corpus():
    texts = pd.Series([f"a{i} b{i} c{i} d{i}" for i in range(500)] + ["a0 b0 c0 d0 e"])
    assert closest_overlap(texts).loc[lambda overlap: overlap > 0].index.tolist() == [0, 500]
