"""The three tables of a corpus, and one document's rows in them."""

from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa

from workbench.datasets.documents import Document
from workbench.display.free_indirect import total_share
from workbench.errors import WorkbenchError
from workbench.repetition.figures import JUDGED_FIGURES
from workbench.repetition.findings import RepetitionSettings, search_text
from workbench.text.citations import one_line
from workbench.text.model import Text
from workbench.text.segments import UNNAMED
from workbench.text.tokens import tokenize
from workbench.version import __version__
from workbench.voices.methods.recurring import ONLY_THE_CURVE
from workbench.voices.segmentation import segment_text
from workbench.voices.settings import VoiceSettings

Row = dict[str, Any]
Rows = dict[str, list[Row]]
VERSION = 2
READING_SETTINGS = ("form", "encoding")
VOICE_SETTINGS = ("method", "window", "detail", "speakers")
REPETITION_SETTINGS = ("unit", "figure", "all", "min_score")
CRASHED = "The worker died on this document, perhaps for want of memory."
_CONTEXT = 60


def _schema(**kinds: str) -> Any:
    """A table's schema. Each keyword is an Arrow type, and its value the names of columns."""
    columns = [
        (name, kind.removesuffix("_")) for kind, names in kinds.items() for name in names.split()
    ]
    return pa.schema(columns, metadata={"style-workbench-version": str(VERSION)})


SCHEMAS = {
    "documents": _schema(
        string="document status reason title part_of form speakers tellers notices source digest",
        int64=f"tokens words switches voices repetitions {' '.join(JUDGED_FIGURES)}",
        float64="intent intent_low intent_high free_indirect chance excess excess_low excess_high",
    ),
    "switches": _schema(
        string="document part citation voice speaker teller confidence opens_with what_changed",
        int64="offset line level",
        float64="strength speaker_confidence",
        bool_="marked",
    ),
    "repetitions": _schema(
        string="document part citation speaker teller figure unit words before members after "
        "reasons variants",
        int64="start end line level ngram width",
        float64="score designed prominence",
        bool_="intentional",
    ),
}


def metadata_column(name: str) -> str:
    """The name of a column of metadata in the tables: with "given_" if we use it too."""
    return f"given_{name}" if name in SCHEMAS["documents"].names else name


def failure_rows(document: Document, reason: str) -> Rows:
    """The one row of a document that could not be analysed."""
    row = {
        "source": document.source,
        "digest": document.digest,
        "status": "failed",
        "reason": reason,
    }
    return {"documents": [row], "switches": [], "repetitions": []}


def analysis_settings(given: Mapping[str, Any]) -> tuple[VoiceSettings, RepetitionSettings]:
    """A run's settings for each analysis."""
    voices, repetitions = (
        {name: given[name] for name in names if name in given}
        for names in (VOICE_SETTINGS, REPETITION_SETTINGS)
    )
    return VoiceSettings(**voices), RepetitionSettings(**repetitions)


def _in_context(text: Text, start: int, end: int) -> Row:
    before, after = text.string[max(0, start - _CONTEXT) : start], text.string[end : end + _CONTEXT]
    return {"citation": text.cite(start), "before": one_line(before), "after": one_line(after)}


def _document_rows(document: Document, settings: Mapping[str, Any]) -> Rows:
    text = document.text(*map(settings.get, READING_SETTINGS))
    of_voices, of_repetitions = analysis_settings(settings)
    found = search_text(text, of_repetitions)
    row: Row = {"source": document.source, "digest": document.digest, "status": "ok"}
    switches, notices = [], [*found.notices]
    repetitions = [r | _in_context(text, r["start"], r["end"]) for r in found.records()]
    try:
        voices = segment_text(text, of_voices)
    except WorkbenchError as too_short:
        notices.append(str(too_short))
    else:
        cast = dict.fromkeys(name for part in voices.segments for name in part.speakers)
        row |= {"switches": len(voices.switches), "speakers": "; ".join(cast)}
        row |= {"tellers": "; ".join(voices.tellers)}
        row |= {"voices": len({*voices.names} - {UNNAMED}) if voices.names else None}
        if voices.names and text.form == "prose":
            row |= {"free_indirect": total_share(voices)}
        for record, figure in zip(repetitions, found, strict=True):
            segment = voices.segment_at(figure.marks[0][0])
            record |= {"speaker": segment.speaker, "teller": segment.teller, "level": segment.level}
        notices += [notice for notice in voices.notices if notice != ONLY_THE_CURVE]
        switches = list(voices.records())
    meant = Counter(r.figure for r in found if r.intentional)
    row |= {"title": text.title, "form": text.form, "notices": "\n".join(dict.fromkeys(notices))}
    row |= {"part_of": document.part and document.part[1]}
    row |= {"tokens": len(tokenize(text)), "repetitions": len(found)}
    row |= {name: meant[name] for name in JUDGED_FIGURES if name in of_repetitions.figures}
    row |= {"words": found.intent.words, **found.intent.columns()}
    parts = text.divisions()
    for each in (*switches, *repetitions) if text.parts else ():
        offset = each["offset" if "offset" in each else "start"]
        each["part"] = parts[bisect(parts, offset, key=lambda part: part.start) - 1].name
    return {"documents": [row], "switches": switches, "repetitions": repetitions}


def analyse_batch(batch: Sequence[Document], settings: Mapping[str, Any]) -> list[Rows]:
    """Each document's rows. This is what a worker runs."""
    if settings["version"] != __version__:
        raise WorkbenchError(
            f"A worker has Style Workbench {__version__}; install the same on all."
        )
    results = []
    for document in batch:
        try:
            results.append(_document_rows(document, settings))
        except WorkbenchError as error:
            results.append(failure_rows(document, str(error)))
        except Exception as error:
            # A fault of ours in one document must not end a run of days.
            results.append(
                failure_rows(document, f"The workbench has a fault on this text: {error!r}")
            )
    return results
