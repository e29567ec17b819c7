"""Written dialogue and comments: DailyDialog, Schema-Guided Dialogue, PersuasionForGood, GoEmotions, intent sets."""

import csv
import json
import re
import zipfile
from dataclasses import replace
from pathlib import Path

from ...dialogue import BOT, USER, Dialogue, Turn
from .speech import Splits, find

_ACTS = (None, "inform", "question", "directive", "commissive")
_EMOTIONS = ("neutral", "anger", "disgust", "fear", "joy", "sadness", "surprise")
_TOPICS = (None, "ordinary_life", "school", "culture", "attitude", "relationship", "tourism", "health", "work",
           "politics", "finance")  # fmt: skip


def read_rows(path: Path, encoding: str = "utf-8-sig", delimiter: str = ",") -> list[dict[str, str]]:
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def read_dailydialog(folder: Path) -> Splits:
    """Acts, emotions and, where a topics/ folder gives it, the topic as `predicator`.

    Some validation and test dialogues also stand in the training part. They are dropped from training.
    """
    splits: Splits = {}
    held_out: set[str] = set()
    for part in ("test", "validation", "train"):
        with zipfile.ZipFile(find(folder, f"{part}.zip")[0]) as archive:
            texts, acts, emotions = (
                archive.read(f"{part}/dialogues_{kind}{part}.txt").decode().strip().split("\n")
                for kind in ("", "act_", "emotion_")
            )
        topic_file = folder / "topics" / f"dialogues_topic_{part}.txt"
        topics = topic_file.read_text().split() if topic_file.exists() else ["0"] * len(texts)
        splits[part] = []
        for number, (line, act_ids, emotion_ids, topic) in enumerate(zip(texts, acts, emotions, topics)):
            if part == "train" and line in held_out:
                continue
            dialogue = Dialogue(f"{part}-{number}")
            for i, (text, act, emotion) in enumerate(zip(line.split("__eou__"), act_ids.split(), emotion_ids.split())):
                dialogue.add(
                    Turn("AB"[i % 2], re.sub(r" (?=[.,?!;:])", "", text.strip()).replace(" ’ ", "'")),
                    dialogue_act=_ACTS[int(act)],
                    predicator=_TOPICS[int(topic)],
                    emotion=_EMOTIONS[int(emotion)],
                )
            splits[part].append(dialogue)
        held_out.update(texts)
    return splits


def read_sgd(folder: Path, part: str = "train", fifths: tuple[int, ...] = (0, 1, 2, 3, 4)) -> list[Dialogue]:
    """A turn's `intent` is the set of its acts. `fifths` keeps dialogues by their place in their file, modulo 5."""
    dialogues = []
    for path in find(folder, f"{part}/dialogues_*.json"):
        for place, entry in enumerate(json.loads(path.read_bytes())):
            if place % 5 in fifths:
                dialogue = Dialogue(f"{part}-{entry['dialogue_id']}")
                for turn in entry["turns"]:
                    acts = {action["act"].lower() for frame in turn["frames"] for action in frame["actions"]}
                    speaker = USER if turn["speaker"] == "USER" else BOT
                    dialogue.add(Turn(speaker, turn["utterance"]), intent="+".join(sorted(acts)))
                dialogues.append(dialogue)
    return dialogues


def read_persuasion(folder: Path, labelled: bool = False) -> list[Dialogue]:
    """All chats turn by turn, or the labelled ones sentence by sentence. Speaker 0 persuades speaker 1."""
    chats: dict[str, Dialogue] = {}
    for row in read_rows(find(folder, "300_dialog.csv" if labelled else "full_dialog.csv")[0]):
        turn = Turn(row["B4"], row["Unit"].replace("\\", "").strip())
        chats.setdefault(row["B2"], Dialogue(row["B2"])).add(turn, act=row.get("er_label_1") or row.get("ee_label_1"))
    return [chats[name] for name in sorted(chats)]


def read_goemotions(folder: Path, part: str) -> list[tuple[str, list[str]]]:
    """Each comment with all of its labels."""
    names = find(folder, "labels.txt")[0].read_text().split()
    rows = (line.split("\t") for line in find(folder, f"{part}.tsv")[0].read_text("utf-8").strip().split("\n"))
    return [(text, [names[int(i)] for i in ids.split(",")]) for text, ids, _ in rows]


def read_intents(folder: Path) -> tuple[list[str], list[str]]:
    """Texts and intents, from a `seq.in` beside a `label`."""
    texts, intents = (find(folder, name)[0].read_text("utf-8").strip().split("\n") for name in ("seq.in", "label"))
    return texts, intents


def only(dialogues: list[Dialogue], *outputs: str) -> list[Dialogue]:
    """The same dialogues without the labels of other outputs."""
    return [
        replace(one, labels=[{out: known[out] for out in outputs if out in known} for known in one.labels])
        for one in dialogues
    ]
