"""The thesis's three sets of constraints, named for their sections."""

from collections.abc import Callable
from typing import NamedTuple

from workbench.epanaphora.instance_attributes import Attributes


class Verdict(NamedTuple):
    """Whether an instance was kept as intentional, and the rule that decided."""

    kept: bool
    rule: str


_Rule = tuple[Verdict, Callable[[Attributes, bool], bool]]
_LONG_UNIT_WORDS = 10
_WEAK_OPENINGS = ("article", "conditional")


def _drop(rule: str, applies: Callable[[Attributes], bool]) -> _Rule:
    return Verdict(False, rule), lambda attributes, in_list: applies(attributes)


_PAIR = _drop("only two members", lambda a: a.width == 2)
_ARTICLE = _drop("opens with an article", lambda a: a.category == "article")
_LONG_UNITS = _drop(
    f"median length of {_LONG_UNIT_WORDS} words or more",
    lambda a: a.length_median >= _LONG_UNIT_WORDS,
)
_KEEP_THE_REST: _Rule = Verdict(True, "no rule discards it"), lambda attributes, in_list: True

# The first rule that applies decides.
CONSTRAINTS: dict[str, list[_Rule]] = {
    "5.1.4": [
        _drop("median n-gram of 1", lambda a: a.ngram_median <= 1),
        _PAIR,
        _drop("median gap above 0", lambda a: a.gap_median > 0),
        _LONG_UNITS,
        _ARTICLE,
        _KEEP_THE_REST,
    ],
    "5.2.1": [
        _drop("minimum n-gram of 1", lambda a: a.ngram_min <= 1),
        _drop(
            "one shared word after an article or conditional",
            lambda a: a.category in _WEAK_OPENINGS and a.ngram_min <= 2,
        ),
        _PAIR,
        _drop("maximum gap above 0", lambda a: a.gap_max > 0),
        _LONG_UNITS,
        _drop("opens with a conjunction", lambda a: a.category == "conjunction"),
        _KEEP_THE_REST,
    ],
    "5.3": [
        (Verdict(True, "all end in ? or !"), lambda a, _: a.terminator in ("?", "!", "?!")),
        _drop("n-gram of 1", lambda a: a.ngram_min <= 1),
        _ARTICLE,
        _drop("median gap above 1", lambda a: a.gap_median > 1),
        _LONG_UNITS,
        (Verdict(False, "entries of a list"), lambda _, in_list: in_list),
        (Verdict(True, "even lengths"), lambda a, _: a.even_lengths),
        _drop("no rule selects it", lambda a: True),
    ],
}


def apply_constraints(name: str, attributes: Attributes, in_list: bool) -> Verdict:
    """The verdict of the first rule that applies, in the named set of constraints."""
    return next(verdict for verdict, applies in CONSTRAINTS[name] if applies(attributes, in_list))
