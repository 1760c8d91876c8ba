"""Rates for groups of documents, such as an author's, with 95% intervals."""

import numpy as np
import pandas as pd

from workbench.metrics.intervals import bootstrap
from workbench.repetition.figures import FIGURES
from workbench.repetition.intent import weighted_rate

_PER = 1_000


def _rate(documents: pd.DataFrame, events: pd.DataFrame) -> list[float]:
    """The wider of two intervals: that of the count, and that of drawing the documents again."""
    sizes = documents["words"].to_numpy(float)
    if not sizes.sum():
        return [np.nan] * 3
    echoes, chances = (events[name].to_numpy(float) for name in ("echoes", "chance"))
    rate, low, high, _ = weighted_rate(echoes, chances, int(sizes.sum()))
    by_document = (events["echoes"] * events["chance"]).groupby(events["document"]).sum()
    own = by_document.reindex(documents["document"], fill_value=0).to_numpy(float)
    drawn = bootstrap(
        lambda rows: _PER * own[rows].sum() / max(1, sizes[rows].sum()), range(len(own))
    )
    return [rate, min(low, drawn.low), max(high, drawn.high)]


def group_rates(
    documents: pd.DataFrame,
    switches: pd.DataFrame,
    repetitions: pd.DataFrame,
    groups: "pd.Series[str]",
) -> pd.DataFrame:
    """For each group and measure, the rate in 1,000 words. Variety counts switches, by strength."""
    meant = repetitions[repetitions["intentional"].astype(bool)].assign(echoes=1, chance=1)
    events = {
        "intent": repetitions.assign(
            echoes=repetitions["width"] - 1, chance=repetitions["designed"]
        ),
        **{figure: meant[meant["figure"] == figure] for figure in FIGURES},
        "variety": switches.assign(echoes=1, chance=switches["strength"]),
    }
    rows = []
    for group, members in documents.groupby(groups):
        for measure, every in events.items():
            # A text may be too short for switches, or analysed before a figure was known.
            counted = members[members["switches" if measure == "variety" else measure].notna()]
            own = every[every["document"].isin(counted["document"])]
            rows.append(
                [group, measure, len(counted), int(counted["words"].sum()), *_rate(counted, own)]
            )
    return pd.DataFrame(
        rows, columns=[groups.name, "measure", "documents", "words", "rate", "low", "high"]
    )
