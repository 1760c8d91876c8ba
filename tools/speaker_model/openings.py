"""An opening from LitBank, with its speakers in the same form as a novel's."""

from collections import Counter, defaultdict

from tools.speaker_model.litbank import opening
from tools.speaker_model.novels import Novel, Quotation
from workbench.speakers.cast import Character
from workbench.speakers.vocabulary import PRONOUNS


def marked_opening(title):
    """A character's name is LitBank's label, and their aliases are their proper names."""
    _, author, text, mentions, marked = opening(title)
    names, genders, tellers = defaultdict(set), Counter(), Counter()
    for start, end, entity, _, form in mentions:
        words = text.string[start:end]
        names[entity] |= {words} if form == "PROP" else set()
        genders[entity] += PRONOUNS.get(words.lower(), 0)
        if words == "I" and not any(each.start <= start < each.end for each in marked):
            tellers[entity] += 1
    cast = tuple(
        Character(name, tuple(sorted(names[name])), "mf"[genders[name] > 0] * bool(genders[name]))
        for name in sorted({each.speaker for each in marked})
    )
    quotations = [Quotation([(start + end) // 2], speaker, "") for start, end, speaker in marked]
    narrator = max(tellers, key=tellers.get, default="Narrator")
    return Novel(title, author, text, quotations, cast, narrator)
