"""Draw instances of the rule-scored figures to label, and store the answers by offset.

    python -m tools.sample_figures FOLDER

The first run writes the sheets, shuffled and without scores. They quote the texts, so keep FOLDER
outside the project. Once its folders ``pass1`` and ``pass2`` hold a number and a code for each
instance, the next run writes corpora/intent/figures.json.
"""

import json
import random
import re
import sys
from bisect import bisect
from collections import defaultdict
from pathlib import Path

from tools.merge_labels import CODES, PROVENANCE
from workbench import read
from workbench.repetition.figures import class_for, units_for
from workbench.repetition.intent_labels import LABELS_FOLDER, fingerprint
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
SHEET_SIZE, CONTEXT, MOST_SHOWN = 450, 90, 4


def instances(source):
    """Each figure's candidates with their scores, and no two of one figure on the same words."""
    text = read(source)
    for figure in QUOTAS:
        kinds = (class_for(figure, unit) for unit in units_for(text))
        for kind in {kind for kind in kinds if hasattr(kind, "find")}:
            found = list(kind.find(word_index(text)))
            judged = list(zip(found, default_model().judge_rule_scored(found), strict=True))
            yield from (judged[at] for at in sorted(set(resolve_overlaps(judged))))


def shown(c):
    """The repeated words in their context, with the length of each stretch that is left out."""
    string, is_far = c.text.string, c.figure in ("echo", "refrain", "epanaphora", "epistrophe")
    marks = [m for m in c.marks if not is_far or m[0] < c.spans[:MOST_SHOWN][-1][1]][:12]
    edges = [max(0, marks[0][0] - CONTEXT), *(edge for mark in marks for edge in mark)]
    pieces = [string[a:b] for a, b in zip(edges, [*edges[1:], edges[-1] + CONTEXT], strict=True)]
    for at, piece in enumerate(pieces):
        if len(piece) > 2 * CONTEXT:
            head, tail = piece[:70], piece[-70:]
            piece = f"{head}[… {len(piece[70:-70].split()):,} words …]{tail}"
        pieces[at] = f"«{piece}»" if at % 2 else piece
    passage = re.sub(r"\n\s*\n", " ¶ ", "".join(pieces))
    passage = " ".join(passage.replace("\n", " / " if c.text.form == "verse" else " ").split())
    name = c.figure + f" of {c.unit}s" * (c.unit in ("stanza", "paragraph"))
    if c.figure == "refrain":
        start, end = next(work for work in c.text.works if work[1] > marks[0][0])
        name += f" (in {sum(start <= a < end for a, _ in c.text.paragraphs)} stanzas)"
    return f"{name} x{c.width}: {passage}"


def draw(rng):
    """The instances drawn, and the size of each stratum: a figure, a band and a kind of text."""
    strata = defaultdict(list)
    for kind, (_, sources) in KINDS.items():
        for source in sources.split():
            for c, judgement in instances(source):
                row = {"source": source, "figure": c.figure, "unit": c.unit, "spans": c.spans}
                row |= {"fingerprint": fingerprint(c), "shown": shown(c)}
                strata[c.figure, bisect(EDGES, judgement.score), kind].append(row)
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
    return rng.sample(drawn, len(drawn)), dict(sorted(sizes.items()))


def write_sheets(folder):
    rows, strata = draw(random.Random(2011))
    lines = [f"#{number} {row.pop('shown')}" for number, row in enumerate(rows)]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sample.json").write_text(json.dumps({"strata": strata, "instances": rows}))
    for sheet, start in enumerate(range(0, len(lines), SHEET_SIZE), start=1):
        passages = "\n\n".join(lines[start : start + SHEET_SIZE])
        (folder / f"sheet{sheet}.txt").write_text(passages + "\n", "utf-8")


def store_labels(folder):
    sample = json.loads((folder / "sample.json").read_text())
    rows = sample["instances"]
    for name in ("pass1", "pass2"):
        answers = " ".join(path.read_text() for path in (folder / name).glob("*.txt"))
        codes = {int(number): code for number, code in re.findall(r"(\d+) ([DSAL])", answers)}
        for number, row in enumerate(rows):
            row.setdefault("labels", []).append(CODES[codes[number]])
            row.setdefault("in_list", []).append(codes[number] == "L")
    rows.sort(key=lambda row: (row["source"], row["spans"]))
    head = json.dumps({"version": 1, "provenance": PROVENANCE, "strata": sample["strata"]})
    body = ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows)
    (LABELS_FOLDER / "figures.json").write_text(f'{head[:-1]}, "instances": [\n{body}\n]}}\n')


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (store_labels if any(folder.glob("pass2/*.txt")) else write_sheets)(folder)
