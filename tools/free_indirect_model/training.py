"""Fit each part of the model: logistic regressions, and a choice among people."""

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from workbench.arrays import columns_named, logistic
from workbench.speakers.cast import SOMEONE
from workbench.voices.free_indirect.model import clause_chances, passage_cues, passages_of
from workbench.voices.free_indirect.wording import TERMS

PENALTIES = {"cues": 20, "terms": 7, "books": 10, "owners": 12}
FEWEST_USES = 5
# A book with fewer labelled clauses, or none marked, has no rate of its own.
FEWEST_CLAUSES, NO_RATE = 500, 10**6
FOLDS = 3


def _minimised(loss, scales):
    """The weights with the least loss. ``scales`` are their likely sizes, and only speed it."""

    def scaled(weights):
        value, slopes = loss(weights * scales)
        return value, slopes * scales

    options = {"maxiter": 100, "maxcor": 5}
    return minimize(scaled, 0 * scales, jac=True, method="L-BFGS-B", options=options).x * scales


def fit_clauses(examples):
    """Each book has a rate of its own, since they were not marked alike. We keep people's mean."""
    cues = np.vstack([each.viewed_cues for each in examples])
    terms = sparse.vstack([each.viewed_terms for each in examples], "csr")
    used = np.flatnonzero(np.bincount(terms.indices) >= FEWEST_USES)
    terms, means = terms[:, used], cues.mean(axis=0)
    cues -= means
    words = np.concatenate([each.clauses.words[each.rows] for each in examples])
    marked = np.concatenate([each.clauses.total(each.is_marked)[each.rows] for each in examples])
    answers, counts_for = marked > words / 2, np.sqrt((words + 0.5) / 8)
    has_rate = [len(each.rows) >= FEWEST_CLAUSES and each.is_marked.any() for each in examples]
    rates = np.arange(1, len(examples) + 1) * has_rate
    book = np.repeat(rates, [len(each.rows) for each in examples])
    sizes = [cues.shape[1], len(used), len(examples) + 1, 1]
    penalties = np.repeat([PENALTIES["cues"], PENALTIES["terms"], PENALTIES["books"], 0], sizes)
    penalties[sum(sizes[:2])] = NO_RATE

    def loss(weights):
        of_cues, of_terms, of_books, bias = np.split(weights.astype("f4"), np.cumsum(sizes[:-1]))
        scores = (cues @ of_cues + terms @ of_terms + of_books[book] + bias).astype(float)
        errors = (counts_for * (logistic(scores) - answers)).astype("f4")
        slopes = [
            errors @ cues,
            errors @ terms,
            np.bincount(book, errors, sizes[2]),
            [errors.sum()],
        ]
        value = counts_for @ (np.logaddexp(0, scores) - answers * scores)
        return value + penalties @ weights**2 / 2, np.concatenate(slopes) + penalties * weights

    squares = [(cues**2).sum(axis=0), (terms**2).sum(axis=0), np.bincount(book, None, sizes[2])]
    weights = _minimised(loss, (penalties + np.concatenate([*squares, [len(book)]]) / 10) ** -0.5)
    of_cues, of_terms, of_books, bias = np.split(weights, np.cumsum(sizes[:-1]))
    by_term = np.bincount(used, of_terms, 2 * TERMS).astype("f4")
    by_people = [n for n, each in zip(rates, examples, strict=True) if each.book.speeches]
    return {
        "terms": {"own": by_term[:TERMS], "earlier": by_term[TERMS:]},
        "clauses": {
            "cues": np.array(list(examples[0].cues)),
            "weights": of_cues.reshape(len(examples[0].cues), -1),
            "bias": bias[0] - means @ of_cues + of_books[by_people].mean(),
        },
    }


def fit_passages(examples):
    """The chance that most of a passage is marked, from books that its clauses' model left out."""
    rows, answers = [], []
    for fold in range(FOLDS):
        model = fit_clauses([each for n, each in enumerate(examples) if n % FOLDS != fold])
        for each in examples[fold::FOLDS]:
            clauses = each.clauses
            chances = clause_chances(model, clauses, each.terms, each.cues)
            runs = passages_of(clauses, chances)
            shares, is_labelled = each.shares_marked(clauses.tokens_of(runs))
            cues = passage_cues(clauses, chances, runs)
            rows.append(columns_named(cues, cues)[is_labelled])
            answers.append(shares[is_labelled] >= 0.5)
    fitted = LogisticRegression(C=100, fit_intercept=False)
    fitted.fit(np.vstack(rows), np.concatenate(answers))
    return {"cues": np.array(list(cues)), "weights": fitted.coef_[0]}


def fit_owners(examples, model):
    """No book counts for much more than another, so that Austen's heroines do not settle it."""
    choices = [each.owners(model) for each in examples if len(each.true_passages[0])]
    names = list(choices[0][1])
    cues = np.vstack([columns_named(own, names) for _, own, _ in choices])
    is_right = np.concatenate([own for _, _, own in choices])
    is_somebody = np.concatenate([candidates.person != SOMEONE for candidates, _, _ in choices])
    sizes = [np.bincount(candidates.passage) for candidates, _, _ in choices]
    counts_for = np.concatenate([np.full(len(own), min(1, 300 / len(own))) for own in sizes])
    passage = np.arange(len(counts_for)).repeat(np.concatenate(sizes))
    kept = is_somebody & (np.bincount(passage, is_right & is_somebody) > 0)[passage]
    answered, passage = np.unique(passage[kept], return_inverse=True)
    cues, is_right, counts_for = cues[kept], is_right[kept], counts_for[answered]

    def loss(weights):
        odds = np.exp(cues @ weights)
        total, right = np.bincount(passage, odds), np.bincount(passage, odds * is_right)
        errors = counts_for[passage] * odds * (1 / total[passage] - is_right / right[passage])
        penalty = PENALTIES["owners"] * weights
        return counts_for @ np.log(total / right) + penalty @ weights / 2, errors @ cues + penalty

    return {"cues": np.array(names), "weights": _minimised(loss, 0.02 / (cues.std(axis=0) + 0.2))}


def fit_model(examples):
    model = fit_clauses(examples)
    return model | {"passages": fit_passages(examples), "owners": fit_owners(examples, model)}
