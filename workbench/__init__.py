"""Style Workbench: where the voice changes in a text, and which repetitions are deliberate.

>>> import workbench
>>> workbench.find_repetitions("sample").strongest(1)
[<...>]
"""

from importlib import import_module
from typing import TYPE_CHECKING

from workbench.errors import WorkbenchError
from workbench.version import __version__

if TYPE_CHECKING:
    from workbench.api.classifying import train_classifier
    from workbench.api.corpora import analyse_corpus
    from workbench.api.own_features import build_vectors, lexicon, passage_feature
    from workbench.api.readers import compare_readers
    from workbench.api.readings import read_reading
    from workbench.api.repetitions import find_repetitions
    from workbench.api.reporting import report
    from workbench.api.voices import find_voices
    from workbench.explorer.app import explore
    from workbench.sources.entries import catalogue
    from workbench.sources.reading import paste, read
    from workbench.text.model import Text

# Each is imported on first use, so that `import workbench` and `--help` are instant.
_HOMES = {
    "Text": "text.model",
    "analyse_corpus": "api.corpora",
    "build_vectors": "api.own_features",
    "catalogue": "sources.entries",
    "compare_readers": "api.readers",
    "explore": "explorer.app",
    "find_repetitions": "api.repetitions",
    "find_voices": "api.voices",
    "lexicon": "api.own_features",
    "passage_feature": "api.own_features",
    "paste": "sources.reading",
    "read": "sources.reading",
    "read_reading": "api.readings",
    "report": "api.reporting",
    "train_classifier": "api.classifying",
}
__all__ = [
    "Text",
    "WorkbenchError",
    "__version__",
    "analyse_corpus",
    "build_vectors",
    "catalogue",
    "compare_readers",
    "explore",
    "find_repetitions",
    "find_voices",
    "lexicon",
    "passage_feature",
    "paste",
    "read",
    "read_reading",
    "report",
    "train_classifier",
]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'workbench' has no attribute {name!r}")
    return getattr(import_module(f"workbench.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
