"""Fit the choice that each name makes: to join one of the people so far, or to be another."""

import random
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from tools.cast_model.persons import marked_names
from tools.speaker_model.novels import parsed
from workbench import Text
from workbench.speakers.aliases import AliasScorer
from workbench.speakers.personhood import is_person

DECAY, EXCERPTS, EXCERPT_LENGTHS = 0.5, 16, (4_000, 12_000, 40_000)
_AGREED = 0.7


class Choice(NamedTuple):
    """The cues for each rival, and which is right, if any."""

    author: str
    cues: list[dict[str, float]]
    answer: int | None
    weight: float


def _votes(novel, found):
    """By a name's key: who speaks where a tag holds it, and who hears where it is called."""
    votes, tokens = defaultdict(Counter), found.words.tokens
    starts = np.array([context.speech[0] for context in found.contexts])
    marked = [(at, each) for each in novel.quotations for at in each.middles]
    holders = tokens.starts[starts].searchsorted([at for at, _ in marked], side="right") - 1
    quotations = {at: each for at, (_, each) in zip(holders.tolist(), marked, strict=True)}
    for at, quotation in quotations.items():
        if speaker := found.contexts[at].tagged_speaker:
            votes[speaker.key][quotation.speaker] += 2
    for mention in (each for each in found.mentions if each.role == "addressed"):
        quotation = quotations.get(int(starts.searchsorted(mention.start, side="right")) - 1)
        if quotation and len(quotation.hearers) == 1:
            votes[mention.key][quotation.hearers[0]] += 1
    return votes


def meanings_in(novel, found):
    """By key, who a name is: by the marked speeches, or else the corpus's aliases, which have gaps.

    A name that several bear is nobody's but its own. One that is left out is unknown.
    """
    votes, meanings = _votes(novel, found), {}
    for key, name in found.names.items():
        listed = novel.meaning(key)
        if not listed and len(name.words) > 1:
            listed = novel.meaning(" ".join(name.words)) if name.title != "mrs" else set()
        [(likeliest, count)] = votes[key].most_common(1) or [("", 0)]
        if count >= max(3, _AGREED * votes[key].total()) and likeliest[0] != "_":
            meanings[key] = likeliest
        elif len(listed) == 1 and not name.is_description:
            meanings[key] = min(listed)
        elif votes[key].total() >= 8:
            meanings[key] = key
    return meanings


def _choices(author, names, meanings, is_stranger):
    """Each name's choice, when those before it have been grouped rightly."""
    scorer, groups, group_of = AliasScorer(list(filter(is_person, names))), defaultdict(list), {}
    for name in scorer.names:
        meant, rivals = meanings.get(name.key), scorer.rivals(name, group_of)
        if meant:
            rivals = [g for g in rivals if g[0].key in meanings or is_stranger(g[0], [name])]
        else:
            rivals = [g for g in rivals if g[0].key in meanings and is_stranger(name, g)]
        group_of[name] = group = groups[meant or name]
        if rivals:
            answer = next((at for at, rival in enumerate(rivals) if rival is group), None)
            weight = np.log1p(len(name.places)) * (1 if meant else 0.5)
            yield Choice(author, [scorer.cues(name, each) for each in rivals], answer, weight)
        group.append(name)


def choices_in_novel(novel):
    """Those of the whole book, and of excerpts read as texts."""
    whole, rng = parsed(novel.text), random.Random(novel.title)
    meanings = meanings_in(novel, whole)
    known = defaultdict(set)
    for key, meant in meanings.items():
        known[meant].update(key.split())

    def is_stranger(unknown, group):
        """A name of unknown meaning is not a character's, if it has a word that theirs lack."""
        return not set(unknown.words) <= known[meanings[group[0].key]]

    made = list(_choices(novel.author, whole.names.values(), meanings, is_stranger))
    for _ in range(EXCERPTS):
        start = rng.choice(novel.text.paragraphs)[0]
        part = Text(novel.text.string[start : start + rng.choice(EXCERPT_LENGTHS)], "prose")
        own = _choices(novel.author, parsed(part).names.values(), meanings, is_stranger)
        made += [choice._replace(weight=choice.weight / 3) for choice in own]
    return made


def choices_in_opening(opening):
    meant = marked_names(opening)
    meanings = {name.key: own.most_common(1)[0][0] or name.key for name, own in meant.items()}
    return list(_choices(opening.author, meant, meanings, None))


def fit_aliases(choices):
    """A multinomial logit, in which to be another person scores 0. Prolific authors weigh less."""
    columns = DictVectorizer(sparse=False)
    rows = columns.fit_transform(
        [{c: float(v) for c, v in r.items()} for x in choices for r in x.cues]
    )
    chooser = np.repeat(np.arange(len(choices)), [len(choice.cues) for choice in choices])
    is_right = np.array([at == x.answer for x in choices for at in range(len(x.cues))])
    authors = Counter(choice.author for choice in choices)
    weights = np.array([x.weight * min(1, 300 / authors[x.author]) ** 0.5 for x in choices])

    def loss(fitted):
        scores = rows @ fitted
        totals = 1 + np.bincount(chooser, np.exp(scores))
        value = weights @ (np.log(totals) - np.bincount(chooser, scores * is_right))
        slope = rows.T @ (weights[chooser] * (np.exp(scores) / totals[chooser] - is_right))
        return value + DECAY * fitted @ fitted, slope + 2 * DECAY * fitted

    fitted = minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x
    return dict(zip(columns.feature_names_, fitted.tolist(), strict=True))
