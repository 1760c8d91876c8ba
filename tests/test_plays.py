"""Plays, glosses and the other things that an edition adds, in texts with no markup for them."""

import re
import textwrap
from pathlib import Path

import editions
import pytest

from benchmarks.reading_accuracy import same_speaker
from workbench import paste, read

PLAY = {
    (1, 1): [
        (
            "Warden",
            ["The water stands a yard above the mark,", "And no boat passes till it falls."],
        ),
        ("Carter", ["No.", "I have no time to stand and watch it rain,", "Nor bread to wait on."]),
        ("Warden", ["Enter, then, and dry your coat, and be", "A little less in love with haste."]),
        ("Old Woman", ["Come. There is soup (though thin) for three", "And straw enough for all."]),
    ],
    (1, 2): [
        ("Carter", ["The horses will not sleep, and nor shall I", "Until the gates are open."]),
        ("Warden", ["Amen."]),
    ],
    (2, 1): [
        ("Old Woman", ["Who knocks so early at the keeper's door", "With mud upon his hands?"]),
        ("Boy", ["A friend, who brings the carter's hat", "And nothing else of him."]),
        ("Warden", ["So goes another, cursing at the gate,", "As though I kept the clouds."]),
    ],
}
SPEECHES = [speech for scene in PLAY.values() for speech in scene]
STANZA = (
    "  The ferry left the harbour wall\n  Before the bell was rung,\n"
    "  And no one watched at all\n  Of old or of the young."
)
PROSE = (
    "I saw him lift the net out of the water and drop it in again, and nobody on the quay looked "
    "up. It was late. We had all been there since five, and the tide had turned an hour before."
)


def speeches(text):
    ends = [mark.offset for mark in text.speakers[1:]] + [None]
    return [
        (m.name, text.string[m.offset : end].strip())
        for m, end in zip(text.speakers, ends, strict=True)
    ]


@pytest.mark.parametrize("kind", editions.WRITERS)
@pytest.mark.parametrize("layout", editions.LAYOUTS)
def test_a_verse_play_is_read_alike_however_it_is_set(save, layout, kind):
    text = read(save(editions.WRITERS[kind](PLAY, layout), f"play.{kind}"))
    assert text.string == "\n\n".join("\n".join(lines) for _, lines in SPEECHES)
    assert [mark.name for mark in text.speakers] == [name for name, _ in SPEECHES]
    assert [part.number for part in text.parts] == ["1", "1.1", "1.2", "2", "2.1"]
    assert text.place(text.string.index("Amen")) == "1.2.3"
    assert text.title != "DRAMATIS PERSONAE"
    listed = "; ".join(text.set_aside)
    assert "9 speaker labels" in listed and "stage directions" in listed and "cast list" in listed


@pytest.mark.parametrize("layout", ["capitals above", "capitals before", "abbreviated"])
def test_a_prose_play_has_a_paragraph_for_each_speech(layout):
    play = {place: [(name, [PROSE]) for name, _ in scene] for place, scene in PLAY.items()}
    text = paste(editions.plain(play, layout, width=68))
    assert text.form == "prose"
    assert speeches(text) == [(name, PROSE) for name, _ in SPEECHES]


def test_directions_within_and_between_the_words():
    text = paste(
        "ACT ONE\n\nA kitchen. Rain at the window.\n\n"
        "MRS. HALE (drying her hands). Is it you? (She listens.) Come in.\n\n"
        "TOM. [off] It is.\n\n_He comes in and hangs up\nhis coat._\n\n"
        "MRS. HALE (not looking). You are wet (as she\ntakes the coat), my dear.\n\n"
        "(A pause.)\n\nTOM (sitting). I am.\n\nCURTAIN"
    )
    assert speeches(text) == [
        ("Mrs. Hale", "Is it you? Come in."),
        ("Tom", "It is."),
        ("Mrs. Hale", "You are wet, my dear."),
        ("Tom", "I am."),
    ]


def test_parentheses_are_spoken_where_no_direction_has_them(save):
    aside = [("Warden", ["The carter", "(Whom I have never liked)", "Is late (as ever) here"])]
    play = {**PLAY, (2, 2): aside * 3}
    text = read(save(editions.word(play, "capitals above"), "play.docx"))
    assert text.string.endswith("\n".join(aside[0][1]))


def test_a_direction_does_not_part_a_speech():
    text = paste(
        "ANN.\nThe tide is out, and here he comes.\n\nEnter BEN.\n\nWhat news?\n\n"
        "BEN.\n[Aside.] She knows. [Aloud.] None, none.  Exit.\n\nANN.\nThen I will go and see"
        "\nWhat lies upon the sand.",
        form="verse",
    )
    assert [words for _, words in speeches(text)][:2] == [
        "The tide is out, and here he comes.\nWhat news?",
        "She knows. None, none.",
    ]


@pytest.mark.parametrize(
    ("source", "names"),
    [
        (
            "ACT I\n\n Enter Ann.\n\nANN.\n@\n\n A bell rings.\n\nBEN.\n@\n\nANN.\n@\n\n"
            "EPILOGUE\n\nBEN.\n@",
            "Ann|Ben|Ann|Ben",
        ),
        (
            "ACT I\nSCENE I. A quay.\nEnter ANN\nANN\n@\nFirst Carter\n@\nANN\n@\nExeunt\n\n"
            "SCENE II. A room.\nANN/BEN\n@\nMessenger\n@\nANN\n@\nExit",
            "Ann|First Carter|Ann|Ann/Ben|Messenger|Ann",
        ),
        (
            "Actus Primus. Scena Prima.\n\nEnter Warden and Carter.\n\n  1. @\n  2. @\n\n"
            "   Ward. @\n\n   Car. @\n\n   Ward. @\n\n   Car. @\n\nScena Secunda.\n\n  Ward. @",
            "1|2|Warden|Carter|Warden|Carter|Warden",
        ),
    ],
)
def test_the_habits_of_other_editions(source, names):
    couplet = "The water stands a yard above the mark,\nAnd no boat passes till the rain has done."
    found = speeches(paste(source.replace("@", couplet)))
    assert found == [(name, couplet) for name in names.split("|")]


def test_a_line_that_two_speakers_share_counts_once():
    text = paste(
        "ACT I\n\nSCENE I\n\nANN.\nThe tide is out and all the boats lie low.\nWho goes there?\n\n"
        "BEN.\n                 Nobody you need to fear.\n"
        "I came to see the water leave the bay.\n\n"
        "ANN.\nThen stand and watch it go, and hold your tongue."
    )
    assert [text.place(a) for a, _ in text.lines] == ["1.1.1", "1.1.2", "1.1.2", "1.1.3", "1.1.4"]
    assert text.span_of_line("1.1.2") == (text.lines[1][0], text.lines[2][1])
    assert text.line_at(len(text.string)) == 5


@pytest.mark.parametrize(
    "source",
    [
        "\n\n".join(
            f"{who}. {name} said that it was late." for who in ("Mr", "Mrs") * 4 for name in ["Lee"]
        ),
        "\n\n".join(["Yes. It was late.", "No. It was early."] * 5),
        "\n\n".join(["From: Ann\nTo: Ben\nSubject: Rain\n\nIt rains."] * 4),
        "\n\n".join(f"CHORUS\n{STANZA}" for _ in range(6)),
        "Name: Ann\nAge: Ten\nHome: Hull\nBoat: Gull\nDog: Rex\nCat: Tib\nHat: Red",
        "\n\n".join(f"{name}.\n\n" + "\n\n".join([PROSE] * 20) for name in ("ANN", "BEN") * 4),
    ],
)
def test_what_only_looks_like_a_play_is_left_alone(source):
    text = paste(source)
    assert (text.speakers, text.string) == ((), paste(source, keep_apparatus=True).string)


def test_the_apparatus_can_be_kept(run):
    play = Path(__file__).with_name("released") / "texts/play.txt"
    assert "WARDEN." in run("parts", play, "--json", "--keep-apparatus").out
    assert "WARDEN." not in read(play).string


def test_glosses_between_stanzas():
    gloss = textwrap.fill(
        "The ferry departeth early, and the people of the town regard it not at all.", 68
    )
    text = paste(
        "\n\n".join([gloss, STANZA, STANZA, "A calm.", STANZA, gloss, STANZA, gloss, STANZA])
    )
    assert text.string == paste("\n\n".join([STANZA] * 5)).string
    assert text.set_aside[0].startswith("4 marginal glosses")


def test_glosses_beside_and_under_the_verse():
    lines = f"{STANZA}\n\n{STANZA}".split("\n")
    beside = [f"{line:<44}{'a gloss' if n % 3 == 0 else ''}" for n, line in enumerate(lines)]
    clean = paste("\n".join(lines)).string
    assert paste("\n".join(beside)).string == clean
    assert paste("\n".join(lines) + "\n\nrung] sounded.  wall] quay.").string == clean
    assert paste(f"{PROSE}\n\n[Sidenote: The net.]\n\n{PROSE}").string == f"{PROSE}\n\n{PROSE}"


def test_a_pause_within_each_line_is_no_margin():
    poem = "Cold the quay    and cold the water\nLong we lay there    listening for oars\n" * 4
    assert paste(poem).string == poem.strip()


@pytest.mark.parametrize("body", [STANZA, f"{PROSE}\n\n{PROSE}"])
@pytest.mark.parametrize(
    "head",
    [
        "The Ferry\nAnn Lee\n1922",
        "The Ferry\n\nby Ann Lee\n\n(1922)",
        "THE FERRY\nBy Ann Lee\nMarch 3, 2021",
        "The Ferry\nAnn Lee (1871-1940)",
        "The Ferry\n\nAnn Lee\n\n3 March 2021",
        "The Ferry\nAnn Lee",
    ],
)
def test_a_title_block(head, body):
    text = paste(f"{head}\n\n{body}")
    assert (text.string, text.title.lower(), text.parts) == (paste(body).string, "the ferry", ())
    assert text.set_aside


def test_an_opening_couplet_is_no_title_block():
    poem = f"We came to the town\nIn 1922\n\n{STANZA}"
    assert paste(poem).string == poem


def test_a_browsers_print_header():
    head, foot = "3/14/24, 9:05 PM    The Ferry | Poems", "https://example.org/ferry    {}/2"
    lines = STANZA.split("\n")
    pages = [head, "\n".join(lines[:2]), foot.format(1), head, "\n".join(lines[2:]), foot.format(2)]
    text = paste("\n\n".join(pages))
    assert text.string == paste(STANZA).string
    assert "print header (4 lines" in text.set_aside[0]
    log = "3/14/24, 9:05 PM we left the quay.\n\n3/14/24, 9:40 PM we came back."
    assert paste(log).string == log


def test_a_terminals_colours_are_no_text():
    assert paste(STANZA.replace("bell", "\x1b[1;32mbell\x1b[0m")).string == paste(STANZA).string


def test_notes_and_contents_of_a_book_of_verse():
    note = textwrap.fill(PROSE, 68)
    text = paste(
        f"CONTENTS\n  Preface\n  Ebb\n  Flood\n\n\nPREFACE\n\n{note}\n\n\n"
        f"EBB\n\n1855\n\n{STANZA}\n\n"
        f"NOTES\n\n{note}\n\n\nFLOOD\n\n{STANZA}\n\nNOTES\n\n3. Wall: The Quay.\n\n{note}"
    )
    assert text.string == paste(f"{STANZA}\n\n{STANZA}").string
    assert [part.name for part in text.parts] == ["Ebb", "Flood"]
    songs = paste(f"INTRODUCTION\n\n{STANZA}\n\n\nEBB\n\n{STANZA}\n\n\nFLOOD\n\n{STANZA}")
    assert len(songs.works) == 3


def test_macbeth_in_plain_text_against_the_tei(need):
    need("plays")
    plain, tei = read("macbeth-plain"), read("macbeth")
    acts = [[part.name for part in text.parts if part.level == 1] for text in (plain, tei)]
    assert acts[0] == acts[1] == [f"Act {n}" for n in range(1, 6)]
    assert same_speaker(plain, tei) >= 0.95
    assert not re.search(r"[\[\]]|\b(?:Exit|Exeunt|MACBETH)\b", plain.string)


def test_the_mariner_has_its_own_lines(need):
    need("english-verse")
    volume = read("english-verse")
    assert [p.number for p in volume.parts if p.is_work] == [str(n) for n in range(1, 884)]
    poem = volume.part("Ancient Mariner")
    assert (len(poem.lines), len(poem.works)) == (625, 1)
    assert poem.place(len(poem.string)) == "The Rime of the Ancient Mariner, line 625"


@pytest.mark.parametrize("layout", ["{}--{}", "{} {}", "{} [rising] {}"])
def test_a_label_needs_no_stop_and_keeps_its_title(layout):
    talk = [("Mrs. Holt", "Who left this box here?"), ("Tom", "Nobody that you know.")] * 3
    lines = [layout.format(name.upper(), words) for name, words in talk]
    assert speeches(paste("\n\n".join(["ACT I", *lines]))) == talk


def test_a_number_may_be_closed_up_to_a_label():
    text = paste("\n\n".join(["ACT I", *["King. Who is there?", "1.Lord. A friend."] * 3]))
    assert speeches(text)[1] == ("1.Lord", "A friend.")


def test_the_title_of_a_dialogue_is_no_speaker():
    text = paste("\n\n".join(["A DIALOGUE", *[f"SOUL\n{STANZA}", f"BODY\n{STANZA}"] * 2]))
    assert text.set_aside == ("4 speaker labels (“Soul”, …)", "1 heading (“A DIALOGUE”)")
