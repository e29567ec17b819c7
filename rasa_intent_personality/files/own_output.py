"""Telling the files that `analyze` wrote from a user's files of the same names."""

import re
from pathlib import Path

from ..storage.bundle import checksum

TURNS, USERS, REPORT = FILES = ("turns.csv", "users.csv", "report.html")
_HEADERS = {  # each starts with a byte order mark
    TURNS: re.compile(r"\ufeffconversation,turn,speaker,text(,([^,]+),\2_confidence)+(,user)?\r\n"),
    USERS: re.compile(r"\ufeffconversation,speaker,turns,words(,([^,]+),\2_score,\2_confidence)*(,user,\w+)?\r\n"),
}
_SIGNED = '<meta name="generator" content="intent-personality">'
_UNSIGNED = ("<title>Conversation report</title>", "users. Every label is a model's guess.</p>")  # as 1.0.0 wrote it


def is_own_output(path: Path) -> bool:
    """Whether `analyze` wrote this file. A table that was edited since then has become the user's.

    The report holds the checksums of its tables. A table that has no such report beside it is known by its header.
    """
    if path.name not in FILES or path.is_symlink() or not path.is_file():
        return False
    start = _start_of(path)
    if path.name == REPORT:
        return _SIGNED in start or all(mark in start for mark in _UNSIGNED)
    report = path.with_name(REPORT)
    written = report.is_file() and re.search(f'<meta name="{path.name}" content="(\\w+)">', _start_of(report))
    return written[1] == checksum(path) if written else bool(_HEADERS[path.name].match(start))


def _start_of(path: Path) -> str:
    with path.open("rb") as file:
        return file.read(8192).decode(errors="replace")
