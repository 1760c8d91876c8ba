"""The words and character trigrams that mark this text in particular (section 4.1)."""

from workbench.features.measure import Measure
from workbench.features.profile import Profile
from workbench.features.ranking import top_items


def _items(form: str) -> list[str]:
    if not form[0].isalnum():
        return []
    trigrams = (form[start : start + 3] for start in range(len(form) - 2))
    return [f"word:{form}", *(f"trigram:{t}" for t in trigrams if t.isalnum())]


def dynamic(profile: Profile, ranking: str = "tf-cl", count: int = 500) -> list[Measure]:
    """How often each of the best words and trigrams occurs."""
    tokens = profile.tokens
    measures = []
    for name, table in top_items(tokens, map(_items, tokens.lowered), ranking, count).items():
        kind, _, item = name.partition(":")
        plain = f"“{item}”" if kind == "word" else f"the letters “{item}”"
        measures.append(Measure(name, f"more of {plain}", f"less of {plain}", table, tokens.ids))
    return measures
