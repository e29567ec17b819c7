"""Train on a user's own labels: settings from a flat mapping, and a split for validation."""

import random
import types
import typing
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeVar

import torch

from ..acts.tagger import ACT, ActTagger
from ..dialogue import Dialogue
from ..errors import InputError, check_known
from ..files.labelled_people import labelled_people
from ..files.logs import Logs
from ..storage.bundle import Bundle
from .acts.fit import train_acts
from .acts.networks import JOINT, THESIS, ActConfig
from .cards import About
from .loop import Schedule
from .personality.build import train_personality
from .personality.crossval import Folds
from .personality.data import Start
from .personality.export import start_from
from .personality.han import SHIPPED, HanConfig, SentenceEncoder
from .words import build_vocabulary

Config = TypeVar("Config", ActConfig, HanConfig, Schedule)
_FREE_WITH_A_BASE = ("dropout", "balance", "batch", "history", "encoder", "columns", "lexicon")
_MAY_BE_ZERO = ("keywords", "history", "dropout", "balance", "weight_decay", "seed")


def _with(config: Config, settings: Mapping[str, Any]) -> Config:
    """`config` with those of the settings that are its own, each checked against its type."""
    kinds = typing.get_type_hints(type(config))
    changes: dict[str, Any] = {}
    for name in kinds.keys() & settings.keys():
        value: Any = settings[name]
        kind = kinds[name]
        allowed = typing.get_args(kind) if isinstance(kind, types.UnionType) else (typing.get_origin(kind) or kind,)
        if kind is float and isinstance(value, (int, str)):  # YAML reads 1e-3 as text
            value = float(value) if str(value).replace("e-", "").replace(".", "").isdigit() else value
        if isinstance(value, list):
            value = typing.cast(Any, tuple(value))
        if type(value) not in allowed:
            raise InputError(f"The setting `{name}` takes {allowed[0].__name__} values, not {value!r}.")
        if kind in (int, float) and (
            value < 0 or (not value and name not in _MAY_BE_ZERO) or (name == "dropout" and value >= 1)
        ):
            raise InputError(f"The setting `{name}` cannot be {value}.")
        changes[name] = value
    return replace(config, **changes)


def _configure(config: Config, settings: Mapping[str, Any], base: Bundle | None, also: Sequence[str] = ()) -> Config:
    own: list[str] = [field.name for field in fields(config)]
    check_known(settings, [*own, *(field.name for field in fields(Schedule)), *also], "setting")
    if base:
        inherited = {
            key: value for key, value in base.manifest["settings"].items() if key not in ("vectors", "lexicon")
        }
        if fixed := [name for name in own if name in settings and name not in _FREE_WITH_A_BASE]:
            raise InputError(f"`{fixed[0]}` is fixed by the base model. Leave it out, or train without a base.")
        config = _with(config, inherited)
    return _with(config, settings)


def _about(*inherited: Bundle | None) -> About:
    sources = {name: terms for bundle in inherited if bundle for name, terms in bundle.manifest["sources"].items()}
    return About(sources={"Your own labels": "yours"} | sources)


def split(dialogues: Sequence[Dialogue], seed: int) -> tuple[list[Dialogue], list[Dialogue]]:
    """A tenth of the conversations is held out. Of fewer than ten, the last tenth of each is."""
    labelled = [dialogue for dialogue in dialogues if any(dialogue.labels)]
    if sum(bool(known) for dialogue in labelled for known in dialogue.labels) < 20:
        raise InputError("Training needs at least 20 labelled messages. Put labels in a column such as dialogue_act.")
    if len(labelled) >= 10:
        random.Random(seed).shuffle(labelled)
        return labelled[len(labelled) // 10 :], labelled[: len(labelled) // 10]
    cuts = [(one, len(one.turns) * 9 // 10) for one in labelled]
    train = [replace(one, turns=one.turns[:cut], labels=one.labels[:cut]) for one, cut in cuts]
    return train, [replace(one, labels=[*[{}] * cut, *one.labels[cut:]]) for one, cut in cuts]


def _label_the_rest(dialogues: Sequence[Dialogue], base: ActTagger) -> None:
    """An output that the user did not label is kept, and held in place by the base model's own answers."""
    rest = base.labels.keys() - {output for one in dialogues for known in one.labels for output in known}
    for dialogue in dialogues if rest else []:
        dialogue.labels = [
            {**known, **{output: (tagged[output].name,) for output in rest if known}}
            for known, tagged in zip(dialogue.labels, base.tag_dialogue(dialogue.turns, segments=False))
        ]


def train_own_acts(
    logs: Logs,
    validation: Logs | None,
    out: Path,
    work: Path,
    settings: dict[str, Any],
    base: Bundle | None,
    joint: bool,
) -> Bundle:
    preset = settings.pop("preset", None)
    check_known(filter(None, [preset]), ["thesis"], "preset")
    config = _configure(_with(ActConfig(), JOINT if joint else THESIS if preset else {}), settings, base, ["preset"])
    schedule = _with(Schedule(epochs=30, patience=4, learning_rate=1e-3 if base else 2e-3), settings)
    dialogues = logs.dialogues(ACT)
    for dialogue in dialogues:  # the intent is Rasa's own key, and another component's job
        dialogue.labels = [{out: names for out, names in known.items() if out != "intent"} for known in dialogue.labels]
    train, held = (dialogues, validation.dialogues(ACT)) if validation else split(dialogues, schedule.seed)
    if base:
        _label_the_rest(train, ActTagger(base, config.encoder))
    return train_acts(train, held, out, work, config, schedule, _about(base), base)


def train_own_personality(
    logs: Logs, out: Path, work: Path, settings: dict[str, Any], base: Bundle | None, folds: Folds
) -> Bundle:
    """The sentence encoder comes from the base, or the shipped model. `transfer: none` learns one from nothing."""
    features, vectors = settings.pop("features", []), settings.pop("vectors", None)
    features = [features] if isinstance(features, str) else list(map(str, features))
    usual = replace(SHIPPED, columns=bool(features), own_words=settings.get("transfer", "hypercolumn") != "hypercolumn")
    config = _configure(usual, settings | {"columns": bool(features)}, base, ["features", "vectors"])
    schedule = _with(Schedule(epochs=10, learning_rate=1e-3), settings)
    people = labelled_people(logs, features)
    donor = base or (None if config.transfer == "none" else Bundle.open("personality"))
    if donor:
        start = start_from(donor)
        if vectors or start.sentence.reader.size != 2 * config.size:
            raise InputError(
                "`vectors` and `size` come with the pretrained sentence encoder. Set `transfer: none` to choose them."
            )
    else:
        torch.manual_seed(schedule.seed)
        vocabulary = build_vocabulary((text for p in people for text in p.texts), vectors, 2 * config.size, 20_000)
        start = Start(vocabulary, SentenceEncoder(vocabulary.table, config.size), own_language_only=bool(vectors))
    return train_personality({"your people": people}, start, out, work, config, schedule, folds, _about(donor), base)
