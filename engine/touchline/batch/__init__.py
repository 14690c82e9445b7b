"""Folders of matches: `plan` finds them, and `run_batch` works through them."""

from touchline.batch.planning import Plan, PlannedMatch, plan
from touchline.batch.running import BatchOptions, Outcome, run_batch

__all__ = ["BatchOptions", "Outcome", "Plan", "PlannedMatch", "plan", "run_batch"]
