"""The sentences and the picture on which every view opens, and the lists that they lead to."""

import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree, html
from test_explorer import Hand, listed
from test_showing_free_indirect import STORY as INDIRECT
from test_showing_tellers import STORY as KEEPER
from test_showing_tellers import TELLERS
from voiced_texts import PLAY, STORY

from workbench import (
    analyse_corpus,
    explore,
    find_repetitions,
    find_voices,
    paste,
    read,
    report,
)
from workbench.display.first_picture import first_picture
from workbench.display.headlines import headlines
from workbench.display.returns import returns_of
from workbench.display.strips import coverage
from workbench.display.typesetting import word_owners
from workbench.text.segments import Segment

SONG = """The lantern hangs beside the door,
The nets are drying on the floor,
And the tide goes out by the harbour wall.

Two lanterns swing above the bay,
A widow counts the boats away,
And the tide goes out by the harbour wall.

Her lantern gutters in the rain,
No keel will grate the stones again,
And the tide comes in by the harbour wall.

Put out the lantern, bar the gate,
There is no lantern lit so late,
And the tide comes in by the harbour wall.
"""
BLESSING = "We ask for bread.\nWe ask for coal.\nWe ask for peace.\nThe night is long.\n"
VOLUME = f"# Harbour Song\n\n{SONG}\n# Asking\n\n{BLESSING}"
TALK = """"I shall go down to the boats before the tide turns, and nobody need follow," said Ann.

"Why?" said Bob.

The lamp burned low.

"Because the nets are out, and the wind is rising," said Ann.
"""
TEXTS = {
    "poem": read,
    "song": lambda: paste(SONG),
    "story": lambda: paste(STORY),
    "play": lambda: paste(PLAY),
    "framed": lambda: read(KEEPER),
    "indirect": lambda: paste(INDIRECT),
    "volume": lambda: paste(VOLUME, works="many"),
}


def said(voices=None, found=None):
    return {each.topic: each.sentence for each in headlines(voices, found)}


def test_a_story_has_a_narrator_and_a_speaker_who_seems_to_say_most():
    sentences = said(find_voices(paste(TALK, form="prose")))
    assert list(sentences) == ["Who tells", "Who speaks most"]
    assert sentences["Who tells"].endswith("who seldom or never says “I”.")
    assert re.match(
        r"Narration aside, Ann .* seems to say most, then Bob", sentences["Who speaks most"]
    )
    told = TALK.replace("The lamp burned low", "I trimmed the lamp")
    assert said(find_voices(paste(told, form="prose")))["Who tells"].endswith("speaks as “I”.")


def test_what_an_edition_or_a_scholar_gives_is_said_without_a_doubt():
    [(topic, sentence)] = said(find_voices(paste(PLAY))).items()
    assert (topic, sentence.startswith("As the edition marks them")) == ("Who speaks most", True)
    tells = said(find_voices(KEEPER, tellers=TELLERS))["Who tells"]
    # 166, 163 and 118 of 447 tokens.
    assert re.match(r"It is told by Garth \(37%.*Hester \(36%, within Garth.*Jonas \(26%", tells)
    assert "seem" not in sentence + tells


@pytest.mark.parametrize(("chance", "sure"), [(0.8, 0.9), (0.3, 0.9), (0.8, 0.3)])
def test_a_mind_is_named_only_if_the_passage_and_its_character_are_likely(
    monkeypatch, chance, sure
):
    text = paste(TALK, form="prose", title=f"{chance} {sure}")
    at = text.string.index("The lamp")
    passage = Segment(at, at + 20, "Bob", "free indirect", sure, chance=chance)
    where = "workbench.voices.methods.recurring.free_indirect_by_work"
    monkeypatch.setattr(where, lambda *_: [passage])
    assert ("voice of Bob" in said(find_voices(text))["Whose mind"]) == (min(chance, sure) > 0.5)


def test_only_a_change_with_no_quotation_mark_is_called_unmarked():
    assert not re.search('["“”]', read().string)
    voices = find_voices()
    assert f"change {len(voices.segments) - 1} times" in said(voices)["Unmarked changes"]
    assert "at least 5 times" in said(find_voices(top=5))["Unmarked changes"]
    assert "Unmarked changes" not in said(find_voices(paste(STORY)))
    dashed = paste(
        'The clerk "could not stay five minutes, and must see her."--'
        + TALK[TALK.index("The lamp") :],
        form="prose",
    )
    assert "Unmarked changes" not in said(find_voices(dashed))


def test_the_curve_names_nobody_and_warns_of_its_peaks():
    [(topic, sentence)] = said(find_voices(method="curve")).items()
    assert (topic, "even in a text of one voice" in sentence) == ("Style", True)


def test_a_narrowed_search_is_not_taken_for_the_whole():
    def returns(**settings):
        return said(None, find_repetitions(**settings))["What returns"]

    assert returns().startswith(f"Of {len(find_repetitions())} repetitions, the most prominent")
    assert returns(top=5).startswith("Of the 5 repetitions listed")
    assert returns(min_width=99) == "We find no repetition with these settings."


def test_the_picture_is_of_tellers_or_else_speakers_or_else_returns():
    def lanes(text, **settings):
        picture = first_picture(find_voices(text, **settings), find_repetitions(text))
        return {lane.link.words for lane in picture.lanes}

    assert lanes(KEEPER, tellers=TELLERS) == {*TELLERS}
    assert lanes(paste(TALK, form="prose")) == {"Ann", "Bob"}
    assert "“lantern”" in lanes(paste(SONG))


@given(st.sets(st.integers(0, 60), min_size=2), st.sampled_from([1, 4, 12, 60]))
def test_a_lane_is_as_high_as_its_share_of_each_stretch(edges, bins):
    spans = list(zip(sorted(edges)[::2], sorted(edges)[1::2], strict=False))
    is_covered = [any(start <= at < end for start, end in spans) for at in range(60)]
    assert coverage(spans, 60, bins) == pytest.approx(np.reshape(is_covered, (bins, -1)).mean(1))


@pytest.mark.parametrize(
    ("kind", "settings"),
    [*((kind, {}) for kind in TEXTS), ("poem", {"top": 2}), ("poem", {"method": "curve"})],
)
def test_the_page_opens_on_the_sentences_and_every_link_has_its_place(kind, settings):
    text = TEXTS[kind]()
    voices = find_voices(text, **settings | ({"tellers": TELLERS} if kind == "framed" else {}))
    page = html.fromstring(report(voices).html)
    assert page.xpath("//header//dt/text()") == list(said(voices, find_repetitions(text)))
    anchors = {link[1:] for link in page.xpath("//a/@href") if link.startswith("#")}
    assert page.xpath("//header//a") and anchors <= set(page.xpath("//@id"))


@pytest.mark.parametrize("kind", TEXTS)
def test_each_sentence_leads_to_evidence_in_the_explorer_and_in_brief_leads_back(kind, tmp_path):
    tellers = TELLERS if kind == "framed" else None
    hand = Hand(explore(TEXTS[kind](), folder=tmp_path, tellers=tellers))
    explorer = hand.explorer
    evidence = explorer._panels["Evidence"]._html
    opening = evidence.value
    buttons = html.fromstring(f"<div>{opening}</div>").xpath("//*[@class='wb-headline']/button")
    assert buttons
    for button in buttons:
        hand.send(**(message := json.loads(button.get("data-send"))), listed=True)
        if "list" in message:
            assert (explorer._tab, bool(listed(hand))) == ("Find", True)
        else:
            assert evidence.value != opening, message
        hand.send(brief=True, listed=True)
        assert (explorer.error, explorer._tab, evidence.value) == ("", "Evidence", opening)


def test_the_sentences_follow_a_correction_and_its_undoing(tmp_path):
    hand = Hand(explore(paste(TALK, form="prose"), folder=tmp_path))
    hand.tab("Cast")
    hand.set("Character", "Ann")
    hand.set("Rename", "<b>Nan</b>")
    hand.send(brief=True)
    assert "Narration aside, <b>Nan</b>" in hand.sees()
    hand.send(key="u")
    hand.send(brief=True)
    assert "Narration aside, Ann" in hand.sees()


def test_a_notebook_and_the_commands_open_on_the_same_sentences(run, save, tmp_path):
    path = save(STORY)
    shown = {
        "voices": (find_voices(path), said(find_voices(path))),
        "repetitions": (find_repetitions(path), said(None, find_repetitions(path))),
    }
    reported = run("report", path, "--out", tmp_path / "out").err
    for command, (result, sentences) in shown.items():
        notebook = html.fromstring(result._repr_html_()).text_content()
        for view in (notebook, run(command, path).out, reported):
            assert all(sentence in " ".join(view.split()) for sentence in sentences.values())


def test_a_long_text_gets_a_summary_of_its_voices_and_the_way_to_the_rest(run, save, monkeypatch):
    monkeypatch.setattr("workbench.api.voice_results._MANY_TOKENS", 1_000)
    path = save("\n".join([TALK] * 30))
    [found], short = run("voices", path, "--json").objects, run("voices", path).out
    [count] = re.findall(r"--top\s+(\d+)\s+for\s+all", short)
    assert len(short.splitlines()) < 30 < int(count) == len(found["switches"])
    rows = re.findall(r"(?m)^\d+ +\d\.\d\d ", run("voices", path, "--top", count).out)
    assert len(rows) == len(found["switches"])


def test_a_long_list_is_cut_to_the_most_prominent_and_the_data_stays_whole(run, need):
    need("lilacs")

    def prominences(*flags):
        printed = run("repetitions", "lilacs", *flags).out
        return printed, re.findall(r"(?m)^(\d+\.\d)  ", printed)

    [whole] = run("repetitions", "lilacs", "--json").objects
    ranked = [f"{p:.1f}" for p in sorted(r["prominence"] for r in whole["repetitions"])[::-1]]
    printed, shown = prominences()
    assert len(ranked) > 45 and shown == ranked[:30]
    assert f"--top {len(ranked)} for all" in " ".join(printed.split())
    assert prominences("--top", len(ranked))[1] == ranked
    rows = html.fromstring(report("lilacs").html).xpath("//tr[starts-with(@id, 'repetition-')]")
    assert [row[1].text for row in rows] == ranked
    assert [row.get("class") for row in rows] == [None] * 30 + ["more"] * (len(ranked) - 30)


def test_no_work_of_a_volume_has_a_second_place_until_each_has_had_one():
    found = find_repetitions(paste(VOLUME, works="many"))
    assert "in Asking" in said(None, found)["What returns"]


@pytest.fixture(scope="module")
def burden():
    found = find_repetitions(paste(SONG))
    [entry] = [each for each in found if each.figure == "refrain"]
    assert entry.variants
    return found, entry


def test_the_page_tei_and_a_corpus_keep_each_variant_under_its_entry(burden, save, no_workers):
    found, entry = burden
    rank, folder = found.most_prominent().index(entry) + 1, save(SONG, "texts/song.txt").parent
    page = html.fromstring(report(found).html)
    items = page.xpath(f"//tr[@id='repetition-{rank}']//li")
    assert [li.text.split(": ")[1].split(",")[0] for li in items] == [
        v.figure for v in entry.variants
    ]
    assert all(li.xpath("a") for li in items)
    figures = etree.parse(report(found).save(folder.parent / "song.xml")).iter("{*}interp")
    taken_in = [each for each in figures if each.text.endswith(f"a variant of figure-{rank}")]
    assert len(taken_in) == len(entry.variants)
    corpus = analyse_corpus(folder, folder.parent / "out", progress=False)
    first = corpus.concordance(figure="refrain").iloc[0]
    assert {v.words for v in entry.variants} == set(first["variants"].split("; "))
    assert (
        "keyword" not in corpus.documents
        and "Intentional keyword" not in corpus.summary.read_text("utf-8")
    )


@pytest.mark.parametrize("tab", ["Evidence", "Find"])
def test_the_explorer_goes_from_an_entry_to_its_variant_and_back(burden, tmp_path, tab):
    found, entry = burden
    hand = Hand(explore(found.text, folder=tmp_path))
    hand.send(list="Repetitions")
    hand.tab(tab)
    hand.send(repetition=found.most_prominent().index(entry), listed=True)

    def follow(path):
        panel = html.fromstring(f"<div>{hand.explorer._panels[tab]._html.value}</div>")
        hand.send(**json.loads(panel.xpath(path)[0].get("data-send")), listed=True)
        return [*hand.explorer.selection[["start", "end"]].itertuples(index=False, name=None)]

    assert follow("//details//button") == entry.variants[0].spans
    assert follow("//p[starts-with(., 'A variant of')]/button") == entry.spans


def test_a_key_word_has_its_count_strip_and_uses_and_is_never_put_up_for_a_label(burden, tmp_path):
    found, uses = burden[0], [m.span() for m in re.finditer("lanterns?", SONG)]
    hand = Hand(explore(found.text, folder=tmp_path))
    hand.send(list="Repetitions")
    hand.set("Filter", "lanterns")
    [row] = listed(hand)
    hand.send(**row, listed=True)
    panel = html.fromstring(f"<div>{hand.explorer._panels['Find']._html.value}</div>")
    assert "“lantern” × 5" in hand.sees() and panel.find_class("wb-strip")
    assert panel.xpath("//mark/text()") == [SONG[a:b] for a, b in uses]
    assert "excess over chance" in hand.sees()
    hand.tab("Labels")
    for _ in found:
        hand.send(key="1")
    assert sorted(hand.explorer.labels["figure"]) == sorted(
        each.figure for each in found if each.figure != "keyword"
    )


def test_a_frequent_key_word_has_no_highlights_and_no_arcs():
    def marked(times):
        lines = (f"{'Far ' * (n % 3)}{n} lantern {n + 100}{' off' * (n % 2)}" for n in range(times))
        text = paste("\n".join(lines), form="verse")
        found = find_repetitions(text, figure="keyword", min_score=0)
        [drawn] = [each for each in returns_of(found) if each.repetition.words == "lantern"]
        assert len(drawn.places) == times and found.plot_returns().axes
        owners = word_owners(text, found.most_prominent())
        return bool(owners[text.string.index("lantern")]), len(drawn.arcs)

    assert (marked(10), marked(40)) == ((True, 9), (False, 0))


@pytest.mark.browser
def test_the_page_makes_a_concordance_and_opens_the_rest_of_a_list(page, need):
    need("lilacs")
    found = find_repetitions("lilacs")
    page.set_content(report(found).html)
    page.locator("#headlines").get_by_text("“lilac”").click()
    entry = page.locator(".entries tr", has=page.locator("mark", has_text=re.compile("^lilac$")))
    entry.get_by_text("in context").first.click()
    entry.locator("ol b").first.wait_for()
    assert entry.locator("ol b").all_inner_texts() == re.findall(
        r"(?i)lilacs?\b(?!-)", found.text.string
    )
    for count in (30, len(found), 30):
        assert page.locator(".entries tr[id]:visible").count() == count
        page.get_by_label(f"Show all {len(found)} repetitions").click()
