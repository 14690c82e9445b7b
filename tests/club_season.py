"""Four matches of one club, tagged as its analyst would."""

from seasons import add_match
from touchline.match.lineups import Player

STARTERS = ("Ada Okafor", "Lind", "Marsh", "Novak", "Reyes")
MATCHES = [
    ("2026-08-15", "Northfield", "Eastbrook", """
        1 09:30 corner home Lind
        1 09:35 goal home Okafor assist=Lind body_part=head xg=0.2 location=99,34
        1 20:00 shot away Dunn outcome=saved body_part=left_foot xg=0.1 location=85,30
        1 20:01 save home Reyes
        1 29:30 foul home Lind opponent=Dunn
        1 29:40 yellow_card home Lind
        2 15:00 substitution home player_on=Vale player_off=Marsh
        2 19:30 goal home Okafor set_piece=penalty body_part=right_foot xg=0.76 location=94,34
        2 30:00 pass home Lind outcome=complete
        2 31:00 pass home Lind
        2 32:00 pass home Novak outcome=complete
        2 33:00 pass away Dunn outcome=complete"""),
    ("2026-08-22", "Southgate", "Northfield", """
        1 11:00 shot away Marsh outcome=woodwork body_part=right_foot xg=0.3 location=96,30
        1 39:25 corner home Bell
        1 39:30 goal home Cole assist=Bell body_part=head xg=0.15 location=100,36
        2 10:00 foul home Bell opponent=Okafor
        2 24:55 foul away Novak opponent=Cole
        2 25:00 red_card away Novak
        2 30:00 pass away Lind outcome=complete"""),
    ("2026-09-05", "Northfield", "Westham", """
        1 04:30 goal home Lind assist=Okafor body_part=left_foot xg=0.05 location=80,34
        1 14:30 goal away Ames body_part=right_foot xg=0.4 location=97,34
        1 22:00 offside home Okafor
        1 33:00 tackle home Novak
        2 39:30 own_goal away Moss
        2 42:00 pass home Lind outcome=complete"""),
    ("2026-09-12", "Eastbrook", "Northfield", """
        1 24:30 goal home Dunn body_part=left_foot xg=0.3 location=95,30
        1 35:00 yellow_card home Hart
        1 40:00 corner away Lind
        2 00:00 substitution away player_on=Vale player_off=Lind
        2 12:00 yellow_card away Marsh
        2 20:00 shot away Vale outcome=off_target body_part=right_foot xg=0.1 location=86,40
        2 30:00 pass away Novak outcome=complete
        2 46:00 goal away Okafor assist=Vale body_part=right_foot xg=0.5 location=98,33"""),
]  # fmt: skip
_COMPLETE = frozenset({"goal", "shot", "corner", "foul", "offside", "substitution", "pass", "save"})


def add_club_season(library):
    for date, home, away, script in MATCHES:
        side = "home" if home == "Northfield" else "away"
        squad = (
            *(Player(side, name, starter=True) for name in STARTERS),
            Player(side, "Kit Vale", starter=False),
        )
        script = f"1 00:00 kickoff home\n1 47:00 period_end{script}\n2 49:00 period_end"
        add_match(library, date, home, away, script, squad=squad, complete_types=_COMPLETE, team_size=5)
