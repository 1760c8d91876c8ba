"""How often two random halves of one work are said to differ, and how often two works are.

python -m benchmarks.comparison
"""

from itertools import combinations

import numpy as np
import pandas as pd
from scipy.special import xlogy
from scipy.stats import chi2, false_discovery_control

from workbench import Text, compare, read

# The settings were chosen on other works, of which only the plays share an author with these.
WORKS = {
    "poems": ("epithalamion", "coming-of-arthur", "ave-atque-vale", "grantchester"),
    "plays": ("henry-viii",),
    "novels": ("alice-in-wonderland", "invisible-man", "the-gambler"),
}
DEALS = {"poems": 25, "plays": 40, "novels": 20}


def plain_p(first, second, sizes):
    """Dunning's log-likelihood test, which takes every use as independent."""
    uses = np.array([first, second], dtype=float).reshape(2, -1)
    expected = np.outer(sizes, uses.sum(axis=0)) / sum(sizes)
    return chi2.sf(2 * (xlogy(uses, uses) - xlogy(uses, expected)).sum(axis=0), 1)


def findings(first, second):
    found = compare(first, second)
    words, sizes = found.to_frame(), [found.to_dict()[s]["words"] for s in ("first", "second")]
    plain = plain_p(words["first_uses"], words["second_uses"], sizes)
    plain_keys = (false_discovery_control(plain) <= 0.05).sum()
    echoes = [each.value * size / 1_000 for each, size in zip(found.intents, sizes, strict=True)]
    return {
        "any key word": words["key"].any(),
        "any key word, plain": plain_keys > 0,
        "key words": words["key"].sum(),
        "key words, plain": plain_keys,
        "intervals without 0": (words["low"].gt(0) | words["high"].lt(0)).mean(),
        "words with p <= 0.05, plain": (plain <= 0.05).mean(),
        "rates differ": not found.difference.low <= 0 <= found.difference.high,
        "rates differ, plain": plain_p(*echoes, sizes).item() <= 0.05,
    }


def halves(text, spans, random):
    """Two texts, each with half of the spans in their order."""
    for half in np.array_split(random.permutation(len(spans)), 2):
        yield Text("\n\n".join(text.string[slice(*spans[at])] for at in sorted(half)), text.form)


if __name__ == "__main__":
    rows, random = [], np.random.default_rng(0)
    for kind, names in WORKS.items():
        texts = [read(name) for name in names]
        for text in texts:
            spans = (
                text.stanzas if kind == "poems" else [(p.start, p.end) for p in text.divisions()]
            )
            for _ in range(DEALS[kind]):
                rows.append({"of": f"halves of {kind}"} | findings(*halves(text, spans, random)))
        rows += [{"of": f"two {kind}"} | findings(*pair) for pair in combinations(texts, 2)]
    groups = pd.DataFrame(rows).groupby("of")
    print(groups.mean().assign(comparisons=groups.size()).T.round(3).to_string())
