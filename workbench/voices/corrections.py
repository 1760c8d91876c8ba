"""What a scholar's reading changes in the voices that are found, or that an edition marks."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from workbench.speakers.cast import Character
from workbench.speakers.mentions import name_key
from workbench.speakers.relabelling import Namesake
from workbench.text.marked_voices import named_by_scholar
from workbench.text.segments import UNNAMED, GivenTeller, Segment, segment_at, tiled
from workbench.text.speeches import find_speeches
from workbench.text.tokens import Tokens
from workbench.voices.constraints import UserConstraints, named_passage
from workbench.voices.own_passages import OwnPassage


class OwnStart(NamedTuple):
    """Where a scholar hears a voice begin, and whose it is, if they say.

    ``known_as`` has the names by which the models may know that voice, the oldest last.
    """

    offset: int
    voice: str
    known_as: tuple[str, ...]


def snapped(tokens: Tokens, offsets: Sequence[int], segments: Sequence[Segment]) -> list[int]:
    """Each offset, or instead the start of a segment if no word lies between the two."""
    if not offsets:
        return []
    starts, words = [each.start for each in segments], tokens.starts[tokens.is_word]
    before_word, exact = dict(zip(words.searchsorted(starts), starts, strict=True)), {*starts}
    following = zip(offsets, words.searchsorted(offsets), strict=True)
    return [at if at in exact else before_word.get(word, at) for at, word in following]


@dataclass(frozen=True)
class Corrections:
    """The characters and tellers of a reading and, if the rest is to be fitted to it, its marks.

    ``tellers`` has the names that the models know, and ``tellers_as_shown`` the scholar's own.
    """

    cast: tuple[Character, ...] = ()
    starts: tuple[OwnStart, ...] = ()
    no_switch: tuple[int, ...] = ()
    reader: str = field(default="", compare=False)
    tellers: tuple[GivenTeller, ...] = ()
    tellers_as_shown: tuple[tuple[int, str], ...] = ()
    namesakes: tuple[Namesake, ...] = ()
    apart: tuple[tuple[str, str], ...] = ()
    free_indirect: tuple[OwnPassage, ...] = ()

    def __bool__(self) -> bool:
        return self != Corrections()

    def namesakes_among(self, tokens: Tokens, segments: Sequence[Segment]) -> list[Namesake]:
        """The namesakes, each from the start of any segment that opens with its word."""
        offsets = snapped(tokens, [each.offset for each in self.namesakes], segments)
        return [each._replace(offset=at) for each, at in zip(self.namesakes, offsets, strict=True)]

    def _constraints(self, tokens: Tokens, voice_of: Callable[[OwnStart], str]) -> UserConstraints:
        """A name is fixed only for its passage's first word."""
        offsets = [start.offset for start in self.starts]
        firsts = tokens.starts.searchsorted(snapped(tokens, offsets, find_speeches(tokens.text)))
        by_token = dict(zip(firsts.tolist(), self.starts, strict=True))
        passages = (
            named_passage(tokens, (first, first + 1), voice_of(start))
            for first, start in by_token.items()
            if voice_of(start)
        )
        boundaries = (int(tokens.starts[first]) for first in by_token if first)
        return UserConstraints(tuple(boundaries), tuple(passages))

    def for_the_models(self, tokens: Tokens, known_keys: Container[str]) -> UserConstraints:
        """The marks, with each voice under a name that no change to the cast can alter.

        To call a voice "unnamed" tells the models nothing.
        """
        spellings: dict[str, str] = {}

        def known_name(start: OwnStart) -> str:
            if start.voice in ("", UNNAMED):
                return ""
            known = (name for name in start.known_as if name_key(name) in known_keys)
            name = next(known, start.known_as[-1])
            return spellings.setdefault(name_key(name), name)

        return self._constraints(tokens, known_name)

    def as_shown(self, tokens: Tokens, shown: Callable[[str], str]) -> UserConstraints:
        """The marks, with each voice under the name by which it is shown."""
        return self._constraints(tokens, lambda start: start.voice and shown(start.voice))


def overlaid(
    tokens: Tokens, segments: Sequence[Segment], marks: UserConstraints, no_switch: Sequence[int]
) -> list[Segment]:
    """Segments that are joined, cut and named where the scholar says so, and nowhere else."""
    by_start = {segment.start: segment for segment in segments}
    for start in filter(None, snapped(tokens, no_switch, segments)):
        by_start.pop(start, None)
    openings = snapped(tokens, [passage.start for passage in marks.passages], segments)
    for start in [*snapped(tokens, marks.boundaries, segments), *openings]:
        by_start[start] = replace(segment_at(segments, start) or segments[0], start=start)
    for start, passage in zip(openings, marks.passages, strict=True):
        by_start[start] = named_by_scholar(by_start[start], str(passage.voice))
        for inside in tokens.starts[slice(*tokens.within(passage.span))][1:].tolist():
            if inside != start:
                by_start.pop(inside, None)
    return tiled([by_start[start] for start in sorted(by_start)], len(tokens.text.string))
