"""A hyphen at a line's end: the printer's, which goes, or the writer's, which stays."""

import re

_HEAD = re.compile(r"([^\W\d_]+)-$")
_TAIL = re.compile(r"\s*([^\W\d_]+)")
_LONGEST_WORD = 30


def ends_in_hyphen(line: str) -> bool:
    """Whether a line ends in a letter and a hyphen."""
    return _HEAD.search(line[-2:]) is not None


def is_broken_word(line: str, following: str, is_printed: bool) -> bool:
    """Whether a line's last word goes on in the next, and has no hyphen of its own.

    A typist seldom breaks words, so there the halves must be no words; a printer often does.

    >>> is_broken_word("conspicu-", "ous", False), is_broken_word("well-", "known", True)
    (True, False)
    """
    from workbench.text.tags import tag_lexicon

    head, tail = _HEAD.search(line[-_LONGEST_WORD:]), _TAIL.match(following)
    if head is None or tail is None:
        return False
    known = tag_lexicon()
    is_whole = head[1] + tail[1] in known or (head[1] + tail[1]).lower() in known
    are_words = head[1].lower() in known and tail[1] in known
    if are_words and f"{head[1].lower()}-{tail[1]}" in known:
        return False
    return (is_whole or not are_words) if is_printed else (is_whole and not are_words)


def run_on(line: str, following: str, is_printed: bool) -> str:
    """Two printed lines as one."""
    if not ends_in_hyphen(line):
        return f"{line} {following.lstrip()}"
    return (line[:-1] if is_broken_word(line, following, is_printed) else line) + following.lstrip()


def run_together(lines: list[str], is_printed: bool) -> str:
    """Any number of printed lines as one.

    >>> run_together(["a conspicu-", "ous and", "empty quay"], is_printed=True)
    'a conspicuous and empty quay'
    """
    settled, end = [], lines[0]
    for following in lines[1:]:
        # Only the last word can still change, and the rest is not copied again.
        joined = run_on(end, following, is_printed)
        settled.append(joined[:-_LONGEST_WORD])
        end = joined[-_LONGEST_WORD:]
    return "".join([*settled, end])
