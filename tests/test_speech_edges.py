"""Where a speech ends when no mark shows it, whose tag is whose, and who is known in one scene."""

from pathlib import Path

import pytest

from tools.speaker_model.novels import Novel, Quotation
from tools.speaker_model.resetting import reset
from workbench import characters, find_voices, paste, read
from workbench.annotations.casting import rename_character
from workbench.annotations.editing import ReadingFile
from workbench.speakers.attribution import Attribution, SpeakerScores
from workbench.speakers.cast import Character
from workbench.speakers.parsing import parse
from workbench.speakers.relabelling import Relabelling
from workbench.text.model import Text
from workbench.text.speeches import find_speeches, speeches_in
from workbench.text.tokens import Tokens

MISREAD = Path(__file__).with_name("misread")
TWENTY = """Alice Bertha Clara Dora Edith Fanny Grace Hannah Irene Julia Kate Laura Mabel Nora Olive
Pearl Rose Sarah Tessa Ursula"""


def spoken(string):
    return [string[speech.start : speech.end] for speech in find_speeches(Text(string, "prose"))]


def speakers(text, **given):
    return [speech.speaker for speech in find_voices(text, **given).speeches]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("twenty-speakers.txt", TWENTY),
        ("dash-tag-edges.txt", "Nora Martin Nora"),
        ("spaced-straight-quotes.txt", "Nora Martin"),
    ],
)
def test_files_that_were_misread(name, expected):
    assert speakers(read(MISREAD / name)) == expected.split()


def test_every_tag_counts_in_a_crowd_of_any_size():
    names = [f"Mr. {a}{b}ton" for a in "BDFGHKLM" for b in ("al", "en", "ir", "os", "ur")]
    crowd = "\n\n".join(f'"I am here," said {name}.' for name in names * 2)
    assert speakers(paste(crowd, form="prose")) == names * 2


@pytest.mark.parametrize(
    ("paragraph", "speeches"),
    [
        ("—Is it out? Nora asked.", ["—Is it out?"]),
        ("—Out! Mr. Lee cried. Run for it.", ["—Out!", "Run for it."]),
        ("—No, the old man grumbled.", ["—No,"]),
        ("—No, pouted Nora.", ["—No,"]),
        ("—Well, she went on, it is late.", ["—Well,", "it is late."]),
        ("—Not yet, Martin said, and he hung up the rope.", ["—Not yet,"]),
        ("—Go, he said, and take your coat.", ["—Go,", "and take your coat."]),
        ("—Go, he said. He shut the door. You are late.", ["—Go,", "You are late."]),
        ("—Is it so? Nora said you were here.", ["—Is it so? Nora said you were here."]),
        ("—Go, he said. Rain fell. —Go now.", ["—Go,", "—Go now."]),
        ("—Go home. She shut the door. —Now.", ["—Go home.", "—Now."]),
        ("Nora said:--Go home.", ["--Go home."]),
        ("—Go, he said, —and soon.", ["—Go,", "—and soon."]),
    ],
)
def test_where_speech_after_a_dash_ends(paragraph, speeches):
    assert spoken(f"—Who is there?\n\n{paragraph}")[1:] == speeches


@pytest.mark.parametrize(
    ("string", "speeches"),
    [
        ('He sat. " Go, " she said, " at once. " He went.', ['" Go, "', '" at once. "']),
        ('He sat. " Go," she said. "Now. " He went.', ['" Go,"', '"Now. "']),
        ("He sat. ' Go home, ' she said.", ["' Go home, '"]),
        ('A plank of 6 " lay there.\n\nHe sat. " Go, " she said.', ['" Go, "']),
    ],
)
def test_marks_with_a_space_on_each_side(string, speeches):
    assert spoken(string) == speeches


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        ("a dash before each", "—Go, he said, —now.\n\nShe said, —No."),
        ("as in Joyce", "—Go, he said, now.\n\nShe said,\n\n—No."),
        ("no marks", "Go, he said, now.\n\nShe said, No."),
    ],
)
def test_a_novel_is_reset_without_quotation_marks(style, expected):
    string = '"Go," he said, "now."\n\nShe said, "No."'
    marked = [Quotation([string.index("No")], "she", "")]
    found = reset(Novel("", "", Text(string, "prose"), marked, (), ""), style)
    assert found.text.string == expected
    assert found.quotations[0].middles == [expected.index("No")]


@pytest.mark.parametrize(
    ("string", "tagged"),
    [
        ('"That is why!" pouted Nora.', ["nora"]),
        ('"It must be so," was Nora\'s reply.', ["nora"]),
        ('"Is it far?" Nora put in.', ["nora"]),
        ('Tom looked at Nora, who said in a low voice, "Go home."', ["nora"]),
        ('Tom then heard Nora say, "Go home."', ["nora"]),
        ('Nora saw what he was doing, turned round, and said, "Go home."', ["nora"]),
        ('When Tom said, "Your health!" Nora answered, "And yours."', ["tom", "nora"]),
    ],
)
def test_whom_a_tag_names(string, tagged):
    tokens = Tokens(Text(f"It was late for Nora and Tom.\n\n{string}", "prose"))
    assert [
        each.tagged_speaker.key for each in parse(tokens, speeches_in(tokens)).contexts
    ] == tagged


def test_two_people_may_speak_in_one_paragraph():
    talk = '"Go," said Nora. "Go now," she added. "Why?" asked Tom. "It is early." "It is not."'
    assert speakers(paste(talk, form="prose")) == ["Nora", "Nora", "Tom", "Tom", "Nora"]


def test_somebody_who_is_only_talked_about_never_speaks():
    talk = '"Has Mr. Holt come?"\n\n"Mr. Holt is dead."\n\n"I liked Mr. Holt."\n\n"So did I."'
    found = find_voices(paste(f"The rain fell.\n\n{talk}", form="prose")).speeches
    assert "Mr. Holt" not in [name for s in found for name in (s.voice, *dict(s.rivals))]


def test_a_confidence_allows_for_a_wrong_merge():
    talk = '"Go," said Mary.\n\n"No," said Tom.\n\n' * 2 + '"Now," said Mary Hale.'
    tokens = Tokens(Text(f"Mary Hale came in.\n\n{talk}", "prose"))
    scores = SpeakerScores(tokens, speeches_in(tokens))
    people, mary = scores.index.people, scores.numbers["mary"]
    found = []
    for chance in (1, 0.5):
        people[mary] = people[mary]._replace(chances={"mary hale": chance})
        found.append([s.confidence for s in Attribution(scores).speeches])
    assert found[1] == pytest.approx([*found[0][:4], found[0][4] / 2], abs=1e-3)


AT_THE_FERRY = """Nora came down to the ferry. A man stood at the rope.

"Is it safe?" asked Nora.

"Safe enough," said the man."""
AT_THE_INN = """Nora knocked at the inn. A man looked out.

"Have you a bed?" asked Nora.

"Not one," said the man."""
TWO_MEN = f"CHAPTER I\n\n{AT_THE_FERRY}\n\nCHAPTER II\n\n{AT_THE_INN}"
FERRYMAN, INNKEEPER = "the man (Chapter 1)", "the man (Chapter 2)"


def test_an_unknown_speaker_is_unknown_in_one_scene():
    found = find_voices(paste(TWO_MEN, form="prose"))
    assert [speech.speaker for speech in found.speeches] == ["Nora", FERRYMAN, "Nora", INNKEEPER]
    assert {each.name for each in found.cast} == {"Narrator", "Nora", FERRYMAN, INNKEEPER}
    assert set(characters(found).names) == {"Nora", FERRYMAN, INNKEEPER}
    assert speakers(paste(f"{AT_THE_FERRY}\n\n{AT_THE_INN}", form="prose"))[1::2] == ["the man"] * 2


def test_a_long_narration_ends_a_scene():
    string = f"{AT_THE_FERRY}\n\n{'The road went on over the moor. ' * 130}\n\n{AT_THE_INN}"
    expected = ["the man (paragraph 1)", "the man (paragraph 6)"]
    assert speakers(paste(string, form="prose"))[1::2] == expected


def test_a_chief_character_who_has_no_name_is_one_throughout():
    chapters = (f"CHAPTER {number}\n\n{AT_THE_FERRY}" for number in range(1, 11))
    assert set(speakers(paste("\n\n".join(chapters), form="prose"))) == {"Nora", "the man"}


def test_the_narrators_aunt_is_not_taken_for_a_named_woman():
    talk = '"Is it far?" said my aunt.\n\n"A mile," said Eliza.\n\n"So far!" said my aunt.'
    text = paste(f"I sat with Miss Flynn and Eliza. Miss Flynn slept.\n\n{talk}", form="prose")
    assert speakers(text) == ["my aunt", "Eliza", "my aunt"]


def test_the_scholar_may_say_that_the_unknown_are_one():
    text = paste(TWO_MEN, form="prose")
    assert speakers(text, cast=["the man"])[1::2] == ["the man"] * 2
    answered = find_voices(text, passages={FERRYMAN: "Chapter 2, paragraph 3"})
    assert [speech.speaker for speech in answered.speeches[1::2]] == [FERRYMAN] * 2
    assert {each.name for each in answered.cast} == {"Narrator", "Nora", FERRYMAN}
    both = Relabelling([Character("Sam", ("the man",))], find_voices(text).cast)
    assert [both.name(FERRYMAN), both.name(INNKEEPER)] == ["Sam", "Sam"]


def test_to_name_one_unknown_speaker_leaves_the_other(tmp_path):
    file = ReadingFile(tmp_path, paste(TWO_MEN, form="prose"), "Ann")
    found = find_voices(file.text).relabelling.found
    file.recast(found, lambda now: rename_character(now, FERRYMAN, "Sam", ()))
    assert speakers(file.text, reading=file.reading())[1::2] == ["Sam", INNKEEPER]


@pytest.mark.parametrize(
    ("paragraph", "hearer"),
    [
        ('"He is lying," Nora said to herself.', ""),
        ('"He is lying," thought Nora, "as he always does."', ""),
        ('Nora muttered to herself, "He is lying."', ""),
        ('Nora thought: "He is lying."', ""),
        ('"You are lying," said Nora. She thought of the boat.', "Tom"),
        ('"You are lying," said Nora, who kept the rest to herself.', "Tom"),
        ('Nora thought for a while and said, "You are lying."', "Tom"),
        ('"I said so to myself," said Nora.', "Tom"),
    ],
)
def test_a_soliloquy_has_no_hearer(paragraph, hearer):
    text = paste(f'"It sank," said Tom.\n\n{paragraph}\n\n"It did," said Tom.', form="prose")
    turns = characters(find_voices(text)).speeches().fillna("")
    assert turns.query("voice == 'Nora'")[["to", "answers"]].to_numpy().tolist() == [[hearer] * 2]
    assert set(turns.query("voice == 'Tom'")["to"]) == {hearer and "Nora"}
