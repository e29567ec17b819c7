"""One sender's Rasa events, each counted once, from files that overlap or repeat them."""

import heapq
from collections.abc import Iterable, Iterator
from typing import Any

Event = dict[str, Any]
Identity = tuple[Any, ...]


def merged(parts: list[list[Event]]) -> list[Event]:
    """Join what several files or dumps hold of one sender, in order of time. Each part keeps its own order."""
    if len(parts) == 1:
        return parts[0]
    if not all(_is_timed(event) for part in parts for event in part):
        return [event for part in parts for event in part]
    seen: set[Identity] = set()
    fresh = []
    for part in sorted(parts, key=lambda part: (part[0]["timestamp"], -len(part))):
        identities = list(map(_identity, part))
        fresh.append([event for event, identity in zip(part, identities) if identity not in seen])
        seen.update(identities)
    return list(heapq.merge(*fresh, key=lambda event: event["timestamp"]))


def without_repeats(stream: Iterable[Event]) -> Iterator[Event]:
    """Drop what an event broker wrote again.

    Rasa's file broker writes each line once for every time that it was set up in the process. Any broker is sent a
    stretch of events again when the tracker store lags behind. An event that is merely equal to an earlier one of the
    same instant is kept: on a coarse clock, a slot can go from false to true and back within one tick.
    """
    seen: set[Identity] = set()
    previous: Identity = ()
    latest, replaying = float("-inf"), False
    for event in stream:
        if not _is_timed(event):
            yield event
        elif (identity := _identity(event)) != previous:
            replaying = identity in seen and (replaying or event["timestamp"] < latest)
            previous, latest = identity, max(latest, event["timestamp"])
            seen.add(identity)
            if not replaying:
                yield event


def _is_timed(event: Event) -> bool:
    return isinstance(event.get("timestamp"), (int, float))


def _identity(event: Event) -> Identity:
    return event["timestamp"], *(repr(event.get(key)) for key in ("event", "name", "text", "value"))
