"""What the columns of a user's table mean, and a row of one as a Rasa event."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ..errors import InputError
from ..personality.traits import TRAITS

# For each role, the usual names, likeliest first. Case, spaces and punctuation in a name do not matter.
SYNONYMS = {
    "conversation": "conversation conversationid convid senderid dialogueid dialogid dialogue dialog chatid chat "
    "sessionid session threadid thread ticketid",
    "user": "userid personid person authorid customerid clientid visitorid senderid",
    "speaker": "speaker role from sender author who participant party direction",
    "text": "text utterance message messagetext content body sentence msg",
    "time": "timestamp datetime createdat sentat time date turn turnid turnindex",
    "action": "action actionname utteraction",
    "intent": "intent intentname",
    "dialogue_act": "dialogueact dialogact act acttag speechact da",
    "emotion": "emotion sentiment",
    "predicator": "predicator topic",
    "label": "label tag class category",
    **{trait: trait for trait in TRAITS},
    "extraversion": "extraversion extroversion",
}
LABELS = ("intent", "dialogue_act", "emotion", "predicator", "label")
_BOTS = {"bot", "assistant", "agent", "system", "chatbot", "rasa", "ai", "operator", "support", "outbound"}
_USERS = {"user", "customer", "human", "client", "visitor", "caller", "inbound"}
# What stands in place of a user's id. Taken for one, it would make strangers one person.
_NOBODY = {"", "-", "null", "none", "na", "n/a", "nan", "unknown", "anonymous", "guest", *_USERS, *_BOTS}


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


@dataclass(frozen=True)
class Record:
    """One event of a conversation, and where it was read. Without a conversation it stands alone."""

    conversation: str | None
    event: dict[str, Any]
    where: str
    from_rasa: bool = False  # an event of a Rasa tracker
    part: str = ""  # the table, dump or broker's file that holds it
    streamed: bool = False  # written by an event broker, which may repeat itself


@dataclass(frozen=True)
class Columns:
    named: Mapping[str, str] = field(default_factory=dict)  # role: column, where the usual names do not do
    bots: tuple[str, ...] = ()  # further speakers who are the bot

    def roles(self, header: Iterable[str]) -> dict[str, str]:
        """The column of each role that the header has."""
        free = {plain(name): name for name in header}
        found = {role: free.pop(plain(name)) for role, name in self.named.items() if plain(name) in free}
        for role, names in SYNONYMS.items():
            if role not in self.named and (name := next((name for name in names.split() if name in free), None)):
                found[role] = free.pop(name)
        return found

    def check(self, roles: Mapping[str, str], where: str) -> None:
        for role, name in self.named.items():
            if role not in roles:
                raise InputError(f"{where}: there is no column '{name}'.")
        if "text" not in roles:
            raise InputError(f"{where}: no column holds the text. Call it 'text', or name it with --column text=NAME.")

    def record(self, row: Mapping[str, str], roles: Mapping[str, str], where: str, file: str) -> Record | None:
        """None for a row with nothing said in it."""
        cells = {role: row[name].strip() for role, name in roles.items()}
        if not cells["text"] and not cells.get("action"):
            return None
        for role in ("conversation" if "conversation" in cells else "user", "speaker"):
            if cells.get(role) == "":
                raise InputError(f"{where}: the {role} ('{roles[role]}') is empty. Fill it in on every row.")
        speaker = cells.get("speaker", "user").casefold()
        is_bot = speaker in _BOTS or speaker in map(str.casefold, self.bots)
        event: dict[str, Any] = {
            "event": "bot" if is_bot else "user",
            "speaker": "bot" if is_bot else "user" if speaker in _USERS else speaker,
            "text": cells["text"].replace("\r\n", "\n"),
            "metadata": {"utter_action": cells.get("action") or None},
            "parse_data": {"intent": {"name": cells.get("intent") or None}},
            "labels": {role: cells[role] for role in (*LABELS, *self.named) if cells.get(role) and _is_label(role)},
            "cells": {plain(name): value.strip() for name, value in row.items() if name != roles["text"]}
            | {trait: cells[trait] for trait in TRAITS if trait in cells},
            "time": cells.get("time"),
        }
        if "time" in cells and plain(roles["time"]) == "time" and "date" in event["cells"]:  # a date and a time column
            event["time"] = f"{event['cells']['date']} {cells['time']}"
        if cells.get("user", "").casefold() not in _NOBODY and not is_bot:
            event["user"] = unicodedata.normalize("NFC", cells["user"])
        conversation = cells.get("conversation") or cells.get("user") or (file if "speaker" in cells else None)
        return Record(conversation, event, where, part=file)


def _is_label(role: str) -> bool:
    """A role of the user's own making is a further output."""
    return role in LABELS or role not in SYNONYMS
