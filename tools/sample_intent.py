"""Draw a sample of repetitions to label, and then store its labels.

    python -m tools.sample_intent NAME FOLDER

The first run writes the sheets into FOLDER. Once their answers are there, the next run writes
corpora/intent/NAME.json. ``label_sheets.py`` describes both.
"""

import hashlib
import sys
from collections import defaultdict
from itertools import chain, zip_longest
from pathlib import Path
from random import Random

from tools.label_sheets import row_of, store_labels, write_sheets
from tools.labelled_texts import INVENTED, author_of, nltk_file, text_of
from tools.speaker_model import litbank
from workbench.epanaphora.candidate import Candidate
from workbench.epanaphora.units import units_for
from workbench.repetition.figures import UNIT_FIGURES
from workbench.repetition.intent_labels import label_rows
from workbench.repetition.search import search_of

# Chance finds few designed figures, so the shapes that tend to hold them are drawn more often.
SHAPES = {"run": 0.24, "pair": 0.28, "one-word run": 0.14, "one-word pair": 0.14, "scattered": 0.2}
FIGURES = {"epanaphora": 0.54, "epanaphora of clauses": 0.18, "epistrophe": 0.15}
OF_ANY_SHAPE = {"symploce": 0.06, "anadiplosis": 0.07}
QUOTAS = {"speeches": 290, "sermons": 200, "essays": 330, "letters": 130, "law and manuals": 190}
QUOTAS |= {"older fiction": 420, "modern fiction": 400, "dialogue": 110, "verse": 210}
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


def authors(rng):
    """Many authors in turn, by shape and not by score. A third of the new ones are held out."""
    labelled = _authors_of("labels", "kinds") | set(ALSO_LABELLED.split("|"))
    unseen, splits = _authors_of("unseen"), dict.fromkeys(labelled, "train")
    shares = {
        f"{f}/{s}": share * part for f, share in FIGURES.items() for s, part in SHAPES.items()
    }
    for kind, sources in sources_by_kind().items():
        sources = [source for source in sources if author_of(source) not in unseen]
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
            for source, c in list(in_turn)[: round(QUOTAS[kind] * share)]:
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
        write_sheets(folder, list({"authors": authors}[name](Random(2011))), {})
