"""Word documents, through python-docx, as they read with every tracked change accepted."""

from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from statistics import mode
from typing import Any, NamedTuple

import docx
from docx.oxml.ns import qn

from workbench.readers.draft import Draft, Line, is_note_mark, split_lines
from workbench.readers.limits import unpacked
from workbench.readers.plain import strip_printers_matter
from workbench.text.model import counted

_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_APPARATUS = {
    **dict.fromkeys([qn("w:footnoteReference"), qn("w:endnoteReference")], "note"),
    **dict.fromkeys([qn("w:del"), qn("w:moveFrom")], "tracked deletion"),
    **dict.fromkeys([qn("w:drawing"), qn("w:pict")], "picture or text box"),
    qn("w:commentReference"): "comment",
}
_PLURALS = {
    "picture or text box": "pictures and text boxes",
    "line of contents": "lines of contents",
}
_MOST_CELLS = 64
_PROPERTIES = (qn("w:pPr"), qn("w:rPr"))


class _Paragraph(NamedTuple):
    text: str
    style: str
    is_item: bool
    before: int
    after: int


def _text(element: Any, left_out: Counter[str]) -> str:
    if element.tag in _APPARATUS:
        left_out[_APPARATUS[element.tag]] += 1
        return ""
    if element.tag == qn("w:r") and (look := element.rPr) is not None:
        if look.vanish is not None and look.vanish.val:
            left_out["hidden passage"] += 1
            return ""
        if look.superscript and is_note_mark(element.text):
            left_out["note mark"] += 1
            return ""
    if element.tag == qn("w:t"):
        return element.text or ""
    if element.tag in _CHARACTERS:
        return "" if element.get(qn("w:type")) == "page" else _CHARACTERS[element.tag]
    return "".join(_text(child, left_out) for child in element if child.tag not in _PROPERTIES)


def _spacing(paragraph: Any, style: Any, side: str) -> int:
    """The space before or after a paragraph, or -1 if it is the document's usual one."""
    given = (getattr(e.pPr, side, None) for e in (paragraph, getattr(style, "element", paragraph)))
    return next((int(space) for space in given if space is not None), -1)


def _same_line(paragraph: Any) -> list[Any]:
    """A paragraph alone or, in a table row with one to each cell, all those of the row."""
    if (row := next(paragraph.iterancestors(qn("w:tr")), None)) is None:
        return [paragraph]
    cells = list(islice(row.iter(qn("w:p")), _MOST_CELLS))
    return cells if len(cells) == len(row.findall(qn("w:tc"))) else [paragraph]


def _paragraphs(document: Any, left_out: Counter[str]) -> Iterator[_Paragraph]:
    styles = {style.style_id: style for style in document.styles}
    for paragraph in document.element.body.iter(qn("w:p")):
        cells = _same_line(paragraph)
        is_apparatus = any(above.tag in _APPARATUS for above in paragraph.iterancestors())
        if paragraph is cells[0] and not is_apparatus:
            style = styles.get(paragraph.style)
            style_name = (getattr(style, "name", None) or "").lower()
            is_numbered = paragraph.pPr is not None and paragraph.pPr.numPr is not None
            yield _Paragraph(
                "\t".join(filter(None, (_text(cell, left_out) for cell in cells))),
                style_name,
                is_numbered or "list bullet" in style_name,
                _spacing(paragraph, style, "spacing_before"),
                _spacing(paragraph, style, "spacing_after"),
            )


def read_word(data: bytes, name: str, find_headings: bool = True) -> Draft:
    """A line for each paragraph, with a blank line after it, and another for any wider space."""
    left_out: Counter[str] = Counter()
    with unpacked(data, name, "a Word document (.docx)"):
        paragraphs = list(_paragraphs(docx.Document(BytesIO(data)), left_out))
    usual_before = max(0, mode([p.before for p in paragraphs] or [0]))
    usual_after = max(0, mode([p.after for p in paragraphs] or [0]))
    draft = Draft([])
    for text, style, is_item, before, after in paragraphs:
        if style.startswith("toc"):
            left_out["line of contents"] += 1
        elif style.startswith(("heading", "title", "subtitle")) and text.strip():
            heading = " ".join(text.split())
            draft.title = draft.title if draft.lines else heading
            draft.lines += [Line(), Line(heading, is_heading=True), Line()]
        else:
            draft.lines += [Line() for _ in range(before > usual_before)]
            draft.lines += split_lines(f"• {text}" if is_item and text.strip() else text)
            draft.lines += [Line() for _ in range(1 + (after > usual_after))]
    draft.set_aside += [counted(n, kind, _PLURALS.get(kind, "")) for kind, n in left_out.items()]
    has_headings = any(line.is_heading for line in draft.lines)
    return strip_printers_matter(draft, find_headings and not has_headings)
