"""Which passages belong together: letters, cries, the likest passages, and offers of a name."""

from itertools import accumulate, pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from scipy.stats import multivariate_normal
from test_explorer import Hand
from test_voices import STARTS, WRITTEN
from voiced_texts import PLAY, STORY

from workbench import Text, WorkbenchError, explore, find_voices, paste, read
from workbench.metrics import bcubed
from workbench.text.tokens import Tokens
from workbench.voices.linking import linkage as linking
from workbench.voices.linking.cries import cries_in
from workbench.voices.linking.linkage import NO_GROUP, _average_linkage, _best_path, shared_voices
from workbench.voices.linking.pairing import Pairing, log_ratio

SAMPLE = read()
PASSAGES = [SAMPLE.string[a:b].strip() + "\n\n" for a, b in pairwise([*STARTS, None])]
TALK = [line for line in "".join(PASSAGES[1::5]).splitlines() if line][:20]
CRY = "All ashore that are going"


def groups_of(passages, given=(), strength=1.0):
    tokens = Tokens(Text("".join(passages).rstrip(), "verse"))
    starts = [0, *accumulate(map(len, passages[:-1]))]
    pairing = Pairing(tokens, np.searchsorted(tokens.starts, starts))
    return shared_voices(pairing, np.full(len(passages), strength), dict(given))


def interrupted(cry, joint="\n"):
    talk = ("\n".join(TALK[a:b]) for a, b in pairwise([0, 3, 8, 10, 16, 20]))
    return Text(f"\n{cry}{joint}".join(talk), "verse")


@pytest.mark.parametrize("cry", [CRY, CRY.upper(), f"{CRY}!"])
def test_a_cry_is_one_voice_however_it_is_set(cry):
    found = find_voices(interrupted(cry))
    said = [(found.text.string[s.start : s.end].strip(), s.voice) for s in found.segments]
    [voice] = {voice for words, voice in said if words == cry}
    assert [words for words, own in said if own == voice] == [cry] * 4
    assert voice != "unnamed"


@pytest.mark.parametrize(
    "text",
    [
        interrupted(CRY, "\n\n"),
        interrupted("Under the harbour wall"),
        interrupted("The purser rang his bell"),
        interrupted(f"{CRY},"),
        interrupted("Silence"),
        Text("\n\n".join(f"{TALK[n]}\n{CRY}\n{TALK[n + 1]}" for n in range(0, 10, 2)), "verse"),
        Text(
            "".join(f"{TALK[n]}\n" * n + f"The wind is blowing\n{CRY}\n" for n in range(5)), "verse"
        ),
    ],
    ids=["ends a stanza", "hangs on", "tells", "leads on", "one word", "keeps its place", "rhymes"],
)
def test_a_refrain_is_no_cry(text):
    tokens = Tokens(text)
    assert CRY not in {text.string[slice(*tokens.characters(span))] for span in cries_in(tokens)}
    assert CRY in text.string or not len(cries_in(tokens))


@pytest.mark.parametrize("edition", ["waste-land", "waste-land-standard-ebooks"])
def test_the_barman_is_one_voice(need, edition):
    need(edition)
    found = find_voices(edition)
    cries = [found.text.span_of_line(str(line))[0] for line in (141, 152, 165, 168, 169)]
    [voice] = {found.segment_at(at + 2).voice for at in cries}
    assert [s.voice for s in found.segments].count(voice) == 4


def test_being_foreign_is_no_voice():
    german, french = "Ich weiss nicht wo mein Koffer ist\n", "Je ne trouve pas ma valise bleue\n"
    more = "Das Schiff kommt nicht zu dem Hafen\n"
    passages = [PASSAGES[0], german, PASSAGES[1], french, PASSAGES[2], more, PASSAGES[3], german]
    groups = groups_of(passages)
    assert groups[1] == groups[7] != groups[3] == groups[5] == NO_GROUP


def test_a_doubtful_switch_within_one_voice_makes_no_second_voice():
    passages = [PASSAGES[at] for at in (1, 6, 11, 0, 4, 8, 13)]
    assert bcubed("BBBAAAA", groups_of(passages, strength=0.6)) == 1
    assert all(a != b or a == NO_GROUP for a, b in pairwise(groups_of(passages)))


def test_a_letter_holds_from_one_stretch_to_the_next(monkeypatch):
    monkeypatch.setattr(linking, "_LINKED_AT_ONCE", 4)
    assert bcubed(WRITTEN, groups_of(PASSAGES)) == 1


def test_a_letter_holds_through_a_long_work_and_the_work_is_never_compared_whole(monkeypatch):
    rng, sizes, log_odds = np.random.default_rng(0), [], Pairing.log_odds
    lines = {
        v: "".join(p for p, own in zip(PASSAGES, WRITTEN, strict=True) if own == v) for v in "ABC"
    }
    voices = "ABC" * 300
    passages = [
        "\n".join(rng.choice(lines[v].replace("\n\n", "\n").splitlines(), 9)) + "\n\n"
        for v in voices
    ]
    monkeypatch.setattr(Pairing, "log_odds", lambda *a: sizes.append(len(a[1])) or log_odds(*a))
    assert bcubed(voices, groups_of(passages)) > 0.95
    assert max(sizes) < len(voices) / 2


@settings(max_examples=20)
@given(st.dictionaries(st.integers(0, 13), st.sampled_from("xyz")), st.sampled_from([3, 200]))
def test_given_names_are_kept_together_and_apart(names, at_once):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(linking, "_LINKED_AT_ONCE", at_once)
        groups = groups_of(PASSAGES, names)
    for one, other in product(names, repeat=2):
        assert (groups[one] == groups[other] != NO_GROUP) == (names[one] == names[other])


def test_the_evidence_of_traits_is_a_likelihood_ratio():
    pairs = np.array([[0.3, -1.2], [2.0, 1.1], [-0.4, 0.1]])
    together, apart = (multivariate_normal(cov=[[1, r], [r, 1]]) for r in (0.6, 0))
    ours = log_ratio(pairs.prod(axis=1).sum(), (pairs**2).sum(), 3, np.array(0.6))
    assert ours == pytest.approx((together.logpdf(pairs) - apart.logpdf(pairs)).sum())


@pytest.mark.parametrize("seed", range(5))
def test_linking_is_average_linkage(seed):
    distances = np.random.default_rng(seed).random(45)
    ours = _average_linkage(
        -squareform(distances), np.ones(10), [None] * 10, least=-0.45, wanted=None
    )
    assert bcubed(ours, fcluster(linkage(distances, "average"), 0.45, "distance")) == 1


@pytest.mark.parametrize("seed", range(5))
def test_the_best_path_against_every_path(seed):
    rng = np.random.default_rng(seed)
    scores, staying = rng.random((5, 3)), rng.random(5)

    def worth(path):
        return scores[range(5), path].sum() - staying[1:] @ (np.diff(path) == 0)

    assert tuple(_best_path(scores, staying)) == max(product(range(3), repeat=5), key=worth)


def test_the_likest_passages_are_its_own_voices_and_the_words_cited_are_in_both():
    found = find_voices()
    for start, voice, words in zip(STARTS, WRITTEN, PASSAGES, strict=True):
        table = found.passages_like(SAMPLE.line_at(start) + 1, WRITTEN.count(voice) - 1)
        assert table["voice"].tolist() == [voice] * (WRITTEN.count(voice) - 1)
        for row in table.itertuples():
            cited = [why for why in row.why.split("; ") if why.startswith(("words", "phrases"))]
            for term in (t.partition("”")[0].lower() for w in cited for t in w.split("“")[1:]):
                assert (
                    term[:5] in words.lower()
                    and term[:5] in SAMPLE.string[row.start : row.end].lower()
                )


def test_a_run_of_lines_is_compared_by_itself():
    table = find_voices().passages_like("13-17")
    assert set(table["line"][:3]) == {18, 71, 130}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([999], "no line"), (["1, 9"], "Give one line"), ([1, 0], "count"), ([None], "Cite lines")],
)
def test_a_bad_passage_is_refused(arguments, message):
    with pytest.raises(WorkbenchError, match=message):
        find_voices().passages_like(*arguments)


@settings(max_examples=20)
@given(
    st.text(alphabet="ab I.!“”\né1", min_size=3, max_size=60), st.sampled_from(["verse", "prose"])
)
def test_any_text_has_a_list(string, form):
    found = find_voices(Text(f"So {string.strip()} on", form), detail=1)
    assert found.passages_like(1)["likeness"].between(0.5, 1).all()


@pytest.mark.parametrize("text", [SAMPLE, paste(PLAY), paste(STORY), paste("Cold rain falls")])
def test_the_matrix_has_a_row_for_each_passage(text):
    found = find_voices(text)
    axes, names = found.plot_likeness().axes[0], [s.voice for s in found.segments]
    cells = axes.images[0].get_array().filled(0)
    assert cells.shape == (len(names),) * 2 and np.allclose(cells, cells.T)
    dots = {(x, y) for line in axes.lines[1:] for x, y in line.get_xydata()}
    pairs = product(range(len(names)), repeat=2)
    assert dots == {(a, b) for a, b in pairs if a < b and names[a] == names[b] != "unnamed"}


@pytest.mark.parametrize("is_fitted", [False, True])
def test_naming_offers_the_rest_of_a_voice_and_one_undo_takes_them_back(tmp_path, is_fitted):
    hand = Hand(explore("sample", folder=tmp_path))
    hand.send(switch=STARTS[1])
    assert "Most like the passage from The Quay, line 13" in hand.sees()
    hand.send(key="b")
    hand.set("Fit the other switches to mine", is_fitted)
    hand.set("Voice", "<b>Mum</b>")
    assert "These may be “<b>Mum</b>” too" in hand.sees()
    before = hand.explorer.reading
    hand.press("Name those ticked")
    named = [s.span for s in explore("sample", folder=tmp_path).reading.segments if s.voice]
    assert named == [(STARTS[at], STARTS[at + 1]) for at in (1, 6, 11)]
    assert "These may be" not in hand.sees()
    hand.press("Undo")
    assert hand.explorer.reading == before

    hand.set(f"Name {SAMPLE.place(STARTS[6])}", False)
    hand.press("Name those ticked")
    assert [s.start for s in hand.explorer.reading.segments if s.voice] == [STARTS[1], STARTS[11]]
    hand.press("Name those ticked")
    assert hand.explorer.error == "Tick a passage first."
