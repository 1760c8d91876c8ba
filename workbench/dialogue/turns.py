"""From segments to turns of speech, the conversations that they make, and who is spoken to."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import numpy as np

from workbench.arrays import Integers
from workbench.text.segments import UNNAMED, Segment
from workbench.text.tokens import Tokens

# So many words of narration end a conversation.
_LONGEST_PAUSE = 100
# The tag of a thought, or of words that are said to oneself: before them, and after them.
_THINKS = r"(?<!\bthe )(?<!\ba )\b(?:thought|mused|reflected)\b(?! (?:aloud|of|that|it)\b)"
_TO_ONESELF = r"\b(?:to|within|asked|told) (?:him|her|my|it)self\b"
_LEADS_SOLILOQUY = re.compile(rf"(?:{_THINKS}|{_TO_ONESELF})$")
_WORD = r"(?:(?:Mrs?\.|Dr\.|\w+) )"
_TAGS_SOLILOQUY = re.compile(rf"{_WORD}{{0,2}}{_THINKS}|{_WORD}{{1,5}}{_TO_ONESELF}")


@dataclass
class Turn:
    """One speaker's segments, across any tag such as "said Mary", or one stretch of narration.

    ``whole`` runs from its first word to its last. ``narrated_before`` counts the words of
    narration before it, without such tags. It ``answers`` one voice and is spoken ``to`` one,
    unless it is a soliloquy.
    """

    whole: Segment
    words: int
    part: int
    narrated_before: int
    answers: str | None = None
    to: str | None = None
    is_soliloquy: bool = False

    @property
    def voice(self) -> str:
        """Whose it is."""
        return self.whole.voice or UNNAMED

    @property
    def scene(self) -> tuple[int, str | None]:
        """Its part and its teller. Nobody within a tale hears those who listen to the tale."""
        return self.part, self.whole.teller

    @property
    def is_narration(self) -> bool:
        """Whether it is told, and not spoken."""
        return self.whole.kind == "narration"


def _pieces(tokens: Tokens, segments: Sequence[Segment]) -> Iterator[tuple[Segment, int, Integers]]:
    """Segments cut where a part begins: each piece, its part's number, and its words' tokens."""
    words = np.flatnonzero(tokens.is_word)
    part_starts = [part.start for part in tokens.text.divisions()]
    word_starts = tokens.starts[words]
    for segment in segments:
        first, last = bisect(part_starts, segment.start), bisect(part_starts, segment.end)
        cuts = word_starts.searchsorted([segment.start, *part_starts[first:last], segment.end])
        for part, (low, high) in enumerate(pairwise(cuts.tolist()), start=first - 1):
            if low < high:
                start, end = tokens.characters((words[low], words[high - 1] + 1))
                yield replace(segment, start=start, end=end), part, words[low:high]


def _is_soliloquy(string: str, before: Segment, speech: Segment, after: Segment) -> bool:
    """Whether the narration that runs into a speech, or on from it, says that nobody hears it."""
    is_led = before.kind == "narration" and not re.search(
        "[.!?]", string[before.end : speech.start]
    )
    if is_led and _LEADS_SOLILOQUY.search(string, max(before.start, before.end - 20), before.end):
        return True
    runs_on = not re.search(r"\n\n|(?<!\.)\.(?!\.)", string[speech.end : after.start])
    is_tagged = after.kind == "narration" and runs_on
    return is_tagged and bool(_TAGS_SOLILOQUY.match(string, after.start, after.end))


def _conversations(turns: list[Turn]) -> list[list[Turn]]:
    """The turns of speech, in runs that a new part or teller, or a long narration, ends."""
    found: list[list[Turn]] = []
    for turn in (turn for turn in turns if not (turn.is_narration or turn.is_soliloquy)):
        last = found[-1][-1] if found else None
        is_new_scene = last is None or last.scene != turn.scene
        if is_new_scene or (last and turn.narrated_before - last.narrated_before > _LONGEST_PAUSE):
            found.append([])
        found[-1].append(turn)
    return found


def _find_hearers(conversation: list[Turn]) -> None:
    """A turn is to the nearest other speaker, and of two as near, to the one who spoke before."""
    runs = [list(run) for _, run in groupby(conversation, key=lambda turn: turn.voice)]
    for number, run in enumerate(runs):
        before = runs[number - 1][-1:] if number else []
        others = before + (runs[number + 1][:1] if number + 1 < len(runs) else [])
        if before and before[0].voice != UNNAMED:
            run[0].answers = before[0].voice
        for turn in run if others else []:
            pauses = [abs(other.narrated_before - turn.narrated_before) for other in others]
            nearest = others[pauses.index(min(pauses))].voice
            turn.to = None if nearest == UNNAMED else nearest


def _with_punctuation(tokens: Tokens, turn_of: Integers, segments: Sequence[Segment]) -> Integers:
    """Each token's turn, from each word's.

    A mark goes with the word before it or, where it opens a segment, with the next.
    """
    words = np.flatnonzero(turn_of >= 0)
    segment_of = np.searchsorted([segment.start for segment in segments], tokens.starts, "right")
    following = np.searchsorted(words, np.arange(len(tokens)), side="right")
    before = words[np.maximum(following - 1, 0)]
    after = words[np.minimum(following, len(words) - 1)]
    return turn_of[np.where(segment_of[before] == segment_of, before, after)]


def turns_of(tokens: Tokens, segments: Sequence[Segment]) -> tuple[list[Turn], Integers]:
    """The turns of segments that cover a text, and the number of each token's turn."""
    paragraphs = [start for start, _ in tokens.text.paragraphs]
    turns: list[Turn] = []
    turn_of = np.full(len(tokens), -1)
    last_turn = last_spoken = -1
    narrated = 0

    def goes_on(turn: Turn, piece: Segment, part: int) -> bool:
        if turn.voice != piece.voice or turn.voice == UNNAMED or turn.scene != (part, piece.teller):
            return False
        is_same_paragraph = bisect(paragraphs, turn.whole.end - 1) == bisect(
            paragraphs, piece.start
        )
        is_soon = narrated - turn.narrated_before <= _LONGEST_PAUSE
        return turn.is_narration or (is_same_paragraph and is_soon)

    cut = list(_pieces(tokens, segments))
    pieces = [Segment(0, 0), *(piece for piece, _, _ in cut), Segment(0, 0)]
    for at, (piece, part, words) in enumerate(cut):
        number = last_turn if piece.kind == "narration" else last_spoken
        if number < 0 or not goes_on(turns[number], piece, part):
            number = len(turns)
            turns.append(Turn(piece, 0, part, narrated))
        else:
            turns[number].whole = replace(turns[number].whole, end=piece.end)
        turn = turns[number]
        turn.words += len(words)
        turn_of[words] = last_turn = number
        if turn.is_narration:
            narrated += len(words)
        else:
            last_spoken, narrated = number, turn.narrated_before
            turn.is_soliloquy |= _is_soliloquy(tokens.text.string, *pieces[at : at + 3])
    for conversation in _conversations(turns):
        _find_hearers(conversation)
    return turns, _with_punctuation(tokens, turn_of, segments)
