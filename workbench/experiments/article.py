"""What a study shows in its notebook, and leaves in its folder."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import pandas as pd

from workbench.display.notebook import picture_of
from workbench.display.rendering import render
from workbench.display.saving import FIGURE_FORMATS, csv_bytes, figure_bytes
from workbench.files import as_path, write_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure

T = TypeVar("T")
# It lists the files that a study wrote, so that the next run removes those and no others.
RECORD = ".written"


class Estimate(NamedTuple):
    """A number with its 95% interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.3f} to {self.high:.3f})"

    def exceeds(self, bar: float = 0) -> bool | None:
        """Whether it is above a bar, or None if the interval leaves that open."""
        return True if self.low > bar else False if self.high <= bar else None


class Shown:
    """Some tables, figures and claims, one after another."""

    def __init__(self, *parts: str) -> None:
        self._parts = parts

    def _repr_html_(self) -> str:
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(self._parts)}</div>'

    def __repr__(self) -> str:
        return "<Results>"


def _cell(value: object) -> str:
    if isinstance(value, float):
        return "" if value != value else f"{round(value, 3) + 0:.3f}"
    return "" if value is None else str(value)


def _for_reading(frame: pd.DataFrame) -> list[list[str]]:
    """Each number beside its interval, which the columns ``x_low`` and ``x_high`` hold."""
    shown = frame.astype(object).map(_cell)
    for low in [name for name in frame.columns if str(name).endswith("_low")]:
        name, high = low[:-4], f"{low[:-4]}_high"
        interval = " (" + shown.pop(low) + "–" + shown.pop(high) + ")"
        shown[name] += interval.where(frame[low].notna(), "")
    return [[str(name).replace("_", " ") for name in shown.columns], *shown.to_numpy().tolist()]


def columns_of(name: str, estimate: Estimate) -> dict[str, float]:
    """An estimate as three columns of a table."""
    return dict(zip((name, f"{name}_low", f"{name}_high"), estimate, strict=True))


def progress(items: Sequence[T], words: str) -> Iterator[T]:
    """The items, with a bar in a live notebook that goes when they are done."""
    from IPython.core.getipython import get_ipython
    from IPython.display import display
    from ipywidgets import IntProgress

    if get_ipython() is None:
        yield from items
        return
    bar = IntProgress(max=len(items), description=words)
    view = {kind: data for kind, data in bar._repr_mimebundle_().items() if "widget" in kind}
    display(view, raw=True)  # type: ignore[no-untyped-call]
    for item in items:
        yield item
        bar.value += 1
    bar.layout.display = "none"


class Article:
    """One study's results. With a folder ``out``, each is also saved as it is made."""

    def __init__(self, name: str, out: str) -> None:
        self.folder = as_path(out) / name if out else None
        self._written: set[str] = set()
        self._claims: dict[str, tuple[str, str]] = {}

    def save(self, name: str, content: str | bytes) -> None:
        """Keep a file, if there is a folder."""
        if self.folder:
            self._written.add(name)
            write_file(self.folder / RECORD, "\n".join(sorted(self._written)))
            write_file(self.folder / name, content)

    def table(self, name: str, frame: pd.DataFrame, note: str = "", rows: int = 90) -> str:
        """A table, and under it a note that names any stand-in."""
        self.save(f"{name}.csv", csv_bytes(frame.round(6)))
        more = f" The first {rows} of {len(frame)} rows." if len(frame) > rows else ""
        return render("study/table.html", rows=_for_reading(frame.head(rows)), note=note + more)

    def figure(self, name: str, figure: "Figure") -> str:
        """A figure."""
        for kind in FIGURE_FORMATS if self.folder else ():
            self.save(f"{name}.{kind}", figure_bytes(figure, kind, dpi=200))
        return render("study/figure.html", picture=picture_of(figure), name=name.replace("-", " "))

    def claim(self, words: str, holds: bool | None, evidence: str) -> str:
        """A claim with its verdict. None says that the results do not decide it."""
        verdict = "Undecided" if holds is None else "Holds" if holds else "Does not hold"
        self._claims[words] = verdict, evidence
        rows = [(claim, *rest) for claim, rest in self._claims.items()]
        self.save(
            "claims.csv", csv_bytes(pd.DataFrame(rows, columns=["claim", "verdict", "evidence"]))
        )
        return render("study/claim.html", words=words, verdict=verdict, evidence=evidence)
