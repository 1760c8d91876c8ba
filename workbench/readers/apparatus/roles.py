"""Take out the lines that have a role. A speaker's label becomes the edition's own reading."""

import re
from collections import Counter

from workbench.readers.draft import Draft, Line, quoted
from workbench.readers.structure.titles import parse_title
from workbench.text.model import Mark, counted
from workbench.text.segments import JOINT_SPEAKERS

NARRATOR = "narrator"
_AND = re.compile(r",? and |, ", re.IGNORECASE)
_NOUNS = {
    "title": ("line of a title block", "lines of title blocks"),
    "contents": ("line of contents", "lines of contents"),
    "note": ("line of prefaces and notes", "lines of prefaces and notes"),
    "cast": ("line of the cast list", "lines of the cast list"),
    "speaker": ("speaker label", ""),
    "direction": ("stage direction", ""),
    "gloss": ("marginal gloss", "marginal glosses"),
}


def _speakers_by_label(lines: list[Line]) -> dict[str, str]:
    """Who speaks under each label: "Ann and Bob" is both, if each also speaks alone."""
    names = {ln.text: ln.text.strip().rstrip(".:") for ln in lines if ln.role == "speaker"}
    each, alone = {label: _AND.split(name) for label, name in names.items()}, {*names.values()}
    joint = {label: JOINT_SPEAKERS.join(each[label]) for label in names if {*each[label]} <= alone}
    return names | joint


def set_aside_roles(draft: Draft) -> None:
    """Leave only headings and the text itself, with each speech as a block."""
    if not any(line.role for line in draft.lines):
        return
    kept: list[Line] = []
    speakers = _speakers_by_label(draft.lines)
    counts, first = Counter[str](direction=draft.inline_directions), dict[str, str]()
    speaker, pages, previous = "", tuple[Mark, ...](), ""
    is_interrupted = is_spoken = False
    for line in draft.lines:
        if line.role:
            # A direction or a gloss may run over several lines.
            counts[line.role] += line.role != previous or line.role not in ("direction", "gloss")
            if line.role in ("cast", "contents", "note") and line.text.strip() == draft.title:
                draft.title = ""
            first.setdefault(line.role, line.text)
            pages += tuple(Mark(0, name) for _, name in line.pages)
            if line.role == "speaker":
                speaker, is_spoken = speakers[line.text], True
            is_interrupted = is_spoken and line.role in ("speaker", "direction")
            while is_interrupted and kept and not kept[-1].text:
                kept.pop()
        elif line.text:
            if line.is_heading and is_spoken and parse_title(line.text)[0].style == "title":
                speaker = NARRATOR
            if speaker and not line.is_heading:
                kept.append(Line())
                line.speakers, speaker = (Mark(0, speaker), *line.speakers), ""
            line.pages, pages, is_interrupted = pages + line.pages, (), False
            kept.append(line)
        elif not is_interrupted:
            kept.append(line)
        previous = line.role
    opening = next((line for line in kept if line.text and not line.is_heading), None)
    if is_spoken and opening:
        opening.speakers = (Mark(0, NARRATOR), *opening.speakers)
    draft.lines = kept
    draft.has_speaker_labels |= is_spoken
    draft.set_aside += [
        f"{counted(counts[role], *nouns)}"
        + (f" ({quoted(first[role])}{', …' * (counts[role] > 1)})" if role in first else "")
        for role, nouns in _NOUNS.items()
        if counts[role]
    ]
