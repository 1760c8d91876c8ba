"""The default method beside the curve, two public segmenters and layout."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec

import numpy as np
import pandas as pd

from workbench.api.readings import read_reading
from workbench.api.voice_result import Voices
from workbench.api.voices import find_voices
from workbench.errors import require_whole
from workbench.evaluation import bench
from workbench.evaluation.anthology import other_poets
from workbench.evaluation.baselines import layout_breaks, quotation_breaks
from workbench.evaluation.cases import CUES, Case, hiding, name_tokens
from workbench.evaluation.metrics import bcubed, score_breaks, scores_by_part
from workbench.evaluation.peers import feature_matrix, ruptures_breaks, texttiling_breaks
from workbench.experiments.article import Article, Shown, columns_of, progress
from workbench.experiments.segment_scores import METRICS, estimate, score_chart, score_table
from workbench.experiments.waste_land import case_of_reading
from workbench.features.families import DEFAULT_SET
from workbench.features.measure import Floats
from workbench.features.selection import measures_of
from workbench.files import file_stem
from workbench.sources.reading import texts_of
from workbench.text.model import counted
from workbench.text.tokens import tokenize
from workbench.voices.choosing import NEAR
from workbench.voices.segmentation import CONFIDENCE

OURS, CURVE = "Recurring voices", "Curve"
_Method = Callable[[Case], list[int]]


def _tokens(voices: Voices) -> list[int]:
    return [switch.token for switch in voices.switches]


def _ruptures(case: Case) -> list[int]:
    return ruptures_breaks(feature_matrix(measures_of(case.text, DEFAULT_SET)), len(case.breaks))


def _rivals(window: int, peers: bool) -> dict[str, _Method]:
    methods: dict[str, _Method] = {
        CURVE: lambda case: _tokens(find_voices(case.text, method="curve", window=window)),
        "Layout": lambda case: layout_breaks(tokenize(case.text)),
        "Quotation marks": lambda case: quotation_breaks(tokenize(case.text)),
    }
    if peers:
        methods["TextTiling"] = lambda case: texttiling_breaks(tokenize(case.text))
        methods |= {"ruptures, told the count": _ruptures} if find_spec("ruptures") else {}
    return methods


class Study(Article):
    """Each method runs one kind of text."""

    def __init__(self, texts: int, seed: int, out: str) -> None:
        super().__init__("methods", out)
        require_whole("texts", texts, 2)
        require_whole("seed", seed, 0)
        self._count, self._seed = texts, seed
        self._calls: list[tuple[str, str | None, float, bool]] = []
        self._naming: dict[str, tuple[Floats, int]] = {}

    def _compare(
        self, name: str, cases: Sequence[Case], window: int, peers: bool = True
    ) -> tuple[str, Floats, Floats]:
        """A table of every method, and the mean WD, Pk and BD of ours and of the curve."""
        rivals, naming = _rivals(window, peers), []
        scores: dict[str, list[Floats]] = {method: [] for method in (OURS, *rivals)}
        for case in progress(cases, "Texts"):
            voices = find_voices(case.text)
            found = {
                OURS: _tokens(voices),
                **{method: find(case) for method, find in rivals.items()},
            }
            for method, breaks in found.items():
                whole = np.array([score_breaks(case.breaks, breaks, case.length)[:3]])
                scores[method].append(
                    whole if len(cases) > 1 else scores_by_part(case.breaks, breaks, case.length)
                )
            named = name_tokens(found[OURS], [part.voice for part in voices.segments], case.length)
            naming.append(bcubed(name_tokens(case.breaks, case.voices, case.length), named))
            for s in voices.switches:
                is_near = min(abs(s.token - true) for true in case.breaks) <= NEAR
                self._calls.append((name, s.confidence, s.strength, is_near))
        self._naming[name] = np.array(naming), sum(len(case.breaks) for case in cases)
        samples = {method: np.vstack(rows) for method, rows in scores.items()}
        table, stem = score_table(samples), file_stem(name.replace("'", ""))
        self.figure(stem, score_chart(table))
        absent = " ruptures is not installed." * (peers and not find_spec("ruptures"))
        note = f"{name}: {counted(len(cases), 'text')}, with the curve at window {window}.{absent}"
        ours, curve = (
            np.array([estimate(column).value for column in samples[m].T]) for m in (OURS, CURVE)
        )
        return self.table(stem, table, note), ours, curve

    def _target(
        self,
        name: str,
        cases: Sequence[Case],
        window: int,
        shares: Sequence[float],
        words: str,
        peers: bool = True,
    ) -> list[str]:
        table, ours, curve = self._compare(name, cases, window, peers)
        ratios = ", ".join(f"{m} {r:.2f}" for m, r in zip(METRICS, ours / curve, strict=True))
        holds = bool(np.all(ours <= np.array(shares) * curve))
        return [table, self.claim(f"{name}: {words}", holds, f"Ours over the curve's: {ratios}.")]

    def mixes(self) -> Shown:
        """Both kinds of mix, of the anthology's test poets and of the catalogue's twelve poems."""
        parts, target = [], "WD and Pk are at most half the curve's, and BD no worse"
        for whose, poems in {
            "test poets": other_poets("test"),
            "twelve poems": list(texts_of("poems")),
        }.items():
            is_main = whose == "test poets"
            for kind, make in {
                "The paper's mixes": bench.papers_mixes,
                "Line-cut mixes": bench.line_cut_mixes,
            }.items():
                cases = make(
                    poems, self._count if is_main else max(2, self._count // 2), self._seed
                )
                parts += self._target(
                    f"{kind}, {whose}", cases, 100, (0.5, 0.5, 1), target, is_main
                )
        return Shown(*parts)

    def speakers(self) -> Shown:
        """One poet's many speakers."""
        parts, target = [], "WD is 15% below the curve's, and BD at most 1.25 times"
        for cut in ("sentence", "line"):
            cases = bench.speakers_in_turn(max(2, self._count // 4), self._seed, cut)
            parts += self._target(
                f"Browning, cut at {cut} ends", cases, 100, (0.85, np.inf, 1.25), target
            )
        return Shown(*parts)

    def one_voice(self) -> Shown:
        """Poems in which any switch counts as false."""
        cases, rows = bench.one_voice(), []
        unquoted = [case for case in cases if not quotation_breaks(tokenize(case.text))]
        for which, poems in {"poems with no quotation": unquoted, "all the poems": cases}.items():
            for method, how in {OURS: {}, CURVE: {"method": "curve", "window": 100}}.items():
                rates = [1000 * len(find_voices(c.text, **how).switches) / c.length for c in poems]  # type: ignore[arg-type]
                rows.append(
                    {
                        "poems": which,
                        "count": len(poems),
                        "method": method,
                        **columns_of("switches_per_1000", estimate(np.array(rates))),
                    }
                )
        table = pd.DataFrame(rows)
        ours = table[table["method"] == OURS].set_index("poems")["switches_per_1000"]
        note = "Each test poet's longest poem. Those with quotations include dialogues."
        return Shown(
            self.table("one-voice", table, note),
            *(
                self.claim(
                    f"At most 2 switches in 1,000 tokens, in {which}",
                    rate <= 2,
                    f"They get {rate:.2f}.",
                )
                for which, rate in ours.items()
            ),
        )

    def waste_land(self) -> Shown:
        """The poem as printed, and with its cues hidden."""
        case = case_of_reading(read_reading("waste-land"))
        table, ours, _ = self._compare("The Waste Land", [case], 50)
        target = "WD is 15% below the curve's, and BD at most 1.25 times"
        return Shown(
            table,
            self.claim(
                "The Waste Land: WD and BD are 0.20 or less",
                bool(ours[[0, 2]].max() <= 0.2),
                f"WD is {ours[0]:.3f} and BD {ours[2]:.3f}.",
            ),
            *self._target(
                "The Waste Land, cues hidden",
                [hiding(case, *CUES)],
                50,
                (0.85, np.inf, 1.25),
                target,
            ),
        )

    def marked_by_people(self) -> Shown:
        """The Tempest by scene and Persuasion by chapter."""
        play, novel = bench.tempest()[: self._count], bench.persuasion()[: self._count]
        return Shown(
            self._compare("The Tempest", play, 50)[0], self._compare("Persuasion", novel, 50)[0]
        )

    def confidence(self) -> Shown:
        """How well the voices are named, and whether a strength means what it says."""
        calls = pd.DataFrame(self._calls, columns=["texts", "confidence", "strength", "is_near"])
        rows = []
        for name, (naming, true) in self._naming.items():
            row = {"texts": name, "BCubed": naming.mean(), "true_switches": true}
            for level in CONFIDENCE:
                own = calls[(calls["texts"] == name) & (calls["confidence"] == level)]
                row |= {
                    level: len(own),
                    f"{level}:_said": own["strength"].mean(),
                    f"{level}:_right": own["is_near"].mean(),
                }
            rows.append(row)
        table = pd.DataFrame(rows)
        chief = table.set_index("texts").loc["Line-cut mixes, test poets"].to_dict()
        share = chief["high"] / chief["true_switches"]
        note = (
            "For each level of confidence: its switches, their mean strength, and the share "
            f"within {NEAR} tokens of a true one."
        )
        return Shown(
            self.table("confidence", table, note),
            self.claim(
                "On line-cut mixes, BCubed F is 0.65 or more",
                chief["BCubed"] >= 0.65,
                f"It is {chief['BCubed']:.3f}.",
            ),
            self.claim(
                "There, 80% of confident switches are right, and they number a quarter of "
                "the true ones",
                chief["high:_right"] >= 0.8 and share >= 0.25,
                f"{chief['high:_right']:.0%} are right, and they number {share:.0%}.",
            ),
        )
