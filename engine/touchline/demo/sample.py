"""The sample match. Its teams and players are invented."""

from touchline.demo.script import Script, scripted
from touchline.match.clock import MINUTE, SECOND, Periods
from touchline.match.facts import Side
from touchline.match.lineups import Player
from touchline.match.match import Match

_SHIRTS = (1, 2, 5, 4, 3, 8, 6, 10, 7, 9, 11, 14, 17)
_POSITIONS = ("Goalkeeper", *["Defender"] * 4, *["Midfielder"] * 3, *["Forward"] * 3, "Midfielder", "Forward")


def _squad(side: Side, names: str) -> tuple[Player, ...]:
    rows = zip(names.split(", "), _SHIRTS, _POSITIONS, strict=True)
    return tuple(Player(side, *row, starter=index < 11) for index, row in enumerate(rows))


_HOME = _squad(
    "home",
    "Ansel Roake, Idris Fenwold, Bram Ostrey, Kofi Lindane, Remy Calloch, Jonah Tesselby, Marek Dunmoor, "
    "Luca Ferrand, Sami Okandje, Teo Varrow, Emil Sandry, Owen Pellick, Nico Adeyle",
)
_AWAY = _squad(
    "away",
    "Pavel Hartune, Callum Ives, Dario Brannock, Yusuf Keldar, Anton Merrow, Felix Quill, Rafa Monteval, "
    "Joss Ambery, Ilan Torvik, Mateo Rusk, Kai Westerby, Hugo Larne, Aron Selwick",
)

_EVENTS = (
    scripted(1, 0, "kickoff", team="home"),
    scripted(1, 16, "shot", team="home", player="Teo Varrow", body_part="left_foot", zone="edge_of_box",
             outcome="saved", keeper="Pavel Hartune", stop="great", restart="corner"),
    scripted(1, 30, "corner", team="home", player="Luca Ferrand", delivery="box", outcome="cleared"),
    scripted(1, 44, "shot", team="home", player="Teo Varrow", assist="Sami Okandje", build_up="cross",
             body_part="head", outcome="off_target", placement="over", margin="narrow"),
    scripted(1, 59, "foul", team="away", player="Dario Brannock", opponent="Teo Varrow", reason="trip"),
    scripted(1, 72, "yellow_card", team="away", player="Dario Brannock", reason="dissent"),
    scripted(1, 87, "goal", team="home", player="Teo Varrow", assist="Luca Ferrand", build_up="through_ball",
             body_part="right_foot", zone="box", placement="bottom_left"),
    scripted(1, 104, "goal", team="away", player="Mateo Rusk", assist="Joss Ambery", zone="outside_box",
             placement="top_right"),
    scripted(1, 120, "period_end"),
    scripted(2, 0, "kickoff", team="away"),
    scripted(2, 15, "offside", team="away", player="Kai Westerby"),
    scripted(2, 29, "shot", team="away", player="Mateo Rusk", zone="box", outcome="woodwork",
             placement="left_post"),
    scripted(2, 44, "foul", team="away", player="Dario Brannock", opponent="Sami Okandje"),
    scripted(2, 58, "substitution", team="home", player_on="Nico Adeyle", player_off="Emil Sandry"),
    scripted(2, 73, "shot", team="home", player="Luca Ferrand", zone="outside_box", outcome="blocked",
             opponent="Yusuf Keldar", restart="corner"),
    scripted(2, 87, "corner", team="home", player="Luca Ferrand", delivery="short"),
    scripted(2, 102, "goal", team="home", player="Nico Adeyle", assist="Sami Okandje", build_up="cross",
             body_part="head", zone="close_range"),
    scripted(2, 120, "period_end"),
)  # fmt: skip

LEFT_BARE = (_EVENTS[3], _EVENTS[11])
"""These are only marked, so that the analysis must tell from the video what they are."""

SAMPLE = Script(
    Match(
        home="Kestrel Bay",
        away="Oakmere",
        periods=Periods(half_ms=2 * MINUTE),
        kickoffs={1: 2 * SECOND, 2: 134 * SECOND},
        squad=_HOME + _AWAY,
        colours={"home": "#d8372f", "away": "#2f6fe0"},
    ),
    _EVENTS,
    duration_ms=264 * SECOND,
)
