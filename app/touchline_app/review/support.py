"""What supports a sentence, and what speaks for a suggestion."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from touchline.commentary.proposed_line import proposed_line
from touchline.match.lines import Entry, Sentence
from touchline.match.match import Match
from touchline.match.review import proposal, proposed_type
from touchline_app.commands import COMMANDS, key_text
from touchline_app.review.fact_labels import fact_source, fact_text, percent, readable
from touchline_app.review.reviewer import Reviewer
from touchline_app.snapshot import Snapshot, type_name
from touchline_app.widgets import ElidedLabel, button, column, framed, label, row, tip

_IMPLIED = ("relation", "when", "score")
"""Shown by the earlier event or the scoreline that they follow from."""
_MOST_EARLIER = 6


def supported(snapshot: Snapshot, entry: Entry, sentence: Sentence) -> QLayout:
    """The sentence, and what it states under the source that vouches for it."""
    stated: dict[str, list[str]] = {}
    facts = dict(sentence.facts)
    if point := facts.pop("point", None):
        source = "statistics" if facts.pop("query", None) else "match state"
        stated[source] = [readable(point), *facts.values()]
    else:
        for name, value in sentence.facts:
            if name not in _IMPLIED:
                stated.setdefault(fact_source(entry, name), []).append(fact_text(snapshot.match, name, value))
    earlier = [snapshot.by_id[i] for i in sentence.events if i in snapshot.by_id and i != entry.event.id]
    if earlier:
        stated["earlier"] = [f"{type_name(e.moment.type)} at {snapshot.time_of(e)}" for e in earlier]
        if more := stated["earlier"][_MOST_EARLIER:]:
            stated["earlier"][_MOST_EARLIER:] = [f"{len(more)} more"]
    rows = []
    for source, values in stated.items():
        by = label(source.capitalize(), "support")
        by.setFixedWidth(70)
        by.setAlignment(Qt.AlignmentFlag.AlignTop)
        rows.append(row(by, label(" · ".join(dict.fromkeys(values)), "fine", wrap=True), spacing=4))
    support = framed(column(*rows, spacing=2))
    support.setAccessibleName("What supports this sentence")
    if query := dict(sentence.facts).get("query"):
        support.setToolTip(tip(query))
    return column(label(sentence.text, wrap=True), support, spacing=5)


def suggestion_card(entry: Entry, match: Match, reviewer: Reviewer) -> QWidget:
    event, proposed = entry.event, proposal(entry.event)
    kind = type_name(proposed_type(event))
    title = ElidedLabel(f"{'Proposed type' if proposed else 'Suggested'}: {kind.lower()}", "guess")
    chance = label(percent((proposed or event).confidence), "guess")
    chance.setToolTip("How often such a suggestion is right")
    accept, reject, start = (key_text(COMMANDS[name].keys[0]) for name in ("accept", "reject", "review"))
    if reviewer.active:
        names = f"Accept  ({accept})", f"Reject  ({reject})"
        hint = "A tag's key retypes it. Down skips, Esc stops."
    else:
        names = "Accept", "Reject"
        fate = "The type is not spoken" if proposed else "Neither counted nor exported"
        hint = f"{fate} until accepted. {start} reviews by keyboard."
    answers = button(names[0], reviewer.accept, primary=True), button(names[1], reviewer.reject)
    card = column(
        row(title, chance, grow=title),
        *([label(f"“{line}”", wrap=True)] if (line := proposed_line(entry.moment, match)) else []),
        *(label(sentence, "muted", wrap=True) for sentence in event.evidence),
        row(*answers, None),
        label(hint, "fine", wrap=True),
        margin=8,
    )
    return framed(card, "proposal")
