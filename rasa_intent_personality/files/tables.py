"""CSV, TSV and plain text, as people save them."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TextIO

from ..errors import InputError
from .columns import Columns, Record, plain

_DELIMITERS = ",;\t|"
HEADER_WITHIN = 30  # lines
MAX_CELL = 4 << 20  # characters


def find_header(rows: Sequence[Sequence[str]], columns: Columns) -> tuple[int, int]:
    """(known columns, index) of the likeliest header. A title or empty rows may stand above it."""
    known = [len(roles) if "text" in roles else 0 for roles in map(columns.roles, rows)] or [0]
    return max(known), known.index(max(known))


def read_table(text: TextIO, name: str, columns: Columns, is_table: bool = True) -> Iterator[Record]:
    """Unless `is_table`, a file with no header is read as `speaker|text|tag` lines, or as a message a line."""
    csv.field_size_limit(MAX_CELL)
    top = list(islice(text, HEADER_WITHIN))
    headers = {mark: find_header([_cells(line, mark) for line in top], columns) for mark in _DELIMITERS}
    delimiter = max(headers, key=lambda mark: (headers[mark][0], -headers[mark][1]))
    known, start = headers[delimiter]
    if not is_table and known < 2 and not columns.named:
        return _read_lines(top, text, name, columns)
    return read_rows(_split(chain(top[start:], text), start, delimiter, name), name, columns, delimiter)


def read_rows(
    rows: Iterator[tuple[str, list[str]]], table: str, columns: Columns, delimiter: str | None = None
) -> Iterator[Record]:
    """`rows` gives each row's place and cells, the header first. A sheet's cells were split by no `delimiter`."""
    where, names = next(rows, (table, []))
    header = [cell.strip() for cell in names]
    roles = columns.roles(header)
    columns.check(roles, where)
    if twice := [column for column in roles.values() if list(map(plain, header)).count(plain(column)) > 1]:
        raise InputError(f"{where}: two columns are called '{twice[0]}'. Rename one.")
    needed = max(map(header.index, roles.values())) + 1
    for where, cells in rows:
        if not "".join(cells).strip() or [cell.strip() for cell in cells] == header:
            continue
        if delimiter and (len(cells) < needed or "".join(cells[len(header) :]).strip()):
            raise InputError(
                f"{where}: {len(cells)} cells, where the header has {len(header)}. "
                f"A text that holds {delimiter!r} or a line break must be in quotes."
            )
        if record := columns.record(dict(zip(header, cells)), roles, where, table):
            yield record


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:20_000].replace("\0", "")], delimiter=delimiter), [])


def _split(lines: Iterable[str], skipped: int, delimiter: str, name: str) -> Iterator[tuple[str, list[str]]]:
    """Each row with the line on which it starts."""
    cleaned = (line.replace("\0", "") for line in lines)  # the padding of fixed-width exports, which csv refuses
    rows = csv.reader(cleaned, delimiter=delimiter, strict=True, skipinitialspace=delimiter != "\t")
    line = skipped + 1
    try:
        for cells in rows:
            yield f"{name}, line {line}", cells
            line = skipped + rows.line_num + 1
    except csv.Error as error:
        raise InputError(f"{name}, line {line}: {error}. Check the quotes there.") from None


def _read_lines(top: list[str], rest: Iterator[str], name: str, columns: Columns) -> Iterator[Record]:
    piped = all(line.count("|") >= 2 for line in top if line.strip())
    roles = ("speaker", "text", "dialogue_act") if piped else ("text",)
    for number, line in enumerate(chain(top, rest), start=1):
        where, cells = f"{name}, line {number}", line.split("|") if piped else [line]
        if line.strip() and len(cells) < len(roles):
            raise InputError(f"{where}: expected speaker|text|tag.")
        if line.strip() and (record := columns.record(dict(zip(roles, cells)), dict(zip(roles, roles)), where, name)):
            yield record
