"""Treebanks in CoNLL-U, of which only the comments that give the raw text are read."""

from workbench.files.decoding import tidy
from workbench.readers.draft import Draft, Line
from workbench.readers.options import ReadOptions


def treebank_documents(string: str) -> dict[str, list[list[str]]]:
    """Each document's paragraphs, as lists of the sentences that people marked."""
    documents: dict[str, list[list[str]]] = {}
    paragraphs: list[list[str]] = []
    for line in string.splitlines():
        key, _, value = line.partition(" = ")
        if key == "# newdoc id":
            paragraphs = documents[value] = [[]]
        elif key.startswith("# newpar") and paragraphs[-1]:
            paragraphs.append([])
        elif key == "# text":
            paragraphs[-1].append(tidy(value).strip())
    return documents


def read_conllu(string: str, name: str, options: ReadOptions) -> Draft:
    """A treebank's running text, with a section for each document."""
    lines = []
    for title, paragraphs in treebank_documents(string).items():
        lines.append(Line(title, is_heading=True))
        for sentences in paragraphs:
            lines += [Line(" ".join(sentences)), Line()]
    return Draft(lines, set_aside=["the treebank's tags and trees"])
