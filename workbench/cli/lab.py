"""Open JupyterLab on a tour of the workbench, in a folder of your own."""

import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from workbench.bundled import PACKAGE, bundled
from workbench.cli.common import TEXT_HELP, print_notice
from workbench.files.writing import as_path, write_file

_COPIED = ("*.ipynb", "experiments/*.ipynb", "experiments/*/*.py", "experiments/*/*.json")


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("text", nargs="?", metavar="TEXT", help=TEXT_HELP)
    parser.add_argument("--dir", default="my-workbench", help="default: my-workbench")
    parser.add_argument("--port", type=int, help="default: 8888, or the next that is free")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def copy_notebooks(folder: Path) -> None:
    """Copy each notebook and helper that the folder lacks. One that is there may be edited."""
    home = bundled("notebooks")
    for pattern in _COPIED:
        for source in home.glob(pattern):
            if not os.path.lexists(target := folder / source.relative_to(home)):
                write_file(target, source.read_bytes())


def run(options: Namespace) -> int:
    """Start JupyterLab, and wait until it is shut down."""
    from workbench.datasets.texts import OPENING_TEXT, read

    folder, environment = as_path(options.dir).absolute(), dict(os.environ)
    if options.text is not None:
        read(options.text)
        path = as_path(options.text)
        environment[OPENING_TEXT] = str(path.absolute()) if path.is_file() else options.text
    if mirror := environment.get("WORKBENCH_MIRROR"):
        environment["WORKBENCH_MIRROR"] = str(as_path(mirror).absolute())
    # These keep JupyterLab off the network, let a large upload through, and name our own kernel.
    settings = str(PACKAGE / "explorer" / "lab-settings")
    # The first folder on a path wins: the user's own configuration, but our kernel.
    config_path = [environment.get("JUPYTER_CONFIG_PATH"), settings]
    kernel_path = [settings, environment.get("JUPYTER_PATH")]
    environment["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, config_path))
    environment["JUPYTER_PATH"] = os.pathsep.join(filter(None, kernel_path))
    copy_notebooks(folder)
    print_notice(f"Your notebooks are in {folder}. To stop, choose File > Shut Down in JupyterLab.")
    command = [
        *(sys.executable, "-m", "jupyterlab", "--allow-root"),
        "--LabApp.default_url=/lab/tree/tour.ipynb",
        f"--LabApp.app_settings_dir={settings}",
        *([f"--port={options.port}"] if options.port else []),
        *(["--no-browser"] if options.no_browser else []),
    ]
    if os.name == "posix":
        # JupyterLab takes this process's place, so that it gets Ctrl-C and any other signal itself.
        os.chdir(folder)
        os.execve(sys.executable, command, environment)
    return subprocess.call(command, cwd=folder, env=environment)
