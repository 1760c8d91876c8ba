"""Choose the reader that suits a file."""

import re
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.readers.assemble import assemble
from workbench.readers.decoding import decode, file_bytes
from workbench.readers.draft import Draft
from workbench.readers.plain import read_plain
from workbench.text.model import Form, Text

_PROLOGUE = r"[\s\ufeff]*+(?:(?:<\?.*?\?>|<!--.*?-->)\s*)*+"
_HTML = re.compile(_PROLOGUE + r"<(?:!doctype\s+html|html|head|body)\b", re.IGNORECASE | re.DOTALL)
_XML = re.compile(r"[\s\ufeff]*<(?:\?xml|TEI\b|teiCorpus\b|lg?[ >])")


def _draft(string: str, path: Path, find_headings: bool) -> Draft:
    suffix = path.suffix.lower()
    if suffix in (".html", ".htm", ".xhtml") or _HTML.match(string):
        from workbench.readers.html import read_html

        return read_html(string)
    if suffix == ".xml" or _XML.match(string):
        raise WorkbenchError(
            f"{path} is XML, which cannot be read; save its text as .txt or .html."
        )
    if suffix == ".tex":
        from workbench.readers.latex import read_latex

        return read_latex(string)
    return read_plain(string, find_headings)


def read_file(
    path: Path, form: Form | None = None, encoding: str | None = None, find_headings: bool = True
) -> Text:
    """The text of a plain, Project Gutenberg, HTML or LaTeX file."""
    draft = _draft(decode(file_bytes(path), str(path), encoding), path, find_headings)
    draft.title = draft.title or path.stem
    return assemble(draft, str(path), form)
