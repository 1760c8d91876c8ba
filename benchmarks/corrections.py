"""How long the explorer takes over a correction, in a novel of 200,000 words.

PYTHONPATH=tests python benchmarks/corrections.py

Each time is the kernel's, from the click until the reading is saved and everything is redrawn.
"""

import time
from collections import defaultdict
from statistics import median
from tempfile import TemporaryDirectory

from test_explorer import Hand

from workbench import Text, explore, read

WORDS, ROUNDS = 200_000, 7


def novel():
    string = f"{read('emma').string}\n\n{read('persuasion').string}"
    end = len(string) - len(string.split(maxsplit=WORDS)[-1])
    return Text(string[: string.index("\n", end)], "prose")


def main(folder):
    hand, taken = Hand(explore(novel(), folder=folder)), defaultdict(list)

    def timed(name, action, *arguments):
        began = time.perf_counter()
        action(*arguments)
        taken[name].append(time.perf_counter() - began)
        assert not hand.explorer.error, hand.explorer.error

    hand.tab("Cast")
    timed("The first question", hand.press, "Ask me")
    for turn in range(ROUNDS):
        names = [name for _, name in hand.find("Character").options]
        timed("An answer, and the next question", hand.set, "Or", names[turn])
        timed("The same, with a new name", hand.set, "Or", f"Stranger {turn}")
        hand.set("Character", names[turn])
        timed("A rename", hand.set, "Rename", f"Person {turn}")
        hand.set("Character", names[ROUNDS + 1])
        hand.set("Same as", f"Person {turn}")
        timed("A merge", hand.press, "Merge")
    for name, times in taken.items():
        print(f"{name}: median {median(times):.2f} s, worst {max(times):.2f} s")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(folder)
