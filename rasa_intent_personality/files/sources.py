"""Finding what to read, in files, folders, pipes and databases, and choosing the reader for each."""

import gzip
import logging
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from ..errors import InputError
from .columns import Columns, Record
from .own_output import is_own_output
from .rasa_files import read_json, read_tracker_store, read_yaml
from .tables import read_table
from .text_files import as_text, not_text
from .workbooks import read_workbook

_TABLES = (".csv", ".tsv")
_WORKBOOKS = (".xlsx", ".xlsm")
_JSON = (".json", ".jsonl", ".ndjson")
_YAML = (".yml", ".yaml")
_STORES = (".db", ".sqlite", ".sqlite3")
_READ = (*_TABLES, *_WORKBOOKS, *_JSON, *_YAML, *_STORES, ".txt", ".psv")
_UNREAD = (".xls", ".ods", ".zip", ".tar", ".tgz", ".bz2", ".xz", ".7z", ".parquet", ".pdf", ".docx", ".rdb")
SUFFIXES = (*_READ, *_UNREAD, ".gz", ".log")  # what the name of a data file may end in
_GZIP, _SQLITE = b"\x1f\x8b", b"SQLite format 3\0"
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')
_NAMES_SHOWN = 20

logger = logging.getLogger(__name__)


def read_sources(sources: Iterable[str | Path | Record], columns: Columns) -> Iterator[Record]:
    """Every record of the sources. A file that is named twice, as by itself and by its folder, is read once."""
    done: set[Path] = set()
    for source in sources:
        if isinstance(source, Record):
            yield source
        elif "://" in str(source):
            yield from read_tracker_store(str(source))
        elif str(source) == "-":
            yield from _read_pipe(sys.stdin.buffer, columns)
        elif (path := Path(source).expanduser()).is_fifo():
            with path.open("rb") as pipe:
                yield from _read_pipe(pipe, columns)
        elif path.is_dir():
            yield from _read_folder(path, columns, done)
        elif not path.exists():
            raise InputError(f"There is no file '{source}'.")
        elif path.resolve() not in done:
            done.add(path.resolve())
            yield from _read_file(path, str(source), columns)


def _read_pipe(pipe: IO[bytes], columns: Columns) -> Iterator[Record]:
    """Readers must look ahead, so it is copied to a file that has no name, and so outlives no process."""
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(pipe, copy)
        copy.seek(0)
        yield from _read_content(copy, "", "standard input", columns)


def _read_folder(folder: Path, columns: Columns, done: set[Path]) -> Iterator[Record]:
    """The data files at any depth. Whatever else is there is named, so that no data goes missing unseen."""
    skipped = []
    for path in _entries(folder):
        if path.resolve() in done:
            continue
        if is_own_output(path):
            skipped.append(f"{path.relative_to(folder)} (written by analyze)")
        elif _is_hidden(path) or not path.is_file() or not _looks_like_data(path):
            skipped.append(str(path.relative_to(folder)))
        else:
            done.add(path.resolve())
            records = _read_file(path, str(path), columns)
            if first := next(records, None):
                yield first
                yield from records
            else:
                skipped.append(f"{path.relative_to(folder)} (no messages)")
    if skipped:
        skipped.sort(key=lambda name: not name.lower().endswith(SUFFIXES))  # what may be data comes first
        more = f", and {len(skipped) - _NAMES_SHOWN} more" * (len(skipped) > _NAMES_SHOWN)
        logger.warning(f"Not read in {folder}: {', '.join(skipped[:_NAMES_SHOWN])}{more}.")


def _entries(folder: Path) -> Iterator[Path]:
    """A hidden folder, or a link to one, is an entry itself and is not entered."""
    for path in sorted(folder.iterdir()):
        yield from _entries(path) if path.is_dir() and not path.is_symlink() and not _is_hidden(path) else [path]


def _is_hidden(path: Path) -> bool:
    return path.name.startswith((".", "~$"))  # the second is Excel's lock on an open workbook


def _suffix(path: Path) -> str:
    """What a file holds, under any `.gz` and the number that log rotation adds."""
    return Path(re.sub(r"([.-]\d[\d-]*)?(\.gz)?$", "", path.name.lower(), count=1)).suffix


def _looks_like_data(path: Path) -> bool:
    """By its name, or else by its start: Rasa's file broker writes JSON to a `.log`, where other logs are prose."""
    if _suffix(path) in (*_READ, *_UNREAD):
        return _suffix(path) in _READ
    with path.open("rb") as file:
        start = file.read(4096)
    try:
        start = zlib.decompressobj(wbits=31).decompress(start, 4096) if start.startswith(_GZIP) else start
    except zlib.error:
        return False
    return start.startswith(_SQLITE) or bool(_JSON_START.match(start.decode(errors="ignore")) and b'"event' in start)


def _read_file(path: Path, name: str, columns: Columns) -> Iterator[Record]:
    suffix = _suffix(path)
    if suffix in _UNREAD:
        raise InputError(f"{name}: {suffix} files are not read. Unpack it, or save it as CSV, JSON or .xlsx.")
    with path.open("rb") as file:
        if (suffix in _STORES and path.suffix.lower() != ".gz") or _starts_with(file, _SQLITE):
            yield from read_tracker_store(str(path))
        else:
            yield from _read_content(file, suffix, name, columns)


def _starts_with(file: IO[bytes], magic: bytes) -> bool:
    start = file.read(len(magic))
    file.seek(0)
    return start == magic


def _read_content(file: IO[bytes], suffix: str, name: str, columns: Columns) -> Iterator[Record]:
    try:
        if _starts_with(file, _GZIP):
            file = gzip.open(file)  # type: ignore[assignment]  # noqa: SIM115 (the caller closes what it wraps)
        if _starts_with(file, _SQLITE):
            raise InputError(f"{name} is a SQLite database, which is read only from its own file. Unpack or save it.")
        if suffix in _WORKBOOKS or _starts_with(file, b"PK\x03\x04"):
            yield from read_workbook(file, name, columns)
        else:
            yield from _read_text(file, suffix, name, columns)
    except UnicodeError:
        raise not_text(name) from None
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise InputError(f"{name} is a gzip file that is damaged or cut short.") from None


def _read_text(file: IO[bytes], suffix: str, name: str, columns: Columns) -> Iterator[Record]:
    text = as_text(file, name)
    start = text.read(200)
    text.seek(0)
    if suffix in _YAML:
        yield from read_yaml(text, name)
    elif suffix in _JSON or (suffix not in _TABLES and _JSON_START.match(start)):
        yield from read_json(text, name, columns, by_line=suffix in (".jsonl", ".ndjson"))
    else:
        yield from read_table(text, name, columns, is_table=suffix in _TABLES)
