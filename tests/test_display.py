import csv
import json

import pytest
from lxml import html

import workbench
from workbench import WorkbenchError, find_repetitions, find_voices, paste, read, report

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
    text = paste("rain " * 120)
    for result in (find_voices(text), find_repetitions(text)):
        assert result.to_frame().empty
        assert "<table" not in result._repr_html_()
    assert "No switch" in report(text).html


@pytest.mark.browser
def test_a_click_on_a_peak_goes_to_its_line(page, tmp_path):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report().save(tmp_path).as_uri())
    last = find_voices().switches[-1]
    row = page.locator(f"#line-{last.line}")
    assert row.bounding_box()["y"] > 1000
    page.click(f".peak[href='#switch-{last.rank}']")
    assert 0 < row.bounding_box()["y"] < 1000
    assert all(url.startswith("file:") for url in requests)
