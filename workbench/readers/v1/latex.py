"""LaTeX as version 1 read it. The catalogue's labels, too, point into these strings."""

import re
from collections import Counter
from collections.abc import Callable

from pylatexenc import latex2text, latexwalker, macrospec

from workbench.errors import WorkbenchError
from workbench.files.decoding import tidy
from workbench.readers.draft import Draft, Line
from workbench.readers.options import Cut, ReadOptions
from workbench.text.model import counted

_POEM_TITLE = "poemtitle"
_HEADINGS = ("part", "chapter", "section", "subsection", "subsubsection", _POEM_TITLE)
_HEADING_MARK, _BREAK_MARK = "\ue000", "\ue001"


def read_latex(string: str, name: str, options: ReadOptions) -> Draft:
    """The paragraphs of a LaTeX source. A cut names its macros of headings, and what to drop."""
    cut = options.cut or Cut()
    headings, dropped = cut.headings, cut.drop
    left_out: Counter[str] = Counter()

    def leave_out(kind: str, replacement: str = "") -> Callable[[object], str]:
        def replace(node: object) -> str:
            left_out[kind] += 1
            return replacement

        return replace

    def heading(node: latexwalker.LatexMacroNode, l2tobj: latex2text.LatexNodes2Text) -> str:
        rank = _HEADINGS.index(node.macroname) + 1 if node.macroname in _HEADINGS else 3
        return (
            f"\n\n{_HEADING_MARK * rank}{l2tobj.nodelist_to_text(node.nodeargd.argnlist[-1:])}\n\n"
        )

    parsing = latexwalker.get_default_latex_context_db()
    parsing.add_context_category(
        "workbench",
        prepend=True,
        macros=[macrospec.MacroSpec(macro, "{") for macro in (_POEM_TITLE, *headings, *dropped)],
    )
    writing = latex2text.get_default_latex_context_db()
    writing.add_context_category(
        "workbench",
        prepend=True,
        macros=[
            *(latex2text.MacroTextSpec(macro, heading) for macro in (*_HEADINGS, *headings)),
            *(latex2text.MacroTextSpec(n, leave_out(f"\\{n} macro")) for n in dropped),
            latex2text.MacroTextSpec("footnote", leave_out("footnote")),
            latex2text.MacroTextSpec("item", f"{_BREAK_MARK}• "),
            latex2text.MacroTextSpec("\\", _BREAK_MARK),
        ],
        environments=[
            latex2text.EnvironmentTextSpec(kind, leave_out(f"{kind} environment", "\n\n"))
            for kind in dropped
        ],
    )
    converter = latex2text.LatexNodes2Text(writing, math_mode="remove")
    try:
        plain = tidy(converter.latex_to_text(string, latex_context=parsing))
    except RecursionError:
        raise WorkbenchError(f"{name} nests its braces too deeply to be read.") from None

    lines = []
    for paragraph in re.split(r"\n\s*\n", plain):
        for part in paragraph.split(_BREAK_MARK):
            if text := " ".join(part.replace(_HEADING_MARK, "").split()):
                lines.append(Line(text, _HEADING_MARK in part, level=part.count(_HEADING_MARK)))
        lines.append(Line())
    set_aside = [counted(number, kind) for kind, number in left_out.items()]
    return Draft(lines, set_aside=[*set_aside, "any mathematics"])
