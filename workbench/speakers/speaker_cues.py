"""The evidence for each speech and each person near it, in blocks of speeches."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Floats, Integers, columns_named, numbered
from workbench.speakers.cast import HE, SHE, SOMEONE, TELLER
from workbench.speakers.conversation import Inputs
from workbench.speakers.names import turn_numbers
from workbench.speakers.scene import Scene
from workbench.speakers.speech_tags import SLOTS
from workbench.text.saying import GOING_ON, POSSESSIVES, REPLYING, SAYING
from workbench.text.words import word_set

SPEECHES, MARGIN, CANDIDATES = 64, 10, 18
_NEARNESS = {"tagged": 4, "addressed": 2, "subject": 1, "meant": 1, "told": 1, "spoken of": 0.2}
_REACHES = (100, 600, 4_000)
_MANNER_PRIOR = 1_500
_WORDS = {
    "you": word_set("you your thou thee thy"),
    "sir": word_set("sir"),
    "madam": word_set("ma'am madam miss mum"),
}
_OPENINGS = {
    "yes": word_set("yes no oh ah well why"),
    "and": word_set("and but for besides"),
}


class Blocks:
    """Overlapping runs of speeches, each with the people who are most in play there.

    ``speeches`` has a row for each block, and so has ``people``, which is padded with -1.
    """

    def __init__(self, scene: Scene, answers: Mapping[int, int]) -> None:
        self.scene, self._answers, count = scene, answers, len(scene.settings)
        self.starts, self.ends = np.array([setting.speech for setting in scene.settings]).T
        self.turns = np.array(turn_numbers(scene.settings))
        last = max(0, count - SPEECHES)
        firsts = np.append(np.arange(0, last, SPEECHES - 2 * MARGIN), last)
        self.speeches: Integers = firsts[:, None] + np.arange(min(count, SPEECHES))
        self.people: Integers = np.array(list(map(self._in_play, self.speeches)))
        # Each speech is judged in the block whose middle is nearest.
        self.homes = np.searchsorted((firsts[1:] + firsts[:-1] + SPEECHES) / 2, np.arange(count))
        self.places = np.arange(count) - firsts[self.homes]

    def _in_play(self, speeches: Integers) -> Integers:
        scene, start, end = self.scene, self.starts[speeches[0]], self.ends[speeches[-1]]
        everyone = np.arange(len(scene.people))
        near = scene.events["told"].count(everyone, start - _REACHES[1], end + _REACHES[0]) > 0
        scores = self._standing["tags"] + 1e-3 * self._standing["listed"] + 0.1 * near
        for kind, weight in _NEARNESS.items():
            scores += weight * np.log1p(scene.events[kind].count(everyone, start - 200, end + 50))
        scores[: TELLER + 1] = near[: TELLER + 1] * 1e3
        scores[[self._answers.get(speech, SOMEONE) for speech in speeches.tolist()]] = 1e6
        scores[SOMEONE] = np.inf
        best = np.argsort(-scores, kind="stable")[: min(CANDIDATES, np.sum(scores > 0))]
        return np.pad(best, (0, CANDIDATES - len(best)), constant_values=-1)

    @cached_property
    def _standing(self) -> dict[str, Floats]:
        """What the whole text shows of each person."""
        scene, everyone = self.scene, np.arange(len(self.scene.people))
        length = np.array(len(scene.words.tokens))
        counts = {k: e.count(everyone, 0 * length, length) for k, e in scene.events.items()}
        tags, uses = (
            counts["tagged"],
            1 + sum(counts[k] for k in ("told", "addressed", "spoken of")),
        )
        listed = np.array([person.is_listed for person in scene.people])
        heads = [max(p.names, key=lambda n: len(n.places), default=None) for p in scene.people]
        return {
            **{name: 1.0 * (everyone == at) for name, at in [("someone", SOMEONE), ("i", TELLER)]},
            "pronoun": 1.0 * np.isin(everyone, [HE, SHE]),
            "description": np.array([bool(head and head.is_description) for head in heads]) * 1.0,
            "relation": np.array([bool(h and h.words[0] in POSSESSIVES) for h in heads]) * 1.0,
            "titled": np.array([any(n.title for n in p.names) for p in scene.people]) * 1.0,
            "placed": np.array([sum(n.roles["place"] for n in p.names) for p in scene.people])
            / uses,
            "gender": scene.genders,
            "known gender": np.abs(scene.genders),
            "tags": np.log1p(tags) / 3,
            "share of tags": np.sqrt(tags / (1 + tags.sum())),
            **{f"{kind} share": counts[kind] / uses for kind in ("told", "subject", "addressed")},
            "listed": 1.0 * listed,
            "left out": ~listed * (everyone != TELLER) * tags[listed].sum() / (1 + tags.sum()),
        }

    def _manner(self, people: Integers) -> Floats:
        """How much likelier an untagged turn's words are in each person's tagged turns."""
        scene, tokens = self.scene, self.scene.words.tokens
        sayers = np.full(self.turns[-1] + 1, -1)
        for turn, setting in zip(self.turns.tolist(), scene.settings, strict=True):
            if setting.sayer and setting.sayer.start in scene.named:
                sayers[turn] = scene.named[setting.sayer.start]
        spoken = np.concatenate(list(map(np.arange, self.starts, self.ends)))
        turns = np.repeat(self.turns, self.ends - self.starts)
        words = np.unique(numbered(tokens.lowered)[tokens.ids[spoken]], return_inverse=True)[1]
        said = csr_array((np.ones(len(words)), (turns, words)), (len(sayers), words.max() + 1))
        said.data[:] = 1
        known = np.flatnonzero(sayers >= 0)
        shape = (len(scene.people), len(sayers))
        own = csr_array((np.ones(len(known)), (sayers[known], known)), shape) @ said
        costs = np.log1p(own.sum(axis=1) / _MANNER_PRIOR)
        own.data = np.log1p(own.data / (_MANNER_PRIOR * said.sum(axis=0) / said.nnz)[own.indices])
        rows = self.turns[self.speeches]
        gains = [(said[r] @ own[p].T).toarray() for r, p in zip(rows, people[:, 0], strict=True)]
        odds = np.array(gains) - said.sum(axis=1)[rows][..., None] * costs[people]
        manner: Floats = np.arcsinh(odds / 2) * (sayers[rows] < 0)[..., None]
        return manner

    def _of_slots(self, people: Integers) -> Iterator[tuple[str, Floats]]:
        scene = self.scene
        for slot in SLOTS:
            held = [setting.slots.get(slot) for setting in scene.settings]
            for how, whom in (("names", scene.named), ("means", scene.meant)):
                found = np.array([whom.get(m.start, -2) if m else -2 for m in held])
                yield f"{slot} {how}", found[self.speeches][..., None] == people
            genders = np.array([m.gender if m else 0 for m in held])[self.speeches][..., None]
            yield f"{slot} agrees", genders * scene.genders[people]

    def of_people(self) -> Iterator[tuple[str, Floats]]:
        """Each cue by name, for each block, speech and candidate."""
        people = self.people.clip(0)[:, None]
        starts, ends = (edge[self.speeches][..., None] for edge in (self.starts, self.ends))
        yield from ((name, values[people]) for name, values in self._standing.items())
        yield from self._of_slots(people)
        yield "manner", self._manner(people)
        for kind, events in self.scene.events.items():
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
        words, settings = self.scene.words, self.scene.settings
        lower, gaps = words.lower, self.starts - np.append(0, self.ends[:-1])
        paragraphs = np.searchsorted(words.paragraph_starts, self.starts, side="right")
        steps = np.diff(paragraphs, prepend=-9)
        opens_turn = np.array([setting.opens_turn for setting in settings], dtype=float)
        yield "opens turn", opens_turn
        yield "opens paragraph", np.where(opens_turn, words.tokens.starts_line[self.starts], 0.0)
        yield "verse", np.full(len(settings), float(words.tokens.text.form == "verse"))
        yield "after narration", (steps > 1) * 1.0
        yield "no gap", gaps == 0
        yield "gap", np.log1p(gaps) / 3
        yield "length", np.log(self.ends - self.starts) / 3
        said = [lower[start:end] for start, end in (setting.speech for setting in settings)]
        for mark in ("?", "!", ",", "—"):
            yield f"ends {mark}", np.array([mark in own[-2:] for own in said])
        yield "opens lower", np.array([words.forms[at + 1].islower() for at in self.starts])
        for name, listed in _WORDS.items():
            yield f"says {name}", np.array([not listed.isdisjoint(own) for own in said])
        for name, listed in _OPENINGS.items():
            yield f"opens {name}", np.array([not listed.isdisjoint(own[:2]) for own in said])
        tags = [lower[slice(*setting.tag)] for setting in settings]
        for name, listed in {"says": SAYING, "replies": REPLYING, "goes on": GOING_ON}.items():
            yield f"tag {name}", np.array([not listed.isdisjoint(tag) for tag in tags])
        yield "tag length", np.log1p(list(map(len, tags))) / 3
        for slot in SLOTS:
            kinds = np.array([getattr(setting.slots.get(slot), "kind", "") for setting in settings])
            for kind in ("name", "description", "pronoun"):
                yield f"{slot} is a {kind}", kinds == kind

    def inputs(self, of_people: Sequence[str], of_speeches: Sequence[str]) -> Inputs:
        """The cues of some names, in their order."""
        found = dict(self.of_people())
        people = np.empty((len(of_people), *self.speeches.shape, CANDIDATES), dtype=np.float32)
        for column, name in enumerate(of_people):
            people[column] = found[name]
        speeches = columns_named(dict(self.of_speeches()), of_speeches).astype(np.float32)
        allowed = (self.people >= 0).astype(np.float32)
        turns = self.turns[self.speeches]
        return Inputs(np.moveaxis(people, 0, -1), speeches[self.speeches], turns, allowed)
