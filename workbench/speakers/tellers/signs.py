"""What a book says of its own tellers: headings, letters, and sentences that hand over."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from workbench.bundled import stored_table
from workbench.speakers.mentions import name_key
from workbench.speakers.tellers.narration import Narration
from workbench.speakers.vocabulary import PERSONS, TITLES
from workbench.text.citations import one_line, shortened
from workbench.text.letters import (
    DATE,
    NAME,
    SALUTATION,
    letters_in,
    part_openings,
    signature_ending,
)
from workbench.text.model import Span, Text
from workbench.text.parts import ROMAN, SPELT_NUMBER
from workbench.text.segments import Clue

# A heading says whose journal or narrative follows, or whose letter. A title, such as "Ann's
# Story", may say only whom a chapter is about. A letter with no heading is known by its salutation,
# and other signatures end a part. An opening hands the telling over, and a closing takes it back.
# At a break it may well change hands, and a hint only speaks of a tale.
Kind = Literal[
    "heading", "letter", "title", "salutation", "signature", "opening", "closing", "break", "hint"
]
SAME_WRITER = "the same"


class Sign(NamedTuple):
    """Evidence about who tells from a paragraph, which is counted from 0. It may give no name."""

    paragraph: int
    kind: Kind
    name: str = ""
    clue: Clue | None = None
    signature: str = ""


_LONGEST_HEADING, _LONGEST_QUOTED, _LAST_WORDS, _A_CHAPTER = 160, 90, 320, 12_000
_ANNOUNCED_AHEAD = 3
_WHO = rf"(?P<name>{NAME}|(?i:the (?:{'|'.join(PERSONS)}|same)\b))"
_SENT = "letters?|note|telegram|report|postcard|memorandum"
_KEPT = (
    "journal|diary|narrative|narration|memoirs?|statement|confessions?|testimony|deposition"
    "|manuscript|notebook|log|reminiscences|recollections|postscript"
)
_TALE = "tale|story|narrative|narration|history|account|confession|recital"
_PAPER = f"{_SENT}|{_KEPT}|{_TALE}|epistle"
_TOLD = "begun|continued|resumed|concluded|related|told|contributed|written|spoken|narrated|kept"

_NUMBERING = re.compile(
    rf"^(?:(?i:(?:chapter|part|book|letter|section) (?:{ROMAN}|\d+|{SPELT_NUMBER})\b)"
    rf"|(?:{ROMAN}|\d+)\b(?!['’]))[.:\s—–-]*"
)
_IS_SENTENCE = re.compile(r"\b(?:I [a-z]+|[Hh]e|[Ss]he|[Ww]e|is|was|were|had|has|said)\b|[?!:—-]$")
_OWNER = rf"(?i:(?:.*? (?:of|from) |.*[.:] )??){_WHO}(?i:['’]s? (?:\w+ ){{0,2}})"
_HEADINGS: list[tuple[Kind, str]] = [
    ("letter", rf"(?i:(?:an? )?(?:{_SENT})\b(?: \(.*?\))?(?:,|:| from| left by)) {_WHO}"),
    ("heading", rf"(?i:.*\b(?:{_TOLD}|{_SENT}|{_KEPT}),? by) {_WHO}"),
    ("heading", rf"{_OWNER}(?i:{_KEPT})\b"),
    ("title", rf"{_OWNER}(?i:{_PAPER})\b"),
    ("heading", rf"(?i:(?:[\w.]+ ){{0,4}}(?:{_KEPT}) (?:of|from)) {NAME}['’](?P<name>)"),
    ("heading", rf"(?i:(?:[\w.]+ ){{0,4}}(?:{_KEPT}) (?:of|from)) {_WHO}"),
    ("title", rf"(?i:(?:[\w.]+ ){{0,4}}(?:{_SENT}) (?:of|from)) {_WHO}"),
    ("heading", rf"{_WHO}(?i:,? (?:in continuation|continues|resumes|writes)\b)"),
    ("heading", r"(?i:(?:\w+ ){0,3}(?:by|in) another hand)(?P<name>)"),
]
_NAMING = [(kind, re.compile(pattern)) for kind, pattern in _HEADINGS]
_FROM_ONE_TO_ANOTHER = re.compile(
    rf"(?i:from )?{_WHO}(?:, [^,]*)?,? (?i:to) (?P<reader>{NAME}|(?i:(?:the|his|her) \w+))"
)
_UNSIGNED = re.compile(
    rf"(?i:(?:cutting|extract|{_SENT}|log)\b.{{0,60}}$)|[\"“]?The [\w ]+ (?:Gazette|Times|News)\b"
)

_OWNED_TALE = rf"(?:his|her|the following|this) (?:\w+ ){{0,2}}(?:{_TALE}|epistle)"
_OPENS = re.compile(
    rf"\bin (?:his|her|{NAME}['’]s) own words"
    rf"|\b(?:began|begun|commenced?|resumed|continued|took up|went on with) {_OWNED_TALE}"
    rf"|\b(?:{_TALE}|{_KEPT})\b[^.]{{0,60}}\b(?:as follows|ran thus|began thus)"
    rf"|\bfollowing (?:{_TALE}|{_KEPT}) (?:is|was) (?:{NAME}['’]s(?: \w+)?|his|hers?|written by)"
    rf"|\b(?:[Tt]his|[Hh]ere) (?:is|was) (?:{_OWNED_TALE}|what s?he (?:told|wrote))"
)
_READS = re.compile(r"(?:began|begun|commenced|proceeded) to read\b")
_IN_WRITING = re.compile(r"\b(?:manuscript|diary|journal)\b")
_ENDED, _FEW_WORDS = "ended|ends|concluded|finished|broke off|breaks off|stopped", r"[\w.'’ ]{0,40}"
_CLOSES = re.compile(
    rf"(?:Thus|Here|So|There) (?:(?:{_ENDED}) {_FEW_WORDS}(?:{_PAPER})"
    rf"|(?:it|{_FEW_WORDS}(?:{_PAPER})) (?:{_ENDED}))"
    rf"|(?:At this point (?:of|in)|Such was|That was (?:the end of|all)) {_FEW_WORDS}(?:{_TALE})"
    rf"|{_FEW_WORDS} (?:finished|ended|concluded|perused) {_OWNED_TALE}"
    rf"|(?P<name>{NAME}) (?:ceased|fell silent)(?=[.,;]| and| speaking)"
)
_TELLS = re.compile(
    rf"{_WHO}(?:['’]s (?:own words|{_PAPER})|,? (?:then |thus )?(?:began|commenced|resumed))"
)
# A tag where there are no quotation marks.
_GOES_ON = re.compile(r"[^.?!\"“‘']{3,60}, s?he (?:commenced|began|continued|went on|said)\b[,—-]")
_SPEAKS_OF_TALE = re.compile(
    rf"\b(?:{_TALE}|diary|journal|manuscript|own words|s?he told (?:me|us))\b"
)
_DATED = re.compile(DATE)


def as_name(written: str) -> str:
    """A name from a heading or a signature, in its usual case.

    >>> as_name("THE REV. MR. VILLARS"), as_name("the Doctor")
    ('Rev. Mr. Villars', 'the doctor')
    """
    name = written.title() if written.isupper() else written
    first, *rest = name.split()
    if first.lower() == "the" and name_key(name) in (*PERSONS, "same"):
        return name.lower()
    return " ".join(rest) if first.lower() == "the" and name_key(rest[0]) in TITLES else name


def _is_personal(name: str) -> bool:
    """Whether a name opens with a title, an initial or a first name."""
    first, *rest = name_key(name).split()
    has_more = bool(rest) and (first in TITLES or len(first) == 1)
    return has_more or first in stored_table("first-names") or first == "same"


def _of_heading(heading: str) -> tuple[Kind, str] | None:
    """What kind of heading some words are, if they say who tells, and whom they name."""
    heading = _NUMBERING.sub("", " ".join(heading.split()))
    for kind, pattern in _NAMING:
        if match := pattern.match(heading):
            return kind, match["name"] and as_name(match["name"])
    match = _FROM_ONE_TO_ANOTHER.match(heading)
    if match and (_is_personal(match["name"]) or _is_personal(match["reader"])):
        return "letter", as_name(match["name"])
    return ("letter", "") if _UNSIGNED.match(heading) else None


def quoting(text: Text, wording: str, span: Span) -> Clue:
    """A clue that quotes some words of a text."""
    words = shortened(one_line(text.string[slice(*span)]), _LONGEST_QUOTED)
    return Clue(wording.format(words), span)


def signed(text: Text, paragraph: int, kind: Kind, signature: Span) -> Sign:
    """The sign that a signature gives of a paragraph."""
    clue = quoting(text, "the signature “{}”", signature)
    name = as_name(text.string[slice(*signature)])
    return Sign(paragraph, kind, name, clue, signature=name)


def _in_titles(text: Text) -> Iterator[Sign]:
    starts = [start for start, _ in text.paragraphs]
    titles = sorted(
        {(s.start, s.title) for s in text.sections} | {(p.start, p.title) for p in text.parts}
    )
    bare = {at: _NUMBERING.sub("", title) for at, title in titles}
    names = {
        at: name for at, name in bare.items() if re.fullmatch(NAME, name) and _is_personal(name)
    }
    # In some books, each chapter is headed with nothing but its teller's name.
    is_by_name = 2 * len(names) > len(bare) > 1
    for start, title in titles:
        found = _of_heading(title)
        if not found and is_by_name and start in names:
            found = "title", as_name(names[start])
        if not found and SALUTATION.match(_NUMBERING.sub("", title)):
            found = "letter", ""
        if found:
            clue = Clue(f"the heading “{shortened(title, _LONGEST_QUOTED)}”", None)
            yield Sign(bisect_left(starts, start), *found, clue)


def _in_letters(text: Text, parts: Sequence[int]) -> Iterator[Sign]:
    """The letters that are the telling itself, and any other signature at the end of a part."""
    paragraphs = text.paragraphs
    for first, last, signature, is_quoted in letters_in(text):
        if signature and not is_quoted:
            yield signed(text, first, "salutation", signature)
        elif not signature:
            clue = quoting(text, "a letter opens: “{}”", paragraphs[first])
            yield Sign(first, "break" if is_quoted else "salutation", "", clue)
        yield from [Sign(last + 1, "break")] if signature and not is_quoted else []
    known = {letter.signature for letter in letters_in(text)}
    for first, end in zip(parts, [*parts[1:], len(paragraphs)], strict=True):
        for at in range(max(first + 1, end - _ANNOUNCED_AHEAD), end):
            span = paragraphs[at - 1][0], paragraphs[at][1]
            if (name := signature_ending(text.string, span, False)) and name not in known:
                yield signed(text, at, "signature", name)


def _at_head(text: Text, at: int) -> Iterator[Sign]:
    """What the first words of a paragraph of narration say of its teller."""
    string, (start, end) = text.string, text.paragraphs[at]
    words = string[start:end] if end - start <= _LONGEST_HEADING else ""
    if words and not _IS_SENTENCE.search(words) and (found := _of_heading(words)):
        yield Sign(at, *found, quoting(text, "the heading “{}”", (start, end)))
    elif match := _CLOSES.match(string, start, end):
        clue = quoting(text, "“{}” takes the telling back", match.span())
        yield Sign(at, "closing", match["name"] or "", clue)
    elif match := _GOES_ON.match(string, start, end):
        kind: Kind = (
            "opening"
            if _SPEAKS_OF_TALE.search(string, start, match.end() + _LONGEST_QUOTED)
            else "break"
        )
        yield Sign(at, kind, "", quoting(text, "“{}”", (start, match.end() - 1)))
    elif _DATED.match(string, start, end):
        yield Sign(at, "hint")


def _at_foot(text: Text, at: int, next_part: int) -> Iterator[Sign]:
    """Any words that hand the telling over after a paragraph. ``next_part`` is a paragraph too."""
    string, (start, end) = text.string, text.paragraphs[at]
    is_near_part = next_part - at <= _ANNOUNCED_AHEAD
    match = _OPENS.search(string, start if is_near_part else max(start, end - _LAST_WORDS), end)
    # Whoever begins to read as a chapter ends may be reading a manuscript out.
    if next_part == at + 1 and _IN_WRITING.search(string, max(0, end - _A_CHAPTER), end):
        match = match or _READS.search(string, start, end)
    if match:
        teller = _TELLS.search(string, max(start, match.start() - 40), match.end())
        teller = teller if teller and _is_personal(teller["name"]) else None
        span = min((teller or match).start(), match.start()), match.end()
        clue = quoting(text, "“{}” hands the telling over", span)
        name = as_name(teller["name"]) if teller else ""
        yield Sign(next_part if is_near_part else at + 1, "opening", name, clue)


def signs_in(narration: Narration) -> list[Sign]:
    """The signs of a work, in order."""
    text = narration.parsed.words.tokens.text
    signs, parts, count = list(_in_titles(text)), part_openings(text), len(text.paragraphs)
    for at, span in enumerate(text.paragraphs):
        if not narration.opens_in_speech[at] or _UNSIGNED.match(text.string, *span):
            signs += _at_head(text, at)
        later = bisect_right(parts, at)
        next_part = parts[later] if later < len(parts) else 9 * count
        speaks_of_tale = _SPEAKS_OF_TALE.search(text.string, *span)
        signs += [Sign(at + 1, "hint")] if speaks_of_tale else []
        if (speaks_of_tale or next_part == at + 1) and not narration.ends_in_speech[at]:
            signs += _at_foot(text, at, next_part)
    signs += _in_letters(text, parts)
    return sorted((sign for sign in signs if sign.paragraph < count), key=lambda s: s.paragraph)
