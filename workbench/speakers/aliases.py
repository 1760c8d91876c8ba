"""Which names mean one person: "Lizzy", "Elizabeth" and "Miss Bennet"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import exp, inf, log1p
from operator import itemgetter

from workbench.bundled import stored_table
from workbench.speakers.cast_model import log_odds
from workbench.speakers.kin import STANDING, STEM, Families, is_familiar, meetings, uses_of
from workbench.speakers.names import Name, gender_of
from workbench.speakers.vocabulary import FULL_NAMES

Group = list[Name]
_MOST_NAMESAKES, _STRETCH = 40, 1_500
# A wrong merge is worse than a missed one.
_SURE_ENOUGH, _SURE_OF_GROUPS = 0.65, 0.9
_KINDS_OF_TITLE = {"mr": "mr", "mrs": "mrs", "lady": "mrs", "miss": "miss", "": "no"}
_FEWEST_ANSWERS, _SHARE_OF_ANSWERS = 2, 0.35


class AliasScorer:
    """For a name, the people whose it might be, and the cues for each. The commonest are first."""

    def __init__(self, names: Sequence[Name]) -> None:
        self.names = sorted(names, key=lambda name: (-len(name.places), name.key))
        self.families = Families(self.names)
        self._by_key, self._full_names = self.families.by_key, self.families.full_names
        self._stretches = {name: Counter(at // _STRETCH for at in name.places) for name in names}
        self.related: defaultdict[Name, dict[Name, None]] = defaultdict(dict)
        for one, other in self._related_pairs():
            self.related[one][other] = self.related[other][one] = None

    def _related_pairs(self) -> Iterator[tuple[Name, Name]]:
        """Names that share a word or a nickname, or of which one is answered by the other."""
        sharing: defaultdict[str, list[Name]] = defaultdict(list)
        for name in self.names:
            stem = FULL_NAMES.get(name.words[0], name.words[0])[:STEM] + "-"
            for word in name.words[-1:] if name.is_description else [*name.words, stem]:
                sharing[word].append(name)
        for word, group in sharing.items():
            for one, other in combinations(group[:_MOST_NAMESAKES], 2):
                if word[-1] != "-" or is_familiar(one.words[0], other.words[0]):
                    yield one, other
        for name in self.names:
            for full in self._full_names[name.words[0]][:_MOST_NAMESAKES]:
                surnamed = sharing[full.words[-1]][:_MOST_NAMESAKES]
                yield from ((name, each) for each in surnamed if self.bridges(name, each))
            fewest = max(_FEWEST_ANSWERS, _SHARE_OF_ANSWERS * name.answered_by.total())
            answering = [key for key, count in name.answered_by.items() if count >= fewest]
            keys = [name.title, *answering]
            yield from ((name, self._by_key[key]) for key in keys if key in self._by_key)

    def bridges(self, one: Name, other: Name) -> list[Name]:
        """The full names that join two single ones, as "Anne Elliot" does Anne and Miss Elliot."""
        ends = {*one.words, *other.words}
        if len(one.words) > 1 or len(other.words) > 1 or len(ends) == 1:
            return []
        return [n for n in self._full_names[one.words[0]] if {n.words[0], n.words[-1]} == ends]

    def _cues_of_wording(self, name: Name, other: Name) -> dict[str, float]:
        """How a name's words compare with those of one in a group."""
        short, long = sorted([name, other], key=lambda each: (len(each.words), bool(each.title)))
        if short.key == long.title:
            titled = uses_of([each for each in self.names if each.title == long.title])
            return {"title alone": 1, "share of the title": uses_of([long]) / titled}
        if name.is_description or other.is_description:
            both = name.is_description and other.is_description
            return {"description within": both and set(short.words) <= set(long.words)}
        bridges, is_single = self.bridges(name, other), len(short.words) == 1
        if bridges:
            long, short = sorted([name, other], key=lambda n: n.words[0] != bridges[0].words[0])
        shapes = {
            "same": is_single and short.words == long.words,
            "same in full": not is_single and short.words[-1] == long.words[-1],
            "first": is_single and short.words[0] in long.words[:-1],
            "last": short.words == long.words[-1:],
            "bridged": bool(bridges),
            "familiar": is_familiar(name.words[0], other.words[0]),
        }
        if not (shape := next((shape for shape, holds in shapes.items() if holds), "")):
            return {}
        title, longs_title = (
            _KINDS_OF_TITLE.get(STANDING.get(each.title, each.title), "other")
            for each in (short, long)
        )
        cues = {shape: 1.0, "same title": float(short.title == long.title != "")}
        if shape in ("first", "last", "bridged"):
            share = self.families.share_of_word(short, bridges or [long])
            cues |= {f"{shape}, share of the word": share, f"{shape}, {title} title": 1}
        if shape in ("same", "familiar"):
            cues[f"{shape}, {title} title and {longs_title}"] = 1
        if shape == "familiar":
            surnames = [
                {n.words[-1] for n in self._full_names[each.words[0]]} for each in (short, long)
            ]
            cues["familiar, one surname"] = bool(surnames[0] & surnames[1])
        if shape == "same":
            cues["same first name"] = short.words[0] in stored_table("first-names")
        if shape == "bridged":
            cues["bridge narrated"] = min(1, sum(each.narrated for each in bridges) / 2)
            cues["first name's share"] = self.families.share_of_word(long, bridges)
        return cues

    def cues(self, name: Name, group: Group) -> dict[str, float]:
        """The evidence that a name is that of the person who has some others."""
        cues: dict[str, float] = {}
        # Once "Lady" is Lady Hale, it is no link to any other lady.
        is_named = any(not other.is_common for other in group)
        for other in (other for other in group if not (is_named and other.key == name.title)):
            # A rare name in the group may itself be there by mistake.
            weight = min(1, (2 + len(other.places)) / (2 + len(name.places))) ** 0.25
            for cue, value in self._cues_of_wording(name, other).items():
                cues[cue] = max(cues.get(cue, 0), weight * value)
        uses, keys = uses_of([name]), [other.key for other in group]
        answers = sum(name.answered_by[key] for key in keys)
        calls = sum(other.answered_by[name.key] for other in group)
        beside = meetings(name, group, ["beside"])
        shared = (
            n
            for at, n in self._stretches[name].items()
            if any(at in self._stretches[o] for o in group)
        )
        genders = gender_of([name]) * gender_of(group)
        is_present = name.tags or name.roles["subject"] or name.roles["addressed"]
        return cues | {
            "any": 1,
            "may be kin": self.families.may_be_kin(name, group),
            "no word shared": not any(cues.values()),
            "common noun": name.is_common or group[0].is_common,
            "like gender": max(genders, 0),
            "unlike gender": min(genders, 0),
            "answers": log1p(answers) / 2,
            "answers to a use": answers / (2 + uses),
            "share of answers": answers / (2 + name.answered_by.total()),
            "share of calls": calls / (2 + sum(other.answered_by.total() for other in group)),
            "met": log1p(meetings(name, group)),
            "beside": min(1, 5 * beside / (3 + uses)),
            "often beside": log1p(beside) / 2,
            "narrated": (name.narrated + 0.5) / (uses + 1),
            "uses": log1p(uses) / 3,
            "rarer": log1p(uses_of(group) / uses) / 3,
            "same scenes": (sum(shared) + 1) / (uses + 2),
            "absent namesake": not is_present
            and len(name.words) > 1
            and not any(name.words[-1] in other.words for other in group),
        }

    def rivals(self, name: Name, group_of: dict[Name, Group]) -> list[Group]:
        """The groups that a name might join."""
        related = (group_of[other] for other in self.related[name] if other in group_of)
        groups = {id(group): group for group in related if name not in group}.values()
        return [group for group in groups if not self.families.are_two_people(name, group)]

    def chances(self, name: Name, rivals: Sequence[Group]) -> list[float]:
        """The chance that a name belongs to each group. What is left is that it is none's."""
        scored = (self.cues(name, group) for group in rivals)
        odds = [
            min(exp(log_odds("aliases", own)), 1 if own["may be kin"] else inf) for own in scored
        ]
        return [own / (1 + sum(odds)) for own in odds]

    def _likeliest(self, name: Name, group_of: dict[Name, Group]) -> tuple[Group, float]:
        rivals = self.rivals(name, group_of)
        return max(
            zip(rivals, self.chances(name, rivals), strict=True), key=itemgetter(1), default=([], 0)
        )

    def grouped(self, seeds: Sequence[Sequence[Name]]) -> tuple[list[Group], dict[Name, float]]:
        """The names by person, and the chance with which each that joined a group did so.

        Each seed, such as a listed character's names, starts a group. From the commonest down, a
        name joins the group that it fits best, or starts one of its own. That group may yet join
        another, since a rare name, such as "Professor Hale", can be the only link.
        """
        groups, joined = [list(seed) for seed in seeds], {}
        group_of = {name: group for group in groups for name in group}
        for name in (name for name in self.names if name not in group_of):
            group, chance = self._likeliest(name, group_of)
            if chance >= _SURE_ENOUGH:
                joined[name] = chance
            else:
                groups.append(group := [])
            group.append(name)
            group_of[name] = group
        for own in groups[len(seeds) :][::-1]:
            group, chance = self._likeliest(own[0], group_of)
            if chance >= _SURE_OF_GROUPS and not self._are_apart(own, group):
                joined |= {name: chance * joined.get(name, 1) for name in own}
                group_of |= dict.fromkeys(own, group)
                group += own
                own.clear()
        return [*groups[: len(seeds)], *filter(None, groups[len(seeds) :])], joined

    def _are_apart(self, own: Group, other: Group) -> bool:
        families = self.families
        return families.may_be_kin(other[0], own) or any(
            families.are_two_people(name, other) or families.may_be_kin(name, other) for name in own
        )
