"""The stylistic features of Brooke, Hammond and Hirst (2012) as tables, and Delta between rows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from workbench.arrays import Floats
from workbench.datasets.texts import Source, as_text
from workbench.errors import WorkbenchError, require_whole
from workbench.features import common_words
from workbench.features.families import DEFAULT_SET
from workbench.features.hands import delta, known_hands
from workbench.features.measure import Measure
from workbench.features.prepared_text import PreparedText
from workbench.features.resources import Resources
from workbench.features.selection import Choices, measures_of, require_room
from workbench.text.model import Form, Span, Text
from workbench.text.quotations import quotations as find_quotations
from workbench.text.tagger import tag_tokens
from workbench.text.tags import base_forms
from workbench.text.tokens import tokenize

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "Resources",
    "by_part",
    "commonest_words",
    "delta",
    "known_hands",
    "per_token",
    "quotations",
    "tokens",
    "windows",
]


def _table(measures: list[Measure], columns: list[Floats]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(np.column_stack(columns), columns=[m.name for m in measures], dtype=float)


def tokens(text: Source, *, tagged: bool = True) -> "pd.DataFrame":
    """The words and punctuation marks over which every feature is measured (section 4).

    Parameters
    ----------
    text : Text, file or catalogue name
        The text to measure.
    tagged : bool
        False leaves out ``tag`` and ``lemma``, which take most of the time.

    Returns
    -------
    DataFrame
        A row for each token: its offsets ``start`` and ``end``, the ``word`` as written, its
        ``tag`` and ``lemma``, and the plain count of its ``line``. Tags are chosen in context, and
        about one in twelve is wrong in modern prose.

    Examples
    --------
    >>> from workbench import paste
    >>> tokens(paste("Gulls cried.")).to_numpy().tolist()[1]
    [6, 11, 'cried', 'VBD', 'cry', 1]
    """
    import pandas as pd

    found = tokenize(text := as_text(text))
    spans = zip(found.starts.tolist(), found.ends.tolist(), strict=True)
    words = [text.string[start:end] for start, end in spans]
    columns = {"start": found.starts, "end": found.ends, "word": words}
    if tagged:
        lemmas = np.array([base_forms(form)[-1] for form in found.lowered], dtype=object)
        columns |= {"tag": tag_tokens(found), "lemma": lemmas[found.ids]}
    return pd.DataFrame(columns | {"line": np.cumsum(found.starts_line)})


def quotations(text: Source) -> "pd.DataFrame":
    """The outermost quotations, found from their marks however these were typed.

    Parameters
    ----------
    text : Text, file or catalogue name
        The text to search.

    Returns
    -------
    DataFrame
        A row for each: the token numbers of its ``start`` and its exclusive ``end``, and whether
        its marks are ``paired``. A mark without a partner gives an empty span.

    Examples
    --------
    >>> from workbench import paste
    >>> quotations(paste("She said, “Go home.”")).to_numpy().tolist()
    [[3, 8, True]]
    """
    import pandas as pd

    rows = [[q.start, q.end, q.paired] for q in find_quotations(tokenize(as_text(text)))]
    table = pd.DataFrame(rows, columns=["start", "end", "paired"])
    return table.astype({"start": int, "end": int, "paired": bool})


def per_token(
    text: Source, features: Choices = DEFAULT_SET, *, resources: Resources | None = None
) -> "pd.DataFrame":
    """The value of each feature for each token (sections 4.1 and 4.2).

    Parameters
    ----------
    text : Text, file or catalogue name
        The text to measure.
    features : name, function, lexicon or list of those
        Features, families or sets. The default is the paper's "all without dynamic, GI".
    resources : Resources, optional
        Your own lexicons, vectors or tagger.

    Returns
    -------
    DataFrame
        A row for each token and a column for each feature. A token that does not count is NaN: a
        comma has no word length, and no single token has a type-token ratio.

    Examples
    --------
    >>> from workbench import paste
    >>> per_token(paste("I waited."), "word-length, first-person").to_numpy().tolist()
    [[1.0, 1.0], [6.0, 0.0], [nan, 0.0]]
    """
    measures = measures_of(as_text(text), features, (), resources)
    return _table(measures, [m.values() for m in measures]).rename_axis("token")


def windows(
    text: Source,
    window: int = 50,
    features: Choices = DEFAULT_SET,
    *,
    step: int = 1,
    resources: Resources | None = None,
) -> "pd.DataFrame":
    """Each feature in every run of tokens, as the curve compares them (section 3).

    Parameters
    ----------
    text : Text, file or catalogue name
        The text to measure.
    window : int
        The number of tokens in a run.
    features, resources
        As for ``per_token``.
    step : int
        The number of tokens from one window to the next. The curve needs 1.

    Returns
    -------
    DataFrame
        A column for each feature. Row ``i`` is the window that opens at token ``i``.

    Examples
    --------
    >>> from workbench import paste
    >>> windows(paste("I said I would"), 2, "first-person")["first-person"].tolist()
    [0.5, 0.5, 0.5]
    """
    require_whole("window", window, 1)
    require_whole("step", step, 1)
    require_room(tokenize(text := as_text(text)), window)
    measures = measures_of(text, features, (), resources)
    table = _table(
        measures, [np.ascontiguousarray(m.over_windows(window)[::step]) for m in measures]
    )
    return table.set_axis(table.index * step).rename_axis("token")


def _named_spans(text: Text, level: int | None) -> list[tuple[str, Span]]:
    """The name and span of each row of ``by_part``: its heading, or its full name if any recurs."""
    if level == 0:
        return [(text.title, (0, len(text.string)))]
    parts = text.divisions(level)
    is_distinct = len({part.title for part in parts}) == len(parts)
    return [(part.title if is_distinct else part.name, (part.start, part.end)) for part in parts]


def _concatenated(
    given: Source | Sequence[Source], level: int | None
) -> tuple[Text, list[tuple[str, Span]]]:
    """Texts end to end, so that they share their commonest words, and the rows of them all."""
    sources = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
    texts = [as_text(source) for source in sources]
    if len(texts) == 1:
        return texts[0], _named_spans(texts[0], level)
    if not texts:
        raise WorkbenchError("There is no text there; give files or catalogue names.")
    rows, at, seen = [], 0, Counter[str]()
    for text in texts:
        seen[text.title] += 1
        title = text.title + f" ({seen[text.title]})" * (seen[text.title] > 1)
        for name, (start, end) in _named_spans(text, level):
            rows.append(
                (title if name == text.title else f"{title}: {name}", (at + start, at + end))
            )
        at += len(text.string) + 2
    form: Form = "verse" if all(text.form == "verse" for text in texts) else "prose"
    return Text("\n\n".join(text.string for text in texts), form), rows


def _part_table(
    whole: Text, rows: list[tuple[str, Span]], measures: list[Measure]
) -> "pd.DataFrame":
    spans = [tokenize(whole).within(span) for _, span in rows]
    means = [
        np.concatenate([replace(m, index=m.index[a:b]).over_windows(b - a) for a, b in spans])
        for m in measures
    ]
    return _table(measures, means).set_axis([name for name, _ in rows]).rename_axis("part")


def by_part(
    text: Source | Sequence[Source],
    features: Choices = DEFAULT_SET,
    *,
    level: int | None = None,
    resources: Resources | None = None,
) -> "pd.DataFrame":
    """Each feature of section 4 over each poem, scene or chapter.

    Parameters
    ----------
    text : Text, file or catalogue name, or a list of those
        What to measure. A text without headings is a single part.
    features, resources
        As for ``per_token``. "common-words" gives the share of each of the 100 commonest words in
        all the texts, "common-words:500" of 500, and "word:upon" of that word.
    level : int, optional
        1 for the outermost parts, such as acts, and 0 for whole texts. By default, the poems of a
        volume or else the innermost parts.

    Returns
    -------
    DataFrame
        A row for each part, under its title, and a column for each feature.

    Examples
    --------
    >>> from workbench import paste
    >>> poem = paste("I.\\n\\nI wait\\n\\nII.\\n\\nRain falls")
    >>> by_part(poem, "first-person")["first-person"].to_dict()
    {'I.': 0.5, 'II.': 0.0}
    """
    whole, rows = _concatenated(text, level)
    return _part_table(whole, rows, measures_of(whole, features, (), resources))


def commonest_words(
    text: Source | Sequence[Source],
    count: int = 100,
    *,
    level: int | None = None,
    culling: int = 0,
    keep_pronouns: bool = True,
    keep_names: bool = True,
    stop_words: str | Iterable[str] = (),
) -> "pd.DataFrame":
    """The table for Burrows's Delta, without the words that tell of subject more than of style.

    As in stylo, the next commonest words take their places, and a share is still of all words.

    Parameters
    ----------
    text, level
        As for ``by_part``.
    count : int
        How many words.
    culling : int
        Keep only words that occur in at least this percentage of the rows: 100 for every row.
    keep_pronouns : bool
        False leaves out the personal pronouns that stylo deletes. "It" stays.
    keep_names : bool
        False leaves out words that mostly have a capital in mid-sentence, such as Emma and Mr.
    stop_words : str or list
        Other words to leave out, such as "said, cried".

    Returns
    -------
    DataFrame
        A row for each part, and a column for each word, with its share of the part's words.

    Examples
    --------
    >>> list(commonest_words("sample", 3, stop_words="the, and", keep_pronouns=False))
    ['word:a', 'word:of', 'word:to']
    """
    require_whole("count", count, 1)
    if culling not in range(101):
        raise WorkbenchError(f"culling is a whole percentage from 0 to 100, not {culling!r}.")
    whole, rows = _concatenated(text, level)
    found = tokenize(whole)
    left_out = common_words.culled(found, [found.within(span) for _, span in rows], culling)
    left_out |= common_words.listed_words(stop_words)
    if not keep_pronouns:
        left_out |= common_words.pronouns_in(found)
    if not keep_names:
        left_out |= common_words.names_in(found)
    measures = common_words.common_words(PreparedText(found, Resources()), count, left_out)
    if not measures:
        raise WorkbenchError("No word is left to measure; lower culling, or leave out fewer words.")
    return _part_table(whole, rows, measures)
