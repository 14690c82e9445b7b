import pytest

from touchline.errors import InputError
from touchline.formats.team_sheet import read_team_sheet

THREE = [(1, "Ada Brook"), (4, "Zoë O'Neil-Day"), (14, "Eve de la Frost")]


@pytest.mark.parametrize(
    "text",
    [
        "1 Ada Brook\n4 Zoë O'Neil-Day\n14 Eve de la Frost",
        "Northfield v Eastbrook\r\n14 March 2025\r\n\r\n"
        "1. Ada Brook (GK)\r\n4. Zoë O'Neil-Day (c)\r\n14.Eve de la Frost",
        "Northfield Athletic\nSaturday 14 March\nMeet 9am\n4-4-2\n"
        "#1 Ada Brook\n#4 - Zoë O'Neil-Day\n#14: Eve de la Frost\nManager: Sam Gale",
        "Ada Brook 1\nZoë O'Neil-Day (4)\n• Eve de la Frost #14\nStaff\nSam Gale",
        "No.\tName\tPosition\tBorn\n"
        "1\tAda Brook\tGK\t2001-03-04\n4\tZoë O'Neil-Day\tDefender\n14\tEve de la Frost\t",
        "Number,First name,Last name\n1,Ada,Brook\n4,Zoë,O'Neil-Day\n14,Eve,de la Frost",
        '"Name";"No"\n"Ada Brook";"1"\n"Zoë O\'Neil-Day";"4"\n"Eve de la Frost";"14.0"',
        "1 BROOK, Ada\n4 O'Neil-Day, Zoë\n14 de la Frost, Eve",
        "Northfield (4-3-3): 1 Ada Brook; 4 Zoë O'Neil-Day, 14 Eve de la Frost.",
        "*Starting XI*\n🧤 GK 1 Ada Brook\n04 Zoë O'Neil-Day CB ©\nNo. 14\xa0Eve de la Frost ⚽",
        "Goalkeepers\n1 Ada Brook\nDefenders\n4 Zoë O'Neil-Day\nForwards: 14 Eve de la Frost",
    ],
)
def test_sheets_as_people_write_them_give_the_same_players(text):
    assert [(player.number, player.name) for player in read_team_sheet(text, "home")] == THREE


def test_a_newspapers_line_up_tells_who_started():
    text = "Northfield: Brook; Dunn, F Frost (Hart 67), Gale. Subs not used: Jones, King, Lee. Booked: Dunn"
    assert {player.name: player.starter for player in read_team_sheet(text, "away")} == {
        **dict.fromkeys(("Brook", "Dunn", "F Frost", "Gale"), True),
        **dict.fromkeys(("Hart", "Jones", "King", "Lee"), False),
    }


def test_positions_are_kept_and_nobody_starts_without_a_sign_of_it():
    players = read_team_sheet("1 Ada Brook (gk)\n5\tBack\tLeft Wing-Back\nST 9 Cleo Coach", "home")
    assert [(p.name, p.position, p.starter) for p in players] == [
        ("Ada Brook", "GK", None), ("Back", "Left Wing-Back", None), ("Cleo Coach", "ST", None),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "cause"),
    [("\n 12 \n", "no player"), ("1 Ada Brook\n1 Gia Hart", "both wear 1"), ("(" * 30_000, "at most")],
)
def test_what_is_no_team_sheet_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_team_sheet(text, "home")
