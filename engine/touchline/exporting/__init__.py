"""Writing a report in any of the export formats, and a playlist as a video."""

from touchline.exporting.exporter import (
    FORMATS,
    check_output,
    export,
    export_playlist,
    inputs_of,
    running_order,
)
from touchline.exporting.options import Exported, ExportOptions

__all__ = [
    "FORMATS",
    "ExportOptions",
    "Exported",
    "check_output",
    "export",
    "export_playlist",
    "inputs_of",
    "running_order",
]
