"""Answers about matches: scores, runs of results, and the first, last or best occasion."""

from itertools import groupby

from touchline.statistics.limits import LIMITS
from touchline.statistics.phrases import (
    VENUES,
    Counts,
    Told,
    dated,
    deeds,
    figure,
    joined,
    matches,
    meeting,
    minute,
    narrowed,
    result,
    scope,
    setting,
    subject,
)
from touchline.statistics.queries import Selection
from touchline.statistics.questions import MEASURES, Refused
from touchline.statistics.views import Row

_MOST_TOLD, _MOST_LETTERS = 3, 10
_RUNS = {
    "wins": "winning run", "losses": "losing run", "draws": "run of draws", "unbeaten": "unbeaten run",
    "winless": "run without a win", "clean_sheets": "run of clean sheets", "blanks": "run without scoring",
}  # fmt: skip


def _score(game: Row) -> str:
    return f"{game['goals_for']}-{game['goals_against']}"


def _outcome(chosen: Selection, game: Row) -> str:
    team, rival, venue = game["team"], game["opponent"], VENUES.get(game["venue"])
    where = f"{f' {venue}' if venue else ''}{dated(game)}"
    if not game["result"]:
        return f"{team} played {rival}{where}, and the result is not known."
    told = {"W": "beat {} {}", "D": "drew {1} with {0}", "L": "lost {1} to {0}"}[game["result"]]
    kicks = chosen.but(games=(game["game"],), whose="both").events(MEASURES["shootouts"]).rows
    kicks.sort(key=lambda row: -row["times"])
    shootout = (
        f" {kicks[0]['team']} won {kicks[0]['times']}-{kicks[1]['times']} on penalties." if kicks else ""
    )
    return f"{team} {told.format(rival, _score(game))}{where}.{shootout}"


def results(chosen: Selection, counts: Counts) -> Told:
    games = chosen.games
    if len(games) <= _MOST_TOLD and games:
        return Told(list(map(result, games)), " ".join(_outcome(chosen, game) for game in games))
    if chosen.question.last or chosen.question.first:  # The scope says how many were played.
        counts = {name: count for name, count in counts.items() if name != "played"} or counts
    text = f"{subject(chosen)} {deeds(counts, len(games))}{setting(chosen)}."
    if len(games) <= _MOST_LETTERS and all(game["date"] and game["result"] for game in games):
        text += f" Oldest first: {' '.join(game['result'] for game in games)}."
    return Told(list(map(result, games)), text)


def half_time(chosen: Selection, counts: Counts) -> Told:
    first_half = chosen.but(limits=(LIMITS["first_half"],))
    own, rival = first_half.count("goals"), first_half.count("goals_against")
    games = [game for game in chosen.games if game["game"] in own.exact & rival.exact]
    if not games or (len(games) < len(chosen.games) and len(chosen.games) <= _MOST_TOLD):
        raise Refused(f"the library lacks the times of goals of {subject(chosen)}{setting(chosen)}")
    scores = [f"{own.by_game.get(game['game'], 0)}-{rival.by_game.get(game['game'], 0)}" for game in games]
    said = [f"{g['team']} {score} {g['opponent']}{dated(g)}" for g, score in zip(games, scores, strict=True)]
    return Told(scores, f"At half-time it was {joined(said)}.", own.rows + rival.rows)


def best(chosen: Selection, counts: Counts) -> Told:
    name, count = next(iter(counts.items()))
    measure, most = MEASURES[name], round(max(count.by_game.values(), default=0), 2)
    if measure.one == "match" or name in ("clean_sheets", "points"):
        raise Refused(f"{measure.many} cannot be ranked that way")
    if not most:
        what = measure.one.split()[-1] if name.endswith("_margin") else measure.many
        return Told(None, f"The library holds no {what} of {subject(chosen)}{setting(chosen)}.")
    games = [game for game in chosen.games if round(count.by_game.get(game["game"], 0), 2) == most]
    rows = [row for row in count.rows if any(row["game"] == game["game"] for game in games)]
    among = setting(chosen) if len(chosen.games) > 1 else narrowed(chosen.question)
    if name.endswith("_margin"):
        said = joined([f"{_score(game)} {meeting(game)}" for game in games])
        return Told(
            list(map(result, games)), f"The {measure.one} of {subject(chosen)}{among} was {said}.", rows
        )
    text = f"The most {measure.many} that {subject(chosen)} {measure.verb or 'had'} in one match{among}"
    return Told(most, f"{text} was {figure(most)}, {joined(list(map(meeting, games)))}.", rows)


def occasion(chosen: Selection, counts: Counts) -> Told:
    question, (name, count) = chosen.question, next(iter(counts.items()))
    measure, (word, end) = chosen.measure(name), ("first", 0) if question.form == "earliest" else ("last", -1)
    if question.whose == "both" and len(chosen.games) > 1:
        if len(chosen.games) > _MOST_TOLD:
            raise Refused(f"that could be any of {matches(len(chosen.games))}; say which")
        meetings = [chosen.but(games=(game["game"],)) for game in chosen.games]
        each = [occasion(one, {name: one.events(measure)}) for one in meetings]
        rows = [row for told in each for row in told.rows or ()]
        return Told([told.value for told in each], " ".join(told.text for told in each), rows)
    if not (games := [game for game in chosen.games if count.by_game.get(game["game"])]):
        return Told(None, f"{subject(chosen)} {deeds(counts, len(chosen.games))}{setting(chosen)}.")
    game = games[end]
    one = chosen.but(games=(game["game"],))
    logged = one.events(measure) if measure.events else None
    rows = logged.rows if logged and logged.value == count.by_game[game["game"]] else []
    if question.whose == "both" and measure.column == "goals_for" and not count.known:
        rows = []  # A goal is missing from the log, and it may be the one.
    among = scope(question, chosen.games) if len(chosen.games) > 1 else ""
    whose = "" if question.whose == "both" else f" that {subject(chosen)} {measure.verb}"
    text = f"The {word} {measure.one}{whose}{narrowed(question)}{among}"
    if question.whose == "both":
        text += f" between {game['team']} and {game['opponent']}{dated(game)} was"
    else:
        text += f" was {meeting(game)}" + (f" ({_score(game)})" if game["result"] else "")
    if not (rows and all(row["minute"] for row in rows)):
        if question.whose == "both":
            raise Refused(f"the library lacks the times of the {measure.many}{scope(question, [game])}")
        return Told(game["date"], f"{text}.", [row for row in count.rows if row["game"] == game["game"]])
    row = rows[end]
    if question.player:
        return Told(game["date"], f"{text}, at {minute(row)}.", [row])
    who = f"{row[measure.role or 'player'] or 'a player'} of {row['team']}"
    kind = "an own goal by" if row["type"] == "own_goal" else "by"
    return Told(
        game["date"], f"{text}{',' * (question.whose != 'both')} {kind} {who} at {minute(row)}.", [row]
    )


def run(chosen: Selection, counts: Counts) -> Told:
    name, count = next(iter(counts.items()))
    if count.known < len(chosen.games):
        raise Refused(f"the results are known for only {count.known} of {matches(len(chosen.games))}")
    spells = [
        len(list(games)) * held for held, games in groupby(count.by_game[g["game"]] for g in chosen.games)
    ]
    now, longest = int(spells[-1]), int(max(spells))
    text = f"The {_RUNS[name]} of {subject(chosen)}{setting(chosen)} stands at {matches(now)}"
    return Told({"current": now, "longest": longest}, f"{text}, and the longest was {matches(longest)}.")
