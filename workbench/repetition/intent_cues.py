"""What the default model sees of a candidate. ``cue_meanings.csv`` says what each cue means."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from math import inf, log1p, log10
from operator import itemgetter

import numpy as np

from workbench.arrays import Floats
from workbench.epanaphora.candidate import Candidate
from workbench.epanaphora.openings import shared_length
from workbench.epanaphora.paragraphs import Paragraph, once_per_member
from workbench.epanaphora.wording import Wording, wording_of
from workbench.features.familiarity import web_count
from workbench.features.sentiment import vader
from workbench.repetition.figures import FIGURES
from workbench.text.tags import without_clitic
from workbench.text.words import word_set

Cues = dict[str, float]

# The first members tell as much as all of them, and keep a very wide candidate cheap.
_MOST_MEMBERS = 8
_COMMONEST_COUNT, _RAREST_COUNT = 10.4, 5.0
_ORDINARY_OPENINGS = word_set(
    "the a an he she they his her their and but or so then for it there this that these those i"
)
_RHETORICAL_OPENINGS = word_set(
    "let o oh may who what why how which no not never nor neither none nothing"
)
_CONDITIONS = word_set("if when while unless until where whether")
_ADDRESS = word_set("we our us you your thou thy thee")
_FINITE = ("VB", "VBP", "VBZ", "VBD", "MD")


@lru_cache(maxsize=30_000)
def _rarity(word: str) -> float:
    """Powers of ten between a word's count on the web and that of "the", up to a limit."""
    return _COMMONEST_COUNT - max(log10(web_count(word) + 1), _RAREST_COUNT)


@once_per_member
def _feeling(paragraph: Paragraph, member: int) -> float:
    words, scores = paragraph.words[member], vader()
    return sum([abs(scores[word]) for word in words if word in scores]) / max(len(words), 1)


def _mean(values: Iterable[float]) -> float:
    listed = list(values)
    return sum(listed) / len(listed)


def _shared_words(candidate: Candidate, first: Wording) -> Cues:
    ranges = candidate.repeated_ranges(0)
    unit = candidate.paragraph.words[candidate.members[0]]
    words = [word for start, end in ranges for word in unit[start:end]]
    tags = [tag for start, end in ranges for tag in first.tags[start:end]]
    rarities = [_rarity(word) for word in words]
    keyword, tag = (without_clitic(words[0]), tags[0]) if candidate.edge == "start" else ("", "")
    return {
        "shared_words": len(words),
        "shared_verb": any(tag in _FINITE for tag in tags),
        "shared_name": _mean(tag.startswith("NNP") for tag in tags),
        "total_rarity": sum(rarities),
        "greatest_rarity": max(rarities),
        "opening_rarity": rarities[0],
        "ordinary_opening": keyword in _ORDINARY_OPENINGS,
        "rhetorical_opening": keyword in _RHETORICAL_OPENINGS,
        "conditional_opening": keyword in _CONDITIONS,
        "opening_preposition": tag in ("IN", "TO") and keyword not in _ORDINARY_OPENINGS,
        "opening_adverb": tag.startswith("RB") and keyword not in _ORDINARY_OPENINGS,
        "opening_noun": tag.startswith("NN"),
    }


def _arrangement(candidate: Candidate) -> Cues:
    paragraph, gaps, members = candidate.paragraph, candidate.gaps, candidate.members
    side = int(candidate.edge == "end")
    places = [paragraph.spans[member][side] for member in members[:_MOST_MEMBERS]]
    distances = [later - earlier for earlier, later in pairwise(places)]
    lengths = [len(paragraph.words[member]) for member in members[:_MOST_MEMBERS]]
    shared = candidate.ngram + candidate.closing
    return {
        "width": len(members),
        "longest_run": 1
        + max((len(list(run)) for gap, run in groupby(gaps) if not gap), default=0),
        "adjacent": gaps.count(0) / len(gaps),
        "mean_gap": sum(gaps) / len(gaps),
        "mean_distance": _mean(distances),
        "least_distance": min(distances),
        "share_repeated": _mean(min(1, shared / length) for length in lengths),
    }


def _parallels(candidate: Candidate, wordings: list[Wording]) -> Cues:
    if candidate.edge == "across":
        return dict.fromkeys(["further_words", "parallel_tags", "echoes_after", "both_ends"], 0.0)
    units, ngram = candidate.aligned(_MOST_MEMBERS), candidate.ngram
    after = []
    for unit, wording in zip(units, wordings, strict=True):
        tags = wording.tags[::-1] if candidate.edge == "end" else wording.tags[-len(unit) :]
        after.append([tag[:2] for tag in tags[ngram : ngram + 4]])
    rests = list(pairwise(unit[ngram : ngram + 4] for unit in units))
    return {
        "further_words": _mean(shared_length(*pair) for pair in rests),
        "parallel_tags": _mean(log1p(shared_length(*pair)) for pair in pairwise(after)),
        "echoes_after": _mean(log1p(len(set(one) & set(other))) for one, other in rests),
        "both_ends": _mean(one[-1] == other[-1] for one, other in pairwise(units)),
    }


def _members(wordings: list[Wording]) -> Cues:
    marks = [wording.mark for wording in wordings]
    return {
        "questions": marks.count("?") / len(marks),
        "exclamations": marks.count("!") / len(marks),
        "past_tense": _mean(wording.first_past < 6 for wording in wordings),
    }


@once_per_member
def _surroundings(paragraph: Paragraph, first: int) -> Cues:
    near = range(max(0, first - 3), min(len(paragraph.words), first + 8))
    around = [wording_of(paragraph, unit) for unit in near]
    words = [word for unit in near for word in paragraph.words[unit]]
    return {
        "feeling_nearby": _mean(_feeling(paragraph, unit) for unit in near),
        "address_nearby": sum(map(_ADDRESS.__contains__, words)) / len(words),
        "outcry_nearby": _mean(wording.mark in ("?", "!") for wording in around),
        "narrative_nearby": _mean(wording.first_past < inf for wording in around),
        "capitals_nearby": _mean(wording.capitalised for wording in around),
        "digits_nearby": _mean(wording.has_digits for wording in around),
    }


def _place(candidate: Candidate) -> Cues:
    paragraph, text = candidate.paragraph, candidate.paragraph.text
    offset = paragraph.spans[candidate.members[0]][0]
    index = bisect_right(text.sections, offset, key=lambda section: section.start)
    section = text.sections[index - 1] if index else None
    start, end = (section.start, section.end) if section else (0, len(text.string))
    return {
        "place_in_document": (offset - start) / (end - start),
        "ends_paragraph": candidate.members[-1] == len(paragraph.spans) - 1,
        "paragraph_length": len(paragraph.spans),
        **{unit: candidate.unit == unit for unit in ("line", "clause")},
        **{name: candidate.figure == name for name in FIGURES},
    }


def _cues_of(candidate: Candidate) -> Cues:
    wordings = [wording_of(candidate.paragraph, unit) for unit in candidate.members[:_MOST_MEMBERS]]
    return {
        **_shared_words(candidate, wordings[0]),
        **_arrangement(candidate),
        **_parallels(candidate, wordings),
        **_members(wordings),
        **_surroundings(candidate.paragraph, candidate.members[0]),
        **_place(candidate),
    }


def cue_matrix(candidates: Iterable[Candidate], names: Sequence[str]) -> Floats:
    """A row for each candidate, and a column for each of the named cues."""
    return np.array(list(map(itemgetter(*names), map(_cues_of, candidates))), dtype=float)
