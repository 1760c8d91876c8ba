"""Chapters 3 and 4 and section 5.1 of Strommer (2011): what the instances are like."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.stats import linregress

from workbench.errors import require_whole
from workbench.evaluation.agreement import agreement_of
from workbench.evaluation.intervals import share_interval
from workbench.experiments import distributions
from workbench.experiments.article import Article, Estimate, Shown, columns_of
from workbench.experiments.instances import LABELLED, instances_in, labelled_instances, share_gap

_AGREEMENT = {"agreed": 0.859, "intentional to both": 0.013, "intentional to either": 0.154}


class Study(Article):
    """The labels are always those of the catalogue's blogs; the distributions are of any corpus."""

    def __init__(self, blogs: Sequence[str], seed: int, out: str) -> None:
        super().__init__("trec", out)
        require_whole("seed", seed, 0)
        self.labelled, self.seed = labelled_instances("blogs"), seed
        self.sample, self.is_ours = (
            self.labelled[self.labelled["weight"] > 0],
            list(blogs) == ["blogs"],
        )
        stand_in = (
            f"{len(self.labelled):,} instances in the catalogue's blogs, which stand in for Blog06."
        )
        self.corpus, self._read = (
            (self.labelled, stand_in) if self.is_ours else instances_in(blogs, seed)
        )
        self.note = f"{len(self.sample)} instances of our blogs, at natural rates. {LABELLED}"

    def _decay(self, attribute: str, counts: "pd.Series[float]") -> str:
        words, known = (
            f"Instances grow exponentially rarer with {attribute}",
            counts.iloc[:-1].loc[lambda n: n > 0],
        )
        if len(known) < 3:
            return self.claim(words, None, "Too few values occur.")
        line = linregress(list(map(int, known.index)), np.log(known))
        evidence = (
            f"Each step multiplies the count by {np.exp(line.slope):.2f}; a straight line fits "
            f"its logarithm with r² = {line.rvalue**2:.2f}, of which 0.9 would do."
        )
        return self.claim(words, bool(line.slope < 0 and line.rvalue**2 >= 0.9), evidence)

    def distributions(self) -> Shown:
        """Every instance, by each attribute."""
        weights = self.corpus[["stands_for"]].set_axis(["instances"], axis=1)
        counts = {
            n: part.round().astype(int)
            for n, part in distributions.counts_by(self.corpus, weights).items()
        }
        counts = {"lower bound on n-gram": counts["n-gram"][::-1].cumsum()[::-1], **counts}
        self.table("distributions", distributions.stacked(counts))
        bounds = (
            counts["n-gram"]
            .assign(at_least=counts["lower bound on n-gram"]["instances"])
            .rename_axis("n-gram")
        )
        return Shown(
            self.figure("distributions", distributions.bar_figure(counts, "Instances")),
            self.figure(
                "distributions-logarithmic", distributions.bar_figure(counts, "Instances", log=True)
            ),
            self.table("bounds", bounds.reset_index(), self._read),
            *(self._decay(name, counts[name]["instances"]) for name in ("n-gram", "width")),
        )

    def agreement(self) -> Shown:
        """The two passes, beside the thesis's annotators."""
        first, second, weights = (self.sample[name] for name in ("first", "second", "weight"))
        worth, rows = weights.sum() ** 2 / (weights**2).sum(), {}
        for name, holds in zip(
            _AGREEMENT, (first == second, first + second == 2, first + second > 0), strict=True
        ):
            share = float(np.average(holds, weights=weights))
            rows[name] = Estimate(share, *share_interval(share * worth, worth))
        table = pd.DataFrame(
            [
                {"instances": n, **columns_of("share", e), "thesis": _AGREEMENT[n]}
                for n, e in rows.items()
            ]
        )
        chance = agreement_of([first.to_dict(), second.to_dict()])
        note = (
            f"{self.note} Unweighted: {chance}. Both passes are by one model, which flatters them."
        )
        sure = rows["intentional to both"]
        return Shown(
            self.table("agreement", table, note),
            self.claim(
                "Plainly intentional epanaphora is rare: under 5% of instances",
                sure.low <= 0.05 and (sure.high < 0.05 or None),
                f"Both passes find it in {sure}.",
            ),
        )

    def attributes(self) -> Shown:
        """Each attribute by class, and the thesis's observations."""
        table, sample = self.labelled, self.sample
        shares = distributions.counts_by(sample, distributions.class_weights(sample))
        widths = distributions.counts_by(
            sample,
            pd.DataFrame({"intentional": sample["meant"], "accidental": 1 - sample["meant"]}).mul(
                sample["weight"], axis=0
            ),
        )
        self.table("by-class", distributions.stacked(shares))
        self.table("by-class-absolute", distributions.stacked(widths))
        self.figure("by-class-absolute", distributions.bar_figure(widths, "Instances"))
        fits, fitted = distributions.length_fits(sample)
        likelier = {
            "An n-gram of 1 is least likely to be meant (5.1.3)": (
                "an n-gram above 1",
                table["ngram_median"] > 1,
            ),
            "Longer n-grams are likelier still (hypothesis 3.2.1)": (
                "an n-gram above 2",
                table["ngram_median"] > 2,
            ),
            "A gap speaks for accident (5.1.5)": ("no gap", table["gap_median"] == 0),
            "A length of ten or more speaks for accident (5.1.6)": (
                "a length under ten",
                table["length_median"] < 10,
            ),
            "An article speaks for accident (5.1.7)": (
                "no article",
                table["category"] != "article",
            ),
        }
        claims = []
        for words, (kind, chosen) in likelier.items():
            gap = share_gap(table[table["ngram_median"] > 1] if "still" in words else table, chosen)
            claims.append(
                self.claim(
                    words,
                    gap.exceeds(),
                    f"With {kind}, the share that is meant is higher by {gap}.",
                )
            )
        wide = share_gap(table, table["width"] > 2)
        return Shown(
            self.figure("by-class", distributions.bar_figure(shares, "% of the class")),
            *claims,
            self.claim(
                "Width does not tell the classes apart (5.1.4)",
                wide.low <= 0 <= wide.high,
                f"With three members or more, the share is higher by {wide}.",
            ),
            self.figure("length-fits", fitted),
            self.table(
                "length-fits",
                fits,
                "The terms of each curve, and the length at which accident takes the lead. "
                f"{self.note}",
            ),
        )

    def passages(self) -> Shown:
        """The instances that the model scores highest."""
        best = self.corpus.sort_values("score", ascending=False, kind="stable").head(15)
        return Shown(self.table("passages", best[["source", "citation", "score", "passage"]]))
