"""Put a blank line between the paragraphs of a file that was typed without any."""

from itertools import pairwise
from statistics import mode

from workbench.readers.draft import Line, blocks
from workbench.readers.structure.form import ends_sentence, first_letter, is_full, page_width
from workbench.readers.structure.headings import is_division, is_numbered, is_title_like
from workbench.readers.structure.titles import parse_title

_NARROWEST_PROSE, _LONGEST_HEADING = 40, 90


def _wrapped_pairs(runs: list[list[Line]], width: int) -> list[tuple[Line, Line]]:
    """Each full line with the next, if that is in lower case. Empty unless such lines are usual."""
    pairs = [pair for run in runs for pair in pairwise(run)]
    wrapped = [(a, b) for a, b in pairs if is_full(a, b, width) and first_letter(b).islower()]
    # The short lines of a dialogue end their sentences, and say nothing of wrapping.
    unfinished = sum(not ends_sentence(line) for line, _ in pairs)
    is_usual = width >= _NARROWEST_PROSE and len(wrapped) >= max(2, 0.2 * unfinished)
    return wrapped if is_usual else []


def is_hard_wrapped(lines: list[Line]) -> bool:
    """Whether sentences commonly run over the end of a full line."""
    runs = blocks(lines)
    return bool(_wrapped_pairs(runs, page_width(runs)))


def _first_line_indent(runs: list[list[Line]], width: int) -> tuple[int, int] | None:
    """The margin and the indent of wrapped prose whose paragraphs are indented, or else None."""
    if not (wrapped := _wrapped_pairs(runs, width)):
        return None
    margin = mode(line.indent for _, line in wrapped)
    indents = [above.indent for above, line in wrapped if above.indent > line.indent == margin]
    unindented = sum(len(run) > 1 and run[0].indent == margin for run in runs)
    at_margin = [(a, b) for run in runs for a, b in pairwise(run) if b.indent == margin]
    # In verse, a line at the margin follows a short line as often as a full one.
    is_prose = sum(is_full(*pair, width, 0.8) for pair in at_margin) > 0.6 * len(at_margin)
    return (margin, mode(indents)) if is_prose and len(indents) > unindented else None


def _opens_paragraph(above: Line, line: Line, margin: int, indent: int, width: int) -> bool:
    if line.indent > indent + 1:
        # Verse and letters are set further in, and keep their lines together.
        return above.indent <= indent + 1 or is_numbered(above.text.strip())
    if line.indent > margin:
        return True
    if first_letter(line).islower():
        return False
    if is_full(above, line, width, 0.8):
        return ends_sentence(above) and is_numbered(line.text.strip())
    return ends_sentence(above) or is_title_like(above.text)


def _names_division(line: Line) -> bool:
    return len(line.text) <= _LONGEST_HEADING and is_division(parse_title(line.text)[0])


def _openings(runs: list[list[Line]]) -> list[Line]:
    """The lines that open a paragraph or a heading, though no blank line stands above them."""
    width = page_width(runs)
    pairs = [pair for run in runs for pair in pairwise(run)]
    if layout := _first_line_indent(runs, width):
        return [line for above, line in pairs if _opens_paragraph(above, line, *layout, width)]
    # A text of nothing but headings is a list of them.
    if len(runs) == 1 and not all(map(_names_division, runs[0])):
        return [line for above, line in pairs if _names_division(above) or _names_division(line)]
    return []


def with_paragraph_breaks(lines: list[Line]) -> list[Line]:
    """The lines, with a blank one above each indented paragraph of wrapped prose.

    In a file with no blank line at all, a heading such as "Scene II" is set apart likewise.

    >>> [line.text for line in with_paragraph_breaks([Line("ACT I"), Line("ANN. Go.")])]
    ['ACT I', '', 'ANN. Go.']
    """
    openings = set(map(id, _openings(blocks(lines))))
    return [each for line in lines for each in ([Line(), line] if id(line) in openings else [line])]
