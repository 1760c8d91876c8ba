"""PDFs are read as they are shown, whatever the order in which they were drawn."""

import random
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import formats
import pypdfium2
import pytest

from workbench import read

MISREAD = Path(__file__).with_name("misread")
FIRST = (
    "The ferry left before the bell had rung, and nobody on the quay looked up from the nets. By "
    "noon the fog had lifted from the sound, and we counted the boats and found one short. My aunt "
    "said nothing and went indoors to find the office key."
)
SECOND = (
    "Next morning a boy came over the hill with a wet cap in his hand, and stood a long while at "
    "the gate before he would say where he had found it. We gave him bread and sent him home by "
    "the road, since the field path was still under the flood."
)
VERSES = ["The tide comes in across the sand,", "The gulls go out to sea,"] * 5


def column(lines, left=50, top=700, size=9):
    lines = textwrap.wrap(lines, 40) if isinstance(lines, str) else lines
    return [(line, left, top - 11 * row, size) for row, line in enumerate(lines)]


def words(text):
    return " ".join(text.string.split())


def test_files_that_were_misread():
    assert words(read(MISREAD / "pdf-columns-by-row.pdf")) == f"{FIRST} {SECOND}"
    assert read(MISREAD / "pdf-cropped.pdf").string == FIRST
    assert "missing from 3 words" in read(MISREAD / "pdf-ligature-null.pdf").notices[0]


@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_drawing_makes_no_difference(save, seed):
    across = "It all happened in the autumn of the year in which the harbour was dredged " * 2
    lines = [(across, 50, 722, 9), *column(FIRST), *column(SECOND, 225), *column(FIRST, 400)]
    random.Random(seed).shuffle(lines)
    assert words(read(save(formats.drawn(lines), "a.pdf"))) == f"{across}{FIRST} {SECOND} {FIRST}"


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_turned_page(save, degrees):
    page = formats.drawn(column(FIRST, top=500) + column(SECOND, top=400), degrees)
    assert read(save(page, "a.pdf")).string == f"{FIRST}\n\n{SECOND}"


def test_a_watermark_and_a_gloss_are_set_aside(save):
    gloss = column(["The poet sees the", "tide, and is not at", "all glad of it."], 260, size=7)
    text = read(save(formats.drawn([*column(VERSES), *gloss, ("DRAFT", 90, 600, 40, 45)]), "a.pdf"))
    assert text.string == "\n".join(VERSES)
    assert text.set_aside == ("1 slanting stamp", "3 lines of a marginal gloss")


def test_line_numbers_that_are_drawn_last(save):
    numbers = [("45", 25, 700 - 11 * 4, 9), ("50", 25, 700 - 11 * 9, 9)]
    text = read(save(formats.drawn(column(VERSES) + numbers), "a.pdf"))
    assert (text.string, text.printed_numbers[0]) == ("\n".join(VERSES), 41)


def test_the_halves_of_lines_are_not_columns(save):
    halves = column(["Cold came the rain"] * 4) + column(["on keel and on quay"] * 4, 160)
    page = formats.drawn(sorted(halves, key=lambda half: -half[2]))
    assert words(read(save(page, "a.pdf"))).startswith(
        "Cold came the rain on keel and on quay Cold"
    )


def test_large_type_is_a_heading(save):
    lines = [("What the fog kept", 50, 730, 14), *column(FIRST), ("Who came next", 50, 600, 14)]
    text = read(save(formats.drawn(lines + column(SECOND, top=580)), "a.pdf"))
    assert [part.title for part in text.parts] == ["What the fog kept", "Who came next"]


@pytest.mark.browser
def test_a_page_as_a_browser_prints_it(page, save):
    page.set_content(f"<title>Ferry</title><p>{FIRST}<p>{SECOND}")
    printed = page.pdf(display_header_footer=True, margin={"top": "1in", "bottom": "1in"})
    assert read(save(printed, "a.pdf")).string == f"{FIRST}\n\n{SECOND}"


def two_pages(save, *pages):
    """A PDF of pages whose rows are given, with "" for an empty row."""
    whole = pypdfium2.PdfDocument.new()
    for rows in pages:
        drawn = formats.drawn([line for line in column(rows) if line[0]])
        whole.import_pages(pypdfium2.PdfDocument(drawn.encode()))
    whole.save(saved := BytesIO())
    return read(save(saved.getvalue(), "a.pdf"), headings=False)


LINES = [f"And {word} comes in across the sand," for word in FIRST.lower().split()[:18]]


def test_a_stanza_break_that_the_foot_of_a_page_may_hide_is_told(save):
    text = two_pages(save, [*LINES[:4], "", *LINES[4:8]], [*LINES[8:12], "", *LINES[12:16]])
    assert [text.string[a:b].count("\n") + 1 for a, b in text.stanzas] == [4, 8, 4]
    [notice] = text.notices
    assert "whether a stanza ends at its foot" in notice and LINES[7] in notice


@pytest.mark.parametrize(
    ("pages", "stanzas"),
    [
        (([*LINES[:4], "", *LINES[4:6]], [*LINES[6:8], "", *LINES[8:12]]), 3),
        (([*LINES[:4], "", *LINES[4:7]], [*LINES[7:11], "", *LINES[11:16]]), 4),
    ],
    ids=["a stanza of the usual length", "room at the foot"],
)
def test_no_notice_where_the_page_settles_it(save, pages, stanzas):
    text = two_pages(save, *pages)
    assert (len(text.stanzas), text.notices) == (stanzas, ())


def test_a_paragraph_that_may_end_at_the_foot_of_a_page_is_told(save):
    rows, last = textwrap.wrap(FIRST, 40), "and we counted the boats and went home."
    text = two_pages(save, [*rows, "", *rows[:-1], last], [*rows, "", *rows])
    assert ["whether a paragraph ends" in notice for notice in text.notices] == [True]


def test_two_threads_are_never_in_pdfium_at_once(monkeypatch):
    """It would crash now and then, so each thread waits within a document to meet the other."""
    meeting, met = threading.Barrier(2), []

    def wait_for_the_other(document):
        with suppress(threading.BrokenBarrierError):
            met.append(meeting.wait(0.5))
        return []

    monkeypatch.setattr(pypdfium2.PdfDocument, "get_toc", wait_for_the_other)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(read, [MISREAD / "pdf-cropped.pdf"] * 2)
    assert (met, first.string) == ([], second.string)
