"""Only a reader's own work counts as a reader's, whatever else is saved in the class's folder."""

import pytest

from workbench import compare_readers, find_repetitions, find_voices, read, read_reading, report
from workbench.annotations.labels import LabelFile
from workbench.annotations.reading import Boundary, reading_of

SAMPLE = read()
LINES = {"Ann": [13, 23, 31], "Bo": [13, 43], "Cy": [13, 23, 43, 54]}


@pytest.fixture
def readers(tmp_path):
    for name, lines in LINES.items():
        boundaries = [Boundary(SAMPLE.lines[line - 1][0]) for line in lines]
        reading_of(SAMPLE, name, boundaries).save(tmp_path / f"{name}.json")
    return compare_readers(tmp_path, SAMPLE)


def fates(before, folder, **how):
    after = compare_readers(folder, SAMPLE, **how)
    assert after.agreement == before.agreement
    return after.files.set_index("file")["fate"]


def test_what_is_derived_from_a_class_is_left_out(readers, tmp_path):
    majority = readers.majority()
    majority.save(tmp_path / "di.json")
    majority.save(tmp_path / "ed.csv")
    majority.to_frame().to_csv(tmp_path / "flo.txt", sep="\t")
    report(majority).save(tmp_path / "gus.xml")
    read_reading(tmp_path / "ed.csv", SAMPLE).save(tmp_path / "hal.json")
    read_reading(tmp_path / "di.json").save(tmp_path / "ida.csv")
    readers.disagreements().to_csv(tmp_path / "jo.csv")
    readers.disagreements().to_csv(tmp_path / "kit.csv", index=False, sep=";")
    find_voices(SAMPLE).save(tmp_path / "lu.csv")
    find_repetitions(SAMPLE).save(tmp_path / "mo.csv")
    found = fates(readers, tmp_path)
    for name in ("di.json", "ed.csv", "flo.txt", "gus.xml", "hal.json", "ida.csv"):
        assert found[name] == "left out: it is the majority of 3 readers"
    assert "disagreements" in found["jo.csv"] and "disagreements" in found["kit.csv"]
    assert "own switches" in found["lu.csv"] and "repetitions" in found["mo.csv"]
    assert read_reading(tmp_path / "ed.csv", SAMPLE) == majority


def test_a_reader_who_agrees_with_the_majority_is_counted(readers, tmp_path):
    reading_of(SAMPLE, "Di", readers.majority().boundaries).save(tmp_path / "majority.csv")
    assert len(compare_readers(tmp_path, SAMPLE).readings) == 4


def test_an_empty_reading_is_left_out_but_one_of_a_single_voice_is_not(readers, tmp_path):
    for name in ("di.json", "ed.csv"):
        reading_of(SAMPLE, name, []).save(tmp_path / name)
    reading_of(SAMPLE, "Ann", []).save(tmp_path / "newer.json")
    found = fates(readers, tmp_path)
    assert all("marks no boundary" in found[name] for name in ("di.json", "ed.csv", "newer.json"))
    given = compare_readers([*readers.readings, reading_of(SAMPLE, "Di", [])])
    assert given.agreement == readers.agreement and "Di: left out" in repr(given)
    reading_of(SAMPLE, "Flo", [Boundary(0, "Watcher")]).save(tmp_path / "flo.json")
    assert [r.reader for r in compare_readers(tmp_path, SAMPLE).readings] == [*LINES, "Flo"]


def test_the_same_holds_for_labels(tmp_path):
    for name, label in {"Ann": "designed", "Bo": "accidental", "Cy": "designed"}.items():
        file = LabelFile(tmp_path, SAMPLE, name)
        for repetition in find_repetitions(SAMPLE)[:2]:
            file.label(repetition, label)
    before = compare_readers(tmp_path, SAMPLE, of="repetitions")
    before.majority().to_csv(tmp_path / "di.csv")
    before.disagreements().to_csv(tmp_path / "ed.csv")
    (undone := LabelFile(tmp_path, SAMPLE, "Flo")).label(repetition, "garbage")
    undone.undo()
    found = fates(before, tmp_path, of="repetitions")
    assert "majority" in found["di.csv"] and "disagreements" in found["ed.csv"]
    assert found[undone.path.name] == "left out: it holds no label"
