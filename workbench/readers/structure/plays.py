"""Read a play as its editor meant: labels, directions and the cast list are not spoken."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from statistics import mode

from workbench.readers.draft import Draft, Line, blocks, give_role, with_space_above
from workbench.readers.structure.directions import DIRECTION, looks_like_verse, mark_directions
from workbench.readers.structure.form import infer_form
from workbench.readers.structure.headings import is_title_like
from workbench.readers.structure.hyphens import run_on
from workbench.readers.structure.reflow import single_spaced
from workbench.readers.structure.speaker_labels import Label, candidates, find_labels
from workbench.readers.structure.titles import as_cited, parse_title
from workbench.text.model import Form

_CAST = re.compile(
    r"\s*(?:the |list of )?(?:dramatis person(?:ae|æ|e)|cast(?: of characters| list)?"
    r"|names of the actors|(?:persons|characters|people)(?: represented| (?:of|in) the \w+)?)[.:]?",
    re.I,
)
_PERSON = re.compile(r"\s*([^,(\t]+?)(?:[,(\t]|\s\s|\s[-–—]|\.?$)")
_LONGEST_CAST, _MOST_TITLE_LINES, _DROPPED, _SHORTEST_PASSAGE = 250, 12, 8, 100


def _is_scene(line: Line) -> bool:
    return line.is_heading and parse_title(line.text)[-1].style in ("act", "scene")


def _is_matter(line: Line) -> bool:
    return line.is_heading and parse_title(line.text)[0].is_matter


def _cast_list(lines: list[Line], start: int, found: dict[int, Label]) -> range:
    """From its heading to the first scene or, with no scenes, to the first direction or speech."""
    within = range(start + 1, min(len(lines), start + _LONGEST_CAST))
    for index in within:
        line = lines[index]
        if _is_scene(line) or _is_matter(line):
            return range(start, index)
    listed = ""
    for index in within:
        words, label = lines[index].text, found.get(index)
        is_listed = label and re.search(rf"(?m)^\s*{re.escape(label.name)}", listed, re.I)
        if is_listed or words.lstrip()[:1] == "[" or DIRECTION.match(words):
            return range(start, index)
        listed += f"{words}\n"
    return range(0)


def _full_names(labels: list[Label], cast: list[str], directions: list[str]) -> dict[str, str]:
    """Each label's name. "Macb." is "Macbeth" if just one person of the play begins so."""
    listed = {as_cited(match[1]) for match in map(_PERSON.match, cast) if match}
    entering = re.findall(r"(?<=[\w,] )[A-Z]\w+(?: [A-Z]\w+)*", " . ".join(directions))
    named = set(map(as_cited, entering))
    spelt = {label.key: label for label in reversed(labels)}
    names = {key: as_cited(label.name) for key, label in spelt.items()}
    if len(spelt) > _LONGEST_CAST:
        return names
    for key, label in spelt.items():
        stems = re.findall(r"\w+", label.name)
        begins = re.compile(r"\w* ".join(stems) + r"\w*", re.I)
        fits = [*filter(begins.fullmatch, listed)] or [*filter(begins.fullmatch, named)]
        is_abbreviated = label.stop[:1] == "." and not label.in_capitals
        if is_abbreviated and len(fits) == 1 and fits[0] not in names.values():
            names[key] = fits[0]
    return names


def _spell_out_names(labels: list[Label], lines: list[Line], staged: list[Line]) -> None:
    """Put each speaker's full name in place of a label's key."""
    cast = [line.text for line in lines if line.role == "cast"]
    directions = [line.text for line in (*lines, *staged) if line.role == "direction"]
    names = _full_names(labels, cast, directions)
    for line in staged:
        if line.role == "speaker":
            line.text = names[line.text]


def _scenes(lines: list[Line], labels: dict[int, Label]) -> list[range]:
    """The stretches from one heading to the next."""
    cuts = [i for i, line in enumerate(lines) if line.is_heading and i not in labels]
    return [range(a, b) for a, b in pairwise([0, *cuts, len(lines)]) if a < b]


def _between(indexes: list[int], scene: range) -> list[int]:
    return indexes[bisect_left(indexes, scene.start) : bisect_left(indexes, scene.stop)]


def _size(lines: list[Line], stretch: range) -> int:
    return sum(len(lines[index].text) for index in stretch if not lines[index].role)


def _labels_of_play(lines: list[Line], found: dict[int, Label], form: Form) -> dict[int, Label]:
    """The candidates that are labels, if speeches make up enough of the lines; or else none."""
    is_staged = any(_is_scene(line) or line.role == "cast" for line in lines) or any(
        re.match(r"\s*\[?(?:Enter|Exit|Exeunt) [A-Z]", line.text) for line in lines
    )
    labels = find_labels(found, lines, is_staged)
    counts, indexes = Counter(label.key for label in labels.values()), list(labels)
    kept: dict[int, Label] = {}
    spoken = 0
    for scene in _scenes(lines, labels):
        within = _between(indexes, scene)
        is_known = sum(counts[labels[index].key] > 1 for index in within) > 1
        paragraphs = len(blocks(lines[scene.start : scene.stop]))
        is_dense = form == "verse" or 3 * len(within) >= paragraphs
        is_talk = is_dense and (is_known or len(within) == len(labels))
        is_prologue = (
            within and counts[labels[within[0]].key] > 1 and _is_matter(lines[scene.start])
        )
        if within and (is_talk or is_prologue or _is_scene(lines[scene.start])):
            kept |= {index: labels[index] for index in within}
            spoken += _size(lines, range(within[0], scene.stop))
    return kept if spoken >= (0.1 if is_staged else 0.6) * _size(lines, range(len(lines))) else {}


def _labels_of_poems(lines: list[Line], found: dict[int, Label]) -> dict[int, Label]:
    """The labels of each poem of a volume that is a dialogue."""
    titles = [i for i, x in enumerate(lines) if x.is_heading and parse_title(x.text)[0].words]
    indexes, kept = list(found), dict[int, Label]()
    for start, stop in pairwise([0, *titles, len(lines)]):
        own = {index - start: found[index] for index in _between(indexes, range(start, stop))}
        if len(own) > 2:
            labels = _labels_of_play(lines[start:stop], own, "verse")
            kept |= {index + start: label for index, label in labels.items()}
    return kept


def _headings_to_directions(lines: list[Line], labels: dict[int, Label]) -> None:
    """Within a scene, what looked like a heading, such as "SONG", is a direction."""
    indexes, waiting, in_scene = list(labels), list[Line](), False
    for stretch in _scenes(lines, labels):
        heading = lines[stretch.start]
        title = parse_title(heading.text)[0] if heading.is_heading else None
        if title is None or heading.level or title.is_matter or _is_scene(heading):
            goes_on = _is_scene(heading) and title and (title.style, title.value) != ("act", 1)
            inner, waiting, in_scene = waiting if goes_on else [], [], _is_scene(heading)
        else:
            waiting += [heading] * in_scene
            inner, waiting = (waiting, []) if _between(indexes, stretch) else ([], waiting)
        for line in inner:
            line.role, line.is_heading = "direction", False


def _with_label_lines(lines: list[Line], labels: dict[int, Label], scene: range) -> list[Line]:
    """A scene's lines, in which each label has one to itself."""
    parted: list[Line] = []
    for index in scene:
        line, label = lines[index], labels.get(index)
        if label is None:
            parted.append(line)
            continue
        parted.append(Line(label.key, role="speaker", pages=line.pages * label.is_alone))
        parted += [Line(label.aside, role="direction")] if label.aside else []
        if not label.is_alone:
            speech = line.text[label.end :]
            gap = len(speech) - len(speech.lstrip(" "))
            is_dropped = gap >= _DROPPED and label.stop != ""
            parted.append(replace(line, text=speech.lstrip(), is_shared=is_dropped, hangs=True))
    return parted


def _mark_setting(scene: list[Line]) -> None:
    """What stands between a scene's heading and its first speech describes the stage."""
    first = next((at for at, line in enumerate(scene) if line.role == "speaker"), len(scene))
    for block in blocks(scene[:first]):
        if not looks_like_verse(block) and (first < len(scene) or len(scene) < _MOST_TITLE_LINES):
            give_role(block, "direction")


def _mark_front_matter(lines: list[Line], labels: dict[int, Label]) -> None:
    """Mark the short lines above a play's first scene: its title page, its first performance."""
    first_label = min(labels)
    start = next((at for at in range(first_label) if _is_scene(lines[at])), 0)
    front = [line for line in lines[:start] if not line.role]
    if not (any(map(_is_matter, front)) or any(map(_is_passage, blocks(front)))):
        give_role((line for line in front if not line.is_heading), "title")


def _is_passage(block: list[Line]) -> bool:
    size = sum(len(line.text.strip()) for line in block)
    return size > _SHORTEST_PASSAGE and (
        looks_like_verse(block) or not is_title_like(block[0].text)
    )


def _mark_afterword(lines: list[Line], labels: dict[int, Label]) -> None:
    """Mark prose after the last speech, if a wider gap parts it from the play than any within."""
    last_label = max(labels)
    scene = next(scene for scene in _scenes(lines, labels) if last_label in scene)
    within = with_space_above(lines[_between(list(labels), scene)[0] : last_label + 1])
    widest = max(gap for gap, _ in within)
    after = with_space_above(lines[last_label : scene.stop])
    start = next((at for at, (gap, _) in enumerate(after) if gap > max(1, widest)), len(after))
    afterword = [block for _, block in after[start:]]
    if any(_is_passage(block) and not looks_like_verse(block) for block in afterword):
        for line in (line for block in afterword for line in block):
            line.role = "note"


def _set_as_verse(scene: list[Line], is_double_spaced: bool) -> list[Line]:
    """Line the speeches up. A line set far in completes the one before it."""
    spoken = [line for line in scene if line.text and not (line.role or line.is_heading)]
    margin = mode([line.indent for line in spoken if not line.hangs] or [0])
    for above, line in pairwise([Line(), *spoken]):
        indent = 0 if line.hangs else max(0, line.indent - margin)
        reaches = len(above.text) / 2 <= indent and above.indent < indent
        is_dropped = bool(above.text) and indent >= _DROPPED and reaches
        line.is_shared = line.is_shared or (is_dropped and not line.text.lstrip()[0].islower())
        line.text = " " * indent + line.text.lstrip()
    pairs = pairwise([Line(), *scene])
    return [line for above, line in pairs if line.text or not (above.text and is_double_spaced)]


def _set_as_prose(scene: list[Line]) -> list[Line]:
    """Join the lines of each paragraph, whose widths mean nothing once words are cut out."""
    joined: list[Line] = []
    paragraph: Line | None = None
    for line in scene:
        if not line.text or line.is_heading or line.role not in ("", "direction"):
            paragraph = None
        elif not line.role and paragraph and not line.pages:
            paragraph.text = run_on(paragraph.text, line.text, line.fill is not None)
            continue
        elif not line.role:
            paragraph, line.is_shared = line, False
        joined.append(line)
    return joined


def _form_of(lines: list[Line], labels: dict[int, Label]) -> Form:
    """The form of the speeches. A label stays in its line, since it took up width on the page."""
    spoken: list[Line] = []
    for index, line in enumerate(lines):
        label = labels.get(index)
        spoken += [Line()] if label or line.role == "speaker" else []
        if not line.role and not (label and label.is_alone) and line.text.lstrip()[:1] != "[":
            spoken.append(replace(line, text=line.text.lstrip()) if not label else line)
    return infer_form(spoken)


def mark_play(draft: Draft, form: Form, is_form_given: bool) -> None:
    """If a draft is a play or holds one, give its labels, directions and cast list their roles."""
    lines = draft.lines
    is_stated = any(line.role == "speaker" for line in lines)
    found = {} if is_stated else candidates(lines)
    if len(found) < 2 and not is_stated:
        return
    starts = [
        i
        for i, line in enumerate(lines)
        if len(line.text) < 60 and _CAST.fullmatch(line.text) and not line.text.islower()
    ]
    cast = {index for start in starts for index in _cast_list(lines, start, found)}
    lines = [
        replace(line, role="cast", is_heading=False) if index in cast and line.text else line
        for index, line in enumerate(lines)
    ]
    found = {index: label for index, label in found.items() if index not in cast}
    labels = _labels_of_play(lines, found, form)
    if not labels and form == "verse":
        labels = _labels_of_poems(lines, found)
    if not labels and not is_stated:
        return
    form = form if is_form_given else _form_of(lines, labels)
    unmarked = [line for line in lines if not line.role]
    is_double_spaced = single_spaced(unmarked) is not unmarked
    _headings_to_directions(lines, labels)
    if labels:
        _mark_front_matter(lines, labels)
        _mark_afterword(lines, labels)
        draft.title = draft.title or (lines[0].text.strip() if lines[0].role == "title" else "")
    stretches = [_with_label_lines(lines, labels, scene) for scene in _scenes(lines, labels)]
    asides = [label.aside for label in labels.values() if label.aside]
    scenes = [s for s in stretches if _is_scene(s[0]) or any(x.role == "speaker" for x in s)]
    for scene in scenes:
        if _is_scene(scene[0]) or any(line.role == "cast" for line in scene):
            _mark_setting(scene)
    staged = [line for scene in scenes for line in (*scene, Line())]
    draft.inline_directions = mark_directions(staged, asides, is_double_spaced and form == "verse")
    if labels:
        _spell_out_names(list(labels.values()), lines, staged)
    staging = set(map(id, scenes))
    draft.lines = []
    for stretch in stretches:
        if id(stretch) not in staging:
            draft.lines += stretch
        elif form == "verse":
            draft.lines += _set_as_verse(stretch, is_double_spaced)
        else:
            draft.lines += _set_as_prose(stretch)
    draft.is_play = 2 * sum(map(len, scenes)) > len(lines)
    draft.form = form if draft.is_play else draft.form
