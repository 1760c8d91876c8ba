"""Cut one work into turns: speeches with their speakers, and the voices of all the rest."""

from bisect import bisect_right
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.arrays import Floats, Integers
from workbench.errors import WorkbenchError
from workbench.speakers.attribution import Attribution, speaker_model
from workbench.speakers.cast import TELLER, Character
from workbench.speakers.scene import parsed
from workbench.text.model import counted
from workbench.text.tokens import Tokens
from workbench.voices.choosing import DEFAULT_DETAIL, gathered, least_strength
from workbench.voices.evidence import Evidence
from workbench.voices.guidance import Guidance
from workbench.voices.linkage import exact_voices, named, shared_voices
from workbench.voices.pairing import Pairing
from workbench.voices.switch_cues import signs_at
from workbench.voices.switches import UNNAMED, Clue
from workbench.voices.units import Units
from workbench.voices.voice_model import voice_model

# The made-up texts are too unlike real ones to vouch for more.
_SUREST = 0.99
# Of the quotations that we take for speech, about so many were marked as speech by people.
_SPOKEN = 0.95
_ENOUGH_FOR_A_NAME = {"prose": 0.25, "verse": 0.5}
# A tale has so many speeches to a change of style, and one in so many tokens. A tag counts extra.
_SPEECHES_TO_A_CHANGE, _AROUND, _TAGGED = 3, 700, 3


class Who(NamedTuple):
    """A voice: a name, or a number that stands for a letter. The rest is for a speaker."""

    voice: str | int
    confidence: float | None = None
    clues: tuple[Clue, ...] = ()


class Turn(NamedTuple):
    """Where a voice begins. ``order`` sorts turns whose strengths tie."""

    token: int
    who: Who
    strength: float = 1
    order: float = 1
    signs: tuple[str, ...] = ()


class Hearing:
    """All that the models make of one work, whatever the detail that is asked for."""

    def __init__(self, tokens: Tokens, guidance: Guidance, cast: tuple[Character, ...]) -> None:
        self.tokens, self.guidance, self.cast = tokens, guidance, cast
        self.settings, model = parsed(tokens).settings, voice_model(tokens.text.form)
        spans = np.array([setting.speech for setting in self.settings], dtype=int).reshape(-1, 2)
        self.units = units = Units(tokens, guidance.edges(len(tokens)), spans.tolist())
        self.evidence, self.known = Evidence(units, model.projection), guidance.known(units)
        self.chances = model.probabilities(self.evidence, self.known)
        self.spans = np.searchsorted(units.starts, spans)
        self.speech_of = np.full(len(units), -1)
        self._weights = np.array(
            [_TAGGED if each.sayer else 1 for each in self.settings], dtype=int
        )
        self.heard = self._heard()
        for number in np.flatnonzero(self.heard).tolist():
            self.speech_of[slice(*self.spans[number])] = number
        self.is_edge = np.diff(self.speech_of, prepend=self.speech_of[0]) != 0
        unspoken = units.holding([at for q in units.quotations if q.paired for at in q[:2]]) > 0
        unspoken &= ~np.isin(np.arange(len(units)), self.spans)
        is_shut = (self.speech_of >= 0) | (unspoken & ~units.starts_line[units.starts])
        free = np.where(is_shut & ~self.is_edge & (self.known == 0), 0, self.chances)
        strengths = np.maximum(gathered(free, units.starts), _SPOKEN * self.is_edge)
        self.strengths = np.where(self.known == 0, strengths.clip(0, _SUREST), self.known > 0)
        self.heights = np.maximum(self.strengths, free.clip(0, _SUREST))

    def _heard(self) -> NDArray[np.bool_]:
        """Which speeches are turns of their own: in prose all, and in verse those of a tale.

        Among many changes of style, marks may be stray, so there the network decides.
        """
        starts, (firsts, lasts) = self.units.starts, self.spans.T
        if self.tokens.text.form == "prose":
            return np.ones(len(firsts), dtype=bool)
        found = np.flatnonzero(gathered(self.chances, starts) >= 0.5)
        around = starts[firsts.clip(0, len(starts) - 1)] - _AROUND, starts[lasts - 1] + _AROUND
        styled, spoken = (
            np.diff(np.searchsorted(np.append(starts, len(self.tokens))[units], around), axis=0)[0]
            for units in (np.setdiff1d(found, self.spans), np.repeat(firsts, self._weights))
        )
        is_whole = np.searchsorted(found, lasts) - np.searchsorted(found, firsts, "right") == 0
        is_found = np.isin(self.spans, [0, *found, len(starts)]).all(axis=1) & is_whole
        heard: NDArray[np.bool_] = is_found | (spoken > _SPEECHES_TO_A_CHANGE * styled)
        return heard

    def _firsts(self, detail: float) -> Integers:
        return np.union1d([0], np.flatnonzero(self.strengths >= least_strength(detail)))

    def _speech_at(self, token: int) -> int:
        return int(self.speech_of[self.units.of_token[token]])

    @cached_property
    def attribution(self) -> Attribution | None:
        """The speakers, if anybody speaks."""
        if not self.settings:
            return None
        answers = {
            self._speech_at(start): voice for start, _, voice in self.guidance.passages[::-1]
        }
        answers.pop(-1, None)
        return Attribution(self.tokens, self.cast, answers, speaker_model())

    def _who_speaks(self, number: int, is_inset: bool) -> Who:
        """The model learned from novels, so in verse it must be surer, and have a tale to go by."""
        assert self.attribution
        _, _, speaker, confidence, clues, _ = self.attribution.speeches[number]
        is_sure = (confidence or 0) >= _ENOUGH_FOR_A_NAME[self.tokens.text.form]
        is_named = speaker and is_sure and (is_inset or confidence == 1)
        return Who(str(speaker), confidence, clues) if is_named else Who(UNNAMED)

    def _of_narration(self) -> tuple[Integers, list[Who], NDArray[np.bool_]]:
        """The first unit and voice of each stretch, and the speeches that they run on past."""
        units, firsts = self.units, self._firsts(DEFAULT_DETAIL)
        weight = self._weights[self.heard].sum()
        styled = firsts[~self.is_edge[firsts] & (self.speech_of[firsts] < 0)]
        is_told = weight > max(_SPEECHES_TO_A_CHANGE * len(styled), len(self.tokens) / _AROUND)
        is_inset = self.heard & ((self._weights > 1) | is_told | (self.tokens.text.form == "prose"))
        inset = self.spans[is_inset]
        passages = tuple(p for p in self.guidance.passages if self._speech_at(p.start) < 0)
        guidance = replace(self.guidance, passages=passages)
        firsts = np.union1d(np.setdiff1d(firsts[self.is_edge[firsts]], inset), [0, *styled])
        firsts = guidance.parting(units, self.chances + self.is_edge, firsts)
        given, tellers = guidance.names(units.starts[firsts]), set[int]()
        if is_told and self.attribution:
            tellers = set((np.searchsorted(firsts, inset[:, 0], side="right") - 1).tolist())
            narrator = self.attribution.scene.people[TELLER].character.name
            given = dict.fromkeys(tellers, narrator) | given
        weights = voice_model(self.tokens.text.form).pairing
        voices = named(shared_voices(Pairing(self.evidence, firsts), weights, given), given)
        sure = {given[stretch]: _SUREST for stretch in tellers}
        return firsts, [Who(voice, sure.get(str(voice))) for voice in voices], is_inset

    @cached_property
    def _usual(self) -> dict[int, Who]:
        """Who begins at each unit that begins a turn, at the usual detail."""
        (stretches, voices, is_inset), units = self._of_narration(), self.units
        turns: dict[int, Who] = {}
        firsts = np.union1d(self._firsts(DEFAULT_DETAIL), stretches)
        given = self.guidance.names(units.starts[firsts])
        holders = np.searchsorted(stretches, firsts, side="right") - 1
        last, is_prose = 0, self.tokens.text.form == "prose"
        for at, (unit, stretch) in enumerate(zip(firsts.tolist(), holders.tolist(), strict=True)):
            who, number = voices[stretch], self.speech_of[unit]
            if number >= 0:
                is_whole = unit == self.spans[number, 0]
                who = self._who_speaks(number, is_inset[number]) if is_whole else Who(UNNAMED)
            who = Who(given[at], 1.0) if at in given and who.confidence != 1 else who
            is_spoken, was_spoken = number >= 0, self.speech_of[last] >= 0
            may_join = is_spoken == was_spoken and (is_spoken or is_prose) and self.known[unit] < 1
            if turns and may_join and who.confidence and who.voice == turns[last].voice:
                turns[last] = min(turns[last], who, key=lambda each: each.confidence or 0)
            else:
                turns[last := unit] = who
        return turns

    @cached_property
    def _joined(self) -> Integers:
        """The units that are strong enough to begin a turn, but where one speaker goes on."""
        return np.setdiff1d(self._firsts(DEFAULT_DETAIL), list(self._usual))

    def plotted(self) -> Floats:
        """The chance of a switch at each unit, but for none where one speaker goes on."""
        return np.where(np.isin(np.arange(len(self.units)), self._joined), 0, self.heights)

    def _turns(self, firsts: Integers, voices: list[Who]) -> list[Turn]:
        strengths = self.heights[firsts]
        signs = signs_at(self.evidence.cues, self.known, firsts, self.tokens.text.form)
        for at in np.flatnonzero(self.is_edge[firsts] & (self.known[firsts] == 0)).tolist():
            is_spoken = self.speech_of[firsts[at]] >= 0
            if not any("quotation" in sign for sign in signs[at]):
                signs[at] = ("a speech begins" if is_spoken else "a speech ends",)
        columns = self.units.starts[firsts], strengths.round(3), self.chances[firsts]
        starts, rounded, order = (column.tolist() for column in columns)
        return list(map(Turn, starts, voices, rounded, order, signs))

    def _ranked(self, units: Integers) -> Integers:
        return units[np.lexsort((-self.chances[units], -self.strengths[units]))]

    def turns(self, detail: float, top: int | None) -> list[Turn]:
        """Less detail joins turns under the longest one's voice, and more adds unnamed ones."""
        usual = np.array(list(self._usual))
        fixed = np.setdiff1d(usual, self._firsts(DEFAULT_DETAIL))
        firsts = self._ranked(np.setdiff1d(self._firsts(detail), self._joined)[1:])
        firsts = np.union1d([0, *fixed], firsts[: top and max(top, int(np.sum(self.known > 0)))])
        sizes = np.diff(self.units.starts[usual], append=len(self.tokens)).tolist()
        held: list[list[tuple[bool, int, Who]]] = [[] for _ in firsts]
        for (unit, who), size in zip(self._usual.items(), sizes, strict=True):
            held[bisect_right(firsts, unit) - 1].append((who.confidence == 1, size, who))
        voices = []
        for own in held:
            who = max(own, key=lambda each: each[:2])[2] if own else Who(UNNAMED)
            voices.append(who if len({each[2].voice for each in own}) < 2 else Who(who.voice))
        return self._turns(firsts, voices)

    def turns_of_voices(self, wanted: int, detail: float, top: int | None) -> list[Turn]:
        """The passages sorted by their manner alone into so many voices."""
        guidance, units = self.guidance, self.units
        least = max(len({each.voice for each in guidance.passages}), 1 + bool(guidance.boundaries))
        if wanted < least:
            raise WorkbenchError(f"What you have fixed needs {least} voices or more, not {wanted}.")
        if top is not None and top < wanted - 1:
            raise WorkbenchError(f"{wanted} voices need {wanted - 1} switches or more, not {top}.")
        ranked, chosen = self._ranked(np.flatnonzero(self.known[1:] >= 0) + 1), self._firsts(detail)
        if wanted > len(ranked) + 1:
            room = counted(len(ranked) + 1, "voice")
            raise WorkbenchError(f"This text has room for {room} at most.")
        count = max(
            min(top or len(ranked), len(chosen) - 1), np.sum(self.known[1:] > 0), wanted - 1
        )
        ranked = ranked[np.argsort(~np.isin(ranked, chosen), kind="stable")]
        firsts = guidance.parting(units, self.chances, np.union1d([0], ranked[:count]))
        given, weights = guidance.names(units.starts[firsts]), voice_model(self.tokens.text.form)
        pairing = Pairing(self.evidence, firsts)
        voices = exact_voices(pairing, weights.pairing, self.heights[firsts], given, wanted)
        kept, names = np.flatnonzero(np.diff(voices, prepend=-1)), named(voices.tolist(), given)
        sure = [1.0 if isinstance(name, str) else None for name in names]
        return self._turns(firsts[kept], [Who(names[at], sure[at]) for at in kept])
