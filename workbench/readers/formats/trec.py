"""The web pages in TREC records, one alone or a whole file as one text."""

from io import BytesIO

from workbench.files.limits import require_short_markup
from workbench.files.trec import is_html, page_in, trec_records
from workbench.readers.draft import Draft, Line, blocks
from workbench.readers.formats.html.page import read_html
from workbench.readers.formats.plain import read_plain
from workbench.readers.options import ReadOptions
from workbench.text.model import counted


def read_trec_record(data: bytes, name: str, options: ReadOptions) -> Draft:
    """The page in one record."""
    string = page_in(data, name, options.encoding)
    require_short_markup(string, name)
    if is_html(string):
        draft = read_html(string, name, ReadOptions(find_headings=False))
    else:
        draft = read_plain(string, name, ReadOptions())
    draft.title = draft.title or name
    return draft


def read_trec(string: str, name: str, options: ReadOptions) -> Draft:
    """All the records of one file as one text, with a section for each."""
    draft, faulty = Draft([], form="prose", set_aside=["the records' headers"]), []
    for record in trec_records(BytesIO(string.encode())):
        if record.fault:
            faulty.append(record)
            continue
        lines = read_trec_record(record.data, record.name, ReadOptions(encoding="utf-8")).lines
        if blocks(lines):
            draft.lines += [Line(), Line(record.name, is_heading=True), *lines]
    if faulty:
        first = faulty[0]
        draft.notices.append(
            f"Left out: {counted(len(faulty), 'record')}, such as {first.name}. {first.fault}"
        )
    return draft
