"""Wherever a text is wanted, a file or a catalogue name will do."""

from collections.abc import Callable

from workbench.files.writing import PathLike
from workbench.text.model import Text

Source = Text | PathLike
SAMPLE = "sample"
# The package sets this to ``read``, so that no analysis imports the readers or the downloads.
read_by_name: Callable[[PathLike], Text]


def as_text(source: Source) -> Text:
    """A text as it is, or the text that a name or a path stands for."""
    return source if isinstance(source, Text) else read_by_name(source)  # noqa: F821
