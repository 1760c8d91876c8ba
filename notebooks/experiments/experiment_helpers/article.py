"""What a study shows in its notebook, and leaves in its folder."""

import json
from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from IPython.display import display
from jinja2 import Template
from matplotlib.figure import Figure

import workbench

if TYPE_CHECKING:
    from .views import View

# It lists the files that a study wrote, so that `workbench reproduce` removes those and no others.
RECORD = ".written"
_TABLE = """\
<table style="margin-left: 0; table-layout: auto">
{% for row in rows %}
{% set tag = "th" if loop.first else "td" %}
<tr>{% for cell in row %}<{{ tag }} style="text-align: left">{{ cell }}</{{ tag }}>{% endfor %}</tr>
{% endfor %}
</table>{% if note %}<p><small>{{ note }}</small></p>{% endif %}"""
_FIGURE = (
    '<p><img src="data:image/png;base64,{{ picture }}" alt="{{ name }}" '
    'data-numbers="{{ numbers }}" style="width: 100%; max-width: 900px"></p>'
)
_CLAIM = "<p><b>{{ sign }} {{ verdict }}:</b> {{ words }}. <small>{{ evidence }}</small></p>"
_SIGNS = {"Holds": "✓", "Undecided": "?", "Does not hold": "✗", "Not tested": "–"}
_PAGE = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>{{ title }}</title>'
    '<meta name="viewport" content="width=device-width"><body>{{ view | safe }}</body></html>'
)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return "" if pd.isna(value) else f"{round(value, 3) + 0:.3f}"
    return "" if value is None else str(value)


def _with_intervals(frame: pd.DataFrame) -> list[list[str]]:
    """Headings and rows to show. The columns ``x_low`` and ``x_high`` go in brackets after x."""
    shown = frame.astype(object).map(_cell)
    for low in [name for name in frame.columns if str(name).endswith("_low")]:
        name, high = low[:-4], f"{low[:-4]}_high"
        interval = " (" + shown.pop(low) + "–" + shown.pop(high) + ")"
        shown[name] += interval.where(frame[low].notna(), "")
    return [[str(name).replace("_", " ") for name in shown.columns], *shown.to_numpy().tolist()]


def _numbers_behind(figure: Figure) -> str:
    """A checksum of all that a chart draws, by which nbval can tell that it has changed."""
    drawn = [[]]
    for axes in figure.axes:
        drawn += [line.get_xydata() for line in axes.lines]
        drawn += [image.get_array() for image in axes.images]
        drawn += [
            bar.get_patch_transform().transform(bar.get_path().vertices) for bar in axes.patches
        ]
        for collection in axes.collections:
            drawn += [collection.get_offsets(), *(path.vertices for path in collection.get_paths())]
    numbers = np.nan_to_num(np.concatenate([np.ravel(each) for each in drawn]), posinf=0, neginf=0)
    # The sine lets small numbers count beside large ones, and the weights let their order count.
    weights = np.linspace(1, 2, len(numbers)) / np.sqrt(max(1, len(numbers)))
    return f"{len(numbers)} {np.sin(numbers) @ weights:.3f}"


def all_of(verdicts: Iterable[bool | None]) -> bool | None:
    """One verdict on several tests: False if any fails, and otherwise None if any is open."""
    given = set(verdicts)
    return False if False in given else None if None in given else True


def _show(template: str, **values: object) -> None:
    filled = Template(template, autoescape=True, trim_blocks=True).render(values)
    html = f'<div class="tex2jax_ignore mathjax_ignore">{filled}</div>'
    display({"text/html": html}, raw=True)


class Article:
    """One study's results, shown as they are made and, with a folder ``out``, saved.

    ``published`` holds the figures that the paper or the thesis gives for the study.
    ``scope`` says on which texts and labels the next claims are judged, and is given with each.
    """

    def __init__(self, name: str, out: str) -> None:
        self.published = json.loads(Path(__file__).with_name("published.json").read_bytes())[name]
        self.folder = Path(out).expanduser() / name if out else None
        self.scope = ""
        self._written: set[str] = set()
        self._claims: dict[str, tuple[str, str]] = {}

    def _new_file(self, name: str) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        self._written.add(name)
        (self.folder / RECORD).write_text("\n".join(sorted(self._written)), "utf-8")
        return self.folder / name

    def save(self, name: str, content: str | pd.DataFrame) -> None:
        """Keep a file or a table without showing it."""
        if self.folder and isinstance(content, str):
            self._new_file(name).write_bytes(content.encode())
        elif self.folder:
            workbench.save(content.round(6).reset_index(drop=True), self._new_file(name))

    def table(self, name: str, frame: pd.DataFrame, note: str = "", rows: int = 90) -> None:
        """A table, and under it a note that names any stand-in."""
        self.save(f"{name}.csv", frame)
        more = f" The first {rows} of {len(frame)} rows." if len(frame) > rows else ""
        _show(_TABLE, rows=_with_intervals(frame.head(rows)), note=note + more)

    def figure(self, name: str, figure: Figure, shown: bool = True) -> None:
        """Save a figure as SVG, PDF and PNG, and show it."""
        for kind in ("svg", "pdf", "png") if self.folder else ():
            workbench.save(figure, self._new_file(f"{name}.{kind}"), dpi=200)
        if shown:
            with TemporaryDirectory() as folder:
                picture = workbench.save(figure, Path(folder, "shown.png"), dpi=110).read_bytes()
            named = {"name": name.replace("-", " "), "numbers": _numbers_behind(figure)}
            _show(_FIGURE, picture=b64encode(picture).decode(), **named)

    def picture(self, view: "View") -> None:
        """Show a view's settings, and draw it without its words, so that it can be stored."""
        _show("<p><b>{{ view.title }}</b><br><small>{{ view.described }}</small></p>", view=view)
        self.figure("view", view.figure())

    def view(self, view: "View") -> None:
        """Show a view, and save it as a page. It holds the texts' words."""
        html = view.html()
        self.save("view.html", Template(_PAGE, autoescape=True).render(title=view.title, view=html))
        _show("{{ view | safe }}", view=html)

    def claim(self, words: str, holds: bool | None, evidence: str) -> None:
        """A claim with its verdict, which comes from an interval. None leaves it undecided."""
        verdict = "Undecided" if holds is None else "Holds" if holds else "Does not hold"
        self._record(words, verdict, evidence)

    def not_tested(self, words: str, why: str) -> None:
        """A claim that this run cannot judge, with the reason and any figures."""
        self._record(words, "Not tested", why)

    def _record(self, words: str, verdict: str, evidence: str) -> None:
        evidence += f" Judged on {self.scope}." * bool(self.scope)
        self._claims[words] = verdict, evidence
        rows = [(claim, *rest) for claim, rest in self._claims.items()]
        self.save("claims.csv", pd.DataFrame(rows, columns=["claim", "verdict", "evidence"]))
        _show(_CLAIM, sign=_SIGNS[verdict], words=words, verdict=verdict, evidence=evidence)
