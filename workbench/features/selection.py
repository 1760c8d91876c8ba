"""From a scholar's choice of features to their measures over a text."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

from workbench.errors import WorkbenchError, did_you_mean
from workbench.features.common_words import common_words, one_word
from workbench.features.custom import Feature, WordFeature
from workbench.features.dynamic import RANKINGS
from workbench.features.families import FAMILIES, FAMILY_OF, SETS, VERSE_ONLY
from workbench.features.measure import Measure
from workbench.features.prepared_text import PreparedText
from workbench.features.resources import Resources
from workbench.text.model import Text, counted
from workbench.text.tokens import Tokens, tokenize
from workbench.text.words import WORD_PATTERN, normal_word

Choice = str | Feature | Callable[[str], object]
Choices = Choice | Iterable[Choice]

_RANKED_VARIANT = re.compile(rf"(dynamic|general-inquirer):({'|'.join(RANKINGS)}):([1-9]\d{{0,3}})")
_COMMONEST = re.compile(r"common-words:([1-9]\d{0,3})")


def choice_list(choices: Choices) -> list[str | Feature]:
    """One choice or many as a list. A string may hold several names, parted by commas."""
    if isinstance(choices, str):
        return [*choices.lower().replace("_", "-").replace(",", " ").split()]
    if isinstance(choices, Feature):
        return [choices]
    if callable(choices):
        return [WordFeature(choices)]
    if isinstance(choices, Iterable) and not isinstance(choices, dict | bytes):
        return [item for choice in choices for item in choice_list(choice)]
    raise WorkbenchError(
        f"A feature is a name, a function or a lexicon(), not {type(choices).__name__}."
    )


@lru_cache(maxsize=2)
def _prepare(text: Text, resources: Resources) -> tuple[PreparedText, dict[str, list[Measure]]]:
    """The prepared text, and a cache of the families measured on it, for use with any window."""
    return PreparedText(tokenize(text), resources), {}


def _measures_named(name: str, text: Text, resources: Resources) -> list[Measure]:
    if name in SETS:
        return [
            measure for part in SETS[name] for measure in _measures_named(part, text, resources)
        ]
    if name in FAMILY_OF:
        return [m for m in _measures_named(FAMILY_OF[name], text, resources) if m.name == name]
    prepared, measured = _prepare(text, resources)
    if name in measured:
        return measured[name]
    if name in FAMILIES:
        measured[name] = FAMILIES[name].measure(prepared)
    elif variant := _RANKED_VARIANT.fullmatch(name):
        measured[name] = FAMILIES[variant[1]].measure(prepared, variant[2], int(variant[3]))
    elif commonest := _COMMONEST.fullmatch(name):
        measured[name] = common_words(prepared, int(commonest[1]))
    elif name.startswith("word:") and WORD_PATTERN.fullmatch(word := name.removeprefix("word:")):
        measured[name] = [one_word(prepared, normal_word(word))]
    else:
        variants = ["dynamic:tf-cl:500", "general-inquirer:tf-cl:50", "common-words:100"]
        known = [*SETS, *FAMILIES, *FAMILY_OF, *variants]
        raise WorkbenchError(
            f"There is no feature called {name!r}{did_you_mean(name, known)}; "
            f"the sets are {', '.join(SETS)}, and the families are {', '.join(FAMILIES)}."
        )
    return measured[name]


def measures_of(
    text: Text, choices: Choices, without: Choices = (), resources: Resources | None = None
) -> list[Measure]:
    """The chosen features, each once. A scholar's own replaces a built-in one of its name."""
    resources = resources or Resources()
    chosen = choice_list(choices)
    own = [item for item in chosen if isinstance(item, Feature)]
    left_out = {feature.name for feature in own}
    for item in choice_list(without):
        if not isinstance(item, str):
            raise WorkbenchError("without takes the names of features or families.")
        left_out |= {measure.name for measure in _measures_named(item, text, resources)}
    built_in = {
        measure.name: measure
        for item in chosen
        if isinstance(item, str)
        for measure in _measures_named(item, text, resources)
        if measure.name not in left_out
    }
    measures = [*built_in.values(), *(f.measure(_prepare(text, resources)[0]) for f in own)]
    if not measures:
        of_verse = text.form == "prose" and any(name in chosen for name in VERSE_ONLY)
        why = " (prose has no line breaks)" if of_verse else ""
        raise WorkbenchError(f"No feature is left to measure{why}; choose at least one.")
    return measures


class LaterMeasures(Sequence[Measure]):
    """Features that are not measured until one is wanted, so that the voices can be shown first."""

    def __init__(self, measure: Callable[[], list[Measure]]) -> None:
        self._measured = cache(measure)

    def __len__(self) -> int:
        return len(self._measured())

    def __getitem__(self, at: Any) -> Any:
        return self._measured()[at]


def require_room(tokens: Tokens, window: int) -> None:
    """Refuse a text that cannot hold a window on each side of a point."""
    if len(tokens) < 2 * window:
        most = len(tokens) // 2
        remedy = f"a window of {most} or less would do" if most else "give a longer text"
        raise WorkbenchError(
            f"{tokens.text.title!r} is too short for a window of {window}: it needs "
            f"{2 * window} tokens, found {counted(len(tokens), 'token')}; {remedy}."
        )
