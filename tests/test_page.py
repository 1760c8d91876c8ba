"""The published page, as a browser and a printer show it."""

import re

import numpy as np
import pypdfium2
import pytest
from accessibility import serious_faults
from lab import centres
from test_showing_tellers import STORY, TELLERS

from workbench import find_voices, read_reading, report

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def poem(need, tmp_path_factory):
    need("waste-land")
    voices = find_voices("waste-land")
    return voices, report(voices).save(tmp_path_factory.mktemp("page")).as_uri()


@pytest.mark.parametrize("size", [(1280, 720), (390, 800)])
def test_the_centre_of_every_dot_opens_its_own_line(page, poem, size):
    voices, address = poem
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    page.goto(address)
    opened = []
    page.evaluate("scrollTo(0, whole.offsetTop)")
    for centre in centres(page.locator(".peak")):
        page.mouse.click(*centre)
        opened.append(page.evaluate(TARGET))
    assert opened == [[f"line-{switch.line}", True] for switch in voices.switches]
    assert len(opened) > 30


TARGET = """() => {
  const sign = document.querySelector(":target"), { top } = sign.getBoundingClientRect();
  scrollTo(0, whole.offsetTop);
  return [sign.closest(".row").id, top > 0 && top < innerHeight];
}"""


@pytest.mark.parametrize(("size", "along"), [((1280, 720), "y"), ((390, 800), "x")])
def test_each_tellers_band_lies_within_the_last_and_opens_its_place(page, tmp_path, size, along):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    page.goto(report(STORY, tellers=TELLERS).save(tmp_path).as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]
    assert serious_faults(page) == []
    bands = page.locator(".telling")
    assert bands.all_inner_texts() == [*TELLERS]
    boxes = [band.bounding_box() for band in bands.all()]
    starts = [box[along] for box in boxes]
    ends = [box[along] + box["height" if along == "y" else "width"] for box in boxes]
    assert starts[0] < starts[1] < starts[2] < ends[2] < ends[1] < ends[0]
    bands.last.click()
    assert page.locator(":target").inner_text().startswith("Jonas tells, within Hester")
    page.locator(":target a").click()
    assert "Chapter 3, paragraph 5" in page.locator("tr:target").inner_text()


def test_a_phone_shows_everything_and_cuts_no_line(page, poem):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(poem[1])
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator("#curves").bounding_box()["height"] < 200
    after_a_note = "notes => notes.map(note => note.nextSibling?.nodeName ?? 'ASIDE')"
    assert set(page.locator(".row aside").evaluate_all(after_a_note)) == {"ASIDE"}
    assert page.locator(".row aside:visible").count() == 0


def test_print_keeps_the_picture_the_marks_and_each_note_by_its_line(page, poem):
    page.goto(poem[1])
    pages = pypdfium2.PdfDocument(page.pdf(print_background=False))
    for number in range(len(pages)):
        last = pages[number].get_textpage().get_text_range().strip().splitlines()[-1]
        assert not re.match(
            r"[IV]+\. [A-Z ]+$|The (voices|cast|map of returns)$|\w+, strongest first$", last
        )
    red, _, blue = np.moveaxis(pages[0].render(rev_byteorder=True).to_numpy().astype(int), 2, 0)[:3]
    top = slice(len(red) // 3)
    assert (blue[top] - red[top] > 40).any(axis=0).mean() > 0.4, "the dots and voices"
    red, _, blue = np.moveaxis(pages[2].render(rev_byteorder=True).to_numpy().astype(int), 2, 0)[:3]
    assert ((red > 235) & (red - blue > 30)).sum() > 500, "the wash behind repeated words"
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 960})
    drifts = page.locator(".row > aside:first-of-type").evaluate_all(
        "notes => notes.map(n => n.getBoundingClientRect().top"
        " - n.parentNode.getBoundingClientRect().bottom)"
    )
    assert max(drifts) < 8


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(page, save, tmp_path, theme):
    reading = read_reading(save("line,voice,note\n13,Gull,A cry", "ann.csv"), "sample")
    page.emulate_media(color_scheme=theme)
    page.goto(report(reading).save(tmp_path).as_uri())
    assert serious_faults(page) == []
    page.set_viewport_size({"width": 390, "height": 800})
    assert serious_faults(page) == []
