"""The evidence for each speech and each person near it, in blocks of speeches."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Floats, Integers, columns_named, numbered
from workbench.speakers.cast import HE, SHE, SOMEONE, TELLER
from workbench.speakers.contexts import SLOTS, SpeechContext
from workbench.speakers.conversation import NetworkInputs
from workbench.speakers.mention_index import MentionIndex
from workbench.speakers.names import turn_numbers
from workbench.text.saying import GOING_ON, INDEFINITE, POSSESSIVES, REPLYING, SAYING
from workbench.text.words import word_set

SPEECHES, MARGIN, CANDIDATES = 64, 10, 18
_UNTAGGED, _LEAD = 2, 5
_NEARNESS = {"tagged": 4, "addressed": 2, "subject": 1, "meant": 1, "told": 1, "spoken of": 0.2}
_REACHES = (100, 600, 4_000)
_MANNER_PRIOR = 1_500
# Unlike "his wife" or "the man", these mean one person through a telling, as a name does.
_KIN = "father mother uncle aunt wife husband grandfather grandmother master mistress guardian"
_AS_NAMES = {f"my {kin}" for kin in _KIN.split()}
_WORDS = {
    "you": word_set("you your thou thee thy"),
    "sir": word_set("sir"),
    "madam": word_set("ma'am madam miss mum"),
}
_TAGS = {
    "says": SAYING,
    "replies": REPLYING,
    "goes on": GOING_ON,
    "to self": word_set("thought himself herself myself"),
}
_OPENINGS = {
    "yes": word_set("yes no oh ah well why"),
    "and": word_set("and but for besides"),
}


def _is_stranger(lower: Sequence[str], context: SpeechContext) -> bool:
    """Whether a tag has "a porter" or "a young Hale", and so nobody whom we have met."""
    if not (speaker := context.tagged_speaker):
        return False
    return not INDEFINITE.isdisjoint(lower[max(context.tag[0], speaker.start - 2) : speaker.end])


class SpeechBlocks:
    """A text's speeches in overlapping blocks, each with its own candidates for speaker.

    ``speeches`` has a row of speeches' numbers for each block, and ``people`` a row of people's,
    padded with -1. A speech is judged in the block ``block_of``, where it stands at ``place_of``.
    """

    def __init__(self, index: MentionIndex) -> None:
        self.index, count = index, len(index.contexts)
        self.starts, self.ends = np.array([context.speech for context in index.contexts]).T
        self.turns = np.array(turn_numbers(index.contexts))
        self._is_listed = np.array([person.is_listed for person in index.people])
        self._is_present = np.array([not person.is_only_talked_about for person in index.people])
        last = max(0, count - SPEECHES)
        firsts = np.append(np.arange(0, last, SPEECHES - 2 * MARGIN), last)
        self.speeches: Integers = firsts[:, None] + np.arange(min(count, SPEECHES))
        chosen = list(map(self._candidates, self.speeches))
        self.people: Integers = np.full((len(chosen), max(CANDIDATES, *map(len, chosen))), -1)
        for row, own in zip(self.people, chosen, strict=True):
            row[: len(own)] = own
        # Each speech is judged in the block whose middle is nearest.
        self.block_of = np.searchsorted((firsts[1:] + firsts[:-1] + SPEECHES) / 2, np.arange(count))
        self.place_of = np.arange(count) - firsts[self.block_of]

    def _candidates(self, speeches: Integers) -> Integers:
        """Those most mentioned around some speeches, the likeliest first.

        There is room for all whom the tags name, however many, and none for those who are only
        talked about.
        """
        index, start, end = self.index, self.starts[speeches[0]], self.ends[speeches[-1]]
        everyone = np.arange(len(index.people))
        near = index.events["told"].count(everyone, start - _REACHES[1], end + _REACHES[0]) > 0
        scores = self._whole_text_cues["tags"] + 1e-3 * self._is_listed + 0.1 * near
        for kind, weight in _NEARNESS.items():
            scores += weight * np.log1p(index.events[kind].count(everyone, start - 200, end + 50))
        is_tagged = index.events["tagged"].count(everyone, start, end) > 0
        scores = scores * self._is_present + 100 * is_tagged
        scores[: TELLER + 1] = near[: TELLER + 1] * 1e3
        tellers = index.tellers_at(self.starts[speeches])
        scores[tellers] = near[tellers] * 1e3
        scores[SOMEONE] = np.inf
        room = max(CANDIDATES, np.sum(scores >= 100) + _UNTAGGED)
        return np.argsort(-scores, kind="stable")[: min(room, np.sum(scores > 0))]

    @cached_property
    def _whole_text_cues(self) -> dict[str, Floats]:
        """What the whole text shows of each person."""
        index, everyone = self.index, np.arange(len(self.index.people))
        length = np.array(len(index.words.tokens))
        counts = {k: e.count(everyone, 0 * length, length) for k, e in index.events.items()}
        tags, uses = (
            counts["tagged"],
            1 + sum(counts[k] for k in ("told", "addressed", "spoken of")),
        )
        heads = [max(p.names, key=lambda n: len(n.places), default=None) for p in index.people]
        heads = [None if head and head.key in _AS_NAMES else head for head in heads]
        return {
            "someone": 1.0 * (everyone == SOMEONE),
            "pronoun": 1.0 * np.isin(everyone, [HE, SHE]),
            "description": np.array([bool(head and head.is_description) for head in heads]) * 1.0,
            "relation": np.array([bool(h and h.words[0] in POSSESSIVES) for h in heads]) * 1.0,
            "titled": np.array([any(n.title for n in p.names) for p in index.people]) * 1.0,
            "placed": np.array([sum(n.roles["place"] for n in p.names) for p in index.people])
            / uses,
            "narrated": np.minimum(counts["told"], 3) / 3,
            "gender": index.genders,
            "known gender": np.abs(index.genders),
            "tags": np.log1p(tags) / 3,
            "share of tags": np.sqrt(tags / (1 + tags.sum())),
            **{f"{kind} share": counts[kind] / uses for kind in ("told", "subject", "addressed")},
        }

    def _manner(self, people: Integers) -> Floats:
        """How much likelier an untagged turn's words are in each person's tagged turns."""
        index, tokens = self.index, self.index.words.tokens
        tagged_speakers = np.full(self.turns[-1] + 1, -1)
        for turn, context in zip(self.turns.tolist(), index.contexts, strict=True):
            if (person := index.named_in_tag(context)) is not None:
                tagged_speakers[turn] = person
        spoken = np.concatenate(list(map(np.arange, self.starts, self.ends)))
        turns = np.repeat(self.turns, self.ends - self.starts)
        words = np.unique(numbered(tokens.lowered)[tokens.ids[spoken]], return_inverse=True)[1]
        shape = len(tagged_speakers), words.max() + 1
        turn_words = csr_array((np.ones(len(words)), (turns, words)), shape)
        turn_words.data[:] = 1
        tagged = np.flatnonzero(tagged_speakers >= 0)
        shape = len(index.people), len(tagged_speakers)
        person_turns = csr_array((np.ones(len(tagged)), (tagged_speakers[tagged], tagged)), shape)
        person_words = person_turns @ turn_words

        # Each person's words are smoothed towards everybody's. Against everybody's alone, a word
        # that they have used then gains some log-odds, and every word pays a cost.
        cost = np.log1p(person_words.sum(axis=1) / _MANNER_PRIOR)
        prior = _MANNER_PRIOR * turn_words.sum(axis=0) / turn_words.nnz
        gain = person_words.copy()
        gain.data = np.log1p(gain.data / prior[gain.indices])
        block_turns = self.turns[self.speeches]
        gains = [
            (turn_words[own_turns] @ gain[candidates].T).toarray()
            for own_turns, candidates in zip(block_turns, people[:, 0], strict=True)
        ]
        log_odds = np.array(gains) - turn_words.sum(axis=1)[block_turns][..., None] * cost[people]
        is_untagged = (tagged_speakers[block_turns] < 0)[..., None]
        manner: Floats = np.arcsinh(log_odds / 2) * is_untagged
        return manner

    def _of_slots(self, people: Integers) -> Iterator[tuple[str, Floats]]:
        """For each slot of a speech's context, whether the mention there fits each candidate."""
        index = self.index
        for slot in SLOTS:
            held = [context.slots.get(slot) for context in index.contexts]
            for how, whom in (("names", index.named), ("means", index.meant)):
                found = np.array([whom.get(m.start, -2) if m else -2 for m in held])
                yield f"{slot} {how}", found[self.speeches][..., None] == people
            genders = np.array([m.gender if m else 0 for m in held])[self.speeches][..., None]
            yield f"{slot} agrees", genders * index.genders[people]

    def of_people(self) -> Iterator[tuple[str, Floats]]:
        """Each cue by name, for each block, speech and candidate."""
        people = self.people.clip(0)[:, None]
        starts, ends = (edge[self.speeches][..., None] for edge in (self.starts, self.ends))
        yield from ((name, values[people]) for name, values in self._whole_text_cues.items())
        yield "i", self.index.tellers_at(starts) == people
        yield from self._of_slots(people)
        yield "manner", self._manner(people)
        for kind, events in self.index.events.items():
            since, until = events.distances(people, starts)
            yield f"{kind} since", 1 - np.log1p(since) / 9.2
            yield f"{kind} until", 1 - np.log1p(until) / 9.2
            if kind in ("addressed", "spoken of"):
                yield f"{kind} here", until < ends - starts
            for reach in _REACHES[kind != "told" :]:
                near = events.count(people, starts - reach, ends + reach // 2)
                yield f"{kind} within {reach}", np.log1p(near) / 2

    def of_speeches(self) -> Iterator[tuple[str, Floats]]:
        """Each cue by name, for each speech of the text."""
        words, contexts = self.index.words, self.index.contexts
        lower, gaps = words.lower, self.starts - np.append(0, self.ends[:-1])
        paragraphs = np.searchsorted(words.paragraph_starts, self.starts, side="right")
        steps = np.diff(paragraphs, prepend=-9)
        opens_turn = np.array([context.opens_turn for context in contexts], dtype=float)
        yield "opens turn", opens_turn
        yield "opens paragraph", np.where(opens_turn, words.tokens.starts_line[self.starts], 0.0)
        yield "verse", np.full(len(contexts), float(words.tokens.text.form == "verse"))
        yield "after narration", (steps > 1) * 1.0
        yield "after a dash", np.array([lower[at] == "—" for at in self.starts])
        narrated = zip(self.starts - gaps.clip(0, _LEAD), self.starts, strict=True)
        yield "after saying", np.array([words.has_verb_of_saying(*span) for span in narrated])
        yield "no gap", gaps == 0
        yield "gap", np.log1p(gaps) / 3
        yield "length", np.log(self.ends - self.starts) / 3
        said = [lower[start:end] for start, end in (context.speech for context in contexts)]
        for mark in ("?", "!", ",", "—"):
            yield f"ends {mark}", np.array([mark in own[-2:] for own in said])
        yield "opens lower", np.array([words.opening_of(at).islower() for at in self.starts])
        for name, listed in _WORDS.items():
            yield f"says {name}", np.array([not listed.isdisjoint(own) for own in said])
        for name, listed in _OPENINGS.items():
            yield f"opens {name}", np.array([not listed.isdisjoint(own[:2]) for own in said])
        tags = [lower[slice(*context.tag)] for context in contexts]
        for name, listed in _TAGS.items():
            yield f"tag {name}", np.array([not listed.isdisjoint(tag) for tag in tags])
        yield "tag length", np.log1p(list(map(len, tags))) / 3
        yield "tag brings in a stranger", np.array([_is_stranger(lower, c) for c in contexts])
        for slot in SLOTS:
            held = (context.slots.get(slot) for context in contexts)
            kinds = np.array(
                [("name" if m.key in _AS_NAMES else m.kind) if m else "" for m in held]
            )
            for kind in ("name", "description", "pronoun"):
                yield f"{slot} is a {kind}", kinds == kind

    def inputs(self, of_people: Sequence[str], of_speeches: Sequence[str]) -> NetworkInputs:
        """The network's inputs: the cues that it was fitted to, in its order."""
        found = dict(self.of_people())
        shape = len(of_people), *self.speeches.shape, self.people.shape[1]
        people = np.empty(shape, dtype=np.float32)
        for column, name in enumerate(of_people):
            people[column] = found[name]
        speeches = columns_named(dict(self.of_speeches()), of_speeches).astype(np.float32)
        allowed = (self.people >= 0).astype(np.float32)
        turns = self.turns[self.speeches]
        return NetworkInputs(np.moveaxis(people, 0, -1), speeches[self.speeches], turns, allowed)
