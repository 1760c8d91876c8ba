"""One side of a comparison: a whole text, or one speaker's words in it."""

from dataclasses import dataclass, replace
from typing import NoReturn

import numpy as np

from workbench.arrays import Integers
from workbench.errors import WorkbenchError
from workbench.repetition.findings import RepetitionFindings
from workbench.repetition.word_families import word_families
from workbench.repetition.word_index import word_index
from workbench.text.model import Text


@dataclass(eq=False, repr=False)
class Side:
    """Some words of a text, under a name. Their ``positions`` count among the words of ``index``.

    For some ``speakers``, ``speeches`` gives each word of the text the number of its speech, or -1
    if it is another's. ``found`` are the text's repetitions, if they are known.
    """

    name: str
    text: Text
    speakers: frozenset[str] = frozenset()
    speeches: Integers | None = None
    found: RepetitionFindings | None = None
    notices: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.index = word_index(self.text)
        # No phrase goes on from one of these into the next.
        self.runs = np.array(self.index.work[:-1]) if self.speeches is None else self.speeches
        self.positions = np.flatnonzero(self.runs >= 0)
        if not len(self):
            raise WorkbenchError(f"{self.name} has no words of its own to compare.")
        self.families, self.notices = word_families(self.index), self.notices or self.text.notices

    def __len__(self) -> int:
        return len(self.positions)

    def __repr__(self) -> str:
        return f"<{self.name}: {len(self):,} words of {self.text.title!r}>"

    def place(self, position: int) -> str:
        """The citation of a word."""
        return self.text.place(self.index.starts[position])


def refuse_overlap(first: Side, second: Side) -> NoReturn:
    """The error for two sides that hold the same passage."""
    raise WorkbenchError(f"{first.name} and {second.name} overlap; choose two that do not.")


def _holds_part(whole: Side, part: Side) -> bool:
    """Whether one side was cut from the other's text, and has some of its words."""
    names = {each.name for each in part.text.parts}
    is_cut = part.text.origin is None and bool(part.text.printed_numbers)
    if not is_cut or not names <= {each.name for each in whole.text.parts}:
        return False
    start = whole.text.string.find(part.text.string)
    first = whole.index.word_range((start, start))[0]
    return start >= 0 and bool((whole.runs[first + part.positions] >= 0).any())


def set_apart(first: Side, second: Side) -> tuple[Side, Side]:
    """Two sides with different names, and without what their speakers say together."""
    if first.text.string == second.text.string:
        if not (first.speakers and second.speakers) or first.speakers & second.speakers:
            refuse_overlap(first, second)
        is_joint = (first.runs >= 0) & (second.runs >= 0)
        first, second = (
            replace(s, speeches=np.where(is_joint, -1, s.runs)) for s in (first, second)
        )
    elif _holds_part(first, second) or _holds_part(second, first):
        refuse_overlap(first, second)
    if first.name == second.name:
        return replace(first, name=f"{first.name} (1)"), replace(second, name=f"{second.name} (2)")
    return first, second
