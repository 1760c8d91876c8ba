"""Pronouns by person (section 4.1)."""

from workbench.features.measure import Measure
from workbench.features.profile import Profile
from workbench.text.tags import without_clitic

PERSONS = {
    "first-person": "i me my mine myself we us our ours ourselves",
    "second-person": "you your yours yourself yourselves thou thee thy thine thyself ye",
    "third-person": "he him his himself she her hers herself it its itself "
    "they them their theirs themselves",
}


def pronouns(profile: Profile) -> list[Measure]:
    """How often the pronouns of each person occur, in contractions too."""
    hosts = [without_clitic(form) for form in profile.tokens.lowered]
    measures = []
    for name, listed in PERSONS.items():
        plain, words = name.replace("-", " "), set(listed.split())
        values = [host in words for host in hosts]
        measures.append(profile.of_types(name, f"more {plain}", f"less {plain}", values))
    return measures
