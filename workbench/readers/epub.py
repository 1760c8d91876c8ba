"""EPUB books: the pages of the spine, in order, read as HTML."""

import posixpath
from typing import Any
from urllib.parse import unquote

from workbench.errors import WorkbenchError
from workbench.readers.draft import Draft
from workbench.readers.file_kinds import plain_string
from workbench.readers.html import html_draft, parse_html
from workbench.readers.limits import unpacked
from workbench.readers.xml import parse_xml
from workbench.text.model import counted

_LOCKS = "META-INF/encryption.xml"


def read_epub(data: bytes, name: str, find_headings: bool = True) -> Draft:
    """The book without its table of contents, or any page outside the order of reading."""
    with unpacked(data, name, "an EPUB book") as book:

        def xml(path: str) -> Any:
            return parse_xml(plain_string(book.read(path), name), f"{path} in {name}")[0]

        package_path = xml("META-INF/container.xml").findall(".//rootfile")[0].attrib["full-path"]
        package = xml(package_path)
        items = {item.get("id"): item for item in package.iter("item")}
        spine = [(items[ref.get("idref")], ref.get("linear")) for ref in package.iter("itemref")]
        folder = posixpath.dirname(package_path)
        paths = dict.fromkeys(
            posixpath.normpath(posixpath.join(folder, unquote(item.attrib["href"])))
            for item, linear in spine
            if linear != "no"
            and "nav" not in item.get("properties", "").split()
            and "html" in item.get("media-type", "html")
        )
        locked = xml(_LOCKS).iter("CipherReference") if _LOCKS in book.namelist() else []
        if any(unquote(lock.get("URI", "")) in paths for lock in locked):
            raise WorkbenchError(f"{name} is copy-protected; use an edition that is not.")
        draft = html_draft(parse_html(plain_string(book.read(path), name), name) for path in paths)
    draft.title = " ".join(package.findtext(".//title", "").split()) or draft.title
    if len(spine) > len(paths):
        draft.set_aside.append(f"{counted(len(spine) - len(paths), 'page')} of contents or cover")
    return draft
