"""A treebank's documents as texts, with the tags that people gave their words."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from workbench import Text
from workbench.datasets.entries import entries
from workbench.datasets.fetching import fetch
from workbench.text.tags import without_clitic
from workbench.text.tokens import Tokens

WORDS_IN_A_LINE = 7


class Word(NamedTuple):
    form: str
    tag: str
    after: str


def documents(name):
    """Each document as a list of words and marks, with the white space after each."""
    found = []
    for line in fetch(entries()[name]).splitlines():
        row = line.split("\t")
        if line.startswith("# newdoc"):
            found.append([])
        elif line.startswith("# newpar") and found[-1]:
            found[-1][-1] = found[-1][-1]._replace(after="\n\n")
        elif line.startswith("# text = "):
            rest = line.removeprefix("# text = ") + " "
        elif row[0].isdecimal():
            rest = rest.removeprefix(row[1])
            space = re.match(r"\s*", rest)[0]
            found[-1].append(Word(row[1], row[4], " " if space else ""))
            rest = rest.removeprefix(space)
    return found


def spaced(words):
    """With the treebank's own division into words: "do n't", "well - known"."""
    # An apostrophe after a space would be a quotation mark, so "'s" stays with its host.
    apart = [
        word if following.form[0] in "'’" else word._replace(after=word.after or " ")
        for word, following in pairwise(words)
    ]
    return [*apart, words[-1]]


def in_lines(words):
    """Cut into short lines that begin with capitals, as verse is."""
    lined = []
    for at, word in enumerate(words):
        if lined and "\n" in lined[-1].after:
            word = word._replace(form=word.form[0].upper() + word.form[1:])
        ends_line = word.after == " " and at % WORDS_IN_A_LINE == 0
        lined.append(word._replace(after="\n") if ends_line else word)
    return lined


class Tagged(NamedTuple):
    """For each of the treebank's words: its tag, the token it starts in, and whether it is that
    whole token, but for a clitic."""

    tokens: Tokens
    tags: np.ndarray
    places: np.ndarray
    is_whole: np.ndarray


def tagged(some_documents, form="prose"):
    words = [w for own in some_documents for w in (*own[:-1], own[-1]._replace(after="\n\n"))]
    tokens = Tokens(Text("".join(word.form + word.after for word in words).rstrip(), form))
    starts = np.cumsum([0, *(len(word.form + word.after) for word in words)])[:-1]
    kept = [at for at, word in enumerate(words) if word.form[0].isalnum()]
    places = np.searchsorted(tokens.starts, starts[kept], side="right") - 1
    forms = [tokens.lowered[type_id] for type_id in tokens.ids[places]]
    is_whole = [
        len(words[at].form) in (len(ours), len(without_clitic(ours)))
        for at, ours in zip(kept, forms, strict=True)
    ]
    tags = np.array([words[at].tag for at in kept])
    return Tagged(tokens, tags, places, is_whole & (tokens.starts[places] == starts[kept]))
