"""The report: one page that works offline."""

from dataclasses import dataclass
from pathlib import Path

from workbench.api.repetitions import Repetitions, find_repetitions
from workbench.api.voice_result import Voices
from workbench.api.voices import find_voices
from workbench.display.notebook import framed
from workbench.display.page import page_html
from workbench.errors import WorkbenchError
from workbench.files import PathLike, as_path, file_stem, write_file
from workbench.sources.reading import SAMPLE, Source, as_text


@dataclass(frozen=True, repr=False)
class Report:
    """A page of a text with its switches and repetitions. ``report`` makes it."""

    title: str
    html: str

    def save(self, path: PathLike = "report") -> Path:
        """Write the page to a file that ends in .html, or else into a folder."""
        target = as_path(path)
        if target.suffix.lower() not in (".html", ".htm"):
            target /= f"{file_stem(self.title)}-report.html"
        return write_file(target, self.html)

    def __repr__(self) -> str:
        return f"<Report on {self.title!r}>"

    def _repr_html_(self) -> str:
        return framed(self.html, f"Report on {self.title}")


def report(*given: Source | Voices | Repetitions) -> Report:
    """The page for a text, or for results of ``find_voices`` and ``find_repetitions``.

    What is not given is found with the usual settings.

    >>> report("sample")
    <Report on 'The Night Ferry'>
    """
    voices = [item for item in given if isinstance(item, Voices)]
    repetitions = [item for item in given if isinstance(item, Repetitions)]
    texts = [
        item.text if isinstance(item, Voices | Repetitions) else as_text(item)
        for item in given or [SAMPLE]
    ]
    if (
        len({(text.string, text.form) for text in texts}) > 1
        or max(len(voices), len(repetitions)) > 1
    ):
        raise WorkbenchError("A report shows one text, with at most one result of each kind.")
    text = texts[0]
    return Report(
        text.title,
        page_html(
            voices[0] if voices else find_voices(text),
            repetitions[0] if repetitions else find_repetitions(text),
        ),
    )
