"""sqlite-utils, without the pandas that it imports wherever it finds one. That would double every start."""

import sys

_hiding = "pandas" not in sys.modules
sys.modules.setdefault("pandas", None)  # type: ignore[arg-type]
try:
    from sqlite_utils import Database
finally:
    if _hiding:
        del sys.modules["pandas"]

__all__ = ["Database"]
