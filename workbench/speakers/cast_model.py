"""The fitted weights that find a text's people among its names."""

from functools import cache
from pathlib import Path
from typing import Any

from workbench.bundled import stored_model

CAST_FILE = Path(__file__).with_name("cast.npz")


@cache
def cast_model() -> dict[str, dict[str, Any]]:
    """The arrays that ``python -m tools.cast_model`` writes, by part and name."""
    return stored_model(CAST_FILE)
