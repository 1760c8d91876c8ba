"""Which names mean one person: "Lizzy", "Elizabeth" and "Miss Bennet"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from math import log1p, sqrt

import numpy as np

from workbench.arrays import Floats, columns_named, logistic
from workbench.bundled import stored_table
from workbench.speakers.cast_model import cast_model
from workbench.speakers.names import Name, gender_of
from workbench.speakers.vocabulary import FULL_NAMES

Pair = tuple[Name, Name]
_STEM, _MOST_NAMESAKES, _STRETCH = 3, 40, 1_500
_UNRELATED, _SURE_OF_GENDER = 0.2, 0.6
_KINDS_OF_TITLE = {"mr": "mr", "mrs": "mrs", "miss": "miss", "": "no"}


def _is_familiar(one: str, other: str) -> bool:
    """Whether one first name may be short for another."""
    short, long = sorted([one, other], key=len)
    stem = short.removesuffix("ie").removesuffix("y")
    is_stem = len(stem) >= _STEM and long.startswith(stem)
    return one != other and (is_stem or FULL_NAMES.get(one, one) == FULL_NAMES.get(other, other))


class AliasScorer:
    """The pairs of names that might be one person's, and the cues for each pair."""

    def __init__(self, names: Sequence[Name]) -> None:
        self.names = sorted(names, key=lambda name: (-len(name.places), name.key))
        self._full_name_uses: Counter[tuple[str, str]] = Counter()
        self._word_uses: Counter[str] = Counter()
        for name in (name for name in names if len(name.words) > 1 and not name.is_description):
            self._full_name_uses[name.words[0], name.words[-1]] += len(name.places) or 1
            self._word_uses.update(dict.fromkeys(name.words, len(name.places) or 1))
        self._stretches = {name: Counter(at // _STRETCH for at in name.places) for name in names}
        self.pairs = sorted(set(self._related()), key=lambda pair: (pair[0].key, pair[1].key))

    def _related(self) -> Iterator[Pair]:
        """Names that share a word or a nickname, or of which one is answered by the other."""
        sharing: defaultdict[str, list[Name]] = defaultdict(list)
        by_key, rank = {n.key: n for n in self.names}, {n: at for at, n in enumerate(self.names)}
        for name in self.names:
            first = name.words[0]
            stem = FULL_NAMES.get(first, first)[:_STEM] + "-"
            for word in name.words[-1:] if name.is_description else {*name.words, stem}:
                sharing[word].append(name)
        pairs = [
            (one, other)
            for word, group in sharing.items()
            for one, other in combinations(group[:_MOST_NAMESAKES], 2)
            if word[-1] != "-" or _is_familiar(one.words[0], other.words[0])
        ]
        for first, last in self._full_name_uses:
            surnamed = [name for name in sharing[last][:_MOST_NAMESAKES] if name.words == [last]]
            pairs += [(by_key[first], name) for name in surnamed if first in by_key]
        for name in self.names:
            pairs += [
                (name, by_key[k]) for k, n in name.answered_by.items() if n > 1 and k in by_key
            ]
        return ((a, b) if rank[a] < rank[b] else (b, a) for a, b in pairs if a is not b)

    def _cues_of_wording(self, one: Name, other: Name) -> dict[str, float]:
        """How two names' words compare. "Anne" and "Elliot" are *bridged* by "Anne Elliot"."""
        short, long = sorted([one, other], key=lambda name: (len(name.words), bool(name.title)))
        is_within, is_single = set(short.words) <= set(long.words), len(long.words) == 1
        ends = [(a.words[0], b.words[-1]) for a, b in [(one, other), (other, one)]]
        bridge = max(ends, key=self._full_name_uses.__getitem__)
        bridged = self._full_name_uses[bridge] * is_single
        shapes = {
            "same": short.words == long.words,
            "first": is_within and not is_single and short.words == long.words[:1],
            "last": is_within and not is_single and short.words == long.words[-1:],
            "bridged": bridged > 0,
        }
        titles = {_KINDS_OF_TITLE.get(name.title, "other") for name in (one, other)}
        uses = bridged or (len(long.places) or 1) * is_within * (not is_single)
        return {
            **shapes,
            **{
                f"{shape} with {title} title": holds and title in titles
                for shape, holds in shapes.items()
                for title in [*_KINDS_OF_TITLE.values(), "other"]
            },
            "bridged without titles": shapes["bridged"] and titles == {"no"},
            "within": is_within,
            "familiar": _is_familiar(one.words[0], other.words[0]),
            "other first name": len(short.words) > 1 and short.words[0] != long.words[0],
            "other surname": len(short.words) > 1 and short.words[-1] != long.words[-1],
            "two titles": bool(one.title and other.title and one.title != other.title),
            "given name": is_within and short.words[0] in stored_table("first-names"),
            "share of the word": uses
            / max(self._word_uses[(bridge if bridged else short.words)[-1]], 1),
            "description": one.is_description or other.is_description,
        }

    def _cues_of_use(self, one: Name, other: Name) -> dict[str, float]:
        """How the text uses two names, of which ``other`` is the rarer."""
        answers = one.answered_by[other.key] + other.answered_by[one.key]
        stretches, rarer = self._stretches[one], self._stretches[other]
        uttered = one.spoken_by[other.key] + other.spoken_by[one.key]
        beside = one.beside[other.key] + other.beside[one.key]
        genders = gender_of([one]) * gender_of([other])
        return {
            "like gender": max(genders, 0),
            "unlike gender": min(genders, 0),
            "answers": log1p(answers),
            "share of answers": max(
                a.answered_by[b.key] / (2 + a.answered_by.total())
                for a, b in [(one, other), (other, one)]
            ),
            "uttered": log1p(uttered),
            "beside": log1p(beside),
            "both tagged": log1p(min(one.tags, other.tags)),
            "both narrated": log1p(min(one.narrated, other.narrated)) / 2,
            "least narrated": min((n.narrated + 0.5) / (len(n.places) + 1) for n in (one, other)),
            "rarer": log1p(len(other.places)) / 2,
            "same scenes": (sum(n for at, n in rarer.items() if at in stretches) + 1)
            / (len(other.places) + 2),
        }

    def cues(self) -> dict[str, Floats]:
        """Each cue by name, with a value for each pair."""
        rows = [self._cues_of_wording(*pair) | self._cues_of_use(*pair) for pair in self.pairs]
        return {name: np.array([row[name] for row in rows], dtype=float) for name in rows[0]}

    def chances(self) -> dict[Pair, float]:
        """For each pair in either order, the probability that it is one person's."""
        if not self.pairs:
            return {}
        weights = cast_model()["aliases"]
        cues = columns_named(self.cues(), weights["cues"].tolist())
        hidden = np.maximum(cues @ weights["hidden"] + weights["hidden-bias"], 0)
        chances = logistic(hidden @ weights["output"] + weights["output-bias"]).tolist()
        found = dict(zip(self.pairs, chances, strict=True))
        return found | {(other, one): chance for (one, other), chance in found.items()}


def chance_of_one_person(
    some: Sequence[Name], others: Sequence[Name], chances: Mapping[Pair, float]
) -> float:
    """How well two groups of names fit, as the mean over their pairs. Common names weigh most."""
    if gender_of(some) * gender_of(others) < -(_SURE_OF_GENDER**2):
        return 0
    pairs = list(product(some, others))
    weights = [sqrt((1 + len(one.places)) * (1 + len(other.places))) for one, other in pairs]
    return float(np.average([chances.get(pair, _UNRELATED) for pair in pairs], weights=weights))


def group_names(
    names: Sequence[Name], chances: Mapping[Pair, float], seeds: Sequence[Sequence[Name]]
) -> list[list[Name]]:
    """Group names by person. Each seed, such as a listed character's names, starts a group.

    From the commonest down, a name joins the group that it fits best, or starts one of its own.
    """
    groups = [list(seed) for seed in seeds]
    group_of = {name: group for group in groups for name in group}
    related: defaultdict[Name, list[Name]] = defaultdict(list)
    for one, other in chances:
        related[one].append(other)

    def fit(name: Name, group: list[Name]) -> float:
        return chance_of_one_person([name], group, chances)

    for name in (name for name in names if name not in group_of):
        rivals = [group_of[other] for other in related[name] if other in group_of]
        best = max(rivals, key=lambda group: fit(name, group), default=[])
        if not best or fit(name, best) < 0.5:
            groups.append(best := [])
        best.append(name)
        group_of[name] = best
    return groups
