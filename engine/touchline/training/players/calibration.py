"""Measures the ranker's precision, each match with the one member of the committee that never saw it."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

import numpy as np

from touchline.files import replacing
from touchline.match.facts import SIDES
from touchline.players.calibration import CALIBRATION_FILE, Precision, table_name
from touchline.players.inputs import network_inputs
from touchline.players.ranker import MODEL_FILE
from touchline.runtime.sessions import open_session
from touchline.training.players.corpus import Puzzle
from touchline.training.players.settings import pose, training_settings


def calibrate(puzzles: Iterable[tuple[Puzzle, int]], folder: Path) -> None:
    """Each puzzle comes with its fold."""
    committee, outcomes = open_session(folder / MODEL_FILE), defaultdict(list)
    for puzzle, fold in puzzles:
        for seed, given in enumerate(training_settings(puzzle)):
            situation, told, answers = pose(puzzle, given, seed)
            chances = committee.run(None, network_inputs(situation, told))[0][fold]
            for moment, row, answer in zip(situation.asked, chances, answers, strict=True):
                teams = row @ situation.sides
                if answer.single or answer.player is not None:
                    outcomes[table_name("player", moment)].append((row.max(), row.argmax() == answer.player))
                if answer.side and not given.team:
                    outcomes[table_name("team", moment)].append(
                        (teams.max(), SIDES[teams.argmax()] == answer.side)
                    )
    tables = {
        name: asdict(Precision.measured(np.array(rows)[:, 0], np.array(rows)[:, 1] > 0))
        for name, rows in outcomes.items()
        if name
    }
    with replacing(folder / CALIBRATION_FILE) as scratch:
        scratch.write_text(json.dumps(tables, sort_keys=True) + "\n", "utf-8")
