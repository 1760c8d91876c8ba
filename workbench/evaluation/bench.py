"""The texts on which methods are compared. No model was fitted to any of their authors."""

import random
from collections.abc import Sequence

import numpy as np

from workbench.evaluation.anthology import other_poets
from workbench.evaluation.artificial import allowed_ends, artificial_poems
from workbench.evaluation.cases import Case, case_of, hiding, joined, of_mix
from workbench.evaluation.monologues import monologues
from workbench.sources.reading import read
from workbench.text.model import Mark, Text
from workbench.text.tokens import Tokens

_SPEAKERS = 40


def papers_mixes(poems: Sequence[Text], count: int, seed: int) -> list[Case]:
    """Spans of 100 to 200 tokens, cut anywhere."""
    return [of_mix(mix) for mix in artificial_poems(poems, count, seed=seed)]


def line_cut_mixes(poems: Sequence[Text], count: int, seed: int) -> list[Case]:
    """Spans of 30 to 300 tokens, cut at line ends."""
    mixes = artificial_poems(poems, count, shortest=30, longest=300, cut="line", seed=seed)
    return [of_mix(mix) for mix in mixes]


def speakers_in_turn(count: int, seed: int, cut: str) -> list[Case]:
    """Forty passages of 30 to 300 tokens from Browning's monologues, with no blank line."""
    rng, cases = random.Random(seed), []
    poems = [(poem, allowed_ends(poem, cut)) for poem in map(Tokens, monologues())]
    for _ in range(count):
        pieces: list[str] = []
        voices = [""]
        while len(pieces) < _SPEAKERS:
            poem, ends = rng.choice(poems)
            start = int(rng.choice(ends[:-1].tolist()))
            end = int(ends[np.abs(ends - start - rng.randint(30, 300)).argmin()])
            piece = poem.text.string[poem.starts[start] : poem.ends[end - 1]]
            is_fresh = not any(piece[:40] in other or other[:40] in piece for other in pieces)
            if 30 <= end - start <= 300 and poem.text.title != voices[-1] and is_fresh:
                pieces.append(piece + "\n")
                voices.append(poem.text.title)
        cases.append(hiding(joined(pieces, voices[1:], "verse"), "blank-lines"))
    return cases


def one_voice() -> list[Case]:
    """The test poets' poems, whole and with their stanzas. A speech in one counts as no switch."""
    return [case_of(poem, []) for poem in other_poets("test")]


def _parts(text: Text, marks: Sequence[Mark]) -> list[Case]:
    cases = []
    for part in text.sections:
        before = [mark for mark in marks if mark.offset <= part.start][-1:]
        within = [mark for mark in marks if part.start < mark.offset < part.end]
        moved = [Mark(max(0, offset - part.start), name) for offset, name in before + within]
        case = case_of(Text(text.string[part.start : part.end], text.form, part.title), moved)
        if len(case.breaks) >= 5:
            cases.append(case)
    return cases


def tempest() -> list[Case]:
    """Each scene without its speakers' names, and without the blank lines that part speeches."""
    play = read("tempest")
    return [hiding(scene, "blank-lines") for scene in _parts(play, play.speakers)]


def persuasion() -> list[Case]:
    """Each chapter that has speech. Free indirect discourse counts as the narrator's."""
    novel = read("persuasion")
    marks = [
        Mark(offset, "narrator" if name.lower().startswith("narrator") else name)
        for offset, name in novel.speakers
    ]
    return _parts(novel, marks)
