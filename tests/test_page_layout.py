"""Small texts with awkward names, on a phone, in print and in figures."""

import re
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from accessibility import serious_faults
from lxml import etree, html
from matplotlib.figure import Figure

import workbench
from workbench import Text, find_repetitions, find_voices, paste, report
from workbench.display.plots import figure_bytes

CROWD = " & ".join(f"Bargeman of the {nth} Lock" for nth in ("First", "Second", "Third", "Fourth"))
UNBROKEN = "Llanfair" * 14
SPEECHES = {
    "Warden": "Open the gate, for the water is\nrising. Open the gate, for the night is cold.",
    CROWD: f"We come from {UNBROKEN} with coal,\nWe come from {UNBROKEN} with corn.",
    UNBROKEN: "Nobody passes before the morning.",
}
STORY = (
    'The tide was out when Ann said, "We shall wait for the boat, we shall wait for the bell, '
    'we shall wait for the dawn," and sat down on the wall.\n\n"Not I," said Tom.'
)
VERSE = (
    "We wait for the boat and the bell,\nWe wait for the tide and the rain,\n"
    "We wait for the men who are gone\nTo come up the river again."
)
PHONE = {"width": 390, "height": 800}
# A4, less the page's margins.
PAPER = {"width": 672, "height": 1000}


def play_of(speeches, title=UNBROKEN):
    string = "\n\n".join(speeches.values())
    labels = tuple((string.index(words), name) for name, words in speeches.items())
    return replace(Text(string, "verse"), title=title, speakers=labels)


@pytest.fixture(scope="module")
def play():
    return find_voices(play_of(SPEECHES), speakers="edition")


@pytest.fixture(params=["play", "story", "corpus"])
def awkward(request, play, page, save, tmp_path, no_workers):
    if request.param == "corpus":
        save(f"{STORY}\n\n{UNBROKEN} came. {UNBROKEN} went.", f"texts/{UNBROKEN}.txt")
        corpus = workbench.analyse_corpus(tmp_path / "texts", out=tmp_path / "out", jobs=1)
        page.set_content(corpus.summary.read_text("utf-8"))
    else:
        story = paste(STORY.replace("Ann", UNBROKEN), title=UNBROKEN, form="prose")
        page.set_content(report(play if request.param == "play" else story).html)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    return page


@pytest.mark.browser
def test_no_long_name_widens_a_phone_or_costs_print_a_column(awkward):
    past_the_edge = """() => [...document.querySelectorAll("main, td, aside, .chip, [role=region]")]
      .filter(e => e.getBoundingClientRect().right > innerWidth || e.scrollWidth > innerWidth)
      .map(e => e.outerHTML.slice(0, 80))"""
    for media, size in (("screen", PHONE), ("print", PAPER)):
        awkward.emulate_media(media=media)
        awkward.set_viewport_size(size)
        assert awkward.evaluate("document.documentElement.scrollWidth") == size["width"]
        assert awkward.evaluate(past_the_edge) == []


@pytest.mark.browser
def test_on_a_phone_each_number_has_the_heading_of_its_column(awkward):
    awkward.set_viewport_size(PHONE)
    pairs = awkward.locator("table:not(.concordance) td").evaluate_all(
        """cells => cells.filter(cell => /^(under )?\\d/.test(cell.textContent)).map(cell => [
          getComputedStyle(cell, "::before").content,
          cell.closest("table").rows[0].cells[cell.cellIndex].textContent])"""
    )
    assert len(pairs) > 3
    assert [shown for shown, _ in pairs] == [f'"{heading}: "' for _, heading in pairs]


@pytest.mark.browser
def test_a_printed_play_keeps_its_last_column(page, play):
    page.set_content(report(play).html)
    pages = pypdfium2.PdfDocument(page.pdf(format="A4"))
    printed = " ".join(" ".join(each.get_textpage().get_text_bounded() for each in pages).split())
    assert "Voice Share Beside the others Typical lines" in printed
    assert printed.count("Nobody passes before the morning.") == 2
    page.set_viewport_size(PHONE)
    assert serious_faults(page) == []


@pytest.mark.browser
@pytest.mark.parametrize(("string", "form"), [(STORY, "prose"), (VERSE, "verse")])
def test_on_a_phone_notes_wait_for_the_end_of_the_sentence(page, string, form):
    page.set_viewport_size(PHONE)
    page.set_content(report(paste(string, form=form)).html)
    sentence = " ".join(string.split("\n\n")[0].split())
    _, found, after = " ".join(page.inner_text("article").split()).partition(sentence)
    assert found and "epanaphora × 3" in after
    assert form == "verse" or "Ann from We shall wait" in after


@pytest.mark.browser
def test_on_a_phone_a_concordance_reads_in_the_order_of_the_text(page):
    page.set_viewport_size(PHONE)
    page.set_content(report(paste(VERSE, form="verse")).html)
    by_eye = page.locator(".members:visible tbody tr").nth(1).evaluate(
        """row => {
          const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT), words = [];
          while (walker.nextNode()) for (const word of walker.currentNode.data.matchAll(/\\w+/g)) {
            const range = new Range();
            range.setStart(walker.currentNode, word.index);
            range.setEnd(walker.currentNode, word.index + 1);
            words.push([range.getBoundingClientRect(), word[0]]);
          }
          words.sort(([a], [b]) => Math.abs(a.y - b.y) > 5 ? a.y - b.y : a.x - b.x);
          return words.map(([, word]) => word).join(" ");
        }"""
    )  # fmt: skip
    assert by_eye.startswith("line 2 We wait for the boat and the bell We wait for the tide and")


@pytest.mark.parametrize("top", [None, 1])
def test_every_speech_of_a_play_is_headed_by_its_speaker(top):
    page = html.fromstring(report(find_voices(play_of(SPEECHES), speakers="edition", top=top)).html)
    headed = {p.text_content(): p.getnext().text_content()[:7] for p in page.find_class("speaker")}
    assert headed == {name: words[:7] for name, words in SPEECHES.items()}


def test_the_opening_voice_is_named():
    page = html.fromstring(report(paste('"Go," said Ann.\n\n"No," said Tom.', form="prose")).html)
    assert page.xpath("//*[@class='row opens']//*[@class='chip']/text()") == ["Ann", "Tom"]


def test_an_edition_is_given_no_chances(play):
    page = html.fromstring(report(play).html)
    said = page.find(".//main").text_content().replace("chance that a repetition", "")
    assert not re.findall(r"(?i)confidence|strength|chance (?:of|that)|1\.00|Switches, str", said)
    assert "2 switches (as the edition marks them) among 3 voices" in said
    assert not re.findall(rb"Chance|confidence", figure_bytes(play.plot(), "svg"))


def test_each_chief_return_of_a_long_text_has_a_dot_beside_its_name():
    filler = " ".join(f"w{n}" for n in range(3_000)) + "."
    figure = "We shall wait for the boat. We shall wait for the bell. We shall wait for the dawn."
    [axes] = find_repetitions(Text(f"{filler}\n\n{figure}", "prose")).plot_returns().axes
    [label] = axes.get_yticklabels()
    [dots] = [each.get_offsets() for each in axes.collections if len(each.get_offsets()) > 1]
    assert label.get_text() == "“We shall wait for the”: epanaphora, 3"
    lane = label.get_position()[1]
    assert np.allclose(dots, [(token / 3_022, lane) for token in (3_001, 3_008, 3_015)])


@pytest.mark.parametrize("control", ["\x00\x0c\x1b", "\uffff\udc80"])
def test_a_control_character_spoils_no_figure(control):
    speeches = {f"Old{control}{name}": words for name, words in SPEECHES.items()}
    voices = find_voices(play_of(speeches, f"The{control}Lock"), speakers="edition")
    repetitions, characters = find_repetitions(voices.text), workbench.characters(voices)
    plots = voices.plot, repetitions.plot, repetitions.plot_returns
    for plot in (*plots, characters.plot, characters.plot_network):
        svg = etree.fromstring(figure_bytes(plot(), "svg"))
        assert any(comment.text.startswith(" The Lock") for comment in svg.iter(etree.Comment))


def test_a_control_character_spoils_no_figure_of_the_users_own(tmp_path):
    (figure := Figure()).suptitle("The\x1b Lock")
    svg = etree.parse(workbench.save(figure, tmp_path / "own.svg"))
    assert [comment.text for comment in svg.iter(etree.Comment)] == [" The Lock "]
