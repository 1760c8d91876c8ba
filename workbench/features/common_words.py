"""The commonest words of a text, on which Burrows's Delta rests."""

from collections import Counter
from collections.abc import Container, Iterable

import numpy as np

from workbench.errors import WorkbenchError
from workbench.features.dynamic import top_items
from workbench.features.grammar import PERSONS
from workbench.features.measure import Measure
from workbench.features.prepared_text import PreparedText
from workbench.text.model import Span
from workbench.text.tags import without_clitic
from workbench.text.tokens import Tokens
from workbench.text.words import WORD_PATTERN, normal_word

_KEPT_BY_STYLO = {"it", "its", "itself", "theirs", "thine", "yourselves"}
_PRONOUNS = set(" ".join(PERSONS.values()).split()) - _KEPT_BY_STYLO


def one_word(prepared: PreparedText, word: str) -> Measure:
    """The share of the words that are this one, in any case."""
    tokens = prepared.tokens
    table = np.where(tokens.type_is_word, [form == word for form in tokens.lowered], np.nan)
    more, less = f"more of “{word}”", f"less of “{word}”"
    return Measure(f"word:{word}", more, less, table.astype(np.float32), tokens.ids)


def common_words(
    prepared: PreparedText, count: int = 100, left_out: Container[str] = ()
) -> list[Measure]:
    """The share of each of the commonest words, without numbers. Ties go by the alphabet."""
    forms = prepared.tokens.lowered
    words = ([form] if form[0].isalpha() and form not in left_out else [] for form in forms)
    return [one_word(prepared, word) for word in top_items(prepared.tokens, words, "tf", count)]


def culled(tokens: Tokens, parts: list[Span], percent: int) -> set[str]:
    """The words that occur in less than a percentage of the parts (Hoover's culling)."""
    parts_with = Counter[str]()
    for start, end in parts:
        parts_with.update({tokens.lowered[at] for at in np.unique(tokens.ids[start:end])})
    return {form for form in tokens.lowered if 100 * parts_with[form] < percent * len(parts)}


def pronouns_in(tokens: Tokens) -> set[str]:
    """The pronouns that stylo deletes, with their contractions, which it splits."""
    return {form for form in tokens.lowered if without_clitic(form) in _PRONOUNS}


def names_in(tokens: Tokens) -> set[str]:
    """The words that mostly have a capital in mid-sentence, with their possessives."""
    runs_on = tokens.type_is_word | [form == "," for form in tokens.types]
    is_mid_sentence = np.roll(runs_on[tokens.ids], 1) & ~tokens.starts_line
    uses = np.bincount(tokens.ids[is_mid_sentence], minlength=len(tokens.types))
    balance = Counter[str]()
    for form, used in zip(tokens.types, uses.tolist(), strict=True):
        balance[without_clitic(form.lower())] += used if form[0].isupper() else -used
    del balance["i"], balance["o"]
    return {form for form in tokens.lowered if balance[without_clitic(form)] > 0}


def listed_words(given: object) -> set[str]:
    """Stop words as the tokens spell them. A string may hold several."""
    items = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    words = " ".join(map(str, items)).replace(",", " ").split()
    if wrong := [word for word in words if not WORD_PATTERN.fullmatch(word)]:
        raise WorkbenchError(f"stop_words takes words, such as 'said, mr', not {wrong[0]!r}.")
    return {normal_word(word).lower() for word in words}
