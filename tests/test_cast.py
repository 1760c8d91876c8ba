"""The cast: which names are people's, and which are one person's."""

from pathlib import Path

import pytest
from voiced_texts import TWO_GALES

from workbench import find_voices, paste, read
from workbench.speakers.cast import TELLER, Character, people_of
from workbench.speakers.kin import is_familiar
from workbench.speakers.mentions import name_key
from workbench.speakers.parsing import parse
from workbench.text.model import Text
from workbench.text.speeches import speeches_in
from workbench.text.tokens import Tokens

MISREAD = Path(__file__).with_name("misread")


def people(*paragraphs, listed=()):
    tokens = Tokens(Text("\n\n".join(paragraphs), "prose"))
    return people_of(parse(tokens, speeches_in(tokens)).names, listed)[TELLER + 1 :]


def groups(*paragraphs):
    return [{name.key for name in person.names} for person in people(*paragraphs)]


def in_scenes(*names):
    """Each speaks once, with narration between, so that only the names can part them."""
    return [f'"It is late," said {name}.\n\nThe rain went on.' for name in names]


@pytest.mark.parametrize(
    ("name", "speakers"),
    [
        ("name-not-seen", ["Pip", "Martin", "Tilly"]),
        ("sign-as-speaker", ["Nora", None, "Martin"]),
    ],
)
def test_files_whose_speakers_were_misread(name, speakers):
    assert [s.speaker for s in find_voices(read(MISREAD / f"{name}.txt")).speeches] == speakers


def test_a_surname_alone_is_the_man_of_the_family():
    found = find_voices(read(MISREAD / "family-merged.txt"))
    father, daughter, mother, last = (speech.speaker for speech in found.speeches)
    assert (daughter, mother, last) == ("Miss Harrow", "Mrs. Harrow", father)
    [aliases] = (each.aliases for each in found.cast if each.name == father)
    assert {father, *aliases} == {"Harrow", "Mr. Harrow", "Philip Harrow"}


def test_a_nickname_in_marks_is_part_of_a_name():
    found = find_voices(read(MISREAD / "nickname-in-quotes.txt"))
    first, second, third = (speech.speaker for speech in found.speeches)
    assert first == third != second


@pytest.mark.parametrize("name", ["Edwin 'Boots' Marlow", "Edwin (Boots) Marlow"])
def test_a_nickname_in_other_marks_is_too(name):
    assert groups(*in_scenes(name, "Marlow")) == [{"edwin boots marlow", "marlow"}]
    assert name_key(name) == "edwin boots marlow"


@pytest.mark.parametrize("name", ["Connolly", "Daly", "Tilly", "Pip", "Hope"])
@pytest.mark.parametrize("tag", ['"Go," said {}.', '"Go," {} said.', '"Go!" {} said.'])
def test_a_name_may_look_like_another_word(name, tag):
    assert groups(tag.format(name)) == [{name.lower()}]


@pytest.mark.parametrize(
    "sentence",
    [
        'The notice on the wall said "Keep Out."',
        '"No credit given," said the sign.',
        '"Stop!" The dog growled at that.',
        '"Stop," she cried, the instant that it moved.',
        'They lived at Thrapley, and drove from Thrapley to the sea. "Stop," she said.',
        '"Go," slowly said she. Presently she went.',
    ],
)
def test_things_places_and_dogs_are_not_people(sentence):
    assert groups(sentence) == []


@pytest.mark.parametrize(
    ("sentence", "key"),
    [
        ('"Stop," the surgeon said.', "surgeon"),
        ('"Stop," said the ostler.', "ostler"),
        ('"Stop," said the fox.', "fox"),
        ('"Stop," said the Kettle.', "kettle"),
        ('"Stop," said the door.\n\n"Do stop," said the door.', "door"),
    ],
)
def test_trades_and_the_creatures_of_fable_are(sentence, key):
    assert groups(sentence) == [{key}]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Mrs. Harrow", "Miss Harrow"),
        ("Lady Harrow", "Miss Harrow"),
        ("Captain Harrow", "General Harrow"),
        ("Mr. Harrow", "Sir Philip Harrow"),
        ("Philip Harrow", "Martin Harrow"),
        ("Philip Harrow", "Philip Sidney"),
        ("Mrs. Harrow", "Mrs. John Harrow"),
        ("Philip Harrow", "Philip Harrow Junior"),
    ],
)
def test_kin_and_namesakes_stay_apart(one, other):
    assert len(groups(*in_scenes(one, other, one))) == 2


@pytest.mark.parametrize(
    "names",
    [
        ("Philip Harrow", "Philip", "Mr. Harrow"),
        ("Captain Harrow", "Harrow"),
        ("Mr. E. W. Harrow", "Mr. Harrow"),
        ("Elizabeth", "Elizabeth Harrow", "Miss Harrow"),
    ],
)
def test_the_forms_of_one_name_are_joined(names):
    assert groups(*in_scenes(*names, names[0])) == [set(map(name_key, names))]


@pytest.mark.parametrize(
    "sign",
    [
        "Mr. Harrow and John Harrow came in.",
        '"Well?" said Mr. Harrow.\n\n"Well," said John Harrow.',
    ],
)
def test_those_who_are_listed_or_talk_together_are_two(sign):
    scenes = in_scenes("Mr. Harrow", "John Harrow")
    assert (len(groups(*scenes)), len(groups(*scenes, sign))) == (1, 2)


def test_miss_harrow_is_not_the_younger_of_two_sisters():
    scenes = in_scenes("Ann", "Ann Harrow", "Miss Ann", "Miss Harrow", "Ann")
    assert {"miss harrow"} not in groups(*scenes)
    assert {"miss harrow"} in groups("He bowed to the Miss Harrows.", *scenes)


def test_a_name_said_twice_is_not_a_longer_name():
    assert groups('"Go," said Tom Tom Gale.') == [{"tom", "tom gale"}]


def test_an_alias_is_less_sure_than_the_shown_name_or_a_listed_one():
    scenes = in_scenes("Philip", "Philip", "Philip Harrow", "Mr. Harrow")
    [found] = people(*scenes)
    assert found.chances.keys() == {"philip harrow", "mr harrow"}
    assert all(0.5 < chance < 1 for chance in found.chances.values())
    [listed] = people(*scenes, listed=[Character("Philip", ("Mr. Harrow",))])
    assert listed.chances.keys() == {"philip harrow"}


def test_a_name_that_two_might_bear_is_put_as_a_question():
    text = paste(TWO_GALES, form="prose")
    merges = find_voices(text).doubtful_merges()
    assert {frozenset(each[:2]) for each in merges} == {
        frozenset(["Gale", "Tom Gale"]),
        frozenset(["Gale", "Harry Gale"]),
    }
    assert sum(each.chance for each in merges) <= 1
    for merge in merges:
        assert text.string[slice(*merge.clues[0].span)] in merge[:2]
    assert find_voices(text, cast=["Gale", "Tom Gale", "Harry Gale"]).doubtful_merges() == []


def test_a_famous_namesake_in_passing_is_not_the_character():
    scenes = in_scenes(*["Mary"] * 6)
    talk = '"Think of Mary Stuart, and of Queen Mary," said Tom.'
    assert {"mary"} in groups(talk, *scenes)


def test_a_first_name_that_two_men_bear_goes_to_neither():
    scenes = in_scenes(*["Philip"] * 12, *["Philip Gale"] * 7)
    assert groups(*scenes) == [{"philip", "philip gale"}]
    assert {"philip"} in groups(*scenes, *in_scenes(*["Philip Harrow"] * 5))


def test_young_tom_is_not_his_father():
    scenes = in_scenes("Tom", "Tom Gale", "Mr. Gale", "Tom")
    assert len(groups(*scenes)) == 1
    assert not any({"tom", "mr gale"} <= own for own in groups("In came young Tom.", *scenes))


def test_the_other_is_no_one_person_through_a_long_text():
    assert groups(*in_scenes("the other")) == [{"other"}]
    assert groups(*in_scenes(*["the other"] * 10)) == []


def test_a_title_does_not_take_a_name_that_is_met_once():
    scenes = in_scenes(*["the General"] * 11)
    assert {"general"} in groups("It was a print of General Wolfe.", *scenes)


def test_a_form_of_address_is_nobody_where_the_tags_give_names():
    call = '"Come, Mother!" said Tom.'
    assert {"mother"} in groups(call)
    assert groups(call, *in_scenes(*["Tom"] * 20)) == [{"tom"}]


@pytest.mark.parametrize(
    ("opening", "names"),
    [
        ("I married Ann Gale.", ("old Gale", "Ann Gale")),
        ("Job Gale came in.", ("Gale", "Bessy Gale")),
        ("Mr. John Gale came in.", ("John", "Sir John Gale")),
        ("Mr. John Gale came in.", ("John", "Sir John")),
        ("It was late.", ("Dr. Gale", "Colonel Gale")),
        ("It was late.", ("Dr. Gale", "Miss Gale")),
        ("Sir John Gale came in.", ("Dr. Gale", "Mr. Gale")),
    ],
)
def test_a_name_that_may_be_a_relative_s_is_kept_apart(opening, names):
    keys = {name_key(name.removeprefix("old ")) for name in names}
    found = groups(opening, *in_scenes(*names, names[0]))
    assert keys <= set().union(*found)
    assert not any(keys <= own for own in found)


def test_a_woman_goes_by_her_surname_if_the_narration_shows_it():
    scenes = ["Ann Gale came in.", *['"Go," said Gale, and she sat down.\n\nIt rained.'] * 3]
    assert groups(*scenes) == [{"gale", "ann gale"}]


def test_a_knight_has_his_full_name_and_his_son_does_not():
    scenes = in_scenes("John", "Sir John", "John", "Sir John", "Sir John Gale", "Mr. John Gale")
    assert {"sir john", "sir john gale"} in groups(*scenes)


def test_a_full_first_name_is_short_for_no_other():
    assert not is_familiar("mary", "martha")
    assert is_familiar("mary", "polly")


@pytest.mark.parametrize("subject", ["The Times", "The Thrapley Gazette", "All Thrapley"])
def test_a_newspaper_or_a_town_is_no_speaker(subject):
    text = paste(
        f'We sat down.\n\n{subject} said, "It is over."\n\n"Good," said Tom.', form="prose"
    )
    assert [speech.speaker for speech in find_voices(text).speeches] == [None, "Tom"]


def test_a_surname_that_others_share_is_shown_with_its_title():
    scenes = in_scenes(*["Gale"] * 7, *["Mr. Gale"] * 5)
    assert [each.character.name for each in people(*scenes)] == ["Gale"]
    family = people(*scenes, *in_scenes(*["Mrs. Gale"] * 5))
    assert [each.character.name for each in family] == ["Mr. Gale", "Mrs. Gale"]


def test_what_a_child_calls_somebody_is_not_their_alias():
    talk = ['"Come, papa," said Ann.\n\n"No," said Mr. Gale.\n\nIt rained.'] * 6
    [father] = (each for each in people(*talk) if each.character.name == "Mr. Gale")
    assert {name.key for name in father.names} == {"mr gale", "papa"}
    assert father.character.aliases == ()


@pytest.mark.parametrize(
    ("passage", "key"),
    [
        ('"My name is Ann Gale," said she.', "ann gale"),
        ('"My name is Ann Gale," said Kate.', "kate"),
        ('"My name is Ann Gale," I said.', "i"),
        ('"Her name is Ann Gale," said she.', "she"),
        ('Tom sat down, and Mrs. Gale began again.\n\n"It is late."', "mrs gale"),
        ('Mrs. Gale went on. "It is late."', "mrs gale"),
        ('Mrs. Gale never answered.\n\n"It is late."', None),
        ('"Go," Mrs. Gale began.\n\n"It is late."', None),
        ('Ann had sat down, when Mr. Gale turned to her, and said, "It is late."', "mr gale"),
        ('Ann rose when Mr. Gale came in, and said, "It is late."', "ann"),
        ('"It is late," replied the voice of Mr. Gale.', "mr gale"),
        ('"Go," said Ann, who did all that Tom said; "it is late."', None),
    ],
)
def test_whom_the_words_around_a_speech_name(passage, key):
    tokens = Tokens(Text(passage, "prose"))
    speaker = parse(tokens, speeches_in(tokens)).contexts[-1].tagged_speaker
    assert (speaker and speaker.key) == key
