"""Rasa's own formats, read without Rasa: tracker JSON, JSON Lines, NLU and story YAML, and SQL tracker stores."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml

from ..conversation.slots import OWN_WRITE
from ..dialogue import BOT, Turn
from ..errors import InputError
from .columns import Columns, Record
from .text_files import open_text, read_document

ENTITY_MARKUP = re.compile(r"\[([^\]]+)\](?:\([^)]*\)|\{[^}]*\}|\[\{.*?\}\])")
_EVENT_KEYS = ("event", "timestamp", "name", "value", "text", "message_id")
_METADATA_KEYS = ("utter_action", "is_external", OWN_WRITE)


def named_turn(after: str) -> Turn:
    """What an example's `after` stands for: a response or action by its name, or else the bot's words."""
    is_name = after.startswith(("utter_", "action_")) and " " not in after
    return Turn(BOT, None, after) if is_name else Turn(BOT, after)


def read_json(path: Path, name: str, columns: Columns) -> Iterator[Record]:
    """One JSON document, or one a line. Each holds trackers, events or table rows."""
    with open_text(path) as file:
        lines = ((number, line) for number, line in enumerate(file, start=1) if line.strip())
        for place, (number, line) in enumerate(lines):
            try:
                value = json.loads(line)
            except (ValueError, RecursionError) as error:
                if place or path.suffix.lower() in (".jsonl", ".ndjson"):
                    raise InputError(
                        f"{name}, line {number}: not valid JSON ({getattr(error, 'msg', 'too deep')})."
                    ) from None
                break
            yield from _from_json(value, f"{name}, line {number}", name, columns)
        else:
            return
    try:
        yield from _from_json(json.loads(read_document(path)), name, name, columns)
    except json.JSONDecodeError as error:
        raise InputError(f"{name}, line {error.lineno}: not valid JSON ({error.msg}).") from None


def _from_json(value: Any, where: str, name: str, columns: Columns) -> Iterator[Record]:
    for number, item in enumerate(value if isinstance(value, list) else [value], start=1):
        at = f"{where}, item {number}" if isinstance(value, list) else where
        if not isinstance(item, dict):
            raise InputError(f"{at}: expected an object: a row, an event or a tracker.")
        if isinstance(item.get("events"), list):
            yield from (_event(item.get("sender_id", at), event, at) for event in item["events"])
        elif "event" in item:
            yield _event(item.get("sender_id", name), item, at)
        else:
            row = {
                key: "" if cell is None else cell if isinstance(cell, str) else json.dumps(cell)
                for key, cell in item.items()
            }
            columns.check(roles := columns.roles(row), at)
            if record := columns.record(row, roles, at, name):
                yield record


def _event(sender: Any, event: Any, where: str) -> Record:
    """Only what is needed is kept. A logged intent is the bot's own guess, so it is no label."""
    try:
        parse = event.get("parse_data") or {}
        kept = {key: event[key] for key in _EVENT_KEYS if key in event}
        kept["metadata"] = {key: (event.get("metadata") or {}).get(key) for key in _METADATA_KEYS}
        kept["parse_data"] = {key: parse[key] for key in parse if key == "intent" or key.startswith("personality_")}
        if not all(
            isinstance(part or "", str)
            for part in (kept["event"], kept.get("text"), kept.get("name"), (parse.get("intent") or {}).get("name"))
        ):
            raise TypeError
    except (AttributeError, KeyError, TypeError):
        raise InputError(f"{where}: not a Rasa event.") from None
    return Record(str(sender), kept, where, from_rasa=True)


def read_tracker_store(source: str) -> Iterator[Record]:
    """A SQLite file or a database URL, opened read-only."""
    import sqlalchemy

    shown = re.sub(r"(://[^:/]*:).*@", r"\1***@", source).split("?")[0]
    try:
        if "://" not in source or source.startswith("sqlite"):
            file = Path(source.split(":///")[-1]).resolve()
            source = f"sqlite:///{file.as_uri()}?mode=ro&uri=true"
        options = {"postgresql_readonly": True} if source.startswith("postgresql") else {}
        engine = sqlalchemy.create_engine(source, poolclass=sqlalchemy.pool.NullPool, execution_options=options)
        with engine.connect().execution_options(stream_results=True) as store:
            for number, sender, data in store.execute(
                sqlalchemy.text("SELECT id, sender_id, data FROM events ORDER BY id")
            ):
                yield _event(sender, json.loads(data), f"{shown}, event {number}")
    except (sqlalchemy.exc.SQLAlchemyError, ImportError, json.JSONDecodeError) as error:
        reason = str(getattr(error, "orig", None) or getattr(error, "msg", "not a database URL")).splitlines()[0]
        raise InputError(f"Cannot read the tracker store {shown}: {reason}") from None


def load_yaml(path: Path, loader: Any = yaml.SafeLoader) -> dict[str, Any]:
    try:
        content = yaml.load(read_document(path), loader) or {}
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError(f"{path}{f', line {mark.line + 1}' if mark else ''}: not valid YAML.") from None
    if not isinstance(content, dict):
        raise InputError(f"{path}: expected keys and values at the top level.")
    return content


def read_yaml(path: Path, name: str) -> Iterator[Record]:
    """NLU examples, and stories whose steps have the user's words. Every value is text: `no` is not false."""
    content = load_yaml(path, yaml.BaseLoader)
    for key, read in (("nlu", _examples), ("stories", _story)):
        for number, block in enumerate(content.get(key) or [], start=1):
            where = f"{name}, {key} item {number}"
            try:
                yield from read(block, where)
            except (AttributeError, KeyError, TypeError):
                raise InputError(f"{where}: not in Rasa's format.") from None


def _said(text: str, intent: str | None) -> dict[str, Any]:
    labels = {"intent": intent.split("/")[0]} if intent else {}
    text = ENTITY_MARKUP.sub(r"\1", text).strip()
    return {"event": "user", "text": text, "labels": labels, "parse_data": {"intent": {"name": intent}}}


def _bot(turn: Turn) -> dict[str, Any]:
    return {"event": "bot", "text": turn.text, "metadata": {"utter_action": turn.action}}


def _examples(block: Mapping[str, Any], where: str) -> Iterator[Record]:
    examples = block["examples"] if "intent" in block else []
    if isinstance(examples, str):
        examples = [{"text": line.strip()[1:]} for line in examples.splitlines() if line.strip().startswith("-")]
    for number, example in enumerate(examples, start=1):
        said = _said(example["text"], block["intent"])
        metadata = [part for part in (example.get("metadata"), block.get("metadata")) if isinstance(part, dict)]
        after: Any = next((part["after"] for part in metadata if "after" in part), [])
        for before in [after] if isinstance(after, str) else after:
            for event in (_bot(named_turn(before)), said):
                yield Record(f"{where}.{number} after {before}", event, where)
        if not after:
            yield Record(None, said, where)


def _story(story: Mapping[str, Any], where: str) -> Iterator[Record]:
    for step in story["steps"] or []:
        if "user" in step or "intent" in step:
            yield Record(where, _said(step.get("user") or f"/{step['intent']}", step.get("intent")), where)
        elif "action" in step or "bot" in step:
            yield Record(where, _bot(Turn(BOT, step.get("bot"), step.get("action"))), where)
