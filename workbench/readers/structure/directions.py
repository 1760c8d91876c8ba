"""Stage directions: in brackets, in italics, or opening with a word such as "Enter"."""

import re
from collections import Counter
from statistics import mode

from workbench.readers.draft import Line, blocks
from workbench.readers.structure.form import first_letter

_MOVES = (
    r"(?:(?:Re-?enter|Enter|ENTER),? (?:[A-Z\d]"
    r"|(?:an?|the|two|three|four|certain|several|with|at|from) )"
    r"|(?:Exit|Exeunt|EXIT|EXEUNT|Manent|Manet)\b)"
)
_EFFECTS = (
    r"(?:Song|SONG|Flourish|Alarums?|Sennet|Hautboys|Dies|They fight"
    r"|ACT DROP|TABLEAU|CURTAIN|Curtain|THE END|FINIS)(?:\.|$)"
)
DIRECTION = re.compile(rf"\s*(?:(?:[A-Z][\w ,;]{{2,40}}\. +){{0,3}}{_MOVES}|{_EFFECTS})")
_WHOLE_LINE = re.compile(
    rf"\s*(?:{_MOVES}.*\.$|(?:Exit|Exeunt|Enter|Re-enter)(?:$| [A-Z]{{3}})|Exeunt\b)"
)
_LEAVING = re.compile(r"(?:(?<=[.!?]) |(?<=\S)\s{2,}+)\s*+(?:Exit|Exeunt)\b[^\n!?]{0,60}$", re.M)
_SQUARE = r"(?<!\w)\[[^\[\]]*+\]|(?<!\w)\[[^\[\]\n]*+$"
_BRACKETED = {
    False: re.compile(rf"(?:{_SQUARE})\.?", re.M),
    True: re.compile(rf"(?:{_SQUARE}|\([^()]*+\))\.?", re.M),
}
_FEWEST_VERSES, _RARE_SHARE = 4, 0.03


def looks_like_verse(block: list[Line]) -> bool:
    """Whether a block is several lines, each opening with a capital."""
    return len(block) >= _FEWEST_VERSES and all(first_letter(line).isupper() for line in block)


def _speeches(lines: list[Line]) -> list[tuple[list[Line], bool]]:
    """The blocks without their labels, and whether each opens a speech."""
    found: list[tuple[list[Line], bool]] = []
    opens = False
    for block in blocks(lines):
        run: list[Line] = []
        for line in block:
            if line.role:
                run, opens = [], opens or line.role == "speaker"
                continue
            if not run:
                found.append((run, opens))
            run.append(line)
            opens = False
    return found


def _is_in_parentheses(block: list[Line], closing: str) -> bool:
    words = " ".join(line.text for line in block).strip().replace(").", ".)")
    return words[:1] == "(" and words.count(")") == 1 and words.endswith(closing)


def _is_left_open(block: list[Line]) -> bool:
    """Older editions open a bracket before a direction, and never close it."""
    return block[0].text.lstrip()[:1] == "[" and not any("]" in line.text for line in block)


def _margin_of_directions(lines: list[Line], speeches: list[tuple[list[Line], bool]]) -> int | None:
    """How far the plain directions are set in, if no speech is set so."""
    spoken = Counter(line.indent for block, opens in speeches if opens for line in block)
    heads = [block[0] for block, opens in speeches if not opens]
    heads += [line for line in lines if line.role == "direction"]
    margins = [
        head.indent
        for head in heads
        if head.indent and (DIRECTION.match(head.text) or head.text.lstrip()[0] == "[")
    ]
    margin = mode(margins or [0])
    return margin if margin and spoken[margin] <= _RARE_SHARE * spoken.total() else None


def _cut(block: list[Line], pattern: re.Pattern[str]) -> int:
    """Take a pattern out of a block. Count the places where words of the speech are left."""
    joined = "\n".join(line.text for line in block)
    cut, count = pattern.subn(lambda found: "\0" + "\n\0" * found[0].count("\n"), joined)
    # A comma after a direction belongs to the words before it, on whatever line.
    cut = re.sub(r" ?(?<!\0\n)(\0(?>(?:\n\0)+))([,;:])", r"\2\1", cut)
    if not count:
        return 0
    within = 0
    for line, left in zip(block, cut.split("\n"), strict=True):
        if "\0" in left and not re.search(r"\w", left):
            line.role = "direction"
        elif "\0" in left:
            within += left.count("\0")
            left = re.sub(r" ?\0(?=[,;:!?]|$)|(?<!\S)\0 *", "", left)
            line.text = left.replace("\0", " ").rstrip()
    return within


def mark_directions(lines: list[Line], asides: list[str], is_double_spaced: bool) -> int:
    """Mark the directions that fill lines; cut out and count those within a line.

    Words in parentheses are spoken, unless the edition sets its directions so. The ``asides`` that
    stood in its labels help to tell.
    """
    speeches = _speeches(lines)
    openings = [*asides, *(block[0].text.lstrip() for block, opens in speeches if opens)]
    in_round, in_square = (sum(words[:1] == mark for words in openings) for mark in "([")
    in_round += sum(_is_in_parentheses(block, ".)") for block, _ in speeches)
    in_square += sum(block[0].text.lstrip()[:1] == "[" for block, opens in speeches if not opens)
    is_round = in_round > in_square and in_round >= _RARE_SHARE * len(openings)
    closing = ".)" if is_double_spaced and not is_round else ")"
    margin = _margin_of_directions(lines, speeches)
    within = 0
    for block, opens_speech in speeches:
        is_set_in = block[0].indent == margin and block[-1].text.endswith(".")
        is_set_off = (block[0].is_italic or is_set_in) and not looks_like_verse(block)
        if not opens_speech and (is_set_off or _is_in_parentheses(block, closing)):
            marked = block
        elif not opens_speech and (DIRECTION.match(block[0].text) or _is_left_open(block)):
            rest = (at for at, line in enumerate(block) if line.text.endswith("."))
            is_whole = not all(first_letter(line).isupper() for line in block)
            marked = block if is_whole else block[: next(rest, 0) + 1]
        else:
            set_in = (line for line in block[1:] if line.indent > block[0].indent + 3)
            marked = [line for line in set_in if DIRECTION.match(line.text)]
            marked += [line for line in block[1:] if _WHOLE_LINE.match(line.text)]
        for line in marked:
            line.role = "direction"
        for pattern in (_BRACKETED[is_round], _LEAVING):
            within += _cut([line for line in block if not line.role], pattern)
    return within
