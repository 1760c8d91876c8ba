"""Draw instances of the rule-scored figures to label, and store the answers by offset.

    python -m tools.sample_figures FOLDER

It is used as ``sample_intent.py`` is, and writes corpora/intent/figures.json.
"""

import random
import sys
from bisect import bisect
from collections import defaultdict
from pathlib import Path

from tools.label_sheets import row_of, store_labels, write_sheets
from workbench import read
from workbench.repetition.figures import class_for, units_for
from workbench.repetition.judges import default_model
from workbench.repetition.overlaps import resolve_overlaps
from workbench.repetition.word_index import word_index

# For each kind of text, its share of the sample and its sources.
KINDS = {
    "verse": (30, "english-verse among-the-millet laura-secord song-of-myself coming-of-arthur"),
    "novels": (
        25,
        "alice-in-wonderland anne-of-green-gables emma the-gambler invisible-man sun-also-rises"
        " frankenstein heart-of-darkness dracula mrs-dalloway",
    ),
    "oratory": (13, "inaugurals memories-of-canada"),
    "plays": (10, "tempest macbeth henry-viii"),
    "essays": (10, "federalist mnmlist change-mind backwoods-of-canada"),
    "records": (12, "postal-guide upper-canada ryerson-memorial ewt-dev"),
}
QUOTAS = {"echo": 400, "epizeuxis": 230, "epanalepsis": 210, "polyptoton": 240, "refrain": 120}
QUOTAS |= {"polysyndeton": 210, "antimetabole": 140, "epanaphora": 140, "epistrophe": 110}
# The edges of the bands of score, and each band's share of a figure's sample.
EDGES, BANDS = (0.15, 0.35, 0.5, 0.65, 0.85), (0.08, 0.14, 0.18, 0.2, 0.2, 0.2)


def instances(source):
    """Each figure's candidates with their scores, and no two of one figure on the same words."""
    text = read(source)
    for figure in QUOTAS:
        kinds = (class_for(figure, unit) for unit in units_for(text))
        for kind in {kind for kind in kinds if hasattr(kind, "find")}:
            found = list(kind.find(word_index(text)))
            judged = list(zip(found, default_model().judge_rule_scored(found), strict=True))
            yield from (judged[at] for at in sorted(set(resolve_overlaps(judged))))


def draw(rng):
    """The instances drawn, and the size of each stratum: a figure, a band and a kind of text."""
    strata = defaultdict(list)
    for kind, (_, sources) in KINDS.items():
        for source in sources.split():
            for c, judgement in instances(source):
                strata[c.figure, bisect(EDGES, judgement.score), kind].append(row_of(source, c))
    sizes, drawn = {"/".join(map(str, key)): len(rows) for key, rows in strata.items()}, []
    for figure, quota in QUOTAS.items():
        for band, share in enumerate(BANDS):
            # A kind that runs out leaves its places to the others.
            queue = [
                (place / KINDS[kind][0], row | {"stratum": f"{figure}/{band}/{kind}"})
                for kind in KINDS
                for rows in [strata[figure, band, kind]]
                for place, row in enumerate(rng.sample(rows, len(rows)))
            ]
            queue.sort(key=lambda pair: pair[0])
            drawn += [row for _, row in queue[: round(quota * share)]]
    return drawn, dict(sorted(sizes.items()))


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    if (folder / "pass1").exists():
        store_labels(folder, "figures")
    else:
        write_sheets(folder, *draw(random.Random(2011)))
