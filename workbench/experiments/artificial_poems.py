"""Table 1 of Brooke, Hammond and Hirst (2012)."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from workbench.api.own_features import build_vectors
from workbench.errors import require_whole
from workbench.evaluation.artificial import artificial_poems
from workbench.evaluation.cases import Case, of_mix
from workbench.evaluation.metrics import score_breaks
from workbench.experiments.article import Article, Shown, progress
from workbench.experiments.greedy import feature_curves, removed_greedily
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
from workbench.features.measure import Floats, Measure
from workbench.sources.reading import texts_of
from workbench.text.model import Text
from workbench.text.tokens import Tokens
from workbench.voices.segmentation import require_room

SINGLE = {
    "Word length": "word-length", "Syllable length": "syllables", "Punctuation": "punctuation",
    "Line breaks": "line-breaks", "Lexical category": "parts-of-speech", "Pronouns": "pronouns",
    "Verb tense": "tense", "Lexical density": "lexical-density", "Contextuality": "contextuality",
    "Type-token ratio": "type-token-ratio", "Dynamic (tf, 50)": "dynamic:tf:50",
    **{f"Dynamic (tf-cl, {n})": f"dynamic:tf-cl:{n}" for n in (50, 500, 1000)},
    "Dale-Chall": "dale-chall", "Count in 1T": "web-frequency",
    "Polarity, hand-built list": "polarity-hand-built",
    "Polarity, SentiWordNet": "polarity-sentiwordnet",
    "Extremity, hand-built list": "extremity-hand-built",
    "Extremity, SentiWordNet": "extremity-sentiwordnet",
    "Formality": "formality", "LSA (larger corpus)": "lsa", "LSA (smaller corpus)": "lsa",
    "GI (tf, 5)": "general-inquirer:tf:5",
    **{f"GI (tf-cl, {n})": f"general-inquirer:tf-cl:{n}" for n in (5, 50, 100)},
}  # fmt: skip
PLAIN, BEST = "All without GI, dynamic", "All, greedy (Best)"
COMBINED = {"Surface": "surface", "Extrinsic": "extrinsic", "All": "all", PLAIN: DEFAULT_SET}
# The window and the spacing as multiples of the usual, and the distance.
VARIANTS = {
    "Best, window × 1.5": (1.5, 1.5, "city-block"),
    "Best, window × 0.5": (0.5, 0.5, "city-block"),
    "Best, window × 0.5, spacing kept": (0.5, 1, "city-block"),
    "Best, Euclidean": (1, 1, "euclidean"),
    "Best, cosine": (1, 1, "cosine"),
}
PAPER = {
    "Random breaks": (0.532, 0.465, 0.465),
    "Even spread": (0.498, 0.490, 0.238),
    "Random feature": (0.507, 0.494, 0.212),
    "Surface": (0.316, 0.304, 0.150),
    "Extrinsic": (0.314, 0.301, 0.124),
    "All": (0.285, 0.274, 0.128),
    PLAIN: (0.272, 0.259, 0.102),
    BEST: (0.253, 0.242, 0.099),
    "Best, window × 1.5": (0.289, 0.289, 0.158),
    "Best, window × 0.5": (0.338, 0.321, 0.109),
    "Best, Euclidean": (0.258, 0.247, 0.102),
    "Best, cosine": (0.274, 0.263, 0.145),
}
_RUNS = 50


class Study(Article):
    """Each method runs a part of the table, in the order of the notebook."""

    def __init__(
        self,
        poems: Sequence[str],
        texts: int,
        spans: tuple[int, int],
        window: int,
        seed: int,
        ingredients: Ingredients,
        out: str,
    ) -> None:
        super().__init__("artificial-poems", out)
        require_whole("texts", texts, 2)
        require_whole("window", window, 2)
        require_whole("seed", seed, 0)
        sources = list(texts_of(poems))
        each = min(6, max(2, len(sources)))
        made = artificial_poems(
            sources, 2 * texts, poems_in_each=each, shortest=spans[0], longest=spans[1], seed=seed
        )
        mixes = list(map(of_mix, made))
        for mix in mixes:
            require_room(Tokens(mix.text), round(1.5 * window))
        self.cases, self._fresh = mixes[:texts], mixes[texts:]
        self._window, self._seed, self._ingredients = window, seed, ingredients
        self._samples: dict[str, Floats] = {}
        ours = "The catalogue's twelve poems stand in for the paper's. " * (
            list(poems) == ["poems"]
        )
        self._note = (
            f"Means over {texts} texts, with 95% intervals. {ours}{ingredients.stand_ins()}"
        )

    def _run(
        self, cases: Sequence[Case], runs: Callable[[Case], dict[str, list[list[int]]]]
    ) -> dict[str, Floats]:
        scores = defaultdict(list)
        for case in progress(cases, "Texts"):
            for name, found in runs(case).items():
                each = [score_breaks(case.breaks, breaks, case.length)[:3] for breaks in found]
                scores[name].append(np.mean(each, axis=0))
        self._samples |= (samples := {name: np.array(rows) for name, rows in scores.items()})
        return samples

    def _breaks(self, case: Case, measures: Sequence[Measure]) -> list[list[int]]:
        return [curve_breaks(measures, case.length, self._window)]

    def _lower(self, words: str, better: str, worse: str) -> str:
        gained = gain(self._samples[worse], self._samples[better])
        return self.claim(
            words, gained.exceeds(), f"WD of “{worse}” less that of “{better}”: {gained}."
        )

    def baselines(self) -> Shown:
        """The three baselines."""
        seeds = range(self._seed * _RUNS, (self._seed + 1) * _RUNS)
        samples = self._run(self.cases, lambda case: baseline_runs(case, self._window, seeds))
        return Shown(
            self.table("baselines", score_table(samples, PAPER), f"Over {_RUNS} runs. {self._note}")
        )

    def features(self, smaller_corpus: Sequence[str]) -> Shown:
        """Each feature alone."""
        own = self._ingredients
        smaller = replace(
            own, resources=replace(own.resources, vectors=build_vectors(smaller_corpus))
        )

        def runs(case: Case) -> dict[str, list[list[int]]]:
            return {
                name: self._breaks(
                    case, (smaller if "smaller" in name else own).measures(case.text, chosen)
                )
                for name, chosen in SINGLE.items()
            }

        samples = self._run(self.cases, runs)
        gains = {
            name: gain(self._samples["Random feature"], s).exceeds() for name, s in samples.items()
        }
        doubtful = [name for name, holds in gains.items() if not holds]
        note = f"{self._note} The smaller corpus, for the BNC, is {', '.join(smaller_corpus)}."
        return Shown(
            self.table("features", score_table(samples), note),
            self.claim(
                "Each feature alone beats the baselines",
                False if False in gains.values() else None if doubtful else True,
                f"{len(gains) - len(doubtful)} of {len(gains)} clearly beat a random feature's WD"
                + (f"; not {', '.join(doubtful)}." if doubtful else "."),
            ),
            self._lower(
                "A larger corpus gives better vectors",
                "LSA (larger corpus)",
                "LSA (smaller corpus)",
            ),
            self._lower(
                "tf-cl chooses better words than tf", "Dynamic (tf-cl, 50)", "Dynamic (tf, 50)"
            ),
            self._lower(
                "LSA beats the dynamic features", "LSA (larger corpus)", "Dynamic (tf-cl, 500)"
            ),
        )

    def combinations(self) -> Shown:
        """The sets of features."""
        measures = self._ingredients.measures
        samples = self._run(
            self.cases,
            lambda case: {
                n: self._breaks(case, measures(case.text, f)) for n, f in COMBINED.items()
            },
        )
        ours, theirs = estimate(samples[PLAIN][:, 0]), PAPER[PLAIN][0]
        return Shown(
            self.table("combinations", score_table(samples, PAPER), self._note),
            self.claim(
                "The curve reaches the paper's WD",
                ours.low <= theirs,
                f"Ours is {ours}, and the paper's {theirs}.",
            ),
            self._lower("Extrinsic features beat surface ones", "Extrinsic", "Surface"),
            self._lower("The whole is better without GI and dynamic features", PLAIN, "All"),
        )

    def _pool(self, text: Text) -> list[Measure]:
        return self._ingredients.measures(text, DEFAULT_SET)

    def greedy(self) -> Shown:
        """Greedy removal, scored on the texts that chose it and on fresh ones, and its variants."""
        window, names = self._window, [measure.name for measure in self._pool(self.cases[0].text)]
        curves = [
            feature_curves(self._pool(c.text), c.length, window)
            for c in progress(self.cases, "Texts")
        ]
        steps = [(names[f], error) for f, error in removed_greedily(self.cases, curves, window)]

        def best(case: Case) -> list[Measure]:
            return [measure for measure in self._pool(case.text) if measure.name not in dict(steps)]

        def varied(case: Case) -> dict[str, list[list[int]]]:
            return {
                name: [
                    curve_breaks(
                        best(case),
                        case.length,
                        round(wide * window),
                        distance,
                        round(apart * window / 2),
                    )
                ]
                for name, (wide, apart, distance) in (
                    {BEST: (1, 1, "city-block")} | VARIANTS
                ).items()
            }

        def afresh(case: Case) -> dict[str, list[list[int]]]:
            sets = {
                "Fresh texts, before removal": self._pool(case.text),
                "Fresh texts, Best": best(case),
            }
            return {name: self._breaks(case, measures) for name, measures in sets.items()}

        samples = self._run(self.cases, varied) | self._run(self._fresh, afresh)
        return Shown(
            self.table(
                "removed",
                pd.DataFrame(steps, columns=["removed", "WD+Pk+BD"]),
                "In order of removal.",
            ),
            self.table(
                "greedy",
                score_table(samples, PAPER),
                f"{self._note} The fresh texts mix the same poems anew.",
            ),
            self._lower("Greedy removal helps on the texts that chose it", BEST, PLAIN),
            self._lower(
                "Greedy removal helps on fresh texts",
                "Fresh texts, Best",
                "Fresh texts, before removal",
            ),
            *(
                self._lower(f"The usual settings beat “{name[6:]}”", BEST, name)
                for name in VARIANTS
            ),
        )

    def chart(self) -> Shown:
        """The whole table, saved as one and drawn."""
        table = score_table(self._samples, PAPER)
        self.table("table-1", table)
        return Shown(self.figure("table-1", score_chart(table)))
