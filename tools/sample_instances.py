"""Draw a stratified sample of repetitions from the catalogue, and write sheets to label it from.

    python tools/sample_instances.py FOLDER

FOLDER gets ``sample.json`` and the sheets of two passes, each in its own order. The sheets quote
the texts, so keep FOLDER outside the project. ``merge_labels.py`` reads the answers.
"""

import hashlib
import json
import random
import sys
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from workbench.datasets.entries import group
from workbench.epanaphora.candidate import DEFAULT_MAX_GAP, Candidate
from workbench.epanaphora.units import units_by_paragraph, units_for
from workbench.repetition.figures import FIGURES, UNIT_FIGURES
from workbench.repetition.intent_labels import fingerprint, labelled_text
from workbench.text.model import Text

GENRES = {
    "blogs": [entry.name for entry in group("blogs")],
    "literature": ["roughing-it", "life-in-the-clearings", "backwoods-of-canada", "wacousta"],
    "records": ["postal-guide", "upper-canada", "ryerson-memorial"],
    "speeches": ["inaugurals", "give-me-liberty", "memories-of-canada"],
    "verse": ["english-verse", "among-the-millet", "laura-secord", "lilacs", "prufrock"],
}
# In these, each post, address or poem is a document. Any other source is one document.
COLLECTIONS = {*GENRES["blogs"], "inaugurals", "english-verse"}
HELD_OUT = {"wacousta", "postal-guide", "give-me-liberty", "laura-secord", "prufrock"}
QUOTAS = {
    ("epanaphora", "sentence"): {
        "blogs": 480, "literature": 260, "records": 160, "speeches": 400, "verse": 100,
    },
    ("epanaphora", "line"): {"verse": 340},
    ("epanaphora", "clause"): {
        "blogs": 110, "literature": 80, "records": 40, "speeches": 130, "verse": 100,
    },
    ("epistrophe", "sentence"): {"blogs": 50, "literature": 20, "records": 20, "speeches": 40},
    ("epistrophe", "line"): {"verse": 50},
    ("epistrophe", "clause"): {
        "blogs": 35, "literature": 20, "records": 20, "speeches": 35, "verse": 30,
    },
    ("symploce", "any"): {
        "blogs": 25, "literature": 10, "records": 15, "speeches": 20, "verse": 20,
    },
    ("anadiplosis", "any"): {
        "blogs": 25, "literature": 20, "records": 10, "speeches": 20, "verse": 35,
    },
}  # fmt: skip
# Chance finds few designed figures, so the shapes that tend to hold them are drawn more often.
SHAPES = {"run": 0.24, "pair": 0.28, "one-word run": 0.14, "one-word pair": 0.14, "scattered": 0.2}
CONTEXT = 350
SHEET_SIZE = 85


def shape_of(candidate: Candidate) -> str:
    widest, is_run = max(candidate.gaps), len(candidate.members) > 2
    if candidate.ngram > 1 and (is_run or widest <= 1):
        return "run" if is_run else "pair"
    if candidate.ngram == 1 and widest <= int(is_run):
        return "one-word run" if is_run else "one-word pair"
    return "scattered"


def document_and_split(source: str, text: Text, offset: int) -> tuple[str, str]:
    if source not in COLLECTIONS:
        return source, "test" if source in HELD_OUT else "train"
    index = max(0, bisect_right(text.sections, offset, key=lambda section: section.start) - 1)
    document = f"{source}/{index}"
    # A president's addresses stay together.
    key = " ".join(text.sections[index].title.split()[:2]) if source == "inaugurals" else document
    return document, "test" if hashlib.sha256(key.encode()).digest()[0] % 5 < 2 else "train"


def shown(text: Text, candidate: Candidate) -> str:
    spans, paragraph = candidate.spans, candidate.group.spans
    start = max(paragraph[0][0], spans[0][0] - CONTEXT)
    end = min(paragraph[-1][1], spans[-1][1] + CONTEXT)
    signs = [(a, 1, "⟦") for a, _ in spans] + [(b, 0, "⟧") for _, b in spans]
    signs += [(a, 2, "«") for a, _ in candidate.marks] + [(b, -1, "»") for _, b in candidate.marks]
    pieces = ["…" if start > paragraph[0][0] else ""]
    for offset, _, sign in sorted(signs):
        pieces += [text.string[start:offset], sign]
        start = offset
    return "".join([*pieces, text.string[start:end], "…" if end < paragraph[-1][1] else ""])


def candidates_in(text: Text, units: Collection[str]) -> list[Candidate]:
    """The candidates that the thesis's search finds, within each paragraph, unit by unit."""
    return [
        candidate
        for unit in units
        for paragraph in units_by_paragraph(text, unit)
        for name in UNIT_FIGURES
        for candidate in FIGURES[name].search(paragraph, DEFAULT_MAX_GAP)
    ]


def main(folder: Path) -> None:
    strata = defaultdict(list)
    for genre, sources in GENRES.items():
        for source in sources:
            text = labelled_text(source)
            for candidate in candidates_in(text, units_for(text)):
                figure = candidate.figure
                unit = "any" if (figure, "any") in QUOTAS else candidate.unit
                shape = "any" if unit == "any" else shape_of(candidate)
                strata[figure, unit, genre, shape].append((source, candidate))

    rng = random.Random(2011)
    drawn, populations = [], {}
    for (figure, unit, genre, shape), population in sorted(strata.items()):
        quota = round(QUOTAS[figure, unit].get(genre, 0) * SHAPES.get(shape, 1))
        stratum = "/".join([figure, unit, genre, shape])
        if quota:
            populations[stratum] = len(population)
        for source, candidate in rng.sample(population, min(quota, len(population))):
            drawn.append((source, candidate, stratum))
    write_sheets(folder, drawn, populations, rng)


def stand_off(source: str, candidate: Candidate, stratum: str) -> dict:
    document, split = document_and_split(source, candidate.text, candidate.spans[0][0])
    return {
        "source": source,
        "figure": candidate.figure,
        "unit": candidate.unit,
        "spans": candidate.spans,
        "fingerprint": fingerprint(candidate),
        "document": document,
        "split": split,
        "stratum": stratum,
    }


def write_sheets(folder: Path, drawn: list, populations: dict, rng: random.Random) -> None:
    sample = [stand_off(*instance) for instance in drawn]
    passages = [f"{c.figure} by {c.unit}\n{shown(c.text, c)}" for _, c, _ in drawn]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sample.json").write_text(json.dumps({"strata": populations, "instances": sample}))
    for name in ("first", "second"):
        (folder / name).mkdir(exist_ok=True)
        order = rng.sample(range(len(sample)), len(sample))
        # A sheet numbers its instances afresh, so that a number gives no stratum away.
        (folder / f"{name}-order.json").write_text(json.dumps(order))
        for start in range(0, len(order), SHEET_SIZE):
            numbered = enumerate(order[start : start + SHEET_SIZE], start=start)
            sheet = "\n\n".join(f"#{number} {passages[index]}" for number, index in numbered)
            (folder / name / f"sheet-{start // SHEET_SIZE:02}.txt").write_text(sheet, "utf-8")
    print(f"{len(sample)} instances in {len(populations)} strata")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
