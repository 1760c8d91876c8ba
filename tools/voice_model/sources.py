"""The poems and prose that the models are fitted to.

No method is scored on these authors, but for Shakespeare: The Tempest is not among the plays.
"""

import random
import re
import zlib
from functools import cache
from typing import NamedTuple

from nltk.corpus import shakespeare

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
def speeches():
    """The long speeches in NLTK's eight plays: real blank verse, which the anthology lacks."""
    found = []
    for number, name in enumerate(shakespeare.fileids()):
        for speech in shakespeare.xml(name).iter("SPEECH"):
            lines = [(line.text or "").strip() for line in speech.iter("LINE")]
            if len(lines) >= 9 and sum(line[:1].isupper() for line in lines) > 0.7 * len(lines):
                verse = Text("\n".join(filter(None, lines)), "verse")
                found.append(Source(name, 1 + number % (FOLDS - 1), verse))
    return found


@cache
def chapters():
    return [
        Source(author, fold, Text(part, "prose"))
        for name, (author, fold) in BOOKS.items()
        for part in _sections(name)
        if len(part) > 1_000
    ]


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
