"""Free indirect discourse as tables, figures and pages show it. A text with none shows nothing."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workbench.arrays import Flags
from workbench.display.phrases import percent
from workbench.text.citations import one_line, shortened
from workbench.text.model import Span, Text, counted
from workbench.text.segments import UNNAMED, Segment
from workbench.voices.segmentation import Segmentation

CAUTION = (
    "Readers disagree about free indirect discourse, so take each passage as a suggestion. The "
    "model learned from four Austen novels, as the Austen Said project marked them, and from "
    "model-labelled excerpts of other authors. See docs/accuracy/free-indirect.md in the manual."
)
LIKELY = 0.5
_STRETCHES, _MOST_NAMED, _LONGEST_CLUE = 12, 3, 40


class Share(NamedTuple):
    """A character's passages, and for each token whether it is a word of one."""

    passages: list[Segment]
    is_own: Flags


def _words_within(voices: Segmentation, segments: Sequence[Segment]) -> Flags:
    tokens = voices.tokens
    is_within = np.zeros(len(tokens), dtype=bool)
    for first, end in tokens.starts.searchsorted([each.span for each in segments]).tolist():
        is_within[first:end] = True
    return is_within & tokens.is_word


def narration_of(voices: Segmentation) -> Flags:
    """Which tokens are words of narration: those in no speech, and any that a scholar marks."""
    is_unspoken = voices.tokens.is_word & ~_words_within(voices, voices.speeches)
    return is_unspoken | _words_within(voices, voices.free_indirect)


def words_as_likely_as(voices: Segmentation, chance: float) -> Flags:
    """Which tokens are words of a passage with at least that chance. A scholar's has 1."""
    return _words_within(voices, [p for p in voices.free_indirect if (p.chance or 0) >= chance])


def total_share(voices: Segmentation) -> float:
    """The share of those words that are in any character's voice."""
    return float(
        _words_within(voices, voices.free_indirect).sum() / max(1, narration_of(voices).sum())
    )


def shares_of(voices: Segmentation) -> dict[str, Share]:
    """Each character's, from the one with most words. Passages of nobody's come last."""
    by_name: dict[str, list[Segment]] = {}
    for passage in voices.free_indirect:
        by_name.setdefault(passage.voice or UNNAMED, []).append(passage)
    shares = {name: Share(own, _words_within(voices, own)) for name, own in by_name.items()}
    return dict(
        sorted(shares.items(), key=lambda s: (s[0] == UNNAMED, -np.count_nonzero(s[1].is_own)))
    )


def stretches_of(text: Text, level: int | None) -> dict[str, Span]:
    """The parts by name or, if there is only one, a dozen even runs of paragraphs."""
    if len(parts := text.divisions(level)) > 1:
        return {part.name: (part.start, part.end) for part in parts}
    cuts = np.linspace(0, len(text.string), _STRETCHES, endpoint=False).astype(int).tolist()
    firsts = sorted({text.line_at(cut) - 1 for cut in cuts})
    runs = zip(firsts, [*firsts[1:], len(text.lines)], strict=True)
    spans = ((text.lines[first][0], text.lines[end - 1][1]) for first, end in runs)
    place = (
        text.place
        if len(text.parts) > 1
        else lambda at: f"{text.line_noun} {text.printed_line_at(at)}"
    )
    return {f"from {place(start)}": (start, end) for start, end in spans}


def overall(voices: Segmentation) -> str:
    """How much there is and whose, as "40 passages (Ann 30, Bo 10), 9% of the narration"."""
    if not (shares := shares_of(voices)):
        return ""
    counts = Counter({name: len(each.passages) for name, each in shares.items()})
    chief = [f"{name} {count:,}" for name, count in counts.most_common(_MOST_NAMED)]
    listed = ", ".join(chief + ["…"] * (len(shares) > _MOST_NAMED))
    passages = counted(len(voices.free_indirect), "passage")
    return f"{passages} ({listed}), {percent(total_share(voices))} of the narration"


def evidence_of(text: Text, passage: Segment) -> str:
    """A passage's clues, each with its words unless it quotes them itself."""
    said = []
    for phrase, span in passage.clues:
        words = shortened(one_line(text.string[slice(*span)]), _LONGEST_CLUE) if span else ""
        said.append(phrase if f"“{words}”" in phrase or not words else f"{phrase} (“{words}”)")
    return "; ".join(said)


def signs_of(voices: Segmentation) -> dict[int, str]:
    """By its start, what opens each passage. A name is not repeated within a paragraph."""
    signs, before = {}, (0, "")
    for passage in voices.free_indirect:
        name = (passage.voice or "") + "?" * ((passage.confidence or 0) < LIKELY)
        here = voices.text.line_at(passage.start), name
        signs[passage.start], before = "≈" + name * (here != before), here
    return signs


def grounds_of(passage: Segment) -> str:
    """How sure it is, or on whose word: "chance 0.81; Anne's with confidence 0.90"."""
    if passage.source == "scholar":
        return f"marked by the reader{f' as {passage.voice}’s' if passage.voice else ''}"
    whose = passage.speaker and f"{passage.voice}’s with confidence {passage.confidence:.2f}"
    return f"chance {passage.chance:.2f}; {whose or 'we cannot say whose'}"
