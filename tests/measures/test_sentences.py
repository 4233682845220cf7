import pytest

from impactbook.measures.document import parse


@pytest.mark.parametrize(
    "marked",
    [
        "We test many tasks.|Robots do the works.|Humans write code.|None fail.",
        "Some fail, e.g. GPT models, i.e. Transformers (cf. Table 2).",
        "See Fig. 3, Eq. (4), Sec. A.1 and No. 5 on pp. 3-4.",
        "Dr. Lee and Prof. J. R. Roe met Ms. Day in St. Louis.",
        "It covers cars, ships, etc.|Planes are left out.",
        "It covers cars, ships, etc. and more (boats, etc.) as well.",
        "It follows Lee et al.|We extend it.",
        "The U.S. Army and the U.K. government use it.",
        "It is used in the U.S.|However, it is rare.",
        "Proofs are in Appendix B.|Readers may skip them.",
        "It grows with n.|Larger runs are slow.",
        "It assumes i.i.d. data w.r.t. Gaussian noise vs. Laplace noise.",
        "It takes 5 ms.|Users do not notice.",
        "We built an app.|A user tried it.|The answer was no.|People left.",
        "It rose by 3.5.|20 people saw it in 2020.|They left.",
        'Is it safe?|No!|They said "stop."|We did (at last).|(It was late.)|So be it.',
        'They ask "is it fair?" and move on.',
        "We wait... and wait...|Then it ends.",
        "We see two risks: 1. Bias grows.|2. Cost falls.",
        "it helps doctors.|it may harm patients.",
        "It runs on phones.|iOS is supported.",
        "It studies E. coli in approx. ten labs.",
        "Who gains?|a) Doctors gain.|b) Nobody loses.",
        "It has no stop",
    ],
)
def test_splits_at_the_bars_only(marked):
    sentences = parse(marked.replace("|", " ")).sentences
    assert [sentence.text for sentence in sentences] == marked.split("|")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Broader impact\n\nRobots help.", ["Broader impact", "Robots help."]),
        ("Broader impact\nThis helps.", ["Broader impact", "This helps."]),
        ("It serves the\nEuropean Union.", ["It serves the European Union."]),
        ("It crosses a\n\npage break.", ["It crosses a page break."]),
        ("It is in Table\n2. We agree.", ["It is in Table 2.", "We agree."]),
        ("It helps.[3] It hurts. [4]", ["It helps.", "It hurts."]),
        ("... [1] ?!", []),
    ],
)
def test_layout(text, expected):
    assert [sentence.text for sentence in parse(text).sentences] == expected
