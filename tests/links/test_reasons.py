import pytest

from matches import narrated


def links_of(analyser, script):
    return [link.why for link in narrated(analyser, script).entries[-1].links]


@pytest.mark.parametrize(
    ("earlier", "now", "expected"),
    [
        ("shot home Okafor", "shot home Okafor", "The same player: shot, Okafor"),
        ("shot home Hart assist=Diaz", "goal home Okafor assist=Diaz", "The same provider: shot, Hart"),
        ("goal away 9", "goal home 9", "The goal that this one answers: goal, the number 9"),
        ("corner away", "corner away", "The same team's last one: corner, Eastbrook"),
    ],
)
def test_a_reason_names_what_two_events_share(analyser, earlier, now, expected):
    assert links_of(analyser, f"1 10:00 {earlier}\n1 14:00 {now}") == [f"{expected}, four minutes earlier"]


@pytest.mark.parametrize(
    ("earlier", "now"),
    [("shot away 9", "goal home 9"), ("corner away", "corner home"), ("offside home Hart", "foul home Lind")],
)
def test_events_that_share_nothing_are_not_linked(analyser, earlier, now):
    assert links_of(analyser, f"1 10:00 {earlier}\n1 14:00 {now}") == []


@pytest.mark.parametrize(
    ("cause", "now", "first"),
    [
        ("9:56 cross home Lind", "goal home Okafor assist=Lind", "The assist: cross, Lind"),
        ("9:30 corner home", "goal home Okafor", "The set piece that led to it: corner, Northfield"),
        ("9:57 shot home Lind outcome=saved", "goal home Okafor", "The rebound came from: shot, Lind"),
        (
            "8:40 foul away Marsh reason=handball",
            "goal home Okafor set_piece=penalty",
            "The offence: handball",
        ),
        ("9:30 foul home Okafor", "yellow_card home Okafor", "The offence: foul, Okafor"),
    ],
)
def test_the_cause_comes_before_any_echo(analyser, cause, now, first):
    echoes = "1 2:00 goal home Okafor\n1 3:00 foul home Okafor"
    found = links_of(analyser, f"{echoes}\n1 {cause}\n1 10:00 {now}")
    assert found[0].startswith(first) and len(found) > 1
