"""Strommer's (2011) detection of epanaphora, with its attributes and constraints, as tables."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from workbench.datasets.texts import Source, as_text
from workbench.epanaphora.candidate import DEFAULT_MAX_GAP, Epanaphora
from workbench.epanaphora.instance_attributes import Attributes, attributes_of
from workbench.epanaphora.lists import kind_of_list
from workbench.epanaphora.rules import CONSTRAINTS, apply_constraints
from workbench.epanaphora.units import units_by_paragraph, units_for
from workbench.errors import WorkbenchError, require_choice, require_whole

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["attributes", "constraints", "detect"]


def _require_columns(table: "pd.DataFrame", columns: Iterable[str], maker: str) -> None:
    for column in columns:
        if column not in getattr(table, "columns", ()):
            raise WorkbenchError(f"Give the table that {maker}() makes; this has no {column!r}.")


def detect(
    text: Source, unit: str = "sentence", max_gap: int | None = DEFAULT_MAX_GAP
) -> "pd.DataFrame":
    """Every set of units in a paragraph or stanza that open alike (section 4.3).

    Parameters
    ----------
    text : Text, file or catalogue name
        The text to search.
    unit : {"sentence", "line", "clause"}
        What the members are. Prose has no lines.
    max_gap : int or None
        The most other units between two members. None is no limit.

    Returns
    -------
    DataFrame
        A row for each instance, in the order of the text: its ``line`` and ``unit``, the shared
        ``words`` and their number ``ngram``, its ``width`` in members and the ``gaps`` between
        them, and the offsets of the members (``spans``) and of the shared words (``marks``).

    Examples
    --------
    >>> from workbench import paste
    >>> detect(paste("We shall wait. We shall sail."))[["words", "spans"]].to_numpy().tolist()
    [['we shall', [(0, 14), (15, 29)]]]
    """
    import pandas as pd

    require_choice("unit", unit, units_for(text := as_text(text)))
    require_whole("max_gap", max_gap or 0, 0)
    found = (c for part in units_by_paragraph(text, unit) for c in Epanaphora.search(part, max_gap))
    rows = [
        [text.line_at(c.spans[0][0]), unit, c.words, c.ngram, c.width, c.gaps, c.spans, c.marks]
        for c in sorted(found, key=lambda c: (c.spans[0], -c.width))
    ]
    columns = ["line", "unit", "words", "ngram", "width", "gaps", "spans", "marks"]
    return pd.DataFrame(rows, columns=columns)


def attributes(text: Source, found: "pd.DataFrame") -> "pd.DataFrame":
    """The attributes by which the thesis describes an instance (sections 4.2, 5.2.3 and 5.2.4).

    Parameters
    ----------
    text : Text, file or catalogue name
        The text that was searched.
    found : DataFrame
        What ``detect`` gave, or some of its rows.

    Returns
    -------
    DataFrame
        For each of those rows: the ``width``; the minimum, maximum, median and mean of ``ngram``,
        ``gap`` and ``length`` in words; the first word (``keyword``) and its ``category``; the
        members' ``terminator``; whether they are ``verbatim`` or of ``even_lengths``; and the kind
        of ``list``, if any, that they are entries of.

    Examples
    --------
    >>> from workbench import paste
    >>> text = paste("Who paid? Who swept the hall?")
    >>> attributes(text, detect(text))[["length_max", "terminator"]].to_numpy().tolist()
    [[4, '?']]
    """
    import pandas as pd

    _require_columns(found, ["unit", "words", "spans"], "detect")
    text, rows = as_text(text), []
    located = {
        (unit, *span): (group, member)
        for unit in set(found["unit"])
        for group in units_by_paragraph(text, unit)
        for member, span in enumerate(group.spans)
    }
    for unit, words, spans in found[["unit", "words", "spans"]].to_numpy():
        if any((unit, *span) not in located for span in spans):
            raise WorkbenchError(f"The instance on {words!r} was not found in {text.title!r}.")
        group, shared = located[unit, *spans[0]][0], words.split()
        members = tuple(located[unit, *span][1] for span in spans)
        skipped = tuple(group.words[member][: len(shared)] != shared for member in members)
        candidate = Epanaphora(group, members, len(shared), skips_conjunction=skipped)
        rows.append([*attributes_of(candidate), kind_of_list(candidate) or ""])
    return pd.DataFrame(rows, index=found.index, columns=[*Attributes._fields, "list"])


def constraints(attributes: "pd.DataFrame", rules: str = "5.3") -> "pd.Series[bool]":
    """Which instances the thesis's rules keep as intentional (sections 5.1.4, 5.2.1 and 5.3).

    Parameters
    ----------
    attributes : DataFrame
        What ``attributes`` gave.
    rules : {"5.1.4", "5.2.1", "5.3"}
        The section whose rules to apply.

    Returns
    -------
    Series
        True for each row that is kept.

    Examples
    --------
    >>> from workbench import paste
    >>> text = paste("Who paid? Who swept the hall? The door shut. The lamp failed.")
    >>> constraints(attributes(text, detect(text))).tolist()
    [True, False]
    """
    import pandas as pd

    require_choice("rules", rules, CONSTRAINTS)
    _require_columns(attributes, columns := [*Attributes._fields, "list"], "attributes")
    kept = [
        apply_constraints(rules, Attributes(*row), bool(in_list)).kept
        for *row, in_list in attributes[columns].to_numpy()
    ]
    return pd.Series(kept, index=attributes.index, dtype=bool, name="kept")
