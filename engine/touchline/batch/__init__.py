"""Folders of matches: `plan` finds them, and `run_batch` works through them."""

from touchline.batch.planner import Plan, PlannedMatch, plan
from touchline.batch.runner import BatchOptions, Outcome, run_batch

__all__ = ["BatchOptions", "Outcome", "Plan", "PlannedMatch", "plan", "run_batch"]
