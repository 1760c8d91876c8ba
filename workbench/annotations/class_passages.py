"""How far several readers agree on free indirect discourse, clause by clause."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

import pandas as pd

from workbench.annotations.extents import word_end
from workbench.annotations.gathering import FileReport, summary_of
from workbench.annotations.reading import MAJORITY, Reading, reading_of
from workbench.metrics.labellings import Agreement, agreement
from workbench.speakers.relabelling import Relabelling
from workbench.text.citations import excerpt
from workbench.text.model import Span
from workbench.text.segments import UNNAMED, Segment, segment_at
from workbench.text.sentences import clauses
from workbench.text.speeches import find_speeches
from workbench.voices.own_passages import OwnPassage, corrected_passages

Labels = tuple[str, ...]


@dataclass(frozen=True, repr=False)
class ReadersOfFreeIndirect:
    """The passages that some readers have made their own. ``compare_readers`` makes it.

    The items are the clauses of narration, in each part where anybody has marked anything.
    """

    readings: Sequence[Reading]
    _report: FileReport

    @property
    def files(self) -> pd.DataFrame:
        """Each file, its reader, and whether it was counted."""
        return pd.DataFrame(self._report, columns=["file", "reader", "fate"])

    @cached_property
    def _labels(self) -> dict[Span, Labels]:
        """For each clause, whom each reader hears at its middle."""
        text, readings, labels = self.readings[0].text, self.readings, {}
        shown = Relabelling([each for reading in readings for each in reading.cast], ()).name
        layers = [corrected_passages(text.string, (), r.free_indirect, shown) for r in readings]
        marks, speeches = [m for r in readings for m in r.free_indirect], find_speeches(text)
        parts = [Segment(part.start, part.end) for part in text.divisions()]
        read = [p for p in parts if any(m.start < p.end and m.end > p.start for m in marks)]
        for start, end in (clause for paragraph in clauses(text) for clause in paragraph):
            heard = [segment_at(layer, (start + end) // 2) for layer in layers]
            if any(heard) or (segment_at(read, start) and not segment_at(speeches, start)):
                labels[start, end] = tuple((h.voice or UNNAMED) if h else "" for h in heard)
        return labels

    def _runs(self) -> list[tuple[int, int, Labels]]:
        """The clauses, joined within a paragraph where no reader changes their mind."""
        line_at = self.readings[0].text.line_at
        runs = groupby(self._labels, key=lambda span: (self._labels[span], line_at(span[0])))
        return [(own[0][0], own[-1][1], key[0]) for key, own in ((k, [*g]) for k, g in runs)]

    @property
    def agreement(self) -> Agreement:
        """How far they agree on which clauses are free indirect discourse."""
        return agreement(map(bool, own) for own in zip(*self._labels.values(), strict=True))

    @property
    def character_agreement(self) -> Agreement:
        """How far they agree on whose it is, where two or more have marked a clause."""
        return agreement(zip(*self._labels.values(), strict=True))

    def disagreements(self) -> pd.DataFrame:
        """Each stretch that only some mark, or that they give to different characters."""
        text, rows = self.readings[0].text, []
        for start, end, labels in (run for run in self._runs() if len({*run[2]}) > 1):
            given = zip(self.readings, labels, strict=True)
            said = [f"{reading.reader}: {name}" for reading, name in given if name]
            opening = excerpt(text, start, min(36, end - start + 1))
            rows.append(
                [text.cite(start), start, end, len(said), len(labels), "; ".join(said), opening]
            )
        columns = ["line", "start", "end", "marked_by", "of", "readers", "opens_with"]
        return pd.DataFrame(rows, columns=columns)

    def majority(self) -> Reading:
        """The clauses that more than half mark, each with its commonest character."""
        text, marks = self.readings[0].text, list[OwnPassage]()
        for start, end, labels in self._runs():
            if 2 * (names := Counter(filter(None, labels))).total() > len(labels):
                name = next((name for name, _ in names.most_common() if name != UNNAMED), "")
                gap = text.string[marks[-1].end : start] if marks else "\n"
                if "\n" not in gap and marks[-1].voice == name and not any(map(str.isalnum, gap)):
                    start = marks.pop().start
                marks.append(OwnPassage(start, word_end(text, start, end), name))
        blank = reading_of(text, f"{MAJORITY}{len(self.readings)}", ())
        return replace(blank, free_indirect=tuple(marks))

    def __repr__(self) -> str:
        return f"<{len(self.readings)} readers: {self.agreement}>\n{summary_of(self._report)}"
