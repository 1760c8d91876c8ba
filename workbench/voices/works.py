"""Take each work of a text through the four steps of the default method."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from workbench.speakers.attribution import Attribution, SpeakerScores
from workbench.speakers.cast import Character
from workbench.speakers.mention_index import MentionIndex
from workbench.speakers.parsing import parse
from workbench.speakers.tellers.finding import Tellers, find_tellers
from workbench.speakers.tellers.handovers import Handover, nested_tellings
from workbench.text.segments import NARRATOR, GivenTeller, Segment, segment_at
from workbench.text.speeches import find_speeches, speeches_in
from workbench.text.tokens import Tokens, work_tokens
from workbench.voices.constraints import UserConstraints
from workbench.voices.free_indirect.finding import free_indirect_in
from workbench.voices.grouping import group_voices, shown_speeches, sort_into_voices
from workbench.voices.linking.linkage import letters_except
from workbench.voices.strengths import SUREST, SwitchScores, fit_switches, score_switches

_ONE_TELLER = Tellers((), ())


@dataclass(frozen=True, eq=False)
class Work:
    """What was found in one work. Its own offsets count from ``offset`` in the whole text."""

    offset: int
    scores: SwitchScores
    segments: Sequence[Segment]
    attribution: Attribution | None = None
    speeches: Sequence[Segment] = ()
    tellers: Tellers = _ONE_TELLER

    def cast(self) -> list[Character]:
        """Those who speak or tell, and those whom the scholar listed."""
        if not self.attribution:
            return list(self.tellers.cast)
        heard = {name for segment in self.segments for name in segment.speakers}
        if self.tellers.tellings:
            heard -= {NARRATOR} - {telling.voice for telling in self.tellers.tellings}
        people = self.attribution.people
        return [p.character for p in people if p.is_listed or p.character.name in heard]

    def tellings(self) -> Sequence[Segment]:
        """Its tellers' stretches, or the whole of it as its narrator's."""
        narrator = self.attribution.narrator if self.attribution else NARRATOR
        length = len(self.scores.units.tokens.text.string)
        return self.tellers.tellings or nested_tellings([Handover(0, narrator, SUREST)], length)

    def questions(self, count: int, among: Container[int]) -> list[tuple[float, int]]:
        """The starts of the speeches most worth an answer, each after how many it should put right.

        Only those are asked about whose start in the whole text is ``among`` some.
        """
        if not self.attribution:
            return []
        starts = [speech.start + self.offset for speech in self.attribution.speeches]
        gains = self.attribution.questions(count, np.array([start in among for start in starts]))
        return [(gain, starts[at]) for at, gain in gains.items()]


def _answers(speeches: Sequence[Segment], marks: UserConstraints) -> dict[int, str]:
    """By a speech's number, the voice of the first of the scholar's passages to begin in it.

    One that begins at a boundary inside a speech says nothing of who began that speech.
    """
    numbers = {speech.start: number for number, speech in enumerate(speeches)}
    answers: dict[int, str] = {}
    for passage in marks.passages:
        speech = segment_at(speeches, passage.start)
        if speech and (passage.start == speech.start or passage.start not in marks.boundaries):
            answers.setdefault(numbers[speech.start], str(passage.voice))
    return answers


def agreeing_with(segments: Sequence[Segment], speeches: Sequence[Segment]) -> Iterator[Segment]:
    """The speeches that lie in a segment of speech, each in that segment's voice."""
    for speech in speeches:
        holder = segment_at(segments, speech.start)
        if holder and holder.kind == "speech":
            agrees = (holder.voice, holder.source) == (speech.voice, speech.source)
            yield (
                speech if agrees else replace(holder, start=speech.start, end=speech.end, clues=())
            )


class _ScoredWork(NamedTuple):
    """What the models make of a work, before the scholar has settled any speech or switch."""

    offset: int
    speeches: tuple[Segment, ...]
    switches: SwitchScores
    tellers: Tellers
    speakers: Attribution | None


@lru_cache(maxsize=2)
def _scored_switches(tokens: Tokens) -> list[tuple[int, tuple[Segment, ...], SwitchScores]]:
    speeches = ((offset, work, speeches_in(work)) for offset, work in work_tokens(tokens))
    return [(offset, own, score_switches(work, own)) for offset, work, own in speeches]


def _given_within(given: Iterable[GivenTeller], offset: int, length: int) -> list[GivenTeller]:
    return [
        GivenTeller(max(start - offset, 0), end and min(end - offset, length), name)
        for start, end, name in given
        if start < offset + length and (end or start + 1) > offset
    ]


@lru_cache(maxsize=2)
def _scored_works(
    tokens: Tokens, cast: tuple[Character, ...], given: tuple[GivenTeller, ...]
) -> list[_ScoredWork]:
    scored = []
    for offset, speeches, switches in _scored_switches(tokens):
        work = switches.units.tokens
        own = _given_within(given, offset, len(work.text.string))
        tellers = find_tellers(work, cast, own)
        speakers = None
        if speeches:
            speakers = Attribution(SpeakerScores(work, speeches, tellers.cast, tellers.tellings))
        scored.append(_ScoredWork(offset, speeches, switches, tellers, speakers))
    return scored


def keys_of_people(
    tokens: Tokens, cast: tuple[Character, ...], given: tuple[GivenTeller, ...]
) -> set[str]:
    """The key of every name that the model of speakers knows in a text."""
    scored = (work.speakers for work in _scored_works(tokens, cast, given))
    return {key for speakers in scored if speakers for key in speakers.scores.numbers}


def people_by_work(
    tokens: Tokens, cast: tuple[Character, ...], given: tuple[GivenTeller, ...]
) -> Iterator[tuple[int, MentionIndex, Sequence[Segment]]]:
    """The offset of each work in prose, its people, and its speeches as the model names them."""
    for offset, speeches, switches, tellers, speakers in _scored_works(tokens, cast, given):
        if (work := switches.units.tokens).text.form != "prose":
            continue
        if speakers:
            yield offset, speakers.scores.index, speakers.speeches
        else:
            yield offset, MentionIndex(parse(work, speeches), tellers.cast, tellers.tellings), ()


@lru_cache(maxsize=2)
def free_indirect_by_work(
    tokens: Tokens, cast: tuple[Character, ...], given: tuple[GivenTeller, ...]
) -> list[Segment]:
    """The free indirect discourse of a text. No answer about a speech can move it."""
    return [
        passage.shifted(offset)
        for offset, index, speeches in people_by_work(tokens, cast, given)
        for passage in free_indirect_in(index, speeches)
    ]


def _with_voices(constraints: UserConstraints, shown_as: Callable[[str], str]) -> UserConstraints:
    """The constraints by shown names. An unnamed passage says nothing of its voice's manner."""
    named = (each for each in constraints.passages if each.speaker)
    return replace(constraints, passages=tuple(p.given_to(shown_as(str(p.voice))) for p in named))


@lru_cache(maxsize=2)
def analyse_works(
    tokens: Tokens,
    constraints: UserConstraints,
    cast: tuple[Character, ...],
    given: tuple[GivenTeller, ...],
) -> list[Work]:
    """Each work at the usual detail. No letter stands for a voice in two of them."""
    fitted: list[tuple[int, SwitchScores, Attribution | None, Tellers]] = []
    names = {passage.voice for passage in constraints.passages}
    for offset, speeches, switches, tellers, speakers in _scored_works(tokens, cast, given):
        names |= {telling.voice for telling in tellers.tellings}
        own = constraints.within(offset, switches.units.tokens)
        answers = _answers(speeches, own)
        attribution = Attribution(speakers.scores, answers) if speakers and answers else speakers
        if attribution:
            names |= {attribution.narrator, *(speech.voice for speech in attribution.speeches)}
        own = _with_voices(own, attribution.shown_as if attribution else str)
        fitted.append((offset, fit_switches(switches, speeches, own), attribution, tellers))

    works, letters = [], letters_except(names)
    for offset, scores, attribution, tellers in fitted:
        named = shown_speeches(scores, attribution.speeches if attribution else [])
        narrator = attribution.narrator if attribution else NARRATOR
        segments = group_voices(scores, named, narrator, letters)
        works.append(Work(offset, scores, segments, attribution, named, tellers))
    return works


@lru_cache(maxsize=2)
def _scores_of_whole(tokens: Tokens, constraints: UserConstraints) -> SwitchScores:
    speeches = find_speeches(tokens.text)
    if not constraints:
        return score_switches(tokens, speeches)
    return fit_switches(_scores_of_whole(tokens, UserConstraints()), speeches, constraints)


def analyse_by_manner(
    tokens: Tokens, constraints: UserConstraints, voices: int, detail: float
) -> Work:
    """A whole text as one work in so many voices, with no speaker named."""
    scores = _scores_of_whole(tokens, _with_voices(constraints, str))
    letters = letters_except({passage.voice for passage in constraints.passages})
    return Work(0, scores, sort_into_voices(scores, voices, detail, letters))
