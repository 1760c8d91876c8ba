"""The parts of the paper's method that cannot be had, and that a scholar may supply."""

from dataclasses import dataclass
from pkgutil import resolve_name

from workbench.api.own_features import lexicon
from workbench.errors import WorkbenchError, require_choice
from workbench.features.custom import Lexicon
from workbench.features.measure import Measure
from workbench.features.profile import Resources, Tagger
from workbench.features.selection import measures_of
from workbench.features.sentiment import SENTIMENTS
from workbench.features.vectors import load_vectors
from workbench.text.model import Text


@dataclass(frozen=True)
class Ingredients:
    """Resources, and a formality lexicon to use in place of ours."""

    resources: Resources
    formality: Lexicon | None

    def measures(self, text: Text, features: str) -> list[Measure]:
        """Some features of a text."""
        chosen = measures_of(text, features, (), self.resources)
        if self.formality and any(measure.name == "formality" for measure in chosen):
            return measures_of(text, [features, self.formality], (), self.resources)
        return chosen

    def stand_ins(self) -> str:
        """A sentence that names what stands in for the paper's resources."""
        used = {
            "a pattern tagger for TreeTagger": self.resources.tagger is None,
            "VADER for SO-CAL": self.resources.sentiment == "vader",
            "our own formality scores for the paper's": self.formality is None,
            "vectors from 7 million words of mixed prose for ICWSM": self.resources.vectors is None,
        }
        return (
            f"Stand-ins: {'; '.join(name for name, is_used in used.items() if is_used) or 'none'}."
        )


def _tagger(name: str) -> Tagger:
    try:
        function: Tagger = resolve_name(name)
    except (ImportError, AttributeError, ValueError):
        raise WorkbenchError(
            f"tagger must name a function as module:function, not {name!r}."
        ) from None
    return function


def ingredients_of(sentiment: str, vectors: str, formality: str, tagger: str) -> Ingredients:
    """From a notebook's parameters, of which all but the first may be blank."""
    require_choice("sentiment", sentiment, SENTIMENTS)
    resources = Resources(
        sentiment, load_vectors(vectors) if vectors else None, _tagger(tagger) if tagger else None
    )
    return Ingredients(resources, lexicon(formality, "formality") if formality else None)
