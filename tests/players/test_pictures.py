import shutil
from dataclasses import replace

import numpy as np
import pytest

from squads import SQUAD, moments
from touchline.demo.spotlight import Direction
from touchline.evaluation.shirts import generated, stored_match
from touchline.library import Library
from touchline.match.broadcast import Scan, Shot
from touchline.match.facts import other
from touchline.match.players import CloseUp, Sighting
from touchline.perception.ocr import shared_ocr
from touchline.perception.shirts.numbers import read_numbers
from touchline.players.camera_shots import read_takes
from touchline.players.close_ups import PHOTOS_SETTING, current_photos
from touchline.players.kits import learn_kits
from touchline.players.namer import name_players
from touchline.runtime.clip import Clip
from touchline.runtime.qformer import QFormer
from touchline.training.drawn_numbers import drawn_number

RED, BLUE, EVENTS = (210, 50, 45), (45, 110, 220), 10


@pytest.fixture(scope="module")
def filmed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spotlights")
    with Library(folder / "library.db") as library:
        match_id, truth = stored_match(library, folder / "match.mp4", 1, EVENTS, Direction())
        shutil.copytree(folder, unread := tmp_path_factory.mktemp("unread"), dirs_exist_ok=True)
        name_players(library, match_id)
    return folder, unread, match_id, truth


@pytest.fixture
def read(filmed, tmp_path):
    with Library(shutil.copy(filmed[0] / "library.db", tmp_path / "copy.db")) as library:
        yield library, *filmed[2:]


@pytest.fixture
def unread(filmed, tmp_path):
    with Library(shutil.copytree(filmed[1], tmp_path / "copy") / "library.db") as library:
        yield library, *filmed[2:]


def test_close_ups_rank_the_players_and_show_the_crops_but_name_nobody_alone(read):
    library, match_id, truth = read
    firsts = {id_: ranking.candidates[0] for id_, ranking in library.rankings(match_id).items()}
    assert sum(first.player == truth[id_] for id_, first in firsts.items()) >= 0.9 * EVENTS
    assert not any(moment.player for moment in moments(library, match_id))
    number = library.ranking(next(iter(firsts))).candidates[0].evidence[0]
    assert number.cue == "number" and number.crop.startswith(b"\xff\xd8")


def test_misleading_footage_gives_no_wrong_name():
    assert generated(2, Direction(stray=0.5), 8)["named wrongly"] == 0


@pytest.mark.parametrize("right", [True, False])
def test_confirmations_earn_trust_and_corrections_lose_it_without_reading_pixels(read, right):
    library, match_id, truth = read
    searched, (*events, last) = shared_ocr().pixels_searched, library.events(match_id)
    before = library.ranking(last.id).candidates[0].probability
    others = {id_: next(p for p in truth.values() if p.number != own.number) for id_, own in truth.items()}
    library.save_events(
        match_id, [e.with_facts(player=(truth if right else others)[e.id].name) for e in events]
    )
    name_players(library, match_id)
    after = sum(c.probability for c in library.ranking(last.id).candidates if c.player == truth[last.id])
    assert (after > before) == right and shared_ocr().pixels_searched == searched


def test_one_confirmation_ties_the_kits_to_the_teams(read):
    library, match_id, truth = read
    match = library.match(match_id)
    # With every number in both squads, nothing in the pictures says which kit is whose.
    lone = [p for p in match.squad if sum(p.number == q.number for q in match.squad) == 1]
    twins = [replace(p, side=other(p.side), name=f"Twin {'x' * p.number}") for p in lone]
    library.save_match(replace(match, squad=(*match.squad, *twins)))
    name_players(library, match_id)
    assert not any(m.player for m in moments(library, match_id))
    first = library.events(match_id)[0]
    library.save_events(match_id, [first.with_facts(player=truth[first.id].name, team=truth[first.id].side)])
    name_players(library, match_id)
    firsts = [r.candidates[0].player == truth[id_] for id_, r in library.rankings(match_id).items()]
    assert sum(firsts) >= len(firsts) - 1


def test_only_close_shots_of_nameless_events_are_read(unread):
    library, match_id, truth = unread
    video, (nameless, *known) = library.match(match_id).videos[0].fingerprint, library.events(match_id)
    library.save_events(match_id, [event.with_facts(player=truth[event.id].name) for event in known])
    library.save_scan(
        video, Scan((Shot(0, 6000, "long"), Shot(6000, 9000, "close"), Shot(9000, 200_000, "long")))
    )
    name_players(library, match_id, pictures=False)
    assert not library.close_ups(video)
    name_players(library, match_id)
    assert [ms for ms, _ in library.close_up_windows(video)] == [nameless.at]
    assert {frame.ms // 3000 for frame in library.close_ups(video)} == {2}


def test_faces_go_with_the_photos(read, tmp_path):
    library, match_id, _ = read
    (photos := tmp_path / "photos").mkdir()
    (photos / "Teo_Varrow 2.jpg").write_bytes(b"photo")
    library.save_setting(PHOTOS_SETTING, str(photos))
    video, event = library.match(match_id).videos[0].fingerprint, library.events(match_id)[0]
    ((name, _),) = current_photos(library).files
    face = Sighting("face", name, 1, 0.3, 0.5, None, b"a face")
    library.save_close_ups(
        video, event.at, False, [CloseUp(event.at, event.at, (face,))], current_photos(library).digest
    )

    def traces():
        name_players(library, match_id, pictures=False)
        return [line for line in library.db.conn.iterdump() if b"a face".hex().upper() in line]

    assert len(traces()) == 2
    shutil.rmtree(photos)
    assert not traces()


def test_readings_of_one_person_vote_together():
    def seen(kind, text):
        return Sighting(kind, text, 0.9, 0.2, 0.5, RED)

    frames = [
        CloseUp(0, 0, (seen("number", "9"), seen("shirt_name", "VARR0W"), seen("graphic", "BIG BANK"))),
        CloseUp(700, 0, (seen("number", "9"), seen("graphic", "RUSK 12'"))),
    ]
    ((figure,),) = (take.figures for take in read_takes(frames, SQUAD))
    assert [SQUAD[index].name for index in np.flatnonzero(figure.players)] == ["Teo Varrow"]
    assert figure.certainty > 0.99


def test_kits_are_learned_only_where_they_differ():
    kits = learn_kits([(RED, 4), ((170, 40, 40), 0), (BLUE, 0)], {})
    assert kits.home_chance((190, 45, 50)) > 0.95 and kits.home_chance(BLUE) < 0.05
    assert kits.home_chance((60, 214, 90)) == 0.5 and kits.described() == ("red", "blue")
    assert learn_kits([(RED, 4), (RED, -4), (RED, 4)], {}).home_chance(RED) == 0.5


def test_drawn_numbers_are_read():
    random, numbers = np.random.default_rng(5), [*range(1, 100, 3), None, None]
    found = read_numbers([drawn_number(number, random) for number in numbers])
    assert sum(number == read for number, (read, _) in zip(numbers, found, strict=True)) >= 0.85 * len(
        numbers
    )


def test_frame_weights_are_shares_of_the_cross_attention(analyser):
    features = (
        np.random.default_rng(0).normal(size=(5, analyser.weights.feature_size)).astype(np.float32) / 30
    )
    clip, qformer = Clip(np.arange(5) * 1000, features), QFormer(analyser.weights)
    weights = qformer.frame_weights(clip)
    assert weights.shape == (5,) and weights.sum() == pytest.approx(1, abs=1e-4) and weights.std() > 1e-4
    assert qformer.frame_weights(Clip(clip.offsets_ms[::-1], features[::-1])) == pytest.approx(
        weights[::-1], abs=1e-4
    )
