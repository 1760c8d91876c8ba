"""Who speaks: speeches, the cast, the chain of turns, and the scholar's corrections."""

from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench import WorkbenchError, characters, find_voices, paste, read, read_reading
from workbench.annotations.applying import proposal_of
from workbench.annotations.casting import merge_characters, rename_character, split_character
from workbench.annotations.editing import ReadingFile
from workbench.display.hues import hues_of
from workbench.display.xml_export import tei_bytes
from workbench.speakers.cast import Character
from workbench.speakers.cast_lists import read_cast
from workbench.speakers.conversation import MOVES, speaker_probabilities
from workbench.text.model import Text
from workbench.text.speeches import find_speeches

TALE = """Mary Hale had waited at the gate since noon. It was dusk when Mr. Warren came up the lane.

"You are late," said Mary.

"The bridge was down, Miss Hale," said Mr. Warren. "I came by the ford."

"And did you bring the letter?"

"I brought it."

"Then give it here, Mr. Warren."

He took it out of his coat. It was wrapped in a page of the "Courier" against the rain.

"It is from your brother," he said. "He means to sell the farm."

"He never will," she answered."""
SPEAKERS = [*"MWWMWMWWM"]
TOLD_BY_I = """I found Edith in the orchard.

"Is that you, Ned?" asked Edith.

"It is," I said.

"You have been a long while, Ned."

"The road was bad," I answered.

"Come in, Ned," said Edith.

"Gladly," I said."""


def spoken(string, form="prose"):
    return [string[speech.start : speech.end] for speech in find_speeches(Text(string, form))]


def initials(found):
    return [found.segment_at(s.start).speaker.replace("Mr. ", "")[0] for s in found.speeches]


@pytest.mark.parametrize(
    ("string", "speeches"),
    [
        ('She read the "Times" and called it "news".', []),
        ('"Go," she said, "and say \'never\' to him."', ['"Go,"', "\"and say 'never' to him.\""]),
        ('"It rained.\n\n"It rained on."\n\n"So?"', ['"It rained.\n\n"It rained on."', '"So?"']),
        ('"Left open.\n\nHe went.\n\n"Shut."', ['"Left open.', '"Shut."']),
        ("« Viens ici », dit-il. « Non. »", ["« Viens ici »", "« Non. »"]),
        ("—Who is it? said Tom. Speak.\n\n—Only me.", ["—Who is it?", "Speak.", "—Only me."]),
        ("—Go, he said. Run, he said. Now.\n\n—No.", ["—Go,", "Run,", "Now.", "—No."]),
        ("Bring these:\n\n—Bread.\n\n—Salt.", []),
    ],
)
def test_speech_is_told_from_other_quoted_words(string, speeches):
    assert spoken(string) == speeches


def test_an_apostrophe_neither_closes_nor_hides_a_speech():
    verse = "'The tide came in, the gulls went up,\nAnd to the sailors' cry\nNobody answered."
    assert spoken(verse, "verse") == []
    song = "'O come wi' me,\nAnd bide wi' me at home.\n\n'And mind the door.'"
    assert spoken(song, "verse") == [song]
    assert spoken('\'Tell me.\n"Go home," he said.', "verse") == ['"Go home,"']
    assert spoken("'Call off the dogs' he cried.") == ["'Call off the dogs'"]


@pytest.mark.parametrize("marks", ['""', "“”", "‘’", "«»"])
def test_tags_pronouns_and_turns_name_the_speakers(marks):
    pieces = TALE.split('"')
    string = "".join(piece + marks[at % 2] for at, piece in enumerate(pieces[:-1])) + pieces[-1]
    found = find_voices(paste(string, form="prose"))
    assert initials(found) == SPEAKERS
    assert found.names == ["Narrator", "Mary", "Mr. Warren"]
    assert found.segment_at(string.index("Courier")).start == string.index("He took")


def test_the_evidence_is_in_the_text():
    found = find_voices(paste(TALE))
    first, _, _, untagged, *_ = found.speeches
    assert TALE[slice(*first.clues[0].span)] == "said Mary"
    assert untagged.clues[0].phrase == "addressed as “Miss Hale” in the speech before"
    assert {"Mary Hale", "Miss Hale"} == set(found.cast[1].aliases)
    assert first.confidence > 0.9


def test_a_narrator_who_speaks_is_one_person():
    found = find_voices(paste(TOLD_BY_I))
    assert initials(found) == [*"ENENEN"]
    assert [(each.name, each.aliases) for each in found.cast] == [
        ("Narrator", ("Ned",)),
        ("Edith", ()),
    ]
    assert set(find_voices(paste(TOLD_BY_I), cast=["Ned", "Edith"]).names) == {"Ned", "Edith"}


def test_people_without_names_go_by_their_pronouns():
    tale = 'He came in.\n\n"Cold," he said.\n\n"Sit down," she said.\n\n"I will."\n\n"Good."'
    assert [s.speaker for s in find_voices(paste(tale)).speeches] == ["he", "she", "he", "she"]


@pytest.mark.parametrize("seed", range(3))
def test_the_chain_against_every_course_of_a_talk(seed):
    rng, length, people = np.random.default_rng(seed), 3, 3
    roles, moves = rng.normal(size=(1, length, people, 2)), rng.normal(size=(1, length, len(MOVES)))
    states = [(a, b) for a, b in product(range(people), repeat=2) if a != b or not a]
    expected = np.zeros((length, people))
    for course in product(states, repeat=length + 1):
        weight = 1.0
        for at, ((a, b), (c, d)) in enumerate(pairwise(course)):
            ways = [(a, b) == (c, d), (a, b) == (d, c), a == d, a == c, True]
            weight *= np.exp(moves[0, at]) @ ways * np.exp(roles[0, at, c, 0] + roles[0, at, d, 1])
        expected[range(length), [speaker for speaker, _ in course[1:]]] += weight
    assert speaker_probabilities(roles, moves, 1)[0] == pytest.approx(
        expected / expected[0].sum(), abs=1e-4
    )


@pytest.mark.parametrize(
    "content",
    [
        "name,aliases,gender\nMolly,Mary;Miss Hale,f\nWarren,,m\n",
        "```csv\nname,aliases,gender\nMolly,Mary;Miss Hale,f\nWarren,,m\n```\n",
        '\ufeffCharacter;Aliases;Sex\r\nMolly;"Mary; Miss Hale";Female\r\nWarren;;M\r\n',
    ],
)
def test_a_cast_in_a_table(content, save, run):
    cast, text = save(content, "cast.csv"), save(TALE)
    assert read_cast(cast) == (Character("Molly", ("Mary", "Miss Hale"), "f"), ("Warren", (), "m"))
    [found] = run("voices", text, "--cast", cast, "--json").objects
    assert [each["name"] for each in found["cast"]] == ["Narrator", "Molly", "Warren"]
    assert all(part["speaker"] == part["voice"] for part in found["segments"])


def test_a_cast_in_a_list(save):
    assert [each.name for each in read_cast(save("- Mary\n\n2. Mr. Warren\n"))] == [
        "Mary",
        "Mr. Warren",
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Mary, Warren\nTom", "Line 1 of .* holds more than a name"),
        ("name,gender\nMary,yes", "a gender is f, m or nothing"),
        ("name,aliases\n,Molly", "has no name"),
        ("name,aliases\nMary,Molly\nMary,Polly", "'Mary' twice"),
        ("name,aliases\n", "lists nobody"),
    ],
)
def test_a_bad_cast_is_refused(content, message, save):
    with pytest.raises(WorkbenchError, match=message):
        read_cast(save(content))


def refitted(file):
    return find_voices(file.text, reading=file.reading())


def recast(file, correct, *names):
    file.recast(refitted(file).relabelling.found, lambda now: correct(now, *names))


def test_corrections_to_the_cast_are_kept_carried_and_undone(tmp_path):
    file = ReadingFile(tmp_path, paste(TALE, title="Tale"), "Ann")
    recast(file, rename_character, "Mary", "Molly", ())
    assert refitted(file).names == ["Narrator", "Molly", "Mr. Warren"]
    recast(file, split_character, "Molly", "Miss Hale")
    assert {each.name: each.aliases for each in refitted(file).cast}["Miss Hale"] == ()
    recast(file, merge_characters, "Miss Hale", "Molly")
    assert [each.name for each in file.reading().cast] == ["Molly"]
    corrected = paste(TALE.replace("noon", "midday"), title="Tale")
    assert read_reading(file.path, corrected).cast == file.reading().cast
    for _ in range(3):
        file.undo()
    assert refitted(file).names == ["Narrator", "Mary", "Mr. Warren"]


def test_one_answer_settles_its_neighbours(tmp_path):
    talk = '"Is it far?"\n\n"A mile."\n\n"Uphill?"\n\n"All the way."\n\n"Then we rest."\n\n"No."'
    file = ReadingFile(tmp_path, paste(f"Tom and Harry stood at the stile.\n\n{talk}"), "Ann")
    [asked] = refitted(file).questions(1)
    at = refitted(file).speeches.index(asked)
    for name, other in (("Tom", "Harry"), ("Harry", "Tom")):
        file.name_speech(asked, name)
        found = refitted(file)
        assert [s.speaker for s in found.speeches] == [
            [name, other][(n - at) % 2] for n in range(6)
        ]
        assert found.segment_at(asked.start).speaker_confidence == 1
        assert asked.start not in [speech.start for speech in found.questions(5)]


def test_a_proposal_fitted_again_is_itself():
    found = find_voices(paste(TOLD_BY_I))
    again = find_voices(found.text, reading=replace(proposal_of(found), is_fitted=True))
    assert [(s.span, s.voice, s.kind) for s in again.segments] == [
        (s.span, s.voice, s.kind) for s in found.segments
    ]


def test_the_editions_speakers_only_when_asked_for(save):
    found = find_voices(paste(TALE))
    edition = read(save(tei_bytes(proposal_of(found), [], ""), "tale.xml"))
    theirs = find_voices(edition, speakers="edition")
    assert [s.speaker for s in theirs.segments] == [s.speaker for s in found.segments]
    assert {s.speaker_confidence for s in theirs.segments} == {1}
    assert 1 not in {s.speaker_confidence for s in find_voices(edition).segments}
    with pytest.raises(WorkbenchError, match="marks no speakers"):
        find_voices(paste(TALE), speakers="edition")


@settings(max_examples=15)
@given(st.floats(0, 1), st.floats(0, 1))
def test_more_detail_never_gives_fewer_voices(one, other):
    fewer, more = (find_voices(detail=detail) for detail in sorted([one, other]))
    assert set(fewer.names) <= set(more.names)
    assert {s.offset for s in fewer.switches} <= {s.offset for s in more.switches}


WORDS = ['"', "'", "—", "\n", "\n\n", ",", ".", "?", "said", "Mary", "Mr", "I", "he", "the", "man"]


@given(st.lists(st.sampled_from(WORDS), max_size=40), st.booleans())
def test_any_talk_is_tiled_by_its_segments(words, is_verse):
    text = Text(
        " ".join(["So", *words, "on it"]).replace("\n ", "\n"), "verse" if is_verse else "prose"
    )
    found = find_voices(text)
    assert "".join(text.string[s.start : s.end] for s in found.segments) == text.string
    assert all(0 < (s.speaker_confidence or 1) <= 1 and s.start < s.end for s in found.segments)
    assert len(found.questions(2)) <= 2


def test_a_poem_is_heard_in_its_volume_as_it_is_alone(need):
    need("men-and-women")
    volume = read("men-and-women")
    volume = volume.cut((0, volume.works[3][1]))
    found, heard = find_voices(volume), []
    for (start, end), row in zip(volume.works, found.by_part().itertuples(), strict=True):
        alone = find_voices(volume.cut((start, end)))
        inner = [(s.offset - start, s.strength) for s in found.switches if start < s.offset < end]
        assert inner == [(s.offset, s.strength) for s in alone.switches]
        assert row.switches == len(inner)
        heard += {s.voice for s in found.segments if start <= s.start < end and not s.speaker}
    letters = [voice for voice in heard if voice != "unnamed"]
    assert len(set(letters)) == len(letters) > 1


def test_what_comes_much_later_moves_no_switch():
    opening = read().string
    found = [
        [(s.offset, s.strength) for s in find_voices(Text(text, "verse")).switches if s.line < 90]
        for text in (opening, f"{opening}\n\n{opening.upper()}\n\n{TALE}")
    ]
    assert found[0] == found[1] != []


def test_a_named_narrators_telling_is_not_her_talk(save):
    found = find_voices(paste(TOLD_BY_I), cast=["Ned", "Edith"])
    edition = read(save(tei_bytes(proposal_of(found), [], ""), "tale.xml"))
    for reading in (found, proposal_of(found), edition):
        cast = characters(reading)
        words = cast.to_frame().set_index("voice")["words"].to_dict()
        assert words == {"Ned (narrating)": 16, "Edith": 14, "Ned": 7}
        assert cast.names == ["Edith", "Ned"]
    renamed = characters(find_voices(paste(TOLD_BY_I)), rename={"Narrator": "Ned"})
    assert renamed.to_frame().set_index("voice")["words"].to_dict() == words


@pytest.mark.parametrize("given", [{}, {"top": 3}, {"detail": 0}, {"passages": {"Ann": "111-138"}}])
def test_a_speech_is_in_the_voice_of_its_segment(given, need):
    need("waste-land")
    found = find_voices("waste-land", **given)
    assert found.speeches
    for speech in [*found.speeches, *found.questions(3)]:
        segment = found.segment_at(speech.start)
        assert (speech.voice, speech.speaker, "speech") == (
            segment.voice,
            segment.speaker,
            segment.kind,
        )
    assert {each.name for each in found.cast} == {s.speaker for s in found.segments} - {None}


def test_fewer_switches_leave_every_speaker():
    every, few = find_voices(paste(TALE)), find_voices(paste(TALE), top=2)
    assert (few.segments, few.speeches) == (every.segments, every.speeches)
    assert few.switches == tuple(switch for switch in every.switches if switch.rank <= 2)
    assert few.to_frame()["speaker"].tolist() == [switch.voice for switch in few.switches]


def test_an_edition_gives_speeches_and_a_pale_narrator():
    string = 'It was late.\n\n"Go," said Ann.\n\n"We will."'
    marks = (0, "narrator"), (14, "Ann"), (20, "narrator"), (31, "Bo & Cy")
    found = find_voices(Text(string, "prose", speakers=marks), speakers="edition")
    assert [string[s.start : s.end] for s in found.speeches] == ['"Go,"', '"We will."']
    assert [each.name for each in found.cast] == ["narrator", "Ann", "Bo", "Cy"]
    assert (
        hues_of(found.segments)["narrator"]
        == hues_of(find_voices(paste(TALE)).segments)["Narrator"]
    )
    cast = characters(found)
    assert cast.by_part().sum().to_dict() == {"narrator": 5, "Bo": 2, "Cy": 2, "Ann": 1}
    assert cast.exchanges().query("answers > 0")["voice"].tolist() == ["Bo", "Cy"]


def test_two_passages_of_one_voice_may_have_a_boundary_between_them():
    found = find_voices(passages={"Ann": [1, 2]}, boundaries=[2])
    assert [(s.voice, found.text.line_at(s.start)) for s in found.segments[:2]] == [
        ("Ann", 1),
        ("Ann", 2),
    ]


def test_published_tei_gives_back_the_aliases(save):
    published = save(tei_bytes(proposal_of(find_voices(paste(TALE))), [], ""), "tale.xml")
    aliases = {each.name: set(each.aliases) for each in read_reading(published).cast}
    assert aliases["Mary"] == {"Mary Hale", "Miss Hale"}


def kinds_and_voices(found):
    return [(s.start, s.kind, s.voice) for s in found.segments]


@pytest.mark.parametrize("cast", [(), ["Ned"]])
def test_published_tei_keeps_a_narrators_speech_apart_from_her_telling(cast, save):
    found = find_voices(paste(TOLD_BY_I), cast=cast)
    edition = read(save(tei_bytes(proposal_of(found), [], ""), "tale.xml"))
    assert kinds_and_voices(find_voices(edition, speakers="edition")) == kinds_and_voices(found)


def test_published_tei_keeps_joint_speakers_and_the_narrators_aunt(save):
    marks = (0, "Ann"), (5, "The narrator's aunt"), (10, "Ann & Bo")
    found = find_voices(Text("Go.\n\nNo.\n\nWe go.", "verse", speakers=marks), speakers="edition")
    published = save(tei_bytes(proposal_of(found), [], ""), "play.xml")
    for reading in (found, published, read_reading(published)):
        assert characters(reading).names == ["Ann", "Bo", "The narrator's aunt"]


@pytest.mark.parametrize("passages", [{"Ned": 1}, {"Narrator": 1}, {"Edith": 2}, {"Ned": 3}])
def test_naming_a_paragraph_rightly_changes_no_voice(passages):
    text, cast = paste(TOLD_BY_I), [Character("Ned Archer", ("Ned", "I"))]
    named = find_voices(text, cast=cast, passages=passages)
    assert kinds_and_voices(named) == kinds_and_voices(find_voices(text, cast=cast))
