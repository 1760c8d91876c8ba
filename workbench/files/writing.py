"""Write a file whole or not at all, and a table so that a spreadsheet opens it safely."""

import os
import re
import uuid
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.errors import WorkbenchError, described

if TYPE_CHECKING:
    import pandas as pd

PathLike = str | os.PathLike[str]


def as_path(path: PathLike) -> Path:
    """A path as the user typed it, with ``~`` for their home."""
    if not isinstance(path, str | os.PathLike):
        raise WorkbenchError(
            f"Name the file in quotation marks, as a string, not {described(path)}."
        )
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises on "~nobody")


def unwritable(path: Path, error: OSError) -> WorkbenchError:
    """Why a file or folder could not be written."""
    in_the_way = isinstance(error, FileExistsError | NotADirectoryError)
    cause = "a file stands where its folder should be" if in_the_way else error.strerror
    return WorkbenchError(f"{path} cannot be written: {cause}.")


def write_file(path: PathLike, content: str | bytes) -> Path:
    """Write beside the file and then rename, so that a crash leaves the old file as it was."""
    target = as_path(path)
    partial = target.parent / f".{uuid.uuid4().hex}.part"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.write(content.encode(errors="replace") if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        if os.path.exists(partial):
            partial.unlink()
        raise unwritable(target, error) from None
    return target


def file_stem(name: str) -> str:
    """A title as the start of a file name that any system accepts."""
    return re.sub(r"[\W_]+", "-", name.lower())[:50].strip("-") or "text"


def _as_no_formula(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    is_formula |= isinstance(cell, float) and cell == float("-inf")
    return f"'{cell}" if is_formula else cell


def csv_bytes(frame: "pd.DataFrame") -> bytes:
    """A table that Excel opens with its accents whole, and with no text taken for a formula."""
    safe = frame.map(_as_no_formula).rename(columns=_as_no_formula)
    table = safe.to_csv(index=False, lineterminator="\r\n", float_format="%.10g")
    return table.encode("utf-8-sig")
