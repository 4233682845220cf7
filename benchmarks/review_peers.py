"""Whether the statements that a review takes for a draft's peers raise the risks that it does.

docs/review.md gives the result.
"""

import pandas as pd
from sklearn.metrics import roc_auc_score

import impactbook
from impactbook.review.peers import peers_of

DRAFTS = 400


def main() -> None:
    study = impactbook.open_study("neurips-2020")
    codes = [f"label_{code}" for code in study.scheme.named_risks]
    reference = impactbook.reference().query("status == 'found'")
    drafts = (
        study.table("abstracts").merge(reference[["id", *codes]]).sample(DRAFTS, random_state=0)
    )
    shares = pd.DataFrame(
        pd.concat(
            peers.statements[codes]
            for peers in peers_of(
                draft.title, draft.abstract, reference[reference["id"] != draft.id]
            )
        ).mean()
        for draft in drafts.itertuples()
    )
    areas = pd.Series(
        {code: roc_auc_score(drafts[code].astype(int), shares[code]) for code in codes}
    )
    print(
        areas.round(2).to_string(), f"Mean area under the ROC curve: {areas.mean():.2f}", sep="\n"
    )


if __name__ == "__main__":
    main()
