import json
import multiprocessing
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace

import pytest

from generated import timed_video
from imported import TOUCHLINE, touchline, written
from touchline.batch import BatchOptions, plan, run_batch

NAMES = ["a", "b", "c", "d"]
RIVALS = "9:00,foul,Rivals,\n"
FACTS_ONLY = BatchOptions(pictures=False)


@pytest.fixture
def folder(tmp_path):
    for goals, name in enumerate(NAMES, 1):
        rows = "".join(f"{n + 1}:00,goal,Team {name},Jo Lund\n" for n in range(goals))
        written(tmp_path / "in" / name / "events.csv", "time,type,team,player\n" + rows + RIVALS)
    return tmp_path / "in"


def scores(out):
    return [json.loads((out / f"{name}.json").read_bytes())["match"]["score"][0] for name in NAMES]


def statuses(folder, options=FACTS_ONLY, **more):
    return [
        outcome.status for outcome in run_batch(plan(folder), folder.parent / "out", None, options, **more)
    ]


def test_a_bad_match_fails_alone_and_the_exit_code_says_so(folder, tmp_path):
    written(folder / "broken" / "match.mp4", "not a video")
    dry = touchline("batch", folder, "-o", tmp_path / "out", "--dry-run")
    assert (
        "match.mp4" in dry.stdout
        and not (tmp_path / "out").exists()
        and not (tmp_path / "library.db").exists()
    )
    done = touchline("batch", folder, "-o", tmp_path / "out", "--workers", "2")
    assert (done.returncode, scores(tmp_path / "out")) == (1, [1, 2, 3, 4])
    assert "not a video" in done.stdout and done.stdout.endswith("4 done, 0 already finished, 1 failed\n")


def test_only_what_changed_is_done_again(folder, library, tmp_path):
    statuses(folder)
    (tmp_path / "out" / "a.srt").unlink()
    written(folder / "b" / "events.csv", "time,type,team,player\n1:00,goal,Team b,\n" + RIVALS)
    match = next(match for match in library.matches() if match.home == "Team c")
    library.save_events(match.id, [replace(library.events(match.id)[0], edited_line="Mine.")])
    assert statuses(folder) == ["done", "done", "done", "skipped"]
    assert scores(tmp_path / "out") == [1, 1, 3, 4] and "Mine." in (tmp_path / "out" / "c.srt").read_text(
        "utf-8"
    )


def test_a_killed_batch_resumes_without_duplicates(folder, library, tmp_path):
    command = [*TOUCHLINE, "batch", folder, "-o", tmp_path / "out", "--no-pictures"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line == "a: done\n")
        process.kill()
        process.stderr.read()  # Ends only once the worker, which shares the pipe, has gone too.
    resumed = statuses(folder)
    assert resumed[0] == "skipped" and "failed" not in resumed
    assert (
        sorted(len(library.events(match.id)) - 1 for match in library.matches())
        == scores(tmp_path / "out")
        == [1, 2, 3, 4]
    )


def test_a_worker_that_dies_costs_one_match(folder):
    before, killed = set(multiprocessing.active_children()), []

    def kill_once(*_):
        if not killed:
            killed.extend(child.kill() for child in set(multiprocessing.active_children()) - before)

    assert statuses(folder, progress=kill_once) == ["failed", "done", "done", "done"]


def test_what_a_worker_reads_from_the_video_reaches_the_library(library, tmp_path):
    written(tmp_path / "in" / "clip.csv", "time,type\n2,shot\n")
    timed_video(tmp_path / "in" / "clip.mp4", 3, 5)
    assert statuses(tmp_path / "in", BatchOptions()) == ["done"]
    assert library.db.table("sights").count


def test_a_dask_cluster_finishes_after_losing_a_busy_worker(folder, library, tmp_path):
    distributed = pytest.importorskip("distributed")
    with ExitStack() as stack:
        cluster = distributed.LocalCluster(
            n_workers=0, host="127.0.0.1", protocol="tcp://", scheduler_port=0,
            dashboard_address="127.0.0.1:0", scheduler_kwargs={"dashboard": False},
        )  # fmt: skip
        address = stack.enter_context(cluster).scheduler_address
        workers = {}
        for name in ("first", "second"):
            command = [
                sys.executable,
                "-m",
                "distributed.cli.dask_worker",
                address,
                "--name",
                name,
                "--nthreads",
                "1",
            ]
            command += [
                "--host",
                "127.0.0.1",
                "--no-nanny",
                "--no-dashboard",
                "--dashboard-address",
                "127.0.0.1:0",
            ]
            workers[name] = stack.enter_context(subprocess.Popen([*command, "--local-directory", tmp_path]))
            stack.callback(workers[name].kill)
        cluster.wait_for_workers(2, timeout=120)
        killed = []

        def kill_a_busy_worker(*_):
            busy = [worker.name for worker in list(cluster.scheduler.workers.values()) if worker.processing]
            if busy and not killed:
                killed.append(busy[0])
                workers[busy[0]].kill()

        options = replace(FACTS_ONLY, scheduler=address)
        assert statuses(folder, options, progress=kill_a_busy_worker) == ["done"] * 4
        assert len(killed) == len(cluster.scheduler.workers) == 1
    assert scores(tmp_path / "out") == [1, 2, 3, 4] and len(library.matches()) == 4


def test_the_text_is_the_same_in_any_order_and_an_earlier_match_renews_it(tmp_path):
    def run(folder, names):
        for name, day in names.items():
            plays = ("1,kickoff,Harbour", f"{day},goal,Harbour", "80,foul,Millgate")
            rows = "date,minute,type,team\n" + "".join(f"2025-01-{day},{play}\n" for play in plays)
            if not (path := tmp_path / folder / f"{name}.csv").exists():
                written(path, rows)
        out, library = tmp_path / f"{folder}-out", tmp_path / f"{folder}.db"
        options = replace(FACTS_ONLY, style="broadcast")
        run_batch(plan(tmp_path / folder), out, library, options)
        return {day: (out / f"{name}.srt").read_text("utf-8") for name, day in names.items()}

    alone = run("backwards", {"a": 25})
    both = run("backwards", {"a": 25, "b": 11})
    assert both == run("forwards", {"a": 11, "b": 25}) and both[25] != alone[25]
