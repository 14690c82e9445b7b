"""The evidence for who took part in an event."""

from touchline.library.connection import Connection


class IdentityTables(Connection):
    pass
