import pytest

from matches import report_of
from touchline.links.reasons import reason


@pytest.mark.parametrize(
    ("earlier", "now", "expected"),
    [
        ("shot home Okafor", "goal home Okafor", "Same player: shot, Okafor"),
        ("shot home Hart assist=Diaz", "goal home Okafor assist=Diaz", "Also involves Diaz: shot, Hart"),
        ("shot home Hart", "goal home Okafor", "Same team: shot, Hart"),
        ("shot away 9", "goal home 9", "The other team: shot, the number 9"),
        ("corner away", "corner home", "Same kind: corner, Eastbrook"),
    ],
)
def test_a_reason_names_what_two_events_share(earlier, now, expected):
    report = report_of(f"1 10:00 {earlier}\n1 14:00 {now}")
    first, second = (entry.moment for entry in report.entries)
    assert reason(second, first, report.match) == f"{expected}, four minutes earlier"
