import json
import subprocess
import sys
from bisect import bisect_right
from functools import cache

import numpy as np
import pytest
from accessibility import serious_faults
from lab import (
    FOCUSABLE,
    NOTEBOOK,
    centres,
    choose,
    command_mode_keys,
    explore_in,
    kernel_unheard,
    open_tour,
    press,
    run_code,
    run_explorer,
    running_lab,
    tab,
)
from playwright.sync_api import expect
from test_explorer import TALK
from test_showing_tellers import STORY, TELLERS

from workbench import find_repetitions, find_voices, read
from workbench.cli.lab import copy_notebooks
from workbench.features.families import DEFAULT_SET, FAMILIES, SETS
from workbench.repetition.figures import FIGURES
from workbench.text.words import words_in


def test_a_scholars_notebook_is_never_overwritten(save, tmp_path):
    mine = save("mine", "tour.ipynb")
    copy_notebooks(tmp_path)
    assert (mine.read_text(), (tmp_path / "experiments/trec.ipynb").exists()) == ("mine", True)


def test_the_helpers_are_copied_and_a_scholars_copy_is_the_one_imported(save, tmp_path):
    mine = save("CUES = 'mine'", "experiments/experiment_helpers/cases.py")
    copy_notebooks(tmp_path)
    assert mine.with_name("published.json").exists()
    code = "import workbench; workbench.parameters.find_experiment_helpers(); "
    code += "from experiment_helpers import article, cases; print(cases.CUES)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=mine.parents[1]) == b"mine\n"


def test_an_unknown_text_starts_no_server(run, tmp_path):
    assert run("lab", "no-such-text", "--dir", tmp_path / "new").status == 2
    assert not (tmp_path / "new").exists()


@pytest.fixture(scope="module")
def tour(browser, tmp_path_factory):
    """One JupyterLab for all these tests, on a small screen."""
    folder, requests, faults = tmp_path_factory.mktemp("lab"), [], []
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: faults.append(str(error)))
    expect.set_options(timeout=30_000)
    with running_lab(folder) as address:
        open_tour(page, address)
        expect(page.locator(".wb-still img").first).to_be_visible()
        yield page, folder
        page.close()
    assert [u for u in requests if not u.startswith(("http://127.0.0.1", "blob:", "data:"))] == []
    assert faults == []


RAIN = "The rain fell on the quay. The rain fell on the boats. The rain fell on us all."
SHOWN = """() => [
  [...document.querySelectorAll(".wb-peak")].map(({ dataset }) => [+dataset.switch, dataset.voice]),
  [...document.querySelectorAll(".wb-list .wb-words")].map((row) => row.textContent),
]"""


def typed(field, value):
    field.fill(str(value))
    field.press("Enter")


@pytest.mark.browser
def test_every_control_there_and_back_gives_what_the_command_gives(tour, run):
    page, flags = tour[0], {"voices": {}, "repetitions": {}}
    explorer = explore_in(page, "sample", "controls")
    tab(page, "Find")
    explorer.get_by_label("List", exact=True).select_option("Repetitions")

    @cache
    def output(*words):
        return run(*words).objects[0]

    def printed(command):
        words = [word for pair in flags[command].items() for word in pair if word is not True]
        return output(command, "sample", "--json", *words)

    def check():
        found, repeated = printed("voices"), printed("repetitions")["repetitions"]
        dots = [[switch["offset"], switch["voice"] or ""] for switch in found["switches"]]
        counted = f"{len(repeated)} repetition"
        expect(explorer.locator(".wb-row", has_text="Method")).to_contain_text(counted)
        for _ in range(300):
            shown, rows = page.evaluate(SHOWN)
            # A row has the words as they are printed, and cuts a long phrase short.
            listed = [(words_in(r["words"])[:7], str(r["width"])) for r in repeated]
            cells = (row.rpartition(" × ") for row in rows)
            is_listed = all((words_in(words)[:7], width) in listed for words, _, width in cells)
            if shown == dots and is_listed and len(rows) == min(20, len(repeated)):
                return dots, len(repeated)
            page.wait_for_timeout(50)
        pytest.fail(f"With {flags} the explorer shows {shown} and {rows}.")

    def there_and_back(commands, flag, value, move, away, back):
        """Whether the move made a difference."""
        before = check()
        move(away)
        for command in commands.split():
            flags[command][flag] = value
        moved = check()
        move(back)
        for command in commands.split():
            del flags[command][flag]
        assert check() == before
        return moved != before

    def field(name):
        return explorer.get_by_label(name, exact=True)

    def number(name):
        return lambda value: typed(field(f"{name}, as a number"), value)

    def option(name):
        return lambda label: field(name).select_option(label=label)

    def box(name):
        return field(name.replace("-", " ")).set_checked

    assert there_and_back("voices", "--detail", 1, number("Detail"), 1, 0.5)
    assert there_and_back("voices", "--top", 4, lambda n: typed(field("Switches"), n), 4, "all")
    press(page, "Another text")
    both = "voices repetitions"
    assert there_and_back(both, "--form", "prose", option("Form"), "prose", "inferred")
    assert there_and_back(both, "--no-headings", True, box("Find headings"), False, True)
    press(page, "More settings")
    assert there_and_back("voices", "--voices", 2, option("Voices"), "2", "estimated")
    assert there_and_back("repetitions", "--min-score", 0.9, number("Least score"), 0.9, 0.5)
    judges = option("Judge"), "The thesis, 5.3", "The model"
    assert there_and_back("repetitions", "--judge", "5.3", *judges)
    for flag, key in (("--figure", "figures"), ("--unit", "units")):
        names = find_repetitions().settings[key].split(", ")
        assert key == "units" or names == list(FIGURES)
        others = {name: ",".join(n for n in names if n != name) for name in names}
        assert any(
            [there_and_back("repetitions", flag, others[n], box(n), False, True) for n in names]  # noqa: C419
        )
    methods = option("Method"), "The paper's curve", "Recurring voices"
    assert there_and_back("voices", "--method", "curve", *methods)
    option("Method")("The paper's curve")
    flags["voices"]["--method"] = "curve"
    assert there_and_back("voices", "--window", 80, number("Window"), 80, 50)
    assert there_and_back("voices", "--spacing", 90, number("Spacing"), 90, 25)
    distances = option("Distance"), "cosine", "city-block"
    assert there_and_back("voices", "--distance", "cosine", *distances)
    usual, moved = SETS[DEFAULT_SET], 0
    for name in FAMILIES:
        chosen = ",".join(n for n in FAMILIES if (n in usual) != (n == name))
        moved += there_and_back(
            "voices", "--features", chosen, box(name), name not in usual, name in usual
        )
    assert moved > len(FAMILIES) / 2
    expect(explorer.get_by_role("button", name="More settings")).to_have_text("More settings")


@pytest.mark.browser
def test_every_dot_names_and_opens_its_own_line(tour, need):
    need("waste-land")
    page, voices = tour[0], find_voices("waste-land")
    explorer = explore_in(page, "waste-land")
    for part in (".wb-chart", ".wb-text", ".wb-side"):
        expect(explorer.locator(part)).to_be_in_viewport(ratio=0.99)
    dots = centres(explorer.locator(".wb-peak"))
    evidence = explorer.locator(".wb-from-top")
    for switch, centre in zip(voices.switches, dots, strict=True):
        place = voices.text.place(switch.offset)
        evidence.evaluate("panel => panel.scrollTop = 90")
        page.mouse.move(*centre)
        assert explorer.locator(".wb-readout").inner_text().startswith(f"{place}: A switch")
        page.mouse.down()
        page.mouse.up()
        expect(explorer.locator(".wb-peak.wb-chosen")).to_have_attribute(
            "data-switch", str(switch.offset)
        )
        expect(evidence.get_by_text(f"A switch at {place}")).to_be_in_viewport()
        expect(explorer.locator(f".wb-switch[data-switch='{switch.offset}']")).to_be_in_viewport()


BARS = """bars => bars.map(bar => {
  const { x, width } = bar.getBBox();
  return [x, x + width, +bar.dataset.count];
})"""


@pytest.mark.browser
def test_a_novel_is_shown_first_and_its_marks_fall_in_their_places(tour, need):
    need("wacousta")
    page, explorer = tour[0], tour[0].locator(".wb-explorer")
    run_code(page, "workbench.explore('wacousta')")
    expect(explorer.locator(".wb-busy")).to_contain_text("Finding")
    expect(explorer.locator(".wb-line").first).to_be_visible()
    voices = find_voices(text := read("wacousta"))
    expect(explorer.locator(".wb-side")).to_be_visible(timeout=120_000)
    offsets = [switch.offset for switch in voices.switches]

    rule = explorer.locator(".wb-rule").first
    left, right = (float(rule.get_attribute(end)) for end in ("x1", "x2"))
    places = left + (right - left) * np.array(offsets) / len(text.string)
    bars = explorer.locator(".wb-density").evaluate_all(BARS)
    assert sum(count for _, _, count in bars) == len(offsets)
    for start, end, count in bars:
        near, inside = (np.sum((places > start - e) & (places < end + e)) for e in (0.2, -0.2))
        assert inside <= count <= near
    for mark in explorer.locator(".wb-part").all():
        share = int(mark.get_attribute("data-part")) / len(text.string)
        assert float(mark.get_attribute("x1")) == pytest.approx(left + (right - left) * share)

    def within(part):
        return offsets[bisect_right(offsets, part.start - 1) : bisect_right(offsets, part.end - 1)]

    late = [part for part in text.parts if 10 < len(within(part)) < 50][-1]
    explorer.get_by_label("Go to a part").select_option(str(text.parts.index(late)))
    assert [at for at, _ in page.evaluate(SHOWN)[0]] == within(late)
    row = text.line_at(late.start) - 1
    expect(explorer.locator(f".wb-line[data-row='{row}']")).to_be_in_viewport()
    tab(page, "Find")
    expect(explorer).to_contain_text(f"{len(within(late))} in {late.name}")
    explorer.locator(".wb-list button:visible").first.click()
    best = next(s for s in voices.strongest() if s.offset in within(late))
    expect(explorer.locator(f".wb-switch[data-switch='{best.offset}']")).to_be_in_viewport()
    press(page, "Whole text")
    expect(explorer).to_contain_text(f"{len(offsets):,} in the whole text")


@pytest.mark.browser
def test_the_keyboard_and_axe_find_no_fault_in_either_theme(tour):
    page = tour[0]
    explorer = explore_in(page, "sample", "access")
    typed(explorer.get_by_label("Lines", exact=True), "1-7")
    typed(explorer.get_by_label("against", exact=True), "13-18")
    expect(explorer).to_contain_text("Two passages compared")
    explorer.get_by_label("Method", exact=True).focus()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(explorer.get_by_label("Judge", exact=True)).to_be_visible()
    explorer.get_by_label("Judge", exact=True).press("Escape")
    expect(explorer.get_by_role("button", name="More settings", expanded=False)).to_be_focused()
    explorer.locator(".wb-text").focus()
    for key in "nbr":
        page.keyboard.press(key)
    expect(explorer).to_contain_text("Against your 1 boundary")
    explorer.get_by_role("tab", name="Reading").press("ArrowLeft")
    page.keyboard.press("Enter")
    expect(explorer.get_by_role("tab", name="Cast", selected=True)).to_be_visible()
    for theme in ("Dark", "Light"):
        choose(page, "Settings", "Theme", f"JupyterLab {theme}")
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        for name in explorer.locator(".lm-TabBar-tabLabel").all_inner_texts():
            tab(page, name)
            expect(explorer.locator(".wb-panel:visible p").first).to_be_visible()
            assert serious_faults(page, ".wb-explorer") == []
        for name, field in (("Another text", "Your name"), ("More settings", "Judge")):
            press(page, name)
            expect(explorer.get_by_label(field, exact=True)).to_be_visible()
            assert serious_faults(page, ".wb-explorer") == []
        press(page, "More settings")


@pytest.mark.browser
def test_a_speech_is_corrected_from_its_evidence(tour, save):
    page, path = tour[0], save(TALK)
    explorer, start = explore_in(page, path, "cast"), TALK.index('"So it has')
    explorer.locator(f".wb-switch[data-switch='{start}']").click()
    expect(explorer.locator(".wb-clue")).to_contain_text("Warren")
    press(page, "Correct this")
    typed(explorer.get_by_label("Or", exact=True), "The Pilot")
    sign = explorer.locator(f".wb-switch[data-switch='{start}']")
    expect(sign).to_have_attribute("data-sign", "◆The Pilot")
    assert serious_faults(page, ".wb-explorer") == []
    press(page, "Undo correction")
    expect(sign).to_have_attribute("data-sign", "◆Warren")
    sign.click()
    page.keyboard.press("t")
    expect(explorer.get_by_label("Tells from here")).to_be_focused()
    page.keyboard.type("Robert\n")
    expect(explorer.locator(".wb-handover").last).to_have_attribute("data-sign", "Robert tells")
    press(page, "Remove teller")
    expect(explorer.locator(".wb-handover")).to_have_count(0)


@pytest.mark.browser
def test_each_level_of_telling_has_a_band_that_opens_its_place(tour):
    page, start = tour[0], read(STORY).string.index("I was mate")
    run_code(page, f"workbench.explore({str(STORY)!r}, folder='told', tellers={TELLERS!r})")
    page.locator(".wb-still").wait_for(state="attached")
    explorer = page.locator(".wb-explorer")
    bands = explorer.locator(".wb-telling")
    expect(bands).to_have_text(
        [
            f"{told} (as given)"
            for told in ("Garth tells", "Hester tells, within Garth", "Jonas tells, within Hester")
        ]
    )
    outer, middle, inner = (band.bounding_box() for band in bands.all())
    assert outer["x"] < middle["x"] < inner["x"] and outer["y"] < middle["y"] < inner["y"]
    bands.last.click()
    expect(explorer.locator(".wb-cursor")).to_have_attribute("data-start", str(start))
    sign = explorer.locator(f".wb-handover[data-switch='{start}']")
    expect(sign).to_have_attribute("data-sign", "Jonas tells")
    expect(sign).to_be_in_viewport()
    assert serious_faults(page, ".wb-explorer") == []


@pytest.mark.browser
def test_no_command_mode_key_on_any_control_reaches_the_notebook(tour, save):
    page, keys = tour[0], command_mode_keys()
    assert {"d", "x", "r", "0", "Shift+m", "Shift+Enter", "Control+z"} <= set(keys)
    explorer = explore_in(page, save(f"I\n\n{TALK}\n\nII\n\n{RAIN}"), "keys")
    tab(page, "Labels")
    page.keyboard.type("1nb")
    expect(explorer).to_contain_text("Against your 1 boundary")
    page.evaluate(NOTEBOOK)
    before, tried = page.evaluate(NOTEBOOK), set()

    def try_keys(reach, name):
        reach()
        page.keyboard.type("".join(key for key in keys if len(key) == 1))
        for key in (key for key in keys if len(key) > 1):
            page.keyboard.press(key)
        assert page.evaluate(NOTEBOOK) == before, name
        assert explorer.evaluate("all => all.contains(document.activeElement)"), name

    def try_controls(scope):
        controls = page.locator(f"{scope}{FOCUSABLE}:visible, {scope} {FOCUSABLE}:visible")
        with kernel_unheard(page):
            for control in controls.element_handles():
                if control.evaluate("control => control.tried !== (control.tried = true)"):
                    name, kind = control.evaluate("c => [c.outerHTML, c.role ?? c.type]")
                    try_keys(control.focus, name)
                    tried.add(kind)

    for name in explorer.locator(".lm-TabBar-tabLabel").all_inner_texts():
        tab(page, name)
        page.get_by_text("| Idle").wait_for()
        expect(explorer.locator(".wb-panel:visible p").first).to_be_visible()
        try_controls(".wb-panel")
    for name, field in (("Another text", "Your name"), ("More settings", "Judge")):
        press(page, name)
        expect(explorer.get_by_label(field, exact=True)).to_be_visible()
        try_controls(".wb-drawer")
    press(page, "More settings")
    expect(explorer.locator(".wb-side")).to_be_visible()
    with kernel_unheard(page):
        for part in ("h2", ".wb-readout", ".wb-chart > svg", ".noUi-base", ".lm-TabBar-tab"):
            page.locator(".jp-CodeCell .cm-content").first.focus()
            try_keys(explorer.locator(f"{part}:visible").first.click, part)
    try_controls(".wb-explorer")
    assert {"select-one", "checkbox", "text", "textarea", "slider", "tab", "button"} <= tried


@pytest.mark.browser
def test_controls_keep_their_keys_and_the_focus_stays(tour, save):
    page, folder = tour
    for name in ("zab", "zac", "zad"):
        (kept := folder / "focus/texts").mkdir(parents=True, exist_ok=True)
        (kept / f"{name}.txt").write_text(f"{TALK}\n\nSo said {name}.")
    explorer = explore_in(page, "sample", "focus")
    texts, drawer = explorer.get_by_label("Open", exact=True), explorer.locator(".wb-drawer").first
    press(page, "Another text")
    expect(drawer).to_be_visible()
    page.keyboard.press("Escape")
    expect(drawer).to_be_hidden()
    page.keyboard.press("Enter")
    expect(drawer).to_be_visible()
    texts.press_sequentially("zac")
    expect(explorer.locator(".wb-text")).to_contain_text("So said zac.")
    page.keyboard.press("ArrowDown")
    expect(explorer.locator(".wb-text")).to_contain_text("So said zad.")
    expect(texts).to_be_focused()
    with page.expect_response(
        lambda response: response.request.method == "PUT" and "tour.ipynb" in response.url
    ):
        page.keyboard.press("Control+s")
    assert "folder='focus'" in (folder / "tour.ipynb").read_text("utf-8")
    page.keyboard.press("Escape")

    tab(page, "Find")
    rows = explorer.locator(".wb-list > li > button")
    rows.first.click()
    for row, key in ((0, "ArrowDown"), (1, "ArrowDown"), (2, "ArrowUp"), (1, "Shift+Tab")):
        expect(rows.nth(row).and_(page.locator("[aria-current]"))).to_be_focused()
        page.keyboard.press(key)
    expect(rows.first).to_be_focused()
    tab(page, "Evidence")

    # Redrawn, disabled and hidden in turn.
    explorer.locator(".wb-switch").first.click()
    explorer.get_by_role("button", name="Correct this").press("n")
    expect(explorer.locator(".wb-peak").nth(1)).to_have_class("wb-peak wb-chosen")
    expect(explorer.locator(".wb-panel:visible:focus-within")).to_have_count(1)
    compare = explorer.get_by_role("button", name="Compare", exact=True)
    compare.focus()
    compare.evaluate("button => button.disabled = true")
    expect(explorer.locator(".wb-panel:visible")).to_be_focused()
    page.keyboard.press("b")
    expect(explorer).to_contain_text("Against your 1 boundary")
    expect(explorer.locator(".wb-text")).to_be_focused()


WORD_BOX = """(line, [start, end]) => {
  const range = new Range(), pieces = [...line.querySelectorAll("[data-start]")];
  const piece = pieces.findLast((piece) => piece.dataset.start <= start);
  range.setStart(piece.firstChild, start - piece.dataset.start);
  range.setEnd(piece.firstChild, end - piece.dataset.start);
  return range.getBoundingClientRect().toJSON();
}"""


@pytest.mark.browser
def test_a_click_anywhere_on_a_word_means_that_word(tour, save):
    page, string = tour[0], "Then I went down, and so home.\nNobody came to the door."
    explorer = explore_in(page, save(string), "clicks")
    for word, share in (("I", 0.9), ("down", 0.97), ("so", 0.05), ("home", 0.97), ("I", 0.1)):
        start = string.index(word)
        box = explorer.locator(".wb-line").first.evaluate(WORD_BOX, [start, start + len(word)])
        page.mouse.click(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        expect(explorer.locator(".wb-cursor")).to_have_attribute("data-start", str(start))
    page.keyboard.press("b")
    expect(explorer.locator(".wb-turn")).to_have_attribute("data-place", "5")


@pytest.mark.browser
def test_a_chosen_part_has_the_cursor_and_survives_a_reload(tour, need):
    need("macbeth")
    page, text = tour[0], read("macbeth")
    # A reload would fetch every earlier test's widgets too.
    run_code(page, "import ipywidgets; ipywidgets.Widget.close_all()")
    explorer = explore_in(page, "macbeth", "parts")
    parts = explorer.get_by_label("Go to a part")

    def cursor_at(line):
        return explorer.locator(f".wb-cursor[data-start='{text.span_of_line(line)[0]}']")

    def check():
        expect(parts.locator(":checked")).to_have_text("Act 2, Scene 2")
        expect(cursor_at("2.2.1")).to_be_in_viewport()

    parts.select_option(label="Act 2, Scene 2")
    check()
    # Only a trusted notebook gets its widgets back.
    page.evaluate(
        "for (const cell of jupyterapp.shell.currentWidget.model.cells) cell.trusted = true"
    )
    with page.expect_response(lambda response: "/checkpoints" in response.url):
        choose(page, "File", "Save Notebook")
    page.reload()
    check()
    explore_in(page, "macbeth", "parts")
    check()

    tab(page, "Reading")
    far = text.span_of_line("5.5.20")[0]
    link = f"""<button data-send='{{"cursor": {far}}}'>There</button>"""
    explorer.locator(".wb-panel:visible").evaluate(
        "(p, link) => p.insertAdjacentHTML('afterbegin', link)", link
    )
    press(page, "There")
    expect(cursor_at("5.5.20")).to_be_in_viewport()
    expect(explorer.get_by_role("tab", name="Reading", selected=True)).to_be_visible()


@pytest.mark.browser
def test_a_scholars_work_survives_a_restart(tour, save):
    page, folder = tour
    explorer = explore_in(page, "sample", "restart")
    expect(page.locator(".wb-still")).to_be_hidden()

    switch = find_voices().switches[-2]
    page.locator(f".wb-peak[data-switch='{switch.offset}']").click()
    expect(explorer).to_contain_text(f"A switch at {read().place(switch.offset)}")
    expect(page.locator(f".wb-line[data-number='{switch.line}']")).to_be_in_viewport()

    page.locator(f".wb-line[data-number='{switch.line + 2}']").click(position={"x": 26, "y": 10})
    page.keyboard.press("b")
    expect(explorer).to_contain_text("Against your 1 boundary")
    explorer.get_by_label("Voice", exact=True).fill("Tannoy")
    page.keyboard.press("Enter")
    expect(page.locator(".wb-turn")).to_have_attribute("data-sign", "❙Tannoy")

    tab(page, "Labels")
    expect(explorer).to_contain_text("0 of")
    page.keyboard.press("1")
    explorer.get_by_role("button", name="Does not match").click()
    expect(explorer).to_contain_text(f"2 of {len(find_repetitions())} labelled")
    explorer.get_by_role("button", name="Does not match").dblclick()
    expect(explorer).to_contain_text(f"3 of {len(find_repetitions())} labelled")
    newest = explorer.locator(".wb-side select:visible").first
    newest.focus()
    page.keyboard.press("s")
    page.keyboard.press("u")
    expect(explorer).to_contain_text(f"2 of {len(find_repetitions())} labelled")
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
    with page.expect_response(lambda response: "/checkpoints" in response.url):
        choose(page, "File", "Save Notebook")
    page.reload()
    expect(page.get_by_text("For the live explorer, click")).to_be_visible()
    page.get_by_text("| Idle").wait_for()
    expect(page.get_by_text("model not found")).to_be_hidden()
    run_explorer(page)
    expect(page.locator(".wb-chart")).to_contain_text("Tannoy")
    tab(page, "Labels")
    expect(explorer).to_contain_text(f"2 of {len(find_repetitions())} labelled")

    tab(page, "Reading")
    explorer.get_by_role("button", name="Delete").click()
    expect(explorer.get_by_text("Choose a boundary first")).to_be_in_viewport()

    # Jupyter's own limit on a message is 10 MiB.
    large = save(f"<img src='data:,{'x' * 12_000_000}'><p>Cold rain falls.", "large.html")
    explorer.get_by_text("Another text, or your name").click()
    with page.expect_file_chooser() as chooser:
        explorer.get_by_role("button", name="Upload").first.click()
    chooser.value.set_files(large)
    expect(page.locator(".wb-line")).to_contain_text(["Cold rain falls."])

    [saved] = (folder / "restart").glob("*.reading.json")
    lines = [item["line"] for item in json.loads(saved.read_text())["items"].values()]
    assert lines == [switch.line + 2]
