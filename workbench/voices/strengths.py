"""Find switches: how likely it is that a new voice begins at each unit of one work."""

from dataclasses import dataclass

import numpy as np

from workbench.arrays import Flags, Floats, Integers, logistic
from workbench.speakers.parsing import parse
from workbench.text.model import Form
from workbench.text.segments import Segment
from workbench.text.tokens import Tokens
from workbench.voices.constraints import FREE, REQUIRED, UserConstraints
from workbench.voices.linking.cries import cries_in, with_cries
from workbench.voices.model.evidence import Evidence
from workbench.voices.model.fitted import voice_model
from workbench.voices.model.units import Units
from workbench.voices.own_words import own_quotations

DEFAULT_DETAIL, _REACH_OF_DETAIL = 0.5, 5
# In tokens: how far a switch may lie from the place that is given for it.
NEAR = 20
# Many texts that the models learned from are made up, so they cannot vouch for more.
SUREST = 0.99
# Of the quotations that we take for speech, about so many were marked as speech by people.
_SPEECH_EDGE_STRENGTH = 0.95
# Where less than a quarter of a poem is speech, its speaker may well be only reporting the words.
_DIALOGUE_SHARE, _DOUBTFUL_EDGE_STRENGTH = 0.25, 0.7
_FAINTEST, _MOST_FOR_ONE_SWITCH = 0.02, 1.15
# A story has more than three speeches for each change of style, and one in every 700 tokens.
# A speech with a tag counts as three.
SPEECHES_TO_A_CHANGE, TOKENS_TO_A_SPEECH, _TAGGED_WEIGHT = 3, 700, 3
NO_SPEECH = -1


def least_strength(detail: float) -> float:
    """The strength that makes a switch, at a detail from 0 to 1.

    >>> least_strength(0.5), round(least_strength(1), 2)
    (0.5, 0.08)
    """
    return float(logistic(np.array(_REACH_OF_DETAIL * (DEFAULT_DETAIL - detail))))


def pool_switch_probabilities(probabilities: Floats, starts: Integers, form: Form) -> Floats:
    """Give the probabilities of nearby units to the likeliest of them.

    A switch whose exact line is in doubt thus counts once, at its likeliest line. ``starts`` holds
    each unit's first token. The chances are added. In verse, where a voice may last one line, they
    need not be rivals, so beyond a half the result is only the chance of one or more of them.

    >>> chances, starts = np.array([0.25, 0.5, 0, 0.5]), np.array([0, 10, 20, 90])
    >>> [pool_switch_probabilities(chances, starts, form).tolist() for form in ("prose", "verse")]
    [[0.0, 0.75, 0.0, 0.5], [0.0, 0.625, 0.0, 0.5]]
    """
    unclaimed, pooled = probabilities.tolist(), np.zeros(len(probabilities))
    first_near = np.searchsorted(starts, starts - NEAR).tolist()
    end_near = np.searchsorted(starts, starts + NEAR, side="right").tolist()
    likeliest_first = np.argsort(-probabilities, kind="stable")
    for unit in likeliest_first[: np.sum(probabilities >= _FAINTEST)].tolist():
        if unclaimed[unit] < _FAINTEST:
            continue
        total, none, unclaimed[unit] = unclaimed[unit], 1 - unclaimed[unit], 0.0
        for other in sorted(range(first_near[unit], end_near[unit]), key=lambda at: abs(at - unit)):
            # Two likely neighbours are two switches, and not rivals for one.
            if unclaimed[other] < 0.5 or total + unclaimed[other] <= _MOST_FOR_ONE_SWITCH:
                taken = min(unclaimed[other], 1 - total)
                total, unclaimed[other] = total + taken, unclaimed[other] - taken
                none *= 1 - taken
        pooled[unit] = total if form == "prose" else max(min(total, 0.5), 1 - none)
    return pooled


@dataclass(frozen=True, eq=False)
class SpeechUnits:
    """Where the speeches of a work lie among its units.

    For each speech: its first unit and its end (``spans``), whether it ``is_tagged``, whether it
    ``is_own`` to the voice around it, and whether it ``is_segment``, a passage in another voice.
    ``number_at`` gives each unit's speech if that is such a passage, and otherwise ``NO_SPEECH``.
    ``edge_strengths`` say how surely the voice changes where one begins or has just ended.
    """

    spans: Integers
    is_tagged: Flags
    is_own: Flags
    is_segment: Flags
    number_at: Integers
    edge_strengths: Floats

    @property
    def is_edge(self) -> Flags:
        """For each unit, whether such a speech begins or has just ended there."""
        return self.edge_strengths > 0


@dataclass(frozen=True, eq=False)
class SwitchScores:
    """Arrays with a value for each unit of a work, and what they were worked out from.

    ``fixed`` is what the scholar requires or bars. ``probabilities`` are the network's own.
    ``strengths`` decide the switches: they are those probabilities pooled, with the edges of
    speeches added. ``heights`` are what is shown, in which a weaker neighbour keeps its own chance.
    """

    evidence: Evidence
    constraints: UserConstraints
    speeches: SpeechUnits
    fixed: Floats
    probabilities: Floats
    strengths: Floats
    heights: Floats

    @property
    def units(self) -> Units:
        """The places at which a voice may change."""
        return self.evidence.units

    def first_units(self, detail: float = DEFAULT_DETAIL) -> Integers:
        """The work's first unit, and each that is strong enough for a switch.

        The edges of speeches stay at any detail, so that it changes no speaker.
        """
        least = np.where(self.speeches.is_edge, _DOUBTFUL_EDGE_STRENGTH, 1)
        is_switch = self.strengths >= np.minimum(least, least_strength(detail))
        return np.union1d([0], np.flatnonzero(is_switch))


def speech_weights(is_tagged: Flags) -> Integers:
    """How much each speech counts as a sign that a story is being told."""
    return np.where(is_tagged, _TAGGED_WEIGHT, 1)


def _verse_speech_strengths(
    units: Units, spans: Integers, is_tagged: Flags, probabilities: Floats
) -> Floats:
    """How surely each speech of a poem is a passage of its own, or 0 if it is not one.

    Where the style changes often, quotation marks may be stray. So a speech must either lie in a
    story, or have the network's switches at its two ends and none inside.
    """
    starts, (firsts, ends) = units.starts, spans.T
    is_switch = pool_switch_probabilities(probabilities, starts, "verse") >= 0.5
    switches = np.flatnonzero(is_switch)
    has_both_ends = np.isin(spans, [0, *switches, len(units)]).all(axis=1)
    inside = np.searchsorted(switches, ends) - np.searchsorted(switches, firsts, side="right")
    reach = starts[firsts] - TOKENS_TO_A_SPEECH, starts[ends - 1] + TOKENS_TO_A_SPEECH

    def sum_around(of_units: Floats | Integers) -> Floats:
        sums: Floats = np.diff(np.append(0, of_units.cumsum())[np.searchsorted(starts, reach)].T)
        return sums[:, 0]

    speeches = sum_around(np.bincount(firsts, speech_weights(is_tagged), len(units)))
    changes_of_style = sum_around(is_switch * ~np.isin(np.arange(len(units)), spans) * 1.0)
    is_kept = (speeches > SPEECHES_TO_A_CHANGE * changes_of_style) | (has_both_ends & (inside == 0))
    sizes = np.diff(np.append(starts, len(units.tokens))[spans])[:, 0]
    spoken = sum_around(np.bincount(firsts, sizes, len(units))) / sum_around(units.sizes)
    strengths = np.where(spoken > _DIALOGUE_SHARE, _SPEECH_EDGE_STRENGTH, _DOUBTFUL_EDGE_STRENGTH)
    return np.where(is_kept, strengths, 0.0)


def _speech_units(units: Units, speeches: tuple[Segment, ...], chances: Floats) -> SpeechUnits:
    spans = units.at([edge for speech in speeches for edge in speech.span]).reshape(-1, 2)
    contexts = parse(units.tokens, speeches).contexts
    is_tagged = np.array([each.tagged_speaker is not None for each in contexts], dtype=bool)
    is_own, strengths = np.zeros(len(spans), dtype=bool), np.full(len(spans), _SPEECH_EDGE_STRENGTH)
    if units.tokens.text.form == "verse":
        is_own = own_quotations(units.tokens, np.append(units.starts, len(units.tokens))[spans])
        # A speech without marks is no stray mark: it was found only because the poem has tags.
        least = _DOUBTFUL_EDGE_STRENGTH * np.array([not each.marked for each in speeches])
        strengths = np.maximum(_verse_speech_strengths(units, spans, is_tagged, chances), least)
        strengths *= ~is_own
        if least.any():
            # With no marks to bound it, a speech that takes in a cry has run on too far.
            cries = np.searchsorted(units.starts, cries_in(units.tokens)[:, 0])
            strengths[(least > 0) & (np.diff(np.searchsorted(cries, spans))[:, 0] > 0)] = 0
    number_at, at_edges = np.full(len(units), NO_SPEECH), np.zeros(len(units) + 1)
    for number in np.flatnonzero(strengths).tolist():
        number_at[slice(*spans[number])] = number
        at_edges[spans[number]] = strengths[number]
    at_edges[0] = 0
    return SpeechUnits(spans, is_tagged, is_own, strengths > 0, number_at, at_edges[:-1])


def _is_within_one_voice(units: Units, speeches: SpeechUnits) -> Flags:
    """For each unit, whether it is inside a speech, or at a quotation that is no other voice."""
    marks = [edge for each in units.quotations if each.paired for edge in (each.start, each.end)]
    is_at_title = units.holding(marks) > 0
    is_at_title &= ~np.isin(np.arange(len(units)), speeches.spans)
    is_at_title &= ~units.starts_line[units.starts]
    is_within: Flags = (speeches.number_at != NO_SPEECH) | is_at_title
    for first, end in speeches.spans[speeches.is_own].tolist():
        is_within[first : end + 1] = True
    is_within &= ~speeches.is_edge
    return is_within


def _scores(
    evidence: Evidence,
    speeches: tuple[Segment, ...],
    constraints: UserConstraints,
    probabilities: Floats,
) -> SwitchScores:
    units = evidence.units
    fixed, in_speech = constraints.of_units(units), _speech_units(units, speeches, probabilities)
    heard = with_cries(units.tokens, units.starts, probabilities)
    allowed = np.where(_is_within_one_voice(units, in_speech) & (fixed == FREE), 0, heard)
    pooled = pool_switch_probabilities(allowed, units.starts, units.tokens.text.form)
    pooled = np.maximum(pooled, in_speech.edge_strengths).clip(0, SUREST)
    strengths = np.where(fixed == FREE, pooled, fixed == REQUIRED)
    heights = np.maximum(strengths, allowed.clip(0, SUREST))
    return SwitchScores(evidence, constraints, in_speech, fixed, probabilities, strengths, heights)


def score_switches(tokens: Tokens, speeches: tuple[Segment, ...]) -> SwitchScores:
    """Score each place in one work as the start of a new voice.

    >>> from workbench.text.model import Text
    >>> from workbench.text.speeches import speeches_in
    >>> tokens = Tokens(Text('The rain had begun. "Go home," she said.', "prose"))
    >>> scores = score_switches(tokens, speeches_in(tokens))
    >>> scores.units.offsets[scores.first_units()].tolist()
    [0, 20, 31]
    """
    model = voice_model(tokens.text.form)
    evidence = Evidence(Units(tokens, speeches), model.projection)
    probabilities = model.probabilities(evidence, np.full(len(evidence.units), float(FREE)))
    return _scores(evidence, speeches, UserConstraints(), probabilities)


def fit_switches(
    usual: SwitchScores, speeches: tuple[Segment, ...], constraints: UserConstraints
) -> SwitchScores:
    """The scores of one work, found again to agree with what the scholar has settled."""
    if not constraints:
        return usual
    tokens, model = usual.units.tokens, voice_model(usual.units.tokens.text.form)
    has_room = np.isin(constraints.boundaries, usual.units.offsets).all()
    evidence, unguided = usual.evidence, usual.probabilities if has_room else None
    if not has_room:
        evidence = Evidence(Units(tokens, speeches, constraints.boundaries), model.projection)
    # A boundary at the edge of a speech is no news, so to name a speaker moves no other switch.
    guidance = constraints.of_units(evidence.units)
    is_at_edge = np.isin(evidence.units.offsets, usual.units.offsets[usual.speeches.is_edge])
    guidance[is_at_edge & (guidance == REQUIRED)] = FREE
    return _scores(
        evidence, speeches, constraints, model.probabilities(evidence, guidance, unguided)
    )
