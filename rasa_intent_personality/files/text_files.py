"""Opening a user's text file."""

from pathlib import Path
from typing import TextIO

from bs4 import UnicodeDammit

from ..errors import InputError

MAX_DOCUMENT_BYTES = 200 << 20  # of a JSON or YAML file, which is read whole; tables and JSON Lines stream
_SAMPLE = 2 << 20


def open_text(path: Path) -> TextIO:
    """UTF-8, or what Excel and Windows write: UTF-16 with a byte order mark, or code page 1252."""
    with path.open("rb") as file:
        sample = file.read(_SAMPLE)
    whole_lines = sample.rpartition(b"\n")[0] if len(sample) == _SAMPLE else sample
    encoding = UnicodeDammit(whole_lines, user_encodings=["utf-8", "cp1252"]).original_encoding or "utf-8"
    marked = {"utf-8": "utf-8-sig", "utf-16le": "utf-16", "utf-16be": "utf-16"}  # the codecs that drop the mark
    return path.open(encoding=marked.get(encoding, encoding), newline="")


def read_document(path: Path) -> str:
    if path.stat().st_size > MAX_DOCUMENT_BYTES:
        raise InputError(f"{path} is larger than {MAX_DOCUMENT_BYTES >> 20} MB. Split it, or use CSV or JSON Lines.")
    with open_text(path) as file:
        return file.read()
