"""Which of the cast each teller is, and by what other names they are called."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from workbench.speakers.cast import TELLER, Character, names_of_narrator, people_of
from workbench.speakers.mentions import name_key
from workbench.speakers.names import Name, names_in
from workbench.speakers.parsing import ParsedText
from workbench.speakers.tellers.handovers import Handover, nested_tellings
from workbench.text.model import Span
from workbench.text.segments import ANOTHER_TELLER, NARRATOR, innermost


def answering_names(parsed: ParsedText, stretches: Sequence[Span]) -> list[Name]:
    """The names to which "I" answers in some stretches of characters, the commonest first."""
    words, mentions, contexts = parsed.words, [], []
    for span in map(words.tokens.within, stretches):
        first, last = (bisect_left(parsed.mentions, at, key=lambda m: m.start) for at in span)
        mentions += parsed.mentions[first:last]
        first, last = (bisect_left(parsed.contexts, at, key=lambda c: c.speech[0]) for at in span)
        contexts += parsed.contexts[first:last]
    held = {mention.start for mention in mentions}
    contexts = [c for c in contexts if not c.tagged_speaker or c.tagged_speaker.start in held]
    return names_of_narrator(names_in(words, mentions, contexts).values()) if contexts else []


def _stretches_by_teller(handovers: Sequence[Handover], length: int) -> dict[str, list[Span]]:
    stretches = defaultdict(list)
    for stretch in innermost(nested_tellings(handovers, length)):
        stretches[str(stretch.voice)].append(stretch.span)
    return stretches


def identified(
    parsed: ParsedText,
    handovers: Sequence[Handover],
    listed: Sequence[Character],
) -> tuple[list[Handover], tuple[Character, ...]]:
    """The handovers with one name for each teller, and the listed cast with the tellers added."""
    stretches = _stretches_by_teller(handovers, len(parsed.words.tokens.text.string))
    written = {name_key(name): name for name in stretches if name not in (NARRATOR, ANOTHER_TELLER)}
    # A name from a heading counts as a person's, however seldom the text itself uses it.
    names = parsed.names | {
        key: replace(own, tags=own.tags + 1)
        for key in written
        for own in [parsed.names.get(key, Name(key))]
    }
    people = people_of(names, listed, has_one_teller=False)
    number_of = {name.key: number for number, each in enumerate(people) for name in each.names}

    answering = {name: answering_names(parsed, spans) for name, spans in stretches.items()}
    numbers: dict[str, int] = {}
    for name in stretches:
        keys = [name_key(name)] if name_key(name) in written else [n.key for n in answering[name]]
        known = (number_of[key] for key in keys if key in number_of)
        is_listed_as_narrator = name == NARRATOR and people[TELLER].is_listed
        if (number := TELLER if is_listed_as_narrator else next(known, None)) is not None:
            numbers[name] = number

    # A person is shown as the scholar calls them, or else by the name under which they tell most.
    told = Counter({name: sum(b - a for a, b in stretches[name]) for name in numbers})
    given = {each.name for each in handovers if each.source == "scholar"}
    cast, shown, taken = {each.name: each for each in listed}, dict[int, str](), {*numbers.values()}
    for name in sorted(numbers, key=lambda name: (name not in given, -told[name])):
        person = people[numbers[name]]
        is_own = name_key(name) in written and not person.is_listed
        own = shown.setdefault(numbers[name], name if is_own else person.character.name)
        called = [number_of[n.key] for n in answering[name] if n.key in number_of]
        same = [people[at] for at in called if at not in taken and not people[at].is_listed]
        taken.update(called)
        _, aliases, gender = cast.get(own, Character(own))
        more = (
            alias for p in (person, *same) for alias in (p.character.name, *p.character.aliases)
        )
        by_key = {name_key(alias): alias for alias in reversed([*aliases, *more])}
        by_key.pop(name_key(own), None)
        cast[own] = Character(own, tuple(reversed(by_key.values())), gender)
    renamed = {name: shown[number] for name, number in numbers.items()}
    if ANOTHER_TELLER in stretches and ANOTHER_TELLER not in renamed:
        cast[ANOTHER_TELLER] = Character(ANOTHER_TELLER)
    return [h._replace(name=renamed.get(h.name, h.name)) for h in handovers], tuple(cast.values())
