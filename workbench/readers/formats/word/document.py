"""Word documents (ISO/IEC 29500, Transitional and Strict), read from their XML."""

import email.policy
import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from workbench.errors import WorkbenchError
from workbench.files.decoding import declared_encoding
from workbench.files.kinds import plain_string
from workbench.files.limits import unpacked
from workbench.readers.draft import Draft, Line, Role, split_lines
from workbench.readers.formats.html.page import read_html
from workbench.readers.formats.plain import strip_printers_matter
from workbench.readers.formats.word.numbering import BULLET, Numbering
from workbench.readers.formats.word.runs import ITALIC, RunReader, children_read
from workbench.readers.formats.word.styles import Properties, Styles, integer, is_on, spacing
from workbench.readers.options import ReadOptions
from workbench.readers.structure.navigation import mark_other_headings
from workbench.readers.structure.spacing import Paragraph, spaced
from workbench.readers.structure.titles import parse_title
from workbench.readers.tally import listed, lost_letters

_APPARATUS = {
    r"toc.*|contents \d|contents heading|table of figures": "line of contents",
    r"index \d|index ?heading": "line of an index",
    r"caption": "caption",
    r"epigraph.*": "epigraph",
    r"(?:foot|end)note(?: text)?": "note",
}
_ROLES: dict[str, Role] = {
    r"speaker(?: ?name| label)?(?: char)?|character(?: name)?|speech (?:prefix|heading)": "speaker",
    r"stage ?dir.*|parenthetical|scene ?desc.*": "direction",
    r"cast(?: list)?|dramatis personae": "cast",
    r"author|date|byline": "title",
}
_BODY_TEXT = 9
_LONGEST_HEADING, _LONGEST_LABEL = 300, 60
_EMPTY_LINE = 1000


class Package:
    """The parts of a document, found by their relationships, whatever the case of their names."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._names = {name.replace("\\", "/").lower(): name for name in archive.namelist()}

    def read(self, path: str) -> bytes:
        """The bytes of a part."""
        return self._archive.read(self._names[path])

    def xml(self, path: str) -> Any:
        """A part with no namespace on any name. One that is missing is empty."""
        if path not in self._names:
            return etree.Element("missing")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        root = etree.fromstring(self.read(path), parser)
        for element in root.iter(etree.Element):
            element.tag = element.tag.rpartition("}")[2]
            if attributes := element.items():
                element.attrib.clear()
                for name, value in attributes:
                    element.set(name.rpartition("}")[2], value)
        return root

    def related(self, path: str) -> dict[str, str]:
        """The parts in the file that a part points to, each by its id and by its kind."""
        folder, name = posixpath.split(path)
        found = {}
        for link in self.xml(posixpath.join(folder, "_rels", f"{name}.rels")):
            target = posixpath.join("/", folder, unquote(link.get("Target", "")).lower())
            if (part := posixpath.normpath(target).lstrip("/")) in self._names:
                found[link.get("Id")] = found[link.get("Type", "").rpartition("/")[2]] = part
        return found


class _Block(NamedTuple):
    """A paragraph. Each piece is a run's characters and the names of its style."""

    pieces: list[tuple[str, str]]
    properties: Properties


def _purpose_of_style(names: str, kinds: dict[str, Any]) -> Any:
    """The value in ``kinds`` whose pattern matches a style or one it is based on, or ""."""
    matches = (kinds[key] for name in names.split("\n") for key in kinds if re.fullmatch(key, name))
    return next(matches, "")


def _heading_level(properties: Properties) -> int:
    """1 for a title, 2 for "Heading 1" and so on, and 0 for body text."""
    if re.match(r"(?:sub)?title$", properties["names"], re.MULTILINE):
        return 1
    named = re.search(r"^heading ?([1-9])$", properties["names"], re.MULTILINE)
    outline = integer(properties, "outlineLvl.val", int(named[1]) - 1 if named else _BODY_TEXT)
    return outline + 2 if outline < _BODY_TEXT else 0


def _heading(label: str, words: str, level: int) -> list[Line]:
    """A heading, if it shows anything. Word's number counts even where it looks like none."""
    heading, numbers = f"{label} {words}".strip(), re.findall(r"\d+", label)
    division = f"Section {numbers[-1]}" if numbers and not parse_title(heading)[0].value else ""
    return [Line(heading, is_heading=True, level=level, division=division)] if heading else []


def _space_between(above: Properties, below: Properties) -> float:
    """In points. Contextual spacing drops a paragraph's space beside another of its style."""
    is_alike = above["names"] == below["names"]
    return max(
        0 if is_alike and is_on(paragraph, "contextualSpacing.val") else spacing(paragraph, side)
        for paragraph, side in ((above, "after"), (below, "before"))
    )


def _running_lines(pieces: list[tuple[str, str]], label: str) -> list[Line]:
    """A paragraph's lines, with any speaker's name put above them and any directions below."""
    speakers, spoken, directions = [], label, []
    for role, run in groupby(pieces, key=lambda piece: _purpose_of_style(piece[1], _ROLES)):
        words = "".join(piece for piece, _ in run)
        if role == "speaker" and not spoken.strip():
            speakers.append(Line(words.strip(), role=role))
        elif role == "direction":
            directions.append(Line(words.strip(), role=role))
        else:
            spoken += words.lstrip(" ") if directions and spoken[-1:] in " \n" else words
    spoken = spoken.lstrip(" \t.:") if speakers else spoken
    lines = split_lines(spoken if spoken.strip() else "")
    italic = sum(len(piece) for piece, names in pieces if names.startswith(ITALIC))
    is_italic = 2 * italic > sum(len(piece) for piece, _ in pieces)
    for line in lines:
        line.is_italic = is_italic
    return [*speakers, *lines, *directions]


class _Document:
    def __init__(self, package: Package, name: str) -> None:
        main = package.related("")["officeDocument"]
        self.package, self.name, self.parts = package, name, package.related(main)
        self.body = package.xml(main).findall("body")[0]
        styles = package.xml(self.parts.get("styles", ""))
        self.numbering = Numbering(package.xml(self.parts.get("numbering", "")), styles)
        self.styles = Styles(styles, self.numbering.level_of_style)
        self.left_out: Counter[str] = Counter()
        self.notices: dict[str, None] = {}
        self.set_aside: list[str] = []
        self.lists_with_words: set[str | None] = set()
        self.runs = RunReader(self.styles, self.left_out)

    def blocks(self, parent: Any) -> Iterator[_Block | list[Line]]:
        """The paragraphs within an element, and the lines of each file that is embedded there."""
        pieces: list[tuple[str, str]] = []
        for child in children_read(parent):
            if child.tag == "p":
                properties = self.styles.of_paragraph(child)
                pieces += self.runs.pieces(child, properties)
                if not self.joins_next(child, properties):
                    yield _Block(pieces, properties)
                    pieces = []
            elif child.tag in ("del", "moveFrom") or child.find("trPr/del") is not None:
                self.left_out["tracked deletion"] += 1
            elif child.tag == "tr":
                yield from self.row(child)
            elif child.tag == "altChunk":
                yield self.embedded(self.parts.get(child.get("id"), ""))
            elif child.xpath("sdtPr//docPartGallery[@val='Table of Contents']"):
                self.left_out["table of contents"] += 1
            elif not child.tag.endswith("Pr"):
                yield from self.blocks(child)
        yield from [_Block(pieces, properties)] if pieces else []

    def joins_next(self, paragraph: Any, properties: Properties) -> bool:
        """Whether a paragraph is a drop capital, or its mark is deleted or hidden."""
        mark = self.styles.of_run(paragraph.find("pPr/rPr"), properties)
        is_hidden = is_on(mark, "vanish.val") and not is_on(mark, "specVanish.val")
        is_drop_capital = properties.get("framePr.dropCap", "none") != "none"
        return is_hidden or is_drop_capital or "del.val" in mark or "moveFrom.val" in mark

    def row(self, row: Any) -> list[_Block | list[Line]]:
        """A table's row is one line, if each of its cells holds one paragraph."""
        found = list(self.blocks(row))
        cells = [block for block in found if isinstance(block, _Block)]
        if not cells or not len(cells) == len(found) == len(row.findall("tc")):
            return found
        filled = [cell for cell in cells if any(string.strip() for string, _ in cell.pieces)]
        pieces = [
            (string, f"{names}\n{cell.properties['names']}")
            for cell in filled
            for string, names in [("\t", ""), *cell.pieces]
        ]
        return [_Block(pieces[1:], (filled or cells)[-1].properties)]

    def embedded(self, path: str) -> list[Line]:
        """The lines of a web page or a plain text that Word would merge in on opening the file."""
        data = self.package.read(path) if path else b"\0"
        if path.endswith((".mht", ".mhtml")):
            page = email.message_from_bytes(data, policy=email.policy.default).get_body()
            data = page.get_payload(decode=True) if page else b"\0"  # type: ignore[assignment]
        try:
            string = plain_string(data, self.name, declared_encoding(data))
        except WorkbenchError:
            self.notices[
                "A document embedded in this one was left out; to include it, open the file in "
                "Word and save it again."
            ] = None
            return []
        if path.endswith(".txt"):
            return split_lines(string)
        draft = read_html(string, self.name, ReadOptions(find_headings=False))
        self.notices |= dict.fromkeys(draft.notices)
        self.set_aside += draft.set_aside
        return draft.lines

    def lines(self, pieces: list[tuple[str, str]], properties: Properties) -> list[Line]:
        string = "".join(piece for piece, _ in pieces)
        flat = " ".join(" ".join(line.text for line in split_lines(string)).split())
        label = self.numbering.next_label(properties)
        if flat and (kind := _purpose_of_style(properties["names"], _APPARATUS)):
            self.left_out[kind] += 1
            return []
        role = _purpose_of_style(properties["names"], _ROLES)
        if flat and role and (role != "speaker" or len(flat) <= _LONGEST_LABEL):
            return [Line(flat, role=role)]
        level, list_id = _heading_level(properties), properties.get("numId.val")
        if flat:
            self.lists_with_words.add(list_id)
        # A number that stands alone opens a part, unless it is an empty item of an ordinary list.
        is_bare_number = label not in ("", BULLET) and list_id not in self.lists_with_words
        if (level and len(flat) <= _LONGEST_HEADING) or is_bare_number:
            return _heading(label.strip(BULLET), flat, level)
        if list_id is None and "list bullet" in properties["names"]:
            label = BULLET
        return _running_lines(pieces, f"{label} " if label and flat else "")

    def paragraphs(self) -> Iterator[Paragraph]:
        above: Properties = {"names": ""}
        empty = 0
        for block in self.blocks(self.body):
            if isinstance(block, list):
                yield Paragraph(_EMPTY_LINE, block)
            elif lines := self.lines(*block):
                space = _space_between(above, block.properties)
                yield Paragraph(space + empty * _EMPTY_LINE, lines)
                above, empty = block.properties, 0
            else:
                empty += 1


def read_word(data: bytes, name: str, options: ReadOptions) -> Draft:
    """The document as it reads with every tracked change accepted."""
    with unpacked(data, name, "a Word document (.docx)") as archive:
        document = _Document(Package(archive), name)
        draft = Draft(spaced(list(document.paragraphs())), notices=list(document.notices))
    draft.set_aside += listed(document.left_out) + document.set_aside
    boxed = (box.itertext() for box in document.body.xpath(".//pict//txbxContent"))
    if sum(len(piece) for box in boxed for piece in box) > sum(len(x.text) for x in draft.lines):
        draft.notices.append(
            "Most of this document is in text boxes, which were left out; save it as a PDF."
        )
    draft.notices += lost_letters(draft.lines, "type them again in an ordinary font")
    first = next((line for line in draft.lines if line.text), Line())
    is_title = first.is_heading and not first.division and parse_title(first.text)[0].words
    draft.title = first.text if is_title else ""
    strip_printers_matter(draft, find_headings=False)
    if options.find_headings:
        mark_other_headings(draft)
    return draft
