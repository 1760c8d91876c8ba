"""Draw more instances to label, in one blind pass, and store the answers by offset.

    python -m tools.sample_kinds kinds|unseen|strongest FOLDER

``kinds`` are those on which the model of intent was weak. ``unseen`` are its test, from four other
books. ``strongest`` are the strongest of each ranked figure in two books, among decoys.

The first run writes ``sheet.txt``, shuffled and without scores. It quotes the texts, so keep FOLDER
outside the project. Once FOLDER has ``answers.txt``, with a number and a code for each instance,
the next run writes the labels to corpora/intent.
"""

import json
import random
import re
import sys
from collections import defaultdict
from pathlib import Path

from benchmarks.figure_precision import BOOKS, SOUGHT, TOP, ranking, simplest
from tools.merge_labels import CODES
from tools.sample_instances import SHAPES, shape_of
from workbench import find_repetitions
from workbench.repetition.figures import UNIT_FIGURES
from workbench.repetition.intent_cues import cue_matrix
from workbench.repetition.intent_labels import LABELS_FOLDER, fingerprint, label_rows, labelled_text
from workbench.text.citations import one_line

NOVELS = "anne-of-green-gables emma the-gambler invisible-man sun-also-rises alice-in-wonderland"
OTHERS = "inaugurals mnmlist change-mind ewt-dev roughing-it upper-canada postal-guide tempest"
OTHERS += " among-the-millet ryerson-memorial"
CUES = "share_repeated exclamations frame_words frame_joints shared_words stock_opening width"
CUES += " new_speaker adjacent verbs_nearby"
# For each kind: how many to draw from each novel and from each other source, and what it is.
KINDS = {
    "picked up": (12, 4, lambda c, r: c["new_speaker"] > 0.5 and r.score > 0.2),
    "cry": (6, 3, lambda c, r: c["share_repeated"] > 0.7 and c["exclamations"] > 0.4),
    "stock pair": (9, 5, lambda c, r: c["stock_opening"] and c["width"] == 2 and r.score > 0.25),
    "frame": (5, 5, lambda c, r: r.ngram < 3 and c["frame_words"] + 2 * c["frame_joints"] >= 3),
    "list": (1, 6, lambda c, r: c["verbs_nearby"] < 0.06 and r.score > 0.3),
    "across": (4, 4, lambda c, r: "\n\n" in r.text.string[r.spans[0][0] : r.spans[-1][1]]),
    "listed": (11, 2, lambda c, r: r.score > 0.5),
}
UNSEEN, FROM_EACH = ("hard-times", "night-and-day", "federalist", "men-and-women"), 60
DECOYS, CONTEXT, LONGEST_GAP = 4, 70, 150


def kinds(rng):
    known = {row["fingerprint"] for row in label_rows("labels")}
    for source in [*NOVELS.split(), *OTHERS.split()]:
        text, strata = labelled_text(source), defaultdict(list)
        units = ["sentence", "clause", *["line"] * (text.form == "verse")]
        found = find_repetitions(text, figure=UNIT_FIGURES, unit=units, min_score=0.1)
        for r, row in zip(
            found, cue_matrix((r._candidate for r in found), CUES.split()), strict=True
        ):
            cues = dict(zip(CUES.split(), row, strict=True))
            kind = next((name for name, (*_, holds) in KINDS.items() if holds(cues, r)), None)
            if kind and fingerprint(r._candidate) not in known:
                strata[kind].append(r)
        for kind, members in strata.items():
            quota = min(KINDS[kind][source not in NOVELS.split()], len(members))
            yield from ((source, r, kind) for r in rng.sample(members, quota))


def unseen(rng):
    """Drawn by shape alone, as the stratified sample was."""
    for source in UNSEEN:
        text, strata = labelled_text(source), defaultdict(list)
        unit = "line" if text.form == "verse" else "sentence"
        for r in find_repetitions(text, figure="epanaphora", unit=unit, all=True):
            strata[shape_of(r._candidate)].append(r)
        for shape, members in strata.items():
            quota = min(round(FROM_EACH * SHAPES[shape]), len(members))
            yield from ((source, r, shape) for r in rng.sample(members, quota))


def strongest(rng):
    for name in SOUGHT:
        each = {source: ranking(source, name) for source in BOOKS}
        baseline = simplest([r for ranked in each.values() for r in ranked])[:TOP]
        for source, ranked in each.items():
            decoys = rng.sample(ranked[TOP:], min(DECOYS, len(ranked[TOP:])))
            drawn = [*ranked[:TOP], *decoys, *(r for r in baseline if r in ranked)]
            yield from ((source, r, name) for r in dict.fromkeys(drawn))


def shown(r):
    """The repeated words in their context, without the middle of any long stretch between."""
    string, marks = r.text.string, r.marks[:8]
    edges = [max(0, marks[0][0] - CONTEXT), *(edge for mark in marks for edge in mark)]
    pieces = [string[a:b] for a, b in zip(edges, [*edges[1:], edges[-1] + CONTEXT], strict=True)]
    half = LONGEST_GAP // 2
    pieces = [p if len(p) <= LONGEST_GAP + 20 else f"{p[:half]}[…]{p[-half:]}" for p in pieces]
    passage = "".join(f"«{p}»" if at % 2 else p for at, p in enumerate(pieces))
    return one_line(re.sub(r"\n\n", " ¶ ", passage))


def main(name, folder):
    if not (answers := folder / "answers.txt").exists():
        rng = random.Random(2011)
        drawn = list({"kinds": kinds, "unseen": unseen, "strongest": strongest}[name](rng))
        rng.shuffle(drawn)
        rows = [
            {"source": source, "figure": r.figure, "unit": r.unit, "spans": r.spans}
            | {"fingerprint": fingerprint(r._candidate), "stratum": stratum}
            for source, r, stratum in drawn
        ]
        named = (f"{r.figure}{' of ¶' * (r.unit in ('stanza', 'paragraph'))}" for _, r, _ in drawn)
        sheet = (f"{n} {next(named)} x{r.width}: {shown(r)}" for n, (_, r, _) in enumerate(drawn))
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "sample.json").write_text(json.dumps(rows))
        (folder / "sheet.txt").write_text("\n".join(sheet), "utf-8")
        return
    rows = json.loads((folder / "sample.json").read_text())
    codes = {int(n): code for n, code in re.findall(r"(\d+) ?([DSAL])", answers.read_text())}
    for number, row in enumerate(rows):
        row |= {"labels": [CODES[codes[number]]], "in_list": [codes[number] == "L"]}
    rows.sort(key=lambda row: (row["source"], row["spans"]))
    body = ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows)
    head = '"version": 1, "provenance": "Model-labelled, in one pass, shuffled and without scores."'
    (LABELS_FOLDER / f"{name}.json").write_text(f'{{{head}, "instances": [\n{body}\n]}}\n')


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
