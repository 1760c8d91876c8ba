"""Name the speaker of each speech of one work."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from workbench.arrays import Flags, Floats
from workbench.bundled import stored_model
from workbench.speakers.cast import SOMEONE, TELLER, Character, Person
from workbench.speakers.clues import ClueFinder
from workbench.speakers.conversation import NetworkInputs, network_scores, speaker_probabilities
from workbench.speakers.cues import SpeechBlocks
from workbench.speakers.mention_index import MentionIndex, parse
from workbench.speakers.mentions import name_key
from workbench.text.segments import NARRATOR, UNNAMED, Segment
from workbench.text.tokens import Tokens

SpeakerModel = Mapping[str, Mapping[str, Any]]
MODEL_FILE = Path(__file__).with_name("model.npz")
_BLOCKS_AT_ONCE, _MOST_RIVALS, _MOST_WEIGHED = 8, 3, 300
_SUREST, _FAINTEST = 0.99, 0.05
# In log-odds. The model learned partly from excerpts, where more go unnamed than in a work.
_STRANGERS_IN_EXCERPTS = 1


@cache
def speaker_model() -> SpeakerModel:
    """The weights for aliases, the names of the cues, and the networks."""
    return stored_model(MODEL_FILE)


def _numbers_by_name(people: Sequence[Person]) -> dict[str, int]:
    """Each person's number by the key of any of their names. A shown name outweighs an alias."""
    last_first = list(enumerate(person.character for person in people))[::-1]
    aliases = {name_key(alias): number for number, each in last_first for alias in each.aliases}
    shown = {name_key(each.name): number for number, each in last_first}
    return {name_key(NARRATOR): TELLER} | aliases | shown


def _mean_scores(model: SpeakerModel, inputs: NetworkInputs) -> tuple[Floats, Floats]:
    """The scores of roles and of moves, averaged over the model's networks."""
    networks = [weights for part, weights in model.items() if part.isdecimal()]
    roles, moves = [], []
    for first in range(0, len(inputs.people), _BLOCKS_AT_ONCE):
        batch = NetworkInputs(*(array[first : first + _BLOCKS_AT_ONCE] for array in inputs))
        of_roles, of_moves = zip(*(network_scores(each, batch) for each in networks), strict=True)
        roles.append(np.mean(of_roles, axis=0))
        moves.append(np.mean(of_moves, axis=0))
    return np.concatenate(roles), np.concatenate(moves)


class Attribution:
    """The model's view of who speaks each of some speeches, of which there is one at least.

    ``cast`` lists characters that the scholar knows of. ``answers`` gives the speakers that they
    have named, by the speech's number, and the other speeches are fitted to agree.

    >>> from workbench.text.model import Text
    >>> from workbench.text.speeches import speeches_in
    >>> tokens = Tokens(Text('"Come in," said Mary.\\n\\n"No," said Mr. Lee.', "prose"))
    >>> [speech.speaker for speech in Attribution(tokens, speeches_in(tokens)).speeches]
    ['Mary', 'Mr. Lee']
    """

    def __init__(
        self,
        tokens: Tokens,
        speeches: tuple[Segment, ...],
        cast: Sequence[Character] = (),
        answers: Mapping[int, str] = {},
    ) -> None:
        model, parsed = speaker_model(), parse(tokens, speeches)
        index = MentionIndex(parsed, cast, model["aliases"])
        answered = {name_key(name): Character(name) for name in answers.values()}
        if unknown := answered.keys() - _numbers_by_name(index.people).keys():
            strangers = sorted(answered[key] for key in unknown)
            index = MentionIndex(parsed, [*cast, *strangers], model["aliases"])
        self._numbers = numbers = _numbers_by_name(index.people)
        self._answers = {speech: numbers[name_key(name)] for speech, name in answers.items()}
        self._unnamed_speeches, self._index = speeches, index

        self._blocks = blocks = SpeechBlocks(index, self._answers)
        cue_names = model["names"]["people"].tolist()
        inputs = blocks.inputs(cue_names, model["names"]["speeches"].tolist())
        self._manner = inputs.people[blocks.block_of, blocks.place_of, :, cue_names.index("manner")]
        self._roles, self._moves = _mean_scores(model, inputs)
        self._roles[:, :, SOMEONE] -= _STRANGERS_IN_EXCERPTS
        self._possible = self._possible_speakers()
        self._probabilities = speaker_probabilities(self._roles, self._moves, self._possible)

    def _possible_speakers(self) -> Flags:
        """For each block, speech and candidate, whether the answers leave them possible."""
        blocks, count = self._blocks, len(self._unnamed_speeches)
        answers = np.array([self._answers.get(at, -1) for at in range(count)])
        answer = answers[blocks.speeches][..., None]
        is_answer = (answer == blocks.people[:, None]) & (answer >= 0)
        possible: Flags = is_answer | ~is_answer.any(axis=2, keepdims=True)
        return possible

    @property
    def people(self) -> list[Person]:
        """Everybody that the text or the cast names, whether they speak or not."""
        return self._index.people

    @property
    def narrator(self) -> str:
        """What the narrator is called: their name in the cast, or else "Narrator"."""
        return self.people[TELLER].character.name

    def shown_as(self, name: str) -> str:
        """A name as it is shown: the narrator's or a listed character's, if it is their alias."""
        number = self._numbers.get(name_key(name), SOMEONE)
        is_known = number == TELLER or self.people[number].is_listed
        return self.people[number].character.name if is_known else name

    @cached_property
    def speeches(self) -> list[Segment]:
        """Each speech with its likeliest speaker, in order."""
        blocks, names = self._blocks, [person.character.name for person in self.people]
        probabilities = self._probabilities[blocks.block_of, blocks.place_of].astype(float)
        best = np.argsort(-probabilities, axis=1, kind="stable")[:, : 1 + _MOST_RIVALS]
        people = np.take_along_axis(blocks.people[blocks.block_of], best, axis=1).tolist()
        chances = np.take_along_axis(probabilities, best, axis=1).clip(0, _SUREST).round(3).tolist()
        clues, named = ClueFinder(self._index, [likeliest for likeliest, *_ in people]), []
        for at, speech in enumerate(self._unnamed_speeches):
            (person, chance), *others = zip(people[at], chances[at], strict=True)
            rivals = tuple((names[other], own) for other, own in others if own >= _FAINTEST)
            if at in self._answers:
                name = names[self._answers[at]]
                named.append(replace(speech, voice=name, speaker_confidence=1.0, source="scholar"))
            elif person == SOMEONE:
                named.append(replace(speech, voice=UNNAMED, rivals=rivals))
            else:
                why = clues.of(at, self._manner[at, best[at, 0]])
                named.append(Segment(*speech.span, names[person], "speech", chance, why, rivals))
        return named

    def _expected_gains(self, speeches: Sequence[int]) -> Floats:
        """For an answer to each of some speeches: how much likelier each in its block is right."""
        block, place = self._blocks.block_of[speeches], self._blocks.place_of[speeches]
        before, rows = self._probabilities[block], np.arange(len(speeches))
        own, gains = before[rows, place], np.zeros(before.shape[:2])
        present_guess = before.argmax(axis=2)[..., None]
        for answer in np.argsort(-own, axis=1)[:, :_MOST_RIVALS].T:
            possible = self._possible[block]
            possible[rows, place] = np.arange(own.shape[1]) == answer[:, None]
            after = speaker_probabilities(self._roles[block], self._moves[block], possible)
            if_unchanged = np.take_along_axis(after, present_guess, axis=2)[..., 0]
            gains += own[rows, answer][:, None] * (after.max(axis=2) - if_unchanged)
        return gains

    def questions(self, count: int, among: Flags) -> dict[int, float]:
        """The numbers of the speeches most worth an answer, each with how many it should put right.

        Only those that ``among`` marks are asked about.
        """
        blocks = self._blocks
        doubt = 1 - self._probabilities.max(axis=2)[blocks.block_of, blocks.place_of]
        doubt_around = np.convolve(doubt, np.ones(7))[3:-3]
        by_doubt = np.argsort(-doubt * doubt_around).tolist()
        doubtful = [at for at in by_doubt if doubt[at] > _FAINTEST and among[at]]
        if not (weighed := doubtful[: max(_MOST_WEIGHED, 3 * count)]):
            return {}
        reached, gains = blocks.speeches[blocks.block_of[weighed]], self._expected_gains(weighed)
        settled, asked = np.zeros(len(doubt)), dict[int, float]()
        for _ in range(min(count, len(weighed))):
            # What one answer settles, another cannot settle again.
            fresh = np.maximum(gains - settled[reached], 0).sum(axis=1)
            fresh[list(asked)] = -1
            best = int(fresh.argmax())
            asked[best] = float(fresh[best])
            settled[reached[best]] = np.maximum(settled[reached[best]], 2 * gains[best])
        return {weighed[row]: gain for row, gain in asked.items()}
