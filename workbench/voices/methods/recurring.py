"""The default method: switches with their probabilities, speakers, and voices that come back."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from workbench.errors import WorkbenchError
from workbench.features.measure import Measure
from workbench.features.selection import measures_of
from workbench.speakers.cast_lists import cast_of
from workbench.text.tokens import Tokens
from workbench.voices.guidance import Guidance
from workbench.voices.reasons import changes_between, largest_changes
from workbench.voices.switches import CONFIDENCE, UNNAMED, Segment, Switch, place_of_token
from workbench.voices.task import Found, Method, Task, VoiceSettings
from workbench.voices.turns import Turn
from workbench.voices.works import Works, edition_turns

_FARTHEST = 150
_TOLD_BY_SIGNS = "quotation-marks"
ONLY_THE_CURVE = (
    "The window, distance and features shape the reasons, and the paper's curve. They move "
    "the switches only if the method is 'curve'."
)


def _explained(tokens: Tokens, measures: list[Measure], turns: Sequence[Turn]) -> Iterator[Switch]:
    """A switch at each later turn, explained by its signs and by the passages on its two sides."""
    cuts = np.array([*(turn.token for turn in turns), len(tokens)])
    at, heard = cuts[1:-1], {turns[0].who.voice}
    before = np.column_stack([np.maximum(cuts[:-2], at - _FARTHEST), at])
    after = np.column_stack([at, np.minimum(cuts[2:], at + _FARTHEST)])
    order = sorted(turns[1:], key=lambda turn: (turn.order < 0, -turn.strength, -turn.order))
    ranks = {turn.token: rank for rank, turn in enumerate(order, start=1)}
    for row, changes in enumerate(changes_between(measures, before, after)):
        token, (voice, sure, _), strength, _, signs = turns[row + 1]
        signs += (f"voice {voice} returns",) * (voice in heard and not sure and voice != UNNAMED)
        heard.add(voice)
        reasons = (*signs, *largest_changes(measures, changes, 2 if signs else 3))
        sides = (int(before[row, 0]), token), (token, int(after[row, 1]))
        confidence = next(name for name, least in CONFIDENCE.items() if strength >= least)
        place, rank = place_of_token(tokens, token), ranks[token]
        yield Switch(*place, strength, rank, reasons, sides, changes, str(voice), confidence, signs)


def _segments(tokens: Tokens, turns: Sequence[Turn]) -> list[Segment]:
    cuts = [0, *(int(tokens.starts[turn.token]) for turn in turns[1:]), len(tokens.text.string)]
    return [
        Segment(start, end, str(who.voice)).spoken(who.confidence, who.clues)
        for (start, end), (_, who, *_) in zip(pairwise(cuts), turns, strict=True)
    ]


_works = lru_cache(maxsize=2)(Works)


class RecurringVoices(Method):
    """Networks find the switches and the speakers, and the rest is gathered into voices."""

    label, names_voices = "Recurring voices", True
    account = (
        "Switches were found by its own model, fitted to spliced texts, and speakers by another, "
        "fitted to the Project Dialogism Novel Corpus (Vishnubhotla, Hammond and Hirst 2022)"
    )

    def find(self, task: Task) -> Found:
        tokens, asked, works = task.tokens, task.settings, None
        own: dict[str, object] = {
            "detail": float(asked.detail),
            "voices": asked.voices and int(asked.voices),
        }
        own |= task.guidance.described(tokens)
        cast = cast_of(asked.cast)
        if cast and asked.voices:
            raise WorkbenchError("Give a cast or a number of voices, and not both.")
        if asked.speakers:
            if cast or asked.voices or asked.top or task.guidance != Guidance():
                raise WorkbenchError("The edition's speakers are taken whole; fix nothing else.")
            turns, own = edition_turns(tokens), {"speakers": asked.speakers}
        else:
            works = _works(tokens, task.guidance, cast, bool(asked.voices or asked.top))
            turns = works.turns(asked.detail, asked.voices, asked.top)
            own |= {"cast": ", ".join(each.name for each in cast)} if cast else {}
        features = [*asked.features, *(["poetry"] if tokens.text.form == "verse" else [])]
        telling = measures_of(tokens.text, features, asked.without, asked.resources)
        telling = [measure for measure in telling if measure.name != _TOLD_BY_SIGNS] or telling
        of_the_curve = ("window", "spacing", "distance", "features", "without", "resources")
        is_usual = all(getattr(asked, n) == getattr(VoiceSettings(), n) for n in of_the_curve)
        switches = list(_explained(tokens, telling, turns))
        notices = () if is_usual else (ONLY_THE_CURVE,)
        return Found(switches, telling, _segments(tokens, turns), own, notices, works)
