"""Reading a broadcast's scoreboard: clock, score and team codes."""

from touchline.perception.scoreboard.finder import read_board
from touchline.perception.scoreboard.reader import BoardReader

__all__ = ["BoardReader", "read_board"]
