"""Run the notebooks through papermill, and write the index of their results."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

import nbformat
import pandas as pd
import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import DeadKernelError
from traitlets import Instance

from workbench.bundled import bundled
from workbench.display.outputs import write_set
from workbench.display.rendering import render
from workbench.errors import WorkbenchError, did_you_mean
from workbench.files.writing import write_file
from workbench.version import __version__

OF_THE_PAPERS = ("artificial-poems", "waste-land", "trec", "literature")
NAMES = (*OF_THE_PAPERS, "methods")
# In this file, `experiment_helpers.article` lists what a study wrote.
_RECORD = ".written"
_RESULTS = (".csv", ".arff", ".svg", ".pdf", ".png", ".html")


class _OwnInterpreter(AsyncKernelManager):
    """Given no folder of kernels to look in, Jupyter starts the interpreter that is running."""

    kernel_spec_manager = Instance(KernelSpecManager, kw={"kernel_dirs": []})


class CellError(Exception):
    """A cell failed, and not for bad input."""


def _notebook(name: str) -> Path:
    return bundled("notebooks") / "experiments" / f"{name}.ipynb"


def _escaped(path: Path) -> str:
    """A path with its braces doubled, since papermill takes every path for a template."""
    return str(path).replace("{", "{{").replace("}", "}}")


def parameters_for(
    names: Sequence[str], given: Mapping[str, object]
) -> dict[str, dict[str, object]]:
    """For each notebook, the given parameters that it takes. One that none takes is refused."""
    taken = {name: papermill.inspect_notebook(_escaped(_notebook(name))) for name in names}
    known = sorted({parameter for own in taken.values() for parameter in own})
    for parameter in given:
        if parameter not in known:
            raise WorkbenchError(
                f"There is no parameter {parameter!r}{did_you_mean(parameter, known)}; "
                f"choose from {', '.join(known)}."
            )
    return {name: {k: v for k, v in given.items() if k in own} for name, own in taken.items()}


def copy_helpers(out: Path) -> list[str]:
    """Put the helpers beside the executed notebooks, without loss of any edits. Give notices."""
    helpers = bundled("notebooks") / "experiments" / "experiment_helpers"
    paths = sorted(path for path in helpers.iterdir() if path.suffix in (".py", ".json", ".html"))
    files = {f"{path.stem}{{}}{path.suffix}": path.read_bytes() for path in paths}
    return write_set(out / helpers.name, files, ["helpers"]).notices


def run_notebook(name: str, parameters: Mapping[str, object], out: Path) -> None:
    """Leave the executed notebook in a folder, with its results in a folder beside it."""
    executed = write_file(out / f"{name}.ipynb", _notebook(name).read_bytes())
    # An earlier run's tables must not pass for this one's if it fails half way.
    listing = out / name / _RECORD
    for file in listing.read_text("utf-8").splitlines() if listing.exists() else ():
        (out / name / Path(file).name).unlink(missing_ok=True)
    logging.getLogger("papermill").setLevel(logging.ERROR)
    try:
        papermill.execute_notebook(
            _escaped(_notebook(name)),
            _escaped(executed),
            {**parameters, "out": str(out.absolute())},
            progress_bar={"desc": name, "leave": False},
            kernel_manager_class=_OwnInterpreter,
            extra_arguments=["--log-level=ERROR"],
        )
    except papermill.PapermillExecutionError as error:
        lines = [line for line in error.source.splitlines() if line.strip()]
        where = f"Cell [{error.exec_count}] of {executed} failed, at `{lines[-1].strip()}`"
        if error.ename.endswith(("WorkbenchError", "UnavailableError")):
            raise WorkbenchError(f"{where}: {error.evalue}") from None
        raise CellError(f"{where}: {error.ename}: {error.evalue}") from None
    except DeadKernelError:
        # Papermill notes no exception for this.
        notebook = nbformat.read(executed, 4)  # type: ignore[no-untyped-call]
        notebook.metadata.papermill.exception = True
        write_file(executed, nbformat.writes(notebook))  # type: ignore[no-untyped-call]
        raise CellError(f"The kernel of {executed} died, perhaps for want of memory.") from None


def write_index(out: Path) -> Path:
    """One page of every study in a folder: its claims, figures and tables."""
    studies = []
    for name in (name for name in NAMES if (out / f"{name}.ipynb").exists()):
        notebook = nbformat.read(out / f"{name}.ipynb", 4)  # type: ignore[no-untyped-call]
        run = notebook.metadata.get("papermill", {})
        has_run = all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
        claims = out / name / "claims.csv"
        studies.append(
            {
                "name": name,
                "is_whole": has_run and bool(run.get("end_time")) and not run.get("exception"),
                "parameters": {k: v for k, v in run.get("parameters", {}).items() if k != "out"},
                "claims": pd.read_csv(claims, dtype=str).to_numpy().tolist()
                if claims.exists()
                else [],
                "files": sorted(path for path in (out / name).glob("*") if path.suffix in _RESULTS),
            }
        )
    return write_file(
        out / "index.html", render("experiments.html", studies=studies, version=__version__)
    )
