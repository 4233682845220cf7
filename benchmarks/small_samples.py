"""How corrected shares, their differences and coders' agreement behave with few labels.

docs/benchmark.md gives the method and the result.
"""

import argparse

import numpy as np
import pandas as pd

from impactbook.estimates import code_shares, reliability
from impactbook.estimates.regression import group_contrasts

GROUPS, GROUP_SIZE = 5, 55
# The true share in each group, then the classifier's recall and its rate of false alarms.
CASES = {
    "Common code": (0.5, 0.9, 0.08),
    "Rising code": (np.linspace(0.2, 0.7, GROUPS), 0.9, 0.08),
    "Uncommon code": (0.12, 0.75, 0.04),
    "Rare code": (0.02, 0.6, 0.01),
    "Classifier fails in one group": (0.5, np.array([0.9, 0.9, 0.9, 0.9, 0.4]), 0.08),
    "Useless classifier": (np.linspace(0.2, 0.7, GROUPS), 0.3, 0.3),
}


def one_run(rng: np.random.Generator, case: str, labelled: int) -> dict[str, float]:
    """The last group's share, its difference from the first, and the share of all."""
    group = np.repeat(np.arange(GROUPS), GROUP_SIZE)
    true, recall, alarms = (np.broadcast_to(each, GROUPS) for each in CASES[case])
    truth = rng.random(len(group)) < true[group]
    flags = rng.random(len(group)) < np.where(truth, recall[group], alarms[group])
    labels = np.where(rng.permutation(len(group)) < labelled, truth, np.nan)
    found, last = code_shares.corrected(flags, labels, group), group == GROUPS - 1
    share, overall = found.share(last), code_shares.prevalence(flags, labels)
    gap = group_contrasts(
        pd.Series(found.values),
        pd.Series(group, dtype="category"),
        [],
        relative=False,
        against_rest=False,
        authors=None,
        doubt=pd.Series(found.doubt),
    ).iloc[-1]
    alone = labels[last & ~np.isnan(labels)]
    return {
        "all": overall.low <= true.mean() <= overall.high,
        "group": share.low <= true[-1] <= share.high,
        "difference": np.nan if np.isnan(gap.low) else gap.low <= true[-1] - true[0] <= gap.high,
        "error": abs(share.value - true[-1]),
        "error of labels alone": abs(alone.mean() - true[-1]) if len(alone) else np.nan,
    }


def agreement_covered(rng: np.random.Generator, share: float, coders: int, size: int) -> float:
    """Each coder misses a tenth of the code's statements, and adds a few."""
    hit, alarm = 0.9, 0.03
    marked = share * hit + (1 - share) * alarm
    true = (share * hit**2 + (1 - share) * alarm**2 - marked**2) / (marked * (1 - marked))
    marks = rng.random((size, coders)) < np.where(rng.random((size, 1)) < share, hit, alarm)
    found = (reliability.kappa if coders == 2 else reliability.alpha)(marks.astype(float))
    return np.nan if np.isnan(found.value) else float(found.low <= true <= found.high)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    runs, rng = range(parser.parse_args().runs), np.random.default_rng(2020)
    shares = {
        (case, labelled): pd.DataFrame(one_run(rng, case, labelled) for _ in runs)
        .astype(float)
        .mean()
        for labelled in (20, 60)
        for case in CASES
    }
    print(pd.DataFrame(shares).T.map("{:.1%}".format).to_string())
    for coders in (2, 3):
        for share in (0.05, 0.4):
            covered = np.nanmean([agreement_covered(rng, share, coders, 60) for _ in runs])
            print(f"{coders} coders, 60 statements, a share of {share:.0%}: {covered:.1%}")


if __name__ == "__main__":
    main()
