"""What the model is fitted to: texts of each kind without their marks, in several styles."""

import json
import random
import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from tools.anthology import anthology_poems, training_poems
from tools.speaker_model import litbank
from tools.speaker_model.novels import DEVELOPMENT, novel
from tools.speech_model import ballads, bible, styles
from tools.speech_model.labels import UNKNOWN, labelled_by_marks, word_starts
from workbench import read
from workbench.bundled import bundled
from workbench.text.dashes import may_resume, opening_dashes
from workbench.text.speech_model.cues import Clauses, NetworkInputs, word_and_kind
from workbench.text.speech_model.fitted import network_inputs, possible_steps
from workbench.text.speech_model.network import ANSWERS, CLOSES, OPENS, SPEAKS_ON, STEPS, TELLS_ON
from workbench.text.token_lists import TokenLists
from workbench.text.tokens import Tokens

STORIES = {
    "wuthering-heights": "Emily Brontë",
    "wildfell-hall": "Anne Brontë",
    "dracula": "Bram Stoker",
    "bleak-house": "Charles Dickens",
    "roughing-it": "Susanna Moodie",
    "life-in-the-clearings": "Susanna Moodie",
    "wacousta": "John Richardson",
}
ESSAYS = {"inaugurals": "Presidents", "mnmlist": "Leo Babauta"}
# How much of the fitting each kind of text gets.
SHARES = {"story": 0.6, "bible": 0.16, "essay": 0.05}
SHARES |= {"tale in verse": 0.05, "made-up tale": 0.08, "lyric": 0.06}
MADE_UP, SPOKEN_IN_A_TALE = 2_000, 0.1
# The chance of each style. Of the styles in a row, a piece gets one at most.
STYLES = {
    "story": [
        {styles.with_actions: 0.4},
        {styles.in_the_first_person: 0.15},
        {styles.in_the_present: 0.15},
        {styles.sparely_pointed: 0.15},
        {
            styles.with_dashes: 0.2,
            styles.in_lines: 0.15,
            styles.run_together: 0.06,
            styles.without_speech: 0.08,
        },
    ],
    "bible": [{styles.in_lines: 0.2, styles.run_together: 0.3}],
    "essay": [{styles.in_lines: 0.25}],
}
# How often prose is cut up and reset, and the words of a piece. A poem is taken whole.
COPIES, SIZES = {"story": 2, "bible": 2, "essay": 1}, (40, 40, 100, 100, 250, 250, 1_500, 1_500)
VOCABULARY, FEWEST_AUTHORS = 2_500, 8
_TAG = re.compile(r"\b(?:said|says|saith|quoth|cried|replied)\b", re.IGNORECASE)


class Example(NamedTuple):
    """``possible`` and ``true`` have a row for each clause and a column for each step."""

    kind: str
    author: str
    inputs: NetworkInputs
    possible: np.ndarray
    true: np.ndarray


def is_lyric(poem):
    """Whether a poem has neither a quotation nor a verb that could bring in an unmarked one."""
    return not labelled_by_marks(poem).speeches.any() and not _TAG.search(poem.string)


def poems(held_out=False):
    """The anthology's poems by poets on whom no method is scored, or else the others."""
    scored = json.loads((bundled("corpora") / "voices" / "dialogue-poems.json").read_bytes())
    titles = {poem["part"] for poem in scored["poems"]}
    poets = {poem["poet"] for poem in scored["poems"]} - {"Anonymous"}
    training = {p for p in training_poems() if p.title not in titles and p.credit not in poets}
    return [poem for poem in anthology_poems() if (poem in training) != held_out]


def sources():
    """The kind, the author and the labelled text of each."""
    for book in map(novel, DEVELOPMENT):
        yield "story", book.author, labelled_by_marks(book.text)
    for opening in map(litbank.opening, litbank.DEVELOPMENT):
        if (labelled := labelled_by_marks(opening.text)).speeches.any():
            yield "story", opening.author, labelled
    for kind, listed in {"story": STORIES, "essay": ESSAYS}.items():
        yield from ((kind, by, labelled_by_marks(read(name))) for name, by in listed.items())
    yield from (("bible", name, bible.bible_book(name)) for name in bible.TRAINING)
    yield from verse_sources()


def verse_sources():
    volume = read("among-the-millet")
    collected = [replace(volume.cut(span), credit="Archibald Lampman") for span in volume.works]
    for poem in [*poems(), *collected]:
        labelled = labelled_by_marks(poem)
        if np.mean(labelled.speeches > 0) > SPOKEN_IN_A_TALE:
            yield "tale in verse", poem.credit, labelled
        elif is_lyric(poem):
            yield "lyric", poem.credit, labelled


def names_in(listed):
    """The words that many authors use, and every kind of word. The number 0 is for any other."""
    used, uses, kinds = defaultdict(set), Counter(), set()
    for _, author, labelled in listed:
        tokens = Tokens(labelled.text)
        for form, count in zip(tokens.types, np.bincount(tokens.ids), strict=True):
            word, kind = word_and_kind(form)
            kinds.add(kind)
            if not form[0].isupper() or word in ("i", "o", "oh", "mr", "mrs") or word[:2] == "i'":
                used[word].add(author)
                uses[word] += count
    words = [word for word, _ in uses.most_common() if len(used[word]) >= FEWEST_AUTHORS]
    cues = Clauses(TokenLists(tokens)).cues()
    names = {"words": ["", *words[:VOCABULARY]], "kinds": ["", *sorted(kinds)], "cues": list(cues)}
    return {part: np.array(own) for part, own in names.items()}


def true_steps(clauses, labelled):
    """The steps that agree with the label that most of each clause's words have."""
    starts, labels = word_starts(labelled.text), []
    edges = np.append(starts.searchsorted(clauses.tokens.starts[clauses.starts]), len(starts))
    for own in np.split(labelled.speeches, edges[:-1])[1:]:
        known = Counter(own[own != UNKNOWN].tolist())
        labels.append(max(known, key=known.get, default=UNKNOWN))
    own, before = np.array(labels), np.array([0, *labels[:-1]])
    tells, speaks = own <= 0, own != 0
    is_open = (own == UNKNOWN) | (before == UNKNOWN)
    true = np.zeros((len(own), len(STEPS)), dtype=bool)
    true[:, [TELLS_ON, CLOSES]], true[:, OPENS] = tells[:, None], speaks
    true[:, SPEAKS_ON] = speaks & (is_open | ((own == before) & ~clauses.has_dash))
    true[:, ANSWERS] = speaks & (is_open | ~true[:, SPEAKS_ON])
    return true


def examples(listed, names):
    rng = random.Random(0)
    passages = ballads.passages(each.text for kind, _, each in listed if kind == "lyric")
    made_up = [("made-up tale", "", ballads.made_up(*passages, rng)) for _ in range(MADE_UP)]
    for kind, author, whole in [*listed, *made_up]:
        sizes = SIZES if kind in COPIES else [max(SIZES)]
        copies = (styles.Draft.pieces_of(whole, sizes, rng) for _ in range(COPIES.get(kind, 1)))
        for draft in chain.from_iterable(copies):
            applied = set()
            for row in STYLES.get(kind, ()):
                if style := rng.choices([*row, None], [*row.values(), 1 - sum(row.values())])[0]:
                    style(draft, rng)
                    applied.add(style)
            labelled = draft.labelled()
            words = TokenLists(Tokens(labelled.text))
            dashes = opening_dashes(words) if styles.with_dashes in applied else []
            if len(clauses := Clauses(words, dashes)):
                possible = possible_steps(clauses, may_resume(words, dashes))
                true = true_steps(clauses, labelled)
                # A label that the dashes do not allow must not make the whole piece impossible.
                was_spoken = np.append(False, ~true[:-1, TELLS_ON])[:, None]
                taken = true & (was_spoken == np.isin(STEPS, [CLOSES, SPEAKS_ON, ANSWERS]))
                possible[~(possible & taken).any(axis=1)] = True
                yield Example(kind, author, network_inputs(clauses, names), possible, true)
