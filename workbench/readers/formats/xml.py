"""The three kinds of XML that hold a text: TEI, ALTO and DjVu XML."""

from workbench.errors import WorkbenchError
from workbench.files.xml import parse_xml
from workbench.readers.draft import Draft
from workbench.readers.formats.printed.ocr import alto_pages, djvu_pages
from workbench.readers.formats.printed.pages import read_pages
from workbench.readers.formats.tei.document import read_tei
from workbench.readers.options import ReadOptions

_TEI_ROOTS = ("TEI", "TEI.2", "teiCorpus", "text", "body", "div", "lg", "l", "sp", "p")


def read_xml(string: str, name: str, options: ReadOptions) -> Draft:
    """The lines of TEI, ALTO or DjVu XML."""
    root, notices = parse_xml(string, name)
    if root.tag == "alto":
        draft = read_pages(alto_pages(root), options)
    elif root.tag in ("DjVuXML", "OBJECT"):
        draft = read_pages(djvu_pages(root), options)
    elif root.tag in _TEI_ROOTS:
        draft = read_tei(root)
    else:
        raise WorkbenchError(
            f"{name} is XML that opens with <{root.tag}>, and so not TEI, ALTO or DjVu XML; "
            "save its text as .txt."
        )
    draft.notices += notices
    return draft
