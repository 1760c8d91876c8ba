"""Sections 5.2 and 5.3 of Strommer (2011), on Canadian books."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from workbench.display.charts import interval_chart
from workbench.errors import require_whole
from workbench.evaluation.intervals import share_interval
from workbench.experiments import distributions
from workbench.experiments.accuracy import class_table, roc_figure, trial_of
from workbench.experiments.article import Article, Estimate, Shown, columns_of
from workbench.experiments.instances import LABELLED, instances_in, labelled_instances, share_meant
from workbench.experiments.trec_classifiers import clear, constraint_corpus, fitted
from workbench.repetition.constraints import CONSTRAINTS

_RATES = {
    "questions": 0.918,
    "exclamations": 0.988,
    "word for word": 0.231,
    "word for word, no lists": 0.969,
    "even lengths": 0.231,
    "even lengths, no lists": 0.969,
}
_BOOKS = "The catalogue's ten Canadian books stand in for the thesis's scans."


def _kinds(table: pd.DataFrame) -> dict[str, "pd.Series[bool]"]:
    """The special categories. Even lengths count where section 5.3 has discarded nothing."""
    in_list = (table["list"] != "") | table.get("read_as_list", False)
    is_left = (table["ngram_min"] > 1) & (table["category"] != "article")
    even = (
        table["even_lengths"] & is_left & (table["gap_median"] <= 1) & (table["length_median"] < 10)
    )
    marks, verbatim = table["terminator"], table["verbatim"]
    chosen = (marks == "?", marks == "!", verbatim, verbatim & ~in_list, even, even & ~in_list)
    return dict(zip(_RATES, chosen, strict=True))


class Study(Article):
    """The labels are always those of the catalogue's books; the other figures are of any texts."""

    def __init__(self, texts: Sequence[str], seed: int, out: str) -> None:
        super().__init__("literature", out)
        require_whole("seed", seed, 0)
        self.books, self.blogs, self.seed = (
            labelled_instances("literature"),
            labelled_instances("blogs"),
            seed,
        )
        self.texts, is_ours = texts, list(texts) == ["literature"]
        self.corpus, read = (
            (self.books, f"{len(self.books):,} instances.")
            if is_ours
            else instances_in(texts, seed)
        )
        whose = (
            _BOOKS
            if is_ours
            else (
                "What was read, and the thesis's figures, are of Canadian books, not of your texts."
            )
        )
        self._note = f"{read} {whose} {LABELLED}"

    def carried_over(self) -> Shown:
        """A classifier of the blogs' constraint corpus, on the books."""
        tree = fitted("decision-tree", constraint_corpus(self.blogs), self.seed)
        corpus, books = self.corpus, self.books
        read = books[books["meant"].isin([0, 1]) & (books["kept 5.1.4"] | books["kept 5.3"])]
        trials = {
            "against the constraints of 5.2.1": trial_of(
                corpus, corpus["kept 5.2.1"], tree.chances(corpus)
            ),
            "on kept instances, as read": trial_of(read, read["meant"] == 1, tree.chances(read)),
        }
        papers = ((0.082, 0.928), (0.577, 0.575))
        table = pd.DataFrame(
            [
                {"scored": name} | t.summary(p)
                for (name, t), p in zip(trials.items(), papers, strict=True)
            ]
        )
        first, second = trials.values()
        cells = np.bincount(2 * ~first.truth + (first.scores < 0.5), minlength=4).reshape(2, 2)
        confusion = pd.DataFrame(
            {
                "constraints": ["kept", "discarded"],
                "called_intentional": cells[:, 0],
                "called_accidental": cells[:, 1],
                "thesis": ["324 and 6,792", "488 and 88,079"],
            }
        )
        self.table("carried-over-by-class", class_table(trials))
        both = {
            "blogs": self.blogs,
            "literature": corpus,
            "questions": corpus[corpus["terminator"] == "?"],
        }
        keywords = pd.DataFrame(
            {
                n: 100 * distributions.binned(t)["keyword"].value_counts(normalize=True, sort=False)
                for n, t in both.items()
            }
        )
        self.table("keywords", keywords.rename_axis("keyword").reset_index())
        area = second.roc_area()
        return Shown(
            self.table(
                "carried-over",
                table,
                f"A decision tree stands in for M5P. “Kept” is by 5.1.4 or 5.3. {self._note}",
            ),
            self.table("confusion", confusion),
            self.figure(
                "carried-over-roc",
                roc_figure({name.capitalize(): {"decision tree": t} for name, t in trials.items()}),
            ),
            self.figure(
                "keywords", distributions.bar_figure({"Keywords": keywords}, "% of instances")
            ),
            self.claim(
                "Among kept instances, the blogs' classifier is little better than chance "
                "(ROC area under 0.7)",
                None if area.exceeds(0.7) is None else not area.exceeds(0.7),
                f"Its area is {area}.",
            ),
        )

    def constraints(self) -> Shown:
        """What each set of constraints keeps, and how the default model compares."""
        books, rows = self.books, []
        for rules in CONSTRAINTS:
            kept = books[books[f"kept {rules}"]]
            counts = {
                "constraints": rules,
                "kept": int(self.corpus[f"kept {rules}"].sum()),
                "read": int(kept["meant"].count()),
            }
            rows.append(
                counts
                | columns_of("intentional", share_meant(kept))
                | {"thesis": 0.345 if rules == "5.2.1" else np.nan}
            )
        unseen = clear(books[books["held_out"]])
        calls = {f"rules of {rules}": f"kept {rules}" for rules in CONSTRAINTS} | {
            "our model": "called"
        }
        trials = {
            name: trial_of(
                unseen, unseen["meant"] == 1, unseen[column].to_numpy(float), weighted=True
            )
            for name, column in calls.items()
        }
        judges = pd.DataFrame([{"judge": name} | t.summary() for name, t in trials.items()]).filter(
            regex="judge|yes|no|precision|recall|^F$|^F_"
        )
        self.table(
            "deciding-rules", self.corpus["rule 5.3"].value_counts().sort_index().reset_index()
        )
        revised, final = (share_meant(books[books[f"kept {rules}"]]) for rules in ("5.2.1", "5.3"))
        return Shown(
            self.table("constraints", pd.DataFrame(rows), self._note),
            self.table(
                "judges",
                judges,
                "On the books that our model never saw, at natural rates, with the secondary "
                "class counted in.",
            ),
            self.claim(
                "Most of what the revised constraints keep is accidental",
                None if revised.exceeds(0.5) is None else not revised.exceeds(0.5),
                f"The intentional share is {revised}.",
            ),
            self.claim(
                "Most of what section 5.3 selects is intentional",
                final.exceeds(0.5),
                f"The share is {final}.",
            ),
        )

    def rates(self) -> Shown:
        """Questions, exclamations and homogeneous sentences."""
        in_texts, rows, shares = _kinds(self.corpus), [], {}
        for name, chosen in _kinds(self.books).items():
            shares[name], own = share_meant(self.books[chosen]), self.corpus[in_texts[name]]
            counts = {
                "kind": name,
                "instances": len(own),
                "by_our_model": own["score"].mean(),
                "read": int(self.books[chosen]["meant"].count()),
            }
            rows.append(counts | columns_of("intentional", shares[name]) | {"thesis": _RATES[name]})
        table = pd.DataFrame(rows)
        drawn = table.assign(
            panel="Share that is intentional",
            low=table["intentional_low"],
            high=table["intentional_high"],
            paper=table["thesis"],
        )
        claims = [
            self.claim(
                f"The rate for {name} is the thesis's",
                e.low <= _RATES[name] <= e.high,
                f"Ours is {e}, and the thesis's {_RATES[name]}.",
            )
            for name, e in shares.items()
        ]
        return Shown(
            self.table("rates", table, self._note),
            self.figure("rates", interval_chart(drawn, "kind", "panel", "intentional")),
            *claims,
        )

    def _false_positives(self) -> pd.DataFrame:
        books = self.books
        is_kept = (
            books["kept 5.1.4"] | books["kept 5.3"] | (books["rule 5.3"] == "entries of a list")
        )
        wrong = books[is_kept & (books["meant"] == 0)]
        unnamed = np.where(wrong["read_as_list"], "another list or record", "running text")
        return wrong.assign(kind=wrong["list"].where(wrong["list"] != "", unnamed))

    def false_positives(self) -> Shown:
        """The accidental instances that the constraints on numbers let through."""
        wrong = self._false_positives()
        listed = int((wrong["kind"] != "running text").sum())
        share = Estimate(listed / len(wrong), *share_interval(listed, len(wrong)))
        return Shown(
            self.table(
                "false-positives",
                wrong.groupby("kind").size().reset_index(name="instances"),
                f"Before any list is set aside. {_BOOKS} {LABELLED}",
            ),
            self.claim(
                "Lists and records cause most false positives",
                share.exceeds(0.5),
                f"Their share is {share}.",
            ),
        )

    def passages(self) -> Shown:
        """Some false positives of each kind, and the instances that the model scores highest."""
        columns = ["source", "citation", "passage"]
        best = self.corpus.sort_values("score", ascending=False, kind="stable").head(12)
        return Shown(
            self.table(
                "false-positive-passages",
                self._false_positives().groupby("kind").head(3)[["kind", *columns]],
            ),
            self.table("passages", best[["score", *columns]]),
        )
