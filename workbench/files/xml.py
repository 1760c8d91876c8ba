"""XML, through lxml. No DTD, external entity or included file is opened."""

import re
from html.entities import name2codepoint
from typing import Any

from lxml import etree

from workbench.errors import WorkbenchError
from workbench.files.limits import MAX_DEPTH

_DECLARATION = re.compile(r"^[\s\ufeff]*?(\n*)<\?xml[^>]*>")
_ENTITY = re.compile(r"&(?!amp;|lt;|gt;|quot;)(\w+);")
# The parser mends these without losing a word.
_HARMLESS = re.compile(
    r"ERR_TAG_NAME_MISMATCH|ERR_TAG_NOT_FINISHED|NS_ERR_|DTD_|WAR_NS|WAR_UNKNOWN"
)


def _character(entity: re.Match[str]) -> str:
    """Older editions name characters through a DTD, most often as HTML does."""
    return chr(name2codepoint[entity[1]]) if entity[1] in name2codepoint else entity[0]


def parse_xml(string: str, name: str) -> tuple[Any, list[str]]:
    """The root, with no namespace on any tag, and a notice if tags had to be closed."""
    parser = etree.XMLParser(
        recover=True,
        resolve_entities="internal",
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        load_dtd=False,
    )
    markup = _ENTITY.sub(_character, _DECLARATION.sub(r"\1", string))
    if re.match(r"\s*<lg?[ >]", markup):
        markup = f"<div>{markup}</div>"
    if not markup.strip():
        raise WorkbenchError(f"{name} is empty; give a poem or some prose.")
    try:
        root = etree.fromstring(markup, parser)
    except etree.XMLSyntaxError:
        root = None
    errors = [(e.line, e.message.strip().rstrip("."), e.type_name) for e in parser.error_log]
    for line, message, kind in errors:
        if "depth" in message and "document" in message:
            raise WorkbenchError(f"{name} is nested past the limit of {MAX_DEPTH}, at line {line}.")
        if root is None or not _HARMLESS.match(kind):
            raise WorkbenchError(f"{name} is not well-formed XML at line {line}: {message}.")
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2].rpartition(":")[2]
    return root, [
        f"This XML is not well-formed, first at line {line} ({message}). Its open tags were "
        "closed, so check the text from there on."
        for line, message, _ in [e for e in errors if e[2].startswith("ERR_TAG")][:1]
    ]
