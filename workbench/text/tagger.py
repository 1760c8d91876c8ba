"""Penn Treebank tags in context: a linear model over the words and look-ups around a token.

Cues are named once for each spelling, or each pair of look-ups, and never for each token, so that
a novel is tagged by a few sums of arrays. ``tools/train_tagger.py`` fits the weights.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.arrays import Integers
from workbench.bundled import stored_model
from workbench.text.language import looks_foreign
from workbench.text.tags import modern_form, ruled_tag, tag_lexicon, without_clitic, word_tag
from workbench.text.tokens import Tokens

MODEL_FILE = Path(__file__).with_name("tagger.npz")
_BEFORE_A_CAPITAL = frozenset([".", "!", "?", ":", '"', "'", "(", "...", "—"])
_CLOSED_CLASSES = ("IN", "TO", "DT", "MD", "CC", "PRP", "W", "EX", ".")
_AUXILIARIES = {
    word: verb
    for verb, words in {
        "be": "be am is are was were been being 'm 're get got",
        "have": "have has had having 've",
        "do": "do does did",
        "'s": "'s",
        "'d": "'d",
        "MD": "'ll",
    }.items()
    for word in words.split()
}
_TOKENS_AT_ONCE = 2048
# The distinct values of one field of the spellings, and each spelling's place among them.
_Column = tuple[NDArray[np.str_], Integers]


class Spelling(NamedTuple):
    """What can be told of a token without its neighbours."""

    word: str
    tag: str
    shape: str
    role: str
    """What the next word follows: an auxiliary, a function word, or else just a tag."""
    uses: str
    """The tag, and whether the word can also be a verb or a noun."""


class Cues(NamedTuple):
    """Token ``i`` has the cues ``names[ids[i]]``, at a ``place`` relative to itself."""

    place: str
    names: Sequence[tuple[str, ...]]
    ids: Integers


_EDGE = Spelling("¶", "¶", "¶", "¶", "¶")


def _other_uses(word: str) -> str:
    """The lexicon gives one tag for a spelling, but its relatives show what else it can be."""
    lexicon, stem = tag_lexicon(), word.removesuffix("s")
    participles = (stem + "ing", stem.removesuffix("e") + "ing", stem + stem[-1:] + "ing")
    is_verb = any(participle in lexicon for participle in participles)
    return " verb" * is_verb + " noun" * (lexicon.get(stem + "s") == "NNS")


@lru_cache(maxsize=30_000)
def _spelling(form: str, capital_expected: bool) -> Spelling:
    word, tag = modern_form(form.lower()), word_tag(form, capital_expected)
    if not form[0].isupper():
        shape = "digit" if form[0].isdigit() else "lower"
    else:
        shape = "upper" if form.isupper() else "head" if capital_expected else "capital"
    host = without_clitic(word)
    role = _AUXILIARIES.get(word[len(host) :]) or _AUXILIARIES.get(host)
    is_named = tag.startswith(_CLOSED_CLASSES) and tag != "MD"
    return Spelling(host, tag, shape, role or (host if is_named else tag), tag + _other_uses(host))


def spellings_of(tokens: Tokens) -> tuple[list[tuple[str, bool]], Integers]:
    """The distinct forms, with whether a capital is expected, and each token's place there."""
    opens = np.array([form in _BEFORE_A_CAPITAL for form in tokens.types], dtype=bool)
    has_capital = np.array([not form.islower() for form in tokens.types], dtype=bool)
    expected = (tokens.starts_line | np.roll(opens[tokens.ids], 1)) & has_capital[tokens.ids]
    keys, index = _distinct(2 * tokens.ids + expected)
    return [(tokens.types[key // 2], key % 2 == 1) for key in keys.tolist()], index


def _own_cues(spelling: Spelling) -> tuple[str, ...]:
    word, tag, shape, _, uses = spelling
    known = tag_lexicon().get
    common = known(word)
    return (
        f"word {word}",
        f"tag {tag}",
        f"class {tag[:2]}",
        f"shape {shape} {tag}",
        f"common {shape} {common}",
        f"name {shape} {known(word.capitalize())} {common is None}",
        f"uses {uses}",
        f"plural {tag} {known(word + 's')}",
        f"adverb {tag} {word + 'ly' in tag_lexicon()}",
        f"ending {word[-1:]} {shape}",
        f"ending {word[-2:]}",
        f"ending {word[-3:]}",
        f"ending {word[-4:]}",
        f"opening {word[:2]}",
        f"length {shape} {min(len(word), 6)} {common is None}",
        f"derived {tag} {known(word + 'ness')} {known(word + 'er')}",
        f"past {tag} {known(word.removesuffix('e') + 'ed')}",
        f"written {word} {shape}",
    )


def _distinct(codes: Integers) -> tuple[Integers, Integers]:
    """As ``np.unique`` with its inverse, but by counting, which is far quicker for small codes."""
    occurs = np.bincount(codes) > 0
    return np.flatnonzero(occurs), (occurs.cumsum(dtype=np.int32) - 1)[codes]


def _joint_cues(place: str, *parts: tuple[_Column, Integers]) -> Cues:
    """A cue for each combination that occurs. A part is a column, and a spelling for each token."""
    sizes = [len(values) for (values, _), _ in parts]
    keys, index = _distinct(np.ravel_multi_index([codes[at] for (_, codes), at in parts], sizes))
    found = zip(parts, np.unravel_index(keys, sizes), strict=True)
    columns = [values[codes].tolist() for ((values, _), _), codes in found]
    return Cues(place, [(" ".join(row),) for row in zip(*columns, strict=True)], index)


def cues_of(tokens: Tokens) -> Iterator[Cues]:
    """All that the model weighs. A sentence runs on over a line of verse, but not a paragraph."""
    forms, own = spellings_of(tokens)
    spellings = [*(_spelling(*form) for form in forms), _EDGE]
    fields = zip(*((s.tag, s.tag[:2], s.shape, s.role, s.uses) for s in spellings), strict=True)
    tags, classes, shapes, roles, uses = (np.unique(own, return_inverse=True) for own in fields)
    here = np.arange(len(tokens))
    blocks = tokens.text.works if tokens.text.form == "verse" else tokens.text.lines
    block = np.searchsorted([start for start, _ in blocks], tokens.starts, side="right")

    def at(places: Integers) -> Integers:
        inside = places.clip(0, len(tokens) - 1)
        return np.where((inside == places) & (block[inside] == block), own[inside], len(forms))

    def last_of(wanted: list[bool]) -> Integers:
        latest = np.maximum.accumulate(np.where(np.array(wanted)[own], here, -1))
        return at(np.append(-1, latest[:-1]))

    second_before, before, after, second_after = (at(here + step) for step in (-2, -1, 1, 2))
    # "Had" governs "walked" in "had not yet walked", and in "had she walked".
    past_adverbs = last_of([s.tag != "RB" for s in spellings])
    last_verb = last_of([s.tag.startswith(("VB", "MD", "TO", ".")) for s in spellings])
    near = [
        (f"word {s.word}", f"tag {s.tag}", f"uses {s.uses}", f"shape {s.shape}") for s in spellings
    ]
    far = [(s.role,) for s in spellings]
    yield Cues("own", [_own_cues(spelling) for spelling in spellings], own)
    yield Cues("before", near, before)
    yield Cues("after", near, after)
    yield Cues("governor", far, past_adverbs)
    yield Cues("second before", far, second_before)
    yield Cues("second after", far, second_after)
    yield _joint_cues("with governor", (roles, past_adverbs), (tags, own))
    yield _joint_cues("with before", (tags, before), (tags, own))
    yield _joint_cues("with after", (tags, own), (tags, after))
    yield _joint_cues("role with after", (roles, own), (classes, after))
    yield _joint_cues("with last verb", (roles, last_verb), (tags, own))
    yield _joint_cues("uses with before", (classes, before), (uses, own))
    yield _joint_cues("role with before", (classes, before), (roles, own))
    yield _joint_cues("roles before", (roles, before), (roles, own))
    yield _joint_cues("roles after", (roles, own), (roles, after))
    yield _joint_cues("role with uses after", (roles, own), (uses, after))
    yield _joint_cues("two before", (tags, second_before), (tags, before), (tags, own))
    yield _joint_cues("two after", (tags, own), (tags, after), (tags, second_after))
    yield _joint_cues("between", (classes, before), (classes, own), (classes, after))
    yield _joint_cues("shapes", (shapes, before), (shapes, own), (shapes, after))


class Tagger(NamedTuple):
    """The tags, and for each place its cues' rows of weights. Row 0 is for unknown cues."""

    tags: NDArray[np.str_]
    rows: dict[str, dict[str, int]]
    weights: dict[str, NDArray[np.int16]]

    def _summed(self, cues: Cues) -> NDArray[np.int16]:
        row, weights = self.rows[cues.place].get, self.weights[cues.place]
        total = np.zeros((len(cues.names), len(self.tags)), dtype=np.int16)
        for column in zip(*cues.names, strict=True):
            total += weights[[row(name, 0) for name in column]]
        return total

    def tag(self, tokens: Tokens) -> NDArray[np.str_]:
        """A tag for each token."""
        tags = np.array([ruled_tag(form) for form in tokens.lowered], dtype="U4")[tokens.ids]
        if not len(tokens):
            return tags
        tables = [(self._summed(cues), cues.ids) for cues in cues_of(tokens)]
        unruled = np.flatnonzero(tags == "")
        for start in range(0, len(unruled), _TOKENS_AT_ONCE):
            some = unruled[start : start + _TOKENS_AT_ONCE]
            scores = np.zeros((len(some), len(self.tags)), dtype=np.int16)
            for table, index in tables:
                scores += table.take(index[some], axis=0)
            tags[some] = self.tags[scores.argmax(axis=1)]
        return tags


def tagger_from(parts: dict[str, dict[str, NDArray[np.generic]]]) -> Tagger:
    """A tagger from its stored arrays."""
    rows = {
        place: {name: row for row, name in enumerate(names.tolist(), 1)}
        for place, names in parts["cues"].items()
    }
    weights = {
        place: np.pad(own.astype(np.int16), ((1, 0), (0, 0)))
        for place, own in parts["weights"].items()
    }
    return Tagger(parts["tags"]["names"].astype(str), rows, weights)


@cache
def _bundled_tagger() -> Tagger:
    return tagger_from(stored_model(MODEL_FILE))


@lru_cache(maxsize=2)
def tag_tokens(tokens: Tokens) -> NDArray[np.str_]:
    """A tag for each token. Every mark is ".", and a contraction has the tag of its first part.

    The array is shared, so leave it whole.

    >>> from workbench import Text
    >>> tag_tokens(Tokens(Text("She walked as he had walked.", "prose"))).tolist()
    ['PRP', 'VBD', 'IN', 'PRP', 'VBD', 'VBN', '.']
    """
    # The model knows only English contexts, and would take most foreign words for names.
    if looks_foreign(tokens.text.string):
        forms, own = spellings_of(tokens)
        return np.array([word_tag(*form) for form in forms], dtype="U4")[own]
    return _bundled_tagger().tag(tokens)
