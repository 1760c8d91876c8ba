"""Look up any word or phrase."""

import pandas as pd

from workbench.datasets.texts import Source, as_text
from workbench.errors import WorkbenchError, require_whole
from workbench.repetition.concordance import (
    REACH,
    ConcordanceLine,
    concordance_lines,
    find_phrase,
    repeated_stretches,
)
from workbench.repetition.search import Repetition


def concordance(text: Source, words: str | Repetition, reach: int = REACH) -> pd.DataFrame:
    """Every place where a word or phrase stands, or every member of a repetition, in its context.

    Parameters
    ----------
    text : Text, file or catalogue name
        The text to look in.
    words : str or repetition
        A word or phrase, whatever its case and punctuation; ``"lov*"`` takes any ending. It takes
        in possessives and elisions: ``"heaven"`` finds "Heaven's" and "heav'n". Or one of the
        results of ``find_repetitions``.
    reach : int
        How many characters to show on each side.

    Returns
    -------
    DataFrame
        A row for each: its ``place`` as it is cited, what comes ``before``, the ``words`` as they
        are printed, what comes ``after``, and the offsets ``start`` and ``end``.

    Examples
    --------
    >>> from workbench import paste
    >>> text = paste("The sea was grey.\\nWe left the Sea, and slept.", form="verse")
    >>> concordance(text, "the sea")[["place", "words"]].to_numpy().tolist()
    [['line 1', 'The sea'], ['line 2', 'the Sea']]
    """
    require_whole("reach", reach, 0)
    text = as_text(text)
    if isinstance(words, Repetition) and words.text.string != text.string:
        raise WorkbenchError(f"That repetition was found in {words.text.title!r}; give that text.")
    spans = repeated_stretches(words) if isinstance(words, Repetition) else find_phrase(text, words)
    return pd.DataFrame(concordance_lines(text, spans, reach), columns=ConcordanceLine._fields)
