"""The lines that version 1 took for headings, and so left out of the string."""

import re
from collections import Counter
from statistics import median

from workbench.readers.draft import Line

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
_SMALL_WORDS = re.compile(r"a|an|and|as|at|by|for|from|in|of|on|or|the|to|upon|with")
_LONGEST = 80


def _is_title_like(string: str) -> bool:
    words = re.findall(r"[^\W\d_][\w’']*", string)
    return (
        bool(words)
        and words[0][0].isupper()
        and all(word[0].isupper() or _SMALL_WORDS.fullmatch(word) for word in words)
        and not string.rstrip("\"”’'").endswith((",", ";", "!", "?", "—", "-", ":"))
    )


def _is_numbered(string: str) -> bool:
    """Whether a line reads like "II", "3. The Quay" or "Chapter Two"."""
    if _BARE_NUMBER.fullmatch(string):
        return True
    match = _DIVISION.fullmatch(string) or _NUMBER_AND_TITLE.fullmatch(string)
    return match is not None and (not match[1] or _is_title_like(match[1]))


def _with_space_above(lines: list[Line]) -> list[tuple[int, list[Line]]]:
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


def mark_headings(lines: list[Line]) -> None:
    """Mark titles, numbered divisions and lines that stand alone in capitals."""
    spaced = _with_space_above(lines)
    if len(spaced) < 2 and sum(len(block) for _, block in spaced) < 3:
        return
    usual_space = median([above for above, _ in spaced[1:]] or [1])
    lines_stand_alone = sum(len(b) == 1 and len(b[0].text) <= _LONGEST for _, b in spaced)
    double_spaced = lines_stand_alone > 0.8 * len(spaced)
    occurrences = Counter(line.text.strip() for line in lines)
    at_top = True
    for index, (above, block) in enumerate(spaced):
        line, string = block[0], block[0].text.strip()
        alone = len(block) == 1 and len(string) <= _LONGEST and index < len(spaced) - 1
        if markdown := _MARKDOWN.fullmatch(string):
            line.text, line.is_heading = markdown[1], True
        elif len(block) > 1:
            # "I" may be a whole line of verse, unless "II" comes after it.
            is_pronoun = string == "I" and not (occurrences["II"] or occurrences["II."])
            is_numeral = _is_numbered(string) and not is_pronoun
            line.is_heading = is_numeral and not _is_numbered(block[1].text.strip())
        elif (alone and _is_numbered(string)) or (
            alone and at_top and index and _BYLINE.fullmatch(string)
        ):
            line.is_heading = True
        elif alone and _is_title_like(string):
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
            line.is_heading = block[1].is_heading = _is_title_like(string)
        at_top = at_top and block[-1].is_heading
