"""Writing a report in any of the export formats."""

from touchline.exporting.exporter import FORMATS, Exported, ExportOptions, check_output, export, inputs_of

__all__ = ["FORMATS", "ExportOptions", "Exported", "check_output", "export", "inputs_of"]
