from itertools import pairwise
from math import isnan

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.metrics import pk, windowdiff
from scipy.stats import beta, ttest_1samp
from sklearn.metrics import cohen_kappa_score

from notebooks.experiments.experiment_helpers.artificial import artificial_poems
from notebooks.experiments.experiment_helpers.estimates import mean_estimate, share_estimate
from workbench import Text, WorkbenchError, metrics
from workbench.metrics.breaks import score_breaks
from workbench.metrics.intervals import bootstrap
from workbench.text.tokens import Tokens

BREAKS = st.sets(st.integers(1, 39), max_size=12)


@given(BREAKS, BREAKS, st.integers(1, 20))
def test_metrics_against_nltk(reference, predicted, k):
    gaps = ["".join(str(int(i in b)) for i in range(1, 40)) for b in (reference, predicted)]
    assert metrics.windowdiff(reference, predicted, 40, k) == pytest.approx(windowdiff(*gaps, k))
    assert metrics.pk(reference, predicted, 40, k) == pytest.approx(pk(*gaps, k))
    if predicted:
        distances = [min(abs(true - found) for found in predicted) for true in reference]
        assert metrics.break_difference(reference, predicted, 40) == pytest.approx(
            sum(distances) / 40
        )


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
def test_kappa_against_scikit_learn_on_the_items_that_both_saw(seed):
    one, other = np.random.default_rng(seed).choice(list("DSA"), (2, 30)).tolist()
    found = metrics.agreement([one, dict(enumerate(other[:22]))])
    assert (found.kappa, found.items) == (
        pytest.approx(cohen_kappa_score(one[:22], other[:22])),
        22,
    )


def test_alpha_on_krippendorffs_example_with_missing_values():
    rows = ["123321412   ", "1233224125 3", " 3332342251 ", "12332441251 "]
    readers = [{item: label for item, label in enumerate(row) if label != " "} for row in rows]
    assert metrics.agreement(readers).alpha == pytest.approx(0.743, abs=0.001)


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA, ""])
def test_a_missing_rating_is_no_label(missing):
    rows = ["123321412   ", "1233224125 3", " 3332342251 ", "12332441251 "]
    readers = [[missing if label == " " else int(label) for label in row] for row in rows]
    by_name = dict(zip("abcd", readers, strict=True))
    for ratings in (readers, by_name, pd.DataFrame(by_name), np.array(readers, dtype=object)):
        assert metrics.agreement(ratings).alpha == pytest.approx(0.743, abs=0.001)
    with pytest.raises(WorkbenchError, match="if each row is a reader"):
        metrics.agreement(pd.DataFrame(readers))


def test_readers_who_never_vary_have_no_kappa():
    assert "kappa undefined, alpha undefined" in str(metrics.agreement(["aaa", "aaa"]))


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1))
def test_bcubed_against_its_definition(items):
    precision, recall = (
        np.mean([items.count(a) / sum(a[side] == b[side] for b in items) for a in items])
        for side in (1, 0)
    )
    expected = 2 * precision * recall / (precision + recall)
    assert metrics.bcubed(*zip(*items, strict=True)) == pytest.approx(expected)


def test_intervals():
    assert share_estimate([1] * 3 + [0] * 17)[1:] == pytest.approx(beta(3.5, 17.5).interval(0.95))
    values = np.random.default_rng(0).normal(size=400)
    _, low, high = bootstrap(lambda rows: values[rows].mean(), range(400))
    assert high - low == pytest.approx(2 * 1.96 * values.std() / 20, rel=0.1)
    students = ttest_1samp(values, 0).confidence_interval()
    assert mean_estimate([*values, np.nan]) == pytest.approx((values.mean(), *students))
    # Ten copies of each value tell no more than one, if they are drawn together.
    copies = bootstrap(lambda rows: values.repeat(10)[rows].mean(), np.arange(400).repeat(10))
    assert copies[1:] == pytest.approx((low, high))


@pytest.mark.parametrize("size", [6, 12])
def test_an_interval_covers_the_truth_about_as_often_as_it_says(size):
    samples = np.random.default_rng(size).normal(size=(300, size))
    resampled = [bootstrap(lambda r, s=s: s[r].mean(), range(size), draws=400) for s in samples]
    for estimates in (resampled, map(mean_estimate, samples)):
        assert 0.91 < np.mean([each.low <= 0 <= each.high for each in estimates]) < 0.985


@pytest.mark.parametrize("size", [1, 4])
def test_too_few_samples_decide_nothing(size):
    values = 100 + np.arange(size)
    for estimate in (mean_estimate(values), bootstrap(lambda r: values[r].mean(), range(size))):
        assert (estimate.above(0), estimate.below(0), estimate.equals(0)) == (None, None, None)
