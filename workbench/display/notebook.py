"""How results show themselves in a notebook, with or without a kernel."""

from base64 import b64encode
from collections.abc import Sequence
from typing import TYPE_CHECKING

from workbench.display.rendering import render
from workbench.display.saving import figure_bytes
from workbench.text.model import Text

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def picture_of(figure: "Figure") -> str:
    """A figure as PNG, ready for a data address."""
    return b64encode(figure_bytes(figure, "png", dpi=110)).decode()


def still_html(summary: str, figures: Sequence["Figure"]) -> str:
    """What stands for the explorer where there is no kernel."""
    return render("still.html", summary=summary, pictures=[picture_of(f) for f in figures])


def result_html(
    text: Text, summary: str, notices: Sequence[str], figure: "Figure", rows: list[list[str]]
) -> str:
    """A sentence, a figure and the strongest findings."""
    picture = picture_of(figure)
    return render(
        "result.html", text=text, summary=summary, notices=notices, picture=picture, rows=rows
    )


def framed(page: str, title: str) -> str:
    """A whole page inside a notebook, where neither can restyle the other."""
    return render("frame.html", page=page, title=title)
