"""From the elements of a page to paragraphs of lines, as a browser would show them."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from typing import Any
from urllib.parse import unquote

from workbench.readers.draft import Line, Role, is_note_mark, split_lines
from workbench.readers.formats.html import elements
from workbench.readers.formats.html.css import Style, points
from workbench.readers.formats.html.semantics import (
    BLOCKS,
    HEADINGS,
    INDENT,
    NOT_TEXT,
    ROWS,
    STANZAS,
    VERSE_LINES,
    apparatus_kind,
    is_work,
    names_of,
    role_of,
)
from workbench.readers.structure.spacing import Paragraph

_LISTS = ("table", "ul", "ol", "dl", "p")
_NEXT_CELL = "\ue000"
_DROP_CAP = re.compile("[“‘\"']?[A-Z]")
# In points. A margin parts stanzas, though the lines be marked as such, if it is nearly a line.
_LINE, _STANZA_BREAK = 12, 9


class Walker:
    """Reads pages in turn. ``targets`` gives the first line after each place that has an id."""

    def __init__(self, dropped: Collection[str], bullets: bool) -> None:
        self.dropped, self.bullets = dropped, bullets
        self.paragraphs: list[Paragraph] = []
        self.apparatus: Counter[str] = Counter()
        self.targets: dict[str, Line] = {}
        self.hidden_length = 0
        self._styles: dict[Any, Style] = {}
        self._resolve: Callable[[str], str] = unquote
        self._note_ids: set[str] = set()
        self._next_targets: list[str] = []
        self._pieces: list[str] = []
        self._role_lines: list[Line] = []
        self._space: float | None = 0
        self._edges = self._indent = self._lines_read = self._open_quotes = self._italic_length = 0
        self._bullet = self._drop_cap = ""
        self._number: int | None = None
        self._after_br = self._in_stanza = self._in_work = self._preformatted = False
        self._on_one_line = self._has_speech_anchors = self._has_personae = self._in_italics = False

    def read(self, root: Any, styles: dict[Any, Style], resolve: Callable[[str], str]) -> None:
        """Add a page. ``resolve`` turns a link on it into a key of ``targets``."""
        self._styles, self._resolve, self._next_targets = styles, resolve, [resolve("")]
        self._has_speech_anchors = root.find(".//a[@name='speech1']") is not None
        self._has_personae = any(map(elements.is_persona, root.iter("td")))
        self.walk(root)
        self.end_paragraph(_LINE, is_edge=True)

    def add(self, string: str | None) -> None:
        if string and self._drop_cap and string.strip():
            string = self._drop_cap + string.lstrip() if string.lstrip()[0].islower() else string
            self._drop_cap = ""
        if string:
            self._pieces.append(string)
            self._italic_length += len(string.strip()) if self._in_italics else 0

    def emit(self, line: Line) -> None:
        if self._space is not None:
            self.paragraphs.append(Paragraph(self._space + _LINE * self._edges, []))
        self.paragraphs[-1].lines.append(line)
        if line.text:
            self.targets |= dict.fromkeys(self._next_targets, line)
            self._next_targets = []
        self._space, self._edges, self._after_br = None, 0, False
        self._lines_read += 1

    def end_line(self) -> None:
        typed, self._pieces = "".join(self._pieces).rstrip(_NEXT_CELL), []
        italic, self._italic_length = self._italic_length, 0
        if self._preformatted and typed.strip():
            for line in split_lines(typed.replace(_NEXT_CELL, "\t")):
                self.emit(line)
        elif text := elements.one_line(typed):
            cells = filter(None, map(str.strip, text.split(_NEXT_CELL)))
            line = Line("  " * self._indent + self._bullet + "\t".join(cells))
            line.printed_number, line.is_italic = self._number, 2 * italic > len(typed.strip())
            self.emit(line)
            self._indent, self._bullet, self._number = 0, "", None
        while self._role_lines:
            self.emit(self._role_lines.pop(0))

    def end_paragraph(self, space: float = 0, is_edge: bool = False) -> None:
        """Leave ``space`` points below, and a line more at the edge of a group of paragraphs."""
        self.end_line()
        self._space, self._edges = max(self._space or 0, space), self._edges + is_edge
        self._after_br = False

    def text_of(self, element: Any) -> str:
        """An element's words on one line, without its apparatus."""
        outer = self._pieces, self._on_one_line
        self._pieces, self._on_one_line = [], True
        self.contents(element)
        text = elements.one_line("".join(self._pieces))
        self._pieces, self._on_one_line = outer
        return text

    def reason_to_leave_out(self, element: Any, names: list[str], style: Style) -> str:
        tag = element.tag
        if tag in self.dropped:
            return f"<{tag}> element"
        if kind := apparatus_kind(element, names):
            return kind
        is_raised = tag == "sup" or style.get("vertical-align") == "super"
        if (is_raised or elements.is_internal_link(element)) and is_note_mark(
            mark := element.text_content()
        ):
            return "note mark" if is_raised or not mark.strip().isdecimal() else ""
        if tag in _LISTS and elements.is_contents(element):
            return "navigation list"
        if self._note_ids and tag in elements.NOT_INLINE and self.opens_a_note(element):
            return "note"
        is_hidden = style.get("display") == "none" or element.get("hidden") is not None
        is_hidden = is_hidden or style.get("visibility") in ("hidden", "collapse")
        # A script shows a body that is hidden, and style sheets hide the <br> between lines.
        if is_hidden and tag not in ("html", "body") and element.text_content().strip():
            self.hidden_length += len(elements.one_line(element.text_content()))
            return "hidden passage"
        return ""

    def ids_of(self, element: Any) -> list[str]:
        keys = (element.get("id"), element.get("name") if element.tag == "a" else None)
        return [self._resolve(f"#{key}") for key in keys if key]

    def opens_a_note(self, element: Any) -> bool:
        """Whether a note mark that came earlier points to the head of this block."""
        heads = [element]
        while elements.is_leaf(element) and len(heads[-1]) and not (heads[-1].text or "").strip():
            heads.append(heads[-1][0])
        is_small = element.tag not in ("body", "section", "article", *HEADINGS)
        return is_small and any(p in self._note_ids for head in heads for p in self.ids_of(head))

    def leave_out(self, element: Any, kind: str) -> None:
        self.apparatus[kind] += 1
        if kind in ("front page", "back page"):
            # A link to this place was meant for what is left out, not for the text after it.
            self._next_targets = []
        if kind == "line number" and re.fullmatch(
            r"\d{1,5}", n := elements.one_line(element.text_content())
        ):
            self._number = int(n)
        if kind.startswith("note") and is_note_mark(element.text_content()):
            links = (*element.iter("a"), *element.iterancestors("a"))
            hrefs = (link.get("href") for link in links if elements.is_internal_link(link))
            self._note_ids.update(self._resolve(href) for href in hrefs if "#" in href)
        self.add(" " if element.tag in BLOCKS else "")

    def walk(self, element: Any) -> None:
        if (tag := element.tag) in NOT_TEXT:
            return
        names, style = names_of(element), self._styles.get(element, {})
        if kind := self.reason_to_leave_out(element, names, style):
            return self.leave_out(element, kind)
        if tag in elements.NOT_INLINE and not self._on_one_line:
            self.end_line()
        self._next_targets += self.ids_of(element)
        if tag == "q":
            self.quotation(element)
        elif tag == "img" and _DROP_CAP.fullmatch(element.get("alt", "")):
            self._drop_cap = element.get("alt")
        elif self._on_one_line:
            self.add(" " if tag in ("br", "td", *elements.NOT_INLINE) else "")
            self.contents(element)
        elif tag in HEADINGS or element.get("role") == "heading":
            self.heading(element)
        elif role := self.role(element, names):
            self.add_role_lines(element, role)
        elif tag == "br":
            self.line_break()
        else:
            outer = self._in_work
            self._in_work = outer or is_work(element)
            self.container(element, names, style)
            self._in_work = outer and self._in_work

    def contents(self, element: Any) -> None:
        self.add(element.text)
        for child in element:
            self.walk(child)
            self.add(child.tail)

    def quotation(self, element: Any) -> None:
        """A browser supplies the marks of a <q>, unless the page has its own way with them."""
        marks = "“”" if self._open_quotes % 2 == 0 else "‘’"
        is_typed = element.text_content().lstrip().startswith(tuple("“‘\"'«"))
        is_typed = is_typed or "".join(self._pieces[-1:]).endswith(tuple('“‘"«'))
        is_typed = is_typed or "standardebooks" in element.xpath(
            "string(/*/@*[name()='epub:prefix'])"
        )
        self._open_quotes += 1
        self.add("" if is_typed else marks[0])
        self.contents(element)
        self.add("" if is_typed else marks[1])
        self._open_quotes -= 1

    def heading(self, element: Any) -> None:
        self.end_paragraph()
        parts = element if element.tag == "hgroup" else [element]
        texts = [self.text_of(part) for part in parts if not apparatus_kind(part, names_of(part))]
        texts = [text for text in texts if text]
        ranked = next(element.iter(*HEADINGS - {"hgroup"}), None)
        level = element.get("aria-level", "2" if ranked is None else ranked.tag[1])
        if texts:
            title = ": ".join([*(text.rstrip(".:") for text in texts[:-1]), texts[-1]])
            rank = int(level) if re.fullmatch("[1-9]", level) else 2
            self.emit(Line(title, is_heading=True, level=rank, is_work=self._in_work))
            self._in_work = False
        self.end_paragraph()

    def role(self, element: Any, names: list[str]) -> Role:
        role = role_of(element, names)
        if role == "speaker":
            is_first = not any(map(str.strip, self._pieces))
            is_short = len(elements.one_line(element.text_content())) <= elements.LONGEST_LABEL
            return role if is_first and is_short and elements.is_leaf(element) else ""
        if role == "direction":
            return role if len(element.findall(".//p")) <= elements.FEWEST_LINKS else ""
        # Standard Ebooks sets the scene above a table of speeches; MIT's Shakespeare, in italics.
        if element.tag == "p" and self._has_personae and elements.is_above_speeches(element):
            return "direction"
        return "direction" if element.tag == "i" and self._has_speech_anchors else role

    def add_role_lines(self, element: Any, role: Role) -> None:
        """Add a label, cast list or direction. One within a line goes after that line."""
        if role == "speaker":
            for line_end in element.iter("br"):
                line_end.tail = f" & {line_end.tail}" if (line_end.tail or "").strip() else ""
        rows = list(element.iter("li", "tr")) if role == "cast" else []
        texts = [self.text_of(row) for row in rows or [element]]
        lines = [Line(text, role=role) for text in texts if text]
        if role == "speaker":
            self.end_paragraph()
            element.tail = (element.tail or "").lstrip(".: \n")
        self._role_lines += lines
        if role == "speaker" or element.tag in elements.NOT_INLINE:
            self.end_line()

    def line_break(self) -> None:
        if self._preformatted:
            return self.add("\n")
        count = self._lines_read
        self.end_line()
        if self._after_br and self._lines_read == count:
            self.end_paragraph(is_edge=True)
        # The break after a label or a direction ends no line of the text.
        self._after_br = not (self.paragraphs and self.paragraphs[-1].lines[-1].role)

    def container(self, element: Any, names: list[str], style: Style) -> None:
        """Read any other element as a line, as a paragraph or inline, as a browser lays it out."""
        tag = element.tag
        is_block = tag in BLOCKS and style.get("display") != "inline"
        indent = next(filter(None, map(INDENT.fullmatch, names)), None)
        is_line = tag in ROWS or (tag == "span" and (indent or style.get("display") == "block"))
        is_marked = (is_block and self._in_stanza) or not VERSE_LINES.isdisjoint(names)
        if not is_line and is_marked and STANZAS.isdisjoint(names):
            is_line = elements.is_leaf(element) and not elements.has_inner_break(element)
        preformatted = tag == "pre" or style.get("white-space", "").startswith(("pre", "break"))
        outer = self._preformatted, self._in_stanza, self._in_italics
        slant = style.get("font-style", "italic" if tag in ("i", "em") else "")
        self._in_italics = slant == "italic" if slant else self._in_italics
        if preformatted or ("white-space" in style and is_block):
            self._preformatted = preformatted and (tag == "pre" or elements.is_leaf(element))
        self._in_stanza = self._in_stanza or not STANZAS.isdisjoint(names)
        count, left_out = self._lines_read, self.apparatus.total()
        if is_line:
            self.open_row(element, style, int(indent[1]) if indent else 0)
            self.contents(element)
            self.close_row(element, style)
        elif is_block and outer[1] and STANZAS.isdisjoint(names) and tag not in ("p", "hr"):
            self.contents(element)
            self.end_line()
        elif is_block:
            # Word processors state one margin, and mean the other to be none.
            usual = "0" if tag == "div" or {"margin-top", "margin-bottom"} & {*style} else "1em"
            is_edge = tag == "hr" or not elements.is_leaf(element)
            self.end_paragraph(points(style.get("margin-top", usual)), is_edge)
            self._indent = int(indent[1]) if indent else self._indent
            self.contents(element)
            self.end_paragraph(points(style.get("margin-bottom", usual)), is_edge)
        else:
            self.contents(element)
            if tag in ("td", "th"):
                self.add(_NEXT_CELL if elements.is_label_cell(element) else " ")
            if self._preformatted and not outer[0] and "\n" in element.text_content().strip():
                self.end_line()
        is_blank = (self._lines_read, self.apparatus.total()) == (count, left_out)
        if is_blank and (is_line or is_block) and elements.is_spacer(element):
            self.end_paragraph(is_edge=True)
        self._preformatted, self._in_stanza, self._in_italics = outer

    def open_row(self, element: Any, style: Style, indent: int) -> None:
        self.end_line()
        if (space := points(style.get("margin-top", ""))) >= _STANZA_BREAK:
            self.end_paragraph(space)
        is_item = element.tag == "li" and element.getparent().tag == "ul"
        is_verse = self._in_stanza or not VERSE_LINES.isdisjoint(names_of(element))
        self._indent, self._bullet = indent, "• " * (is_item and self.bullets and not is_verse)

    def close_row(self, element: Any, style: Style) -> None:
        # What follows a <span> may belong to its line, such as a number or a note mark.
        if element.tag != "span":
            self.end_line()
            self._bullet = ""
        if (space := points(style.get("margin-bottom", ""))) >= _STANZA_BREAK:
            self.end_paragraph(space)
