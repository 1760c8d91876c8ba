import gzip
import io
import os
import signal
import socket
import subprocess
import sys
import tarfile
import time
import zipfile
from contextlib import closing

import pandas as pd
import psutil
import pytest
from lxml import html

from workbench import WorkbenchError, analyse_corpus, find_repetitions, find_voices, read
from workbench.corpus import workers
from workbench.corpus.ledger import table_files
from workbench.datasets.documents import Document, documents_in
from workbench.version import __version__

POEM = read().string
TABLES = ("documents", "switches", "repetitions")
RECORD = (
    "<DOC>\n<DOCNO>{}</DOCNO>\n<DOCHDR>\n</DOCHDR>\n<html><p>We ask. We ask "
    "again.</p></html>\n</DOC>\n"
)


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def assert_same_tables(one, other):
    for table in TABLES:
        pd.testing.assert_frame_equal(
            *(pd.read_parquet(f / f"{table}.parquet") for f in (one, other))
        )


def wait_until(holds):
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def command(*arguments):
    return subprocess.Popen([sys.executable, "-m", *map(str, arguments)], stderr=subprocess.DEVNULL)


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    """Three batches, so that a run is caught half way, and the tables of an undisturbed one."""
    folder = tmp_path_factory.mktemp("many")
    (folder / "texts").mkdir()
    for number in range(60):
        (folder / "texts" / f"{number}.txt").write_text(POEM[number * 20 :][:600], "utf-8")
    analyse_corpus(folder / "texts", folder / "whole", jobs=2, progress=False)
    return folder / "texts", folder / "whole"


def test_every_kind_of_source(no_workers, run, save, tmp_path):
    save(POEM, "texts/<b>a.txt")
    save(b"", "texts/empty.txt")
    save(b"junk", "texts/.DS_Store")
    save(
        zipped({"../b.txt": POEM, "__MACOSX/._b.txt": "x", "in.zip": zipped({"c.txt": POEM})}),
        "texts/z.zip",
    )
    save(zipped({"d.txt": POEM})[:-30], "texts/cut.zip")
    save(
        gzip.compress((RECORD.format("B-1") * 2 + RECORD.format("B-2")[:-8]).encode()), "texts/t.gz"
    )
    with tarfile.open(tmp_path / "texts/e.tgz", "w:gz") as tar:
        tar.add(save(POEM, "e.txt"), "deep/e.txt")
    (tmp_path / "texts/loop").symlink_to(tmp_path / "texts")
    table = save(
        "File;Author;Title\n<B>A;Zoë;One\nz.zip/b.txt;Bo;\nlost.txt;Cy;", "texts/about.csv"
    )
    result = run(
        "corpus",
        tmp_path / "texts",
        table.with_name("z.zip"),
        "--out",
        tmp_path / "texts/out",
        "--metadata",
        table,
        "--jobs",
        1,
    )
    documents = pd.read_parquet(tmp_path / "texts/out/documents.parquet").set_index("document")
    assert documents["status"].to_dict() == {
        "texts/<b>a.txt": "ok",
        "texts/cut.zip": "failed",
        "texts/e.tgz/deep/e.txt": "ok",
        "texts/empty.txt": "failed",
        "texts/t/B-1": "ok",
        "texts/t/B-1 (2)": "ok",
        "texts/t/B-2": "failed",
        "z.zip/b.txt": "ok",
        "z.zip/in.zip/c.txt": "ok",
    }
    assert documents["author"].dropna().to_dict() == {"texts/<b>a.txt": "Zoë", "z.zip/b.txt": "Bo"}
    assert "empty" in documents.loc["texts/empty.txt", "reason"]
    assert (result.status, "'lost.txt'" in result.err) == (0, True)
    assert "texts/<b>a.txt" in html.parse(result.out.strip()).getroot().text_content()


def test_tables_hold_what_the_single_calls_find(no_workers, save, tmp_path):
    save(POEM, "texts/a.txt")
    save("Rain. Rain.", "texts/b.txt")
    dates = save("file,date\na.txt,May 1922\nb.txt,1 851", "dates.csv")
    corpus = analyse_corpus(tmp_path / "texts", tmp_path / "out", metadata=dates, method="curve")
    switches, found = (
        find_voices(method="curve").switches,
        find_repetitions(tmp_path / "texts/a.txt"),
    )
    assert corpus.switches["offset"].tolist() == [switch.offset for switch in switches]
    assert "too short" in corpus.documents["notices"][1]
    rates = corpus.compare("decade").set_index(["decade", "measure"])
    assert set(rates.index.get_level_values("decade")) == {"1850s", "1920s"}
    assert rates.loc[("1920s", "intent"), ["rate", "low", "high"]].tolist() == pytest.approx(
        found.intent[:3]
    )
    assert set(corpus.concordance("Pray")["words"]) == {r.words for r in found if "pray" in r.words}
    assert corpus.text("texts/a.txt").string == POEM
    with pytest.raises(WorkbenchError, match="by must be one of"):
        corpus.compare("author")


def test_changes_are_noticed(no_workers, save, tmp_path):
    texts, out = save(POEM, "texts/a.txt").parent, tmp_path / "out"
    save(POEM[:900], "texts/b.txt")
    analyse_corpus(texts, out, jobs=1)
    with pytest.raises(WorkbenchError, match="detail: the default, not 0"):
        analyse_corpus(texts, out, detail=0.9)
    save(POEM[900:], "texts/b.txt")
    table = save("file,genre\na,ode", "about.csv")
    again = analyse_corpus(texts, out, metadata=table, detail=0.5, jobs=1)
    assert again.notices == ("Analysed 1 document in this run.",)
    assert_same_tables(
        out, analyse_corpus(texts, tmp_path / "fresh", metadata=table, jobs=1).folder
    )


@pytest.mark.parametrize(
    "flags", [["--method", "guess"], ["--jobs", 0], ["--encoding", "runes"], ["no-such-folder"]]
)
def test_bad_settings_stop_the_run_before_it_starts(run, tmp_path, flags):
    result = run("corpus", "--out", tmp_path / "out", "sample", *flags)
    assert (result.status, len(result.err.splitlines()), (tmp_path / "out").exists()) == (
        2,
        1,
        False,
    )


def test_packing_has_a_limit(save):
    packed = POEM.encode()
    for _ in range(4):
        packed = gzip.compress(packed)
    [document] = documents_in([save(packed, "a.txt.gz.gz.gz.gz")])
    assert "more than 3 deep" in document.fault


def test_a_killed_run_resumes(many, tmp_path):
    texts, whole = many
    running = command("workbench", "corpus", texts, "--out", tmp_path, "--jobs", 1)
    wait_until(lambda: table_files(tmp_path, "documents"))
    children = psutil.Process(running.pid).children(recursive=True)
    running.kill()
    running.wait()
    assert len(pd.read_parquet(tmp_path / "documents.parquet")) < 60
    wait_until(lambda: not any(c.is_running() and c.status() != "zombie" for c in children))
    (tmp_path / "switches.parquet/part-0000099.parquet").write_bytes(b"cut short")
    assert_same_tables(analyse_corpus(texts, tmp_path).folder, whole)


def test_a_worker_ends_with_its_run_though_its_own_parent_lives():
    """So it is on Windows, where a process is never given a new parent."""
    waiting = "import sys; print(flush=True); sys.stdin.read()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", waiting], **pipes) as run:
        watching = f"from workbench.corpus.workers import _die_with as d; d({run.pid}); {waiting}"
        with subprocess.Popen([sys.executable, "-c", watching], **pipes) as worker:
            assert worker.stdout.readline()
            run.kill()
            assert worker.wait(60) == 1


class Fatal(bytes):
    """Bytes that end the process which unpickles them."""

    def __reduce__(self):
        return os._exit, (1,)


def test_a_document_that_kills_its_worker_is_recorded():
    batch = [
        (name, Document(name, name, data)) for name, data in {"a": Fatal(), "b": b"Rain."}.items()
    ]
    cores = workers.Cores(1)
    found = list(workers.analyse_batches(cores, [batch, batch[1:]], {"version": __version__}))
    cores.close()
    assert [rows["documents"][0]["status"] for _, rows in found] == ["failed", "ok", "ok"]


def test_dask_gives_the_same_tables_when_a_worker_is_killed(many, tmp_path):
    from distributed import Client

    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address, local = f"tcp://127.0.0.1:{port}", ["--host", "127.0.0.1", "--no-dashboard"]
    cluster = [
        command("dask", "scheduler", "--port", port, "--dashboard-address", "127.0.0.1:0", *local)
    ]
    cluster += [
        command("dask", "worker", address, "--nthreads", 1, "--no-nanny", *local) for _ in "ab"
    ]
    try:
        with Client(address, timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            running = command(
                "workbench", "corpus", many[0], "--out", tmp_path, "--scheduler", address
            )
            wait_until(lambda: all(client.processing().values()))
            cluster[1].send_signal(signal.SIGKILL)
            assert running.wait(120) == 0
            assert len(client.nthreads()) == 1
    finally:
        for process in cluster:
            process.kill()
            process.wait()
    assert_same_tables(tmp_path, many[1])


def test_a_run_whose_last_dask_worker_dies_says_so(monkeypatch, capsys):
    from distributed import LocalCluster

    monkeypatch.setattr(workers, "_PATIENCE", 0.5)
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with LocalCluster(n_workers=1, processes=False, **local) as cluster:

        def batches():
            cluster.scale(0)
            wait_until(lambda: not cluster.scheduler.workers)
            yield [("a", Document("a", "a", b"Rain."))]

        with (
            closing(workers.Cluster(cluster.scheduler_address)) as pool,
            pytest.raises(WorkbenchError, match="no workers; what is done is kept"),
        ):
            list(workers.analyse_batches(pool, batches(), {"version": __version__}))
    assert "has no workers; waiting" in capsys.readouterr().err


def test_a_renamed_file_counts_once_and_another_folders_are_kept(no_workers, save, tmp_path):
    out, old = tmp_path / "out", save(POEM[:300], "texts/a.txt")
    analyse_corpus([old.parent, save(POEM[:400], "other/b.txt").parent], out, jobs=1)
    old.rename(old.with_name("c.txt"))
    again = analyse_corpus(old.parent, out, jobs=1)
    assert sorted(again.documents["document"]) == ["other/b.txt", "texts/c.txt"]
    assert "texts/a.txt" not in set(again.repetitions["document"])


def test_code_backups_and_earlier_tables_are_not_texts(no_workers, save, tmp_path):
    for name in ("a.txt", "a.txt~", "page_files/a.js"):
        save(POEM[:300], f"texts/{name}")
    texts = tmp_path / "texts"
    analyse_corpus(texts, texts / "first", jobs=1)
    documents = analyse_corpus(texts, texts / "second", jobs=1).documents
    assert documents[["document", "status"]].to_numpy().tolist() == [
        ["texts/a.txt", "ok"],
        ["texts/page_files/a.js", "failed"],
    ]
