"""A labelled book as the model sees it, with the answers."""

from collections import Counter, defaultdict
from functools import cached_property

import numpy as np
from scipy import sparse

from workbench.arrays import span_sums
from workbench.speakers.cast import SOMEONE
from workbench.speakers.mentions import name_key
from workbench.text.segments import segment_at
from workbench.text.tokens import Tokens
from workbench.voices.free_indirect.clauses import Clauses, covered
from workbench.voices.free_indirect.cues import FADING, cues_of, views_of
from workbench.voices.free_indirect.model import THRESHOLD, clause_chances
from workbench.voices.free_indirect.narrated import Narrated
from workbench.voices.free_indirect.owners import Candidates
from workbench.voices.free_indirect.signs import signs_in
from workbench.voices.free_indirect.wording import TERMS, terms_in, weight_of_terms
from workbench.voices.works import people_by_work


class Example:
    """``is_labelled`` and ``is_marked`` are by token, and true only of words of the narration."""

    def __init__(self, book):
        self.book = book
        _, self.index, self.speeches = next(people_by_work(Tokens(book.text), (), ()))
        self.clauses = clauses = Clauses(self.index, self.speeches)
        self.signs, self.terms = signs_in(clauses), terms_in(clauses)
        self.cues = cues_of(clauses, self.signs)
        is_spoken = clauses.is_spoken | self.within(speech.span for speech in book.speeches)
        self.is_labelled = self.within(book.labelled) & clauses.tokens.is_word & ~is_spoken
        self.is_marked = self.within(passage.span for passage in book.passages) & self.is_labelled
        self.rows = np.flatnonzero(clauses.total(self.is_labelled) > clauses.words / 2)

    def in_tokens(self, spans):
        return self.clauses.tokens.starts.searchsorted(np.reshape(list(spans), (-1, 2)))

    def within(self, spans):
        return covered(self.in_tokens(spans), len(self.clauses.tokens))

    def shares_marked(self, spans):
        """For each span of tokens: the share of it that is marked, and whether any is labelled."""
        marked, labelled = span_sums(self.is_marked, spans), span_sums(self.is_labelled, spans)
        return marked / labelled.clip(1), labelled > 0

    @cached_property
    def viewed_cues(self):
        """For each labelled clause, every cue in every view."""
        views = views_of(self.clauses).values()
        columns = [view(own)[self.rows] for own in self.cues.values() for view in views]
        return np.column_stack(columns).astype("f4")

    @cached_property
    def viewed_terms(self):
        """For each labelled clause, the weight of each term in it, and then in those before it."""
        count, at = len(self.clauses), self.clauses.at.repeat(self.terms.shape[1])
        weights = weight_of_terms(self.clauses)[at]
        own = sparse.csr_array((weights, (at, self.terms.ravel())), (count, TERMS))
        offsets = -1 - np.arange(len(FADING["near"]))
        earlier = sparse.diags_array(FADING["near"], offsets=offsets, shape=(count, count)).tocsr()
        return sparse.hstack([own[self.rows], earlier[self.rows] @ own], "csr", "f4")

    @cached_property
    def labels_of_people(self):
        """For each of our people, what the labels may call them.

        People's marks go by codes, so there it is the code on most of that person's speeches.
        """
        if not self.book.speeches:
            known = (person.character for person in self.index.people)
            return [{name_key(name) for name in (each.name, *each.aliases)} for each in known]
        codes = defaultdict(Counter)
        for speech in self.speeches:
            if marked := segment_at(self.book.speeches, (speech.start + speech.end) // 2):
                codes[speech.voice][name_key(marked.voice)] += 1
        known = {name_key(each.voice) for each in self.book.speeches + self.book.passages}
        return [
            # Two who think as one have their codes joined, and either is right.
            {
                label
                for code, _ in codes[person.character.name].most_common(number != SOMEONE)
                for label in (code, *(code + other for other in known), *(o + code for o in known))
            }
            for number, person in enumerate(self.index.people)
        ]

    @cached_property
    def true_passages(self):
        """The tokens of each marked passage of narration, and its label."""
        spans = self.in_tokens(passage.span for passage in self.book.passages)
        kept = np.flatnonzero(self.shares_marked(spans)[1])
        return spans[kept], [name_key(self.book.passages[at].voice or "") for at in kept]

    def owners(self, model):
        """The candidates for the true passages, their cues, and which are right."""
        chances = clause_chances(model, self.clauses, self.terms, self.cues)
        is_inward = chances[self.clauses.at] > THRESHOLD
        narrated = Narrated(self.index, self.speeches, self.clauses, self.signs, is_inward)
        spans, labels = self.true_passages
        candidates = Candidates(self.index, self.clauses, narrated, spans)
        pairs = zip(candidates.passage, candidates.person, strict=True)
        is_right = np.array([labels[at] in self.labels_of_people[person] for at, person in pairs])
        return candidates, candidates.cues(), is_right
