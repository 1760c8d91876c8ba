"""Fit, to LitBank's mentions, which nouns and names are people's."""

from collections import Counter, defaultdict

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from workbench.speakers.contexts import speech_contexts
from workbench.speakers.mentions import mentions_in
from workbench.speakers.names import names_in
from workbench.speakers.personhood import cues_of_name, cues_of_noun
from workbench.text.speeches import speeches_in
from workbench.text.tags import word_tag
from workbench.text.token_lists import TokenLists
from workbench.text.tokens import Tokens

NOUN_FREEDOM, NAME_FREEDOM = 1, 3


def marked_names(opening):
    """Each name that we find, with a count of the people whom LitBank says it means, or None."""
    tokens = Tokens(opening.text)
    words, spans = TokenLists(tokens), [tokens.within(each.span) for each in speeches_in(tokens)]
    mentions = mentions_in(words, spans)
    names = names_in(words, mentions, speech_contexts(words, spans, mentions))
    meant = defaultdict(Counter)
    for mention in (each for each in mentions if each.kind != "pronoun"):
        start, end = tokens.characters(mention[:2])
        end -= 2 * words.lower[mention.end - 1].endswith("'s")
        # LitBank's mention may go on, as "Emma, who was clever" does.
        holders = [m for m in opening.mentions if m.start <= start and end <= m.end]
        holders = [m for m in holders if start - m.start < 12 or m.form == "PROP"]
        marked = min(holders, key=lambda m: m.end - m.start, default=None)
        is_person = marked and marked.category == "PER"
        meant[names[mention.key]][marked.entity if is_person else None] += 1
    return meant


def marked_nouns(opening):
    """Each singular noun that ends a phrase, and whether it is the head of a person's mention."""
    words = TokenLists(tokens := Tokens(opening.text))
    tags = [word_tag(form) if form.islower() else "" for form in words.forms]
    nouns = [at for at in range(len(tokens)) if tags[at] == "NN" and tags[at + 1][:2] != "NN"]
    people = (tokens.within((m.start, m.end)) for m in opening.mentions if m.category == "PER")
    heads = set()
    for start, end in people:
        ends = (at for at in range(start, end) if tags[at] in ("IN", "WP", "WDT", "NNS", "TO"))
        own = [at for at in range(start, next(ends, end)) if tags[at] == "NN"]
        heads.update(own[-1:])
    return [(words.lower[at], at in heads) for at in nouns if "'" not in words.lower[at]]


def _fitted(cues, answers, weights, freedom):
    columns = DictVectorizer(sparse=False)
    rows = columns.fit_transform([{cue: float(own[cue]) for cue in own} for own in cues])
    model = LogisticRegression(C=freedom, fit_intercept=False, max_iter=500)
    model.fit(rows, answers, sample_weight=weights)
    return dict(zip(columns.feature_names_, model.coef_[0].tolist(), strict=True))


def fit_nouns(openings):
    counts = Counter(pair for opening in openings for pair in marked_nouns(opening))
    uses = np.array([counts[noun, True] + counts[noun, False] for noun, _ in counts])
    cues = [dict.fromkeys(cues_of_noun(noun), 1) for noun, _ in counts]
    weights = np.array(list(counts.values())) / np.sqrt(uses)
    return _fitted(cues, [answer for _, answer in counts], weights, NOUN_FREEDOM)


def proper_names(openings):
    """Each name that is no description, and whether most of its uses mean a person."""
    marked = (pair for opening in openings for pair in marked_names(opening).items())
    return [(n, meant[None] < meant.total() / 2) for n, meant in marked if not n.is_description]


def fit_names(openings):
    names, answers = zip(*proper_names(openings), strict=True)
    weights = np.sqrt([len(name.places) for name in names])
    return _fitted(list(map(cues_of_name, names)), answers, weights, NAME_FREEDOM)
