"""Two works, parts or speakers, compared."""

import csv
import json
from itertools import accumulate

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.sparse import csr_array

from workbench import Text, WorkbenchError, characters, cli, compare, find_repetitions, paste, read
from workbench.comparison.bursts import Tally, binomial_test, tally
from workbench.comparison.rates import rate_difference
from workbench.comparison.shared_phrases import common_runs
from workbench.metrics import Estimate, rate_estimate

PHRASE = "grey magistrates of the frozen harbour"


def verse(word, lines=30, title="Untitled", last=PHRASE):
    """Ten words to a line, with one word in each."""
    rows = [f"and then the {word} was on it as it was"] * lines
    return Text("\n".join([*rows, last]), "verse", title)


def play(*speeches):
    starts = accumulate((len(words) + 2 for _, words in speeches), initial=0)
    marks = tuple(zip(starts, (name for name, _ in speeches), strict=False))
    return Text("\n\n".join(words for _, words in speeches), "verse", speakers=marks)


@given(st.integers(0, 60), st.integers(1, 60), st.integers(100, 5_000), st.integers(100, 5_000))
def test_without_bursts_it_is_the_exact_binomial_test(a, b, size, other):
    sides = (Tally(np.array([float(n)]), np.ones(1), m) for n, m in ((a, size), (b, other)))
    p, low, high = np.ravel(binomial_test(*sides))
    chance = stats.binom(a + b, size / (size + other))
    assert p == pytest.approx(2 * min(chance.sf(a), chance.cdf(a - 1)) + chance.pmf(a))
    shares = [2**end * size / (2**end * size + other) for end in (low, high)]
    assert shares == pytest.approx(stats.binomtest(a, a + b).proportion_ci(), abs=1e-8)


def test_a_burst_is_the_variance_over_the_mean():
    counts = np.random.default_rng(0).negative_binomial(1, 0.2, (20, 5))
    found = tally(csr_array(counts), np.full(20, 100.0))
    assert found.burst == pytest.approx(counts.var(axis=0) / counts.mean(axis=0))


def test_words_in_bursts_seldom_differ_by_chance():
    counts = np.random.default_rng(0).negative_binomial(0.3, 0.15, (2, 20, 2_000))
    sides = [tally(csr_array(each), np.full(20, 500.0)) for each in counts]
    plain = [side._replace(burst=np.ones(2_000)) for side in sides]
    ours, theirs = (np.mean(binomial_test(*each)[0] <= 0.05) for each in (sides, plain))
    assert 0.02 < ours < 0.07 and theirs > 0.3


def test_the_interval_of_a_difference_holds_the_true_one():
    draws = np.random.default_rng(0).poisson([30, 12], (400, 2))
    found = (rate_difference(*(rate_estimate([1] * n, 1_000) for n in pair)) for pair in draws)
    assert 0.94 < np.mean([low <= 18 <= high for _, low, high in found]) < 0.99
    assert rate_difference(Estimate(9, 6, 21), Estimate(4, -1, 8)) == (5, 0, 18)


@given(*[st.lists(st.integers(0, 2), min_size=1, max_size=25)] * 2)
def test_common_runs_are_those_that_trying_every_run_finds(first, second):
    def runs(side):
        size = len(side)
        return {(a, b): tuple(side[a:b]) for a in range(size) for b in range(a + 2, size + 1)}

    def whole(own, others):
        shared = {span for span, words in runs(own).items() if words in others}
        return {tuple(own[a:b]) for a, b in shared if not {(a - 1, b), (a, b + 1)} & shared}

    ids = [*first, -1, *second, -2]
    both = whole(first, set(runs(second).values())) & whole(second, set(runs(first).values()))
    expected = [(len(w), [a for (a, _), run in runs(ids).items() if run == w]) for w in both]
    found = [(n, starts.tolist()) for n, starts in common_runs(np.array(ids), len(first) + 1)]
    assert sorted(found) == sorted(expected)


def test_a_key_word_has_its_counts_its_forms_and_its_concordance():
    found = compare(verse("lantern", title="A", last="two lanterns"), verse("rain", 20, "B"))
    rows = found.key_words().set_index("word")
    assert rows["more_in"].to_dict() == {"lantern": "A", "rain": "B"}
    lantern = rows.loc["lantern"]
    assert lantern[["first_uses", "second_uses", "forms"]].tolist() == [31, 0, "lantern, lanterns"]
    assert lantern["log_ratio"] == pytest.approx(np.log2((31 / 302) / (0.5 / 206)))
    assert found.concordance("Lanterns")["place"].tolist() == [f"line {n}" for n in range(1, 32)]


def test_a_word_that_one_side_has_mostly_as_a_name_is_left_out_and_not_miscounted():
    lines = ["and then the Mother was at it."] * 20 + ["a mother, and a lantern."] * 4
    found = compare(Text(" ".join(lines), "prose"), verse("mother"))
    assert found.to_frame()[["word", "first_uses"]].values.tolist() == [["lantern", 4]]


def test_as_many_uses_in_one_place_make_no_key_word():
    found = compare(verse("rain", 60, last="lantern " * 20), verse("rain", 60))
    lantern = found.to_frame().set_index("word").loc["lantern"]
    assert (lantern["first_uses"], lantern["key"]) == (20, False)


def test_a_short_side_does_not_lead_in_a_word_that_it_never_uses():
    [row] = compare(verse("it", 200, last="rain " * 4), paste("It was so.")).to_frame().itertuples()
    assert row.log_ratio == 0 and row.low < 0 < row.high


def test_swapping_the_sides_turns_everything_about():
    one, other = (compare(*pair, within="sample") for pair in (("1-2", "3-4"), ("3-4", "1-2")))
    a, b = one.to_frame(), other.to_frame()
    assert len(a) > 5 and a["word"].tolist() == b["word"].tolist()
    np.testing.assert_allclose(a[["log_ratio", "low", "high"]], -b[["log_ratio", "high", "low"]])
    np.testing.assert_allclose(a[["first_uses", "p", "q"]], b[["second_uses", "p", "q"]])
    assert one.difference == pytest.approx([-other.difference[at] for at in (0, 2, 1)])
    assert one.shared_phrases()["surprise"].tolist() == other.shared_phrases()["surprise"].tolist()


def test_a_shared_phrase_is_cited_and_a_commonplace_is_left_out():
    found = compare(verse("rain", 3), verse("sun", 5, last=f"O {PHRASE.upper()}"))
    [row] = found.shared_phrases().itertuples()
    assert (row.phrase, row.first_places, row.second_places) == (PHRASE, "line 4", "line 6")
    data = found.to_dict()
    [[start, end]] = data["shared_phrases"][0]["second_spans"]
    assert data["second"]["text"][start:end] == PHRASE.upper()


def test_a_speaker_has_neither_joint_words_nor_a_phrase_across_two_speeches():
    speeches = [("Ann", "grey magistrates of"), ("Cy", "No"), ("Ann", "the frozen harbour")]
    text = play(*speeches, ("Bo", PHRASE), ("Ann & Bo", "purple elephants dancing slowly"))
    found = compare("ann", "BO", within=text)
    assert [found.to_dict()[side]["words"] for side in ("first", "second")] == [6, 6]
    assert found.shared_phrases()["words"].le(3).all()
    assert found.concordance("elephants").empty and found.concordance(PHRASE)["side"].item() == "Bo"
    assert compare(["Ann", "Cy"], "Bo", within=text).names == ("Ann + Cy", "Bo")
    assert found.notices[0] == "Ann has only 6 words: too few to show much."


def test_the_rates_are_those_of_the_metric_with_no_narrower_interval():
    sample, cast = read("sample"), characters("sample")
    own = [find_repetitions(sample.part(n)).intent[:3] for n in (1, 2)]
    table = cast.to_frame().set_index("voice").loc[cast.names[:2]]
    own += table[["intent", "intent_low", "intent_high"]].to_numpy().tolist()
    found = compare(1, 2, within=sample).intents + cast.compare(*cast.names[:2]).intents
    assert any(rate for rate, _, _ in own)
    for ours, (rate, low, high) in zip(found, own, strict=True):
        assert ours.value == pytest.approx(rate) and ours.low <= low and ours.high >= high


def test_a_chapter_that_has_a_speakers_name_must_be_told_from_the_speaker():
    story = paste('# Mary\n\n"Come in," said Mary.\n\n# Dusk\n\n"I will not," said Tom.')
    with pytest.raises(WorkbenchError, match="both a part and a speaker"):
        compare("Mary", "Tom", within=story)
    assert compare("speaker:Mary", "Tom", within=story).to_dict()["first"]["words"] == 2
    assert compare("part:Mary", "Dusk", within=story).to_dict()["first"]["words"] == 4


DUET = play(("Ann", "Who comes"), ("Ann & Bo", "We do"))


@pytest.mark.parametrize(
    ("first", "second", "within", "message"),
    [
        (1, 9, "sample", "^There is no part '9'[^.]*.$"),
        (1, "The Qauy", "sample", "did you mean 'The Quay'"),
        ("Anne", "Bo", DUET, r"No speaker is called 'Anne' \(did you mean 'Ann'"),
        ("Ann", "Bo", DUET, "Bo has no words"),
        ("Ann", "Ann; Bo", DUET, "overlap"),
        (1, 2, DUET, "has no parts"),
        ("1-2", "2-3", "sample", "overlap"),
        ("1, 3", 2, "sample", "one part or one run"),
        (None, 2, "sample", "name a part or a speaker"),
        ("sample", "sample", None, "overlap"),
        ("sample", read("sample").part(2), None, "overlap"),
        (1, 2, None, "which text they are within"),
        ("Ann", "Bo", None, "which text they are within"),
    ],
)
def test_a_slip_gets_a_sentence(first, second, within, message):
    with pytest.raises(WorkbenchError, match=message):
        compare(first, second, within=within)


def test_names_and_open_intervals_are_safe_wherever_they_go(tmp_path):
    found = compare(verse("rain", title="=1+<b>$\\x$\x1b"), verse("lantern", title="B"))
    assert "<b>$" not in found._repr_html_() and "\x1b" not in str(found)
    with found.save(tmp_path / "words.csv").open(encoding="utf-8-sig") as file:
        cells = [cell for row in csv.reader(file) for cell in row if cell.startswith(("=", "-"))]
    assert cells and np.isfinite(pd.to_numeric(cells)).all()
    data = json.loads(found.save(tmp_path / "all.json").read_text(), parse_constant=pytest.fail)
    assert {row["word"]: row["low"] is None for row in data["key_words"]} == {
        "rain": False,
        "lantern": True,
    }


def test_the_command(capsys):
    assert cli.main(["compare", "1", "2", "--within", "sample", "--json"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert data["format_version"] == 1 and data["first"]["text"] == read("sample").part(1).string
    assert cli.main(["compare", "Ann", "Bo"]) == 2
    assert "--within" in capsys.readouterr().err
