"""TEI, ALTO and DjVu XML as version 1 read them. It walked TEI without normalising it."""

from workbench.files.xml import parse_xml
from workbench.readers.draft import Draft
from workbench.readers.formats import xml
from workbench.readers.formats.tei.document import Walker, as_paragraphs
from workbench.readers.options import ReadOptions


def read_xml(string: str, name: str, options: ReadOptions, joins_lines: bool) -> Draft:
    """The lines of OCR, or those of TEI with or without the line ends that <lb> marks."""
    root = parse_xml(string, name)[0]
    if root.tag in ("alto", "DjVuXML", "OBJECT"):
        return xml.read_xml(string, name, options)
    walker = Walker(speakers={}, parts={})
    walker.walk(root)
    walker.end_line()
    return Draft(as_paragraphs(walker.lines, walker.runs_on) if joins_lines else walker.lines)
