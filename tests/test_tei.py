"""TEI, by its guidelines."""

from pathlib import Path

import pytest

from workbench import find_voices, read
from workbench.annotations.reading import Boundary, reading_of
from workbench.display.xml_export import tei_bytes
from workbench.readers import ReadOptions, read_contents
from workbench.text.words import WORD_PATTERN

MISREAD = Path(__file__).with_name("misread")


def tei(body, header="", **how):
    source = f"<TEI><teiHeader>{header}</teiHeader><text><body>{body}</body></text></TEI>"
    return read_contents(source.encode(), "a.xml", ReadOptions(**how))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("tokens", "I’ll go, she said."),
        ("said", "“Where is the ferry?” she asked. “It is late,” said the boy."),
        ("lb-soft", "and nobody on the quay looked up from the nets. By noon the fog"),
        ("lb-soft", "the fishing boats"),
        (
            "app",
            "comes in across the sand,\nThe Captain goes to sea,\nA lantern swings on either hand",
        ),
        ("stage-in-speech", "the net like this and drop it"),
    ],
)
def test_words(name, words):
    assert words in read(MISREAD / f"tei-{name}.xml").string


@pytest.mark.parametrize(
    ("name", "numbers"), [("part", (1, 2, 2, 2, 3, 4, 5)), ("div-n", (1, 2, 1, 2)), ("gap", (1, 3))]
)
def test_line_numbers(name, numbers):
    assert read(MISREAD / f"tei-{name}.xml").printed_numbers == numbers


def test_a_gap_leaves_one_word_and_a_notice():
    text = read(MISREAD / "tei-gap.xml")
    assert WORD_PATTERN.findall(text.string)[:3] == ["The", "lanˑern", "swings"]
    assert "2 gaps" in text.notices[0] and "note" not in " ".join(text.set_aside)


def test_two_people_of_one_name():
    names = [mark.name for mark in read(MISREAD / "tei-same-name.xml").speakers]
    assert names == ["First Sailor", "Second Sailor", "First Sailor"]
    people = (
        '<person xml:id="a"><name>Boy</name></person><person xml:id="b"><name>Boy</name></person>'
    )
    text = tei(
        '<sp who="#a"><p>Go.</p></sp><sp who="#b"><p>No.</p></sp><sp who="a b"><p>Oh.</p></sp>',
        people,
    )
    assert [mark.name for mark in text.speakers] == ["Boy (1)", "Boy (2)", "Boy (1) & Boy (2)"]


@pytest.mark.parametrize(
    ("name", "speakers"),
    [
        ("names", ["Ann Hale", "Bob", "Ann Hale"]),
        ("joint-speakers", ["Ann", "Bob", "Ann & Bob", "Ann", "Ann & Bob"]),
        ("label-diary", []),
    ],
)
def test_speakers_of_files_that_were_misread(name, speakers):
    assert [mark.name for mark in read(MISREAD / f"tei-{name}.xml").speakers] == speakers


def speech(who, label=""):
    return f'<sp who="{who}"><speaker>{label}</speaker><p>Row on.</p></sp>'


CAST = (
    '<person xml:id="a"><persName>Ann<note>A widow.</note></persName></person>'
    '<castItem xml:id="b"><role>Bob</role><roleDesc>her son</roleDesc></castItem>'
    '<person xml:id="c"><sex>male</sex></person>'
    '<personGrp xml:id="d"><name>Cy &amp; Sons</name></personGrp>'
)


@pytest.mark.parametrize(
    ("body", "speakers"),
    [
        (speech("#b #a #b") + speech("cast.xml#b psn:d"), ["Ann & Bob", "Bob & Cy and Sons"]),
        (speech("#c", "COOK.") + speech("c #a"), ["Cook", "Ann & Cook"]),
        (speech("#x1", "Eve:") + speech("#Harriet", "Har."), ["Eve", "Harriet"]),
        (speech("y") + speech("x") + speech("x y"), ["y", "x", "y & x"]),
        (speech("Mrs Hale") + speech("#Old Tom #a"), ["Mrs Hale", "Ann & Old Tom"]),
        (
            speech("#b", "B.") + speech("", "EVE") + speech("", "EVE and B."),
            ["Bob", "Eve", "Bob & Eve"],
        ),
        (speech("#a") + speech(""), ["Ann", "unnamed"]),
        ('<u who="#a">Row on.</u><u who="#b">No.</u>', ["Ann", "Bob"]),
    ],
)
def test_who_speaks(body, speakers):
    assert [mark.name for mark in tei(body, CAST).speakers] == speakers


def test_an_introduction_keeps_the_number_that_the_edition_gives_it():
    chapter = '<div type="chapter" n="{}"><head>{}</head><p>It rained.</p></div>'
    text = tei(chapter.format(1, "Introductory") + chapter.format(2, "Ebb"))
    assert [part.number for part in text.parts] == ["1", "2"]


def test_a_label_in_prose_is_the_authors():
    string = read(MISREAD / "tei-label-diary.xml").string
    assert string.startswith("Our new lodger") and "\n\nMay 2.—Rain all day." in string


def test_a_conclusion_among_numbered_chapters_takes_no_number():
    names = [part.name for part in read(MISREAD / "tei-conclusion-number.xml").parts]
    assert names == ["Part 1", "Chapter 1", "Chapter 2", "Part 2", "Chapter 3", "Conclusion"]


@pytest.mark.parametrize(
    ("heads", "numbers"),
    [
        (["Preface", "Ebb", "The Argument", "Flood", "Postscript"], ["", "1", "2", "3", ""]),
        (["Chapter 7", "At Sea", "Chapter 8", None], ["7", "", "8", "9"]),
    ],
)
def test_chapters_are_counted_as_the_edition_counts_them(heads, numbers):
    heads = [f"<head>{head}</head>" if head else "" for head in heads]
    text = tei("".join(f'<div type="chapter">{head}<p>It rained.</p></div>' for head in heads))
    assert [part.number for part in text.parts] == numbers


@pytest.mark.parametrize(
    ("body", "string"),
    [
        ("<p><w>Go</w>\n<pc>(</pc>\n<w>now</w>\n<pc>)</pc>\n<pc>.</pc></p>", "Go (now)."),
        ('<p><w>can</w> <w join="left">not</w> <w>go</w></p>', "cannot go"),
        ("<p><w>to</w>\n<pc>-</pc>\n<w>day</w>\n<c> </c>\n<w>then</w></p>", "to-day then"),
        ('<p>no<g ref="char:EOLhyphen"/>\nbody came</p>', "nobody came"),
        ("<p>“<said>Go home.</said>” She <said>went</said>.</p>", "“Go home.” She went."),
        ("<p><said>He said <q>Go!</q> to me. </said>I went.</p>", "“He said ‘Go!’ to me.” I went."),
        ('<p>She said <said direct="false">That it rained.</said></p>', "She said That it rained."),
        ('<p>We <gap extent="2 words"/> home.</p>', "We […] home."),
        ('<p>We left.</p><gap reason="sampling"/><p>We came.</p>', "We left.\n\nWe came."),
        (
            "<p>We <restore><del>never</del></restore> went.</p>",
            "We never went.",
        ),
        (
            "<p>The <expan>Cap<am>~</am><ex>tain</ex></expan><ref>1</ref> left<space/>us.</p>",
            "The Captain left us.",
        ),
        (
            "<p>The <ruby><rb>quay</rb><rt>kee</rt></ruby> shone<stage>Rain</stage>wet.</p>",
            "The quay shone wet.",
        ),
        (
            '<lg xml:id="r"><l>Row on</l><l>Row</l></lg><lg copyOf="#r"/>',
            "Row on\nRow\n\nRow on\nRow",
        ),
        ("<sp><p>Go.</p><stage>He goes.</stage><p>Gone.</p></sp>", "Go.\n\nGone."),
        ('<u who="#a">Row<pause/>on.</u><u who="#b">No.</u>', "Row on.\n\nNo."),
        ("<p>We ro<subst>\n <del>d</del>\n <add>w</add>\n</subst>ed.</p>", "We rowed."),
        ("<p>An <w>\n<m>un</m>\n<m>kind</m>\n</w> sea.</p>", "An unkind sea."),
        (
            "<p>We ro<corr>\n <hi>w</hi>\n</corr>ed <hi><w>far</w> <w>out</w></hi>.</p>",
            "We rowed far out.",
        ),
        ("<p><roleName>Lady</roleName><surname>Hale</surname> left.</p>", "Lady Hale left."),
        (
            "<p>Go ( she said) to “ the <hi>quay </hi>” <note>Ed.</note>, now.</p>",
            "Go (she said) to “the quay”, now.",
        ),
        ("<p>„Komm“ she said.</p>", "„Komm“ she said."),
        ("<p>To<name>\n<hi>Ann</hi>\n</name>now.</p>", "To Ann now."),
        ("<p>„<hi>Komm</hi>“ she said.</p>", "„Komm“ she said."),
        (
            "<p>“<persName>\n<forename>Ann</forename>\n<surname>Lee</surname>\n</persName>’s”</p>",
            "“Ann Lee’s”",
        ),
        pytest.param(
            "<sp>" + "<p>row</p><stage>He rows.</stage>" * 400 + "</sp>",
            " ".join(["row"] * 400),
            id="a sentence that is often interrupted",
        ),
        ('<p><label place="margin">Rain</label>We left.</p><label>Song</label>', "We left."),
        (
            '<l>Read.</l><l><q><lb n="2"/>Come <lb n="3"/>at <lb n="4"/>once.</q></l>'
            "<l>I will go to her tonight.</l>",
            "Read.\n\n“Come\nat\nonce.”\n\nI will go to her tonight.",
        ),
    ],
)
def test_the_rest_of_each_kind(body, string):
    assert tei(body).string == string


def test_a_poem_may_be_the_root():
    source = b'<!-- A fragment --><lg type="poem"><l>Row on</l></lg>'
    assert read_contents(source, "a.xml", ReadOptions()).string == "Row on"


def test_pages_within_one_long_paragraph_of_printed_lines():
    row = "and the ferry came in with its conspicu-<lb/>ous lamps<lb/>"
    text = tei("<p>" + "".join(f'<pb n="{n}"/>{row}' for n in range(3000)) + '<lb break="no"/></p>')
    words = "and the ferry came in with its conspicuous lamps"
    assert text.string == " ".join([words] * 3000)
    assert text.pages == tuple((n * (len(words) + 1), str(n)) for n in range(3000))


def test_divisions_with_and_without_heads():
    scene = '<div type="scene">{}<sp><l>Cold rain</l><l>falls</l></sp></div>'
    play = tei(
        f'<div type="act" n="1">{scene.format("")}{scene.format("<head>The quay</head>")}</div>'
        f'<div type="act" n="2"><head>Act the Second</head><head>Night</head>'
        f"{scene.format('<head>Scene 1</head>')}</div>"
    )
    assert [(p.number, p.level) for p in play.parts] == [
        ("1", 1),
        ("1.1", 2),
        ("1.2", 2),
        ("2", 1),
        ("2.1", 2),
    ]
    assert play.place(len(play.string)) == "2.1.2"


def test_sections_are_one_work_and_poems_or_stories_are_many():
    body = '<div type="{0}" n="1"><head>Ebb</head>{1}</div>'
    body += '<div type="{0}" n="2"><head>Flood</head>{1}</div>'
    verse, prose = "<lg><l>Cold rain</l><l>falls</l></lg>", "<p>It rained.</p>"
    kinds = [("section", verse), ("poem", verse), ("chapter", prose), ("story", prose)]
    assert [len(tei(body.format(*kind)).works) for kind in kinds] == [1, 2, 1, 2]
    one = "<TEI><teiHeader><titleStmt><title>{}</title></titleStmt></teiHeader>"
    one += "<text><p>It rained.</p></text></TEI>"
    corpus = read_contents(
        f"<teiCorpus>{one.format('Ebb')}{one.format('Flood')}</teiCorpus>".encode(),
        "a.xml",
        ReadOptions(),
    )
    assert [(part.name, part.is_work) for part in corpus.parts] == [("Ebb", True), ("Flood", True)]


def test_our_own_tei_reads_back_as_it_was():
    text = read()
    turns = [Boundary(each.start, each.voice) for each in find_voices(text).segments]
    again = read_contents(tei_bytes(reading_of(text, "Ann", turns), [], ""), "a.xml", ReadOptions())
    assert again.string.split() == text.string.split()
    assert [part.name for part in again.parts] == [part.name for part in text.parts]
