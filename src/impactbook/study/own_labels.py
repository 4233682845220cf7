"""What a user's labels add to a study: agreement, and a classifier for codes that had none."""

import numpy as np
import pandas as pd

from impactbook.coding.classifiers import Classifier
from impactbook.estimates import code_shares, intervals, reliability, tidy
from impactbook.study.codes import MODEL_LABELS, Codes

WORTHWHILE = 0.95  # the most that an interval's width may be, of that from the labels alone
_INTERVAL = "Bayesian bootstrap"


def learnt_flags(
    codes: Codes, sentences: pd.DataFrame, classifier: Classifier
) -> dict[str, pd.Series]:
    """Cross-fitted flags for each supplied code with no predictor, if they narrow its interval."""
    if not (lacking := [code for code in codes.supplied if codes.predictor(code) is None]):
        return {}
    from impactbook.coding.learning import Learner, can_learn  # scikit-learn is slow to import

    known = {code: codes.scheme.codes[code] for code in lacking if can_learn(codes.labels[code])}
    if not known:
        return {}
    learner = Learner(
        sentences.groupby("row")["text"].agg(list).loc[codes.predictions.index].tolist(),
        codes.predictions.to_numpy(float),
        {column: f"{code.name}: {code.definition}" for column, code in known.items()},
        getattr(classifier, "embed", None),
    )
    fitted = {code: learner.flags(code, codes.labels[code]) for code in known}
    return {code: flags for code, flags in fitted.items() if _helps(flags, codes.labels[code])}


def _helps(flags: pd.Series, labels: pd.Series) -> bool:
    helped, alone = code_shares.prevalence(flags, labels), intervals.share(labels)
    return bool(helped.high - helped.low < WORTHWHILE * (alone.high - alone.low))


def among_coders(codes: Codes) -> pd.DataFrame:
    """Kappa for each code that two coders share and, with more coders, alpha too."""
    if (coders := codes.coders) is None:
        return tidy.table([])
    statistics = {"kappa": reliability.kappa, "alpha": reliability.alpha}
    if len(coders.given) < 3:
        del statistics["alpha"]
    return _table(
        {code: coders.marks(code) for code in codes.supplied},
        statistics,
        codes,
        "Agreement is among the coders' own sheets, before any settling.",
    )


def with_model(codes: Codes) -> pd.DataFrame:
    """Kappa between the bundled labels and the coders, one of whom counts where they differ."""
    shared = [code for code in codes.supplied if code in codes.bundled]
    marks = {
        code: pd.concat([codes.coders.drawn[code], codes.bundled[code]], axis=1).to_numpy(
            float, na_value=np.nan
        )
        for code in shared
        if codes.coders
    }
    basis = f"The labels supplied are set against {MODEL_LABELS}."
    return _table(marks, {"kappa": reliability.kappa}, codes, basis)


def _table(
    marks: dict[str, np.ndarray], statistics: dict, codes: Codes, basis: str
) -> pd.DataFrame:
    rows = []
    for code, every in marks.items():
        shared = every[(~np.isnan(every)).sum(axis=1) > 1]
        if len(shared):
            lowest, highest = np.nanmin(shared, axis=1), np.nanmax(shared, axis=1)
            counts = {"support": int(highest.sum()), "differ": int((lowest < highest).sum())}
            rows += [
                tidy.row(code, name, statistic(shared), _INTERVAL)
                | {"name": codes.scheme.codes[code].name, "basis": basis, **counts}
                for name, statistic in statistics.items()
            ]
    return tidy.table(rows)
