"""`intent-personality train`"""

from argparse import Namespace
from pathlib import Path
from typing import Any

import yaml

from ..errors import InputError, check_known
from ..files.columns import Columns
from ..files.logs import Logs
from ..files.rasa_files import load_yaml
from ..intents.classifier import IntentClassifier
from ..reading.encoder import DEFAULT_ENCODER
from ..storage.bundle import Bundle, check_replaceable
from .common import pairs, print_json
from .work_folder import work_folder

_FLAGS = (
    "kind",
    "data",
    "out",
    "base",
    "validation",
    "vectors",
    "epochs",
    "seed",
    "device",
    "folds",
    "work",
    "encoder",
)


def _settings(args: Namespace) -> dict[str, Any]:
    try:
        given = {name: yaml.safe_load(value) for name, value in pairs(args.set, "--set").items()}
    except yaml.YAMLError:
        raise InputError("A value after --set is not valid YAML.") from None
    flags = {name: value for name in _FLAGS if (value := getattr(args, name)) not in (None, [])}
    settings = (load_yaml(args.config) if args.config else {}) | given | flags
    if missing := [name for name in ("kind", "data", "out") if not settings.get(name)]:
        raise InputError(
            f"`{missing[0]}` is missing. For example: intent-personality train acts data.csv --out my_model"
        )
    check_known([settings["kind"]], ("acts", "joint", "personality", "intents"), "kind")
    return settings


def _train_intents(logs: Logs, out: Path, settings: dict[str, Any]) -> Bundle:
    check_known(settings, ["encoder"], "setting for intents")
    rows = [
        (one.turn.text, one.labels["intent"][0], one.history)
        for dialogue in logs.dialogues("intent")
        for one in dialogue.labelled_turns()
        if "intent" in one.labels
    ]
    if not rows:
        raise InputError("No message has an intent. Add a column called intent.")
    IntentClassifier(settings.get("encoder", DEFAULT_ENCODER)).fit(*zip(*rows)).save(out)
    return Bundle.open(out)


def run(args: Namespace) -> None:
    settings = _settings(args)
    kind, data, out = settings.pop("kind"), settings.pop("data"), Path(str(settings.pop("out"))).expanduser().resolve()
    check_replaceable(out)
    columns = Columns(
        settings.pop("column", {}) | pairs(args.column, "--column"), (*settings.pop("bot", []), *args.bot)
    )
    logs = Logs([data] if isinstance(data, str) else data, columns)
    if kind == "intents":
        bundle = _train_intents(logs, out, settings)
    else:
        from ..training import custom

        named = settings.pop("base", None)
        base = Bundle.open(str(named), "personality" if kind == "personality" else "acts") if named else None
        with work_folder(settings.pop("work", None), out) as work:
            if kind == "personality":
                folds = custom.Folds(settings.pop("folds", 5), args.jobs, args.scheduler)
                bundle = custom.train_own_personality(logs, out, work, settings, base, folds)
            else:
                held = settings.pop("validation", None)
                validation = Logs([held], columns) if held else None
                bundle = custom.train_own_acts(logs, validation, out, work, settings, base, kind == "joint")
    if args.json:
        print_json({"folder": str(out), "labels": bundle.manifest["labels"], "metrics": bundle.manifest.get("metrics")})
    else:
        print((out / "card.md").read_text("utf-8"), f"Written to {out}", sep="\n")
