"""The likeliest teller of each paragraph, from all the evidence at once."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, starmap

import numpy as np

from workbench.arrays import Floats, Integers
from workbench.speakers.mentions import name_key
from workbench.speakers.tellers.candidates import Candidate, candidates_for, differ, may_be_one
from workbench.speakers.tellers.handovers import Handover
from workbench.speakers.tellers.narration import Narration
from workbench.speakers.tellers.signs import SAME_WRITER, Sign, quoting, signs_in
from workbench.text.letters import part_openings
from workbench.text.segments import ANOTHER_TELLER, NARRATOR, Clue

# What a change of teller costs, against the evidence below. Where the book says that the telling
# changes hands, it is a gain.
_ANYWHERE, _AT_PART, _AT_HINT, _AT_BOTH, _AT_BREAK, _WHERE_SAID = 12, 6, 7, 4, 3, -2
_HEADED, _UNDER_HEADING, _SIGNED, _ANSWERED, _CALLED = 25, 8, 6, 6, 1
_TOLD_OF, _IN_TAG = -1.5, -4
# For a narrator who says no "I": each token of narration, and each "I" in it.
_WITHOUT_AN_I, _WITH_AN_I, _MOST_FOR_PERSON = 1 / 60, -3, 3
_NAMELESS_COST, _LOOKED_AHEAD, _MANY_DOCUMENTS = 1e-4, 4, 3
# By the evidence that names the teller. These are not fitted: there are too few books.
_CONFIDENCE = {"heading": 0.95, "letter": 0.95, "title": 0.8, "signature": 0.9, "opening": 0.8}
_BY_CALLS, _BY_PERSON, _NOT_NAMED = 0.8, 0.8, 0.6
# How often somebody may be spoken of under their own heading. A confession may do so freely.
_MOST_TOLD_OF = {"title": 0, "letter": 1}
_HEADINGS = ("heading", "letter", "title")
# After the candidates come an "I" with no name, a second such, and a narrator who says no "I".
_NAMELESS, _ANOTHER, _IMPERSONAL = -3, -2, -1


def _ends(signs: Sequence[Sign], parts: Sequence[int], count: int) -> list[int]:
    """For each sign, the paragraph of the next part, heading, letter or closing."""
    edges = {sign.paragraph for sign in signs if sign.kind in (*_HEADINGS, "closing")}
    in_order = sorted({*edges, *parts, count})
    return [in_order[bisect_right(in_order, sign.paragraph)] for sign in signs]


def _one_for_each_letter(signs: Sequence[Sign], parts: Sequence[int]) -> list[Sign]:
    """The signs, where a letter is known by its heading if that names anybody."""
    kept: list[Sign] = []
    heading: Sign | None = None
    for sign in signs:
        if heading and bisect_right(parts, sign.paragraph) > bisect_right(parts, heading.paragraph):
            heading = None
        if sign.kind != "salutation":
            kept.append(sign)
            heading = sign if sign.kind in _HEADINGS else heading
        elif not heading or sign.paragraph - heading.paragraph > _LOOKED_AHEAD:
            kept += [] if heading and heading.name else [sign._replace(kind="letter")]
        elif not heading.name:
            kept[kept.index(heading)] = heading = sign._replace(
                paragraph=heading.paragraph, kind="letter"
            )
        else:
            kept[kept.index(heading)] = heading = heading._replace(signature=sign.signature)
    return kept


def _named_by_closings(signs: Sequence[Sign]) -> list[Sign]:
    """The signs, where "Marlow ceased" names whoever began the tale, and not who tells next."""
    named, opening = list(signs), None
    for at, sign in enumerate(signs):
        if sign.kind == "opening":
            opening = at
        elif sign.kind == "closing":
            if opening is not None and not signs[opening].name:
                named[opening] = signs[opening]._replace(name=sign.name)
            named[at], opening = sign._replace(name=""), None
    return named


def _borne_out(narration: Narration, signs: Sequence[Sign], parts: Sequence[int]) -> Iterator[Sign]:
    """The signs that the text bears out: "Ann's Story" may be about Ann, and not by her."""
    signs = _named_by_closings(_one_for_each_letter(signs, parts))
    ends = dict(zip(signs, _ends(signs, parts, len(narration.starts)), strict=True))

    def is_told_of(sign: Sign) -> bool:
        keys = {name_key(sign.name), *name_key(sign.name).split()[:1]} - {""}
        told = (at for key in keys for at in narration.narrated.get(key, ()))
        # A paragraph that is a heading names its teller, and does not tell of them.
        first = sign.paragraph + bool(sign.clue and sign.clue.span)
        times = sum(first <= at < ends[sign] for at in told)
        return not sign.signature and times > _MOST_TOLD_OF.get(sign.kind, times)

    named = [
        sign
        for sign in signs
        if sign.kind in _HEADINGS and (sign.name or sign.kind == "heading") and not is_told_of(sign)
    ]
    own = {sign for sign in named if narration.is_first_person(sign.paragraph, ends[sign])}
    # In a book of documents, some are too short or too formal to say "I".
    writers = [sign.name for sign in own if sign.name]
    has_documents = len(own) >= _MANY_DOCUMENTS and not all(starmap(may_be_one, pairwise(writers)))
    writer, is_open = "", False
    for sign in signs:
        at = sign.paragraph
        if sign.kind in _HEADINGS:
            if sign in own or (has_documents and (sign in named or not sign.name)):
                writer = writer if sign.name == SAME_WRITER else sign.name
                yield sign._replace(name=writer)
        elif sign.kind == "opening":
            is_own = any(narration.is_first_person(at, min(ends[sign], at + n)) for n in (1, 4, 20))
            is_open |= (is_own := is_own and not narration.opens_in_speech[at])
            yield sign if is_own else Sign(at, "hint")
        elif sign.kind == "closing":
            yield sign if is_open else sign._replace(kind="break")
            is_open = False
        elif sign.kind != "signature" or not narration.opens_in_speech[at]:
            yield sign


def _costs(count: int, signs: Sequence[Sign], parts: Sequence[int]) -> Floats:
    costs = np.full(count, float(_ANYWHERE))
    hints = [sign.paragraph for sign in signs if sign.kind == "hint"]
    costs[hints], costs[parts] = _AT_HINT, np.where(np.isin(parts, hints), _AT_BOTH, _AT_PART)
    # A heading vouches only for its own part.
    ends = zip(signs, _ends(signs, parts, count), strict=True)
    costs[[end for sign, end in ends if sign.kind in _HEADINGS and end < count]] = _AT_BOTH
    costs[[sign.paragraph for sign in signs if sign.kind == "break"]] = _AT_BREAK
    costs[[s.paragraph for s in signs if s.kind in (*_HEADINGS, "opening", "closing")]] = (
        _WHERE_SAID
    )
    return costs


def _evidence(
    narration: Narration, found: Sequence[Candidate], signs: Sequence[Sign], parts: Sequence[int]
) -> Floats:
    """For each paragraph and each teller, how much speaks for them."""
    count = len(narration.starts)
    evidence = np.zeros((count, len(found) - _NAMELESS))
    for own, candidate in zip(evidence.T, found, strict=False):
        for call in candidate.calls:
            weight = _ANSWERED if call.is_answered else _CALLED
            own[call.paragraph] = max(own[call.paragraph], weight)
        for against, places in ((_TOLD_OF, narration.narrated), (_IN_TAG, narration.tagged)):
            own += against * narration.counts(a for k in candidate.keys for a in places.get(k, ()))
    column_of = {sign: column for column, each in enumerate(found) for sign in each.signs}
    named_at = {sign.paragraph for sign in column_of}
    for sign, end in zip(signs, _ends(signs, parts, count), strict=True):
        column = column_of.get(sign, _ANOTHER)
        if sign.kind in _HEADINGS and (sign.name or sign.paragraph not in named_at):
            evidence[sign.paragraph, column] += _HEADED
            evidence[sign.paragraph : end, column] += _UNDER_HEADING
        elif sign.name:
            evidence[sign.paragraph, column] += _SIGNED
    evidence[:, [_NAMELESS, _ANOTHER]] -= _NAMELESS_COST, 2 * _NAMELESS_COST
    # An "I" may keep silent for chapters. Only a heading shows that someone else tells those.
    if any(s.kind in _HEADINGS for s in signs) or not narration.is_first_person(0, count):
        by_person = _WITHOUT_AN_I * narration.words + _WITH_AN_I * narration.first_persons
        evidence[:, _IMPERSONAL] = by_person.clip(-_MOST_FOR_PERSON, _MOST_FOR_PERSON)
    else:
        evidence[:, _IMPERSONAL] = -_HEADED
    return evidence


def best_path(evidence: Floats, costs: Floats) -> Integers:
    """The teller of each paragraph for which the evidence, less the cost of the changes, is most.

    This is Viterbi's algorithm. ``costs`` has the cost of any change just before each paragraph.

    >>> best_path(np.array([[3, 0], [0, 1], [3, 0], [0, 9]]), np.full(4, 2)).tolist()
    [0, 0, 0, 1]
    """
    tellers, scores = np.arange(evidence.shape[1]), evidence[0]
    came_from = np.zeros(evidence.shape, dtype=np.int64)
    for at in range(1, len(evidence)):
        best, second = np.argsort(-scores, kind="stable")[:2]
        others = np.where(tellers == best, second, best)
        changed = scores[others] - costs[at]
        came_from[at] = np.where(changed >= scores, others, tellers)
        scores = np.maximum(changed, scores) + evidence[at]
    path = [int(scores.argmax())]
    for at in range(len(evidence) - 1, 0, -1):
        path.append(came_from[at, path[-1]])
    return np.array(path[::-1])


class TellerSequence:
    """The tellers of one work in prose, apart from those of the tales that it quotes."""

    def __init__(self, narration: Narration) -> None:
        self._narration, self._text = narration, narration.parsed.words.tokens.text
        self._parts = part_openings(self._text)
        found = signs_in(narration)
        self.signs = list(_borne_out(narration, found, self._parts))
        self._signs_at: defaultdict[int, list[Sign]] = defaultdict(list)
        for sign in (sign for sign in self.signs if sign.kind not in ("hint", "signature")):
            self._signs_at[sign.paragraph].append(sign)
        self.candidates = candidates_for(
            narration, self.signs, sorted({*self._signs_at, *self._parts})
        )

    def _stretches(self) -> Iterator[tuple[int, int, int]]:
        """The first paragraph, the end and the teller's number of each stretch."""
        count = len(self._text.paragraphs)
        evidence = _evidence(self._narration, self.candidates, self.signs, self._parts)
        path = best_path(evidence, _costs(count, self.signs, self._parts))
        path[path >= len(self.candidates)] -= evidence.shape[1]
        for start, end in pairwise([0, *(np.flatnonzero(np.diff(path)) + 1).tolist(), count]):
            yield start, end, int(path[start])

    def _naming(self, number: int, start: int, end: int) -> tuple[float, Clue | None] | None:
        """How sure it is that a teller tells a stretch, and why, if anything there shows it."""
        if number < 0:
            return (
                (_BY_PERSON, Clue("told in the third person", None))
                if number == _IMPERSONAL
                else None
            )
        candidate = self.candidates[number]
        if signs := [sign for sign in candidate.signs if start <= sign.paragraph < end]:
            first = min(signs, key=lambda sign: sign.paragraph)
            return _CONFIDENCE[first.kind], first.clue
        if calls := [call for call in candidate.calls if start <= call.paragraph < end]:
            call = min(calls, key=lambda call: (not call.is_answered, call.paragraph))
            span = self._narration.parsed.words.tokens.characters(call.mention[:2])
            return _BY_CALLS, quoting(self._text, "“I” is called “{}”", span)
        return None

    def _earlier_name(self, candidate: Candidate, earlier: dict[str, Candidate | None]) -> str:
        """One narrator may have a new name in each chapter of their life, and is still one."""
        is_character = any(key in self._narration.tagged for key in candidate.keys)
        if candidate.signs or is_character or candidate.name in earlier:
            return candidate.name
        same = (
            name
            for name, other in reversed(earlier.items())
            if not (other and differ(self._narration, candidate, other))
        )
        return next(same, candidate.name)

    def handovers(self) -> list[Handover]:
        """Where the telling changes hands. The first is at the start."""
        if not self.candidates and all(s.kind not in ("opening", "heading") for s in self.signs):
            return [Handover(0)]
        handovers, earlier = list[Handover](), dict[str, Candidate | None]()
        for start, end, number in self._stretches():
            offset, signs = self._text.paragraphs[start][0] * bool(start), self._signs_at[start]
            kinds, naming = {sign.kind for sign in signs}, self._naming(number, start, end)
            is_headed, is_opened = not kinds.isdisjoint(_HEADINGS), "opening" in kinds
            is_new = is_headed or is_opened
            confidence, clue = naming or (_NOT_NAMED, None)
            clues = tuple(dict.fromkeys(filter(None, (clue, *(sign.clue for sign in signs)))))
            if number == _IMPERSONAL:
                name = NARRATOR
            elif naming:
                candidate = self.candidates[number]
                is_known = is_new or ("closing" in kinds and len(earlier) < 2)
                name = candidate.name if is_known else self._earlier_name(candidate, earlier)
                earlier.setdefault(name, candidate)
            elif handovers and handovers[-1].is_inner and not is_new:
                handovers.append(Handover(offset, "", clues=clues, resumes=handovers[-1].offset))
                continue
            else:
                name = ANOTHER_TELLER if start else NARRATOR
                earlier.setdefault(name, None)
            # Whoever has a heading of their own stands beside the other tellers.
            own = self.candidates[number].signs if naming and number >= 0 else None
            is_inner = is_opened or (own is not None and not any(s.kind in _HEADINGS for s in own))
            is_inner &= start > 0 and (is_opened or name != handovers[0].name)
            handovers.append(Handover(offset, name, confidence, clues, is_inner))
        return handovers
