"""A colour for each voice. A name stands beside it, so that colour is never the only sign."""

from collections import Counter
from collections.abc import Sequence

from workbench.text.segments import ANOTHER_TELLER, UNNAMED, Segment

_HUES = "#3b7dc4 #d9772b #3f9b62 #b5508f #b39a1b #2ba3ad #c8504a #8068c9 #8a6b4f"
_NARRATION, _REST = "#cfc6b4", "#7d8a96"


def hues_of(segments: Sequence[Segment]) -> dict[str, str]:
    """The colour of each voice, in order of entry.

    A voice that narrates is pale. Of the others, the nine that say most have their own colours,
    and the rest share a grey. Several tellers come first, with colours, and "Narration" is pale.

    >>> hues_of([Segment(0, 9, "Ned", "narration"), Segment(9, 12, "Ann", "speech")])
    {'Ned': '#cfc6b4', 'Ann': '#3b7dc4'}
    """
    said: Counter[str] = Counter()
    told: Counter[str] = Counter()
    narrators = set()
    for segment in segments:
        if segment.teller:
            told[segment.teller] += segment.end - segment.start
        if segment.voice:
            said[segment.voice] += segment.end - segment.start
        if segment.kind == "narration" and segment.voice != UNNAMED:
            narrators.add(segment.voice)
    if len(told) > 1:
        narrators, said = {"Narration"}, told + said
        said["Narration"] += 0
    hues, plain = _HUES.split(), {*narrators, UNNAMED, ANOTHER_TELLER}
    chief = [name for name, _ in said.most_common() if name not in plain]
    own = dict(zip((name for name in said if name in chief[: len(hues)]), hues, strict=False))
    return {name: _NARRATION if name in narrators else own.get(name, _REST) for name in said}


def hue_of(segment: Segment, hues: dict[str, str]) -> str:
    """A passage's colour. Narration is pale whoever tells it, so that the speeches stand out."""
    is_told = segment.kind == "narration" and segment.voice not in (None, UNNAMED)
    return _NARRATION if is_told else hues.get(segment.voice or "", "")


def teller_hue(teller: str, hues: dict[str, str]) -> str:
    """A teller's colour. One whose tale holds only the tales of others has none of their own."""
    return hues.get(teller, _REST)


def legend_of(hues: dict[str, str]) -> list[tuple[str, str]]:
    """What each colour stands for. Voices that share one share an entry."""
    narrators = [name for name, hue in hues.items() if hue == _NARRATION]
    rest = [name for name, hue in hues.items() if hue == _REST]
    legend = [(name, hue) for name, hue in hues.items() if hue not in (_NARRATION, _REST)]
    if narrators:
        legend.append((narrators[0] if len(narrators) == 1 else "Narration", _NARRATION))
    if rest:
        more = f"{len(set(rest) - {UNNAMED})} more" + (" and unnamed" if UNNAMED in rest else "")
        legend.append((rest[0] if len(rest) == 1 else more, _REST))
    return legend
