"""Join the two passes of labels to the sample, as stand-off labels in corpora/intent.

    python tools/merge_labels.py FOLDER labels|census

FOLDER is what ``sample_instances.py`` or ``census_instances.py`` wrote, with the answers to each
sheet in ``answers-first`` and ``answers-second``: a line for each instance, holding its number and
its code.
"""

import json
import sys
from pathlib import Path

from workbench.repetition.intent_labels import LABELS_FOLDER

VERSION = 1
CODES = {"D": "designed", "S": "secondary", "A": "accidental", "L": "accidental"}
PROVENANCE = "Model-labelled, in two passes blind to each other and to any score."


def answers(folder: Path, name: str) -> list[str]:
    """One pass's codes, in the sample's order."""
    order = json.loads((folder / f"{name}-order.json").read_text())
    sheets = sorted((folder / f"answers-{name}").glob("sheet-*.txt"))
    rows = [line.split() for sheet in sheets for line in sheet.read_text().splitlines() if line]
    if sorted(int(number) for number, _ in rows) != list(range(len(order))):
        sys.exit(f"The {name} pass does not answer each instance once.")
    return [code for _, code in sorted((order[int(number)], code) for number, code in rows)]


def main(folder: Path, name: str) -> None:
    sample = json.loads((folder / "sample.json").read_text())
    passes = zip(answers(folder, "first"), answers(folder, "second"), strict=True)
    rows = [
        {**row, "labels": [CODES[c] for c in codes], "in_list": [c == "L" for c in codes]}
        for row, codes in zip(sample["instances"], passes, strict=True)
    ]
    rows.sort(key=lambda row: (row["source"], row["spans"]))
    head = {"version": VERSION, "provenance": PROVENANCE, "strata": sample["strata"]}
    body = ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows)
    (LABELS_FOLDER / f"{name}.json").write_text(
        f'{json.dumps(head, indent=1)[:-2]},\n "instances": [\n{body}\n]}}\n'
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
