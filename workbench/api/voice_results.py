"""Where the voice changes."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.annotations.applying import corrections_of
from workbench.annotations.importing import read_reading
from workbench.annotations.reading import Reading, place_of
from workbench.api.own_features import load_resources
from workbench.api.result import Result
from workbench.arrays import Flags
from workbench.datasets.texts import SAMPLE, Source, as_text
from workbench.display.first_picture import first_picture
from workbench.display.free_indirect import (
    LIKELY,
    evidence_of,
    narration_of,
    overall,
    shares_of,
    stretches_of,
    words_as_likely_as,
)
from workbench.display.headlines import Headline, headlines
from workbench.display.phrases import percent
from workbench.display.speakers import switches_by_work, unmarked_switches, voices_by_share
from workbench.display.tellers import all_tellings, tellers_of
from workbench.display.terminal import paragraph, picture_text, table
from workbench.errors import WorkbenchError, require_share, require_whole
from workbench.features.families import DEFAULT_SET
from workbench.features.resources import Tagger
from workbench.features.selection import Choices, choice_list
from workbench.features.vectors import Vectors
from workbench.files.writing import PathLike
from workbench.speakers.cast_lists import Cast
from workbench.text.citations import Lines, citations, excerpt, one_line, shortened, span_of_lines
from workbench.text.segments import UNNAMED, Segment
from workbench.voices.corrections import Corrections
from workbench.voices.linking.likeness import passages_like
from workbench.voices.segmentation import SWITCH_KEYS, Segmentation, segment_text
from workbench.voices.settings import VoiceSettings
from workbench.voices.strengths import DEFAULT_DETAIL
from workbench.voices.switches import Switch

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

_SEGMENT_KEYS = ("start", "end", "voice", "speaker", "speaker_confidence", "teller", "level")
_PORTRAIT_KEYS = ("voice", "passages", "share", "words", "features", "lines")
_MOST_TELLERS, _SHORT_TABLE = 20, 10
# A terminal is given every switch, unless there are more than these in more tokens than these.
_MANY_SWITCHES, _MANY_TOKENS = 100, 12_000


def _evidence(segment: Segment) -> list[dict[str, Any]]:
    return [{"phrase": clue.phrase, "span": clue.span} for clue in segment.clues]


class Voices(Segmentation, Result):
    """The switches, segments and voices of a text. ``find_voices`` makes it."""

    def portraits(self) -> "pd.DataFrame":
        """A row for each voice: how much it says, and its typical words, features and lines."""
        import pandas as pd

        def quoted(lines: list[list[int]]) -> str:
            text = self.text
            return " | ".join(f"{one_line(text.string[a:b])} ({text.cite(a)})" for a, b in lines)

        rows = [
            [
                p.voice,
                p.passages,
                p.share,
                ", ".join(p.words),
                ", ".join(p.features),
                quoted(p.lines),
            ]
            for p in self.typical
        ]
        columns = ["voice", "passages", "share", "words", "features", "typical_lines"]
        return pd.DataFrame(rows, columns=columns)

    def to_frame(self) -> "pd.DataFrame":
        """A row for each switch. ``line`` is the plain count, ``printed_line`` the edition's."""
        import pandas as pd

        columns = [*SWITCH_KEYS, "citation", "opens_with", "what_changed"]
        columns += ["speaker", "speaker_confidence", "speaker_evidence", "teller", "level"]
        columns += ["marked"]
        return pd.DataFrame(self.records(), columns=columns)

    def who_tells(self) -> "pd.DataFrame":
        """A row for each telling: its teller and level, where it lies, and the evidence.

        ``words`` counts those of any tale within it too.
        """
        import pandas as pd

        text, tokens, rows = self.text, self.tokens, []
        for telling in all_tellings(self):
            segment, first = telling.segment, telling.first
            evidence = "; ".join(
                f"{phrase} ({text.place(span[0])})" if span else phrase
                for phrase, span in telling.clues
            )
            words = int(tokens.is_word[slice(*tokens.within(segment.span))].sum())
            rows.append(
                {"teller": telling.teller, "level": segment.level, "within": telling.within}
                | {"first": text.place(first), "last": text.place(telling.last), "words": words}
                | {"confidence": segment.confidence, "source": segment.source, "evidence": evidence}
                | {"opens_with": excerpt(text, first), "start": segment.start, "end": segment.end}
            )
        return pd.DataFrame(rows)

    def by_part(self, level: int | None = None) -> "pd.DataFrame":
        """A row for each poem, scene or chapter, or for each part of some level."""
        import pandas as pd

        rows, tokens, starts = {}, self.tokens, [part.start for part in self.segments]
        offsets = [switch.offset for switch in self.switches]
        for part in self.text.divisions(level):
            first, last = tokens.within((part.start, part.end))
            opening = int(tokens.starts[min(first, len(tokens) - 1)])
            own = self.segments[bisect_right(starts, opening) - 1 : bisect_left(starts, part.end)]
            voices = dict.fromkeys(s.voice for s in own if s.voice not in (None, UNNAMED))
            switches = bisect_left(offsets, part.end) - bisect_right(offsets, opening)
            rows[part.name] = {
                "lines": self.text.line_at(part.end - 1) - self.text.line_at(opening) + 1,
                "words": int(tokens.is_word[first:last].sum()),
                "switches": switches,
                "switches_per_1000_tokens": 1_000 * switches / max(last - first, 1),
                "voices": len(voices),
                "names": ", ".join(map(str, voices)),
            }
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis("part")

    def free_indirect_passages(self) -> "pd.DataFrame":
        """A row for each passage of free indirect discourse: where, whose, how likely and why."""
        import pandas as pd

        text, tokens, rows = self.text, self.tokens, []
        for each in self.free_indirect:
            words = int(tokens.is_word[slice(*tokens.within(each.span))].sum())
            found = [each.voice, each.chance, each.confidence, each.source, evidence_of(text, each)]
            quoted = one_line(text.string[each.start : each.end])
            rows.append([text.place(each.start), *found, quoted, words, *each.span])
        columns = ["place", "character", "chance", "character_confidence", "source", "evidence"]
        return pd.DataFrame(rows, columns=[*columns, "passage", "words", "start", "end"])

    def free_indirect_by_part(
        self, level: int | None = None, *, least_chance: float = 0
    ) -> "pd.DataFrame":
        """For each chapter, its words of narration, and the share of them in each one's voice.

        A text without parts is cut into a dozen runs of paragraphs. A passage counts in full if
        it has the ``least_chance``, as your own always do.
        """
        import pandas as pd

        require_share("least_chance", least_chance)
        parts = stretches_of(self.text, level)
        firsts, ends = self.tokens.starts.searchsorted([*parts.values()]).T

        def counts(is_own: Flags) -> "pd.Series[int]":
            before = np.append(0, is_own.cumsum())
            return pd.Series(before[ends] - before[firsts], pd.Index(parts, name="part"))

        words, is_counted = counts(narration_of(self)), words_as_likely_as(self, least_chance)
        own = {name: counts(s.is_own & is_counted) / words for name, s in shares_of(self).items()}
        totals = pd.DataFrame(
            {"narration_words": words, "everybody": sum(own.values(), words * 0.0)}
        )
        return pd.concat([totals, pd.DataFrame(own, totals.index)], axis=1)

    def plot_free_indirect(self, level: int | None = None) -> "Figure":
        """That table as a figure, a panel to each chief character. Doubtful words are pale."""
        from workbench.display.shares import free_indirect_figure

        tables = (self.free_indirect_by_part(level, least_chance=least) for least in (0, LIKELY))
        return free_indirect_figure(self.text.title, *(table.iloc[:, 1:] for table in tables))

    def plot(self, reading: Reading | None = None) -> "Figure":
        """The curve, with the strongest switches labelled by line, above a lane for each voice."""
        from workbench.display.plots import voices_figure

        if reading and reading.text.string != self.text.string:
            raise WorkbenchError("That reading is of another text.")
        return voices_figure(self, reading.segments if reading else ())

    def passages_like(self, lines: int | str, count: int = 10) -> "pd.DataFrame":
        """A row for each of the passages most like one, with why.

        Parameters
        ----------
        lines : int or str
            A line, for the passage in which it begins; or a run such as "8-18", for just those.
        count : int
            The most to list. Only those with a ``likeness`` above 0.5 are listed.

        Examples
        --------
        >>> find_voices("sample").passages_like(23, count=2)[["line", "voice"]].values.tolist()
        [[140, 'C'], [81, 'C']]
        """
        import pandas as pd

        require_whole("count", count, 1)
        if len(cited := list(citations(lines))) != 1:
            raise WorkbenchError('Give one line, or one run of lines such as "8-18".')
        text, rows = self.text, []
        start, end = span_of_lines(text, cited[0])
        first = int(self.tokens.starts[self.tokens.within((start, end))[0]])
        place = first if text.line_at(start) == text.line_at(end - 1) else (start, end)
        for match in passages_like(self.tokens, self.segments, place, count):
            (segment, likeness, reasons), at = match, place_of(text, match.segment.start)
            rows.append([text.line_at(at), text.cite(at), segment.voice, round(likeness, 3)])
            rows[-1] += [match.opening(text), "; ".join(reasons), *segment.span]
        columns = ["line", "citation", "voice", "likeness", "opens_with", "why", "start", "end"]
        return pd.DataFrame(rows, columns=columns)

    def plot_likeness(self) -> "Figure":
        """A matrix of how like each passage is to each other. In a long text they are pooled.

        Examples
        --------
        >>> find_voices("sample").plot_likeness().axes[0].get_title("left")
        'The Night Ferry: which passages are alike'
        """
        from workbench.display.likeness import likeness_figure

        return likeness_figure(self)

    def _findings(self) -> dict[str, Any]:
        switches = [
            {key: row[key] for key in (*SWITCH_KEYS, "citation")} | {"reasons": list(s.reasons)}
            for s, row in zip(self.switches, self.records(), strict=True)
        ]
        segments = [
            {key: getattr(part, key) for key in _SEGMENT_KEYS}
            | {"marked": part.marked, "evidence": _evidence(part)}
            for part in self.segments
        ]
        tellings = [
            {"start": each.start, "end": each.end, "teller": each.voice, "level": each.level}
            | {"confidence": each.confidence, "source": each.source, "evidence": _evidence(each)}
            for each in self.tellings
        ]
        cast = [{"name": c.name, "aliases": list(c.aliases), "gender": c.gender} for c in self.cast]
        voices = [
            {key: getattr(portrait, key) for key in _PORTRAIT_KEYS} for portrait in self.typical
        ]
        found = {"switches": switches, "segments": segments, "tellings": tellings}
        free_indirect = [
            {"start": each.start, "end": each.end, "chance": each.chance, "character": each.speaker}
            | {"character_confidence": each.confidence, "evidence": _evidence(each)}
            for each in self.free_indirect
        ]
        return found | {"free_indirect": free_indirect, "voices": voices, "cast": cast}

    def _headlines(self) -> list[Headline]:
        return headlines(self, None)

    def _first_figure(self) -> "Figure | None":
        return self.plot() if self.switches else None

    def _printed(self) -> list[str]:
        opening = [picture_text(first_picture(self, None)), table(self._tellers_table())]
        if amount := overall(self):
            opening.append(paragraph(f"Free indirect discourse: {amount}."))
        count = len(self.switches)
        if self.settings["top"] or count <= _MANY_SWITCHES or len(self.tokens) <= _MANY_TOKENS:
            return [*opening, *super()._printed()] if count else opening
        chief = (unmarked_switches(self) if self.names else self.strongest())[:_SHORT_TABLE]
        kind = "switches with no quotation mark" if self.names else "peaks"
        by_part = "--part NAME for a part’s, " * (len(self.text.parts) > 1)
        rest = f"To list them, give {by_part}--top N for the strongest, "
        rest += f"--top {count} for all, or --json."
        return [
            *opening,
            table(self._works_table() if len(self.text.works) > 1 else self._speakers_table()),
            f"The chief {kind}:\n{table(self._switches_table(chief))}" * bool(chief),
            paragraph(f"{self.summary()}. {rest}"),
        ]

    def _works_table(self) -> list[list[str]]:
        rows = [["Work", "Switches", "Voices"]]
        for work, own in switches_by_work(self)[:_SHORT_TABLE]:
            heard = dict.fromkeys(
                [self.segment_at(own[0].offset - 1).voice, *(s.voice for s in own)]
            )
            rows.append([work.name, f"{len(own):,}", shortened(", ".join(filter(None, heard)), 70)])
        return rows

    def _speakers_table(self) -> list[list[str]]:
        text, rows = self.text, [["Voice", "Share", "Passages", "The longest", "Opens with"]]
        for name, own, share in voices_by_share(self)[:_SHORT_TABLE] if self.names else ():
            at = place_of(text, max(own, key=lambda each: each.end - each.start).start)
            rows.append([name, percent(share), f"{len(own):,}", text.place(at), excerpt(text, at)])
        return rows

    def _tellers_table(self) -> list[list[str]]:
        tellers = tellers_of(self)
        chief = sorted(tellers, key=lambda teller: -teller.share)[:_MOST_TELLERS]
        rows = [
            [each.first.teller, each.first.within or "", percent(each.share), each.parts]
            for each in tellers
            if each in chief
        ]
        if more := len(tellers) - len(chief):
            rows.append([f"{more:,} more", "", "", ""])
        return [["Teller", "Within", "Share", "Tells"], *rows]

    def _reading_table(self, most: int | None = None) -> list[list[str]]:
        if not most:
            return self._switches_table(self.switches)
        if len(self.speeches) > _MANY_SWITCHES and len(self.text.works) == 1:
            return self._speakers_table()
        unmarked = unmarked_switches(self) if self.names else []
        return self._switches_table(unmarked[:most] or self.strongest(most))

    def _switches_table(self, switches: Sequence[Switch]) -> list[list[str]]:
        text, measured = self.text, ["Confidence", "Voice"] if self.names else ["Strength"]
        rows = [[text.line_noun.title(), *measured, "Opens with", "Why"]]
        for s in switches:
            sure = f"{s.strength:.2f}"
            found = [f"{sure} {s.confidence}", s.voice] if s.voice else [sure]
            why, part = ", ".join(s.reasons), s.segment
            if part.clues:
                found[1] += f" ({part.speaker_confidence:.2f})" if part.speaker else ""
                why = "; ".join(clue.phrase for clue in part.clues)
            rows.append([text.cite(s.offset), *found, excerpt(text, s.offset), why])
        return rows


def find_voices(
    text: Source = SAMPLE,
    *,
    method: str = "recurring",
    detail: float = DEFAULT_DETAIL,
    voices: int | None = None,
    boundaries: Lines = (),
    passages: Mapping[str, Lines] | None = None,
    tellers: Mapping[str, Lines] | None = None,
    top: int | None = None,
    window: int | None = None,
    spacing: int | None = None,
    distance: str = "city-block",
    features: Choices = DEFAULT_SET,
    without: Choices = (),
    sentiment: str = "vader",
    vectors: Vectors | PathLike | None = None,
    tagger: Tagger | None = None,
    cast: Cast | None = (),
    speakers: str | None = None,
    reading: Reading | PathLike | None = None,
) -> Voices:
    """Find where the voice changes in a text, and who speaks.

    Parameters
    ----------
    text : Text, file or catalogue name
        The text to read.
    method : {"recurring", "curve"}
        Ours, which names the voices, or the paper's (section 3).
    detail, voices : float, int
        From 0 for few switches to 1 for many; and a number of voices to sort them into by manner.
    boundaries, passages : lines, dict
        Lines at which a voice must begin, and names for some lines: ``{"Marie": "8-18"}``.
    tellers : dict, optional
        Who tells which parts: ``{"Nelly": "4-9"}``, or ``{"Nelly": "paragraphs 3-8"}``.
    top : int, optional
        List only so many of the strongest switches. The default method's segments stay whole.
    window, spacing, distance, features, without
        The settings of the curve, as in the modules ``curve`` and ``features``.
    sentiment, vectors, tagger
        "vader" or "so-cal"; vectors or their file; and a tagger, as in ``features.Resources``.
    cast : file or list
        Some or all of the characters: names, or a table of name, aliases and gender.
    speakers : {None, "edition", "found"}
        Take the speakers that the edition marks, or hide them. A play has its own by default.
    reading : reading or file, optional
        Your corrections from the explorer: its cast and, if "Fit" was on, its boundaries.

    Examples
    --------
    >>> find_voices("sample", voices=3).names
    ['A', 'B', 'C']
    >>> [switch.rank for switch in find_voices("sample", method="curve", top=3).strongest()]
    [1, 2, 3]
    """
    text = as_text(text)
    if reading is not None and not isinstance(reading, Reading):
        reading = read_reading(reading, text)
    if reading and reading.text.string != text.string:
        raise WorkbenchError("That reading is of another text; give its file, to carry it over.")
    settings = VoiceSettings(
        method=method,
        detail=detail,
        voices=voices,
        boundaries=boundaries,
        passages=passages,
        tellers=tellers,
        top=top,
        window=window,
        spacing=spacing,
        distance=distance,
        features=tuple(choice_list(features)),
        without=tuple(choice_list(without)),
        resources=load_resources(sentiment, vectors, tagger),
        cast=cast or (),
        speakers=speakers,
        corrections=corrections_of(reading) if reading else Corrections(),
    )
    return Voices(**vars(segment_text(text, settings)))
