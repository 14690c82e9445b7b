"""What a table of players adds to a goal."""

from collections.abc import Iterator

from touchline.commentary.points import Point
from touchline.languages.slots import Number
from touchline.match.facts import Side
from touchline.match.state import Moment
from touchline.statistics.answers import age, only, person
from touchline.statistics.ledger import Fixture
from touchline.statistics.views import Statistics

_TALL_CM, _YOUNG, _VETERAN = 190, 19, 35


def player_points(statistics: Statistics, fixture: Fixture, now: Moment, side: Side) -> Iterator[Point]:
    if now.type != "goal" or not now.scores or not (player := now.player):
        return
    query, rows = person(statistics, player, [fixture.teams[side]])
    born, height = only(rows, "born"), only(rows, "height_cm")
    if now.facts.get("body_part") == "head" and height and int(height) >= _TALL_CM:
        yield Point(
            "tall", {"player": player, "height": Number(int(height))}, (), 56, (side, player), str(query)
        )
    if born and (years := int(age(str(born), fixture.date) or 0)) and not _YOUNG < years < _VETERAN:
        topic = "young_scorer" if years <= _YOUNG else "veteran_scorer"
        yield Point(topic, {"player": player, "age": Number(years)}, (), 60, (side, player), str(query))
