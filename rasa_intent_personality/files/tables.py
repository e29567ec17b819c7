"""CSV, TSV and plain text, as people save them."""

import csv
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from ..errors import InputError
from .columns import Columns, Record, plain
from .text_files import open_text

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 30  # lines
MAX_CELL = 4 << 20  # characters


def find_header(lines: list[str], columns: Columns) -> tuple[int, int, str]:
    """(known columns, line index, delimiter) of the likeliest header. A title or empty rows may stand above it."""
    best = (0, 0, ",")
    for index, line in enumerate(lines):
        for delimiter in _DELIMITERS:
            roles = columns.roles(next(csv.reader([line[:20_000].replace("\0", "")], delimiter=delimiter), []))
            if "text" in roles and len(roles) > best[0]:
                best = (len(roles), index, delimiter)
    return best


def read_table(path: Path, name: str, columns: Columns, is_table: bool = True) -> Iterator[Record]:
    """Unless `is_table`, a file with no header is read as `speaker|text|tag` lines, or as a message a line."""
    csv.field_size_limit(MAX_CELL)
    with open_text(path) as file:
        top = list(islice(file, _HEADER_WITHIN))
        known, start, delimiter = find_header(top, columns)
        if not is_table and known < 2 and not columns.named:
            yield from _read_lines(top, file, name, columns)
            return
        rows = csv.reader(
            chain(top[start:], file), delimiter=delimiter, strict=True, skipinitialspace=delimiter != "\t"
        )
        line = start + 1
        try:
            header = [cell.strip() for cell in next(rows, [])]
            roles = columns.roles(header)
            columns.check(roles, f"{name}, line {line}")
            if twice := [column for column in roles.values() if list(map(plain, header)).count(plain(column)) > 1]:
                raise InputError(f"{name}, line {line}: two columns are called '{twice[0]}'. Rename one.")
            needed = max(map(header.index, roles.values())) + 1
            line = start + rows.line_num + 1
            for cells in rows:
                where, line = f"{name}, line {line}", start + rows.line_num + 1
                if not "".join(cells).strip() or [cell.strip() for cell in cells] == header:
                    continue
                if len(cells) < needed or "".join(cells[len(header) :]).strip():
                    raise InputError(
                        f"{where}: {len(cells)} cells, where the header has {len(header)}. "
                        f"A text that holds {delimiter!r} or a line break must be in quotes."
                    )
                if record := columns.record(dict(zip(header, cells)), roles, where, name):
                    yield record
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
