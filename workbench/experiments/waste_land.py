"""Table 2 of Brooke, Hammond and Hirst (2012)."""

from itertools import pairwise

import numpy as np
import pandas as pd

from workbench.annotations.reading import Reading
from workbench.api.readers import compare_readers
from workbench.api.readings import read_reading
from workbench.api.voices import find_voices
from workbench.bundled import bundled
from workbench.display.phrases import excerpt
from workbench.errors import WorkbenchError, require_whole
from workbench.evaluation.baselines import layout_breaks, stanza_breaks
from workbench.evaluation.cases import Case, joined
from workbench.evaluation.metrics import scores_by_part
from workbench.experiments.article import Article, Shown, progress
from workbench.experiments.ingredients import Ingredients
from workbench.experiments.segment_scores import (
    baseline_runs,
    curve_breaks,
    estimate,
    gain,
    score_chart,
    score_table,
)
from workbench.features.families import DEFAULT_SET
from workbench.features.measure import Floats
from workbench.features.selection import Choices
from workbench.sources.reading import read
from workbench.text.tokens import Tokens, tokenize
from workbench.voices.choosing import NEAR
from workbench.voices.cues import cues_of, is_foreign
from workbench.voices.segmentation import require_room
from workbench.voices.units import Units

PLAIN, OURS = "All without dynamic, GI", "Recurring voices (ours)"
SYSTEMS = {
    "Table 1 Best": "best",
    "GI": "general-inquirer",
    "Dynamic": "dynamic",
    "LSA": "lsa",
    "All without GI": "all-without-gi",
    PLAIN: DEFAULT_SET,
}
_ROWS = ("Random breaks", "Even spread", "Random feature", *SYSTEMS)
PAPER = {
    "full": [
        (0.517, 0.459, 0.480), (0.559, 0.498, 0.245), (0.529, 0.478, 0.314), (0.458, 0.401, 0.264),
        (0.508, 0.462, 0.339), (0.467, 0.397, 0.257), (0.462, 0.399, 0.280), (0.448, 0.395, 0.305),
        (0.456, 0.394, 0.228),
    ],
    "abridged": [
        (0.524, 0.478, 0.448), (0.573, 0.549, 0.266), (0.525, 0.505, 0.298), (0.370, 0.341, 0.250),
        (0.510, 0.492, 0.353), (0.415, 0.393, 0.274), (0.411, 0.390, 0.272), (0.379, 0.354, 0.241),
        (0.345, 0.311, 0.208),
    ],
}  # fmt: skip
_RUNS, _SHORT = 50, 20


def case_of_reading(reading: Reading) -> Case:
    """A reading as the truth. An unnamed passage is a voice of its own."""
    voices = [turn.voice or f"unnamed {turn.offset}" for turn in reading.turns]
    return Case(reading.text, len(tokenize(reading.text)), reading.breaks, voices)


def abridged(reading: Reading) -> Case:
    """The text without its short and its foreign passages, with neighbours of one voice joined."""
    case = case_of_reading(reading)
    units = Units(Tokens(case.text), tuple(case.breaks))
    foreign = np.repeat(is_foreign(cues_of(units)), units.sizes)
    parts = zip(
        case.pieces(),
        case.voices,
        reading.turns,
        pairwise([0, *case.breaks, case.length]),
        strict=True,
    )
    kept = [
        (piece, voice)
        for piece, voice, turn, (start, end) in parts
        if end - start > _SHORT
        and "not english" not in turn.note.lower()
        and foreign[start:end].mean() < 0.5
    ]
    if len({voice for _, voice in kept}) < 2:
        raise WorkbenchError("This reading has too few long passages to be abridged.")
    return joined(
        [piece for piece, _ in kept], [voice for _, voice in kept], case.text.form, case.text.title
    )


class Study(Article):
    """Each method runs a part of the notebook."""

    def __init__(
        self, text: str, reading: str, seed: int, ingredients: Ingredients, out: str
    ) -> None:
        super().__init__("waste-land", out)
        require_whole("seed", seed, 0)
        self.reading = read_reading(reading, read(text))
        if len(self.reading.turns) < 2:
            raise WorkbenchError(f"{reading} has no boundary to score against.")
        self._seed, self._ingredients, self._is_ours = seed, ingredients, reading == "waste-land"
        self.voices = find_voices(self.reading.text)

    def reference(self) -> Shown:
        """What the switches are scored against."""
        if not self._is_ours:
            row = {"reader": self.reading.reader, "switches": len(self.reading.breaks)}
            return Shown(self.table("reference", pd.DataFrame([row])))
        files = (
            bundled("corpora") / "voices" / f"waste-land-pass-{number}.json" for number in (1, 2)
        )
        passes = [read_reading(file, self.reading.text) for file in files]
        counts = {"first_pass": len(passes[0].breaks), "second_pass": len(passes[1].breaks)}
        counts |= {"both": len(self.reading.breaks), "the_paper's_reading": 68}
        row = (
            counts
            | compare_readers(passes).agreement._asdict()
            | {"WD": passes[0].score(passes[1]).wd}
        )
        note = (
            "Switches in each pass, and their agreement over every line start and marked "
            "place. Both "
            "passes are by one language model, so they agree more than two people would."
        )
        return Shown(self.table("reference", pd.DataFrame([row]), note))

    def _samples(self, case: Case, window: int) -> dict[str, Floats]:
        require_room(tokens := tokenize(case.text), window)
        runs = baseline_runs(case, window, range(self._seed * _RUNS, (self._seed + 1) * _RUNS))
        runs |= {
            "No break": [[]],
            "Stanza breaks": [stanza_breaks(tokens)],
            "Layout": [layout_breaks(tokens)],
        }
        for name in progress(list(SYSTEMS), "Features"):
            measures = self._ingredients.measures(case.text, SYSTEMS[name])
            runs[name] = [curve_breaks(measures, case.length, window)]
        runs[OURS] = [[switch.token for switch in find_voices(case.text).switches]]
        return {
            name: np.mean(
                [scores_by_part(case.breaks, breaks, case.length) for breaks in found], axis=0
            )
            for name, found in runs.items()
        }

    def scores(self, version: str, window: int) -> Shown:
        """The "full" or the "abridged" half of the table."""
        require_whole("window", window, 2)
        case = case_of_reading(self.reading) if version == "full" else abridged(self.reading)
        samples, paper = self._samples(case, window), dict(zip(_ROWS, PAPER[version], strict=True))
        table, ours = score_table(samples, paper), estimate(samples[PLAIN][:, 0])
        whose = "A model-labelled reading stands in for the paper's. " * self._is_ours
        note = (
            f"{case.length:,} tokens, {len(case.breaks)} switches, window {window}. The 95% "
            "intervals "
            f"draw twenty parts of the text again. {whose}{self._ingredients.stand_ins()}"
        )
        rivals = {
            "the curve beats the paper's baselines": min(
                _ROWS[:3], key=lambda n: samples[n][:, 0].mean()
            ),
            "the curve beats predicting no break": "No break",
            "the curve beats layout alone": "Layout",
            "greedy selection hinders": "Table 1 Best",
        }
        gains = {
            words: (rival, gain(samples[rival], samples[PLAIN])) for words, rival in rivals.items()
        }
        bettered, theirs = gain(samples[PLAIN], samples[OURS]), paper[PLAIN][0]
        return Shown(
            self.table(f"table-2-{version}", table, note),
            self.figure(f"table-2-{version}", score_chart(table)),
            self.claim(
                f"On the {version} text, the curve reaches the paper's WD",
                ours.low <= theirs,
                f"Ours is {ours}, and the paper's {theirs}.",
            ),
            *(
                self.claim(
                    f"On the {version} text, {words}",
                    g.exceeds(),
                    f"WD of “{rival}” less the curve's: {g}.",
                )
                for words, (rival, g) in gains.items()
            ),
            self.claim(
                f"On the {version} text, recurring voices beat the curve",
                bettered.exceeds(),
                f"WD falls by {bettered}.",
            ),
        )

    def _hits(self, window: int) -> pd.DataFrame:
        text, case = self.reading.text, case_of_reading(self.reading)
        found = {
            "curve": curve_breaks(
                self._ingredients.measures(text, DEFAULT_SET), case.length, window
            ),
            "recurring": [switch.token for switch in self.voices.switches],
        }
        table = pd.DataFrame({"line": [text.cite(turn.offset) for turn in self.reading.turns[1:]]})
        for name, breaks in found.items():
            # Each prediction may claim one true switch, the nearest pairs first.
            pairs = sorted(
                (abs(a - b), row, b)
                for row, a in enumerate(case.breaks)
                for b in breaks
                if abs(a - b) <= NEAR
            )
            hits: dict[int, int] = {}
            for _, row, token in pairs:
                if row not in hits and token not in hits.values():
                    hits[row] = token
            table[name] = ["hit" if row in hits else "missed" for row in table.index]
        return table

    def against_the_reading(self, window: int) -> Shown:
        """The curve over the reference, and the lines of the switches hit and missed."""
        hits, resources = self._hits(window), self._ingredients.resources
        self.table("hit-and-missed", hits)
        rows = [
            [method, outcome, len(lines), ", ".join(lines)]
            for method in ("curve", "recurring")
            for outcome, lines in hits.groupby(method)["line"]
        ]
        own = self._ingredients.formality
        features: Choices = [DEFAULT_SET, own] if own else DEFAULT_SET
        curve = find_voices(
            self.reading.text, method="curve", window=window, features=features, **vars(resources)
        )
        note = f"A hit is within {NEAR} tokens, and one prediction makes one hit at most."
        return Shown(
            self.figure("curve-and-reading", curve.plot(self.reading)),
            self.table(
                "lines",
                pd.DataFrame(rows, columns=["method", "outcome", "switches", "lines"]),
                note,
            ),
        )

    def passages(self, window: int) -> Shown:
        """Each switch of the reading, with its opening words."""
        text, turns = self.reading.text, self.reading.turns[1:]
        words = {
            "voice": [t.voice for t in turns],
            "opens_with": [excerpt(text, t.offset) for t in turns],
        }
        return Shown(self.table("passages", self._hits(window).assign(**words), rows=200))
