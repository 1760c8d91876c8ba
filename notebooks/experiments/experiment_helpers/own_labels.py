"""A scholar's labels of epanaphora by sentence, as the explorer saves or exports them."""

import json
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from xml.etree.ElementTree import ParseError, fromstring

from workbench import Text, WorkbenchError

CLASSES = ("designed", "secondary", "accidental")
Spans = tuple[tuple[int, int], ...]


def _saved(data: bytes) -> tuple[str, dict, list[dict]]:
    stored = json.loads(data)
    return stored["reader"], stored["text"], list(stored["items"].values())


def _exported(data: bytes) -> tuple[str, dict, list[dict]]:
    root, items = fromstring(data), []
    for instance in root.iter("instance"):
        members = [(int(m.get("start")), m.text) for m in instance.findall("paragraph/*[@member]")]
        items.append(instance.attrib | {"spans": [(at, at + len(words)) for at, words in members]})
    return root.findtext("reader"), root.find("text").attrib, items


def _files(source: str) -> list[Path]:
    """A file, or those of a folder. Saved ones come last, since an export may be out of date."""
    if (path := Path(source).expanduser()).is_file():
        return [path]
    if found := [*sorted(path.rglob("*.labels.xml")), *sorted(path.rglob("*.labels.json"))]:
        return found
    raise WorkbenchError(f"labels: {source!r} is no file, and no folder with files of labels.")


class OwnLabels:
    """The labels in some files or folders. Each belongs to the very text that was labelled."""

    def __init__(self, sources: Sequence[str]) -> None:
        self._titles: dict[str, str] = {}
        self._readers: dict[str, dict[str, dict[Spans, str]]] = defaultdict(dict)
        self._met: set[str] = set()
        given = {}
        for path in (path for source in sources for path in _files(source)):
            try:
                data = path.read_bytes()
                reader, text, items = (_exported if path.suffix == ".xml" else _saved)(data)
                self._titles[text["sha256"]] = text["title"]
                self._readers[text["sha256"]][reader] = {
                    tuple(map(tuple, item["spans"])): item["label"]
                    for item in items
                    if (item["figure"], item["unit"]) == ("epanaphora", "sentence")
                    and item["label"] in CLASSES
                }
            except (OSError, ValueError, KeyError, TypeError, AttributeError, ParseError):
                raise WorkbenchError(
                    f"{path} holds no labels as the explorer's Labels tab saves or exports them."
                ) from None
            given[text["sha256"], reader] = len(items)
        self.count = sum(given.values())

    def of(self, text: Text) -> dict[Spans, list[str]]:
        """What its readers made of each instance of a text."""
        digest = sha256(text.string.encode(errors="replace")).hexdigest()
        labels = defaultdict(list)
        if digest in self._titles and digest not in self._met:
            self._met.add(digest)
            for _, own in sorted(self._readers[digest].items()):
                for spans, label in own.items():
                    labels[spans].append(label)
        return labels

    def left_out(self, sources: Sequence[str]) -> str:
        """A sentence on the labelled texts that the corpus did not hold. It must hold one."""
        lost = [repr(title) for digest, title in self._titles.items() if digest not in self._met]
        said = f"Labels of {', '.join(lost)} fit no text in {', '.join(sources)}." if lost else ""
        if not self._met:
            raise WorkbenchError(
                f"{said} Add that text. If it has changed, or you labelled a part, open the whole "
                "in the explorer and import the labels there."
            )
        return said
