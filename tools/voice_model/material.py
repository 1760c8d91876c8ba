"""Texts whose switches are known, real or made up. Each function gives one kind, at random."""

import random
import re
from collections import Counter, defaultdict
from functools import cache, lru_cache
from itertools import pairwise

from notebooks.experiments.experiment_helpers.artificial import SourcePoem
from notebooks.experiments.experiment_helpers.cases import case_of, joined, without_cues
from tools.voice_model.sources import (
    MARKS,
    as_verse,
    chapters,
    excerpt,
    foreign_words,
    free_verse,
    lineated,
    manner,
    novels,
    plays,
    poems,
    soliloquies,
    speeches,
)
from workbench.text.model import Text
from workbench.text.quotations import quotations
from workbench.text.sentences import split_sentences
from workbench.text.tokens import Tokens

_BLANK = re.compile(r"\n\s*\n")
_QUOTES = re.compile(r"""["“”]|(?<!\w)['‘](?=[A-Z])|(?<=[^\w\s])['’](?!\w)""")
_source_poem = lru_cache(maxsize=4_000)(SourcePoem)


@cache
def _of(sources, fold):
    return [source for source in sources() if source.fold == fold]


def _long_poems(fold, count, rng, sources=poems):
    pool = _of(sources, fold)
    drawn = rng.choices(
        pool, [min(len(poem.text.string), 6_000) ** 1.5 for poem in pool], k=4 * count
    )
    return list(dict.fromkeys(drawn))[:count]


@cache
def _by_author(sources, fold):
    works = defaultdict(list)
    for source in _of(sources, fold):
        works[source.author].append(source)
    return list(works.values())


def _free_verse(fold, rng, tokens=600, subjects=1):
    """One voice, which may turn from one subject to another."""
    own = rng.choice(_by_author(soliloquies, fold))
    return free_verse(rng.choices(own, k=subjects), rng, tokens)


@cache
def _free_voices(fold):
    rng = random.Random(fold)
    return [_free_verse(fold, rng) for _ in range(200)]


def _by_many(fold, count, rng):
    share = rng.choice([0, 0, 0.2, 0.5])
    return [
        rng.choice(_free_voices(fold)) if rng.random() < share else poem
        for poem in _long_poems(fold, count, rng)
    ]


def _by_one(fold, count, rng):
    if rng.random() < 0.4:
        return _long_poems(fold, count + 8, rng, speeches)
    if rng.random() < 0.55:
        own, how = rng.choice(_by_author(soliloquies, fold)), manner(rng)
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
    cut = rng.choice(["line", "sentence", "sentence"])
    return _spliced(_by_one(fold, rng.randint(4, 10), rng), cut, rng)


def speakers_in_turn(fold, rng):
    """Passages of one poet, each heard once."""
    usual = rng.randint(80, 220)
    cut, skips, pieces = rng.choice(["sentence", "sentence", "line"]), rng.random() < 0.5, []
    for source in _by_one(fold, rng.randint(8, 26), rng):
        speaker = _Speaker(source, cut)
        if skips:
            speaker.take(rng.randint(5, 30))
            speaker.used *= speaker.left() > 40
        piece = speaker.take(usual * rng.lognormvariate(0, 0.4))
        pieces.append(_BLANK.sub("\n", piece).rstrip() + "\n")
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


def _one_voice(text, rng):
    """One voice, but for any speech that has lines to itself."""

    def set_off(tokens, quoted):
        return tokens.starts_line[[quoted.start, quoted.end % len(tokens)]].all()

    case = _speeches(text, set_off, 0)
    return without_cues(case, "blank-lines") if rng.random() < 0.1 else case


def one_poem(fold, rng):
    """A real poem. Now and then it is parted at any sentence's end, or some lines are joined."""
    string = _long_poems(fold, 1, rng)[0].text.string
    if rng.random() < 0.3:
        parting, solid = rng.random(), _BLANK.sub("\n", string)
        string = re.sub(r"(?<=[.!?])\n", lambda _: "\n" * (1 + (rng.random() < parting)), solid)
    if rng.random() < 0.25:
        joining = rng.uniform(0.1, 0.6)
        string = re.sub(
            r"(?<=[\w,])\n *(\w)",
            lambda end: f" {end[1].lower()}" if rng.random() < joining else end[0],
            string,
        )
    return _one_voice(Text(string, "verse"), rng)


def one_free_poem(fold, rng):
    """Free or blank verse, of which the anthology has little. A line may return as a refrain."""
    tokens = int(rng.uniform(17, 70) ** 2)
    stanzas = _free_verse(fold, rng, tokens, rng.randint(1, 1 + tokens // 300)).text.string
    stanzas = stanzas.split("\n\n")
    for _ in range(rng.choice([0, 0, 1, 3])):
        first = rng.randrange(len(stanzas))
        refrain = rng.choice(["\n", "\n\n"]) + stanzas[first].split("\n")[-1]
        for later in range(first + 1, min(first + 8, len(stanzas))):
            stanzas[later] += refrain * (rng.random() < 0.3)
    return _one_voice(Text("\n\n".join(stanzas), "verse"), rng)


def _repunctuated(string, rng):
    """As a later editor would have it, with full stops for many colons and semicolons."""
    share = rng.choice([0, 0.4, 0.8])
    return re.sub(
        r"[:;](\s+)(\w)",
        lambda mark: f".{mark[1]}{mark[2].upper()}" if rng.random() < share else mark[0],
        string,
    )


def monologue(fold, rng):
    """One character's long speeches, or one poet's poems in a sequence, parted by blank lines."""
    authors = _by_author(rng.choice([speeches, poems]), fold)
    [own] = rng.choices(authors, [min(len(works) - 1, 12) ** 2 for works in authors])
    first = rng.randrange(len(own) - 1)
    parts = [source.text.string for source in own[first : first + rng.randint(2, 16)]]
    return _one_voice(Text(_repunctuated("\n\n".join(parts), rng), "verse"), rng)


def play(_, rng):
    """Real turns, without the speakers' names. Most often the blank lines go too."""
    turns, joint = rng.choice(plays()), "\n" * rng.choice([1, 1, 1, 2])
    if rng.random() < 0.4:
        # Other dramatists have no prose, and many have longer speeches.
        kept = rng.uniform(0.2, 1)
        turns = [
            (speaker, lines)
            for speaker, lines in turns
            if all(line[0].isupper() for line in lines) and (len(lines) > 2 or rng.random() < kept)
        ]
    first = rng.randrange(len(turns) - 10)
    speakers, spoken = zip(*turns[first : first + rng.randint(10, 130)], strict=True)
    pieces = _repunctuated("|".join("\n".join(lines) + joint for lines in spoken), rng).split("|")
    return joined(pieces, speakers, "verse")


@cache
def _poems_with_speech(fold):
    cases = (_speeches(poem.text, _spoken, 0) for poem in _of(poems, fold))
    return [case for case in cases if len(case.breaks) >= 4]


def dialogue_poem(fold, rng):
    """A real poem with speeches, whose marks are hidden."""
    return without_cues(rng.choice(_poems_with_speech(fold)), "quotation-marks")


def _foreign(rng):
    words, length = rng.choice(foreign_words()), rng.randint(3, 9)
    first = rng.randrange(len(words) - 40)
    starts = range(first, first + length * rng.choice([1, 1, 1, 2, 3, 4]), length)
    lines = (" ".join(words[start : start + length]) for start in starts)
    return "\n".join(line[0].upper() + line[1:] for line in lines) + rng.choice(["", ".", "!"])


def _interrupted(fold, rng):
    """The pieces of a stanza into which one cry breaks again and again, word for word."""
    words = rng.choice(rng.choice(_talk(fold))).split()[: rng.randint(3, 8)]
    cry = " ".join(words).rstrip(",.;" * (rng.random() < 0.7))
    cry = cry.upper() if rng.random() < 0.3 else cry
    host = rng.choice(_free_voices(fold) if rng.random() < 0.8 else _long_poems(fold, 1, rng))
    lines = re.findall(r"\S.*", _QUOTES.sub("", host.text.string))[: rng.randint(12, 50)]
    cuts = rng.sample(range(1, len(lines)), min(rng.randint(2, 5), len(lines) - 1))
    pieces = []
    for start, end in pairwise([0, *sorted(cuts), None]):
        pieces += ["\n".join(lines[start:end]), "\n".join([cry] * rng.choice([1, 1, 1, 1, 2]))]
    return pieces[:-1]


def collage(fold, rng):
    """Short voices that interrupt each other. Layout marks some of the switches."""
    sources = rng.choices([_by_many, _by_one], [5, 1])[0](fold, rng.randint(5, 14), rng)
    sources += rng.sample(_free_voices(fold), rng.randint(3, 6))
    speakers = [_Speaker(s, "line" if rng.random() < 0.2 else "sentence") for s in sources]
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
        piece = _QUOTES.sub("", piece).strip() or "So."
        if kind == "plain":
            current = chosen
        else:
            changed = {"quoted": f"“{piece}”", "cried": piece.split("\n")[0].upper()}
            piece = changed.get(kind) or _foreign(rng)
        set_apart = rng.random() < parted * (1 if kind == "plain" and not returns else 0.5)
        pieces.append(("\n\n" if set_apart else "\n") * bool(pieces) + piece)
        voices.append(kind if kind in ("foreign", "cried") else str(chosen))
    if rng.random() < 0.5:
        at, (first, *rest) = rng.randint(1, len(pieces)), _interrupted(fold, rng)
        pieces[at:at] = [f"\n\n{first}", *(f"\n{piece}" for piece in rest)]
        voices[at + 1 : at + 1] = ["host", *["cry", "host"] * (len(rest) // 2)]
    case = joined(pieces, voices[1:], "verse")
    return without_cues(case, "blank-lines", "quotation-marks") if rng.random() < 0.3 else case


@cache
def _talk(fold):
    """Runs of paragraphs in which somebody speaks, with the spoken words alone."""
    runs = [[]]
    for source in _of(novels, fold):
        for start, end in source.text.paragraphs:
            spoken = re.findall('["“]([^"“”]+)["”]', source.text.string[start:end])
            if spoken and MARKS.match(source.text.string[start]):
                runs[-1].append(" ".join(" ".join(spoken).split()))
            elif len(runs[-1]) >= 4:
                runs.append([])
    return [run for run in runs if len(run) >= 4]


def dialogue(fold, rng):
    """The talk of a novel as a play in verse. A speaker may complete the last one's line."""
    how, joint = manner(rng), "\n" * rng.choice([1, 1, 2])
    turns = [turn for run in rng.choices(_talk(fold), k=rng.randint(2, 7)) for turn in run[:15]]
    shares_lines, pieces, begun = rng.random() < 0.6, [], ""
    for turn in filter(None, turns):
        lines = lineated(f"{begun} {re.sub(',$', '.', turn)}", how, rng)
        own = lines.split(maxsplit=len(begun.split()))[-1]
        begun = lines.split("\n")[-1]
        begun *= shares_lines and len(begun) < 3 * how[0]
        pieces.append(own + joint)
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
        one_poem: 1_200,
        one_free_poem: 800,
        monologue: 600,
        play: 360,
        dialogue: 180,
        dialogue_poem: 80,
        speakers_in_turn: 400,
        one_poet_mixed: 160,
        poets_mixed: 700,
        collage: 900,
    },
    "prose": {narrative: 1_200, documents_mixed: 900},
}


def made(kind, fold, rng):
    """A text of one kind. Now and then it loses its capitals or its punctuation."""
    case = kind(fold, rng)
    lost = [cue for cue, odds in (("capitals", 0.15), ("punctuation", 0.03)) if rng.random() < odds]
    return without_cues(case, *lost) if lost else case
