"""The characters of a text, compared."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations, product
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from workbench import features
from workbench.api.comparison_results import Comparison
from workbench.api.repetition_results import Repetitions, find_repetitions
from workbench.api.reporting import owner_of, print_notices
from workbench.api.result import Result
from workbench.arrays import Flags
from workbench.comparison.sides import Side
from workbench.dialogue.manner import DistinctiveWord, SpeechStatistics, WordTotals
from workbench.dialogue.turns import turns_of
from workbench.display.outputs import write_set
from workbench.errors import WorkbenchError, did_you_mean, require_whole
from workbench.files.writing import PathLike, as_path, csv_bytes, file_stem, write_file
from workbench.text.citations import excerpt
from workbench.text.model import Text, counted
from workbench.text.segments import UNNAMED, Segment
from workbench.text.tokens import tokenize

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Names = str | Iterable[str] | int
_MOST_TELLERS = 8
_SHOWN = {
    "Voice": "{voice}",
    "Speeches": "{speeches:,}",
    "Words": "{words:,}",
    "Most to": "{most_to}",
    "Intent": "{intent:.1f}",
    "Over chance": "{excess:z.1f}",
    "Distinctive words": "{distinctive}",
}


class Characters(Result):
    """What each voice of a reading says. ``characters`` makes it.

    ``names`` lists the speakers, from the one who says most. A method that takes ``names`` takes
    some of those, or how many of the first. ``tellers`` lists the narration of each teller, such
    as "Nelly (narrating)", which is a voice apart from her speeches.
    """

    def __init__(
        self, text: Text, segments: Sequence[Segment], whose: str, repetitions: Repetitions | None
    ) -> None:
        self.text, self.settings, self.notices = text, {"reading": whose}, text.notices
        self._repetitions = repetitions
        self._turns, self._numbers = turns_of(tokenize(text), segments)
        self._statistics = SpeechStatistics(tokenize(text), self._numbers)
        # Those who speak together are each credited with the speech.
        self._members = {turn.voice: turn.whole.speakers or [turn.voice] for turn in self._turns}
        self._speakers = [self._members[turn.voice] for turn in self._turns]
        self._rows: defaultdict[str, list[int]] = defaultdict(list)
        said: Counter[str] = Counter()
        for number, (turn, speakers) in enumerate(zip(self._turns, self._speakers, strict=True)):
            for name in speakers:
                self._rows[name].append(number)
                said[name] += turn.words
        self._words = dict(said.most_common())
        narration = {turn.voice for turn in self._turns if turn.is_narration}
        named = [name for name in self._words if name != UNNAMED]
        self.tellers = [name for name in named if name in narration]
        self.names = [name for name in named if name not in narration]

    def _chosen(self, names: Names, least: int = 1) -> list[str]:
        if not isinstance(names, Iterable):
            require_whole("names", names, least)
            names = self.names[:names]
        chosen = list(dict.fromkeys([names] if isinstance(names, str) else names))
        for name in chosen:
            if name not in self._words:
                hint = did_you_mean(name, self._words)
                raise WorkbenchError(f"No voice here is called {name!r}{hint}; .names lists them.")
        if len(chosen) < least:
            raise WorkbenchError(f"That needs {counted(least, 'speaker')}, and has {len(chosen)}.")
        return chosen

    def _of(self, *names: str) -> Flags:
        """For each turn, whether it is one of some voices'."""
        chosen = np.zeros(len(self._turns), dtype=bool)
        chosen[[number for name in names for number in self._rows[name]]] = True
        return chosen

    def _peers(self, name: str) -> list[str]:
        """Whom a voice is compared with: one of several tellers with those, and else speakers."""
        return self.tellers if name in self.tellers and len(self.tellers) > 1 else self.names

    def speeches(self) -> pd.DataFrame:
        """A row for each speech or stretch of narration: whose it is, where, and to whom."""
        rows = []
        for turn in self._turns:
            start, end = turn.whole.span
            place, opening = self.text.place(start), excerpt(self.text, start)
            said = [turn.voice, place, turn.words, turn.to, turn.answers, opening, start, end]
            rows.append([*said, turn.whole.teller, turn.whole.level, turn.whole.marked])
        columns = ["voice", "place", "words", "to", "answers", "opens_with", "start", "end"]
        return pd.DataFrame(rows, columns=[*columns, "teller", "level", "marked"])

    def tokens(self) -> pd.DataFrame:
        """The table of ``features.tokens``, with each token's voice and row of ``speeches()``."""
        table = features.tokens(self.text).assign(is_word=tokenize(self.text).is_word)
        voices = np.array([turn.voice for turn in self._turns], dtype=object)
        return table.assign(voice=voices[self._numbers], speech=self._numbers)

    @cached_property
    def _found(self) -> Repetitions:
        return find_repetitions(self.text) if self._repetitions is None else self._repetitions

    @cached_property
    def _table(self) -> pd.DataFrame:
        found, rows = self._found, []
        total = sum(turn.words for turn in self._turns)
        hearers = self.exchanges().groupby("voice")["to"].first()
        spoken = self._statistics.word_totals(self._of(*self.names))
        told = self._statistics.word_totals(self._of(*self.tellers))
        for name, words in self._words.items():
            peers = told if self._peers(name) is self.tellers else spoken
            own = [self._turns[number].whole for number in self._rows[name]]
            rows.append(
                {"voice": name, "speeches": len(own), "words": words, "share": words / total}
                | {"first": self.text.place(own[0].start), "last": self.text.place(own[-1].start)}
                | {"most_to": hearers.get(name, "")}
                | {"distinctive": ", ".join(w.word for w in self._distinctive(name, peers, 6))}
                | found.echoes.intent(np.flatnonzero(self._of(name)[self._numbers])).columns()
            )
        return pd.DataFrame(rows)

    def to_frame(self) -> pd.DataFrame:
        """A row for each voice: how much, where, to whom, its words and its rate of intent."""
        return self._table.copy()

    def by_part(self, level: int | None = None) -> pd.DataFrame:
        """The words of each voice in each scene, chapter or poem, or in the parts of a level."""
        parts, columns = self.text.divisions(level), {n: at for at, n in enumerate(self._words)}
        tokens, counts = tokenize(self.text), np.zeros((len(parts), len(columns)), dtype=np.int64)
        part_of = np.searchsorted([p.start for p in parts], tokens.starts[tokens.is_word], "right")
        pairs = zip((part_of - 1).tolist(), self._numbers[tokens.is_word].tolist(), strict=True)
        for (part, turn), words in Counter(pairs).items():
            counts[part, [columns[name] for name in self._speakers[turn]]] += words
        table = pd.DataFrame(counts, index=[part.name for part in parts], columns=list(columns))
        return table.rename_axis(index="part", columns="voice")

    def _pairs(self, voice: str, other: str | None) -> list[tuple[str, str]]:
        """Each speaker of one voice with each different speaker of another, if there is another."""
        pairs = product(self._members[voice], self._members[other] if other else [])
        return [(one, two) for one, two in pairs if one != two]

    def _answers(self) -> Counter[tuple[str, str]]:
        named = (turn for turn in self._turns if turn.voice != UNNAMED)
        return Counter(pair for turn in named for pair in self._pairs(turn.voice, turn.answers))

    def exchanges(self) -> pd.DataFrame:
        """For each speaker and hearer: the speeches, their words, and how often one answers."""
        spoken = [
            (*pair, 1, t.words, 0) for t in self._turns for pair in self._pairs(t.voice, t.to)
        ]
        answered = [(*pair, 0, 0, count) for pair, count in self._answers().items()]
        columns = ["voice", "to", "speeches", "words", "answers"]
        table = pd.DataFrame(spoken + answered, columns=columns).groupby(columns[:2]).sum()
        return table.sort_values("words", ascending=False, kind="stable").reset_index()

    def _distinctive(self, name: str, among: WordTotals, most: int) -> list[DistinctiveWord]:
        """A voice's words against the rest of some speeches or, if all are its own, of the text."""
        own = self._rows[name]
        if among.uses == sum(self._turns[number].words for number in own if among.speeches[number]):
            among = self._statistics.word_totals(self._of(*self._words))
        return self._statistics.words(own, among, most)

    def words(self, name: str, against: Names | None = None, most: int = 15) -> pd.DataFrame:
        """A voice's distinctive words, against the other speakers, or tellers, or those named.

        ``times`` is the effect size: how much more often it uses the word. ``z`` is the evidence.
        """
        require_whole("most", most, 1)
        self._chosen([name])
        others = self._of(*(self._peers(name) if against is None else self._chosen(against)))
        found = self._distinctive(name, self._statistics.word_totals(others), most)
        return pd.DataFrame(found, columns=DistinctiveWord._fields).set_index("word")

    def speaker(self, names: Names) -> Side:
        """The words of a voice, or of several as one, for ``compare``."""
        chosen = self._chosen(names)
        speeches = np.where(self._of(*chosen)[self._numbers], self._numbers, -1)
        own = frozenset(chosen), speeches[tokenize(self.text).is_word]
        return Side(" + ".join(chosen), self.text, *own, self._found, self.notices)

    def compare(self, first: Names, second: Names) -> Comparison:
        """Two voices' key words, shared phrases and rates of repetition."""
        return Comparison(self.speaker(first), self.speaker(second))

    def features(self, names: Names = 8) -> pd.DataFrame:
        """A row for each feature, with its mean over the tokens of each voice."""
        means = {name: self._statistics.features(self._of(name))[0] for name in self._chosen(names)}
        index = pd.Index([measure.name for measure in self._statistics.measures], name="feature")
        return pd.DataFrame(means, index=index)

    def contrast(self, first: str, second: str, shuffles: int = 999) -> pd.DataFrame:
        """The features of two voices, from the surest difference down.

        ``effect`` is the difference in standard deviations of a token. ``p`` is from shuffling
        their speeches, and allows for the number of features.
        """
        require_whole("shuffles", shuffles, 1)
        means = self.features(self._chosen([first, second], 2))
        found, spreads = self._statistics.shuffled_features(
            self._of(first), self._of(second), shuffles
        )
        effects = (means[first] - means[second]) / np.where(spreads > 1e-6, spreads, np.inf)
        table = pd.concat([means, effects.rename("effect")], axis=1)
        table.insert(3, "p", found.p_of_each, allow_duplicates=True)
        return table.iloc[np.argsort(-np.abs(found.deviations[0]), kind="stable")]

    def differences(self, names: Names = 6, shuffles: int = 999) -> pd.DataFrame:
        """For each two voices, whether they differ more than their shuffled speeches would.

        One row is for their commonest words, and one for their features. ``effect`` is the typical
        difference beyond chance, in standard deviations of a token. ``q`` is ``p`` after
        allowing for the number of rows (Benjamini and Hochberg).
        """
        from scipy.stats import false_discovery_control

        require_whole("shuffles", shuffles, 1)
        tests = {
            "words": self._statistics.shuffled_words,
            "features": self._statistics.shuffled_features,
        }
        rows = []
        for first, second in combinations(self._chosen(names, 2), 2):
            for name, test in tests.items():
                found, spreads = test(self._of(first), self._of(second), shuffles)
                rows.append([first, second, name, found.effect(spreads), found.p])
        table = pd.DataFrame(rows, columns=["first", "second", "in", "effect", "p"])
        return table.assign(q=false_discovery_control(table["p"]))

    def plot(self, names: Names = 12) -> "Figure":
        """Who speaks along the text. Each chief teller has a lane, and minor voices share one."""
        from workbench.display.shares import shares_figure

        chosen = self._chosen(names, 0)
        lanes = {name: [name] for name in chosen}
        narration = [name for name in self.tellers if name not in lanes]
        told = {"Narration": narration}
        if len(narration) > 1:
            told = {name: [name] for name in narration[:_MOST_TELLERS]}
            told["Other narration"] = narration[_MOST_TELLERS:]
        others = [name for name in self.names if name not in lanes]
        unnamed = [UNNAMED] * (UNNAMED in self._words and UNNAMED not in lanes)
        label = others[0] if len(others) == 1 else f"{len(others):,} others"
        lanes = {**told, **lanes, label: others, UNNAMED: unnamed} | lanes
        filled = {name: self._of(*own)[self._numbers] for name, own in lanes.items() if own}
        return shares_figure(tokenize(self.text), filled)

    def plot_network(self, names: Names = 12) -> "Figure":
        """Who answers whom."""
        from workbench.display.networks import network_figure

        words = {name: self._words[name] for name in self._chosen(names)}
        shown = f" ({len(words)} of {len(self.names):,})" * (len(words) < len(self.names))
        title = f"{self.text.title[:60]}: who answers whom{shown}"
        return network_figure(title, words, self._answers())

    def _graphml(self) -> bytes:
        from workbench.display.networks import graphml_bytes

        return graphml_bytes({name: self._words[name] for name in self.names}, self._answers())

    def save(self, path: PathLike) -> Path:
        """Write the table (.csv, .json), figure (.svg, .pdf, .png) or network (.graphml)."""
        is_network = as_path(path).suffix.lower() == ".graphml"
        return write_file(path, self._graphml()) if is_network else super().save(path)

    def publish(self, folder: PathLike = "report") -> list[Path]:
        """Write the tables, both figures and GraphML, in place of our own for this reading."""
        from workbench.display.plots import FIGURE_FORMATS, figure_bytes

        tables = {"characters": self._table, "speeches": self.speeches()}
        tables |= {"exchanges": self.exchanges(), "words-by-part": self.by_part().reset_index()}
        figures = {"who-speaks": self.plot()}
        figures |= {"network": self.plot_network()} if self.names else {}
        files = {
            **{f"{name}.csv": csv_bytes(table) for name, table in tables.items()},
            **{f"{n}.{k}": figure_bytes(f, k) for n, f in figures.items() for k in FIGURE_FORMATS},
            "network.graphml": self._graphml(),
        }
        start = file_stem(self.text.title) + "{}-"
        owner = owner_of(self.text, f"characters {self.settings['reading']}")
        named = {start + name: data for name, data in files.items()}
        return print_notices(write_set(as_path(folder), named, owner))

    def summary(self) -> str:
        """What was found, in a sentence."""
        speeches = counted(int(self._of(*self.names).sum()), "speech", "speeches")
        return f"{speeches} by {counted(len(self.names), 'speaker')}, {self.settings['reading']}"

    def _findings(self) -> dict[str, Any]:
        tables = {"characters": self._table, "exchanges": self.exchanges()}
        return {name: table.to_dict("records") for name, table in tables.items()}

    def _reading_table(self, most: int | None = None) -> list[list[str]]:
        return [list(_SHOWN)] + [
            [cell.format_map(row) for cell in _SHOWN.values()]
            for row in self._table[:most].to_dict("records")
        ]
