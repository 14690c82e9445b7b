"""Files that ship with Touchline."""

from pathlib import Path

FOLDER = Path(__file__).parent
WEIGHTS = FOLDER / "weights"
PLAYERS = FOLDER / "identity"
