"""The panel that writes figures, tables and the rest for print."""

from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path

from workbench.annotations.file_format import FITTED, identity
from workbench.annotations.reading import as_items
from workbench.api.reporting import Report, report, write_report
from workbench.display.rendering import render
from workbench.explorer.session import Session
from workbench.explorer.widgets import Html, button, column, row
from workbench.files.writing import file_stem


def report_of(session: Session) -> Report:
    """The report of what the explorer shows, with the scholar's reading if they have begun one."""
    reading = session.reading()
    own = [reading] if as_items(reading).keys() - {FITTED} else []
    return report(session.voices, session.repetitions, *own)


class PublishPanel:
    """One button, and the methods paragraph to copy."""

    def __init__(self, session: Session) -> None:
        self._session, self._html = session, Html()
        save = button(session, "Save figures, tables, TEI and the report", self._publish)
        self._compare = button(session, "Save the characters compared", self._publish_characters)
        self.widget = column(row(save, self._compare), self._html)

    def _folder(self) -> Path:
        session, text = self._session, self._session.text
        session.announce("Drawing the figures…")
        # Two texts may share a title.
        name = f"{file_stem(text.title)}.{identity(text)['sha256'][:8]}"
        return session.folder / "published" / name

    def _publish_characters(self) -> None:
        voices = self._session.voices
        whose = "edition" if voices.is_from_edition else "found"
        whose += f"-corrected-by-{file_stem(self._session.reader)}" * bool(voices.asked.corrections)
        folder = self._folder() / f"characters-{whose}"
        with redirect_stderr(StringIO()) as notices:
            paths = self._session.characters.publish(folder)
        self._session.message = f"Saved {len(paths)} files in {folder}. {notices.getvalue()}"

    def _publish(self) -> None:
        session, folder = self._session, self._folder()
        paths, notices = write_report(report_of(session), folder, "print", reader=session.reader)
        session.message = " ".join([f"Saved {len(paths)} files in {folder}.", *notices])

    def show(self) -> None:
        """Show the methods paragraph for the present settings."""
        self._compare.layout.display = None if len(self._session.voices.names) > 1 else "none"
        methods = report_of(self._session).methods
        self._html.value = render("explorer/publish.html", methods=methods)
