"""A file of TREC records as version 1 read it."""

from io import BytesIO

from workbench.files.trec import is_html, page_in, trec_records
from workbench.readers.draft import Draft, Line
from workbench.readers.formats.plain import read_plain
from workbench.readers.options import ReadOptions
from workbench.readers.v1.headings import mark_headings
from workbench.readers.v1.html import read_html


def read_trec(string: str, name: str, options: ReadOptions) -> Draft:
    """The pages of the sound records, each under its number."""
    lines = []
    for record in trec_records(BytesIO(string.encode())):
        page = "" if record.fault else page_in(record.data, name, "utf-8")
        draft = (read_html if is_html(page) else read_plain)(page, name, options)
        if not is_html(page):
            mark_headings(draft.lines)
        lines += [Line(), Line(record.name, is_heading=True), *draft.lines]
    return Draft(lines)
