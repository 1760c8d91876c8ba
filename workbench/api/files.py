"""Files in and out, for a scholar's own studies."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from workbench.bundled import bundled
from workbench.datasets.documents import Document, documents_in
from workbench.datasets.entries import entries
from workbench.datasets.fetching import fetch
from workbench.display.plots import FIGURE_FORMATS, figure_bytes
from workbench.errors import WorkbenchError, did_you_mean, require_whole
from workbench.files.writing import PathLike, as_path, csv_bytes, write_file


def documents(sources: PathLike | Iterable[PathLike]) -> Iterator[Document]:
    """Go through many documents, one at a time, as ``analyse_corpus`` does.

    Parameters
    ----------
    sources : folder, archive, file, catalogue name or group, or a list of those
        Where the documents are.

    Returns
    -------
    iterator
        Each document has a ``name``, and a ``kind`` of "file", "record" or "catalogue". Its
        ``text()`` reads it, or raises ``WorkbenchError``.

    Examples
    --------
    >>> [document.text().title for document in documents("sample")]
    ['The Night Ferry']
    """
    return documents_in([sources] if isinstance(sources, str | os.PathLike) else sources)


def catalogue_file(name: str) -> str:
    """The whole file behind a catalogue entry, with nothing set aside.

    Parameters
    ----------
    name : str
        A name that ``catalogue`` lists.

    Examples
    --------
    >>> lines = catalogue_file("men-and-women").splitlines()  # doctest: +SKIP
    """
    if name not in entries():
        raise WorkbenchError(f"The catalogue has no {name!r}{did_you_mean(name, entries())}.")
    return fetch(entries()[name])


def corpora_folder() -> Path:
    """The folder of the data that comes with the workbench, such as our readings and labels.

    Examples
    --------
    >>> (corpora_folder() / "voices" / "waste-land-pass-1.json").exists()
    True
    """
    return bundled("corpora")


def save(item: pd.DataFrame | Figure, path: PathLike, dpi: int = 300) -> Path:
    """Write a table or a figure of your own, as the workbench writes its own.

    A table opens in Excel with its accents whole, and with no text taken for a formula. A figure
    borrows the fonts that its labels need, and is the same file every time.

    Parameters
    ----------
    item, path : DataFrame or Figure; file
        A table goes to .csv, with the names of its rows unless they are a bare count. A figure goes
        to .svg, .pdf or .png.
    dpi : int
        The resolution of a PNG.

    Examples
    --------
    >>> from tempfile import mkdtemp
    >>> from workbench import catalogue
    >>> save(catalogue(), f"{mkdtemp()}/texts.csv").name
    'texts.csv'
    """
    require_whole("dpi", dpi, 1)
    kind = as_path(path).suffix.lower().lstrip(".")
    if isinstance(item, pd.DataFrame) and kind == "csv":
        is_bare_count = item.index.name is None and pd.api.types.is_integer_dtype(item.index)
        table = item.reset_index(drop=is_bare_count, allow_duplicates=True)
        return write_file(path, csv_bytes(table))
    if isinstance(item, Figure) and kind in FIGURE_FORMATS:
        return write_file(path, figure_bytes(item, kind, dpi))
    raise WorkbenchError("Save a table as .csv, or a figure as .svg, .pdf or .png.")
