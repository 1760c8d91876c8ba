"""What plain text uses in place of type: underscores for italics, asterisks for a rule."""

import re

from workbench.readers.draft import Draft, blocks
from workbench.text.model import counted

_ITALICS = re.compile(r"(?<![^\W_])(?<!_)_(?![\s_])([^_]+)_(?!_)")
_RULE = re.compile(r"\s*+(?:[*=~#_-]\s*+){3,}")


def strip_italics(draft: Draft) -> None:
    """Take out the underscores around italics, which may run over several lines."""
    total = 0
    for block in blocks(draft.lines):
        plain, found = _ITALICS.subn(r"\1", "\n".join(line.text for line in block))
        if found:
            total += found
            for line, text in zip(block, plain.split("\n"), strict=True):
                line.text = text.rstrip()
    if total:
        draft.set_aside.append(f"the underscores around {counted(total, 'passage')} in italics")


def strip_rules(draft: Draft) -> None:
    """Turn a row of asterisks or dashes into a plain break."""
    rules = [line for line in draft.lines if _RULE.fullmatch(line.text)]
    for line in rules:
        line.text = ""
    if rules:
        draft.set_aside.append(f"{counted(len(rules), 'row')} of asterisks or dashes")
