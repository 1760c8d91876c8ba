"""Authorship: Delta between the rows of a table of features. A hand is a candidate author."""

import re
from typing import TYPE_CHECKING

import numpy as np

from workbench.errors import WorkbenchError, did_you_mean, require_choice

if TYPE_CHECKING:
    import pandas as pd

_KINDS = ("cosine", "burrows")
_RANGE = re.compile(r"(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?")


def _as_array(table: "pd.DataFrame", columns: "pd.Index[str]") -> "np.typing.NDArray[np.float64]":
    if missing := [name for name in columns if name not in table.columns]:
        raise WorkbenchError(
            f"The rows have no column {missing[0]!r}; measure all the texts in one call of by_part."
        )
    try:
        return np.asarray_chkfinite(table[columns], dtype=np.float64)
    except ValueError:
        raise WorkbenchError("Delta needs a number in every cell of the table.") from None


def delta(
    rows: "pd.DataFrame",
    known: "pd.DataFrame | None" = None,
    hands: "pd.Series[str] | None" = None,
    kind: str = "cosine",
) -> "pd.DataFrame":
    """How far each row is in style from each known row, or from each hand. Lower is nearer.

    Each column becomes z-scores, by its mean and standard deviation over the known rows. One that
    does not vary there is left out. Burrows's Delta (2002) is the mean absolute difference of the
    z-scores. Cosine Delta (Evert and others 2017) is 1 less the cosine between them.
    Two texts alone are refused: their z-scores are the same whatever they say.

    Parameters
    ----------
    rows : DataFrame
        A table from ``by_part`` or ``windows``, most often of "common-words".
    known : DataFrame, optional
        The rows to compare them with. By default, the same rows.
    hands : Series, optional
        Who wrote each of the known rows. A hand's style is then the mean of its rows, each hand
        weighs the same in the mean of all, and a row with no hand takes no part.
    kind : {"cosine", "burrows"}
        Which Delta.

    Returns
    -------
    DataFrame
        A row for each of ``rows``, and a column for each known row or each hand.

    Examples
    --------
    >>> import pandas as pd
    >>> table = pd.DataFrame({"the": [4, 5, 6], "of": [3, 1, 2]}, index=["a", "b", "c"])
    >>> delta(table, kind="burrows").loc["a"].to_dict()
    {'a': 0.0, 'b': 1.5, 'c': 1.5}
    """
    import pandas as pd
    from sklearn.metrics import pairwise_distances

    require_choice("kind", kind, _KINDS)
    known = rows if known is None else known
    if not isinstance(rows, pd.DataFrame) or not isinstance(known, pd.DataFrame):
        raise WorkbenchError("delta takes tables, such as by_part(text, 'common-words') gives.")
    if hands is not None:
        hands = pd.Series(hands).dropna()
        known = known[known.index.isin(hands.index)]
    reference = _as_array(known, known.columns)
    varies = np.ptp(reference, axis=0) > 0 if len(known) else np.zeros(0, bool)
    if not varies.any():
        raise WorkbenchError("Delta needs at least two known parts that differ.")
    styles = pd.DataFrame(reference[:, varies], index=known.index)
    deviation = styles.std().to_numpy()
    if hands is not None:
        styles = styles.groupby(hands, sort=False).mean()
        if len(styles) < 2:
            raise WorkbenchError("Delta chooses between hands, so it needs known parts of two.")
    # Were each row to weigh the same, a prolific hand would lie at the mean and have no direction.
    mean = styles.mean().to_numpy()
    styles = styles.sub(mean).div(deviation)
    scores = (_as_array(rows, known.columns[varies]) - mean) / deviation
    # Two hands always point opposite ways, but their own rows give Burrows's Delta a scale.
    fixed = styles if kind == "cosine" else (reference[:, varies] - mean) / deviation
    if len(rows) and len(pd.DataFrame(np.vstack([fixed, scores]).round(9)).drop_duplicates()) < 3:
        raise WorkbenchError(
            "Delta puts any two texts or hands the same distance apart when it has nothing else "
            "to compare. Add a third text, or compare their chapters: by_part(texts, "
            "'common-words') gives a row for each."
        )
    if kind == "cosine" and varies.sum() == 1:
        raise WorkbenchError(
            "Only one column varies, so cosine Delta could only be 0 or 2; "
            "measure more words, or give kind='burrows'."
        )
    metric, count = ("cosine", 1) if kind == "cosine" else ("manhattan", varies.sum())
    distances = pairwise_distances(scores, styles, metric) / count if len(rows) else None
    return pd.DataFrame(distances, index=rows.index, columns=styles.index, dtype=float)


def _rows_named(item: str, names: list[str]) -> list[int]:
    if numbers := _RANGE.fullmatch(item):
        first, last = int(numbers[1]), int(numbers[2] or numbers[1])
        if not 1 <= first <= last <= len(names):
            raise WorkbenchError(f"There is no row {item}; the rows run from 1 to {len(names)}.")
        return list(range(first - 1, last))
    words = r"\W+".join(re.findall(r"[^\W_]+", item))
    pattern = re.compile(rf"(?<![^\W_]){words}(?![^\W_])", re.IGNORECASE)
    found = [
        row for row, name in enumerate(names) if words and pattern.search(name.replace("_", " "))
    ]
    if not found:
        raise WorkbenchError(f"No row's name holds {item!r}{did_you_mean(item, names)}.")
    return found


def known_hands(table: "pd.DataFrame", said: str) -> "pd.Series[str]":
    """Who wrote which rows of a table, from a line such as "Ann: 1, 4-6; Bo: 2, The Quay".

    These are the candidates against which Burrows's Delta measures a doubtful part.

    Parameters
    ----------
    table : DataFrame
        A table from ``by_part``.
    said : str
        Each hand, a colon and its rows. Give a row's number from 1, a range, or words that stand
        in the names of some rows, such as the title of a text.

    Returns
    -------
    Series
        The hand of each of those rows, in the table's order.

    Examples
    --------
    >>> import pandas as pd
    >>> table = pd.DataFrame(index=["Ebb", "Flood", "The Quay", "Fog"])
    >>> known_hands(table, "Ann: 1-2; Bo: quay").to_dict()
    {'Ebb': 'Ann', 'Flood': 'Ann', 'The Quay': 'Bo'}
    """
    import pandas as pd

    names, hands = [str(name) for name in table.index], dict[int, str]()
    for clause in filter(str.strip, said.split(";")):
        hand, _, items = (piece.strip() for piece in clause.partition(":"))
        if not (hand and items):
            raise WorkbenchError(f"Write a hand, a colon and its rows, not {clause.strip()!r}.")
        for item in filter(str.strip, items.split(",")):
            for row in _rows_named(item.strip(), names):
                if hands.setdefault(row, hand) != hand:
                    raise WorkbenchError(f"{names[row]} is given to both {hands[row]} and {hand}.")
    rows = sorted(hands)
    return pd.Series([hands[row] for row in rows], table.index[rows], dtype=str, name="hand")
