"""How tellers reach the user: flags, tables, the page, figures, TEI and characters."""

import shlex
from pathlib import Path

import pandas as pd
import pytest
from lxml import etree, html

import workbench
from workbench import WorkbenchError, characters, explore, find_voices, paste, read, report

STORY = Path(__file__).with_name("the-keeper.txt")
TELLERS = {"Garth": "1-5", "Hester": "2-4", "Jonas": "3"}
FLAGS = ["--teller", "Garth:1-5", "--teller", "Hester:2-4", "--teller", "Jonas:3"]
TEI = {"t": "http://www.tei-c.org/ns/1.0"}
ONE_TELLER = '"Go home," said Mary.\n\n"No," said Tom, and he sat down on the wall.'


@pytest.fixture(scope="module")
def voices():
    return find_voices(STORY, tellers=TELLERS)


def test_json_gives_each_segment_its_teller_and_level(run):
    [found] = run("voices", STORY, *FLAGS, "--json").objects
    text = found["text"]

    def at(words):
        [segment] = [s for s in found["segments"] if s["start"] <= text.index(words) < s["end"]]
        return segment["voice"], segment["teller"], segment["level"]

    assert at("I came to the island") == at("I left by") == ("Garth", "Garth", 0)
    assert at("Then sit down") == ("Hester", "Garth", 1)
    assert at("I took the matches") == ("Hester", "Hester", 1)
    assert at("As sure as") == ("Jonas", "Jonas", 3)
    starts = [0, *map(text.index, ["I was nineteen", "I was mate"])]
    ends = [len(text), *map(text.index, ["The kettle had", "I took the matches"])]
    keys = ("teller", "start", "end", "level", "confidence")
    assert [tuple(map(each.get, keys)) for each in found["tellings"]] == list(
        zip(TELLERS, starts, ends, [0, 1, 2], [1, 1, 1], strict=True)
    )


def test_the_terminal_lists_who_tells_which_parts(run):
    blocks = run("voices", STORY, *FLAGS).out.split("\n\n")
    [listed] = [block for block in blocks if block.startswith("Teller")]
    assert [" ".join(line.split()) for line in listed.splitlines()] == [
        "Teller Within Share Tells",  # 166, 163 and 118 of 447 tokens
        "Garth 37% Chapter 1; Chapter 5",
        "Hester Garth 36% Chapter 2; Chapter 4",
        "Jonas Hester 26% Chapter 3",
    ]


def test_a_text_without_parts_is_listed_by_paragraph():
    text = paste(read(STORY).string, form="prose")
    listed = str(find_voices(text, tellers={"Hester": "paragraphs 6-18"}))
    assert "paragraphs 1 to 5; 19 to 21" in listed and "paragraphs 6 to 18" in listed


@pytest.mark.parametrize("given", ["Hester", "Hester:", ":2", "Hester:9", "Hester:4-2"])
def test_a_bad_teller_gets_one_sentence(run, given):
    result = run("voices", STORY, "--teller", given)
    assert (result.status, result.out, len(result.err.splitlines())) == (2, "", 1)


def test_the_table_of_tellings(voices):
    assert voices.who_tells()[["teller", "level", "first", "last"]].to_numpy().tolist() == [
        ["Garth", 0, "Chapter 1, paragraph 1", "Chapter 5, paragraph 3"],
        ["Hester", 1, "Chapter 2, paragraph 1", "Chapter 4, paragraph 3"],
        ["Jonas", 2, "Chapter 3, paragraph 1", "Chapter 3, paragraph 5"],
    ]
    switches = voices.to_frame().set_index("citation")[["teller", "level"]]
    assert switches.loc["Chapter 4, paragraph 1"].tolist() == ["Hester", 1]


def test_one_teller_is_shown_nowhere_but_in_the_opening_sentence():
    found = find_voices(paste(ONE_TELLER, form="prose"))
    page = html.fromstring(report(found).html).find(".//main")
    for shown in (str(found), page.text_content(), report(found).methods):
        assert "tell" not in shown.replace("Who tells", "", 1).lower()
    assert len(found.plot().axes) == 2


def test_the_page_says_where_the_telling_changes_hands(voices):
    page = html.fromstring(report(voices).html)
    handovers = page.find_class("handover")
    said = [each.text_content().partition(" (")[0] for each in handovers]
    assert said == [
        "Garth tells",
        "Hester tells, within Garth",
        "Jonas tells, within Hester",
        "Hester tells again, within Garth",
        "Garth tells again",
    ]
    rows = [each.xpath("following-sibling::div[1]/@id")[0] for each in handovers]
    assert rows == ["line-1", "line-6", "line-11", "line-16", "line-19"]
    assert {link[1:] for link in page.xpath("//a/@href")} <= {*page.xpath("//@id")}


def test_the_figure_has_a_named_band_for_each_level(voices):
    _, bands, _ = voices.plot().axes
    assert [(t.get_text(), t.get_position()[1]) for t in bands.texts] == [
        ("Garth", 0),
        ("Hester", 1),
        ("Jonas", 2),
    ]
    fills = [band.get_facecolor()[:3] for band in bands.patches]
    assert len({*fills}) == 3 and all(red == green == blue for red, green, blue in fills)
    first = voices.tokens.starts.tolist().index(voices.text.string.index("I was mate"))
    assert bands.patches[2].get_x() == first


def test_the_legend_of_many_tellers_stays_within_the_figure():
    tellers = {
        f"Lady Winterbourne {name}": f"paragraph {n}" for n, name in enumerate("ABCDEFGHJK", 1)
    }
    figure = find_voices(paste(read(STORY).string, form="prose"), tellers=tellers).plot()
    figure.draw_without_rendering()
    [legend] = figure.legends
    assert "told by the rest" in [label.get_text() for label in legend.get_texts()]
    assert legend.get_window_extent().x0 >= 0


def test_the_published_command_gives_the_tellers_again(run, save, tmp_path, monkeypatch):
    monkeypatch.setattr("workbench.display.plots.figure_bytes", lambda *_, **__: b"a figure")
    monkeypatch.chdir(tmp_path)
    reading = workbench.read_reading(save("line,voice\n#2,Hester", "ann.csv"), STORY)
    page = report(reading, tellers={"Hester": ["2", 4], "Old Jonas": 3})
    page.publish(".")
    command = shlex.split(page.methods.split("`")[-2])
    assert command[-6:] == [
        word for each in ("Hester:2", "Hester:4", "Old Jonas:3") for word in ("--teller", each)
    ]
    assert run(*command[1:], "--publish", "--out", "again").status == 0
    first, again = (pd.read_csv(*Path(f).glob("*tellings-table.csv")) for f in (".", "again"))
    assert "Old Jonas" in first["teller"].tolist()
    pd.testing.assert_frame_equal(first, again)


def test_tei_carries_tellings_and_gives_back_the_speakers(voices, tmp_path):
    root = etree.parse(path := report(voices).save(tmp_path / "story.xml"))
    names = {
        f"#{person.xpath('@xml:id')[0]}": person[0].text
        for person in root.iterfind(".//t:person", TEI)
    }
    spans = root.iterfind("t:standOff/t:spanGrp[@type='tellings']/t:span", TEI)
    assert [(names[s.get("corresp")], s.get("n"), s.get("from"), s.get("to")) for s in spans] == [
        ("Garth", "0", "#line-1", "#line-21"),
        ("Hester", "1", "#line-6", "#line-18"),
        ("Jonas", "2", "#line-11", "#line-15"),
    ]
    again = find_voices(path, speakers="edition")
    assert again.text.string == voices.text.string
    assert [(s.start, s.voice, s.kind) for s in again.segments] == [
        (s.start, s.voice, s.kind) for s in voices.segments
    ]


def test_tei_gives_back_a_teller_of_few_tags_and_an_unnamed_speech(save, tmp_path):
    talk = '"Go on," said Ann.\n\n"I will," said Tom.\n\n' * 6
    tale = 'I kept the light for eleven years.\n\n"Who is there?" said Rook.\n\n"Nobody."'
    text = paste(talk + tale, form="prose")
    given = {"tellers": {"Jonas": "paragraphs 13-15"}, "passages": {"unnamed": 15}}
    path = report(find_voices(text, **given)).save(tmp_path / "tale.xml")
    assert [(s.voice, s.kind) for s in find_voices(path, speakers="edition").segments[-4:]] == [
        *(("Jonas", "narration"), ("Rook", "speech")),
        *(("Jonas", "narration"), ("unnamed", "unknown")),
    ]


def test_characters_keep_telling_apart_from_talking():
    cast = characters(STORY, tellers=TELLERS)
    assert {*cast.tellers} == {f"{name} (narrating)" for name in TELLERS}
    words = cast.to_frame().set_index("voice")["words"]
    # "Leave the can there, Hester", "I will carry…", "As sure as…" and "You will tell nobody…"
    assert words["Jonas"] == 5 + 9 + 7 + 5
    assert cast.by_part()["Jonas (narrating)"].astype(bool).tolist() == [0, 0, 1, 0, 0]
    pd.testing.assert_frame_equal(
        cast.words("Jonas (narrating)"),
        cast.words("Jonas (narrating)", against=["Garth (narrating)", "Hester (narrating)"]),
    )
    lanes = {label.get_text() for label in cast.plot().axes[0].get_yticklabels()}
    assert lanes > {*cast.tellers}


def test_nobody_in_a_tale_answers_its_listeners():
    text = paste(read(STORY).string, form="prose")
    tellers = {"Garth": "paragraphs 1-21", "Hester": "paragraphs 6-18", "Jonas": "paragraphs 11-15"}
    speeches = (
        characters(text, tellers=tellers, rename={"Jonas": "Keeper"}).speeches().dropna(subset="to")
    )
    assert {*speeches[["teller", "voice", "to"]].itertuples(index=False, name=None)} == {
        *(("Garth", "Hester", "Garth"), ("Garth", "Garth", "Hester")),
        *(("Hester", "Keeper", "Hester"), ("Hester", "Hester", "Keeper")),
        *(("Keeper", "Captain Rook", "Keeper"), ("Keeper", "Keeper", "Captain Rook")),
    }


def test_tellers_cannot_be_added_to_what_is_found_already(voices):
    for call in (report, characters):
        with pytest.raises(WorkbenchError, match="to find_voices"):
            call(voices, tellers=TELLERS)


def test_the_explorer_takes_tellers_and_refuses_bad_ones(tmp_path):
    assert explore(STORY, folder=tmp_path, tellers=TELLERS).voices.tellers == [*TELLERS]
    with pytest.raises(WorkbenchError, match="9"):
        explore(STORY, folder=tmp_path, tellers={"Hester": "9"})
