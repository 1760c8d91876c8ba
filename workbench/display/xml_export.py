"""TEI with voices and figures marked, and labels as XML."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from lxml import etree

from workbench.annotations.file_format import NAMESAKE, TELLER, Items, identity
from workbench.annotations.labels import VERDICTS, units_around
from workbench.annotations.marked import FREE_INDIRECT_ID, OUR_TEI, OWN_MARKS, SCHOLARS_ID
from workbench.annotations.reading import MARKS, Boundary, Reading
from workbench.display.entries import with_variants
from workbench.display.free_indirect import CAUTION
from workbench.display.tellers import Telling
from workbench.display.typesetting import Row, typeset
from workbench.repetition.search import Repetition
from workbench.text.marked_voices import is_play
from workbench.text.model import Text
from workbench.text.segments import JOINT_SPEAKERS, UNNAMED, Segment

_TEI, _ID = "http://www.tei-c.org/ns/1.0", "{http://www.w3.org/XML/1998/namespace}id"
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def _add(parent: Any, path: str, content: str = "", /, **attributes: object) -> Any:
    """The last of a chain of new elements, in the parent's namespace."""
    for name in path.split("/"):
        parent = etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, name))
    parent.text = _NOT_XML.sub("\ufffd", content) or None
    for name, value in attributes.items():
        if value not in (None, ""):
            parent.set(_ID if name == "id" else name, _NOT_XML.sub("\ufffd", str(value)))
    return parent


def _write(element: Any, words: str) -> None:
    words = _NOT_XML.sub("\ufffd", words)
    if len(element):
        element[-1].tail = (element[-1].tail or "") + words
    else:
        element.text = (element.text or "") + words


def _bytes(root: Any) -> bytes:
    written: bytes = etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)
    return written


def _header(
    root: Any, reading: Reading, scholar: str, people: dict[str, str], methods: str
) -> None:
    header = _add(root, "teiHeader")
    description = _add(header, "fileDesc")
    titles = _add(description, "titleStmt")
    _add(titles, "title", reading.text.title)
    if scholar:
        responsible = _add(titles, "respStmt", id=SCHOLARS_ID)
        _add(responsible, "resp", "Notes, and the boundaries and names that point here, by")
        _add(responsible, "name", scholar)
    responsible = _add(titles, "respStmt")
    _add(responsible, "resp", "Voices marked by")
    _add(responsible, "name", reading.reader)
    _add(description, "publicationStmt/p", OUR_TEI)
    _add(description, "sourceDesc/p", reading.text.credit or reading.text.title)
    _add(header, "encodingDesc/p", methods)
    if people:
        aliases = {each.name: each.aliases for each in reading.cast}
        listed = _add(header, "profileDesc/particDesc/listPerson")
        for name, identifier in people.items():
            kind = "personGrp" if name == UNNAMED else "person"
            _add(person := _add(listed, kind, id=identifier), "persName", name)
            for alias in aliases.get(name, ()):
                _add(person, "persName", alias, type="alias")


def _free_indirect(parent: Any, passage: Segment, start: int, people: dict[str, str]) -> Any:
    """One piece of a passage. A later one, as in the next paragraph, points to the first."""
    first, is_own = f"indirect-{passage.start}", passage.source == "scholar"
    link = {"id": first} if start == passage.start else {"corresp": f"#{first}"}
    link |= {"resp": f"#{SCHOLARS_ID}"} if is_own else {"cert": f"{passage.chance:.2f}"}
    who = passage.voice and f"#{people[passage.voice]}"
    said = _add(parent, "said", direct="false", ana=f"#{FREE_INDIRECT_ID}", who=who, **link)
    said.text = ""
    return said


def _line(
    element: Any, row: Row, reading: Reading, own: Mapping[int, Boundary], people: dict[str, str]
) -> None:
    # An empty text keeps the serialiser from indenting, which would add spaces to the line.
    element.text, passage = "", None
    for index, piece in enumerate(row.pieces):
        if index == 0 or piece.boundary:
            boundary = reading.boundary_at(piece.start)
            theirs = own.get(boundary.offset)
            resp = theirs and f"#{SCHOLARS_ID}"
            is_refused = bool(piece.boundary) and piece.start in reading.no_switch
            if is_refused:
                _add(element, "anchor", type="no-switch", resp=f"#{SCHOLARS_ID}")
            elif piece.boundary and (boundary.offset or boundary.confidence):
                _add(element, "milestone", unit="voice", cert=boundary.confidence, resp=resp)
            if piece.boundary and boundary.note and not is_refused:
                _add(element, "note", boundary.note)
            speakers = boundary.voice.split(JOINT_SPEAKERS)
            who = " ".join(f"#{people[name]}" for name in speakers if name in people)
            resp = theirs and theirs.voice and resp
            voiced = _add(element, "said", who=who, resp=resp) if who else element
        if index == 0 or piece.boundary or piece.free_indirect is not passage:
            passage = piece.free_indirect
            holder = _free_indirect(voiced, passage, piece.start, people) if passage else voiced
        if piece.repetition:
            _add(
                holder,
                "seg",
                piece.string,
                type=piece.repetition.figure,
                ana=f"#figure-{piece.rank}",
            )
        else:
            _write(holder, piece.string)


def _tellings(
    group: Any, text: Text, tellings: Sequence[Telling], people: dict[str, str], has_reader: bool
) -> None:
    """A tale may begin and end within paragraphs and parts, so it is marked from outside them."""
    for telling in tellings:
        segment = telling.segment
        first, last = (f"#line-{text.line_at(at)}" for at in (telling.first, telling.last))
        attributes = {"from": first, "to": last, "corresp": f"#{people[telling.teller]}"}
        if segment.source == "scholar" and has_reader:
            attributes["resp"] = f"#{SCHOLARS_ID}"
        if segment.confidence is not None:
            attributes["cert"] = f"{segment.confidence:.2f}"
        attributes |= {"n": str(segment.level), "id": f"telling-{telling.number}"}
        _add(group, "span", telling.account, **attributes)


def _own_marks(group: Any, own: Reading) -> None:
    """Each teller, namesake and passage, from so many characters into a line, with its names."""
    marks = [(MARKS[TELLER], each.offset, each.voice, each.known_as) for each in own.tellers]
    marks += [(MARKS[NAMESAKE], *namesake) for namesake in own.namesakes]
    marks += [(FREE_INDIRECT_ID, p.start, p.voice, p.known_as) for p in own.free_indirect]
    passages = {passage.start: passage for passage in own.free_indirect}
    for kind, offset, name, earlier in marks:
        line = own.text.line_at(offset)
        place = {"from": f"#line-{line}", "n": max(0, offset - own.text.lines[line - 1][0])}
        span = _add(group, "span", type=kind, **place)
        if kind == FREE_INDIRECT_ID:
            _write(span, own.text.string[offset : passages[offset].end])
            span.set("subtype", "removed" if passages[offset].is_removed else "marked")
        _add(span, "name", name)
        for each in earlier:
            _add(span, "name", each, type="earlier")


def tei_bytes(
    reading: Reading,
    ranked: Sequence[Repetition],
    methods: str,
    own: Reading | None = None,
    tellings: Sequence[Telling] = (),
    free_indirect: Sequence[Segment] = (),
) -> bytes:
    """The text, with ``said`` for a voice and ``seg`` for the repeated words of a figure.

    A telling is a ``span`` of lines. Marks that come from the scholar's ``own`` reading say so.
    """
    theirs = {boundary.offset: boundary for boundary in own.boundaries} if own else {}
    text, root = reading.text, etree.Element(f"{{{_TEI}}}TEI", nsmap={None: _TEI})
    names = dict.fromkeys(name for segment in reading.segments for name in segment.speakers)
    names |= dict.fromkeys(telling.teller for telling in tellings)
    names |= dict.fromkeys(passage.voice for passage in free_indirect if passage.voice)
    # Words outside any ``said`` would be read back as a narrator's.
    names |= dict.fromkeys(UNNAMED for each in reading.segments if each.voice == UNNAMED)
    people = {name: f"voice-{number}" for number, name in enumerate(names, start=1)}
    _header(root, reading, own.reader if own else "", people, methods)
    has_marks = bool(own and (own.tellers or own.namesakes or own.free_indirect))
    stand_off = _add(root, "standOff") if ranked or tellings or has_marks or free_indirect else None
    if free_indirect:
        about = f"Narration that takes on a character's voice. {CAUTION}"
        _add(stand_off, "interpGrp/interp", about, id=FREE_INDIRECT_ID)
    if own and has_marks:
        _own_marks(_add(stand_off, "spanGrp", type=OWN_MARKS, resp=f"#{SCHOLARS_ID}"), own)
    if tellings:
        _tellings(_add(stand_off, "spanGrp", type="tellings"), text, tellings, people, bool(own))
    if ranked:
        figures = _add(stand_off, "interpGrp", type="figures")
        entry_of = {v: rank for rank, r in enumerate(ranked, start=1) for v in r.variants}
        for rank, r in enumerate(with_variants(ranked), start=1):
            what = f"{r.figure} on “{r.words}”, {r.extent}, score {r.score:.2f}, "
            what += (
                f"a variant of figure-{entry_of[r]}"
                if r in entry_of
                else f"prominence {r.prominence:.2f}"
            )
            places = " ".join(f"#line-{n}" for n in sorted({text.line_at(a) for a, _ in r.marks}))
            _add(figures, "interp", what, id=f"figure-{rank}", corresp=places)
    body = _add(_add(root, "text", type="drama" * is_play(text)), "body")
    boundaries = [*reading.boundaries, *map(Boundary, reading.no_switch)]
    for row in typeset(text, (), ranked, boundaries, free_indirect=free_indirect):
        if row.heading or row.line == 1:
            part = _add(body, "div")
        if row.heading:
            _add(part, "head", row.heading)
        if text.form == "verse" and (row.opens_stanza or row.heading):
            stanza = _add(part, "lg")
        parent, name = (stanza, "l") if text.form == "verse" else (part, "p")
        line = _add(parent, name, n=row.printed_line, id=f"line-{row.line}")
        _line(line, row, reading, theirs, people)
    return _bytes(root)


def labels_bytes(text: Text, reader: str, items: Items) -> bytes:
    """The instances in a set for each verdict, each with its paragraph and attributes."""
    root = etree.Element("annotations", version="1")
    _add(root, "reader", reader)
    _add(root, "text", **identity(text))
    sets = {
        verdict: _add(root, "set", verdict=verdict) for verdict in dict.fromkeys(VERDICTS.values())
    }
    for item in items.values():
        shown = {name: item[name] for name in ("label", "figure", "unit", "words", "line")}
        instance = _add(sets[VERDICTS[item["label"]]], "instance", **shown)
        _add(instance, "attributes", **item["attributes"])
        paragraph = _add(instance, "paragraph")
        for start, end in units_around(text, item):
            member = "true" if [start, end] in item["spans"] else None
            _add(paragraph, item["unit"], text.string[start:end], start=start, member=member)
    return _bytes(root)
