import json

import pytest
from lab import choose, open_tour, run_explorer, running_lab, tab

from workbench import find_voices
from workbench.cli.lab import copy_notebooks


def test_a_scholars_notebook_is_never_overwritten(save, tmp_path):
    mine = save("mine", "tour.ipynb")
    copy_notebooks(tmp_path)
    assert (mine.read_text(), (tmp_path / "experiments/trec.ipynb").exists()) == ("mine", True)


def test_a_notebook_of_an_earlier_release_gets_a_new_one_beside_it(save, tmp_path, capsys):
    old = save("from workbench.experiments.trec import Study", "experiments/trec.ipynb")
    copy_notebooks(tmp_path)
    assert ("Study" in old.read_text(), old.with_stem("trec-new").exists()) == (True, True)
    assert "use trec-new.ipynb" in capsys.readouterr().err


def test_an_unknown_text_starts_no_server(run, tmp_path):
    assert run("lab", "no-such-text", "--dir", tmp_path / "new").status == 2
    assert not (tmp_path / "new").exists()


@pytest.mark.browser
def test_a_scholars_work_survives_a_restart(page, save, tmp_path):
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    requests, faults = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: faults.append(str(error)))
    with running_lab(tmp_path) as address:
        open_tour(page, address)
        expect(page.locator(".wb-still img").first).to_be_visible()
        run_explorer(page)
        explorer = page.locator(".wb-explorer")
        expect(page.locator(".wb-still")).to_be_hidden()

        explorer.locator(".widget-slider", has_text="Window").get_by_role("slider").press(
            "ArrowRight"
        )
        expect(page.locator(".wb-chart")).to_contain_text("window 51")

        switch = find_voices().switches[-2]
        page.locator(f".wb-peak[data-switch='{switch.offset}']").click()
        expect(explorer).to_contain_text(f"A switch at line {switch.line}")
        expect(page.locator(f".wb-line[data-number='{switch.line}']")).to_be_in_viewport()

        page.locator(f".wb-line[data-number='{switch.line + 2}']").click(
            position={"x": 26, "y": 10}
        )
        page.keyboard.press("b")
        expect(explorer).to_contain_text("Against your 1 boundary")
        explorer.get_by_label("Voice", exact=True).fill("Tannoy")
        page.keyboard.press("Enter")
        expect(page.locator(".wb-turn")).to_have_attribute("data-sign", "❙Tannoy")

        tab(page, "Labels")
        explorer.get_by_role("button", name="Matches: designed").click()
        page.keyboard.press("3")
        expect(explorer).to_contain_text("2 of 23 labelled")
        explorer.get_by_role("button", name="Does not match").dblclick()
        expect(explorer).to_contain_text("3 of 23 labelled")
        newest = explorer.locator(".wb-side select:visible").first
        newest.focus()
        page.keyboard.press("s")
        page.keyboard.press("u")
        expect(explorer).to_contain_text("2 of 23 labelled")
        expect(newest).to_have_value("accidental")

        tab(page, "Reading")
        page.locator(".wb-turn").click()
        explorer.get_by_label("Note", exact=True).fill("Louder\nthan before")
        page.keyboard.press("Tab")
        expect(page.locator(".wb-turn")).to_have_attribute("title", "Louder\nthan before")
        expect(page.locator(".wb-alarm")).to_be_hidden()

        choose(page, "Kernel", "Restart Kernel…")
        page.get_by_role("button", name="Confirm Kernel Restart").click()
        explorer.get_by_label("Note", exact=True).click()
        expect(page.locator(".wb-alarm")).to_be_visible()
        expect(page.locator(".wb-saved")).to_be_hidden()
        choose(page, "Edit", "Clear Outputs of All Cells")
        expect(explorer).to_have_count(0)
        page.get_by_text("| Idle").wait_for()
        run_explorer(page)
        expect(page.locator(".wb-chart")).to_contain_text("Tannoy")
        tab(page, "Labels")
        expect(explorer).to_contain_text("2 of 23 labelled")

        tab(page, "Reading")
        explorer.get_by_role("button", name="Delete").click()
        expect(explorer.locator(".wb-error")).to_contain_text("Choose a boundary first")

        # Jupyter's own limit on a message is 10 MiB.
        large = save(f"<img src='data:,{'x' * 12_000_000}'><p>Cold rain falls.", "large.html")
        explorer.get_by_text("Another text, or your name").click()
        with page.expect_file_chooser() as chooser:
            explorer.get_by_role("button", name="Upload").first.click()
        chooser.value.set_files(large)
        expect(page.locator(".wb-line")).to_contain_text(["Cold rain falls."])

    [saved] = (tmp_path / "my-work").glob("*.reading.json")
    assert [item["line"] for item in json.loads(saved.read_text())["items"].values()] == [
        switch.line + 2
    ]
    assert [
        url for url in requests if not url.startswith(("http://127.0.0.1", "blob:", "data:"))
    ] == []
    assert faults == []
