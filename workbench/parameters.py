"""Set up a notebook: check its parameters, and find the experiments' helpers."""

import ast
import os
import sys
from types import UnionType
from typing import Any, get_args

from workbench.bundled import bundled
from workbench.errors import WorkbenchError, did_you_mean

__all__ = ["check_parameters", "find_experiment_helpers"]

_INJECTED = "# Parameters\n"
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_DESCRIBED = {
    int: "a whole number",
    float: "a number",
    str: "a name",
    bool: "true or false",
    list: "a list, or names parted by commas",
}


def _injected_names(cells: list[str]) -> list[str]:
    return [
        target.id
        for cell in cells
        if cell.startswith(_INJECTED)
        for statement in ast.parse(cell).body
        if isinstance(statement, ast.Assign)
        for target in statement.targets
        if isinstance(target, ast.Name)
    ]


def _converted(name: str, value: object, kind: type | UnionType) -> object:
    kinds = get_args(kind) or (kind,)
    if type(value) is list and list in kinds:
        return [str(item) for item in value]
    if type(value) in kinds or (type(value) is int and float in kinds):
        return value
    if bool in kinds and str(value).lower() in _TRUTH:
        return _TRUTH[str(value).lower()]
    if str in kinds and type(value) is int:
        return str(value)
    if list in kinds and type(value) is str and os.path.exists(value):
        return [value]
    if list in kinds and type(value) in (str, int):
        return [part.strip() for part in str(value).split(",") if part.strip()]
    raise WorkbenchError(f"The parameter {name} must be {_DESCRIBED[kinds[0]]}, not {value!r}.")


def check_parameters(namespace: dict[str, Any], /, **kinds: type | UnionType) -> None:
    """Refuse an unknown or ill-typed parameter, and mend the types that papermill gets wrong.

    Parameters
    ----------
    namespace : dict
        The notebook's ``globals()``.
    **kinds : type
        For each parameter: int, float, str, bool or list, perhaps with ``| None``.

    Examples
    --------
    >>> given = {"text": 1984, "quick": "false"}
    >>> check_parameters(given, text=str, quick=bool)
    >>> given
    {'text': '1984', 'quick': False}
    """
    for name in _injected_names(namespace.get("In", [])):
        if name not in kinds:
            raise WorkbenchError(
                f"This notebook has no parameter {name!r}{did_you_mean(name, kinds)}; "
                f"it takes {', '.join(kinds)}."
            )
    for name, kind in kinds.items():
        namespace[name] = _converted(name, namespace[name], kind)


def find_experiment_helpers() -> None:
    """Let a notebook import ``experiment_helpers`` from whichever folder it is run in.

    A copy in the working folder comes first, and then the one that came with the workbench.

    Examples
    --------
    >>> find_experiment_helpers()
    >>> from experiment_helpers.artificial import artificial_poems
    """
    if (folder := str(bundled("notebooks") / "experiments")) not in sys.path:
        sys.path.append(folder)
