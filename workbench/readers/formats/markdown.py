"""Markdown, through markdown-it. A line end is kept, since it may be a poet's."""

import re
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from workbench.errors import WorkbenchError
from workbench.files.decoding import tidy
from workbench.readers.draft import Draft
from workbench.readers.formats.html.page import read_html
from workbench.readers.options import ReadOptions

_MAX_DEPTH = 50
_TYPOGRAPHY = re.compile(r"<!--|</?(?:br|i|b|u|em|strong|su[bp]|span|small|a|p|div|center)\b", re.I)
_TITLE = re.compile(r"^title:\s*[\"']?(.+?)[\"']?\s*$", re.MULTILINE | re.IGNORECASE)
_LINE_BLOCK = re.compile(r"^\| (?=[^|]*$)|^\|$", re.MULTILINE)


def _inline_html(renderer: object, tokens: Any, index: int, *_: object) -> str:
    """Any tag but those of typography is the writer's text."""
    tag: str = tokens[index].content
    return tag if _TYPOGRAPHY.match(tag) else escape(tag)


def _line_end(renderer: object, tokens: Any, index: int, *_: object) -> str:
    return "" if index and tokens[index - 1].content.lower().startswith("<br") else "<br>"


def rendered(string: str, name: str) -> tuple[str, str | None]:
    """The HTML of some Markdown, and its front matter if it has any."""
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_DEPTH + 2})
    parser.enable(["table", "strikethrough"]).disable("html_block")
    parser.use(front_matter_plugin).use(footnote_plugin)
    parser.add_render_rule("html_inline", _inline_html)
    parser.add_render_rule("softbreak", _line_end)
    parser.add_render_rule("hardbreak", _line_end)
    source = "\n".join(_LINE_BLOCK.sub("", line) for line in tidy(string).splitlines())
    found: dict[str, Any] = {}
    tokens = parser.parse(source, found)
    if any(token.level > _MAX_DEPTH for token in tokens):
        raise WorkbenchError(
            f"{name} nests its lists or quotations past the limit of {_MAX_DEPTH}."
        )
    front = tokens[0].content if tokens and tokens[0].type == "front_matter" else None
    return parser.renderer.render(tokens, parser.options, found), front


def read_markdown(string: str, name: str, options: ReadOptions) -> Draft:
    """The text without its markup, front matter and footnotes."""
    page, front = rendered(string, name)
    draft = read_html(page, name, options)
    if front is not None:
        draft.set_aside.append("the front matter")
        draft.title = title[1] if (title := _TITLE.search(front)) else draft.title
    return draft
