"""What the default model sees of a candidate. ``cue_meanings.csv`` says what each cue means.

No cue depends on where the blank lines of verse fall.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from math import log, log1p, log10
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.arrays import Floats
from workbench.epanaphora.candidate import Candidate
from workbench.epanaphora.instance_attributes import final_mark
from workbench.epanaphora.openings import shared_length
from workbench.epanaphora.units import UnitGroup, cached_per_unit
from workbench.features.sentiment import vader
from workbench.repetition.calibration import register
from workbench.repetition.figures import UNIT_FIGURES
from workbench.repetition.word_index import FUNCTION_WORDS, WordIndex, rarity, word_index
from workbench.text.sentences import split_clauses
from workbench.text.tags import without_clitic
from workbench.text.words import word_set

Cues = dict[str, float]

# The first members tell as much as all of them, and keep a very wide candidate cheap.
_MOST_MEMBERS, _MOST_WORDS = 6, 40
_WORDS_BEFORE, _WORDS_AFTER = 30, 70
# In words: how far a repetition is heard, and how far its passage reaches.
_EARSHOT, _PASSAGE = 25, 400
_RATE_OF_THE = 0.05
_ORDINARY_OPENINGS = word_set(
    "the a an he she they his her their and but or so then for it there this that these those i"
)
_RHETORICAL_OPENINGS = word_set(
    "let o oh may who what why how which no not never nor neither none nothing"
)
_SUBJECT_PRONOUNS = word_set("i you he she it they")
_WORDS_OF_ADDRESS = word_set("we our us you your thou thy thee")
_FILLERS = word_set("yeah yes yep oh uh um well okay ok so now mm ah")
_DENIALS = word_set("no not never nor neither none nothing cannot nobody without")
_FINITE_VERBS = frozenset(["VB", "VBP", "VBZ", "VBD", "MD"])


class _Member(NamedTuple):
    """One unit. ``later_openings`` are the first one to three words of its other clauses."""

    first_word: int
    tags: list[str]
    final_mark: str
    is_past: bool
    has_verb: bool
    denies: bool
    share_of_names: float
    word_pairs: frozenset[tuple[str, str]]
    tag_pairs: frozenset[tuple[str, str]]
    later_openings: frozenset[tuple[str, ...]]


@cached_per_unit
def _member(group: UnitGroup, member: int) -> _Member:
    index, span = word_index(group.text), group.spans[member]
    (first, last), words = index.word_range(span), group.words[member]
    tags = index.tags[first:last]
    later = [] if group.unit == "clause" else split_clauses(group.string, span)[1:]
    clause_starts = [index.word_range(clause)[0] - first for clause in later]
    return _Member(
        first,
        tags,
        final_mark(group.string, span[1]),
        "VBD" in tags[:6],
        not _FINITE_VERBS.isdisjoint(tags),
        any(word in _DENIALS or word.endswith("n't") for word in words),
        (tags.count("NNP") + tags.count("CD")) / len(tags),
        frozenset(pairwise(words[:_MOST_WORDS])),
        frozenset(pairwise(tags[:_MOST_WORDS])),
        frozenset(
            tuple(words[at : at + n]) for at in clause_starts if at < _MOST_WORDS for n in (1, 2, 3)
        ),
    )


def _mean(values: Iterable[float]) -> float:
    listed = [*values]
    return sum(listed) / len(listed)


def _shared_words(candidate: Candidate, positions: list[int], index: WordIndex) -> Cues:
    """Cues from the repeated words themselves, as they stand in the first member."""
    words, tags = [index.words[at] for at in positions], [index.tags[at] for at in positions]
    rarities = [rarity(word) for word in words]
    keyword = without_clitic(words[0]) if candidate.edge == "start" else ""
    return {
        "shared_words": len(words),
        "shared_verb": not _FINITE_VERBS.isdisjoint(tags),
        "shared_name": _mean(tag.startswith("NNP") for tag in tags),
        "shared_letters": sum(map(len, words)),
        "shared_feeling": max(abs(vader().get(word, 0)) for word in words),
        "shared_modifier": any(tag[:2] in ("JJ", "RB") for tag in tags),
        "ends_on_noun": tags[-1].startswith("NN"),
        "speech_tag": len(words) < 4 and index.has_speech_tag(positions),
        "total_rarity": sum(rarities),
        "opening_rarity": rarities[0],
        "ordinary_opening": keyword in _ORDINARY_OPENINGS,
        "stock_opening": len(words) < 4
        and max(rarities) < 2.1
        and not _SUBJECT_PRONOUNS.isdisjoint(words),
        "rhetorical_opening": keyword in _RHETORICAL_OPENINGS,
    }


@lru_cache(maxsize=2)
def _places_of_words(index: WordIndex) -> dict[str, list[int]]:
    places = defaultdict(list)
    for at, word in enumerate(index.words):
        places[word].append(at)
    return places


def _expectedness(positions: list[int], last: int, index: WordIndex) -> Cues:
    """Cues from how often the rarest shared word comes, in the figure and in the passage around.

    The language's rate stands in for as much of the passage as a short text lacks.
    """
    word = max((index.words[at] for at in positions), key=rarity)
    places, usual = _places_of_words(index)[word], _RATE_OF_THE * 10 ** -rarity(word)
    counts, sizes = [], []
    for reach in (_EARSHOT, _PASSAGE):
        start, end = index.widen_to_units(index.work, positions[0], last, reach)
        counts.append(bisect_left(places, end) - bisect_left(places, start))
        sizes.append(end - start)
    lacking = 2 * _PASSAGE - (sizes[1] - sizes[0])
    return {
        "uses_in_earshot": counts[0],
        "surprise": log10(counts[0] / sizes[0] / usual),
        "uses_in_passage": counts[1] - counts[0] + round(lacking * usual),
    }


def _arrangement(candidate: Candidate, members: list[_Member], index: WordIndex) -> Cues:
    """Cues from how many members there are, how far apart, and how balanced."""
    group, gaps, side = candidate.group, candidate.gaps, int(candidate.edge == "end")
    places = [member.first_word + side * len(member.tags) for member in members]
    distances = [later - earlier for earlier, later in pairwise(places)]
    shared, lengths = candidate.ngram + candidate.closing_ngram, [len(m.tags) for m in members]
    turns, marks = [index.turn[m.first_word] for m in members], [m.final_mark for m in members]
    is_prose = group.text.form == "prose"
    firsts, end = [m.first_word for m in members], members[-1].first_word + lengths[-1]
    runs = (len(list(run)) for gap, run in groupby(gaps) if not gap)
    return {
        "width": candidate.width,
        "longest_run": 1 + max(runs, default=0),
        "adjacent": gaps.count(0) / len(gaps),
        "mean_gap": sum(gaps) / len(gaps),
        "mean_distance": _mean(distances),
        "least_distance": min(distances),
        "share_repeated": _mean(min(1, shared / length) for length in lengths),
        "uneven": _mean(abs(log(one / other)) for one, other in pairwise(lengths)),
        "new_speaker": _mean(one != other for one, other in pairwise(turns)),
        "reply": _mean(other - one == 1 for one, other in pairwise(turns)),
        "new_paragraph": is_prose and index.paragraph[firsts[0]] != index.paragraph[firsts[-1]],
        "closes_paragraph": is_prose and index.paragraph[end - 1] != index.paragraph[end],
        "one_sentence": _mean(index.sentence[a] == index.sentence[b] for a, b in pairwise(firsts)),
        "density": shared * len(members) / (end - firsts[0]),
        "longest_member": max(lengths),
        "after_conjunction": sum(candidate.skips_conjunction) / candidate.width,
        "verse": not is_prose,
        "questions": marks.count("?") / len(marks),
        "exclamations": marks.count("!") / len(marks),
        "past_tense": _mean(member.is_past for member in members),
        "with_verbs": _mean(member.has_verb for member in members),
        "denials": _mean(member.denies for member in members),
        "names_and_numbers": _mean(member.share_of_names for member in members),
        "passive": _mean("VBN" in member.tags[: shared + 3] for member in members),
        **{unit: candidate.unit == unit for unit in ("line", "clause")},
        **{name: candidate.figure == name for name in UNIT_FIGURES},
    }


def _parallels(candidate: Candidate, members: list[_Member]) -> Cues:
    """Cues from what else neighbours share: just after the repeated words, or anywhere (frame)."""
    units, ngram = candidate.aligned_words(_MOST_MEMBERS), candidate.ngram
    after = []
    for unit, member in zip(units, members, strict=True):
        tags = member.tags[::-1] if candidate.edge == "end" else member.tags[-len(unit) :]
        after.append([tag[:2] for tag in tags[ngram : ngram + 4]])
    rests, pairs = list(pairwise(unit[ngram : ngram + 4] for unit in units)), [*pairwise(members)]
    in_common = (one[: shared_length(one, other)] for one, other in pairwise(units))
    echoes = zip(in_common, candidate.gaps, strict=False)
    far_end = 0 if candidate.edge == "end" else -1
    cues = {
        "loudest_echo": max(sum(map(rarity, words)) / (1 + gap) for words, gap in echoes),
        "parallel_tags": _mean(log1p(shared_length(*pair)) for pair in pairwise(after)),
        "echoes_after": _mean(log1p(len(set(one) & set(other))) for one, other in rests),
        "both_ends": _mean(a.tags[far_end][:2] == b.tags[far_end][:2] for a, b in pairs),
        "frame_words": _mean(
            max(0, len(a.word_pairs & b.word_pairs) - ngram + 1) for a, b in pairs
        ),
        "frame_joints": _mean(len(a.later_openings & b.later_openings) for a, b in pairs),
        "frame_grammar": _mean(
            len(a.tag_pairs & b.tag_pairs) / (1 + len(a.tag_pairs | b.tag_pairs)) for a, b in pairs
        ),
    }
    return dict.fromkeys(cues, 0.0) if candidate.edge == "across" else cues


def _pair_returns(index: WordIndex) -> NDArray[np.bool_]:
    """Whether each word and the one before it came together a little earlier in their work."""
    ids, works = index.word_ids, np.array(index.work[:-1])
    returns = np.zeros(len(ids), dtype=bool)
    for distance in range(1, _MOST_WORDS):
        same = (ids[distance:] == ids[:-distance]) & (works[distance:] == works[:-distance])
        returns[distance + 1 :] |= same[1:] & same[:-1]
    return returns


@lru_cache(maxsize=2)
def _running_totals(index: WordIndex) -> dict[str, Floats]:
    """For each cue of the surroundings, its cumulative sum over the words."""
    tokens, scores, tags = index.tokens, vader(), index.tag_array

    def by_word(values: Iterable[float]) -> Floats:
        return np.array(list(values), dtype=float)[index.type_ids]

    values = {
        "repeats_nearby": _pair_returns(index),
        "self_nearby": by_word(word in ("i", "me", "my") for word in tokens.lowered),
        "fillers_nearby": by_word(word in _FILLERS for word in tokens.lowered),
        "ands_nearby": by_word(word == "and" for word in tokens.lowered),
        "letters_nearby": by_word(map(len, tokens.lowered)),
        "numbers_nearby": tags == "CD",
        "signs_nearby": index.is_followed_by(tuple("()/_%$")),
        "commas_nearby": index.is_followed_by((",",)),
        "feeling_nearby": by_word(abs(scores.get(word, 0)) for word in tokens.lowered),
        "address_nearby": by_word(word in _WORDS_OF_ADDRESS for word in tokens.lowered),
        "digits_nearby": by_word(word[0].isdigit() for word in tokens.lowered),
        "outcry_nearby": index.is_followed_by(("?", "!")),
        "narrative_nearby": tags == "VBD",
        "capitals_nearby": tags == "NNP",
        "grammar_nearby": by_word(word in FUNCTION_WORDS for word in tokens.lowered),
        "stops_nearby": index.is_followed_by((".",)),
        "verbs_nearby": np.isin(tags, list(_FINITE_VERBS)),
    }
    return {name: np.append(0, np.cumsum(each, dtype=float)) for name, each in values.items()}


@cached_per_unit
def _surroundings(group: UnitGroup, member: int) -> Cues:
    """Cues from the hundred words around a unit, its register, and its place in its section."""
    text, offset = group.text, group.spans[member][0]
    index, at = word_index(text), _member(group, member).first_word
    start, end = text.works[index.work[at]]
    floor, ceiling = index.word_range((start, end))
    first, last = max(floor, at - _WORDS_BEFORE), min(ceiling, at + _WORDS_AFTER)
    if after := bisect_right(text.sections, offset, key=lambda section: section.start):
        section = text.sections[after - 1]
        start, end = max(start, section.start), min(end, section.end)
    nearby = {
        name: round(float(totals[last] - totals[first]) / (last - first), 6)
        for name, totals in _running_totals(index).items()
    }
    place = round((offset - start) / max(end - start, 1), 1)
    return {**nearby, **register(index, at), "place_in_document": place}


def _cues_of(candidate: Candidate) -> Cues:
    group, index = candidate.group, word_index(candidate.text)
    members = [_member(group, unit) for unit in candidate.members[:_MOST_MEMBERS]]
    ranges, last = candidate.repeated_ranges(0), members[-1].first_word + len(members[-1].tags) - 1
    positions = [members[0].first_word + at for start, end in ranges for at in range(start, end)]
    return {
        **_shared_words(candidate, positions, index),
        **_expectedness(positions, last, index),
        **_arrangement(candidate, members, index),
        **_parallels(candidate, members),
        **_surroundings(group, candidate.members[0]),
    }


def cue_matrix(candidates: Iterable[Candidate], names: Sequence[str]) -> Floats:
    """A row for each candidate, and a column for each of the named cues."""
    return np.array(list(map(itemgetter(*names), map(_cues_of, candidates))), dtype=float)


def fixed_adjustments(matrix: Floats, names: Sequence[str]) -> Floats:
    """What to add to each cue's contribution, for cases too rare in the labels to be learnt.

    They are a pair in which one speaker answers another, one shared word in a shared frame, and
    prose that is a bare catalogue.
    """
    cues, added = dict(zip(names, matrix.T, strict=True)), np.zeros(matrix.shape)
    is_catalogue = cues["grammar_nearby"] + cues["verse"] + cues["outcry_nearby"] < 0.1
    added[:, names.index("reply")] = -3.0 * ((cues["reply"] == 1) & (cues["width"] == 2))
    is_framed = (cues["frame_joints"] >= 2) & (cues["shared_words"] == 1)
    added[:, names.index("frame_joints")] = 1.1 * is_framed
    added[:, names.index("grammar_nearby")] = -1.5 * (is_catalogue & (cues["with_verbs"] < 1))
    return added
