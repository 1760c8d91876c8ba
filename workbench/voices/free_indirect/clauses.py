"""A work cut into the pieces that are judged: clauses of narration, and whole speeches."""

from collections.abc import Container, Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.arrays import Flags, Floats, Integers, numbered
from workbench.speakers.mention_index import MentionIndex
from workbench.text.model import Span
from workbench.text.segments import Segment
from workbench.text.sentences import sentences
from workbench.text.tagger import tag_tokens
from workbench.text.tags import base_forms, without_clitic
from workbench.text.token_lists import PAUSES


def covered(spans: Sequence[Span] | Integers, length: int) -> Flags:
    """For each of so many tokens, whether it lies in one of some spans of tokens."""
    starts, ends = np.reshape(spans, (-1, 2)).astype(int).T
    opened = np.bincount(starts, minlength=length + 1) - np.bincount(ends, minlength=length + 1)
    return opened.cumsum()[:length] > 0


class Clauses:
    """The clauses in order. ``starts`` and ``ends`` are tokens, and ``at`` is each token's clause.

    ``sentence`` and ``paragraph`` number what holds each clause. A speech parts two sentences.
    ``lemmas`` numbers each token's word without its inflection.
    """

    def __init__(self, index: MentionIndex, speeches: Sequence[Segment]) -> None:
        self.tokens = tokens = index.words.tokens
        tag_names, self.tag_numbers = np.unique(tag_tokens(tokens), return_inverse=True)
        self.tag_names: list[str] = tag_names.tolist()
        lemmas = numbered(base_forms(without_clitic(form))[-1] for form in tokens.lowered)
        self.lemmas = lemmas[tokens.ids]
        self.is_name = covered([m[:2] for m in index.mentions if m.kind == "name"], len(tokens))
        self.speech_spans = tokens.starts.searchsorted(
            np.reshape([speech.span for speech in speeches], (-1, 2))
        )
        self.is_spoken = covered(self.speech_spans, len(tokens))

        opens_sentence = np.zeros(len(tokens) + 1, dtype=bool)
        firsts = [start for paragraph in sentences(tokens.text) for start, _ in paragraph]
        opens_sentence[tokens.starts.searchsorted(firsts)] = True
        opens_sentence[:-1] &= ~self.is_spoken
        opens_sentence[[0, *self.speech_spans.ravel()]] = True
        follows_pause = np.roll(self.where(PAUSES - {"."}), 1) & tokens.is_word
        # What is thought begins at "that" in "she was sure that he would come".
        self.opens_report = self.where({"that"}) & np.roll(self.tagged("VB", "JJ"), 1)
        is_first = opens_sentence[:-1] | ((follows_pause | self.opens_report) & ~self.is_spoken)

        self.starts: Integers = np.flatnonzero(is_first)
        self.ends: Integers = np.append(self.starts[1:], len(tokens))
        self.at: Integers = is_first.cumsum() - 1
        self.is_speech: Flags = self.is_spoken[self.starts]
        self.sentence: Integers = opens_sentence[self.starts].cumsum() - 1
        self.paragraph = index.words.paragraph_starts.searchsorted(self.starts, "right") - 1
        self.words = self.total(tokens.is_word)

    def __len__(self) -> int:
        return len(self.starts)

    def tokens_of(self, runs: Integers) -> Integers:
        """Spans of clauses as spans of tokens."""
        return np.append(self.starts, len(self.tokens))[runs]

    def where(self, words: Container[str]) -> Flags:
        """For each token, whether it is one of some words in lower case."""
        return np.array([form in words for form in self.tokens.lowered])[self.tokens.ids]

    def tagged(self, *beginnings: str) -> Flags:
        """For each token, whether its tag begins in one of some ways."""
        return np.array([tag.startswith(beginnings) for tag in self.tag_names])[self.tag_numbers]

    def total(self, by_token: NDArray[np.generic]) -> Floats:
        """The sum over each clause of a value for each token."""
        return np.add.reduceat(by_token, self.starts, dtype=float)

    def sentence_mean(self, by_clause: Floats) -> Floats:
        """For each clause, the mean of a value over the words of its sentence."""
        weights = (self.words + 1) * ~self.is_speech
        totals = np.bincount(self.sentence, by_clause * weights)
        means: Floats = (totals / (np.bincount(self.sentence, weights) + 1))[self.sentence]
        return means
