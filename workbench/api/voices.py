"""Where the voice changes."""

from collections.abc import Mapping
from functools import partial
from numbers import Real

from workbench.api.guiding import Lines, guidance_of
from workbench.api.voice_result import Voices
from workbench.errors import WorkbenchError, require_choice, require_whole
from workbench.features.custom import Feature
from workbench.features.families import DEFAULT_SET
from workbench.features.measure import Floats, Measure
from workbench.features.profile import Resources, Tagger
from workbench.features.selection import Choices, listed, measures_of
from workbench.features.sentiment import SENTIMENTS
from workbench.features.vectors import Vectors, load_vectors
from workbench.files import PathLike
from workbench.sources.reading import SAMPLE, Source, as_text
from workbench.text.tokens import Tokens, tokenize
from workbench.voices.curve import DISTANCES, change_curve, standardised
from workbench.voices.guidance import Guidance
from workbench.voices.segmentation import Segmentation, by_curve, by_turns, require_room

METHODS = ("recurring", "curve")
DEFAULT_WINDOW, DEFAULT_DETAIL = 50, 0.5
_TOLD_BY_SIGNS = "quotation-marks"
ONLY_THE_CURVE = (
    "The window, distance and features shape the curve that is drawn, and the reasons. They move "
    "the switches only if the method is 'curve'."
)


def _names(choices: list[str | Feature]) -> str:
    return ", ".join(item if isinstance(item, str) else item.name for item in choices)


def _own_notices(chosen: list[str | Feature], measures: list[Measure], window: int) -> list[str]:
    own = [item for item in chosen if isinstance(item, Feature)]
    notices = [notice for feature in own for notice in feature.notices]
    for measure in measures[len(measures) - len(own) :]:
        if standardised(measure.over_windows(window)) is None:
            notices.append(
                f"{measure.name!r} is the same all through this text, so it shows nothing."
            )
    return notices


def require_detail(detail: float) -> None:
    """Refuse a detail outside 0 to 1."""
    if isinstance(detail, bool) or not isinstance(detail, Real) or not 0 <= detail <= 1:
        raise WorkbenchError(f"detail must be a number from 0 to 1, not {detail!r}.")


def _curve(measures: list[Measure], length: int, window: int, distance: str) -> Floats:
    windows = (measure.over_windows(window) for measure in measures)
    return change_curve(windows, length, window, distance)


def _recurring(
    tokens: Tokens,
    measures: list[Measure],
    guidance: Guidance,
    detail: float,
    voices: int | None,
    top: int | None,
) -> Segmentation:
    from workbench.voices.recurring import find_turns

    least = max(
        len({passage.voice for passage in guidance.passages}), 1 + bool(guidance.boundaries)
    )
    if voices is not None and voices < least:
        raise WorkbenchError(f"What you have fixed needs {least} voices or more, not {voices}.")
    if voices is not None and top is not None and top < voices - 1:
        raise WorkbenchError(f"{voices} voices need {voices - 1} switches or more, not {top}.")
    return by_turns(tokens, measures, find_turns(tokens, guidance, detail, voices, top))


def find_voices(
    text: Source = SAMPLE,
    *,
    method: str = "recurring",
    detail: float = DEFAULT_DETAIL,
    voices: int | None = None,
    boundaries: Lines | Guidance = (),
    passages: Mapping[str, Lines] | None = None,
    top: int | None = None,
    window: int | None = None,
    spacing: int | None = None,
    distance: str = "city-block",
    features: Choices = DEFAULT_SET,
    without: Choices = (),
    sentiment: str = "vader",
    vectors: Vectors | PathLike | None = None,
    tagger: Tagger | None = None,
) -> Voices:
    """Find where the voice changes in a text, a file or a catalogue name.

    The default method names the voices. ``detail`` runs from 0 (a few broad ones) to 1 (many fine
    ones), or ``voices`` gives their number. ``boundaries`` are lines at which a voice must begin,
    and ``passages`` names some lines: ``{"Marie": "8-18"}``. ``top`` keeps the strongest switches.

    ``method="curve"`` is the paper's. It compares ``window`` tokens (50) before each point with as
    many after it, and a switch is the highest point within ``spacing`` (half a window).
    ``docs/voices.md`` lists the features and the other choices.

    >>> find_voices("sample", voices=3).names
    ['A', 'B', 'C']
    >>> [switch.rank for switch in find_voices("sample", method="curve", top=3).strongest()]
    [1, 2, 3]
    """
    require_choice("method", method, METHODS)
    require_choice("distance", distance, DISTANCES)
    require_choice("sentiment", sentiment, SENTIMENTS)
    for name, number in {
        "window": window,
        "spacing": spacing,
        "top": top,
        "voices": voices,
    }.items():
        if number is not None:
            require_whole(name, number, 1)
    require_detail(detail)
    if vectors is not None and not isinstance(vectors, Vectors):
        vectors = load_vectors(vectors)
    chosen, left_out = listed(features), listed(without)
    text = as_text(text)
    tokens = tokenize(text)
    guidance = guidance_of(tokens, boundaries, passages or {})
    is_curve = method == "curve"
    if is_curve and (guidance != Guidance() or voices or detail != DEFAULT_DETAIL):
        raise WorkbenchError("The curve takes no detail, voices, boundaries or passages.")
    of_the_curve = (window, spacing, distance, chosen, left_out, sentiment, vectors, tagger)
    is_usual = of_the_curve == (None, None, DISTANCES[0], [DEFAULT_SET], [], "vader", None, None)
    if window is None:
        window = DEFAULT_WINDOW if is_curve else max(1, min(DEFAULT_WINDOW, len(tokens) // 4))
    spacing = spacing or max(1, window // 2)
    require_room(tokens, window)

    resources = Resources(sentiment, vectors, tagger)
    measures = measures_of(text, chosen, left_out, resources)
    notices = [*text.notices, *_own_notices(chosen, measures, window)]
    draw = partial(_curve, measures, len(tokens), window, distance)
    settings: dict[str, object] = {"method": method}
    if is_curve:
        curve = draw()
        found, draw = by_curve(tokens, measures, curve, window, spacing, top), partial(curve.view)
    else:
        of_verse = ["poetry"] if text.form == "verse" else []
        telling = measures_of(text, [*chosen, *of_verse], left_out, resources)
        telling = [m for m in telling if m.name != _TOLD_BY_SIGNS] or telling
        found = _recurring(tokens, telling, guidance, detail, voices, top)
        notices += [] if is_usual else [ONLY_THE_CURVE]
        settings |= {
            "detail": float(detail),
            "voices": voices and int(voices),
            **guidance.described(tokens),
        }
    settings |= {
        "window": int(window),
        "spacing": int(spacing),
        "distance": distance,
        "features": _names(chosen),
        "without": _names(left_out) or None,
        "top": top and int(top),
        "sentiment": sentiment,
        "vectors": vectors.name if vectors else "bundled",
        "tagger": "own" if tagger else "bundled",
    }
    return Voices(text, settings, tuple(notices), found, draw)
