"""The strings that version 0.1 read from marked-up files, faults and all. Never mend these.

Its readings and labels hold offsets and no words, so only those strings can place them. Nothing
else reads a file this way, and today's reader has already found the file sound.
"""

from workbench.readers import formats
from workbench.readers.options import Format


def reader_of(file_format: Format) -> formats.Reader:
    """The reader that version 1 had for a format."""
    match file_format:
        case "markdown":
            from workbench.readers.v1.markdown import read_markdown

            return read_markdown
        case "latex":
            from workbench.readers.v1.latex import read_latex

            return read_latex
        case "html":
            from workbench.readers.v1.html import read_html

            return read_html
        case "xml":
            from workbench.readers.v1.xml import read_xml

            return read_xml
        case "word":
            from workbench.readers.v1.word import read_word

            return read_word
        case "epub":
            from workbench.readers.v1.epub import read_epub

            return read_epub
        case "pdf":
            from workbench.readers.v1.pdf import read_pdf

            return read_pdf
    return formats.reader_of(file_format)
