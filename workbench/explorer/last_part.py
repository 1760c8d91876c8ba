"""The part that was last chosen in each text, so that the explorer opens there again."""

import json
from contextlib import suppress
from pathlib import Path

from workbench.annotations.earlier import digest_of
from workbench.errors import WorkbenchError
from workbench.files.writing import write_file
from workbench.text.model import Text
from workbench.text.parts import Part


def _path(folder: Path, text: Text) -> Path:
    return folder / f".{digest_of(text.string)[:8]}.part.json"


def last_part(folder: Path, text: Text) -> Part | None:
    """The part of a text that was last chosen in a folder, if any."""
    with suppress(OSError, ValueError, TypeError, LookupError):
        return text.parts[int(json.loads(_path(folder, text).read_text("utf-8"))["part"])]
    return None


def remember_part(folder: Path, text: Text, index: int | None) -> None:
    """Keep the choice. In a folder that cannot be written, the scholar can still read on."""
    with suppress(WorkbenchError, OSError):
        write_file(_path(folder, text), json.dumps({"version": 1, "part": index}))
