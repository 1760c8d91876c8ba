"""Rates for groups of documents, such as an author's, with 95% intervals."""

from itertools import product

import numpy as np
import pandas as pd

from workbench.arrays import Floats
from workbench.corpus.rows import SCHEMAS
from workbench.datasets.entries import entries
from workbench.errors import require_choice
from workbench.files.spreadsheets import column_name, ungrouped
from workbench.metrics import Estimate, bootstrap, rate_estimate
from workbench.repetition.figures import JUDGED_FIGURES

_OWN_GROUPINGS = ("document", "title", "form", "part_of")


def _with_derived_columns(documents: pd.DataFrame) -> pd.DataFrame:
    """Add a catalogue text's author and genre, and the year, decade and century of a date."""
    derived = {}
    if documents["source"].isin(entries()).any():
        derived["author"] = documents["source"].map({n: e.credit for n, e in entries().items()})
        derived["genre"] = documents["source"].map({n: e.group for n, e in entries().items()})
    if dated := [name for name in ("date", "year") if name in documents]:
        years = documents[dated[0]].fillna("").map(ungrouped).str.extract(r"(\d{4})", expand=False)
        derived |= {"year": years, "decade": years.str[:3] + "0s", "century": years.str[:2] + "00s"}
    return documents.assign(**{name: derived[name] for name in derived if name not in documents})


def group_of_each(documents: pd.DataFrame, by: str) -> "pd.Series[str]":
    """Each document's value in the column ``by``. The scholar's column comes before our own."""
    documents, name = _with_derived_columns(documents), column_name(str(by))
    if name != "document" and f"given_{name}" in documents:
        name = f"given_{name}"
    not_groupings = set(SCHEMAS["documents"].names).difference(_OWN_GROUPINGS)
    require_choice("by", name, [str(column) for column in documents if column not in not_groupings])
    return documents[name].fillna("not given")


def _widened(rate: Estimate, counts: Floats, words: Floats) -> list[float]:
    """A rate and its interval: that of the count or, where wider, that of resampling documents."""
    resampled = bootstrap(
        lambda rows: 1_000 * counts[rows].sum() / max(1, words[rows].sum()), range(len(counts))
    )
    # Too few documents to resample still show how far one differs from another.
    each = 1_000 * counts[words > 0] / words[words > 0]
    low, high = (each.min(), each.max()) if np.isnan(resampled.low) else resampled[1:]
    return [rate.value, min(rate.low, low), max(rate.high, high)]


def _rate(documents: pd.DataFrame, events: pd.DataFrame) -> list[float]:
    """The rate of some events, each of which has a document and a chance."""
    words = documents["words"].to_numpy(float)
    by_document = events["chance"].groupby(events["document"]).sum()
    counts = by_document.reindex(documents["document"], fill_value=0).to_numpy(float)
    rate = rate_estimate(np.ones(len(events)), int(words.sum()), events["chance"])
    return _widened(rate, counts, words)


def _pooled_intent(documents: pd.DataFrame) -> list[float]:
    """The rate and interval of some documents' intent. Their own margins add up as squares."""
    words = documents["words"].to_numpy(float)
    rates, lows, highs = documents[["intent", "intent_low", "intent_high"]].to_numpy(float).T
    shares = words / words.sum()
    rate = float(shares @ rates)
    below, above = (float(np.linalg.norm(shares * (ends - rates))) for ends in (lows, highs))
    return _widened(Estimate(rate, rate - below, rate + above), rates * words / 1_000, words)


def group_rates(
    documents: pd.DataFrame,
    switches: pd.DataFrame,
    repetitions: pd.DataFrame,
    groups: "pd.Series[str]",
) -> pd.DataFrame:
    """For each group and measure, the rate in 1,000 words. Variety counts switches, by strength."""
    meant = repetitions[repetitions["intentional"].astype(bool)].assign(chance=1)
    events = {figure: meant[meant["figure"] == figure] for figure in JUDGED_FIGURES}
    events["variety"] = switches.assign(chance=switches["strength"])
    # Before there was a column for chance, intent had another scale.
    columns = {
        "variety": "switches",
        "intent": "chance" if documents["chance"].count() else "intent",
    }
    rows = []
    for (group, members), measure in product(documents.groupby(groups), ["intent", *events]):
        # A text may be too short for switches, or analysed before a figure was known.
        counted = members[members[columns.get(measure, measure)].notna()]
        if not (words := int(counted["words"].sum())):
            rate = [np.nan] * 3
        elif measure == "intent":
            rate = _pooled_intent(counted)
        else:
            every = events[measure]
            rate = _rate(counted, every[every["document"].isin(counted["document"])])
        rows.append([group, measure, len(counted), words, *rate])
    return pd.DataFrame(
        rows, columns=[groups.name, "measure", "documents", "words", "rate", "low", "high"]
    )
