import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import distance
from scipy.stats import zscore

from notebooks.experiments.experiment_helpers.artificial import artificial_poems
from tools.anthology import other_poets
from workbench import Text, WorkbenchError, find_voices, paste, read
from workbench.curve import change, peaks
from workbench.datasets.entries import group
from workbench.metrics.breaks import score_breaks


@pytest.mark.parametrize("name", ["city-block", "euclidean", "cosine"])
def test_the_curve_against_scipy(name):
    values, window = np.random.default_rng(0).random((60, 4)), 7
    means = np.array([values[i : i + window].mean(axis=0) for i in range(60 - window + 1)])
    scores, measure = zscore(means), getattr(distance, name.replace("-", ""))
    expected = [measure(scores[i - window], scores[i]) for i in range(window, 60 - window + 1)]
    curve = change(np.column_stack([means, np.ones(len(means))]), window, name)
    assert curve[window : 60 - window + 1] == pytest.approx(expected, abs=1e-6)
    assert np.isnan(curve).sum() == 2 * window - 1


@given(st.lists(st.integers(0, 5), min_size=1, max_size=40), st.integers(1, 9))
def test_peaks_against_brute_force(heights, spacing):
    expected = [
        i
        for i, height in enumerate(heights)
        if height > max([0, *heights[max(0, i - spacing) : i]])
        and height == max(heights[i : i + spacing + 1])
    ]
    assert peaks(np.array(heights, float), spacing).tolist() == expected


def test_a_switch_says_what_changed():
    text = Text(
        "I am up. " * 20 + "Administrative regulations necessitate notification. " * 20, "prose"
    )
    voices = find_voices(text, method="curve", features="word-length, pronouns", window=20, top=1)
    [switch] = voices.switches
    # The full stop has no length, so it ties with the word after it, and the earlier wins.
    assert text.string[switch.offset :].startswith(". Administrative")
    assert set(switch.reasons) == {"longer words", "less first person"}
    assert ("I",) in [reason.words_before for reason in voices.evidence(switch)]


def test_sixty_lines_without_a_blank_give_a_curve():
    lines = [line for line in read().string.split("\n") if line][:60]
    assert find_voices(paste("\n".join(lines)), method="curve").switches


def test_a_short_text_is_told_which_window_would_do():
    with pytest.raises(WorkbenchError, match=r"needs 100 tokens, found 80 .* window of 40"):
        find_voices(paste("rain " * 80), method="curve", window=50)


@pytest.mark.parametrize(
    "setting",
    [{"window": 0}, {"window": "50"}, {"distance": "far"}, {"features": "nuons"}, {"top": -1}],
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(WorkbenchError, match=repr(*setting.values())):
        find_voices(method="curve", **setting)


def mean_scores(poems, seeds=(0,)):
    return np.mean(
        [
            score_breaks(mix.breaks, [switch.token for switch in found.switches], mix.length)
            for seed in seeds
            for mix in artificial_poems(poems, seed=seed)
            for found in [find_voices(mix.text, method="curve", window=100)]
        ],
        axis=0,
    )


def test_the_papers_figure_on_artificial_poems(need):
    need("poems")
    poems = [read(entry.name) for entry in group("poems")]
    assert round(mean_scores(poems, seeds=range(5))[0], 3) <= 0.272


def test_the_tuning_poets(need):
    need("english-verse")
    wd, _, bd, _ = mean_scores(other_poets("tuning"))
    assert wd <= 0.32
    assert bd <= 0.15
