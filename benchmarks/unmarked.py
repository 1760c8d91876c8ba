"""Speech without marks, end to end from the plain text: `python -m benchmarks.unmarked [NAME...]`.

The names are novels, confidence, others, poems, bible and quiet. The models were fitted to none
of these texts. `bible` needs Debian's packages: see tools/speech_model/bible.py.
"""

import re
import sys
from itertools import compress

import numpy as np
import pandas as pd

from benchmarks.speakers import nearest_names, ours, scored
from tools.speaker_model.novels import HELD_OUT, novel
from tools.speaker_model.poems import labelled_poems
from tools.speaker_model.resetting import reset
from tools.speech_model import bible as king_james
from tools.speech_model import material
from tools.speech_model.labels import (
    UNKNOWN,
    Labelled,
    labelled_by_marks,
    numbers_by_word,
    word_starts,
)
from workbench import Text, find_voices, read
from workbench.text.sentences import sentences
from workbench.text.speeches import find_speeches

_OF_TALK = re.compile(r"[?!]|\b(?:I|me|my|we|you|your|thou|thee|thy|ye)\b", re.IGNORECASE)
_ONE_VOICE = [
    "gettysburg",
    "give-me-liberty",
    "federalist",
    "map-and-territory",
    "lady-susan",
    "backwoods-of-canada",
    "frankenstein",
    "song-of-myself",
    "lilacs",
]


def _found(text, unmarked_only=False):
    speeches = [each for each in find_speeches(text) if not (unmarked_only and each.marked)]
    return numbers_by_word(text, (each.span for each in speeches)) > 0


def _talking_sentences(text):
    """The baseline: each sentence that has "I", "you", "?", "!" or the like."""
    spans = (span for paragraph in sentences(text) for span in paragraph)
    return numbers_by_word(text, (s for s in spans if _OF_TALK.search(text.string, *s))) > 0


def _f1(labelled):
    """F1 over the words of some labelled texts."""
    labels = np.concatenate([each.speeches for each in labelled])
    guesses = {
        "F1": np.concatenate([_found(each.text) for each in labelled]),
        "F1, I or you": np.concatenate([_talking_sentences(each.text) for each in labelled]),
        "F1, all speech": np.ones(len(labels), dtype=bool),
    }
    known, true = labels != UNKNOWN, labels > 0
    row = {
        how: 2 * (found & true).sum() / (found[known].sum() + true.sum())
        for how, found in guesses.items()
    }
    return row | {"precision": true[guesses["F1"] & known].mean()}


def _speakers(book):
    at = [quotation.middles[0] for quotation in book.quotations]
    return {
        "speakers": scored(book, ours(find_voices(book.text), at))["right"],
        "speakers, nearest name": scored(book, nearest_names(book.text, (), at))["right"],
    }


def novels():
    """People marked these. The last two columns are of the novel with its marks."""
    rows = {}
    for book in map(novel, HELD_OUT):
        spoken = np.zeros(len(word_starts(book.text)), dtype=int)
        for first, last in (piece for each in book.quotations for piece in each.words):
            spoken[first : last + 1] = 1
        bare = reset(book, "no marks")
        person = "third" if book.narrator == "Narrator" else "first"
        rows[person, book.title] = _f1([Labelled(bare.text, spoken)]) | _speakers(bare)
        rows[person, book.title] |= {
            "narration as speech": _found(book.text)[spoken == 0].mean(),
            "as unmarked speech": _found(book.text, unmarked_only=True)[spoken == 0].mean(),
        }
    table = pd.DataFrame(rows).T
    table.loc[("third", "mean"), :] = table.loc["third"].mean()
    table.loc[("all", "mean"), :] = table.iloc[: len(rows)].mean()
    return table


def confidence():
    """The share of named speeches that are right, in those novels without their marks."""
    rows = []
    for book in (reset(novel(name), "no marks") for name in HELD_OUT):
        found = find_voices(book.text)
        for quotation in book.quotations:
            segment = found.segment_at(quotation.middles[0])
            if segment.kind == "speech" and segment.speaker:
                is_right = quotation.speaker in book.meaning(segment.speaker)
                rows.append({"stated": segment.speaker_confidence, "right": is_right})
    table = pd.DataFrame(rows)
    bands = pd.cut(table["stated"], [0, 0.5, 0.7, 0.9, np.inf], right=False)
    return table.groupby(bands, observed=False)["right"].agg(["mean", "size"])


def others():
    """Here and in the poems, the words that we find in the edition's marks are the true speech."""
    names = ("dubliners", "frankenstein")
    return pd.DataFrame({name: _f1([labelled_by_marks(read(name))]) for name in names}).T


def poems():
    """The speakers of the ten dialogue poems are model-labelled."""
    labelled = map(labelled_by_marks, material.poems(held_out=True))
    tales = [each for each in labelled if np.mean(each.speeches > 0) > material.SPOKEN_IN_A_TALE]
    named = [_speakers(reset(poem, "no marks")) for poem in labelled_poems("dialogue-poems")]
    return pd.Series({"poems": len(tales)} | _f1(tales) | pd.DataFrame(named).mean().to_dict())


def bible():
    return pd.DataFrame({b: _f1([king_james.bible_book(b)]) for b in king_james.SCORED}).T


def _without_quotations(text):
    """The paragraphs that have no double quotation mark, so that no mark can keep us quiet."""
    paragraphs = (text.string[slice(*span)] for span in text.paragraphs)
    return Text("\n\n".join(each for each in paragraphs if not re.search('["“”]', each)), text.form)


def quiet():
    """The share of words taken for unmarked speech, in texts that should have next to none."""
    unquoted = [p for p in material.poems(True) if not labelled_by_marks(p).speeches.any()]
    is_lyric = np.array(list(map(material.is_lyric, unquoted)))
    texts = {name: [_without_quotations(read(name))] for name in _ONE_VOICE}
    texts["mrs-dalloway, with its marks"] = [read("mrs-dalloway")]
    texts["poems with no marks or “said”"] = list(compress(unquoted, is_lyric))
    texts["other poems with no marks"] = list(compress(unquoted, ~is_lyric))
    rows = {}
    for name, own in texts.items():
        found = [_found(text, unmarked_only=True) for text in own]
        rows[name] = {
            "texts": len(own),
            "with some": sum(map(np.any, found)),
            "words": np.concatenate(found).mean(),
            "words, I or you": np.concatenate(list(map(_talking_sentences, own))).mean(),
        }
    return pd.DataFrame(rows).T


if __name__ == "__main__":
    every = {each.__name__: each for each in (novels, confidence, others, poems, bible, quiet)}
    for name in sys.argv[1:] or every:
        print(every[name]().round(3).to_string(), "\n", flush=True)
