"""How much a repetition matters in its work, as against how sure we are that it is there."""

from collections.abc import Sequence
from math import exp, factorial, log, log1p, log2, log10, sqrt
from typing import NamedTuple

from workbench.epanaphora.candidate import Candidate
from workbench.memory import cached_by_work
from workbench.repetition.figures.echo import Echo
from workbench.repetition.rule_scored import ReturningFigure, RuleScoredFigure
from workbench.repetition.usage import is_in_use, keyness_in
from workbench.repetition.word_families import family_of, has_content, word_families
from workbench.repetition.word_index import WordIndex, rarity, starting_within, word_index
from workbench.text.model import Span
from workbench.text.words import words_in

Cues = dict[str, float]
# The logarithm of prominence is the bias, plus each cue times its weight.
BIAS = -2.2
WEIGHTS = {
    "sureness": 1.1,
    "returns": 0.35,
    "reach": 1.0,
    "spread": 0.5,
    "opening": 1.2,
    "close": 1.2,
    "ends_clause": 0.6,
    "length": 0.3,
    "exactness": 0.6,
    "rarity": 0.3,
    "keyness": 1.0,
    "coined": 0.4,
    "title": 1.4,
    "heading": 0.4,
    "no_content": -1.0,
    "only_adverbs": -1.0,
    "names": -0.4,
    "long_run": 0.4,
    "variants": 0.5,
    "antimetabole": 0.8,
    "refrain": 0.6,
    "epizeuxis": 0.3,
    "keyword": -0.7,
    "keyword_of_a_long_work": -0.5,
}
# It is divided by 1, plus this for each more prominent entry that has the same words.
HEARD_BEFORE = 4
# For a cue, the least value at which it is worth a mention, and the words for it.
_REASONS = {
    "reach": (0.85, "it spans the work"),
    "title": (0.45, "it is in the title"),
    "opening": (0.5, "it is in the opening"),
    "close": (0.5, "it is in the close"),
}
_STRETCHES, _MEMBERS_READ = 8, 8
# In words: the least and the most that count as a work's opening, or its close.
_SHORTEST_EDGE, _LONGEST_EDGE = 12, 600


class _Work(NamedTuple):
    """A work's range of words, and the families of the words of its title and its headings."""

    words: Span
    title: frozenset[str]
    headings: frozenset[str]


def _families_in(string: str) -> frozenset[str]:
    return frozenset(family_of(word) for word in words_in(string) if has_content(word))


@cached_by_work
def _work(index: WordIndex, number: int) -> _Work:
    text, span = index.text, index.text.works[number]
    own = text.cut(span)
    headings = " ".join(part.title for part in own.parts)
    return _Work(index.word_range(span), _families_in(own.title), _families_in(headings))


def _members(index: WordIndex, candidate: Candidate) -> list[list[int]]:
    """The positions of the repeated words in each member."""
    marks = candidate.marks
    return [
        [at for mark in starting_within(marks, span) for at in range(*index.word_range(mark))]
        for span in candidate.spans
    ]


def _places(members: Sequence[list[int]]) -> list[list[int]]:
    """The members in order, without those that share a word with one that is listed before."""
    places, taken = [], set[int]()
    for words in members:
        if taken.isdisjoint(words):
            places.append(words)
        taken.update(words)
    return sorted(places)


def _beyond(expected: float, count: int) -> float:
    """From 0 to 1, how far a count exceeds chance. What returns all the time is near each end."""
    fewer = sum(exp(-expected) * expected**n / factorial(n) for n in range(min(count, 20)))
    return fewer**2


def _cues_of_place(index: WordIndex, work: _Work, places: Sequence[list[int]]) -> Cues:
    (start, end), first = work.words, places[0][0]
    size = end - start
    edge = min(max(_SHORTEST_EDGE, size // 50), _LONGEST_EDGE)
    by_chance = max(len(places) - 2, 0) * edge / size
    return {
        "returns": log2(min(len(places), 32)) - 1,
        "reach": sqrt((places[-1][0] - first) / size),
        "spread": len({(words[0] - start) * _STRETCHES // size for words in places}) / _STRETCHES,
        "opening": _beyond(by_chance, sum(words[0] - start < edge for words in places)),
        "close": _beyond(by_chance, sum(end - words[-1] <= edge for words in places)),
        "ends_clause": sum(index.pause_before[words[-1] + 1] for words in places) / len(places),
    }


def _cues_of_words(index: WordIndex, work: _Work, members: Sequence[list[int]]) -> Cues:
    families, own = word_families(index), members[0]
    named = {families.names[families.ids[at]] for at in own if families.is_content[at]}
    content = [at for at in own if families.may_be_key[at]]
    known = [at for at in content if is_in_use(families.names[families.ids[at]])]
    keyness = keyness_in(families, work.words)
    surprises = [keyness[f].surprise for at in known if (f := families.ids[at]) in keyness]
    forms = {index.words[at] for words in members for at in words}
    return {
        "length": log2(min(len(own), 8)),
        "exactness": len({index.words[at] for at in own}) / len(forms),
        "rarity": max((min(rarity(index.words[at]), 4) for at in known), default=0),
        "keyness": log1p(2 * min(max(surprises, default=0), 3)),
        "title": len(named & work.title) / sqrt(max(len(named) * len(work.title), 1)),
        "heading": len(named & work.headings) / max(len(named), 1),
        "no_content": (not content) / len(own),
        "only_adverbs": bool(content) and all(index.tags[at][:2] == "RB" for at in content),
        "names": sum(families.is_name[at] for at in own) / len(own),
    }


def cues_of(candidate: Candidate, sureness: float, variants: Sequence[Candidate]) -> Cues:
    """What bears on the prominence of a candidate that has taken in some others."""
    index = word_index(candidate.text)
    wordings = [each for each in variants if isinstance(each, ReturningFigure)]
    members = _members(index, candidate)
    work = _work(index, index.work[members[0][0]])
    places = _places([*members, *(words for each in wordings for words in _members(index, each))])
    is_keyword, (start, end) = candidate.figure == "keyword", work.words
    is_run = not isinstance(candidate, RuleScoredFigure) and len(members[0]) > 1
    return {
        "sureness": log(max(sureness, 1e-3)),
        **_cues_of_place(index, work, places),
        **_cues_of_words(index, work, members[:_MEMBERS_READ]),
        "coined": min(candidate.cues["coined"], 2) if isinstance(candidate, Echo) else 0,
        "variants": log1p(min(len(variants), 12)),
        "long_run": is_run * (log2(min(candidate.width, 8)) - 1),
        "antimetabole": candidate.figure == "antimetabole",
        "refrain": candidate.figure == "refrain",
        "epizeuxis": candidate.figure == "epizeuxis",
        "keyword": is_keyword,
        "keyword_of_a_long_work": is_keyword * max(log10(end - start) - 3, 0),
    }


def prominence_of(cues: Cues) -> float:
    """From 0 up. A sure pair of ordinary words, in the middle of a work, has about 1."""
    return exp(BIAS + sum(WEIGHTS[name] * value for name, value in cues.items()))


def reasons_for(cues: Cues) -> tuple[str, ...]:
    """What its place gives it, in words."""
    return tuple(why for name, (least, why) in _REASONS.items() if cues[name] >= least)
