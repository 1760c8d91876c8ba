"""What shows that two names are two people, however alike they are."""

from collections import defaultdict
from collections.abc import Sequence

from workbench.bundled import stored_table
from workbench.speakers.names import Name, gender_of
from workbench.speakers.vocabulary import FULL_NAMES
from workbench.text.words import word_set

STEM = 3
_RANKS = word_set("colonel captain major general admiral lieutenant sergeant professor")
# Nobody has two of these at once.
STANDING = {
    **dict.fromkeys(["mrs", "madame", "madam", "mme", "frau"], "mrs"),
    **dict.fromkeys(["miss", "mademoiselle", "mlle", "fräulein"], "miss"),
    **dict.fromkeys(["mr", "mister", "monsieur", "m", "herr"], "mr"),
    **{title: title for title in ("sir", "lord", "lady", "st", *_RANKS)},
}
_HABIT, _NEARLY_ALL = 5, 0.85
_SURE_OF_GENDER = 0.6
# In a long book, a few tags are misread, and a few uses of "Miss Bennet" mean her sister.
_USES_TO_A_SLIP = 25


def is_familiar(one: str, other: str) -> bool:
    """Whether one first name may be short for another.

    >>> is_familiar("kitty", "catherine"), is_familiar("sam", "samuel"), is_familiar("ann", "jane")
    (True, True, False)
    """
    short, long = sorted([one, other], key=len)
    stem = short.removesuffix("ie").removesuffix("y")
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


class Families:
    """A text's names as first names and surnames. ``full_names`` has those that hold each word."""

    def __init__(self, names: Sequence[Name]) -> None:
        self.by_key = {name.key: name for name in names}
        self.full_names: defaultdict[str, list[Name]] = defaultdict(list)
        for name in (name for name in names if len(name.words) > 1 and not name.is_description):
            for word in name.words:
                self.full_names[word].append(name)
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
        """Of the full names that the bearer of a single name might have, the share of some."""
        gender, ends = gender_of([bearer]), {self._parts[name] for name in full_names}
        rivals = [n for n in self.full_names[bearer.words[0]] if gender * gender_of([n]) > -0.2]
        return uses_of([n for n in rivals if self._parts[n] in ends]) / (uses_of(rivals) or 1)

    def _is_suspect(self, one: Name, other: Name) -> bool:
        (first, surname), (other_first, other_surname) = self._parts[one], self._parts[other]
        are_habits = min(one.narrated, other.narrated) >= _HABIT
        if one.key == other.words[-1] and other.title and gender_of([other]) > 0:
            # A surname alone is a man's, if the family has one.
            men = (
                n for n in self.full_names[one.key] if n.words[-1] == one.key and gender_of([n]) < 0
            )
            return f"mr {one.key}" in self.by_key or any(men)
        if one.title == "mrs" == other.title:
            # Mrs. John Hale is so called to tell her from Mrs. Hale.
            return bool(
                surname and not other_first and stored_table("first-names").get(first) == -1
            )
        if STANDING.get(one.title) not in (None, "mr", "miss", "mrs"):
            # A narrator who says "Sir Thomas" does not also say "Tom".
            return (
                are_habits
                and not other.title
                and not other.is_common
                and one.words[-1] not in other.words
            )
        if one.title or not first or surname or not other_surname:
            return False
        if other_first:
            is_shared = self.share_of_word(one, [other]) < _NEARLY_ALL
            return (
                first == other_first and is_shared and uses_of(self.full_names[first]) > 2 * _HABIT
            )
        # Where there is a young Tom, Mr. Hale is his father.
        return other.title == "mr" and one.marks["after young"] > len(one.places) / 100

    def may_be_kin(self, name: Name, group: Sequence[Name]) -> bool:
        """Whether the names are used as those of kin or namesakes are. A reader must judge."""
        return any(self._is_suspect(name, n) or self._is_suspect(n, name) for n in group)
