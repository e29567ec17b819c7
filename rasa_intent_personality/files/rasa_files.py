"""Rasa's own formats, read without Rasa: tracker JSON, brokers' logs, NLU and story files, and SQL tracker stores."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TextIO

import yaml

from ..conversation.slots import OWN_WRITE
from ..dialogue import BOT, Turn
from ..errors import InputError
from .columns import Columns, Record
from .text_files import read_document, read_whole

ENTITY_MARKUP = re.compile(r"\[([^\]]+)\](?:\([^)]*\)|\{[^}]*\}|\[\{.*?\}\])")
_EVENT_KEYS = ("event", "timestamp", "name", "value", "text", "message_id")
_METADATA_KEYS = ("utter_action", "is_external", OWN_WRITE)


def turns_after(intent: str, *metadata: Any) -> list[Turn]:
    """Each bot turn that an example's `after` names. Give its own metadata first: that wins over its intent's."""
    after: Any = next((level["after"] for level in metadata if isinstance(level, dict) and "after" in level), [])
    names = after if isinstance(after, list) else [after]
    if not all(isinstance(name, str) and name.strip() for name in names):
        raise InputError(f"`after` in the intent '{intent}' must be a text, a response name or a list of them.")
    return list(map(_named_turn, names))


def _named_turn(after: str) -> Turn:
    """What an example's `after` stands for: a response or action by its name, or else the bot's words."""
    is_name = after.startswith(("utter_", "action_")) and " " not in after
    return Turn(BOT, None, after) if is_name else Turn(BOT, after)


def read_json(text: TextIO, name: str, columns: Columns, by_line: bool = False) -> Iterator[Record]:
    """One JSON document, or one a line. Each holds trackers, events, table rows or NLU examples."""
    lines = ((number, line) for number, line in enumerate(text, start=1) if line.strip())
    for place, (number, line) in enumerate(lines):
        try:
            value = json.loads(line)
        except (ValueError, RecursionError) as error:
            if place or (by_line and not line.lstrip().startswith("[")):
                raise _not_json(error, name, number) from None
            break
        yield from _from_json(value, f"{name}, line {number}", name, columns)
    else:
        return
    text.seek(0)
    try:
        value = json.loads(read_whole(text, name))
    except (json.JSONDecodeError, RecursionError) as error:
        raise _not_json(error, name, getattr(error, "lineno", 1)) from None
    yield from _from_json(value, name, name, columns)


def _not_json(error: Exception, name: str, line: int) -> InputError:
    return InputError(f"{name}, line {line}: not valid JSON ({getattr(error, 'msg', 'too deep')}).")


def _from_json(value: Any, where: str, name: str, columns: Columns) -> Iterator[Record]:
    for number, item in enumerate(value if isinstance(value, list) else [value], start=1):
        at = f"{where}, item {number}" if isinstance(value, list) else where
        if not isinstance(item, dict):
            raise InputError(f"{at}: expected an object: a row, an event or a tracker.")
        if isinstance(item.get("events"), list):
            sender = item.get("sender_id", item.get("name", at))  # Redis stores the sender as `name`
            yield from (_event(sender, event, at, part=at) for event in item["events"])
        elif "event" in item:
            yield _event(item.get("sender_id", name), item, at, part=name, streamed=True)
        elif "rasa_nlu_data" in item:
            yield from _json_examples(item["rasa_nlu_data"], name)
        elif item and all(map(_is_tracker, item.values())):  # Redis's keys, each with its value
            for key, tracker in item.items():
                yield from _from_json(_parsed(tracker), f"{at}, key {key}", name, columns)
        else:
            row = {
                key: "" if cell is None else cell if isinstance(cell, str) else json.dumps(cell)
                for key, cell in item.items()
            }
            columns.check(roles := columns.roles(row), at)
            if record := columns.record(row, roles, at, name):
                yield record


def _parsed(value: Any) -> Any:
    """Redis holds a tracker as a string of JSON."""
    try:
        return json.loads(value) if isinstance(value, str) and value.startswith('{"events"') else value
    except (ValueError, RecursionError):
        return None


def _is_tracker(value: Any) -> bool:
    return isinstance(tracker := _parsed(value), dict) and isinstance(tracker.get("events"), list)


def _json_examples(data: Any, name: str) -> Iterator[Record]:
    """Rasa's older NLU format. Entities stand beside the text, so brackets in it are no markup."""
    where = name
    try:
        for number, example in enumerate(data.get("common_examples", []), start=1):
            where = f"{name}, example {number}"
            yield Record(None, _said("", example.get("intent")) | {"text": example["text"].strip()}, where)
    except (AttributeError, KeyError, TypeError):
        raise InputError(f"{where}: not in Rasa's format.") from None


def _event(sender: Any, event: Any, where: str, part: str, streamed: bool = False) -> Record:
    """Only what is needed is kept. A logged intent is the bot's own guess, so it is no label."""
    try:
        parse = event.get("parse_data") or {}
        kept = {key: event[key] for key in _EVENT_KEYS if key in event}
        kept["metadata"] = {key: (event.get("metadata") or {}).get(key) for key in _METADATA_KEYS}
        if buttons := (event.get("data") or {}).get("buttons"):  # they show an offer of profiling
            kept["data"] = {"buttons": list(buttons)}
        kept["parse_data"] = {key: parse[key] for key in parse if key == "intent" or key.startswith("personality_")}
        if not all(
            isinstance(part or "", str)
            for part in (kept["event"], kept.get("text"), kept.get("name"), (parse.get("intent") or {}).get("name"))
        ):
            raise TypeError
    except (AttributeError, KeyError, TypeError):
        raise InputError(f"{where}: not a Rasa event.") from None
    return Record(str(sender), kept, where, from_rasa=True, part=part, streamed=streamed)


def read_tracker_store(source: str) -> Iterator[Record]:
    """A SQLite file or a database URL, opened read-only. As in Rasa, POSTGRESQL_SCHEMA names the schema."""
    import sqlalchemy

    shown = re.sub(r"(://[^:/]*:).*@", r"\1***@", source).split("?")[0]
    try:
        if "://" not in source or source.startswith("sqlite"):
            file = Path(source.split(":///")[-1]).resolve()
            source = f"sqlite:///{file.as_uri()}?mode=ro&uri=true"
        options = _postgresql_options() if source.startswith("postgresql") else {}
        engine = sqlalchemy.create_engine(source, poolclass=sqlalchemy.pool.NullPool, **options)
        with engine.connect().execution_options(stream_results=True) as store:
            for number, sender, data in store.execute(
                sqlalchemy.text("SELECT id, sender_id, data FROM events ORDER BY id")
            ):
                yield _event(sender, json.loads(data), f"{shown}, event {number}", part=shown)
    except (sqlalchemy.exc.SQLAlchemyError, ImportError, json.JSONDecodeError) as error:
        reason = str(getattr(error, "orig", None) or getattr(error, "msg", "not a database URL")).splitlines()[0]
        raise InputError(f"Cannot read the tracker store {shown}: {reason}") from None


def _postgresql_options() -> dict[str, Any]:
    schema = os.environ.get("POSTGRESQL_SCHEMA")
    return {
        "execution_options": {"postgresql_readonly": True},
        "connect_args": {"options": f"-csearch_path={schema}"} if schema else {},
    }


def usual_domain(project: Path) -> Path:
    """A project's domain file or folder, by its usual names."""
    usual = [project / name for name in ("domain.yml", "domain.yaml", "domain")]
    return next((path for path in usual if path.exists()), usual[0])


def domain_files(domain: Path) -> list[Path]:
    """A domain is one file, or every YAML file under a folder."""
    return sorted([*domain.rglob("*.yml"), *domain.rglob("*.yaml")]) if domain.is_dir() else [domain]


def load_yaml(path: Path) -> dict[str, Any]:
    """The keys and values of a YAML file, such as a config."""
    return _parse_yaml(read_document(path), str(path), yaml.SafeLoader)


def _parse_yaml(text: str, name: str, loader: Any) -> dict[str, Any]:
    try:
        content = yaml.load(text, loader) or {}
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError(f"{name}{f', line {mark.line + 1}' if mark else ''}: not valid YAML.") from None
    if not isinstance(content, dict):
        raise InputError(f"{name}: expected keys and values at the top level.")
    return content


def read_yaml(text: TextIO, name: str) -> Iterator[Record]:
    """NLU examples, and stories whose steps have the user's words. Every value is text: `no` is not false."""
    content = _parse_yaml(read_whole(text, name), name, yaml.BaseLoader)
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
        after = turns_after(block["intent"], example.get("metadata"), block.get("metadata"))
        for before in after:
            for event in (_bot(before), said):
                yield Record(f"{where}.{number} after {before.action or before.text}", event, where)
        if not after:
            yield Record(None, said, where)


def _story(story: Mapping[str, Any], where: str) -> Iterator[Record]:
    for step in story["steps"] or []:
        if "user" in step or "intent" in step:
            yield Record(where, _said(step.get("user") or f"/{step['intent']}", step.get("intent")), where)
        elif "action" in step or "bot" in step:
            yield Record(where, _bot(Turn(BOT, step.get("bot"), step.get("action"))), where)
