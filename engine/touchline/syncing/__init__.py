"""Makes a match follow its scoreboard: kick-offs, cuts, goals and disagreements with the log."""

from touchline.syncing.synchroniser import sync_match

__all__ = ["sync_match"]
