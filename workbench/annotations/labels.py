"""A scholar's labels of repetitions, as the thesis's annotation tool takes them (section 5.1)."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.annotations.anchors import Anchor, AnchorFinder, anchor_at, similarity
from workbench.annotations.file_format import (
    WAITING,
    Item,
    Items,
    alignment_to,
    carried_over,
    load,
    placed,
    waiting,
)
from workbench.annotations.label_tables import LabelToPlace, labels_to_place
from workbench.annotations.store import Store
from workbench.epanaphora.candidate import Candidate
from workbench.epanaphora.instance_attributes import Attributes, attributes_of
from workbench.epanaphora.units import UNITS
from workbench.errors import WorkbenchError, require_choice
from workbench.files.kinds import file_string
from workbench.repetition.figures import FIGURES, UNIT_FIGURES, units_for
from workbench.repetition.search import Repetition, search_of
from workbench.text.model import Span, Text
from workbench.text.words import words_in

if TYPE_CHECKING:
    import pandas as pd

VERDICTS = {
    "designed": "matches",
    "secondary": "matches",
    "accidental": "does not match",
    "garbage": "garbage",
}
_SHOWN = ["label", "confirmed", "line", "figure", "unit", "words", "spans"]
_ALIKE, _MOST_WORDS, _SLACK = 0.7, 20, 300


def key_of(instance: Repetition | Candidate) -> str:
    """What tells one instance from every other in its text."""
    spans = " ".join(f"{start}-{end}" for start, end in instance.spans)
    return f"{instance.figure} {instance.unit} {spans}"


def _item(text: Text, instance: Repetition | Candidate, label: str, confirmed: bool) -> Item:
    """A label keeps its instance's attributes too, so that the file alone can train."""
    attributes = attributes_of(instance) if isinstance(instance, Candidate) else instance.attributes
    return {
        "label": label,
        "confirmed": confirmed,
        "line": text.printed_line_at(instance.spans[0][0]),
        **{name: getattr(instance, name) for name in ("figure", "unit", "words")},
        "spans": [list(span) for span in instance.spans],
        "marks": [list(span) for span in instance.marks],
        "attributes": attributes._asdict(),
        "anchor": anchor_at(text.string, instance.spans[0][0])._asdict(),
    }


def _found_again(
    labels: Sequence[LabelToPlace],
    text: Text,
    find: Callable[[LabelToPlace], int | None],
    slack: int = 0,
) -> Items:
    """Each label on the instance like it at the place found, or else as waiting.

    An instance that lies apart from that place, by ``slack`` at most, must have the same words.
    """
    sought_for = product({each.item["figure"] for each in labels} & set(FIGURES), units_for(text))
    every = (c for each in sought_for for c in search_of(text).candidates(*each))
    found = sorted(every, key=lambda c: c.spans[0])
    starts = [c.spans[0][0] for c in found]

    def fit(sought: LabelToPlace, at: int, c: Candidate) -> tuple[float, bool, int]:
        if (c.figure, c.width) != (sought.item["figure"], sought.width):
            return 0, False, 0
        members = zip(sought.members, (text.string[a:b] for a, b in c.spans), strict=False)
        fits = [similarity(*(words_in(each)[:_MOST_WORDS] for each in pair)) for pair in members]
        likely = min(fits, default=c.words == sought.item["words"])
        (start, end), length = c.spans[0], len("".join(sought.members[:1]))
        is_there = 2 * (min(end, at + length) - max(start, at)) > min(end - start, length)
        if not is_there and (likely < 1 or abs(start - at) > slack):
            likely = 0
        return likely, c.unit == sought.item["unit"], -abs(start - at)

    items: Items = {}
    places = {sought.start: find(sought) for sought in sorted(labels, key=lambda s: s.start)}
    for sought in labels:
        best = None
        if (at := places[sought.start]) is not None:
            reach = max(slack, _SLACK)
            there = found[bisect_left(starts, at - reach) : bisect_right(starts, at + reach)]
            alike = (c for c in there if fit(sought, at, c)[0] >= _ALIKE)
            best = max(alike, key=partial(fit, sought, at), default=None)
        if best is None or key_of(best) in items:
            items |= waiting(sought.item)
        else:
            items[key_of(best)] = _item(text, best, sought.item["label"], sought.item["confirmed"])
    return items


def labels_in(path: Path, text: Text) -> tuple[Items, Sequence[str]]:
    """The labels in a saved file, our XML or a table of repetitions, placed in a text."""
    old = ""
    if file_string(path).lstrip().startswith("{"):
        stored = load(path, "labels")
        items, alignment = checked(stored["items"], path), alignment_to(stored, text, path.name)
        if alignment is None:
            return items, ()
        old, held = alignment.old, {k: v for k, v in items.items() if k[0] == WAITING}
        sought = [
            LabelToPlace(
                {"anchor": alignment.anchor(start := item["spans"][0][0])._asdict()} | item,
                start,
                len(item["spans"]),
                [old[a:b] for a, b in item["spans"] if old],
            )
            for item in placed(items).values()
        ]
        if old:
            found = _found_again(sought, text, lambda s: alignment.offset_of(s.start, roughly=True))
        else:
            found = _found_again(sought, text, lambda each: each.start, alignment.slack)
        found |= {key: item | {"rival_of": ""} for key, item in held.items()}
    else:
        find = AnchorFinder(text.string).find
        found = _found_again(
            labels_to_place(path),
            text,
            lambda s: find(Anchor(**s.item["anchor"]), s.start, roughly=True) or s.start,
            _SLACK,
        )
    kept = len(placed(found))
    if not kept and not old:
        raise WorkbenchError(f"No label of {path} fits an instance of this text.")
    return found, [f"{path.name}: {carried_over(kept, len(found) - kept, 'label')}."]


class LabelFile(Store):
    """One reader's labels for one text, from the oldest to the newest."""

    kind, fields = "labels", ("label",)

    def read_from(self, path: Path) -> tuple[Items, Sequence[str]]:
        return labels_in(path, self.text)

    def label(self, repetition: Repetition, label: str) -> None:
        """Label an instance."""
        require_choice("label", label, VERDICTS)
        item = _item(self.text, repetition, label, confirmed=False)
        self.change(lambda items: items.update({key_of(repetition): item}))

    def review(self, key: str, label: str) -> None:
        """Confirm a label, as it is or changed."""
        require_choice("label", label, VERDICTS)
        self.change(
            lambda items: items.update({key: items[key] | {"label": label, "confirmed": True}})
        )

    def settle(self, key: str, repetition: Repetition | None) -> None:
        """Put a label that waits in its rival's place, or else on an instance."""

        def edit(items: Items) -> None:
            item = items.pop(key)
            if rival := item["rival_of"]:
                items[rival] = {name: item[name] for name in item if name != "rival_of"}
            elif repetition is None:
                raise WorkbenchError("Click the repeated words of an instance first.")
            else:
                items[key_of(repetition)] = _item(self.text, repetition, item["label"], False)

        self.change(edit)


def units_around(text: Text, item: Item) -> list[Span]:
    """A labelled instance's members, among the other units of the paragraphs that hold them."""
    members = [(start, end) for start, end in item["spans"]]
    if item["unit"] not in UNITS or item["figure"] not in UNIT_FIGURES:
        return members
    paragraphs = UNITS[item["unit"]](text)
    holding = {bisect_right(text.paragraphs, (start, len(text.string))) - 1 for start, _ in members}
    others = (span for index in holding for span in paragraphs[index])
    return sorted({*members, *(s for s in others if not any(a <= s[0] < b for a, b in members))})


def checked(items: Items, path: Path) -> Items:
    """Stored labels, if each is whole."""
    for key, item in items.items():
        is_whole = {*_SHOWN, "marks"} <= item.keys() and isinstance(item.get("attributes"), dict)
        if not (is_whole or key[0] == WAITING) or str(item.get("label")) not in VERDICTS:
            raise WorkbenchError(f"{path} is damaged at the label of {key}.")
    return items


def label_frame(items: Iterable[dict[str, Any]]) -> "pd.DataFrame":
    """A row for each label, which ``train_classifier`` takes."""
    import pandas as pd

    rows = [{**item, "verdict": VERDICTS[item["label"]], **item["attributes"]} for item in items]
    return pd.DataFrame(rows, columns=["verdict", *_SHOWN, *Attributes._fields])
