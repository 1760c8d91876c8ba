"""What a correction changed in the voices, and what an edit removed from a reading."""

from typing import NamedTuple

from workbench.annotations.reading import Reading
from workbench.text.model import counted
from workbench.text.segments import innermost
from workbench.voices.segmentation import Segmentation


class Change(NamedTuple):
    """A place, and what became of it in a reader's words."""

    offset: int
    words: str


def _tellers_by_start(voices: Segmentation) -> dict[int, str | None]:
    stretches = innermost(voices.tellings) if voices.tellings else []
    return {stretch.start: stretch.voice for stretch in stretches}


def changes_between(before: Segmentation, after: Segmentation) -> list[Change]:
    """Each switch or change of teller that came or went, and each passage with another voice."""
    old, new = ({each.start: each.voice for each in found.segments} for found in (before, after))
    told, retold = _tellers_by_start(before), _tellers_by_start(after)
    spoken = (each.start for each in (*before.speeches, *after.speeches))
    changes = []
    for start in sorted({*old, *new, *spoken, *told, *retold}):
        was = old.get(start) or before.segment_at(start).voice
        now = new.get(start) or after.segment_at(start).voice
        said = [f"{was} → {now}"] if was != now else []
        if told.get(start) != retold.get(start) and (start or not said):
            said.append(f"{retold[start]} tells" if start in retold else "no change of teller now")
        elif (start in old) != (start in new):
            said.append("a new switch" if start in new else "no switch now")
        if said:
            changes.append(Change(start, ", ".join(said)))
    return changes


def removed_between(before: Reading, after: Reading) -> str:
    """A sentence on what a reading has lost, or nothing."""
    kept = {boundary.offset: boundary for boundary in after.boundaries}
    lost = [each for each in before.boundaries if each != kept.get(each.offset)]
    boundaries = [each for each in lost if each.offset]
    counts = [
        (len(boundaries), "boundary", "boundaries"),
        (sum(bool(each.voice) for each in lost), "name", ""),
        (sum(bool(each.note) for each in lost), "note", ""),
        (len({*before.no_switch} - {*after.no_switch}), "mark of no switch", "marks of no switch"),
        (len(before.cast) - len(after.cast), "corrected character", ""),
        (len(before.tellers) - len(after.tellers), "teller", ""),
        (len(before.namesakes) - len(after.namesakes), "namesake", ""),
        (len(before.apart) - len(after.apart), "pair kept apart", "pairs kept apart"),
        (len(before.free_indirect) - len(after.free_indirect), "free indirect mark", ""),
        (len(before.unplaced) - len(after.unplaced), "boundary that waited", "that waited"),
    ]
    said = [counted(*count) for count in counts if count[0] > 0]
    if len(boundaries) == 1:
        said[0] = f"the boundary at {before.text.place(boundaries[0].offset)}"
    if len(lost) == 1 and lost[0].voice:
        said[len(boundaries)] = f"the name “{lost[0].voice}”"
    return f"Removed {', '.join(said)}. Undo brings that back." if said else ""
