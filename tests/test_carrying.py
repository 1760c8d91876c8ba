"""Work follows its text, and what the released main stored still opens."""

import json
import random
import re
import shutil
from bisect import bisect_left
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench import (
    Text,
    WorkbenchError,
    compare_readers,
    explore,
    find_repetitions,
    find_voices,
    paste,
    read,
    read_reading,
    report,
    train_classifier,
)
from workbench.annotations.anchors import anchor_at
from workbench.annotations.editing import ReadingFile
from workbench.annotations.file_format import placed
from workbench.annotations.importing import reading_in
from workbench.annotations.labels import LabelFile
from workbench.annotations.reading import Boundary, place_of, reading_of
from workbench.bundled import bundled
from workbench.display.xml_export import labels_bytes
from workbench.files.writing import csv_bytes, write_file
from workbench.text.words import WORD_PATTERN, words_in

SAMPLE, RELEASED, OFFICE = (
    read(),
    Path(__file__).with_name("released"),
    Path(__file__).with_name("office"),
)
SOURCE = (bundled("corpora") / "sample.txt").read_text("utf-8")
LINES = [SAMPLE.string[a:b] for a, b in SAMPLE.lines]
TURNS = [
    Boundary(0, "Watcher", "opens\nslowly"),
    Boundary(SAMPLE.lines[12][0], "Zoë", '=a, "b"\nc', "high"),
    Boundary(place_of(SAMPLE, SAMPLE.lines[22][0] + 20), "", "no name"),
    Boundary(SAMPLE.lines[30][0], "Gull", "", "low"),
    Boundary(SAMPLE.lines[42][0], "Gull"),
]
READING = reading_of(SAMPLE, "Ann", TURNS)


def corrected(lost_line=43):
    """The sample with a line added at its head, a slip in line 13 and one line gone."""
    source = SOURCE.replace(LINES[0], f"A line that the printer left out,\n{LINES[0]}")
    source = source.replace(LINES[12], LINES[12][:2] + "x" + LINES[12][2:])
    return paste(source.replace(LINES[lost_line - 1] + "\n", ""))


def openings(reading):
    return [
        (words_in(reading.text.string[t.offset :][:60])[1:3], *t[1:])
        for t in reading.boundaries[1:]
    ]


def edited(rng, count):
    """The sample as lines of numbered words, after some random edits. New words have no number."""
    numbers = iter(range(10_000))
    lines = [[(next(numbers), word) for word in WORD_PATTERN.findall(line)] for line in LINES]
    vocabulary, mistyped = words_in(SAMPLE.string), set()
    for _ in range(count):
        at, kind = (
            rng.randrange(len(lines) - 1),
            rng.choice(["typo", "add", "remove", "join", "split"]),
        )
        place = rng.randrange(len(lines[at]))
        if kind == "typo":
            (number, word), cut = lines[at][place], rng.randrange(len(lines[at][place][1]))
            lines[at][place] = number, word[:cut] + "q" + word[cut + 1 :]
            mistyped.add(number)
        elif kind == "add":
            lines.insert(at, [(None, word) for word in rng.choices(vocabulary, k=7)])
        elif kind == "remove":
            del lines[at : at + rng.randint(1, 4)]
        elif kind == "join":
            lines[at : at + 2] = [lines[at] + lines[at + 1]]
        elif place:
            lines[at : at + 1] = [lines[at][:place], lines[at][place:]]
    string = "\n".join(" ".join(word for _, word in line) for line in lines)
    return Text(string, "verse", SAMPLE.title), [n for line in lines for n, _ in line], mistyped


def fates(seed, count, folder):
    """For each boundary: the share of its words that survive, its slips, and where it went.

    If other words have come to stand before it on its line, nothing tells whose they are. It may
    then also wait or, if it opened its line, do so still.
    """
    rng, starts = (
        random.Random(seed),
        [word.start() for word in WORD_PATTERN.finditer(SAMPLE.string)],
    )
    heads = [bisect_left(starts, start) for start, _ in SAMPLE.lines[1:]]
    chosen = {*rng.sample(heads, 30), *rng.sample(range(1, len(starts)), 10)}
    turns = [Boundary(place_of(SAMPLE, starts[n]), str(n)) for n in chosen]
    text, numbers, mistyped = edited(rng, count)
    moved = reading_in(reading_of(SAMPLE, "me", turns).save(folder / "r.json"), text)
    new_starts = [word.start() for word in WORD_PATTERN.finditer(text.string)]
    went = {
        int(t.voice): numbers[bisect_left(new_starts, t.offset)]
        for t in moved.boundaries
        if t.voice
    }
    assert sorted([*went, *(int(item["voice"]) for item in moved.unplaced)]) == sorted(chosen)
    for n in chosen:
        own = list(range(n, n + len(words_in(anchor_at(SAMPLE.string, starts[n]).exact))))
        is_whole = n in numbers and numbers[numbers.index(n) :][: len(own)] == own
        also = []
        if n in numbers:
            at = numbers.index(n)
            head = bisect_left(new_starts, text.lines[text.line_at(new_starts[at]) - 1][0])
            is_framed = numbers[at - 2 : at] == [n - 2, n - 1] and mistyped.isdisjoint(
                [n - 2, n - 1]
            )
            if head != at and not is_framed:
                also = ["unplaced", *[numbers[head]] * (n in heads)]
        yield own, is_whole, len(mistyped.intersection(own)), went.get(n, "unplaced"), also


@settings(max_examples=40)
@given(seed=st.integers(0, 10**6), count=st.integers(1, 40))
def test_random_edits_keep_each_anchor_whose_words_survive(seed, count, tmp_path_factory):
    for own, is_whole, slips, went, also in fates(seed, count, tmp_path_factory.mktemp("edits")):
        if is_whole and slips <= (len(own) > 2):
            assert went in (own[0], *also)
        else:
            assert went in ("unplaced", *own, *also)


def test_a_refrain_keeps_its_own_stanza_or_is_reported(tmp_path):
    stanzas = [
        f"The {thing} is on the hill\nAnd we go down to the sea"
        for thing in ("sun", "frost", "owl")
    ]
    text = Text("\n\n".join(stanzas), "verse")
    path = reading_of(text, "me", [Boundary(text.lines[3][0], "Chorus")]).save(tmp_path / "r.json")
    longer = Text("\n\n".join(["A new dawn\nAnd we go down to the sea", *stanzas]), "verse")
    assert read_reading(path, longer).boundaries[1] == Boundary(longer.lines[5][0], "Chorus")
    shorter = Text("\n\n".join([stanzas[0], "The frost is on the hill", stanzas[2]]), "verse")
    assert repr(read_reading(path, shorter)).endswith("0 boundaries, and 1 unplaced>")


def test_a_line_of_a_litany_does_not_pass_for_the_next(tmp_path):
    [lost] = read_reading(READING.save(tmp_path / "r.json"), corrected(lost_line=31)).unplaced
    assert lost["anchor"]["exact"] == LINES[30].rstrip(".")


def test_a_stanza_that_was_moved_takes_its_boundary_along(tmp_path):
    stanzas = [SAMPLE.string[a:b] for a, b in SAMPLE.stanzas]
    text = Text("\n\n".join([stanzas[0], *stanzas[2:], stanzas[1]]), "verse")
    moved = read_reading(READING.save(tmp_path / "r.json"), text)
    assert (text.string[moved.boundaries[-1].offset :], moved.boundaries[-1].voice) == (
        stanzas[1],
        "Zoë",
    )


@pytest.mark.parametrize("name", ["r.json", "r.csv", "r.xml"])
def test_our_own_files_come_onto_a_corrected_text(tmp_path, capsys, name):
    path = (report(READING) if name == "r.xml" else READING).save(tmp_path / name)
    assert read_reading(path, SAMPLE).boundaries == READING.boundaries
    moved = read_reading(path, corrected())
    assert "3 of 4 boundaries carried over; 1 needs you" in capsys.readouterr().err
    assert moved.boundaries[0] == TURNS[0]
    assert openings(moved) == openings(READING)[:-1]
    [lost] = read_reading(moved.save(tmp_path / "again.json")).unplaced
    assert (lost["voice"], lost["line"], lost["confidence"]) == ("Gull", 43, "")
    with pytest.raises(WorkbenchError, match="another text"):
        read_reading(path, read(RELEASED / "texts/letter.txt"))


@pytest.mark.parametrize("path", sorted(OFFICE.glob("*.csv")), ids=lambda path: path.stem)
def test_tables_that_libreoffice_saved(path, save):
    if path.stem == "utf-8":
        assert (
            read_reading(save(b"\xef\xbb\xbf" + path.read_bytes(), "r.csv"), SAMPLE).boundaries
            == READING.boundaries
        )
    assert read_reading(path, SAMPLE).boundaries == READING.boundaries
    assert len(read_reading(path, corrected()).boundaries) == len(TURNS) - 1


def test_a_marked_copy_of_another_edition(save):
    copy = save(SOURCE.replace(LINES[12], f"<VS Jean>{LINES[12]}"))
    assert read_reading(copy, corrected()).boundaries[1] == Boundary(
        corrected().lines[13][0], "Jean"
    )


def test_the_explorer_carries_work_over_and_leaves_the_old_file(tmp_path):
    readings, labels = ReadingFile(tmp_path, SAMPLE, "me"), LabelFile(tmp_path, SAMPLE, "me")
    readings.propose(TURNS)
    readings.deny(SAMPLE.lines[53][0])
    for repetition in find_repetitions():
        labels.label(repetition, "designed")
    kept, text = {path: path.read_bytes() for path in (readings.path, labels.path)}, corrected()
    explorer = explore(text, folder=tmp_path)
    assert "3 of 4 boundaries carried over; 1 needs you" in explorer._notices.value
    assert explorer.reading.no_switch == (text.lines[53][0],)
    assert list(explorer.labels["words"]) == [r.words for r in find_repetitions()]
    later = ReadingFile(tmp_path, text, "me")
    later.settle(next(key for key in later.items() if key[0] == "?"), text.lines[43][0])
    assert (len(later.reading().boundaries), later.reading().unplaced) == (len(TURNS), ())
    assert {path: path.read_bytes() for path in kept} == kept
    assert ReadingFile(tmp_path, SAMPLE, "me").newer == later.path


@pytest.mark.parametrize("kind", ["json", "xml", "csv"])
def test_labels_are_imported_onto_a_corrected_text(tmp_path, kind):
    found, file = find_repetitions(), LabelFile(tmp_path, SAMPLE, "Ann")
    for repetition in found:
        file.label(repetition, "secondary")
    table = found.to_frame().assign(label="S")
    content = {"json": file.path.read_bytes(), "csv": csv_bytes(table)}
    path = write_file(
        tmp_path / f"sent.{kind}", content.get(kind) or labels_bytes(SAMPLE, "Ann", file.items())
    )
    mine = LabelFile(tmp_path, text := corrected(31), "Bo")
    assert f"{len(found) - 1} of {len(found)} labels carried over; 1 needs you" in mine.take(path)
    for item in placed(mine.items()).values():
        assert words_in(text.string[slice(*item["marks"][0])]) == words_in(
            item["words"].split("…")[0]
        )


def test_a_change_of_form_keeps_the_work(save, tmp_path):
    source = save(SOURCE)
    ReadingFile(tmp_path / "work", read(source), "me").propose(TURNS)
    prose = ReadingFile(tmp_path / "work", read(source, form="prose", headings=False), "me")
    assert openings(prose.reading()) == openings(READING)


def test_the_released_class_opens_whole(tmp_path):
    folder = shutil.copytree(RELEASED / "class", tmp_path / "class")
    explorer = explore(reader="A", folder=folder)
    assert [SAMPLE.line_at(turn.offset) for turn in explorer.reading.boundaries] == [
        1,
        13,
        23,
        31,
        35,
        43,
    ]
    assert explorer.reading.boundaries[1].note.startswith("Shift to demotic —")
    stored = json.loads(next(folder.glob("*.a.labels.json")).read_bytes())
    assert list(explorer.labels["label"]) == [item["label"] for item in stored["items"].values()]
    assert compare_readers(folder, SAMPLE).agreement.kappa == pytest.approx(0.78, abs=0.005)
    assert len(compare_readers(folder, of="repetitions").labels) == 3
    file = ReadingFile(folder, SAMPLE, "C")
    file.undo()
    assert (len(file.reading().boundaries), json.loads(file.path.read_bytes())["version"]) == (5, 4)


@pytest.mark.parametrize(
    "how", [{}, {"headings": False}, {"form": "prose"}, {"keep_apparatus": True}]
)
def test_version_1_opens_however_its_source_is_now_read(how):
    text = read(RELEASED / "texts/play.txt", **how)
    turns = read_reading(RELEASED / "play.reading.json", text).boundaries
    assert [turn.note for turn in turns] == ["opens", "the refusal", "alone"]
    assert re.match(r"(CARTER.\s)?I have no home", text.string[turns[1].offset :])


def test_version_1_opens_when_a_reader_sets_the_speakers_aside():
    play = read(RELEASED / "texts/play.txt")
    turns = read_reading(RELEASED / "play.reading.json", play).boundaries
    assert "WARDEN" not in play.string and "Exit" not in play.string
    assert [turn.offset for turn in turns] == [mark.offset for mark in play.speakers]
    assert [play.string[t.offset :][:9] for t in turns] == ["The water", "I have no", "So goes a"]


@pytest.mark.parametrize(
    "change", [(LINES[5], LINES[5] + " and"), (LINES[26], LINES[26] + "\nOne more line")]
)
def test_version_1_follows_a_corrected_source_by_its_numbers(tmp_path, change):
    folder, text = (
        shutil.copytree(RELEASED / "class", tmp_path / "class"),
        paste(SOURCE.replace(*change)),
    )
    before, after = (explore(each, reader="A", folder=folder) for each in (SAMPLE, text))
    assert openings(after.reading) == openings(before.reading)
    assert after.labels[["label", "words"]].equals(before.labels[["label", "words"]])


def test_the_released_vectors_open():
    assert find_voices(method="curve", features="lsa", vectors=RELEASED / "vectors.npz").switches


def test_a_scholars_verdict_stands_against_their_classifier():
    table = find_repetitions(all=True).to_frame()
    is_meant = (table["ngram_min"] > 1) ^ (table.index % 9 == 0)
    labels = table.assign(label=np.where(is_meant, "designed", "accidental"))
    judged = find_repetitions(all=True, judge=train_classifier(labels, "logistic-regression"))
    assert [r.intentional for r in judged] == list(is_meant)
