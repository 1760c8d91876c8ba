"""How well passages are linked, on texts by authors whom the linking was not fitted to.

Run it as `python -m benchmarks.linking`.
"""

from itertools import chain

import numpy as np
import pandas as pd

from tools.anthology import other_poets
from tools.linking_model.fitting import pairing_of
from tools.linking_model.material import Case, prose_cases, verse_cases
from workbench import find_voices, read, read_reading
from workbench.arrays import numbered
from workbench.bundled import bundled
from workbench.metrics import bcubed
from workbench.text.segments import UNNAMED
from workbench.text.speeches import find_speeches
from workbench.voices.linking.linkage import NO_GROUP, shared_voices


def waste_land():
    text = read("waste-land")
    passages = read_reading(bundled("corpora") / "voices" / "waste-land.json", text).segments
    starts, voices = [each.start for each in passages], [each.voice for each in passages]
    return Case("The Waste Land", "", text, starts, voices)


def grouped(true, voices, sizes):
    """BCubed over tokens, in which each unnamed passage is a voice of its own."""
    own = numbered((at,) if v in (NO_GROUP, UNNAMED) else v for at, v in enumerate(voices))
    ways = {"ours": own, "alone": np.arange(len(own)), "one": np.zeros(len(own))}
    return {name: bcubed(true, np.repeat(way, sizes).tolist()) for name, way in ways.items()}


def listed(pairing, voices):
    """For the passages whose voice returns: whether the likest is of it, and the likely offers."""
    every = np.arange(len(pairing))
    is_other = every != every[:, None]
    is_same = (voices == voices[:, None]) & is_other
    returns = is_same.any(axis=1)

    def is_right(scores):
        return is_same[every, np.where(is_other, scores, -np.inf).argmax(axis=1)][returns].sum()

    is_ticked = (pairing.log_odds(every, every) >= 0) & is_other
    return {
        "asked": returns.sum(),
        "likest": is_right(pairing.likeness(every, every)),
        "by words": is_right(pairing.terms["words"].overlap(every, every)),
        "by chance": is_same.sum() / (len(every) - 1),
        "ticked": is_ticked.sum(),
        "ticked right": (is_ticked & is_same).sum(),
    }


def scores_of(case):
    pairing, voices = pairing_of(case), numbered(case.voices)
    true, found = np.repeat(voices, pairing.sizes).tolist(), find_voices(case.text)
    firsts = found.tokens.starts.searchsorted([each.start for each in found.segments])
    linked = shared_voices(pairing, np.ones(len(pairing)), {})
    names, sizes = [each.voice for each in found.segments], np.diff(firsts, append=len(true))
    return {
        "texts": f"{case.kind}: {case.author}" if case.kind == "plays" else case.kind,
        **{f"true {k}": v for k, v in grouped(true, linked, pairing.sizes).items()},
        **{f"found {k}": v for k, v in grouped(true, names, sizes).items()},
        **listed(pairing, voices),
    }


def letters_in(poem):
    segments = find_voices(poem).segments
    return len({each.voice for each in segments if not each.speaker} - {UNNAMED})


def main():
    cases = chain(verse_cases(held_out=True), prose_cases(held_out=True), [waste_land()])
    table = pd.DataFrame(scores_of(case) for case in cases if len(case.starts) > 2)
    by_kind = table.groupby("texts", sort=False)
    means, sums = by_kind.mean().filter(regex="^(true|found) "), by_kind.sum()
    print(means.assign(count=by_kind.size()).round(2).to_string(), end="\n\n")
    shares = sums[["likest", "by words", "by chance"]].div(sums["asked"], axis=0)
    shares["ticked right"] = sums["ticked right"] / sums["ticked"]
    print(shares.assign(ticked=sums["ticked"]).round(2).to_string(), end="\n\n")

    poems = [poem for poem in other_poets("test") if not find_speeches(poem)]
    false = [poem.title for poem in poems if letters_in(poem) > 1]
    print(f"Of {len(poems)} poems with no speech, these have a second letter: {false}")
    for name in ("lilacs", "lycidas", "prufrock", "fra-lippo-lippi", "song-of-myself"):
        print(f"{name}: {letters_in(read(name))} letters")


if __name__ == "__main__":
    main()
