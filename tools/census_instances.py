"""Write sheets for the rare kinds of epanaphora that the thesis rates, where the sample lacks them.

python -m tools.census_instances FOLDER
"""

import random
import sys
from pathlib import Path

from tools.sample_instances import candidates_in, write_sheets
from workbench.datasets.entries import group
from workbench.epanaphora.instance_attributes import attributes_of
from workbench.epanaphora.rules import CONSTRAINTS, apply_constraints
from workbench.repetition.intent_labels import label_rows, labelled_text


def is_wanted(name, attributes):
    kept = {rules for rules in CONSTRAINTS if apply_constraints(rules, attributes, False).kept}
    return bool(kept - {"5.3"} if name == "blogs" else kept or attributes.verbatim)


def main(folder):
    sampled = {
        (row["source"], *map(tuple, row["spans"]))
        for row in label_rows("labels")
        if (row["figure"], row["unit"]) == ("epanaphora", "sentence")
    }
    drawn = [
        (entry.name, candidate, "census")
        for name in ("blogs", "literature")
        for entry in group(name)
        for candidate in candidates_in(labelled_text(entry.name), ["sentence"])
        if candidate.figure == "epanaphora"
        and is_wanted(name, attributes_of(candidate))
        and (entry.name, *candidate.spans) not in sampled
    ]
    write_sheets(folder, drawn, {"census": len(drawn)}, random.Random(2011))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
