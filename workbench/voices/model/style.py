"""Each unit's wording and shape, projected on to the few directions that tell voices apart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Floats, Integers, columns_named
from workbench.features.familiarity import web_count
from workbench.features.grammar import PERSONS
from workbench.features.length import count_syllables
from workbench.features.vectors import default_vectors
from workbench.text.tags import without_clitic, word_tag
from workbench.voices.model.units import Units

_PERSON = {word: person for person, words in PERSONS.items() for word in words.split()}
_SYLLABLE_BINS = np.array([2, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 20, 28, 40, 60])
_CHARACTER_BINS = np.array([10, 18, 25, 31, 37, 43, 50, 60, 80, 130, 220])
_LAST_MARKS = (",", ".", ";", ":", "!", "?", "—")
TOKENS_TO_A_WEIGHT = 10


@lru_cache(maxsize=10_000)
def traits_of(word: str) -> tuple[str, ...]:
    """The names of what is true of a lower-case token: its class, rarity, length and spelling."""
    if not word[0].isalnum():
        # Quotation marks are cues. They say nothing of whose voice is quoted.
        return () if word in "\"'" else (f"mark {word}", "mark")
    padded = f"^{word}$"
    return (
        f"word {word}",
        f"tag {word_tag(word)}",
        f"rarity {len(str(web_count(word)))}",
        f"syllables {min(count_syllables(word), 4):.0f}",
        _PERSON.get(without_clitic(word), "no person"),
        *(padded[i : i + size] for size in (2, 3) for i in range(len(padded) - size + 1)),
    )


def type_wording(words: list[str], columns: Mapping[str, int]) -> tuple[csr_array, Floats]:
    """For each type, which of the named traits it has, and its LSA vector."""
    held = [[columns[name] for name in traits_of(word) if name in columns] for word in words]
    rows = np.repeat(np.arange(len(words)), [len(each) for each in held])
    cells = (rows, np.array([column for each in held for column in each], dtype=np.int64))
    traits = csr_array((np.ones(len(rows)), cells), shape=(len(words), len(columns)))
    vectors = default_vectors()
    known = np.array([vectors.rows.get(word, -1) for word in words])
    return traits, np.where(known[:, None] >= 0, vectors.matrix[known], 0)


def type_shares(units: Units) -> csr_array:
    """For each unit, the share of its tokens that each type takes."""
    cells = (units.of_token, units.tokens.ids)
    shape = (len(units), len(units.tokens.types))
    return csr_array((1 / units.sizes[units.of_token], cells), shape=shape)


def _soft_bins(name: str, values: Floats, centres: Integers) -> dict[str, Floats]:
    places = np.interp(values, centres, np.arange(len(centres)))
    return {
        f"{name} {centre}": np.maximum(0, 1 - np.abs(places - number) / 1.5)
        for number, centre in enumerate(centres)
    }


def line_shapes(units: Units) -> dict[str, Floats]:
    """For each unit, its line's length, last mark, rhyme, stress and alliteration."""
    tokens, prosody = units.tokens, units.prosody
    lengths = np.array([len(form) + 1 for form in tokens.types]) * tokens.type_is_word
    syllables = prosody.per_line(prosody.syllables)
    words = np.maximum(prosody.per_line(tokens.is_word * 1.0), 1)
    after_last = tokens.ids[np.minimum(prosody.last_words + 1, len(tokens) - 1)]
    last_mark = np.array(tokens.types, dtype=object)[after_last]
    first = tokens.ids[units.starts_line]
    rhymes = (prosody.rhymes_back | prosody.rhymes_ahead).T
    shapes = {
        **_soft_bins("syllables", syllables, _SYLLABLE_BINS),
        **_soft_bins("characters", prosody.per_line(lengths[tokens.ids]), _CHARACTER_BINS),
        **{f"ends {mark}": last_mark == mark for mark in _LAST_MARKS},
        "opens lower": np.array([form.islower() for form in tokens.types])[first],
        "opens and": np.array([form == "and" for form in tokens.lowered])[first],
        **{f"rhymes {lag}": column for lag, column in enumerate(rhymes, start=1)},
        "rhymed": prosody.per_line(prosody.rhymed),
        "stressed": prosody.per_line(prosody.stresses) / np.maximum(syllables, 1),
        "alternates": prosody.per_line(prosody.alternates) / words,
        "alliterates": prosody.per_line(prosody.alliterates) / words,
        "last stress": np.nan_to_num(prosody.stresses / prosody.syllables)[prosody.last_words],
    }
    return {name: values[units.lines] for name, values in shapes.items()}


class Points(NamedTuple):
    """A point for each unit, whose variance within a voice is 1 over the unit's weight.

    ``spread`` is the variance between voices, for each direction.
    """

    values: Floats
    weights: Floats
    spread: Floats


class Style(NamedTuple):
    """The units of a text as points of wording and points of shape."""

    wording: Points
    shape: Points


def weights_of(units: Units) -> tuple[Floats, Floats]:
    """How much each unit counts for wording, and for shape: the parts of a line share one."""
    return units.sizes / TOKENS_TO_A_WEIGHT, 1 / np.bincount(units.lines)[units.lines]


@dataclass(frozen=True, eq=False)
class Projection:
    """The discriminant directions: a row for each trait and then LSA, and a row for each shape."""

    traits: Sequence[str]
    shapes: Sequence[str]
    wording: Floats
    wording_spread: Floats
    shape: Floats
    shape_spread: Floats

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {name: column for column, name in enumerate(self.traits)}

    def style_of(self, units: Units) -> Style:
        """The points of a text's units."""
        traits, vectors = type_wording(units.tokens.lowered, self._columns)
        count = len(self.traits)
        of_types = traits @ self.wording[:count] + vectors @ self.wording[count:]
        wording_weights, shape_weights = weights_of(units)
        shapes = columns_named(line_shapes(units), self.shapes)
        return Style(
            Points(type_shares(units) @ of_types, wording_weights, self.wording_spread),
            Points(shapes @ self.shape, shape_weights, self.shape_spread),
        )
