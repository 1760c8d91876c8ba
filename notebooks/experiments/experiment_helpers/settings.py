"""A notebook's parameters, and the stand-ins for the paper's resources that cannot be had."""

from pkgutil import resolve_name

from workbench import WorkbenchError, features, load_resources


def require_at_least(name: str, value: int, least: int) -> None:
    """Refuse a parameter that is too small."""
    if value < least:
        raise WorkbenchError(f"{name} must be a whole number of {least} or more, not {value!r}.")


def own_resources(sentiment: str, vectors: str, formality: str, tagger: str) -> features.Resources:
    """The resources that a notebook's parameters name. All but the first may be blank."""
    try:
        function = resolve_name(tagger) if tagger else None
    except (ImportError, AttributeError, ValueError):
        raise WorkbenchError(f"tagger must name a module:function, not {tagger!r}.") from None
    return load_resources(sentiment, vectors or None, function, formality or None)


def stand_ins(resources: features.Resources) -> str:
    """A sentence that names what stands in for the paper's resources."""
    own = {
        "our own tagger for TreeTagger": resources.tagger,
        "VADER for SO-CAL": resources.sentiment,
        "our own formality scores for the paper's": resources.formality,
        "vectors from 7 million words of mixed prose for ICWSM": resources.vectors,
    }
    return f"Stand-ins: {'; '.join(name for name in own if own[name] is None) or 'none'}."
