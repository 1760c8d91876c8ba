"""Which repetitions matter, and how the variants of one are gathered."""

import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench import Text, WorkbenchError, find_repetitions, paste, read
from workbench.text.sentences import sentences

FILLER = """The carter came by the upper road on Monday.
A neighbour mended his fence before the frost.
Two girls were gathering sticks beside the mill.
Somebody had left a ladder against the barn.
Our schoolmaster walked home with his dog.
Rain kept most people indoors until noon.
Later a stranger asked the way to town.
His horse had thrown a shoe near the bridge.
No smith could be found at that hour.
Supper was eaten early, without much talk.
Then the youngest child began to cough.
Her mother fetched another blanket from upstairs.""".splitlines()
BELL, OWL = "The drowned bell tolls beneath the weir.", "A speckled owl broods among the thatch."


def poem(placed, title="Evening"):
    """The filler, with each given line put before those of its numbers."""
    lines = [
        each
        for at, plain in enumerate([*FILLER, ""])
        for each in (*(line for line, places in placed.items() if at in places), plain)
    ]
    return Text("\n".join(lines).strip(), "verse", title=title)


def entry(text, word):
    return next(r for r in find_repetitions(text).most_prominent() if word in r.words)


def identity(r):
    return r.figure, r.unit, tuple(r.marks)


def test_a_frame_outranks_the_same_return_in_the_middle():
    framing, inner = (entry(poem({BELL: places}), "bell") for places in ((0, 12), (4, 8)))
    assert framing.prominence > 3 * inner.prominence
    assert framing.prominent_for == (
        "it spans the work",
        "it is in the opening",
        "it is in the close",
    )
    assert not inner.prominent_for


def test_more_returns_over_the_same_stretch_count_for_more():
    twice, often = (entry(poem({BELL: places}), "bell") for places in ((3, 9), (3, 5, 7, 9)))
    assert often.prominence > twice.prominence


@pytest.mark.parametrize("word", ["bell", "owl"])
def test_the_title_decides_between_two_like_returns(word):
    text = poem({BELL: (3, 8), OWL: (4, 9)}, title=f"The {word.title()}")
    [first] = find_repetitions(text).most_prominent(1)
    assert word in first.words and "it is in the title" in first.prominent_for


def test_rare_words_outrank_common_ones_in_the_same_places():
    plain = "And that was all there was to it."
    rare, common = (
        find_repetitions(poem({line: (3, 9)}), figure="echo")[0] for line in (BELL, plain)
    )
    assert rare.prominence > 2 * common.prominence


def test_a_poem_in_a_volume_is_weighed_within_itself():
    alone = poem({BELL: (0, 12)})
    other = "\n".join(reversed(FILLER))
    volume = paste(f"# Noon\n\n{other}\n\n# Evening\n\n{alone.string}", form="verse", works="many")
    assert len(volume.works) == 2
    assert entry(volume, "bell").prominent_for == entry(alone, "bell").prominent_for


def test_another_wording_is_listed_under_the_first():
    reworded = "Once more the drowned bell tolls, far off."
    found = find_repetitions(poem({BELL: (0, 6, 12), reworded: (3, 9)}))
    [only] = [r for r in found if "bell" in r.words]
    assert any("far off" in r.words for r in (only, *only.variants))
    assert any("weir" in r.words for r in (only, *only.variants))


def test_a_refrain_is_called_by_words_that_return():
    closes = ["at the weir gate, said the miller", "by the weir gate, and no farther"]
    closes += ["to the weir gate, poor soul", "from the weir gate, long after"]
    stanzas = [
        f"{FILLER[3 * n]}\n{FILLER[3 * n + 1]}\n{FILLER[3 * n + 2][:-1]} {close}, the weir gate."
        for n, close in enumerate(closes)
    ]
    [refrain] = find_repetitions(Text("\n\n".join(stanzas), "verse"), figure="refrain")
    assert refrain.words == "the weir gate"


def test_a_response_that_closes_each_verse_is_an_epistrophe():
    verses = [f"{line[:-1]}: for the river keeps its course." for line in FILLER]
    first = find_repetitions(Text("\n\n".join(verses), "prose")).most_prominent()[0]
    assert (first.figure, first.width) == ("epistrophe", len(verses))


LINES = [*FILLER[:3], BELL, OWL, "The bell, the bell!", "A speckled owl, a speckled hen.", ""]


@given(st.lists(st.sampled_from(LINES), max_size=14), st.sampled_from(["verse", "prose"]))
def test_every_candidate_that_scores_is_listed_or_taken_in_once(lines, form):
    text = Text("\n".join([FILLER[5], *lines]), form)
    found = find_repetitions(text)
    reached = Counter(identity(each) for r in found for each in (r, *r.variants))
    every = find_repetitions(text, all=True, min_score=0.5)
    assert set(reached.values()) <= {1}
    assert set(reached) <= set(map(identity, every))
    # Clauses that fill their sentences are left to the search by sentence, with its own score.
    whole = {span for paragraph in sentences(text) for span in paragraph}
    sought = [r for r in every if r.unit != "clause" or not whole.issuperset(r.spans)]
    assert set(map(identity, sought)) <= set(reached)
    assert all(r.prominence > 0 for r in every)


def test_top_keeps_the_most_prominent_and_leaves_the_metric_whole(run):
    whole, top = find_repetitions(), find_repetitions(top=3)
    assert [r.prominence for r in top] == sorted((r.prominence for r in whole), reverse=True)[:3]
    assert top.intent == whole.intent
    printed = json.loads(run("repetitions", "sample", "--top", "3", "--json").out)["repetitions"]
    assert [row["words"] for row in printed] == [r.words for r in top]


@pytest.mark.parametrize("top", [0, -1, 2.5, "three"])
def test_top_is_a_count(top):
    with pytest.raises(WorkbenchError, match="top"):
        find_repetitions(top=top)


def test_the_chorus_of_mandalay_leads_and_keeps_its_last_line(need):
    need("mandalay")
    first = find_repetitions(read("mandalay"))
    [chorus] = [r for r in first.most_prominent(1) if "mandalay" in r.words]
    assert any("dawn comes up like thunder" in r.words for r in (chorus, *chorus.variants))


def test_the_close_of_the_dead_is_heard():
    close = "He heard the sleet beating softly on the roofs and softly beating on the graves."
    [turn] = find_repetitions(paste(close), figure="antimetabole")
    assert turn.words == "beating … softly" and turn.intentional
