"""The texts that the labels of intent count their offsets in, and who wrote each passage.

A source is a name in the catalogue, "novel/TITLE" or "opening/TITLE" of the speakers' corpora,
"nltk/PATH" among NLTK's corpora, or "invented/NUMBER": a paragraph of corpora/intent/invented.txt,
read alone as if it were pasted.
"""

import re
from functools import cache
from pathlib import Path

import nltk

from tools.speaker_model import litbank, novels
from workbench import Text, paste
from workbench.datasets.entries import entries
from workbench.repetition.intent_labels import LABELS_FOLDER, labelled_text

INVENTED = (LABELS_FOLDER / "invented.txt").read_text("utf-8").strip().split("\n\n")
HELD_OUT_WORKS = {"wacousta", "postal-guide", "give-me-liberty", "laura-secord", "prufrock"}
_ADDRESS = re.compile(r"(.+?)(?: First| Second| Third| Fourth)? Inaugural Address")
_LONGEST = 150_000


def nltk_file(name: str) -> Path:
    """A file or folder among NLTK's corpora."""
    return Path(nltk.data.find(f"corpora/{name}"))


def _untokenised(paragraph: str) -> str:
    string = re.sub(r"([;:?!]) \1", r"\1", " ".join(paragraph.split()))
    string = re.sub(r" (?=[,.;:?!)]|n['’]t\b|['’](?:s|ll|m|ve|d|re)\b)|(?<=\() ", "", string)
    string = re.sub(r'" ([^"]*) "', r'"\1"', string)
    return re.sub(r" ''([,.?!]?)", r'\1"', string).replace("`` ", '"')


def _nltk_text(name: str) -> Text:
    """The start of a file, as running text: without tags, verse numbers or spaces around stops."""
    raw = nltk_file(name).read_bytes().decode("utf-8", "replace").replace("\r", "")
    corpus = name.partition("/")[0]
    if tag := {"brown": r"/[^/\s]+(?!\S)", "masc_tagged": r"_[^_\s]+(?!\S)"}.get(corpus):
        raw = "\n\n".join(map(_untokenised, re.split(r"\n\s*\n", re.sub(tag, "", raw))))
    elif corpus == "europarl_raw":
        raw = "\n\n".join(map(_untokenised, re.split(r"\n(?=(?:Mr|Madam) President)", raw)))
    elif corpus == "state_union":
        raw = raw.replace("\n", "\n\n")
    elif "bible" in name:
        raw = re.sub(r"\d+:\d+\s", "", raw[raw.index("\nEcclesiastes\n") :])
    is_verse = re.search("blake|milton|whitman", name)
    return paste(raw[:_LONGEST], form="verse" if is_verse else "prose")


@cache
def text_of(source: str) -> Text:
    """The text of a source."""
    kind, _, name = source.partition("/")
    if kind == "novel":
        return paste(novels.file_of(name, "novel_text.txt").replace("\r\n", "\n"))
    if kind == "opening":
        return litbank.opening(name).text
    if kind == "nltk":
        return _nltk_text(name)
    return paste(INVENTED[int(name)], form="prose") if name else labelled_text(source)


def author_of(source: str, offset: int = 0) -> str:
    """Whose texts are left out together. The invented passages count as five authors."""
    kind, _, name = source.partition("/")
    if kind == "novel":
        return novels.LISTED["novels"][name]["author"]
    if kind == "opening":
        return litbank.LISTED["openings"][name]["author"]
    if kind == "inaugurals":
        begun = (_ADDRESS.match(s.title) for s in text_of(source).sections if s.start <= offset)
        return ["", *(match[1].split()[-1] for match in begun if match)][-1]
    if kind == "nltk":
        return _nltk_author(*name.split("/", 1))
    return f"invented {int(name) % 5}" if name else entries()[source].credit


def _nltk_author(corpus: str, name: str) -> str:
    """Each of Brown's samples has its own writer. In MASC, one writer's files begin alike."""
    if corpus == "state_union":
        return re.split("[-.]", name)[1].removeprefix("GW")
    if corpus == "gutenberg":
        known = {"melville": "Herman Melville", "whitman": "Walt Whitman", "milton": "John Milton"}
        return known.get(surname := name.split("-")[0], surname)
    if corpus == "masc_tagged":
        return "Bush" if "Bush" in name else f"masc {name.split('/')[1][:3]}"
    return name if corpus == "brown" else corpus
