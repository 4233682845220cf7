"""PDFs of papers to their impact statements.

One file passes through `spans` (glyphs to words), `layout` (lines in reading order), `furniture`
(what is not running text), `headings` (with `titles` and `outline`), `sections` (which text is the
statement) and `prose` (with `spelling`). `paper` drives these, and `batch` runs it over many files.
"""

from impactbook.corpus.pdf.batch import extract, find_pdfs

__all__ = ["extract", "find_pdfs"]
