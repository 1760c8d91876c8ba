"""Recall on the anaphora and epistrophe that E. W. Bullinger (1898) labelled.

    python benchmarks/textbook_recall.py bullinger-figures.jsonl

His labels name the verses and the figure. A model read each passage for the word that carries the
figure, so that a chance "and ... and" earns nothing.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from workbench import find_repetitions, paste

CARRIERS = """Deu.28=blessed 2Sa.23=although Psa.3=many Psa.94=long Psa.115:12=bless Psa.148=praise
Isa.51=hearken Jer.1=against Jer.4=beheld Jer.5=eat Jer.50=sword Jer.51=thee Hos.3=without Mic.5=cut
Mic.7=day Zep.1=consume Mat.5:3=blessed Mat.5:22=whosoever Mat.11:7=went Mat.11:18=say Rom.8:33=who
1Co.3=god's 1Co.6:11=ye 1Co.6:12=lawful 1Co.11=head 1Co.12=another 1Co.13=charity 2Co.11=perils
2Co.7=what Eph.6=against Php.3=beware Php.4:2=beseech Php.4:8=whatsoever 1Jn.1=which Jam.5:7=be
Jam.5:13=any 1Jn.3=manifested Deu.27=amen Psa.24=glory Psa.115:9=shield Psa.136=ever Eze.33=land
Joe.2=ashamed Rom.8:31=us Rev.7=thousand Rev.22=still"""


def carrier(reference):
    """None where the English of the verses given repeats nothing at that end."""
    words = dict(entry.split("=") for entry in CARRIERS.split())
    verse = reference.split(";")[0].split("-")[0].replace(" ", "")
    return words.get(verse) or words.get(verse.split(":")[0])


def main(path):
    outcomes = Counter()
    for example in map(json.loads, path.read_text("utf-8").splitlines()):
        text, word = paste(" ".join(example["kjv_verses"]), form="prose"), carrier(example["ref"])
        found = find_repetitions(text, all=True, figure=example["figure"])
        matches = [repetition for repetition in found if word in repetition.words.split()]
        outcome = "missed" if word else "not in the English"
        if matches:
            outcome = "found" + ", and intentional" * any(r.intentional for r in matches)
        else:
            print(f"{example['ref']}: {outcome} ({word})")
        outcomes[example["figure"], outcome] += 1
    for (figure, outcome), count in sorted(outcomes.items()):
        print(f"{figure}: {count} {outcome}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
