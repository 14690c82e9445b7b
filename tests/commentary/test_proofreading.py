"""A stored line changes only when a fact that it states changes."""

from dataclasses import replace

import pytest

from matches import FIXTURE, events_of, report_of
from touchline.commentary.composer import Composer
from touchline.languages import language_file
from touchline.links.retriever import LinkRanker
from touchline.match.clock import Clock
from touchline.match.facts import Fact
from touchline.match.lines import Commentary, Sentence, Stamp
from touchline.match.report import build_report
from touchline.runtime.generator import Generator

SCRIPT = """
    1 00:00 kickoff home
    1 03:00 goal away Marsh
    1 12:00 shot home Okafor outcome=saved
    1 20:00 corner home
    1 30:00 goal home Okafor
    1 35:00 yellow_card away Hart
    1 46:00 period_end
    2 05:00 foul away Hart
    2 20:00 corner home
    2 43:00 goal home Okafor
    2 47:00 period_end"""


class Stored:
    def __init__(self, library, analyser, script=SCRIPT):
        self.library, self.analyser, self.match = library, analyser, library.save_match(FIXTURE)
        self.add(script)

    def add(self, script, **fields):
        self.library.save_events(self.match.id, [replace(e, id=0, **fields) for e in events_of(script)])

    def event(self, period, minute):
        return next(e for e in self.library.events(self.match.id) if e.at == Clock(period, minute * 60_000))

    def save(self, event):
        self.library.save_events(self.match.id, [event])

    def write(self, style="broadcast"):
        report = self.analyser.write(self.library, self.match.id, style=style).report
        self.article = report.article
        return {(e.event.at.period, e.event.at.ms // 60_000): e.commentary for e in report.entries}


@pytest.fixture
def stored(library, analyser):
    return Stored(library, analyser)


def changed(before, after):
    return {at for at in before if at in after and before[at] != after[at]}


def test_other_events_leave_a_line_alone(stored):
    before = stored.write()
    stored.add("1 19:00 corner home\n1 11:00 shot home Okafor outcome=saved\n2 04:00 foul away Hart")
    stored.library.delete_events([stored.event(1, 12).id])
    assert not changed(before, stored.write())


def test_what_is_read_from_video_leaves_a_line_alone_until_it_is_rewritten(stored):
    before = stored.write()
    goal = stored.event(1, 3)
    stored.save(replace(goal, facts=(*goal.facts, Fact("zone", "close_range", "scoreboard", 0.99))))
    assert stored.write() == before
    stored.save(replace(stored.event(1, 20), edited_line="Mine."))
    stored.library.forget_lines(stored.match.id)
    after = stored.write()
    assert "close" in after[1, 3] and after[1, 20] == "Mine."


def test_new_weights_and_new_wordings_leave_a_line_alone(stored, monkeypatch):
    before, article = stored.write(), stored.article
    monkeypatch.setattr(Generator, "write", lambda *_: pytest.fail("a line was written again"))
    reworded = {topic: ["Other words."] for name in ("remarks", "report") for topic in language_file(name)}
    monkeypatch.setattr("touchline.commentary.points.wordings", lambda _: reworded)
    assert (stored.write(), stored.article) == (before, article)


def test_a_line_changes_with_a_fact_that_it_states(stored):
    before = stored.write()
    stored.save(stored.event(1, 30).with_facts(player="Lind"))
    after = stored.write()
    assert changed(before, after) == {(1, 30), (1, 46), (2, 43), (2, 47)}
    assert "second" not in after[2, 43] and "Lind" in after[2, 47] and "Lind" in str(stored.article)
    stored.library.delete_events([stored.event(1, 3).id, stored.event(1, 35).id])
    last = stored.write()
    assert "2-0" in last[2, 43] and "behind" not in last[2, 47]
    assert last[2, 5] != after[2, 5] and after[2, 5].startswith(last[2, 5])  # Only the booking goes.


def test_an_accepted_goal_gains_its_score(stored):
    stored.add("1 40:00 goal away Marsh", status="suggested")
    assert "1-2" not in stored.write()[1, 40]
    stored.save(replace(stored.event(1, 40), status="confirmed"))
    assert "1-2" in stored.write()[1, 40]


def test_a_trimmed_clip_or_a_seen_place_does_not_flag_an_edited_line():
    (before,) = report_of("1 10:00 shot home Okafor").entries
    seen = replace(before.event, facts=(*before.event.facts, Fact("zone", "box", "vision", 0.99)))
    for event, same in ((seen.with_facts(clip="-900,900"), True), (seen.with_facts(zone="box"), False)):
        assert (build_report(FIXTURE, [event], {}).entries[0].basis == before.basis) == same


def test_a_change_of_style_keeps_the_descriptions(stored):
    brief, broadcast = stored.write("brief"), stored.write()
    assert all(brief[at] in broadcast[at] for at in brief) and brief != broadcast
    assert stored.write("brief") == brief


def remark(topic, text, events=(), **facts):
    return Sentence(text, (("point", topic), *facts.items()), events, "", topic)


def test_lines_of_the_first_release_hold_while_they_are_true(library, analyser):
    stored = Stored(library, analyser, "1 03:00 goal away Marsh\n1 20:00 corner home\n1 30:00 corner home")
    goal, corner = stored.event(1, 3), stored.event(1, 20)
    old = {
        "description": Sentence(
            "Old corner.", (("type", "corner"), ("team", "Northfield")), (), "old corner."
        ),
        "stamp": Stamp(style="broadcast"),
    }
    lines = {
        corner.id: remark("narrow_lead", "Eastbrook lead.", (goal.id,), team="Eastbrook"),
        stored.event(1, 30).id: remark(
            "team_earlier", "One before.", (corner.id,), when="ten minutes earlier"
        ),
    }
    library.save_lines(
        stored.match.id, {id_: Commentary(remarks=(said,), **old) for id_, said in lines.items()}
    )
    before = stored.write()
    assert (before[1, 20], before[1, 30]) == ("Old corner. Eastbrook lead.", "Old corner. One before.")
    stored.save(goal.with_facts(team="home"))
    assert changed(before, stored.write()) == {(1, 3), (1, 20)}
    stored.save(replace(corner, at=Clock(1, 25 * 60_000)))
    assert stored.write()[1, 30] == "Old corner."
    stored.save(stored.event(1, 30).with_facts(player="Lind"))
    assert "Lind" in stored.write()[1, 30]


def test_one_tag_costs_one_sentence_and_one_ranking(library, analyser, monkeypatch):
    shots = "\n".join(f"1 {minute}:00 shot home Okafor" for minute in range(1, 40))
    stored = Stored(library, analyser, shots)
    stored.add("\n".join(f"2 {n // 60}:{n % 60:02} pass away Marsh" for n in range(600)), narrated=False)
    stored.write()
    work = []
    for owner, name in ((Composer, "wordings"), (LinkRanker, "rank")):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args, real=real, name=name: work.append(name) or real(*args))
    stored.add("1 20:30 shot home Okafor")
    stored.write()
    assert sorted(work) == ["rank", "wordings"]
