"""The notation of the model-written examples.

Examples are separated by " | ". In one example, {a/b/c} stands for each of a, b and c, and <name> for a text that the
caller gives.
"""

import random
import re
from itertools import product
from pathlib import Path
from typing import Any

import yaml

_VARIETY = 0.7  # an example that stands for n texts is picked n ** _VARIETY times as often as a plain one


def read_examples(name: str) -> dict[str, Any]:
    """One of the YAML files beside this module."""
    return yaml.safe_load(Path(__file__).with_name(name).read_text("utf-8"))


def spelt_out(example: str) -> list[str]:
    """Every text that one example stands for."""
    choices = [part.split("/") for part in re.split(r"[{}]", example.strip())]
    return ["".join(pick) for pick in product(*choices)]


class Patterns:
    """Examples to draw texts from."""

    def __init__(self, examples: str) -> None:
        self._texts = [spelt_out(example) for example in examples.split(" | ")]
        self._weights = [len(texts) ** _VARIETY for texts in self._texts]

    def __len__(self) -> int:
        return sum(map(len, self._texts))

    def pick(self, rng: random.Random, **parts: str) -> str:
        """One text, with `parts[name]` in place of each <name>."""
        text = rng.choice(rng.choices(self._texts, self._weights)[0])
        return re.sub(r"<(\w+)>", lambda name: parts[name[1]], text).replace(" ,", ",")
