"""Verdicts on the thesis that rest on labels.

Its experts had two classes, and we have three. Their "intentional" may be our designed class
alone, or the secondary one too, so a verdict has to stand on both readings.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd

from workbench.metrics import Estimate, bootstrap

from .article import Article
from .instances import share_meant

FEWEST_LABELS, FEWEST_DOCUMENTS = 10, 5


def too_few(*kinds: pd.DataFrame, by: str = "section") -> str:
    """Why some kinds of instance cannot bear a verdict, or "" if each can."""
    for read in (kind[kind["meant"].notna()] for kind in kinds):
        if len(read) < FEWEST_LABELS or read[by].nunique() < FEWEST_DOCUMENTS:
            return (
                f"Each kind of instance needs {FEWEST_LABELS} labels from {FEWEST_DOCUMENTS} "
                f"documents, and one has {len(read)} from {read[by].nunique()}."
            )
    return ""


def judge(
    article: Article,
    words: str,
    estimate: Callable[[str], Estimate],
    test: Callable[[Estimate], bool | None],
    measure: str,
    remark: str = "",
    is_assumed: bool = False,
) -> None:
    """Put a test to ``estimate(column)`` on both readings. If they differ, it is undecided.

    Labels cannot test a claim that ``is_assumed`` by their guideline.
    """
    wide, narrow = estimate("meant"), estimate("designed")
    evidence = f"{measure} {wide} for designed or secondary, and {narrow} for designed alone."
    verdict = test(wide) if test(wide) == test(narrow) else None
    if is_assumed:
        article.not_tested(words, f"Our labels' guideline assumes it. {evidence}")
    else:
        article.claim(words, verdict, f"{evidence} {remark}".strip())


def judge_share(
    article: Article,
    words: str,
    rows: pd.DataFrame,
    test: Callable[[Estimate], bool | None],
    by: str = "section",
    remark: str = "",
) -> None:
    """Judge a claim about the share of some instances that is intentional."""
    if why := too_few(rows, by=by):
        article.not_tested(words, f"{why} {remark}".strip())
    else:
        judge(article, words, lambda c: share_meant(rows, c, by), test, "The share is", remark)


def judge_lead(
    article: Article,
    words: str,
    sample: pd.DataFrame,
    query: str,
    by: str = "section",
    remark: str = "",
    is_assumed: bool = False,
) -> None:
    """Judge a claim that the instances which a query picks are likelier meant than the rest."""
    chosen, weights = sample.eval(query).to_numpy(bool), sample["weight"].to_numpy()
    if why := too_few(sample[chosen], sample[~chosen], by=by):
        article.not_tested(words, why)
        return

    def lead(column: str) -> Estimate:
        weighted = sample[column].to_numpy() * weights

        def share(rows: np.ndarray) -> float:
            return weighted[rows].sum() / weights[rows].sum()

        return bootstrap(lambda r: share(r[chosen[r]]) - share(r[~chosen[r]]), sample[by])

    judge(
        article,
        words,
        lead,
        lambda gain: gain.above(0),
        "Their share is higher by",
        remark,
        is_assumed,
    )
