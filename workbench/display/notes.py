"""The page's notes on a text, and where they stand on a screen that has no margin."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from workbench.display.entries import is_keyword
from workbench.display.typesetting import Piece, Row
from workbench.text.model import Text
from workbench.text.sentences import sentences

# A note waits for the end of its stanza if that is within so many characters.
_NEAR = 300


class Note(NamedTuple):
    """What begins at a piece: a scholar's passage, a voice or a repetition."""

    kind: Literal["reading", "voice", "repetition"]
    piece: Piece


class NotedRow(NamedTuple):
    """A row, the ``speaker`` whose name heads it in a play, and the ``margin`` by each piece.

    Without a margin the same notes stand ``above`` or ``below`` this row or a later one.
    """

    row: Row
    speaker: str | None
    margin: list[list[Note]]
    above: list[Note]
    below: list[Note]


def _margin(row: Row, speaker: str | None) -> Iterator[list[Note]]:
    """The narrator's returns get no note, nor does a speech that goes on after its tag."""
    heard = speaker
    for piece in row.pieces:
        notes, segment = [], piece.segment
        if piece.boundary and any(piece.boundary):
            notes.append(Note("reading", piece))
        if segment and segment.voice:
            if segment.voice != heard and (segment.kind != "narration" or not segment.start):
                notes.append(Note("voice", piece))
                heard = segment.voice
        elif piece.switch:
            notes.append(Note("voice", piece))
        figure = piece.repetition if piece.opens_repetition else None
        if figure and (figure.intentional or is_keyword(figure)):
            notes.append(Note("repetition", piece))
        yield notes


def with_notes(text: Text, rows: Iterable[Row], is_play: bool) -> Iterator[NotedRow]:
    """The rows with their notes. One that would break into a sentence waits for its end."""
    rows = list(rows)
    speakers = [
        segment.voice if is_play and (segment := row.pieces[0].segment) else None for row in rows
    ]
    left_of_stanza = {end: each[-1][1] - end for each in sentences(text) for _, end in each}
    waiting: list[Note] = []
    is_between = True
    for row, speaker, next_speaker in zip(rows, speakers, [*speakers[1:], None], strict=True):
        margin = list(_margin(row, speaker))
        above = [note for note in margin[0] if is_between and note.kind != "repetition"]
        waiting += [note for notes in margin for note in notes][len(above) :]
        left = 0 if next_speaker else left_of_stanza.get(text.lines[row.line - 1][1])
        is_between = left is not None
        below, waiting = ([], waiting) if left is None or 0 < left < _NEAR else (waiting, [])
        yield NotedRow(row, speaker, margin, above, below)
