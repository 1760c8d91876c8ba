"""ARFF files, and the thesis's own classifiers where Weka is installed."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from workbench.errors import WorkbenchError
from workbench.features.measure import Floats
from workbench.repetition.attributes import CATEGORIES
from workbench.repetition.classifiers import NUMERIC

CLASSIFIERS = {
    "J48": ["trees.J48"],
    "Grafted J48": ["trees.J48graft"],
    "BayesNet": ["bayes.BayesNet"],
    "M5P by regression": ["meta.ClassificationViaRegression", "-W", "weka.classifiers.trees.M5P"],
    "NNge": ["rules.NNge"],
}
_CHANCE_OF_YES = re.compile(r"^ *\d+ .*?\*?([\d.]+),\*?[\d.]+ *$", re.MULTILINE)


def weka_jar() -> str | None:
    """Debian's Weka, or the one that WEKA_JAR names, if Java is there to run it."""
    jar = os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar")
    return jar if Path(jar).is_file() and shutil.which("java") else None


def arff(table: pd.DataFrame) -> str:
    """The attributes of some instances, and their ``target`` as yes, no or unknown."""
    classes = table["target"].map({1.0: "yes", 0.0: "no"}).fillna("?")
    data = table[[*NUMERIC, "category"]].assign(intentional=classes)
    head = [
        "@relation epanaphora",
        *(f"@attribute {name} numeric" for name in NUMERIC),
        f"@attribute category {{{','.join(CATEGORIES)}}}",
        "@attribute intentional {yes,no}",
        "@data",
    ]
    return "\n".join(
        [*head, data.to_csv(header=False, index=False, lineterminator="\n", float_format="%.6g")]
    )


def weka_scores(name: str, training: pd.DataFrame, testing: pd.DataFrame) -> Floats:
    """The chance of intent that one of the classifiers gives each testing row."""
    main, *options = CLASSIFIERS[name]
    with TemporaryDirectory() as folder:
        for file, table in {"train.arff": training, "test.arff": testing}.items():
            Path(folder, file).write_text(arff(table), "ascii")
        files = [
            "-t",
            f"{folder}/train.arff",
            "-T",
            f"{folder}/test.arff",
            "-p",
            "0",
            "-distribution",
        ]
        java = ["java", "-XX:TieredStopAtLevel=1", "-Duser.language=en", "-cp", str(weka_jar())]
        command = [*java, f"weka.classifiers.{main}", *files, *options]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
    scores = np.array(_CHANCE_OF_YES.findall(run.stdout), dtype=float)
    if len(scores) != len(testing):
        said = run.stderr.strip().partition("\n")[0]
        raise WorkbenchError(
            f"Weka could not run {name}; version 3.6 has all five. It said: {said}"
        )
    return scores
