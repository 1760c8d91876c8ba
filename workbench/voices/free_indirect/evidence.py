"""The words that show a passage to be free indirect discourse, and to be one person's."""

from collections.abc import Iterator, Mapping

import numpy as np

from workbench.arrays import Flags, Floats
from workbench.text.model import Span
from workbench.text.segments import Clue
from workbench.voices.free_indirect.clauses import Clauses
from workbench.voices.free_indirect.signs import PHRASES

_MOST_SIGNS, _FRAME = 4, 12
# How many times oftener than others a person must say a word for it to be theirs, as a log.
_OWN_WORD = np.log(2.5)
_PLACES = {
    "thinks": "the last who was said to think or feel",
    "says": "the last who was said to speak",
    "acts": "the last who was named as acting",
}
_FARTHEST_PLACE = 600


class ClueFinder:
    """The clues of passages.

    For each token, ``by_token`` has what its wording adds to a score, and ``own_words`` how much
    it is a word of its passage's character.
    """

    def __init__(
        self, clauses: Clauses, signs: Mapping[str, Flags], by_token: Floats, own_words: Floats
    ) -> None:
        self._clauses, self._signs = clauses, signs
        self._by_token, self._own_words = by_token, own_words
        self._characters = clauses.tokens.characters
        self._is_in_past = (clauses.sentence_mean(clauses.total(signs["present"])) == 0)[clauses.at]

    def _of_signs(self, start: int, end: int) -> Iterator[Clue]:
        clauses = self._clauses
        for sign, phrase in PHRASES.items():
            shown = start + np.flatnonzero(self._signs[sign][start:end])
            if sign == "here and now":
                shown = shown[self._is_in_past[shown]]
            if len(shown):
                best = int(shown[self._by_token[shown].argmax()])
                is_cry = sign in ("exclamation", "question")
                first = max(start, clauses.starts[clauses.at[best]]) if is_cry else best
                yield Clue(phrase, self._characters((first, best + 1)))

    def of_voice(self, span: Span) -> list[Clue]:
        """The plainest signs in some tokens, and any verb that leads in to them."""
        start, end = span
        clues = list({clue.phrase: clue for clue in self._of_signs(start, end)}.values())
        clues = clues[:_MOST_SIGNS]
        first = max(0, start - _FRAME)
        if len(verbs := first + np.flatnonzero(self._signs["thinking"][first:start])):
            verb = int(verbs[-1])
            clues.append(Clue("a word of thinking just before", self._characters((verb, verb + 1))))
        if not clues:
            best = start + int(self._by_token[start:end].argmax())
            phrase = self._characters((max(start, best - 1), best + 1))
            clues.append(Clue("wording that readers often mark, but no plain sign", phrase))
        return clues

    def of_owner(self, span: Span, places: Mapping[str, Span]) -> list[Clue]:
        """Why some tokens are one person's, given where they were the last to do each thing."""
        own_words = self._own_words[slice(*span)]
        near = [k for k in _PLACES if k in places and span[0] - places[k][0] < _FARTHEST_PLACE]
        clues = [Clue(_PLACES[kind], self._characters(places[kind])) for kind in near[:1]]
        if own_words.max() > _OWN_WORD:
            word = span[0] + int(own_words.argmax())
            phrase = "a word of the character's own speeches"
            clues.append(Clue(phrase, self._characters((word, word + 1))))
        return clues
