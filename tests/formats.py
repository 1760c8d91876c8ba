"""One list of stanzas, saved in each format."""

import zipfile
from html import escape
from io import BytesIO
from math import cos, radians, sin

import docx
from docx.shared import Pt
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

ROWS_TO_A_PAGE = 37


def plain(stanzas):
    return "\n\n".join(map("\n".join, stanzas))


def html(stanzas):
    body = "".join(f"<p>{'<br/>'.join(map(escape, stanza))}</p>" for stanza in stanzas)
    return f"<html><body>{body}</body></html>"


def markdown(stanzas):
    return "---\ntitle: Poem\n---\n\n" + "\n\n".join(map("  \n".join, stanzas))


def tei(stanzas):
    groups = ("".join(f"<l>{escape(line)}</l>\n" for line in stanza) for stanza in stanzas)
    body = "".join(f"<lg>{group}</lg>" for group in groups)
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{body}</body></text></TEI>'


def word(stanzas, layout="empty paragraphs"):
    document = docx.Document()
    for stanza in stanzas:
        for line in ["\n".join(stanza)] if layout == "line breaks" else stanza:
            last = document.add_paragraph(line)
        if layout == "empty paragraphs":
            document.add_paragraph()
        elif layout == "spacing":
            last.paragraph_format.space_after = Pt(18)
    document.save(saved := BytesIO())
    return saved.getvalue()


def zipped(files):
    with zipfile.ZipFile(saved := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()


def epub(stanzas, extra=()):
    package = """<package xmlns:dc="urn:dc"><metadata><dc:title>Poem</dc:title></metadata><manifest>
    <item id="b" href="a%20b.xhtml"/><item id="a" href="z.xhtml"/>
    <item id="nav" href="nav.xhtml" properties="nav"/></manifest>
    <spine><itemref idref="nav"/><itemref idref="a"/><itemref idref="b"/></spine></package>"""
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="in/p.opf"/></container>',
            "in/p.opf": package,
            "in/nav.xhtml": html([["Contents of the book"]]),
            "in/a b.xhtml": html(stanzas[2:]),
            "in/z.xhtml": html(stanzas[:2]),
            **dict(extra),
        }
    )


def ooxml(body, **parts):
    """A Word file from the XML of its body and of other parts, each named by its relationship."""
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    link = '<Relationship Id="{0}" Type="urn:x/{0}" Target="{1}"/>'
    main = link.format("officeDocument", "/Word/main.xml")
    links = "".join(link.format(name, f"{name}.xml") for name in parts)
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{main}</Relationships>",
            "word/_rels/main.xml.rels": f"<Relationships>{links}</Relationships>",
            "word/main.xml": f"<w:document {space}><w:body>{body}</w:body></w:document>",
            **{
                f"word/{name}.xml": f"<w:{name} {space}>{part}</w:{name}>" if "<" in part else part
                for name, part in parts.items()
            },
        }
    )


def _navigation(contents, entry):
    return "".join(entry.format(a, b, _navigation(below, entry)) for a, b, below in contents)


def book(pages, contents=(), version=3, files=()):
    """An EPUB of pages "0.xhtml" and so on. An entry of its contents is (title, link, entries)."""
    items = "".join(f'<item id="p{n}" href="{n}.xhtml"/>' for n in range(len(pages)))
    spine = "".join(f'<itemref idref="p{n}"/>' for n in range(len(pages)))
    items += '<item href="nav.xhtml" properties="nav"/>' if version == 3 else '<item href="a.ncx"/>'
    listed = _navigation(contents, '<li><a href="{1}">{0}</a><ol>{2}</ol></li>')
    point = '<navPoint><navLabel><text>{0}</text></navLabel><content src="{1}"/>{2}</navPoint>'
    page = '<html><head><link rel="stylesheet" href="book.css"/></head><body>{}</body></html>'
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="p.opf"/></container>',
            "p.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
            "nav.xhtml": page.format(f'<nav epub:type="toc"><ol>{listed}</ol></nav>'),
            "a.ncx": f"<ncx><navMap>{_navigation(contents, point)}</navMap></ncx>",
            **{f"{n}.xhtml": page.format(body) for n, body in enumerate(pages) if body},
            **dict(files),
        }
    )


def drawn(lines, degrees=0):
    """A PDF of one page, whose lines are (text, left, baseline, size) and perhaps an angle."""

    def turned(angle):
        c, s = cos(radians(angle)), sin(radians(angle))
        return f"{c:.3f} {s:.3f} {-s:.3f} {c:.3f}"

    stream = f"{turned(degrees)} 400 400 cm 1 0 0 1 -400 -400 cm " + " ".join(
        f"BT /F {size} Tf {turned(sum(angle))} {left} {foot} Tm ({text}) Tj ET"
        for text, left, foot, size, *angle in lines
    )
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 800 800]/Rotate {degrees}/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>>>>>>>",
        f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
    ]
    numbered = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, start=1))
    return f"%PDF-1.4\n{numbered}trailer<</Root 1 0 R>>\n%%EOF"


def printed(stanzas):
    """Pages of (row, line), each with a running head and a number, from page 11."""
    rows = plain(stanzas).split("\n")
    for number, start in enumerate(range(0, len(rows), ROWS_TO_A_PAGE), start=11):
        lines = enumerate(rows[start : start + ROWS_TO_A_PAGE], start=3)
        yield [(0, "POEMS"), *(row for row in lines if row[1]), (ROWS_TO_A_PAGE + 5, str(number))]


def pdf(stanzas):
    with rc_context({"pdf.fonttype": 42}), PdfPages(saved := BytesIO()) as pages:
        for page in printed(stanzas):
            figure = Figure(figsize=(8, 11))
            for row, line in page:
                figure.text(0.1, 0.95 - row / 50, line, fontsize=10, parse_math=False)
            pages.savefig(figure)
    return saved.getvalue()


def _ocr(stanzas, page_form, line_form, word_form):
    def line(row, text):
        box = {"top": 40 * row, "foot": 40 * row + 30, "right": 20 * len(text)}
        words = (word_form.format(word=escape(word), **box) for word in text.split())
        return line_form.format(words=" ".join(words), **box)

    return "".join(page_form.format("".join(line(*r) for r in page)) for page in printed(stanzas))


def alto(stanzas):
    line = '<TextLine HPOS="0" WIDTH="{right}" VPOS="{top}" HEIGHT="30">{words}</TextLine>'
    page = "<Page><PrintSpace><TextBlock>{}</TextBlock></PrintSpace></Page>"
    pages = _ocr(stanzas, page, line, '<String CONTENT="{word}"/>')
    return f'<?xml version="1.0"?><alto xmlns="urn:alto"><Layout>{pages}</Layout></alto>'


def hocr(stanzas):
    line = '<span class="ocr_line" title="bbox 0 {top} {right} {foot}">{words}</span>'
    word = '<span class="ocrx_word">{word}</span>'
    return f"<html><body>{_ocr(stanzas, '<div class=ocr_page>{}</div>', line, word)}</body></html>"


def djvu(stanzas):
    word = '<WORD coords="0,{foot},{right},{top}">{word}</WORD>'
    pages = _ocr(
        stanzas, "<OBJECT><PARAGRAPH>{}</PARAGRAPH></OBJECT>", "<LINE>{words}</LINE>", word
    )
    return f'<!DOCTYPE DjVuXML SYSTEM "absent.dtd"><DjVuXML><BODY>{pages}</BODY></DjVuXML>'
