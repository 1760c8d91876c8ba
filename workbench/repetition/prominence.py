"""How much a repetition matters in its work, as against how sure we are that it is there."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log, log1p, log2, sqrt
from typing import NamedTuple

from workbench.epanaphora.candidate import Candidate
from workbench.repetition.usage import keyness_in
from workbench.repetition.word_families import family_of, has_content, word_families
from workbench.repetition.word_index import WordIndex, rarity, word_index
from workbench.text.model import Span
from workbench.text.words import words_in

# For each cue, its weight in the logarithm of prominence, and the reason that it gives from 0.5 up.
WEIGHTS = {
    "sureness": (1.0, ""),
    "returns": (0.6, ""),
    "reach": (1.0, "it spans the work"),
    "spread": (0.5, ""),
    "length": (0.4, ""),
    "rarity": (0.3, ""),
    "keyness": (0.8, "its words are key words of the work"),
    "exactness": (0.5, ""),
    "title": (0.8, "it is in the title"),
    "heading": (0.4, "it is in a heading"),
    "opening": (0.6, "it opens the work"),
    "close": (0.6, "it closes the work"),
    "no_content": (-1.0, ""),
    "no_noun_or_verb": (-0.5, ""),
    "names": (-0.5, ""),
    "keyword": (-0.5, ""),
    "refrain": (0.5, ""),
}
_STRETCHES, _MEMBERS_READ = 8, 8
# In words: the least and the most that count as a work's opening, or its close.
_SHORTEST_EDGE, _LONGEST_EDGE = 12, 200


class _Work(NamedTuple):
    """A work's range of words, and the families of the words of its title and its headings."""

    words: Span
    title: frozenset[str]
    headings: frozenset[str]


def _families_in(string: str) -> frozenset[str]:
    return frozenset(family_of(word) for word in words_in(string) if has_content(word))


@lru_cache(maxsize=2_000)
def _work(index: WordIndex, number: int) -> _Work:
    text, span = index.text, index.text.works[number]
    own = text.cut(span)
    headings = " ".join(part.title for part in own.parts)
    return _Work(index.word_range(span), _families_in(own.title), _families_in(headings))


def _places(index: WordIndex, candidates: Sequence[Candidate]) -> list[int]:
    """The first repeated word of each member. Another wording adds only the places that are new."""
    places, taken = [], set[int]()
    for candidate in candidates:
        marks = [index.word_range(mark) for mark in candidate.marks]
        for first, last in marks[:: max(1, len(marks) // candidate.width)]:
            if taken.isdisjoint(range(first, last)):
                places.append(first)
        taken.update(at for mark in marks for at in range(*mark))
    return sorted(places)


def cues_of(candidate: Candidate, score: float, wordings: Sequence[Candidate]) -> dict[str, float]:
    """What bears on the prominence of a candidate, which also returns in some other wordings."""
    index = word_index(candidate.text)
    families, places = word_families(index), _places(index, [candidate, *wordings])
    work = _work(index, index.work[places[0]])
    (start, end), keyness = work.words, keyness_in(families, work.words)
    size, edge = end - start, min(max(_SHORTEST_EDGE, (end - start) // 50), _LONGEST_EDGE)

    per_member = -(-len(candidate.marks) // candidate.width)
    marked = [
        range(*index.word_range(mark)) for mark in candidate.marks[: per_member * _MEMBERS_READ]
    ]
    own = [at for words in marked[:per_member] for at in words]
    content = [at for at in own if families.is_content[at] and not families.is_name[at]]
    named = {families.names[families.ids[at]] for at in own if families.is_content[at]}
    forms = {index.words[at] for words in marked for at in words}
    surprises = (keyness[f].surprise for at in content if (f := families.ids[at]) in keyness)
    return {
        "sureness": log(max(score, 1e-3)),
        "returns": log2(min(len(places), 32)) - 1,
        "reach": sqrt((places[-1] - places[0]) / size),
        "spread": len({(at - start) * _STRETCHES // size for at in places}) / _STRETCHES,
        "length": log2(min(len(own), 8)),
        "rarity": max((min(rarity(index.words[at]), 4) for at in content), default=0),
        "keyness": log1p(2 * min(max(surprises, default=0), 3)),
        "exactness": len({index.words[at] for at in own}) / len(forms),
        "title": len(named & work.title) / max(min(len(named), len(work.title)), 1),
        "heading": len(named & work.headings) / max(len(named), 1),
        "opening": places[0] - start < edge,
        "close": end - max(places[-1] + len(own), index.word_range(candidate.marks[-1])[1]) < edge,
        "no_content": not content,
        "no_noun_or_verb": not any(index.tags[at][:2] in ("NN", "VB") for at in content),
        "names": sum(families.is_name[at] for at in own) / len(own),
        "keyword": candidate.figure == "keyword",
        "refrain": candidate.figure == "refrain",
    }


def prominence_of(cues: dict[str, float]) -> float:
    """From 0 up. A sure pair of ordinary words, in the middle of a work, has about 1."""
    return exp(sum(WEIGHTS[name][0] * value for name, value in cues.items()) - 1.5)


def reasons_for(cues: dict[str, float]) -> tuple[str, ...]:
    """What makes it prominent, besides how often it returns."""
    return tuple(why for name, (_, why) in WEIGHTS.items() if why and cues[name] >= 0.9)
