"""Small made-up papers as PDFs, for tests."""

from xml.sax.saxutils import escape

from reportlab.lib.pagesizes import letter
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

TITLE = "Counting Sheep with Sparse Attention"
FILLER = (
    "We train the network on a grid of pastures and report the mean error over five runs. "
    "The estimator converges quickly when the flock is small, and more slowly when it is not. "
)


def text(markup, font="Times-Roman", size=10, **style):
    """A paragraph. `markup` may hold reportlab's <b>, <i>, <font> and <super> tags."""
    style = {"leading": 1.2 * size, "spaceAfter": 6, **style}
    return Paragraph(markup, ParagraphStyle("", fontName=font, fontSize=size, **style))


def heading(markup, font="Times-Bold", size=12, **style):
    return text(markup, font, size, **{"spaceBefore": 12, **style})


def opening(title=TITLE):
    return [
        heading(escape(title), size=17, alignment=1),
        heading("1 Introduction"),
        text(FILLER * 4),
    ]


def references():
    return [heading("References"), text("[1] A. Author. On fences. Farm Letters, 2019.", size=9)]


def typeset(path, story, columns=1, decorate=lambda canvas, document: None, **options):
    """Flow `story` over pages. `decorate` draws on each; `options` go to reportlab's document."""
    width = (468 - 18 * (columns - 1)) / columns
    frames = [Frame(72 + n * (width + 18), 72, width, 648, 0, 0, 0, 0) for n in range(columns)]

    def finish(canvas, document):
        canvas.setFont("Times-Roman", 10)
        canvas.drawCentredString(306, 40, str(document.page))
        decorate(canvas, document)

    pages = [PageTemplate(frames=frames, onPageEnd=finish)]
    BaseDocTemplate(
        str(path), pagesize=letter, pageTemplates=pages, invariant=True, **options
    ).build(story)
    return path


def paper(path, statement, title=TITLE):
    """An ordinary one-column paper, without a Broader Impact section if `statement` is None."""
    story = opening(title)
    if statement is not None:
        story += [heading("Broader Impact"), *map(text, escape(statement).split("\n\n"))]
    return typeset(path, story + references())
