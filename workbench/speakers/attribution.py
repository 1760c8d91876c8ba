"""Give each speech of one work its speaker."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from workbench.arrays import Floats
from workbench.speakers.cast import SOMEONE, Character
from workbench.speakers.clues import Clues
from workbench.speakers.conversation import Inputs, chances, scores
from workbench.speakers.mentions import key_of
from workbench.speakers.scene import Scene
from workbench.speakers.speaker_cues import Blocks
from workbench.text.tokens import Tokens
from workbench.voices.switches import Speech
from workbench.voices.voice_model import FOLDER, stored_parts

Model = Mapping[str, Mapping[str, Any]]
_BLOCKS_AT_ONCE, _RIVALS, _WEIGHED = 8, 3, 300
_SUREST, _FAINTEST = 0.99, 0.05
# In log-odds. The model learned partly from excerpts, where more go unnamed than in a work.
_STRANGERS_IN_EXCERPTS = 1


@cache
def speaker_model(path: Path = FOLDER / "speakers.npz") -> Model:
    """The weights for aliases, the names of the cues, and the networks."""
    return stored_parts(path)


def _numbers(scene: Scene) -> dict[str, int]:
    """Each person by any of their names. A name that is shown outweighs an alias."""
    cast = list(enumerate(person.character for person in scene.people))[::-1]
    aliases = {key_of(alias): number for number, each in cast for alias in each.aliases}
    return aliases | {key_of(each.name): number for number, each in cast}


class Attribution:
    """The speakers of a text with speeches. ``answers`` names some, by the speech's number."""

    def __init__(
        self, tokens: Tokens, cast: Sequence[Character], answers: Mapping[int, str], model: Model
    ) -> None:
        scene = Scene(tokens, cast, model["aliases"])
        new = {key_of(name): Character(name) for name in answers.values()}
        if strangers := [new[key] for key in new.keys() - _numbers(scene).keys()]:
            scene = Scene(tokens, [*cast, *sorted(strangers)], model["aliases"])
        numbers = _numbers(scene)
        self.answers = {speech: numbers[key_of(name)] for speech, name in answers.items()}
        self.scene, self.blocks = scene, Blocks(scene, self.answers)
        blocks, names = self.blocks, model["names"]["people"].tolist()
        given = blocks.inputs(names, model["names"]["speeches"].tolist())
        networks = [weights for part, weights in model.items() if part.isdecimal()]
        batches = [
            Inputs(*(array[first : first + _BLOCKS_AT_ONCE] for array in given))
            for first in range(0, len(blocks.people), _BLOCKS_AT_ONCE)
        ]
        each = [[scores(weights, batch) for batch in batches] for weights in networks]
        self._roles, self._moves = (
            np.mean([np.concatenate([both[at] for both in own]) for own in each], axis=0)
            for at in (0, 1)
        )
        self._roles[:, :, SOMEONE] -= _STRANGERS_IN_EXCERPTS
        told = np.array([self.answers.get(at, -1) for at in range(len(scene.settings))])
        told = told[blocks.speeches][..., None]
        is_told = told == blocks.people[:, None]
        self._known = is_told | ~is_told.any(axis=2, keepdims=True) | (told < 0)
        self._chances = chances(self._roles, self._moves, self._known)
        self._manner = given.people[..., names.index("manner")][blocks.homes, blocks.places]

    @cached_property
    def speeches(self) -> list[Speech]:
        """Each speech with its speaker, in order."""
        scene, blocks = self.scene, self.blocks
        own = self._chances[blocks.homes, blocks.places].astype(float)
        order = np.argsort(-own, axis=1, kind="stable")[:, : 1 + _RIVALS]
        people = np.take_along_axis(blocks.people[blocks.homes], order, axis=1).tolist()
        sure = np.take_along_axis(own, order, axis=1).clip(0, _SUREST).round(3).tolist()
        clues, found = Clues(scene, [row[0] for row in people]), []
        for at, setting in enumerate(scene.settings):
            (person, chance), *rivals = zip(people[at], sure[at], strict=True)
            span = scene.words.tokens.characters(setting.speech)
            others = [(scene.people[p].character.name, c) for p, c in rivals if c >= _FAINTEST]
            name = scene.people[self.answers.get(at, person)].character.name
            if at in self.answers:
                found.append(Speech(*span, name, 1.0))
            elif person == SOMEONE:
                found.append(Speech(*span, None, None, (), tuple(others)))
            else:
                why = clues.of(at, self._manner[at, order[at, 0]])
                found.append(Speech(*span, name, chance, why, tuple(others)))
        return found

    def cast(self) -> list[Character]:
        """Those who speak, and those who were listed."""
        heard = {speech.speaker for speech in self.speeches}
        return [p.character for p in self.scene.people if p.is_listed or p.character.name in heard]

    def _surer(self, speeches: Sequence[int]) -> Floats:
        """How much an answer for each of some speeches should raise the chances in its block."""
        homes, places = self.blocks.homes[speeches], self.blocks.places[speeches]
        before, rows = self._chances[homes], np.arange(len(speeches))
        odds, gains = before[rows, places], np.zeros(before.shape[:2])
        for answer in np.argsort(-odds, axis=1)[:, :_RIVALS].T:
            known = self._known[homes]
            known[rows, places] = np.arange(odds.shape[1]) == answer[:, None]
            after = chances(self._roles[homes], self._moves[homes], known)
            kept = np.take_along_axis(after, before.argmax(axis=2)[..., None], axis=2)[..., 0]
            gains += odds[rows, answer][:, None] * (after.max(axis=2) - kept)
        return gains

    def questions(self, count: int) -> list[tuple[float, Speech]]:
        """The speeches whose answers should put most right, each with that number."""
        blocks, doubts = self.blocks, 1 - self._chances.max(axis=2)
        doubt = doubts[blocks.homes, blocks.places]
        around = np.convolve(doubt, np.ones(7))[3:-3]
        open_ = [at for at in np.argsort(-doubt * around).tolist() if doubt[at] > _FAINTEST]
        if not (weighed := open_[: max(_WEIGHED, 3 * count)]):
            return []
        reached, gains = blocks.speeches[blocks.homes[weighed]], self._surer(weighed)
        settled, asked = np.zeros(len(doubt)), dict[int, float]()
        for _ in range(min(count, len(weighed))):
            # What one answer settles, another cannot settle again.
            fresh = np.maximum(gains - settled[reached], 0).sum(axis=1)
            fresh[list(asked)] = -1
            best = int(fresh.argmax())
            asked[best] = float(fresh[best])
            settled[reached[best]] = np.maximum(settled[reached[best]], 2 * gains[best])
        return [(gain, self.speeches[weighed[row]]) for row, gain in asked.items()]
