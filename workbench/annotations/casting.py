"""A scholar's corrections to a cast. Each gives all their characters as they then stand."""

from collections.abc import Collection, Iterable, Sequence
from string import ascii_uppercase

from workbench.errors import WorkbenchError, require_choice
from workbench.speakers.cast import Character
from workbench.speakers.mentions import name_key
from workbench.speakers.relabelling import Namesake, Relabelling, distinct_names
from workbench.text.segments import JOINT_SPEAKERS, UNNAMED


def _with_aliases(character: Character, more: Iterable[str], gender: str = "") -> Character:
    name, *aliases = distinct_names([character.name, *character.aliases, *more])
    return Character(name, tuple(aliases), character.gender or gender)


def _own(now: Relabelling) -> dict[str, Character]:
    """The scholar's characters, each with the name of everybody found who is shown as them."""
    return {c.name: _with_aliases(c, (p.name for p in now.members(c.name))) for c in now.own}


def merge_characters(now: Relabelling, name: str, into: str) -> list[Character]:
    """Say that two characters are one.

    >>> found = [Character("Lizzy"), Character("Eliza")]
    >>> merge_characters(Relabelling([], found), "Lizzy", "Eliza")
    [Character(name='Eliza', aliases=('Lizzy',), gender='')]
    """
    if name == into:
        raise WorkbenchError("Choose two characters to merge.")
    own = _own(now)
    lost, kept = own.pop(name, Character(name)), own.get(into, Character(into))
    return [*(own | {into: _with_aliases(kept, [name, *lost.aliases], lost.gender)}).values()]


def split_character(now: Relabelling, name: str, alias: str) -> list[Character]:
    """Say that an alias is somebody else. One who was merged takes their own aliases back."""
    own, aliases, members = _own(now), now.cast()[name].aliases, now.members(name)
    require_choice(f"other name of {name}", alias, aliases)
    leaving = {alias}
    for member in members:
        if member.name == alias and len(members) > 1 and name not in member.aliases:
            leaving.update(member.aliases)
    staying = tuple(each for each in aliases if each not in leaving)
    own[name] = own.get(name, Character(name))._replace(aliases=staying)
    return [*own.values(), Character(alias)]


def require_a_name(name: str) -> None:
    """Refuse what would not be read as the name of one person."""
    if not name_key(name):
        raise WorkbenchError("Type the new name first.")
    if name_key(name) == UNNAMED or JOINT_SPEAKERS in name:
        raise WorkbenchError(f"“{name}” would not be read as one person's name; choose another.")
    if len(name) == 1 and name in ascii_uppercase:
        raise WorkbenchError(f"A bare letter stands for a manner; write “{name}.” for a person.")


def with_namesake(now: Relabelling, name: str, later: str, offset: int) -> Relabelling:
    """Say that from an offset on a character's name is a later person's, new or in the cast.

    >>> now = with_namesake(Relabelling([], [Character("Ann")]), "Ann", "Young Ann", 50)
    >>> now.name_at("Ann", 10), now.name_at("Ann", 90)
    ('Ann', 'Young Ann')
    """
    require_a_name(later)
    own, cast, bearer = _own(now), now.cast(), now.name(later)
    held = [name, *(p.name for p in now.members(name)), *(each.name for each in now.namesakes)]
    if bearer == name and name_key(later) in map(name_key, held):
        raise WorkbenchError(f"“{later}” stays with the earlier one; give the later another name.")
    if bearer != name and name_key(bearer) != name_key(later):
        raise WorkbenchError(f"“{later}” is a name of {bearer}; type that, or choose another.")
    later = later if bearer == name else bearer
    if name in own:
        left = (alias for alias in own[name].aliases if name_key(alias) != name_key(later))
        own[name] = own[name]._replace(aliases=tuple(left))
    if later not in cast:
        own[later] = Character(later, (), cast[name].gender)
    namesake = Namesake(offset, later, now.names_of(name))
    return Relabelling([*own.values()], now.found, [*now.namesakes, namesake])


def with_cast(now: Relabelling, own: Sequence[Character]) -> Relabelling:
    """The scholar's corrected characters. A namesake who is merged with the earlier one goes.

    They stay if a later split of either name would otherwise take other speeches.
    """
    shown = Relabelling(own, now.found, now.namesakes).name
    kept = [
        each
        for turn, each in enumerate(now.namesakes, start=1)
        if shown(each.name) != shown(each.earlier[0])
        or any({each.name, *each.earlier} & {*other.earlier} for other in now.namesakes[turn:])
    ]
    return Relabelling(own, now.found, kept)


def rename_character(
    now: Relabelling, name: str, new: str, voices: Collection[str]
) -> list[Character]:
    """Show a character by a name that none of the other ``voices`` has. The old one is an alias."""
    require_a_name(new)
    taken = {*voices, *now.cast()} - {name}
    if (bearer := now.name(new)) in taken:
        whose = "taken" if bearer == new else f"a name of {bearer}"
        raise WorkbenchError(f"“{new}” is {whose} already; merge the two, or choose another.")
    own = _own(now)
    old = own.pop(name, Character(name))
    return [*own.values(), _with_aliases(Character(new), [name, *old.aliases], old.gender)]


def add_characters(now: Relabelling, listed: Sequence[Character]) -> list[Character]:
    """Add a list to the scholar's characters. It undoes none of their renames, merges or splits."""
    before, spelt = _own(now), {name_key(name): name for name in now.cast()}
    found, new_names = {person.name for person in now.found}, {}
    own, listed_keys = dict(before), {name_key(each.name) for each in listed}
    for name, aliases, gender in listed:
        others = [alias for alias in aliases if name_key(alias) not in listed_keys]
        meant = {now.name(name)} & {*before} or {*map(now.name, others)} & {*before}
        shown = meant.pop() if len(meant) == 1 else spelt.get(name_key(name), name)
        free = (alias for alias in others if now.name(alias) not in before)
        own[shown] = _with_aliases(own.get(shown, Character(shown)), [name, *free], gender)
        # A name that was only found gives way to one that is new to the cast.
        if shown in found and now.name(name) not in before and name_key(name) not in spelt:
            new_names[shown] = name
    return [
        _with_aliases(Character(new_names.get(name, name)), [name, *aliases], gender)
        for name, aliases, gender in own.values()
    ]
