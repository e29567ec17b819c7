"""Putting a table's rows in the order of their time column."""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate, pairwise
from typing import Any

from dateutil import parser as dates

from ..errors import InputError

Row = dict[str, Any]

_HOUR, _DAY = 3600, 86_400
_CLOCK = re.compile(r"\d{1,2}:\d\d(:\d\d([.,]\d+)?)?\s*([ap]\.?m\.?)?\s*(Z|UTC|[+-]\d\d:?\d\d)?", re.IGNORECASE)
_LEAST_EPOCH = 1e8  # a smaller number counts turns, or seconds since the conversation began


def in_time(rows: list[Row]) -> list[Row]:
    """Sorted by the time column, if every row has one. Day or month first matters only if it changes the order."""
    if len(rows) < 2 or not all(row.get("time") for row in rows):
        return rows
    orders = []
    for day_first in (False, True):
        times = [_seconds(row, day_first) for row in rows]
        if all(_CLOCK.fullmatch(row["time"]) for row in rows):
            times = _across_midnight(times)
        newest_first = times[0] > times[-1] and times == sorted(times, reverse=True)  # then ties are reversed too
        orders.append(sorted(range(len(rows))[:: -1 if newest_first else 1], key=times.__getitem__))
        if orders[-1] == sorted(orders[-1]):
            return rows
    if orders[0] != orders[1]:
        raise InputError(
            f"{rows[0]['where']}: the order of this conversation depends on whether dates such as "
            f"'{rows[0]['time']}' have the day or the month first. Write them as YYYY-MM-DD."
        )
    return [rows[i] for i in orders[0]]


def by_start(conversations: list[list[Row]]) -> list[list[Row]]:
    """The earliest conversation first. Where their dates do not tell, they stay as the files have them."""
    starts = [rows[0] | {"rows": rows} for rows in conversations]
    try:
        return [start["rows"] for start in in_time(starts)] if all(map(_is_dated, starts)) else conversations
    except InputError:
        return conversations


def _is_dated(row: Row) -> bool:
    return bool(row.get("time")) and not _CLOCK.fullmatch(row["time"]) and _seconds(row, False) > _LEAST_EPOCH


def _across_midnight(times: Sequence[float]) -> list[float]:
    """Give a day to times that have none. A clock that falls back by over twelve hours has passed midnight.

    So has one that leaps ahead by nearly a day, if other rows show that the file does not run forward in time.
    """
    steps = [later - earlier for earlier, later in pairwise(times)]
    runs_forward = all(step >= 0 for step in steps)
    crossings = (1 if step < -12 * _HOUR else -1 if step > 20 * _HOUR and not runs_forward else 0 for step in steps)
    return [time + day * _DAY for time, day in zip(times, accumulate(crossings, initial=0))]


def _seconds(row: Row, day_first: bool) -> float:
    value = row["time"]
    try:
        if value.replace(",", ".").replace(".", "", 1).isdigit():
            return float(value.replace(",", "."))
        return dates.parse(
            value, dayfirst=day_first and not value[:4].isdigit(), default=datetime(2000, 1, 1)
        ).timestamp()
    except (ValueError, OverflowError):
        raise InputError(f"{row['where']}: '{value[:40]}' is not a time or a number.") from None
