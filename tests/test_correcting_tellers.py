"""A scholar says who tells, splits a name in time, and settles whether two names are one person."""

import json
import re

import pytest
from test_corrections import FIT, answer, merge, published, rename, speakers
from test_corrections import no_figures as no_figures
from test_corrections import opened as opened
from voiced_texts import FRAMED, PLAY, STORY, TWO_GALES

from workbench import WorkbenchError, find_voices, paste, read_reading
from workbench.speakers.cast import Character
from workbench.speakers.relabelling import Relabelling
from workbench.text.segments import Segment
from workbench.voices import works

MAID, CHILD, LAMP = "In those days", "The child grew", "The lamp had"
OLD, NEW = "Catherine", "Cathy Linton"


def at(hand, words):
    return hand.explorer.voices.text.string.index(words)


def tell(hand, words, name):
    hand.send(place=at(hand, words))
    hand.send(key="t")
    hand.set("Tells from here", name)


def told(voices):
    """The first words of each telling, with its teller and level."""
    string = voices.text.string
    return [(" ".join(string[t.start :].split()[:3]), t.voice, t.level) for t in voices.tellings]


def split(hand, name=OLD, later=NEW, words=CHILD):
    hand.set("Character", name)
    hand.send(place=at(hand, words))
    hand.set("Is", later)
    hand.press("Split there")


def catherines(hand):
    """Who says each speech that the text tags with that name."""
    openings = ("Shut the window", "Then light", "Saddle the", "Far enough")
    return [hand.explorer.voices.segment_at(at(hand, words)).voice for words in openings]


def links(html):
    return [json.loads(sent) for sent in re.findall("data-send='([^']*)'", html.value)]


@pytest.fixture
def framed(opened):
    hand = opened(FRAMED)
    tell(hand, MAID, "Nelly")
    tell(hand, LAMP, "Narrator")
    return hand


FRAME = [("I came to", "Narrator", 0), (MAID, "Nelly", 1)]


def test_a_teller_is_named_listed_removed_and_undone(opened):
    hand = opened(FRAMED, "Evidence")
    assert "Teller:" not in hand.sees()
    tell(hand, "a maid at", "nelly")
    voices = hand.explorer.voices
    assert told(voices) == FRAME
    assert voices.segment_at(at(hand, "It is shut")).voice == "Nelly"
    assert "Nelly tells from Chapter 2, paragraph 1 to the end." in hand.sees()
    assert "Chapter 2, paragraph 1 Narrator → Nelly, Nelly tells" in hand.sees()
    assert "Nelly (2, tells)" in dict(hand.find("Character").options)
    assert not hand.explorer.reading.is_fitted
    hand.press("Remove teller")
    assert (hand.explorer.voices.tellers, hand.explorer.reading.tellers) == (["Narrator"], ())
    assert "no change of teller now" in hand.sees()
    hand.send(key="u")
    assert told(hand.explorer.voices) == told(opened(FRAMED).explorer.voices) == FRAME


def test_a_name_that_was_taken_for_the_narrators_is_a_teller_of_its_own(opened):
    calls = '"Are you there, Nelly?" said Catherine.\n\n"I am," I said.\n\n' * 4
    told_by_i = FRAMED.replace("Nelly brought", "a maid brought").replace("said Nelly", "she said")
    hand = opened(told_by_i.replace("She died", f"{calls}She died"))
    assert hand.explorer.voices.relabelling.name("Nelly") == "Narrator"
    tell(hand, MAID, "Nelly")
    assert told(hand.explorer.voices) == FRAME


def test_naming_the_teller_before_removes_a_change(framed):
    assert framed.explorer.voices.segment_at(at(framed, LAMP)).teller == "Narrator"
    tell(framed, MAID, "Narrator")
    assert told(framed.explorer.voices) == FRAME[:1]


@pytest.mark.parametrize("name", ["unnamed", "B", "Ann & Bo", " "])
def test_a_teller_needs_one_persons_name(name, opened):
    tell(hand := opened(FRAMED), MAID, name)
    assert hand.explorer.error and not hand.explorer.reading.tellers


def test_a_teller_follows_a_rename_a_merge_and_a_split(framed):
    before = speakers(framed)
    rename(framed, "Nelly", "Ellen Dean")
    assert speakers(framed) == [name.replace("Nelly", "Ellen Dean") for name in before]
    assert framed.explorer.reading.tellers[0].voice == "Ellen Dean"
    assert framed.explorer.voices.segment_at(at(framed, "Saddle")).teller == "Ellen Dean"
    merge(framed, "Ellen Dean", "Narrator")
    voices = framed.explorer.voices
    assert told(voices) == FRAME[:1]
    assert {(s.teller, s.level) for s in voices.speeches} == {("Narrator", 1)}
    framed.set("Is not", "Nelly")
    framed.press("Split")
    assert told(framed.explorer.voices) == FRAME


def test_a_renamed_character_who_tells_is_one_person(opened):
    rename(hand := opened(FRAMED), "Nelly", "Ellen Dean")
    tell(hand, MAID, "Ellen Dean")
    assert [each.name for each in hand.explorer.voices.asked.corrections.tellers] == ["Nelly"]
    assert hand.explorer.voices.tellers == ["Narrator", "Ellen Dean"]


def test_merged_tellers_tell_as_one():
    spans = [
        (0, 40, "A", 0),
        (10, 30, "B", 1),
        (15, 20, "C", 2),
        (40, 60, "B", 0),
        (45, 50, "C", 1),
    ]
    tellings = [Segment(a, b, voice, "narration", level=level) for a, b, voice, level in spans]
    merged = Relabelling([Character("A", ("B",))], [Character(name) for name in "ABC"])
    found = [(*each.span, each.teller, each.level) for each in merged.retold(tellings)]
    assert found == [(0, 60, "A", 0), (15, 20, "C", 1), (45, 50, "C", 1)]


def test_the_evidence_and_the_list_say_who_tells(framed):
    framed.tab("Evidence")
    framed.send(place=at(framed, "It is lame"))
    panel = framed.explorer._panels["Evidence"]._html
    assert (
        "Teller: Nelly, within Narrator, from Chapter 2, paragraph 1, as you say" in framed.sees()
    )
    assert {"cursor": at(framed, MAID)} in links(panel)
    framed.tab("Find")
    framed.set("List", "Tellers")
    rows = [sent["place"] for sent in links(framed.explorer._panels["Find"]._html)]
    assert rows == [0, at(framed, MAID), at(framed, LAMP)]


def test_a_name_is_split_from_a_chapter_on_and_no_model_is_asked(opened, monkeypatch):
    hand = opened(FRAMED)
    answer(hand, at(hand, "Then I shall"), OLD)
    before = speakers(hand)
    monkeypatch.setattr(works, "Attribution", None)
    hand.set("Character", OLD)
    hand.set("From", at(hand, CHILD))
    hand.set("Is", NEW)
    hand.press("Split there")
    assert catherines(hand) == [OLD, OLD, NEW, NEW]
    assert speakers(hand) == before[:5] + [name.replace(OLD, NEW) for name in before[5:]]
    assert hand.explorer.reading.boundary_at(at(hand, "Then I shall")).voice == NEW
    assert f"Chapter 3, paragraph 2 {OLD} → {NEW}" in hand.sees()
    hand.send(key="u")
    assert (speakers(hand), hand.explorer.reading.namesakes) == (before, ())


def test_either_namesake_is_renamed_or_merged_alone(opened):
    split(hand := opened(FRAMED))
    rename(hand, OLD, "The Mother")
    rename(hand, NEW, "The Daughter")
    assert catherines(hand) == ["The Mother"] * 2 + ["The Daughter"] * 2
    merge(hand, "Hareton", "The Mother")
    assert hand.explorer.voices.segment_at(at(hand, "It is lame")).voice == "The Mother"
    split(hand, "The Daughter", "The Third", "Far enough")
    assert catherines(hand) == ["The Mother", "The Mother", "The Daughter", "The Third"]
    merge(hand, "The Daughter", "The Mother")
    assert catherines(hand) == ["The Mother"] * 3 + ["The Third"]


def test_a_merge_takes_a_split_back_so_that_it_can_be_made_elsewhere(opened):
    split(hand := opened(FRAMED))
    merge(hand, NEW, OLD)
    assert (catherines(hand), hand.explorer.reading.namesakes) == ([OLD] * 4, ())
    split(hand, words="Then light")
    assert catherines(hand) == [OLD, NEW, NEW, NEW]


def test_a_merge_moves_nothing_to_a_split_that_was_made_since(opened):
    split(hand := opened(FRAMED))
    split(hand, OLD, "The Second", "Then light")
    assert catherines(hand) == [OLD, "The Second", NEW, NEW]
    merge(hand, NEW, OLD)
    assert catherines(hand) == [OLD, "The Second", OLD, OLD]


def test_an_answer_may_name_either_namesake(opened):
    split(hand := opened(FRAMED))
    answer(hand, at(hand, "Saddle"), OLD)
    answer(hand, at(hand, "Then I shall"), NEW)
    rename(hand, OLD, "The Ghost")
    assert catherines(hand) == ["The Ghost"] * 3 + [NEW]
    assert hand.explorer.voices.segment_at(at(hand, "Then I shall")).voice == NEW
    marks = hand.explorer.voices.asked.corrections.starts
    assert all(OLD in mark.known_as for mark in marks if mark.voice)


@pytest.mark.parametrize("name", [OLD, NEW])
def test_either_namesake_may_tell_after_the_split(name, opened):
    split(hand := opened(FRAMED))
    tell(hand, LAMP, name)
    voices = hand.explorer.voices
    assert (voices.tellers, voices.segments[-1].voice) == (["Narrator", name], name)
    assert catherines(hand) == [OLD, OLD, NEW, NEW]


def test_a_namesake_takes_over_at_a_boundary_inside_an_editions_speech(opened):
    hand = opened(PLAY, "Reading")
    hand.set(FIT, True)
    hand.send(place=at(hand, "And none"))
    hand.send(key="b")
    hand.tab("Cast")
    split(hand, "Keeper", "His Son", "And none")
    assert speakers(hand)[:4] == ["Keeper", "His Son", "Pedlar", "His Son"]


def test_the_later_person_may_take_an_alias_without_its_earlier_speeches(opened):
    hand = opened(STORY + '\n"Good night," said Mary.\n')
    split(hand, "Mary", "Miss Hale", "Light it")
    said = [hand.explorer.voices.segment_at(at(hand, w)).voice for w in ("And if", "Good night")]
    assert said == ["Mary", "Miss Hale"]
    [tei] = published(hand).glob("*.tei.xml")
    again = find_voices(hand.explorer.voices.text, reading=tei)
    assert [speech.voice for speech in again.speeches] == speakers(hand)


@pytest.mark.parametrize(
    ("name", "later", "words", "why"),
    [
        (OLD, "catherine", CHILD, "stays with the earlier"),
        (OLD, "", CHILD, "Type the new name"),
        (OLD, NEW, LAMP, "not heard both before and after"),
        ("Narrator", "Nelly", MAID, "Tells from here"),
    ],
)
def test_a_split_that_means_nothing_is_refused(name, later, words, why, opened):
    split(hand := opened(FRAMED), name, later, words)
    assert why in hand.explorer.error and not hand.explorer.reading.namesakes


def test_tellers_and_namesakes_are_published_and_come_back(framed, run):
    split(framed)
    shown, reading, folder = framed.explorer.voices, framed.explorer.reading, published(framed)
    [methods], [stored] = folder.glob("*methods.txt"), folder.glob("*reading-*.json")
    assert "1 name split in time, 2 tellers named" in methods.read_text("utf-8")
    [found] = run(
        "voices", framed.explorer._session.folder / "text.txt", "--reading", stored, "--json"
    ).objects
    assert [s["voice"] for s in found["segments"]] == [s.voice for s in shown.segments]
    for path in (stored, *folder.glob("*.tei.xml"), *folder.glob("*reading-table.csv")):
        again = read_reading(path, reading.text)
        assert again.boundaries == reading.boundaries
        assert again.namesakes == (() if path.suffix == ".csv" else reading.namesakes)
        assert told(find_voices(reading.text, reading=again)) == FRAME


def test_a_teller_comes_back_from_tei_past_paragraphs_of_two_lines(opened):
    body = "I was at the mill all week, and I am tired.\n\nYour loving sister,\nANN HALE.\n\n"
    hand = opened(f"My dear Tom,\n\n{body}" * 3 + "The mill stood idle after that.\n")
    assert "\nANN" in hand.explorer.reading.text.string.replace("\n\n", "")
    tell(hand, "The mill stood", "Tom")
    [path], reading = published(hand).glob("*.tei.xml"), hand.explorer.reading
    assert read_reading(path, reading.text).tellers == reading.tellers


def test_they_follow_an_edit_of_the_text_or_wait(framed, opened):
    split(framed)
    table = framed.explorer.reading.save(framed.explorer._session.folder / "table.csv")
    longer = FRAMED.replace("at dusk", "long after dusk, on foot")
    assert told(find_voices(paste(longer), reading=table)) == FRAME
    hand = opened(longer)
    assert "2 of 2 tellers carried over; 1 of 1 namesake carried over" in hand.sees()
    assert (told(hand.explorer.voices), catherines(hand)) == (FRAME, [OLD, OLD, NEW, NEW])

    cut = re.sub(f"({MAID}|{CHILD}).*\n\n", "", FRAMED).replace("dusk", "dawn")
    hand = opened(cut, "Reading")
    for _ in range(2):
        hand.send(
            place=at(hand, "Shut the" if "Nelly tells from there" in hand.sees() else "Saddle")
        )
        hand.press("Place it here")
    assert hand.explorer.voices.tellers == ["Narrator", "Nelly"]
    assert (catherines(hand), hand.explorer.reading.unplaced) == ([OLD, OLD, NEW, NEW], ())


def test_an_imported_teller_replaces_none_of_the_scholars(framed):
    framed.tab("Reading")
    framed.upload("Import", "other.csv", b"line,tells_from_here\n#4,Zillah\n#9,Hareton")
    assert [each.voice for each in framed.explorer.reading.tellers] == [
        "Nelly",
        "Hareton",
        "Narrator",
    ]
    framed.press("Use this version")
    assert framed.explorer.reading.tellers[0].voice == "Zillah"
    assert len(framed.explorer.reading.boundaries) == 1


@pytest.mark.parametrize(
    "damage",
    [
        {"tellers": {"5": {"voice": ""}}},
        {"tellers": {"99999": {"voice": "Ann"}}},
        {"namesakes": {"5 1": {"voice": "Ann"}}},
        {"namesakes": {"5 x": {"voice": "Ann", "known_as": ["Bo"]}}},
        {"apart": {"x": {"names": ["Ann"]}}},
    ],
)
def test_a_damaged_mark_is_refused(damage, framed):
    path = framed.explorer._session.reading_file.path
    path.write_text(json.dumps(json.loads(path.read_text()) | damage))
    with pytest.raises(WorkbenchError, match="damaged"):
        read_reading(path)


def test_a_doubtful_merge_is_answered_and_undone(opened):
    hand = opened(TWO_GALES)
    (first, second), before = hand.explorer.voices.doubtful_merges(), speakers(hand)
    questions = [f"Are {each.one} and {each.other} one person?" for each in (first, second)]
    for question in questions:
        assert question in hand.sees()
        hand.press("Skip")
    hand.send(**(link := links(hand.explorer._cast._doubt._words)[0]))
    assert [*link["clue"], "clue"] in hand.explorer._linked.chosen["spans"]
    hand.press("Yes, one person")
    assert speakers(hand) == [first.one if name == first.other else name for name in before]
    hand.send(key="u")
    hand.press("No, two people")
    assert (speakers(hand), questions[1] in hand.sees()) == (before, True)
    rename(hand, "Gale", "Somebody")
    [left] = opened(TWO_GALES).explorer.voices.doubtful_merges()
    assert {*left[:2]} == {*second[:2]} - {"Gale"} | {"Somebody"}
    hand.send(key="u")
    hand.send(key="u")
    assert hand.explorer.voices.doubtful_merges() == [first, second]


def test_a_speech_that_is_cut_keeps_its_speaker_until_another_is_named(opened):
    hand = opened(STORY, "Reading")
    hand.set(FIT, True)
    first, second = STORY.index("The tide"), STORY.index("has turned")
    hand.send(place=second)
    hand.send(key="b")
    assert [hand.explorer.voices.segment_at(n).voice for n in (first, second)] == ["Mary"] * 2
    hand.set("Voice", "Polly")
    assert [hand.explorer.voices.segment_at(n).voice for n in (first, second)] == ["Mary", "Polly"]
