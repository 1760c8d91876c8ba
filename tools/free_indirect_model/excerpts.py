"""Our own model-labelled excerpts, which bring in authors whom people have not marked."""

import json
from hashlib import sha256
from pathlib import Path

from tools.free_indirect_model.marked import AUSTEN, Book, marked_book
from tools.speaker_model.litbank import opening
from tools.speaker_model.novels import novel
from workbench import Text, read
from workbench.text.segments import Segment

FOLDER = Path(__file__).parents[2] / "corpora" / "free-indirect"
HELD_OUT_AUTHOR = "James Joyce"
# Argument and first-person narrative are full of questions and cries that are their author's own.
IN_THEIR_OWN_VOICE = ("federalist", "inaugurals", "mnmlist", "change-mind", "mere-goodness")
IN_THEIR_OWN_VOICE += ("the-gambler", "roughing-it", "dracula", "wildfell-hall")
_EXCERPT = 70_000
_TEXT_FROM = {
    "catalogue": lambda title: read(title, works="one"),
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


def _without_any(name):
    """The middle of a text. Nobody has read it for this: its kind alone says that it has none."""
    string = read(name).string
    start = string.index("\n", max(0, len(string) - _EXCERPT) // 2)
    text = Text(string[start : start + _EXCERPT].strip(), "prose")
    return Book(name, "", text, [(0, len(text.string))], [], [])


def development_books():
    """What the model learns from. Middlemarch and Joyce are kept for measuring it."""
    excerpts = (book for book in labelled_books() if book.author != HELD_OUT_AUTHOR)
    return [*map(marked_book, AUSTEN), *excerpts, *map(_without_any, IN_THEIR_OWN_VOICE)]
