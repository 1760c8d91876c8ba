"""The part of the cast's panel that asks whether two characters are one person."""

from collections.abc import Callable

from workbench.display.rendering import render
from workbench.errors import WorkbenchError
from workbench.explorer.session import Session
from workbench.explorer.widgets import Html, button, column, row
from workbench.speakers.merges import DoubtfulMerge


class MergeQuestion:
    """One doubt at a time, the weightiest first. It is out of sight while there is none."""

    def __init__(self, session: Session, merge: Callable[[str, str], object]) -> None:
        self._session, self._merge, self._words = session, merge, Html()
        self._passed: list[set[str]] = []
        self._skip = button(session, "Skip", self._pass_over, "Ask about another pair first")
        answers = row(
            button(session, "Yes, one person", self._agree, "Merge the two"),
            button(session, "No, two people", self._refuse, "Do not ask this again"),
            self._skip,
        )
        self.widget = column(self._words, answers)

    def _asked(self) -> DoubtfulMerge:
        doubts = self._session.doubtful_merges
        if not doubts:
            raise WorkbenchError("No two characters are left in doubt.")
        fresh = [each for each in doubts if {each.one, each.other} not in self._passed]
        self._passed = self._passed if fresh else []
        return (fresh or doubts)[0]

    def _agree(self) -> None:
        asked = self._asked()
        self._merge(asked.other, asked.one)

    def _refuse(self) -> None:
        one, other, *_ = self._asked()
        self._session.reading_file.keep_apart(one, other)
        self._session.message = f"{one} and {other} stay two people."

    def _pass_over(self) -> None:
        one, other, *_ = self._asked()
        self._passed.append({one, other})

    def show(self) -> None:
        """Put the next question, with its evidence."""
        text, count = self._session.text, len(self._session.doubtful_merges)
        self.widget.layout.display = None if count else "none"
        self._skip.layout.display = None if count > 1 else "none"
        doubt = self._asked() if count else None
        self._words.value = render("explorer/merge.html", text=text, doubt=doubt, count=count)
