"""Headings in plain text, where only their look and the space around them give them away."""

import re
from collections import Counter
from statistics import median

from workbench.readers.draft import Draft, Line, with_space_above
from workbench.readers.structure.titles import KINDS, Title

_ROMAN = r"(?=[IVXLC])(?:C{0,3})(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
_NUMBER_WORDS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|the \\w+"
_BARE_NUMBER = re.compile(rf"[\[(]?(?:{_ROMAN}|\d{{1,3}})[.\])]?")
_NUMBER_AND_TITLE = re.compile(rf"(?:{_ROMAN}|\d{{1,3}})[.:]\s+(\S.*)")
_DIVISION = re.compile(
    r"(?i:chapter|part|book|canto|act|scene|section|letter|volume|sonnet)\s+"
    rf"(?:{_ROMAN}|\d+|(?i:{_NUMBER_WORDS}))\b(?:[.:\s—–-]+(.*))?"
)
MARKDOWN = re.compile(r"#{1,6}\s+(\S.*)")
_BYLINE = re.compile(r"(?i:by) (?:[^\W\d_a-zß-ÿ][\w.’'-]*+,?\s?){1,6}")
NAME = re.compile(r"(?:[A-Z][\w.’'-]*,? ){1,4}[A-Z][\w’'-]+")
_PARTICLE = re.compile(r":? (?:(?:d[aeiu]|l[ae]|v[ao]n|der|[a-z]\.) )*")
_SET_OFF = re.compile(r"[.:—–-]\s*$")
_SMALL_WORDS = re.compile(r"a|an|and|as|at|by|for|from|in|of|on|or|the|to|upon|with")
_LONGEST = 80


def is_byline(string: str) -> bool:
    """Whether a line reads like "by Ann Lee", "By: Ann de la Mer" or "By Ann Lee and Bob Hale"."""
    first, *others = _PARTICLE.sub(" ", string).split(" and ")
    return _BYLINE.fullmatch(first) is not None and all(map(NAME.fullmatch, others))


def is_author(string: str) -> bool:
    """Whether a line is a byline, or reads like a name."""
    return is_byline(string) or NAME.fullmatch(string) is not None


def is_title_like(string: str) -> bool:
    """Whether a line is capitalised as a title is, and does not run on."""
    words = re.findall(r"[^\W\d_][\w’']*", string)
    return (
        bool(words)
        and words[0][0].isupper()
        and all(word[0].isupper() or _SMALL_WORDS.fullmatch(word) for word in words)
        and not string.rstrip("\"”’'").endswith((",", ";", "!", "?", "—", "-", ":"))
    )


def is_numbered(string: str) -> bool:
    """Whether a line reads like "II", "3. The Quay" or "Chapter Two"."""
    if _BARE_NUMBER.fullmatch(string):
        return True
    match = _DIVISION.fullmatch(string) or _NUMBER_AND_TITLE.fullmatch(string)
    return match is not None and (not match[1] or is_title_like(match[1]))


def is_division(title: Title) -> bool:
    """Whether it reads like "Chapter 3. In which we sail", and not like "Chapter 3 shows"."""
    if title.style not in (*KINDS, "number"):
        return False
    opening = title.printed.removesuffix(title.words)
    if title.style == "number":
        return not title.words and is_title_like(opening)
    return opening[0].isupper() and (not title.words or bool(_SET_OFF.search(opening)))


def opens_with_number(block: list[Line], occurrences: Counter[str]) -> bool:
    """Whether a block's first line is a numeral over a stanza, and no item of a list."""
    first, second = (line.text.strip() for line in block[:2])
    # "I" may be a whole line of verse, unless "II" comes after it.
    is_pronoun = first == "I" and not (occurrences["II"] or occurrences["II."])
    return is_numbered(first) and not is_pronoun and not is_numbered(second)


def mark_headings(draft: Draft) -> None:
    """Mark titles, numbered divisions and lines that stand alone in capitals."""
    spaced = with_space_above(draft.lines)
    if len(spaced) < 2 and sum(len(block) for _, block in spaced) < 3:
        return
    usual_gap = median([gap for gap, _ in spaced[1:]] or [1])
    lone_lines = sum(len(b) == 1 and len(b[0].text) <= _LONGEST for _, b in spaced)
    is_double_spaced = lone_lines > 0.8 * len(spaced)
    occurrences = Counter(line.text.strip() for line in draft.lines)
    at_top = True
    for index, (gap, block) in enumerate(spaced):
        line, words = block[0], block[0].text.strip()
        may_be_title = len(words) <= _LONGEST and index < len(spaced) - 1
        if any(each.is_heading or each.role for each in block[:2]):
            pass
        elif markdown := MARKDOWN.fullmatch(words):
            line.text, line.is_heading = markdown[1], True
            line.level = len(words) - len(words.lstrip("#"))
        elif len(block) > 1:
            line.is_heading = opens_with_number(block, occurrences)
        elif may_be_title and (is_numbered(words) or (at_top and index and is_byline(words))):
            line.is_heading = True
        elif may_be_title and is_title_like(words):
            is_speech = words[0] in "\"“‘'" or (words.endswith(".") and not words.isupper())
            is_name = index == 1 and at_top and NAME.fullmatch(words) is not None
            is_set_off = gap > usual_gap and (words.isupper() or not is_speech)
            # A line in capitals that comes back is a refrain or a speaker's name.
            is_unique_capitals = words.isupper() and not is_speech and occurrences[words] == 1
            line.is_heading = (index == 0 and not is_speech) or (
                not is_double_spaced and (is_name or is_set_off or is_unique_capitals)
            )
        if len(block) == 2 and index == 0 and is_byline(block[1].text.strip()):
            line.is_heading = block[1].is_heading = is_title_like(words)
        if index == 0 and line.is_heading and not is_numbered(line.text.strip()):
            draft.title = draft.title or line.text.strip()
        at_top = at_top and block[-1].is_heading
