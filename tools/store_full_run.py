"""Keep the tables of a full run, which are the source of the manual's verdicts.

workbench reproduce --out FOLDER && workbench reproduce methods --out FOLDER
python tools/store_full_run.py FOLDER
"""

import shutil
import sys
from pathlib import Path

STORED = Path(__file__).parents[1] / "docs" / "full-run"
# Tables whose names end so quote the texts.
LEFT_OUT = "passages.csv"
# A larger table has a row for each instance, and is no result.
MOST_BYTES = 40_000


def store(results: Path) -> None:
    for study in (claims.parent for claims in results.glob("*/claims.csv")):
        shutil.rmtree(STORED / study.name, ignore_errors=True)
        (STORED / study.name).mkdir(parents=True)
        for table in study.glob("*.csv"):
            if not table.name.endswith(LEFT_OUT) and table.stat().st_size <= MOST_BYTES:
                shutil.copy(table, STORED / study.name)


if __name__ == "__main__":
    store(Path(sys.argv[1]))
