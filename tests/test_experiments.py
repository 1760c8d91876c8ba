import gzip

import nbformat
import numpy as np
import pandas as pd
import pytest
from conftest import lacking

from workbench import Text, read_reading
from workbench.evaluation.cases import Case
from workbench.experiments import instances, literature, running, trec, waste_land, weka
from workbench.experiments.article import Estimate
from workbench.experiments.greedy import removed_greedily

RECORD = "<DOC>\n<DOCNO>{}</DOCNO>\n<DOCHDR>\n</DOCHDR>\n<p>We ask it. We ask again. No.\n</DOC>\n"


def test_the_same_seed_gives_the_same_tables(run, need, tmp_path):
    need("waste-land")
    tables = []
    for number, seed in enumerate([1, 1, 2]):
        out = tmp_path / str(number)
        assert run("reproduce", "waste-land", "--out", out, "-p", "seed", seed).status == 0
        tables.append({path.name: path.read_bytes() for path in out.glob("waste-land/*.csv")})
    assert tables[0] == tables[1]
    assert tables[0]["table-2-full.csv"] != tables[2]["table-2-full.csv"]
    index = (out / "index.html").read_text("utf-8")
    assert all(name in index for name in [*tables[2], "waste-land.ipynb", "table-2-full.pdf"])
    assert "Does not hold" in index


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
    notebook = nbformat.read(running._notebook("trec"), 4)
    notebook.cells[2:] = [nbformat.v4.new_code_cell("share = 1 / seed")]
    nbformat.write(notebook, tmp_path / "broken.ipynb")
    monkeypatch.setattr(running, "_notebook", lambda name: str(tmp_path / "broken.ipynb"))
    result = run("reproduce", "trec", "--out", tmp_path)
    assert (result.status, "`share = 1 / seed`: ZeroDivisionError" in result.err) == (1, True)


@pytest.mark.parametrize(("low", "high", "verdict"), [(1, 3, True), (-1, 3, None), (-3, 0, False)])
def test_a_claim_is_decided_by_its_interval(low, high, verdict):
    assert Estimate((low + high) / 2, low, high).exceeds() is verdict


def test_greedy_removal_drops_the_feature_that_misleads():
    case, places = Case(Text("", "verse"), 100, [50], ["A", "B"]), np.arange(100)
    curves = np.array([height * np.exp(-abs(places - at)) for height, at in [(1, 50), (2, 42)]])
    assert removed_greedily([case], [curves], window=20) == [(1, 0.0)]


def test_abridging_drops_short_voices_and_joins_their_neighbours(save):
    long = "the tide is out and the boats are lying on the sand\n" * 3
    text = Text(f"{long}hush now\n{long}{long}".strip(), "verse")
    reading = read_reading(save("1,Ann\n4,Bo\n5,Ann\n8,Cy", "r.csv"), text)
    assert waste_land.abridged(reading)[1:] == (108, [72], ["Ann", "Cy"])


def test_whoever_holds_blog06_passes_its_path(need, save, monkeypatch):
    need("blogs")
    records = "".join(map(RECORD.format, range(30))).encode()
    folder = save(gzip.compress(records), "blog06/20051206/permalinks-000.gz").parents[1]
    monkeypatch.setattr(instances, "MOST_INSTANCES", 10)
    study = trec.Study([str(folder)], seed=0, out=str(folder.parent))
    assert "30 instances, of which 10 were drawn" in study.distributions()._repr_html_()
    bounds = pd.read_csv(study.folder / "bounds.csv")
    assert bounds["instances"].tolist()[:3] == [0, 30, 0]


def test_any_folder_stands_for_the_books(need, save):
    need("blogs", "literature")
    folder = save("Who paid? Who swept it? Who will be let in?", "books/hall.txt").parent
    study = literature.Study([str(folder)], seed=0, out="")
    assert set(study.corpus["source"]) == {"books/hall.txt"}
    assert "not of your texts" in study.rates()._repr_html_()


@pytest.mark.parametrize("name", weka.CLASSIFIERS)
def test_wekas_classifiers_learn_a_plain_rule(name):
    if weka.weka_jar() is None:
        lacking("Weka is not installed.")
    table = pd.DataFrame(1.0, index=range(40), columns=list(weka.NUMERIC))
    table = table.assign(category="article", width=[2, 6] * 20, target=[0.0, 1.0] * 20)
    assert weka.weka_scores(name, table, table.head(4)).round().tolist() == [0, 1, 0, 1]
