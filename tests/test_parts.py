"""Parts, works and citations."""

import json
from html import escape
from io import BytesIO

import docx
import formats
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench import WorkbenchError, find_repetitions, find_voices, paste, read
from workbench.text.citations import citations, span_of_lines
from workbench.text.parts import value_of

VERSE = "Cold rain falls\nOn tar and rope,\nAnd nobody comes\nTo the empty quay."
PROSE = "The ferry left before the bell had rung. Nobody on the quay looked up.\n\nWe went home."


def book(*headings, body=VERSE, **how):
    """A heading that ends in "/" stands right above the next."""
    pieces = (f"{h[:-1]}\n\n" if h.endswith("/") else f"{h}\n\n{body}\n\n\n" for h in headings)
    return paste("".join(pieces), **how)


def names(text):
    return ["> " * (part.level - 1) + part.name for part in text.parts]


VOLUME = book("THE RAVEN", "UP AT A VILLA, DOWN TO THE SEA", "EBB/", "I", "II", "SONG", "SONG")
NOVEL = book("BOOK ONE/", "CHAPTER I", "CHAPTER II", "BOOK TWO/", "CHAPTER I", body=PROSE)


@pytest.mark.parametrize(
    ("numeral", "value"),
    [
        ("24", 24),
        ("XLIV", 44),
        ("ix", 9),
        ("Twenty-fourth", 24),
        ("Secunda", 2),
        ("IIII", None),
        ("", None),
    ],
)
def test_numerals(numeral, value):
    assert value_of(numeral) == value


def test_a_volume():
    assert names(VOLUME) == [
        *("The Raven", "Up at a Villa, Down to the Sea", "Ebb"),
        *("> Ebb, Section 1", "> Ebb, Section 2", "Song (1)", "Song (2)"),
    ]
    assert [VOLUME.string[a:b].count("Cold") for a, b in VOLUME.works] == [1, 1, 2, 1, 1]
    assert VOLUME.place(VOLUME.lines[13][0]) == VOLUME.cite(VOLUME.lines[13][0]) == "Ebb, line 6"
    assert VOLUME.line_at(VOLUME.lines[13][0]) == 14


def test_a_novel():
    assert names(NOVEL) == [
        "Book 1",
        "> Book 1, Chapter 1",
        "> Book 1, Chapter 2",
        "Book 2",
        "> Book 2, Chapter 1",
    ]
    assert NOVEL.works == ((0, len(NOVEL.string)),)
    assert NOVEL.place(NOVEL.lines[3][0]) == "Book 1, Chapter 2, paragraph 2"
    assert [part.number for part in NOVEL.divisions()] == ["1.1", "1.2", "2.1"]
    assert [part.name for part in NOVEL.divisions(level=1)] == ["Book 1", "Book 2"]


@pytest.mark.parametrize(
    ("headings", "works", "last"),
    [
        (["Tides/", "I. EBB", "II. FLOOD"], 1, "Flood, line 8"),
        (["PART I", "PART II"], 1, "Part 2, line 8"),
        (["I", "II", "EBB", "FLOOD", "V"], 1, "Section 5, line 20"),
        (["1", "2", "3"], 1, "Section 3, line 12"),
        (["PROLOGUE", "I", "II", "EPILOGUE"], 1, "Epilogue, line 16"),
        (["CANTO THE FIRST", "CANTO THE SECOND"], 1, "Canto 2, line 4"),
        (["Sonnet 1", "Sonnet 2"], 2, "Sonnet 2, line 4"),
        (["Songs of the Quay/", "I", "II"], 2, "No. 2, line 4"),
        ([f"{n}. Tide {'ABCDEFGHJKNOPQ'[n]}o" for n in range(1, 14)], 13, "Tide Qo, line 4"),
        (["Tides/", "by Ann Lee/", "EBB", "FLOOD"], 2, "Flood, line 4"),
        (["EBB", "FLOOD/", "(A Fragment)"], 2, "Flood, line 4"),
    ],
)
def test_one_work_or_many(headings, works, last):
    text = book(*headings)
    assert (len(text.works), text.place(len(text.string))) == (works, last)


def test_a_margin_that_counts_on_makes_one_work():
    def margined(first):
        return "\n".join(
            f"Cold rain{'' if n % 5 else f'     {n}'}" for n in range(first, first + 20)
        )

    texts = [paste(f"EBB\n\n{margined(1)}\n\n\nFLOOD\n\n{margined(n)}") for n in (21, 1)]
    assert [text.place(len(text.string)) for text in texts] == ["Flood, line 40", "Flood, line 20"]
    assert [len(text.works) for text in texts] == [1, 2]


@pytest.mark.parametrize(("works", "count"), [("one", 1), ("many", 2)])
@pytest.mark.parametrize("text", [("EBB", "FLOOD"), ("I", "II")])
def test_the_reader_may_say_which(text, works, count):
    for body in (VERSE, PROSE.replace("\n\n", " ")):
        assert len(book(*text, body=body, works=works).works) == count


@pytest.mark.parametrize(
    "headings",
    [
        ["CHAPTER I.\nThe Quay", "CHAPTER II.\nThe Bar"],
        ["Chapter 1. In which we sail", "Chapter 2. In which we do not"],
        ["CHAPTER\n1", "CHAPTER\n2"],
        ["Chapter One\n\nThe Quay", "Chapter Two\n\nThe Bar"],
        [
            "The Ferry\n\nContents\n\nCHAPTER I. The Quay\nCHAPTER II. The Bar\n\n\nCHAPTER I",
            "CHAPTER II",
        ],
        ["CONTENTS\n\nCHAPTER I\n\nCHAPTER II\n\n\nCHAPTER I", "CHAPTER II"],
    ],
)
def test_chapters_however_they_are_headed(headings):
    text = book(*headings, body=PROSE)
    assert (names(text), text.string) == (["Chapter 1", "Chapter 2"], f"{PROSE}\n\n{PROSE}")


def test_a_sentence_about_a_chapter_is_no_heading():
    source = "Chapter 1 shows that it rained.\n\nChapter 2 shows that it did not.\n\nWe went home."
    assert paste(source).string == source


@pytest.mark.parametrize(
    "name", ["1.2", "I.ii", "book one, chapter 2", "Chapter II", "Book 1, Chapter 2"]
)
def test_a_part_by_name_or_number(name):
    part = NOVEL.part(name)
    assert (part.string, part.place(0)) == (PROSE, "Book 1, Chapter 2, paragraph 1")


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        (NOVEL, "Chapter 1", "2 parts .*Book 1, Chapter 1; Book 2, Chapter 1"),
        (VOLUME, "Song", "2 parts .*Song \\(1\\); Song \\(2\\)"),
        (VOLUME, "The Ravne", "did you mean 'The Raven'"),
        (VOLUME, "", "no part"),
        (paste(VERSE), 1, "no headings"),
    ],
)
def test_a_name_that_finds_no_one_part(text, name, message):
    with pytest.raises(WorkbenchError, match=message):
        text.part(name)


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("The Raven, line 2", [(2, 2)]),
        ("raven 2", [(2, 2)]),
        ("Ebb, lines 2-6, 8; The Raven, l. 1", [(10, 14), (16, 16), (1, 1)]),
        ("Up at a Villa, Down to the Sea, lines 1 to 3", [(5, 7)]),
        ("The Raven, line 4-Ebb, line 1", [(4, 9)]),
        ("14, #3, 5-6", [(14, 14), (3, 3), (5, 6)]),
    ],
)
def test_citations_as_typed(typed, lines):
    spans = [span_of_lines(VOLUME, cited) for cited in citations(typed)]
    assert [(VOLUME.line_at(a), VOLUME.line_at(b)) for a, b in spans] == lines


HEADINGS = [
    "EBB",
    "SONG",
    "I",
    "II",
    "1",
    "2. The Quay",
    "BOOK I",
    "CHAPTER 1",
    "Chapter 2",
    "ACT I",
    "SCENE 1",
]
HEADINGS += [
    "SCENE II",
    "PREFACE",
    "THE YEAR 1914",
    "LINES 3",
    "WHAT; AND, TO WHOM",
    "PART I/",
    "FLOOD/",
]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(HEADINGS), max_size=8), st.sampled_from([VERSE, PROSE]), st.booleans()
)
def test_any_outline_nests_covers_and_is_cited_back(headings, body, opens_bare):
    text = book(*["it opens so, and"] * opens_bare, *headings, "THE LAST", body=body)
    assert len({part.name for part in text.parts}) == len(text.parts)
    for part in text.parts:
        assert text.part(part.name).string == text.string[part.start : part.end] != ""
        assert len([p for p in text.parts_at(part.start) if p.level < part.level]) == part.level - 1
    for spans in (text.works, [(p.start, p.end) for p in text.divisions()]):
        assert "\n\n".join(text.string[a:b] for a, b in spans) == text.string
        for span in spans:
            cut = text.cut(span)
            assert all(cut.place(a) == text.place(a + span[0]) for a, _ in cut.lines)
    for line in text.lines:
        for printed in (text.place(line[0]), text.cite(line[0])):
            assert [span_of_lines(text, cited) for cited in citations(printed)] == [line]


def test_the_command_and_the_flag(run, save):
    file = save(f"EBB\n\n{VERSE}\n\n\nFLOOD\n\n{read().string}")
    listed = json.loads(run("parts", file, "--json").out)
    assert [(p["title"], p["level"]) for p in listed["parts"]] == [("EBB", 1), ("FLOOD", 1)]
    assert listed["text"][: listed["parts"][0]["end"]] == VERSE
    assert "Flood" in run("parts", file).out
    for command in ("voices", "repetitions"):
        found = json.loads(run(command, file, "--part", "flood", "--json").out)
        assert (found["text"], found["parts"][0]["title"]) == (read().string, "FLOOD")
    assert run("voices", file, "--part", "Neap").status == 2


def test_every_poem_of_men_and_women_is_found(need):
    need("men-and-women", "fra-lippo-lippi")
    volume = read("men-and-women")
    titles = "Transcendentalism|Contemporary|Artemis|Karshish|Agricola|Ignotus|Lippi|Sarto|Tomb"
    titles += "|Blougram|Cleon|Rudel|One Word More"
    poems = [volume.part(words) for words in titles.split("|")]
    assert [poem.string for poem in poems] == [volume.string[a:b] for a, b in volume.works]
    alone = read("fra-lippo-lippi")
    assert poems[6].string == alone.string
    assert [s.offset for s in find_voices(poems[6]).switches] == [
        s.offset for s in find_voices(alone).switches
    ]
    assert [r.spans for r in find_repetitions(poems[6])] == [
        r.spans for r in find_repetitions(alone)
    ]


def _in_five_formats(title, parts):
    def marked(stanzas, stanza, line):
        return "".join(stanza.format("".join(line.format(escape(x)) for x in s)) for s in stanzas)

    divs = [
        f"<h2>{h}</h2>" + marked(s, '<div class="linegroup">{}</div>', "<div>{}</div>")
        for h, s in parts
    ]
    paragraphs = "".join(f"<h2>{h}</h2>" + marked(s, "<p>{}</p>", "{}<br/>") for h, s in parts)
    body = "".join(
        f"<div><head>{h}</head>{marked(s, '<lg>{}</lg>', '<l>{}</l>')}</div>" for h, s in parts
    )
    document = docx.Document()
    document.add_heading(title, 0)
    for heading, stanzas in parts:
        document.add_heading(heading, 1)
        for line in (line for stanza in stanzas for line in (*stanza, "")):
            document.add_paragraph(line)
    document.save(saved := BytesIO())
    return {
        "txt": "\n\n".join([title, *(f"{h}\n\n{formats.plain(s)}" for h, s in parts)]),
        "xml": f"<TEI><text><body><head>{title}</head>{body}</body></text></TEI>",
        "html": f"<html><body><h1>{title}</h1>{paragraphs}</body></html>",
        "epub": formats.book([f"<h1>{title}</h1>{divs[0]}", *divs[1:]]),
        "docx": saved.getvalue(),
    }


def test_the_waste_land_in_five_formats(need, save):
    need("waste-land")

    def shape(text):
        stanzas = [[x.strip() for x in text.string[a:b].split("\n")] for a, b in text.stanzas]
        return [[" ".join(line.split()) for line in stanza] for stanza in stanzas]

    poem = read("waste-land")
    parts = [(part.title, shape(poem.part(part.number))) for part in poem.parts]
    for kind, content in _in_five_formats(poem.title, parts).items():
        text = read(save(content, f"poem.{kind}"))
        assert [(p.title, shape(text.part(p.number))) for p in text.parts] == parts, kind
        assert (len(text.lines), len(text.works), len(text.parts)) == (434, 1, 5)


@pytest.mark.parametrize(
    ("titles", "above", "below"),
    [
        (["Low tide", "The key to the orchard", "What the thrush said"], 3, 2),
        (["EBB", "WHO GOES THERE?", "1914", "'Bobs'"], 3, 2),
        (["Low Tide", "The Key", "SUPPER"], 3, 1),
        (["Low Tide", "The Key", "Supper"], 2, 2),
        (["EBB", "THE END", "FLOOD"], 3, 2),
    ],
)
def test_a_line_that_is_set_as_the_other_titles_is_one(titles, above, below):
    poems = (("\n" * below).join([title, f"{VERSE}\n\n{VERSE}"]) for title in titles)
    text = paste(("\n" * above).join(poems))
    assert [part.title for part in text.parts] == titles
    assert [text.string[a:b] for a, b in text.works] == [f"{VERSE}\n\n{VERSE}"] * len(titles)


@pytest.mark.parametrize(
    "lone", [["O the Wind and the Rain"] * 3, ["And then", "Nobody came.", "Not one of them"]]
)
def test_a_line_alone_between_stanzas_is_no_title(lone):
    text = paste("\n\n".join([*(piece for line in lone for piece in (VERSE, line)), VERSE]))
    assert (len(text.lines), text.parts) == (19, ())


def test_a_volume_typed_in_word_without_styles(save):
    document, titles = docx.Document(), ["Low Tide", "The Key", "Supper"]
    for title in titles:
        for line in f"{title}\n\n{VERSE}\n\n{VERSE}\n".split("\n"):
            document.add_paragraph(line)
    document.save(saved := BytesIO())
    assert names(read(save(saved.getvalue(), "poems.docx"))) == titles


def test_a_word_alone_in_a_sentence_of_free_verse_is_no_title():
    poem = "".join(f"and the door\nis gone\n\n{word}\n\n" for word in ("Rain", "Snow", "Night"))
    assert len(paste(f"{poem}but the key\nin my coat").lines) == 11


@pytest.mark.parametrize("ends", [("—Never.", "—Soon."), ("  —Amen", "  —Amen")])
def test_a_speech_or_a_refrain_after_a_dash_is_no_source_of_a_motto(ends):
    assert len(paste("\n\n".join(["EBB", *(f"{VERSE}\n{end}" for end in ends)])).lines) == 10


def test_a_motto_and_a_dateline_are_no_lines_of_a_poem():
    text = paste(
        f"EBB\n\n  Sunt lacrimae rerum.\n    --Virgil\n\n{VERSE}\n\nWhitby, May 1897.\n\n\n"
        f"FLOOD\n\n{VERSE}\n\n{VERSE}\n\n\nPapeete, February 1914\n\n\nCALM\n\n{VERSE}\n\nTHE END"
    )
    assert names(text) == ["Ebb", "Flood", "Calm"]
    assert text.string == "\n\n".join([VERSE] * 4)


@pytest.mark.parametrize(
    ("headings", "expected"),
    [
        (["Chapter Twelve", "Chapter Thirteen"], ["Chapter 12", "Chapter 13"]),
        (["[1]", "[2]"], ["Section 1", "Section 2"]),
        (["Letter 1", "Letter 2", "Chapter 1"], ["Letter 1", "Letter 2", "Chapter 1"]),
        (["One", "Two", "Three"], ["One", "Two", "Three"]),
        (["CHAPTER I\nWhat was in it", "CHAPTER II\n\nWe sail"], ["Chapter 1", "Chapter 2"]),
        (["CHAPTER I\n\nIN WHICH A BOX\nARRIVES", "CHAPTER II"], ["Chapter 1", "Chapter 2"]),
    ],
)
def test_the_headings_of_novels(headings, expected):
    text = book(*headings, body=PROSE)
    assert names(text) == expected
    assert text.string == "\n\n".join([PROSE] * len(headings))


def test_the_first_line_of_a_double_spaced_chapter_is_no_title():
    lines = ["The ferry left before the bell had rung for", "Mass, and nobody", "looked up."]
    assert book("CHAPTER I", "CHAPTER II", body="\n\n".join(lines)).string.startswith(lines[0])


def test_chapters_in_a_file_with_no_blank_line():
    paragraph = PROSE.replace("\n\n", " ")
    text = paste("".join(f"Chapter {n}\n{paragraph}\n" for n in (1, 2, 3)))
    assert names(text) == ["Chapter 1", "Chapter 2", "Chapter 3"]


def test_a_signature_opens_no_part_and_a_storys_title_does():
    body = PROSE.replace("\n\n", " ")
    assert names(book("CHAPTER I", "JANE HOLT", "CHAPTER II", body=body)) == [
        "Chapter 1",
        "Chapter 2",
    ]
    tales = book("TALES/", "THE BOX/", "I", "II", "THE KNIFE/", "I", "II", body=body)
    assert [part.name for part in tales.parts if part.level == 1] == ["The Box", "The Knife"]


def test_a_numbered_group_holds_its_numbered_poems():
    text = book("I. LIFE/", "I/", "EBB", "II/", "FLOOD", "II. LOVE/", "I/", "MINE")
    assert [part.level for part in text.parts] == [1, 2, 2, 1, 2]
