"""Run notebooks and store the outputs that nbval compares.

A cell tagged "passages" or "progress" keeps none.

WORKBENCH_MIRROR=FOLDER python tools/store_outputs.py notebooks/analyse.ipynb ...
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient


def still(output):
    """An output without its widget, which cannot be shown until a kernel runs."""
    data = output.get("data", {})
    data.pop("application/vnd.jupyter.widget-view+json", None)
    return output if data or "data" not in output else None


def store_outputs(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    with TemporaryDirectory() as folder:
        client = NotebookClient(notebook, record_timing=False, store_widget_state=False)
        client.execute(cwd=folder)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            is_unkept = {"passages", "progress"} & {*cell.metadata.get("tags", [])}
            cell.outputs = [] if is_unkept else list(filter(None, map(still, cell.outputs)))
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        store_outputs(Path(name))
