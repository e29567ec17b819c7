"""A user's conversations, from any of the formats, one whole conversation at a time."""

import json
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from dateutil import parser as dates

from ..conversation.events import BOUNDARIES, turn_of
from ..dialogue import Dialogue, Turn
from ..errors import InputError
from .columns import Columns, Record
from .rasa_files import read_json, read_tracker_store, read_yaml
from .tables import read_table
from .text_files import open_text

MAX_EVENTS = 200_000  # in one conversation
SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".ndjson", ".yml", ".yaml", ".db", ".sqlite", ".sqlite3")
_UNREAD = (".xlsx", ".xls", ".ods", ".zip", ".gz", ".parquet", ".pdf", ".docx")


@dataclass(frozen=True)
class Log:
    id: str
    events: list[dict[str, Any]]
    alone: bool = False  # a message that its file puts in no conversation
    from_rasa: bool = False  # the events of a Rasa tracker, not rows of a table

    def sessions(self) -> Iterator[list[tuple[Turn, dict[str, Any]]]]:
        """Each turn with its event. History does not reach across a restart or a new session."""
        for is_boundary, events in groupby(self.events, lambda event: event["event"] in BOUNDARIES):
            turns = [
                (event, turn_of(event) or (Turn("user", None) if event["event"] == "user" else None))
                for event in events
            ]
            if not is_boundary:
                yield [(Turn(e.get("speaker", t.speaker), t.text, t.action), e) for e, t in turns if t]


class Logs:
    """Rows of several conversations may be mixed, so they are sorted on disk. Every row is checked before any work."""

    def __init__(self, sources: Iterable[str | Path | Record], columns: Columns | None = None) -> None:
        self._store = sqlite3.connect("")  # a private file that goes with the connection
        self._store.execute("CREATE TABLE events (conversation TEXT, alone INT, rasa INT, place TEXT, event TEXT)")
        self.turns = 0
        self.from_rasa = False  # some of it is a tracker's events
        self.slots: set[str] = set()
        for source in sources:
            records = [source] if isinstance(source, Record) else _read(str(source), columns or Columns())
            self._store.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?)", map(self._row, records))
        self._store.execute("CREATE INDEX by_conversation ON events (conversation)")
        if not self.turns:
            raise InputError("The input has no messages.")
        longest = self._store.execute("SELECT MAX(n) FROM (SELECT COUNT(*) n FROM events GROUP BY conversation)")
        if longest.fetchone()[0] > MAX_EVENTS:
            raise InputError(
                f"A conversation has more than {MAX_EVENTS:,} events. Name the column that tells them apart."
            )

    def _row(self, record: Record) -> tuple[str, bool, bool, str, str]:
        event, alone = record.event, record.conversation is None
        self.turns += event["event"] in ("user", "bot") and bool(event.get("text"))
        self.from_rasa |= record.from_rasa
        named = [event.get("name")] if event["event"] == "slot" else event.get("cells", [])
        self.slots.update(name for name in named if name and len(self.slots) < 10_000)
        return (
            json.dumps(str(self.turns) if alone else record.conversation) + " " * alone,
            alone,
            record.from_rasa,
            record.where,
            json.dumps(event),
        )

    def __iter__(self) -> Iterator[Log]:
        """In order of first appearance."""
        found = self._store.execute("SELECT conversation, alone, MAX(rasa) FROM events GROUP BY 1 ORDER BY MIN(rowid)")
        for name, alone, from_rasa in found:
            rows = self._store.execute("SELECT place, event FROM events WHERE conversation = ? ORDER BY rowid", (name,))
            events = [json.loads(event) | {"where": where} for where, event in rows]
            yield Log(json.loads(name), _in_time(events), bool(alone), bool(from_rasa))

    def dialogues(self, default: str) -> list[Dialogue]:
        """A column called just `label` is the output `default`. Labels that differ only in case are one."""
        spelling: dict[tuple[str, str], str] = {}
        found = []
        for log in self:
            for session in log.sessions():
                dialogue = Dialogue(log.id)
                for turn, event in session:
                    labels = dict(event.get("labels", {})) if turn.text else {}
                    if "label" in labels:
                        labels.setdefault(default, labels.pop("label"))
                    dialogue.add(turn, **{o: spelling.setdefault((o, n.casefold()), n) for o, n in labels.items()})
                found.append(dialogue)
        return found


def _read(source: str, columns: Columns) -> Iterator[Record]:
    path = Path(source).expanduser()
    if "://" in source:
        yield from read_tracker_store(source)
    elif source == "-" or path.is_fifo():
        with tempfile.TemporaryDirectory() as folder, sys.stdin.buffer if source == "-" else path.open("rb") as stream:
            with (Path(folder) / "input").open("wb") as copy:
                shutil.copyfileobj(stream, copy)
            yield from _read_file(Path(copy.name), "standard input", columns)
    elif path.is_dir():
        for file in sorted(path.rglob("*")):
            if file.suffix.lower() in SUFFIXES and not any(
                part.startswith(".") for part in file.relative_to(path).parts
            ):
                yield from _read_file(file, str(file), columns)
    elif path.exists():
        yield from _read_file(path, source, columns)
    else:
        raise InputError(f"There is no file '{source}'.")


def _read_file(path: Path, name: str, columns: Columns) -> Iterator[Record]:
    suffix = path.suffix.lower()
    if suffix in _UNREAD:
        raise InputError(f"{name}: {suffix} files are not read. Save it as CSV.")
    try:
        if suffix in (".db", ".sqlite", ".sqlite3"):
            yield from read_tracker_store(str(path))
        elif suffix in (".yml", ".yaml"):
            yield from read_yaml(path, name)
        elif suffix in (".csv", ".tsv"):
            yield from read_table(path, name, columns)
        else:
            with open_text(path) as file:
                start = "".join(file.read(200).split())
            if suffix in (".json", ".jsonl", ".ndjson") or start.startswith(('{"', '[{"')):
                yield from read_json(path, name, columns)
            else:
                yield from read_table(path, name, columns, is_table=False)
    except UnicodeError:
        raise InputError(f"{name} is not text in one encoding. Save it as UTF-8.") from None


def _in_time(events: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Sorted by the time column, if every row has one. Day or month first matters only if it changes the order."""
    if len(events) < 2 or not all(event.get("time") for event in events):
        return events
    orders = []
    for day_first in (False, True):
        times = [_seconds(event, day_first) for event in events]
        newest_first = times[0] > times[-1] and times == sorted(times, reverse=True)  # then ties are reversed too
        orders.append(sorted(range(len(events))[:: -1 if newest_first else 1], key=times.__getitem__))
        if orders[-1] == sorted(orders[-1]):
            return events
    if orders[0] != orders[1]:
        raise InputError(
            f"{events[0]['where']}: the order of this conversation depends on whether dates such as "
            f"'{events[0]['time']}' have the day or the month first. Write them as YYYY-MM-DD."
        )
    return [events[i] for i in orders[0]]


def _seconds(event: dict[str, Any], day_first: bool) -> float:
    value = event["time"]
    try:
        if value.replace(",", ".").replace(".", "", 1).isdigit():
            return float(value.replace(",", "."))
        return dates.parse(
            value, dayfirst=day_first and not value[:4].isdigit(), default=datetime(2000, 1, 1)
        ).timestamp()
    except (ValueError, OverflowError):
        raise InputError(f"{event['where']}: '{value[:40]}' is not a time or a number.") from None
