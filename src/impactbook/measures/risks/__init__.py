"""Which risks a statement raises about its own work, and whether it opts out."""

from impactbook.measures.risks.classifier import Classified, classify, model_facts, out_of_fold
from impactbook.measures.risks.keywords import mentions

__all__ = ["Classified", "classify", "mentions", "model_facts", "out_of_fold"]
