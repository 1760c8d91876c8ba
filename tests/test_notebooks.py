import ast
import gc
import html
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import papermill
import pytest
from conftest import lacking

import workbench
from notebooks.experiments.experiment_helpers.weka import has_weka
from tools.write_reference import MODULES
from workbench import read
from workbench.bundled import bundled
from workbench.datasets.texts import texts_of
from workbench.text.words import words_in

NOTEBOOKS = sorted(
    path for path in bundled("notebooks").rglob("*.ipynb") if "-checkpoint" not in path.name
)
ANALYSE = bundled("notebooks") / "analyse.ipynb"
HELPERS = bundled("notebooks") / "experiments" / "experiment_helpers"
PUBLIC_IMPORTS = "".join(f"\n    copies.* -> workbench.{name}" for name in MODULES)
CONTRACT = f"""
[importlinter]
root_packages =
    workbench
    copies

[importlinter:contract:public]
name = A scholar's copies import only the public modules
type = forbidden
source_modules = copies
forbidden_modules = workbench.*
allow_indirect_imports = True
ignore_imports = {PUBLIC_IMPORTS}
unmatched_ignore_imports_alerting = none
"""
TEXTS = (
    "waste-land",
    "poems",
    "volumes",
    "literature",
    "speeches",
    "blogs",
    "tempest",
    "persuasion",
    "dubliners",
    "hands",
)


def nbval(notebook):
    settings = [
        *("-p", "nbval.plugin"),
        "--nbval",
        "--nbval-current-env",
        "--nbval-sanitize-with",
        Path(__file__).with_name("nbval.cfg"),
    ]
    command = [sys.executable, "-m", "pytest", "-q", *settings, notebook.name]
    # The kernel collects garbage as seldom as conftest.py does.
    startup = notebook.with_name("startup.py")
    startup.write_text(f"__import__('gc').set_threshold{gc.get_threshold()}")
    alone = os.environ | {"PYTEST_ADDOPTS": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    alone["PYTHONSTARTUP"] = str(startup)
    return subprocess.run(command, cwd=notebook.parent, env=alone, capture_output=True, text=True)


def stored_text(notebook):
    cells = [cell for cell in nbformat.read(notebook, 4).cells if cell.cell_type == "code"]
    shown = [
        str(content)
        for cell in cells
        for output in cell.outputs
        for kind, content in output.get("data", {"text": output.get("text", "")}).items()
        if kind.startswith("text")
    ]
    return html.unescape(re.sub(r"<[^>]*>", " ", " ".join(shown)))


def runs_of_six(string):
    words = [word for word in words_in(string) if not word[0].isdigit()]
    return zip(*(words[start:] for start in range(6)), strict=False)


@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)
def test_stored_outputs_hold(notebook, need, tmp_path):
    if notebook.stem not in ("analyse", "tour"):
        need(*TEXTS)
    if notebook.stem == "methods":
        pytest.importorskip("ruptures")
    if notebook.stem in ("trec", "literature") and not has_weka():
        lacking("Weka is not installed, and its tables are among the stored outputs.")
    # nbval compares nothing in a notebook that was stored without outputs.
    assert re.search(r"\d", stored_text(notebook))
    result = nbval(Path(shutil.copy(notebook, tmp_path)))
    assert result.returncode == 0, result.stdout


def code_of(notebook):
    cells = nbformat.read(notebook, 4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "code")


def scholars_code():
    """The source of all that a scholar gets a copy of, by a module's name."""
    code = {path.stem.replace("-", "_"): code_of(path) for path in NOTEBOOKS}
    return code | {f"helper_{path.stem}": path.read_text("utf-8") for path in HELPERS.glob("*.py")}


def lint_imports(save, modules):
    for name, code in {"__init__": "", **modules}.items():
        save(code, f"copies/{name}.py")
    folder = save(CONTRACT, ".importlinter").parent
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_notebooks_and_their_helpers_import_no_inner_module(save):
    result = lint_imports(save, scholars_code())
    assert result.returncode == 0, result.stdout


def test_an_inner_module_breaks_that_contract(save):
    inner = {"a": "import workbench.metrics.breaks", "b": "from workbench.errors import refusal"}
    report = lint_imports(save, inner).stdout
    assert "copies.a -> workbench.metrics.breaks" in report
    assert "copies.b -> workbench.errors" in report


def test_they_take_only_public_names_from_the_public_modules():
    public = {"workbench": workbench.__all__}
    public |= {name: getattr(workbench, name).__all__ for name in MODULES}
    used = set()
    for node in (node for code in scholars_code().values() for node in ast.walk(ast.parse(code))):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("workbench"):
            used |= {(node.module.rpartition(".")[2], alias.name) for alias in node.names}
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in public:
            used.add((node.value.id, node.attr))
    assert ("metrics", "bootstrap") in used
    assert {(module, name) for module, name in used if name not in public[module]} == set()


def test_a_changed_number_fails(save):
    stored = ANALYSE.read_text("utf-8")
    assert "158 lines" in stored
    result = nbval(save(stored.replace("158 lines", "159 lines"), "changed.ipynb"))
    assert (result.returncode, "159 lines" in result.stdout) == (1, True)


def test_stored_outputs_quote_no_catalogue_text(need):
    need(*TEXTS)
    stored = {run for notebook in NOTEBOOKS for run in runs_of_six(stored_text(notebook))}
    tables = [*Path(__file__).parents[1].glob("docs/full-run/*/*.csv")]
    stored |= {run for table in tables for run in runs_of_six(table.read_text("utf-8"))}
    assert tables
    for text in texts_of(TEXTS):
        assert stored.intersection(runs_of_six(text.string)) <= set(runs_of_six(text.title))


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
