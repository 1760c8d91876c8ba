"""When the words at a boundary are edited, it lands on its passage's first word, or it waits."""

import random
from collections import Counter

import pytest

from workbench import Text, WorkbenchError, find_repetitions, read
from workbench.annotations.file_format import placed
from workbench.annotations.importing import reading_in
from workbench.annotations.labels import LabelFile, labels_in
from workbench.annotations.reading import Boundary, place_of, reading_of
from workbench.display.xml_export import labels_bytes
from workbench.files.writing import csv_bytes, write_file
from workbench.text.words import WORD_PATTERN

SAMPLE = read()
LINES = [WORD_PATTERN.findall(SAMPLE.string[a:b]) for a, b in SAMPLE.lines]
NEW = ["and", "the", "Oh", "yet", "lantern", "I", "slowly", "a", "marigold", "then"]
EDITS = {
    "delete": lambda words, rng: words[1:],
    "delete two": lambda words, rng: words[2:],
    "change": lambda words, rng: [rng.choice(NEW), *words[1:]],
    "mistype": lambda words, rng: [words[0] + "q", *words[1:]],
    "insert": lambda words, rng: rng.sample(NEW, rng.choice([1, 1, 2, 3, 9])) + words,
    "none": lambda words, rng: words,
}
# What parts two passages, and what an editor might put in its place.
GAPS = {"\n": ".\n", ",\n\n": "\n\n", '. "': ". “", '," ': '!" ', ". ": "! "}


def joined(passages, gaps, form="verse"):
    """A text, and the place of each passage's first word, which is the independent answer."""
    string, starts = "", []
    for words, gap in zip(passages, ["", *gaps], strict=False):
        string += gap
        starts.append(len(string))
        string += " ".join(words)
    text = Text(string, form)
    return text, [place_of(text, start) for start in starts]


def fates(passages, gaps, edited, new_gaps, path):
    """For each boundary, whether it is right, wrong or waiting after some edits."""
    (old, was), (new, now) = joined(passages, gaps), joined(edited, new_gaps)
    boundaries = [Boundary(at, str(number)) for number, at in enumerate(was)]
    moved = reading_in(reading_of(old, "Ann", boundaries).save(path), new)
    fate = {int(item["voice"]): "waits" for item in moved.unplaced}
    for boundary in moved.boundaries:
        number = int(boundary.voice or 0)
        fate.setdefault(number, "right" if boundary.offset == now[number] else "wrong")
    return [fate[number] for number in range(1, len(passages))]


def trial(seed, head, tail, path):
    """Edit the head of every third passage, and the tail of the one before."""
    rng = random.Random(seed)
    passages = [words for words in LINES[rng.randrange(30) :] if len(words) > 4][:24]
    gaps = rng.choices(list(GAPS), k=len(passages) - 1)
    edited, new_gaps = list(passages), list(gaps)
    for number in range(2, len(passages), 3):
        edited[number] = EDITS[head](passages[number], rng)
        edited[number - 1] = EDITS[tail](passages[number - 1][::-1], rng)[::-1]
        if rng.random() < 0.3:
            new_gaps[number - 1] = GAPS[gaps[number - 1]]
    found = fates(passages, gaps, edited, new_gaps, path)
    return found[1::3], found[::3] + found[2::3]


@pytest.mark.parametrize("tail", EDITS)
@pytest.mark.parametrize("head", EDITS)
def test_a_boundary_is_right_or_waits(head, tail, tmp_path):
    edited, others = Counter(), Counter()
    for seed in range(2):
        at_edits, elsewhere = trial(seed, head, tail, tmp_path / "r.json")
        edited.update(at_edits)
        others.update(elsewhere)
    assert edited["wrong"] == others["wrong"] == 0
    if "none" in (head, tail):
        assert edited["right"] >= 0.7 * edited.total()


@pytest.mark.parametrize("head", EDITS)
def test_a_table_knows_no_words_before_a_boundary_and_is_right_or_waits(head, tmp_path):
    for seed in range(3):
        at_edits, elsewhere = trial(seed, head, "none", tmp_path / "r.csv")
        assert "wrong" not in at_edits + elsewhere


@pytest.mark.parametrize("name", ["r.json", "r.csv"])
def test_deleting_a_first_word_moves_no_boundary_back(name, tmp_path):
    passages, gaps = LINES[:16], ["\n"] * 15
    for number in range(1, 15):
        edited = [words[1:] if n == number else words for n, words in enumerate(passages)]
        assert "wrong" not in fates(passages, gaps, edited, gaps, tmp_path / name)


def test_a_word_between_two_passages_that_nothing_parts_is_left_to_the_scholar(tmp_path):
    passages = LINES[:3]
    edited = [passages[0], ["marigold", *passages[1]], passages[2][1:]]
    assert fates(passages, "  ", edited, "  ", tmp_path / "r.json") == ["waits", "right"]


def test_a_passage_that_is_deleted_does_not_take_the_place_of_the_next(tmp_path):
    passages, edited = [LINES[0], ["Oh"], LINES[1]], [LINES[0], [], LINES[1]]
    assert fates(passages, "\n ", edited, ["\n", ""], tmp_path / "r.json") == ["waits", "right"]


def test_a_long_text_with_a_chapter_moved_and_slips_throughout(tmp_path):
    rng, vocabulary = random.Random(0), sorted({word for words in LINES for word in words})
    lines = [" ".join(rng.choices(vocabulary, k=8)) for _ in range(1_500)]
    order = [*range(200), *range(900, 1_200), *range(200, 900), *range(1_200, 1_500)]
    old = Text("\n".join(lines), "verse")
    new = Text("\n".join(lines[n] + " slip" * (n % 7 == 0) for n in order), "verse")
    boundaries = [Boundary(old.lines[n][0], str(n)) for n in range(5, 1_500, 50)]
    moved = reading_in(reading_of(old, "Ann", boundaries).save(tmp_path / "r.json"), new)
    expected = [Boundary(new.lines[order.index(int(b.voice))][0], b.voice) for b in boundaries]
    assert list(moved.boundaries[1:]) == sorted(expected)


def label_fates(seed, kind, folder):
    """Label one instance, edit its first word, and see where the label goes."""
    rng, file = random.Random(seed), LabelFile(folder / f"{seed}{kind}", SAMPLE, "Ann")
    found = find_repetitions(all=True)
    number = rng.randrange(len(found))
    chosen = found[number]
    file.label(chosen, "designed")
    path = file.path
    if kind != "json":
        table = found.to_frame().assign(label="designed")[number : number + 1]
        content = csv_bytes(table) if kind == "csv" else labels_bytes(SAMPLE, "Ann", file.items())
        path = write_file(folder / f"sent.{kind}", content)
    word = WORD_PATTERN.search(SAMPLE.string, chosen.spans[0][0])
    put = rng.choice(["", "marigold", f"{word[0]}q", f"And {word[0]}", f"{word[0]},"])
    end = word.end() + (not put and SAMPLE.string[word.end()] == " ")
    text = Text(SAMPLE.string[: word.start()] + put + SAMPLE.string[end:], "verse", SAMPLE.title)
    try:
        items = placed(labels_in(path, text)[0]).values()
    except WorkbenchError as error:
        assert "No label" in str(error)
        return "waits"
    # The last member was not touched, so it tells the instance.
    last_end = chosen.marks[-1][1] + len(text.string) - len(SAMPLE.string)
    for item in items:
        is_same = (item["figure"], item["marks"][-1][1]) == (chosen.figure, last_end)
        starts_there = abs(item["spans"][0][0] - chosen.spans[0][0]) <= len(put) + 1
        return "right" if is_same and starts_there else "wrong"
    return "waits"


@pytest.mark.parametrize("kind", ["json", "xml", "csv"])
def test_a_label_keeps_its_instance_or_waits(kind, tmp_path):
    found = Counter(label_fates(seed, kind, tmp_path) for seed in range(10, 18))
    assert set(found) == {"right", "waits"}


def test_a_table_finds_a_passage_whose_first_sentence_is_one_word(tmp_path):
    passages, gaps = [LINES[0], ["No.", *LINES[1]], LINES[2]], "\n\n"
    edited = [LINES[0][1:], *passages[1:]]
    assert fates(passages, gaps, edited, gaps, tmp_path / "r.csv") == ["right", "right"]
