import textwrap

import docx
import pytest

from workbench import WorkbenchError, find_repetitions, paste, read
from workbench.features.selection import measures_of
from workbench.files.decoding import decode
from workbench.files.limits import MAX_BYTES

POEM = (
    "Cold rain falls on the quay,\nA naïve gull is crying;\n\nNobody comes—it’s late\nAnd so we go."
)
PROSE = (
    "The harbour master kept his books in a tin box under the stairs. The box had been his "
    "father's, and the lock had long since given way. The clerks were told to leave it alone, and "
    "for the most part they did, though one of them was known to read it on slow afternoons."
)
VERSES = [f"The tide has turned the {word} again" for word in "abcdefghijklmno"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(save, encoding, ending):
    text = read(save(POEM.replace("\n", ending).encode(encoding)))
    assert (text.string, text.form, len(text.lines), len(text.stanzas)) == (POEM, "verse", 4, 2)


def test_the_first_accent_may_come_late(save):
    string = "\n\n".join([PROSE] * 80 + ["She was naïve, and the café was shut."])
    assert read(save(string.encode("cp1252"))).string == string


@pytest.mark.parametrize("string", ["word,score\nsea,1.5\ncafé,−0.25", "é−", "Zoë’s ½"])
def test_a_short_file_in_utf_8_is_not_taken_for_windows_1252(string):
    assert decode(string.encode(), "short") == string


def test_another_encoding_by_name(save):
    assert read(save("Žena čeká".encode("cp1250")), encoding="cp1250").string == "Žena čeká"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b" \n\n", "is empty"),
        (b"%PDF-1.4\n1 0 obj\n", "PDF"),
        (b"\x89PNG\r\n\x1a\n" + bytes(40), "is an image"),
        (bytes(range(256)), "binary"),
    ],
)
def test_what_is_not_text_is_named(save, content, message):
    with pytest.raises(WorkbenchError, match=message):
        read(save(content))


def test_a_file_past_the_limit_is_refused(save):
    with pytest.raises(WorkbenchError, match="limit"):
        read(save(b"a" * (MAX_BYTES + 1)))


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(WorkbenchError, match="did you mean 'waste-land'"):
        read("wasteland")


def test_wrapped_prose_has_no_lines():
    text = paste("\n\n".join([textwrap.fill(PROSE, 70)] * 3))
    assert (text.form, text.string) == ("prose", "\n\n".join([PROSE] * 3))
    assert "line-breaks" not in [measure.name for measure in measures_of(text, "surface")]
    units = {r.unit for r in find_repetitions(text, all=True)}
    assert {"sentence", "clause"} <= units and "line" not in units


@pytest.mark.parametrize("word", ["THIS", "THE"])
@pytest.mark.parametrize("has_end", [True, False])
def test_gutenberg_markers(word, has_end):
    end = f"*** END OF {word} PROJECT GUTENBERG EBOOK QUAY ***\nLegal matter." if has_end else ""
    start = f"Title: Quay\n\n*** START OF {word} PROJECT GUTENBERG EBOOK QUAY ***"
    text = paste(f"{start}\n\nProduced by a volunteer\n\n{POEM}\n\n{end}")
    assert (text.string, text.title, len(text.set_aside)) == (POEM, "Quay", 2 + has_end)


@pytest.mark.parametrize("pattern", ["{line}      {number}", "{number:>3}  {line}"])
def test_margin_numbers_become_printed_numbers(pattern):
    lines = [
        pattern.format(line=line, number=number if number % 5 == 0 else "")
        for number, line in enumerate(VERSES, start=101)
    ]
    text = paste("\n".join(lines))
    assert text.string == "\n".join(VERSES)
    assert text.printed_numbers == tuple(range(101, 116))


@pytest.mark.parametrize("step", [1, 5])
@pytest.mark.parametrize("pattern", ["{0}. {1}", "{0}{1}", "{1}{0}", "{0}\n{1}", "{1}\n{0}"])
def test_line_numbers_however_they_were_copied(pattern, step):
    verses = [f"{line}," for line in VERSES]
    lines = [pattern.format(n, line) if n % step == 0 else line for n, line in enumerate(verses, 1)]
    text = paste("\n".join(lines))
    assert (text.string, text.printed_numbers) == ("\n".join(verses), tuple(range(1, 16)))


def test_a_numbered_list_keeps_its_numbers():
    listed = "\n".join(f"{number}. {line}." for number, line in enumerate(VERSES, start=1))
    text = paste(listed)
    assert (text.string, "read as a list" in text.notices[0]) == (listed, True)


@pytest.mark.parametrize("top", ["", "Quay\n\n", "Quay\n\nAnn B. Other\n\n"])
def test_a_first_stanza_numeral_and_a_poets_name_are_not_verse(top):
    assert paste(f"{top}I\n{POEM}\n\nII\n{POEM}").string == f"{POEM}\n\n{POEM}"
    assert paste(f"I\n{POEM}").string == f"I\n{POEM}"


@pytest.mark.parametrize("form", [None, "prose"])
@pytest.mark.parametrize(("indent", "gap"), [("    ", "\n"), ("", "\n\n")])
def test_double_spaced_prose(form, indent, gap):
    wrapped = gap.join([textwrap.fill(PROSE, 65, initial_indent=indent)] * 3)
    text = paste(wrapped.replace("\n", "\n\n"), form=form)
    assert (text.form, text.string) == ("prose", "\n\n".join([PROSE] * 3))


@pytest.mark.parametrize(
    ("string", "encoding"), [("“Go,” I said", "mac_roman"), ("Дождь", "cp1251")]
)
def test_letters_that_look_garbled_get_a_notice(save, string, encoding):
    file = save(string.encode(encoding))
    assert "encoding" in read(file).notices[-1]
    assert read(file, encoding=encoding).notices == ()


def test_raised_note_marks_and_a_table_of_numbered_lines(save, tmp_path):
    document = docx.Document()
    for number, row in enumerate(document.add_table(len(VERSES), 2).rows, start=1):
        row.cells[0].text, row.cells[1].text = str(number) * (number % 5 == 0), VERSES[number - 1]
    row.cells[1].paragraphs[0].add_run("1").font.superscript = True
    document.save(tmp_path / "table.docx")
    page = save("<br>".join(VERSES) + "<sup><a href='#1'>[1]</a></sup>", "page.html")
    for text in map(read, (tmp_path / "table.docx", page)):
        assert (text.string, text.set_aside[0]) == ("\n".join(VERSES), "1 note mark")


def test_a_year_at_a_line_end_stays():
    poem = "We came ashore in 1910\nAnd built a house of turf\nWe left again in 1935"
    assert paste(poem).string == poem


def test_italics_across_lines():
    assert (
        paste("She sang _the tide\nIs out_ and left").string == "She sang the tide\nIs out and left"
    )


def test_headings_are_structure():
    text = paste(f"Quay\n\nI. EBB\n\n{POEM}\n\nII. FLOOD\n\n{POEM}")
    assert text.string == f"{POEM}\n\n{POEM}"
    assert text.headings == {1: "Quay · I. EBB", 5: "II. FLOOD"}
    assert "I. EBB" in paste(f"I. EBB\n\n{POEM}", headings=False).string


def test_html_keeps_verse_and_drops_apparatus(save):
    page = """<html><head><title>Quay</title><script>x()</script></head><body><h2>One</h2>
    <p>Cold rain<span class="note">Ed.</span> falls<br>On tar &amp; <i>rope</i></p>
    <p>Nobody comes<br>And so we go</p></body></html>"""
    text = read(save(page, "quay.html"))
    assert text.string == "Cold rain falls\nOn tar & rope\n\nNobody comes\nAnd so we go"
    assert (text.title, text.form, text.headings) == ("Quay", "verse", {1: "One"})


def test_latex(save):
    source = '\\section{Tides}\nIt is \\emph{late}.\\footnote{Very.} We go.\n\nNa\\"ive gulls cry.'
    assert read(save(source, "post.tex")).string == "It is late. We go.\n\nNaïve gulls cry."


def test_french_gets_a_notice_and_its_repetitions():
    text = paste(
        "Nous voulons le pain des pauvres. Nous voulons la paix des champs. "
        "Nous voulons la lumière du matin."
    )
    found = find_repetitions(text)
    assert "English" in found.notices[0]
    assert [(r.words, r.width) for r in found] == [("nous voulons", 3)]
    assert paste(PROSE).notices == ()


@pytest.mark.parametrize("marks", ["«{}»", "« {} »", "„{}“", "»{}«"])
def test_short_speeches_are_prose_in_any_quotation_marks(marks):
    speeches = ["Who left it?", "I did.", "What is in it?", "Nothing at all."]
    assert paste("\n\n".join(map(marks.format, speeches))).form == "prose"


def test_speeches_of_one_line_leave_blank_verse_verse():
    poem = (
        'Ruth met him at the gate before the dark.\n"The cows," she said, "have all come in alone."'
        '\n\n"And did you count them, Ruth, as they came by?"\n\n"I did, and there was one of them'
        ' too few."\n\n"Then I must take the lantern and go out."'
    )
    assert paste(poem).form == "verse"
