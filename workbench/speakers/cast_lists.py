"""A cast as the scholar gives it: in Python, as a plain list, or as a table."""

import os
import re
from collections.abc import Iterable, Iterator

from workbench.errors import WorkbenchError
from workbench.files.decoding import tidy
from workbench.files.kinds import file_string
from workbench.files.spreadsheets import column_name, read_records, read_rows
from workbench.files.writing import PathLike, as_path
from workbench.speakers.cast import Character
from workbench.speakers.mentions import name_key

Cast = PathLike | Iterable[str | Character]
_NAME_COLUMNS = ("name", "character", "speaker", "names", "characters")
_GENDERS = {
    **dict.fromkeys(["f", "female", "woman", "she"], "f"),
    **dict.fromkeys(["m", "male", "man", "he"], "m"),
    **dict.fromkeys(["", "?", "-", "u", "x", "unknown", "other"], ""),
}
_BULLET = re.compile(r"^\s*(?:[-*•–]|\d+[.)])\s+")
_MOST = 2_000


def _character(place: str, name: str, aliases: Iterable[str], gender: str) -> Character:
    if not name_key(name):
        raise WorkbenchError(f"{place} has no name.")
    if gender.lower() not in _GENDERS:
        raise WorkbenchError(f"{place}: a gender is f, m or nothing, not {gender!r}.")
    aliases = re.split("[;,\n]", aliases) if isinstance(aliases, str) else aliases
    others = (" ".join(alias.split()) for alias in aliases if name_key(alias))
    return Character(" ".join(name.split()), tuple(others), _GENDERS[gender.lower()])


def _in_file(path: PathLike) -> Iterator[Character]:
    headings = [column_name(cell) for row in read_rows(path)[:3] for cell in row.cells]
    if column := next((name for name in _NAME_COLUMNS if name in headings), None):
        for place, record in read_records(path, [column]):
            aliases = record.get("aliases", record.get("alias", ""))
            gender = record.get("gender", record.get("sex", ""))
            yield _character(place, record[column], aliases, gender)
        return
    for number, line in enumerate(tidy(file_string(as_path(path))).splitlines(), start=1):
        name, *rest = re.split(r"[;,\t(]", _BULLET.sub("", line).replace('"', "").strip(" ;,\t"))
        if rest:
            raise WorkbenchError(
                f"Line {number} of {path} holds more than a name. List one name to a line, or give "
                "a table the headings name, aliases and gender."
            )
        if name.strip() and not name.startswith("#"):
            yield _character(f"Line {number} of {path}", name, (), "")


def read_cast(given: Cast) -> tuple[Character, ...]:
    """The characters in a file, or in a list of names and characters.

    >>> read_cast(["Amy", Character("Mary", ("Mrs. Hale",), "F")])[1]
    Character(name='Mary', aliases=('Mrs. Hale',), gender='f')
    """
    if isinstance(given, str | os.PathLike):
        if not (found := list(_in_file(given))):
            raise WorkbenchError(f"{given} lists nobody.")
    else:
        listed = list(given) if isinstance(given, Iterable) else [given]
        if not all(isinstance(each, str | Character) for each in listed):
            raise WorkbenchError('Give the cast as a file, or a list of names: ["Mary", "Warren"].')
        whole = (Character(each) if isinstance(each, str) else each for each in listed)
        found = [_character("The cast", *each) for each in whole]
    if len(found) > _MOST:
        raise WorkbenchError(f"A cast may have {_MOST:,} characters, and this has {len(found):,}.")
    by_key: dict[str, Character] = {}
    for character in found:
        if by_key.setdefault(name_key(character.name), character) != character:
            raise WorkbenchError(f"The cast has {character.name!r} twice; keep one.")
    return tuple(by_key.values())
