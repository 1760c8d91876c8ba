"""Punctuation marks and line breaks (section 4.1)."""

import numpy as np

from workbench.features.measure import Measure
from workbench.features.prepared_text import PreparedText

MARKS = {
    "commas": ",",
    "colons": ":",
    "semicolons": ";",
    "full-stops": ".",
    "question-marks": "?",
    "exclamation-marks": "!",
    "dashes": "—",
    "quotation-marks": "\"'",
}


def punctuation(prepared: PreparedText) -> list[Measure]:
    """How often each mark occurs."""
    forms = prepared.tokens.types
    return [
        prepared.mean_over_tokens(
            name, f"more {plain}", f"fewer {plain}", [f in set(marks) for f in forms]
        )
        for name, marks in MARKS.items()
        for plain in [name.replace("-", " ")]
    ]


def line_breaks(prepared: PreparedText) -> list[Measure]:
    """How often a line ends. In prose the page decides that, so there is no such feature."""
    if prepared.tokens.text.form == "prose":
        return []
    ends_line = np.roll(prepared.tokens.starts_line, -1).astype(np.int8)
    return [Measure("line-breaks", "shorter lines", "longer lines", np.arange(2.0), ends_line)]
