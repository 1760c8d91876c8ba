"""The few sentences on which a page, the explorer and a command open. Each leads to its evidence.

A sentence for which nothing was found is left out. What a model proposes is said with a doubt, and
what an edition or the scholar gives is not.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from workbench.display.entries import SHORT_LIST, chief_entries, is_keyword, ranks_of, wording
from workbench.display.free_indirect import LIKELY, shares_of
from workbench.display.phrases import percent
from workbench.display.speakers import (
    VoiceShare,
    switches_by_work,
    unmarked_switches,
    voices_by_share,
)
from workbench.display.tellers import Teller, tellers_of
from workbench.repetition.findings import RepetitionFindings, RepetitionSettings
from workbench.repetition.search import Repetition
from workbench.text.citations import excerpt, shortened
from workbench.text.model import Text, counted
from workbench.text.segments import NARRATOR, UNNAMED, Segment
from workbench.voices.segmentation import Segmentation
from workbench.voices.switches import Switch

_NAMED, _MOST_TELLERS, _MOST_KEYWORDS, _LONGEST_NAME = 3, 4, 3, 44
# The share of its tokens that are "I", from which narration is plainly in the first person.
_FIRST_PERSON = 0.005
_LESSER_MIND, _PRONOUNS = 0.25, ("he", "she", "they")


class Link(NamedTuple):
    """Some words that lead to evidence, and a ``note`` to follow them in brackets.

    A page leads to the ``anchor``, the explorer sends the ``message``, and where nothing can be
    clicked the ``citation`` joins the note.
    """

    words: str
    anchor: str
    message: dict[str, object]
    note: str = ""
    citation: str = ""

    def __str__(self) -> str:
        aside = "; ".join(filter(None, [self.note, self.citation]))
        return f"{self.words} ({aside})" if aside else self.words


Pieces = list[str | Link]


class Headline(NamedTuple):
    """A topic, and a sentence or two on it."""

    topic: str
    pieces: Pieces

    @property
    def sentence(self) -> str:
        """The words alone, with citations."""
        return "".join(map(str, self.pieces))


def _series(items: Sequence[str | Link]) -> Pieces:
    """Some items with commas, and "and" before the last.

    >>> "".join(_series(["a", "b", "c"]))
    'a, b and c'
    """
    joints = [*[", "] * (len(items) - 2), " and "][: len(items) - 1]
    return [*chain.from_iterable(zip(items, joints, strict=False)), items[-1]]


def _are(count: int) -> str:
    return "is" if count == 1 else "are"


def _name(voice: str) -> str:
    """A pronoun that stands for a name is quoted, or it would be read as part of the sentence."""
    if voice == NARRATOR:
        return "the narrator"
    return f"“{voice}”" if voice in _PRONOUNS else shortened(voice, _LONGEST_NAME)


def _cited(text: Text, offset: int) -> str:
    """The shortest citation that can stand in a sentence: "line 347", "1.3.51"."""
    short = text.cite(offset)
    return short if short == text.place(offset) else f"{text.line_noun} {short}"


def _opening_words(text: Text, offset: int, limit: int = 32) -> str:
    line_end = text.lines[text.line_at(offset) - 1][1]
    words = excerpt(text, offset, limit) if line_end - offset > limit else ""
    words = words or " ".join(text.string[offset:line_end].split())
    return "“" + words.strip("\"'“”‘’,;:— ") + "”"


def teller_link(text: Text, teller: Teller) -> Link:
    """A teller, leading to where they begin or to a list of their turns."""
    first = teller.first
    within = f", within {_name(first.within)}’s telling" if first.within else ""
    note, citation = percent(teller.share) + within, f"from {_cited(text, first.first)}"
    message: dict[str, object] = {"list": "Tellers", "only": first.teller}
    return Link(_name(first.teller), f"telling-{first.number}", message, note, citation)


def voice_link(voices: Segmentation, voice: VoiceShare) -> Link:
    """A speaker or a manner, leading to its portrait."""
    text, first = voices.text, voices.tokens.characters(voices.tokens.within(voice.span))[0]
    note = percent(voice.share)
    note += "" if voice.is_person else f", {_opening_words(text, first, 26)}"
    anchor, message = f"voice-{voices.names.index(voice.name)}", {"voice": voice.name}
    citation = "" if voice.is_person else f"from {_cited(text, first)}"
    return Link(_name(voice.name), anchor, {**message, "place": first}, note, citation)


def mind_link(text: Text, passages: Sequence[Segment]) -> Link:
    """The character of some free indirect passages, leading to the likeliest or to their list."""
    best = max(passages, key=lambda each: (each.chance or 0) * (each.confidence or 0))
    return Link(
        _name(str(best.voice)),
        f"indirect-{best.start}",
        {"list": "Free indirect", "only": best.voice},
        counted(len(passages), "passage"),
        f"as at {_cited(text, best.start)}",
    )


def return_link(repetition: Repetition, rank: int) -> Link:
    """A repetition, leading to its entry. ``rank`` counts from 1."""
    text, note = repetition.text, f"×{repetition.width:,}"
    words = f"“{shortened(wording(repetition), 46)}”"
    citation = f"from {_cited(text, repetition.spans[0][0])}"
    if len(text.works) > 1:
        works = (part for part in text.parts_at(repetition.spans[0][0]) if part.is_work)
        note += "".join(f", in {shortened(part.name, _LONGEST_NAME)}" for part in works)
        citation = f"from {text.line_noun} {repetition.printed_line}"
    # The first use of a key word is no more to the point than any other.
    citation *= not is_keyword(repetition)
    return Link(words, f"repetition-{rank}", {"repetition": rank - 1}, note, citation)


def _switch_link(text: Text, switch: Switch) -> Link:
    words, place = _opening_words(text, switch.offset), _cited(text, switch.offset)
    return Link(words, f"switch-{switch.rank}", {"switch": switch.offset}, place)


def _who_tells(voices: Segmentation) -> Pieces:
    text, tokens, is_volume = voices.text, voices.tokens, len(voices.text.works) > 1
    # The narrators of a volume's works are not one person.
    tellers = [t for t in tellers_of(voices) if not (is_volume and t.first.teller == NARRATOR)]
    if tellers:
        tellers.sort(key=lambda teller: -teller.share)
        listed: Pieces = [teller_link(text, each) for each in tellers[:_MOST_TELLERS]]
        if more := len(tellers) - len(listed):
            listed.append(Link(counted(more, "other"), "tellings", {"list": "Tellers"}))
        is_found = any(each.source == "model" for each in voices.tellings)
        verb = "seems to be told" if is_found else "is told"
        return [f"{'Some of it' if is_volume else 'It'} {verb} by ", *_series(listed), "."]
    narration = [part for part in voices.segments if part.kind == "narration"]
    if is_volume or not narration:
        return []
    ranges = tokens.starts.searchsorted([part.span for part in narration]).tolist()
    is_i = (tokens.ids == tokens.types.index("I")) if "I" in tokens.types else tokens.ids < 0
    size, uses = sum(b - a for a, b in ranges), sum(int(is_i[a:b].sum()) for a, b in ranges)
    person = "speaks as “I”" if uses >= _FIRST_PERSON * size else "seldom or never says “I”"
    first, teller = int(tokens.starts.take(ranges[0][0], mode="clip")), voices.tellers[0]
    narrator = Link(
        "one narrator" if teller == NARRATOR else _name(teller),
        f"line-{text.line_at(first)}",
        {"voice": narration[0].voice, "place": first},
        f"narration is {percent(size / len(tokens))} of the text",
    )
    is_found = voices.tellings[0].source == "model"
    return ["We find " if is_found else "It is told by ", narrator, f", who {person}."]


def _who_speaks(voices: Segmentation) -> Pieces:
    shares = voices_by_share(voices)
    known = [each for each in shares if each.name != UNNAMED][:_NAMED]
    has_people = any(each.is_person for each in known)
    if not has_people and len(known) < 2:
        return []
    first, *others = (voice_link(voices, each) for each in known)
    first = first._replace(note=first.note.replace("%", "% of the text", 1))
    is_narrated = any(each.kind == "narration" for each in voices.segments)
    if voices.is_from_edition:
        corrected = ", with the reader’s corrections" * bool(voices.asked.corrections)
        aside = " and narration aside" * is_narrated
        pieces: Pieces = [f"As the edition marks them{corrected}{aside}, ", first, " says most"]
    elif has_people:
        pieces = ["Narration aside, " if is_narrated else "Of those we name, ", first]
        pieces.append(" seems to say most")
    else:
        manners = sum(not each.is_person and each.name != UNNAMED for each in shares)
        pieces = [f"We hear {manners} manners of speech. ", first, " has most"]
    pieces += [", then ", *_series(others), "."] if others else ["."]
    if shares[0].name == UNNAMED:
        pieces.append(f" More still, {percent(shares[0].share)}, we can give to no voice.")
    if not all(each.is_person for each in known):
        pieces.append(" A voice named by a letter is a manner of speech, not a person.")
    return pieces


def _voices_of_volume(voices: Segmentation) -> Pieces:
    text, works = voices.text, switches_by_work(voices)
    if voices.settings["top"]:
        # The switches that were left out cannot be counted.
        return []
    if not works:
        return [f"We find no change of voice within any of its {len(text.works):,} works."]
    links = [
        Link(
            shortened(work.name, _LONGEST_NAME),
            f"switch-{own[0].rank}",
            {"switch": own[0].offset},
            counted(len(own), "switch", "switches"),
            f"from {text.line_noun} {own[0].printed_line}",
        )
        for work, own in works[:_NAMED]
    ]
    some = "each" if len(works) == len(text.works) else f"{len(works):,}"
    opening = f"The voice seems to change within {some} of its {len(text.works):,} works"
    return [opening + (", most in " if len(works) > 1 else ": "), *_series(links), "."]


def minds_of(voices: Segmentation) -> list[list[Segment]]:
    """Each character's free indirect passages, from the one with most words.

    A character is left out unless one passage is likely to be such, and likely to be theirs. So is
    one with far less than the first, since a passage often goes to the person who is thought about.
    """
    is_volume = len(voices.text.works) > 1
    minds = [
        (own, np.count_nonzero(is_own))
        for name, (own, is_own) in shares_of(voices).items()
        # In a volume, "she" is somebody else in each story.
        if name != UNNAMED and not (is_volume and name in _PRONOUNS)
        if any(min(each.chance or 0, each.confidence or 0) >= LIKELY for each in own)
    ]
    return [
        own
        for own, words in minds
        if words >= _LESSER_MIND * minds[0][1] or any(each.source == "scholar" for each in own)
    ]


def _whose_mind(voices: Segmentation) -> Pieces:
    if not (passages := voices.free_indirect):
        return []
    every = Link(
        f"{counted(len(passages), 'passage')} of free indirect discourse",
        "free-indirect",
        {"list": "Free indirect"},
    )
    doubtful = sum((each.chance or 0) < LIKELY for each in passages)
    if not (minds := minds_of(voices)[:_NAMED]):
        return ["We find ", every, ", but none that is likely to be any one character’s."]
    is_found = any(each.source == "model" for own in minds for each in own)
    verb, links = (
        "seems to take" if is_found else "takes",
        (mind_link(voices.text, m) for m in minds),
    )
    pieces = [f"The narration {verb} on the voice of ", *_series([*links]), "."]
    return pieces + (
        [" Of ", every, f", {doubtful:,} {_are(doubtful)} doubtful."] if doubtful else []
    )


def _unmarked(voices: Segmentation) -> Pieces:
    if not (switches := unmarked_switches(voices)):
        return []
    shown = sorted(switches[:_NAMED], key=lambda switch: switch.offset)
    links = _series([_switch_link(voices.text, switch) for switch in shown])
    is_given = all(each.strength == 1 for each in switches)
    opening = f"With no quotation mark, the voice {'changes' if is_given else 'seems to change'}"
    doubtful = sum(each.confidence != "high" for each in switches)
    ending = f". Of these, {doubtful:,} {_are(doubtful)} doubtful." if doubtful else "."
    if doubtful == len(switches):
        ending = ", but that is doubtful." if doubtful == 1 else ", but each is doubtful."
    is_cut = bool(voices.settings["top"])
    if len(switches) == len(shown):
        return [f"{opening}{', as' * is_cut} at ", *links, ending]
    count = Link(f"{len(switches):,} times", "unmarked", {"list": "Unmarked switches"})
    return [f"{opening} {'at least ' * is_cut}", count, ", as at ", *links, ending]


def _of_voices(voices: Segmentation) -> Iterator[Headline]:
    if not voices.names:
        peaks = [_switch_link(voices.text, each) for each in voices.strongest(_NAMED)]
        caution = ". But the curve has peaks even in a text of one voice."
        said = ["It differs most at ", *_series(peaks), caution] if peaks else []
        yield Headline("Style", said or ["The curve has no peak."])
        return
    yield Headline("Who tells", _who_tells(voices))
    if len(voices.text.works) > 1:
        yield Headline("Voices", _voices_of_volume(voices))
    elif len(voices.segments) > 1:
        yield Headline("Who speaks most", _who_speaks(voices))
    else:
        yield Headline("Voices", ["We find no switch: one voice throughout."])
    yield Headline("Whose mind", _whose_mind(voices))
    yield Headline("Unmarked changes", _unmarked(voices))


def _is_narrowed(found: RepetitionFindings) -> bool:
    """Whether settings may have left out something that the usual search lists."""
    asked, usual = found.asked, RepetitionSettings()
    is_usual = (asked.figures, asked.limits, asked.judge) == (usual.figures, usual.limits, "model")
    return bool(not is_usual or asked.units or asked.top or asked.least_score > usual.least_score)


def _what_returns(found: RepetitionFindings) -> Pieces:
    leading = chief_entries(found, SHORT_LIST if len(found.text.works) == 1 else _NAMED)
    firsts = {each.words: each for each in reversed(leading)}
    if not (chief := [each for each in leading if firsts[each.words] is each][:_NAMED]):
        return [f"We find no repetition{' with these settings' * _is_narrowed(found)}."]
    ranks = ranks_of(found)
    links = _series([return_link(each, ranks[each]) for each in chief])
    if len(found) == len(chief):
        return [*links, "."]
    listed = counted(len(found), "candidate" if found.settings["all"] else "repetition")
    every = Link(listed, "repetitions", {"list": "Repetitions"})
    pieces: Pieces = ["Of the ", every, " listed"] if _is_narrowed(found) else ["Of ", every]
    if len(found.text.works) > 1:
        return [*pieces, ", taking each work in turn, the most prominent are ", *links, "."]
    pieces += [", the most prominent are ", *links, "."]
    # Key words and phrases compete for the first places, and a reader wants to hear of both.
    wants_keywords = 2 * sum(map(is_keyword, chief)) < len(chief)
    named = {each.words for each in chief}
    others = [r for r in ranks if is_keyword(r) == wants_keywords and r.words not in named]
    if others := others[: _MOST_KEYWORDS if wants_keywords else _NAMED - 1]:
        kind = "key words" if wants_keywords else "the other figures"
        links = _series([return_link(each, ranks[each]) for each in others])
        pieces += [f" Among {kind}, ", *links, f" come{'s' * (len(others) == 1)} next."]
    return pieces


def headlines(voices: Segmentation | None, found: RepetitionFindings | None) -> list[Headline]:
    """What can be said of a text from either result, or from both."""
    said = [*_of_voices(voices)] if voices else []
    said += [] if found is None else [Headline("What returns", _what_returns(found))]
    return [each for each in said if each.pieces]
