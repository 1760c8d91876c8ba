"""HTML, EPUB and LaTeX, as editions really mark them up."""

from pathlib import Path

import formats
import pytest

from workbench import WorkbenchError, read

MISREAD = Path(__file__).with_name("misread")
LEFT = "The ferry left before the bell had rung."
FIRST = f"{LEFT} Nobody on the quay looked up."
SECOND = "By noon the fog had lifted from the sound. We counted the boats."
STANZAS = [
    ["The tide comes in across the sand,", "The gulls go out to sea,"],
    ["A lantern swings on either hand", "And none of them for me."],
]


@pytest.mark.parametrize(
    ("name", "string"),
    [
        ("epub-cdata.epub", f"{FIRST}\n\nFish & bread were all we had.\n\n{SECOND}"),
        ("epub2-guide-contents.epub", f"{FIRST}\n\n{SECOND}"),
        ("html-doc-roles.html", f"{LEFT} Nobody looked up."),
        ("html-display-none.html", f"{LEFT} Nobody looked up."),
        ("latex-maketitle.tex", LEFT),
        ("latex-verse.tex", formats.plain(STANZAS)),
    ],
)
def test_files_that_were_misread(name, string):
    assert read(MISREAD / name).string == string


def test_a_div_for_each_line():
    poem = read(MISREAD / "epub-verse-line-divs.epub")
    assert [poem.string[a:b].count("\n") + 1 for a, b in poem.stanzas] == [4, 4]


def test_a_play_in_a_table():
    text = read(MISREAD / "html-play-table.html")
    assert text.string.startswith("Where is the ferry? It is late.\n\nIt is never late")
    assert [name for _, name in text.speakers] == ["Ann", "Boy", "Ann"]
    assert [item[:9] for item in text.set_aside] == ["3 speaker", "1 stage d"]


@pytest.mark.parametrize(
    ("css", "stanza"),
    [
        ("", '<div class="linegroup"><div>{}</div><blockquote><div>{}</div></blockquote></div>'),
        (
            "",
            '<div class="stanza"><span class=i0>{}<br></span><span class=i0>{}<br></span></div>',
        ),
        ("", '<div class="stanza"><p>{}</p><p>{}</p></div>'),
        ("", '<div><p>{}</p><p class="indent0">{}</p></div>'),
        ("", '<p class="verse">{}<br>{}</p>'),
        ("", '<p class="line">{}</p><p class="line">{}</p><p class="line">&nbsp;</p>'),
        ("", "<div>{}</div><div>{}</div><div><br></div>"),
        ("", "<p>{}</p><p>{}</p><p>&nbsp;</p>"),
        ("", "{}<br>{}<br><span></span><br>"),
        ("", "<table><tr><td>{}<tr><td>{}</table>"),
        ("p {margin: 0} .a {margin: 1em 0 0 2em}", '<p class="a">{}</p><p>{}</p>'),
        ("p > span {display: block} br {display: none}", "<p><span>{}</span><span>{}</span></p>"),
        ("@media screen {.a {white-space: pre-line}}", '<div class="a">\n{}\n{}\n</div>'),
        ("", "<pre>{}\n{}<sup>1</sup></pre>"),
    ],
)
def test_ways_to_mark_up_verse(save, css, stanza):
    body = "".join(stanza.format(*lines) for lines in STANZAS * 2)
    assert read(save(f"<style>{css}</style>{body}", "a.html")).string == formats.plain(STANZAS * 2)


@pytest.mark.parametrize(
    ("markup", "string"),
    [
        ('Cold <b class="x">snow </b>rain.', "Cold rain."),
        ('Cold <b class="x" style="display: inline">rain</b>.', "Cold rain."),
        ('Cold <b class="printed">rain</b>.', "Cold rain."),
        ('Cold <b style="VISIBILITY : hidden !important">snow </b>rain.', "Cold rain."),
        ("Cold <del>snow </del><ins>rain</ins>.", "Cold rain."),
        ("Cold <ruby>rain<rp>(</rp><rt>rayn</rt><rp>)</rp></ruby>.", "Cold rain."),
        ("Cold <textarea/>rain<math><mi>x</mi></math>.", "Cold rain."),
        ('<img alt="C" src="c.png">old rain.', "Cold rain."),
        ("<q>Cold <q>rain</q>.</q>", "“Cold ‘rain’.”"),
        ("“<q>Cold rain.</q>”", "“Cold rain.”"),
        ('Cold rain.<a href="#n">[1]</a><p><a name="n">1.</a> An editor.', "Cold rain."),
        (
            'Cold rain.<p><a href="#a">One</a> <a href="#b">Two</a> <a href="#c">Ten</a>',
            "Cold rain.",
        ),
        ('Cold rain.<footer role="contentinfo">All rights reserved.</footer>', "Cold rain."),
    ],
)
def test_what_a_browser_shows(save, markup, string):
    css = "p .x {display: none} @media print {.printed {display: none}} p:odd( {color: red}"
    assert read(save(f"<style>{css}</style><p>{markup}", "a.html")).string == string


def test_a_page_that_is_mostly_hidden_says_so(save):
    text = read(save(f"<p>Rain.</p><div hidden>{FIRST}</div>", "a.html"))
    assert (text.string, "hidden" in text.notices[0]) == ("Rain.", True)


def test_xhtml_with_entities_of_its_own(save):
    page = '<!DOCTYPE html [<!ENTITY w "rain">]><html><body><p>Cold &w;.</p></body></html>'
    assert read(save(page, "a.xhtml")).string == "Cold rain."


def test_numbers_in_the_margin_are_cited(save):
    page = '<p class="line">Cold rain</p><p class="line">Falls<span class="lnum">40</span></p>'
    assert read(save(page, "a.html")).printed_numbers == (39, 40)


def outline(text):
    return [(part.level, part.title) for part in text.parts]


NESTED = [(1, "Ebb"), (2, "The Quay"), (2, "The Bar"), (1, "Flood"), (2, "The Sound")]
HEADINGS = {
    "a.html": lambda level, title: f"<h{level + 1}>{title}</h{level + 1}>",
    "b.html": lambda level, title: f'<p role="heading" aria-level="{level}">{title}</p>',
    "a.md": lambda level, title: f"{'#' * level} {title}",
    "a.tex": lambda level, title: rf"\{'sub' * (level - 1)}section*{{{title}}}",
}


@pytest.mark.parametrize("name", HEADINGS)
def test_nested_headings(save, name):
    rows = [f"{HEADINGS[name](*part)}\n\n{FIRST * (part[0] == 2)}\n\n" for part in NESTED]
    assert outline(read(save("".join(rows), name))) == NESTED


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("heading", ["<h1>{}</h1>", '<p class="c3">{}</p>', '<img alt="{}"/>'])
def test_the_navigation_of_a_book_gives_its_parts(save, version, heading):
    pages = [heading.format(title) + f"<p>{FIRST}</p>" * (level == 2) for level, title in NESTED]
    first = f'{pages[0]}<a id="q"/>{pages[1]}<div id="b">{pages[2]}</div>'
    contents = [
        ("Ebb", "0.xhtml", [("The Quay", "0.xhtml#q", []), ("The Bar", "0.xhtml#b", [])]),
        ("Flood", "1.xhtml", [("The Sound", "1.xhtml#s", [])]),
    ]
    book = formats.book([first, f'{pages[3]}<div id="s">{pages[4]}</div>'], contents, version)
    text = read(save(book, "a.epub"))
    assert (outline(text), text.string) == (NESTED, "\n\n".join([FIRST] * 3))


@pytest.mark.parametrize("stanza", ["<p>{}<br/>{}</p>", "<div><p>{}</p><p>{}</p></div>"])
def test_a_poem_listed_by_its_first_line_keeps_it(save, stanza):
    poems = [[lines[0].rstrip(","), lines[1]] for lines in STANZAS]
    contents = [(lines[0], f"{number}.xhtml", []) for number, lines in enumerate(poems)]
    text = read(save(formats.book([stanza.format(*p) for p in poems], contents), "a.epub"))
    assert (text.string, len(text.parts)) == (formats.plain(poems), 2)


def test_a_books_style_sheet_and_its_notes_on_another_page(save):
    pages = [
        f'<p>{FIRST}<b class="x">Check.</b><a href="1.xhtml#n"><sup>1</sup></a></p>',
        '<p id="n">1. An editor.</p>',
    ]
    book = formats.book(pages, files={"book.css": ".x {display: none}"})
    assert read(save(book, "a.epub")).string == FIRST


LINES = '[epub|type~="z3998:poem"] p > span {display: block}'
OPS = '"http://www.idpf.org/2007/ops"'


@pytest.mark.parametrize(
    "sheets",
    [
        {"book.css": f"@namespace epub {OPS}; {LINES}"},
        {"book.css": f"@namespace e url({OPS}); {LINES.replace('epub', 'e')}"},
        {"book.css": LINES.replace("epub", "*")},
        {
            "book.css": "@import url(css/a.css); @import 'css/paper.css' print;",
            "css/a.css": '@import "../book.css"; @import url("b%20c.css") screen;',
            "css/b c.css": f'@import "a.css"; @import "https://example.org/d.css"; {LINES}',
            "css/paper.css": "span {display: none !important}",
        },
        {"book.css": '@import "a.css"; span {display: block}', "a.css": "span {display: none}"},
        {"book.css": '@import "0.css";', "1200.css": LINES}
        | {f"{n}.css": f'@import "{n + 1}.css";' for n in range(1200)},
    ],
)
def test_verse_lines_by_imported_sheets_and_epub_types(save, sheets):
    stanzas = "".join("<p><span>{}</span> <span>{}</span></p>".format(*s) for s in STANZAS)
    book = formats.book([f'<div epub:type="z3998:poem">{stanzas}</div>'], files=sheets)
    assert read(save(book, "a.epub")).string == formats.plain(STANZAS)


def test_a_sheet_outside_the_book_is_not_opened(save):
    outside = save("b {display: none}", "outside.css")
    sheet = f'@import "../outside.css"; @import "{outside.as_uri()}";'
    book = formats.book(["<p>Cold <b>rain</b>.</p>"], files={"book.css": sheet})
    assert read(save(book, "a.epub")).string == "Cold rain."


def test_short_stories_are_separate_works():
    text = read(MISREAD / "stories-share-cast.html")
    assert [part.name for part in text.parts if part.is_work] == ["The Boat Shed", "The Vineyard"]


def test_a_page_of_links_is_a_table_of_contents(save):
    links = "<h1>Contents</h1>" + '<p><a href="1.xhtml">The Ferry and the Fog</a></p>' * 3
    assert read(save(formats.book([links, f"<p>{FIRST}</p>"]), "a.epub")).string == FIRST


@pytest.mark.parametrize("tag", ["<div>", "<span class=i1>", "<q>"])
def test_nesting_up_to_the_limit(save, tag):
    assert "Cold rain" in read(save(tag * 250 + "Cold rain.", "a.html")).string


def test_a_missing_page_is_told_of(save):
    text = read(save(formats.book([f"<p>{FIRST}</p>", None]), "a.epub"))
    assert (text.string, "1.xhtml" in text.notices[0]) == (FIRST, True)


PLAYS = {
    "standard-ebooks.html": """<h3>Scene I</h3><p><b epub:type="z3998:persona">Ann</b> waits.
        </p><table><tr><td/><td><i epub:type="z3998:stage-direction">Enter a
        <b epub:type="z3998:persona">Boy</b>.</i></td></tr>
        <tr><td epub:type="z3998:persona">Ann</td>
        <td><p><span>{} <i epub:type="z3998:stage-direction">Aside.</i></span><br/>
        <span>{}</span></p></td></tr>
        <tr><td epub:type="z3998:persona">Boy</td><td><p>{}<br/>{}</p></td></tr></table>""",
    "mit.html": """<blockquote><i>Enter a Boy</i></blockquote><a name=speech1><b>Ann</b></a>
        <blockquote><a name=1.1.1>{}</a><br><a name=1.1.2>{}</a><br></blockquote><a name=speech2>
        <b>Boy</b></a><blockquote><a>{}</a><br><p><i>Aside</i></p><a>{}</a><br></blockquote>""",
    "classes.html": """<p class="scenedesc">Enter <span class="charname">Ann</span>.</p>
        <p><span class="speaker">Ann</span>.<br>{}<br><span class="stage">Rising</span><br>{}</p>
        <p class="speaker">Boy</p><p>{}<br>{}</p>""",
    "dramatist.tex": r"""\Character{{Ann}}{{ann}}\StageDir{{Enter \ann.}}
        \annspeaks {} \direct{{Rising}}\\ {} \speaker{{Boy}} {}\\ {}""",
}


@pytest.mark.parametrize("name", PLAYS)
def test_marked_up_plays(save, name):
    text = read(save(PLAYS[name].format(*STANZAS[0], *STANZAS[1]), name))
    assert text.string == formats.plain(STANZAS)
    assert list(text.speakers) == [(0, "Ann"), (text.stanzas[1][0], "Boy")]


@pytest.mark.parametrize(
    ("source", "string"),
    [
        ("\\begin{verbatim}\nCold rain\nFalls\n\\end{verbatim}", "Cold rain\nFalls"),
        (r"\lettrine[lines=2]{C}{old} rain.", "Cold rain."),
        (r"Cold\index{cold} rain\cite[3]{a}\marginpar{Ed.}\label{x}.", "Cold rain."),
        (r"\enquote{Cold} `rain' \textcolor{red}{fe\-ll}.", "“Cold” ‘rain' fell."),
        (
            r"\newcommand{\w}[2][Cold]{#1 #2}\def\r{rain}\w{\r}. \w[Wet]{tar}.",
            "Cold rain. Wet tar.",
        ),
        ("Cold \\iffalse snow \\fi{}rain. % \\iffalse\n50\\% fell.", "Cold rain. 50% fell."),
        (r"\begin{figure}\caption{A boat.}\end{figure}\epigraph{Ah}{Anon}Cold rain.", "Cold rain."),
        (r"\usepackage[a]{b}\hypersetup{c}\begin{document}Rain.\end{document} Old", "Rain."),
        (
            r"Cold rain\\* Falls \\> hard\\[1em] On tar\newline Now",
            "Cold rain\nFalls hard\n\nOn tar\nNow",
        ),
    ],
)
def test_latex(save, source, string):
    assert read(save(source, "a.tex")).string == string


def test_latex_tells_of_included_files_and_stops_endless_macros(save):
    assert "includes" in read(save(r"Cold rain. \input{more}", "a.tex")).notices[0]
    assert "\\gloss" in read(save(r"Cold \gloss{rain}{Ed.} \emph{fell}.", "a.tex")).notices[0]
    with pytest.raises(WorkbenchError, match="without end"):
        read(save(r"\def\a{" + r"rain \a " * 2000 + r"}\a", "a.tex"))
