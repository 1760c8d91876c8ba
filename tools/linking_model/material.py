"""Texts whose voices are known, all from the catalogue: some to fit to, and some held out."""

import random
import re
from collections import defaultdict
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from tools.anthology import anthology_poems, other_poets, training_poems
from tools.speaker_model.novels import novel
from tools.speaker_model.poems import labelled_poems
from workbench import Text, read
from workbench.text.marked_voices import edition_segments, plays_in
from workbench.text.segments import segment_at
from workbench.text.speeches import find_speeches

_BLANK, _MARKS = (
    re.compile(r"\n\s*\n"),
    re.compile(r"""["“”]|(?<!\w)['‘](?=[A-Z])|(?<=\W)['’](?!\w)"""),
)
_SENTENCE = {
    "verse": re.compile(r"(?s).*?(?:[.!?;:]\W*?\n+|\Z)"),
    "prose": re.compile(r"(?s).*?(?:[a-z]{3}[.!?]\s+|\Z)"),
}
_STOP = re.compile(r"[.!?]\n\s*(?=\w)")
_MOST_PASSAGES, _MISSED, _ADDED = 120, 0.2, 0.08
_PLAYS = {
    False: {"macbeth": "Macbeth", "henry-viii": "Henry VIII"},
    True: {"tempest": "The Tempest", "laura-secord": "Curzon"},
}
_PROSE = {
    False: "roughing-it backwoods-of-canada wacousta inaugurals mnmlist change-mind ewt-dev",
    True: "federalist frankenstein heart-of-darkness dracula lady-susan ewt-test",
}
_NOVELS = {
    False: "AlicesAdventuresInWonderland DaisyMiller HardTimes TheSunAlsoRises",
    True: "AnneOfGreenGables TheInvisibleMan",
}


class Case(NamedTuple):
    """A text, with the offset and the voice of each passage."""

    kind: str
    author: str
    text: Text
    starts: list[int]
    voices: list[str]


def _case(kind, author, pieces, form="verse"):
    """From pairs of a voice and its words. A voice that follows itself makes no new passage."""
    spoken = (piece for piece in pieces if re.search(r"\w", piece[1]))
    turns = [(v, "".join(w for _, w in own)) for v, own in groupby(spoken, lambda p: p[0])]
    voices, words = zip(*turns[:_MOST_PASSAGES], strict=True)
    starts = [0, *accumulate(map(len, words[:-1]))]
    return Case(kind, author, Text("".join(words).rstrip(), form), starts, list(voices))


def _pieces(string, turns):
    ends = [*(start for start, _ in turns[1:]), len(string)]
    return [(voice, string[start:end]) for (start, voice), end in zip(turns, ends, strict=True)]


def _unmarked(pieces):
    return [(voice, _MARKS.sub("", _BLANK.sub("\n", words))) for voice, words in pieces]


def _scenes(name, author):
    """Each scene of a catalogue text's plays, without its labels and blank lines."""
    text = read(name)
    speeches = [s for play in plays_in(text).values() for s in play] or edition_segments(text)
    cuts = sorted({0, *(part.start for part in text.parts), len(text.string)})
    for start, end in pairwise(cuts):
        own = [s for s in speeches if start <= s.start < end and s.kind == "speech"]
        if len(own) >= 6:
            pieces = [(s.voice, text.string[s.start : min(s.end, end)]) for s in own]
            yield _case("plays", author, _unmarked(pieces))


def _told(book):
    """The narration and the speeches of a poem or a novel whose speakers were marked."""
    speeches, turns = find_speeches(book.text), {0: "Narrator"}
    for quotation in book.quotations:
        for speech in filter(None, (segment_at(speeches, at) for at in quotation.middles)):
            turns |= {speech.start: quotation.speaker}
            turns.setdefault(speech.end + (book.text.string[speech.end :][:1] == " "), "Narrator")
    return _pieces(book.text.string, sorted(turns.items()))


def _dialogue_poems(held_out):
    scored = {"Robert Browning", "T. S. Eliot", *(poem.credit for poem in other_poets("test"))}
    for poem in labelled_poems("dialogue-poems" if held_out else "dialogue-poems-training"):
        if held_out or poem.author not in scored:
            yield _case("dialogue poems", poem.author, _unmarked(pieces := _told(poem)))
            if not held_out:
                yield _case("dialogue poems", poem.author, pieces)


def _novels(held_out, rng):
    for book in map(novel, _NOVELS[held_out].split()):
        pieces = _told(book)
        for first in rng.sample(range(len(pieces) - 60), 12):
            yield _case("novels", book.author, pieces[first : first + rng.randint(15, 60)], "prose")


def _spliced(kind, author, sources, rng, is_collage=False):
    """Some texts by turns, cut where a sentence ends.

    Each splice has its own habits: how long a turn is, how often a voice comes back, and how often
    one only breaks in on another.
    """
    form, left = sources[0].form, []
    for source in sources:
        sentences = _SENTENCE[form].findall(source.string[:40_000] + "\n")
        left.append(sentences[rng.randrange(max(1, len(sentences) - 40)) :])
    usual = rng.uniform(120, 700) if is_collage else rng.uniform(300, 1_000)
    returns, breaks_in = (rng.uniform(0, 0.4), rng.uniform(0, 0.4)) if is_collage else (0.7, 0)
    parted, order, pieces = rng.random(), [-1, -1], []
    while len(pieces) < 50 and (able := [i for i, s in enumerate(left) if s and i != order[-1]]):
        heard, is_brief = [i for i in order if i in able], rng.random() < breaks_in
        fresh = [i for i in able if i not in order]
        if is_collage and not fresh:
            break
        chosen = rng.choice(heard if heard and (rng.random() < returns or not fresh) else fresh)
        if pieces and pieces[-1][2] and order[-2] in able:
            chosen, is_brief = order[-2], False
        wanted, words = (40 if is_brief else usual) * rng.lognormvariate(0, 0.7), ""
        while left[chosen] and len(words) < wanted:
            words += left[chosen].pop(0)
        if is_brief and form == "verse":
            words = "\n".join(words.split("\n")[: rng.randint(1, 3)])
        else:
            del left[chosen][: rng.choice([0, 0, 3])]
        order.append(chosen)
        pieces.append((str(chosen), words.strip("\n"), is_brief))
    near = [a[2] or b[2] for a, b in pairwise([*pieces, pieces[-1]])]
    ends = ["\n\n" if form == "prose" or rng.random() < parted / (1 + n) else "\n" for n in near]
    ended = [(voice, words + end) for (voice, words, _), end in zip(pieces, ends, strict=True)]
    return _case(
        kind, author, _unmarked(ended) if form == "verse" and parted < 0.3 else ended, form
    )


def misheard(case, rng):
    """A case as its switches might be found: some missed, and false ones after some sentences."""
    string, passages = case.text.string, []
    for start, end, voice in zip(
        case.starts, [*case.starts[1:], len(string)], case.voices, strict=True
    ):
        if passages and rng.random() < _MISSED:
            first, earlier = passages.pop()
            passages.append((first, voice if end - start > start - first else earlier))
        else:
            passages.append((start, voice))
        stops = _STOP.finditer(string, start, end)
        passages += [(stop.end(), voice) for stop in stops if rng.random() < _ADDED]
    starts, voices = zip(*passages, strict=True)
    return case._replace(starts=list(starts), voices=list(voices))


def _poems_by_poet(held_out):
    if held_out:
        poets = {poem.credit for poem in other_poets("test")}
        poems = [poem for poem in anthology_poems() if poem.credit in poets]
    else:
        poets = {poem.author for poem in labelled_poems("dialogue-poems")}
        poems = [poem for poem in training_poems() if poem.credit not in poets]
    by_poet = defaultdict(list)
    for poem in poems:
        if len(poem.string) > 500 and len(find_speeches(poem)) < 2:
            by_poet[poem.credit].append(poem)
    return by_poet


def _sections(name, form):
    text = read(name)
    spans = [(part.start, part.end) for part in text.divisions()]
    return [Text(text.string[a:b].strip(), form) for a, b in spans if b - a > 1_500]


def _some(texts, most, rng):
    """A few of some texts, and sooner the long ones."""
    drawn = rng.choices(texts, [min(len(text.string), 5_000) ** 2 for text in texts], k=4 * most)
    return list(dict.fromkeys(drawn))[: rng.randint(1 + most // 3, most)]


def _monologues(cases):
    """For each character of a play, their long speeches as one text."""
    said = defaultdict(str)
    for case in cases:
        for voice, words in _pieces(
            case.text.string, [*zip(case.starts, case.voices, strict=True)]
        ):
            said[voice] += f"{words.strip()}\n" * (words.count("\n") >= 6)
    return [Text(words, "verse") for words in said.values() if words]


def verse_cases(held_out, folds=1):
    """Plays, dialogue poems, and poems spliced. A splice keeps to one fold of the poets."""
    rng, by_poet = random.Random(held_out), _poems_by_poet(held_out)
    name, poet = ("men-and-women", "Browning") if held_out else ("among-the-millet", "Lampman")
    volumes = {poet: _sections(name, "verse")}
    for name, author in _PLAYS[held_out].items():
        yield from (own := list(_scenes(name, author)))
        volumes |= {} if held_out else {author: _monologues(own)}
    yield from _dialogue_poems(held_out)
    for poet, poems in (volumes | ({} if held_out else by_poet)).items():
        for _ in range(20 if poet in volumes else len(poems) // 3):
            yield _spliced("one poet", poet, _some(poems, 8, rng), rng)
            if len(poems) >= 10:
                yield _spliced("collages of one poet", poet, _some(poems, 30, rng), rng, True)
    for fold in range(folds):
        poems = [poem for poet in sorted(by_poet)[fold::folds] for poem in by_poet[poet]]
        for _ in range((40 if held_out else 100) // folds):
            yield _spliced("several poets", f"fold {fold}", _some(poems, 8, rng), rng)
            yield _spliced("collages", f"fold {fold}", _some(poems, 40, rng), rng, True)


def prose_cases(held_out):
    """Stretches of novels with their speakers, and the chapters of several books spliced."""
    rng = random.Random(held_out)
    yield from _novels(held_out, rng)
    books = [_sections(name, "prose") for name in _PROSE[held_out].split()]
    for _ in range(30 if held_out else 100):
        chosen = rng.sample(books := list(filter(None, books)), rng.randint(3, len(books)))
        yield _spliced("several authors", "several", [rng.choice(own) for own in chosen], rng)
