"""What a study shows in its notebook, and leaves in its folder."""

import json
from collections.abc import Iterable
from pathlib import Path

import pandas as pd
from IPython.display import display
from matplotlib.figure import Figure

from workbench.display.plots import FIGURE_FORMATS, figure_bytes, picture_of
from workbench.display.rendering import render
from workbench.files.writing import as_path, csv_bytes, write_file

# It lists the files that a study wrote, so that the next run removes those and no others.
RECORD = ".written"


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


def all_of(verdicts: Iterable[bool | None]) -> bool | None:
    """One verdict on several tests: False if any fails, and otherwise None if any is open."""
    given = set(verdicts)
    return False if False in given else None if None in given else True


def _show(template: str, **values: object) -> None:
    html = f'<div class="tex2jax_ignore mathjax_ignore">{render(template, **values)}</div>'
    display({"text/html": html}, raw=True)  # type: ignore[no-untyped-call]


class Article:
    """One study's results, shown as they are made and, with a folder ``out``, saved.

    ``published`` holds the figures that the paper or the thesis gives for the study.
    """

    def __init__(self, name: str, out: str) -> None:
        self.published = json.loads(Path(__file__).with_name("published.json").read_bytes())[name]
        self.folder = as_path(out) / name if out else None
        self._written: set[str] = set()
        self._claims: dict[str, tuple[str, str]] = {}

    def save(self, name: str, content: str | bytes | pd.DataFrame) -> None:
        """Keep a file or a table without showing it."""
        if self.folder:
            self._written.add(name)
            write_file(self.folder / RECORD, "\n".join(sorted(self._written)))
            data = csv_bytes(content.round(6)) if isinstance(content, pd.DataFrame) else content
            write_file(self.folder / name, data)

    def table(self, name: str, frame: pd.DataFrame, note: str = "", rows: int = 90) -> None:
        """A table, and under it a note that names any stand-in."""
        self.save(f"{name}.csv", frame)
        more = f" The first {rows} of {len(frame)} rows." if len(frame) > rows else ""
        _show("study/table.html", rows=_for_reading(frame.head(rows)), note=note + more)

    def figure(self, name: str, figure: Figure, shown: bool = True) -> None:
        """A figure."""
        for kind in FIGURE_FORMATS if self.folder else ():
            self.save(f"{name}.{kind}", figure_bytes(figure, kind, dpi=200))
        if shown:
            _show("study/figure.html", picture=picture_of(figure), name=name.replace("-", " "))

    def claim(self, words: str, holds: bool | None, evidence: str) -> None:
        """A claim with its verdict, which comes from an interval. None leaves it undecided."""
        verdict = "Undecided" if holds is None else "Holds" if holds else "Does not hold"
        self._claims[words] = verdict, evidence
        rows = [(claim, *rest) for claim, rest in self._claims.items()]
        self.save("claims.csv", pd.DataFrame(rows, columns=["claim", "verdict", "evidence"]))
        _show("study/claim.html", words=words, verdict=verdict, evidence=evidence)
