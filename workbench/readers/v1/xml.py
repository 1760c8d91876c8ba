"""XML as version 0.1 read it."""

from workbench.files.xml import parse_xml
from workbench.readers.draft import Draft
from workbench.readers.formats import xml
from workbench.readers.formats.tei.document import read_tei
from workbench.readers.options import ReadOptions


def read_xml(string: str, name: str, options: ReadOptions) -> Draft:
    """The lines of TEI, ALTO or DjVu XML."""
    root = parse_xml(string, name)[0]
    is_ocr = root.tag in ("alto", "DjVuXML", "OBJECT")
    return xml.read_xml(string, name, options) if is_ocr else read_tei(root, as_released=True)
