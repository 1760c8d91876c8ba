"""A correction does what it says and no more, and what is published is what was shown."""

import json
import re
import shlex
from contextlib import chdir

import pytest
from test_explorer import Hand
from voiced_texts import DIALOGUE, PLAY, STORY

from workbench import WorkbenchError, explore, find_voices, paste, read, read_reading, report
from workbench.voices.model.cues import FIXED_BY_SCHOLAR

FIT = "Fit the other switches to mine"


@pytest.fixture(autouse=True)
def no_figures(monkeypatch):
    monkeypatch.setattr("workbench.api.reporting.Report._figures", lambda _: {})


@pytest.fixture
def opened(save, tmp_path):
    def open_text(string, tab="Cast"):
        hand = Hand(explore(save(string), folder=tmp_path))
        hand.tab(tab)
        return hand

    return open_text


def speakers(hand):
    return [speech.voice for speech in hand.explorer.voices.speeches]


def starts(hand):
    return {segment.start for segment in hand.explorer.voices.segments}


def rename(hand, old, new):
    hand.set("Character", old)
    hand.set("Rename", new)


def merge(hand, name, into):
    hand.set("Character", name)
    hand.set("Same as", into)
    hand.press("Merge")


def answer(hand, offset, name):
    hand.send(place=offset)
    hand.set("Or", name)


def published(hand):
    hand.tab("Publish")
    hand.press("Save figures, tables, TEI and the report")
    [folder] = hand.explorer._session.folder.glob("published/*")
    return folder


def test_a_proposal_that_is_fitted_changes_nothing_and_opens_again(opened):
    hand = opened(DIALOGUE, "Reading")
    before = starts(hand), speakers(hand)
    hand.press("Take the proposal")
    hand.set(FIT, True)
    again = opened(DIALOGUE, "Reading")
    assert (starts(again), speakers(again)) == before
    assert (again.find(FIT).value, again.explorer.error) == (True, "")


def test_an_import_keeps_renames_and_merges(opened):
    hand = opened(DIALOGUE)
    expected = [{"he": "Husband", "Ruth": "Wife"}[name] for name in speakers(hand)]
    rename(hand, "he", "Husband")
    rename(hand, "Ruth", "Wife")
    hand.upload("Import a cast", "cast.txt", b"husband\nWife\nThe Carter")
    assert speakers(hand) == expected
    assert "No speech goes by the name of The Carter:" in hand.sees()
    merge(hand, "Wife", "Husband")
    hand.upload("Import a cast", "cast.csv", b"name,aliases\nRuth,Mrs. Lee\nHusband,")
    assert {*speakers(hand)} == {"Husband"}
    hand.set("Is not", "Ruth")
    hand.press("Split")
    assert speakers(hand) == [name.replace("Wife", "Ruth") for name in expected]


def test_a_split_goes_by_the_names_in_the_tags(opened):
    hand = opened(STORY)
    hand.set("Character", "Mary")
    hand.set("Is not", "Miss Hale")
    hand.press("Split")
    voice_at = hand.explorer.voices.segment_at
    said = [voice_at(STORY.index(words)).voice for words in ("The tide", "And if", "So it has")]
    assert said == ["Mary", "Miss Hale", "Warren"]


def test_a_name_that_is_taken_is_refused(opened):
    hand = opened(STORY)
    for name in ("miss hale", "MARY", "unnamed", "B", "Ann & Bo"):
        rename(hand, "Warren", name)
        assert hand.explorer.error and not hand.explorer.reading.cast


def test_in_a_novel_a_merge_and_a_rename_move_nobody_else(need, tmp_path):
    need("persuasion")
    whole = read("persuasion")
    hand = Hand(explore(whole.cut((0, whole.divisions()[7].end)), folder=tmp_path))
    hand.tab("Cast")
    for speech in hand.explorer.voices.questions(3):
        answer(hand, speech.start, speech.rivals[0][0])
    before = speakers(hand)
    first, second, third = sorted({*before}, key=lambda name: (-before.count(name), name))[:3]
    merge(hand, second, first)
    rename(hand, third, "Somebody")
    assert speakers(hand) == [{second: first, third: "Somebody"}.get(n, n) for n in before]


def test_a_refused_switch_goes_alone(opened):
    hand = opened(DIALOGUE, "Reading")
    hand.set(FIT, True)
    before = starts(hand)
    for start in sorted(before)[1:]:
        hand.send(place=start)
        hand.send(key="x")
        assert starts(hand) == before - {start}
        hand.send(key="x")


def test_an_answer_lists_what_it_changed_and_one_undo_takes_all_back(opened):
    talk = '"Is it far?"\n\n"A mile."\n\n"Uphill?"\n\n"All the way."\n\n"Then we rest."\n\n"No."'
    string = f"Tom and Harry stood at the stile.\n\n{talk}"
    hand = opened(string)
    before = speakers(hand)
    first, second = ("Harry", "Tom") if before[2] == "Tom" else ("Tom", "Harry")
    answer(hand, string.index('"Uphill'), first)
    assert speakers(hand) == [first, second] * 3
    assert f"paragraph 7 {before[-1]} → {second}" in hand.sees()
    hand.press("Undo correction")
    assert (speakers(hand), hand.explorer.reading.is_fitted) == (before, False)


def test_an_answer_of_unnamed_holds_and_is_taken_along(opened):
    hand = opened(STORY)
    answer(hand, STORY.index("So it has"), "Unnamed")
    hand.set("Your name", "Jo")
    hand.press("Take them along")
    speech = hand.explorer.voices.speeches[1]
    assert (speech.voice, speech.speaker, hand.explorer.reading.reader) == ("unnamed", None, "Jo")


def test_a_reading_that_cannot_be_applied_opens_and_can_be_mended(opened, monkeypatch):
    answer(opened(STORY), STORY.index("So it has"), "Tom")
    monkeypatch.setattr("workbench.voices.corrections.Corrections.for_the_models", None)
    hand = opened(STORY, "Reading")
    assert "shown without your reading" in hand.sees() and "TypeError" in hand.sees()
    assert speakers(hand)[1] == "Warren"
    hand.set(FIT, False)
    assert "shown without your reading" not in hand.sees()
    hand.set(FIT, True)
    assert "Not done. The workbench has a fault" in hand.sees()
    assert not hand.explorer.reading.is_fitted


def test_a_fault_in_drawing_is_shown(opened, monkeypatch):
    hand = opened(STORY)
    monkeypatch.setattr("workbench.explorer.reading_panel.excerpt", None)
    hand.tab("Reading")
    assert "The workbench has a fault" in hand.sees()


def test_backspace_and_clear_say_what_they_removed(opened):
    hand = opened(STORY, "Reading")
    for words in ("Warren came", "Mrs. Dunn had", "and went down"):
        hand.send(place=STORY.index(words))
        hand.send(key="b")
        hand.set("Note", "Why?")
    hand.set("Voice", "Tide")
    hand.send(key="Backspace")
    assert "Removed the boundary at paragraph 12, the name “Tide”, 1 note." in hand.sees()
    hand.press("Clear")
    assert "Removed 2 boundaries, 2 notes, 1 mark of no switch." in hand.sees()


def test_a_play_has_its_speakers_and_is_never_scored_against_itself(run, save):
    # Only the lack of a label shows that the keeper answers himself.
    play = read(path := save(f"{PLAY}\nNay, sir, what would you have? The gate is shut.\n"))
    assert find_voices(play).names == ["Keeper", "Pedlar", "Widow"]
    assert find_voices(play.part(2)).names == ["Pedlar", "Widow", "Keeper"]
    [hidden] = run("voices", path, "--speakers", "found", "--json").objects
    assert hidden["cast"] == []
    truth, found = (
        read_reading(report(play).save(path.with_suffix(".xml")), play),
        find_voices(play, speakers="found"),
    )
    for voices in (find_voices(play), find_voices(play, speakers="edition")):
        assert truth.score(voices) == truth.score(found) != truth.score(truth)
    assert "with the edition's speakers hidden" in report(truth).methods


def test_a_play_in_a_volume_has_its_speakers_and_the_poems_have_ours(need):
    need("laura-secord")
    volume = read("laura-secord")
    comedy, poem = (volume.part(name) for name in ("A Comedy in Four Acts", "Fable and Truth"))
    found = find_voices(volume)
    for work, source in ((comedy, "edition"), (poem, "model")):
        start, alone = volume.string.index(work.string), find_voices(work)
        within = [s for s in found.speeches if start <= s.start < start + len(work.string)]
        assert [s.voice for s in within] == [s.voice for s in alone.speeches] != []
        assert {s.source for s in within} == {source}


def test_nobody_speaks_on_into_the_next_poem(need):
    need("english-verse")
    assert {name for _, name in read("english-verse").part("A Pedlar").speakers} == {"narrator"}


def test_arguments_lie_over_a_plays_speakers():
    found = find_voices(paste(PLAY), passages={"Ghost": "#4-#5"}, cast=["Tollman"], detail=1)
    voices = [found.segment_at(start).voice for start, _ in found.text.lines]
    assert voices[:6] == ["Keeper", "Keeper", "Pedlar", "Ghost", "Ghost", "Widow"]
    assert "detail does not change" in found.notices[-1]


def test_a_novels_speakers_are_used_at_a_click(save, tmp_path):
    tei = report(find_voices(paste(STORY), passages={"Tom": 3})).save(tmp_path / "story.xml")
    hand = Hand(explore(tei, folder=tmp_path))
    [link] = re.findall(
        r"data-send='([^']*)'>Use them", hand.explorer._panels["Evidence"]._html.value
    )
    assert speakers(hand)[1] == "Warren"
    hand.send(**json.loads(link))
    assert speakers(hand)[1] == "Tom"


@pytest.mark.parametrize("string", [STORY, PLAY], ids=["story", "play"])
@pytest.mark.parametrize("is_fitted", [False, True])
def test_a_scholars_marks_lie_over_the_speakers_in_tei(string, is_fitted, opened):
    hand = opened(string, "Reading")
    before, text = speakers(hand), hand.explorer.voices.text
    hand.set("Note", "The opening")
    hand.send(place=hand.explorer.voices.speeches[2].start)
    hand.send(key="b")
    hand.set(FIT, is_fitted)
    [tei] = published(hand).glob("*.tei.xml")
    again = find_voices(tei, speakers="edition" if string == STORY else None)
    assert [speech.voice for speech in again.speeches] == before
    assert read_reading(tei, text).boundaries == hand.explorer.reading.boundaries


def test_the_published_command_gives_the_results_again(opened, run):
    hand = opened(STORY)
    answer(hand, STORY.index("Will the boats"), "The Pilot")
    rename(hand, "Warren", "$(Warren)")
    for label, value in {"Detail": 0.9, "Least score": 0.1, "epistrophe": False}.items():
        hand.set(label, value)
    folder = published(hand)
    [methods] = (path.read_text("utf-8") for path in folder.glob("*methods.txt"))
    with chdir(folder):
        command = shlex.split(re.search("`workbench (.*)`", methods)[1])
        assert run(*command, "--publish", "--out", "again").status == 0
    for path in folder.glob("[!.]*.*"):
        assert (folder / "again" / path.name).read_bytes() == path.read_bytes()


def test_a_refused_switch_that_is_lost_is_reported(opened):
    hand = opened(STORY, "Reading")
    hand.send(place=STORY.index("Mrs. Dunn had"))
    hand.send(key="x")
    shorter = re.sub("Mrs. Dunn had.*", "", STORY)
    assert "1 mark of no switch could not be placed" in opened(shorter).sees()


def test_a_reading_must_be_of_the_text_and_hold_it_unchanged(opened):
    hand = opened(STORY)
    rename(hand, "Warren", "Tom")
    with pytest.raises(WorkbenchError, match="of another text"):
        find_voices("sample", reading=hand.explorer.reading)
    path = hand.explorer._session.reading_file.path
    assert read_reading(path).text == hand.explorer.reading.text
    path.write_text(path.read_text().replace('"parts": []', '"parts": [[1]]'))
    with pytest.raises(WorkbenchError, match="was changed"):
        read_reading(path)


def test_the_characters_folder_says_whose_speakers_they_are(opened, monkeypatch):
    monkeypatch.setattr("workbench.display.plots.figure_bytes", lambda *_, **__: b"a figure")
    hand = opened(STORY, "Publish")
    hand.press("Save the characters compared")
    hand.tab("Cast")
    rename(hand, "Warren", "Tom")
    hand.press("Save the characters compared")
    folders = {path.name for path in hand.explorer._session.folder.glob("published/*/*")}
    assert folders == {"characters-found", "characters-found-corrected-by-me"}


@pytest.mark.parametrize("name", ["emma", "men-and-women"])
def test_neither_detail_nor_top_changes_a_speaker(name, need):
    need(name)
    whole = read(name)
    text = whole.cut((0, whole.divisions()[3].end))
    usual = find_voices(text)
    for given in ({"detail": 0}, {"detail": 1}, {"top": 12}):
        found = find_voices(text, **given)
        assert found.speeches == usual.speeches != []
        assert {start for start, _ in text.works} <= {0, *(s.start for s in found.segments)}
        assert all(found.segment_at(s.start).voice == s.voice for s in found.speeches)


def test_ticking_the_editions_speakers_again_changes_nothing(opened):
    hand = opened(PLAY)
    before = hand.explorer.voices.asked
    for is_on in (False, True):
        hand.set("Use the edition's speakers", is_on)
    assert hand.explorer.voices.asked == before


def test_a_correction_of_a_play_is_published_as_the_readers_and_is_not_scored(opened):
    hand = opened(PLAY)
    _, second, third, *_ = hand.explorer.voices.speeches
    answer(hand, third.start, "Ghost")
    hand.send(place=second.start)
    hand.send(key="x")
    folder, reading = published(hand), hand.explorer.reading
    [page], [tei] = (list(folder.glob(kind)) for kind in ("*.html", "*.xml"))
    assert "with a reader’s corrections" in page.read_text("utf-8")
    assert "WindowDiff" not in page.read_text("utf-8")
    assert [s.signs for s in hand.explorer.voices.switches[:2]] == [
        (FIXED_BY_SCHOLAR,),
        ("marked in the edition",),
    ]
    assert read_reading(tei, reading.text).no_switch == reading.no_switch == (second.start,)


def test_an_answer_of_unnamed_moves_nobody_and_is_not_asked_again(opened):
    hand = opened(STORY)
    before = speakers(hand)
    for at, speech in enumerate(hand.explorer.voices.speeches):
        answer(hand, speech.start, "unnamed")
        assert speakers(hand) == [*before[:at], "unnamed", *before[at + 1 :]]
        assert speech.start not in [each.start for each in hand.explorer.voices.questions()]
        hand.press("Undo correction")


def test_the_proposal_leaves_a_doubtful_speaker_in_doubt(opened):
    hand = opened('Tom, Ann and Bo stood by.\n\n"Is it far?"\n\nIt rained.\n\n"A mile."', "Reading")
    doubtful = [s.start for s in hand.explorer.voices.speeches if (s.confidence or 0) < 0.5]
    hand.press("Take the proposal")
    hand.set(FIT, True)
    assert {*doubtful} <= {speech.start for speech in hand.explorer.voices.questions()}
    assert doubtful


def test_an_import_says_whom_a_name_may_mean_and_renames_one_who_was_only_merged(opened):
    hand = opened(STORY)
    merge(hand, "Polly", "Warren")
    hand.upload("Import a cast", "cast.csv", b"name,aliases\nWarren Lee,Warren\nDunn,\nPolly,")
    assert {*speakers(hand)} == {"Mary", "Warren Lee", "Mrs. Dunn"}
    assert "Polly is Warren Lee. No speech goes by the name of Dunn (Mrs. Dunn?)" in hand.sees()


def test_those_who_speak_together_in_a_plain_play_are_renamed_too(opened):
    hand = opened(f"{PLAY}\nPEDLAR AND WIDOW.\nGood night to you, and may the river fall.\n")
    rename(hand, "Widow", "Joan")
    assert hand.explorer.voices.speeches[-1].speakers == ["Pedlar", "Joan"]
