"""Words that return far more often than the language would expect."""

import pytest

from workbench import Text, find_repetitions, paste, read
from workbench.repetition.word_families import family_of

MOTHS = """A moth came to the lamp while we sat at supper, and nobody cared to move.
My brother said that the weather would break before the end of the week.
By ten there were moths on the curtain and along the edge of the shelf.
We talked of the harvest, and of what the new tenant might want for his field.
One moth's wing lay in the butter. Mother went out to see to the door.
In the morning I swept up the moths, and then I walked over to the farm.
It was a long way, and all the while I thought of that first moth."""


def key_words(text):
    return {r.words: r for r in find_repetitions(text, figure="keyword")}


def test_a_key_word_is_counted_in_all_its_forms():
    text = paste(MOTHS, form="prose")
    [(word, found)] = key_words(text).items()
    marked = [text.string[start:end] for start, end in found.marks]
    assert (word, marked) == ("moth", ["moth", "moths", "moth's", "moths", "moth"])
    assert found.why.startswith("“Moth” comes five times in its forms, where we would expect it")


def test_a_common_word_needs_more_returns_than_a_rare_one():
    longer = f"{MOTHS}\n\n{read().string}"
    assert "moth" in key_words(paste(longer, form="prose"))
    assert "thing" not in key_words(paste(longer.replace("moth", "thing"), form="prose"))


@pytest.mark.parametrize("name", ["Moth", "Quillon", "Rose"])
def test_a_name_is_no_key_word(name):
    assert not key_words(paste(MOTHS.replace("moth", name), form="prose"))


def test_a_verb_of_saying_is_a_key_word_only_outside_tags():
    speeches = ["Shut the gate", "It is late", "Who is there", "Not now", "Come in", "Sit down"]
    tags = "\n\n".join(f'"{speech}," she whispered in a hoarse tone.' for speech in speeches)
    things = ["reeds", "poplars", "curtains", "embers", "nuns", "waves"]
    told = " ".join(f"All night the {thing} whispered." for thing in things)
    assert not key_words(Text(tags, "prose"))
    assert "whispered" in key_words(Text(told, "prose"))


@pytest.mark.parametrize("words", ["every body else", "my lord", "(Applause.)", "[laughter]"])
def test_grammar_titles_and_a_reporters_asides_are_none(words):
    assert not key_words(paste(MOTHS.replace("moths", "moth").replace("moth", words), form="prose"))


def test_old_spelling_is_no_theme():
    old = "I heare, and feare to heare more; for mine owne part I thinke vpon it, and haue done."
    lines = [f"{line} {old}" for line in MOTHS.splitlines()]
    modern = "I hear, and fear to hear more; for mine own part I think upon it, and have done."
    one, other = (
        {r.width: r.score for r in key_words(paste(string, form="prose")).values()}
        for string in ("\n".join(lines), "\n".join(lines).replace(old, modern))
    )
    assert one == other


def test_a_key_word_is_not_judged_and_adds_nothing_to_the_metric():
    found = find_repetitions(paste(MOTHS, form="prose"), figure="keyword")
    assert (found[0].designed, found[0].intentional, found.intent.rate) == (0, False, 0)


def test_each_work_of_a_volume_has_its_own():
    snails = MOTHS.replace("moth", "snail")
    volume = paste(f"# Lamp\n\n{MOTHS}\n\n# Garden\n\n{snails}\nA moth.", works="many")
    assert {word: r.width for word, r in key_words(volume).items()} == {"moth": 5, "snail": 5}


def test_another_language_has_none():
    verse = "Le papillon est dans la maison, et je ne sais pas pourquoi le papillon ne dort pas. "
    assert not key_words(paste(verse * 6))


@pytest.mark.parametrize(
    "forms",
    [
        "dedicate dedicated dedicating",
        "sing sang sung singing singeth",
        "leaf leaf's",
        "lov'd love",
        "go gone went",
        "think thinking",
        "play playing played",
        "prefer preferred preferring",
        "gape gaping gaped",
    ],
)
def test_forms_of_one_word(forms):
    assert len(set(map(family_of, forms.split()))) == 1


@pytest.mark.parametrize(
    ("name", "word", "uses"), [("gettysburg", "dedicate", 6), ("lilacs", "lilac", 7)]
)
def test_the_word_that_a_teacher_would_point_to(need, name, word, uses):
    need(name)
    leading = find_repetitions(read(name)).most_prominent(3)
    assert (word, uses) in [(r.words, r.width) for r in leading]
