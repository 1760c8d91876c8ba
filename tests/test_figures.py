"""The figures that reach across a text, on our own writing."""

import gc
import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench import Text, WorkbenchError, concordance, find_repetitions, paste, train_classifier
from workbench.display.returns import returns_html
from workbench.repetition.figures.antimetabole import crossings
from workbench.repetition.word_index import WordIndex

TIDE = "The tide will take the lanterns from the quay."
ROAD = "There is no road that leads you back to me."
VILLANELLE = f"""{TIDE}
We stood and watched the ferry clear the bar.
{ROAD}

The gulls have left the harbour for the lea,
Our nets are dry, and every boat is tar.
{TIDE}

I kept your coat beside the cellar key,
And left the garden gate a hand ajar.
{ROAD}

The neighbours come at four and ask for tea,
But no one ever wonders where you are.
{TIDE}

A winter wind has stripped the apple tree,
And over it there hangs a single star.
{ROAD}

So let it go, whatever it may be,
For near is gone as surely as the far.
{TIDE}
{ROAD}"""
HERON = """A heron stood among the reeds at dawn,
Grey as a post, and would not turn his head;
I asked him when the frost would be withdrawn:
He told me, "Not tonight."

The miller's boy came whistling down the lane,
With flour upon his sleeves and half a loaf;
I asked if we should see the barge again.
It will not come tonight.

At dusk the sexton locked the chapel door
And shuffled home beneath the dripping yews;
I stood and listened by the empty shore,
Where no bell rings tonight."""
FILLER = [
    "The carrier left two parcels at the lodge and drove on toward the bridge.",
    "By noon the fog had lifted from the lower meadows, and a few cows stood in the ford.",
    "Nobody at the inn could remember a wetter spring, although the landlord had his doubts.",
    "Her brother wrote from Leeds to ask about the price of seed potatoes.",
    "Some children were building a dam across the ditch behind the school.",
]


def listed(string, form="prose", **settings):
    found = find_repetitions(Text(string, form), **settings)
    return [(r.figure, r.words, r.width) for r in found]


@pytest.mark.parametrize("blank", ["\n\n", "\n"])
def test_a_villanelle_has_two_refrains_with_or_without_its_blank_lines(blank):
    text = Text(VILLANELLE.replace("\n\n", blank), "verse")
    found = find_repetitions(text)
    assert [(r.figure, [text.line_at(a) for a, _ in r.spans]) for r in found] == [
        ("refrain", [1, 6, 12, 18]),
        ("refrain", [3, 9, 15, 19]),
    ]
    echoes = sum(len(text.string[a:b].split()) for r in found for a, b in r.spans[1:])
    assert found.intent.rate == pytest.approx(1000 * echoes / found.intent.words, rel=0.2)
    assert next(iter(found.intent_by_figure)) == "refrain"


@pytest.mark.parametrize("blank", ["\n\n", "\n"])
def test_a_refrain_of_one_word_shows_its_variations(blank):
    [refrain] = find_repetitions(Text(HERON.replace("\n\n", blank), "verse"), figure="refrain")
    assert (refrain.words, refrain.width) == ("tonight", 3)
    assert refrain.variations == [stanza.split("\n")[-1] for stanza in HERON.split("\n\n")]
    assert refrain.why.startswith("“Tonight” comes round three times, with variations")


def test_lines_that_return_together_are_one_refrain():
    stanzas = [stanza.rpartition("\n")[0] for stanza in HERON.split("\n\n")]
    text = Text("\n\n".join(f"{stanza}\n{TIDE}\n{ROAD}" for stanza in stanzas), "verse")
    [refrain] = (r for r in find_repetitions(text) if r.figure == "refrain")
    assert [text.string[a:b] for a, b in refrain.spans] == [f"{TIDE}\n{ROAD}"] * 3


def test_a_line_that_returns_once_is_an_echo_and_nothing_else():
    found = listed(f"{TIDE}\n{HERON}\n{TIDE}", "verse")
    assert [each for each in found if "quay" in each[1]] == [("echo", TIDE[:-1].lower(), 2)]


@pytest.mark.parametrize(
    ("phrase", "is_echo"),
    [
        ("Cold harbours breed patient widows.", True),
        ("Mr. Jonathan Pemberton Oakes.", False),
        ("At the same time.", False),
        ("said the old man.", False),
    ],
)
def test_only_a_distinctive_phrase_is_an_echo(phrase, is_echo):
    string = "\n\n".join([f"“Go home,” {phrase}", *FILLER, f"“Sit down,” {phrase}"])
    assert bool(listed(string, figure="echo")) == is_echo


@pytest.mark.parametrize(
    ("string", "expected"),
    [
        ("Evening and evening and evening wore away.", [("epizeuxis", "evening", 3)]),
        ("Evening, and evening, and evening, wore away.", [("epizeuxis", "evening", 3)]),
        ("“Thief! thief!” she cried, and ran out.", [("epizeuxis", "thief", 2)]),
        ("Let me out, let me out!", [("epizeuxis", "let me out", 2)]),
        ("The mill is lost, so mourn the mill.", [("epanalepsis", "the mill", 2)]),
        ("The builder builds.", [("polyptoton", "builder … builds", 2)]),
        ("We sold rope and tar and twine and nets.", [("polysyndeton", "and", 3)]),
        ("We do not row to live, but live to row.", [("antimetabole", "row … live", 2)]),
        ("He had had enough of it again and again, day by day.", []),
        ("We sold salt and pepper, cups and saucers, pots and pans.", []),
        (
            "It was a long, long winter that we knew; it was a long, long road that we took.",
            [("epanaphora", "it was a long long", 2), *[("epizeuxis", "long", 2)] * 2],
        ),
    ],
)
def test_a_passage_gets_the_name_that_a_reader_would_give(string, expected):
    assert listed(string) == expected


def test_paragraphs_that_open_alike_are_one_figure():
    openings = ["mend its walls", "bring its children home", "run a ferry", "keep a school"]
    paragraphs = [
        f"We believe this town can {a}. {b}" for a, b in zip(openings, FILLER, strict=False)
    ]
    string, expected = "\n\n".join(paragraphs), [("epanaphora", "we believe this town can", 4)]
    assert listed(string) == listed(string, unit="paragraph") == expected
    assert listed(string, unit="stanza") == expected


def test_a_reply_is_not_the_first_speakers_figure():
    def score(between):
        string = f"“We never saw the lighthouse.{between}We never saw the lighthouse either.”"
        found = find_repetitions(Text(string, "prose"), figure="epanaphora", all=True)
        return max(r.score for r in found)

    assert score("”\n\n“") < 0.65 < score(" ")


# Each paragraph is a speech, and then perhaps a tag and the rest of the speech.
TALK = [
    ("We never saw the lighthouse.", "", ""),
    ("We never saw the lighthouse either.", "", ""),
    ("Where is the boat?", "asked the pilot.", ""),
    ("Gone.", "", ""),
    ("Gone?", "", ""),
    ("They took the boats. They took the nets. They took the names.", "", ""),
    ("Tomorrow,", "the old man murmured,", "tomorrow."),
    ("Will nobody row?", "asked the pilot.", ""),
    ("Never, never, never!", "", ""),
]


def test_dialogue_has_the_same_repetitions_in_quotation_marks_or_after_dashes():
    quoted = [f"“{speech}” {tag} {rest and f'“{rest}”'}".strip() for speech, tag, rest in TALK]
    dashed = [f"—{speech} {tag} {rest}".strip() for speech, tag, rest in TALK]
    texts = [Text("\n\n".join(paragraphs), "prose") for paragraphs in (quoted, dashed)]
    for text in texts:
        figures = [r.words for r in find_repetitions(text) if r.figure != "keyword"]
        assert figures == ["they took the", "tomorrow", "never"]
    one, other = (
        {(r.figure, r.unit, r.words, r.width): r.score for r in find_repetitions(text, all=True)}
        for text in texts
    )
    # The marks move the members a little within the text.
    assert one == pytest.approx(other, abs=0.05)


@pytest.mark.parametrize(
    ("string", "is_tag"),
    [
        ("“Row,” the man at the tiller cried to us.", True),
        ("—Row! cried the man at the tiller to us.\n\n—Why?", True),
        ("It is late, she cried, and ran.", True),
        ("“I cried all that night,” said Ann.", False),
        ("The gulls cried over the quay.", False),
    ],
)
def test_a_verb_of_saying_is_not_always_a_speech_tag(string, is_tag):
    index = WordIndex(Text(string, "prose"))
    assert index.has_speech_tag([index.words.index("cried")]) == is_tag


@given(st.lists(st.sampled_from(["rope", "tar", "net", "oar", "the"]), max_size=10))
def test_crossings_against_brute_force(words):
    def following(at):
        return next((i for i in range(at + 1, len(words)) if words[i] == words[at]), None)

    pairs = [
        (at, following(at)) for at, word in enumerate(words) if word != "the" and following(at)
    ]
    expected = {(a, b, c, d) for a, d in pairs for b, c in pairs if a < b and c < d}
    assert set(crossings(WordIndex(Text(" ".join(["", *words, "."]), "prose")))) == expected


@given(
    st.text("ab ab, and.!?;“”\n\n—", min_size=1, max_size=70), st.sampled_from(["verse", "prose"])
)
def test_any_text_gives_members_in_order_that_hold_their_marks(string, form):
    for r in find_repetitions(Text(f"a {string}", form), all=True):
        edges = [edge for span in r.spans for edge in span]
        assert edges == sorted(edges) and len(r.gaps) == r.width - 1
        assert all(any(a <= start < end <= b for a, b in r.spans) for start, end in r.marks)
        assert len(concordance(r.text, r)) == r.width


def test_one_line_said_over_and_over_is_one_result():
    assert listed("\n".join([TIDE] * 2_000), "verse") == [("epizeuxis", TIDE[:-1].lower(), 2_000)]


@pytest.fixture(scope="module")
def volume():
    poems = {"THE QUAY": VILLANELLE, "THE HERON": f"{ROAD}\n{HERON}", "THE QUAY AGAIN": VILLANELLE}
    text = paste("\n\n\n\n".join(f"{title}\n\n{poem}" for title, poem in poems.items()))
    assert len(text.works) == 3
    return text


def test_a_poem_gives_the_same_in_its_volume_as_cut_out(volume):
    def shapes(text, shift=0):
        found = find_repetitions(text, all=True)
        return [(r.figure, r.score, [(a + shift, b + shift) for a, b in r.marks]) for r in found]

    apart = [shape for work in volume.works for shape in shapes(volume.cut(work), work[0])]
    assert shapes(volume) == apart


def test_the_table_by_part_and_the_shares_of_the_figures(volume, run, save):
    found = find_repetitions(volume)
    table = found.by_part()
    for part, row in zip(volume.parts, table.itertuples(), strict=True):
        alone = find_repetitions(volume.part(part.name))
        assert row[1:] == pytest.approx(
            (alone.intent.words, len(alone), *alone.intent.columns().values())
        )
    assert sum(i.rate for i in found.intent_by_figure.values()) == pytest.approx(found.intent.rate)
    assert found[-1].place == f"{volume.parts[2].name}, line 3"
    assert "refrain" not in find_repetitions(volume, figure="epanaphora").intent_by_figure

    file = save(f"THE QUAY\n\n{VILLANELLE}\n\n\n\nTHE HERON\n\n{HERON}")
    [printed] = run("repetitions", file, "--part", "the heron", "--json").objects
    assert printed["text"] == HERON and "refrain" in printed["definitions"]


def test_a_scholars_verdict_on_a_refrain_stands():
    text = Text(VILLANELLE, "verse")
    table = find_repetitions(text, all=True).to_frame()
    table["label"] = ["accidental" if "quay" in words else "designed" for words in table["words"]]
    found = find_repetitions(text, figure="refrain", judge=train_classifier(table))
    assert [(r.line, r.reasons) for r in found] == [(3, ("you labelled it so",))]


def test_looking_up(volume):
    rows = concordance(volume, "NO road,  that")
    assert len(rows) == 9 and set(rows["words"]) == {"no road that"}
    assert all(volume.string[a:b] == "no road that" for a, b in rows[["start", "end"]].to_numpy())
    assert rows.loc[4, "before"] == "There is "
    assert concordance(volume, "to me there is").empty
    assert set(concordance(volume, "whis*")["words"]) == {"whistling"}
    with pytest.raises(WorkbenchError, match="Give a word"):
        concordance(volume, "?!")
    with pytest.raises(WorkbenchError, match="give that text"):
        concordance("sample", find_repetitions(volume)[0])


def test_the_map_for_print_has_an_arc_to_each_return():
    [axes] = find_repetitions(Text(VILLANELLE, "verse")).plot_returns().axes
    assert [(line.get_ydata() < 1e-9).sum() for line in axes.lines] == [6, 6]
    assert not find_repetitions(Text("Rain.", "prose")).plot_returns().axes[0].lines


@pytest.mark.browser
def test_a_click_on_an_arc_shows_its_members_as_text(page):
    text = Text(VILLANELLE.replace("ajar", "<b id=x>ajar</b>"), "verse")
    page.set_content(returns_html(find_repetitions(text)))
    for words, lines in (("no road", [3, 9, 15, 19]), ("the tide", [1, 6, 12, 18])):
        point = page.locator(".grip", has_text=words).evaluate(
            "p => { const at = p.getPointAtLength(p.getTotalLength() / 6)"
            ".matrixTransform(p.getScreenCTM()); return [at.x, at.y] }"
        )
        page.mouse.click(*point)
        shown = page.locator(".members:visible td:first-child").all_inner_texts()
        assert shown == [f"line {line}" for line in lines]
    assert not page.locator("#x").count()


def test_a_search_does_not_keep_an_earlier_text_alive():
    poem = "Lilac blooms by the door\nLilac blooms by the wall\nLilac blooms {}"
    first = weakref.ref(text := Text(poem.format("again"), "verse"))
    assert find_repetitions(text).most_prominent()
    del text
    for number in range(20):
        find_repetitions(Text(poem.format(number), "verse")).most_prominent()
    gc.collect()
    assert first() is None
