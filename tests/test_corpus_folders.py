"""A folder of tables over many runs: nothing is lost, doubled or dropped in silence."""

import shutil
import sqlite3
from concurrent.futures import BrokenExecutor
from pathlib import Path
from unittest.mock import Mock

import pandas as pd
import pytest
from lxml import html

from workbench import WorkbenchError, analyse_corpus, find_voices, read
from workbench.bundled import bundled
from workbench.corpus import workers
from workbench.readers.assemble import NOT_ENGLISH

POEM = read().string
pytestmark = pytest.mark.usefixtures("no_workers")


@pytest.fixture(autouse=True)
def poets(save, tmp_path, monkeypatch):
    """Two folders of one name, each with an ode."""
    monkeypatch.chdir(tmp_path)
    for number, name in enumerate(["keats/poems/ode", "keats/poems/urn", "shelley/poems/ode"]):
        save(POEM[400 * number : 400 * number + 600], f"{name}.txt")


def corpus_of(sources, out="out", **settings):
    return analyse_corpus(sources, out, progress=False, **settings)


def column(corpus, name):
    return corpus.documents.set_index("document")[name].dropna().to_dict()


def page_of(corpus):
    return html.fromstring(corpus.summary.read_text("utf-8"))


def said(corpus, words):
    """Whether the notices, which the terminal and the notebook show, and the page say something."""
    return words in " ".join(corpus.notices) and words in page_of(corpus).text_content()


def test_two_folders_of_one_name_are_both_kept(run):
    keats = corpus_of("keats/poems").documents
    result = run("corpus", "shelley/poems", "--out", "out")
    assert "also keep 2 documents" in result.err
    both = corpus_of(["shelley/poems", "keats/poems"])
    assert said(both, "Analysed 0 documents")
    assert both.documents["document"][2:].tolist() == ["shelley/poems/ode.txt"]
    pd.testing.assert_frame_equal(both.documents[:2], keats, check_dtype=False)


def test_a_row_of_metadata_describes_one_document(save):
    table = save("file,author\node,Keats", "about.csv")
    unclear = corpus_of(["keats/poems", "shelley/poems"], "together", metadata=table)
    assert (column(unclear, "author"), said(unclear, "more than one document")) == ({}, True)
    corpus_of("keats/poems", metadata=table)
    both = corpus_of("shelley/poems", metadata=save("file,author\node,Shelley", "about.csv"))
    assert column(both, "author") == {"poems/ode.txt": "Keats", "shelley/poems/ode.txt": "Shelley"}


@pytest.mark.parametrize("place", ["elsewhere/poems", "keats/odes"])
def test_moved_texts_are_followed(save, place):
    first = corpus_of("keats/poems", metadata=save("file,year\nurn,1819", "about.csv"))
    urn, repetitions = first.text("poems/urn.txt"), len(first.repetitions)
    shutil.move("keats/poems", place)
    with pytest.raises(WorkbenchError, match="run the corpus again on its new place"):
        first.text("poems/urn.txt")
    again, name = corpus_of(place), f"{Path(place).name}/urn.txt"
    assert said(again, "Analysed 0 documents") and said(again, "are now taken from")
    assert (len(again.documents), len(again.repetitions)) == (2, repetitions)
    assert {*again.repetitions["document"]} <= {*again.documents["document"]}
    assert (again.text(name), column(again, "year")) == (urn, {name: "1819"})


def test_texts_and_tables_may_move_together():
    urn = corpus_of("keats/poems", "keats/out").text("poems/urn.txt")
    shutil.move("keats", "shelley/keats")
    assert corpus_of([], "shelley/keats/out").text("poems/urn.txt") == urn


def test_tables_moved_beside_other_texts_do_not_take_them_for_their_own():
    corpus_of("keats/poems", "keats/out")
    shutil.move("keats/out", "shelley/out")
    shutil.rmtree("keats")
    assert len(corpus_of("shelley/poems", "shelley/out").documents) == 3


def test_a_deleted_text_is_dropped_aloud():
    corpus_of("keats/poems")
    Path("keats/poems/urn.txt").unlink()
    again = corpus_of("keats/poems")
    assert (len(again.documents), said(again, "Dropped 1 document")) == (1, True)


def test_a_document_whose_worker_died_is_tried_again(monkeypatch):
    with monkeypatch.context() as short_of_memory:
        short_of_memory.setattr(workers, "analyse_batch", Mock(side_effect=BrokenExecutor))
        assert {*corpus_of("keats/poems").documents["status"]} == {"failed"}
    assert corpus_of("keats/poems").documents["status"].tolist() == ["ok", "ok"]


def test_a_figure_that_was_not_sought_has_no_rate():
    corpus = corpus_of("keats/poems", figure="epanaphora")
    rated = corpus.compare().dropna()["measure"]
    assert {*rated} == {"intent", "epanaphora", "variety"}
    assert "epistrophe" not in page_of(corpus).text_content()


def test_metadata_is_kept_and_never_shadowed(save):
    first = corpus_of("keats/poems", metadata=save("File,Form\node,Pindaric\nurn,ode", "about.csv"))
    assert said(first, "'form' is 'given_form'")
    save(POEM[:500], "keats/poems/urn.txt")
    again = corpus_of("keats/poems")
    assert said(again, "Kept the metadata of an earlier run")
    assert {*column(again, "form").values()} == {"verse"}
    assert {*again.compare("Form").iloc[:, 0]} == {"Pindaric", "ode"}


def test_an_accent_has_one_spelling_and_an_empty_table_drops_nothing(save):
    table = save("file,author\node,Zoë\nurn,Zoe\u0308", "about.csv")
    assert {*column(corpus_of("keats/poems", metadata=table), "author").values()} == {"Zoë"}
    with pytest.raises(WorkbenchError, match="no rows"):
        corpus_of("keats/poems", metadata=save("file,author", "about.csv"))


def test_the_scholars_own_files_stay(save):
    own = [save("mine", f"out/{name}") for name in ("summary.html", "settings.json")]
    for _ in range(2):
        corpus = corpus_of("keats/poems")
        assert said(corpus, "Kept summary.html") and said(corpus, "Kept settings.json")
    assert [path.read_text() for path in own] == ["mine", "mine"]
    assert len([*Path("out").glob("s*.html")]) == len([*Path("out").glob("s*.json")]) == 2


def test_the_summary_has_the_sources_the_metadata_and_each_documents_notices(save):
    french = "Le ciel est par-dessus le toit de la maison, et la pluie tombe sur les quais. "
    save(french * 9, "keats/poems/pluie.txt")
    table = save("file,author\node,<b>Zoë\nurn,<b>Zoë", "about.csv")
    corpus = corpus_of("keats/poems", metadata=table)
    page = page_of(corpus)
    assert page.findtext(".//h1") == "Corpus: poems"
    assert said(corpus, f"poems/pluie.txt: {NOT_ENGLISH}")
    cells = page.xpath("//*[@aria-label='By author']//tr[td][1]/td/text()")
    name, documents, _, _, intent, chance, excess = cells
    own = corpus.documents[corpus.documents["author"] == name]
    for cell, key in ((chance, "chance"), (excess, "excess")):
        assert cell == f"{(own[key] * own['words']).sum() / own['words'].sum():.1f}"
    rate = corpus.compare("author").set_index(["author", "measure"]).loc[(name, "intent"), "rate"]
    assert (name, documents, intent) == ("<b>Zoë", "2", f"{rate:.1f}")


def test_the_tables_name_speakers(save, released):
    oath = '"We keep the boats. We keep the nets. We keep the names," said Mary.'
    save(f'The rain fell on.\n\n{oath}\n\n"Then nobody eats," said Warren.', "tale.txt")
    ours = corpus_of("tale.txt")
    assert column(ours, "speakers") == {"tale.txt": "Narrator; Mary; Warren"}
    assert {*ours.repetitions["speaker"]} == {"Mary"}
    assert ours.switches["speaker"].tolist() == ["Mary", "Narrator", "Warren", "Narrator"]
    edition = corpus_of("texts/play.txt", "plays", speakers="edition")
    assert edition.switches["speaker"].tolist() == ["Carter", "Warden"]


def test_each_part_is_a_document_with_its_own_row_or_its_volumes(save, run):
    whole = corpus_of("sample", "whole")
    file = save(Path(bundled("corpora"), "sample.txt").read_bytes(), "books/ferry.txt")
    save("", "books/empty.txt")
    table = save("file,author,mood\nferry,Ann,calm\nThe Bar,,rough", "about.csv")
    assert run("corpus", "books", "--out", "out", "--by-part", "--metadata", table).status == 0
    corpus, parts = corpus_of([]), {f"books/ferry.txt/{p.name}": p for p in read().divisions()}
    assert column(corpus, "author") == dict.fromkeys(parts, "Ann")
    assert [*column(corpus, "mood").values()] == ["calm", "rough", "calm", "calm"]
    assert [*column(corpus, "reason")] == ["books/empty.txt"]
    assert corpus.documents["words"].sum() == whole.documents["words"].sum()
    assert corpus.compare("part_of")["documents"].max() == 4
    for name, part in parts.items():
        text = read(file).part(part.name)
        assert corpus.text(name) == text
        offsets = corpus.switches.query("document == @name")["offset"].tolist()
        assert offsets == [switch.offset for switch in find_voices(text).switches]
        within = whole.switches["offset"].between(part.start, part.end)
        assert within.equals(whole.switches["part"] == part.name)
    file.write_bytes(file.read_bytes() + b"And one line more.")
    assert said(corpus_of("books", by_part=True), "Analysed 1 document ")
    with pytest.raises(WorkbenchError, match="other settings"):
        corpus_of("books")


@pytest.fixture
def released(tmp_path):
    shutil.copytree(Path(__file__).with_name("released"), tmp_path, dirs_exist_ok=True)


def test_a_released_folder_opens_whole(released):
    tables = ("documents", "switches", "repetitions")
    before = {name: pd.read_parquet(f"corpus/{name}.parquet") for name in tables}
    corpus = corpus_of([], "corpus")
    for name, table in before.items():
        kept = table.drop(columns="source", errors="ignore")
        pd.testing.assert_frame_equal(getattr(corpus, name)[list(kept)], kept)
    assert said(corpus, "Kept 2 documents as another version")
    assert corpus.text("texts/letter.txt") == read("texts/letter.txt")
    assert corpus.compare().query("measure == 'intent'")["rate"].tolist() == pytest.approx(
        before["documents"]["intent"].tolist(), abs=0.01
    )


def test_the_two_scales_of_intent_are_not_mixed(released, save):
    assert said(corpus_of([], "corpus"), "on the scale of an earlier version")
    save("They took the boats. They took the nets. They took the names.", "more/new.txt")
    corpus = corpus_of("more", "corpus")
    assert said(corpus, "left out of the summary and of comparisons")
    rates = corpus.compare().query("measure == 'intent'").set_index("document")["rate"]
    assert rates.dropna().index.tolist() == ["more/new.txt"]


def test_a_released_folder_resumes(released):
    resumed, fresh = corpus_of("texts", "corpus"), corpus_of("texts")
    assert said(resumed, "Redid 2 documents")
    for name in ("documents", "switches", "repetitions"):
        pd.testing.assert_frame_equal(getattr(resumed, name), getattr(fresh, name))
    assert said(corpus_of("texts", "corpus"), "Analysed 0 documents")


def snapshot(folder):
    return {path: path.stat().st_mtime_ns for path in [Path(folder), *Path(folder).rglob("*")]}


def test_opening_a_finished_corpus_writes_nothing_even_after_a_move(save):
    made = corpus_of("keats/poems", "keats/out", metadata=save("file,year\nurn,1819", "about.csv"))
    documents, urn = made.documents, made.text("poems/urn.txt")
    shutil.move("keats", "archive")
    Path("archive/out/.lock").unlink()
    before, opened = snapshot("archive"), corpus_of([], "archive/out")
    assert opened.documents.equals(documents) and opened.text("poems/urn.txt") == urn
    assert opened.summary == Path("archive/out/summary.html")
    with pytest.raises(WorkbenchError, match="other settings"):
        corpus_of([], "archive/out", form="prose")
    assert snapshot("archive") == before


def test_opening_a_corpus_whose_run_was_stopped_finishes_it(monkeypatch):
    corpus_of("keats/poems")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("workbench.corpus.run.write_summary", Mock(side_effect=KeyboardInterrupt))
        corpus_of("shelley/poems")
    assert "shelley/poems" in page_of(corpus_of([])).text_content()


def test_a_corpus_needs_no_locks_of_sqlite(monkeypatch):
    def connect(name, really=sqlite3.connect, **how):
        if how.get("uri"):
            return really(name, **how)
        raise sqlite3.OperationalError("database is locked")

    monkeypatch.setattr(sqlite3, "connect", connect)
    corpus_of("keats/poems", "out #1?")
    assert len(corpus_of([], "out #1?").documents) == 2
