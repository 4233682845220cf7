"""Numbers to shares, intervals, regressions and agreement."""
