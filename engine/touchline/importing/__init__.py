"""From files to stored events: `preview` reads, and `import_previews` stores."""

from touchline.formats.recognise import FILE_PATTERNS
from touchline.importing.codes import CodeRule, load_codes, save_codes
from touchline.importing.importer import Imported, ImportOptions, import_previews
from touchline.importing.previews import Preview, preview
from touchline.importing.teams import set_teams

__all__ = [
    "FILE_PATTERNS", "CodeRule", "ImportOptions", "Imported", "Preview",
    "import_previews", "load_codes", "preview", "save_codes", "set_teams",
]  # fmt: skip
