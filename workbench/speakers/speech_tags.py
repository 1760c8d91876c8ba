"""The people whom the narration sets beside each speech: in its tag, or acting before or after."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from workbench.speakers.mentions import Mention
from workbench.text.model import Span
from workbench.text.saying import ARTICLES, SAYING
from workbench.text.token_lists import PAUSES, STOPS, TokenLists
from workbench.text.words import word_set

SLOTS = ("tag", "lead", "hearer", "before", "opener", "after", "prior", "prior-first", "next")
_NEW_CLAUSE = word_set(
    """and but for or so as when while which then at on upon with to ; until till before after
    though if because where that"""
)
_NEAR_VERB, _LONGEST_SENTENCE = 4, 120


class Setting(NamedTuple):
    """A speech, the mention in each of its slots, and the tokens of its tag, which may be none.

    A ``tag`` follows the speech and a ``lead`` runs into it. ``opener``, ``before`` and ``after``
    act in its paragraph, and the ``prior`` and ``next`` in the narration around that.
    """

    speech: Span
    slots: dict[str, Mention]
    tag: Span
    opens_turn: bool

    @property
    def sayer(self) -> Mention | None:
        """Whoever the tag says is speaking."""
        return self.slots.get("tag") or self.slots.get("lead")


class _Narration:
    def __init__(self, words: TokenLists, mentions: Sequence[Mention]) -> None:
        self.words, self.mentions, self._starts = words, mentions, [m.start for m in mentions]

    def within(self, start: int, end: int, role: str = "") -> list[Mention]:
        found = self.mentions[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        return [mention for mention in found if role in ("", mention.role)]

    def tag_after(self, end: int, limit: int) -> tuple[Mention | None, int]:
        """The subject of a tag that follows a speech, and the end of the tag's sentence."""
        words, lower = self.words, self.words.lower
        stop = next((at + 1 for at in range(end, limit) if words.ends_sentence(at)), limit)
        for first in self.within(end, min(stop, end + _NEAR_VERB + 1))[:1]:
            is_over = "." in lower[end - 2 : end] or lower[end] == "."
            runs_on = "," in lower[end - 2 : end + 1] or words.forms[end].islower()
            runs_on &= _NEW_CLAUSE.isdisjoint(lower[end : first.start])
            says = not SAYING.isdisjoint(lower[end : min(stop, first.end + _NEAR_VERB - 1)])
            leads_on = lower[stop - 1] not in STOPS and not runs_on and words.forms[end] != "I"
            is_subject = first.role == "subject" or first.start == end
            if (
                is_subject
                and not is_over
                and (runs_on or says)
                and not (leads_on and stop == limit)
            ):
                return first, stop
        return None, end

    def lead_before(self, limit: int, start: int) -> tuple[Mention | None, int]:
        """The subject of a sentence that runs into a speech, and where that sentence starts."""
        words, limit = self.words, max(limit, start - _LONGEST_SENTENCE)
        back = range(start - 1, limit - 1, -1)
        first = next((at + 1 for at in back if words.ends_sentence(at)), limit)
        subjects = self.within(first, start, "subject")
        verbs = [at for at in range(first, start) if words.lower[at] in SAYING]
        subjects = [mention for mention in subjects if not verbs or mention.start < verbs[-1]]
        for verb in verbs:
            has_subject = any(0 <= verb - mention.end < 2 for mention in subjects)
            for after in self.within(verb + 1, min(verb + 4, start))[: not has_subject]:
                is_next = after.start == verb + 1 or words.lower[verb + 1] in ARTICLES
                if after.role != "hearer" and (not subjects or (is_next and verb - first < 4)):
                    subjects = sorted([*subjects, after])
        if verbs and not subjects:
            subjects = [m for m in self.within(first, verbs[0], "other") if m.kind == "name"][:1]
        return (subjects[-1], first) if subjects else (None, start)


def settings_of(
    words: TokenLists, speeches: Sequence[Span], found: Sequence[Mention]
) -> list[Setting]:
    """The setting of each speech."""
    narration, lower, settings = _Narration(words, found), words.lower, list[Setting]()
    edges, tag_end = [(0, 0), *speeches, (len(words.tokens),) * 2], 0
    for (_, earlier), (start, end), (later, _) in zip(edges, speeches, edges[2:], strict=False):
        head, foot = words.paragraph_of(start)[0], words.paragraph_of(end - 1)[1]
        opens_turn = head >= earlier or lower[start] == "—"
        if words.tokens.text.form == "verse" and not opens_turn:
            is_after_stop = words.tokens.starts_line[start] and lower[start - 1] in STOPS
            opens_turn = start == earlier or bool(start == tag_end and is_after_stop)
        is_led = head < start or lower[start - 1] in PAUSES - STOPS
        lead, first = narration.lead_before(earlier if is_led else start, start)
        is_over = first < tag_end and SAYING.isdisjoint(lower[lead.end : start] if lead else ())
        if lead and settings and (is_over or lead == settings[-1].slots.get("tag")):
            lead, first = None, start
        tag, tag_end = narration.tag_after(end, min(later, foot))
        span = (end, tag_end) if tag else (first, start)
        own = narration.within(max(earlier, head), start, "subject")
        last_head = max(earlier, words.paragraph_of(max(head - 1, 0))[0])
        prior = narration.within(last_head, head, "subject") if last_head >= earlier else []
        is_verse = words.tokens.text.form == "verse"
        opens_turn |= is_verse and bool(lead) and not SAYING.isdisjoint(lower[first:start])
        slots: dict[str, Sequence[Mention | None]] = {
            "tag": [tag],
            "lead": [lead],
            "hearer": narration.within(*span, "hearer"),
            "prior": prior[-1:],
            "prior-first": prior,
            "next": narration.within(foot, min(later, foot + _LONGEST_SENTENCE), "subject"),
        }
        # A stanza, unlike a paragraph, is not kept for the doings of the one who speaks.
        if not is_verse:
            after = narration.within(tag_end, min(later, foot), "subject")
            slots |= {"before": own[-1:], "opener": own, "after": after}
        filled = {name: one for name, held in slots.items() for one in held[:1] if one}
        settings.append(Setting((start, end), filled, span, opens_turn))
    return settings
