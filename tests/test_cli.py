import subprocess
import sys
from itertools import pairwise

import pytest

import workbench
from workbench import read
from workbench.text.words import words_in


def test_voices_json(run, save):
    path = save("😀 " + read().string)
    result = run("voices", path, "sample", "--method", "curve", "--json")
    assert [found["file"] for found in result.objects] == [str(path), "sample"]
    for found in result.objects:
        text, offsets = found["text"], [switch["offset"] for switch in found["switches"]]
        cuts = list(pairwise([0, *offsets, len(text)]))
        segments = [(s["start"], s["end"], s["voice"], s["speaker"]) for s in found["segments"]]
        assert segments == [(a, b, None, None) for a, b in cuts]
        assert max(switch["strength"] for switch in found["switches"]) == 1
        for switch in found["switches"]:
            so_far = text[: switch["offset"] + 1].split("\n")
            assert switch["line"] == sum(map(bool, so_far))


def test_repetitions_json(run):
    [found] = run("repetitions", "sample", "--all", "--unit", "line", "--json").objects
    openings = [r for r in found["repetitions"] if r["figure"] == "epanaphora"]
    assert len(openings) > 10
    for r in openings:
        assert (r["unit"], r["width"], len(r["gaps"])) == ("line", len(r["spans"]), r["width"] - 1)
        for start, end in r["spans"]:
            assert " ".join(words_in(found["text"][start:end])[: r["ngram"]]) == r["words"]


@pytest.mark.parametrize(
    ("command", "heading"), [("voices", "Line"), ("repetitions", "Prominence")]
)
def test_tables_go_to_stdout_and_notices_to_stderr(run, command, heading):
    result = run(command)
    assert f"\n\n{heading}  " in result.out
    assert "as verse (inferred)" in result.err


@pytest.mark.parametrize("command", ["voices", "repetitions", "report"])
@pytest.mark.parametrize("content", [b"", bytes(range(256)), None])
def test_bad_input_gets_one_sentence(run, save, command, content):
    result = run(command, "no-such-text" if content is None else save(content))
    assert (result.status, result.out, len(result.err.splitlines())) == (2, "", 1)


@pytest.mark.parametrize(
    "arguments",
    [["voices", "--window", "many"], ["voices", "--window", "5000"], ["sing"], ["voices", "."]],
)
def test_bad_arguments_get_one_sentence(run, arguments):
    result = run(*arguments)
    assert (result.status, len(result.err.splitlines())) == (2, 1)


def test_one_bad_text_does_not_stop_the_others(run):
    result = run("repetitions", "no-such-text", "sample", "--json")
    assert (result.status, [found["file"] for found in result.objects]) == (2, ["sample"])


def test_a_report_never_replaces_its_own_source(run, save):
    page = save("<p>" + read().string.replace("\n", "<br>"), "ferry.html")
    before = page.read_bytes()
    assert run("report", page, "--out", page.parent).out.strip().endswith("ferry-report.html")
    assert page.read_bytes() == before
    assert "cannot be written" in run("report", "--out", page).err


def test_a_text_cannot_steer_the_terminal(run, save):
    result = run("voices", save("\x1b[2J rain on the sea, " * 9 + "I am \x1b[1m up. " * 20))
    assert result.status == 0
    assert "\x1b" not in result.out + result.err


def test_help_loads_nothing_heavy():
    code = "import sys, workbench.cli as c; c._parser().format_help(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"numpy", "pandas", "matplotlib", "nltk", "sklearn", "jinja2"}.isdisjoint(loaded)


def test_a_misspelt_flag_gets_a_suggestion(run):
    assert "'--window'?); see `workbench voices --help`" in run("voices", "--windw", 9).err


def test_figures_parted_by_commas(run):
    [found] = run("repetitions", "--figure", "anaphora,epistrophe", "--json").objects
    assert found["settings"]["figures"] == "epanaphora, epistrophe"


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: workbench.find_voices().evidence(1), "one of the switches"),
        (lambda: workbench.find_voices().strongest("3"), "whole number"),
        (lambda: workbench.find_voices(passages={"Ann": 8 - 18}), "quotation marks"),
        (lambda: workbench.find_repetitions(judge=5.3), "quotation marks"),
        (lambda: workbench.report().save("page.pdf"), "publish"),
    ],
)
def test_a_slip_in_python_gets_a_sentence(slip, message):
    with pytest.raises(workbench.WorkbenchError, match=message):
        slip()
