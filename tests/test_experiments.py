import gzip
import json
import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from conftest import lacking

from notebooks.experiments.experiment_helpers.article import Article
from notebooks.experiments.experiment_helpers.baselines import papers_baselines
from notebooks.experiments.experiment_helpers.cases import Case, case_of, token_starts
from notebooks.experiments.experiment_helpers.charts import bar_chart
from notebooks.experiments.experiment_helpers.instances import CATEGORIES, NUMERIC, instances_in
from notebooks.experiments.experiment_helpers.trials import Trial
from notebooks.experiments.experiment_helpers.views import Mark, Page, View
from notebooks.experiments.experiment_helpers.weka import WEKAS, by_weka, has_weka
from workbench import Text, WorkbenchError, documents, find_voices, read, reproduce
from workbench.epanaphora import instance_attributes
from workbench.metrics import Estimate
from workbench.parameters import find_experiment_helpers
from workbench.repetition import classifiers

RECORD = "<DOC>\n<DOCNO>{}</DOCNO>\n<DOCHDR>\n</DOCHDR>\n<p>We ask it. We ask again. No.\n</DOC>\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["wasteland"], "not 'wasteland'"),
        (["-p", "sed", 1], "did you mean 'seed'"),
        (["waste-land", "-p", "window", "wide"], "must be a whole number"),
    ],
)
def test_a_bad_name_or_parameter_stops_the_run(run, tmp_path, arguments, message):
    result = run("reproduce", *arguments, "--out", tmp_path)
    assert (result.status, message in result.err, "Traceback" in result.err) == (2, True, False)


def test_a_failed_cell_is_named(run, monkeypatch, tmp_path):
    notebook = nbformat.read(reproduce._notebook("trec"), 4)
    notebook.cells[2:] = [nbformat.v4.new_code_cell("share = 1 / seed")]
    nbformat.write(notebook, tmp_path / "broken.ipynb")
    monkeypatch.setattr(reproduce, "_notebook", lambda name: tmp_path / "broken.ipynb")
    result = run("reproduce", "trec", "--out", tmp_path)
    assert (result.status, "`share = 1 / seed`: ZeroDivisionError" in result.err) == (1, True)


def cells(name, *holding, **given):
    """Run a notebook's first three code cells, with some values given, and then those named."""
    notebook = nbformat.read(reproduce._notebook(name), 4)
    parameters, imports, opening, *rest = (
        c.source for c in notebook.cells if c.cell_type == "code"
    )
    chosen = [next(cell for cell in rest if words in cell) for words in holding]
    exec(parameters, namespace := {})
    namespace.update(given)
    for cell in (imports, opening, *chosen):
        exec(cell, namespace)
    return namespace


def test_a_run_in_braces_with_another_kernel_installed(run, need, save, tmp_path, monkeypatch):
    need("waste-land")
    other = {"argv": ["false"], "display_name": "Another Python", "language": "python"}
    save(json.dumps(other), "jupyter/kernels/python3/kernel.json")
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    out = tmp_path / "res{2026}"
    assert run("reproduce", "waste-land", "--out", out).status == 0
    index, tables = (out / "index.html").read_text("utf-8"), [*out.glob("waste-land/*.csv")]
    assert all(
        name in index for name in ["table-2-full.pdf", "WindowDiff", *(t.name for t in tables)]
    )
    assert (out / "experiment_helpers/article.py").is_file()
    claims = pd.read_csv(out / "waste-land/claims.csv").set_index("claim")["verdict"]
    scores = pd.read_csv(out / "waste-land/table-2-full.csv").set_index("configuration")
    ours = scores.loc["All without dynamic, GI"]
    assert ours["WD_low"] < ours["paper_WD"] < ours["WD_high"]
    assert (
        claims["Our run, on the full text: the curve's WD is as low as the paper's"] == "Undecided"
    )
    assert claims["Our question, on the full text: the curve beats layout alone"] == "Does not hold"
    assert claims["Our question, on the full text: recurring voices beat the curve"] == "Not tested"
    assert 'src="waste-land/view.html"' in index and "did not run to its end" not in index


def test_the_view_and_the_verdicts_follow_the_window(need):
    need("waste-land")
    steps = ("reference =", "def switches", "view =", "systems =", "def scored", "def compare_")
    run = cells("waste-land", *steps, window=75)
    [page], found = run["view"].pages, find_voices("waste-land", method="curve", window=75)
    assert page.curve == pytest.approx(found.curve, nan_ok=True)
    peaks = [mark.spans[0][0] for mark in page.marks if mark.kind == "peak"]
    assert (peaks, run["view"].settings["window"]) == ([s.offset for s in found.switches], 75)
    run["compare_figures"]("full", run["full"], 75, {run["PLAIN"]: np.ones((20, 3))})
    assert {verdict for verdict, _ in run["article"]._claims.values()} == {"Not tested"}


@pytest.mark.browser
@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_view_is_linked_to_its_text_and_shows_it_as_text(browser, has_scripts):
    text = Text("\n\n".join([read().string, "<b>𝔘 {{ 1 }}</b> the end"]), "verse")
    end, length = text.string.index("the end"), len(token_starts(text))
    marks = [Mark([(end, end + 3)], "<i>last</i>", "<u>note</u>")]
    page = browser.new_page(java_script_enabled=has_scripts)
    page.set_content(View("<s>", [Page("<em>", text, marks, np.arange(length))], {}).html())
    marked = page.get_by_title("<u>note</u>")
    assert (marked.inner_text(), page.locator("i, u, s, em, .text b").count()) == ("the", 0)
    box = page.locator(".text").bounding_box()
    assert marked.bounding_box()["y"] > box["y"] + box["height"]
    page.locator(".curve a").last.click()
    assert 0 < marked.bounding_box()["y"] < box["y"] + box["height"]
    page.close()


def test_a_charts_numbers_are_in_what_nbval_compares(monkeypatch):
    shown = []
    monkeypatch.setattr(f"{Article.__module__}.display", lambda output, raw: shown.append(output))
    for counts in ([1, 2], [1, 2], [2, 1], [1, 2.1]):
        Article("methods", "").figure("bars", bar_chart({"a": pd.DataFrame({"n": counts})}, "n"))
    first, same, *others = (re.search('data-numbers="(.*?)"', o["text/html"])[1] for o in shown)
    assert first == same and len({first, *others}) == 3


def test_a_run_whose_kernel_died_is_not_listed_as_whole(run, monkeypatch, tmp_path):
    notebook = nbformat.read(reproduce._notebook("trec"), 4)
    notebook.cells[2:] = [nbformat.v4.new_code_cell("import os; os._exit(1)")]
    nbformat.write(notebook, tmp_path / "dying.ipynb")
    monkeypatch.setattr(reproduce, "_notebook", lambda name: tmp_path / "dying.ipynb")
    assert run("reproduce", "trec", "--out", tmp_path).status == 1
    assert "did not run to its end" in (tmp_path / "index.html").read_text("utf-8")


def test_reproduce_keeps_a_helper_that_was_edited(tmp_path):
    assert reproduce.copy_helpers(tmp_path) == []
    (edited := tmp_path / "experiment_helpers/charts.py").write_text("mine")
    [notice] = reproduce.copy_helpers(tmp_path)
    assert (edited.read_text(), "Kept charts.py" in notice) == ("mine", True)


def test_the_helpers_name_the_attributes_that_a_classifier_takes():
    assert (NUMERIC, CATEGORIES) == (classifiers.NUMERIC, instance_attributes.CATEGORIES)


def test_a_label_that_fits_no_instance_stops_the_run(monkeypatch):
    labels = {"sample": {((3, 9), (10, 20)): {}}}
    monkeypatch.setattr(f"{instances_in.__module__}._labels", lambda: labels)
    with pytest.raises(WorkbenchError, match="offset 3 no longer fits 'sample'"):
        instances_in(["sample"])


def test_the_same_seed_gives_the_same_baselines():
    case = Case(Text("", "verse"), 900, [300, 500], ["A", "B", "C"])
    first, again, other = (str(papers_baselines(case, 50, seed)) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("low", "high", "verdicts"),
    [(1, 3, [True, False, False]), (-1, 3, [None, None, None]), (-3, -1, [False, True, False])],
)
def test_a_claim_is_decided_by_its_interval(low, high, verdicts):
    estimate = Estimate((low + high) / 2, low, high)
    assert [estimate.above(0), estimate.below(0), estimate.equals(0)] == verdicts


def test_a_trial_by_hand():
    rows = pd.DataFrame({"section": [*"aabbc"], "weight": [1, 1, 1, 1, 3]})
    trial = Trial(rows, [1, 1, 0, 0, 0], [0.9, 0.4, 0.6, 0.4, 0.1], weighted=True)
    found = trial.summary(draws=20)
    expected = {"precision": 1 / 2, "recall": 1 / 2, "FP_rate": 1 / 5, "ROC_area": 8.5 / 10}
    assert {name: found[name] for name in expected} == pytest.approx(expected)


def test_greedy_removal_scores_what_the_curve_then_gives():
    mixes = [case_of(read(), [(read().lines[n][0], str(n)) for n in (0, 12, 22, 30, 42, 53)])]
    run = cells("artificial-poems", "def switches", "own_curves =", "while len", mixes=mixes)
    assert list(run["removed"].values()) == sorted(run["removed"].values(), reverse=True)
    kept = run["switches"](mixes[0], without=run["removed"])
    assert sum(run["errors"](mixes[0], kept)) == pytest.approx(min(run["removed"].values()))


def test_abridging_drops_short_voices_and_joins_their_neighbours(save):
    long = "The tide is out and the boats are lying on the sand\n" * 3
    text, reading = save(f"{long}Hush now\n{long}{long}"), save("1,Ann\n4,Bo\n5,Ann\n8,Cy", "r.csv")
    run = cells("waste-land", "reference =", "is_kept =", text=str(text), reading=str(reading))
    assert run["abridged"][1:] == (108, [72], ["Ann", "Cy"])


def test_abridging_drops_a_long_passage_that_is_not_english(save):
    english = "The tide is out and the boats are lying on the sand\n" * 3
    german = "Das Wasser steigt und unsere Boote liegen noch am Strand\n" * 3
    text, reading = save(english + german + english), save("1,Ann\n4,Bo\n7,Cy", "r.csv")
    run = cells("waste-land", "reference =", "is_kept =", text=str(text), reading=str(reading))
    assert run["abridged"].voices == ["Ann", "Cy"]


@pytest.fixture
def small_catalogue(need, monkeypatch):
    """A few texts for each group. The notebooks' stored outputs are of the whole groups."""
    need("blogs", "literature")
    few = {"blogs": ["mnmlist", "ewt-test"], "literature": ["laura-secord", "ryerson-memorial"]}

    def some_documents(sources):
        return documents([name for source in sources for name in few.get(source, [source])])

    monkeypatch.setattr("workbench.documents", some_documents)


def test_whoever_holds_blog06_passes_its_path(small_catalogue, save, monkeypatch):
    records = "".join(map(RECORD.format, range(30))).encode()
    folder = save(gzip.compress(records), "blog06/20051206/permalinks-000.gz").parents[1]
    find_experiment_helpers()
    monkeypatch.setattr("experiment_helpers.instances.MOST_INSTANCES", 10)
    run = cells("trec", "labelled, read =", "def totals", "at_least =", blogs=str(folder))
    assert "30 instances, of which 10 were drawn" in run["read"]
    assert run["bounds"]["instances"].tolist()[:3] == [0, 30, 0]


def test_any_folder_stands_for_the_books(small_catalogue, save):
    folder = save("Who paid? Who swept it? Who will be let in?", "books/hall.txt").parent
    run = cells("literature", "def ruled", "def special", "rates =", texts=str(folder))
    assert run["rates"]["instances"].tolist() == [1, 0, 0, 0, 0, 0]
    assert "not of your texts" in run["note"]


def test_wekas_classifiers_learn_a_plain_rule():
    table = pd.DataFrame(1.0, index=range(40), columns=list(NUMERIC))
    table = table.assign(category="article", width=[2, 6] * 20, target=[0.0, 1.0] * 20)
    if not has_weka():
        lacking("Weka is not installed.")
    for name in WEKAS:
        assert by_weka(name, table, table.head(4)).round().tolist() == [0, 1, 0, 1]
