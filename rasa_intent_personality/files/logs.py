"""A user's conversations, from any of the formats, one whole conversation at a time."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from ..conversation.events import BOUNDARIES, Event, turns_of
from ..dialogue import Dialogue, Turn
from ..errors import InputError
from .columns import Columns, Record
from .repeats import merged, without_repeats
from .sources import read_sources
from .times import by_start, in_time

MAX_EVENTS = 200_000  # of one conversation, and of one user

# A conversation is a name within a scope. Each table is a scope; Rasa's senders share one, whatever file holds them.
_RASA, _ALONE = "Rasa", "alone"
_EVENTS = """
CREATE TABLE events (name TEXT, scope TEXT, user TEXT, speaker TEXT, part TEXT, streamed INT, event TEXT)
"""
_CONVERSATIONS = """
CREATE INDEX by_conversation ON events (name, scope);
CREATE TABLE conversations AS SELECT name, scope, MIN(rowid) first, COUNT(*) size FROM events GROUP BY name, scope;
CREATE INDEX by_name ON conversations (name);
"""
_IN_ORDER = """
SELECT name, scope, EXISTS (SELECT 1 FROM conversations WHERE name = this.name AND scope NOT IN (this.scope, ?))
FROM conversations this ORDER BY first
"""
# A user's id need stand on one row only. It goes to that speaker's other rows, and to the bot's if nobody else has one.
_USERS = """
CREATE TABLE known AS SELECT name, scope, speaker, MIN(user) user FROM events WHERE user NOT NULL
    GROUP BY name, scope, speaker HAVING COUNT(DISTINCT user) = 1;
INSERT INTO known SELECT name, scope, '"bot"', MIN(user) FROM events WHERE user NOT NULL
    GROUP BY name, scope HAVING COUNT(DISTINCT user) = 1;
CREATE INDEX by_speaker ON known (name, scope, speaker);
UPDATE events SET user = (
    SELECT user FROM known WHERE (name, scope, speaker) = (events.name, events.scope, events.speaker)
) WHERE user IS NULL;
CREATE INDEX by_user ON events (user) WHERE user NOT NULL;
"""
_as_json = lru_cache(maxsize=64)(json.dumps)  # for the names that row after row repeats


@dataclass(frozen=True)
class Log:
    """One conversation's events in order or, where `user` is set, one user's over all their conversations."""

    id: str
    events: list[dict[str, Any]]
    alone: bool = False  # a message that its file puts in no conversation
    from_rasa: bool = False  # the events of a Rasa tracker, not rows of a table
    user: str | None = None  # the id in a table's user column
    conversations: int = 1

    def sessions(self) -> Iterator[list[tuple[Turn, Event]]]:
        """Each turn with its event. History does not reach across a restart or a new session."""
        for is_boundary, events in groupby(self.events, lambda event: event["event"] in BOUNDARIES):
            if not is_boundary:
                yield [(Turn(e.get("speaker", t.speaker), t.text, t.action), e) for t, e in turns_of(events)]


class Logs:
    """Rows of several conversations may be mixed, so they are sorted on disk. Every row is checked before any work."""

    def __init__(self, sources: Iterable[str | Path | Record], columns: Columns | None = None) -> None:
        self._store = sqlite3.connect("")  # a private file with no name, which goes with the process
        self.turns = 0  # as read, so with any that a broker repeated
        self.from_rasa = False  # some of it is a tracker's events
        self.has_users = False  # some table has a column of users' ids
        self.slots: set[str] = set()
        with _room_on_disk():
            self._store.execute(_EVENTS)
            rows = map(self._row, read_sources(sources, columns or Columns()))
            self._store.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
            self._store.executescript(_CONVERSATIONS + (_USERS if self.has_users else ""))
            self._check_sizes()

    def _row(self, record: Record) -> tuple[Any, ...]:
        """Texts are stored as JSON, since they may hold half a character, which SQLite refuses."""
        event, alone = record.event, record.conversation is None
        self.turns += event["event"] in ("user", "bot") and bool(event.get("text"))
        self.from_rasa |= record.from_rasa
        self.has_users |= "user" in event
        named = [event.get("name")] if event["event"] == "slot" else event.get("cells", [])
        self.slots.update(name for name in named if name and len(self.slots) < 10_000)
        part = _as_json(record.part)
        return (
            _as_json(str(self.turns) if alone else record.conversation),
            _ALONE if alone else _RASA if record.from_rasa else part,
            json.dumps(event["user"]) if "user" in event else None,
            _as_json(event.get("speaker", "")),
            part if record.from_rasa else "",
            record.streamed,
            json.dumps(event | {"where": record.where}),
        )

    def _check_sizes(self) -> None:
        if not self.turns:
            raise InputError("The input has no messages.")
        if self._store.execute("SELECT 1 FROM conversations WHERE size > ?", [MAX_EVENTS]).fetchone():
            raise InputError(
                f"A conversation has more than {MAX_EVENTS:,} events. Name the column that tells them apart."
            )
        crowded = "SELECT 1 FROM events WHERE user NOT NULL GROUP BY user HAVING COUNT(*) > ?"
        if self.has_users and self._store.execute(crowded, [MAX_EVENTS]).fetchone():
            raise InputError(
                f"A user has more than {MAX_EVENTS:,} rows. Name the right column with --column user=NAME."
            )

    def __iter__(self) -> Iterator[Log]:
        """The conversations, in order of first appearance."""
        return (log for log, _ in self._conversations())

    def with_people(self) -> Iterator[tuple[Log, list[Log]]]:
        """Each conversation, with the logs of the people who first appear in it.

        Speakers without a user's id exist in one conversation only, and share its log. Someone with an id gets a
        log of their own, which holds their rows of every conversation in every table.
        """
        for log, key in self._conversations():
            users = dict.fromkeys(event["user"] for event in log.events if "user" in event)
            if not users:
                yield log, [log]
                continue
            people = [self._user_log(user, log.id) for user in users if self._first_conversation(user) == key]
            unnamed = [event for event in log.events if "user" not in event or event["event"] == "bot"]
            yield log, [*people, Log(log.id, unnamed)]

    def people(self) -> Iterator[Log]:
        """Logs in which each speaker is one person, and which hold all that the person wrote."""
        return (person for _, people in self.with_people() for person in people)

    def _conversations(self) -> Iterator[tuple[Log, tuple[str, str]]]:
        with _room_on_disk():
            for name, scope, is_shared in self._store.execute(_IN_ORDER, [_ALONE]):
                shown = json.loads(name)
                if is_shared and scope not in (_RASA, _ALONE, '""'):
                    shown = f"{shown} ({json.loads(scope)})"
                yield Log(shown, self._events(name, scope), scope == _ALONE, scope == _RASA), (name, scope)

    def _events(self, name: str, scope: str) -> list[dict[str, Any]]:
        parts = defaultdict(list)
        for part, streamed, *stored in self._store.execute(
            "SELECT part, streamed, user, event FROM events WHERE name = ? AND scope = ? ORDER BY rowid",
            (name, scope),
        ):
            parts[part, streamed].append(_restored(*stored))
        return in_time(merged([list(without_repeats(e)) if streamed else e for (_, streamed), e in parts.items()]))

    def _first_conversation(self, user: str) -> tuple[str, str]:
        found = self._store.execute(
            "SELECT name, scope FROM events WHERE user = ? ORDER BY rowid LIMIT 1", [json.dumps(user)]
        )
        return found.fetchone()

    def _user_log(self, user: str, first: str) -> Log:
        rows = defaultdict(list)
        for name, scope, *stored in self._store.execute(
            "SELECT name, scope, user, event FROM events WHERE user = ? ORDER BY rowid", [json.dumps(user)]
        ):
            rows[name, scope].append(_restored(*stored))
        conversations = by_start(list(map(in_time, rows.values())))
        return Log(first, _under_one_name(conversations), user=user, conversations=len(conversations))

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


def _restored(user: str | None, event: str) -> dict[str, Any]:
    return json.loads(event) | ({"user": json.loads(user)} if user else {})


def _under_one_name(conversations: list[list[dict[str, Any]]]) -> list[dict[str, Any]]:
    """A user may be speaker A here and B there. But two speakers who share an id in one conversation stay two."""
    speakers = [{event["speaker"] for event in events if event["event"] == "user"} for events in conversations]
    joined = [event for events in conversations for event in events]
    if any(len(names) > 1 for names in speakers):
        return joined
    name = next(event["speaker"] for event in joined if event["event"] == "user")
    return [event | {"speaker": name} if event["event"] == "user" else event for event in joined]


@contextmanager
def _room_on_disk() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise InputError(
            f"The input cannot be sorted in the temporary folder: {error}. Make room there, or set TMPDIR to another."
        ) from None
