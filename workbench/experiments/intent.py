"""The thesis's two hypotheses: the metric of intent, and memory span."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress

import numpy as np
import pandas as pd

from workbench.api.repetitions import find_repetitions
from workbench.corpus.documents import documents_in
from workbench.display.charts import interval_chart
from workbench.errors import WorkbenchError
from workbench.evaluation.intervals import bootstrap
from workbench.experiments.article import Estimate, Shown, columns_of
from workbench.experiments.instances import LABELLED, share_meant
from workbench.experiments.literature import Study
from workbench.features.measure import Floats, Integers
from workbench.repetition.intent import weighted_rate
from workbench.sources.entries import entries
from workbench.text.model import Text
from workbench.trees import logistic

_GENRES = {
    "records": ("postal-guide", "upper-canada", "ryerson-memorial"),
    "verse": ("laura-secord", "among-the-millet"),
    "speeches": ("memories-of-canada",),
}
_QUICK_CHARACTERS = 80_000
_DISTANCES = {"1–5": 5, "6–10": 10, "11–20": 20, "21–40": 40, "41–80": 80, "81+": np.inf}


def _texts(sources: Sequence[str]) -> Iterator[tuple[str, str, Text]]:
    for document in documents_in(sources):
        entry = entries().get(document.source) if document.kind == "catalogue" else None
        named = (genre for genre, names in _GENRES.items() if document.name in names)
        group = entry.group if entry else document.name.rpartition("/")[0] or "your texts"
        with suppress(WorkbenchError) if entry is None else nullcontext():
            yield (
                document.name,
                next(named, "narrative" if group == "literature" else group),
                document.text(),
            )


def _middle(text: Text) -> Text:
    """Whole paragraphs from the middle of a long text."""
    margin = (len(text.string) - _QUICK_CHARACTERS) // 2
    within = [(a, b) for a, b in text.paragraphs if b > margin and a < len(text.string) - margin]
    return Text(text.string[within[0][0] : within[-1][1]], text.form, text.title)


def metric(study: Study, quick: bool) -> Shown:
    """Designed echoes in 1,000 words, for each document and genre, beside speeches and a blog."""
    rows = []
    events: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for name, genre, text in _texts([*study.texts, "speeches", "mnmlist"]):
        found = find_repetitions(_middle(text) if quick else text)
        rows.append(
            {"document": name, "genre": genre, "words": found.intent.words}
            | columns_of("intent", Estimate(*found.intent[:3]))
        )
        events[genre] += [(r.width - 1, r.designed) for r in found]
    documents = pd.DataFrame(rows).sort_values("intent", ascending=False, kind="stable")
    genres = {
        str(genre): weighted_rate(*np.array(events[str(genre)]).reshape(-1, 2).T, int(words))  # type: ignore[call-arg]
        for genre, words in documents.groupby("genre")["words"].sum().items()
    }
    by_genre = pd.DataFrame(
        [
            {"genre": g, "words": r.words} | columns_of("intent", Estimate(*r[:3]))
            for g, r in genres.items()
        ]
    )
    drawn = documents.assign(
        panel="Intent", low=documents["intent_low"], high=documents["intent_high"]
    )
    speeches, records = genres["speeches"], genres.get("records")
    note = (
        "The metric is ours: the thesis gives no formula."
        + " Long texts are cut to their middle." * quick
    )
    return Shown(
        study.table("intent-by-document", documents, note),
        study.figure(
            "intent-by-document",
            interval_chart(drawn, "document", "panel", "intent", "designed echoes in 1,000 words"),
        ),
        study.table(
            "intent-by-genre",
            by_genre,
            "The intervals count figures as independent, so they hold for these texts, not "
            "for a genre at large.",
        ),
        study.claim(
            "The metric tells oratory from records (hypothesis 5.1.2)",
            records and speeches.low > records.high,
            f"Speeches: {speeches}. Records: {records or 'none were given'}.",
        ),
    )


def _slope(matrix: Floats, meant: Floats, weights: Floats) -> float:
    """The last coefficient of a logistic regression, by Newton's method."""
    terms = np.zeros(matrix.shape[1])
    for _ in range(8):
        chances = logistic(matrix @ terms)
        curvature = matrix.T @ (matrix * (weights * chances * (1 - chances))[:, None])
        terms += np.linalg.solve(curvature, matrix.T @ (weights * (meant - chances)))
    return float(terms[-1])


def memory_span(study: Study) -> Shown:
    """Whether intent falls as more words come between one opening and the next."""
    both = {"blogs": study.blogs, "literature": study.books}
    rows, claims = [], []
    for name, table in both.items():
        sample = table[table["weight"] > 0]
        bins = pd.cut(sample["distance"], [0, *_DISTANCES.values()], labels=list(_DISTANCES))
        for words, part in sample.groupby(bins, observed=True):
            share = share_meant(part, weighted=True)
            rows.append(
                {"corpus": name, "words_apart": words, "read": len(part)}
                | columns_of("intentional", share)
            )
        logs = [np.log2(sample[column]) for column in ("ngram", "width", "distance")]
        matrix, meant, weights = (
            np.column_stack([np.ones(len(sample)), *logs]),
            sample["meant"].to_numpy(),
            sample["weight"].to_numpy(),
        )

        def odds(drawn: Integers, data: tuple[Floats, ...] = (matrix, meant, weights)) -> float:
            return float(np.exp(-_slope(*(array[drawn] for array in data))))

        fall = Estimate(
            odds(np.arange(len(sample))), *bootstrap(odds, sample["section"].tolist(), study.seed)
        )
        evidence = (
            "At the same n-gram and width, twice the distance divides the odds of intent by "
            f"{fall}."
        )
        claims.append(
            study.claim(
                f"In {name}, intent fades with distance (hypothesis 5.1.1)",
                fall.exceeds(1),
                evidence,
            )
        )
    table = pd.DataFrame(rows)
    drawn = table.assign(low=table["intentional_low"], high=table["intentional_high"])
    note = (
        f"{LABELLED} Their guideline counts distance against intent, so this is no independent "
        "test of human memory."
    )
    return Shown(
        study.table("memory-span", table, note),
        study.figure(
            "memory-span",
            interval_chart(
                drawn, "words_apart", "corpus", "intentional", "share that is intentional"
            ),
        ),
        *claims,
    )
