"""How many times as long some work takes at ten times the size, by processor time.

python -m benchmarks.growth [words of a row's name]
"""

import gc
import random
import sys
import time
from copy import deepcopy
from functools import partial
from itertools import accumulate, count, cycle
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from workbench import Text, characters, find_repetitions, paste, read
from workbench.annotations.importing import reading_in
from workbench.annotations.reading import Boundary, place_of, reading_of
from workbench.text.model import Mark, Origin
from workbench.text.speeches import find_speeches

SPEECH_WORDS, RUNS = 8, 3
WORDS = read("emma").string.replace('"', "").split()
FRESH = count(1)


def speeches(number):
    """Speeches of eight words, taken in turn from Emma."""
    looped = WORDS * 2
    return [looped[at : at + SPEECH_WORDS] for at in range(0, number * SPEECH_WORDS, SPEECH_WORDS)]


def play(said, speakers=20, form="verse", source=None):
    """A text that no cache has seen, with a speaker drawn at random for each speech."""
    lines, draw = [" ".join(words) for words in said], random.Random(0)
    starts = accumulate((len(line) + 2 for line in lines[:-1]), initial=0)
    marks = tuple(Mark(start, f"Speaker {draw.randrange(speakers)}") for start in starts)
    string = "\n\n".join(lines) + f" {next(FRESH)}"
    return Text(string, form, speakers=marks, origin=source and Origin(source, tuple))


def comparing(form, scale, _):
    return partial(characters, play(speeches(2_000 * scale), form=form))


def comparing_again(scale, _):
    """A tale with a narrator's tags, of which another copy has been looked at before."""
    pieces = [p for s in speeches(1_000 * scale) for p in (f'"{" ".join(s)}," ', "said Ann.\n\n")]
    marks = map(Mark, accumulate(map(len, pieces[:-1]), initial=0), cycle(["Ann", "Narrator"]))
    text = Text("".join(pieces) + str(next(FRESH)), "prose", speakers=tuple(marks))
    second = deepcopy(text)
    find_speeches(text)
    return partial(characters, second)


def tabling(scale, _):
    text = play(speeches(2_000 * scale), speakers=100 * scale)
    return characters(text, repetitions=find_repetitions(text, figure="epanaphora")).to_frame


def corrected(said):
    """A slip in every tenth speech."""
    return [[*s[:3], "slip", *s[4:]] if n % 10 == 5 else s for n, s in enumerate(said)]


def abridged(said):
    """Every fiftieth speech cut, and with it a fifth of the boundaries."""
    return [words for n, words in enumerate(said) if n % 50 != 20]


def with_labels(said):
    """What a reader that kept the speakers' labels would give."""
    return [["SPEAKER", *words] for words in said]


def carrying(before, after, ending, source, scale, folder):
    said = speeches(2_000 * scale)
    old, new = (play(change(said), source=source) for change in (before, after))
    boundaries = [Boundary(place_of(old, at), name) for at, name in old.speakers[::10]]
    path = reading_of(old, "Ann", boundaries).save(folder / f"reading{ending}")
    return partial(reading_in, path, new)


def poems(words):
    """A volume of titled poems, each of twelve lines."""
    lines = [" ".join(each) for each in speeches(words // SPEECH_WORDS)]
    titled = (f"POEM {at}\n\n" + "\n".join(lines[at : at + 12]) for at in range(0, len(lines), 12))
    return paste("\n\n\n".join(titled) + f" {next(FRESH)}", form="verse")


def one_word(words):
    return Text("rain " * words + str(next(FRESH)), "prose")


def one_paragraph(words):
    return Text(" ".join([*WORDS[:words], str(next(FRESH))]), "prose")


def ranking(text_of, scale, _):
    text = text_of(8_000 * scale)

    def work():
        found = find_repetitions(text)
        return found.most_prominent(), found.intent

    return work


ROWS = {
    "repetitions, in a volume of poems": partial(ranking, poems),
    "repetitions, of one word": partial(ranking, one_word),
    "repetitions, in one paragraph": partial(ranking, one_paragraph),
    "characters(), in verse": partial(comparing, "verse"),
    "characters(), in prose": partial(comparing, "prose"),
    "characters(), of a text read twice": comparing_again,
    "its table": tabling,
    "carrying, one word changed": partial(carrying, list, list, ".json", None),
    "carrying, slips throughout": partial(carrying, list, corrected, ".json", None),
    "carrying, speeches cut": partial(carrying, list, abridged, ".json", None),
    "carrying, from a CSV": partial(carrying, list, corrected, ".csv", None),
    "carrying, labels set aside": partial(carrying, with_labels, list, ".json", "one file"),
}


def seconds(prepare, scale):
    with TemporaryDirectory() as folder:
        work = prepare(scale, Path(folder))
        gc.collect()
        began = time.process_time()
        work()
        return time.process_time() - began


if __name__ == "__main__":
    find_repetitions("sample")
    for name, prepare in ROWS.items():
        if " ".join(sys.argv[1:]) in name:
            # The best of several short runs would be luckier than the best of the long ones.
            small = large = 0.0
            for _ in range(RUNS):
                small += fmean(seconds(prepare, 1) for _ in range(5)) / RUNS
                large += seconds(prepare, 10) / RUNS
            print(f"{name}: {small:.3f} s, {large:.3f} s, {large / small:.1f} times", flush=True)
