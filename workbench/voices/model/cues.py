"""What the text itself shows at the start of each unit: layout, marks, language and rhyme."""

from collections.abc import Mapping
from itertools import compress

import numpy as np

from workbench.arrays import Flags, Floats, Integers
from workbench.features.grammar import PERSONS
from workbench.text.language import FOREIGN_FUNCTION_WORDS
from workbench.text.model import Form
from workbench.text.saying import SAYING
from workbench.text.tags import tag_lexicon, without_clitic, word_tag
from workbench.text.words import word_set
from workbench.voices.model.units import Units

FIXED_BY_SCHOLAR = "fixed by you"
_MOST_SIGNS = 2
_ENDINGS = {
    "full-stop": (".",),
    "question": ("?",),
    "exclamation": ("!",),
    "comma": (",",),
    "semicolon": (";",),
    "colon": (":",),
    "dash": ("—", "..."),
}
_OPENINGS = {
    "and": "and or nor",
    "but": "but yet for so thus still",
    "then": "then now here there when while as if though",
    "relative": "which who whose whom where that than",
    "article": "the a an",
    "i": "i my we our",
    "you": "you your thou thy ye",
    "he": "he she they it his her their its this these those",
    "cry": "o oh ah lo alas well yes no nay come let",
    "wh": "what why how do did is are shall will",
    "of": "of to with from by in on at into through like upon",
}


def _is_unknown(word: str) -> bool:
    lexicon, host = tag_lexicon(), without_clitic(word)
    known = lexicon.get(host) or lexicon.get(host + "ed") or lexicon.get(host.title(), "FW")
    return word[0].isalpha() and "-" not in word and known == "FW"


def _quotation_cues(units: Units) -> dict[str, Floats]:
    paired = [quoted for quoted in units.quotations if quoted.paired]
    opens, closes = units.holding([q.start for q in paired]), units.holding([q.end for q in paired])
    return {
        "opens-quotation": opens,
        "closes-quotation": closes,
        "quoted": np.cumsum(opens - closes),
        "stray-mark": units.holding([q.start for q in units.quotations if not q.paired]),
    }


def _word_cues(units: Units) -> dict[str, Floats]:
    tokens = units.tokens
    words = np.maximum(units.sums(tokens.is_word), 1)

    def share(of_types: list[bool]) -> Floats:
        return units.sums(np.array(of_types, dtype=float)[tokens.ids]) / words

    hosts = [without_clitic(form) for form in tokens.lowered]
    tags = [word_tag(form) for form in tokens.lowered]
    persons = {name: word_set(listed) for name, listed in PERSONS.items()}
    return {
        "capitals": share([form.isupper() and len(form) > 1 for form in tokens.types]),
        "unknown-words": share([_is_unknown(form) for form in tokens.lowered]),
        "foreign-words": share([form in FOREIGN_FUNCTION_WORDS for form in tokens.lowered]),
        "saying": np.sign(share([form in SAYING for form in tokens.lowered])),
        "past": np.sign(share([tag in ("VBD", "VBN") for tag in tags])),
        "present": np.sign(share([tag in ("VBP", "VBZ", "MD") for tag in tags])),
        **{name: np.sign(share([host in own for host in hosts])) for name, own in persons.items()},
    }


def _edge_cues(units: Units) -> dict[str, Floats]:
    """The marks between each unit and the word before it, and the kind of word that it opens on."""
    tokens = units.tokens
    is_word = tokens.is_word
    words = np.flatnonzero(is_word) if is_word.any() else np.zeros(1, dtype=np.int64)
    following = np.searchsorted(words, units.starts)
    first = words[np.minimum(following, len(words) - 1)]
    after_last = np.minimum(words[np.maximum(following - 1, 0)] + 1, units.starts)
    cues = {}
    for name, marks in _ENDINGS.items():
        so_far = np.cumsum(np.append(0, np.array([f in marks for f in tokens.types])[tokens.ids]))
        cues[f"after-{name}"] = so_far[units.starts] > so_far[after_last]
    hosts = [without_clitic(form) for form in tokens.lowered]
    for name, listed in _OPENINGS.items():
        openers = word_set(listed)
        cues[f"opens-{name}"] = np.array([host in openers for host in hosts])[tokens.ids[first]]
    cues["opens-lower"] = np.array([form.islower() for form in tokens.types])[tokens.ids[first]]
    return {name: values.astype(float) for name, values in cues.items()}


def cues_of(units: Units) -> dict[str, Floats]:
    """Each cue by name, with a value from 0 to about 1 for each unit."""
    tokens, prosody = units.tokens, units.prosody
    offsets = [start for start, _ in tokens.text.paragraphs]
    syllables = prosody.per_line(prosody.syllables)
    return {
        "new-stanza": units.holding(np.searchsorted(tokens.starts, offsets).tolist()),
        "new-line": units.starts_line[units.starts].astype(float),
        "size": np.log(units.sizes) - 2,
        "line-length": 2 * (np.log1p(syllables)[units.lines] - 2.3),
        **{
            f"rhymes-{way}-{lag}": column[units.lines].astype(float)
            for way, rhymes in (("back", prosody.rhymes_back), ("ahead", prosody.rhymes_ahead))
            for lag, column in enumerate(rhymes.T, start=1)
        },
        **_quotation_cues(units),
        **_word_cues(units),
        **_edge_cues(units),
    }


def is_foreign(cues: Mapping[str, Floats]) -> Flags:
    """Whether most of each unit's words are foreign, or not in the lexicon."""
    return cues["unknown-words"] + cues["foreign-words"] > 0.55


def signs_at(
    cues: Mapping[str, Floats], is_required: Flags, units: Integers, form: Form
) -> list[tuple[str, ...]]:
    """For each of some units, the plainest cues at its start, in a reader's words."""

    def change(holds: Flags) -> Floats:
        return np.diff(holds * 1.0, prepend=0)

    capitals = change(cues["capitals"] > 0.7)
    foreign = change(is_foreign(cues))
    signs = {
        FIXED_BY_SCHOLAR: is_required,
        "a quotation opens": cues["opens-quotation"] > 0,
        "a quotation closes": cues["closes-quotation"] > cues["opens-quotation"],
        "foreign or unusual words begin": foreign > 0,
        "ordinary English resumes": foreign < 0,
        "capitals begin": capitals > 0,
        "capitals end": capitals < 0,
        "a new stanza" if form == "verse" else "a new paragraph": cues["new-stanza"] > 0,
    }
    shown = [*map(tuple, np.column_stack([holds[units] for holds in signs.values()]).tolist())]
    in_words = {row: tuple(compress(signs, row))[:_MOST_SIGNS] for row in set(shown)}
    return [in_words[row] for row in shown]
