import re

import pytest
from test_explorer import TALK, Hand

from workbench import Text, concordance, explore, read

ELIDED = (
    "Ann’s coat, Ann, Anna and Ann'll. Th'expense, the expense. He'd heed, lov'd, loved, turn'd "
    "o'er; O, over. Don won't, won, don't, do on't. I'll go, I go. A hero's heroes can't."
)


@pytest.mark.parametrize(
    ("sought", "found"),
    [
        ("ann", ["Ann’s", "Ann", "Ann'll"]),
        ("Ann's", ["Ann’s"]),
        ("Ann coat", []),
        ("expense", ["Th'expense", "expense"]),
        ("he", ["He'd"]),
        ("heed", ["heed"]),
        ("loved", ["lov'd", "loved"]),
        ("turn", []),
        ("over", ["o'er", "over"]),
        ("o", ["O"]),
        ("don", ["Don"]),
        ("won", ["won"]),
        ("do on", ["do on't"]),
        ("can", ["can't"]),
        ("I go", ["I go"]),
        ("heroes", ["heroes"]),
    ],
)
def test_possessives_and_elisions_are_found_and_no_other_word(sought, found):
    assert list(concordance(Text(ELIDED, "prose"), sought)["words"]) == found


def test_every_mr_knightley_is_found(need):
    need("emma")
    text = read("emma")
    expected = [match.start() for match in re.finditer(r"Mr\.\s+Knightley\b", text.string)]
    assert (list(concordance(text, "Mr. Knightley")["start"]), len(expected)) == (expected, 299)


@pytest.fixture
def reopen(save, tmp_path):
    path = save("\n\n".join(f"CHAPTER {number}\n\n  {TALK}" for number in (1, 2, 3)))
    return lambda: Hand(explore(path, folder=tmp_path / "work"))


def compared(hand):
    hand.set("Paragraphs", "1-2")
    hand.set("against", "3")
    hand.press("Compare")
    return hand.explorer.reading.text.place(hand.explorer.selection["start"][0])


def test_bare_numbers_are_of_the_part_last_chosen_or_scrolled_to(reopen):
    hand = reopen()
    hand.send(part=1)
    hand.send(part=None)
    assert compared(hand) == "Chapter 2, paragraph 1"
    third = hand.explorer.reading.text.parts[2]
    hand.send(ping=[third.start - 20, third.start + 200])
    assert compared(hand) == "Chapter 3, paragraph 1"


def test_a_text_opens_at_the_part_last_chosen(reopen, tmp_path):
    reopen().send(part=2)
    hand = reopen()
    assert compared(hand) == "Chapter 3, paragraph 1"
    hand.send(part=None)
    assert compared(reopen()) == "Chapter 1, paragraph 1"
    [kept] = (tmp_path / "work").glob(".*.part.json")
    kept.write_text('{"part": 99}')
    assert compared(reopen()) == "Chapter 1, paragraph 1"
