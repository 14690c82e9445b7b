"""A whole training run at toy size. It runs in a child process, since torch must stay away from FAISS."""

import json
import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import numpy as np

ENDINGS = {"saved": "but the keeper saves", "blocked": "but it is blocked"}


def write_corpus(root, split, matches=24):
    """Captions of our own in SN-Short's and SN-Long's shapes, and feature files that show each outcome."""
    chance = random.Random(split)
    for number in range(matches):
        name = f"league_2020-2021/2020-01-{number + 1:02} - 15-00 Northfield 0 - 0 Eastbrook {split}"
        features, rows = np.random.default_rng(number).normal(1, 0.05, (1300, 8)), []
        for minute in range(1, 21):
            outcome, team = chance.choice(list(ENDINGS)), chance.choice(["Northfield", "Eastbrook"])
            text = f"Ada Okafor ({team}) has a shot, {ENDINGS[outcome]}."
            features[60 * minute - 2 : 60 * minute + 3, list(ENDINGS).index(outcome)] += 3
            history = [{"history_time": row["game_time"]} for row in rows if team in row["query"]][-1:]
            fuller = f"{text} The crowd gasps."
            rows.append(
                {"game_time": f"{minute}:00", "query": text, "short-term": fuller, "history": history}
            )
        for folder, kept in (("sn-short", rows), ("sn-long", [row for row in rows if row["history"]])):
            path = root / "captions" / folder / split / name / "1_game.json"
            path.parent.mkdir(parents=True)
            path.write_text(json.dumps({"annotations": kept}))
        (root / "soccernet" / name).mkdir(parents=True)
        np.save(root / "soccernet" / name / "1_baidu.npy", features.astype(np.float32))


def interrupted_then_resumed(root):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_train, root).result()


def _train(root):
    """Returns the first step that the second run took."""
    import torch

    from touchline.errors import Cancelled
    from touchline.training.plan import Plan, carry_out
    from touchline.training.presets import COMPACT, Part, Schedule

    torch.set_num_threads(1)
    parts = {
        "describer": Part(Schedule(99, 5e-3, 16), width=32, layers=1),
        "context": Part(Schedule(1, 5e-3, 16), width=16, layers=1),
        "augmenter": Part(Schedule(3, 1e-2, 16), width=16, layers=1),
    }
    preset = replace(
        COMPACT, parts=parts, visual_size=16, qformer_layers=1, retriever=Schedule(20, 3e-3, 32),
        own_examples=dict.fromkeys(parts, 50),
    )  # fmt: skip
    plan = Plan(
        root / "weights", root, preset, root / "soccernet", "baidu", from_picture="outcome", steps=300
    )
    steps = []

    def watch(stage, done, total):
        if stage.startswith("Training the describer"):
            steps.append(done)
            if len(steps) == 110:
                raise Cancelled

    try:
        carry_out(plan, watch)
    except Cancelled:
        carry_out(plan, watch)
    return steps[110]
