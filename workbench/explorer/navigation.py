"""What a click or a key in the linked view selects."""

from dataclasses import replace
from typing import Any

import numpy as np

from workbench.annotations.reading import place_of
from workbench.display.entries import is_keyword
from workbench.explorer.last_part import remember_part
from workbench.explorer.session import Selection, Session
from workbench.repetition.search import Repetition


def select_repetition(session: Session, repetition: Repetition) -> None:
    """Choose a repetition, and bring it into view."""
    session.selection = Selection(repetition.spans[0][0], repetition=repetition, is_far=True)


def _select_place(session: Session, offset: int, is_far: bool) -> None:
    switch = next((s for s in session.voices.switches if s.offset == offset), None)
    session.selection = Selection(offset, switch, is_far=is_far)


def _choose_part(session: Session, index: int | None) -> None:
    session.part = None if index is None else session.text.parts[index]
    remember_part(session.folder, session.text, index)
    if session.part:
        on_click(session, {"place": session.part.start})


def on_click(session: Session, message: dict[str, Any]) -> None:
    """Select the part, passage, switch, repetition, voice or word that a message names."""
    is_far = bool(message.get("far"))
    if "brief" in message:
        session.selection = Selection(place_of(session.text, session.span[0]))
    elif "part" in message:
        _choose_part(session, message["part"])
    elif "cursor" in message:
        session.selection = replace(
            session.selection, cursor=message["cursor"], is_far=True, clue=None
        )
    elif "clue" in message:
        session.selection = replace(session.selection, clue=tuple(message["clue"]), is_far=True)
    elif "passage" in message:
        session.select_passage(message["passage"])
    elif "switch" in message:
        _select_place(session, message["switch"], is_far)
    elif message.get("repetition") is None:
        waiting = session.selection.passages if len(session.selection.passages) == 1 else ()
        place = place_of(session.text, message["place"])
        session.selection = Selection(place, None, None, waiting, message.get("voice", ""), is_far)
    else:
        repetition = session.numbered[message["repetition"]]
        place = place_of(session.text, message.get("place", repetition.spans[0][0]))
        session.selection = Selection(place, None, repetition, is_far=is_far)


def _neighbouring_word(session: Session, step: int) -> int:
    tokens, cursor = session.tokens, session.selection.cursor
    token = int(np.searchsorted(tokens.starts, cursor))
    for other in range(token + step, len(tokens) if step > 0 else -1, step):
        if (place_of(session.text, int(tokens.starts[other])) - cursor) * step > 0:
            return place_of(session.text, int(tokens.starts[other]))
    return cursor


def _step_repetition(session: Session, step: int) -> None:
    """A key word stands in no one place, so it is passed over, unless there is nothing else."""
    listed = [each for each in session.repetitions if not is_keyword(each)]
    listed, selection = listed or list(session.repetitions), session.selection
    if selection.repetition in listed:
        index = listed.index(selection.repetition) + step
    else:
        index = sum(r.spans[0][0] < selection.cursor for r in listed) - (step < 0)
    if listed:
        select_repetition(session, listed[index % len(listed)])


def on_key(session: Session, key: str) -> None:
    """Move the cursor by word, line, switch or repetition."""
    text, cursor = session.text, session.selection.cursor
    step = -1 if key in ("ArrowUp", "ArrowLeft", "p", "R") else 1
    if key in ("ArrowLeft", "ArrowRight"):
        _select_place(session, _neighbouring_word(session, step), is_far=True)
    elif key in ("ArrowUp", "ArrowDown"):
        line = min(max(text.line_at(cursor) - 1 + step, 0), len(text.lines) - 1)
        _select_place(session, text.lines[line][0], is_far=True)
    elif key in ("n", "p") and session.voices.switches:
        offsets = [switch.offset for switch in session.voices.switches][::step]
        ahead = (offset for offset in offsets if (offset - cursor) * step > 0)
        _select_place(session, next(ahead, offsets[0]), is_far=True)
    elif key in ("r", "R"):
        _step_repetition(session, step)
