"""Short pieces of wording that tables, figures and pages share."""

from math import isnan
from typing import TYPE_CHECKING

from workbench.repetition.search import Repetition
from workbench.text.model import Text
from workbench.voices.reasons import Reason

if TYPE_CHECKING:
    from workbench.evaluation.metrics import Scores

_MOST_MEMBERS = 8


def shortened(string: str, limit: int) -> str:
    """A string cut at a word, with an ellipsis if anything was lost."""
    if len(string) <= limit:
        return string
    return (string[:limit].rpartition(" ")[0] or string[: limit - 1]) + "…"


def middle_cut(string: str, limit: int) -> str:
    """A long passage without its middle."""
    return string if len(string) <= limit else f"{string[: limit // 2]} […] {string[-limit // 2 :]}"


def one_line(passage: str) -> str:
    """A passage as it is quoted in running text, with a slash for each line end."""
    return " / ".join(" ".join(line.split()) for line in passage.split("\n") if line.strip())


def excerpt(text: Text, offset: int, limit: int = 36) -> str:
    """The words from an offset on."""
    return shortened(one_line(text.string[offset : offset + 4 * limit]), limit)


def members(text: Text, repetition: Repetition) -> str:
    """The units of a repetition, parted by bars."""
    shown = [one_line(text.string[start:end]) for start, end in repetition.spans[:_MOST_MEMBERS]]
    more = ["…"] if repetition.width > _MOST_MEMBERS else []
    return " | ".join([*(shortened(member, 200) for member in shown), *more])


def why(repetition: Repetition) -> str:
    """The reasons for a score, and then those against it."""
    reasons, against = "; ".join(repetition.reasons), "; ".join(repetition.against)
    return f"{reasons}; but {against}" if reasons and against else reasons or against


def errors(scores: "Scores") -> str:
    """The three measures of error."""
    bd = "undefined, as no switch was found" if isnan(scores.bd) else f"{scores.bd:.2f}"
    return f"WindowDiff {scores.wd:.2f}, Pk {scores.pk:.2f} and BD {bd} (lower is better)"


def carriers(reason: Reason) -> str:
    """The words that carry a change, before it and after."""
    before, after = (", ".join(words) for words in (reason.words_before, reason.words_after))
    if before and after:
        return f"{before} → {after}"
    return f"before: {before}" if before else after
