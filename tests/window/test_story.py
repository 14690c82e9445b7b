from dataclasses import replace

from PySide6.QtWidgets import QApplication


def test_rewriting_replaces_a_held_line_and_keeps_an_edited_one(user, ids):
    session = user.session
    user.settle()
    lines = session.library.lines(session.match_id)
    old = replace(lines[ids["shot"]], description=replace(lines[ids["shot"]].description, text="As it was."))
    session.library.save_lines(session.match_id, lines | {ids["shot"]: old})
    session.write_line(session.snapshot.by_id[ids["goal"]], "Mine.")
    user.settle()
    assert session.snapshot.by_id[ids["shot"]].description == "As it was."
    user.window.commands["rewrite"].trigger()
    QApplication.activeModalWidget().main_button.click()
    user.settle()
    assert session.snapshot.by_id[ids["shot"]].description == lines[ids["shot"]].description.text
    assert session.snapshot.by_id[ids["goal"]].description == "Mine."
