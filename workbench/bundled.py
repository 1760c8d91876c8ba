"""Where the files that ship with the package are."""

from importlib.metadata import distribution
from pathlib import Path

PACKAGE = Path(__file__).parent


def bundled(folder: str) -> Path:
    """``corpora`` or ``notebooks``: inside the package in a wheel, beside it in a checkout."""
    inside = PACKAGE / folder
    return inside if inside.is_dir() else PACKAGE.parent / folder


def dependency_file(name: str, path: str) -> Path:
    """A data file of another distribution, found without the cost of importing it."""
    return Path(str(distribution(name).locate_file(path)))
