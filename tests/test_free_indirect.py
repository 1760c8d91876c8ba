"""Finding free indirect discourse, and whose it is."""

import math
import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from tools.fingerprints import STORY
from tools.free_indirect_model.examples import Example
from tools.free_indirect_model.marked import Book
from workbench import Text, find_voices
from workbench.voices.free_indirect.cues import views_of
from workbench.voices.free_indirect.model import clause_chances, free_indirect_model
from workbench.voices.free_indirect.narrated import Narrated
from workbench.voices.free_indirect.owners import Candidates

HERS = "How could he be so cruel? She would never speak to him now, never! It was really too bad."
HIS = "What on earth had he done? Surely she could not have seen the bill! He must explain it."
QUAY = f"""Mary Hale walked down to the quay and put her basket on the wall. The boats came in, and
the men carried the nets up the steps.

"Good evening, Mary," said Tom Reed. He took off his cap.

"Good evening," said Mary. She turned away and crossed the yard.

Mary shut the door and sat down to think. {HERS}

The lamps were lit along the street. A cart went by, and a dog followed it over the bridge.

Tom stood by the water and wondered. {HIS}

The tide turned at ten. The men hauled the boats up the beach and went home."""


def passages_in(string):
    found = find_voices(Text(string, "prose"))
    return {string[each.start : each.end]: each for each in found.free_indirect}


@pytest.fixture(scope="module")
def example():
    text = Text(f"{QUAY}\n\n{STORY}", "prose")
    return Example(Book("", "", text, [(0, len(text.string))], [], []))


def test_each_mind_gets_its_own_sentences_and_the_action_none():
    found = passages_in(QUAY)
    by_name = {
        name: " ".join(words for words, each in found.items() if each.voice.startswith(name))
        for name in ("Mary", "Tom")
    }
    assert by_name == {"Mary": HERS, "Tom": HIS}
    assert " ".join(found) == f"{HERS} {HIS}"


def test_a_mind_that_is_never_named_is_not_given_to_those_it_remembers():
    acts = "She sat by the stove. She folded the sheets, and she put them on the shelf. " * 4
    thoughts = "What would Miss Doyle say now? Miss Doyle would be so glad! How could she go?"
    found = passages_in(f"{acts}\n\nShe wondered. {thoughts}")
    assert " ".join(found) == thoughts
    assert {each.voice for each in found.values()} == {"she"}


def test_another_language_is_left_alone():
    cries = "Comment pouvait-il être si cruel? Mon Dieu! Elle ne lui parlerait plus jamais! "
    assert passages_in(f"Marie ferma la porte de la chambre. {cries}" * 4) == {}


def test_the_evidence_points_at_the_words():
    passage = passages_in(QUAY)["She would never speak to him now, never!"]
    shown = {clue.phrase: QUAY[slice(*clue.span)] for clue in passage.clues}
    assert shown["an exclamation with no hearer"] == "never!"
    assert shown["the character's own here and now"] == "now"
    assert shown["a modal verb"] == "would"


@pytest.mark.parametrize(
    "string",
    [
        "Why do we wait? Is it not plain that the bridge must fall? I say that it is! We have asked"
        " the council twice, and you know what they tell us. Shall we ask again? Never!",
        "I walked down to the quay and sat on the wall. How could I have been so blind? I would"
        " never go back, never! I took up my bag, and I went home to my bed.",
        '"How could he be so cruel? She would never speak to him now!" said Mary.',
    ],
    ids=["an oration", "a memoir", "a speech"],
)
def test_words_in_somebodys_own_voice_are_left_alone(string):
    assert passages_in(string) == {}


def test_any_text_gives_ordered_passages_of_its_narration():
    rng, words, seen = random.Random(0), QUAY.split(" "), 0
    for length in (3, 4, 8, 20, 60, 60, 150, 150):
        start = rng.randrange(len(words))
        string = " ".join(w for w in (words * 3)[start : start + length] if rng.random() < 0.9)
        found = find_voices(Text(string, "prose"))
        speeches = [each for each in found.segments if each.kind == "speech"]
        assert all(a.end <= b.start for a, b in pairwise(found.free_indirect))
        for each in found.free_indirect:
            seen += 1
            assert 0 < each.chance < 1
            assert each.clues
            assert all(0 <= clue.span[0] < clue.span[1] <= len(string) for clue in each.clues)
            assert not any(s.start < each.start and each.end < s.end for s in speeches)
    assert seen


def test_the_model_is_applied_as_it_was_fitted(example):
    model = free_indirect_model()
    scores = example.viewed_cues @ model["clauses"]["weights"].ravel() + model["clauses"]["bias"]
    scores += example.viewed_terms @ np.append(model["terms"]["own"], model["terms"]["earlier"])
    chances = clause_chances(model, example.clauses, example.terms, example.cues)
    assert chances[example.rows] == pytest.approx(1 / (1 + np.exp(-scores)), abs=1e-4)


def test_a_clause_sees_only_what_is_on_the_named_side(example):
    views, one = views_of(example.clauses), np.zeros(len(example.clauses))
    one[10] = 1
    assert np.flatnonzero(views["just before"](one)).tolist() == [11, 12, 13, 14]
    assert np.flatnonzero(views["just after"](one)).tolist() == [6, 7, 8, 9]


def test_a_characters_own_words_agree_with_a_count(example):
    clauses, said = example.clauses, Counter()
    for speech, (start, end) in zip(example.speeches, clauses.speech_spans, strict=True):
        words = (at for at in range(start, end) if clauses.tokens.is_word[at])
        said.update((speech.voice, clauses.lemmas[at]) for at in words)
    spans = np.column_stack([clauses.starts, clauses.ends])[~clauses.is_speech]
    narrated = Narrated(example.index, example.speeches, clauses, example.signs, clauses.is_spoken)
    candidates = Candidates(example.index, clauses, narrated, spans)
    pairs = np.flatnonzero(candidates.person > 0)[::7]
    expected = []
    for pair in pairs:
        name = example.index.people[candidates.person[pair]].character.name
        total = sum(count for (who, _), count in said.items() if who == name)
        for at in range(*spans[candidates.passage[pair]]):
            by_all = sum(n for (_, word), n in said.items() if word == clauses.lemmas[at])
            usual = (by_all + 1) / (said.total() + 1)
            rate = (said[name, clauses.lemmas[at]] + 2_000 * usual) / (total + 2_000)
            expected.append(math.log(rate / usual) if by_all and not clauses.is_name[at] else 0)
    assert max(expected) > 0
    assert candidates.own_words(pairs)[1] == pytest.approx(expected)
