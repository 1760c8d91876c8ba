"""How often the language would lead one to expect a word, and how far a work exceeds that."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workbench.arrays import Floats, Integers
from workbench.bundled import stored_table
from workbench.features.familiarity import web_count
from workbench.memory import cached_by_work
from workbench.repetition.word_families import WordFamilies
from workbench.text.model import Span
from workbench.text.tags import tag_lexicon

REGISTERS = ("fiction", "verse", "exposition")
_WORDS_ON_THE_WEB = 6e11
# No word is so rare that a text on its subject would not use it.
_LOWEST_RATE = 2e-5
_LONGEST_OLD_SPELLING = 8


def is_in_use(family: str) -> bool:
    """Whether a word is today's English, as against dialect or an old spelling.

    >>> [is_in_use(word) for word in ("whelp", "nevermore", "coom", "chuse")]
    [True, True, False, False]
    """
    in_fiction = stored_table("word-rates").get(family, [0])[0]
    return family in tag_lexicon() or in_fiction > 2 or len(family) > _LONGEST_OLD_SPELLING


def expected_rates(families: Sequence[str], counts: Integers) -> Floats:
    """The share of a text's words that each family would have, given how often it uses each.

    The language is the blend of fiction, verse, exposition and the web that best fits the counts.
    So "door" is expected of a novel, and "heart" of a song.

    >>> story = expected_rates(["smile", "door", "look"], np.array([1, 1, 1]))
    >>> speech = expected_rates(["smile", "government", "nation"], np.array([1, 1, 1]))
    >>> bool(story[0] > speech[0])
    True
    """
    table, unknown = stored_table("word-rates"), [0] * len(REGISTERS)
    in_print = np.array([table.get(family, unknown) for family in families]) / 1e6
    on_the_web = np.array([web_count(family) for family in families]) / _WORDS_ON_THE_WEB
    rates = np.column_stack([in_print, on_the_web]) + _LOWEST_RATE
    blend, votes = np.ones(rates.shape[1]), np.sqrt(counts)
    for _ in range(10):
        shares = rates * blend
        blend = votes @ (shares / shares.sum(axis=1, keepdims=True)) + 1
    expected: Floats = rates @ blend / blend.sum()
    return expected


class Keyness(NamedTuple):
    """A family's uses in a work, those expected, and how surprising the excess is.

    A ``surprise`` of 1 is about the most that any word of an ordinary text of that size has.
    """

    uses: int
    expected: float
    surprise: float


@cached_by_work
def keyness_in(families: WordFamilies, work: Span) -> dict[int, Keyness]:
    """The keyness of each family that returns in a range of words.

    A word that has come once is apt to come again. So the first use is free, and the rest are set
    against a negative binomial whose variance grows as the mean to the power 1.5.
    """
    words = slice(*work)
    own, counts = np.unique(families.ids[words][families.may_be_key[words]], return_counts=True)
    if not len(own):
        return {}
    expected = (work[1] - work[0]) * expected_rates([families.names[i] for i in own], counts)
    returns, shape = np.maximum(counts - 1, expected), 3 * np.sqrt(expected)
    deviances = returns * np.log(returns / expected)
    deviances -= (returns + shape) * np.log((returns + shape) / (expected + shape))
    surprises = deviances / np.log(len(own) + 20)
    rows = zip(own.tolist(), counts.tolist(), expected.tolist(), surprises.tolist(), strict=True)
    return {family: Keyness(*row) for family, *row in rows if row[0] > 1}
