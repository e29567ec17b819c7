"""Reading the input that the flags describe, and printing."""

import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from typing import Any

from ..errors import InputError
from ..files.columns import Columns, Record
from ..files.logs import Logs
from ..files.sources import SUFFIXES

_DATABASE = re.compile(r"(sqlite|postgres\w*|mysql|oracle|mssql)(\+\w+)?://")


def pairs(items: Iterable[str], flag: str) -> dict[str, str]:
    if bad := [item for item in items if "=" not in item]:
        raise InputError(f"{flag} takes two words joined by '=', not '{bad[0]}'.")
    return dict(item.split("=", 1) for item in items)


def columns_of(args: Namespace) -> Columns:
    return Columns(pairs(args.column, "--column"), tuple(args.bot))


def text_or_files(args: Namespace, after: str | None = None) -> Logs:
    """An argument is a file if there is one by that name, or if it looks like one. Otherwise it is the text itself."""
    if not args.input and sys.stdin.isatty():
        raise InputError("Give a text or a file, or pipe one in.")
    sources: list[str | Record] = [Record("text", {"event": "bot", "text": after}, "--after")] if after else []
    for item in args.input or ["-"]:
        if item == "-" or os.path.exists(os.path.expanduser(item.replace("\0", " "))) or _DATABASE.match(item):
            sources.append(item)
        elif _looks_like_a_path(item):
            raise InputError(f"There is no file '{item}'. If it is the message itself, pipe it in.")
        else:
            sources.append(Record("text", {"event": "user", "text": item}, "the text"))
    return Logs(sources, columns_of(args))


def _looks_like_a_path(item: str) -> bool:
    """It ends like a data file or starts with a folder, and does not read like sentences or a button's payload."""
    if len(item) > 255 or re.search(r"://|[.?!,:]\s|\n", item):
        return False
    folder = os.path.dirname(item)
    return item.lower().endswith(SUFFIXES) or (bool(folder.strip("/")) and os.path.isdir(folder))


def print_json(value: Any) -> None:
    print(json.dumps(value))


def shown(text: Any, width: int = 100) -> str:
    """On one line, and with nothing that a terminal would act on."""
    line = "".join(letter if letter.isprintable() else " " for letter in str(text)[: width + 1])
    return line if len(line) <= width else line[: width - 1] + "…"


def print_table(rows: Iterable[Sequence[Any]]) -> None:
    cells = [[f"{cell:.3f}" if isinstance(cell, float) else shown(cell, 50) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells)]
    for row in cells:
        print("  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths)).rstrip())
