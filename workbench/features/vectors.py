"""Word vectors by latent semantic analysis of a word-by-document matrix."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from workbench.arrays import Floats
from workbench.bundled import TABLES
from workbench.errors import WorkbenchError
from workbench.files.writing import as_path, write_file

DIMENSIONS = 20
DOCUMENT_WORDS = 250
_FEWEST_DOCUMENTS_OF_A_WORD = 2
_VERSION = 1


@dataclass(frozen=True, eq=False, repr=False)
class Vectors:
    """A vector of length 1 for each word. Make them with ``build_vectors``."""

    words: list[str]
    matrix: Floats
    name: str

    @cached_property
    def rows(self) -> dict[str, int]:
        """Each word's row of the matrix."""
        return {word: row for row, word in enumerate(self.words)}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the vectors to a file, which ``vectors=`` and ``--vectors`` then accept."""
        words = np.frombuffer("\n".join(self.words).encode(), dtype=np.uint8)
        packed, matrix = BytesIO(), self.matrix.astype(np.float16)
        np.savez_compressed(packed, version=_VERSION, words=words, matrix=matrix)
        write_file(path, packed.getvalue())

    def __repr__(self) -> str:
        return f"<Vectors: {len(self.words):,} words, {self.matrix.shape[1]} dimensions>"


def load_vectors(path: str | os.PathLike[str]) -> Vectors:
    """Vectors that ``Vectors.save`` wrote."""
    try:
        with as_path(path).open("rb") as file:
            stored = np.load(file)
            version, words, matrix = int(stored["version"]), stored["words"], stored["matrix"]
    except OSError as error:
        raise WorkbenchError(f"{path} cannot be opened: {error.strerror}.") from None
    except (ValueError, LookupError, EOFError, BadZipFile):
        raise WorkbenchError(f"{path} is not a file of vectors from build_vectors().") from None
    if version > _VERSION:
        raise WorkbenchError(f"{path} was written by a later Style Workbench; upgrade to read it.")
    return Vectors(words.tobytes().decode().split("\n"), matrix.astype(float), Path(path).name)


@cache
def default_vectors() -> Vectors:
    """The vectors that ship with the package."""
    return load_vectors(TABLES / "lsa.npz")


def cut_into_documents(words: list[str], size: int = DOCUMENT_WORDS) -> list[list[str]]:
    """Passages of about equal length, so that a long book does not count as one context."""
    count = max(1, round(len(words) / size))
    return [words[len(words) * i // count : len(words) * (i + 1) // count] for i in range(count)]


def fit_vectors(documents: Iterable[list[str]], dimensions: int = DIMENSIONS) -> Vectors:
    """The leading singular vectors of the log counts of each word in each document."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    counter = CountVectorizer(analyzer=list, dtype=np.float32)
    counts = counter.fit_transform(documents).T.tocsr().log1p()
    common = counts.getnnz(axis=1) >= _FEWEST_DOCUMENTS_OF_A_WORD
    if min(common.sum(), counts.shape[1]) <= dimensions:
        raise WorkbenchError(
            f"The corpus is too small for {dimensions} dimensions; give at least "
            f"{(dimensions + 1) * DOCUMENT_WORDS:,} words of varied text, and far more if you can."
        )
    left, strengths, _ = randomized_svd(counts[common], dimensions, n_iter=20, random_state=0)
    # Rounded as they are stored, so that saved vectors give the same results as fresh ones.
    matrix = normalize(left * strengths).astype(np.float16).astype(float)
    return Vectors(counter.get_feature_names_out()[common].tolist(), matrix, "own corpus")
