"""The public ways to get a text."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from workbench.bundled import bundled
from workbench.datasets.editions import read_entry
from workbench.datasets.entries import entries, group
from workbench.errors import WorkbenchError, described, did_you_mean
from workbench.files.limits import file_bytes
from workbench.files.writing import PathLike, as_path
from workbench.readers import ReadOptions, read_contents
from workbench.text.model import Form, Text
from workbench.text.parts import Works

# Wherever a text is wanted, a file or a catalogue name will do.
Source = Text | PathLike
SAMPLE = "sample"
# How `workbench lab` tells the notebooks which text it was given.
OPENING_TEXT = "WORKBENCH_TEXT"
_HIDDEN = re.compile(r"\.|~\$|.*(?:~|\.bak)$|__MACOSX$|Thumbs\.db$|desktop\.ini$")
_SAMPLE_CREDIT = "Model-written for Style Workbench"


def is_hidden(name: str) -> bool:
    """Whether a file or folder is one that a system or an editor keeps for itself."""
    return bool(_HIDDEN.match(name))


def _is_folder(name: PathLike) -> bool:
    # Path.is_dir would raise on a very long name.
    return bool(name) and os.path.isdir(as_path(name))


def read(
    source: PathLike = SAMPLE,
    *,
    form: Form | None = None,
    encoding: str | None = None,
    headings: bool = True,
    keep_apparatus: bool = False,
    works: Works | None = None,
) -> Text:
    """Read a text.

    Parameters
    ----------
    source : file or catalogue name
        Such as "waste-land", or the bundled "sample".
    form : {"verse", "prose"}, optional
        It is inferred if left out.
    encoding : str, optional
        Needed only for a file that is not UTF-8, UTF-16 or Windows-1252.
    headings : bool
        If False, no line of a plain text is taken for a heading.
    keep_apparatus : bool
        If True, what looks like a speaker's label, a stage direction, a gloss, a title block, a
        table of contents or an editor's note stays in the text.
    works : {"one", "many"}, optional
        Whether the outermost parts are separate works, as the poems of a volume are. It is inferred
        if left out.

    Examples
    --------
    >>> read("sample")
    <Text 'The Night Ferry': verse (inferred), ... lines>
    """
    if not isinstance(source, str | os.PathLike):
        raise WorkbenchError(
            f"Name the text in quotation marks, as a string, not {described(source)}."
        )
    name = os.fspath(source)
    path = as_path(name)
    is_folder = _is_folder(name)
    options = ReadOptions(form, encoding, headings, keep_apparatus, works)
    if name and os.path.exists(path) and not is_folder:
        return read_contents(file_bytes(path), str(path), options)
    if name == SAMPLE:
        path = bundled("corpora") / "sample.txt"
        sample = read_contents(file_bytes(path), str(path), replace(options, encoding="utf-8"))
        return replace(sample, credit=_SAMPLE_CREDIT)
    if name in entries():
        return read_entry(entries()[name], options)
    if "\n" in name:
        raise WorkbenchError("That is a passage, not the name of a file; give it to paste() first.")
    if is_folder:
        raise WorkbenchError(f"{name} is a folder; name a file in it.")
    raise WorkbenchError(
        f"There is no file or catalogue text called {name!r}"
        f"{did_you_mean(name, [SAMPLE, *entries()])}; `workbench catalogue` lists the names."
    )


def paste(
    string: str,
    *,
    form: Form | None = None,
    title: str = "",
    headings: bool = True,
    keep_apparatus: bool = False,
    works: Works | None = None,
) -> Text:
    """Make a text from a string, just as if it had been read from a plain text file.

    Parameters
    ----------
    string, title : str
        The text, and what to call it.
    form, headings, keep_apparatus, works
        As for ``read``.

    Examples
    --------
    >>> paste("Cold rain falls\\nOn the empty quay", title="Quay")
    <Text 'Quay': verse (inferred), 2 lines>
    """
    if not isinstance(string, str):
        raise WorkbenchError(f"paste() takes a string, not {type(string).__name__}.")
    options = ReadOptions(form, None, headings, keep_apparatus, works, "plain", title)
    return read_contents(string, "Pasted text", options)


def as_text(source: Source) -> Text:
    """A text as it is, or the text that a name or a path stands for."""
    return source if isinstance(source, Text) else read(source)


def _members(source: Source) -> Sequence[Source]:
    if isinstance(source, str | os.PathLike) and _is_folder(source):
        return files_in(as_path(source))
    if isinstance(source, str) and source not in entries() and not os.path.exists(source):
        return [entry.name for entry in group(source)] or [source]
    return [source]


def texts_of(sources: Source | Iterable[Source]) -> Iterator[Text]:
    """The texts of one source or many. A folder or a catalogue group stands for all in it."""
    one = isinstance(sources, str) or not isinstance(sources, Iterable)
    found = False
    for source in cast(Iterable[Source], [sources] if one else sources):
        for member in _members(source):
            found = True
            yield as_text(member)
    if not found:
        raise WorkbenchError("There is no text there; give files, catalogue names or a folder.")


def files_in(folder: Path) -> list[Path]:
    """The files in and below a folder, in order, without those that a system or an editor hides."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file() and not any(map(is_hidden, path.relative_to(folder).parts))
    )
