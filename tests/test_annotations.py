import json
import subprocess
import sys
from contextlib import suppress
from hashlib import sha256
from itertools import accumulate, combinations

import pytest
import segeval
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree, html
from nltk.metrics.agreement import AnnotationTask

import workbench
from workbench import WorkbenchError, compare_readers, paste, read, read_reading, report
from workbench.annotations.editing import ReadingFile
from workbench.annotations.file_format import placed
from workbench.annotations.labels import LabelFile
from workbench.annotations.reading import Boundary, place_of, reading_of
from workbench.bundled import bundled
from workbench.datasets.entries import entries
from workbench.datasets.fetching import fetch
from workbench.display.xml_export import labels_bytes
from workbench.text.model import Text

SAMPLE = read()
POEM = 'Cold rain falls\nOn the empty quay\n\nThe clerk said, "Go home."\nThe boats are gone'


def start(line):
    return SAMPLE.lines[line - 1][0]


def shown(reading):
    return [(reading.text.line_at(turn.offset), turn.voice) for turn in reading.boundaries[1:]]


def test_edits_are_saved_and_undone_across_a_restart(tmp_path):
    file = ReadingFile(tmp_path, SAMPLE, "Zoë")
    file.add(start(13) + 2)
    file.describe(start(13), "voice", " Passenger ")
    file.move(start(13), start(23))
    again = ReadingFile(tmp_path, SAMPLE, "Zoë")
    assert shown(again.reading()) == [(23, "Passenger")]
    again.delete(start(23))
    for expected in ([(23, "Passenger")], [(13, "Passenger")], [(13, "")], []):
        again.undo()
        assert shown(file.reading()) == expected
    with pytest.raises(WorkbenchError, match="nothing to undo"):
        file.undo()


def test_two_processes_on_one_file_lose_nothing(tmp_path):
    code = (
        "import sys, pathlib, workbench; from workbench.annotations.editing import ReadingFile\n"
        "text = workbench.read(); file = ReadingFile(pathlib.Path(sys.argv[1]), text, 'me')\n"
        "for start, _ in text.lines[int(sys.argv[2])::2]: file.add(start)"
    )
    tabs = [subprocess.Popen([sys.executable, "-c", code, tmp_path, first]) for first in "12"]
    assert [tab.wait() for tab in tabs] == [0, 0]
    assert len(ReadingFile(tmp_path, SAMPLE, "me").reading().boundaries) == len(SAMPLE.lines)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda s: s[:50], "damaged"),
        (lambda s: s.replace('"version": 4', '"version": 5'), "later Style Workbench"),
        (lambda s: s.replace('"items"', '"things"'), "damaged"),
        (lambda s: "[]", "holds no saved reading"),
    ],
)
def test_a_file_that_cannot_be_read_is_never_overwritten(tmp_path, spoil, message):
    file = ReadingFile(tmp_path, SAMPLE, "me")
    file.add(start(13))
    file.path.write_text(spoilt := spoil(file.path.read_text()))
    with pytest.raises(WorkbenchError, match=message):
        file.add(start(23))
    assert file.path.read_text() == spoilt


def test_version_1_opens(save):
    stored = {
        "format": "style-workbench-reading",
        "version": 1,
        "reader": "Ann",
        "text": {"title": "Quay", "sha256": sha256(POEM.encode()).hexdigest()},
        "items": {"35": {"line": 3, "voice": "Clerk", "note": "dry", "confidence": "low"}},
        "undo": [],
    }
    reading = read_reading(save(json.dumps(stored), "ann.json"), Text(POEM, "verse"))
    assert reading.boundaries == (Boundary(0), Boundary(35, "Clerk", "dry", "low"))


@pytest.mark.parametrize(
    "table",
    [
        "line,voice\n13,Zoë\n23,Bo\n",
        "\ufeffsep=;\r\nLine Number;Speaker\r\n23;Bo\r\n\r\n13.0;Zoë\r\n",
        "13\tZoë\n23\tBo",
        "My reading\nVoice,Lines\nZoë,ll. 13–22\nBo,23-158\n".encode("cp1252"),
        "voice,start,end\nZoë,13,22\nBo,23,158",
        "voice,start,end\nZoë,1.3E+01,22.00\nBo,２３,1.58E+02",
    ],
)
def test_tables_of_lines_as_people_type_them(save, table):
    assert shown(read_reading(save(table, "r.csv"), SAMPLE)) == [(13, "Zoë"), (23, "Bo")]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("line\n13\n900", "Row 3 .* no line '900'"),
        ("line\n13\nsoon", "Row 3 .* not a line number"),
        ("13,22\n23,30", "headings"),
        ("line\n1-Aug", "is a date"),
        ("line,voice\n", "no lines under"),
        ('line\n"1,000"', "no line '1000'"),
        ("line,voice\n13,Ann\n13,Bo", "repeats a line"),
        ("line,confidence\n13,quite", "low, medium or high"),
    ],
)
def test_an_unclear_table_is_refused_by_row(save, table, message):
    with pytest.raises(WorkbenchError, match=message):
        read_reading(save(table, "r.csv"), SAMPLE)


@pytest.mark.parametrize(
    ("table", "turns"),
    [
        ("1-158,Ann\n13-22,Bo", [(13, "Bo"), (23, "Ann")]),
        ("1-12,Ann\n13-22,Bo\n22-30,Cy", [(13, "Bo"), (22, "Cy"), (31, "")]),
        ("101-12,Di", [(101, "Di"), (113, "")]),
    ],
)
def test_runs_of_lines_that_nest_or_overlap(save, table, turns):
    assert shown(read_reading(save(table, "r.csv"), SAMPLE)) == turns


def test_lines_are_those_that_the_edition_prints(save):
    text = Text(POEM, "verse", printed_numbers=(101, 102, 103, 104))
    assert shown(read_reading(save("103", "r.csv"), text)) == [(3, "")]


@pytest.mark.parametrize("marker", ["<VS>", "<vs> ", "<VS/>", "< VS >", "&lt;VS&gt;"])
def test_a_marked_text(save, marker):
    marked = POEM.replace('"Go', f'{marker}"Go').replace("The boats", "<VS Chorus>\nThe boats")
    reading = read_reading(save(marked.replace("\n", "\r\n")))
    assert reading.text.string == POEM
    assert reading.boundaries[1:] == (
        Boundary(POEM.index('"')),
        Boundary(POEM.index("The boats"), "Chorus"),
    )


@settings(max_examples=20)
@given(lines=st.sets(st.integers(2, 158), min_size=1, max_size=30))
def test_markers_find_their_lines_past_headings(lines, tmp_path_factory):
    rows = (bundled("corpora") / "sample.txt").read_text("utf-8").split("\n")
    verse, at = [SAMPLE.string[a:b] for a, b in SAMPLE.lines], 0
    for index, row in enumerate(rows):
        if at < len(verse) and row.strip() == verse[at]:
            at += 1
            rows[index] = "<VS>" * (at in lines) + row
    path = tmp_path_factory.mktemp("marked") / "marked.txt"
    path.write_text("\n".join(rows), "utf-8")
    assert [line for line, _ in shown(read_reading(path, SAMPLE))] == sorted(lines)


@pytest.mark.parametrize("name", ["r.csv", "r.json"])
def test_a_saved_reading_comes_back(tmp_path, name):
    turns = [
        Boundary(0, "=A"),
        Boundary(place_of(SAMPLE, start(13) + 8), "Zoë", 'a, "b"\nc', "high"),
    ]
    reading = reading_of(SAMPLE, "r", turns)
    assert read_reading(reading.save(tmp_path / name), SAMPLE) == reading


def test_agreement_of_the_kubla_khan_coders(need):
    need("kubla-khan-coders")
    coders = json.loads(fetch(entries()["kubla-khan-coders"]))["items"]["kublakhan"]
    text = Text("\n".join(["word"] * sum(next(iter(coders.values())))), "verse")
    cuts = {name: list(accumulate(sizes))[:-1] for name, sizes in coders.items()}
    panel = compare_readers(
        [reading_of(text, n, [Boundary(5 * c) for c in own]) for n, own in cuts.items()]
    )
    gaps = range(1, len(text.lines))
    task = AnnotationTask([(name, gap, gap in own) for name, own in cuts.items() for gap in gaps])
    assert len(coders) == 9
    assert panel.agreement[:3] == pytest.approx((task.avg_Ao(), task.kappa(), task.alpha()))
    majority = [gap for gap in gaps if sum(gap in own for own in cuts.values()) >= 5]
    assert panel.majority().breaks == majority
    assert len(panel.disagreements()) == sum(
        0 < sum(g in o for o in cuts.values()) < 9 for g in gaps
    )
    similar = [segeval.boundary_similarity(*pair) for pair in combinations(coders.values(), 2)]
    assert panel.boundary_similarity == pytest.approx(float(sum(similar) / 36))
    (first, second), ours = list(coders.values())[:2], panel.readings[0].score(panel.readings[1])
    assert ours.wd == pytest.approx(float(segeval.window_diff(second, first, window_size=ours.k)))


def test_labels_agree_export_and_train(tmp_path):
    found = list(workbench.find_repetitions(all=True, figure="anaphora", unit="line"))[:12]
    for reader in ("Ann", "Bo", "Cy"):
        file = LabelFile(tmp_path, SAMPLE, reader)
        for index, repetition in enumerate(found):
            is_odd = (reader, index) == ("Cy", 0)
            file.label(repetition, "garbage" if is_odd else ("designed", "accidental")[index % 2])
    panel = compare_readers(tmp_path, of="repetitions")
    assert panel.agreement.observed == pytest.approx(1 - 2 / 36)
    assert panel.disagreements()["labels"].tolist() == ["Ann: designed; Bo: designed; Cy: garbage"]
    assert "12 instances" in repr(workbench.train_classifier(tmp_path))
    root = etree.fromstring(labels_bytes(SAMPLE, "Cy", file.items()))
    assert [len(part) for part in root.findall("set")] == [5, 6, 1]
    members = root.xpath("set[@verdict='garbage']//line[@member]/text()")
    assert members == [SAMPLE.string[a:b] for a, b in found[0].spans]


@pytest.mark.parametrize("form", ["verse", "prose"])
def test_tei_gives_back_the_text_and_the_voices(tmp_path, form):
    text = paste(POEM.replace("quay", "<quay> & pier") + "\nThe boats are gone", form=form)
    turns = [Boundary(0, "Teller"), Boundary(text.string.index('"'), "Clerk <1>", "a note", "low")]
    path = report(reading_of(text, "Ann", turns)).save(tmp_path / "poem.xml")
    back = read_reading(path)
    assert back.text.string.split() == text.string.split()
    assert [(turn.voice) for turn in back.boundaries] == ["Teller", "Clerk <1>"]
    assert back.text.string[back.boundaries[1].offset :].startswith('"Go')
    assert form == "prose" or "boats" in "".join(etree.parse(path).xpath("//*[@ana]/text()"))


def test_publishing(run, save, tmp_path):
    table = save("line,voice,note\n13,<b>Zoë,$x$", "ann.csv")
    paths = run("report", "--reading", table, "--publish", "--out", tmp_path / "out").out.split()
    kinds = {path.rpartition(".")[2] for path in paths}
    assert kinds == {"html", "svg", "pdf", "png", "csv", "xml", "txt", "bib", "json"}
    page = html.parse(paths[0]).getroot()
    assert "<b>Zoë" in page.find_class("of-reading")[0].text_content()
    assert "method: recurring; detail: 0.5" in (
        tmp_path / "out/the-night-ferry-methods.txt"
    ).read_text("utf-8")


def test_the_projects_reading_is_where_its_passes_agree(need):
    need("waste-land")
    files = sorted((bundled("corpora") / "voices").glob("*pass*"))
    assert (
        compare_readers(files, "waste-land", tolerance=0).majority().boundaries
        == read_reading("waste-land").boundaries
    )


def test_a_class_folder_says_who_was_counted(save, tmp_path):
    def hand_in(name, reader, lines, text=SAMPLE):
        turns = [Boundary(text.lines[line - 1][0]) for line in lines]
        return reading_of(text, reader, turns).save(tmp_path / name)

    hand_in("ann.reading.json", "Ann", [13, 23, 31])
    hand_in("late/essay 2.json", "Bo", [13, 43])
    save("13\n23", "cy/reading.csv")
    save("13\n54", "di/reading.csv")
    before = compare_readers(tmp_path, SAMPLE)
    hand_in("ann.reading (1).json", "Ann", [13, 23, 31])
    save("13\n23", "cy/reading (1).csv")
    hand_in("ed.json", "Ed", [2], paste(POEM))
    save("Please mark by Friday.", "note.txt")
    report(before.readings[0]).publish(tmp_path / "published")
    after = compare_readers(tmp_path, SAMPLE)
    assert [r.reader for r in after.readings] == ["Ann", "Bo", "reading (cy)", "reading (di)"]
    assert after.agreement == before.agreement
    fates = after.files.set_index("file")["fate"]
    assert len(fates) == sum(p.is_file() and p.name[0] != "." for p in tmp_path.rglob("*"))
    assert "another text" in fates["ed.json"] and "the same reader as" in repr(after)


def test_near_misses_make_a_majority():
    words = [start(13), place_of(SAMPLE, SAMPLE.string.index(" ", start(13)))]
    words.append(place_of(SAMPLE, SAMPLE.string.index(" ", words[1])))
    readings = [
        reading_of(SAMPLE, name, [Boundary(at)]) for name, at in zip("abc", words, strict=True)
    ]
    panel = compare_readers(readings)
    assert (shown(panel.majority()), panel.majority().boundaries[1].offset) == (
        [(13, "")],
        start(13),
    )
    assert panel.disagreements().empty and panel.agreement.kappa < 0 < panel.boundary_similarity
    assert shown(compare_readers(readings, tolerance=0).majority()) == []


def test_a_table_says_which_columns_were_not_taken(save):
    table = save("Line,Character,Remarks,Theme\n13,Jean,chatty,food", "r.csv")
    reading = read_reading(table, SAMPLE)
    assert reading.boundaries[1] == Boundary(start(13), "Jean", "chatty")
    assert reading.notices[0].startswith("Columns not taken: 'theme'.")


def test_an_import_fills_blanks_and_keeps_both_where_it_differs(save, tmp_path):
    file = ReadingFile(tmp_path / "work", SAMPLE, "me")
    file.add(start(13))
    file.add(start(23))
    file.describe(start(23), "voice", "Tannoy")
    said = file.take(save("13,Jean,chatty,high\n23,Captain,loud\n31,Gull", "r.csv"))
    assert "1 filled in; 1 different from yours" in said and "1 new" in said
    assert [turn[1:4] for turn in file.reading().boundaries[1:3]] == [
        ("Jean", "chatty", "high"),
        ("Tannoy", "loud", ""),
    ]
    [key] = file.items().keys() - placed(file.items()).keys()
    file.settle(key, 0)
    assert (shown(file.reading())[1], file.reading().unplaced) == ((23, "Captain"), ())
    file.undo()
    assert (shown(file.reading())[1], len(file.reading().unplaced)) == ((23, "Tannoy"), 1)


EDITS = st.tuples(
    st.integers(0, 1),
    st.sampled_from(["look", "add", "note", "voice", "move", "delete", "label"]),
    st.sampled_from([13, 23, 31]),
)


@settings(max_examples=100)
@given(edits=st.lists(EDITS, max_size=14))
def test_no_interleaving_of_two_tabs_loses_what_one_has_not_seen(edits, tmp_path_factory):
    folder, instances = tmp_path_factory.mktemp("tabs"), list(workbench.find_repetitions())
    tabs = [(ReadingFile(folder, SAMPLE, "me"), LabelFile(folder, SAMPLE, "me")) for _ in "ab"]
    views = [[file.items() for file in tab] for tab in tabs]

    def said(files):
        items = [item for items in files for item in items.values()]
        words = {item.get(name) for item in items for name in ("note", "voice")} - {None, ""}
        return words | {(item["label"], str(item["spans"])) for item in items if "label" in item}

    for number, (who, what, line) in enumerate(edits):
        (reading, labels), at, new = tabs[who], start(line), set()
        before = [file.current() for file in tabs[who]]
        with suppress(WorkbenchError):
            if what in ("note", "voice") and str(at) in views[who][0]:
                new = {f"{what} {number}"}
                reading.describe(at, what, *new)
            elif what == "label":
                label, instance = ("designed", "accidental")[who], instances[line % 2]
                new = {(label, str([list(span) for span in instance.spans]))}
                labels.label(instance, label)
            elif what == "move":
                reading.move(at, start({13: 23, 23: 31, 31: 13}[line]))
            elif what in ("add", "delete"):
                getattr(reading, what)(at)
        after = [file.current() for file in tabs[who]]
        assert new <= said(after)
        assert said(before) - said(after) <= said(views[who])
        assert (
            placed(before[0]).keys() - placed(after[0]).keys() <= {str(at)} & views[who][0].keys()
        )
        views[who] = [file.items() for file in tabs[who]]


def test_undo_does_not_take_back_what_it_has_not_shown(tmp_path):
    stale, other = (ReadingFile(tmp_path, SAMPLE, "me") for _ in "ab")
    stale.add(start(13))
    other.add(start(23))
    with pytest.raises(WorkbenchError, match="another tab's"):
        stale.undo()
    assert shown(stale.reading()) == [(13, ""), (23, "")]
    stale.undo()
    assert shown(other.reading()) == [(13, "")]
