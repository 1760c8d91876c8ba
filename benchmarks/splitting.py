"""Score the sentence splitter against sentences that people marked."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from workbench.text.sentences import split_sentences

_CLOSERS = "\"'”’)]"


class Accuracy(NamedTuple):
    """Precision, recall and F1 over ``positives`` true cases."""

    precision: float
    recall: float
    f1: float
    positives: int


def accuracy(hits: int, predicted: int, positives: int) -> Accuracy:
    """Precision, recall and F1 from counts; each is 0 where it has nothing to divide by."""
    f1 = 2 * hits / max(predicted + positives, 1)
    return Accuracy(hits / max(predicted, 1), hits / max(positives, 1), f1, positives)


def boundary_accuracy(paragraphs: Iterable[list[str]], punctuated_only: bool) -> Accuracy:
    """How well the splitter recovers sentences that were joined with a space.

    The end of a paragraph is given, so it earns nothing. With ``punctuated_only``, a true boundary
    after a sentence with no final . ! ? or ellipsis counts neither for nor against.
    """
    hits = predicted = positives = 0
    for sentences in paragraphs:
        string = " ".join(sentences)
        ends = [end - 1 for end in accumulate(len(sentence) + 1 for sentence in sentences[:-1])]
        ignored = {
            end
            for end, sentence in zip(ends, sentences, strict=False)
            if punctuated_only and not sentence.rstrip(_CLOSERS).endswith((".", "!", "?", "…"))
        }
        true = set(ends) - ignored
        found = {end for _, end in split_sentences(string, (0, len(string)))[:-1]} - ignored
        hits += len(true & found)
        predicted += len(found)
        positives += len(true)
    return accuracy(hits, predicted, positives)
