import random
import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from matches import FIXTURE, events_of, narrated
from touchline.commentary.composer import Commission, GrammarComposer
from touchline.languages.brief import Brief
from touchline.languages.en.live_text import sentences
from touchline.match.event_types import EVENT_TYPES
from touchline.match.facts import Fact
from touchline.runtime.generator import Generator

PLAYERS = {"home": ["Okafor", "Lindqvist", "Abara"], "away": ["Marsh", "Roux", "Quill"]}


def whole_match(seed, count=80):
    chance = random.Random(seed)
    kinds = (
        ["corner"] * 4 + ["foul"] * 5 + ["shot"] * 5 + ["throw_in", "offside", "free_kick", "goal", "cross"]
    )
    sides = [chance.choice(list(PLAYERS)) for _ in range(count)]
    return "\n".join(
        f"{1 + n // 40} {n % 40}:30 {chance.choice(kinds)} {side} {chance.choice(PLAYERS[side])}"
        for n, side in enumerate(sides)
    )


def stored(library, analyser, script):
    match = library.save_match(FIXTURE)
    library.save_events(match.id, [replace(event, id=0) for event in events_of(script)])
    return analyser.analyse(library, match.id).report


@pytest.mark.parametrize("who", ["", "home", "home Okafor", "- Okafor"])
def test_every_type_gets_a_generated_line_however_little_is_known(analyser, who):
    # Each in a match of its own, as nobody is sent off twice and plays on.
    for kind in EVENT_TYPES:
        entry = narrated(analyser, f"1 5:00 {kind} {who}").entries[0]
        assert "[" not in entry.commentary
        assert not entry.generated.description.wording.startswith("[TYPE]"), "the last resort"
        assert not re.search(r"\b(he|his|him|she|her)\b", entry.commentary, re.I)
        if "Okafor" in who and kind not in ("possession", "period_end", "added_time"):
            assert "Okafor" in entry.description


def test_a_full_brief_is_stated_in_full(analyser):
    facts = "assist=Abara build_up=cross body_part=head zone=close_range placement=top_left"
    text = narrated(analyser, f"1 5:00 goal away Marsh {facts}").entries[0].description
    assert all(word in text for word in ("Marsh", "Abara", "cross", "head", "close", "top left", "0-1"))


def test_no_score_is_stated_when_the_log_cannot_give_it(analyser):
    report = narrated(analyser, "1 5:00 goal home Okafor\n1 46:00 period_end", result=(2, 2))
    assert not any(re.search(r"\d-\d|lead|open|level", entry.commentary) for entry in report.entries)


def test_a_note_is_added_as_the_user_wrote_it(library, analyser):
    match = library.save_match(FIXTURE)
    library.save_events(
        match.id, [events_of("1 5:00 corner home")[0].with_facts(note="near-post routine <B> [x]")]
    )
    assert (
        analyser.analyse(library, match.id)
        .report.entries[0]
        .description.endswith(" Near-post routine <B> [x].")
    )


def test_a_bare_mark_tells_of_the_play_and_never_of_the_camera(analyser):
    text = narrated(analyser, "1 5:00 - home zone=left_wing in_box=5 view=close").entries[0].description
    assert re.fullmatch(r"Northfield (attack|come forward) down the left, with five in the box.", text)


@pytest.mark.parametrize("code", ["PT3_high", "BAGGED", "DEF_3", "Gk_dist", "HiPress"])
def test_a_clubs_code_gets_no_line(analyser, code):
    assert narrated(analyser, f"1 5:00 {code} home Okafor").entries[0].commentary is None


def test_an_own_type_in_words_is_named(analyser):
    line = narrated(analyser, "1 5:00 pressing_trap home Okafor").entries[0].commentary
    assert re.fullmatch(r"Pressing trap( by|:) Northfield's Okafor\.", line)


def test_wording_varies_and_links_point_backwards(analyser):
    entries = narrated(analyser, whole_match(1)).entries
    wordings = [
        part.wording
        for entry in entries
        for part in (entry.generated.description, entry.generated.context)
        if part
    ]
    uses = Counter(sentence for wording in wordings for sentence in sentences(wording))
    assert max(uses.values()) <= 0.05 * uses.total()
    for kind in {entry.moment.type for entry in entries}:
        told = [entry.generated.description.wording for entry in entries if entry.moment.type == kind]
        assert all(first != second for first, second in pairwise(told))
    assert all(link.why and link.event < entry.event.id for entry in entries for link in entry.links)
    assert 2 <= max(len(entry.links) for entry in entries) <= 5


def test_later_events_never_change_an_earlier_line(analyser):
    script = whole_match(2).splitlines()
    early, whole = (narrated(analyser, "\n".join(lines)).entries for lines in (script[:30], script))
    assert [entry.generated for entry in early] == [entry.generated for entry in whole[:30]]


def test_an_edit_changes_only_the_lines_that_it_affects(library, analyser):
    before = stored(library, analyser, whole_match(3))
    shot = next(entry.event for entry in before.entries[20:] if entry.event.type == "shot")
    library.save_events(before.match.id, [shot.with_facts(body_part="head")])
    after = analyser.analyse(library, before.match.id).report
    changed = [
        new
        for old, new in zip(before.entries, after.entries, strict=True)
        if old.commentary != new.commentary
    ]
    assert [entry.event.id for entry in changed] == [shot.id]
    assert "head" in changed[0].description


def test_the_user_can_reword_edit_pin_and_unlink(library, analyser):
    before = stored(library, analyser, whole_match(4, 12))
    first, reworded, edited, last = (before.entries[index] for index in (0, 1, 2, -1))
    library.save_events(
        before.match.id,
        [
            replace(reworded.event, variant=1),
            replace(edited.event, edited_line="Mine.", edited_basis=edited.basis).with_facts(player="Other"),
            replace(last.event, pinned_links=(first.event.id,), removed_links=(last.links[0].event,)),
        ],
    )
    after = analyser.analyse(library, before.match.id).report.entries
    assert after[1].description != reworded.description
    assert (after[2].commentary, after[2].outdated) == ("Mine.", True)
    assert after[-1].links[0].event == first.event.id
    assert last.links[0].event not in [link.event for link in after[-1].links]


def test_enriching_keeps_imported_text_with_a_true_score_and_adds_what_was_seen(library, analyser):
    match = library.save_match(FIXTURE)
    facts = tuple(
        Fact(*pair, "feed") for pair in (("type", "goal"), ("team", "away"), ("seen", "celebration"))
    )
    text = "Goal! Tia Marsh (Eastbrook) pokes it through a forest of legs. It's 0:0."
    library.save_events(match.id, [replace(events_of("1 5:00")[0], id=0, facts=facts, text=text)])
    line = analyser.analyse(library, match.id, enrich=True).report.entries[0].description
    assert line.startswith(text.replace("0:0", "0-1"))
    assert "celebrat" in line


def test_the_grammar_words_what_the_describer_cannot(analyser, monkeypatch):
    monkeypatch.setattr(Generator, "write", lambda self, draws: ["nonsense"] * len(draws))
    text = narrated(analyser, "1 5:00 shot away Marsh body_part=head outcome=saved").entries[0].description
    assert "Marsh" in text and "head" in text and not text.startswith("Shot:")


def test_a_goal_that_follows_its_build_up_is_not_cried_again():
    slots = {"[PLAYER]": "Okafor", "[SCORERS]": "Northfield", "[SCORE]": "1-0"}
    brief = Brief("goal", {"score": "opener"}, slots, follows_on=True)
    wordings = [wording for wording, *_ in GrammarComposer().wordings(Commission(brief, "seed"))]
    assert wordings
    assert all(re.match(r"\[PLAYER\] (scores|finds the net)", wording) for wording in wordings)
