import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.splitting import boundary_accuracy
from workbench import Text, paste
from workbench.datasets.entries import entries
from workbench.datasets.fetching import fetch
from workbench.readers import treebank_documents
from workbench.text.quotations import quotations
from workbench.text.sentences import split_clauses, split_sentences
from workbench.text.tagger import tag_tokens
from workbench.text.tokens import Tokens, normal_form

TYPED = st.text("abAB1 .,;:!?'\"“”’-—…\n()é😀", min_size=1).filter(str.strip)


def forms(string):
    return Tokens(Text(string, "verse")).forms()


def sentences(string):
    return [string[start:end] for start, end in split_sentences(string, (0, len(string)))]


@pytest.mark.parametrize("dash", ["--", "—", "-- "])
def test_a_stop_before_a_dash_ends_a_sentence_as_a_stop_before_a_space_does(dash):
    string = f"It rained.{dash}How cold!{dash}and Mr.{dash}Hale was late?{dash}“Yes,” said I."
    expected = ["It rained.", f"How cold!{dash}and Mr.{dash}Hale was late?", "“Yes,” said I."]
    assert [each.rstrip("-—") for each in sentences(string)] == expected


def test_a_dash_is_one_token_however_typed():
    assert forms("tide—the") == forms("tide--the") == ["tide", "—", "the"]


def test_apostrophes_are_alike_but_shown_as_typed():
    assert forms("I can’t go") == forms("I can't go") == ["I", "can't", "go"]
    assert paste("I can’t go").string == "I can’t go"


def test_every_token_is_its_slice():
    string = "''Hush,'' she said, \"hush.\""
    tokens = Tokens(Text(string, "prose"))
    slices = [string[a:b] for a, b in zip(tokens.starts, tokens.ends, strict=True)]
    assert slices == ["''", "Hush", ",", "''", "she", "said", ",", '"', "hush", ".", '"']


@given(TYPED)
def test_tokens_cover_all_but_space(string):
    tokens = Tokens(Text(string, "verse"))
    slices = [string[a:b] for a, b in zip(tokens.starts, tokens.ends, strict=True)]
    assert "".join("".join(slices).split()) == "".join(string.split())
    assert list(map(normal_form, slices)) == tokens.forms()


@pytest.mark.parametrize(
    "expected",
    [
        ["“Go home.”", "Go now."],
        ["Dr. Lee paid $14.02 at 3 p.m. in St. Paul... or so"],
        ["“Is it you?” she asked.", "Nobody spoke."],
        ["We met J. R. Hale.", "He was late."],
        ["They sold rope, tar, etc.", "The rest was lost."],
        ["Alas! the tide is out.", "Why?", "Ask the moon!"],
    ],
)
def test_sentences(expected):
    assert sentences(" ".join(expected)) == expected


@given(TYPED)
def test_sentences_lose_nothing(string):
    assert "".join("".join(sentences(string.strip())).split()) == "".join(string.split())


def test_clauses_part_at_each_mark_but_not_in_a_number():
    string = "one, two; three: four—five... 1,000 at 3:15"
    found = [string[a:b] for a, b in split_clauses(string, (0, len(string)))]
    assert found == ["one", "two", "three", "four", "five", "1,000 at 3:15"]


def test_a_capital_at_a_line_head_is_no_name():
    tags = tag_tokens(Tokens(Text("Rain on Halifax\nBrown water", "verse"))).tolist()
    assert tags == ["NN", "IN", "NNP", "JJ", "NN"]


def test_the_splitter_on_the_treebank(need):
    need("ewt-test")
    documents = treebank_documents(fetch(entries()["ewt-test"])).values()
    paragraphs = [paragraph for document in documents for paragraph in document]
    assert boundary_accuracy(paragraphs, punctuated_only=True).f1 >= 0.95


@pytest.mark.parametrize("marks", ['""', "“”", "''", "‘’"])
@pytest.mark.parametrize(
    ("before", "quoted", "after"),
    [
        ("She said, ", "Go home,", " and left."),
        ("Well, said he, ", "that's all there is.", " And went."),
        ("She said, ", "'Tis no night for it.", " I went."),
        ("The gull cries ", "Kee kee", " to the boats."),
        ("", "The dogs' tails and the 'orses are wet,", " he said."),
        ("'Tis the boys' boat. ", "He called {}Come in!{} twice,", " I said."),
    ],
)
def test_a_quotation_is_the_same_in_any_marks(marks, before, quoted, after):
    whole = marks[0] + quoted.format(*marks) + marks[1]
    tokens = Tokens(Text(before + whole + after, "prose"))
    spans = [(tokens.starts[q.start], tokens.ends[q.end - 1]) for q in quotations(tokens)]
    assert spans == [(len(before), len(before + whole))]


def test_an_indent_belongs_to_its_own_line():
    text = Text("Cold rain\n\n    Nobody comes", "verse")
    assert [text.line_at(offset) for offset in (4, 9, 10, 11, 15)] == [1, 1, 1, 2, 2]
