"""Markdown as version 1 read it."""

from workbench.readers.draft import Draft
from workbench.readers.formats.markdown import rendered
from workbench.readers.options import ReadOptions
from workbench.readers.v1.html import read_html


def read_markdown(string: str, name: str, options: ReadOptions) -> Draft:
    """The lines of its HTML."""
    return read_html(rendered(string, name)[0], name, options)
