"""The family of each word, which is all its forms, and whether it could be a key word."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from workbench.arrays import Integers, numbered
from workbench.bundled import stored_table
from workbench.features.familiarity import web_count
from workbench.repetition.word_index import FUNCTION_WORDS, WordIndex
from workbench.text.saying import SAYING
from workbench.text.tags import base_forms, modern_form, tag_lexicon, word_tag
from workbench.text.words import word_set

_CLOSED_CLASSES = word_set("CC CD DT EX IN MD PDT PRP PRP$ TO UH WDT WP WP$ WRB")
_EMPTY = word_set("else mr mrs ms miss dr sir ma'am madam madame monsieur mademoiselle")
# Pairs that are one word of grammar, or one title: older books print "every body".
_EMPTY_AFTER = (
    (word_set("every any some no"), word_set("body thing")),
    (word_set("my good"), word_set("lord lords lady liege")),
    (word_set("my thy your him her it our them"), word_set("self selves")),
)
# Uses on the web.
_COMMON = 1_000_000
# "Gaping" is not from "gap", which would give "gapping", nor "bathing" from "bath".
_NEEDS_AN_E = re.compile("[^aeiou]+[aeiou][^aeiouwxy]|.*ath")
_LEMMAS = {"gone": "go", "bade": "bid", "bare": "bare", "worse": "bad", "opera": "opera"}
_OLD_SPELLINGS = (
    ("^v(?=[^aeiou])", "u"),
    ("^i(?=[aeou])", "j"),
    ("(?<=[aeiolr])u(?=[aei])", "v"),
    ("y(?=.)", "i"),
    ("ie$", "y"),
    ("(?<=..)e(s?)$", r"\1"),
    (r"([^aeiou])\1(s?)$", r"\1\2"),
)
_OLD_AND_NEW = word_set("bee doe dye wee hee lye")
# A text is in old spelling if this share of its vocabulary, and more than a few, can be respelt.
_OLD_SHARE, _FEW_OLD = 0.04, 5
# A reporter's or an editor's word: "(Applause.)", "[Laughter]".
_BRACKETED = re.compile(r"[(\[]\w+\.?[)\]]")
_SHORTEST_WORDS = word_set("go ox ax")
# Of the uses where no capital is called for, a name has one in at least this share.
_NAME_SHARE = 0.7
# In words, on each side of its verb.
_LONGEST_TAG = 8


@lru_cache(maxsize=60_000)
def family_of(word: str) -> str:
    """The form under which a dictionary lists a lower-case word.

    >>> [family_of(word) for word in ("lilacs", "fell", "lov'd", "walketh", "heart's")]
    ['lilac', 'fall', 'love', 'walk', 'heart']
    """
    word = modern_form(word)
    if word.endswith(("eth", "'st")) and word not in tag_lexicon():
        word = word[:-3] + "ing"
    lemma = _LEMMAS.get(word) or base_forms(word)[-1]
    base = re.sub("(ing|ed)$", "", word)
    # The lemmatiser takes "singing" from "singe", and "thinking" from "thinke".
    is_doubtful = web_count(lemma) < _COMMON and not _NEEDS_AN_E.fullmatch(base)
    if is_doubtful and word not in (base, lemma):
        guesses = lemma, base, base + "e", re.sub(r"(.)\1$", r"\1", base), re.sub("i$", "y", base)
        return max(guesses, key=web_count)
    return lemma


@lru_cache(maxsize=60_000)
def _respelt(word: str) -> str:
    """The word of today for which a word would stand, if it were in old spelling.

    >>> [_respelt(word) for word in ("heare", "vpon", "loue", "meanes", "sinne", "dye", "hope")]
    ['hear', 'upon', 'love', 'means', 'sin', 'die', 'hope']
    """
    if not word.isalpha() or (web_count(word) > _COMMON and word not in _OLD_AND_NEW):
        return word
    guesses = {word}
    for old, new in _OLD_SPELLINGS:
        guesses |= {re.sub(old, new, guess) for guess in guesses}
    best = max(sorted(guesses), key=web_count)
    return best if web_count(best) > max(10 * web_count(word), _COMMON) else word


@lru_cache(maxsize=60_000)
def has_content(word: str) -> bool:
    """Whether a lower-case word is more than grammar, a number or a title.

    >>> [word for word in "thou wilt never see 3 mr don't".split() if has_content(word)]
    ['never', 'see']
    """
    family = family_of(word)
    if len(word) < 3:
        return word in _SHORTEST_WORDS
    if not word[0].isalpha() or family in FUNCTION_WORDS or word in _EMPTY:
        return False
    return word_tag(word) not in _CLOSED_CLASSES and not word.endswith("n't")


class WordFamilies:
    """For each word of an index, the number ``ids`` of its family, which ``names`` spells.

    >>> from workbench import Text
    >>> story = Text('"Bells ring," said Rose. The bell rang for Rose.', "prose")
    >>> families = WordFamilies(WordIndex(story))
    >>> [families.names[each] for each in families.ids[families.may_be_key]]
    ['bell', 'ring', 'bell', 'ring']
    """

    def __init__(self, index: WordIndex) -> None:
        self._index, self._types = index, index.tokens.lowered
        respelt = [_respelt(word) for word in self._types]
        if len(set(self._types) - set(respelt)) > max(_OLD_SHARE * len(set(respelt)), _FEW_OLD):
            self._types = respelt
        of_types = [family_of(word) for word in self._types]
        self.names = list(dict.fromkeys(of_types))
        self.ids: Integers = numbered(of_types)[index.type_ids]

    def _among(self, words: Collection[str]) -> NDArray[np.bool_]:
        return np.array([word in words for word in self._types], dtype=bool)[self._index.type_ids]

    def spelling(self, positions: Iterable[int]) -> str:
        """The name of some words' family if they use that form, or else their commonest."""
        own = list(positions)
        forms, name = Counter(self._index.words[at] for at in own), self.names[self.ids[own[0]]]
        return name if name in forms else forms.most_common(1)[0][0]

    @cached_property
    def is_content(self) -> NDArray[np.bool_]:
        """For each word, whether it ``has_content``."""
        is_content = self._among(set(filter(has_content, self._types)))
        for aside in _BRACKETED.finditer(self._index.text.string):
            is_content[slice(*self._index.word_range(aside.span()))] = False
        for before, empty in _EMPTY_AFTER:
            is_content[1:] &= ~(self._among(before)[:-1] & self._among(empty)[1:])
        return is_content

    @cached_property
    def is_name(self) -> NDArray[np.bool_]:
        """For each word, whether it is a name, by the capitals that the text gives it."""
        index, text = self._index, self._index.text
        forms, size = index.tokens.types, len(self.names)
        has_capital = np.array([form[0].isupper() for form in forms])[index.type_ids]
        is_shouted = np.array([form.isupper() for form in forms])[index.type_ids]
        opens = np.diff([index.sentence[:-1], index.line[:-1], index.speech], prepend=-1).any(0)
        is_telling = ~opens & ~is_shouted
        uses = np.bincount(self.ids[is_telling], minlength=size)
        capitals = np.bincount(self.ids[is_telling & has_capital], minlength=size)
        first_names, lexicon = stored_table("first-names"), tag_lexicon()
        speakers = {word for _, name in text.speakers for word in name.lower().split()}
        of_families = np.zeros(size, dtype=bool)
        for family in np.unique(self.ids[has_capital]).tolist():
            word, is_usual = self.names[family], capitals[family] >= _NAME_SHARE * uses[family]
            if word in first_names or word in speakers or word not in lexicon:
                of_families[family] = is_usual or capitals[family] > 2
            else:
                # Verse gives a capital to Death and to the Moon.
                of_families[family] = is_usual and capitals[family] > 0 and text.form == "prose"
        is_name: NDArray[np.bool_] = of_families[self.ids] & has_capital
        return is_name

    @cached_property
    def may_be_key(self) -> NDArray[np.bool_]:
        """For each word, whether it has content, and is no name and no verb of a speech tag.

        A family is left out whole if most of its uses are, or stand in tags, as "tone" may.
        """
        index, in_tag = self._index, np.zeros(len(self.ids), dtype=bool)
        may: NDArray[np.bool_] = self.is_content & ~self.is_name
        for at in np.flatnonzero(self._among(SAYING)).tolist():
            if index.has_speech_tag([at]):
                first, last = index.widen_to_units(index.sentence, at, at, _LONGEST_TAG)
                may[at], in_tag[first:last] = False, any(index.speech[first:last])
        uses, is_free = np.bincount(self.ids), may & ~(in_tag & np.equal(index.speech, 0))
        may &= (np.bincount(self.ids[is_free], minlength=len(uses)) >= uses / 2)[self.ids]
        return may


@lru_cache(maxsize=2)
def word_families(index: WordIndex) -> WordFamilies:
    """The families of a text's words, cached."""
    return WordFamilies(index)
