"""Made-up tales in verse, pieced together from lyrics, since few real ones have marks.

Lines in the past tense stand for narration, and lines that address somebody for speech. Without
these, the network learns that whatever sounds like poetry is narration.
"""

import re

import numpy as np

from tools.speech_model.labels import WORD, Labelled
from workbench import Text
from workbench.text.tags import modern_form, word_tag
from workbench.text.words import word_set, words_in

_OF_TALK = word_set("you your is are am will shall must can let o has does")
_SUBJECTS = ["he", "she", "I", "he", "she", "they", "the king", "the maid", "Love", "Death", "John"]
_SUBJECTS += ["his mother", "the old man", "Lord William", "a voice", "the Rose", "Margaret"]
_VERBS = ["said", "said", "said", "cried", "says", "replied", "answer'd", "whisper'd", "sang"]
_LEADS = ["{s} {v},", "and {s} {v},", "then {v} {s},", "quoth {s},", "{s} {v}:", "but {s} {v},"]
_LEADS += ["{s} {v} to me,", "says {s},", "and {v},", "saying,", "crying,"]
_WHOLE_LINES = ["then up and spake {s},", "and thus {s} {v}:", "out then spoke {s}:"]
_WHOLE_LINES += ["I heard {s} say,", "to whom {s} {v}:", "and unto him did say,"]
_WHOLE_LINES += ["{s} looked up and gently did reply,", "and loud {s} then did cry,"]
_TAGS = ["{s} {v}", "{s} {v}", "{v} {s}", "{v} {s}", "quoth {s}"]
_CLOSINGS = ["so {v} {s},", "thus {v} {s};", "{s} {v};"]


def passages(lyrics):
    """Sentences of a few whole lines: those that tell, and those that talk."""
    told, said = [], []
    for lyric in lyrics:
        for passage in re.split(r"(?<=[.!?])\n+|\n\n", re.sub(r"\n +", "\n", lyric.string)):
            words = list(map(modern_form, words_in(passage)))
            past = sum(word_tag(word) == "VBD" for word in words)
            is_talk = not _OF_TALK.isdisjoint(words) or "?" in passage
            if 3 < len(words) < 50 and is_talk != (past > 0):
                (said if is_talk else told).append(passage.strip())
    return told, said


def _filled(patterns, rng):
    return rng.choice(patterns).format(s=rng.choice(_SUBJECTS), v=rng.choice(_VERBS))


def _capital(words):
    return words[0].upper() + words[1:]


def _turn(speech, needs_tag, rng):
    """The pieces of one turn, each with whether it is spoken."""
    draw, pauses = rng.random(), list(re.finditer(r"[,!?;:]\s", speech[:90]))
    if draw < 0.3 and not needs_tag:
        return [(speech, True)]
    if draw < 0.55 and pauses:
        pause = rng.choice(pauses)
        opening = re.sub("[;:]$", ",", speech[: pause.start() + 1])
        tag = f" {_filled(_TAGS, rng)}{rng.choice(',,,;.')}{pause[0][1]}"
        if rng.random() < 0.2:
            opening, tag = opening.rstrip(","), f" ({_filled(_TAGS, rng)}){pause[0][1]}"
        return [(opening, True), (tag, False), (speech[pause.end() :], True)]
    if draw < 0.7:
        tag = _filled(_TAGS, rng) + "."
        tag = f" {tag}" if rng.random() < 0.6 else f"\n{_capital(tag)}"
        return [(re.sub(r"[.;:]$", ",", speech), True), (tag, False)]
    if draw < 0.73:
        return [(speech, True), (f"\n{_capital(_filled(_CLOSINGS, rng))}", False)]
    lead = _filled(_LEADS, rng) + " " if draw < 0.9 else _filled(_WHOLE_LINES, rng) + "\n"
    return [(_capital(lead), False), (speech, True)]


def made_up(told, said, rng):
    string, labels, was_speech = "", [], False
    for _ in range(rng.randint(3, 14)):
        if rng.random() < 0.45:
            pieces = [(rng.choice(told), False)]
        else:
            more = rng.choices([1, 2, 3, 6], [12, 4, 2, 1])[0]
            first, *rest = rng.sample(said, more)
            pieces = _turn(first, not was_speech and rng.random() < 0.7, rng)
            if pieces[-1][1]:
                breaks = (rng.choice(["\n", "\n\n"]) + passage for passage in rest)
                pieces[-1] = pieces[-1][0] + "".join(breaks), True
        was_speech = any(is_spoken for _, is_spoken in pieces)
        for piece, is_spoken in pieces:
            labels += [is_spoken * (len(labels) + 1)] * len(WORD.findall(piece))
            string += piece
        string += rng.choice(["\n", "\n\n", "\n\n"])
    return Labelled(Text(string.strip(), "verse"), np.array(labels))
