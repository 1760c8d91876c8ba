"""Real switches in verse, and their absence: poems in one voice, plays, and two editions of a poem.

python -m benchmarks.verse_switches [development] [held-out]
"""

import re
import sys
from dataclasses import replace

import numpy as np
import pandas as pd

from notebooks.experiments.experiment_helpers.baselines import layout_breaks
from notebooks.experiments.experiment_helpers.cases import case_of, token_starts, without_cues
from tools.anthology import anthology_poems
from workbench import Text, features, find_voices, read
from workbench.datasets.editions import read_entry
from workbench.datasets.entries import entries
from workbench.readers import ReadOptions

# By the catalogue entry whose file holds them: ids, first and last lines, or titles.
POEMS = {
    "development": {
        "": [
            "song-of-myself",
            "lilacs",
            "prufrock",
            "epithalamion",
            "lycidas",
            "ave-atque-vale",
            "grantchester",
        ],
        "prufrock": ["preludes", "gerontion"],
        "fra-lippo-lippi": {
            "Karshish": (848, 1166),
            "Andrea del Sarto": (1991, 2260),
            "The Bishop Orders His Tomb": (2339, 2464),
            "Cleon": (3785, 4147),
        },
        "snap-dragon": {"Dreams Nascent": (520, 612), "Restlessness": (964, 1032)},
        "english-verse": [
            "Song of the Lotos-Eaters",
            "The Bridge of Sighs",
            "Fancy",
            "Hertha",
            "L'Allegro",
        ],
    },
    "held-out": {
        "prufrock": ["ash-wednesday", "journey-of-the-magi", "a-song-for-simeon", "marina"],
        "strange-meeting": ["insensibility", "a-terre", "exposure"],
        "snap-dragon": {
            "The Wild Common": (158, 215),
            "Monologue of a Mother": (295, 358),
            "Discipline": (663, 737),
            "Drunk": (1227, 1304),
        },
        "fra-lippo-lippi": {"Pictor Ignotus": (1384, 1456)},
        "english-verse": [
            "Hymn on the Morning of Christ's Nativity",
            "Il Penseroso",
            "Love in the Valley",
            "The Last Ride together",
            "Ode to Psyche",
            "Kubla Khan",
            "Youth and Age",
            "A Song for St. Cecilia's Day, 1687",
        ],
    },
}
# Each play's sections. The volume of Laura Secord holds much else.
PLAYS = {
    "development": {"tempest": slice(None)},
    "held-out": {"henry-viii": slice(None), "laura-secord": slice(4, 16)},
}
_SENTENCE_END = re.compile(r"[.!?][^\w\n]*\n\s*")


def poems(half):
    for source, names in POEMS[half].items():
        for name in names:
            if not source:
                yield name, read(name)
            elif source == "english-verse":
                yield name, next(poem for poem in anthology_poems() if poem.title == name)
            else:
                cut = {"lines": [names[name]]} if isinstance(names, dict) else {"id": name}
                yield name, read_entry(replace(entries()[source], cut=cut), ReadOptions())


def switches(text):
    return {switch.token for switch in find_voices(text).switches}


def in_one_voice(half):
    """Switches in 1,000 tokens. A poem's one speaker may quote somebody else, which is a switch."""
    rows = {}
    for name, poem in poems(half):
        ours, edges = switches(poem), features.quotations(poem)[["start", "end"]].to_numpy()
        found = {
            "ours": ours,
            "outside quotations": [
                at for at in ours if not any(a <= at <= b + 2 for a, b in edges)
            ],
            "layout": layout_breaks(poem),
            "curve": find_voices(poem, method="curve", window=100).switches,
        }
        rows[name] = {"tokens": len(token_starts(poem))} | {by: len(found[by]) for by in found}
    counts = pd.DataFrame.from_dict(rows, orient="index")
    counts.loc["all"] = counts.sum()
    return 1000 * counts.iloc[:, 1:].div(counts["tokens"], axis=0)


def unlabelled(name, sections):
    """A play as one run of lines, with no labels, headings or blank lines."""
    play = read(name)
    start, end = play.sections[sections][0].start, play.sections[sections][-1].end
    turns = [(max(0, at - start), speaker) for at, speaker in play.speakers if at < end]
    return without_cues(case_of(Text(play.string[start:end], "verse"), turns), "blank-lines")


def turns_found(half):
    """A turn is found only at its very first token."""
    rows = {}
    for name, sections in PLAYS[half].items():
        case = unlabelled(name, sections)
        ends = [end.end() for end in _SENTENCE_END.finditer(case.text.string)]
        after_sentences = set(np.searchsorted(token_starts(case.text), ends).tolist())
        for by, found in (("ours", switches(case.text)), ("after a sentence", after_sentences)):
            right, true = len(found.intersection(case.breaks)), len(case.breaks)
            rows[name, by] = {
                "turns": true,
                "precision": right / max(len(found), 1),
                "recall": right / true,
                "F1": 2 * right / (len(found) + true),
            }
    return pd.DataFrame.from_dict(rows, orient="index")


def places_in(name):
    """Each switch as its line, and the number of words before it there."""
    text = read(name)
    return {
        (s.line, len(re.findall(r"\w+", text.string[text.lines[s.line - 1][0] : s.offset])))
        for s in find_voices(text).switches
    }


def two_editions():
    one, other = map(places_in, ("waste-land", "waste-land-standard-ebooks"))
    text, shared = read("waste-land"), one & other
    cries = [n for n, (a, b) in enumerate(text.lines, 1) if text.string[a:b].startswith("HURRY")]
    edges = {(line, 0) for line in {*cries} ^ {line + 1 for line in cries}}
    return (
        f"The Waste Land's editions have {len(one)} and {len(other)} switches, and share "
        f"{len(shared)}: {2 * len(shared) / (len(one) + len(other)):.0%} of each on average, and "
        f"{len(shared) / len(one | other):.0%} of either's. Of the {len(edges)} edges of the "
        f"barman's cries they have {len(edges & one)} and {len(edges & other)}."
    )


if __name__ == "__main__":
    for half in sys.argv[1:] or POEMS:
        rates = in_one_voice(half)
        print(f"{half}\n\n{rates.round(1).to_string()}\n")
        print(f"At most 2: {(rates.iloc[:-1] <= 2).sum().to_dict()}\n")
        print(f"{turns_found(half).round(3).to_string()}\n")
    print(two_editions())
