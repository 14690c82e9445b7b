"""Answers that name players: who did it, how many did, and who did it most."""

from collections import defaultdict

from touchline.statistics.phrases import (
    Counts,
    Told,
    deeds,
    figure,
    joined,
    meeting,
    minute,
    narrowed,
    result,
    setting,
    subject,
)
from touchline.statistics.queries import Selection, amount
from touchline.statistics.questions import MEASURES, Refused
from touchline.statistics.sum_answers import opponents
from touchline.statistics.views import Row

_MOST_NAMED, _MOST_TIMED, _RUNNERS_UP = 30, 8, 3
_DONE = {
    "appearances": "played", "starts": "started", "goals": "scored", "goals_against": "scored",
    "sub_appearances": "came on", "times_taken_off": "came off", "woodwork": "hit the woodwork",
}  # fmt: skip
_FEWEST_TRIES = {"passes": 10, "shots": 3}
_NOBODY = "no player named"


def _tallies(chosen: Selection, counts: Counts) -> dict[str, tuple[float, list[Row]]]:
    """Each player's share and rows, the largest first."""
    rows, sums = defaultdict(list), defaultdict[str, float](int)
    several = (
        len({row["team"] for count in counts.values() for row in count.rows if row.get("type") != "own_goal"})
        > 1
    )
    for name, count in counts.items():
        measure = MEASURES[name]
        for row in count.rows:
            who = row["assist" if name == "assisted_goals" else measure.role or "player"] or _NOBODY
            who += (
                f" of {row['team']}"
                if (several or (measure.against and len(chosen.games) > 1)) and who != _NOBODY
                else ""
            )
            if row.get("type") == "own_goal" and name != "own_goals":
                who = "an own goal" if who == _NOBODY else f"an own goal by {who}"
            rows[who].append(row)
            sums[who] += amount(measure, row)
    return {who: (round(sums[who], 2), rows[who]) for who in sorted(sums, key=lambda who: -sums[who])}


def _named(chosen: Selection, name: str, counts: Counts) -> str:
    rows, measure = counts[name].rows, MEASURES[name]
    if not rows:
        return ""
    if (
        "player" not in rows[0]
        or chosen.question.form == "when"
        or (chosen.question.player and name != "assisted_goals")
    ):
        return _occasions(chosen, name, rows)
    said = []
    for who, (share, own) in _tallies(chosen, {name: counts[name]}).items():
        timed = len(chosen.games) == 1 and not measure.amount and len(rows) <= _MOST_TIMED
        detail = (
            ", ".join(filter(None, map(minute, own))) if timed and all(map(minute, own)) else figure(share)
        )
        said.append(
            who if measure.squad and not measure.amount and len(chosen.games) == 1 else f"{who} ({detail})"
        )
    more = [f"{len(said) - _MOST_NAMED} more"] if len(said) > _MOST_NAMED else []
    return f"{', set up by' if name == 'assisted_goals' else ':'} {joined([*said[:_MOST_NAMED], *more])}"


def _occasions(chosen: Selection, name: str, rows: list[Row]) -> str:
    if len(rows) > _MOST_TIMED:
        return ""
    said = []
    for row in rows:
        game = next(game for game in chosen.games if game["game"] == row["game"])
        who = not chosen.question.player and row.get(MEASURES[name].role)
        own_goal = row.get("type") == "own_goal" and "(own goal)"
        parts = (
            result(row) if "result" in row else minute(row),
            who,
            own_goal,
            len(chosen.games) > 1 and meeting(game),
        )
        said.append(" ".join(part for part in parts if part))
    return f": {'; '.join(said)}" if all(said) else ""


def listed(chosen: Selection, counts: Counts) -> Told:
    games, sentences = len(chosen.games), []
    for name, count in counts.items():
        done = deeds({name: count}, games)
        if MEASURES[name].squad and not chosen.question.player:
            done = (
                f"{'started' if name == 'starts' else 'used'} {len(_tallies(chosen, {name: count}))} players"
            )
        sentences.append(f"{subject(chosen)} {done}{setting(chosen)}{_named(chosen, name, counts)}.")
    if chosen.question.whose == "own" and len(counts) == 1:
        rivals, theirs = opponents(chosen, counts)
        logged = {name: rivals.events(rivals.measure(name)) for name in theirs}
        if logged and logged[name].rows:
            done = deeds(logged, games) + narrowed(chosen.question)
            sentences.append(f"{subject(rivals)} {done}{_named(rivals, name, logged)}.")
    values = {name: count.value for name, count in counts.items()}
    return Told(values if len(chosen.question.measures) > 1 else count.value, " ".join(sentences))


def headcount(chosen: Selection, counts: Counts) -> Told:
    name, count = next(iter(counts.items()))
    players = [
        who for who in _tallies(chosen, counts) if who != _NOBODY and not who.startswith("an own goal")
    ]
    least = "At least " * (count.known < len(chosen.games) and bool(players))
    measure, one = MEASURES[name], len(players) == 1
    done = _DONE.get(name, f"{measure.verb} {measure.many}")
    whose = "against" if measure.against else "for"
    text = f"{least}{len(players)} player{'s' * (not one)} {done} {whose} {subject(chosen)}{setting(chosen)}"
    return Told(len(players), f"{text}{': ' * bool(players)}{joined(players[:_MOST_NAMED])}.")


def leader(chosen: Selection, counts: Counts) -> Told:
    tallies = {who: tally for who, tally in _tallies(chosen, counts).items() if who != _NOBODY and tally[0]}
    measures = [MEASURES[name] for name in counts]
    what, measure = joined([each.many for each in measures]), measures[0]
    whose = f"{'against' if measure.against else 'for'} {subject(chosen)}{setting(chosen)}"
    if chosen.question.whose == "both" and len(chosen.games) == 1:
        whose = f"in {chosen.games[0]['team']} v {chosen.games[0]['opponent']}{setting(chosen)}"
    if not tallies:
        return Told([], f"Nobody is logged with any {what} {whose}.")
    shares = [share for share, _ in tallies.values()]
    leaders = sorted(who for who, (share, _) in tallies.items() if share == shares[0])
    least = shares[: chosen.question.top or _RUNNERS_UP][-1]
    following = [
        f"{who} ({figure(share)})" for who, (share, _) in tallies.items() if shares[0] > share >= least
    ]
    verb = "had" if len(measures) > 1 or measure.against else measure.verb
    each = " each" * (len(leaders) > 1)
    text = f"{joined(leaders)} {verb} the most {what} ({figure(shares[0])}{each}) {whose}."
    text += f" Next: {joined(following[:_MOST_NAMED])}." * bool(following)
    return Told(leaders, text, [row for _, rows in tallies.values() for row in rows])


def best_rate(chosen: Selection, counts: Counts) -> Told:
    """Among those with enough tries for a rate to mean something."""
    name, of = chosen.question.measures
    if len(counts) < 2 or counts[name].logged != counts[of].logged:
        raise Refused(f"the library lacks the outcomes of some of the {MEASURES[of].many}")
    good, tries = (_tallies(chosen, {each: counts[each]}) for each in (name, of))
    fewest, what = _FEWEST_TRIES[of], MEASURES[of].many
    shares = {
        who: (good.get(who, (0,))[0], n) for who, (n, _) in tries.items() if n >= fewest and who != _NOBODY
    }
    if not shares:
        raise Refused(f"nobody has {fewest} {what}, which is too few to compare; ask about one player")
    ranked = sorted(shares, key=lambda who: (-shares[who][0] / shares[who][1], -shares[who][1]))
    said = [
        f"{who} {shares[who][0] / shares[who][1]:.0%} ({shares[who][0]} of {shares[who][1]})"
        for who in ranked
    ]
    among = f"Of the players with {fewest} {what} or more for {subject(chosen)}{setting(chosen)}"
    return Told(
        ranked[0], f"{among}, the best rates are: {joined(said[: chosen.question.top or _RUNNERS_UP])}."
    )
