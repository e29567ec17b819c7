"""Nested dataclasses as JSON and named arrays, with no pickle. Their field names are part of the bundle format."""

import typing
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np


def flatten(value: Any, name: str, arrays: dict[str, Any]) -> Any:
    """The JSON part of `value`. Its arrays go into `arrays`."""
    if isinstance(value, np.ndarray):
        arrays[name] = value
        return "array"
    if is_dataclass(value):
        return {key: flatten(part, f"{name}.{key}", arrays) for key, part in _fields(value)}
    return value


def _fields(value: Any) -> list[tuple[str, Any]]:
    return [(field.name, getattr(value, field.name)) for field in fields(value)]


def rebuild(kind: Any, stored: Any, name: str, arrays: Mapping[str, np.ndarray]) -> Any:
    if name in arrays:
        return arrays[name]
    kind = next((one for one in (kind, *typing.get_args(kind)) if is_dataclass(one)), None)
    if kind is None or stored is None:
        return stored
    return kind(
        **{
            key: rebuild(hint, stored[key], f"{name}.{key}", arrays)
            for key, hint in typing.get_type_hints(kind).items()
            if key in stored  # a field that an older format lacks keeps its default
        }
    )
