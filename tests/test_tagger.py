"""Tags in context. The expected tags follow the Penn Treebank's guidelines."""

import numpy as np
import pytest

from tools import treebank
from workbench import Text
from workbench.text import tagger
from workbench.text.tokens import Tokens


def tags_of(string, form="prose"):
    return tagger.tag_tokens(Tokens(Text(string, form))).tolist()


@pytest.mark.parametrize(
    ("string", "word", "tag"),
    [
        ("She walked home.", "walked", "VBD"),
        ("She had not yet walked home.", "walked", "VBN"),
        ("They hope for rain.", "hope", "VBP"),
        ("Their hope is rain.", "hope", "NN"),
        ("He went to the sea.", "to", "IN"),
        ("He wished to see it.", "to", "TO"),
        ("A man whose hat is lost.", "whose", "WP$"),
        ("He hath walked far.", "hath", "VBZ"),
        ("He hath walked far.", "walked", "VBN"),
        ("The wind bloweth.", "bloweth", "VBZ"),
        ("She forc'd the door.", "forc'd", "VBD"),
        ("The door was forc'd by them.", "forc'd", "VBN"),
        ("The king had\nWalked far.", "Walked", "VBN"),
        ("Begin, then, Sisters of the well.", "Sisters", "NNS"),
    ],
)
def test_a_word_is_tagged_by_its_context(string, word, tag):
    tokens = Tokens(Text(string, "verse"))
    assert tagger.tag_tokens(tokens)[tokens.forms().index(word)] == tag


def test_a_paragraph_is_tagged_without_its_neighbours():
    paragraphs = ["All that they had", "Hope for the best", "rain"]
    assert tags_of("\n\n".join(paragraphs)) == [tag for own in paragraphs for tag in tags_of(own)]


def test_marks_alone_are_tagged():
    assert tags_of("?! —") == [".", ".", "."]


def test_the_tagger_on_the_treebank(need):
    need("ewt-test")
    text = treebank.tagged([treebank.spaced(words) for words in treebank.documents("ewt-test")])
    assert len(text.tags) == 21_643
    assert np.mean(tagger.tag_tokens(text.tokens)[text.places] == text.tags) >= 0.92
