from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench import Text, WorkbenchError, epanaphora, find_repetitions, paste

UNITS = st.lists(st.lists(st.sampled_from("abc"), min_size=1, max_size=4), min_size=2, max_size=9)


def common_length(units):
    return max(
        n for n in range(min(map(len, units)) + 1) if len({tuple(u[:n]) for u in units}) == 1
    )


def brute_force(units, max_gap):
    """Apply both splits to every set found so far until nothing is new."""
    found = {tuple(i for i, u in enumerate(units) if u[0] == word) for word in "abc"}
    while True:
        found = {members for members in found if len(members) > 1}
        parts = set(found)
        for members in found:
            at = common_length([units[i] for i in members])
            parts |= {tuple(i for i in members if units[i][at : at + 1] == [w]) for w in "abc"}
            widest = max(b - a for a, b in pairwise(members))
            pieces = [[members[0]]]
            for a, b in pairwise(members):
                pieces.append([b]) if b - a == widest else pieces[-1].append(b)
            parts |= set(map(tuple, pieces))
        if {members for members in parts if len(members) > 1} == found:
            return {
                (members, common_length([units[i] for i in members]))
                for members in found
                if max_gap is None or max(b - a - 1 for a, b in pairwise(members)) <= max_gap
            }
        found = parts


def by_line(units, figure, max_gap):
    text = Text("\n".join(map(" ".join, units)), "verse")
    found = find_repetitions(text, unit="line", figure=figure, all=True, max_gap=max_gap)
    listed = [(tuple(text.line_at(start) - 1 for start, _ in r.spans), r.ngram) for r in found]
    assert len(listed) == len(set(listed))
    return set(listed)


@given(UNITS, st.sampled_from([None, 0, 1, 2]))
def test_epanaphora_and_epistrophe_against_brute_force(units, max_gap):
    assert by_line(units, "epanaphora", max_gap) == brute_force(units, max_gap)
    assert by_line(units, "epistrophe", max_gap) == brute_force([u[::-1] for u in units], max_gap)


def listed(string, **settings):
    found = find_repetitions(paste(string, form="prose"), **settings)
    return [(r.figure, r.unit, r.words, r.width) for r in found]


def test_the_shape_of_figure_3_11():
    string = "We sail at dawn. We sail at dusk. You will row. You may rest. You will steer."
    found = find_repetitions(paste(string), unit="sentence", all=True)
    assert {(r.words, r.ngram, tuple(r.gaps)) for r in found} == {
        ("we sail at", 3, (0,)),
        ("you", 1, (0, 0)),
        ("you will", 2, (1,)),
    }


def test_case_and_quotation_marks_hide_nothing():
    assert ("epanaphora", "sentence", "go", 2) in listed("“Go home.” Go now.", all=True)


def test_a_run_crosses_a_paragraph_but_not_in_the_thesis():
    string = "It is late. We sail at dawn.\n\nWe sail at dusk. Be ready."
    assert listed(string, all=True) == [("epanaphora", "sentence", "we sail at", 2)]
    assert listed(string, all=True, judge="5.3") == []
    assert epanaphora.detect(paste(string, form="prose")).empty


def test_a_conjunction_does_not_hide_the_last_member():
    string = "We shall mend the nets, we shall tar the boats, and we shall put to sea."
    assert listed(string) == [("epanaphora", "clause", "we shall", 3)]


def test_a_symploce_is_named_once_or_listed_three_ways():
    string = "We rowed for bread. We fought for bread. We died for bread."
    assert listed(string) == [("symploce", "sentence", "we … for bread", 3)]
    figures = {found[0] for found in listed(string, all=True)}
    assert figures == {"symploce", "epanaphora", "epistrophe", "keyword"}


def test_anadiplosis():
    found = listed("Delay breeds doubt, and doubt breeds ruin.", all=True, figure="anadiplosis")
    assert found == [("anadiplosis", "clause", "doubt", 2)]


@given(UNITS)
def test_collapsed_figures_of_one_layer_share_no_word(units):
    text = Text("\n".join(" ".join(unit) + "," for unit in units), "verse")
    found = find_repetitions(text, min_score=0)
    layers = {"refrain": "far", "echo": "far", "epizeuxis": "inner"}
    for layer in ("far", "inner", None):
        marks = sorted(mark for r in found if layers.get(r.figure) == layer for mark in r.marks)
        assert all(end <= start for (_, end), (start, _) in pairwise(marks))
    assert bool(found) == bool(find_repetitions(text, all=True))


def test_bounds():
    every = find_repetitions(all=True)
    bounded = find_repetitions(all=True, min_ngram=2, max_ngram=3, min_width=3, max_width=3)
    expected = [r.spans for r in every if 2 <= r.ngram <= 3 and r.width == 3]
    assert expected
    assert [r.spans for r in bounded] == expected


@pytest.mark.parametrize(
    "setting",
    [{"unit": "word"}, {"min_width": 1}, {"min_score": 50}, {"judge": "me"}, {"all": "no"}],
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(WorkbenchError, match=next(iter(setting))):
        find_repetitions(**setting)
