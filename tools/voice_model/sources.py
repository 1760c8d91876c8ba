"""The poems and prose that the models are fitted to.

No method is scored on these authors, but for Shakespeare: none of the plays here is scored.
"""

import random
import re
import zlib
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from nltk.corpus import gutenberg, shakespeare, udhr

from tools.anthology import training_poems
from workbench import Text, read
from workbench.features.length import count_syllables

FOLDS = 4
BOOKS = {
    "roughing-it": ("Moodie", 1),
    "life-in-the-clearings": ("Moodie", 1),
    "backwoods-of-canada": ("Traill", 0),
    "wacousta": ("Richardson", 2),
    "memories-of-canada": ("Memories", 3),
    "inaugurals": ("Presidents", 3),
    "mnmlist": ("Babauta", 2),
    "change-mind": ("Yudkowsky", 0),
    "becoming-stronger": ("Yudkowsky", 0),
    "ewt-dev": ("Web", 3),
}
# For verse alone. No projection has seen them, so their folds only share them out.
NOVELS = (
    "frankenstein",
    "wuthering-heights",
    "wildfell-hall",
    "sun-also-rises",
    "anne-of-green-gables",
    "emma",
    "hard-times",
    "the-gambler",
)
_SCRIPTURE = re.compile("Book of (?:Psalms|Job|the Prophet Isaiah)|Ecclesiastes|Song of Solomon")
_LANGUAGES = ("French_Francais", "German_Deutsch", "Italian", "Latin_Latina", "Spanish")
MARKS = re.compile('["“”]')


class Source(NamedTuple):
    author: str
    fold: int
    text: Text


def _sections(name):
    text = read(name)
    return [text.string[part.start : part.end].strip() for part in text.sections]


@cache
def poems():
    found = [
        Source(poem.credit, zlib.crc32(poem.credit.encode()) % FOLDS, poem)
        for poem in training_poems()
    ]
    lampman = [part for part in _sections("among-the-millet")[6:] if len(part) > 450]
    return found + [Source("Lampman", 1, Text(part, "verse")) for part in lampman]


@cache
def plays():
    """NLTK's eight plays. Each is a list of turns: a speaker, and the lines spoken."""

    def spoken(line):
        return " ".join(filter(None, [line.text, *(direction.tail for direction in line)])).strip()

    return [
        [
            (speech.findtext("SPEAKER"), lines)
            for speech in shakespeare.xml(name).iter("SPEECH")
            if (lines := [*filter(None, map(spoken, speech.iter("LINE")))])
        ]
        for name in shakespeare.fileids()
    ]


@cache
def speeches():
    """The long speeches of the plays, by speaker: real blank verse, which the anthology lacks."""
    return [
        Source(f"{speaker} {number}", number % FOLDS, Text("\n".join(lines), "verse"))
        for number, play in enumerate(plays())
        for speaker, lines in play
        if len(lines) >= 9 and sum(line[0].isupper() for line in lines) > 0.7 * len(lines)
    ]


@cache
def chapters():
    return [
        Source(author, fold, Text(part, "prose"))
        for name, (author, fold) in BOOKS.items()
        for part in _sections(name)
        if len(part) > 1_000
    ]


@cache
def novels():
    return [
        Source(name, number % FOLDS, Text(part, "prose"))
        for number, name in enumerate(NOVELS)
        for part in _sections(name)
        if len(part) > 1_000
    ]


@cache
def soliloquies():
    """Prose in one voice: each chapter's narration, each novel's long speeches, and scripture."""
    found, spoken = [], defaultdict(list)
    for source in [*chapters(), *novels()]:
        paragraphs = [" ".join(source.text.string[a:b].split()) for a, b in source.text.paragraphs]
        told = "\n\n".join(p for p in paragraphs if len(p) > 80 and not MARKS.search(p))
        found.append(source._replace(text=Text(told, "prose")))
        talker = (f"speaking in {source.author}", source.fold)
        spoken[talker] += re.findall('(?m)^["“]([^"“”\n]{250,})', "\n".join(paragraphs))
    found += [Source(*talker, Text("\n\n".join(own), "prose")) for talker, own in spoken.items()]
    for book in re.split(r"\n{4,}(?=[A-Z])", gutenberg.raw("bible-kjv.txt")):
        if _SCRIPTURE.match(book.removeprefix("The ")):
            verses = "\n\n".join(" ".join(v.split()) for v in re.split(r"\d+:\d+", book)[1:])
            found += [Source("Scripture", fold, Text(verses, "prose")) for fold in range(FOLDS)]
    return [source for source in found if len(source.text.string) > 1_500]


@cache
def foreign_words():
    """The Universal Declaration of Human Rights in five languages, as lists of words."""
    return [re.sub(r"\d", "", udhr.raw(f"{name}-Latin1")).split() for name in _LANGUAGES]


def excerpt(source, paragraphs, rng):
    """Some paragraphs in a row."""
    spans = source.text.paragraphs
    first = rng.randrange(max(1, len(spans) - paragraphs + 1))
    return [" ".join(source.text.string[a:b].split()) for a, b in spans[first : first + paragraphs]]


def manner(rng):
    """A way to break prose into lines: their syllables, its spread, and the pull of a pause."""
    if rng.random() < 0.4:
        return 10, 0.03, rng.uniform(0.5, 2)
    return (
        rng.uniform(7, 13 if rng.random() < 0.8 else 22),
        rng.uniform(0.1, 0.4),
        rng.uniform(3, 8),
    )


def lineated(paragraph, how, rng):
    """Prose as blank or free verse, of which the anthology holds hardly any."""
    syllables, spread, pull = how
    words, lines = paragraph.split(), []
    sizes = [count_syllables(re.sub(r"\W", "", word).lower() or "a") for word in words]
    while words:
        wanted, total, costs = syllables * rng.lognormvariate(0, spread), 0, []
        for word, size, following in zip(words[:40], sizes, [*words[1:41], "."], strict=False):
            total += size
            pause = 1.5 * bool(re.search(r"[.!?]\W*$", word)) or 0.8 * (not word[-1].isalnum())
            pause = pause or 0.4 * (following in ("and", "of", "to", "that", "with", "which", "in"))
            costs.append(abs(total - wanted) - pull * pause)
        count = costs.index(min(costs)) + 1
        line, words, sizes = " ".join(words[:count]), words[count:], sizes[count:]
        lines.append(re.sub(r"\w", lambda letter: letter[0].upper(), line, count=1))
    return "\n".join(lines)


def as_verse(source, how, rng, tokens=600):
    """A stretch of a chapter in lines, without dialogue marks. Its paragraphs are stanzas."""
    stanzas = []
    for paragraph in excerpt(source, 2 + tokens // 60, rng):
        if sum(map(len, stanzas)) < 5 * tokens and re.search("[a-z]", paragraph):
            stanzas.append(lineated(MARKS.sub("", paragraph), how, rng))
    return source._replace(text=Text("\n\n".join(stanzas) or "Nothing.", "verse"))


def free_verse(sources, rng, tokens):
    """Some prose in irregular stanzas. Its lines may vary widely, and their length may drift."""
    syllables, spread, pull = manner(rng)
    if rng.random() < 0.6:
        syllables, spread, pull = rng.uniform(5, 24), rng.uniform(0.2, 0.6), rng.uniform(4, 20)
    drift, parting = rng.uniform(0, 0.4) * (spread > 0.05), rng.uniform(0.2, 1) ** 2
    is_listed, size = pull > 8 and rng.random() < 0.5, 5 * tokens // len(sources)
    stanzas = []
    for source in sources:
        prose = " ".join(excerpt(source, 2 + size // 120, rng))[: size + 200]
        groups = [[]]
        for sentence in re.split(r"(?<=[a-z]{3}[.!?]) ", prose)[:-1] or [prose]:
            groups[-1].append(sentence)
            groups += [[]] * (rng.random() < parting)
        for group in filter(None, groups):
            how = (syllables * rng.lognormvariate(0, drift), spread, pull)
            if is_listed:
                # One sentence to a stanza, and a pause at the end of every line.
                lines = "\n".join(lineated(sentence, how, rng) for sentence in group)
                stanzas.append(re.sub(r"(?<=\w)\.?\n", ",\n", lines))
            else:
                stanzas.append(lineated(" ".join(group), how, rng))
    return sources[0]._replace(text=Text("\n\n".join(stanzas), "verse"))


def style_classes(form):
    """Passages that each stand for one voice."""
    rng = random.Random(0)
    if form == "verse":
        return [*poems(), *(as_verse(part, manner(rng), rng, 300) for part in chapters()[::2])]
    passages = []
    for source in chapters():
        for _ in range(1 + min(3, len(source.text.string) // 8_000)):
            string = "\n\n".join(excerpt(source, 8, rng))[:3_000]
            spoken = re.findall('["“]([^"“”\n]+)["”]', string)
            narrated = re.sub('["“][^"“”\n]+["”]', "", string)
            parts = [part for part in (" ".join(spoken), narrated) if len(part) > 400]
            passages += [source._replace(text=Text(part.strip(), "prose")) for part in parts]
    return passages
