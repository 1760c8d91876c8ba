"""The name of whoever speaks each speech of a TEI document."""

import re
from collections import Counter
from typing import Any

from lxml import etree

from workbench.readers.formats.tei.normalising import XML_ID
from workbench.readers.structure.titles import as_cited
from workbench.text.segments import UNNAMED

_SPEECHES = ("sp", "said", "q", "l", "lg", "seg")
_PEOPLE = ("person", "personGrp", "org", "castItem", "role")
_NAMES = ("persName", "name", "orgName", "role")
_LABEL_CONJUNCTION = re.compile(r",? (?:and|&) |, ", re.IGNORECASE)
_OWN_WORDS = etree.XPath(
    ".//text()[not(ancestor::note | ancestor::del | ancestor::stage"
    " | ancestor::*[parent::choice][self::sic or self::orig or self::abbr])]"
)


def words_of(element: Any) -> str:
    """The words of a name or a title on one line, without notes or rejected readings."""
    return " ".join("".join(_OWN_WORDS(element)).split()) if element is not None else ""


def _declared_names(root: Any) -> dict[str, str]:
    """By id, the name of each person in the header or the cast list; "" if it gives none."""
    names = {}
    for person in root.iter(*_PEOPLE):
        if key := person.get(XML_ID) or person.get("id"):
            name = next(person.iter(*_NAMES), None if len(person) else person)
            names[key] = words_of(name)
    return names


def _ids(who: str, known: set[str]) -> list[str]:
    """The ids in a ``@who``. It should list pointers, but some editions write out one name.

    >>> _ids("#ann cast.xml#bob", set()), _ids("a psn:b", {"a", "b"}), _ids("Ann Hale", set())
    (['ann', 'bob'], ['a', 'b'], ['Ann Hale'])
    """
    ids = [re.sub(r".*[#:]", "", pointer) for pointer in who.split()]
    if known.issuperset(ids):
        return ids
    return [pointer.rpartition("#")[2] for pointer in re.split(r"\s+(?=[^\s#]*#)", who.strip())]


def _best_name(key: str, declared: str, labels: Counter[str]) -> str:
    """The declared name, or else the commonest label, or else the id."""
    if declared and declared != key:
        return declared
    label = labels.most_common(1)[0][0] if labels else key
    is_abbreviation = key.istitle() and key.isalpha() and key.startswith(label)
    return key if is_abbreviation else label


def _names(declared: dict[str, str], labels: dict[str, Counter[str]]) -> dict[str, str]:
    """A distinct name for each id in ``labels``. Namesakes are numbered in that order."""
    namesakes, names = Counter(declared.values()), {}
    for key, own_labels in labels.items():
        name = declared.get(key, "")
        name = "" if namesakes[name] > 1 and own_labels else name
        names[key] = _best_name(key, name, own_labels).replace(" & ", " and ")
    namesakes, seen = Counter(names.values()), Counter[str]()
    for key, name in names.items():
        seen[name] += 1
        names[key] = f"{name} ({seen[name]})" if namesakes[name] > 1 else name
    return names


def _ids_by_label(labels: dict[Any, str], ids: dict[Any, list[str]]) -> dict[Any, list[str]]:
    """The ids for each speech that has only a label: those who bear that label elsewhere."""
    unpointed = {speech: label for speech, label in labels.items() if speech not in ids}
    bearer = {label: label for label in unpointed.values()}
    bearer |= {label: ids[s][0] for s, label in labels.items() if len(ids.get(s, ())) == 1}
    found = {}
    for speech, label in unpointed.items():
        several = [as_cited(name) for name in _LABEL_CONJUNCTION.split(label)]
        found[speech] = [bearer[n] for n in (several if all(map(bearer.get, several)) else [label])]
    return found


def speakers(root: Any) -> dict[Any, str]:
    """The speaker of each element that has a ``@who`` or a ``speaker`` label.

    Those who speak together are joined by " & ", in the order of the cast or of first appearance.
    """
    # In our own files, free indirect discourse is a layer over the narrator's words.
    speeches = [each for each in root.iter(*_SPEECHES) if each.get("ana") != "#free-indirect"]
    declared = _declared_names(root)
    labels = {s: label for s in speeches if (label := as_cited(words_of(s.find("speaker"))))}
    who = {s: pointers for s in speeches if (pointers := s.get("who", "").strip())}
    known = {*declared, *(pointer.rpartition("#")[2] for pointer in who.values())}
    ids = {speech: _ids(pointers, known) for speech, pointers in who.items()}
    ids |= _ids_by_label(labels, ids)

    labels_alone = {key: Counter[str]() for speech in speeches for key in ids.get(speech, ())}
    for speech, label in labels.items():
        if len(ids[speech]) == 1:
            labels_alone[ids[speech][0]][label] += 1
    names = _names(declared, labels_alone)
    rank = {key: place for place, key in enumerate(declared | names)}
    unattributed = dict.fromkeys(root.iter("sp") if ids else (), UNNAMED)
    return unattributed | {
        speech: " & ".join(names[key] for key in sorted(set(keys), key=rank.__getitem__))
        for speech, keys in ids.items()
    }
