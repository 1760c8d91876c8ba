"""The figures of repetition. A new one is a file here and an entry in ``FIGURES``."""

from workbench.epanaphora import units as thesis_units
from workbench.epanaphora.candidate import Candidate, Epanaphora
from workbench.errors import require_choice
from workbench.repetition.figures.anadiplosis import Anadiplosis
from workbench.repetition.figures.antimetabole import Antimetabole
from workbench.repetition.figures.blocks import ClosingBlocks, OpeningBlocks
from workbench.repetition.figures.echo import Echo
from workbench.repetition.figures.epanalepsis import Epanalepsis
from workbench.repetition.figures.epistrophe import Epistrophe
from workbench.repetition.figures.epizeuxis import Epizeuxis
from workbench.repetition.figures.keyword import Keyword
from workbench.repetition.figures.polyptoton import Polyptoton
from workbench.repetition.figures.polysyndeton import Polysyndeton
from workbench.repetition.figures.refrain import Refrain
from workbench.repetition.figures.symploce import Symploce
from workbench.repetition.rule_scored import RuleScoredFigure
from workbench.text.model import Text

FIGURES: dict[str, type[Candidate]] = {
    kind.figure: kind
    for kind in (
        *(Epanaphora, Epistrophe, Symploce, Anadiplosis, Refrain, Echo),
        *(Epizeuxis, Epanalepsis, Polyptoton, Polysyndeton, Antimetabole, Keyword),
    )
}
# The figures of sentences, lines and clauses, which the model of intent judges.
JUDGED_FIGURES = [name for name, kind in FIGURES.items() if getattr(kind, "shows_intent", True)]
UNIT_FIGURES = tuple(
    name for name, kind in FIGURES.items() if not issubclass(kind, RuleScoredFigure)
)
# The classes that find two of those figures among whole stanzas or paragraphs.
_BLOCK_FIGURES = {kind.figure: kind for kind in (OpeningBlocks, ClosingBlocks)}
UNITS = (*thesis_units.UNITS, "stanza", "paragraph", "phrase")


def units_for(text: Text) -> tuple[str, ...]:
    """The units that suit a text's form."""
    return (*thesis_units.units_for(text), "stanza" if text.stanzas else "paragraph", "phrase")


def figure_called(name: str) -> str:
    """A figure's own name, from that or another by which critics know it."""
    own = next((own for own, kind in FIGURES.items() if name in kind.aliases), name)
    require_choice("figure", own, FIGURES)
    return own


def class_for(figure: str, unit: str) -> type[Candidate] | None:
    """The class that finds a figure among the members of a unit, or None if it has none there."""
    kind = _BLOCK_FIGURES.get(figure) if unit in OpeningBlocks.units else FIGURES[figure]
    return kind if kind and unit in kind.units else None
