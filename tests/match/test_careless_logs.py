"""Set TOUCHLINE_LOGS=5000, and pass -s, for the figure in docs/quality.md."""

import os
import random
from collections import Counter

from careless import TEAMS, Logger, play
from imported import written
from touchline.commentary.situation import Situation
from touchline.errors import InputError
from touchline.importing.loading import Request, load
from touchline.match.facts import SIDES

LOGS = int(os.environ.get("TOUCHLINE_LOGS", "200"))
FIRST = int(os.environ.get("TOUCHLINE_FIRST_LOG", "0"))


def statements(report, truth):
    """Each thing that commentary may say, beside the truth. Sides are compared by their teams' names."""
    match, state = report.match, Situation(report)
    home, away = ((name or "").lower()[:4] for name in (match.home, match.away))
    step = -1 if home == "east" or away == "nort" else 1
    yield "result", report.score, truth.score[::step]
    yield "shoot-out", report.shootout, truth.shootout and truth.shootout[::step]
    yield "winner", report.winner and TEAMS[::step][SIDES.index(report.winner)], truth.winner
    for moment in (entry.moment.vouched for entry in report.counted):
        deed = truth.deeds[int(dict(moment.event.labels)["deed"])]
        state.add(moment)
        yield "running score", moment.score, deed.score[::step]
        for side, left in zip(SIDES, deed.players[::step], strict=True):
            yield "players", state.short_of(side), left
        if moment.scores and moment.type == "goal" and moment.player:
            yield "tally", state.total("goal", moment.side, moment.player), deed.tally


def test_no_careless_log_gives_a_false_score_tally_count_of_players_or_winner(library, tmp_path):
    counts, false = Counter(), []
    library.db.execute("PRAGMA synchronous = OFF")
    for seed in range(FIRST, FIRST + LOGS):
        truth = play(rng := random.Random(seed))
        log = Logger(rng, truth).write()
        lineups = [written(tmp_path / "teams.csv", log.lineups)] if log.lineups else []
        counts["logs with every goal"] += log.has_every_goal
        try:
            request = Request(
                events=[written(tmp_path / "log.csv", log.text)], lineups=lineups, **log.options
            )
            report = library.report(load(library, request).match.id)
        except InputError:
            counts["refused"] += 1
            continue
        library.delete_match(report.match.id)
        said = [(what, value, true) for what, value, true in statements(report, truth) if value is not None]
        counts.update(what for what, _, _ in said)
        counts["of those, with a score"] += log.has_every_goal and report.score is not None
        false += [(seed, *statement) for statement in said if statement[1] != statement[2]][:1]
    print(dict(counts), *false, sep="\n")
    assert false == []
    assert counts["of those, with a score"] >= 0.9 * counts["logs with every goal"]
    assert all(counts[what] for what in ("shoot-out", "winner", "players", "tally"))
