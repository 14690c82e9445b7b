"""Transcripts."""

from touchline.library.connection import Connection


class SpeechTables(Connection):
    pass
