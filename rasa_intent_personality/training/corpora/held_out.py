"""The texts that no shipped default may train on: every test split, and the corpora kept for measuring."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ...reading.text import bare
from . import labelled_texts as corpora
from .near_copies import NearCopies
from .speech import find
from .written import read_goemotions, read_intents, read_persuasion, read_sgd

STOCK_WORDS = 3  # a text no longer than this is within one word of too many others to be called a copy


class HeldOut:
    """`text in HeldOut(data)` says that a text must stay out of training.

    That holds for near copies of held-out texts. Stock phrases such as "yes please" stand in every corpus, so they
    stay in training, and scores on an unseen source leave them out instead. The lines of `held_out.txt` in the
    data folder, which are inputs of tests, stay out however short they are.
    """

    def __init__(self, data: Path) -> None:
        cases = find(data, "held_out.txt")[0].read_text("utf-8").splitlines()
        self._cases = set(map(_plain, cases))
        self._near_cases = NearCopies(case for case in cases if len(case.split()) >= STOCK_WORDS)
        self._near = NearCopies(_held_out_texts(data))

    def __contains__(self, text: str) -> bool:
        plain = _plain(text)
        words = len(plain.split())
        near_case = words >= STOCK_WORDS and text in self._near_cases
        return plain in self._cases or near_case or (words > STOCK_WORDS and text in self._near)


@cache
def held_out(data: Path) -> HeldOut:
    """The held-out texts of the corpora in `data`, read once."""
    return HeldOut(data)


def _plain(text: str) -> str:
    return bare(text).replace("'", "")


def _held_out_texts(data: Path) -> Iterator[str]:
    yield from _test_splits(data)
    for path in data.glob("intents/BANKING77/*/seq.in"):
        yield from read_intents(path.parent)[0]
    for path in data.glob("hint3/**/*.csv"):
        yield from corpora.read_hint3(path)[0]
    yield from (text for text, _ in corpora.read_nlupp(data / "nlupp"))
    for path in data.glob("restaurants8k/*.json"):
        yield from (row["userInput"].get("text", "") for row in json.loads(path.read_bytes()))
    for path in data.glob("cod/en_*.json"):
        yield from (turn["utterance"] for dialogue in json.loads(path.read_bytes()) for turn in dialogue["turns"])
    for path in [*data.glob("snips/**/*.md"), *data.glob("financial_demo/data/nlu/*.yml")]:
        examples = re.findall(r"(?m)^ +- (.+)", path.read_text("utf-8"))
        yield from (re.sub(r"\]\(.*?\)|\]\{.*?\}", "", example) for example in examples)
    for path in data.glob("uss/MWOZ.txt"):  # its other half is SGD's own training part
        yield from re.findall(r"(?m)^USER\t([^\t]+)", path.read_text("utf-8"))


def _test_splits(data: Path) -> Iterator[str]:
    for path in data.glob("intents/**/test/seq.in"):
        yield from read_intents(path.parent)[0]
    yield from corpora.read_massive(data / "massive", "test")[0]
    yield from (row.answer for row in corpora.read_circa(data / "circa", "test"))
    yield from (text for text, _ in read_goemotions(data / "goemotions", "test"))
    yield from (text for text, _ in corpora.read_convabuse(data / "convabuse", "test"))
    yield from (text for text, _ in corpora.read_tydip(data / "tydip", "test"))
    chats = read_persuasion(data / "persuasion_for_good", labelled=True)[::5]
    yield from (turn.text or "" for dialogue in [*read_sgd(data / "sgd", "test"), *chats] for turn in dialogue.turns)
