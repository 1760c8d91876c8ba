"""Figures and tables as the bytes of files."""

import warnings
from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

FIGURE_FORMATS = ("svg", "pdf", "png")
# Without a date in it, the same figure is the same file.
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {"Software": None}}
_STARTS_A_FORMULA = ("=", "+", "-", "@")


def figure_bytes(figure: "Figure", kind: str, dpi: int = 300) -> bytes:
    """A figure as SVG, PDF or PNG."""
    from matplotlib import rc_context

    buffer = BytesIO()
    with rc_context({"pdf.fonttype": 42, "svg.hashsalt": "workbench"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure.savefig(buffer, format=kind, dpi=dpi, metadata=_UNDATED[kind])
    return buffer.getvalue()


def _inert(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(_STARTS_A_FORMULA)
    return f"'{cell}" if is_formula else cell


def csv_bytes(frame: "pd.DataFrame") -> bytes:
    """A table that Excel opens with its accents whole, and with no text taken for a formula."""
    inert = frame.map(_inert).rename(columns=_inert)
    return inert.to_csv(index=False, lineterminator="\r\n", float_format="%.10g").encode(
        "utf-8-sig"
    )
