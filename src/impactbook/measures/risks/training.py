"""Fit the classifier on the train split, with nested cross-validation."""

from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support

from impactbook.codebook import CATEGORIES, CODE_COLUMNS
from impactbook.corpus.labels import text_hash
from impactbook.corpus.neurips import published_statements
from impactbook.measures.document import parse
from impactbook.measures.risks import model as M
from impactbook.measures.risks.classifier import OUT_OF_FOLD_FILE
from impactbook.measures.risks.examples import extra_sentences, train_split
from impactbook.measures.risks.features import extract
from impactbook.measures.risks.stages import (
    RISKS,
    Inputs,
    Runs,
    category_design,
    sentence_inputs,
    statement_inputs,
)

FOLDS = 5
USES = [CATEGORIES.index(c) for c in ("surveillance", "misinformation", "military", "misuse")]


def _vocabulary(rows: list[list[str]], least: int) -> dict[str, int]:
    counts = Counter(name for row in rows for name in set(row))
    return {n: i for i, n in enumerate(sorted(n for n in counts if counts[n] >= least))}


def _sparse_fit(design: sparse.csr_array, labels: np.ndarray, strength: float) -> np.ndarray:
    design = sparse.csr_matrix(design)
    design.indices, design.indptr = design.indices.astype("int32"), design.indptr.astype("int32")
    fit = LogisticRegression(
        C=strength,
        solver="liblinear",
        dual=True,
        intercept_scaling=3,
        tol=0.1,
        max_iter=1000,
        random_state=0,
    ).fit(design, labels)
    weights = fit.coef_[0]
    weights[0] += fit.intercept_[0]
    return weights.round(2)


def _dense_fit(inputs: Inputs, labels: np.ndarray, rows: np.ndarray) -> M.DenseStage:
    inputs, labels = Inputs(inputs.own[rows], inputs.common[rows]), labels[rows]
    fit = LogisticRegression(solver="newton-cholesky").fit(
        category_design(inputs), labels[:, :RISKS].ravel()
    )
    own, common, offsets = np.split(fit.coef_[0], [inputs.own.shape[2], -RISKS])
    columns, intercepts = [common] * RISKS, list(offsets + fit.intercept_[0])
    for column in labels[:, RISKS:].T:
        known = ~np.isnan(column)
        fit = LogisticRegression(solver="newton-cholesky").fit(inputs.common[known], column[known])
        columns.append(fit.coef_[0])
        intercepts.append(fit.intercept_[0])
    return M.DenseStage(own.round(4), np.column_stack(columns).round(4), np.round(intercepts, 4))


def train(out: Path) -> pd.DataFrame:
    """Write the model to a folder, and return its cross-validated scores."""
    published = published_statements().set_index("id")
    examples = train_split(published)
    extra, extra_codes = extra_sentences()
    features = extract(examples.texts + [[text] for text in extra])
    codes = np.vstack([examples.codes, extra_codes])
    targets = np.column_stack([codes, codes[:, :RISKS].any(axis=1), codes[:, USES].any(axis=1)])
    runs = Runs(features.lengths)
    count = len(examples.texts)
    labels = examples.statements[list(CODE_COLUMNS)].to_numpy(dtype=float)
    known = np.vstack(
        [
            labels,
            np.column_stack(
                [
                    targets[-len(extra) :][:, [*range(RISKS), 15, 13, 14, 16]],
                    np.full(len(extra), np.nan),
                ]
            ),
        ]
    )
    known[np.isnan(known[:, -1]) & ((known[:, RISKS] == 1) | (known[:, RISKS + 2] == 0)), -1] = 0
    folds = np.array(
        [int(h, 16) // 4 % FOLDS for h in examples.statements["text_sha256"]]
        + [n % FOLDS for n in range(len(extra))]
    )
    fold = folds[runs.statement]
    vocabularies = _vocabulary(features.sentences, 3), _vocabulary(features.mentions, 2)
    designs = M.designs(features, *vocabularies)
    at = features.mention_sentence
    both = sparse.hstack([designs.mentions, 1.5 * designs.sentences[at]], format="csr")

    def fit_words(held: tuple[int, ...]) -> M.WordStage:
        rows = ~np.isin(fold, held)
        weights = [_sparse_fit(designs.sentences[rows], y[rows], 0.9) for y in targets.T]
        mention = _sparse_fit(both[rows[at]], codes[at, features.mention_category][rows[at]], 0.1)
        mention, beside = np.split(mention, [designs.mentions.shape[1]])
        return M.WordStage(np.column_stack([*weights, (1.5 * beside).round(2)]), mention)

    scores = {
        held: fit_words(held).scores(features, designs)
        for size in (1, 2)
        for held in combinations(range(FOLDS), size)
    }

    def fit_stack(held: tuple[int, ...]) -> tuple[M.Stack, np.ndarray]:
        unseen = np.zeros_like(scores[0,])
        for k in range(FOLDS):
            unseen[fold == k] = scores[tuple(sorted({k, *held}))][fold == k]
        inputs = sentence_inputs(features, unseen)
        context = _dense_fit(inputs, targets.astype(float), ~np.isin(fold, held))
        statement = _dense_fit(
            statement_inputs(features, context.scores(inputs)), known, ~np.isin(folds, held)
        )
        stack = M.Stack(context, statement, np.array([0.35] * RISKS + [0.45] * 5))
        return stack, stack.probabilities(features, unseen)[1]

    probabilities, flags = np.zeros(known.shape), np.zeros(known.shape, dtype=bool)
    for k in range(FOLDS):
        stack, chances = fit_stack((k,))
        probabilities[folds == k], flags[folds == k] = (
            chances[folds == k],
            stack.flags(chances)[folds == k],
        )
    facts = {
        "training_statements": count,
        "training_sentences": len(examples.codes),
        "extra_sentences": len(extra),
        "reviewed_opt_outs": int(examples.statements["opt_out"].notna().sum()),
        "features": sum(map(len, vocabularies)),
        "folds": FOLDS,
    }
    model = M.Model(*vocabularies, fit_words(()), fit_stack(())[0], facts)
    out.mkdir(parents=True, exist_ok=True)
    M.save(model, out)
    others = published[published["reviewed_opt_out"].notna()].drop(
        examples.statements.index, errors="ignore"
    )
    held = model.probabilities(
        extract([[s.text for s in parse(t).sentences] for t in others["statement"]])
    )[1]
    table = M.statement_table(
        np.vstack([probabilities[:count], held]),
        np.vstack([flags[:count], model.stack.flags(held)]),
    )
    table.index = examples.statements.index.append(others.index)
    table.insert(0, "text_sha256", published["statement"].map(text_hash))
    table.sort_index().to_csv(out / OUT_OF_FOLD_FILE, index_label="paper_id", lineterminator="\n")
    rows = []
    for truth, flag in zip(labels.T, flags[:count].T, strict=True):
        seen = ~np.isnan(truth)
        rows.append(
            [
                *precision_recall_fscore_support(truth[seen], flag[seen], average="binary")[:3],
                int(truth[seen].sum()),
            ]
        )
    return pd.DataFrame(
        rows,
        index=pd.Index(CODE_COLUMNS, name="code"),
        columns=["precision", "recall", "f1", "support"],
    )
