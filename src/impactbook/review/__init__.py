"""One draft's statement beside the reference corpus: prompts for thought, with no verdict.

It must answer in seconds, so it imports neither the study nor the book.
"""

from impactbook.review.reviewing import review_of
from impactbook.review.writing import as_html, as_text

__all__ = ["as_html", "as_text", "review_of"]
