"""Numbers to shares, intervals, regressions and agreement."""

from impactbook.estimates.agreement import accuracy_table, f1, kappa, macro_f1, two_class_f1
from impactbook.estimates.code_shares import corrected_values, prevalence
from impactbook.estimates.comparisons import coefficient, contrasts, holm, percent_change, pooled
from impactbook.estimates.intervals import (
    Estimate,
    correlation,
    difference,
    mean,
    median,
    rate,
    share,
)

__all__ = [
    "Estimate",
    "accuracy_table",
    "coefficient",
    "contrasts",
    "corrected_values",
    "correlation",
    "difference",
    "f1",
    "holm",
    "kappa",
    "macro_f1",
    "mean",
    "median",
    "percent_change",
    "pooled",
    "prevalence",
    "rate",
    "share",
    "two_class_f1",
]
