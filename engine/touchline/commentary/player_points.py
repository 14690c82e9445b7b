"""What a table of players adds to an event."""

from collections.abc import Iterator

from touchline.commentary.points import TELLING, Point
from touchline.commentary.situation import Situation
from touchline.languages.en.phrases import spoken_position
from touchline.match.facts import Side
from touchline.match.state import Moment
from touchline.statistics.answers import age, only, person
from touchline.statistics.ledger import Fixture
from touchline.statistics.views import Statistics

_TALL_CM, _YOUNG, _VETERAN = 190, 19, 35


def player_points(
    statistics: Statistics, fixture: Fixture, state: Situation, now: Moment, side: Side
) -> Iterator[Point]:
    if not (player := now.player):
        return
    query, rows = person(statistics, player, [fixture.teams[side]])
    born, height = only(rows, "born"), only(rows, "height_cm")
    country, position = only(rows, "nationality"), only(rows, "position")
    years, named = born and age(str(born), fixture.date), {"player": state.name(player)}
    if now.facts.get("body_part") == "head" and height and int(height) >= _TALL_CM:
        yield Point("tall", (side, player), named | {"height": str(height)}, query=str(query))
    if years:
        role = spoken_position(str(position or "")) or "player"
        profile = f"{'an' if str(years) in ('11', '18') else 'a'} {years}-year-old {role}"
        telling = now.type == "goal" and not _YOUNG < int(years) < _VETERAN
        slots = named | {"profile": profile + (f" ({country})" if country else "")}
        yield Point(
            "profile", (side, player), slots, query=str(query), weight=TELLING + 10 if telling else None
        )
