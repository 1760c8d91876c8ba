"""Key word."""

from collections.abc import Iterator
from functools import cached_property
from math import log2
from typing import ClassVar, Self

import numpy as np

from workbench.repetition.phrasing import times
from workbench.repetition.rule_scored import Cues, ReturningFigure, Weights
from workbench.repetition.usage import Keyness, is_in_use, keyness_in
from workbench.repetition.word_families import word_families
from workbench.repetition.word_index import WordIndex
from workbench.text.language import looks_foreign

_FEWEST_USES, _LEAST_RATIO, _LEAST_SURPRISE, _MIN_LOG_ODDS = 3, 2.5, 0.5, -3.0


def _cues(index: WordIndex, positions: list[int], word: str, keyness: Keyness) -> Cues:
    return {
        "surprise": log2(keyness.surprise),
        "ratio": min(log2(keyness.uses / keyness.expected / 6), 0),
        "few": keyness.uses < (4 if index.text.form == "verse" else 5),
        "one_sentence": index.sentence[positions[0]] == index.sentence[positions[-1]],
        "unknown": not is_in_use(word),
    }


class Keyword(ReturningFigure):
    """A word, in all its forms, that returns far more than the language would lead one to expect.

    Its score says how sure that excess is. Nothing tells a theme from a mere topic, so its intent
    is not judged.
    """

    figure, precedence, aliases = "keyword", 10, ("keywords",)
    definition = "A word, in all its forms, returns far more often than the language would expect."
    may_be_a_list, shows_intent, bias = True, False, 1.2
    weights: ClassVar[Weights] = {
        "surprise": (3.0, ""),
        "ratio": (1.0, ""),
        "few": (-2.0, "a few uses may be chance"),
        "one_sentence": (-1.0, "it keeps to one sentence"),
        "unknown": (-4.0, "it may be dialect, or a name"),
    }

    @classmethod
    def find(cls, index: WordIndex) -> Iterator[Self]:
        """Each work has its own. What to expect is known of English alone."""
        if looks_foreign(index.text.string):
            return
        families = word_families(index)
        for work in map(index.word_range, index.text.works):
            positions = work[0] + np.flatnonzero(families.may_be_key[slice(*work)])
            ids = families.ids[positions]
            for family, keyness in keyness_in(families, work).items():
                if keyness.uses < max(_FEWEST_USES, _LEAST_RATIO * keyness.expected):
                    continue
                if keyness.surprise < _LEAST_SURPRISE:
                    continue
                own = positions[ids == family].tolist()
                cues = _cues(index, own, families.names[family], keyness)
                if cls.log_odds(cues) > _MIN_LOG_ODDS:
                    yield cls.from_word_ranges(index, [(at, at + 1) for at in own], cues)

    @cached_property
    def words(self) -> str:
        return word_families(self.index).spelling(at for at, _ in self.repeated)

    @property
    def quoted(self) -> str:
        return self.words

    def description(self) -> str:
        families, first = word_families(self.index), self.repeated[0][0]
        work = self.index.word_range(self.text.works[self.index.work[first]])
        expected = keyness_in(families, work)[families.ids[first]].expected
        usual = "once at most" if expected < 1.5 else f"about {times(round(expected))}"
        forms = (
            " in its forms" if len({self.index.words[at] for at, _ in self.repeated}) > 1 else ""
        )
        return f"“{self.words}” comes {times(self.width)}{forms}, where we would expect it {usual}"
