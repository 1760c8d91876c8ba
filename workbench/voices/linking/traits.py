"""Each passage's address, tense, register, manner and lines, beside those of its text."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Flags, Floats, Integers
from workbench.features.familiarity import easy_words, web_count
from workbench.features.poetry import Prosody
from workbench.text.language import FOREIGN_FUNCTION_WORDS
from workbench.text.saying import SAYING
from workbench.text.tags import modern_form, tag_lexicon, without_clitic, word_tag
from workbench.text.tokens import Tokens
from workbench.text.words import word_set

# In tokens, and in lines: the length at which half of what a passage shows is more than chance.
_HALF_SURE, _HALF_SURE_LINES = 150, 2
_FURTHEST, _LEAST_VARIANCE, _MOSTLY = 2.5, 0.003, 0.55
_LATINATE = ("ion", "ions", "ity", "ment", "ence", "ance", "al", "ous", "ive", "ate", "ic")


class Trait(NamedTuple):
    """What a lower-case token counts for, and what to say of passages with much or little of it."""

    family: str
    more: str
    value: Callable[[str], float]
    less: str = ""


def _among(listed: str) -> Callable[[str], float]:
    words = word_set(listed)
    return lambda word: without_clitic(word) in words


def _tagged(*tags: str) -> Callable[[str], float]:
    return lambda word: word_tag(word) in tags


def _is_contraction(word: str) -> bool:
    return word.endswith("n't") or (without_clitic(word) != word and word_tag(word) == "PRP")


TRAITS = (
    Trait("address", "“I”", _among("i me my mine myself")),
    Trait("address", "“we”", _among("we us our ours ourselves")),
    Trait("address", "“you”", _among("you your yours yourself")),
    Trait("address", "“thou”", _among("thou thee thy thine thyself ye")),
    Trait("address", "“he”", _among("he him his himself")),
    Trait("address", "“she”", _among("she her hers herself")),
    Trait("address", "titles such as “sir”", _among("sir lord madam lady master")),
    Trait("address", "questions", _among("?")),
    Trait("address", "exclamations", _among("!")),
    Trait("tense", "the past tense", _tagged("VBD")),
    Trait("tense", "past participles", _tagged("VBN")),
    Trait("tense", "the present tense", _tagged("VBZ", "VBP")),
    Trait("tense", "“is” and “are”", _among("is are am")),
    Trait("tense", "modal verbs", _tagged("MD")),
    Trait("tense", "bare verbs", _tagged("VB")),
    Trait("tense", "verbs in -ing", _tagged("VBG")),
    Trait(
        "register", "long words", lambda w: min(len(w), 12) if w[0].isalnum() else 4, "short words"
    ),
    Trait("register", "rare words", lambda w: 0 < web_count(w) < 5e6),
    Trait("register", "hard words", lambda w: w.isalpha() and w not in easy_words(), "plain words"),
    Trait("register", "Latinate words", lambda w: len(w) > 6 and w.endswith(_LATINATE)),
    Trait("register", "contractions", _is_contraction),
    Trait("register", "old forms", lambda w: modern_form(w) != w or w.endswith("eth")),
    Trait("manner", "“the”", _among("the")),
    Trait("manner", "“and”", _among("and")),
    Trait("manner", "“of”", _among("of")),
    Trait("manner", "words such as “who” and “when”", _among("what who why how where which when")),
    Trait("manner", "verbs of saying", SAYING.__contains__),
    Trait("manner", "adjectives", _tagged("JJ", "JJR", "JJS")),
    Trait("manner", "nouns", _tagged("NN", "NNS")),
    Trait("manner", "commas", _among(",")),
    Trait("manner", "semicolons", _among(";")),
    Trait("manner", "full stops", _among(".")),
    Trait("manner", "dashes", _among("—")),
)


@lru_cache(maxsize=30_000)
def _values_of(word: str) -> bytes:
    """A token's traits, and last whether it is foreign."""
    lexicon, host = tag_lexicon(), without_clitic(word)
    known = lexicon.get(host) or lexicon.get(host + "ed") or lexicon.get(host.title(), "FW")
    is_foreign = word in FOREIGN_FUNCTION_WORDS or (word.isalpha() and known == "FW")
    return bytes([*(int(trait.value(word)) for trait in TRAITS), is_foreign])


class Family(NamedTuple):
    """Some traits of each passage: how far each lies from the text's mean, in deviations.

    ``trust`` is the share of that which is more than chance. ``phrases`` has, for each trait, the
    words for much of it and for little.
    """

    scores: Floats
    trust: Floats
    phrases: list[tuple[str, str]]


def _of_lines(tokens: Tokens, passage_of: Integers) -> Family:
    line_of, string = np.cumsum(tokens.starts_line) - 1, tokens.text.string
    prosody, firsts = Prosody(tokens, line_of), np.flatnonzero(tokens.starts_line)
    sizes = np.bincount(passage_of)

    def mean(of_lines: Floats | Flags) -> Floats:
        return np.bincount(passage_of, of_lines[line_of]) / sizes

    lengths = np.log(prosody.per_line((tokens.ends - tokens.starts + 1.0) * tokens.is_word) + 4)
    unevenness = np.sqrt(np.maximum(mean(lengths**2) - mean(lengths) ** 2, 0))
    is_indented = [string[at - 1 : at] in (" ", "\t") for at in tokens.starts[firsts].tolist()]
    runs_on = tokens.is_word[np.append(firsts[1:], len(tokens)) - 1]
    # Each is divided by how much it varies from line to line within one poem.
    shapes = {
        ("long lines", "short lines"): mean(lengths) / 0.15,
        ("uneven lines", "even lines"): unevenness / 0.15,
        ("indented lines", ""): mean(np.array(is_indented)) / 0.45,
        ("run-on lines", "end-stopped lines"): mean(runs_on) / 0.45,
        ("rhyme", "little rhyme"): mean(prosody.per_line(prosody.rhymed)) / 0.45,
    }
    values, lines = np.column_stack([*shapes.values()]), mean(1 / np.bincount(line_of)) * sizes
    trust = np.minimum(lines / (lines + _HALF_SURE_LINES), 0.9)
    values -= np.average(values, axis=0, weights=sizes)
    scores = values * np.sqrt(_HALF_SURE_LINES * trust)[:, None]
    return Family(scores.clip(-_FURTHEST, _FURTHEST), trust, list(shapes))


class Profiles:
    """The ``families`` of traits, by name, of the passages that begin at some tokens."""

    def __init__(self, tokens: Tokens, firsts: Integers) -> None:
        self.sizes: Integers = np.diff(firsts, append=len(tokens))
        self.of_token: Integers = np.repeat(np.arange(len(firsts)), self.sizes)
        shape = (len(firsts), len(tokens.types))
        counts = csr_array((np.ones(len(tokens)), (self.of_token, tokens.ids)), shape=shape)
        table = np.frombuffer(b"".join(map(_values_of, tokens.lowered)), np.uint8)
        table = table.reshape(len(tokens.types), -1)
        values, is_foreign = table[:, :-1].astype(float), table[:, -1]

        foreign, words = counts @ is_foreign, counts @ tokens.type_is_word
        is_english_text = foreign.sum() < _MOSTLY * words.sum()
        self.is_foreign: Flags = (foreign > _MOSTLY * words) & is_english_text
        # Neither a foreign word nor a quotation mark says whose voice it is.
        counted = (1.0 - is_foreign) * [form not in "\"'" for form in tokens.types]
        uses, lengths = counts.sum(axis=0) * counted + 1e-9, counts @ counted
        values -= np.average(values, axis=0, weights=uses)
        values /= np.sqrt(np.average(values**2, axis=0, weights=uses) + _LEAST_VARIANCE)
        self.trust: Floats = lengths / (lengths + _HALF_SURE)
        scale = np.sqrt((1 - self.trust) / np.maximum(lengths, 1))[:, None]
        scores = (counts @ (values * counted[:, None]) * scale).clip(-_FURTHEST, _FURTHEST)

        self.families: dict[str, Family] = {}
        for name in dict.fromkeys(trait.family for trait in TRAITS):
            own = [column for column, trait in enumerate(TRAITS) if trait.family == name]
            phrases = [(TRAITS[column].more, TRAITS[column].less) for column in own]
            self.families[name] = Family(scores[:, own], self.trust, phrases)
        if tokens.text.form == "verse":
            self.families["lines"] = _of_lines(tokens, self.of_token)
