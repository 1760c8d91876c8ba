"""What release 0.2 stored opens whole, and no key or column changes unless it is changed here.

That release wrote everything in ``released/version-2``. Its corpus was made in ``/tmp/scholar``.
Release 0.3 wrote the reading in ``released/version-3``.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest
from test_explorer import Hand

import workbench
from workbench import analyse_corpus, compare_readers, explore, read, read_reading
from workbench.annotations.reading import Reading

RELEASED = Path(__file__).with_name("released") / "version-2"
READING, LABELS = "the-weir.8daac7fd.a.reading.json", "the-weir.8daac7fd.a.labels.json"
NARRATOR, MARTIN, HALE = "Narrator", "Martin Reeve", "Miss Hale"
TURNS = [
    [0, NARRATOR, "", ""],
    [101, MARTIN, "", "high"],
    [118, NARRATOR, "", "high"],
    [131, MARTIN, "", "high"],
    [152, HALE, "", "high"],
    [173, NARRATOR, "", "high"],
    [184, HALE, "", "high"],
    [251, MARTIN, "", "high"],
    [285, NARRATOR, "", "high"],
    [425, HALE, "", "high"],
    [434, NARRATOR, "", "high"],
    [450, HALE, "", "high"],
    [483, MARTIN, "", "high"],
    [513, NARRATOR, "", "high"],
    [551, "Nora", "Her own thought,\nunspoken.", "medium"],
]
ATTRIBUTES = """ngram_min ngram_max ngram_median ngram_mean gap_min gap_max gap_median gap_mean
    length_min length_max length_median length_mean keyword category terminator verbatim
    length_spread even_lengths"""
CSV_COLUMNS = {
    "reading": "printed_line offset voice note confidence opens_with citation",
    "switches": """line printed_line offset token strength confidence rank voice citation opens_with
        what_changed speaker speaker_confidence speaker_evidence teller level marked""",
    "portraits": "voice passages share words features typical_lines",
    "repetitions": f"""line printed_line figure unit words ngram width score designed intentional
        prominence reasons against members start end place {ATTRIBUTES} variants""",
    "characters": """voice speeches words share first last most_to distinctive intent intent_low
        intent_high chance excess excess_low excess_high""",
    "speeches": "voice place words to answers opens_with start end teller level marked",
    "exchanges": "voice to speeches words answers",
}
CORPUS_COLUMNS = {
    "documents": """document status reason title part_of form speakers tellers notices source digest
        tokens words switches voices repetitions epanaphora epistrophe symploce anadiplosis refrain
        echo epizeuxis epanalepsis polyptoton polysyndeton antimetabole intent intent_low
        intent_high free_indirect chance excess excess_low excess_high""",
    "switches": """document part citation voice speaker teller confidence opens_with what_changed
        offset line level strength speaker_confidence marked""",
    "repetitions": """document part citation speaker teller figure unit words before members after
        reasons variants start end line level ngram width score designed prominence intentional""",
}
EVERY_RESULT = "format_version workbench_version title form text parts set_aside notices"
# For each result, the keys at each path. A list stands for its first item.
JSON_KEYS = {
    "parts": {
        "": f"{EVERY_RESULT} file",
        "parts": "title level start end name number is_work restarts",
    },
    "voices": {
        "": f"{EVERY_RESULT} settings switches segments tellings free_indirect voices cast",
        "settings": """method detail voices boundaries passages window spacing distance features
            without top sentiment vectors tagger""",
        "switches": """line printed_line offset token strength confidence rank voice citation
            reasons""",
        "segments": "start end voice speaker speaker_confidence teller level marked evidence",
        "tellings": "start end teller level confidence source evidence",
        "voices": "voice passages share words features lines",
        "cast": "name aliases gender",
    },
    "repetitions": {
        "": f"{EVERY_RESULT} settings intent intent_by_figure definitions repetitions",
        "settings": """units figures judge all min_score min_ngram max_ngram min_width max_width
            max_gap top""",
        "intent": "rate low high words chance excess excess_low excess_high",
        "intent_by_figure epanaphora": "rate low high words chance excess excess_low excess_high",
        "repetitions": """line printed_line figure unit words ngram width score designed intentional
            gaps citation place spans marks reasons against prominence prominent_for variants""",
    },
    "characters": {
        "": f"{EVERY_RESULT} settings characters exchanges",
        "settings": "reading",
        "characters": CSV_COLUMNS["characters"],
        "exchanges": CSV_COLUMNS["exchanges"],
    },
}
SINCE_VERSION_2 = ("tellings", "free_indirect")
STORED_FILE = "format version reader items waiting no_switch cast undo text"
STORED_TURN = "line voice note confidence anchor"
READING_KEYS = {
    "": f"{STORED_FILE} fitted tellers namesakes apart free_indirect",
    "text": "title sha256 characters source form string structure checksum",
    "items 551": STORED_TURN,
    "items 551 anchor": "prefix exact suffix",
    "no_switch 322": STORED_TURN,
}
SINCE_VERSION_3 = {"version": 4, "tellers": {}, "namesakes": {}, "apart": {}, "free_indirect": {}}
LABEL_KEYS = "label confirmed line figure unit words spans marks attributes anchor"


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED, tmp_path / "scholar"))


def stored(path):
    return json.loads(Path(path).read_bytes())


def keys_at(found, path):
    for key in path.split():
        found = found[key][0] if isinstance(found[key], list) else found[key]
    return set(found)


def turns_of(reading):
    return reading.to_frame()[["offset", "voice", "note", "confidence"]].to_numpy().tolist()


def results():
    text = read("story.txt")
    return {
        "voices": workbench.find_voices(text),
        "repetitions": workbench.find_repetitions(text),
        "characters": workbench.characters(read_reading(READING, text)),
    }


@pytest.mark.parametrize("text", ["story.txt", None])
def test_a_reading_opens_whole(text):
    reading = read_reading(READING, text)
    assert turns_of(reading) == TURNS
    assert (reading.reader, reading.no_switch, reading.unplaced) == ("a", (322,), ())
    assert [(each.name, each.aliases) for each in reading.cast] == [(MARTIN, ("Martin",))]


def test_the_explorer_finds_the_reading_and_the_labels():
    explorer = explore("story.txt", reader="a", folder=".")
    assert turns_of(explorer.reading) == TURNS
    assert explorer.labels[["label", "words"]].to_numpy().tolist() == [["designed", "i heard the"]]
    assert len(compare_readers(".", of="repetitions").labels) == 2


def test_a_readings_csv_opens_whole():
    assert turns_of(read_reading("results/reading.csv", "story.txt")) == TURNS


def test_published_tei_gives_back_every_turn():
    reading = read_reading("the-weir-marked.tei.xml", "story.txt")
    assert (reading.reader, turns_of(reading)) == ("a", TURNS)


def test_a_reading_is_stored_as_it_was():
    before, again = stored(READING), stored(read_reading(READING, "story.txt").save("again.json"))
    added = {key: again["text"][key] for key in ("structure", "checksum")}
    since_version_2 = {"fitted": False, "text": before["text"] | added}
    assert again == before | {"undo": []} | since_version_2 | SINCE_VERSION_3
    for path, keys in READING_KEYS.items():
        assert keys_at(again, path) == {*keys.split()}


def test_a_reading_of_version_3_opens_whole_and_can_be_undone():
    folder = shutil.copytree(RELEASED.with_name("version-3"), Path("later"))
    before, hand = stored(folder / READING), Hand(explore("story.txt", reader="a", folder=folder))
    reading = hand.explorer.reading
    turns = [[0, "", ""], [251, MARTIN, ""], [285, "", ""], [551, "Nora", "Her own thought"]]
    assert (before["version"], [turn[:3] for turn in turns_of(reading)]) == (3, turns)
    assert hand.explorer.voices.segment_at(101).voice == MARTIN
    again = stored(read_reading(folder / READING).save("again.json"))
    assert again == before | {"undo": []} | SINCE_VERSION_3
    hand.tab("Reading")
    for _ in before["undo"]:
        hand.send(key="u")
    assert hand.explorer.reading == Reading(reading.text, "a", reading.boundaries[:1])


def test_a_label_is_stored_as_it_was():
    hand = Hand(explore("story.txt", reader="a", folder="new"))
    hand.tab("Labels")
    hand.press("1 Matches: designed")
    for path in (LABELS, f"new/{LABELS}"):
        [(key, label)] = stored(path)["items"].items()
        assert key == "epanaphora sentence 184-213 214-231 232-249"
        assert (set(stored(path)), set(label)) == ({*STORED_FILE.split()}, {*LABEL_KEYS.split()})
        assert set(label["attributes"]) == {"width", *ATTRIBUTES.split()}


def test_the_explorer_remembers_the_reader_the_choices_and_the_fit():
    explorer = explore("explorer/texts/high-water.txt", folder="explorer")
    reading, text = explorer.reading, explorer.reading.text
    assert (reading.reader, [turn[0] for turn in turns_of(reading)]) == ("Ann Lee", [0, 122])
    assert (text.title, text.form_inferred, text.headings) == ("High Water", False, {})
    hand = Hand(explorer)
    hand.tab("Reading")
    assert hand.find("Fit the other switches to mine").value is True
    hand.set("Fit the other switches to mine", False)
    assert not explore("explorer/texts/high-water.txt", folder="explorer").reading.is_fitted


def test_a_report_of_that_release_is_known_for_our_own():
    reading = read_reading(READING, "story.txt")
    before = Path("report/the-weir-report.html").read_bytes()
    path = workbench.report(workbench.find_voices("story.txt", top=1), reading).save("report")
    assert (path.name, path.read_bytes() == before) == ("the-weir-report.html", False)
    record = stored("report/.workbench-files.json")
    assert (record["version"], [*record["sets"][0]]) == (1, ["owner", "label", "files"])


def test_the_columns_of_each_table():
    found = results()
    tables = {
        "reading": read_reading(READING).to_frame(),
        "switches": found["voices"].to_frame(),
        "portraits": found["voices"].portraits(),
        "repetitions": found["repetitions"].to_frame(),
        "characters": found["characters"].to_frame(),
        "speeches": found["characters"].speeches(),
        "exchanges": found["characters"].exchanges(),
    }
    for name, columns in CSV_COLUMNS.items():
        released = pd.read_csv(f"results/{name}.csv")
        assert list(tables[name]) == columns.split()
        assert set(released) <= set(columns.split())


def test_the_keys_of_each_result(run):
    found = {name: stored(result.save(f"{name}.json")) for name, result in results().items()}
    [found["parts"]] = run("parts", "story.txt", "--json").objects
    for name, paths in JSON_KEYS.items():
        for path, keys in paths.items():
            assert keys_at(found[name], path) == {*keys.split()}
            if path not in SINCE_VERSION_2:
                assert keys_at(stored(f"results/{name}.json"), path) <= {*keys.split()}


def test_a_corpus_opens_whole(no_workers):
    before = {name: pd.read_parquet(f"corpus/{name}.parquet") for name in CORPUS_COLUMNS}
    assert [len(table) for table in before.values()] == [2, 19, 2]
    corpus = analyse_corpus([], "corpus", progress=False)
    for name, table in before.items():
        # The texts have moved with the tables, and are found in their new place.
        kept = table.drop(columns="source", errors="ignore")
        pd.testing.assert_frame_equal(getattr(corpus, name)[list(kept)], kept)
    assert corpus.text("texts/story.txt") == read("texts/story.txt")
    assert set(corpus.compare("author")["author"]) == {"Anon", "Émile"}
    labels = corpus.plot("author").axes[0].get_yticklabels()
    assert [label.get_text() for label in labels] == ["Anon", "Émile"]
    assert corpus.summary.name == "summary.html"


def test_a_corpus_from_before_tellers_gets_them_when_its_texts_are_given_again(no_workers):
    kept = analyse_corpus([], "corpus", progress=False)
    assert kept.documents["tellers"].isna().all() and kept.switches["level"].isna().all()
    assert any("give their folders again" in notice for notice in kept.notices)
    redone = analyse_corpus("texts", "corpus", progress=False)
    assert redone.documents.set_index("document")["tellers"]["texts/story.txt"] == NARRATOR
    story = redone.switches.query("document == 'texts/story.txt'")
    assert set(story["teller"]) == set(redone.repetitions["teller"]) == {NARRATOR}
    assert story["level"].tolist() == [int(voice != NARRATOR) for voice in story["voice"]]


def test_a_corpus_resumes_with_its_metadata_and_no_doubled_row(no_workers, save):
    save("We asked for bread. We asked for coal.", "scholar/texts/third.txt")
    documents = analyse_corpus("texts", "corpus", progress=False).documents
    assert sorted(documents[["document", "author"]].fillna("").to_numpy().tolist()) == [
        ["texts/letter.txt", "Émile"],
        ["texts/story.txt", "Anon"],
        ["texts/third.txt", ""],
    ]


def test_the_columns_of_a_corpus(no_workers):
    corpus = analyse_corpus("texts", "fresh", progress=False)
    for name, columns in CORPUS_COLUMNS.items():
        assert list(getattr(corpus, name)) == columns.split()
    assert stored("fresh/settings.json") == {"format": 2, "version": workbench.__version__}
    for folder in ("corpus", "fresh"):
        with closing(sqlite3.connect(f"{folder}/ledger.sqlite")) as ledger:
            columns = {
                table: " ".join(row[1] for row in ledger.execute(f"PRAGMA table_info({table})"))
                for table in ("facts", "roots", "done")
            }
        assert columns == {
            "facts": "name value",
            "roots": "root name",
            "done": "document digest part source root version cells",
        }
