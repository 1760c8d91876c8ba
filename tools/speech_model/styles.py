"""Ways to reset a labelled text, so that the model meets what the novels lack."""

import re
from itertools import pairwise

import numpy as np

from tools.speech_model.labels import WORD, Labelled
from workbench import Text
from workbench.text.saying import SAYING
from workbench.text.tags import base_forms, word_tag

_PRESENT = {"was": "is", "were": "are", "had": "has", "did": "does", "went": "goes"}
_PRESENT |= {"could": "can", "would": "will", "saw": "sees", "felt": "feels", "said": "says"}
_WITH_I = {"is": "am", "has": "have", "does": "do", "goes": "go"}
_AS_I = ({"he": "I", "him": "me", "his": "my"}, {"she": "I", "her": "my", "herself": "myself"})
_AUXILIARIES = {"had", "has", "have", "was", "were", "is", "are", "be", "been", "the", "a", "not"}


class Draft:
    """A text as its ``words``, the ``gaps`` before each and after the last, and their labels."""

    def __init__(self, words, gaps, speeches, form):
        self.words, self.gaps, self.speeches, self.form = words, gaps, speeches, form

    @classmethod
    def pieces_of(cls, labelled, sizes, rng):
        """Runs of paragraphs, each of about one of some sizes in words. None cuts a speech."""
        text, speeches, start = labelled.text, labelled.speeches.tolist(), 0
        words, gaps = WORD.findall(text.string), WORD.split(text.string)
        size = rng.choice(sizes)
        for end in range(1, len(words) + 1):
            is_last = end == len(words)
            if is_last or (
                end - start > size
                and "\n\n" in gaps[end]
                and not 0 < speeches[end] == speeches[end - 1]
            ):
                own = ["", *gaps[start + 1 : end], gaps[end].split("\n")[0]]
                yield cls(words[start:end], own, speeches[start:end], text.form)
                start, size = end, rng.choice(sizes)

    def labelled(self):
        string = "".join(gap + word for gap, word in zip(self.gaps, [*self.words, ""], strict=True))
        return Labelled(Text(string, self.form), np.array(self.speeches))

    def edges(self):
        """Each word whose label is not that of the word before, with both labels."""
        pairs = enumerate(zip([0, *self.speeches], self.speeches, strict=False))
        return [(at, before, own) for at, (before, own) in pairs if before != own]


def in_the_present(draft, _):
    for at, word in enumerate(draft.words):
        before = draft.words[at - 1].lower()
        is_past = word.islower() and word_tag(word) in ("VBD", "VBN") and before not in _AUXILIARIES
        if not draft.speeches[at] and (word in _PRESENT or is_past) and word != "been":
            now = _PRESENT.get(word) or base_forms(word)[-1] + "s"
            is_plain = before in ("i", "we", "they")
            draft.words[at] = _WITH_I.get(now, now.removesuffix("s")) if is_plain else now


def in_the_first_person(draft, rng):
    changed = rng.choice(_AS_I)
    for at, word in enumerate(draft.words):
        if not draft.speeches[at] and (new := changed.get(word.lower())):
            draft.words[at] = new.capitalize() if word.istitle() else new


def with_actions(draft, rng):
    """Short sentences of the narration, said again in the paragraphs of the speeches."""
    heads = [0, *(at for at, gap in enumerate(draft.gaps) if re.match(r"\.\s", gap))]
    told = [
        (draft.words[start:end], draft.gaps[start + 1 : end])
        for start, end in pairwise(heads)
        if 2 < end - start < 16 and not any(draft.speeches[start:end])
        if SAYING.isdisjoint(draft.words[start:end]) and draft.words[start][0].isupper()
        if not any("\n" in gap for gap in draft.gaps[start + 1 : end])
    ]
    for at, before, own in reversed(draft.edges() if told else []):
        gap = draft.gaps[at]
        if rng.random() < 0.25 and re.fullmatch(r"[.?!]\s+|", gap):
            words, gaps = rng.choice(told)
            ends_paragraph = before and "\n" in gap and (not own or rng.random() < 0.3)
            around = (f"{gap[0]} ", f".{gap[1:]}") if ends_paragraph else (gap, ". ")
            draft.words[at:at], draft.speeches[at:at] = words, [0] * len(words)
            draft.gaps[at : at + 1] = [around[0], *gaps, around[1]]


def with_dashes(draft, rng):
    before_each, has_dash, opens = rng.random() < 0.4, False, {at for at, *_ in draft.edges()}
    for at, gap in enumerate(draft.gaps[:-1]):
        is_head = not at or "\n" in gap
        has_dash &= not is_head
        if draft.speeches[at] and (is_head or (at in opens and (before_each or not has_dash))):
            draft.gaps[at] = f"{gap}—" if is_head or before_each else f"{gap.rstrip()}\n\n—"
            has_dash = True


def in_lines(draft, rng):
    """Lines with a capital, which tend to end at a pause. A stanza may hold several turns."""
    size, length, lines, stanza = rng.randint(6, 10), 0, 0, rng.choice([4, 6, 12, 40])
    for at, gap in enumerate(draft.gaps[1:-1], start=1):
        length += 1
        is_edge = draft.speeches[at] != draft.speeches[at - 1]
        wanted = size + 2 if gap == " " else size - 3 - is_edge
        if "\n" in gap or (length >= wanted and gap.endswith(" ")):
            lines += 1
            ends_stanza = (lines >= stanza and bool(re.search("[.!?;:]", gap))) or (
                "\n" in gap and lines > 1 and rng.random() < 0.4
            )
            draft.gaps[at] = " ".join(gap.split()) + "\n" * (1 + ends_stanza)
            draft.words[at] = draft.words[at][0].upper() + draft.words[at][1:]
            length, lines = 0, lines * (not ends_stanza)
    draft.form = "verse"


def run_together(draft, rng):
    share = rng.uniform(0.5, 1)
    draft.gaps = [gap.replace("\n\n", " ") if rng.random() < share else gap for gap in draft.gaps]


def sparely_pointed(draft, rng):
    """Questions without their mark, and at times no comma around a tag."""
    has_commas, edges = rng.random() < 0.6, {at for at, *_ in draft.edges()}
    for at, gap in enumerate(draft.gaps[:-1]):
        if rng.random() < 0.8:
            gap = re.sub("[?!]", "," if draft.words[at].islower() else ".", gap)
        is_bare = not has_commas and at in edges and draft.words[at] in ("he", "she", "I")
        draft.gaps[at] = gap.replace(",", "") if is_bare else gap


def without_speech(draft, _):
    """The paragraphs that hold no speech: a memoir, if the book is in the first person."""
    paragraph = np.cumsum(["\n\n" in gap for gap in draft.gaps[:-1]])
    kept = np.flatnonzero(~np.isin(paragraph, paragraph[np.array(draft.speeches) != 0])).tolist()
    if kept:
        draft.gaps = ["", *(draft.gaps[at + 1] for at in kept)]
        draft.words, draft.speeches = [draft.words[at] for at in kept], [0] * len(kept)
