"""Two works, parts or speakers, side by side."""

import json
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from workbench.api.result import Result, text_as_json
from workbench.comparison.key_words import key_words
from workbench.comparison.rates import rate_difference, rate_of
from workbench.comparison.shared_phrases import shared_phrases
from workbench.comparison.sides import Side, set_apart
from workbench.display.terminal import table
from workbench.errors import printable
from workbench.repetition.concordance import ConcordanceLine, concordance_lines, find_phrase
from workbench.repetition.word_families import family_of
from workbench.text.citations import one_line, shortened
from workbench.text.model import counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_Section = tuple[str, list[list[str]]]
_SHOWN, _FEW_WORDS = 8, 200
_ORDINALS = ("first", "second")


class Comparison(Result):
    """The key words, shared phrases and rates of repetition of two sides. ``compare`` makes it.

    ``intents`` has each side's rate of designed echoes. ``difference`` is the first less the
    second, with its 95% interval, and ``verdict`` says what follows from that.
    """

    def __init__(self, first: Side, second: Side) -> None:
        self._sides = first, second = set_apart(first, second)
        self.names = first.name, second.name
        self.text, self.settings = first.text, {}
        self.notices = tuple(dict.fromkeys(first.notices + second.notices)) + tuple(
            f"{side.name} has only {counted(len(side), 'word')}: too few to show much."
            for side in self._sides
            if len(side) < _FEW_WORDS
        )
        self._words, self._phrases = key_words(first, second), shared_phrases(first, second)
        self.intents = rate_of(first), rate_of(second)
        self.difference = rate_difference(*self.intents)

    def to_frame(self) -> pd.DataFrame:
        """A row for each word that was tested. ``key`` says whether it is a key word."""
        return self._words.copy()

    def key_words(self) -> pd.DataFrame:
        """The words that one side uses more, beyond chance, from the surest large difference down.

        ``log_ratio`` is 1 if the first uses a word twice as often, and -2 if a quarter as often.
        """
        return self._words[self._words["key"]].drop(columns="key")

    def shared_phrases(self) -> pd.DataFrame:
        """The distinctive phrases that both use, the most telling first, with each citation."""
        first, rows = self._sides[0], []
        for length, surprise, starts in self._phrases:
            start, end = first.index.offsets((starts[0][0], starts[0][0] + length))
            places = (
                "; ".join(map(s.place, at)) for s, at in zip(self._sides, starts, strict=True)
            )
            phrase = one_line(first.text.string[start:end])
            rows.append([phrase, length, surprise, *map(len, starts), *places])
        each = [f"{side}_{column}" for column in ("uses", "places") for side in _ORDINALS]
        return pd.DataFrame(rows, columns=["phrase", "words", "surprise", *each])

    def concordance(self, words: str) -> pd.DataFrame:
        """Each use by either side of a phrase, or of a word in the forms that were counted."""
        rows, word = [], str(words).strip().lower().replace("’", "'")
        counted_words = set(self._words["word"])
        family = word if word in counted_words else family_of(word)
        for side in self._sides:
            index, families = side.index, side.families
            if family in counted_words:
                is_form = (np.array(families.names) == family)[families.ids] & ~families.is_name
                ranges = [(at, at + 1) for at in np.flatnonzero(is_form).tolist()]
            else:
                ranges = [index.word_range(span) for span in find_phrase(side.text, words)]
            own = (r for r in ranges if 0 <= side.runs[r[0]] == side.runs[r[1] - 1])
            lines = concordance_lines(side.text, map(index.offsets, own))
            rows += [[side.name, *line] for line in lines]
        return pd.DataFrame(rows, columns=["side", *ConcordanceLine._fields])

    @property
    def verdict(self) -> str:
        """What the interval of the difference allows one to say."""
        value, low, high = self.difference
        found = f"The difference is {value:+.1f} (95% interval {low:+.1f} to {high:+.1f})"
        if low <= 0 <= high:
            return f"{found}, so it is not clear which has the higher rate."
        return f"{found}, so {self.names[value < 0]} has the higher rate."

    def summary(self) -> str:
        """What was found, in a sentence."""
        words = counted(int(self._words["key"].sum()), "key word")
        return f"{words} and {counted(len(self._phrases), 'shared phrase')}"

    def _leading(self, name: str) -> pd.DataFrame:
        """A side's first key words, made up to a few with others that it uses twice as often."""
        own = self._words[self._words["more_in"] == name]
        is_marked = own["log_ratio"].abs().ge(1) & own[["first_uses", "second_uses"]].ge(4).any(
            axis=1
        )
        return own[own["key"] | is_marked].head(_SHOWN)

    def plot(self) -> "Figure":
        """The leading words of each side and the rates of repetition, with their intervals."""
        from workbench.display.contrasts import contrast_figure

        return contrast_figure(self.names, [*map(self._leading, self.names)], self.intents)

    def _findings(self) -> dict[str, Any]:
        phrases = self.shared_phrases().to_dict("records")
        for row, (length, _, starts) in zip(phrases, self._phrases, strict=True):
            for ordinal, side, own in zip(_ORDINALS, self._sides, starts, strict=True):
                row[f"{ordinal}_spans"] = [[*side.index.offsets((at, at + length))] for at in own]
        # JSON has no infinity, and pandas writes null for it.
        words = json.loads(self.key_words().to_json(orient="records", double_precision=15))
        difference = self.difference._asdict() | {"verdict": self.verdict}
        return {"key_words": words, "shared_phrases": phrases, "intent_difference": difference}

    def to_dict(self) -> dict[str, Any]:
        """What ``--json`` prints."""
        sides = {
            ordinal: text_as_json(s.text, s.notices, name=s.name, words=len(s), intent=i._asdict())
            for ordinal, s, i in zip(_ORDINALS, self._sides, self.intents, strict=True)
        }
        versions = {key: value for key, value in sides["first"].items() if key.endswith("version")}
        return versions | sides | self._findings()

    def _reading_table(self, most: int | None = None) -> list[list[str]]:
        rows = [["Words", *self.names, "Phrase"]]
        phrases = zip(self._phrases[:most], self.shared_phrases()["phrase"], strict=False)
        for (length, _, starts), phrase in phrases:
            places = (
                side.place(at[0]).removeprefix(f"{side.name}, ")
                + f" (+{len(at) - 1:,})" * (len(at) > 1)
                for side, at in zip(self._sides, starts, strict=True)
            )
            rows.append([f"{length:,}", *places, shortened(phrase, 90)])
        return rows

    def _word_section(self, number: int) -> _Section:
        name, own = self.names[number], _ORDINALS[number]
        rows = [["Word", "Key", *self.names, "Log ratio (95%)", "First at"]]
        for w in self._leading(name).to_dict("records"):
            uses = (f"{w[f'{o}_uses']:,} ({w[f'{o}_per_1000']:.1f})" for o in _ORDINALS)
            ratio = "{log_ratio:+.1f} ({low:+z.1f} to {high:+z.1f})".format_map(w).replace(
                "inf", "∞"
            )
            place = w[f"{own}_place"].removeprefix(f"{name}, ")
            rows.append([w["word"], "yes" if w["key"] else "no", *uses, ratio, place])
        if len(rows) == 1:
            return f"No word stands out in {name}.", []
        count = int(self.key_words()["more_in"].eq(name).sum())
        keys = counted(count, "key word") if count else "no key word"
        keys += f", of which these are the first {_SHOWN}" * (count > _SHOWN)
        rest = "" if count >= len(rows) - 1 else " “No” marks what chance could give."
        return f"{name} has {keys}.{rest} Uses (and in 1,000 words):", rows

    def _sections(self) -> list[_Section]:
        """Each sentence of the display, and the headings and rows that follow it."""
        sizes = " against ".join(f"{s.name} ({counted(len(s), 'word')})" for s in self._sides)
        shown = f" (the first {_SHOWN} of {len(self._phrases):,})" * (len(self._phrases) > _SHOWN)
        phrases = f"Phrases that both use{shown}:"
        if not self._phrases:
            phrases = "They share no distinctive phrase."
        rates = zip(self.names, self.intents, strict=True)
        rows = [[name, "{:.1f} ({:.1f} to {:.1f})".format(*rate)] for name, rate in rates]
        return [
            (f"{sizes}: {self.summary()}.", []),
            *map(self._word_section, range(2)),
            (phrases, self._reading_table(_SHOWN)),
            ("Designed echoes in 1,000 words:", [["", "Rate (95%)"], *rows]),
            (self.verdict, []),
        ]

    def __str__(self) -> str:
        blocks = (f"{printable(sentence)}\n{table(rows)}" for sentence, rows in self._sections())
        return "\n\n".join(block.rstrip() for block in blocks)

    def __repr__(self) -> str:
        return f"<Comparison of {self.names[0]!r} and {self.names[1]!r}: {self.summary()}>"

    def _repr_html_(self) -> str:
        from workbench.display.plots import picture_of
        from workbench.display.rendering import render

        shown = {"sections": self._sections(), "picture": picture_of(self.plot())}
        return render("comparison.html", notices=self.notices, **shown)
