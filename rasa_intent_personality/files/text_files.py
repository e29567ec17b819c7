"""Turning a user's file into text."""

import io
import logging
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO, TextIO

import chardet

from ..errors import InputError

MAX_DOCUMENT = 200 << 20  # characters of a JSON or YAML file, which is read whole; tables and JSON Lines stream
_SAMPLE_LINES = 500
_BLOCK = 1 << 20
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WINDOWS = ("cp1250", "cp1251", "cp1252", "cp932", "gb18030")

logger = logging.getLogger(__name__)


def as_text(file: IO[bytes], name: str) -> TextIO:
    """The text of a seekable file in UTF-8, UTF-16 or a Windows code page. A code page is a guess, so it is named."""
    sample = b"".join(islice(_telling_lines(file), _SAMPLE_LINES))
    encoding = chardet.detect(sample, include_encodings=_UNICODE + _WINDOWS, no_match_encoding="utf-8")["encoding"]
    if encoding and not encoding.lower().startswith("utf"):
        logger.warning(f"{name} is not UTF-8, and is read as {encoding}. If its letters look wrong, save it as UTF-8.")
    file.seek(0)
    return io.TextIOWrapper(file, encoding or "utf-8", newline="")


def _telling_lines(file: IO[bytes]) -> Iterator[bytes]:
    """The lines that are not plain ASCII, wherever they stand. The others say nothing of the encoding."""
    while block := file.read(_BLOCK) + file.readline(_BLOCK):
        if not _is_plain(block):
            yield from (line + b"\n" for line in block.split(b"\n") if not _is_plain(line))


def _is_plain(content: bytes) -> bool:
    return content.isascii() and b"\0" not in content


def read_whole(text: TextIO, name: str) -> str:
    """The rest of a document that cannot be read in parts."""
    content = text.read(MAX_DOCUMENT + 1)
    if len(content) > MAX_DOCUMENT:
        raise InputError(f"{name} is larger than {MAX_DOCUMENT >> 20} MB. Split it, or use CSV or JSON Lines.")
    return content


def read_document(path: Path) -> str:
    """The whole text of a small file, such as a config."""
    try:
        with path.open("rb") as file:
            return read_whole(as_text(file, str(path)), str(path))
    except UnicodeError:
        raise not_text(str(path)) from None


def not_text(name: str) -> InputError:
    """The error for a file that fails to decode."""
    return InputError(f"{name} is not text in one encoding. Save it as UTF-8.")
