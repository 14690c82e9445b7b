"""One match from all the sheets on it."""

from collections.abc import Sequence
from dataclasses import replace

from touchline.match.event_types import DISMISSALS
from touchline.match.facts import SIDES, other
from touchline.match.match import Score
from touchline.statistics.competitions import SOME_LEAGUE, season_of
from touchline.statistics.deeds import KINDS, Deed
from touchline.statistics.sheets import Sheet, goals_of

TOTALS: dict[str, tuple[str, frozenset[str]]] = {
    **{
        name: (name, KINDS[name])
        for name in ("shots", "corners", "fouls", "offsides", "free_kicks", "penalties")
    },
    "shots_on_target": ("shots", KINDS["shots"]),
    "yellow_cards": ("cards", frozenset({"yellow_card"})),
    "red_cards": ("cards", DISMISSALS),
}
"""Each total of a team's match, with the kind of event and the types that add up to it."""


def turned(sheet: Sheet) -> Sheet:
    """The same match with the sides changed over."""
    return replace(
        sheet,
        home=sheet.away,
        away=sheet.home,
        score=sheet.score and (sheet.score[1], sheet.score[0]),
        totals={name: (away, home) for name, (home, away) in sheet.totals.items()},
        deeds=[deed._replace(side=other(deed.side)) for deed in sheet.deeds],
        squad=[player._replace(side=other(player.side)) for player in sheet.squad],
    )


def merged(sheets: Sequence[Sheet]) -> Sheet:
    """The sheets must spell names alike. Each kind of event comes from one of them, so none is doubled."""
    sheets = sorted(sheets, key=lambda sheet: (-sheet.venue_known, -sheet.rank))
    sheets = [sheet if sheet.home == sheets[0].home else turned(sheet) for sheet in sheets]
    game = replace(sheets[0], score=_score(sheets), totals={}, deeds=[], logged=[])
    named = sorted(filter(None, (s.competition for s in sheets)), key=lambda name: name == SOME_LEAGUE)
    game.competition = next(iter(named), None)
    game.season = next(filter(None, (s.season for s in sheets)), season_of(game.date) if game.date else None)

    def vouches(sheet: Sheet, kind: str) -> bool:
        return kind in sheet.logged and sheet.score == game.score

    for sheet in reversed(sheets):
        game.totals |= sheet.totals
    for kind, types in KINDS.items():
        logs = [([deed for deed in sheet.deeds if deed.type in types], sheet) for sheet in sheets]
        if kind == "goals" and (score := game.score):
            logs = [log for log in logs if all(map(int.__le__, goals_of(log[0]), score))] or [([], game)]
        whole = [log for log in logs if vouches(log[1], kind) and not _falls_short(log[0], kind, game)]
        if whole:
            deeds, source = max(whole, key=lambda log: all(deed.player for deed in log[0]))
            game.logged += [kind, *(["assists"] if kind == "goals" and "assists" in source.logged else [])]
        else:
            deeds = max((log[0] for log in logs), key=len)
        game.deeds += deeds
    counted = {name: _total(game.deeds, name) for name, (kind, _) in TOTALS.items() if kind in game.logged}
    game.totals = counted | game.totals
    fullest = max(sheets, key=lambda sheet: ("lineups" in sheet.logged, _timed(sheet), len(sheet.squad)))
    game.squad = fullest.squad
    game.logged += ["lineups"] if "lineups" in fullest.logged else []
    return game


def _timed(sheet: Sheet) -> bool:
    return any(player.minutes for player in sheet.squad)


def _score(sheets: Sequence[Sheet]) -> Score | None:
    """A stated result outranks a count of goals. Where equals disagree, the result is unknown."""
    scored = [sheet for sheet in sheets if sheet.score]
    claims = {sheet.score for sheet in scored if sheet.stated}
    claims = claims or {sheet.score for sheet in scored if sheet.rank == scored[0].rank}
    return claims.pop() if len(claims) == 1 else None


def _total(deeds: list[Deed], name: str) -> Score:
    aimed = name == "shots_on_target"
    sides = [d.side for d in deeds if d.type in TOTALS[name][1] and (d.detail == "on_target" or not aimed)]
    return sides.count(SIDES[0]), sides.count(SIDES[1])


def _falls_short(deeds: list[Deed], kind: str, game: Sheet) -> bool:
    """Whether a stated total shows that a log lacks cards. Providers differ over the other kinds."""
    shown = {"yellow_cards": ("yellow_card", "second_yellow"), "red_cards": DISMISSALS}
    return kind == "cards" and any(
        sum(deed.side == side and deed.type in types for deed in deeds) < total
        for name, types in shown.items()
        for side, total in zip(SIDES, game.totals.get(name, ()), strict=False)
    )
