"""Draw a sample of repetitions to label, and then store its labels.

    python -m tools.sample_intent labels|census|unseen|strongest|authors FOLDER

The first run writes the sheets into FOLDER. Once their answers are there, the next run writes
the file of that name in corpora/intent. ``label_sheets.py`` describes both.
"""

import hashlib
import sys
from bisect import bisect_right
from collections import Counter, defaultdict
from itertools import chain, zip_longest
from pathlib import Path
from random import Random

from benchmarks.figure_precision import BOOKS, SOUGHT, TOP, ranking, simplest
from tools.label_sheets import row_of, store_labels, write_sheets
from tools.labelled_texts import HELD_OUT_WORKS, INVENTED, author_of, nltk_file, text_of
from tools.speaker_model import litbank
from workbench.datasets.entries import group
from workbench.epanaphora.candidate import Candidate
from workbench.epanaphora.instance_attributes import attributes_of
from workbench.epanaphora.rules import CONSTRAINTS, apply_constraints
from workbench.epanaphora.units import units_for
from workbench.repetition.figures import UNIT_FIGURES
from workbench.repetition.intent_labels import label_rows
from workbench.repetition.search import search_of

GENRES = {
    "blogs": [entry.name for entry in group("blogs")],
    "literature": ["roughing-it", "life-in-the-clearings", "backwoods-of-canada", "wacousta"],
    "records": ["postal-guide", "upper-canada", "ryerson-memorial"],
    "speeches": ["inaugurals", "give-me-liberty", "memories-of-canada"],
    "verse": ["english-verse", "among-the-millet", "laura-secord", "lilacs", "prufrock"],
}
# In these, each post, address or poem is a document. Any other source is one document.
COLLECTIONS = {*GENRES["blogs"], "inaugurals", "english-verse"}
GENRE_QUOTAS = {
    ("epanaphora", "sentence"): {
        "blogs": 480, "literature": 260, "records": 160, "speeches": 400, "verse": 100,
    },
    ("epanaphora", "line"): {"verse": 340},
    ("epanaphora", "clause"): {
        "blogs": 110, "literature": 80, "records": 40, "speeches": 130, "verse": 100,
    },
    ("epistrophe", "sentence"): {"blogs": 50, "literature": 20, "records": 20, "speeches": 40},
    ("epistrophe", "line"): {"verse": 50},
    ("epistrophe", "clause"): {
        "blogs": 35, "literature": 20, "records": 20, "speeches": 35, "verse": 30,
    },
    ("symploce", "any"): {
        "blogs": 25, "literature": 10, "records": 15, "speeches": 20, "verse": 20,
    },
    ("anadiplosis", "any"): {
        "blogs": 25, "literature": 20, "records": 10, "speeches": 20, "verse": 35,
    },
}  # fmt: skip
UNSEEN, FROM_EACH = ("hard-times", "night-and-day", "federalist", "men-and-women"), 60
DECOYS = 4
# Chance finds few designed figures, so the shapes that tend to hold them are drawn more often.
SHAPES = {"run": 0.24, "pair": 0.28, "one-word run": 0.14, "one-word pair": 0.14, "scattered": 0.2}
OF_EACH_SHAPE = {"epanaphora": 0.54, "epanaphora of clauses": 0.18, "epistrophe": 0.15}
OF_ANY_SHAPE = {"symploce": 0.06, "anadiplosis": 0.07}
KIND_QUOTAS = {
    "speeches": 290,
    "sermons": 200,
    "essays": 330,
    "letters": 130,
    "law and manuals": 190,
}
KIND_QUOTAS |= {"older fiction": 420, "modern fiction": 400, "dialogue": 110, "verse": 210}
# The anthology holds poems by these, and the inaugurals hold the presidents' other speeches.
ALSO_LABELLED = "blake|John Milton|Edmund Spenser|Alfred Tennyson|A. C. Swinburne|Emily Brontë"


def shape_of(candidate: Candidate) -> str:
    widest, is_run = max(candidate.gaps), len(candidate.members) > 2
    if candidate.ngram > 1 and (is_run or widest <= 1):
        return "run" if is_run else "pair"
    if candidate.ngram == 1 and widest <= int(is_run):
        return "one-word run" if is_run else "one-word pair"
    return "scattered"


def candidates_in(source: str) -> list[Candidate]:
    """Those of the four modelled figures. Members that two units find alike come once."""
    text = text_of(source)
    sought = [(figure, unit) for figure in UNIT_FIGURES for unit in units_for(text)]
    found = [c for each in sought for c in search_of(text).candidates(*each)]
    return list({(c.figure, *c.marks): c for c in reversed(found)}.values())


def _document_and_split(source, text, offset):
    if source not in COLLECTIONS:
        return source, "test" if source in HELD_OUT_WORKS else "train"
    index = max(0, bisect_right(text.sections, offset, key=lambda section: section.start) - 1)
    document = f"{source}/{index}"
    # A president's addresses stay together.
    key = " ".join(text.sections[index].title.split()[:2]) if source == "inaugurals" else document
    return document, "test" if hashlib.sha256(key.encode()).digest()[0] % 5 < 2 else "train"


def _by_thesis(source, units):
    search = search_of(text_of(source))
    sought = [(figure, unit) for figure in UNIT_FIGURES for unit in units]
    return [c for each in sought for c in search.candidates(*each, thesis_only=True)]


def _in_document(source, c, stratum):
    document, split = _document_and_split(source, c.text, c.spans[0][0])
    return row_of(source, c, document=document, split=split, stratum=stratum)


def labels(rng, sizes):
    """The thesis's candidates, in strata of figure, unit, genre and shape."""
    strata = defaultdict(list)
    for genre, sources in GENRES.items():
        for source in sources:
            for c in _by_thesis(source, units_for(text_of(source))):
                unit = "any" if (c.figure, "any") in GENRE_QUOTAS else c.unit
                shape = "any" if unit == "any" else shape_of(c)
                strata[c.figure, unit, genre, shape].append((source, c))
    for (figure, unit, genre, shape), members in sorted(strata.items()):
        if quota := round(GENRE_QUOTAS[figure, unit].get(genre, 0) * SHAPES.get(shape, 1)):
            sizes[stratum := f"{figure}/{unit}/{genre}/{shape}"] = len(members)
            drawn = rng.sample(members, min(quota, len(members)))
            yield from (_in_document(source, c, stratum) for source, c in drawn)


def census(_, sizes):
    """The rare kinds of epanaphora that the thesis rates, where the first sample lacks them."""
    known = [
        r for r in label_rows("labels") if (r["figure"], r["unit"]) == ("epanaphora", "sentence")
    ]
    sampled = {(row["source"], *map(tuple, row["spans"])) for row in known}
    for entry in [*group("blogs"), *group("literature")]:
        for c in search_of(text_of(entry.name)).candidates(
            "epanaphora", "sentence", thesis_only=True
        ):
            own = attributes_of(c)
            kept = {rules for rules in CONSTRAINTS if apply_constraints(rules, own, False).kept}
            is_rare = kept - {"5.3"} if entry.group == "blogs" else kept or own.verbatim
            if is_rare and (entry.name, *c.spans) not in sampled:
                sizes["census"] += 1
                yield _in_document(entry.name, c, "census")


def unseen(rng, _):
    """Epanaphora by sentence or line in four other books, by shape."""
    for source in UNSEEN:
        text, strata = text_of(source), defaultdict(list)
        for c in search_of(text).candidates(
            "epanaphora", "line" if text.form == "verse" else "sentence"
        ):
            strata[shape_of(c)].append(c)
        for shape, members in strata.items():
            drawn = rng.sample(members, min(round(FROM_EACH * SHAPES[shape]), len(members)))
            yield from (row_of(source, c, stratum=shape) for c in drawn)


def strongest(rng, _):
    """The strongest of each rule-scored figure in two books, among decoys."""
    for name in SOUGHT:
        each = {source: ranking(source, name) for source in BOOKS}
        baseline = simplest([r for ranked in each.values() for r in ranked])[:TOP]
        for source, ranked in each.items():
            decoys = rng.sample(ranked[TOP:], min(DECOYS, len(ranked[TOP:])))
            drawn = [*ranked[:TOP], *decoys, *(r for r in baseline if r in ranked)]
            yield from (row_of(source, r._candidate, stratum=name) for r in dict.fromkeys(drawn))


def _nltk(corpus, *patterns):
    folder = nltk_file(corpus)
    paths = sorted(path for pattern in patterns for path in folder.glob(pattern))
    return [f"nltk/{corpus}/{path.relative_to(folder)}" for path in paths]


def _masc(*genres):
    listed = (line.split() for line in nltk_file("masc_tagged/categories.txt").open())
    return [f"nltk/masc_tagged/{name}" for name, genre in listed if genre in genres]


def sources_by_kind():
    older = "frankenstein wuthering-heights heart-of-darkness wildfell-hall"
    poems = "epithalamion coming-of-arthur ave-atque-vale grantchester snap-dragon mauberley"
    return {
        "speeches": [
            *_nltk("state_union", "*[05]-*"),
            *_nltk("europarl_raw", "english/*-01-1[78].en"),
            *_masc("debate-transcript"),
        ],
        "sermons": [*_nltk("brown", "cd??"), *_nltk("gutenberg", "bible*")],
        "essays": [*_nltk("brown", "cb??", "cg[0-4]?"), *_masc("essays", "blog")],
        "letters": _masc("letters"),
        "law and manuals": [*_nltk("brown", "ch??", "ce[01]?"), *_masc("govt-docs")],
        "older fiction": [
            *older.split(),
            *(f"novel/{title}" for title in ("DaisyMiller", "TheAgeOfInnocence", "WinnieThePooh")),
            *_nltk("gutenberg", "bryant*", "burgess*", "*thursday*", "edgeworth*", "melville*"),
            *(f"opening/{title}" for title in litbank.LISTED["openings"]),
        ],
        "modern fiction": [*_nltk("brown", "c[klmp]??"), *_masc("fiction", "ficlets")],
        "dialogue": _masc("court-transcript", "face-to-face", "movie-script"),
        "verse": [*poems.split(), *_nltk("gutenberg", "blake*", "milton*", "whitman*")],
    }


def _authors_of(*names):
    return {author_of(r["source"], r["spans"][0][0]) for name in names for r in label_rows(name)}


def authors(rng, _):
    """Many authors in turn, by shape and not by score. A third of the new ones are held out."""
    labelled = _authors_of("labels", "kinds") | set(ALSO_LABELLED.split("|"))
    tested, splits = _authors_of("unseen"), dict.fromkeys(labelled, "train")
    shares = {
        f"{f}/{s}": share * part for f, share in OF_EACH_SHAPE.items() for s, part in SHAPES.items()
    }
    for kind, sources in sources_by_kind().items():
        sources = [source for source in sources if author_of(source) not in tested]
        new = {author_of(source) for source in sources} - set(splits)
        for place, name in enumerate(
            sorted(new, key=lambda a: hashlib.sha256(a.encode()).digest())
        ):
            splits[name] = "train" if place % 3 else "test"
        strata = defaultdict(lambda: defaultdict(list))
        for source in sources:
            for c in candidates_in(source):
                name = c.figure + " of clauses" * ((c.figure, c.unit) == ("epanaphora", "clause"))
                stratum = name if name in OF_ANY_SHAPE else f"{name}/{shape_of(c)}"
                strata[splits[author_of(source)], stratum][author_of(source)].append((source, c))
        for (split, stratum), by_author in sorted(strata.items()):
            share = (shares | OF_ANY_SHAPE)[stratum] * (0.38 if split == "test" else 0.62)
            queues = [rng.sample(own, len(own)) for own in by_author.values()]
            in_turn = filter(None, chain(*zip_longest(*rng.sample(queues, len(queues)))))
            for source, c in list(in_turn)[: round(KIND_QUOTAS[kind] * share)]:
                yield row_of(source, c, split=split, stratum=f"{kind}/{stratum}")
    for source in (f"invented/{number}" for number in range(len(INVENTED))):
        widest = sorted(
            candidates_in(source), key=lambda c: (c.unit == "clause", -c.width * c.ngram)
        )
        for c in widest[: 1 + (rng.random() < 0.4)]:
            yield row_of(source, c, split="train", stratum="invented")


if __name__ == "__main__":
    name, folder = sys.argv[1], Path(sys.argv[2])
    if (folder / "pass1").exists():
        store_labels(folder, name)
    else:
        draw = {each.__name__: each for each in (labels, census, unseen, strongest, authors)}[name]
        write_sheets(folder, list(draw(Random(2011), sizes := Counter())), sizes)
