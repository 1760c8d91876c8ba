"""What a scholar sees of free indirect discourse, and does with it. The model is stood in for."""

import json
import random
import re

import pandas as pd
import pytest
from accessibility import serious_faults
from lxml import etree, html
from test_corrections import merge, rename
from test_corrections import no_figures as no_figures
from test_corrections import opened as opened

from workbench import (
    WorkbenchError,
    analyse_corpus,
    compare_readers,
    find_voices,
    new_reading,
    paste,
    read,
    read_reading,
    report,
)
from workbench.text.segments import Clue, Segment

LATE, FOOL = "How late he always was!", "Was he to wait all night, like a fool?"
RAIN, BOAT = "It would rain, of course.", "The boat came in."
STORY = f"""Chapter 1

Mary stood on the quay. {LATE} {RAIN}

"Go home," said Mary.

"Not yet," said Tom.

Chapter 2

Tom lit his pipe. {FOOL} {BOAT}

"Come along," said Mary.

"I am coming," said Tom.
"""
FOUND = [(LATE, "Mary"), (FOOL, "Tom")]
TEI = {"t": "http://www.tei-c.org/ns/1.0"}


@pytest.fixture(autouse=True)
def model(monkeypatch):
    def found(tokens, *_):
        for (words, name), chance in zip(FOUND, (0.6, 0.8), strict=True):
            if (at := tokens.text.string.find(words)) >= 0:
                clues = (Clue("its opening", (at, at + 3)),)
                yield Segment(at, at + len(words), name, "free indirect", 0.9, clues, chance=chance)

    where = "workbench.voices.methods.recurring.free_indirect_by_work"
    monkeypatch.setattr(where, lambda *given: list(found(*given)))


@pytest.fixture
def text():
    return paste(STORY, form="prose", title="The Quay")


def layer(voices):
    return [(voices.text.string[p.start : p.end], p.voice) for p in voices.free_indirect]


def marks(reading):
    string = reading.text.string
    return [(string[p.start : p.end], p.voice, p.is_removed) for p in reading.free_indirect]


def click(hand, words):
    hand.send(place=hand.explorer.voices.text.string.index(words))


def drag(hand, words):
    at = hand.explorer.voices.text.string.index(words)
    hand.send(passage=[at, at + len(words)])


def test_the_json_the_terminal_and_the_tables(run, save, text):
    [found] = run("voices", save(STORY), "--json").objects
    at = found["text"].index(LATE)
    assert found["free_indirect"][0] == {
        **{"start": at, "end": at + len(LATE), "chance": 0.6, "character": "Mary"},
        "character_confidence": 0.9,
        "evidence": [{"phrase": "its opening", "span": [at, at + 3]}],
    }
    assert "2 passages (Tom 1, Mary 1), 35% of the narration" in run("voices", save(STORY)).out
    voices = find_voices(text)
    first = voices.free_indirect_passages().iloc[0]
    assert (first["place"], first["evidence"]) == ("Chapter 1, paragraph 1", "its opening (“How”)")
    shares = voices.free_indirect_by_part()
    assert list(shares) == ["narration_words", "everybody", "Tom", "Mary"]
    assert shares.to_numpy().tolist() == [[19, 5 / 19, 0, 5 / 19], [21, 9 / 21, 9 / 21, 0]]


def test_a_bar_is_solid_for_likely_passages_and_the_scholars(text, monkeypatch):
    monkeypatch.setattr("workbench.api.voice_results.LIKELY", 0.8)
    voices = find_voices(text, reading=new_reading(text).with_free_indirect("It would", "Mary"))
    everybody, tom, mary = (
        [[bar.get_height() for bar in bars] for bars in axes.containers]
        for axes in voices.plot_free_indirect().axes
    )
    assert everybody == [[7 / 19, 9 / 21], [2 / 19, 9 / 21]]
    assert (tom, mary) == ([[0, 9 / 21]] * 2, [[7 / 19, 0], [2 / 19, 0]])
    assert "(Mary 2, Tom 1)" in report(voices).methods


def test_a_corpus_has_each_documents_share(save, tmp_path, no_workers):
    analyse_corpus([save(STORY)], tmp_path / "out")
    assert pd.read_parquet(tmp_path / "out/documents.parquet")["free_indirect"].tolist() == [
        14 / 40
    ]


@pytest.mark.parametrize("method", ["recurring", "curve"])
def test_a_text_without_any_says_nothing(method):
    voices = find_voices("sample", method=method)
    assert (voices.to_dict()["free_indirect"], len(voices.free_indirect_passages())) == ([], 0)
    assert not voices.free_indirect_by_part()["everybody"].any()
    assert len(voices.plot_free_indirect().axes) == 1
    assert "ree indirect" not in str(voices) + report(voices).methods


def test_a_passage_is_given_by_words_citation_segment_or_offsets(text):
    blank, found = new_reading(text), find_voices(text).free_indirect
    mine = blank.with_free_indirect("it would rain of course", "mary").without_free_indirect(
        found[1]
    )
    mine = mine.with_free_indirect((found[0].start + 10, found[0].end - 2))
    assert layer(find_voices(text, reading=mine)) == [
        ("How late", "Mary"),
        ("he always was!", None),
        (RAIN, "Mary"),
    ]
    cited = blank.with_free_indirect("Chapter 2, paragraph 1", "Tom")
    assert marks(cited) == [(f"Tom lit his pipe. {FOOL} {BOAT}", "Tom", False)]
    for where in ("said Mary", "no such words", (9, 3), (0, 10**6), None, 99, "", (22, 24)):
        with pytest.raises(WorkbenchError):
            blank.with_free_indirect(where)


@pytest.mark.parametrize("seed", range(6))
def test_each_word_has_the_last_mark_on_it_also_from_a_file(seed, text, tmp_path):
    rng, words = random.Random(seed), [word.span() for word in re.finditer(r"\w+", text.string)]

    def heard(voices):
        passages = voices.free_indirect
        return [[p.voice for p in passages if p.start <= at < p.end] for at, _ in words]

    expected, mine = heard(find_voices(text)), new_reading(text, "Jo")
    for _ in range(8):
        first, name = rng.randrange(len(words)), rng.choice(["Mary", "Ida", None, False])
        last = min(first + rng.randrange(15), len(words) - 1)
        span = words[first][0], words[last][1]
        is_removed = name is False
        mine = (
            mine.without_free_indirect(span) if is_removed else mine.with_free_indirect(span, name)
        )
        expected[first : last + 1] = [[] if is_removed else [name]] * (last + 1 - first)
    assert heard(find_voices(text, reading=mine)) == expected
    assert read_reading(mine.save(tmp_path / "jo.json")) == mine
    tei = report(mine).save(tmp_path / "jo.xml")
    assert heard(find_voices(text, reading=read_reading(tei, text))) == expected


def test_tei_nests_it_in_the_narration_and_changes_no_speaker(text, tmp_path, monkeypatch):
    mine = new_reading(text, "Jo").with_free_indirect(f"{RAIN} Go home", "Ida")
    root = etree.parse(path := report(mine).save(tmp_path / "with.xml"))
    said = root.xpath("//t:said/t:said[@direct='false']", namespaces=TEI)
    assert ["".join(each.itertext()) for each in said] == [LATE, RAIN, '"Go home,"', FOOL]
    assert [each.get("cert") or each.get("resp") for each in said] == [
        "0.60",
        *["#reader"] * 2,
        "0.80",
    ]
    pointers = {p for each in root.xpath("//@who|//@ana|//@corresp|//@resp") for p in each.split()}
    assert pointers <= {f"#{each}" for each in root.xpath("//@xml:id")}
    monkeypatch.setattr("workbench.voices.methods.recurring.free_indirect_by_work", lambda *_: [])
    without = read(report(text).save(tmp_path / "without.xml"))
    assert (read(path).string, read(path).speakers) == (without.string, without.speakers)


def test_marks_follow_a_changed_text_or_wait(opened):
    hand = opened(STORY, "Evidence")
    for words in ("Mary stood", RAIN, BOAT):
        click(hand, words)
        hand.set("Whose", "Mary")
    click(hand, FOOL)
    hand.press("Unmark")
    changed = STORY.replace("Mary stood", "Night fell. Mary stood").replace(
        "all night", "up all night"
    )
    changed = changed.replace(RAIN, f"{RAIN} A gull rose.").replace(BOAT, "Rooks were heard.")
    hand = opened(changed, "Reading")
    assert marks(hand.explorer.reading) == [
        ("Mary stood on the quay.", "Mary", False),
        (RAIN, "Mary", False),
        ("Was he to wait up all night, like a fool?", "", True),
    ]
    assert "3 of 4 passages carried over; 1 needs you" in hand.sees()
    assert "free indirect discourse · Mary" in hand.sees()
    click(hand, "Rooks")
    hand.press("Place it here")
    assert "do not begin there" in hand.explorer.error


def test_the_explorer_explains_lists_and_corrects(opened):
    hand = opened(STORY, "Find")
    for kind, first in (("Free indirect", FOOL), ("Free indirect, in order", LATE)):
        hand.set("List", kind)
        assert re.search(f"{LATE}|{re.escape(FOOL)}", hand.sees())[0] == first
    click(hand, "always")
    assert (
        "Mary, with confidence 0.90. The chance that a reader would mark it is 0.60" in hand.sees()
    )
    assert ("its opening" in hand.sees(), "Readers disagree" in hand.sees()) == (True, True)
    states, switches = [FOUND], hand.explorer.voices.to_frame()

    def gives(*expected):
        assert (hand.explorer.error, layer(hand.explorer.voices)) == ("", [*expected])
        assert len(hand.explorer._linked.voices["indirect"]) == len(expected)
        states.append([*expected])

    hand.set("Whose", "tom")
    gives((LATE, "Tom"), (FOOL, "Tom"))
    drag(hand, "like a foo")
    hand.press("Unmark")
    gives((LATE, "Tom"), ("Was he to wait all night,", "Tom"))
    click(hand, "came in")
    hand.send(key="f")
    gives(*states[-1], (BOAT, None))
    assert hand.explorer.voices.to_frame().equals(switches)
    for label, passed in (("Undo", states[-2::-1]), ("Redo", states[1:])):
        for state in passed:
            hand.press(label)
            assert layer(hand.explorer.voices) == state
    hand.press("Redo")
    assert hand.explorer.error == "There is nothing to redo."
    hand.press("Keep all")
    assert {p.source for p in hand.explorer.voices.free_indirect} == {"scholar"}


def test_passages_follow_the_cast(opened):
    hand = opened(STORY, "Evidence")
    for words in (RAIN, BOAT):
        click(hand, words)
        hand.set("Whose", "Mary")
    hand.tab("Cast")

    def names():
        return [name for _, name in layer(hand.explorer.voices)]

    rename(hand, "Mary", "Mrs. Lee")
    assert names() == ["Mrs. Lee", "Mrs. Lee", "Tom", "Mrs. Lee"]
    hand.send(key="u")
    merge(hand, "Mary", "Tom")
    assert names() == ["Tom"] * 4
    hand.set("Is not", "Mary")
    hand.press("Split")
    assert names() == ["Mary", "Mary", "Tom", "Mary"]
    hand.set("Character", "Mary")
    click(hand, "Tom lit")
    hand.set("Is", "Young Mary")
    hand.press("Split there")
    assert names() == ["Mary", "Mary", "Tom", "Young Mary"]


def test_somebody_who_never_speaks_is_in_the_cast(opened, monkeypatch):
    monkeypatch.setitem(globals(), "FOUND", [(LATE, "Ida"), (FOOL, "Ida")])
    hand = opened(STORY, "Evidence")
    click(hand, RAIN)
    hand.set("Whose", "ida")
    assert "new character" not in hand.sees()
    click(hand, BOAT)
    hand.set("Whose", "Old Tom")
    assert "Old Tom (Tom?) is a new character" in hand.sees()
    hand.tab("Cast")
    assert ("Ida (0, 3 free indirect)", "Ida") in hand.find("Character").options

    def gives(*names):
        assert (hand.explorer.error, *(n for _, n in layer(hand.explorer.voices))) == ("", *names)
        hand.send(key="u")
        assert [n for _, n in layer(hand.explorer.voices)] == ["Ida", "Ida", "Ida", "Old Tom"]

    rename(hand, "Mary", "Ida")
    assert "taken already" in hand.explorer.error
    rename(hand, "Ida", "Eve")
    gives("Eve", "Eve", "Eve", "Old Tom")
    merge(hand, "Ida", "Mary")
    gives("Mary", "Mary", "Mary", "Old Tom")
    merge(hand, "Old Tom", "Tom")
    gives("Ida", "Ida", "Ida", "Tom")
    hand.set("Character", "Ida")
    click(hand, "Tom lit")
    hand.set("Is", "Eve")
    hand.press("Split there")
    gives("Ida", "Ida", "Eve", "Old Tom")


def test_an_import_never_overwrites_a_passage(opened, tmp_path):
    hand = opened(STORY, "Evidence")
    click(hand, RAIN)
    hand.set("Whose", "Mary")
    other = new_reading(hand.explorer.voices.text).with_free_indirect("of course", "Tom")
    other = other.with_free_indirect(BOAT, "Tom").save(tmp_path / "other.json")
    hand.tab("Reading")
    hand.upload("Import", "other.json", other.read_bytes())
    assert marks(hand.explorer.reading) == [(RAIN, "Mary", False), (BOAT, "Tom", False)]
    hand.press("Use this version")
    assert layer(hand.explorer.voices)[1:3] == [("It would rain,", "Mary"), ("of course.", "Tom")]


def test_a_damaged_mark_is_refused(text, tmp_path):
    path = new_reading(text).with_free_indirect(RAIN).save(tmp_path / "jo.json")
    stored = json.loads(path.read_bytes())
    next(iter(stored["free_indirect"].values()))["words"] = 3
    path.write_text(json.dumps(stored))
    with pytest.raises(WorkbenchError, match="damaged"):
        read_reading(path)


def test_a_class_is_compared_by_clause_where_it_has_read(text, tmp_path):
    said = {"al": {LATE: "Mary", RAIN: "Mary"}, "bo": {LATE: "Tom", RAIN: "Mary"}}
    for reader, passages in (said | {"cy": {LATE: "Mary"}, "di": {}}).items():
        reading = new_reading(text, reader)
        for words, name in passages.items():
            reading = reading.with_free_indirect(words, name)
        reading.save(tmp_path / f"{reader}.json")
    readers = compare_readers(tmp_path, of="free-indirect")
    assert readers.files["fate"][3] == "left out: it has no mark of free indirect discourse"
    # Chapter 1 has six clauses of narration. Two of the three pairs differ on the two of RAIN.
    assert readers.agreement[::3] == (pytest.approx(1 - 4 / 18), 6)
    assert readers.character_agreement[::3] == (pytest.approx((2 / 3 + 1 + 0) / 3), 3)
    assert readers.disagreements()[["marked_by", "readers"]].to_numpy().tolist() == [
        [3, "al: Mary; bo: Tom; cy: Mary"],
        [2, "al: Mary; bo: Mary"],
    ]
    assert marks(readers.majority()) == [(f"{LATE} {RAIN}", "Mary", False)]


def test_the_page_and_its_files(text, tmp_path):
    page = report(new_reading(text).with_free_indirect(RAIN, "<b>Ida</b>"))
    root = html.fromstring(page.html)
    assert [e.text_content() for e in root.xpath("//*[@data-of]")] == [LATE, RAIN, FOOL]
    assert root.xpath("//@data-name") == ["≈Mary", "≈<b>Ida</b>", "≈Tom"]
    again = report(new_reading(text).with_free_indirect(RAIN, "Mary").with_free_indirect(BOAT))
    assert html.fromstring(again.html).xpath("//@data-name") == ["≈Mary", "≈", "≈Tom", "≈?"]
    assert "Austen Said" in root.get_element_by_id("key").text_content()
    names = {path.name for path in page.publish(tmp_path)}
    assert {"the-quay-free-indirect-table.csv", "the-quay-free-indirect-by-part-table.csv"} < names


@pytest.mark.browser
def test_a_click_on_the_page_shows_the_evidence(text, page):
    page.set_content(report(text).html)
    page.locator("[data-of]").first.click()
    shown = page.evaluate("getComputedStyle(document.activeElement, '::after').content")
    assert "chance 0.60; Mary’s with confidence 0.90: its opening (“How”)" in shown
    assert serious_faults(page) == []
