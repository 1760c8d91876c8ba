"""Who might tell: those whom the signs name, and those to whose names "I" answers."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product

from workbench.bundled import stored_table
from workbench.speakers.mentions import name_key
from workbench.speakers.names import Name, gender_of
from workbench.speakers.tellers.narration import Call, Narration
from workbench.speakers.tellers.signs import Sign

# In paragraphs: how far a scene reaches, and an exchange; and a work in which two answers are many.
_SCENE, _EXCHANGE, _SHORT_WORK = 20, 3, 300
_LEAST_ANSWERS, _SURE_ANSWERS, _SHARE_ANSWERED, _SHARE_OF_CALLS = 2, 6, 1 / 8, 0.4
_ENOUGH_TO_DIFFER, _SHARE_OF_SCENES, _SLIGHT, _SURE_OF_GENDER = 3, 0.15, 0.1, 0.4
_OF_FAMILY = ("mr", "mrs", "miss", "sir", "lady", "lord")


@dataclass(eq=False)
class Candidate:
    """One person's ``names``, the ``signs`` that give them, and the ``calls`` that "I" may hear."""

    names: Counter[str]
    signs: list[Sign] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)

    @property
    def keys(self) -> set[str]:
        """The key of each name, and of the first name in a heading or signature."""
        written = (Name(name_key(sign.name)).words for sign in self.signs)
        return {*map(name_key, self.names), *(words[0] for words in written if len(words) > 1)}

    @property
    def name(self) -> str:
        """The name that the book most often signs or heads with, or else most often calls."""
        counts = Counter(sign.name for sign in self.signs) or self.names
        return max(counts, key=lambda name: (counts[name], len(name)))

    @property
    def signatures(self) -> list[str]:
        """The names with which they sign."""
        return list(dict.fromkeys(sign.signature for sign in self.signs if sign.signature))

    @property
    def places(self) -> list[int]:
        """The paragraphs that show them telling, in order."""
        answered = (call.paragraph for call in self.calls if call.is_answered)
        return sorted({*answered, *(sign.paragraph for sign in self.signs)})


def _gender(names: Iterable[str]) -> float:
    gender = gender_of([Name(name_key(name)) for name in names])
    return gender if abs(gender) > _SURE_OF_GENDER else 0


def may_be_one(one: str, other: str) -> bool:
    """Whether one name could be a shorter form of another, or a woman's name before her marriage.

    >>> may_be_one("R. Walton", "Captain Walton"), may_be_one("Mrs. Lee", "Lady Ann Lee")
    (True, False)
    """
    names = Name(name_key(one)), Name(name_key(other))
    short, long = sorted(
        ([w for w in name.words if len(w) > 1] or name.words for name in names), key=len
    )
    if set(short).isdisjoint(long):
        return False
    firsts = [name.key.split()[0] for name in names if " " in name.key and len(name.title) < 2]
    if len(firsts) == 2 and firsts[0][0] != firsts[1][0] and min(map(len, firsts)) == 1:
        return False
    first_names = stored_table("first-names")
    titles = {name.title for name in names if name.title in _OF_FAMILY}
    genders = _gender([one]), _gender([other])
    has_married = len(short) > 1 and short[0] == long[0] and min(genders) > 0
    # A surname alone is a man's.
    is_bare = any(name.key == long[-1] and name.key not in first_names for name in names)
    is_within = set(short) <= set(long) and not (is_bare and max(genders) > 0 and one != other)
    return (is_within or has_married) and len(titles) < 2 and genders[0] * genders[1] >= 0


def _is_near(places: Sequence[int], paragraph: int, reach: int) -> bool:
    return bisect_left(places, paragraph - reach) < bisect_left(places, paragraph + reach + 1)


def _is_in_scene(places: Sequence[int], paragraph: int, edges: Sequence[int]) -> bool:
    """Whether any of some places is in a paragraph's scene, which reaches across no edge."""
    later = bisect_left(edges, paragraph + 1)
    start = max([paragraph - _SCENE, *edges[max(0, later - 1) : later]])
    end = min([paragraph + _SCENE, *edges[later : later + 1]])
    return bisect_left(places, start) < bisect_left(places, end)


def _signs_alike(signature: str, other: str) -> bool:
    """Whether two signatures may be one writer's, of which the first may be initials."""
    letters = name_key(signature).split()
    is_initials = len(letters) > 1 and letters == [word[0] for word in name_key(other).split()]
    return is_initials or may_be_one(signature, other)


def _written(signs: Sequence[Sign]) -> list[Candidate]:
    """Those whom signs name. A short name goes with a longer one if that is the only such."""
    by_name, found = defaultdict(list), list[Candidate]()
    for sign in (sign for sign in signs if sign.name):
        by_name[sign.name].append(sign)
    signed = {name for name, own in by_name.items() if all(s.signature == name for s in own)}
    for name in sorted(
        by_name, key=lambda n: (n in signed, -len(Name(name_key(n)).words), -len(n))
    ):
        same = [each for each in found if all(may_be_one(name, own) for own in each.names)]
        same = same or [c for c in found if may_be_one(name, c.names.most_common(1)[0][0])]
        if not same and name in signed:
            same = [c for c in found if any(_signs_alike(name, own) for own in c.signatures)]
        if len(same) != 1:
            found += (same := [Candidate(Counter())])
        same[0].names[name] += len(by_name[name])
        same[0].signs += by_name[name]
    return found


def heard_names(narration: Narration, edges: Sequence[int] = ()) -> list[Candidate]:
    """Names that "I" answers to, in scenes where "I" neither calls them nor tells of them.

    No scene reaches across one of the ``edges``, where the telling may change hands.
    """
    by_last_word, found = defaultdict[str, list[int]](list), []
    for key, paragraphs in narration.narrated.items():
        by_last_word[key.rpartition(" ")[2]] += paragraphs
    for key, calls in narration.calls.items():
        if sum(call.is_answered for call in calls) < _LEAST_ANSWERS:
            continue
        told_of = by_last_word.get(key) or narration.narrated.get(key, [])
        of_another = sorted([*told_of, *(call.paragraph for call in calls if call.is_uttered)])
        own = [call for call in calls if not _is_in_scene(of_another, call.paragraph, edges)]
        heard = Candidate(Counter({narration.parsed.names[key].spelling: len(own)}), [], own)
        is_answered = len(heard.places) >= max(_LEAST_ANSWERS, _SHARE_ANSWERED * len(own))
        found += [heard] if is_answered and len(own) >= _SHARE_OF_CALLS * len(calls) else []
    return sorted(found, key=lambda each: -len(each.places))


def differ(narration: Narration, one: Candidate, other: Candidate) -> bool:
    """Whether two cannot be one person: by sex, as kin, or since one tells of the other."""
    for a, b in product(one.names, other.names):
        if name_key(a).split()[-1] == name_key(b).split()[-1] and not may_be_one(a, b):
            return True
    told_of = 0
    for teller, subject in ((one, other), (other, one)):
        telling, own = teller.places, subject.places
        told = (at for key in subject.keys - teller.keys for at in narration.narrated.get(key, ()))
        told_of += sum(
            _is_near(telling, at, _EXCHANGE) and not _is_near(own, at, _EXCHANGE) for at in told
        )
    enough = max(_ENOUGH_TO_DIFFER, min(len(one.places), len(other.places)) / 3)
    return told_of >= enough or _gender(one.names) * _gender(other.names) < 0


def candidates_for(
    narration: Narration, signs: Sequence[Sign], edges: Sequence[int]
) -> list[Candidate]:
    """Those who might tell. Names are one teller's if alike, or heard in the same scenes."""
    found = [*_written(signs), *heard_names(narration, edges)]
    places = {each: each.places for each in found}
    # A few answers are likely to be chance beside many, or in a long work that announces no tale.
    most = max((len(own) for each, own in places.items() if not each.signs), default=0)
    fewest = _LEAST_ANSWERS + (len(narration.starts) > _SHORT_WORK)
    is_announced = fewest == _LEAST_ANSWERS or any(sign.kind == "opening" for sign in signs)
    enough = max(fewest, min(_SURE_ANSWERS, most / 3)) if is_announced else _SURE_ANSWERS

    def affinity(one: Candidate, other: Candidate) -> float:
        fewer, more = sorted((places[one], places[other]), key=len)
        shared = sum(_is_in_scene(more, at, edges) for at in fewer)
        if any(may_be_one(a, b) for a in one.names for b in other.names):
            return len(narration.starts) + shared
        is_slight = len(places[other]) < max(fewest, _SLIGHT * len(places[one]))
        return shared if shared > _SHARE_OF_SCENES * len(fewer) and not is_slight else 0

    owner = {each: each for each in found}
    pairs = {pair: affinity(*pair) for pair in combinations(found, 2) if not pair[1].signs}
    for pair in sorted(filter(pairs.get, pairs), key=lambda pair: -pairs[pair]):
        one, other = sorted((owner[each] for each in pair), key=found.index)
        if one is not other and not other.signs and not differ(narration, one, other):
            one.names += other.names
            one.calls += other.calls
            owner = {each: one if own is other else own for each, own in owner.items()}
    joined = dict.fromkeys(owner.values())
    return [c for c in joined if c.signs or len(c.places) >= enough]
