"""Corpora of single messages or of questions with answers: Circa, NLU++, MASSIVE, HINT3, ConvAbuse and TyDiP."""

import json
from pathlib import Path
from typing import NamedTuple

from .speech import find
from .written import read_rows

OUT_OF_SCOPE = "NO_NODES_DETECTED"  # HINT3's intent for a text that the bot has none for
_CIRCA_PARTS = {0: "test", 5: "test", 8: "validation"}  # by the scenario's place in sorted order; the rest train
_ABUSIVE = ("-1", "-2", "-3")  # ConvAbuse's ratings; 0 is "ambiguous" and 1 "not abusive"


class Answer(NamedTuple):
    """An indirect answer to a yes/no question, and what most of Circa's raters took it to mean."""

    question: str
    answer: str
    meaning: str


def read_circa(folder: Path, part: str) -> list[Answer]:
    """The `train`, `validation` or `test` part. No scenario is in two of them."""
    head, *lines = find(folder, "circa-data.tsv")[0].read_text("utf-8").strip("\n").split("\n")
    rows = [dict(zip(head.split("\t"), line.split("\t"))) for line in lines]  # its quotes are part of the text
    scenarios = sorted({row["context"] for row in rows})
    return [
        Answer(row["question-X"], row["answer-Y"], row["goldstandard2"])
        for row in rows
        if _CIRCA_PARTS.get(scenarios.index(row["context"]), "train") == part
    ]


def read_nlupp(folder: Path) -> list[tuple[str, list[str]]]:
    """Each message of NLU++ with all of its intents."""
    rows = (row for path in find(folder, "fold*.json") for row in json.loads(path.read_bytes()))
    return [(row["text"], row.get("intents", [])) for row in rows]


def read_massive(folder: Path, part: str) -> tuple[list[str], list[str]]:
    """English texts and their intents, of the `train`, `dev` or `test` part."""
    rows = map(json.loads, find(folder, "en-US.jsonl")[0].read_text("utf-8").splitlines())
    kept = [row for row in rows if row["partition"] == part]
    return [row["utt"] for row in kept], [row["intent"] for row in kept]


def read_hint3(path: Path) -> tuple[list[str], list[str]]:
    """The texts and intents of one file."""
    rows = read_rows(path)
    return [row["sentence"] for row in rows], [row["label"] for row in rows]


def read_convabuse(folder: Path, part: str) -> list[tuple[str, bool]]:
    """Each user's message, and whether most of its raters call it abusive."""
    messages = []
    for row in read_rows(find(folder, f"ConvAbuseEMNLP{part}.csv")[0]):
        ratings = [
            name.partition("_is_abuse.")[2] for name, cell in row.items() if "_is_abuse." in name and cell == "1"
        ]
        messages.append((row["user"], 2 * sum(rating in _ABUSIVE for rating in ratings) > len(ratings)))
    return messages


def read_tydip(folder: Path, part: str) -> list[tuple[str, bool]]:
    """Each English request of the binary set, and whether it is polite."""
    rows = read_rows(find(folder, f"en_{part}_binary.csv")[0])
    return [(row["sentence"], float(row["score"]) > 0) for row in rows]
