import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import workbench
from workbench import Text, WorkbenchError, find_voices, lexicon, read
from workbench.bundled import TABLES
from workbench.datasets.entries import entries
from workbench.datasets.fetching import fetch
from workbench.features import familiarity, inquirer, sentiment
from workbench.features.dynamic import clumpiness
from workbench.features.families import FAMILIES, SETS
from workbench.features.measure import Measure
from workbench.features.selection import measures_of
from workbench.features.vectors import default_vectors
from workbench.text.tags import tag_lexicon
from workbench.text.tokens import Tokens


def whole(string, feature):
    """A feature of a text taken as one window."""
    text = Text(string, "verse")
    [measure] = measures_of(text, feature)
    return measure.over_windows(len(Tokens(text)))[0]


@pytest.mark.parametrize(
    ("string", "feature", "expected"),
    [
        ("I saw, seven", "word-length", 3),
        ("a yellow umbrella", "syllables", 2),
        ("no, no, no", "commas", 2 / 5),
        ("cold rain\nfalls\nall day long", "line-breaks", 3 / 6),
        ("I'm with thee, my dear", "first-person", 2 / 6),
        ("I'm with thee, my dear", "second-person", 1 / 6),
        ("she went and he goes", "past-tense", 1 / 5),
        ("the cat saw the dog", "nouns", 2 / 5),
        ("the cat saw the dog", "lexical-density", 3 / 5),
        ("The cat saw the dog.", "type-token-ratio", 4 / 5),
        ("she ran quickly home", "contextuality", 4 / 4),
        ("she ran quickly to the old door", "contextuality", (3 - 4) / 7),
        ("dogs obfuscate", "dale-chall", 1 / 2),
    ],
)
def test_worked_examples(string, feature, expected):
    assert whole(string, feature) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("less", "more", "feature"),
    [
        ("hateful", "lovely", "polarity-hand-built"),
        ("hateful", "lovely", "polarity-sentiwordnet"),
        ("table", "hateful", "extremity-hand-built"),
        ("gull", "the", "web-frequency"),
        ("bloke", "gentleman", "formality"),
    ],
)
def test_lexicons_point_the_right_way(less, more, feature):
    assert whole(less, feature) < whole(more, feature)


@given(st.lists(st.sampled_from(["a", "A", "b", "c", ","]), min_size=4), st.integers(1, 4))
def test_type_token_ratio_against_brute_force(tokens, window):
    [measure] = measures_of(Text(" ".join(tokens), "prose"), "type-token-ratio")
    windows = [tokens[i : i + window] for i in range(len(tokens) - window + 1)]
    words = [[token.lower() for token in found if token != ","] for found in windows]
    expected = [len(set(found)) / len(found) if found else 1 for found in words]
    assert measure.over_windows(window) == pytest.approx(expected)


def test_clumpiness_by_hand():
    # The gaps are 0.1, 0.1 and 0.8.
    assert clumpiness(np.array([10, 20]), 100) == pytest.approx((0.98 / 9 / (1 / 3)) ** 0.5)


def test_tf_cl_prefers_the_clumped_word():
    text = Text("ab " * 6 + "cd ef " * 10, "prose")
    assert [measures_of(text, f"dynamic:{way}:1")[0].name for way in ("tf", "tf-cl")] == [
        "word:cd",
        "word:ab",
    ]


@pytest.mark.parametrize("name", [*FAMILIES, *SETS])
def test_every_family_is_finite_and_blind_to_typing(name):
    plain = Text(read().string + '\nThe tide--the "last" one... goes', "verse")
    curly = Text(read().string.replace("'", "’") + "\nThe tide—the “last” one… goes", "verse")
    tables = [[m.over_windows(40) for m in measures_of(text, name)] for text in (plain, curly)]
    assert np.isfinite(tables[0]).all()
    assert np.array_equal(*tables)


def test_other_packages_files_have_the_shape_we_read():
    assert len(familiarity.easy_words()) == pytest.approx(2941, abs=20)
    assert len(familiarity.web_counts()) == 333_213
    assert "Hostile" in inquirer.inquirer_categories()["attack"]
    assert sentiment.vader()["good"] == 1.9
    assert tag_lexicon()["went"] == "VBD"


def test_the_shipped_tables():
    assert sum(path.stat().st_size for path in TABLES.iterdir()) < 15_000_000
    vectors = default_vectors()
    ship, deck, tax = (vectors.matrix[vectors.rows[word]] for word in ("ship", "deck", "tax"))
    assert len(ship) == 20
    assert ship @ deck > ship @ tax


def test_formality_on_the_published_pairs(need):
    need("formality-pairs")
    pairs = [line.split("/") for line in fetch(entries()["formality-pairs"]).split()]
    right = [whole(plain, "formality") < whole(formal, "formality") for plain, formal in pairs]
    assert len(right) == 399
    assert np.mean(right) >= 0.75


def test_so_cal_is_one_option_away(need):
    need("so-cal")
    curves = [
        find_voices(method="curve", features="polarity-hand-built", sentiment=name).curve
        for name in ("vader", "so-cal")
    ]
    assert not np.allclose(*curves, equal_nan=True)


@pytest.mark.parametrize(
    "feature",
    [
        lambda token: token == "sea",
        lexicon(["Sea"]),
        lexicon({"sea": -2.5}),
        workbench.passage_feature(lambda tokens: tokens.count("sea")),
    ],
)
def test_own_features_find_a_step(feature):
    text = Text("sky " * 23 + "sea " * 30, "prose")
    found = find_voices(text, method="curve", features=feature, window=10)
    assert [switch.token for switch in found.switches] == [23]


def test_a_feature_that_fails_or_is_flat_says_so():
    with pytest.raises(WorkbenchError, match="must give a finite number"):
        find_voices(method="curve", features=str.upper)
    flat = find_voices(method="curve", features=["commas", lexicon(["zebra"], "beasts")])
    assert "'beasts' is the same" in flat.notices[0]


@pytest.mark.parametrize(
    "content",
    [
        "sea,1.5\nsky,-2\n",
        "word;score\r\nSea;1,5\r\n\r\nsky;-2\r\n",
        '\ufeff"word","score"\n"sea","1.5"\n"sky","−2"',
        "# mine\nsea\t1.5\nsky\t-2\nsea\t1.5",
        "sea 1,5\nsky  -2",
        "sep=;\nsea;1.5;;\nsky;-2;;",
        "score,word\n1.5,sea\n-2,sky",
        "My weather words\n\nword,score\nsea,1.5\nsky,-2",
    ],
)
def test_lexicon_files(save, content):
    assert lexicon(save(content, "mine.csv")).scores == {"sea": 1.5, "sky": -2}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("sea,1\nsea,2", "both 1 and 2"),
        ("sea,1\nsky,high", "Row 2"),
        ("a;1,234\nb;2", "thousands"),
        ("word,score\n", "no words under"),
        ("sea,1\nsky,2\nTotal,3", "Row 3 .* sum"),
        ("1,sea\n2,sky\n3,sun\n4,salt", "its number"),
    ],
)
def test_bad_lexicons(save, content, message):
    with pytest.raises(WorkbenchError, match=message):
        lexicon(save(content, "mine.csv"))


def test_own_vectors_survive_saving(tmp_path):
    vectors = workbench.build_vectors("sample", dimensions=3)
    vectors.save(tmp_path / "mine.npz")
    fresh, stored, bundled = (
        find_voices(method="curve", features="lsa", vectors=given).curve
        for given in (vectors, tmp_path / "mine.npz", None)
    )
    assert np.array_equal(fresh, stored, equal_nan=True)
    assert not np.allclose(fresh, bundled, equal_nan=True)


@pytest.mark.parametrize("length", [500, 300_001])
@pytest.mark.parametrize("table", [[0, 1, 1], [-100, 100, np.nan], [0, 127, 300], [0.5, 2, np.nan]])
def test_a_window_is_the_mean_of_what_counts_in_it_whatever_was_asked_before(table, length):
    index = np.random.default_rng(0).integers(0, 3, length)
    measure, values = Measure("", "", "", np.array(table, float), index), np.take(table, index)
    for window in (40, 25, 40):
        expected = [np.nanmean(values[at : at + window]) for at in (0, 77, length - window)]
        assert measure.over_windows(window)[[0, 77, -1]] == pytest.approx(expected)
