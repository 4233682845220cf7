"""Numbers to shares, intervals, regressions and agreement. `tidy` gives them as tables.

The names below are those that notebooks of release 0.1.0 use.
"""

from impactbook.compat.estimates import accuracy_table, correlation, f1, rate, share
from impactbook.estimates.agreement import kappa, macro_f1, two_class_f1
from impactbook.estimates.code_shares import corrected_values, prevalence
from impactbook.estimates.comparisons import coefficient, contrasts, holm, percent_change, pooled
from impactbook.estimates.intervals import Estimate, difference, mean, median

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
