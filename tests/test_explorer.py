import json
import re
from pathlib import Path

import ipywidgets as ui
import pytest
from lxml import html

from workbench import explore, find_voices, paste, read, train_classifier
from workbench.repetition.figures import FIGURES

SAMPLE = read()


class Hand:
    """Works an explorer's controls by their labels, as its user would."""

    def __init__(self, explorer):
        self.explorer = explorer

    def _all(self, widget):
        yield widget
        for child in getattr(widget, "children", ()):
            yield from self._all(child)

    def find(self, label):
        widgets = self._all(self.explorer._widget)
        return next(w for w in widgets if getattr(w, "description", "") == label)

    def set(self, label, value):
        self.find(label).value = value

    def press(self, label):
        self.find(label).click()

    def send(self, **message):
        self.explorer._linked._handle_custom_msg(message, [])

    def tab(self, name):
        self.explorer._tabs.selected_index = self.explorer._tabs.titles.index(name)

    def upload(self, label, name, content):
        file = {"name": name, "type": "", "size": len(content), "last_modified": 0}
        self.find(label).set_state({"value": [file | {"content": memoryview(content)}]})

    def sees(self):
        parts = [w.value for w in self._all(self.explorer._widget) if isinstance(w, ui.HTML)]
        return " ".join(html.fromstring(f"<div>{' '.join(parts)}</div>").text_content().split())


@pytest.fixture
def hand(tmp_path):
    return Hand(explore("sample", folder=tmp_path))


def test_controls_give_what_the_call_gives(hand):
    for label, value in {
        "Method": "curve",
        "Window": 80,
        "Distance": "cosine",
        "Switches": "5",
    }.items():
        hand.set(label, value)
    hand.set("lsa", False)
    expected = find_voices(method="curve", window=80, distance="cosine", top=5, without="lsa")
    assert hand.explorer.voices.to_frame().equals(expected.to_frame())
    hand.set("epanaphora", False)
    hand.set("Least score", 0.9)
    found = hand.explorer.repetitions.to_frame()
    assert (found["score"].min() >= 0.9, "epanaphora" in set(found["figure"])) == (True, False)


def test_every_extra_lane_draws(hand):
    for name in hand.find("Also show").options.values():
        hand.set("Also show", name)
        assert (hand.explorer.error, bool(hand.explorer._linked.extra)) == ("", bool(name))


def test_a_refused_setting_is_explained_and_put_back(hand):
    for figure in FIGURES:
        hand.set(figure, False)
    assert hand.explorer.error == "Leave at least one figure ticked."
    assert hand.explorer.error in hand.sees()
    assert hand.find(figure).value is True
    hand.set("Switches", "many")
    assert ("such as 12" in hand.explorer.error, hand.find("Switches").value) == (True, "all")


def test_selections_are_explained_and_readable(hand):
    switch = hand.explorer.voices.switches[1]
    hand.send(switch=switch.offset)
    assert hand.explorer.selection["start"][1] == switch.offset
    assert "A switch at The Quay, line 23" in hand.sees()
    hand.send(key="r")
    assert set(hand.explorer.selection["kind"]) == {"repetition"}
    assert "Shared words" in hand.sees()
    for line in (54, 23):
        hand.send(passage=[SAMPLE.lines[line - 1][0] + 1, SAMPLE.lines[line + 5][1]])
    assert hand.explorer.selection["printed_line"].tolist() == [54, 23]
    assert "longer words" in set(hand.explorer.differences["phrase"])


def test_two_explorers_do_not_interfere(hand, tmp_path):
    other = explore("sample", reader="Bo", folder=tmp_path)
    hand.set("Window", 30)
    hand.send(key="n")
    hand.send(key="b")
    assert (other.voices.settings["window"], len(other.reading.boundaries)) == (50, 1)
    assert (other.selection.empty, len(hand.explorer.reading.boundaries)) == (True, 2)


def test_a_reading_is_scored_and_guides_the_rest(hand):
    hand.tab("Reading")
    hand.press("Take the proposal")
    assert "WindowDiff 0.00" in hand.sees()
    hand.set("Rename the voice in all its passages", True)
    hand.set("Voice", "Watcher")
    assert [turn.voice for turn in hand.explorer.reading.boundaries].count("Watcher") == 4
    hand.press("Clear")
    hand.upload("Import", "ann.csv", b"line,voice\n5,Gull\n23,Tannoy")
    hand.set("Fit the other switches to mine", True)
    assert {s.line: s.voice for s in hand.explorer.voices.switches}.items() >= {
        5: "Gull",
        81: "Tannoy",
    }.items()
    hand.upload("Import", "bad.csv", b"line\n900")
    assert hand.explorer.error.startswith("Row 2 of bad.csv")


def test_labels_are_reviewed_exported_and_learned_from(hand, tmp_path):
    hand.tab("Labels")
    for key in "1212333s0":
        hand.send(key=key)
    hand.press("Confirm")
    labels = hand.explorer.labels
    assert labels["verdict"].tolist() == [*["matches"] * 4, *["does not match"] * 3, "garbage"]
    assert labels["confirmed"].tolist() == [*[False] * 7, True]
    assert f"8 of {len(hand.explorer.repetitions)} labelled" in hand.sees()
    hand.press("Export XML")
    assert len(list(tmp_path.glob("published/*.xml"))) == 1
    assert "7 instances" in repr(train_classifier(labels))
    hand.set("Judge", "My labels")
    assert hand.explorer.repetitions.settings["judge"] == "logistic-regression"


def test_the_explorers_judge_does_not_count_secondary_as_designed(hand):
    hand.tab("Labels")
    for key in "222333":
        hand.send(key=key)
    hand.set("Judge", "My labels")
    assert set(hand.explorer.labels["label"]) == {"secondary", "accidental"}
    assert hand.explorer.repetitions.intent.rate == 0


def test_a_pasted_text_and_its_reader_are_there_next_time(hand, tmp_path):
    hand.set("Your name", "Ann")
    hand.set("Or paste", "<script>x</script> cold rain\nfalls on the quay\nand on the boats")
    hand.press("Open the pasted text")
    hand.send(key="ArrowDown")
    hand.send(key="b")
    assert "<script>x</script>" in hand.explorer.voices.text.string
    later = explore(tmp_path / "texts/pasted.txt", folder=tmp_path)
    assert (later.reading.reader, len(later.reading.boundaries)) == ("Ann", 2)
    hand.upload("Upload", "pasted.txt", b"We wait\nfor the tide to turn\nagainst the pier")
    assert ("version" in hand.sees(), len(hand.explorer.reading.boundaries)) == (False, 1)
    assert "<script>" in (tmp_path / "texts/pasted.txt").read_text()


def paste_in(hand, string, title=""):
    if title:
        hand.set("Title", title)
    hand.set("Or paste", string)
    hand.press("Open the pasted text")
    return hand.explorer.voices.text


def test_a_pasted_poem_has_its_own_title_and_may_keep_its_first_line(hand, tmp_path):
    poem = "Cold Rain\n\nfalls on the quay\nand on the boats\n\nand nobody comes\nto the pier"
    assert paste_in(hand, poem, "L'Été: a Song?").title == "L'Été: a Song?"
    assert "“Cold Rain” was taken for a heading" in hand.sees()
    hand.set("Find headings", False)
    later = explore(tmp_path / "texts/l-été-a-song.txt", folder=tmp_path).voices.text
    assert (later.title, later.string) == ("L'Été: a Song?", poem)
    assert paste_in(hand, poem + " now").title == "Cold Rain"
    assert paste_in(hand, "we wait\nfor the tide").title == "Pasted text"


def test_no_setting_goes_unseen_to_the_next_text(hand):
    for label, value in {"Voices": 2, "Switches": "3", "Lines": "1-7", "Least score": 0.9}.items():
        hand.set(label, value)
    text = paste_in(hand, SAMPLE.string[:3000])
    assert hand.explorer.voices.to_frame().equals(find_voices(text).to_frame())
    assert (hand.find("Lines").value, hand.find("More settings (1 set)").value) == ("", False)
    hand.press("The usual settings")
    hand.set("Form", "prose")
    assert (hand.find("More settings").value, hand.find("Least score").value) == (False, 0.5)


def test_a_box_that_is_ticked_again_brings_back_all_that_it_hid(hand):
    before = hand.explorer.repetitions.to_frame()
    for is_on in (False, True):
        for name in ("phrase", "epanaphora"):
            hand.set(name, is_on)
    assert hand.explorer.repetitions.to_frame().equals(before)


def test_a_short_poem_takes_the_window_that_is_shown(hand):
    text = paste_in(hand, SAMPLE.string[: SAMPLE.lines[5][1]])
    window = hand.find("Window").value
    hand.set("Method", "curve")
    expected = find_voices(text, method="curve", window=window)
    assert (hand.explorer.error, hand.explorer.voices.settings) == ("", expected.settings)
    paste_in(hand, "we wait\nfor the tide")
    assert hand.explorer.error == ""


def listed(hand):
    rows = html.fromstring(f"<div>{hand.explorer._panels['Find']._html.value}</div>")
    return [json.loads(button.get("data-send")) for button in rows.xpath("./ol/li/button")]


def test_the_lists_are_ranked_and_filtered_and_lead_to_their_evidence(hand):
    voices, repetitions = hand.explorer.voices, hand.explorer.repetitions
    hand.tab("Find")
    assert listed(hand) == [{"switch": switch.offset} for switch in voices.strongest()]
    hand.set("Only", voice := voices.switches[1].voice)
    assert len(listed(hand)) == sum(switch.voice == voice for switch in voices.switches)
    hand.set("List", "Speakers")
    hand.set("Only", "")
    hand.send(**listed(hand)[0], listed=True)
    chief = max(voices.typical, key=lambda portrait: portrait.share)
    assert (listed(hand)[0]["voice"], ", ".join(chief.words) in hand.sees()) == (chief.voice, True)
    hand.set("List", "Repetitions")
    hand.send(**listed(hand)[0], listed=True)
    best = max(repetitions, key=lambda repetition: repetition.prominence)
    assert hand.explorer.selection["start"].tolist() == [start for start, _ in best.spans]
    hand.set("Filter", "PRAY for")
    assert 0 < len(listed(hand)) == sum("pray" in r.words for r in repetitions)
    hand.send(part=0)
    assert (listed(hand), f"in {SAMPLE.parts[0].name}" in hand.sees()) == ([], True)


def test_a_word_is_looked_up_and_a_far_return_shows_each_member(hand):
    hand.tab("Find")
    hand.set("List", "Words")
    hand.set("Filter", "ferr*")
    starts = [match.start() for match in re.finditer(r"(?i)\bferr", SAMPLE.string)]
    assert [row["place"] for row in listed(hand)] == starts
    hand.set("Filter", "the s*")
    assert len(hand.explorer._linked.found) == len(re.findall(r"(?i)\bthe\W+s", SAMPLE.string))
    hand.tab("Evidence")
    assert hand.explorer._linked.found == []
    burden = "And the tide goes out by the harbour wall"
    stanzas = [SAMPLE.string[slice(*span)] for span in SAMPLE.stanzas[:4]]
    text = paste_in(hand, "\n\n".join(f"{stanza}\n{burden}" for stanza in stanzas))
    [rank] = [n for n, r in enumerate(hand.explorer.repetitions.strongest()) if "tide" in r.words]
    hand.send(repetition=rank)
    places = [text.place(match.start()) for match in re.finditer(burden, text.string)]
    assert all(f"{place} …" in hand.sees() for place in places)
    hand.tab("Labels")
    assert hand.sees().count("[…]") >= 2


def test_marks_carried_from_another_version_can_be_taken_along(save, tmp_path):
    mark(Hand(explore(save(SAMPLE.string), folder=tmp_path)), 13)
    hand = Hand(explore(save(SAMPLE.string.replace("amber", "gold")), folder=tmp_path))
    hand.set("Your name", "Ann")
    hand.press("Take them along")
    assert (hand.explorer.reading.reader, len(hand.explorer.reading.boundaries)) == ("Ann", 2)


def test_a_bad_upload_leaves_the_text_open(hand):
    hand.upload("Upload", "scan.txt", b"\x89PNG\r\n\x1a\n" + bytes(40))
    assert hand.explorer.error.startswith("scan.txt is an image")
    assert hand.explorer.voices.text.title == SAMPLE.title


def test_every_tab_shows_a_text_as_text(tmp_path):
    hand = Hand(
        explore(
            paste("<i>We $x$ go</i>\n" * 3 + "\n" + SAMPLE.string, title="<i>"), folder=tmp_path
        )
    )
    hand.send(key="r")
    for name in hand.explorer._tabs.titles:
        hand.tab(name)
    assert hand.sees().count("<i>We $x$ go</i>") >= 6
    hand.press("Save figures, tables, TEI and the report")
    assert hand.explorer.error == ""
    [page] = tmp_path.glob("published/*/*report.html")
    prefix = page.name.removesuffix("report.html")
    figures = ("voices", "likeness", "intent", "returns")
    assert {path.name.removeprefix(prefix) for path in page.parent.glob("[!.]*")} == {
        *(f"{name}.{kind}" for name in figures for kind in ("svg", "pdf", "png")),
        *(f"{name}-table.csv" for name in ("switches", "repetitions", "portraits")),
        *("report.html", "marked.tei.xml", "methods.txt", "papers.bib"),
    }


def place(line):
    return SAMPLE.lines[line - 1][0]


def mark(hand, *lines):
    for line in lines:
        hand.send(place=place(line))
        hand.send(key="b")


def lines_of(switches):
    return [SAMPLE.line_at(switch.offset) for switch in switches]


def test_a_stale_tab_keeps_both_notes_and_deletes_only_what_it_shows(hand, tmp_path):
    mark(hand, 13)
    hand.send(place=place(30))
    other = Hand(explore("sample", folder=tmp_path))
    mark(other, 23, 14)
    hand.press("Delete")
    assert lines_of(other.explorer.reading.boundaries[1:]) == [14, 23]
    other.send(place=place(23))
    other.set("Note", "theirs")
    hand.set("Note", "ours,\nat length")
    assert "Another tab" in hand.sees() and "Not done" not in hand.sees()
    assert (hand.find("Note").value, "ours, / at length" in hand.sees()) == ("theirs", True)
    hand.press("Use this version")
    assert hand.find("All notes").options == (("23: ours, / at length", place(23)),)


def test_marks_made_before_a_name_can_be_taken_along(hand, tmp_path):
    mark(hand, 13)
    hand.tab("Labels")
    hand.send(key="1")
    hand.set("Your name", "Ann")
    assert "before a name was given" in hand.sees()
    hand.press("Take them along")
    assert (len(hand.explorer.reading.boundaries), len(hand.explorer.labels)) == (2, 1)
    hand.set("Your name", "Bo")
    assert "before a name was given" not in hand.sees()


def test_fitting_never_puts_back_a_switch_that_was_refused(hand):
    hand.tab("Reading")
    hand.press("Take the proposal")
    hand.send(place=place(23))
    hand.press("Delete")
    hand.send(place=place(46))
    hand.press("Move here")
    hand.set("Fit the other switches to mine", True)
    hand.press("Take the proposal")
    assert not {22, 23, 24, 43} & {*lines_of(hand.explorer.voices.switches)}
    assert lines_of(hand.explorer.reading.boundaries[1:4]) == [13, 31, 46]
    hand.send(place=place(23))
    hand.press("No switch")
    assert 23 in lines_of(hand.explorer.voices.switches)
    hand.set("Method", "curve")
    assert "fitted to yours" not in hand.sees()


def test_an_edit_that_cannot_be_fitted_is_not_saved(hand):
    hand.set("Voices", 1)
    hand.tab("Reading")
    hand.set("Fit the other switches to mine", True)
    mark(hand, 13)
    assert "Not done. What you have fixed needs 2 voices" in hand.sees()
    assert len(hand.explorer.reading.boundaries) == 1


def test_my_labels_follow_the_labels_and_their_reader(hand):
    hand.tab("Labels")
    hand.press("Export XML")
    assert hand.explorer.error == "There is no label to export yet."
    for key in "131313":
        hand.send(key=key)
    hand.set("Judge", "My labels")
    for key, is_listed in (("3", False), ("u", None), ("1", True)):
        hand.send(key=key)
        spans = [[list(span) for span in r.spans] for r in hand.explorer.repetitions]
        assert is_listed in (None, hand.explorer.labels["spans"].iloc[-1] in spans)
    hand.set("Your name", "Bo")
    assert hand.find("Judge").value == "The model"


def test_undo_goes_back_to_the_instance(hand):
    hand.tab("Labels")
    for key in "13u2":
        hand.send(key=key)
    labels, found = hand.explorer.labels, hand.explorer.repetitions
    assert labels[["label", "words"]].to_numpy().tolist() == [
        ["designed", found[0].words],
        ["secondary", found[1].words],
    ]


TALK = """Mary Hale stood at the door and watched the boats. Warren came up the path.

"The tide has turned," said Mary.

"So it has," said Warren.

"Will the boats get in before dark?"

"They will if the wind holds."

"And if it drops?"

"Then they must row for it."

"I shall light the lamp," said Mrs. Dunn.

"Thank you," said Polly. "It is a kind thought."
"""


@pytest.fixture
def talk(save, tmp_path):
    def opened():
        hand = Hand(explore(save(TALK), folder=tmp_path))
        hand.tab("Cast")
        return hand

    return opened


def speakers(hand):
    return [speech.speaker for speech in hand.explorer.voices.speeches]


def test_a_speaker_is_explained_apart_from_the_switch(talk):
    hand = talk()
    hand.tab("Evidence")
    segment = hand.explorer.voices.segment_at(TALK.index('"So it has'))
    hand.send(switch=segment.start)
    assert f"Speaker: Warren, with confidence {segment.speaker_confidence:.2f}" in hand.sees()
    assert ("said Warren" in hand.sees(), "Switch: high confidence" in hand.sees()) == (True, True)
    [clue, *_] = hand.explorer._linked.chosen["spans"]
    assert (clue[2], "Warren" in TALK[clue[0] : clue[1]]) == ("clue", True)


def test_the_cast_is_merged_renamed_and_split_and_each_is_undone(talk):
    hand = talk()
    before, mary = speakers(hand), speakers(hand)[0]
    hand.set("Character", "Polly")
    hand.set("Same as", mary)
    hand.press("Merge")
    assert (speakers(hand)[-1], hand.find("Character").value) == (mary, mary)
    hand.set("Rename", "The Wife")
    assert speakers(hand)[0] == speakers(hand)[-1] == "The Wife"
    assert speakers(talk()) == speakers(hand)
    hand.set("Is not", "Polly")
    hand.press("Split")
    assert (speakers(hand)[0], speakers(hand)[-1]) == ("The Wife", "Polly")
    for _ in range(3):
        hand.press("Undo correction")
    assert (hand.explorer.error, speakers(hand)) == ("", before)
    hand.upload("Import a cast", "cast.csv", b"name,aliases\nThe Husband,Warren")
    assert speakers(hand)[1] == "The Husband"


def test_an_answer_holds_on_another_day_and_leads_to_the_next_question(talk):
    hand = talk()
    [asked], before = hand.explorer.voices.questions(1), speakers(hand)
    hand.press("Ask me")
    assert TALK[asked.start : asked.end] in hand.sees()
    hand.set("Or", "The Pilot")
    reading = hand.explorer.reading
    expected = find_voices(reading.text, reading=reading)
    assert expected.segment_at(asked.start).speaker == "The Pilot"
    assert hand.explorer.voices.speeches == expected.speeches == talk().explorer.voices.speeches
    assert hand.explorer._session.selection.cursor == expected.questions(1)[0].start
    hand.tab("Publish")
    hand.press("Save figures, tables, TEI and the report")
    [tei] = hand.explorer._session.folder.glob("published/*/*.tei.xml")
    assert {name for _, name in read(tei).speakers} >= set(speakers(hand))
    hand.tab("Cast")
    hand.send(key="u")
    assert (speakers(hand), hand.explorer._session.selection.cursor) == (before, asked.start)


def test_a_play_takes_its_editions_speakers_and_gives_them_back(tmp_path):
    hand = Hand(explore(Path(__file__).with_name("released") / "texts/play.txt", folder=tmp_path))
    text = hand.explorer.voices.text
    assert set(hand.explorer.voices.names) - {"unnamed"} == {mark.name for mark in text.speakers}
    hand.tab("Find")
    hand.set("List", "Speakers")
    hand.send(**listed(hand)[0], listed=True)
    assert "Speaks most to" in hand.sees()
    hand.tab("Publish")
    assert "speakers are those that the edition marks" in hand.sees()
    hand.press("Save the characters compared")
    assert len(list(tmp_path.glob("published/*/characters-edition/*.graphml"))) == 1
    hand.tab("Cast")
    hand.set("Use the edition's speakers", False)
    assert hand.explorer.voices.segments == find_voices(text, speakers="found").segments
    assert not hand.explorer.voices.cast


def test_numbers_to_compare_are_those_shown_in_the_chosen_chapter(hand):
    text = paste_in(hand, "\n\n".join(f"CHAPTER {number}\n\n{TALK}" for number in (1, 2)))
    hand.send(part=1)
    hand.set("Paragraphs", "2-3")
    hand.set("against", "Chapter 1, paragraph 4")
    places = [text.place(start) for start in hand.explorer.selection["start"]]
    assert places == ["Chapter 2, paragraph 2", "Chapter 1, paragraph 4"]
