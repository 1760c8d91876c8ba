import csv
import json
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

import workbench
from workbench import (
    WorkbenchError,
    find_repetitions,
    find_voices,
    paste,
    read,
    read_reading,
    report,
)
from workbench.display.axis import spread
from workbench.display.hues import hues_of, legend_of
from workbench.display.plots import figure_bytes
from workbench.text.segments import Segment

HOSTILE = "<script>alert(1)</script> $x^$ =SUM(A1)"


@pytest.fixture(scope="module")
def hostile():
    lines = f"=SUM(A1) {HOSTILE} now\n" * 3
    return paste(f"{lines}\n{read().string}", title=HOSTILE, form="verse")


def test_the_page_holds_the_text_letter_for_letter(hostile):
    page = html.fromstring(report(hostile).html)
    for note in page.xpath("//article//aside"):
        note.drop_tree()
    rows = [row.text_content() for row in page.find_class("row")]
    assert rows == [hostile.string[start:end] for start, end in hostile.lines]
    assert len(page.xpath("//script")) == 1
    assert page.findtext(".//h1") == HOSTILE
    assert f"Style Workbench {workbench.__version__}" in page.find(".//footer").text_content()


def test_every_link_has_its_target_in_the_page():
    page = html.fromstring(report().html)
    assert {link[1:] for link in page.xpath("//@href")} <= set(page.xpath("//@id"))
    assert page.xpath("//@src") == []


def test_a_report_is_of_one_text(hostile):
    with pytest.raises(WorkbenchError, match="one text"):
        report(find_voices(), find_repetitions(hostile))


@pytest.mark.parametrize("find", [find_voices, find_repetitions])
def test_results_draw_and_save_themselves(hostile, find, tmp_path):
    result = find(hostile)
    shown = html.fromstring(result._repr_html_())
    assert HOSTILE in shown.text_content()
    assert (len(shown.xpath("//img")), shown.xpath("//script")) == (1, [])
    for kind, start in {"png": b"\x89PNG", "pdf": b"%PDF", "svg": b"<?xml"}.items():
        assert result.save(tmp_path / f"figure.{kind}").read_bytes().startswith(start)
    assert json.loads(result.save(tmp_path / "all.json").read_text()) == result.to_dict()


def test_a_spreadsheet_gets_no_formula(hostile, tmp_path):
    found = find_repetitions(hostile, all=True, unit="line")
    with found.save(tmp_path / "table.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == len(found)
    assert rows[0]["members"].startswith("'=SUM(A1)")


def test_a_text_with_nothing_to_find():
    text = paste("Cold rain falls on an empty quay")
    for result in (find_voices(text), find_repetitions(text)):
        assert result.to_frame().empty
        assert "<table" not in result._repr_html_()
    assert "We find no switch" in report(text).html


def test_the_key_names_every_colour():
    page = html.fromstring(report().html)
    colours = [
        {chip.get("style").split("--hue: ")[1] for chip in page.xpath(f"{where}")}
        for where in ("//*[@id='key']//*[@class='chip']", "//*[@class='band']")
    ]
    assert colours[0] == colours[1]
    assert all(word in page.get_element_by_id("key").text_content() for word in ("dot", "likely"))


def test_scores_say_when_they_are_fitted(save):
    reading = read_reading(save("line\n5\n40", "ann.csv"), "sample")
    fitted = report(find_voices(boundaries=[5, 40]), reading)
    assert ("flatter" in fitted.methods, fitted.html.count("flatter")) == (True, 2)
    assert "flatter" not in report(reading).html


@given(st.lists(st.floats(0, 1), max_size=60).map(sorted))
def test_spread_dots_keep_their_order_and_their_room(places):
    if (moved := spread(places, 0.01)) is None:
        assert len(places) > 7
    else:
        assert np.all(np.diff(moved) > 0.00999) and np.all((moved > -1e-9) & (moved < 1 + 1e-9))
        assert np.all(np.abs(moved - places) <= 0.06)


def test_too_many_switches_for_dots_are_all_counted():
    talk = "".join(f'"Is it boat {n}?" said Ann.\n\n"It is not," said Tom.\n\n' for n in range(80))
    voices = find_voices(paste("The tide went out over the flats. " * 400 + "\n\n" + talk))
    page = html.fromstring(report(voices).html)
    tops = [
        float(y) for y in re.findall(r"M[\d.]+,([\d.]+)", page.find_class("density")[0].get("d"))
    ]
    first = 100 * voices.switches[0].token / len(voices.tokens)
    assert (page.find_class("peak"), first - 1 < tops[0] <= first, tops[-1] > 98) == (
        [],
        True,
        True,
    )
    assert "Switches in each" in voices.plot().axes[0].get_ylabel()


def test_a_figure_explains_its_rules_clear_of_a_long_title():
    figure = find_voices(replace(read(), title="A Very Long Title " * 9)).plot()
    figure.draw_without_rendering()
    [legend], axes = figure.legends, figure.axes[0]
    assert "a part begins" in [label.get_text() for label in legend.get_texts()]
    assert legend.get_window_extent().y1 < axes.get_window_extent().y0
    dots = [line for line in axes.lines if line.get_marker() == "o"]
    assert min(min(line.get_ydata()) for line in dots) > 0


def test_a_figure_says_which_letters_have_no_font():
    assert b"No font" not in figure_bytes(find_voices().plot(), "svg")
    unknown = find_voices(replace(read(), title="\U0003134a")).plot()
    assert b"No font here has the letters U+3134A" in figure_bytes(unknown, "svg")


def test_the_nine_who_say_most_have_their_own_colours():
    voices = ["Narrator", "unnamed", *(f"Voice {n}" for n in range(30))]
    kinds = ["narration", *["speech"] * 31]
    hues = hues_of(Segment(0, n + 1, voice, kinds[n]) for n, voice in enumerate(voices))
    assert [name for name, _ in legend_of(hues)] == [
        *voices[-9:],
        "Narrator",
        "21 more and unnamed",
    ]
    assert len(set(hues.values())) == 11
