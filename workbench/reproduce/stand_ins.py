"""The parts of the paper's method that cannot be had, and that a scholar may supply."""

from dataclasses import replace
from pkgutil import resolve_name

from workbench.api.own_features import lexicon, resources_of
from workbench.errors import WorkbenchError
from workbench.features.resources import Resources


def own_resources(sentiment: str, vectors: str, formality: str, tagger: str) -> Resources:
    """From a notebook's parameters, of which all but the first may be blank."""
    try:
        function = resolve_name(tagger) if tagger else None
    except (ImportError, AttributeError, ValueError):
        raise WorkbenchError(f"tagger must name a module:function, not {tagger!r}.") from None
    resources = resources_of(sentiment, vectors or None, function)
    return replace(resources, formality=lexicon(formality) if formality else None)


def stand_ins(resources: Resources) -> str:
    """A sentence that names what stands in for the paper's resources."""
    own = {
        "a word look-up for TreeTagger": resources.tagger,
        "VADER for SO-CAL": resources.sentiment,
        "our own formality scores for the paper's": resources.formality,
        "vectors from 7 million words of mixed prose for ICWSM": resources.vectors,
    }
    return f"Stand-ins: {'; '.join(name for name in own if own[name] is None) or 'none'}."
