"""Why a switch or a repetition was proposed, or how two passages differ."""

import numpy as np

from workbench.annotations.reading import place_of
from workbench.display.entries import is_keyword
from workbench.display.free_indirect import CAUTION
from workbench.display.hues import teller_hue
from workbench.display.rendering import render
from workbench.explorer.likeness import likeness_html
from workbench.explorer.session import WINDOWS_LANE, Session
from workbench.repetition.concordance import concordance_lines, repeated_stretches
from workbench.text.model import Span
from workbench.voices.reasons import Reason, changes_between, reasons_between
from workbench.voices.strengths import NEAR

_MOST_REASONS, _MOST_MEMBERS, _MOST_USES = 6, 100, 1_000


def sides_of(session: Session) -> list[Span]:
    """The passages beside the selected switch, or those that the scholar chose."""
    switch = session.selection.switch
    return (
        [session.tokens.characters(s) for s in switch.sides]
        if switch
        else [*session.selection.passages]
    )


def differences(session: Session) -> list[Reason]:
    """How those two passages differ most."""
    found, selection = session.voices, session.selection
    if selection.switch:
        return found.evidence(selection.switch, _MOST_REASONS)
    if len(selection.passages) < 2:
        return []
    first, second = (session.tokens.within(span) for span in selection.passages)
    [changes] = changes_between(found.measures, np.array([first]), np.array([second]))
    return reasons_between(session.tokens, found.measures, changes, (first, second), _MOST_REASONS)


def _windows(session: Session) -> dict[int, bool]:
    switch = session.selection.switch
    is_asked = session.also_shown == WINDOWS_LANE or not (
        (switch and switch.voice) or session.is_long
    )
    if switch is None or not is_asked:
        return {}
    peaks = session.peaks_by_window().items()
    return {size: bool(np.any(np.abs(at - switch.token) <= NEAR)) for size, at in peaks}


def _hearers(session: Session) -> list[list[object]]:
    """Those whom the selected voice addresses most, and in how many speeches."""
    if not session.selection.voice or len(session.voices.cast) < 2:
        return []
    exchanges = session.characters.exchanges()
    own = exchanges[exchanges["voice"] == session.selection.voice].nlargest(3, "speeches")
    return list(own[["to", "speeches"]].to_numpy().tolist())


def telling_html(session: Session, can_correct: bool = False) -> str:
    """Who tells at the cursor, within whom and why, or nothing if the text has one teller."""
    cursor = session.selection.cursor
    chain = [t for t in session.tellings if t.segment.start <= cursor < t.segment.end]
    if not chain:
        return ""
    *holders, telling = chain
    return render(
        "explorer/telling.html",
        text=session.text,
        telling=telling,
        hue=teller_hue(telling.teller, session.hues),
        holders=[each.teller for each in reversed(holders)],
        can_correct=can_correct,
    )


def free_indirect_html(session: Session, can_correct: bool = False) -> str:
    """Whose voice the narration takes on at the cursor, and why, or nothing if nobody's."""
    if not (passage := session.free_indirect_here):
        return ""
    shown = {"hue": teller_hue(passage.voice or "", session.hues), "can_correct": can_correct}
    return render("explorer/free_indirect.html", passage=passage, caution=CAUTION, **shown)


def evidence_html(session: Session) -> str:
    """The selection, explained."""
    repetition, start = session.selection.repetition, place_of(session.text, session.span[0])
    # No search for one word finds all the forms of a key word.
    most = _MOST_USES if repetition and is_keyword(repetition) else _MOST_MEMBERS
    return render(
        "explorer/evidence.html",
        text=session.text,
        session=session,
        switch=session.selection.switch,
        repetition=repetition,
        members=repetition
        and concordance_lines(session.text, repeated_stretches(repetition)[:most]),
        is_at_start=session.selection.cursor <= start,
        telling=telling_html(session, can_correct=True),
        sides=sides_of(session),
        alike=likeness_html(session),
        reasons=differences(session),
        hearers=_hearers(session),
        windows=_windows(session),
    )
