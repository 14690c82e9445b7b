"""What was read from each video's pictures and sound."""

from touchline.library.connection import Connection


class ScanTables(Connection):
    pass
