import json

import numpy as np
import pytest

from touchline.errors import InputError
from touchline.library import Library
from touchline.match.events import Event
from touchline.match.match import Match, VideoPart
from touchline.perception.soccernet import ClipSource
from touchline.perception.spotter.pictures import match_tiles
from touchline.progress import silent
from touchline.runtime.clip import SAMPLING
from touchline.suggestions import suggest_events
from touchline.training.spotter_pictures import soccernet_recordings, tagged_recordings, train_picture_branch

SECONDS, SIZE = 1500, 32
LOOKS = dict(zip(("corner", "high press"), np.random.default_rng(0).normal(size=(2, SIZE)), strict=True))


def footage(seed):
    """Noise at two frames a second, in which each type has a look of its own for six seconds."""
    chance = np.random.default_rng(seed)
    rows = chance.normal(size=(2 * SECONDS, SIZE))
    events = [
        (int(start + chance.integers(20)), str(chance.choice(list(LOOKS))))
        for start in range(20, SECONDS - 40, 60)
    ]
    for second, kind in events:
        rows[2 * second - 6 : 2 * second + 6] += 2 * LOOKS[kind]
    return rows / np.linalg.norm(rows, axis=1, keepdims=True), events


def add_match(library, folder, seed, encoder):
    """Its frames are in a feature file, or in the library as if its video had been encoded."""
    rows, events = footage(seed)
    folder.mkdir(parents=True)
    match = library.save_match(Match(videos=(VideoPart(folder / "1_720p.mkv", SECONDS * 1000, str(seed)),)))
    if encoder.startswith("npy:"):
        np.save(folder / "1_made.npy", rows)
    else:
        with library.writing():
            for anchor in match_tiles(match):
                frames = range(anchor - 13_000, anchor + 15_000, 3500)
                vectors = {ms: rows[ms // 500].astype(np.float16).tobytes() for ms in frames}
                library.save_window(str(seed), f"{encoder} {SAMPLING}", anchor, frames, vectors)
    return match, events


def assert_spotted(library, match, events, weights):
    assert suggest_events(library, match.id).waiting == 0
    suggest_events(library, match.id, weights=weights, pictures=False)
    found = library.events(match.id)
    right = [any(e.type == kind and abs(e.at / 1000 - second) <= 5 for e in found) for second, kind in events]
    assert sum(right) >= 0.8 * max(len(found), len(events))
    assert found[0].evidence == (f"The pictures are like those of a tagged {found[0].type}.",)


@pytest.mark.parametrize("encoder", ["npy:made@2", "frames"])
def test_the_branch_learns_the_users_own_types(library, tmp_path, encoder):
    for seed in 1, 2:
        match, events = add_match(library, tmp_path / str(seed), seed, encoder)
        library.save_events(match.id, [Event(second * 1000).with_facts(type=kind) for second, kind in events])
    library.save_events(match.id, [Event(ms, status="suggested").with_facts(type="foul") for ms in range(9)])
    recordings = list(tagged_recordings(library, ClipSource(encoder, library, silent)))
    assert train_picture_branch(recordings, encoder, tmp_path / "weights").keys() == LOOKS.keys()
    assert_spotted(library, *add_match(library, tmp_path / "new", 3, encoder), tmp_path / "weights")


def test_the_branch_learns_from_soccernet_features(library, tmp_path):
    records, labels = [], {"corner": "Corner", "high press": "Foul"}
    with Library(tmp_path / "other.db") as other:
        for seed in 1, 2:
            _, events = add_match(other, tmp_path / f"soccernet/cup/2016/Game {seed}", seed, "npy:made@2")
            rows = [{"frame": 25 * second, "label": labels[kind]} for second, kind in events]
            records.append({"video": f"cup/2016/Game_{seed}/1_224p", "fps": 25, "events": rows})
    (tmp_path / "spotting").mkdir()
    (tmp_path / "spotting/soccernet-v2-train.json").write_text(json.dumps(records))
    source = ClipSource("npy:made@2", library, silent)
    train_picture_branch(
        list(soccernet_recordings(tmp_path, tmp_path / "soccernet", source)), source.name, tmp_path
    )
    match, events = add_match(library, tmp_path / "new", 3, source.name)
    assert_spotted(library, match, [(second, labels[kind].lower()) for second, kind in events], tmp_path)


def test_tags_that_the_pictures_do_not_show_give_no_suggestions(library, tmp_path):
    match, _ = add_match(library, tmp_path / "1", 1, "frames")
    library.save_events(
        match.id, [Event(ms).with_facts(type="foul") for ms in range(0, SECONDS * 1000, 120_000)]
    )
    train_picture_branch(
        list(tagged_recordings(library, ClipSource("frames", library, silent))), "frames", tmp_path
    )
    new, _ = add_match(library, tmp_path / "new", 3, "frames")
    assert suggest_events(library, new.id, weights=tmp_path, pictures=False).waiting == 0


def test_too_few_tags_are_refused(tmp_path):
    with pytest.raises(InputError, match="at least 8 confirmed events"):
        train_picture_branch([], "frames", tmp_path)
