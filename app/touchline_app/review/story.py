"""The commands on a match's whole text: reading its report, and writing it afresh."""

from PySide6.QtWidgets import QApplication

from touchline_app.commands import bind
from touchline_app.dialogs.base import Dialog, Question
from touchline_app.shell import Shell
from touchline_app.widgets import button, column, framed, label, scrolling

_AFRESH = (
    "Every generated line is written again from all that is now known, so lines that you have already read "
    "may change. Lines that you edited stay as they are."
)


def add_story_commands(shell: Shell) -> None:
    def rewrite() -> None:
        Question(shell, "Rewrite the commentary?", _AFRESH, "Rewrite", shell.scheduler.rewrite).open()

    bind(shell.commands, {"rewrite": rewrite, "match_report": lambda: _show_report(shell)})


def _show_report(shell: Shell) -> None:
    if (article := shell.session.snapshot.report.article) is None:
        shell.status.say("There is no report until the match is over. Tag the final whistle to get one.")
        return
    text = "\n\n".join((article.headline, *article.paragraphs))
    dialog = Dialog(shell, "Match report")
    parts = label(article.headline, "strong", wrap=True), *(label(p, wrap=True) for p in article.paragraphs)
    copy = button("Copy", lambda: QApplication.clipboard().setText(text))
    dialog.lay_out(scrolling(framed(column(*parts, None, spacing=10))), "Close", copy, dismiss="")
    dialog.resize(640, 520)
    dialog.open()
