from itertools import pairwise
from math import isnan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.metrics import AnnotationTask, pk, windowdiff
from scipy.stats import beta
from sklearn.metrics import cohen_kappa_score

from workbench import Text, WorkbenchError
from workbench.evaluation import artificial_poems, score_breaks
from workbench.evaluation.agreement import agreement_of
from workbench.evaluation.intervals import bootstrap, share_interval
from workbench.text.tokens import Tokens

BREAKS = st.sets(st.integers(1, 39), max_size=12)


@given(BREAKS, BREAKS, st.integers(1, 20))
def test_metrics_against_nltk(reference, predicted, k):
    gaps = ["".join(str(int(i in b)) for i in range(1, 40)) for b in (reference, predicted)]
    scores = score_breaks(reference, predicted, 40, k)
    assert scores.wd == pytest.approx(windowdiff(*gaps, k))
    assert scores.pk == pytest.approx(pk(*gaps, k))
    if predicted:
        distances = [min(abs(true - found) for found in predicted) for true in reference]
        assert scores.bd == pytest.approx(sum(distances) / 40)


def test_no_break_on_either_side():
    wd, pk, bd, _ = score_breaks([], [], 12)
    assert (wd, pk, isnan(bd)) == (0, 0, True)


def test_a_break_outside_the_text_is_refused():
    with pytest.raises(WorkbenchError, match="past the last token"):
        score_breaks([12], [], 12)


@given(st.integers(0, 1000))
def test_artificial_poems_switch_exactly_at_their_breaks(seed):
    poems = [Text(f"{word} {word}\n" * 40, "verse", word) for word in "abcdefgh"]
    [mix] = artificial_poems(poems, 1, shortest=10, longest=20, seed=seed)
    forms = Tokens(mix.text).forms()
    assert mix.breaks == [i for i in range(1, len(forms)) if forms[i] != forms[i - 1]]
    assert all(10 <= b - a <= 20 for a, b in pairwise([0, *mix.breaks, mix.length]))
    assert len(set(forms)) == 6


@pytest.mark.parametrize("seed", range(5))
def test_agreement_against_nltk_and_scikit_learn(seed):
    labels = np.random.default_rng(seed).choice(list("DSA"), (3, 30)).tolist()
    assert agreement_of([dict(enumerate(row)) for row in labels[:2]]).kappa == pytest.approx(
        cohen_kappa_score(*labels[:2])
    )
    readers = [dict(enumerate(row[: 30 - 4 * n])) for n, row in enumerate(labels)]
    triples = [(n, item, label) for n, given in enumerate(readers) for item, label in given.items()]
    assert agreement_of(readers).alpha == pytest.approx(AnnotationTask(triples).alpha())


def test_intervals():
    assert share_interval(3, 20) == pytest.approx(beta(3.5, 17.5).interval(0.95))
    values = np.random.default_rng(0).normal(size=400)
    low, high = bootstrap(lambda rows: values[rows].mean(), range(400))
    assert high - low == pytest.approx(2 * 1.96 * values.std() / 20, rel=0.1)
