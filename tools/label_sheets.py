"""Write sheets of repetitions to label, and store the answers by offset in corpora/intent.

The sheets are shuffled and show no score. They quote the texts, so keep their folder outside the
project. The answers go in its ``pass1`` and ``pass2``: a number and a code on each line.
"""

import json
import re
import sys
from pathlib import Path
from random import Random
from typing import Any

from workbench.epanaphora.candidate import Candidate
from workbench.repetition.intent_labels import LABELS_FOLDER, fingerprint

CODES = {"D": "designed", "S": "secondary", "A": "accidental", "L": "accidental"}
SHEET_SIZE, CONTEXT, MOST_MARKS = 420, 100, 12


def shown(c: Candidate) -> str:
    """The repeated words in their context, with the length of each stretch that is left out."""
    string, marks = c.text.string, c.marks[:MOST_MARKS]
    edges = [max(0, marks[0][0] - CONTEXT), *(edge for mark in marks for edge in mark)]
    pieces = [string[a:b] for a, b in zip(edges, [*edges[1:], edges[-1] + CONTEXT], strict=True)]
    for at, piece in enumerate(pieces):
        if len(piece) > 2.5 * CONTEXT:
            head, middle, tail = piece[:130], piece[130:-70], piece[-70:]
            piece = f"{head}[… {len(middle.split()):,} words …]{tail}"
        pieces[at] = f"«{piece}»" if at % 2 else piece
    passage = re.sub(r"\n\s*\n", " ¶ ", "".join(pieces))
    passage = " ".join(passage.replace("\n", " / " if c.text.form == "verse" else " ").split())
    name = f"{c.figure} by {c.unit}"
    if c.figure == "refrain":
        start, end = next(work for work in c.text.works if work[1] > marks[0][0])
        name += f" (in {sum(start <= a < end for a, _ in c.text.paragraphs)} stanzas)"
    return f"{name} x{c.width}: {passage}"


def row_of(source: str, c: Candidate, **about: str) -> dict[str, Any]:
    """An instance as it is stored, and as the sheet shows it."""
    place = {"source": source, "figure": c.figure, "unit": c.unit, "spans": c.spans}
    return place | {"fingerprint": fingerprint(c), **about, "shown": shown(c)}


def write_sheets(folder: Path, rows: list[dict[str, Any]], strata: dict[str, int]) -> None:
    """``strata`` gives the number of instances that each stratum was drawn from."""
    rows = Random(2011).sample(rows, len(rows))
    lines = [f"#{number} {row.pop('shown')}\n" for number, row in enumerate(rows)]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sample.json").write_text(json.dumps({"strata": strata, "instances": rows}))
    for sheet, start in enumerate(range(0, len(lines), SHEET_SIZE), start=1):
        passages = "\n".join(lines[start : start + SHEET_SIZE])
        (folder / f"sheet{sheet}.txt").write_text(passages, "utf-8")


def store_labels(folder: Path, name: str) -> None:
    """Join each pass's answers to the sample."""
    sample = json.loads((folder / "sample.json").read_text())
    rows, passes = sample["instances"], sorted(folder.glob("pass*"))
    for answers in passes:
        given = re.findall(r"(\d+) ([DSAL])", " ".join(map(Path.read_text, answers.iterdir())))
        if sorted(int(number) for number, _ in given) != list(range(len(rows))):
            sys.exit(f"{answers} does not answer each instance once.")
        for number, code in given:
            rows[int(number)].setdefault("labels", []).append(CODES[code])
            rows[int(number)].setdefault("in_list", []).append(code == "L")
    rows.sort(key=lambda row: (row["source"], row["spans"]))
    how = "two passes blind to each other and" if len(passes) > 1 else "one pass, blind"
    provenance = f"Model-labelled, in {how} to any score."
    head = json.dumps({"version": 1, "provenance": provenance, "strata": sample["strata"]})
    body = ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows)
    (LABELS_FOLDER / f"{name}.json").write_text(f'{head[:-1]}, "instances": [\n{body}\n]}}\n')
