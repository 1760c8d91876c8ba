"""The public ways to get a text."""

import os
from dataclasses import replace
from pathlib import Path

from workbench.bundled import bundled
from workbench.errors import WorkbenchError, did_you_mean
from workbench.readers.assemble import assemble
from workbench.readers.decoding import MAX_BYTES
from workbench.readers.files import read_file
from workbench.readers.plain import read_plain
from workbench.sources.editions import read_entry
from workbench.sources.entries import entries
from workbench.text.model import Form, Text

Source = Text | str | os.PathLike[str]
SAMPLE = "sample"
_SAMPLE_CREDIT = "Model-written for Style Workbench"


def read(
    source: str | os.PathLike[str] = SAMPLE,
    *,
    form: Form | None = None,
    encoding: str | None = None,
    headings: bool = True,
) -> Text:
    """Read a file, a catalogue name such as ``"waste-land"``, or the bundled ``"sample"``.

    ``form`` is "verse" or "prose", and is inferred if left out. ``encoding`` is needed only for a
    file that is not UTF-8, UTF-16 or Windows-1252. With ``headings=False``, no line of a plain
    text is taken for a heading.

    >>> read("sample")
    <Text 'The Night Ferry': verse (inferred), ... lines>
    """
    if not isinstance(source, str | os.PathLike):
        raise WorkbenchError(f"Name the text in quotation marks, as a string, not {source!r}.")
    name = os.fspath(source)
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser raises on "~nobody")
    is_folder = os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises on a very long name)
    if os.path.exists(path) and not is_folder:  # noqa: PTH110
        return read_file(path, form, encoding, headings)
    if name == SAMPLE:
        sample = read_file(bundled("corpora") / "sample.txt", form, "utf-8", headings)
        return replace(sample, credit=_SAMPLE_CREDIT)
    if name in entries():
        return read_entry(entries()[name], form, headings)
    if "\n" in name:
        raise WorkbenchError("That is a passage, not the name of a file; give it to paste() first.")
    if is_folder and name:
        raise WorkbenchError(f"{name} is a folder; name a file in it.")
    raise WorkbenchError(
        f"There is no file or catalogue text called {name!r}"
        f"{did_you_mean(name, [SAMPLE, *entries()])}; `workbench catalogue` lists the names."
    )


def paste(string: str, *, form: Form | None = None, title: str = "", headings: bool = True) -> Text:
    """Make a text from a string, just as if it had been read from a plain text file.

    >>> paste("Cold rain falls\\nOn the empty quay", title="Quay")
    <Text 'Quay': verse (inferred), 2 lines>
    """
    if not isinstance(string, str):
        raise WorkbenchError(f"paste() takes a string, not {type(string).__name__}.")
    if len(string) > MAX_BYTES:
        raise WorkbenchError(f"The text is longer than the limit of {MAX_BYTES:,} characters.")
    draft = read_plain(string, headings)
    draft.title = title or draft.title or "Pasted text"
    return assemble(draft, "The text", form)


def as_text(source: Source) -> Text:
    """A text as it is, or the text that a name or a path stands for."""
    return source if isinstance(source, Text) else read(source)
