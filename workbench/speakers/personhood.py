"""Which names and descriptions are people's, and not those of places, things or times."""

from collections.abc import Iterator
from functools import lru_cache
from math import log1p

from workbench.bundled import stored_table
from workbench.features.inquirer import inquirer_categories
from workbench.speakers.cast_model import log_odds
from workbench.speakers.names import Name
from workbench.speakers.vocabulary import PERSONS, TITLES
from workbench.text.tags import tag_lexicon
from workbench.text.words import word_set

_ROLES = ("subject", "addressed", "hearer", "place")
_MARKS = ("after the", "after a", "after of", "after to", "after with", "after in")
_MORE_MARKS = ("owner", "before who", "before a noun")
# In log-odds: what "said the fox" (or "the fox cried") and "the fox said" each add,
# and where an animal starts.
_AFTER_SAYING, _BEFORE_SAYING, _ANIMAL = 2.5, 0.8, -2
# To lose a speaker is worse than to keep a candidate who never speaks.
_FAINTEST = -1
_PRINTED = word_set(
    """times post gazette news journal mercury chronicle telegraph standard tribune courier mail
    advertiser review magazine bible gospel book"""
)
_RELATIVE, _MANY_USES = word_set("his her their other latter"), 10


def cues_of_noun(noun: str) -> Iterator[str]:
    """The word, its ending, and its categories in the General Inquirer."""
    noun = noun.rpartition("-")[2]
    yield from ("any", f"is {noun}", f"ends {noun[-2:]}", f"ends {noun[-3:]}")
    yield from inquirer_categories().get(noun, ["unlisted"])
    if noun in PERSONS or noun in TITLES:
        yield "listed as a person"


@lru_cache(maxsize=10_000)
def _odds_of_noun(noun: str) -> float:
    return log_odds("nouns", dict.fromkeys(cues_of_noun(noun), 1))


def cues_of_name(name: Name) -> dict[str, float]:
    """Its words, and shares of its uses, which mean the same in a page as in a novel."""
    uses, first, last = len(name.places) + 1, name.words[0], name.words[-1]
    is_word = last in tag_lexicon()
    return {
        "any": 1,
        "title": name.key.split()[0] in TITLES.keys() - {"st", "saint"},
        "first name": first in stored_table("first-names"),
        "several words": len(name.words) > 1,
        "word": is_word,
        "noun": is_word * _odds_of_noun(last) / 3,
        "plural": last.endswith("s") and last[:-1] in tag_lexicon(),
        "adjective": tag_lexicon().get(last.title()) == "JJ",
        "says": log1p(min(name.tags, name.marks["after saying"] + name.marks["before saying"])),
        "placed": log1p(name.marks["after in"])
        - log1p(name.roles["subject"] + name.roles["addressed"]),
        "he or she": min(1, 3 * name.pronouns.total() / uses),
        **{role: name.roles[role] / uses for role in _ROLES},
        **{mark: name.marks[mark] / uses for mark in _MARKS + _MORE_MARKS},
    }


def is_person(name: Name) -> bool:
    """Whether it could speak. A description must have a tag, and a thing's several, as in a fable.

    >>> is_person(Name("mrs hale")), is_person(Name("door", is_description=True, tags=1))
    (True, False)
    """
    if not name.is_description:
        is_likely = _is_said_to_speak(name) or log_odds("names", cues_of_name(name)) > _FAINTEST
        return is_likely and not _is_public_voice(name)
    if (noun := name.words[-1]) == "they":
        return name.tags > 0
    # In a long text, "the other" and "her father" are many people in turn, as "he" is.
    is_relative = name.words[0] in _RELATIVE and len(name.places) >= _MANY_USES
    if not name.tags or is_relative:
        return False
    odds = _odds_of_noun(noun)
    if "ANI" in inquirer_categories().get(noun, ()):
        odds = _ANIMAL
    odds += _AFTER_SAYING * (name.marks["after saying"] + name.marks["speaks aloud"])
    odds += _BEFORE_SAYING * name.marks["before saying"]
    return odds > 0


def _is_public_voice(name: Name) -> bool:
    """Whether it speaks only as a town or a paper does: "all Bath said", "the Times said"."""
    if name.title or name.roles["addressed"]:
        return False
    is_printed = name.words[-1] in _PRINTED and 2 * name.marks["after the"] > len(name.places)
    return is_printed or 0 < name.tags <= name.marks["after all"]


def _is_said_to_speak(name: Name) -> bool:
    """Whether tags are a fair share of its uses, as of "the Kettle" in a fairy tale."""
    says = min(name.tags, name.marks["after saying"] + name.marks["before saying"])
    return says > len(name.places) / 20
