"""The people whom the narration sets beside each speech: in its tag, or acting before or after."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from workbench.speakers.mentions import Mention
from workbench.speakers.vocabulary import PERSONS
from workbench.text.dashes import turns_are_paragraphs
from workbench.text.model import Span
from workbench.text.saying import ARTICLES, GOING_ON, POSSESSIVES, SAYING, SAYING_PHRASES
from workbench.text.tags import is_past, word_tag
from workbench.text.token_lists import PAUSES, STOPS, TokenLists
from workbench.text.words import word_set

SLOTS = ("tag", "lead", "hearer", "before", "opener", "after", "prior", "prior-first", "next")
_NEW_CLAUSE = word_set(
    """and but for or so as when while which then at on upon with to ; until till before after
    though if because where that"""
)
_LESSER_CLAUSE = word_set("what which whom that as if when where while how than though because")
_ANNOUNCING = word_set("began spoke continued resumed proceeded added replied answered")
_DENYING = word_set("not never nobody neither none one had as")
_NEAR_VERB, _LONGEST_SENTENCE = 4, 120


class SpeechContext(NamedTuple):
    """The tokens of a speech and of its tag, which may be none, and the people around it.

    ``slots`` has a mention for each of these places that somebody fills:

    - ``tag``: the subject of a tag after the speech; ``lead``: of a sentence that runs into it.
    - ``hearer``: whom that tag says it is spoken to.
    - ``opener``, ``before``: the first and last subjects before it in its paragraph.
    - ``after``: the first subject after it there.
    - ``prior-first``, ``prior``: the first and last subjects of the paragraph before.
    - ``next``: the first subject of the narration that follows.

    ``opens_turn`` is False if the speech goes on from the one before, as after "said Mary".
    """

    speech: Span
    slots: dict[str, Mention]
    tag: Span
    opens_turn: bool

    @property
    def tagged_speaker(self) -> Mention | None:
        """Whoever the tag says is speaking."""
        return self.slots.get("tag") or self.slots.get("lead")


class _Narration:
    """The mentions of a text, to be searched around each speech."""

    def __init__(self, words: TokenLists, mentions: Sequence[Mention]) -> None:
        self.words, self.mentions, self._starts = words, mentions, [m.start for m in mentions]

    def within(self, start: int, end: int, role: str = "") -> list[Mention]:
        found = self.mentions[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        return [mention for mention in found if role in ("", mention.role)]

    def _past_owner(self, mention: Mention) -> Mention:
        """The name in "her brother Will", for its first word. Any other mention stays as it is."""
        lower, at = self.words.lower, mention.start
        if mention.kind == "pronoun" and lower[at] in POSSESSIVES:
            for name in self.within(at + 2, at + 4)[:1]:
                is_owner = "'" in lower[name.end - 1]
                if name.kind == "name" and lower[name.start - 1] in PERSONS and not is_owner:
                    return name
        return mention

    def tag_after(self, end: int, limit: int) -> tuple[Mention | None, int]:
        """The subject of a tag that follows a speech, and the end of the tag's sentence."""
        words, lower = self.words, self.words.lower
        stop = next((at + 1 for at in range(end, limit) if words.ends_sentence(at)), limit)
        for first in self.within(end, min(stop, end + _NEAR_VERB + 1))[:1]:
            is_bare = lower[first.end] in SAYING and lower[first.end + 1] in (".", ";")
            is_over = ("." in lower[end - 2 : end] or lower[end] == ".") and not is_bare
            runs_on = "," in lower[end - 2 : end + 1] or words.forms[end].islower()
            runs_on &= _NEW_CLAUSE.isdisjoint(lower[end : first.start])
            says = words.has_verb_of_saying(end, min(stop, first.end + _NEAR_VERB - 1))
            says |= tuple(lower[first.end : first.end + 2]) in SAYING_PHRASES
            leads_on = lower[stop - 1] not in STOPS and not runs_on and words.forms[end] != "I"
            # As in "pouted Louisa" or "was her reply".
            is_inverted = is_past(words.forms[end]) and first.start <= end + 2
            is_inverted &= first.kind != "pronoun" or lower[end] == "was"
            is_inverted &= not word_tag(lower[end + 1]).startswith(("IN", "TO"))
            is_subject = first.role == "subject" or first.start == end or is_inverted
            if (
                is_subject
                and not is_over
                and (runs_on or says)
                and not (leads_on and stop == limit)
            ):
                is_voice_of = lower[first.end - 1 : first.end + 1] == ["voice", "of"]
                owners = self.within(first.end + 1, first.end + 3) if is_voice_of else []
                return (*owners, self._past_owner(first))[0], stop
        return None, end

    def _may_lead(self, mention: Mention, verb: int) -> bool:
        """Whether a mention could be the subject of a later verb, and not of a lesser clause."""
        lower = self.words.lower
        if mention.end == verb and lower[verb] in SAYING:
            return True
        if mention.kind != "pronoun" and "who" in lower[mention.end : mention.end + 2]:
            return True
        if lower[mention.end] == "that" and lower[mention.start - 1] in ("and", "then"):
            return True
        pause, link = lower[mention.start - 2], lower[mention.start - 1]
        is_lesser = link in _LESSER_CLAUSE and "," in lower[mention.end : verb]
        # In "she had hardly sat down, when Tom came in, and said", the story goes on with Tom.
        is_lesser &= not (link in ("when", "while") and pause in (",", ";"))
        return mention.role == "subject" and not is_lesser

    def lead_before(self, limit: int, start: int) -> tuple[Mention | None, int]:
        """The subject of a sentence that runs into a speech, and where that sentence starts."""
        words, limit = self.words, max(limit, start - _LONGEST_SENTENCE)
        back = range(start - 1, limit - 1, -1)
        first = next((at + 1 for at in back if words.ends_sentence(at)), limit)
        verbs = [at for at in range(first, start) if words.lower[at] in SAYING]
        last_verb = verbs[-1] if verbs else start
        subjects = [m for m in self.within(first, last_verb) if self._may_lead(m, last_verb)]
        subjects = subjects or self.within(first, last_verb, "subject")
        for verb in verbs:
            has_subject = any(0 <= verb - mention.end < 2 for mention in subjects)
            for after in self.within(verb + 1, min(verb + 4, start))[: not has_subject]:
                is_next = after.start == verb + 1 or words.lower[verb + 1] in ARTICLES
                is_hearer = after.role == "hearer" or words.lower[after.start - 1] in ("to", "unto")
                if not is_hearer and (not subjects or (is_next and verb - first < 4)):
                    subjects = sorted([*subjects, self._past_owner(after)])
        if verbs and not subjects:
            subjects = [m for m in self.within(first, verbs[0], "other") if m.kind == "name"][:1]
        return (subjects[-1], first) if subjects else (None, start)

    def announcer_before(self, limit: int, start: int) -> tuple[Mention | None, int]:
        """The same for a whole sentence that hands over to a speech: "Mrs. Hale began again."."""
        lower, stop = self.words.lower, start - 1
        verb = stop - 1
        while verb > limit and (word_tag(lower[verb]) == "RB" or lower[verb] == "on"):
            verb -= 1
        announces = lower[verb] in _ANNOUNCING or lower[verb : verb + 2] == ["went", "on"]
        if verb > limit and announces and _DENYING.isdisjoint(lower[verb - 3 : stop]):
            return self.lead_before(limit, stop)
        return None, start


def _neighbours(
    narration: _Narration, speech: Span, room: Span, tag_end: int
) -> dict[str, Sequence[Mention]]:
    """Who acts near a speech. ``room`` runs from the speech before to the speech after."""
    words, (start, end), (earlier, later) = narration.words, speech, room
    head, foot = words.paragraph_of(start)[0], words.paragraph_of(end - 1)[1]
    head_before = max(earlier, words.paragraph_of(max(head - 1, 0))[0])
    prior = narration.within(head_before, head, "subject")
    following = narration.within(foot, min(later, foot + _LONGEST_SENTENCE), "subject")
    found: dict[str, Sequence[Mention]] = {"prior": prior[-1:], "prior-first": prior}
    found["next"] = following
    # A stanza, unlike a paragraph, is not kept for the doings of the one who speaks.
    if words.tokens.text.form == "prose":
        before = narration.within(max(earlier, head), start, "subject")
        after = narration.within(tag_end, min(later, foot), "subject")
        found |= {"before": before[-1:], "opener": before, "after": after}
    return found


def _is_another(earlier: Mention, later: Mention) -> bool:
    """Whether the subjects of two tags seem to be two people."""
    if later.kind == "pronoun" and later.gender:
        return earlier.key == "i" or earlier.gender * later.gender < 0
    return earlier.key != later.key


def speech_contexts(
    words: TokenLists, speeches: Sequence[Span], mentions: Sequence[Mention]
) -> list[SpeechContext]:
    """The context of each speech, which is given by its tokens."""
    narration, lower, contexts = _Narration(words, mentions), words.lower, list[SpeechContext]()
    is_verse, text_end = words.tokens.text.form == "verse", len(words.tokens)
    padded, last_tag_end = [(0, 0), *speeches, (text_end, text_end)], 0
    last_speaker: Mention | None = None
    dashes = [start for start, _ in speeches if lower[start] == "—"]
    dash_opens_turn = is_verse or not turns_are_paragraphs(words, dashes)
    for (_, earlier), (start, end), (later, _) in zip(padded, speeches, padded[2:], strict=False):
        head, foot = words.paragraph_of(start)[0], words.paragraph_of(end - 1)[1]
        is_led = head < start or lower[start - 1] in PAUSES - STOPS
        if words.ends_sentence(start - 1):
            lead, lead_start = narration.announcer_before(max(earlier, last_tag_end), start)
        else:
            lead, lead_start = narration.lead_before(earlier if is_led else start, start)
        if lead and contexts:
            # The tag of the last speech does not introduce this one as well.
            goes_on = words.opening_of(start).islower()
            is_new = words.has_verb_of_saying(lead.end, start) and not goes_on
            if (lead_start < last_tag_end and not is_new) or lead == contexts[-1].slots.get("tag"):
                lead, lead_start = None, start

        opens_turn = head >= earlier or (
            dash_opens_turn if lower[start] == "—" else start == earlier
        )
        if is_verse:
            is_after_stop = bool(words.tokens.starts_line[start]) and lower[start - 1] in STOPS
            opens_turn |= start == last_tag_end and is_after_stop
        if is_verse or words.tokens.is_word[start]:
            opens_turn |= lead is not None and words.has_verb_of_saying(lead_start, start)

        tag, last_tag_end = narration.tag_after(end, min(later, foot))
        if lead and not is_verse and words.has_verb_of_saying(max(head, lead.end), start):
            # In 'when Tom said, "Go," she rose', what follows is no tag.
            tag, last_tag_end = None, end
        tag_span = (end, last_tag_end) if tag else (lead_start, start)
        if (speaker := tag or lead) and last_speaker and not opens_turn:
            # Two people may speak in one paragraph.
            is_afresh = (
                GOING_ON.isdisjoint(lower[slice(*tag_span)])
                and words.opening_of(start)[0].isupper()
            )
            opens_turn = is_afresh and _is_another(last_speaker, speaker)
        last_speaker = speaker or (None if opens_turn else last_speaker)
        candidates: dict[str, Sequence[Mention | None]] = {
            "tag": [tag],
            "lead": [lead],
            "hearer": narration.within(*tag_span, "hearer"),
            **_neighbours(narration, (start, end), (earlier, later), last_tag_end),
        }
        slots = {slot: first for slot, found in candidates.items() for first in found[:1] if first}
        contexts.append(SpeechContext((start, end), slots, tag_span, opens_turn))
    return contexts
