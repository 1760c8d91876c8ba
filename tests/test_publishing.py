"""We replace only what we wrote for the same text and reader."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench import paste, read, read_reading, report
from workbench.display.outputs import write_set

POEM = read().string[:900]


@pytest.fixture(autouse=True)
def quick_figures(monkeypatch):
    monkeypatch.setattr("workbench.display.plots.figure_bytes", lambda *_, **__: b"a figure")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


def test_another_text_of_the_same_title_keeps_its_files(tmp_path, capsys):
    report(paste(POEM, title="Ode")).publish(tmp_path)
    first = contents(tmp_path)
    for _ in range(2):
        report(paste(POEM[300:], title="Ode")).publish(tmp_path)
        assert "Another text or reader" in capsys.readouterr().err
    assert first.items() < contents(tmp_path).items()
    assert len(contents(tmp_path)) == 2 * len(first)


def test_another_reader_keeps_their_files(save, tmp_path):
    text, out = paste(POEM, title="Ode"), tmp_path / "out"
    report(replace(read_reading(save("4\n9", "a.csv"), text), reader="Ann")).publish(out)
    first = contents(out)
    paths = report(replace(read_reading(save("6", "b.csv"), text), reader="Bo")).publish(out)
    assert first.items() < contents(out).items()
    assert all(path.name.startswith(("ode-bo-", "ode-reading-")) for path in paths)


def test_a_rerun_leaves_no_stale_file_but_one_that_was_edited(run, save, tmp_path):
    poem, out = save(POEM, "ode.txt"), tmp_path / "out"
    run("report", poem, "--out", out, "--publish")
    [methods] = out.glob("*methods.txt")
    methods.write_text("My own words.")
    save(POEM.replace("the", "teh", 1), "ode.txt")
    result = run("report", poem, "--out", out)
    assert {*contents(out)} == {"ode-report.html", methods.name}
    assert "Removed" in result.err and f"Kept {methods.name}" in result.err


def test_a_part_has_a_page_of_its_own(run, tmp_path):
    for part in ([], ["--part", "The Bar"], ["--part", "Landfall"]):
        assert run("report", "--out", tmp_path, *part).status == 0
    names = {"sample-report.html", "sample-the-bar-report.html", "sample-landfall-report.html"}
    assert {*contents(tmp_path)} == names


def test_results_go_beside_the_page_and_spare_a_table_of_the_scholars(save, tmp_path):
    own = save("mine", "switches.csv")
    page = report(paste(POEM)).save(tmp_path, results=True)
    assert (page.suffix, own.read_text()) == (".html", "mine")
    assert {"switches-new.csv", "switches.svg", "repetitions.csv"} < {*contents(tmp_path)}


NAMES = st.sampled_from(["a{}.txt", "b{}.txt", "c{}.txt"])


@given(st.lists(st.tuples(st.sampled_from(["Ann", "Bo", "by hand"]), st.sets(NAMES, min_size=1))))
def test_no_order_of_runs_and_edits_loses_anothers_file(steps):
    with TemporaryDirectory() as name:
        folder, held = Path(name), {}
        for step, (who, names) in enumerate(steps[:8]):
            files = {name: f"{who} {step} {name}" for name in sorted(names)}
            if who == "by hand":
                paths = [folder / name.format("") for name in files]
                for path, words in zip(paths, files.values(), strict=True):
                    path.write_text(words)
            else:
                held = {name: words for name, words in held.items() if not words.startswith(who)}
                paths = write_set(folder, files, [who]).paths
                assert held.keys().isdisjoint(path.name for path in paths)
            held |= {path.name: words for path, words in zip(paths, files.values(), strict=True)}
            assert {name: data.decode() for name, data in contents(folder).items()} == held
