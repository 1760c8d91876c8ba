"""A colour for each voice. A name stands beside it, so that colour is never the only sign."""

from collections import Counter
from collections.abc import Iterable

from workbench.voices.switches import NARRATOR, UNNAMED, Segment

_HUES = "#3b7dc4 #d9772b #3f9b62 #b5508f #b39a1b #2ba3ad #c8504a #8068c9 #8a6b4f"
_NARRATION, _REST = "#cfc6b4", "#7d8a96"


def hues_of(segments: Iterable[Segment]) -> dict[str, str]:
    """The colour of each voice, in order of entry.

    The nine that say most have their own. Narration is pale, and all the rest share a grey.

    >>> hues_of([Segment(0, 9, "Narrator"), Segment(9, 12, "Ann")])
    {'Narrator': '#cfc6b4', 'Ann': '#3b7dc4'}
    """
    said: Counter[str] = Counter()
    for start, end, voice in segments:
        if voice:
            said[voice] += end - start
    hues = _HUES.split()
    chief = [name for name, _ in said.most_common() if name not in (NARRATOR, UNNAMED)][: len(hues)]
    own = dict(zip((name for name in said if name in chief), hues, strict=False))
    return {name: _NARRATION if name == NARRATOR else own.get(name, _REST) for name in said}


def key_of(hues: dict[str, str]) -> list[tuple[str, str]]:
    """What each colour stands for."""
    rest = [name for name, hue in hues.items() if hue == _REST]
    others = len(rest) - (UNNAMED in rest)
    shared = rest[0] if len(rest) == 1 else f"{others} more" + " and unnamed" * (UNNAMED in rest)
    own = [(name, hue) for name, hue in hues.items() if hue != _REST]
    return sorted(own, key=lambda pair: pair[1] == _NARRATION) + [(shared, _REST)] * bool(rest)
