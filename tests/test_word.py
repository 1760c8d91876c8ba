"""Word files against ISO/IEC 29500, and as LibreOffice saves them."""

from pathlib import Path

import formats
import pytest

from workbench import read

MISREAD = Path(__file__).with_name("misread")
FIRST = "The ferry left before the bell had rung. Nobody on the quay looked up from the nets."
SECOND = "By noon the fog had lifted from the sound. We counted the boats and found one short."
VERSES = ["The tide comes in,", "The gulls go out,", "A lantern swings", "And turns about."]


def r(string, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{string}</w:t></w:r>'


def p(content, look="", style=""):
    look += f'<w:pStyle w:val="{style}"/>' if style else ""
    return f"<w:p><w:pPr>{look}</w:pPr>{content if '<' in content else r(content)}</w:p>"


def style(name, look="", base=""):
    base = f'<w:basedOn w:val="{base}"/>' if base else ""
    return f'<w:style w:styleId="{name}"><w:name w:val="{name}"/>{base}{look}</w:style>'


def field(step, code=""):
    instruction = f"<w:r><w:instrText>{code}</w:instrText></w:r>" if code else ""
    return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>{instruction}'


@pytest.fixture
def word(save):
    def opened(body, **parts):
        return read(save(formats.ooxml(body, **parts), "a.docx"))

    return opened


@pytest.mark.parametrize(
    ("name", "first"),
    [
        *((n, FIRST) for n in ("strict", "decimal-spacing", "null-link", "altchunk", "drop-cap")),
        *((n, FIRST) for n in ("numid-zero", "outline-heading")),
        ("deleted-mark", "The ferry left before the bell had rung. Nobody looked up."),
        ("sym", "The ferry left—nobody looked up from the nets."),
        ("ruby", "We sailed to quay and home."),
    ],
)
def test_files_that_were_misread(name, first):
    text = read(MISREAD / f"docx-{name}.docx")
    assert (text.string, text.notices) == (f"{first}\n\n{SECOND}", ())


def test_inherited_spacing_and_outline_levels():
    poem = read(MISREAD / "docx-default-spacing.docx")
    assert [poem.string[a:b].count("\n") + 1 for a, b in poem.stanzas] == [4, 4]
    parts = read(MISREAD / "docx-outline-heading.docx").parts
    assert [part.title for part in parts] == ["The Ferry", "What the fog kept from us."]


CHOICE = "<w:AlternateContent><w:Choice>{0}</w:Choice><w:Fallback>{0}</w:Fallback>"
SAYS_RAIN = {
    "alternatives": CHOICE.format(r("rain")) + "</w:AlternateContent>",
    "a field's result": field("begin", "REF a") + field("separate") + r("rain") + field("end"),
    "a field in a field's code": "".join(
        [field("begin", "IF"), field("begin", "REF a"), field("separate"), r("1"), field("end")]
    )
    + (field("separate") + r("rain") + field("end")),
    "a reference to a note": r("rain")
    + f'<w:fldSimple w:instr=" NOTEREF a">{r("3")}</w:fldSimple>',
    "hidden by a style": r("rain") + r("snow", '<w:rStyle w:val="Secret"/>'),
    "shown in spite of it": r("rain", '<w:rStyle w:val="Secret"/><w:vanish w:val="0"/>'),
    "a format since changed": r("rain", "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>"),
    "raised by a style": r("rain") + r("12", '<w:rStyle w:val="Raised"/>'),
    "moved": f"<w:moveFrom>{r('snow')}</w:moveFrom><w:moveTo>{r('rain')}</w:moveTo>",
    "a control": f"<w:sdt><w:sdtContent>{r('rain')}</w:sdtContent></w:sdt><w:sdt><w:sdtPr>"
    f"<w:showingPlcHdr/></w:sdtPr><w:sdtContent>{r('Click here')}</w:sdtContent></w:sdt>",
    "an equation": r("rain") + f"<w:oMath>{r('x')}</w:oMath>",
    "an optional hyphen": "<w:r><w:t>ra</w:t><w:softHyphen/><w:t>in</w:t></w:r>",
}


@pytest.mark.parametrize("case", SAYS_RAIN)
def test_runs(word, case):
    styles = style("Secret", "<w:rPr><w:vanish/></w:rPr>")
    styles += style("Raised", '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>')
    assert word(p(r("Cold ") + SAYS_RAIN[case] + r(" fell.")), styles=styles).string == (
        "Cold rain fell."
    )


@pytest.mark.parametrize(
    "unseen",
    [
        f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{p('Gone.')}</w:tc></w:tr></w:tbl>",
        p(field("begin", "TOC") + field("separate") + r("One 1")) + p(r("Two 2") + field("end")),
        p(f"<w:r><w:pict><w:txbxContent>{p('In a box.')}</w:txbxContent></w:pict></w:r>"),
        p("Figure 1. A boat.", style="Caption"),
    ],
)
def test_apparatus_is_listed(word, unseen):
    text = word(p(FIRST) + unseen + p(SECOND))
    assert (text.string, len(text.set_aside)) == (f"{FIRST}\n\n{SECOND}", 1)


def test_a_page_break_joins_no_words(word):
    text = word(p('<w:r><w:t>It rained.</w:t><w:br w:type="page"/><w:t>We left.</w:t></w:r>'))
    assert text.string.split() == ["It", "rained.", "We", "left."]


def test_symbols_are_read_or_told_of(word):
    greek = word(p(r("The ") + r("\uf061", '<w:rFonts w:ascii="Symbol"/>') + r(" rays.")))
    assert (greek.string, greek.notices) == ("The α rays.", ())
    unknown = word(p(r("It") + '<w:r><w:sym w:font="Odd" w:char="F03D"/></w:r>' + r("s late.")))
    assert "Letters are missing" in unknown.notices[0]


@pytest.mark.parametrize(
    ("usual", "opening"),
    [
        ("", '<w:spacing w:before="12pt"/>'),
        ("", '<w:spacing w:beforeLines="100"/>'),
        ("", '<w:spacing w:beforeAutospacing="1"/>'),
        ('<w:spacing w:before="200"/><w:contextualSpacing/>', '<w:contextualSpacing w:val="0"/>'),
        ('<w:spacing w:after="60"/>', '<w:spacing w:before="240"/>'),
    ],
)
def test_couplets_parted_by_space(word, usual, opening):
    styles = style("Base", f"<w:pPr>{usual}</w:pPr>") + style("Verse", base="Base")
    body = "".join(p(v, opening * (i % 2 == 0), "Verse") for i, v in enumerate(VERSES * 2))
    assert word(body, styles=styles).string == formats.plain([VERSES[:2], VERSES[2:]] * 2)


def test_nested_headings_with_numbers_that_word_supplies(word):
    levels = "".join(
        f'<w:lvl w:ilvl="{i}"><w:numFmt w:val="{kind}"/>'
        f'<w:lvlText w:val="{name} %{i + 1}"/></w:lvl>'
        for i, (name, kind) in enumerate([("Book", "upperRoman"), ("Chapter", "decimal")])
    )
    numbering = f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
    numbering += '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    number = '<w:pPr><w:numPr><w:ilvl w:val="{}"/><w:numId w:val="1"/></w:numPr></w:pPr>'
    styles = "".join(style(f"heading {i + 1}", number.format(i)) for i in (0, 1))
    book = p(r(""), style="heading 1") + (p(r(""), style="heading 2") + p(FIRST)) * 2
    text = word(book * 2, styles=styles, numbering=numbering)
    assert [(part.level, part.title) for part in text.parts] == [
        (1, "Book I"), (2, "Chapter 1"), (2, "Chapter 2"),
        (1, "Book II"), (2, "Chapter 1"), (2, "Chapter 2"),
    ]  # fmt: skip


def level(depth, text, more=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="decimal"/>{more}'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
    )


def abstract(key, content):
    return f'<w:abstractNum w:abstractNumId="{key}">{content}</w:abstractNum>'


def num(key, definition, overrides=""):
    return f'<w:num w:numId="{key}"><w:abstractNumId w:val="{definition}"/>{overrides}</w:num>'


def item(key, depth=0):
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{key}"/></w:numPr>'


TOP, SECOND_LEVEL = level(0, "%1)"), level(1, "%1.%2)")
FROM_SEVEN = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
# The numbering, each paragraph's list and level, and its label. The first two follow 17.9.10 of
# the standard; LibreOffice 7.4, which ignores lvlRestart, prints the same for the rest.
LISTS = {
    "never restarted": (
        abstract(0, TOP + level(1, "%1.%2)", '<w:lvlRestart w:val="0"/>')) + num(1, 0),
        [(1, 0), (1, 1), (1, 0), (1, 1)],
        "1) 1.1) 2) 2.2)",
    ),
    "restarted by the top level only": (
        abstract(0, TOP + SECOND_LEVEL + level(2, "%3)", '<w:lvlRestart w:val="1"/>')) + num(1, 0),
        [(1, 0), (1, 1), (1, 2), (1, 1), (1, 2), (1, 0), (1, 1), (1, 2)],
        "1) 1.1) 1) 1.2) 2) 2) 2.1) 1)",
    ),
    "two lists share a count": (
        abstract(0, TOP) + abstract(1, TOP) + num(1, 0) + num(2, 0) + num(3, 1),
        [(1, 0), (2, 0), (3, 0), (1, 0)],
        "1) 2) 1) 3)",
    ),
    "an override restarts it once": (
        abstract(0, TOP) + num(1, 0) + num(2, 0, FROM_SEVEN),
        [(1, 0), (2, 0), (2, 0), (1, 0)],
        "1) 7) 8) 9)",
    ),
    "a level is skipped": (
        abstract(0, TOP + SECOND_LEVEL) + num(1, 0),
        [(1, 1), (1, 0), (1, 1)],
        "1.1) 2) 2.1)",
    ),
    "a list style": (
        abstract(0, '<w:styleLink w:val="Outline"/>' + TOP)
        + abstract(1, '<w:numStyleLink w:val="Outline"/>')
        + (num(1, 0) + num(2, 1)),
        [(2, 0), (2, 0)],
        "1) 2)",
    ),
}


@pytest.mark.parametrize("case", LISTS)
def test_the_numbers_of_lists(word, case):
    numbering, items, labels = LISTS[case]
    text = word("".join(p(FIRST, item(*each)) for each in items), numbering=numbering)
    assert text.string.replace(FIRST, "").split() == labels.split()


def test_a_level_that_names_its_style(word):
    linked = [f'<w:pStyle w:val="heading {n}"/>' for n in (1, 2)]
    numbering = abstract(0, level(0, "%1", linked[0]) + level(1, "%1.%2", linked[1])) + num(1, 0)
    styles = style("heading 1", '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>')
    styles += style("heading 2", base="heading 1") + style("Mine", base="heading 2")
    part = p("Ebb", style="heading 1") + p("Fog", style="heading 2") + p(FIRST)
    part += p(r(""), style="Mine") + p(SECOND)
    parts = word(part * 2, styles=styles, numbering=numbering).parts
    assert [part.title for part in parts] == ["1 Ebb", "1.1 Fog", "1.2", "2 Ebb", "2.1 Fog", "2.2"]
    assert [part.number for part in parts] == ["1", "1.1", "1.2", "2", "2.1", "2.2"]


@pytest.mark.parametrize("name", ["heading 1", "Normal"])
def test_a_heading_that_is_only_a_number(word, name):
    numbering = abstract(0, level(0, "%1.")) + num(1, 0)
    text = word((p(r(""), item(1), name) + p(FIRST)) * 2, numbering=numbering)
    assert ([part.number for part in text.parts], text.title) == (["1", "2"], "a")


def test_an_empty_item_of_a_list_is_no_heading(word):
    body = p(FIRST, item(1)) + p(r(""), item(1)) + p(SECOND)
    text = word(body, numbering=abstract(0, TOP) + num(1, 0))
    assert (text.string, text.parts) == (f"1) {FIRST}\n\n{SECOND}", ())


def test_a_style_that_is_based_on_itself(word):
    assert word(p(FIRST, style="A"), styles=style("A", base="A")).string == FIRST


def test_an_embedded_file_that_cannot_be_read_is_told_of(word):
    text = word(p(FIRST) + '<w:altChunk w:id="aFChunk"/>', aFChunk=r"{\rtf1 More words.}")
    assert (text.string, "embedded" in text.notices[0]) == (FIRST, True)


def test_a_document_that_is_mostly_text_boxes_says_so(word):
    text = word(
        p(f"<w:r><w:pict><w:txbxContent>{p(FIRST)}</w:txbxContent></w:pict></w:r>") + p("Ah.")
    )
    assert "text boxes" in text.notices[0]


def test_a_play_by_its_styles(word):
    speech = r("Where is it? ") + r("Rising.", '<w:rStyle w:val="Stage Direction"/>') + r(" Late.")
    body = p("Ann", style="Speaker") + p(speech) + p("She goes.", style="Stage Direction")
    text = word(body + p(r("Boy:", '<w:rStyle w:val="Speaker"/>') + r(" Never.")))
    assert text.string == "Where is it? Late.\n\nNever."
    assert [name for _, name in text.speakers] == ["Ann", "Boy"]
