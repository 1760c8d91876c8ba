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
