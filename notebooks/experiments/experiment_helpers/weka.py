"""The very classifiers that the thesis used, if Weka is installed."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from workbench import WorkbenchError

from .instances import CATEGORIES, NUMERIC

WEKAS = {
    "J48": "trees.J48",
    "Grafted J48": "trees.J48graft",
    "BayesNet": "bayes.BayesNet",
    "M5P by regression": "meta.ClassificationViaRegression -W weka.classifiers.trees.M5P",
    "NNge": "rules.NNge",
}


def _jar() -> Path:
    return Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar")).absolute()


def has_weka() -> bool:
    """Whether Weka and Java are here."""
    return _jar().is_file() and bool(shutil.which("java"))


def arff(table: pd.DataFrame) -> str:
    """Instances in Weka's format. Their class is the column ``target``, of 1, 0 or NaN."""
    head = ["@relation epanaphora", *(f"@attribute {name} numeric" for name in NUMERIC)]
    head += [f"@attribute category {{{','.join(CATEGORIES)}}}", "@attribute intentional {yes,no}"]
    classes = table["target"].map({1.0: "yes", 0.0: "no"}).fillna("?")
    data = table[[*NUMERIC, "category"]].assign(intentional=classes)
    rows = data.to_csv(header=False, index=False, lineterminator="\n", float_format="%.6g")
    return "\n".join([*head, "@data", rows])


def by_weka(name: str, seen: pd.DataFrame, unseen: pd.DataFrame) -> np.ndarray:
    """Train one of ``WEKAS`` on the ``target`` of some instances, and give the others' chances."""
    java = ["java", "-XX:TieredStopAtLevel=1", "-Duser.language=en", "-cp", _jar()]
    command = f"weka.classifiers.{WEKAS[name]} -t seen.arff -T unseen.arff -p 0 -distribution"
    with TemporaryDirectory() as folder:
        Path(folder, "seen.arff").write_text(arff(seen[seen["target"].notna()]))
        Path(folder, "unseen.arff").write_text(arff(unseen.assign(target=np.nan)))
        run = subprocess.run([*java, *command.split()], cwd=folder, capture_output=True, text=True)
    chances = re.findall(r"(?m)^ *\d+ .*?\*?([\d.]+),\*?[\d.]+ *$", run.stdout)
    if len(chances) != len(unseen):
        said = run.stderr.strip().partition("\n")[0]
        raise WorkbenchError(f"Weka could not run {name}. It said: {said}")
    return np.array(chances, dtype=float)
