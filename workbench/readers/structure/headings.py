"""Headings in plain text, where only their look and the space around them give them away."""

import re
from collections import Counter
from statistics import median

from workbench.readers.draft import Draft, Line
from workbench.readers.structure.titles import KINDS, Title

_ROMAN = r"(?=[IVXLC])(?:C{0,3})(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
_NUMBER_WORDS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|the \\w+"
_BARE_NUMBER = re.compile(rf"[\[(]?(?:{_ROMAN}|\d{{1,3}})[.\])]?")
_NUMBER_AND_TITLE = re.compile(rf"(?:{_ROMAN}|\d{{1,3}})[.:]\s+(\S.*)")
_DIVISION = re.compile(
    r"(?i:chapter|part|book|canto|act|scene|section|letter|volume|sonnet)\s+"
    rf"(?:{_ROMAN}|\d+|(?i:{_NUMBER_WORDS}))\b(?:[.:\s—–-]+(.*))?"
)
_MARKDOWN = re.compile(r"#{1,6}\s+(\S.*)")
_BYLINE = re.compile(r"(?i:by) (?:[A-Z][\w.’'-]*,?\s?){1,6}")
_NAME = re.compile(r"(?:[A-Z][\w.’'-]*,? ){1,4}[A-Z][\w’'-]+")
_PARTICLE = re.compile(r":? (?:(?:d[aeiu]|l[ae]|v[ao]n|der|[a-z]\.) )*")
_SET_OFF = re.compile(r"[.:—–-]\s*$")
_SMALL_WORDS = re.compile(r"a|an|and|as|at|by|for|from|in|of|on|or|the|to|upon|with")
_LONGEST = 80


def is_byline(string: str) -> bool:
    """Whether a line reads like "by Ann Lee" or "By: Ann de la Mer"."""
    return _BYLINE.fullmatch(_PARTICLE.sub(" ", string)) is not None


def is_author(string: str) -> bool:
    """Whether a line is a byline, or reads like a name."""
    return is_byline(string) or _NAME.fullmatch(string) is not None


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


def with_space_above(lines: list[Line]) -> list[tuple[int, list[Line]]]:
    """Each run of lines, with the number of blank lines before it."""
    found: list[tuple[int, list[Line]]] = []
    blank = 0
    for line in lines:
        if not line.text:
            blank += 1
        elif blank or not found:
            found.append((blank, [line]))
            blank = 0
        else:
            found[-1][1].append(line)
    return found


def mark_headings(draft: Draft) -> None:
    """Mark titles, numbered divisions and lines that stand alone in capitals."""
    spaced = with_space_above(draft.lines)
    if len(spaced) < 2 and sum(len(block) for _, block in spaced) < 3:
        return
    usual_space = median([above for above, _ in spaced[1:]] or [1])
    lines_stand_alone = sum(len(b) == 1 and len(b[0].text) <= _LONGEST for _, b in spaced)
    double_spaced = lines_stand_alone > 0.8 * len(spaced)
    occurrences = Counter(line.text.strip() for line in draft.lines)
    at_top = True
    for index, (above, block) in enumerate(spaced):
        line, string = block[0], block[0].text.strip()
        alone = len(block) == 1 and len(string) <= _LONGEST and index < len(spaced) - 1
        if any(each.is_heading or each.role for each in block[:2]):
            pass
        elif markdown := _MARKDOWN.fullmatch(string):
            line.text, line.is_heading = markdown[1], True
            line.level = len(string) - len(string.lstrip("#"))
        elif len(block) > 1:
            # "I" may be a whole line of verse, unless "II" comes after it.
            is_pronoun = string == "I" and not (occurrences["II"] or occurrences["II."])
            is_numeral = is_numbered(string) and not is_pronoun
            line.is_heading = is_numeral and not is_numbered(block[1].text.strip())
        elif (alone and is_numbered(string)) or (
            alone and at_top and index and _BYLINE.fullmatch(string)
        ):
            line.is_heading = True
        elif alone and is_title_like(string):
            in_capitals = string.isupper() and not double_spaced
            is_speech = string[0] in "\"“‘'" or (string.endswith(".") and not string.isupper())
            # A line that comes back is a refrain or a speaker's name.
            line.is_heading = (
                (index == 0 and not is_speech)
                or (index == 1 and at_top and not double_spaced and bool(_NAME.fullmatch(string)))
                or (in_capitals and above > usual_space)
                or (above > usual_space and not is_speech and not double_spaced)
                or (in_capitals and not is_speech and occurrences[string] == 1)
            )
        if len(block) == 2 and index == 0 and _BYLINE.fullmatch(block[1].text.strip()):
            line.is_heading = block[1].is_heading = is_title_like(string)
        if index == 0 and line.is_heading and not is_numbered(line.text.strip()):
            draft.title = draft.title or line.text.strip()
        at_top = at_top and block[-1].is_heading
