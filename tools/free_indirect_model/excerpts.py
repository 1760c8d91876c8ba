"""Our own model-labelled excerpts, which bring in authors whom people have not marked."""

import json
from hashlib import sha256
from pathlib import Path

from tools.free_indirect_model.marked import AUSTEN, Book, marked_book
from tools.speaker_model.litbank import opening
from tools.speaker_model.novels import novel
from workbench import read
from workbench.text.segments import Segment

FOLDER = Path(__file__).parents[2] / "corpora" / "free-indirect"
HELD_OUT_AUTHOR = "James Joyce"
_TEXT_FROM = {
    "catalogue": read,
    "dialogism": lambda title: novel(title).text,
    "litbank": lambda title: opening(title).text,
    "marked": lambda title: marked_book(title).text,
}


def labelled_books(name="excerpts"):
    for about in json.loads((FOLDER / f"{name}.json").read_text("utf-8"))["books"]:
        text = _TEXT_FROM[about["source"]](about["title"])
        if sha256(text.string.encode()).hexdigest() != about["sha256"]:
            raise ValueError(f"{about['title']} is no longer read as it was when it was labelled.")
        passages = [Segment(*each, "free indirect") for each in about["passages"]]
        yield Book(about["title"], about["author"], text, about["labelled"], passages, [])


def development_books():
    """What the model learns from. Middlemarch and Joyce are kept for measuring it."""
    excerpts = (book for book in labelled_books() if book.author != HELD_OUT_AUTHOR)
    return [*map(marked_book, AUSTEN), *excerpts]
