import matplotlib.pyplot as plt
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib import font_manager
from matplotlib.layout_engine import ConstrainedLayoutEngine

from impactbook.report import figures
from impactbook.report.drawing import labels, use_theme


class Noisy(ConstrainedLayoutEngine):
    """The solver, with the noise in its last digits made to order."""

    noise = 0.0

    def execute(self, figure):
        super().execute(figure)
        for ax in figure.axes:
            ax.set_position(ax.get_position().translated(self.noise, self.noise))


def vector_files(noise):
    engine = Noisy()
    engine.noise = noise
    with plt.rc_context():
        use_theme()
        figure, axes = plt.subplots(2, layout=engine)
        axes[0].plot([0, 1])
        files = [figures.image(figure, suffix) for suffix in ("svg", "pdf")]
    plt.close(figure)
    return files


def test_noise_in_the_layout_does_not_reach_a_file():
    assert vector_files(0) == vector_files(1e-12)
    assert vector_files(0) != vector_files(1e-3)


@given(
    st.lists(st.text("ab ", max_size=4), min_size=2, max_size=8),
    st.integers(0, 90),
    st.integers(0, 90),
)
def test_long_names_stay_different(middles, before, after):
    names = [("word " * 20)[:before] + middle + (" more" * 20)[:after] for middle in middles]
    cut = labels(names)
    assert len(set(cut)) == len({" ".join(name.split()) for name in names})
    assert max(map(len, cut)) < 65


def test_a_cut_name_keeps_what_tells_it_apart():
    start = "International Workshop on Responsible and Trustworthy Machine Learning"
    first, second = labels([f"{start}, main track", f"{start}, demo track"])
    assert ("main" in first, "demo" in second) == (True, True)


def chinese_figure():
    figure, ax = plt.subplots()
    ax.scatter([1, 2], ["会议", "β"])
    return figure


def test_letters_that_no_font_has_are_reported(monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    figure = chinese_figure()
    assert figures.supply_fonts(figure).missing == "会议"
    plt.close(figure)


@pytest.mark.filterwarnings("error")
def test_a_font_of_the_machine_supplies_other_letters():
    if figures.supply_fonts(figure := chinese_figure()).missing:
        pytest.skip("needs a Chinese font")
    figure.canvas.draw()  # which warns of any letter that it lacks
    assert (
        "会议"
        in pypdfium2.PdfDocument(figures.image(figure, "pdf"))[0].get_textpage().get_text_bounded()
    )
    plt.close(figure)
