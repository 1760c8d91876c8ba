"""How a file was typed changes neither its paragraphs, nor its parts, nor its line numbers."""

import re
import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench import find_voices, paste, read
from workbench.datasets.entries import entries
from workbench.datasets.fetching import fetch

MISREAD = Path(__file__).with_name("misread")
STORY = (MISREAD / "story.txt").read_text("utf-8").strip().split("\n\n")
PARAGRAPHS = [piece for piece in STORY if not piece.isupper()]
VERSE = "Cold rain falls\nOn tar and rope,\nAnd nobody comes\nTo the empty quay."
LINES = [f"The tide has turned the {letter} boat round again" for letter in "abcdefghijklmno"]


def typed(pieces, width, indent, gap):
    """The title and headings at the margin, and the paragraphs wrapped."""
    return gap.join(
        piece
        if piece == STORY[0] or piece.startswith("CHAPTER")
        else textwrap.fill(piece, width, initial_indent=indent, break_on_hyphens=False)
        for piece in pieces
    )


def outline(text):
    return [(part.name, part.start, part.end) for part in text.parts]


LAYOUTS = [("", "\n\n")] + [(i, gap) for i in ("  ", "    ", "\t") for gap in ("\n", "\n\n")]


@settings(max_examples=150)
@given(st.integers(50, 80), st.sampled_from(LAYOUTS))
def test_a_story_is_the_same_however_it_is_typed(width, layout):
    text = paste(typed(STORY, width, *layout))
    assert (text.form, text.title, text.notices) == ("prose", STORY[0], ())
    assert text.string == "\n\n".join(PARAGRAPHS)
    assert outline(text) == outline(read(MISREAD / "story.txt"))


@pytest.mark.parametrize("name", ["indented-wrapped.txt", "indented-wrapped-tight.txt"])
def test_an_indented_story_has_the_same_speakers(name):
    text, story = read(MISREAD / name), read(MISREAD / "story.txt")
    assert (text.string, len(text.paragraphs)) == ("\n\n".join(PARAGRAPHS), 14)
    assert len(read(MISREAD / name, keep_apparatus=True).paragraphs) == 14
    assert find_voices(text).segments == find_voices(story).segments


@pytest.mark.parametrize("width", [50, 72])
def test_a_novel_typed_with_indents_and_no_blank_line(need, width):
    need("persuasion")
    novel, pieces = read("persuasion"), []
    for number in range(1, 7):
        chapter = novel.part(number).string.split("\n\n")
        pieces += [f"CHAPTER {number}", *(" ".join(paragraph.split()) for paragraph in chapter)]
    text = paste(typed(pieces, width, "    ", "\n"))
    assert len(text.parts) == 6
    assert text.string.split("\n\n") == [p for p in pieces if not p.startswith("CHAPTER")]


@pytest.mark.parametrize("width", [50, 65, 80])
def test_an_indented_story_that_is_mostly_short_speeches(width):
    talk = ["“Where is it?” she asked.", "“Late,” said Tom.", "“Again?”", "Tom laughed."] * 2
    longest = sorted(PARAGRAPHS, key=len)[-3:]
    pieces = [piece for paragraph in longest for piece in (*talk, *talk, paragraph)]
    assert paste(typed(pieces, width, "   ", "\n")).string == "\n\n".join(pieces)


def test_indented_verse_keeps_its_stanzas():
    stanza = "\n".join(" " * 2 * (at % 2) + line.lower() for at, line in enumerate(LINES[:6]))
    assert paste(f"{stanza}\n\n{stanza}", form="verse").string == f"{stanza}\n\n{stanza}"


@pytest.mark.parametrize("byline", ["By Ann Lee", "BY ANN LEE", "by Ann de la Mer", "By: Homer"])
@pytest.mark.parametrize("below", ["\n", "\n\n"])
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_a_title_and_a_byline_are_no_lines_of_a_poem(between, byline, below):
    text = paste(f"The Empty Quay{between}{byline}{below}{VERSE}\n\n{VERSE}")
    assert (text.title, text.string) == ("The Empty Quay", f"{VERSE}\n\n{VERSE}")


@pytest.mark.parametrize(
    "top",
    [
        "Why Wait?\nBy Ann Lee",
        "Rain\nA Song\nBy Ann Lee",
        "Rain\nBy Émile Roy",
        "Rain\nBy Ann Lee and Bob Hale",
    ],
)
def test_other_titles_and_bylines(top):
    text = paste(f"{top}\n{VERSE}")
    assert (text.title, text.string) == (top.split("\n")[0], VERSE)


@pytest.mark.parametrize("front", ["Contents\n\nThe Quay\nThe Ferry", "She knew its\ncontents."])
def test_chapters_whose_numbers_come_again_in_the_next_book_are_no_contents(front):
    body = typed(PARAGRAPHS, 70, "", "\n\n")
    chapters = "".join(f"CHAPTER {number}\n\n{body}\n\n" for number in (1, 2))
    text = paste(f"{front}\n\nBOOK 1\n\n{chapters}BOOK 2\n\n{chapters}")
    assert [part.number for part in text.parts] == ["1", "1.1", "1.2", "2", "2.1", "2.2"]


def test_contents_may_give_a_summary_of_each_chapter():
    summary, body = "The ferry is late -- " * 20, "\n\n".join(PARAGRAPHS * 3)
    listed, told = (f"CHAPTER 1\n\n{each}\n\nCHAPTER 2\n\n{each}\n\n" for each in (summary, body))
    text = paste(f"Contents\n\n{listed}{told}")
    assert [part.number for part in text.parts] == ["1", "2"]
    assert text.part(1).string.strip() == body


def test_a_second_line_that_opens_with_by_is_verse():
    poem = f"I left my boat\nBy Hollow Quay\n{VERSE}"
    assert paste(poem).string == poem


@pytest.mark.parametrize(
    ("name", "parts", "opening"),
    [
        ("play-no-blank-lines.txt", ["1", "1.1", "1.2"], "You're early."),
        ("play-bold-headings.md", ["1", "1.1", "1.2"], "You're early."),
        ("earlier-acts.txt", ["1", "2"], "Who left the gate ajar?"),
        ("contents-without-heading.txt", ["1", "1", "2", "2", "3", "4"], "The ferry left"),
        ("chapter-dotted-number.txt", ["1", "1.1", "1.2", "1.3", "2"], "The ferry left"),
    ],
)
def test_the_parts_and_the_first_words(name, parts, opening):
    text = read(MISREAD / name)
    assert [part.number for part in text.parts] == parts
    assert text.string.startswith(opening) and "SCENE" not in text.string


@pytest.mark.parametrize("name", ["play-no-blank-lines.txt", "play-bold-headings.md"])
def test_a_play_keeps_its_title(name):
    text = read(MISREAD / name)
    assert (text.title, len(text.paragraphs)) == ("THE LAST FERRY", 11)


def test_an_afterword_is_no_part_of_the_last_speech():
    source = (MISREAD / "play-afterword.txt").read_text("utf-8")
    assert paste(source).string.endswith("I will go at once.")
    assert paste(re.sub(r" +\*.*\n\n", "", source)).string.endswith("by several years.")


@pytest.mark.parametrize("gap", ["\n\n\n\n", "\n\n"])
def test_a_notice_in_a_shop_window_stays_in_the_text(gap):
    text = paste((MISREAD / "notice-as-heading.txt").read_text("utf-8").replace("\n\n\n\n", gap))
    assert "\n\nLOST A GREY CAT WITH ONE WHITE FOOT\n\n" in text.part(2).string
    assert len(text.parts) == 3


def test_a_chapter_may_be_called_by_something():
    names = [part.name for part in read(MISREAD / "chapter-title-by.html").parts]
    assert names == ["A North Wind", "The Island", "By Candlelight"]


@pytest.mark.parametrize(
    ("title", "body", "works", "advice"),
    [
        ("Tides", VERSE, 3, ["one"]),
        ("Tides and Other Poems", VERSE, 3, []),
        ("Tides", PARAGRAPHS[0], 1, ["many"]),
        ("Essays on the Tides", PARAGRAPHS[0], 3, []),
    ],
)
def test_a_doubt_about_separate_works_is_said(title, body, works, advice):
    source = f"{title}\n\n\nEBB\n\n{body}\n\n\nFLOOD\n\n{body}\n\n\nCALM\n\n{body}"
    text = paste(source)
    assert (len(text.works), re.findall(r"--works (\w+)", " ".join(text.notices))) == (
        works,
        advice,
    )
    assert paste(source, works="one").notices == text.part("Flood").notices == ()


def margined(seventh):
    """Fifteen lines, numbered by fives, with something else in place of the seventh."""
    lines = [f"{line}{'' if n % 5 else f'      {n}'}" for n, line in enumerate(LINES, start=1)]
    return paste("\n".join([*lines[:6], *seventh, *lines[7:]]), form="verse")


@pytest.mark.parametrize(
    ("seventh", "count"),
    [
        (["The tide has", "turned the boat round again"], 15),
        (["The tide has turned.", "", "                    And round again"], 16),
        (["The tide has turned.", "And round again"], 16),
    ],
)
def test_the_margin_says_which_pieces_are_one_line(seventh, count):
    text = margined(seventh)
    numbers = [text.printed_line_at(text.string.index(line)) for line in LINES[7:]]
    assert (numbers, len(text.lines), text.notices) == ([*range(8, 16)], count, ())


@pytest.mark.parametrize("seventh", [[], [LINES[0], LINES[1]]])
def test_a_margin_that_cannot_be_met_gets_a_notice(seventh):
    [notice] = margined(seventh).notices
    assert "in 1 place, first above line 10" in notice


def test_a_note_in_brackets_and_initials_are_no_lines():
    text = paste(f"EBB\n\n[Written at sea, and\nnever mended.]\n\n{VERSE}\n{'A. L.':>30}")
    assert text.string == VERSE


def _raw_margin(entry):
    """The words and the number of each line of a file that has a number well to its right."""
    lines = fetch(entry).splitlines()
    for first, last in entry.cut.get("lines", [(1, len(lines))]):
        for line in lines[first - 1 : last]:
            if found := re.fullmatch(r"(.*[a-z].*?) {3,}(\d*[05])\s*", line):
                yield re.findall(r"[A-Za-z]+", found[1]), int(found[2])


PLAIN_VERSE = [e.name for e in entries().values() if (e.form, e.format) == ("verse", "plain")]
MARGINS = {"waste-land", "fra-lippo-lippi", "men-and-women"}


@pytest.mark.parametrize("name", PLAIN_VERSE)
def test_every_poem_keeps_step_with_its_margin(need, name):
    need(name)
    margin = list(_raw_margin(entries()[name]))
    assert bool(margin) == (name in MARGINS)
    if not margin:
        return
    text = read(name)
    numbered = [
        (re.findall(r"[A-Za-z]+", text.string[start:end]), text.printed_line_at(start))
        for start, end in text.lines
    ]
    missed = [number for words, number in margin if (words, number) not in numbered]
    # The catalogue follows Eliot's own count, which this edition's margin leaves at one place.
    assert (missed, text.notices) == ([350] if name == "waste-land" else [], ())
    for (start, end), (_, before), (_, number) in zip(
        text.lines[1:], numbered, numbered[1:], strict=False
    ):
        is_half = text.string[text.string.rfind("\n", 0, start) + 1 : end].startswith(" " * 8)
        assert number in (before + 1, 1) or (number == before and (is_half or number == 346))
