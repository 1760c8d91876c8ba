"""What the caller decides about how a file is read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from workbench.text.model import Form
from workbench.text.parts import Works

Format = Literal[
    "plain", "markdown", "latex", "html", "hocr", "xml", "trec", "trec-record", "conllu",
    "word", "epub", "pdf",
]  # fmt: skip


@dataclass(frozen=True)
class Cut:
    """Which part of its file a catalogue text is. See ``docs/reference/catalogue.md``."""

    lines: Sequence[Sequence[int]] = ()
    id: str = ""
    drop: Sequence[str] = ()
    drop_sections: str = ""
    headings: Sequence[str] = ()
    unnumbered: Sequence[int] = ()
    pinned: bool = False


@dataclass(frozen=True)
class ReadOptions:
    """The options of ``workbench.read``, and three that only the package gives.

    ``format`` and ``title`` are found from the file if left out. Catalogue texts have a ``cut``.
    """

    form: Form | None = None
    encoding: str | None = None
    find_headings: bool = True
    keep_apparatus: bool = False
    works: Works | None = None
    format: Format | None = None
    title: str = ""
    cut: Cut | None = None
