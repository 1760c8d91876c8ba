"""Word as version 1 read it."""

from collections.abc import Iterator
from statistics import mode
from typing import Any

from workbench.files.limits import unpacked
from workbench.readers.draft import Draft, Line, is_note_mark, split_lines
from workbench.readers.formats.plain import strip_printers_matter
from workbench.readers.formats.word.document import Package
from workbench.readers.formats.word.styles import Properties, integer, is_on, properties_of
from workbench.readers.options import ReadOptions

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_APPARATUS = ("del", "moveFrom", "drawing", "pict")


def _text(element: Any) -> str:
    look = properties_of(element.find("rPr")) if element.tag == "r" else {}
    if element.tag in (*_APPARATUS, "pPr", "rPr", "oMath") or is_on(look, "vanish.val"):
        return ""
    if element.tag in _CHARACTERS:
        return "" if element.get("type") == "page" else _CHARACTERS[element.tag]
    text = element.text or "" if element.tag == "t" else "".join(map(_text, element))
    return "" if look.get("vertAlign.val") == "superscript" and is_note_mark(text) else text


def _paragraphs(body: Any, styles: dict[str, Properties]) -> Iterator[tuple[str, Properties]]:
    for paragraph in body.iter("p"):
        cells = [paragraph]
        if (row := next(paragraph.iterancestors("tr"), None)) is not None:
            within = row.findall(".//p")
            cells = within if len(within) == len(row.findall("tc")) else cells
        if paragraph is cells[0] and next(paragraph.iterancestors(*_APPARATUS), None) is None:
            own = properties_of(paragraph.find("pPr"))
            look = styles.get(own.get("pStyle.val", ""), {}) | own
            is_item = paragraph.find("pPr/numPr") is not None
            yield "\t".join(filter(None, map(_text, cells))), look | {"item": "on" * is_item}


def read_word(data: bytes, name: str, options: ReadOptions) -> Draft:
    """A line for each paragraph, with a blank line after it, and another for any wider space."""
    with unpacked(data, name, "a Word document (.docx)") as archive:
        package = Package(archive)
        main = package.related("")["officeDocument"]
        listed = package.xml(package.related(main).get("styles", "")).iter("style")
        styles = {s.get("styleId"): properties_of(s) | properties_of(s.find("pPr")) for s in listed}
        paragraphs = list(_paragraphs(package.xml(main), styles))
    sides = ("spacing.before", "spacing.after")
    usual = {
        s: max(0, mode([integer(look, s, -1) for _, look in paragraphs] or [0])) for s in sides
    }
    lines = []
    for text, look in paragraphs:
        style = look.get("name.val", "").lower()
        before, after = (integer(look, side, -1) > usual[side] for side in sides)
        if style.startswith(("heading", "title", "subtitle")) and text.strip():
            lines += [Line(), Line(" ".join(text.split()), is_heading=True), Line()]
        elif not style.startswith("toc"):
            is_item = (is_on(look, "item") or "list bullet" in style) and text.strip()
            lines += [Line()] * before + split_lines(f"• {text}" if is_item else text)
            lines += [Line()] * (1 + after)
    return strip_printers_matter(Draft(lines), find_headings=False)
