"""Speech that has no marks: where it is found, where it is not, and what carries it."""

import json
import random
from itertools import pairwise, product

import numpy as np
import pytest

from tools.speaker_model.resetting import without_marks
from tools.speech_model.labels import labelled_by_marks, numbers_by_word
from workbench import Text, characters, find_voices, paste, read
from workbench.annotations.editing import ReadingFile
from workbench.text import unmarked
from workbench.text.speech_model.network import step_chances
from workbench.text.speeches import find_speeches

STORY = """Where are you going? said Mary.

To the mill, said Tom. He picked up the sack and went out into the rain.

Will you be long?

An hour.

She watched him go down the lane."""
CHRONICLE = """1:1 And it came to pass in the morning, that Oren went down to the river.

1:2 And God said unto Oren, Behold, I have given thee the ford and the field.

1:3 And thou shalt keep them, and thy sons after thee.

1:4 And Oren said, Who am I, that I should keep them? And he bowed his head.

1:5 And the herdsmen came down unto him. And they said, Give us water, we pray thee.

1:6 And he gave them water, and they departed."""
BALLAD = """The king rode down to the water's side,
And he called the ferry o'er;
O who will row me home, he said,
To my own dear native shore?

The wind is high, said the ferryman,
And the night is on the sea;
I will not put my boat afloat
For all your gold and fee.

The king he turned his horse about
And slowly rode away."""


def heard(string, form="prose"):
    found = find_voices(paste(string, form=form))
    return [(each.voice, found.text.string[slice(*each.span)]) for each in found.speeches]


def test_a_story_without_marks():
    assert heard(STORY) == [
        ("Mary", "Where are you going?"),
        ("Tom", "To the mill,"),
        ("Mary", "Will you be long?"),
        ("Tom", "An hour."),
    ]


def test_a_speech_runs_over_verses_and_god_and_a_crowd_may_speak():
    (god, promise), *others = heard(CHRONICLE)
    assert god == "God" and promise.startswith("Behold") and promise.endswith("after thee.")
    assert others == [
        ("Oren", "Who am I, that I should keep them?"),
        ("they", "Give us water, we pray thee."),
    ]


def test_a_ballad_without_marks():
    assert [words for _, words in heard(BALLAD, "verse")] == [
        "O who will row me home,",
        "To my own dear native shore?",
        "The wind is high,",
        BALLAD[BALLAD.index("And the night") : BALLAD.index("\n\nThe king he")],
    ]


@pytest.mark.parametrize(
    ("form", "string"),
    [
        ("prose", "Friends, will you wait? I will not! Some may say, Be patient. I say, Go now."),
        ("prose", "Dear Ann,\n\nYou asked how we do. John says he will come. Will you meet him?"),
        ("prose", "You know my mind. As I said before, you must not worry. It is said, I know."),
        ("prose", "I was born by the sea. My father said that it was a thief, and I believed him."),
        ("verse", "I said I would not think of you,\nAnd still I think all day.\nO come again!"),
        ("prose", "How late it is! she thought. I must go, she thought. She rose."),
        ("prose", '"Go," said Ann.\n\n"No," said Tom.\n\nWhy not? she said to herself.'),
    ],
)
def test_quiet_in_an_oration_a_letter_a_memoir_a_lyric_a_reverie_and_among_marks(form, string):
    assert all(speech.marked for speech in find_speeches(Text(string, form)))


@pytest.mark.parametrize(
    "report",
    [
        "Cobbett asked what a garden was for if it fed nobody.",
        "Cobbett asked me whether a garden should feed us.",
        "Cobbett replied, in effect, that a garden should feed us.",
        "Cobbett says he never dug for pleasure.",
        "Cobbett answered the charge in a pamphlet.",
    ],
)
def test_quiet_in_an_essay_that_reports_what_was_said(report):
    essay = (
        "On Digging\n\nMy aunt said that a spade cures most ills, and I believe her.\n\n"
        "Evelyn said that no labour is so innocent. The same cannot be said of weeding. "
        f"You kneel down, you get up, and nothing has been gained. {report} It was a fair point."
    )
    assert not find_speeches(Text(essay, "prose"))


def chronicle(*verses):
    opening = [
        "And Oren dwelt by the river, and Tirzah his sister dwelt with him.",
        "And Oren said unto Hadad, Whence comest thou?",
        "And Hadad said unto Oren, I am come from the hills, and I seek my flock.",
    ]
    return "\n\n".join([*opening, *verses])


@pytest.mark.parametrize(
    ("tag", "speaker"),
    [
        ("And Tirzah the Gileadite said unto Oren", "Tirzah"),
        ("Then Zimri the Kenite answered and said", "Zimri"),
        ("And Tirzah his sister said unto him", "Tirzah"),
        ("And Oren spake unto Tirzah his sister, saying", "Oren"),
        ("Then came Tirzah unto Oren, and said", "Tirzah"),
        ("Then said his wife unto him", "his wife"),
        ("And the servant that was set over the shearers answered and said", "the servant"),
    ],
)
def test_the_subject_of_a_leading_tag_speaks(tag, speaker):
    words = "Give me water, I pray thee, for I am faint."
    assert heard(chronicle(f"{tag}, {words}"))[-1] == (speaker, words)


@pytest.mark.parametrize(
    "tag",
    [
        "And there came a runner unto Oren, and said",
        "And there came also another, and said",
        "And his herdsmen came unto him, and said",
    ],
)
def test_a_newcomer_is_nobody_whom_we_have_met(tag):
    speaker, words = heard(chronicle(f"{tag}, Thy barns are burned, and I have seen it."))[-1]
    assert words.startswith("Thy barns") and speaker not in ("Oren", "Hadad", "Tirzah")


def test_a_speaker_may_name_herself():
    verses = "And Adah came in.", "And he said, Who art thou?", "And she said, I am Tirzah thy kin."
    assert heard(chronicle(*verses))[-1][0] == "Tirzah"


def test_a_bare_he_said_is_less_sure_than_a_name():
    string = chronicle("And Oren went near unto Hadad; and he knew him, and said, I know thee.")
    *_, named, bare = find_voices(paste(string, form="prose")).speeches
    assert bare.confidence < 0.9 < named.confidence


def test_a_speech_is_set_off_by_its_own_tag_and_not_the_next():
    string = chronicle("And Oren said, Wilt thou eat? And Hadad said, I will eat with thee.")
    phrases = [each.clues[-1].phrase for each in find_speeches(Text(string, "prose"))[-2:]]
    assert phrases == [f"no marks: set off by “And {name} said”" for name in ("Oren", "Hadad")]


def test_a_reference_is_no_tag_and_no_mention():
    plain = chronicle("And the women gave thanks, saying, There is a son born to us.")
    verses = (f"Tirzah 2:{n}: {verse}" for n, verse in enumerate(plain.split("\n\n"), 1))
    found = find_voices(paste("\n\n".join(verses), form="prose"))
    assert [found.text.string[slice(*each.span)] for each in found.speeches] == [
        words for _, words in heard(plain)
    ]
    assert all(each.voice != "Tirzah" for each in found.speeches)


def test_a_ballad_names_a_tradesman_and_a_kinsman():
    stanzas = """Come back, come back, the cooper cried,
For I will row you o'er.

Then up and spake her brother Hugh,
That stood upon the shore:
O I will swim the water wide
And bring you to your door."""
    speakers = {words[:9]: voice for voice, words in heard(f"{BALLAD}\n\n{stanzas}", "verse")}
    assert (speakers["Come back"], speakers["O I will "]) == ("the cooper", "Hugh")


def test_quiet_where_one_voice_of_many_reports_its_own_talk():
    assert not find_speeches(read("sample"))


def test_a_novel_with_marks_never_calls_the_model(monkeypatch):
    monkeypatch.delattr(unmarked, "heard_speeches")
    assert all(speech.marked for speech in find_speeches(read("alice-in-wonderland")))


def test_a_training_novel_is_heard_as_its_marks_have_it():
    text, speeches = labelled_by_marks(read("alice-in-wonderland"))
    found = numbers_by_word(text, (speech.span for speech in find_speeches(text))) > 0
    assert 2 * np.sum(found & (speeches > 0)) / (found.sum() + np.sum(speeches > 0)) > 0.9


def test_marks_are_taken_out_and_apostrophes_left():
    marked = Text("“'Tis the boys' ‘den’,” she said. ‘Don’t!’", "prose")
    assert without_marks(marked).string == "'Tis the boys' den, she said. Don’t!"


def test_the_chain_agrees_with_counting_every_course():
    scores = np.random.default_rng(0).normal(0, 2, (5, 5))
    was_spoken, is_spoken = [0, 1, 0, 1, 1], [0, 0, 1, 1, 1]
    expected = np.zeros((5, 5))
    for course in product(range(5), repeat=5):
        if all(is_spoken[a] == was_spoken[b] for a, b in pairwise([0, *course])):
            expected[range(5), course] += np.exp(scores[range(5), course].sum())
    assert step_chances(scores) == pytest.approx(expected / expected[0].sum())


def test_any_jumble_gives_speeches_in_order_and_apart():
    rng = random.Random(0)
    pieces = ["said", "he", "I", "you", "Mary", "Go", "1:2", "\n\n", *",?.—()\"'_\n"]
    for _ in range(150):
        string = " ".join(rng.choices(pieces, k=rng.randint(1, 40))).strip() or "said"
        text = paste(f"said {string}", form=rng.choice(["prose", "verse"]))
        edges = [edge for speech in find_speeches(text) for edge in speech.span]
        assert edges == sorted(edges) and all(
            a < b for a, b in zip(edges[::2], edges[1::2], strict=True)
        )


def test_the_json_and_the_tables_say_what_is_unmarked_and_why():
    found = find_voices(paste(STORY, form="prose"))
    first, tag, *_ = json.loads(json.dumps(found.to_dict()))["segments"]
    assert (first["marked"], tag["marked"]) == (False, True)
    assert first["evidence"][-1] == {"phrase": "no marks: set off by “said Mary”", "span": [21, 30]}
    for table in (found.to_frame(), characters(found).speeches()):
        assert (table["marked"] == (table["voice"] == "Narrator")).all()
    assert all(each.marked for each in find_voices(paste('"Go," said Ann.', form="prose")).segments)


def test_a_speech_stays_unmarked_when_the_scholar_names_it(tmp_path):
    text = paste(STORY, form="prose")
    named = find_voices(text, passages={"Joe": 4}).segment_at(STORY.index("An hour"))
    assert (named.voice, named.marked) == ("Joe", False)
    file = ReadingFile(tmp_path, text, "Ann")
    file.name_speech(named, "Joe")
    stored = ReadingFile(tmp_path, text, "Ann").reading()
    assert [each.voice for each in stored.segments if not each.marked] == ["Joe"]
    assert not find_voices(text, reading=stored).segment_at(named.start).marked
