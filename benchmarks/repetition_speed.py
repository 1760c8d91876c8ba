"""The processor time of the search for repetitions, and the length of its default list.

python -m benchmarks.repetition_speed
"""

import subprocess
import sys
import time

from workbench import Text, find_repetitions, read

LINE = "The rain falls on the quay tonight"
CASES = {
    "Wacousta, all figures": lambda: (read("wacousta"), {}),
    "Wacousta, epanaphora by sentence": lambda: (
        read("wacousta"),
        {"figure": "epanaphora", "unit": "sentence"},
    ),
    "Emma, all figures": lambda: (read("emma"), {}),
    "Hard Times, all figures": lambda: (read("hard-times"), {}),
    "One line 5,000 times": lambda: (Text("\n".join([LINE] * 5_000), "verse"), {}),
    "One line 20,000 times": lambda: (Text("\n".join([LINE] * 20_000), "verse"), {}),
}


def measure(name):
    text, settings = CASES[name]()
    find_repetitions("sample")
    start = time.process_time()
    found = find_repetitions(text, **settings)
    words, spent = found.intent.words, time.process_time() - start
    meant = sum(r.intentional for r in found)
    print(f"{name}: {words:,} words, {spent:.2f} s, {len(found):,} listed, {meant:,} intentional")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1])
    else:
        for case in CASES:
            # A process each, so that none gains by what another has looked up.
            subprocess.run([sys.executable, __file__, case], check=True)
