"""GameSight's refinement with a language model, for the events on which commentators dwell."""

from collections.abc import Mapping
from dataclasses import replace

from touchline.llm.client import Client
from touchline.llm.commentator_questions import confirmed, raised_questions
from touchline.llm.rewriter import rewritten
from touchline.match.event_types import CARDS, GOALS
from touchline.match.lines import Commentary
from touchline.match.report import Report
from touchline.progress import Progress
from touchline.statistics.ledger import fixture_of

NOTABLE = GOALS | CARDS | {"corner", "penalty"}


def refined(
    client: Client, report: Report, lines: Mapping[int, Commentary], statistics: bool, progress: Progress
) -> dict[int, Commentary]:
    match, said, better = report.match, set(), dict(lines)
    fixture = fixture_of(client.library, report) if statistics else None
    notable = [
        entry.moment
        for entry in report.counted
        if entry.moment.type in NOTABLE and entry.event.id in lines and entry.event.edited_line is None
    ]
    for done, moment in enumerate(notable):
        progress("Asking the language model", done, len(notable))
        line = lines[moment.event.id]
        # Ours come first, and may have made the same point. The answers are in English.
        if fixture and not line.remarks and match.language == "en":
            questions = raised_questions(client, fixture, line.description.text, match.id)
            for fact in confirmed(client.library, fixture, moment, questions):
                if fact.key not in said:
                    said.add(fact.key)
                    line = replace(line, remarks=(fact,))
                    break
        better[moment.event.id] = replace(
            line, description=rewritten(client, line.description, moment, match)
        )
    return better
