"""The metric of intent: what it counts, and what chance would give."""

import random

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2

from tools.calibrate_figures import fit_calibration
from workbench import Text, find_repetitions, paste, read
from workbench.metrics import rate_estimate
from workbench.repetition.calibration import register
from workbench.repetition.word_index import WordIndex
from workbench.text.tokens import tokenize

LITANY = "They took the boats. They took the nets. They took the very names off the graves."


def total(intent):
    return intent.rate * intent.words / 1000


@pytest.mark.parametrize("count", [0, 1, 7])
def test_the_interval_of_sure_single_echoes_is_poissons(count):
    low = chi2.ppf(0.025, 2 * count) / 2 if count else 0
    high = chi2.ppf(0.975, 2 * count + 2) / 2
    assert rate_estimate(np.ones(count), 1000) == pytest.approx((count, low, high))


def test_each_repeated_word_counts_for_the_chance_that_it_is_designed():
    found = find_repetitions(paste(LITANY))
    assert total(found.intent) == pytest.approx(6 * found[0].designed)
    rate, low, high = rate_estimate([6], 16, found[0].designed)
    assert found.intent[:3] == pytest.approx((rate, low, min(high, 1000)))


def test_a_word_counts_once_however_many_figures_hold_it():
    text = paste("Row on, row on, my brothers! Row on, row on, my sons! Row on, row on, my dead!")
    found = find_repetitions(text)
    assert len({r.figure for r in find_repetitions(text, all=True, min_score=0.5)}) > 1
    assert 9 < total(found.intent) <= 12
    assert found.echoes.designed.max() <= 1
    assert sum(map(total, found.intent_by_figure.values())) == pytest.approx(total(found.intent))


def test_no_more_words_are_echoes_than_there_are():
    intent = find_repetitions(paste("Never, never, never, never, never!")).intent
    assert intent.rate < intent.high == 1000 >= intent.excess_high


def test_any_split_of_the_tokens_adds_up():
    found = find_repetitions()
    sides = np.random.default_rng(0).integers(3, size=len(tokenize(found.text)))
    parts = [found.echoes.intent(sides == side) for side in range(3)]
    for name in ("rate", "chance", "excess"):
        mean = np.average([getattr(p, name) for p in parts], weights=[p.words for p in parts])
        assert mean == pytest.approx(getattr(found.intent, name))
    assert found.intent.excess == pytest.approx(found.intent.rate - found.intent.chance)


def test_the_metric_does_not_depend_on_length():
    once = find_repetitions(paste(LITANY)).intent
    volume = paste("\n\n\n\n".join(f"POEM {name}\n\n{LITANY}" for name in "ABCD"), works="many")
    often = find_repetitions(volume).intent
    assert often.rate == pytest.approx(once.rate, rel=0.1)
    assert once.low < often.low < often.high < once.high


def test_verse_and_prose_are_on_one_scale():
    verse = read()
    run_together = Text(" ".join(verse.string.split()), "prose")
    rates = [find_repetitions(text).intent.rate for text in (verse, run_together)]
    assert rates[0] == pytest.approx(rates[1], rel=0.2)


def test_chance_is_what_shuffles_give_and_they_have_no_excess():
    poem, rng = read(), random.Random(0)
    lines = [poem.string[a:b] for a, b in poem.lines]
    shuffles = (Text("\n".join(rng.sample(lines, len(lines))), "verse") for _ in range(8))
    intent, shuffled = find_repetitions(poem).intent, [find_repetitions(s).intent for s in shuffles]
    assert intent.excess_low > 0
    assert np.mean([each.rate for each in shuffled]) == pytest.approx(
        intent.chance, abs=intent.excess / 4
    )
    assert abs(np.mean([each.excess for each in shuffled])) < intent.excess / 3


@pytest.mark.parametrize("seed", range(3))
def test_no_figure_is_likelier_designed_than_intentional(seed):
    words = random.Random(seed).choices(["row,", "rower", "and", "we", "tide.", "regulation"], k=90)
    found = find_repetitions(Text(" ".join(words), "prose"), all=True)
    assert len({r.figure for r in found}) > 5
    assert all(0 <= r.designed <= r.score < 1 for r in found)


def test_a_series_counts_for_less_in_a_rule_book_than_in_a_tale():
    def designed(sentence):
        string = f"{sentence * 30}\n\nThey sold rope and tar and twine and nets."
        [series] = find_repetitions(Text(string, "prose"), figure="polysyndeton")
        return series.designed

    rule = "Applications for registration require the signature of the harbourmaster. "
    assert designed(rule) < 0.4 < 0.8 < designed("She told me how he had lost our boat. ")


def test_the_fit_of_a_calibration_finds_the_weights_that_made_its_labels():
    rng = np.random.default_rng(0)
    odds, distance = rng.normal(size=(2, 5_000))
    draws = rng.logistic(size=5_000)
    cues = pd.DataFrame({"echo": 1, "log_odds": odds, "distance": distance, "long_words": 0})
    labelled = pd.DataFrame({"cues": cues.to_dict("records"), "score": draws < 1 + odds / 2})
    labelled["designed"] = draws < odds / 2 - distance
    fitted = fit_calibration(labelled.astype({"score": float, "designed": float}))
    assert fitted["score"] == pytest.approx({"echo": 1, "log_odds": 0.5}, abs=0.1)
    expected = {"echo": 0, "log_odds": 0.5, "distance": -1, "long_words": 0}
    assert fitted["designed"] == pytest.approx(expected, abs=0.1)


def test_a_tag_for_italics_is_not_the_first_person():
    def impersonal(sentence):
        return register(WordIndex(Text(sentence * 50, "prose")), 0)["impersonal"]

    assert impersonal("Parcels go <i>free</i> by rail. ") > 1
    assert impersonal("Parcels, I hear, go by rail. ") == 0
