"""The texts that the labels of intent count their offsets in, and who wrote each passage.

A source is a name in the catalogue, "novel/TITLE" or "opening/TITLE" of the speakers' corpora, or
"invented/NUMBER": a paragraph of corpora/intent/invented.txt, read alone as if it were pasted.
"""

import re
from functools import cache

from tools.speaker_model import litbank, novels
from workbench import Text, paste
from workbench.datasets.entries import entries
from workbench.repetition.intent_labels import LABELS_FOLDER, labelled_text

INVENTED = (LABELS_FOLDER / "invented.txt").read_text("utf-8").strip().split("\n\n")
_ADDRESS = re.compile(r"(.+?)(?: First| Second| Third| Fourth)? Inaugural Address")


@cache
def text_of(source: str) -> Text:
    """The text of a source."""
    kind, _, name = source.partition("/")
    if kind == "novel":
        return paste(novels.file_of(name, "novel_text.txt").replace("\r\n", "\n"))
    if kind == "opening":
        return litbank.opening(name).text
    return paste(INVENTED[int(name)], form="prose") if name else labelled_text(source)


def author_of(source: str, offset: int) -> str:
    """Whose texts are left out together. The invented passages count as five authors."""
    kind, _, name = source.partition("/")
    if kind == "novel":
        return novels.LISTED["novels"][name]["author"]
    if kind == "opening":
        return litbank.LISTED["openings"][name]["author"]
    if kind == "inaugurals":
        begun = (_ADDRESS.match(s.title) for s in text_of(source).sections if s.start <= offset)
        return ["", *(match[1] for match in begun if match)][-1]
    return f"invented {int(name) % 5}" if name else entries()[source].credit
