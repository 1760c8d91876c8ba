"""Epanaphora and epistrophe of whole stanzas and paragraphs."""

from collections.abc import Iterator
from itertools import pairwise
from math import log2
from typing import ClassVar, Literal, Self

from workbench.epanaphora.openings import Members, gaps_between, shared_openings
from workbench.repetition.phrasing import in_words
from workbench.repetition.rule_scored import Cues, RuleScoredFigure, Weights
from workbench.repetition.word_index import WordIndex, rarity, starting_within
from workbench.text.model import Span

_MOST_SHARED, _WIDEST_GAP = 24, 3


class OpeningBlocks(RuleScoredFigure):
    """Stanzas or paragraphs that open alike."""

    edge: ClassVar[Literal["start", "end"]] = "start"
    figure, precedence, units = "epanaphora", 2, ("stanza", "paragraph")
    may_be_a_list, bias = True, -3.4
    weights: ClassVar[Weights] = {
        "members": (1.5, ""),
        "shared_words": (1.3, ""),
        "rarity": (0.35, "chance would hardly repeat these words"),
        "gap": (-1.1, "other matter comes between"),
        "verse": (1.3, ""),
        "names": (-3.5, "the words are a name"),
        "speech_tag": (-4.0, "the words are a speech tag"),
        "dialogue": (-1.7, "speakers repeat themselves in any talk"),
        "reply": (-2.2, "one speaker picks up another's words"),
        "one_word": (-1.2, "they share only one word"),
        "numbered": (-3.0, "they may be the entries of a record"),
    }

    @classmethod
    def _cues(cls, index: WordIndex, repeated: list[Span], members: Members) -> Cues:
        (start, end), gaps = repeated[0], gaps_between(members)
        words, is_prose = index.words[start:end], index.text.form == "prose"
        names = [tag.startswith("NNP") for tag in index.tags[start:end]]
        turns = [index.turn[b] - index.turn[a] for (a, _), (b, _) in pairwise(repeated)]
        common = [rarity(word) for word, is_name in zip(words, names, strict=True) if not is_name]
        return {
            "members": min(log2(len(members) - 1), 1 + len(words)),
            "shared_words": log2(max(len(common), 1)),
            "rarity": min(sum(common), 8),
            "gap": sum(gaps) / len(gaps),
            "verse": not is_prose,
            "names": sum(names) / len(names),
            "speech_tag": is_prose and index.has_speech_tag(range(start, end)),
            "dialogue": sum(map(bool, turns)) / len(turns),
            "reply": sum(count % 2 for count in turns) / len(turns),
            "one_word": len(words) == 1,
            "numbered": any(
                w[0].isdigit() for a, b in repeated[:8] for w in index.words[a : b + 1]
            ),
        }

    @classmethod
    def find(cls, index: WordIndex) -> Iterator[Self]:
        """The thesis's search, with a work in the place of a paragraph."""
        step = 1 if cls.edge == "start" else -1
        for work in index.text.works:
            spans = starting_within(index.text.paragraphs, work)
            from_edge = [index.words_within(span)[::step][:_MOST_SHARED] for span in spans]
            for members, ngram in shared_openings(dict(enumerate(from_edge)), _WIDEST_GAP):
                member_spans = [spans[member] for member in members]
                repeated = [
                    (a, a + ngram) if cls.edge == "start" else (b - ngram, b)
                    for a, b in map(index.word_range, member_spans)
                ]
                cues = cls._cues(index, repeated, members)
                yield cls.from_word_ranges(index, repeated, cues, member_spans)

    @property
    def gaps(self) -> list[int]:
        return gaps_between(tuple(self.index.paragraph[start] for start, _ in self.repeated))

    def description(self) -> str:
        count, order = in_words(self.width).capitalize(), "" if any(self.gaps) else " in a row"
        verb = "open" if self.edge == "start" else "end"
        return f"{count} {self.unit}s{order} {verb} with “{self.quoted}”"


class ClosingBlocks(OpeningBlocks):
    """Stanzas or paragraphs that end alike."""

    figure, edge, precedence = "epistrophe", "end", 3
