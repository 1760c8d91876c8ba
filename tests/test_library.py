import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpydoc.validate import validate

import workbench
from tools.write_reference import PAGE, public_functions, reference
from workbench import Text, WorkbenchError, curve, epanaphora, features, metrics, paste, read


@pytest.mark.parametrize("name", ["sample", "waste-land"])
def test_the_defaults_give_the_switches_of_the_curve(need, name):
    need(name)
    change, voices = (
        curve.change(features.windows(name)),
        workbench.find_voices(name, method="curve"),
    )
    assert np.array_equal(change, voices.curve, equal_nan=True)
    found = features.tokens(name).iloc[curve.peaks(change)]
    assert [*found[["start", "line"]].itertuples(name=None)] == [
        (switch.token, switch.offset, switch.line) for switch in voices.switches
    ]


def test_windows_are_rolling_means_of_the_tokens():
    values, windows = features.per_token("sample"), features.windows("sample", 30)
    assert (len(values), list(values)) == (len(features.tokens("sample")), list(windows))
    rolled = values.rolling(30, min_periods=1).mean()[29:].drop(columns="type-token-ratio")
    assert windows[list(rolled)].to_numpy() == pytest.approx(rolled.to_numpy(), abs=1e-4)


def test_tokens_point_into_the_text():
    text, table = read(), features.tokens("sample")
    assert [text.string[a:b] for a, b in table[["start", "end"]].to_numpy()] == list(table["word"])
    assert list(table["line"]) == [text.line_at(start) for start in table["start"]]


def test_a_part_is_measured_as_if_it_stood_alone():
    parts, chosen = ["Rain, rain and I\nGo home", "We wait\nFor the boats"], "surface"
    table = features.by_part(paste(f"I.\n\n{parts[0]}\n\nII.\n\n{parts[1]}"), chosen)
    assert table["type-token-ratio"].tolist() == pytest.approx([5 / 6, 1])
    for row, part in zip(table["word-length"], parts, strict=True):
        assert row == features.by_part(Text(part, "verse"), "word-length").iloc[0, 0]


def test_two_features_of_one_name_are_both_kept():
    table = features.per_token(paste("I go"), [lambda word: len(word), lambda word: word == "I"])
    assert table.to_numpy().tolist() == [[1, 1], [2, 0]]


@pytest.mark.parametrize("unit", ["sentence", "line", "clause"])
@pytest.mark.parametrize("rules", ["5.1.4", "5.2.1", "5.3"])
def test_the_thesiss_steps_give_what_find_repetitions_does(unit, rules):
    text = paste(read().string + "\n\nWe sail, and we row, and we drown.\nTwo kegs. Two kegs.")
    found = epanaphora.detect(text, unit)
    described = epanaphora.attributes(text, found)
    kept = epanaphora.constraints(described, rules)
    stepwise = {
        tuple(spans): (kept[row], *described.loc[row].drop("list"))
        for row, spans in found["spans"].items()
    }
    whole = workbench.find_repetitions(text, unit=unit, figure="epanaphora", all=True, judge=rules)
    assert stepwise == {tuple(r.spans): (r.intentional, *r.attributes) for r in whole} != {}


def test_chosen_rows_keep_their_index_and_none_is_no_error():
    found = epanaphora.detect("sample", "line")
    for rows in (found.query("width > 2"), found.head(0)):
        assert epanaphora.constraints(epanaphora.attributes("sample", rows)).index.equals(
            rows.index
        )


def test_a_reading_scores_a_list_of_lines(save):
    reading = workbench.read_reading(save("8\n12\n30", "mine.csv"), "sample")
    assert reading.score([8, 12, 30]).wd == reading.score("1, 8, 12, 30").wd == 0
    tokens = features.tokens("sample")
    firsts = tokens["line"].searchsorted([8, 12, 30])
    assert reading.score([8, 12], k=9) == metrics.score_breaks(firsts, firsts[:2], len(tokens), 9)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: features.windows("sample", 0), "window must be a whole number"),
        (lambda: features.windows(paste("Rain falls"), 50), "too short"),
        (lambda: features.per_token("sample", "nuons"), "did you mean 'nouns'"),
        (lambda: curve.change(features.per_token("sample")), "Column 1 of windows has gaps"),
        (lambda: curve.change(features.tokens("sample")), "must hold numbers"),
        (lambda: curve.change(np.ones((20, 3)), 50), "51 rows"),
        (lambda: curve.peaks(np.ones((9, 2))), "a column of numbers"),
        (lambda: epanaphora.detect(Text("Rain.", "prose"), "line"), "sentence, clause"),
        (lambda: epanaphora.attributes(paste("Rain."), epanaphora.detect("sample")), "not found"),
        (lambda: epanaphora.constraints(pd.DataFrame()), "that attributes"),
        (lambda: metrics.windowdiff(8, [12], 100), "a list of token numbers"),
        (lambda: metrics.bcubed("ab", "abc"), "one length"),
        (lambda: metrics.rate_estimate(["a"], 100), "a list of counts"),
        (lambda: metrics.rate_estimate([1, 1, 1], 100, [0.5, 1]), "for all or for each"),
        (lambda: metrics.rate_estimate([1, 1], 0), "words must be a whole number of 1"),
        (lambda: metrics.rate_estimate([-1, 1], 100), "0 or more"),
        (lambda: metrics.rate_estimate([1, 1], 100, [0.5, 3]), "from 0 to 1"),
        (lambda: features.Resources(sentiment="so-cal"), "sentiment takes what lexicon"),
        (lambda: features.Resources(vectors="mine.npz"), "vectors takes what build_vectors"),
        (lambda: workbench.find_voices(tagger="treetagger"), "tagger takes a function"),
        (lambda: workbench.save(pd.DataFrame(), "table.png"), "a table as .csv"),
        (lambda: workbench.catalogue_file("wasteland"), "did you mean 'waste-land'"),
    ],
)
def test_a_slip_gets_a_sentence(slip, message):
    with pytest.raises(WorkbenchError, match=message):
        slip()


@pytest.mark.parametrize("name", ["curve", "epanaphora", "features", "metrics"])
def test_each_module_loads_without_the_others(name):
    code = f"import sys; from workbench import {name}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    others = {"curve", "epanaphora", "features", "metrics", "voices"} - {name}
    assert not {f"workbench.{other}" for other in others} & {*loaded}


def test_reading_plain_text_loads_no_library_of_another_format():
    code = "import sys, workbench; workbench.read('sample'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"lxml", "pypdfium2", "pylatexenc", "markdown_it", "pooch", "pandas"}.isdisjoint(loaded)


OUR_OWN = {
    "features.quotations",
    "metrics.Estimate",
    "parameters.check_parameters",
    "parameters.find_experiment_helpers",
}


@pytest.mark.parametrize("name", public_functions())
def test_a_public_function_describes_each_parameter_and_has_an_example(name):
    report = validate(f"workbench.{name}")
    assert not {"PR01", "PR02", "EX01"} & {code for code, _ in report["errors"]}
    # A call of a public module names its source, if it has one: a section of the papers, or a name.
    if "." in name and name not in OUR_OWN:
        assert re.search("section|Burrows|Efron|Feuer", report["docstring"])


def test_the_reference_page_is_up_to_date():
    assert PAGE.read_text("utf-8") == reference(), "Run: python -m tools.write_reference"


def test_a_saved_table_holds_no_formula(tmp_path):
    path = workbench.save(pd.DataFrame({"words": ["=1+1", "café"]}), tmp_path / "table.csv")
    assert path.read_bytes() == "\ufeffwords\r\n'=1+1\r\ncafé\r\n".encode()


def test_a_saved_table_keeps_the_names_of_its_rows(tmp_path):
    table = features.by_part(paste("I.\n\nI wait\n\nII.\n\nRain falls"), "first-person")
    saved = workbench.save(table, tmp_path / "parts.csv").read_text("utf-8-sig")
    assert saved.split() == ["part,first-person", "I.,0.5", "II.,0"]
    some_rows = pd.DataFrame({"n": [4, 5, 6]}).iloc[[2, 0]]
    assert workbench.save(some_rows, tmp_path / "n.csv").read_text("utf-8-sig") == "n\n6\n4\n"


def test_a_bad_document_fails_only_when_it_is_read(save):
    folder = save("Rain falls on the quay.", "texts/a.txt").parent
    save("", "texts/b.txt")
    good, bad = workbench.documents(folder)
    assert (good.name, good.text().string) == ("texts/a.txt", "Rain falls on the quay.")
    with pytest.raises(WorkbenchError):
        bad.text()
