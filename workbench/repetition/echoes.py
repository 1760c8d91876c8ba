"""The words that the metric of intent counts, and what each counts for."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from workbench.arrays import Flags, Floats, Integers
from workbench.epanaphora.candidate import Candidate
from workbench.metrics import rate_estimate
from workbench.repetition.chance import accidents, surviving
from workbench.repetition.intent import Intent
from workbench.repetition.judges import Judged
from workbench.repetition.stems import stem
from workbench.repetition.word_index import WordIndex
from workbench.text.model import Text

_LINE_BREAK = re.compile(r"(?<!\n)\n(?!\n)")


def as_prose(text: Text) -> Text:
    """A text with its lines run together, and every offset where it was."""
    if text.form == "prose":
        return text
    string = _LINE_BREAK.sub(" ", text.string)
    return replace(text, string=string, form="prose", printed_numbers=(), line_labels=())


def echoed_words(index: WordIndex, figure: Candidate) -> Iterator[tuple[int, int]]:
    """The position of each marked word that repeats one of an earlier mark, and of that one."""
    second, last_heard = figure.spans[1][0], dict[str, int]()
    for mark in figure.marks:
        roots = [(stem(index.words[at]), at) for at in range(*index.word_range(mark))]
        if mark[0] >= second:
            yield from ((at, last_heard[root]) for root, at in roots if root in last_heard)
        last_heard.update(roots)


@dataclass(frozen=True, eq=False, repr=False)
class Echoes:
    """What each token gives to the metric of intent.

    ``designed`` is the chance that the token is a designed echo, and ``surviving`` the part of that
    which a shuffle would leave. ``accidents`` is what a shuffle would add. ``figure`` is the name
    under which the token counts, and ``event`` numbers the repetition that it belongs to.
    """

    is_word: Flags
    designed: Floats
    surviving: Floats
    accidents: Floats
    figure: np.ndarray[tuple[int], np.dtype[np.object_]]
    event: Integers

    def intent(self, chosen: slice | Flags | Integers = slice(None)) -> Intent:
        """The metric for some tokens: a slice of them, their numbers, or a flag for each token.

        The words of one repetition come together, so the intervals take them as one event.
        """
        words, designed = int(self.is_word[chosen].sum()), self.designed[chosen]
        counted = np.flatnonzero(designed)
        _, first, events = np.unique(self.event[chosen][counted], True, True)
        chances, kept = designed[counted][first], self.surviving[chosen][counted]
        rate = rate_estimate(np.bincount(events), words, chances)
        ordered = rate_estimate(np.bincount(events, 1 - kept / designed[counted]), words, chances)
        accidental = 1_000 * float(self.accidents[chosen].sum()) / max(words, 1)
        # An interval knows nothing of how many words there are to repeat.
        value, low, high = (min(each, 1_000) for each in rate)
        excess = [min(each, 1_000) - accidental for each in ordered]
        return Intent(value, low, high, words, value - excess[0], *excess)

    def by_figure(self) -> dict[str, Intent]:
        """What each figure gives to the metric, from the most down."""
        shares = {}
        for name in sorted(set(self.figure[self.designed > 0])):
            own = self.figure == name
            only = replace(self, designed=self.designed * own, accidents=self.accidents * own)
            shares[name] = only.intent()
        return dict(sorted(shares.items(), key=lambda item: -item[1].rate))


def count_echoes(
    index: WordIndex, found: Sequence[Candidate], in_prose: Judged, figures: Collection[str]
) -> Echoes:
    """Each word that a figure repeats, once, at the best chance that it is designed.

    The first of ``found`` that holds a word gives it its name. Its chance comes from ``in_prose``,
    the figures of the same text read as prose, so that it does not hang on a line break.
    ``figures`` are the names that were sought.
    """
    is_word = index.tokens.is_word
    added, names = accidents(index, figures)
    pairs = {id(c): list(echoed_words(index, c)) for c in found}
    is_held = np.zeros(len(index.words), dtype=bool)
    for figure in reversed(found):
        positions = [at for at, _ in pairs[id(figure)]]
        names[positions], is_held[positions] = figure.figure, True
    designed, kept, events = (np.zeros(len(is_held), kind) for kind in (float, float, int))
    for number, (figure, judgement) in enumerate(sorted(in_prose, key=lambda p: p[1].designed)):
        own = pairs.get(id(figure)) or list(echoed_words(index, figure))
        positions = [at for at, _ in own]
        designed[positions], events[positions] = judgement.designed, number
        after = surviving(index, figure, own, judgement.designed)
        kept[positions] = np.maximum(kept[positions], after)
    kept *= is_held
    columns = [designed * is_held, kept, added * (1 - kept), names, events]
    by_token = [np.zeros(len(is_word), column.dtype) for column in columns]
    for tokens, words in zip(by_token, columns, strict=True):
        tokens[is_word] = words
    return Echoes(is_word, *by_token)
