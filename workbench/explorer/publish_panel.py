"""The panel that writes figures, tables and the rest for print."""

from workbench.annotations.file_format import identity
from workbench.api.reporting import Report, report, write_report
from workbench.display.rendering import render
from workbench.explorer.session import Session
from workbench.explorer.widgets import Html, button, column, row
from workbench.files import file_stem


def report_of(session: Session) -> Report:
    """The report of what the explorer shows, with the scholar's reading if they have begun one."""
    reading = session.reading()
    own = [reading] if len(reading.turns) > 1 or any(reading.turns[0]) else []
    return report(session.voices, session.repetitions, *own)


class PublishPanel:
    """One button, and the methods paragraph to copy."""

    def __init__(self, session: Session) -> None:
        self._session, self._html = session, Html()
        save = button(session, "Save figures, tables, TEI and the report", self._publish)
        self.widget = column(row(save), self._html)

    def _publish(self) -> None:
        session, text = self._session, self._session.text
        session.announce("Drawing the figures…")
        # Two texts may share a title.
        name = f"{file_stem(text.title)}.{identity(text)['sha256'][:8]}"
        folder = session.folder / "published" / name
        paths, notices = write_report(report_of(session), folder, "print", reader=session.reader)
        session.message = " ".join([f"Saved {len(paths)} files in {folder}.", *notices])

    def show(self) -> None:
        """Show the methods paragraph for the present settings."""
        methods = report_of(self._session).methods
        self._html.value = render("explorer/publish.html", methods=methods)
