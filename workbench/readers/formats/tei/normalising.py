"""Rewrite a TEI tree so that its text reads as printed: spaces, quotation marks and gaps."""

import re
from collections.abc import Iterator
from copy import deepcopy
from itertools import pairwise, takewhile
from typing import Any

from lxml import etree

from workbench.files.limits import MAX_CHARACTERS
from workbench.readers.draft import is_note_mark
from workbench.text.model import counted

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
# Tags of our own: no space here, so many lines lost here, and an editor's mark.
JOIN, LOST, EDITORIAL = "wb-join", "wb-lost", "wb-mark"
# Unicode counts this dot as a letter, so a word with a gap stays one word.
_LOST_LETTER, _LOST_WORDS = "ˑ", " […] "
_EDITORIAL_MARKS = (
    "metamark",
    "rt",
    "interp",
    "interpGrp",
    "spanGrp",
    "fs",
    "timeline",
    "witness",
    "wit",
)
_SOFT_HYPHEN = re.compile(r"(?<=[^\W\d_])[\u00ad¬⸗=]\s*$")
_OPENS_SPEECH, _QUOTES = re.compile(r"\s*[\"“‘'«»„‚‹―—–-]"), "\"“‘'«»„‚‹―—"
_UNSPOKEN = re.compile("mentioned|term|foreign|emph|distinct|ital|none|block")
_BREAKS = ("lb", "pb", "cb")
_RUNNING = ("p", "ab", "l", "head", "item", "cell")
# The header may say that the text has all its marks. In our own files, `said` holds a voice.
_KEEPS_MARKS = ".//quotation[@marks='all'] | .//publicationStmt/p[contains(., 'Style Workbench')]"
_MOST_LOST = 1000
_ONLY_ELEMENTS, _WORDS = ("subst", "ruby", "place"), ("w", "m", "abbr", "expan")
_MAY_SPLIT_A_WORD = ("corr", "reg", "lem", "rdg", "add", "supplied", "unclear", "hi")
_INDENTED_NAMES = (
    "//*[self::persName or self::placeName or self::name][*][not(text()[normalize-space()])]"
)
_NAME_PARTS = ("roleName", "forename", "nameLink", "surname", "addName", "genName")
_SPACE_AFTER_OPENING = re.compile(r"([(\[]|(?<![^\s(\[—“])[“‘])\s+")
_CLOSING = re.compile(r"[,.;:!?)\]”]")
_TAGS_READ_AS = {
    "//restore/del": "seg",
    "//u[@who or not(ancestor::p | ancestor::l)]": "sp",
    # In prose a label is the author's, such as a diary's date.
    "//label[ancestor::p | ancestor::ab | ancestor::head][not(ancestor::sp)]"
    "[not(parent::list | parent::lg | parent::l)][not(contains(@place, 'margin'))]": "seg",
    # Numbered lines of prose, wrapped in one line of verse.
    "//l[not(@n)][count(.//lb[@n]) > 2]": "ab",
}


def _text_before(element: Any) -> str:
    previous = element.getprevious()
    return (element.getparent().text if previous is None else previous.tail) or ""


def _set_text_before(element: Any, text: str) -> None:
    if (previous := element.getprevious()) is None:
        element.getparent().text = text
    else:
        previous.tail = text


def _replace(element: Any, tag: str, text: str = "") -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = tag, text


def _join_tokens(root: Any) -> None:
    """Close up ``w`` and ``pc`` as ``@join`` says, or else as punctuation usually is."""
    has_spaces = any(c.text == " " for c in root.iter("c"))
    for token in list(root.iter("w", "pc")):
        mark = (token.text or "").strip() if token.tag == "pc" else ""
        usual = "left" if re.fullmatch(r"[,.;:!?)\]”’]+", mark) else "right" * (mark in [*"([“‘"])
        side = token.get("join") or usual
        if side in ("left", "both"):
            token.addprevious(etree.Element(JOIN))
        if side in ("right", "both"):
            token.append(etree.Element(JOIN))
        if has_spaces and token.tail and not token.tail.strip():
            token.tail = ""


def _strip_indentation(root: Any) -> None:
    """Take out the white space that only lays out the children of an element with no text."""
    for element in root.iter(*_ONLY_ELEMENTS, *_WORDS, *_MAY_SPLIT_A_WORD):
        if not len(element) or "".join(element.xpath("text()")).strip():
            continue
        is_indented = element.tag != "w" and "\n" in (element.text or "")
        if is_indented or element.tag in _ONLY_ELEMENTS:
            element.text = element[-1].tail = ""
        is_one_word = element.tag in _WORDS and element.find("w") is None
        for child in element[:-1] if is_one_word or element.tag in _ONLY_ELEMENTS else ():
            child.tail = ""


def _space_names(root: Any) -> None:
    """Put a space between the parts of a name, and none between it and its punctuation."""
    for name in root.xpath(_INDENTED_NAMES):
        if re.match(r"\W", _text_before(name)[-1:]):
            name.text = ""
        if re.match(r"\W", name.tail or ""):
            name[-1].tail = ""
    for part in root.iter(*_NAME_PARTS):
        is_followed = getattr(part.getnext(), "tag", "") in _NAME_PARTS
        if is_followed and not part.tail and not (part.text or "").endswith(("'", "’", "-")):
            part.tail = " "


def _close_up_punctuation(root: Any) -> None:
    """No space follows an opening bracket or quotation mark, or parts a tag from a stop."""
    for element in list(root.iter(etree.Element)):
        element.text = element.text and _SPACE_AFTER_OPENING.sub(r"\1", element.text)
        if not (tail := element.tail):
            continue
        # Against the element's last letter, “ closes a quotation that „ opened.
        last = "".join(element.itertext())[-1:] if tail[0] in "“‘" else ""
        tail = element.tail = _SPACE_AFTER_OPENING.sub(r"\1", last + tail)[len(last) :]
        if _CLOSING.match(tail):
            element.tail = ""
            element.addnext(join := etree.Element(JOIN))
            join.tail = tail


def _join_broken_words(root: Any) -> None:
    for sign in list(root.iter("g")):
        if re.search("EOL(?:un)?hyphen", sign.get("ref", "")):
            _replace(sign, "lb")
            sign.set("break", "no")
    for end in root.iter(*_BREAKS):
        if broken := _SOFT_HYPHEN.search(before := _text_before(end), max(0, len(before) - 200)):
            end.set("break", "no")
            _set_text_before(end, before[: broken.start()])


def _show_gaps(root: Any) -> int:
    gaps = [gap for gap in root.iter("gap") if gap.get("reason") != "duplicate"]
    for gap in gaps:
        extent = " ".join(gap.get(key, "") for key in ("quantity", "extent", "unit"))
        size = min(int(n[0]) if (n := re.search(r"\d{1,6}", extent)) else 1, _MOST_LOST)
        holder = next(gap.iterancestors(*_RUNNING), None)
        is_in_word = _text_before(gap)[-1:].isalpha() or (gap.tail or "")[:1].isalpha()
        if "line" in extent and (holder is None or holder.tag == "l"):
            _replace(gap, LOST)
            gap.set("n", str(size))
        elif re.search("letter|char", extent) or (is_in_word and not extent.strip()):
            _replace(gap, "seg", _LOST_LETTER * min(size, 20))
        else:
            _replace(gap, "seg", _LOST_WORDS * (holder is not None))
    return len(gaps)


def _speeches(root: Any, tag: str) -> Iterator[Any]:
    for speech in root.iter(tag):
        is_heard = "false" not in (speech.get("direct"), speech.get("aloud"))
        # A quotation that is set off as lines or paragraphs needs no marks.
        is_set_off = tag == "q" and speech.xpath("p|l|lg")
        is_scrap = tag == "said" and re.fullmatch(r"[a-z\s]*", "".join(speech.itertext()))
        is_unspoken = _UNSPOKEN.search(speech.get("type", "") + speech.get("rend", ""))
        if is_heard and not (is_set_off or is_scrap or is_unspoken):
            yield speech


def _has_quotation_marks(speech: Any) -> bool:
    opening = next((words for words in speech.itertext() if words.strip()), "'")
    return bool(_OPENS_SPEECH.match(opening)) or _text_before(speech).rstrip()[-1:] in [*_QUOTES]


def _insert_opening(element: Any, mark: str) -> None:
    """Put a quotation mark against an element's first word, after any break of line or page."""
    breaks = takewhile(lambda e: e.tag in _BREAKS and not _text_before(e).strip(), element)
    element.insert(len(list(breaks)), join := etree.Element(JOIN))
    join.tail = words = _text_before(join)
    _set_text_before(join, " " * words[:1].isspace() + mark)


def _supply_quotation_marks(root: Any) -> int:
    """Put back the quotation marks for which ``said`` and ``q`` stand, unless the text has them."""
    bare = []
    for tag in ("said", "q"):
        speeches = list(_speeches(root, tag))
        unmarked = [speech for speech in speeches if not _has_quotation_marks(speech)]
        bare += unmarked if len(unmarked) > 0.7 * len(speeches) else []
    outer = set(bare)
    for speech in bare:
        opening, closing = "‘’" if outer.intersection(speech.iterancestors()) else "“”"
        first, last = (rows[0], rows[-1]) if (rows := speech.xpath(".//p|.//l")) else (speech,) * 2
        _insert_opening(first, opening)
        is_spaced = "".join(last.itertext())[-1:].isspace()
        etree.SubElement(last, JOIN).tail = closing + " " * is_spaced
    return len(bare)


def _is_one_sentence(above: Any, below: Any) -> bool:
    goes_on = "".join(below.itertext()).lstrip()[:1].islower()
    has_ended = re.search(r"[.!?…]\W*$", "".join(above.itertext()).rstrip()[-8:])
    return above.tag == below.tag in ("p", "ab") and (goes_on or not has_ended)


def _join_interrupted_sentences(root: Any) -> None:
    """Make one paragraph of two that a stage direction parts in mid-sentence."""
    for stage in root.iter("stage"):
        stage.tail = f" {stage.tail}" if (stage.tail or "")[:1].isalpha() else stage.tail
    for speech in root.xpath("//sp[stage]"):
        spoken = pairwise(child for child in speech if child.tag != "stage")
        parted = [(a, b) for a, b in spoken if a.getnext() is not b and _is_one_sentence(a, b)]
        for above, below in parted:
            paragraph = above if above.getparent() is speech else above.getparent()
            paragraph.append(below)
            below.tag, below.text = "seg", f" {below.text or ''}"


def _copy_repeats(root: Any) -> None:
    """An empty element with ``copyOf`` stands for another, such as a refrain."""
    copies = root.xpath(".//*[@copyOf][not(*)][not(normalize-space())]")
    by_id = {f"#{e.get(XML_ID)}": e for e in root.iter() if copies and e.get(XML_ID)}
    originals = {
        key: deepcopy(by_id[key]) for key in {c.get("copyOf") for c in copies} & by_id.keys()
    }
    room = MAX_CHARACTERS
    for copy in copies:
        if (original := originals.get(copy.get("copyOf"))) is not None and room > 0:
            room -= len(etree.tostring(original))
            copy.text = original.text
            copy.extend(map(deepcopy, original))


def normalise(root: Any) -> list[str]:
    """Change the tree in place, and return what a reader should be told of it."""
    _copy_repeats(root)
    for mark in list(root.iter(*_EDITORIAL_MARKS, "ref", "am")):
        if mark.tag == "am" and next(mark.iterancestors("expan"), None) is None:
            continue
        if mark.tag != "ref" or is_note_mark("".join(mark.itertext())):
            _replace(mark, EDITORIAL)
    for lemma in root.xpath(".//app/rdgGrp//lem"):
        next(lemma.iterancestors("app")).insert(0, lemma)
    for path, tag in _TAGS_READ_AS.items():
        for element in root.xpath(path):
            element.tag = tag
    for space in root.iter("space", "pause"):
        _replace(space, "seg", " ")
    _strip_indentation(root)
    _space_names(root)
    texts = root.xpath(".//text[not(ancestor::text)]") or [root]
    gaps = sum(map(_show_gaps, texts))
    _join_broken_words(root)
    _join_tokens(root)
    _join_interrupted_sentences(root)
    supplied = 0 if root.xpath(_KEEPS_MARKS) else sum(map(_supply_quotation_marks, texts))
    _close_up_punctuation(root)
    spans = len(root.xpath(".//delSpan"))
    notices = {
        f"The edition marks {counted(gaps, 'gap')}. A lost letter is shown as {_LOST_LETTER} and "
        "lost words as […]; a lost line keeps its number.": gaps,
        f"Quotation marks were supplied for {counted(supplied, 'passage')}.": supplied,
        f"The text still holds {counted(spans, 'passage')} that <delSpan> marks as deleted.": spans,
    }
    return [notice for notice, count in notices.items() if count]
