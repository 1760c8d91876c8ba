"""The figures of docs/accuracy/editions.md: one play in two editions."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from difflib import SequenceMatcher

from workbench import find_voices, read


def _words(text):
    starts = [mark.offset for mark in text.speakers]
    found = list(re.finditer("[a-z]+", text.string.lower()))
    return [word[0] for word in found], [bisect_right(starts, w.start()) - 1 for w in found]


def same_speaker(text, reference):
    """The share of the reference's speeches whose words the text gives to one of the same name."""
    (words, speeches), (true_words, true_speeches) = _words(text), _words(reference)
    votes = defaultdict(Counter)
    for at, true_at, size in SequenceMatcher(None, words, true_words).get_matching_blocks():
        for step in range(size):
            votes[true_speeches[true_at + step]][text.speakers[speeches[at + step]].name] += 1

    def is_same(name, true_name):
        people = set(re.sub(r" \(.*?\)", "", true_name).split(" & "))
        return people == set(re.split(", | and | & ", name)) or (name == "All" and len(people) > 1)

    right = sum(
        is_same(names.most_common(1)[0][0], reference.speakers[speech].name)
        for speech, names in votes.items()
    )
    return right / len(reference.speakers)


if __name__ == "__main__":
    plain, tei = read("macbeth-plain"), read("macbeth")
    print(f"Speeches: {len(plain.speakers)} and {len(tei.speakers)}")
    print(f"Same speaker: {same_speaker(plain, tei):.1%}")
    kept = read("macbeth-plain", keep_apparatus=True)
    for name, text in (("TEI", tei), ("plain text", plain), ("with its apparatus", kept)):
        print(f"Switches, {name}: {len(find_voices(text, speakers='found').switches):,}")
