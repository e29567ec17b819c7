"""Corpora of single messages."""

import json
from pathlib import Path

from .speech import find


def read_nlupp(folder: Path) -> list[tuple[str, list[str]]]:
    """Each message of NLU++ with all of its intents."""
    rows = (row for path in find(folder, "fold*.json") for row in json.loads(path.read_bytes()))
    return [(row["text"], row.get("intents", [])) for row in rows]
