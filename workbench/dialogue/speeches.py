"""From passages with voices to speeches, conversations and who is spoken to."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np

from workbench.arrays import Integers
from workbench.text.model import Mark
from workbench.text.tokens import Tokens
from workbench.voices.switches import UNNAMED

LONGEST_PAUSE, SPEAKING = 100, " (speaking)"
_NARRATOR = re.compile(r"(?:the )?narrat(?:or|ion)\b", re.I)
_QUOTED = re.compile(r"""["'“‘«„]\s?\w.*[^\w\s]\s?["'”’»“]""", re.S)


@dataclass
class Speech:
    """One turn, which a tag such as "said Mary" may interrupt, or one stretch of narration.

    ``told`` counts the words of narration before it, without such tags.
    """

    voice: str
    start: int
    end: int
    words: int
    part: int
    told: int
    answers: str | None = None
    to: str | None = None


def is_narration(voice: str) -> bool:
    """Whether a voice tells and does not talk, as "Narrator" or "Narrator as Anne" does."""
    return bool(_NARRATOR.match(voice)) and not voice.endswith(SPEAKING)


def _passages(tokens: Tokens, marks: Sequence[Mark]) -> Iterator[tuple[str, int, Integers]]:
    """The voice, part and words of each passage that has any. None runs from part to part."""
    text, words = tokens.text, np.flatnonzero(tokens.is_word)
    parts, places = [part.start for part in text.divisions()], tokens.starts[words]
    for (start, voice), (end, _) in pairwise([*marks, Mark(len(text.string), "")]):
        if voice.casefold() == "narrator" and _QUOTED.fullmatch(text.string[start:end].strip()):
            voice += SPEAKING
        first, last = np.searchsorted(parts, [start, end], side="right").tolist()
        cuts = np.searchsorted(places, [start, *parts[first:last], end]).tolist()
        for part, (a, b) in enumerate(pairwise(cuts), start=first - 1):
            if a < b:
                yield voice, part, words[a:b]


def _address(conversation: list[Speech]) -> None:
    """A speech is to the nearest other speaker, and of two as near, to the one who spoke before."""
    runs = [list(run) for _, run in groupby(conversation, key=lambda speech: speech.voice)]
    for number, run in enumerate(runs):
        before = runs[number - 1][-1:] if number else []
        after = runs[number + 1][:1] if number + 1 < len(runs) else []
        if before and before[0].voice != UNNAMED:
            run[0].answers = before[0].voice
        for speech in run if before or after else []:
            pauses = [abs(other.told - speech.told) for other in before + after]
            nearest = (before + after)[pauses.index(min(pauses))].voice
            speech.to = None if nearest == UNNAMED else nearest


def _conversations(speeches: list[Speech]) -> list[list[Speech]]:
    """A new part ends a conversation, and so does a long stretch of narration."""
    found: list[list[Speech]] = []
    for speech in (speech for speech in speeches if not is_narration(speech.voice)):
        last = found[-1][-1] if found else None
        if last is None or last.part != speech.part or speech.told - last.told > LONGEST_PAUSE:
            found.append([])
        found[-1].append(speech)
    return found


def speeches_of(tokens: Tokens, marks: Sequence[Mark]) -> tuple[list[Speech], Integers]:
    """The speeches of the voices that begin at some offsets, and each token's speech."""
    paragraphs = [start for start, _ in tokens.text.paragraphs]
    speeches: list[Speech] = []
    numbers = np.full(len(tokens), -1)
    spoken: int | None = None
    latest, told = spoken, 0
    for voice, part, words in _passages(tokens, marks):
        start, end = int(tokens.starts[words[0]]), int(tokens.ends[words[-1]])
        number, open_one = len(speeches), latest if is_narration(voice) else spoken
        if open_one is not None and (last := speeches[open_one]).voice == voice != UNNAMED:
            is_near = bisect(paragraphs, last.end - 1) == bisect(paragraphs, start)
            is_near &= told - last.told <= LONGEST_PAUSE
            number = open_one if last.part == part and (is_near or is_narration(voice)) else number
        if number == len(speeches):
            speeches.append(Speech(voice, start, end, 0, part, told))
        speeches[number].end = end
        speeches[number].words += len(words)
        numbers[words] = latest = number
        if is_narration(voice):
            told += len(words)
        else:
            spoken, told = number, speeches[number].told
    for conversation in _conversations(speeches):
        _address(conversation)
    return speeches, _with_marks(tokens, numbers, marks)


def _with_marks(tokens: Tokens, numbers: Integers, marks: Sequence[Mark]) -> Integers:
    """Punctuation goes with the word before it or, where it opens a passage, with the next."""
    words = np.flatnonzero(numbers >= 0)
    passages = np.searchsorted([mark.offset for mark in marks], tokens.starts, side="right")
    following = np.searchsorted(words, np.arange(len(tokens)), side="right")
    before, after = (
        words[np.maximum(following - 1, 0)],
        words[np.minimum(following, len(words) - 1)],
    )
    return numbers[np.where(passages[before] == passages, before, after)]
