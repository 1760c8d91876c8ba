"""Name the speaker of each speech of one work."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from workbench.arrays import Flags, Floats, Integers
from workbench.bundled import stored_model
from workbench.speakers.cast import HE, SHE, SOMEONE, TELLER, Character, Person
from workbench.speakers.clues import ClueFinder
from workbench.speakers.conversation import NetworkInputs, network_scores, speaker_probabilities
from workbench.speakers.cues import SpeechBlocks
from workbench.speakers.mention_index import MentionIndex
from workbench.speakers.mentions import Mention, name_key
from workbench.speakers.parsing import parse
from workbench.speakers.scenes import without_scene
from workbench.text.saying import INDEFINITE
from workbench.text.segments import NARRATOR, SUREST_NAME, UNNAMED, Segment
from workbench.text.tags import word_tag
from workbench.text.tokens import Tokens

SpeakerModel = Mapping[str, Mapping[str, Any]]
MODEL_FILE = Path(__file__).with_name("model.npz")
_BLOCKS_AT_ONCE, _MOST_RIVALS, _MOST_WEIGHED = 8, 3, 300
_FAINTEST, _NONE, _CLEAR_GENDER = 0.05, -1, 0.4
# In log-odds. The model learned partly from excerpts, where more go unnamed than in a work, and
# where names were hidden behind pronouns as they are in verse.
_STRANGERS_IN_EXCERPTS, _PRONOUNS_IN_EXCERPTS = 1, 2
_CROWD = 4
# The model learned from novels, whose tags seldom lead a speech as the Bible's do. So the grammar
# of such a tag adds some log-odds, and after "And he said," only a share of the confidence is kept.
_GRAMMAR, _AFTER_A_BARE_HE = 4, 0.85


@cache
def speaker_model() -> SpeakerModel:
    """The names of the cues, and the networks."""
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


class SpeakerScores:
    """What the networks make of some speeches, of which there is one at least.

    ``cast`` lists characters that the scholar knows of. ``numbers`` gives each person's number by
    the key of any of their names. The arrays are by block, speech and candidate.
    """

    def __init__(
        self,
        tokens: Tokens,
        speeches: tuple[Segment, ...],
        cast: Sequence[Character] = (),
        tellings: Sequence[Segment] = (),
    ) -> None:
        model, self.speeches = speaker_model(), speeches
        self.index = MentionIndex(parse(tokens, speeches), cast, tellings)
        self.numbers = _numbers_by_name(self.index.people)
        self.blocks = SpeechBlocks(self.index)
        cue_names = model["names"]["people"].tolist()
        inputs = self.blocks.inputs(cue_names, model["names"]["speeches"].tolist())
        self.manner = inputs.people[..., cue_names.index("manner")].copy()
        self.roles, self.moves = _mean_scores(model, inputs)
        self.roles[:, :, SOMEONE] -= _STRANGERS_IN_EXCERPTS
        if tokens.text.form == "prose":
            self.roles[..., 0] -= (
                _PRONOUNS_IN_EXCERPTS * np.isin(self.blocks.people, [HE, SHE])[:, None]
            )
        if (crowd := self.numbers.get("they")) is not None:
            # "They" are new people each time, so only a tag can show that they speak.
            is_theirs = np.array([self.index.named_in_tag(c) == crowd for c in self.index.contexts])
            is_theirs = np.isin(self.blocks.turns, self.blocks.turns[is_theirs])
            is_crowd = (self.blocks.people == crowd)[:, None]
            self.roles[..., 0] -= _CROWD * (is_crowd & ~is_theirs[self.blocks.speeches, None])
        self._heed_leading_tags()
        anybody = np.ones(self.manner.shape, dtype=bool)
        self.probabilities: Floats = speaker_probabilities(self.roles, self.moves, anybody)
        # What a question is worth, which holds for as long as its block has the same answers.
        self.known_gains: dict[tuple[int, bytes], Floats] = {}

    @cached_property
    def leading_subjects(self) -> dict[int, Mention]:
        """By the number of a speech with no marks, the subject of a tag such as "And he said,"."""
        return {
            at: context.slots["lead"]
            for at, context in enumerate(self.index.contexts)
            if not self.speeches[at].marked and "lead" in context.slots
            if "tag" not in context.slots and self.index.words.has_verb_of_saying(*context.tag)
        }

    def _heed_leading_tags(self) -> None:
        """Favour whom such a tag describes, and count against its hearer and the other gender."""
        index, people = self.index, self.blocks.people
        for (block, place), speech in np.ndenumerate(self.blocks.speeches):
            if not (subject := self.leading_subjects.get(int(speech))):
                continue
            fits = -1.0 * (subject.gender * index.genders[people[block]] < -_CLEAR_GENDER)
            own = index.named.get(subject.start, SOMEONE)
            if subject.kind == "description":
                # "The girl" may be somebody whom we know by name, but not "a girl" or "the girls".
                first, last = (index.words.lower[at] for at in (subject.start, subject.end - 1))
                is_new = first in INDEFINITE or word_tag(last) == "NNS"
                fits += (1 + is_new) * (people[block] == own)
            hearer = index.contexts[speech].slots.get("hearer")
            if hearer and (other := index.named.get(hearer.start, own)) != own:
                fits -= people[block] == other
            self.roles[block, place, :, 0] += _GRAMMAR * fits


class Attribution:
    """Who speaks each speech.

    ``answers`` gives the speakers that the scholar has named, by the speech's number. The speeches
    in the same blocks are fitted to agree, and no other can change.

    >>> from workbench.text.model import Text
    >>> from workbench.text.speeches import speeches_in
    >>> tokens = Tokens(Text('"Come in," said Mary.\\n\\n"No," said Mr. Lee.', "prose"))
    >>> scores = SpeakerScores(tokens, speeches_in(tokens))
    >>> [speech.speaker for speech in Attribution(scores, {1: "Tom"}).speeches]
    ['Mary', 'Tom']
    """

    def __init__(self, scores: SpeakerScores, answers: Mapping[int, str] = {}) -> None:
        self.scores, self._blocks = scores, scores.blocks
        # "he (Chapter 3)" is shown as it was given, and is "he" to the model.
        self._with_scene = {
            at: name
            for at, name in answers.items()
            if name != without_scene(name) and name_key(without_scene(name)) in scores.numbers
        }
        answers = {**answers, **{at: without_scene(name) for at, name in self._with_scene.items()}}
        given = {name_key(name): name for name in answers.values()}
        strangers = {key: name for key, name in given.items() if key not in scores.numbers}
        self._index = scores.index.with_strangers(list(strangers.values()))
        self._numbers = scores.numbers | dict(zip(strangers, count(len(scores.index.people))))
        self._answers = {at: self._numbers[name_key(name)] for at, name in answers.items()}

        by_speech = np.array([self._answers.get(at, _NONE) for at in range(len(scores.speeches))])
        self._answers_by_block = by_block = by_speech[scores.blocks.speeches]
        self._candidates, self._roles = scores.blocks.people.copy(), scores.roles.copy()
        self._probabilities = scores.probabilities.copy()
        answered = np.flatnonzero((by_block != _NONE).any(axis=1))
        for block in answered.tolist():
            self._admit(block, np.setdiff1d(by_block[block], [_NONE]))
        is_answer = by_block[..., None] == self._candidates[:, None]
        is_answer &= by_block[..., None] != _NONE
        self._possible: Flags = is_answer | ~is_answer.any(axis=2, keepdims=True)
        if len(answered):
            self._probabilities[answered] = speaker_probabilities(
                self._roles[answered], scores.moves[answered], self._possible[answered]
            )

    def _admit(self, block: int, named: Integers) -> None:
        """Make candidates of some people, in the places of the least likely, scored as anybody."""
        candidates = self._candidates[block]
        spare = np.flatnonzero(~np.isin(candidates, [SOMEONE, *named]))[::-1]
        for place, person in zip(spare, np.setdiff1d(named, candidates), strict=False):
            candidates[place], self._roles[block, :, place] = person, self._roles[block, :, SOMEONE]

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
        for at, subject in self.scores.leading_subjects.items():
            if subject.kind == "pronoun" and subject.gender:
                probabilities[at] *= _AFTER_A_BARE_HE
        best = np.argsort(-probabilities, axis=1, kind="stable")[:, : 1 + _MOST_RIVALS]
        people = np.take_along_axis(self._candidates[blocks.block_of], best, axis=1).tolist()
        chances = (
            np.take_along_axis(probabilities, best, axis=1).clip(0, SUREST_NAME).round(3).tolist()
        )
        manner = self.scores.manner[blocks.block_of, blocks.place_of]
        clues, named = ClueFinder(self._index, [likeliest for likeliest, *_ in people]), []
        for at, speech in enumerate(self.scores.speeches):
            (person, chance), *others = zip(people[at], chances[at], strict=True)
            rivals = tuple((names[other], own) for other, own in others if own >= _FAINTEST)
            if at in self._answers:
                named.append(speech.given_to(self._with_scene.get(at, names[self._answers[at]])))
            elif person == SOMEONE:
                named.append(replace(speech, voice=UNNAMED, rivals=rivals))
            else:
                why = (*clues.of(at, manner[at, best[at, 0]]), *speech.clues)
                chance = round(chance * self._index.chance_of_name(person, at), 3)
                own = Segment(*speech.span, names[person], "speech", chance, why, rivals)
                named.append(own if speech.marked else replace(own, marked=False))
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
            after = speaker_probabilities(self._roles[block], self.scores.moves[block], possible)
            if_unchanged = np.take_along_axis(after, present_guess, axis=2)[..., 0]
            gains += own[rows, answer][:, None] * (after.max(axis=2) - if_unchanged)
        return gains

    def _gains(self, speeches: Sequence[int]) -> Floats:
        """The same, worked out only for the blocks whose answers have changed."""
        known, blocks = self.scores.known_gains, self._blocks.block_of
        keys = {at: (at, self._answers_by_block[blocks[at]].tobytes()) for at in speeches}
        if fresh := [at for at in speeches if keys[at] not in known]:
            known.update(
                zip(map(keys.__getitem__, fresh), self._expected_gains(fresh), strict=True)
            )
        return np.array([known[key] for key in keys.values()])

    def questions(self, most: int, among: Flags) -> dict[int, float]:
        """The numbers of the speeches most worth an answer, each with how many it should put right.

        Only those that ``among`` marks are asked about.
        """
        blocks = self._blocks
        doubt = 1 - self._probabilities.max(axis=2)[blocks.block_of, blocks.place_of]
        doubt_around = np.convolve(doubt, np.ones(7))[3:-3]
        by_doubt = np.argsort(-doubt * doubt_around).tolist()
        doubtful = [at for at in by_doubt if doubt[at] > _FAINTEST and among[at]]
        if not (weighed := doubtful[: max(_MOST_WEIGHED, 3 * most)]):
            return {}
        reached, gains = blocks.speeches[blocks.block_of[weighed]], self._gains(weighed)
        settled, asked = np.zeros(len(doubt)), dict[int, float]()
        for _ in range(min(most, len(weighed))):
            # What one answer settles, another cannot settle again.
            fresh = np.maximum(gains - settled[reached], 0).sum(axis=1)
            fresh[list(asked)] = -1
            best = int(fresh.argmax())
            asked[best] = float(fresh[best])
            settled[reached[best]] = np.maximum(settled[reached[best]], 2 * gains[best])
        return {weighed[row]: gain for row, gain in asked.items()}
