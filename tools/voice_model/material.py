"""Made-up texts whose switches are known. Each function makes one kind, with random habits."""

import re
from collections import Counter
from functools import cache, lru_cache
from itertools import pairwise

from notebooks.experiments.experiment_helpers.artificial import SourcePoem
from notebooks.experiments.experiment_helpers.cases import case_of, joined, without_cues
from tools.voice_model.sources import (
    MARKS,
    as_verse,
    chapters,
    excerpt,
    lineated,
    manner,
    poems,
    speeches,
)
from workbench.text.language import FOREIGN_FUNCTION_WORDS
from workbench.text.model import Text
from workbench.text.quotations import quotations
from workbench.text.sentences import split_sentences
from workbench.text.tokens import Tokens

_BLANK = re.compile(r"\n\s*\n")
_source_poem = lru_cache(maxsize=2_000)(SourcePoem)


@cache
def _of(sources, fold):
    return [source for source in sources() if source.fold == fold]


def _long_poems(fold, count, rng, sources=poems):
    pool = _of(sources, fold)
    drawn = rng.choices(
        pool, [min(len(poem.text.string), 6_000) ** 1.5 for poem in pool], k=4 * count
    )
    return list(dict.fromkeys(drawn))[:count]


def _by_many(fold, count, rng):
    share = rng.choice([0, 0, 0.2, 0.5])
    return [
        as_verse(rng.choice(_of(chapters, fold)), manner(rng), rng)
        if rng.random() < share
        else poem
        for poem in _long_poems(fold, count, rng)
    ]


def _by_one(fold, count, rng):
    if _of(speeches, fold) and rng.random() < 0.4:
        return _long_poems(fold, count + 8, rng, speeches)
    if rng.random() < 0.55:
        author, how = rng.choice(_of(chapters, fold)).author, manner(rng)
        own = [chapter for chapter in _of(chapters, fold) if chapter.author == author]
        drift = rng.choice([0, 0.12]) * (how[1] > 0.05)
        return [
            as_verse(rng.choice(own), (how[0] * rng.lognormvariate(0, drift), *how[1:]), rng, 400)
            for _ in range(count)
        ]
    tally = Counter(poem.author for poem in _of(poems, fold))
    author = rng.choice([poem.author for poem in _of(poems, fold) if tally[poem.author] >= 5])
    own = [poem for poem in _of(poems, fold) if poem.author == author]
    return rng.sample(own, min(count, len(own)))


class _Speaker:
    """A poem that is handed out a span at a time."""

    def __init__(self, source, cut):
        self.poem, self.used = _source_poem(source.text, cut), 0

    def left(self):
        return self.poem.length - self.used

    def take(self, wanted):
        start, self.used = self.used, self.poem.nearest_cut(self.used + wanted, self.used + 1)
        return self.poem.span(start, self.used) + self.poem.joint(self.used)


def _spliced(sources, cut, rng):
    shortest = rng.randint(20, 120)
    longest = shortest + rng.randint(80, 280)
    speakers, pieces, voices = [_Speaker(source, cut) for source in sources], [], [None]
    always_a_line = rng.random() < 0.4
    while sum(map(len, pieces)) < 18_000 and (
        able := [i for i, s in enumerate(speakers) if i != voices[-1] and s.left() >= shortest]
    ):
        voices.append(rng.choice(able))
        piece = speakers[voices[-1]].take(rng.randint(shortest, longest))
        pieces.append(piece.rstrip() + "\n" if always_a_line else piece)
    case = joined(pieces or ["Nothing."], list(map(str, voices[1:] or [0])), "verse")
    return without_cues(case, "blank-lines") if rng.random() < 0.6 else case


def poets_mixed(fold, rng):
    cut = rng.choice(["anywhere", "anywhere", "line", "line", "sentence"])
    return _spliced(_by_many(fold, rng.randint(3, 8), rng), cut, rng)


def one_poet_mixed(fold, rng):
    cut = rng.choice(["line", "sentence"])
    return _spliced(_by_one(fold, rng.randint(4, 10), rng), cut, rng)


def speakers_in_turn(fold, rng):
    """Passages of one poet, each heard once."""
    usual, joint = rng.randint(80, 220), "\n" * rng.choice([1, 1, 1, 2])
    cut, skips, pieces = rng.choice(["sentence", "sentence", "line"]), rng.random() < 0.5, []
    for source in _by_one(fold, rng.randint(8, 26), rng):
        speaker = _Speaker(source, cut)
        if skips:
            speaker.take(rng.randint(5, 30))
            speaker.used *= speaker.left() > 40
        piece = speaker.take(usual * rng.lognormvariate(0, 0.4))
        pieces.append(_BLANK.sub("\n", piece).rstrip() + joint)
    return joined(pieces, list(map(str, range(len(pieces)))), "verse")


def _speeches(text, is_speech, shortest_return):
    """A text in which some quotations are other voices."""
    tokens, marks = Tokens(text), [(0, "narrator")]
    offsets = [*tokens.starts.tolist(), len(text.string)]
    previous = None
    for quoted in quotations(tokens):
        if quoted.paired and is_speech(tokens, quoted):
            if previous and 0 < quoted.start - previous.end < shortest_return:
                marks.pop()
            else:
                turn = text.line_at(offsets[quoted.start])
                marks.append((offsets[quoted.start], f"speech {turn}"))
            marks.append((offsets[quoted.end], "narrator"))
            previous = quoted
    return case_of(text, marks)


def one_poem(fold, rng):
    """One voice, but for any speech that has lines to itself."""
    if rng.random() < 0.4:
        source = as_verse(
            rng.choice(_of(chapters, fold)), manner(rng), rng, rng.randint(300, 3_000)
        )
    elif _of(speeches, fold) and rng.random() < 0.2:
        source = max(_long_poems(fold, 4, rng, speeches), key=lambda one: len(one.text.string))
    else:
        source = _long_poems(fold, 1, rng)[0]

    def set_off(tokens, quoted):
        return tokens.starts_line[[quoted.start, quoted.end % len(tokens)]].all()

    case = _speeches(source.text, set_off, 0)
    return without_cues(case, "blank-lines") if rng.random() < 0.12 else case


def _foreign(piece, rng):
    common = sorted(FOREIGN_FUNCTION_WORDS)

    def word(match):
        draw = rng.random()
        other = rng.choice(common) if len(match[0]) < 4 and draw < 0.7 else match[0].lower()
        other = other[::-1] + "e" if len(match[0]) >= 4 and draw < 0.8 else other
        return other.capitalize() if match[0][0].isupper() else other

    return re.sub("[A-Za-z]+", word, piece)


def collage(fold, rng):
    """Short voices that interrupt each other. Layout marks some of the switches."""
    sources = rng.choice([_by_many, _by_many, _by_one])(fold, rng.randint(5, 14), rng)
    sources += [as_verse(rng.choice(_of(chapters, fold)), manner(rng), rng) for _ in range(3)]
    speakers = [_Speaker(s, rng.choice(["sentence", "sentence", "line"])) for s in sources]
    usual, parted, kept = rng.uniform(25, 90), rng.uniform(0.2, 1), rng.uniform(0, 0.6)
    rates = [1, *(most * rng.random() * (rng.random() < 0.7) for most in (0.6, 0.25, 0.12))]
    pieces, voices, current, size = [], [""], 0, rng.randint(3_000, 18_000)
    while sum(map(len, pieces)) < size and (
        able := [i for i, s in enumerate(speakers) if s.left() > 8 and str(i) != voices[-1]]
    ):
        kind = rng.choices(["plain", "quoted", "foreign", "cried"], rates)[0]
        returns = kind == "plain" and current in able and rng.random() < 0.6
        chosen = current if returns else rng.choice(able)
        wanted = {"plain": usual, "quoted": 0.4 * usual, "foreign": 12, "cried": 6}[kind]
        piece = speakers[chosen].take(wanted * rng.lognormvariate(0, 0.9)).rstrip()
        piece = _BLANK.sub(lambda _: "\n\n" if rng.random() < kept else "\n", piece)
        piece = without_cues(joined([piece], [""], "verse"), "quotation-marks").text.string or "So."
        if kind == "plain":
            current = chosen
        else:
            changed = {"quoted": f"“{piece}”", "cried": piece.split("\n")[0].upper()}
            piece = changed.get(kind) or _foreign(piece, rng)
        set_apart = rng.random() < parted * (1 if kind == "plain" and not returns else 0.5)
        pieces.append(("\n\n" if set_apart else "\n") * bool(pieces) + piece)
        voices.append(kind if kind in ("foreign", "cried") else str(chosen))
    case = joined(pieces, voices[1:], "verse")
    return without_cues(case, "blank-lines", "quotation-marks") if rng.random() < 0.3 else case


@cache
def _talk(fold):
    """Runs of paragraphs in which somebody speaks, with the spoken words alone."""
    runs = [[]]
    for source in _of(chapters, fold):
        for start, end in source.text.paragraphs:
            spoken = re.findall('["“]([^"“”]+)["”]', source.text.string[start:end])
            if spoken and MARKS.match(source.text.string[start]):
                runs[-1].append(" ".join(" ".join(spoken).split()))
            elif len(runs[-1]) >= 4:
                runs.append([])
    return [run for run in runs if len(run) >= 4]


def dialogue(fold, rng):
    """A play without its speakers' names."""
    how, joint = manner(rng), "\n" * rng.choice([1, 2, 2])
    turns = [turn for run in rng.choices(_talk(fold), k=rng.randint(2, 7)) for turn in run[:15]]
    pieces = [lineated(turn, how, rng) + joint for turn in turns if turn.strip()]
    return joined(pieces, [f"speech {number}" for number in range(len(pieces))], "verse")


def _spoken(tokens, quoted):
    first, last = (tokens.types[tokens.ids[i]] for i in (quoted.start + 1, quoted.end - 2))
    return not last[0].isalnum() and (first[0].isupper() or quoted.end - quoted.start > 7)


def narrative(fold, rng):
    """A chapter, in which speech is another voice and a tag such as "he said" the narrator's."""
    pool = _of(chapters, fold)
    [source] = rng.choices(pool, [5 + len(MARKS.findall(part.text.string)) for part in pool])
    string = "\n\n".join(excerpt(source, rng.randint(10, 90), rng))[:40_000]
    case = _speeches(Text(string, "prose"), _spoken, 0)
    return without_cues(case, "quotation-marks") if rng.random() < 0.25 else case


def documents_mixed(fold, rng):
    sources = rng.sample(_of(chapters, fold), rng.randint(2, 7))
    left = []
    for source in sources:
        string = "\n\n".join(part for part in excerpt(source, 30, rng) if not MARKS.search(part))
        text = Text(string, "prose")
        starts = [a for part in text.paragraphs for a, _ in split_sentences(string, part)]
        left.append([string[a:b] for a, b in pairwise([*starts, len(string)])])
    usual, joint = rng.uniform(4, 25), rng.choice([" ", "\n\n"])
    pieces, voices = [], [None]
    while len(pieces) < 25 and (able := [i for i, s in enumerate(left) if s and i != voices[-1]]):
        voices.append(chosen := rng.choice(able))
        count = max(1, round(usual * rng.lognormvariate(0, 0.5)))
        piece, left[chosen] = "".join(left[chosen][:count]).rstrip(), left[chosen][count:]
        pieces.append((_BLANK.sub(" ", piece) if joint == " " else piece) + joint)
    return joined(pieces or ["Nothing."], list(map(str, voices[1:] or [0])), "prose")


KINDS = {
    "verse": {
        poets_mixed: 2_200,
        one_poet_mixed: 700,
        speakers_in_turn: 1_200,
        one_poem: 1_600,
        collage: 1_500,
        dialogue: 200,
    },
    "prose": {narrative: 1_200, documents_mixed: 900},
}


def made(kind, fold, rng):
    """A text of one kind. Now and then it loses its capitals or its punctuation."""
    case = kind(fold, rng)
    lost = [cue for cue, odds in (("capitals", 0.15), ("punctuation", 0.03)) if rng.random() < odds]
    return without_cues(case, *lost) if lost else case
