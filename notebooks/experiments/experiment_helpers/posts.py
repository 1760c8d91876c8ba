"""Blog posts as the pages of a view, with each instance's label and verdicts."""

from collections.abc import Sequence

import pandas as pd

import workbench
from workbench import Text, WorkbenchError

from .instances import text_of
from .views import Mark, Page

MOST_POSTS = 25


def _mark(row: pd.Series, offset: int) -> Mark:
    rules = "keep" if row["kept"] else "discard"
    called = "intentional" if row["chance"] >= 0.5 else "accidental"
    note = f"{row['label']}, {row['width']} sentences; rules: {rules}; classifier: {called}"
    note += f" ({row['chance']:.2f})"
    return Mark([(start - offset, end - offset) for start, end in row["marks"]], row["label"], note)


def post_pages(
    sources: Sequence[str], table: pd.DataFrame, first: str = "", has_own_labels: bool = False
) -> list[Page]:
    """The post named ``first``, and then those with the most labels.

    ``table`` is from ``instances_in``, with the rules' ``kept`` and a classifier's ``chance``.
    """
    labelled = table.groupby("section")["meant"].count().sort_values(ascending=False, kind="stable")
    if first and first not in labelled:
        raise WorkbenchError(
            f"No post called {first!r} has an instance. A post is named like {labelled.index[0]!r}."
        )
    names = list(dict.fromkeys(filter(None, [first, *labelled.index])))[:MOST_POSTS]
    chosen, pages = table[table["section"].isin(names)], {}
    wanted = set(chosen["source"])
    for document in (each for each in workbench.documents(sources) if each.name in wanted):
        text = text_of(document, has_own_labels)
        starts = [0, *(section.start for section in text.sections), len(text.string)]
        headings = ["", *(section.title for section in text.sections)]
        for name, rows in chosen[chosen["source"] == document.name].groupby("section"):
            number = int(name.rpartition("/")[2])
            post = Text(text.string[starts[number] : starts[number + 1]], text.form)
            # Where instances overlap, the last gives the colour.
            rows = rows.sort_values("meant", na_position="first", kind="stable")
            marks = [_mark(row, starts[number]) for _, row in rows.iterrows()]
            pages[name] = Page(f"{name} · {headings[number] or text.title}", post, marks)
        if len(pages) == len(names):
            break
    return [pages[name] for name in names]


def without_headings(pages: Sequence[Page]) -> list[Page]:
    """The same pages under their bare names, for a picture that borrows no words."""
    return [page._replace(title=page.title.partition(" · ")[0]) for page in pages]
