"""Rasa's events, as plain dicts, to turns. Live trackers and stored logs go through the same code."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from ..dialogue import BOT, USER, Turn
from ..reading.text import MAX_CHARACTERS

Event = Mapping[str, Any]

BOUNDARIES = ("session_started", "restart")
REQUESTED_SLOT = "requested_slot"
_SILENT = ("action_listen", "action_session_start", "action_extract_slots")
_MAX_EVENTS = 200  # looked through for history, so that the cost stays flat
_PAYLOAD = re.compile(r"/([^{@\s]+)")


def is_typed(text: str | None) -> bool:
    """False for a button's payload and for a message that a program sent in the user's name."""
    return bool(text) and not str(text).lstrip().startswith(("/", "EXTERNAL:"))


def payload_intent(text: str | None) -> str | None:
    found = _PAYLOAD.match((text or "").lstrip()[:MAX_CHARACTERS])
    return found[1] if found else None


def intent_of(event: Event) -> str | None:
    return ((event.get("parse_data") or {}).get("intent") or {}).get("name") or payload_intent(event.get("text"))


def is_deliberate(event: Event) -> bool:
    """Whether a message's intent was chosen, by a button or by the application, and not guessed by a classifier.

    Rasa classifies a text that only looks like a payload, such as "/forget me".
    """
    is_external, payload = (event.get("metadata") or {}).get("is_external"), payload_intent(event.get("text"))
    return bool(is_external) or (payload is not None and payload == intent_of(event))


def turn_of(event: Event) -> Turn | None:
    """A custom action is a bot's turn without text, so that a story can name it as what came before."""
    kind, name, text = event.get("event"), event.get("name"), event.get("text")
    text = text[:MAX_CHARACTERS] if isinstance(text, str) else None
    if kind == "user" and is_typed(text):
        return Turn(USER, text)
    if kind == "bot":
        response = (event.get("metadata") or {}).get("utter_action")
        return Turn(BOT, text, response if isinstance(response, str) else None)
    if kind == "action" and name and name not in _SILENT and not name.startswith("utter_"):
        return Turn(BOT, None, name)
    return None


def turns_of(events: Iterable[Event]) -> Iterator[tuple[Turn, Event]]:
    """The turns of one session, each with its event.

    Stories and examples can name two things that Rasa does not log as what the bot said. Each gets a turn without
    text: the custom action that asks a form's question, and `utter_faq` before `utter_faq/hours`.
    """
    latest_action = None
    for event in events:
        kind, turn = event.get("event"), turn_of(event)
        if kind == "action":
            latest_action = event.get("name")
        elif (kind, event.get("name")) == ("slot", REQUESTED_SLOT) and latest_action and event.get("value"):
            for name in (f"action_ask_{event['value']}", f"action_ask_{latest_action}_{event['value']}"):
                yield Turn(BOT, None, name), event
        if turn and turn.action and "/" in turn.action:
            yield Turn(BOT, None, turn.action.split("/")[0]), event
        if turn or kind == "user":  # a button press ends the bot's turn all the same
            yield turn or Turn(USER, None), event


def recent_turns(newest_first: Iterable[Event], count: int) -> list[Turn]:
    """The turns of the current session, oldest first, as far back as `count` turns with text.

    Give it the raw events: Rasa's `applied_events` drops answers inside forms and turns that a fallback rewound,
    but both were said.
    """
    recent: list[Event] = []
    for event in islice(newest_first, _MAX_EVENTS):
        if event.get("event") in BOUNDARIES or count <= 0:
            break
        recent.append(event)
        count -= bool((turn := turn_of(event)) and turn.text)
    return [turn for turn, _ in turns_of(reversed(recent))]
