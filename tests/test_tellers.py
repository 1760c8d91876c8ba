"""Who tells: frames, diaries, letters and tales, in small books of our own."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench import WorkbenchError, find_voices, paste, read
from workbench.speakers.tellers.candidates import may_be_one
from workbench.speakers.tellers.finding import find_tellers
from workbench.speakers.tellers.handovers import Handover, nested_tellings, with_given
from workbench.speakers.tellers.sequence import best_path
from workbench.text.segments import GivenTeller, innermost
from workbench.text.tokens import tokenize


def day(teller, other="Hobbs", marks='""'):
    """Six paragraphs in which "I" is called by a name three times."""
    a, b = marks
    return [
        f"I walked down to the shed in the rain, and I found {other} there before me.",
        f"{a}Is it dry?{b} I asked.",
        f"{a}Not yet, {teller},{b} said {other}.",
        f"{a}Then I shall wait,{b} I said.",
        f"{a}As you like, {teller},{b} said {other}.",
        f"{a}Must you go out tonight, {teller}?{b} said {other}. {a}It will blow.{b}",
        f"{a}I must,{b} said I.",
    ]


WEATHER = [
    "The fog lay on the harbour for a week, and the boats stayed at their moorings. " * 8,
    "The women mended nets on the quay, and the men went up to the inn and back again. " * 8,
] * 3
MUSING = ["I thought of the sea all that night, and I could not sleep for the noise of it."] * 3


def book(*paragraphs):
    flat = [each for item in paragraphs for each in ([item] if isinstance(item, str) else item)]
    return paste("\n\n".join(flat), form="prose")


def told(text, **settings):
    found = find_voices(text, **settings)
    return [(stretch.voice, stretch.level) for stretch in innermost(found.tellings)]


def at(found, words):
    segment = found.segment_at(found.text.string.index(words))
    return segment.voice, segment.teller, segment.level


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("NORA PELL'S JOURNAL", "MARTIN GALE'S JOURNAL"),
        ("Nora Pell’s Diary.", "Martin Gale’s Diary (continued)."),
        ("THE STORY BEGUN BY NORA PELL", "THE STORY CONTINUED BY MARTIN GALE, OF WICK"),
        ("Chapter 1. The Narrative of Nora Pell", "Chapter 2. Martin Gale's Full Statement"),
        ("From the Diary of Nora Pell", "Narrative Resumed by Martin Gale: The Storm"),
        ("Letter from Nora Pell to Mrs. Hale.", "Martin Gale to Mr. Hobbs"),
        ("Chapter 1. Nora Pell", "Chapter 2. Martin Gale"),
    ],
)
def test_a_heading_names_the_teller(first, second):
    found = find_voices(book(first, day("Nora"), second, day("Martin")))
    assert [(each.voice, each.level) for each in found.tellings] == [
        ("Nora Pell", 0),
        ("Martin Gale", 0),
    ]
    assert all("the heading" in each.clues[0].phrase for each in found.tellings)
    own = [speech.voice for speech in found.speeches if speech.voice != "Hobbs"]
    assert own == ["Nora Pell"] * 3 + ["Martin Gale"] * 3
    aliases = {each.name: each.aliases for each in found.cast}
    assert (aliases["Nora Pell"], aliases["Martin Gale"]) == (("Nora",), ("Martin",))


@pytest.mark.parametrize(
    "chapters",
    [
        [("Chapter 1", day("Davy")), ("Chapter 2", day("Trot")), ("Chapter 3", day("Mr. Cole"))],
        [("Chapter 1", day("Nora")), ("Chapter 2. Martin's Story", day("Nora", "Martin"))],
        [("Chapter 1", day("Watson")), ("Chapter 2. Dr. Watson's Report", day("Watson"))],
        [("Chapter 1", day("Nora")), ("Chapter 2", WEATHER), ("Chapter 3", day("Nora"))],
        [("Chapter 1", WEATHER), ("Chapter 2. Ann to the Rescue", WEATHER)],
        [("Chapter 1", [*day("Nora"), "He began his story.", '"I was poor," he said.', *MUSING])],
    ],
)
def test_a_book_with_one_narrator_stays_so(chapters):
    found = find_voices(book(*(each for chapter in chapters for each in chapter)))
    assert found.tellers == ["Narrator"]
    assert {(each.teller, each.level - (each.kind == "speech")) for each in found.segments} == {
        ("Narrator", 0)
    }


def test_chapters_in_the_third_person_are_not_the_diarists():
    text = book(
        *("Chapter 1", WEATHER, "Chapter 2. Nora's Narrative", day("Nora")),
        *("Chapter 3", WEATHER, "Chapter 4", day("Nora")),
    )
    assert told(text) == [("Narrator", 0), ("Nora", 0)] * 2


def test_a_sentence_hands_the_telling_over_and_takes_it_back():
    text = book(
        day("Mr. Lake", "Nora"),
        "Nora sat down by the fire. I give what follows in her own words.",
        day("Nora", "Martin"),
        "Thus ended her story.",
        MUSING,
    )
    found = find_voices(text)
    assert told(text) == [("Mr. Lake", 0), ("Nora", 1), ("Mr. Lake", 0)]
    assert [text.string[slice(*clue.span)] for clue in found.tellings[1].clues] == [
        "Nora",
        "in her own words",
    ]


def test_a_teller_with_no_name_is_another_and_never_the_last():
    text = book(day("Nora"), "The stranger drank, and then he began his tale.", MUSING)
    assert told(text) == [("Nora", 0), ("another teller", 1)]


def test_letters_that_are_the_book_go_to_their_signatures():
    text = book(
        *("Dear Martin,", MUSING, "Your loving wife,\nNora Pell"),
        *("Dear Nora,", MUSING, "Yours ever,\nMartin Gale"),
    )
    assert told(text) == [("Nora Pell", 0), ("Martin Gale", 0)]


@pytest.mark.parametrize(
    "letter",
    [
        ["Dear Martin,", "The boat is sold, and I am sorry.", "Your loving sister,\nNora Pell"],
        ['"Dear Martin,', '"The boat is sold, and I am sorry.', '"Yours ever,', '"NORA PELL."'],
        ['"The boat is sold, Martin, and I am sorry. Yours faithfully, Nora Pell."'],
    ],
)
def test_a_quoted_letter_goes_to_its_writer(letter):
    found = find_voices(book(WEATHER, "Martin opened the letter and read:", letter, WEATHER))
    assert at(found, "The boat is sold") == ("Nora Pell", "Narrator", 1)


@pytest.mark.parametrize(("outer", "inner"), [("“”", "‘’"), ('""', "''"), ("‘’", "“”")])
def test_a_speech_that_runs_on_is_a_tale_with_speeches_of_its_own(outer, inner):
    opens, closes = outer
    tale = [opens + each for each in (*MUSING, *day("Martin", marks=inner), *MUSING)]
    text = book(
        f"{opens}It was a bad winter,{closes} said Martin. We filled our pipes.",
        tale[:-1],
        tale[-1] + closes,
        "Martin ceased. The lamp had gone out.",
    )
    found = find_voices(text)
    assert at(found, "We filled") == ("Narrator", "Narrator", 0)
    assert at(found, "I walked down") == ("Martin", "Martin", 1)
    assert at(found, "Is it dry") == ("Martin", "Martin", 2)
    assert at(found, "Not yet") == ("Hobbs", "Martin", 2)
    assert at(found, "The lamp") == ("Narrator", "Narrator", 0)


def test_a_tale_outlasts_a_long_paragraph_and_a_quotation_within_a_quotation():
    long = "“" + "I rowed on, and the river grew narrower. " * 200
    text = book(
        "Tom lit his pipe.", long, "“‘You call it “home”?’ said Ann.", long + "”", "Tom ceased."
    )
    assert told(text) == [("Narrator", 0), ("Tom", 1), ("Narrator", 0)]
    assert at(find_voices(text), "You call it") == ("Ann", "Tom", 2)


CHAPTERS = book(
    *(each for n in range(1, 5) for each in (f"Chapter {n}", day("Nora" if n in (2, 3) else "sir")))
)


@pytest.mark.parametrize("parts", ["2-3", "2, 3", "Chapter 2 to 3", [2, 3], "paragraphs 8-21"])
def test_the_scholar_says_who_tells_some_parts(parts):
    found = find_voices(CHAPTERS, tellers={"The housekeeper": parts})
    assert [(each.voice, each.level) for each in found.tellings] == [
        ("Narrator", 0),
        ("The housekeeper", 1),
    ]
    assert found.tellings[1].span == (CHAPTERS.parts[1].start, CHAPTERS.parts[3].start)
    assert {each.name: each.aliases for each in found.cast}["The housekeeper"] == ("Nora",)


@pytest.mark.parametrize(
    ("tellers", "message"),
    [({"Nora": "3-2"}, "backwards"), ({"Nora": "9"}, "no part"), ({"": "1"}, "needs a name")],
)
def test_parts_that_cannot_be_told_are_refused(tellers, message):
    with pytest.raises(WorkbenchError, match=message):
        find_voices(CHAPTERS, tellers=tellers)


def test_a_listed_character_tells_under_their_listed_name():
    text = book("Nora's Diary", day("Nora"), "Martin's Diary", day("Martin"))
    assert told(text, cast=["Nora Pell", "Martin Gale", "Hobbs"]) == [
        ("Nora Pell", 0),
        ("Martin Gale", 0),
    ]


@pytest.mark.parametrize(
    ("one", "other", "is_one"),
    [
        ("Mina Murray", "Mina Harker", True),
        ("Dr. Hale", "John Hale", True),
        ("Mrs. Hale", "John Hale", False),
        ("Mrs. Hale", "Miss Hale", False),
        ("Mrs. Pellew", "Pellew", False),
    ],
)
def test_kin_do_not_share_a_diary(one, other, is_one):
    assert may_be_one(one, other) == may_be_one(other, one) == is_one


@pytest.mark.parametrize("seed", range(10))
def test_the_best_path_is_the_best_of_all_paths(seed):
    random = np.random.default_rng(seed)
    evidence, costs = random.normal(size=(6, 3)), random.normal(1, 1, size=6)

    def worth(path):
        return evidence[range(6), path].sum() - costs[1:][np.diff(path) != 0].sum()

    assert tuple(best_path(evidence, costs)) == max(product(range(3), repeat=6), key=worth)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 39), st.integers(1, 40), st.sampled_from("ABXY"))))
def test_tellings_nest_and_the_shortest_given_stretch_has_the_last_word(stretches):
    found = [Handover(0, "A"), Handover(10, "B", is_inner=True), Handover(25, "A")]
    spans = [GivenTeller(start, min(40, start + size), name) for start, size, name in stretches]
    tellings = nested_tellings(with_given(found, spans, 40), 40)
    expected = ["A"] * 10 + ["B"] * 15 + ["A"] * 15
    for start, end, name in sorted(spans, key=lambda each: each.start - each.end):
        expected[start:end] = [name] * (end - start)
    assert [s.voice for s in innermost(tellings) for _ in range(*s.span)] == expected
    for telling in (each for each in tellings if each.level):
        holders = (each for each in tellings if each.level == telling.level - 1)
        assert any(each.start <= telling.start and telling.end <= each.end for each in holders)


def test_a_tale_within_a_tale_is_heard_by_the_names_that_its_tellers_answer_to():
    assert told(Path(__file__).with_name("the-keeper.txt")) == [
        *[("Mr. Garth", 0), ("Hester", 1), ("Jonas", 2)],
        *[("Hester", 1), ("Mr. Garth", 0)],
    ]


def test_the_three_tellers_of_frankenstein(need):
    need("frankenstein")
    text = read("frankenstein")
    stretches = innermost(find_tellers(tokenize(text)).tellings)
    assert [(text.place(each.start), each.level) for each in stretches] == [
        ("Letter 1, paragraph 1", 0),
        ("Chapter 1, paragraph 1", 1),
        ("Chapter 11, paragraph 1", 2),
        ("Chapter 17, paragraph 1", 1),
        ("Chapter 24, paragraph 21", 0),
    ]


@pytest.mark.parametrize(
    ("frame", "teller"),
    [
        ('"Agreed," said the Editor. With that the Old Pilot began his story.', "the Old Pilot"),
        ('"Agreed," said Herbert. The other looked round at us all.', "another teller"),
    ],
)
def test_a_listener_is_not_taken_for_the_teller(frame, teller):
    tale = ['"' + each for each in MUSING * 3]
    assert told(book(frame, tale[:-1], tale[-1] + '"')) == [("Narrator", 0), (teller, 1)]


@pytest.mark.parametrize(
    ("between", "expected"),
    [
        (["Chapter 2. By Another Hand"], ("another teller", 0)),
        (["Chapter 2. The Statement of Sergeant Hale's Man"], ("another teller", 0)),
        (["The following narrative is Jim's manuscript.", "Chapter 2"], ("Jim", 1)),
        (
            ['"Hush!" I said. Tom took up the diary, and began to read.', "Chapter 2"],
            ("another teller", 1),
        ),
    ],
)
def test_a_new_hand_is_announced(between, expected):
    assert told(book("Chapter 1", day("Nora"), between, MUSING)) == [("Nora", 0), expected]


def test_a_story_about_somebody_is_not_by_them():
    about = "The next time that Ginger and I were in the paddock, I asked for the rest."
    text = book("Chapter 1", MUSING, "Chapter 2. Ginger's Story Continued", about, MUSING)
    assert told(text) == [("Narrator", 0)]


def test_a_signature_is_found_before_a_date_or_a_postscript():
    text = book(
        *("To Dr LEWIS.", MUSING, "Dear Lewis, Your affectionate M. BRAMBLE GLOUCESTER, April 2."),
        *("To Mrs JONES, at the hall.", MUSING, "Yours,\nTABITHA BRAMBLE\nBath, May 1st."),
    )
    assert told(text) == [("M. Bramble", 0), ("Tabitha Bramble", 0)]
    letters = [
        *("He wrote:", "“DEAR SIR,", "“I am ruined.", "“WILKINS HALE.", "“P.S. Send a crown.”"),
        *("She wrote:", "“DEAR SIR,", "“He is not himself.", "“EMMA HALE.”"),
    ]
    found = find_voices(book(WEATHER, letters, WEATHER))
    assert [each.voice for each in found.speeches] == ["Wilkins Hale", "Emma Hale"]


def letter(heading, reader, signature):
    body = "I have been at the mill all week, and I am tired of it."
    return [heading, f"My dear {reader},", body, f"Your affectionate sister,\n{signature}"]


def test_a_writer_is_one_by_heading_signature_and_initials():
    old = "Old Mrs. Hale knocked, and I let her in. Old Mrs. Hale sat down."
    first = letter("LETTER I. Mrs. Hale to Miss Thorpe", "Anne", "MARY HALE.")
    text = book(
        [*first[:3], old, first[3]],
        letter("LETTER II. Miss Thorpe to Mrs. Hale", "Mary", "ANNE THORPE."),
        letter("LETTER III", "Anne", "M. H."),
        letter("LETTER IV", "Mary", "ANNE."),
    )
    assert [name for name, _ in told(text)] == ["Mrs. Hale", "Miss Thorpe"] * 2


def test_a_heading_gives_way_to_the_frame_at_the_next_chapter():
    end = ['"It is a poor business, Dobson," said Hobbs.', '"It is," I said.']
    text = book(
        *("CHAPTER I", day("Dobson"), "CHAPTER II. SIR JOHN'S STATEMENT", MUSING),
        *("CHAPTER III", MUSING, end),
    )
    assert told(text) == [("Dobson", 0), ("Sir John", 0), ("Dobson", 0)]


def test_whoever_ceases_told_the_tale():
    frame = "Burkin lay in the hay, and Petrov sat by the door. He began his story."
    text = book(frame, MUSING, "Petrov ceased, and knocked out his pipe. Burkin was asleep.")
    assert told(text) == [("Narrator", 0), ("Petrov", 1), ("Narrator", 0)]
