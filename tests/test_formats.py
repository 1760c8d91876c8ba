import gzip
import textwrap
from functools import partial
from io import BytesIO
from pathlib import Path

import docx
import formats
import pytest
from docx.oxml import parse_xml
from test_pdf import FIRST, SECOND

from workbench import WorkbenchError, find_repetitions, read, read_reading
from workbench.files.limits import MAX_BYTES
from workbench.files.trec import trec_records
from workbench.readers import ReadOptions, read_contents

HERE = Path(__file__).parent
POEM = read()
STANZAS = [[ln.strip() for ln in POEM.string[a:b].split("\n")] for a, b in POEM.stanzas]
PRINTED = {
    "a.pdf": formats.pdf,
    "a.xml": formats.alto,
    "a.hocr": formats.hocr,
    "d.xml": formats.djvu,
}
SAVED = {
    **PRINTED,
    "a.html": formats.html,
    "a.md": formats.markdown,
    "tei.xml": formats.tei,
    "a.epub": formats.epub,
    "a.docx": formats.word,
    "b.docx": partial(formats.word, layout="line breaks"),
    "c.docx": partial(formats.word, layout="spacing"),
}
PROSE = (
    "The harbour master kept a conspicuous ledger of every vessel that had come in on the flood "
    "and gone out on the ebb, and he would show it to anyone who asked. It was a well-known "
    "failing of his that he could not close it again. Visitors missed their boats by it, and "
    "one of them stayed for the whole of a winter and married his eldest daughter."
)


@pytest.mark.parametrize("name", SAVED)
def test_one_poem_in_every_format(save, name):
    text = read(save(SAVED[name](STANZAS), name))
    assert (text.form, text.string) == ("verse", formats.plain(STANZAS))


@pytest.mark.parametrize("name", PRINTED)
def test_pages_are_kept_for_citing(save, name):
    text = read(save(PRINTED[name](STANZAS), name))
    second = list(formats.printed(STANZAS))[1]
    assert [page.name for page in text.pages[:3]] == ["11", "12", "13"]
    assert text.string[text.pages[1].offset :].startswith(second[1][1])
    assert text.cite(0) == "1, p. 11"
    assert "page numbers and running heads" in text.set_aside[0]


@pytest.mark.parametrize("name", PRINTED)
def test_printed_prose_has_its_words_rejoined(save, name):
    lines = textwrap.wrap(PROSE.replace("conspicuous", "con- spicuous").replace("l-k", "l- k"), 31)
    assert any(line.endswith("con-") for line in lines)
    lines = [line.replace("- ", "-") for line in lines]
    text = read(save(PRINTED[name]([lines] * 6), name))
    assert (text.form, text.string) == ("prose", "\n\n".join([PROSE] * 6))


@pytest.mark.parametrize("name", ["a.xml", "a.hocr", "d.xml"])
@pytest.mark.parametrize("hyphen", ["\u00ad", "¬"])
def test_the_hyphens_of_ocr(save, name, hyphen):
    lines = [f"It was on a Monday that they an{hyphen}", "nounced it."]
    text = read(save(PRINTED[name]([lines]), name), form="prose", headings=False)
    assert "they announced it." in text.string


@pytest.mark.parametrize(
    ("body", "string"),
    [
        ("<l>Cold rain<note>Ed.</note> falls</l>", "Cold rain falls"),
        ("<l>Cold <choice><sic>rian</sic><corr>rain</corr></choice></l>", "Cold rain"),
        ("<l><app><rdg>Warm</rdg><lem>Cold</lem></app> rain</l>", "Cold rain"),
        ("<l>Cold <subst><del>snow</del><add>rain</add></subst></l>", "Cold rain"),
        ("<l>Cold <lb/>rain&mdash;<hi>f</hi>alls</l>", "Cold rain—falls"),
        (
            '<p>Cold rain con-\n <lb break="no"/>\n tinues.</p><p>Yes.</p>',
            "Cold rain continues.\n\nYes.",
        ),
        ("<sp><speaker>Al</speaker><l>Cold <stage>Aside</stage>rain</l></sp>", "Cold rain"),
    ],
)
def test_tei(save, body, string):
    source = f"<TEI><teiHeader><p>Header</p></teiHeader><text><body>{body}</body></text></TEI>"
    assert read(save(source, "a.xml")).string == string


def test_a_tei_fragment_with_numbers_and_speakers(save):
    source = """<lg><sp who="#al"><l n="1.2.40">Cold rain falls</l></sp>
    <sp><speaker>Bo.</speaker><l n="1.2.41">On the <said who="Cy">empty</said> quay</l></sp></lg>"""
    text = read(save(source))
    assert (text.printed_numbers, text.cite(20)) == ((40, 41), "1.2.41")
    spoken = [(text.string[offset:][:4], name) for offset, name in text.speakers]
    assert spoken == [("Cold", "al"), ("On t", "Bo"), ("empt", "Cy"), ("quay", "Bo")]


def test_the_catalogues_tei(need):
    need("tempest", "persuasion")
    play, novel = read("tempest"), read("persuasion")
    assert (play.form, len(play.lines), novel.form, len(novel.sections)) == (
        "verse",
        2306,
        "prose",
        24,
    )
    assert "PROSPERO" not in play.string
    assert "Prospero" in {name for _, name in play.speakers}


def test_malformed_xml_is_mended_with_a_notice_or_refused_with_its_line(save):
    text = read(save("<TEI><lg>\n<l>Cold <hi>rain</l>\n</lg></TEI>", "a.xml"))
    assert (text.string, "line 2" in text.notices[0]) == ("Cold rain", True)
    with pytest.raises(WorkbenchError, match="at line 3"):
        read(save("<TEI><lg>\n<l>Cold rain</l>\n<l>salt & tar</l></lg></TEI>", "a.xml"))


def test_a_document_opens_no_other_file(save):
    other = save("private words", "other.txt").as_uri()
    entities = save('<!ENTITY x "private words">', "other.dtd").as_uri()
    for doctype in (f'[<!ENTITY x SYSTEM "{other}">]', f'SYSTEM "{entities}"'):
        with pytest.raises(WorkbenchError, match="'x'"):
            read(save(f"<!DOCTYPE TEI {doctype}><TEI><l>Cold &x;</l></TEI>", "a.xml"))


def test_a_declared_encoding(save):
    source = '<?xml version="1.0" encoding="ISO-8859-7"?><TEI><l>μηνιν αειδε θεα</l></TEI>'
    assert read(save(source.encode("iso8859-7"), "a.xml")).string == "μηνιν αειδε θεα"


def test_word_with_tracked_changes(save):
    document = docx.Document()
    document.add_heading("Quay")
    paragraph = document.add_paragraph("Cold ")._p
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    paragraph.append(parse_xml(f"<w:del {space}><w:r><w:delText>snow</w:delText></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {space}><w:r><w:t>rain.</w:t></w:r></w:ins>"))
    document.save(saved := BytesIO())
    text = read(save(saved.getvalue(), "a.docx"))
    assert (text.title, text.string, text.set_aside[0]) == (
        "Quay",
        "Cold rain.",
        "1 tracked deletion",
    )


def test_markdown(save):
    source = "# Quay\n\n*Cold* [rain](x)[^1] <script> falls.\n\n[^1]: An editor's note.\n"
    text = read(save(source, "a.md"))
    assert (text.title, text.string) == ("Quay", "Cold rain <script> falls.")


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", "- Check the oil.\n- Check the tyres.\n- Check the lamps."),
        ("a.html", "<ul><li>Check the oil.<li>Check the tyres.<li>Check the lamps.</ul>"),
    ],
)
def test_a_marked_up_list_is_not_deliberate(save, name, source):
    found = find_repetitions(save(source, name), all=True)
    assert {repetition.intentional for repetition in found} == {False}


def test_trec_records_survive_a_broken_one():
    stream = b"""<DOC>\n<DOCNO> A </DOCNO>\n<FEEDNO>1</FEEDNO>\n<DOCHDR>\n</DOCHDR>\n<p>Rain.</DOC>
<DOC>\nB</DOCNO>\n</DOC>\n<DOC>\n<DOCNO>C</DOCNO>\n<DOC>\n<DOCNO>D</DOCNO>
<DOCHDR>\nContent-Type: text/html; charset=koi8-r\n</DOCHDR>\n\xc4\xc1\n</DOC>\n"""
    records = list(trec_records(gzip.open(BytesIO(gzip.compress(stream)))))  # noqa: SIM115
    assert [(r.name, bool(r.fault)) for r in records] == [
        ("A", False), ("record 2", True), ("C", True), ("D", False)
    ]  # fmt: skip
    texts = [
        read_contents(records[i].data, "r", ReadOptions(format="trec-record")).string
        for i in (0, 3)
    ]
    assert texts == ["Rain.", "да"]


LOCK = {"META-INF/encryption.xml": '<e><CipherReference URI="in/z.xhtml"/></e>'}
REFUSED = {
    "deep.xml": (lambda: "<TEI>" + "<div>" * 5000, "limit of 256"),
    "deep.html": (lambda: "<div>" * 5000 + "rain", "nested too deeply"),
    "deep.md": (lambda: "> " * 5000 + "rain", "limit of 50"),
    "deep.tex": (lambda: "{" * 5000 + "rain", "too deeply"),
    "other.xml": (lambda: "<rss><item>rain</item></rss>", "<rss>"),
    "empty.xml": (lambda: "", "empty"),
    "large.epub": (lambda: formats.zipped({"a": bytes(MAX_BYTES + 1)}), "would unpack"),
    "locked.epub": (lambda: formats.epub(STANZAS, LOCK), "copy-protected"),
    "text.docx": (lambda: "Cold rain", "not a Word document"),
    "zip.docx": (lambda: formats.zipped({"a": "rain"}), "not a Word document"),
    "text.pdf": (lambda: "Cold rain", "no PDF"),
    "pdf.txt": (lambda: formats.pdf(STANZAS[:1]), r"is a PDF.*\.pdf"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusals(save, name):
    content, message = REFUSED[name]
    with pytest.raises(WorkbenchError, match=message):
        read(save(content(), name))


@pytest.mark.parametrize("name", ["a.html", "tei.xml", "a.epub", "a.docx", "a.pdf"])
def test_a_text_past_the_limit_is_refused_before_it_is_read(save, monkeypatch, name):
    for module in ("files.limits", "readers.formats.printed.pdf"):
        monkeypatch.setattr(f"workbench.{module}.MAX_CHARACTERS", len(POEM.string) // 2)
    with pytest.raises(WorkbenchError, match="longer than the limit"):
        read(save(SAVED[name](STANZAS), name))


def test_tags_scripts_and_indentation_do_not_count_towards_the_limit(save, monkeypatch):
    monkeypatch.setattr("workbench.files.limits.MAX_CHARACTERS", 30)
    long = "x" * 50
    page = f"<style>{long}</style><!-- <b>{long} --><p id='{long}'>{' ' * 50}{'&eacute;' * 9} rain"
    assert read(save(page, "a.html")).string == "é" * 9 + " rain"


def test_a_scan_needs_ocr(tmp_path):
    formats.Figure().savefig(tmp_path / "scan.pdf")
    with pytest.raises(WorkbenchError, match="no text layer"):
        read(tmp_path / "scan.pdf")


@pytest.mark.browser
def test_a_pdf_with_drop_capitals_note_marks_and_a_heading_on_a_new_page(page, save):
    ending = " and the clerks were told to leave the harbour books alone on slow afternoons" * 4
    paragraphs = [f"{opening}{ending}." for opening in ("It rained,", "I woke,", "Boats came,")]
    marked = [text.replace(",", f",<sup>{n}</sup>") for n, text in enumerate(paragraphs, start=1)]
    page.set_content("<p>{}<p>{}<h2>CHAPTER II</h2><p>{}".format(*marked))
    page.add_style_tag(content="p::first-letter { float: left; font-size: 3.2em; line-height: 1 }")
    page.add_style_tag(content="h2 { break-before: page }")
    text = read(save(page.pdf(), "book.pdf"))
    assert text.string == "\n\n".join(paragraphs)
    assert (text.headings, "3 note marks" in text.set_aside) == ({3: "CHAPTER II"}, True)


def test_html_whose_style_keeps_its_line_ends(save):
    page = save('<p style="white-space: pre-wrap">Cold rain\nFalls\n\nOn tar</p>', "poem.html")
    assert read(page).string == "Cold rain\nFalls\n\nOn tar"


def test_contents_in_roman_numerals_are_not_deliberate(save):
    rows = ["I. In which we sail", "II. In which we sink", "III. In which we swim ashore"]
    found = find_repetitions(save("\n".join(rows)), all=True)
    assert {repetition.intentional for repetition in found} == {False}


@pytest.mark.parametrize("kind", ["docx", "pdf"])
def test_files_that_libreoffice_saved(kind):
    """The poem has line numbers. The story has two columns, drop capitals, notes and comments."""
    names = ("poem", "story")
    poem, story = (read(HERE / "office" / f"{n}.{kind}") for n in names)
    assert (poem.title, poem.string) == (POEM.title, formats.plain(STANZAS))
    assert [part.level for part in story.parts] == [1, 2, 2] * 2
    assert story.string.split("\n\n") == [SECOND, FIRST.partition(" My aunt")[0], *[SECOND] * 8] * 4


@pytest.mark.parametrize(
    "stored", sorted(HERE.glob("released/formats/*.json")), ids=lambda path: path.stem
)
def test_a_reading_of_version_1_keeps_its_words_in_a_file_that_is_now_read_better(stored):
    """Version 0.1 stored these, with each voice named after the words at which it begins."""
    text = read(next(HERE.glob(f"*/{stored.stem}")))
    turns = read_reading(stored, text).boundaries[1:]
    assert [text.string.startswith(turn.voice, turn.offset) for turn in turns] == [True, True]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_trec_record_is_read_whatever_ends_its_lines(line_end, save):
    record = "<DOC>\n<DOCNO>{}</DOCNO>\n<TEXT>\nThe tide came in at {}.\n</TEXT>\n</DOC>\n"
    records = record.format("A", "noon") + record.format("B", "dusk")
    text = read(save(records.replace("\n", line_end), "posts.trec"))
    assert text.string == "The tide came in at noon.\n\nThe tide came in at dusk."
