"""What shows that two names are two people, however alike they are."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from workbench.bundled import stored_table
from workbench.speakers.names import Name, gender_of
from workbench.speakers.vocabulary import FULL_NAMES, TITLES
from workbench.text.words import word_set

STEM = 3
_OFFICERS = word_set("colonel captain major general admiral lieutenant sergeant")
_RANKS = _OFFICERS | {"professor"}
_LEARNED = word_set("dr doctor rev reverend parson bishop judge")
# Nobody has two of these at once.
STANDING = {
    **dict.fromkeys(["mrs", "madame", "madam", "mme", "frau"], "mrs"),
    **dict.fromkeys(["miss", "mademoiselle", "mlle", "fräulein"], "miss"),
    **dict.fromkeys(["mr", "mister", "monsieur", "m", "herr"], "mr"),
    **{title: title for title in ("sir", "lord", "lady", "st", *_RANKS)},
}
_BEFORE_FIRST_NAMES = word_set("sir lord lady")
_CROWNED = word_set("king queen prince princess saint st")
_HABIT, _NEARLY_ALL, _SHORT_TO_A_FULL_NAME = 5, 0.8, 10
_SURE_OF_GENDER = 0.6
# In a long book, a few tags are misread, and a few uses of "Miss Bennet" mean her sister.
_USES_TO_A_SLIP = 25


def is_familiar(one: str, other: str) -> bool:
    """Whether one first name may be short for another.

    >>> is_familiar("kitty", "catherine"), is_familiar("sam", "samuel"), is_familiar("ann", "jane")
    (True, True, False)
    """
    short, long = sorted([one, other], key=len)
    is_full = FULL_NAMES.get(short) == short
    stem = short if is_full else short.removesuffix("ie").removesuffix("y")
    is_stem = (
        len(stem) >= STEM and long.startswith(stem) and long not in (f"{short}s", f"{short}es")
    )
    return one != other and (is_stem or FULL_NAMES.get(one, one) == FULL_NAMES.get(other, other))


def uses_of(names: Sequence[Name]) -> int:
    """How often the text has any of some names. A listed one that it lacks counts once."""
    return sum(len(name.places) or 1 for name in names)


def meetings(
    name: Name, others: Sequence[Name], relations: Sequence[str] = ("talk", "listed")
) -> int:
    """How often a name talks with any of some others, or is listed with one."""
    links = (name.links[relation] for relation in relations)
    return sum(len(own.get(other.key, ())) for own in links for other in others)


def _is_other_calling(one: Name, other: Name) -> bool:
    """Whether one is as Dr. Hale to Colonel Hale or, if never called "she", to Mrs. Hale."""
    if one.title not in _LEARNED:
        return False
    return other.title in _OFFICERS or TITLES.get(other.title, 0) > 0 >= gender_of([one])


class Families:
    """A text's names as first names and surnames. ``full_names`` has those that hold each word."""

    def __init__(self, names: Sequence[Name]) -> None:
        self.by_key = {name.key: name for name in names}
        self.full_names: defaultdict[str, list[Name]] = defaultdict(list)
        for name in (name for name in names if len(name.words) > 1 and not name.is_description):
            for word in name.words:
                self.full_names[word].append(name)
        self._bearers: defaultdict[str, list[Name]] = defaultdict(list)
        for name in (name for name in names if not name.is_description):
            for word in name.words:
                self._bearers[word].append(name)
        self._parts = {name: self._first_and_surname(name) for name in names}

    def _first_and_surname(self, name: Name) -> tuple[str, str]:
        """Either is empty if the name lacks it, or if nothing shows which its one word is."""
        first, last = name.words[0], name.words[-1]
        if name.is_common:
            return "", ""
        if len(name.words) > 1:
            return first, last
        as_first = sum(len(n.places) * (n.words[0] == first) for n in self.full_names[first])
        as_last = sum(len(n.places) * (n.words[-1] == last) for n in self.full_names[last])
        if as_last > as_first or name.title in _RANKS:
            return "", last
        if as_first or name.title == "sir":
            return first, ""
        if first in self.by_key and (first in stored_table("first-names") or first in FULL_NAMES):
            return first * (not name.title), ""
        return "", last * (name.title in STANDING)

    def _is_younger(self, titled: Name, other: Name) -> bool:
        """If there are "the Miss Hales", Miss Hale is the eldest, and Miss Ann Hale is not."""
        (own_first, surname), first = self._parts[titled], self._parts[other][0]
        has_several = any(titled.key + ending in self.by_key for ending in ("s", "es"))
        styles = (f"{titled.title} {first}", f"{titled.title} {first} {surname}")
        return has_several and not own_first and any(key in self.by_key for key in styles)

    def _clash(self, one: Name, other: Name) -> bool:
        """Whether two names differ in their titles, first names or surnames."""
        (first, surname), (other_first, other_surname) = self._parts[one], self._parts[other]
        return bool(
            len({STANDING[name.title] for name in (one, other) if name.title in STANDING}) > 1
            or _is_other_calling(one, other)
            or _is_other_calling(other, one)
            or (surname and other_surname and surname != other_surname)
            or (
                first
                and other_first
                and first != other_first
                and not is_familiar(first, other_first)
            )
            or (one.title and self._is_younger(one, other))
            or (other.title and self._is_younger(other, one))
        )

    def are_two_people(self, name: Name, group: Sequence[Name]) -> bool:
        """Whether a name cannot be that of the person who has some others."""
        uses = min(len(name.places), sum(len(other.places) for other in group))
        return (
            gender_of([name]) * gender_of(group) < -(_SURE_OF_GENDER**2)
            or any(self._clash(name, other) for other in group)
            or meetings(name, group) > uses / _USES_TO_A_SLIP
        )

    def share_of_word(self, bearer: Name, full_names: Sequence[Name]) -> float:
        """Of the full names that the bearer of a single name might have, the share of some.

        Somebody who goes by a first name counts, though their full name is seldom given.
        """
        word, gender = bearer.words[0], gender_of([bearer])
        uses = Counter[tuple[str, str]]()
        is_first = word == full_names[0].words[0]
        for name in self.full_names[word]:
            own_gender = gender_of([name, self.by_key.get(name.words[0], name)])
            if (word == name.words[0]) == is_first and gender * own_gender > -0.2:
                uses[self._parts[name]] += uses_of([name])
        for first, surname in uses:
            if first != word and first in self.by_key:
                uses[first, surname] += len(self.by_key[first].places) // _SHORT_TO_A_FULL_NAME
        firsts = {self._parts[name] for name in full_names}
        own = (
            count
            for (first, surname), count in uses.items()
            if any(surname == s and (first == f or is_familiar(first, f)) for f, s in firsts)
        )
        return sum(own) / (uses.total() or 1)

    def _is_shared(self, single: Name, other: Name) -> bool:
        """Whether a name that would join another might as well join somebody else's."""
        word = single.words[0]
        holders = self.full_names[word] if len(single.words) == 1 else []
        bridges = [n for n in holders if ({*other.words} - {word}) & {*n.words}]
        if not bridges or uses_of(holders) <= 2 * _HABIT:
            return False
        # One man's surname may be another's first name.
        is_both = (
            len(other.words) == 1
            and len({n.words[0] == word for n in holders if len(n.places) > 1}) > 1
        )
        return is_both or self.share_of_word(single, bridges) < _NEARLY_ALL

    def _is_stranger(self, name: Name, other: Name) -> bool:
        """Whether a name is as "Mary Stuart" or "St. Mary" to a Mary: a passing one, with more."""
        if other.is_common and not name.is_common:
            # A general who is named once in a book need not be "the General".
            return len(other.places) > _SHORT_TO_A_FULL_NAME * len(name.places) > 0
        if name.tags or not 0 < _HABIT * len(name.places) < len(other.places):
            return False
        own = {*name.words} - {*other.words} if len(name.words) > 1 else set()
        is_new = own and not any(len(self._bearers[word]) > 1 for word in own)
        is_passing = len(name.places) <= 2 or not name.narrated + name.roles["addressed"]
        return bool(is_new and is_passing) or not _CROWNED.isdisjoint(
            {*name.key.split()[:-1]} - {*other.key.split()}
        )

    def _may_mean_another(self, one: Name, other: Name) -> bool:
        """Whether a name leaves out what would tell another's bearer from their family."""
        (first, surname), gender = self._parts[other], gender_of([other])
        family = (n for n in self._bearers[one.words[-1]] if self._clash(n, other))
        if one.key == surname != other.key and gender >= 0:
            # A surname alone is a man's, if the family has one or the narration never says "she".
            is_unproved = gender > 0 and one.narrated > 0 and gender_of([one]) <= 0
            return is_unproved or any(gender_of([n]) <= 0 for n in family)
        if one.key == first and other.title in _BEFORE_FIRST_NAMES:
            # Where there is a Mr. John Hale, plain John need not be Sir John.
            return any(gender_of([n]) * gender > 0 for n in family)
        # Dr. Hale may be Mr. Hale or Sir John Hale, but there is no telling which.
        is_learned = one.title in _LEARNED and other.title in STANDING
        return is_learned and any(not self._clash(one, n) for n in family)

    def _is_suspect(self, one: Name, other: Name) -> bool:
        (first, surname), (other_first, other_surname) = self._parts[one], self._parts[other]
        if one.is_common or other.is_common:
            return False
        if self._may_mean_another(one, other):
            return True
        if one.title == "mrs" == other.title and surname and not other_first:
            # Mrs. John Hale is so called to tell her from Mrs. Hale.
            return bool(stored_table("first-names").get(first) == -1)
        if STANDING.get(one.title) not in (None, "mr", "miss", "mrs") and not other.title:
            # A narrator who says "Sir Thomas" does not also say "Tom".
            are_habits = min(one.narrated, other.narrated) >= _HABIT
            return are_habits and one.words[-1] not in other.words
        # Where there is a young Tom, Mr. Hale is his father.
        is_young = bool(first and not surname) and one.marks["after young"] > len(one.places) / 100
        return is_young and other.title == "mr" and bool(other_surname) and not other_first

    def may_be_kin(self, name: Name, group: Sequence[Name]) -> bool:
        """Whether the names are used as those of kin or namesakes are. A reader must judge."""
        pairs = [pair for other in group for pair in [(name, other), (other, name)]]
        is_whole = any(len(other.words) > 1 for other in group) and len(name.words) > 1
        return (
            any(self._is_suspect(*pair) for pair in pairs)
            or (not is_whole and any(self._is_shared(*pair) for pair in pairs))
            or self._is_stranger(name, group[0])
        )
