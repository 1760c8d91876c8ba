import shutil
import subprocess
import sys
from pathlib import Path

import papermill
import pytest

from workbench import read
from workbench.bundled import bundled

ANALYSE = bundled("notebooks") / "analyse.ipynb"


def nbval(notebook):
    settings = ["--nbval", "--nbval-sanitize-with", Path(__file__).with_name("nbval.cfg")]
    command = [sys.executable, "-m", "pytest", "-q", *settings, notebook.name]
    return subprocess.run(command, cwd=notebook.parent, capture_output=True, text=True)


def test_stored_outputs_hold(tmp_path):
    result = nbval(Path(shutil.copy(ANALYSE, tmp_path)))
    assert result.returncode == 0, result.stdout


def test_a_changed_number_fails(save):
    stored = ANALYSE.read_text("utf-8")
    assert "158 lines" in stored
    result = nbval(save(stored.replace("158 lines", "159 lines"), "changed.ipynb"))
    assert (result.returncode, "159 lines" in result.stdout) == (1, True)


def test_papermill_with_a_file_named_like_a_number(save):
    folder = save(read().string, "1984").parent
    parameters = {"text": 1984, "window": 40, "out": "out"}
    papermill.execute_notebook(ANALYSE, None, parameters, cwd=folder, progress_bar=False)
    assert "window: 40" in (folder / "out" / "1984-report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("parameters", "message"),
    [({"windw": 40}, "did you mean 'window'"), ({"window": "wide"}, "must be a whole number")],
)
def test_a_bad_parameter_stops_the_run(parameters, message):
    with pytest.raises(papermill.PapermillExecutionError, match=message):
        papermill.execute_notebook(ANALYSE, None, parameters, progress_bar=False)
