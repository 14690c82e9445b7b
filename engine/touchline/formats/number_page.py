"""What the match page, `touchline numbers` and the HTML report show of a match's numbers."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from touchline.formats.charts import Chart, Ink, shot_map, xg_race
from touchline.formats.listings import title
from touchline.languages import language_file
from touchline.match.facts import SIDES, Side
from touchline.match.number_tables import PlayerRow, TeamRow, tables
from touchline.match.report import Report


class Panel(NamedTuple):
    heading: str
    chart: Chart
    key: str


class NumberPage:
    def __init__(self, report: Report, language: str = "en") -> None:
        self.words, self.tables = language_file("numbers", language), tables(report)
        self.teams: dict[Side, str] = {side: report.match.team(side) or self.words[side] for side in SIDES}
        self.titles = {}
        for shot in self.tables.shots:
            entry = report.by_id[shot.event]
            clock = entry.moment.clock and report.match.periods.display(entry.moment.clock)
            xg = shot.xg is not None and f"xG {shot.xg:.2f}"
            self.titles[shot.event] = " · ".join(part for part in (clock, title(entry, report), xg) if part)

    def label(self, row: TeamRow) -> str:
        return str(self.words["rows"][row.name]) + " *" * row.partial

    def squad(self, side: Side) -> list[PlayerRow]:
        return [row for row in self.tables.players if row.side == side]

    def panels(self, ink: Ink) -> Iterator[Panel]:
        words, shots = self.words, self.tables.shots
        if chart := shot_map(self.tables, ink, self.titles):
            key = words["shot_key" if any(shot.xg for shot in shots) else "plain_shot_key"]
            unplaced = len(shots) - len(chart.marks)
            yield Panel(
                words["shot_map"], chart, key + f" {words['unplaced'].format(unplaced)}" * bool(unplaced)
            )
        if chart := xg_race(self.tables, ink, self.titles):
            yield Panel(words["xg_race"], chart, "")

    def as_text(self) -> str:
        rows = [["", *self.teams.values()]]
        rows += [[self.label(row), str(row.home), str(row.away)] for row in self.tables.teams]
        blocks, columns = [_aligned(rows)], self.tables.columns
        for side in (side for side in SIDES if self.squad(side)):
            rows = [[self.teams[side], *(self.words["columns"][name] for name in columns)]]
            rows += [[p.name, *(str(p.figures.get(name, "-")) for name in columns)] for p in self.squad(side)]
            blocks.append(_aligned(rows))
        return "\n\n".join(blocks + [self.words["partial"]] * self.tables.partial)

    def as_json(self) -> dict[str, Any]:
        return {
            "home": self.teams["home"],
            "away": self.teams["away"],
            "numbers": {row.name: [row.home.value, row.away.value] for row in self.tables.teams},
            "partial_numbers": [row.name for row in self.tables.teams if row.partial],
            "players": [
                {
                    "team": row.side,
                    "player": row.name,
                    **{n: figure.value for n, figure in row.figures.items()},
                }
                for row in self.tables.players
            ],
            "shots": [vars(shot) for shot in self.tables.shots],
        }


def _aligned(rows: list[list[str]]) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join((row[0].ljust(first), *map(str.rjust, row[1:], widths))) for row in rows)
