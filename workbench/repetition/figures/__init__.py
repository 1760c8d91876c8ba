"""The figures of repetition. A new one is a file here and an entry in ``FIGURES``."""

from collections.abc import Collection

from workbench.epanaphora.candidate import DEFAULT_MAX_GAP, Candidate, Epanaphora
from workbench.epanaphora.paragraphs import paragraphs_of
from workbench.errors import require_choice
from workbench.repetition.figures.anadiplosis import Anadiplosis
from workbench.repetition.figures.epistrophe import Epistrophe
from workbench.repetition.figures.symploce import Symploce
from workbench.text.model import Text

FIGURES: dict[str, type[Candidate]] = {
    kind.figure: kind for kind in (Epanaphora, Epistrophe, Symploce, Anadiplosis)
}


def figure_called(name: str) -> str:
    """A figure's own name, from that or another by which critics know it."""
    own = next((own for own, kind in FIGURES.items() if name in kind.aliases), name)
    require_choice("figure", own, FIGURES)
    return own


def candidates_in(
    text: Text, units: Collection[str], max_gap: int | None = DEFAULT_MAX_GAP
) -> list[Candidate]:
    """Every candidate in a text, paragraph by paragraph for each unit in turn."""
    return [
        candidate
        for unit in units
        for paragraph in paragraphs_of(text, unit)
        for kind in FIGURES.values()
        for candidate in kind.search(paragraph, max_gap)
    ]
