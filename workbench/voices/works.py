"""Take each work of a text through the four steps of the default method."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from workbench.speakers.attribution import Attribution
from workbench.speakers.cast import Character
from workbench.text.segments import NARRATOR, Segment, segment_at
from workbench.text.speeches import find_speeches, speeches_in
from workbench.text.tokens import Tokens, work_tokens
from workbench.voices.constraints import UserConstraints
from workbench.voices.grouping import group_voices, shown_speeches, sort_into_voices
from workbench.voices.linkage import letters_except
from workbench.voices.strengths import SwitchScores, score_switches


@dataclass(frozen=True, eq=False)
class Work:
    """What was found in one work. Its own offsets count from ``offset`` in the whole text."""

    offset: int
    scores: SwitchScores
    segments: Sequence[Segment]
    attribution: Attribution | None = None
    # By their numbers among all that were found.
    speeches: Mapping[int, Segment] = field(default_factory=dict)

    def cast(self) -> list[Character]:
        """Those who speak, and those whom the scholar listed."""
        people = self.attribution.people if self.attribution else []
        heard = {segment.speaker for segment in self.segments}
        return [p.character for p in people if p.is_listed or p.character.name in heard]

    def questions(self, count: int) -> list[tuple[float, Segment]]:
        """The speeches most worth an answer, each with how many it should put right."""
        if not (self.attribution and self.speeches):
            return []
        is_listed = np.isin(np.arange(len(self.attribution.speeches)), list(self.speeches))
        gains = self.attribution.questions(count, is_listed)
        return [(gain, self.speeches[at].shifted(self.offset)) for at, gain in gains.items()]


def _answers(speeches: Sequence[Segment], passages: Iterable[Segment]) -> dict[int, str]:
    """By a speech's number, the voice of the first of the scholar's passages to begin in it."""
    numbers = {speech.start: number for number, speech in enumerate(speeches)}
    answers: dict[int, str] = {}
    for passage in passages:
        if speech := segment_at(speeches, passage.start):
            answers.setdefault(numbers[speech.start], str(passage.voice))
    return answers


def _agreeing_with(
    segments: Sequence[Segment], speeches: Sequence[Segment]
) -> Iterator[tuple[int, Segment]]:
    """The speeches that lie in a segment of speech, by number, each in that segment's voice."""
    for number, speech in enumerate(speeches):
        holder = segment_at(segments, speech.start)
        if holder and holder.kind == "speech":
            overruled = replace(holder, start=speech.start, end=speech.end, clues=())
            yield number, speech if speech.voice == holder.voice else overruled


@lru_cache(maxsize=2)
def analyse_works(
    tokens: Tokens, constraints: UserConstraints, cast: tuple[Character, ...]
) -> list[Work]:
    """Each work at the usual detail. No letter stands for a voice in two of them."""
    scored: list[tuple[int, SwitchScores, Attribution | None]] = []
    names = {passage.voice for passage in constraints.passages}
    for offset, work in work_tokens(tokens):
        speeches, own = speeches_in(work), constraints.within(offset, work)
        answers = _answers(speeches, own.passages)
        attribution = Attribution(work, speeches, cast, answers) if speeches else None
        if attribution:
            passages = (replace(p, voice=attribution.shown_as(str(p.voice))) for p in own.passages)
            own = replace(own, passages=tuple(passages))
            names |= {attribution.narrator, *(speech.voice for speech in attribution.speeches)}
        scored.append((offset, score_switches(work, speeches, own), attribution))

    works, letters = [], letters_except(names)
    for offset, scores, attribution in scored:
        named = shown_speeches(scores, attribution.speeches if attribution else [])
        narrator = attribution.narrator if attribution else NARRATOR
        segments = group_voices(scores, named, narrator, letters)
        kept = dict(_agreeing_with(segments, named))
        works.append(Work(offset, scores, segments, attribution, kept))
    return works


@lru_cache(maxsize=2)
def _scores_of_whole(tokens: Tokens, constraints: UserConstraints) -> SwitchScores:
    return score_switches(tokens, find_speeches(tokens.text), constraints)


def analyse_by_manner(
    tokens: Tokens, constraints: UserConstraints, voices: int, detail: float
) -> Work:
    """A whole text as one work in so many voices, with no speaker named."""
    scores = _scores_of_whole(tokens, constraints)
    letters = letters_except({passage.voice for passage in constraints.passages})
    return Work(0, scores, sort_into_voices(scores, voices, detail, letters))
