"""Whose voice a passage takes on: the cues for each person who is about at that place."""

from collections.abc import Iterator

import numpy as np

from workbench.arrays import Flags, Floats, Integers
from workbench.speakers.cast import SOMEONE, TELLER
from workbench.speakers.mention_index import MentionIndex
from workbench.text.model import Span
from workbench.voices.free_indirect.clauses import Clauses
from workbench.voices.free_indirect.narrated import FRAME, Narrated

# Of each kind of event, so many before a passage and after it give its candidates.
_BEFORE, _AFTER = 12, 3
_REACHES = (15, 50, 200, 8_000)
_LAST_SUBJECT, _LAST_PRONOUN, _NEXT_SUBJECT = 150, 60, 40
_PRIOR_WORDS = 2_000
# So many of the labelled passages are a candidate's. The rest are a crowd's or a stranger's.
_IS_A_CANDIDATE = 0.95
_Cues = Iterator[tuple[str, Floats | Flags]]


class Candidates:
    """Each pair of a ``passage`` and a ``person`` whose it may be, in order of passage.

    ``spans`` has the passages' tokens. ``SOMEONE`` is a candidate of last resort for each.
    """

    def __init__(
        self,
        index: MentionIndex,
        clauses: Clauses,
        narrated: Narrated,
        spans: Integers,
    ) -> None:
        self._index, self._clauses, self._narrated = index, clauses, narrated
        near = []
        for people, tokens, _ in self._narrated.events.values():
            nearest = tokens.searchsorted(spans[:, 0])[:, None] + np.arange(-_BEFORE, _AFTER)
            near.append(np.append(people, SOMEONE)[nearest.clip(0, len(people))])
        people = np.column_stack([*near, np.full(len(spans), SOMEONE)])
        people[~narrated.is_present[people]] = SOMEONE
        pairs = np.unique(people + np.arange(len(spans))[:, None] * len(index.people))
        self.passage, self.person = np.divmod(pairs, len(index.people))
        self._firsts = self.passage.searchsorted(np.arange(len(spans)))
        self._start, self._end = spans[self.passage].T
        self._sentence, self._paragraph = (
            clauses.starts[group.searchsorted(group[clauses.at[self._start]])]
            for group in (clauses.sentence, clauses.paragraph)
        )

    def likeliest(self, scores: Floats) -> tuple[Integers, Floats]:
        """Each passage's pair with the highest of some scores, and the chance that it is right."""
        scores = np.where(self.person == SOMEONE, -1e9, scores)
        best = np.lexsort((-scores, self.passage))[self._firsts]
        odds = np.add.reduceat(np.exp(scores - scores[best][self.passage]), self._firsts)
        return best, _IS_A_CANDIDATE / odds

    def where_last(self, pair: int) -> dict[str, Span]:
        """For each kind of event whose last before a passage is this person's, its tokens."""
        return {
            kind: (int(starts[last]), int(ends[last]))
            for kind, (people, starts, ends) in self._narrated.events.items()
            if (last := starts.searchsorted(self._start[pair]) - 1) >= 0
            and people[last] == self.person[pair]
        }

    def own_words(self, pairs: Integers) -> tuple[Integers, Floats]:
        """For each token of some pairs' passages: its pair, and how much it is that person's word.

        That is the log of how much oftener their speeches have it than all speeches do.
        """
        clauses, starts, ends = self._clauses, self._start[pairs], self._end[pairs]
        pair = np.repeat(pairs, ends - starts)
        tokens = np.arange(len(pair)) + np.repeat(ends - (ends - starts).cumsum(), ends - starts)
        spoken = np.flatnonzero(clauses.is_spoken & clauses.tokens.is_word)
        speakers, _, closes = self._narrated.events["speaks"]
        speakers, kinds = speakers[closes.searchsorted(spoken, "right")], clauses.lemmas.max() + 1
        said = np.sort(speakers * kinds + clauses.lemmas[spoken])
        keys = self.person[pair] * kinds + clauses.lemmas[tokens]
        own = said.searchsorted(keys, "right") - said.searchsorted(keys)
        by_all = np.bincount(clauses.lemmas[spoken], minlength=kinds)[clauses.lemmas[tokens]]
        usual = (by_all + 1) / (len(spoken) + 1)
        total = np.bincount(speakers, minlength=len(self._index.people))[self.person[pair]]
        ratios = np.log((own + _PRIOR_WORDS * usual) / (total + _PRIOR_WORDS) / usual)
        return pair, ratios * (by_all > 0) * ~clauses.is_name[tokens]

    def _of_events(self) -> _Cues:
        """How lately and how often the person has acted, thought, spoken or been named."""
        person, start, end = self.person, self._start, self._end
        for kind, events in self._narrated.indexes.items():
            back, ahead = events.distances(person, start)[0], events.distances(person, end)[1]
            yield f"{kind} last", back == np.minimum.reduceat(back, self._firsts)[self.passage]
            yield from ((f"{kind} back", np.log1p(back)), (f"{kind} ahead", np.log1p(ahead)))
            yield f"{kind} within", np.log1p(events.count(person, start, end))
            yield f"{kind} in the paragraph", events.count(person, self._paragraph, start) > 0
            whole = np.zeros_like(start), np.full_like(end, len(self._clauses.tokens))
            yield f"{kind} in all", np.log1p(events.count(person, *whole))
            for reach in _REACHES:
                yield f"{kind} {reach}", np.log1p(events.count(person, start - reach, start))

    def _of_subjects(self) -> _Cues:
        """Whether the person is, or could be, each subject and pronoun that bears on a passage."""
        told, start, end, sentence = self._narrated, self._start, self._end, self._sentence
        is_pronoun, earlier = told.named == SOMEONE, sentence - _LAST_SUBJECT
        # Among which mentions, between which tokens, and whether the last or the first.
        anchors = {
            "subject": (told.is_subject, sentence, start, True),
            "earlier subject": (told.is_subject, earlier, sentence, True),
            "frame": (told.is_frame, sentence, start, True),
            "earlier frame": (told.is_frame, earlier, sentence, True),
            "pronoun": (is_pronoun, start - _LAST_PRONOUN, start, True),
            "sentence's subject": (told.is_subject, sentence, start, False),
            "paragraph's subject": (told.is_subject, self._paragraph, start, False),
            "own pronoun": (is_pronoun, start, end, False),
            "own frame": (told.is_frame, start, end, False),
            "later frame": (told.is_frame, end, end + FRAME, False),
            "later subject": (told.is_subject, end, end + _NEXT_SUBJECT, False),
        }
        table = np.array([told.named, told.starts, told.genders])
        for name, (among, first, last, is_last) in anchors.items():
            low, high = told.starts[among].searchsorted([first, last])
            chosen = np.where(low < high, high - 1 if is_last else low, -1)
            named, at, gender = np.pad(table[:, among], ((0, 0), (0, 1)))[:, chosen]
            agreement = gender * (named == SOMEONE) * self._index.genders[self.person]
            could_be = (gender != 0) & (named == SOMEONE) & (agreement > -0.25)
            odds = told.salience(self.person, at) ** 2 * (0.1 + agreement.clip(0))
            odds *= could_be & (self.person != TELLER) & (self.person != SOMEONE)
            yield f"is {name}", named == self.person
            yield f"agrees with {name}", agreement
            yield f"may be {name}", odds / (np.bincount(self.passage, odds)[self.passage] + 1e-9)

    def cues(self) -> dict[str, Floats]:
        """A value for each pair, by the cue's name."""
        clauses, person, start, end = self._clauses, self.person, self._start, self._end
        leans = np.append(
            0, 1 * clauses.where({"she", "her"}) - clauses.where({"he", "him", "his"})
        )
        leans = leans.cumsum()
        pair, ratios = self.own_words(np.arange(len(person)))
        cues = {
            **dict(self._of_events()),
            **dict(self._of_subjects()),
            "pronouns": np.tanh(leans[end] - leans[start]) * self._index.genders[person],
            "own words": np.bincount(pair, ratios, len(person)) / np.sqrt(end - start + 1),
            "unnamed": person < TELLER,
            "tells": person == self._index.tellers_at(start),
        }
        return {name: own * 1.0 for name, own in cues.items()}
