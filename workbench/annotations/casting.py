"""A scholar's corrections to a cast: each gives the characters that it changes."""

from collections.abc import Sequence

from workbench.errors import WorkbenchError, require_choice
from workbench.speakers.cast import Character
from workbench.speakers.mentions import name_key


def _called(cast: Sequence[Character], name: str) -> Character:
    require_choice("character", name, [each.name for each in cast])
    return next(each for each in cast if each.name == name)


def merge_characters(cast: Sequence[Character], name: str, into: str) -> Character:
    """One character with the names of two.

    >>> merge_characters([Character("Lizzy"), Character("Eliza", (), "f")], "Lizzy", "Eliza")
    Character(name='Eliza', aliases=('Lizzy',), gender='f')
    """
    lost, kept = _called(cast, name), _called(cast, into)
    if lost == kept:
        raise WorkbenchError("Choose two characters to merge.")
    aliases = tuple(dict.fromkeys([*kept.aliases, lost.name, *lost.aliases]))
    return Character(kept.name, aliases, kept.gender or lost.gender)


def split_character(cast: Sequence[Character], name: str, alias: str) -> list[Character]:
    """A character without one alias, and another who has it for a name."""
    whole = _called(cast, name)
    if alias not in whole.aliases:
        raise WorkbenchError(f"{alias!r} is not one of the other names of {name}.")
    rest = tuple(each for each in whole.aliases if each != alias)
    return [whole._replace(aliases=rest), Character(alias)]


def rename_character(cast: Sequence[Character], name: str, new: str) -> Character:
    """A character under a new name. The old one stays as an alias, since the text uses it."""
    old, new = _called(cast, name), " ".join(new.split())
    if not name_key(new):
        raise WorkbenchError("Type the new name first.")
    if any(name_key(each.name) == name_key(new) for each in cast if each != old):
        raise WorkbenchError(f"There is a {new} already; merge the two instead.")
    aliases = tuple(each for each in (old.name, *old.aliases) if name_key(each) != name_key(new))
    return Character(new, aliases, old.gender)
