"""Analyse a corpus, and look into its tables."""

import os
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from workbench.corpus.folder import finished_run, stored_facts
from workbench.corpus.groups import group_of_each, group_rates
from workbench.corpus.ledger import table_files
from workbench.corpus.metadata import Metadata
from workbench.corpus.roots import beside_moved_folder
from workbench.corpus.rows import (
    READING_SETTINGS,
    REPETITION_SETTINGS,
    VOICE_SETTINGS,
    analysis_settings,
)
from workbench.corpus.run import run_corpus
from workbench.corpus.summary import corpus_totals
from workbench.corpus.walking import walker
from workbench.datasets.documents import roots_of
from workbench.errors import WorkbenchError, did_you_mean, require_choice, require_whole
from workbench.files.decoding import decode
from workbench.files.writing import PathLike, as_path
from workbench.repetition.figures import figure_called
from workbench.text.model import FORMS, Text, counted
from workbench.text.words import words_in
from workbench.version import __version__
from workbench.voices.segmentation import check_settings
from workbench.voices.settings import VoiceSettings

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_DEFAULTS = {
    "method": VoiceSettings.method,
    "detail": VoiceSettings.detail,
    "all": False,
    "by_part": False,
}


@dataclass(frozen=True, repr=False)
class Corpus:
    """The tables in one folder. ``analyse_corpus`` makes it."""

    folder: Path
    notices: tuple[str, ...]
    summary: Path

    @cached_property
    def documents(self) -> pd.DataFrame:
        """A row for each document, with its metadata and any reason why it failed."""
        return pd.read_parquet(self.folder / "documents.parquet")

    @cached_property
    def switches(self) -> pd.DataFrame:
        """A row for each switch."""
        return pd.read_parquet(self.folder / "switches.parquet")

    @cached_property
    def repetitions(self) -> pd.DataFrame:
        """A row for each repetition."""
        return pd.read_parquet(self.folder / "repetitions.parquet")

    def compare(self, by: str = "document") -> pd.DataFrame:
        """Intent, each figure and variety in 1,000 words, for each value of a column of metadata.

        A column "date" or "year" also gives "decade" and "century".
        """
        analysed = self.documents[self.documents["status"] == "ok"]
        if analysed.empty:
            raise WorkbenchError("No document could be analysed; .documents gives the reasons.")
        return group_rates(analysed, self.switches, self.repetitions, group_of_each(analysed, by))

    def plot(self, by: str = "document") -> "Figure":
        """Draw what ``compare`` gives. A figure that no document has gets no panel."""
        from workbench.display.charts import rates_chart

        table = self.compare(by)
        is_found = table.groupby("measure")["rate"].transform("max") > 0
        table = table[is_found | (table["measure"] == "intent")]
        return rates_chart(table, str(table.columns[0]))

    def concordance(self, words: str = "", figure: str | None = None) -> pd.DataFrame:
        """The repetitions on some words, in their context, with the most prominent first."""
        found = self.repetitions
        if figure is not None:
            found = found[found["figure"] == figure_called(figure)]
        if wanted := " ".join(words_in(str(words))):
            found = found[(" " + found["words"] + " ").str.contains(f" {wanted} ", regex=False)]
        columns = ["document", "citation", "figure", "words", "prominence", "score", "before"]
        columns += ["members", "after", "variants"]
        ranked = found.sort_values(
            ["prominence", "designed"], ascending=False, kind="stable", ignore_index=True
        )
        return ranked[columns]

    def text(self, document: str) -> Text:
        """One document, read again from its source, for ``explore`` or ``report``."""
        names = self.documents["document"].str.normalize("NFC")
        rows = self.documents[names == unicodedata.normalize("NFC", str(document))]
        if rows.empty:
            hint = did_you_mean(document, self.documents["document"].head(2_000).tolist())
            raise WorkbenchError(f"This corpus has no document called {document!r}{hint}.")
        source, digest = rows.iloc[0][["source", "digest"]]
        facts = stored_facts(self.folder)
        if Path(source).is_absolute() and not os.path.exists(source):
            moved = beside_moved_folder(source, facts.get("place"), self.folder)
            if not os.path.exists(moved):
                raise WorkbenchError(
                    f"{document} is no longer at {source}; run the corpus again on its new place."
                )
            source = moved
        settings = facts.get("settings", {})
        for found in walker((), settings)(source, Path(source).name):
            if found.digest == digest:
                return found.text(*map(settings.get, READING_SETTINGS))
        raise WorkbenchError(f"{document} has changed since it was analysed; run the corpus again.")

    def __repr__(self) -> str:
        totals = corpus_totals(self.folder)
        size = f"{counted(totals['ok'], 'document')} of {counted(totals['words'], 'word')}"
        return f"<Corpus: {size}; {totals['failed']:,} failed>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text("\n".join([repr(self), *self.notices]))


def _checked_settings(settings: dict[str, Any]) -> dict[str, Any]:
    """Refuse bad settings before any document is tried. Give those that are not the default."""
    for name in settings:
        require_choice(
            "A corpus's setting",
            name,
            ("by_part", *READING_SETTINGS, *VOICE_SETTINGS, *REPETITION_SETTINGS),
        )
    given = {
        name: value for name, value in settings.items() if value not in (None, _DEFAULTS.get(name))
    }
    if given.get("by_part", True) is not True:
        raise WorkbenchError(f"by_part must be True or False, not {given['by_part']!r}.")
    require_choice("form", given.get("form", FORMS[0]), FORMS)
    decode(b"    ", "The corpus", given.get("encoding"))
    check_settings(analysis_settings(given)[0])
    return {"version": __version__, **given}


def analyse_corpus(
    sources: PathLike | Iterable[PathLike],
    out: PathLike,
    *,
    metadata: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
    **settings: Any,
) -> Corpus:
    """Analyse many documents into Parquet tables. What is there already is not done again.

    Parameters
    ----------
    sources, out : folder, archive, file or catalogue name, or a list; folder
        The documents, and where the tables go. An empty list opens the tables that are there.
    metadata : file, optional
        A CSV file with a column "file", and any others.
    jobs, scheduler, progress
        How many cores to use, or else a Dask scheduler's address; and whether to show a bar.
    **settings
        form, encoding, method, window, detail, speakers, unit, figure, all and min_score.
        With ``by_part=True``, each poem, scene or chapter is a document.

    Examples
    --------
    >>> from tempfile import mkdtemp
    >>> analyse_corpus("sample", mkdtemp(), progress=False)
    <Corpus: 1 document of ... words; 0 failed>
    """
    if jobs is not None:
        require_whole("jobs", jobs, 1)
    folder, used = as_path(out), _checked_settings(settings)
    described = None if metadata is None else Metadata(metadata)
    roots = roots_of([sources] if isinstance(sources, str | os.PathLike) else sources)
    not_texts = [os.path.realpath(as_path(path)) for path in (out, metadata) if path is not None]
    if os.path.realpath(folder) in roots:
        raise WorkbenchError("The tables need a folder of their own, not that of the texts.")
    walk = walker([*not_texts, *roots], used)
    if not roots and table_files(folder, "documents"):
        used = stored_facts(folder).get("settings", {}) | used
        if described is None and (finished := finished_run(folder, used)):
            return Corpus(folder, tuple(finished[0]), finished[1])
    elif not roots:
        raise WorkbenchError(f"{folder} holds no tables yet; name the texts to analyse.")
    elif not any(next(walk(root, Path(root).name), None) for root in roots):
        raise WorkbenchError("There is no document there; name folders, archives or TREC files.")
    notices, summary = run_corpus(roots, walk, folder, used, described, jobs, scheduler, progress)
    return Corpus(folder, tuple(notices), summary)
