"""LaTeX, through pylatexenc: running text and headings, without notes or mathematics."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from workbench.errors import WorkbenchError
from workbench.files.decoding import tidy
from workbench.readers.draft import Draft, Line, Role
from workbench.readers.formats.latex.macros import expand_macros
from workbench.readers.options import ReadOptions
from workbench.readers.tally import listed

# A macro's arguments, as pylatexenc writes them: "*" a star, "[" an option and "{" an argument.
_HEADINGS = ("part", "chapter", "section", "subsection", "subsubsection", "poemtitle")
_NUMBERED = {"act": ("Act", 2), "scene": ("Scene", 3), "chapter": ("Chapter", 2)}
_ROLES: dict[str, Role] = {
    "speaker": "speaker",
    **dict.fromkeys(["direct", "StageDir", "stagedir", "did"], "direction"),
}
_APPARATUS = {
    **dict.fromkeys(["footnote", "footnotetext"], ("[{", "footnote")),
    **dict.fromkeys(["endnote", "marginpar", "marginnote", "sidenote", "todo"], ("[{", "note")),
    **dict.fromkeys(["cite", "citep", "citet", "parencite", "autocite"], ("*[[{", "citation")),
    **dict.fromkeys(["footcite", "textcite"], ("*[[{", "citation")),
    **dict.fromkeys(["ref", "pageref", "eqref", "autoref", "cref"], ("*{", "cross-reference")),
    **dict.fromkeys(["input", "include", "subfile"], ("{", "included file")),
    **dict.fromkeys(["attrib", "attribution", "poemauthor"], ("{", "attribution")),
    "includegraphics": ("*[{", "picture"),
    "caption": ("*[{", "caption"),
    "epigraph": ("{{", "epigraph"),
    "flagverse": ("{", "stanza number"),
    "maketitle": ("", "title block"),
    "today": ("", "date of printing"),
}
_UNPRINTED = {
    **dict.fromkeys(["settowidth", "setlength", "addtolength", "setcounter"], "{{"),
    **dict.fromkeys(["addtocounter", "markboth", "addtocontents", "fontsize"], "{{"),
    **dict.fromkeys(["pagestyle", "thispagestyle", "pagenumbering", "markright"], "{"),
    **dict.fromkeys(["poemlines", "indentpattern", "setstanzaindents", "hyphenation"], "{"),
    **dict.fromkeys(["bibliography", "bibliographystyle", "nocite", "selectlanguage"], "{"),
    **dict.fromkeys(["linespread", "setstretch", "vphantom", "enlargethispage"], "{"),
    "linenumberfrequency": "{",
    **dict.fromkeys(["author", "date", "subtitle", "thanks", "index", "color"], "[{"),
    **dict.fromkeys(["modulolinenumbers", "linenumbers", "footnotemark", "nopagebreak"], "["),
    **dict.fromkeys(["pagebreak", "printbibliography"], "["),
    "addcontentsline": "{{{",
    "rule": "[{{",
    **dict.fromkeys(["-", "protect", "xspace"], ""),
}
# These print some of their arguments: "%(2)s" is the second.
_PRINTED = {
    "lettrine": ("[{{", "%(2)s%(3)s"),
    "enquote": ("*{", "“%(2)s”"),
    "edtext": ("{{", "%(1)s"),
    "href": ("{{", "%(2)s"),
    "foreignlanguage": ("[{{", "%(3)s"),
    "textcolor": ("[{{", "%(3)s"),
    "mbox": ("{", "%(1)s"),
    **dict.fromkeys(["texttt", "textsf", "textup", "textmd", "textnormal"], ("{", "%(1)s")),
    **dict.fromkeys(["hspace", "phantom", "hphantom"], ("*{", " ")),
    "verselinebreak": ("[", " "),
}
_SKIPPED_ENVIRONMENTS = {
    **dict.fromkeys(["titlepage", "titlingpage"], "title block"),
    **dict.fromkeys(["figure", "figure*", "table", "table*", "tikzpicture"], "figure or table"),
    "thebibliography": "bibliography",
    "comment": "comment",
    "epigraphs": "epigraph",
}
_ENVIRONMENT_ARGUMENTS = {
    "verse": "[",
    "minipage": "[{",
    "multicols": "{",
    "otherlanguage": "{",
    "spacing": "{",
}
_NEW_LINE = ("newline", "linebreak", "verseline")
_NEW_PARAGRAPH = ("par", "bigskip", "medskip", "smallskip", "newpage", "clearpage", "pend")
# Private characters, which carry the structure through pylatexenc's plain text.
_HEADING, _BREAK, _ROLE, _END = _MARKS = "\ue000\ue001\ue002\ue003"
_MARKED_ROLE = re.compile(f"{_ROLE}(\\w+) ([^{_MARKS}]*){_END} ?")
# The package verse ends a stanza with \\! and a turned line with \\>.
_LINE_END = re.compile(
    r"\\\\\*?(?:(!)|(>)(?:\[[^\]]{0,20}\])?|\[\s*(\d*\.?\d*)(?:[a-z]{2}|\\[a-z]+)\s*\])?|\\."
)
_BODY = re.compile(r"^[^%\n]*?\\begin\s*\{document\}(.*?)(?:\\end\s*\{document\}|\Z)", re.S | re.M)
_MATHEMATICS = re.compile(r"(?<!\\)(?:\$|\\[\[(]|\\begin\{(?:equation|align|gather|eqnarray))")


def _line_end(found: re.Match[str]) -> str:
    if not found[0].startswith("\\\\"):
        return found[0]
    leaves_space = found[3] is not None and (not found[3] or found[3].strip("0."))
    return "\n\n" if found[1] or leaves_space else " " if found[2] else _BREAK


def _verbatim(node: Any) -> str:
    lines = re.sub(r"(?<=\S) *\n(?= *\S)", _BREAK, node.nodeargd.verbatim_text)
    return f"\n\n{lines}\n\n"


class _Converter:
    """The two tables that pylatexenc needs: each macro's arguments, and its text."""

    def __init__(self) -> None:
        self.left_out, self.counts, self.title = Counter[str](), Counter[str](), ""
        macros: dict[str, tuple[str, Any]] = {
            **_PRINTED,
            **{name: (arguments, "") for name, arguments in _UNPRINTED.items()},
            **{
                name: (arguments, self.leave_out(kind))
                for name, (arguments, kind) in _APPARATUS.items()
            },
            **dict.fromkeys(_ROLES, ("{", self.mark_role)),
            **{name: ("[", self.heading(rank)) for name, (_, rank) in _NUMBERED.items()},
            **{name: ("*[{", self.heading(rank)) for rank, name in enumerate(_HEADINGS, start=1)},
            "PoemTitle": ("*[[{", self.heading(len(_HEADINGS))),
            **dict.fromkeys(_NEW_LINE, ("", _BREAK)),
            **dict.fromkeys(_NEW_PARAGRAPH, ("", "\n\n")),
            "vspace": ("*{", "\n\n"),
            "item": ("[", lambda node: f"{_BREAK}{self.last_argument(node) or '•'} "),
            "title": ("[{", self.keep_title),
        }
        self.parsing = latexwalker.get_default_latex_context_db()
        self.parsing.add_context_category(
            "workbench",
            prepend=True,
            macros=[
                macrospec.MacroSpec(name, arguments) for name, (arguments, _) in macros.items()
            ],
            environments=[
                macrospec.EnvironmentSpec(*pair) for pair in _ENVIRONMENT_ARGUMENTS.items()
            ],
        )
        writing = latex2text.get_default_latex_context_db()
        writing.add_context_category(
            "workbench",
            prepend=True,
            macros=[
                latex2text.MacroTextSpec("verb", lambda node: node.nodeargd.verbatim_text),
                *(
                    latex2text.MacroTextSpec(name, replacement)
                    for name, (_, replacement) in macros.items()
                ),
            ],
            environments=[
                latex2text.EnvironmentTextSpec("verbatim", _verbatim),
                *(latex2text.EnvironmentTextSpec(n, "\n\n%s\n\n") for n in ("verse", "stanza")),
                *(
                    latex2text.EnvironmentTextSpec(n, self.leave_out(k, "\n\n"))
                    for n, k in _SKIPPED_ENVIRONMENTS.items()
                ),
            ],
        )
        self.writer = latex2text.LatexNodes2Text(writing, math_mode="remove")

    def __call__(self, source: str) -> str:
        return tidy(self.writer.latex_to_text(source, latex_context=self.parsing))

    def unknown_macros(self, source: str) -> list[str]:
        """The macros that seem to take an argument, and that neither table holds."""
        names = dict.fromkeys(re.findall(r"\\([a-zA-Z]+)\*?(?:\[|\{(?!\}))", source))
        tables = (self.parsing, self.writer.latex_context)
        known = {spec.macroname for table in tables for spec in table.iter_macro_specs()}
        return [f"\\{name}" for name in names if name not in {*known, "begin", "end"}]

    def last_argument(self, node: Any) -> str:
        nodes = node.nodeargd.argnlist[-1:] if node.nodeargd else []
        return " ".join(self.writer.nodelist_to_text(nodes).replace(_BREAK, " ").split())

    def leave_out(self, kind: str, replacement: str = "") -> Callable[[object], str]:
        def replace(node: object) -> str:
            self.left_out[kind] += 1
            return replacement

        return replace

    def heading(self, rank: int) -> Callable[[Any], str]:
        def replace(node: Any) -> str:
            name, title = node.macroname, self.last_argument(node)
            self.counts[name] += 1
            if name == "act":
                self.counts["scene"] = 0
            if name in _NUMBERED and not (title and name == "chapter"):
                title = f"{_NUMBERED[name][0]} {self.counts[name]} {title}"
            return f"\n\n{_HEADING}{rank}{title}\n\n"

        return replace

    def mark_role(self, node: Any) -> str:
        role = _ROLES[node.macroname]
        return _BREAK * (role == "speaker") + f"{_ROLE}{role} {self.last_argument(node)}{_END}"

    def keep_title(self, node: Any) -> str:
        self.title = self.last_argument(node)
        return ""


def _lines(part: str) -> list[Line]:
    """A converted line as a heading, or as any speaker's label, its text and any directions."""
    if heading := re.match(rf"(?s)\s*{_HEADING}(\d)(.*)", part):
        rank, title = int(heading[1]), " ".join(heading[2].split())
        return [Line(title, True, level=rank, is_work=rank == len(_HEADINGS))] if title else []
    with_roles = [Line(text, role=role) for role, text in _MARKED_ROLE.findall(part) if text]
    text = " ".join(re.sub(f"[{_MARKS}]", "", _MARKED_ROLE.sub("", part)).split())
    labels = [line for line in with_roles if line.role == "speaker"]
    directions = [line for line in with_roles if line.role != "speaker"]
    return [*labels, Line(text), *directions] if text else labels + directions


def read_latex(string: str, name: str, options: ReadOptions) -> Draft:
    """The paragraphs of a LaTeX source."""
    convert = _Converter()
    source = re.sub(f"[{_MARKS}]", "", re.sub(r"\r+\n?", "\n", string))
    source = _LINE_END.sub(
        _line_end, expand_macros(source, {*_HEADINGS, *_ROLES, *_APPARATUS}, name)
    )
    try:
        if body := _BODY.search(source):
            convert(source[: body.start(1)])
            convert.left_out.clear()
        plain = convert(body[1] if body else source)
    except RecursionError:
        raise WorkbenchError(f"{name} nests its braces too deeply to be read.") from None
    except (AttributeError, IndexError, KeyError, TypeError):
        raise WorkbenchError(
            f"{name} has a macro without its arguments; mend it, or save it as a PDF."
        ) from None

    plain = plain.replace("`", "‘")
    draft = Draft([], convert.title, listed(convert.left_out))
    if _MATHEMATICS.search(source):
        draft.set_aside.append("any mathematics")
    for paragraph in re.split(r"\n\s*\n", plain):
        draft.lines += [line for part in paragraph.split(_BREAK) for line in _lines(part)]
        draft.lines.append(Line())
    if convert.left_out["included file"]:
        draft.notices.append(
            "The files that this one includes were not read; give each, or a PDF of the whole."
        )
    if unknown := convert.unknown_macros(body[1] if body else source):
        draft.notices.append(
            f"Some macros are not known here, such as {', '.join(unknown[:3])}; what stands in "
            "their braces was kept as text."
        )
    return draft
