"""The training, validation and test data of the `chat` model."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path

import yaml

from ...dialogue import BOT, USER, Dialogue, Turn
from ...intents.calibration import noise_texts
from . import chat_labels as mapping
from .labelled_texts import read_nlupp
from .typing_noise import rewritten, typed
from .written import read_goemotions, read_persuasion, read_sgd

_SGD_PARTS = {"train": ("train", (0, 3, 4)), "validation": ("train", (2,)), "test": ("test", (0, 1, 2, 3, 4))}
_PERSUASION_FIFTHS = {"train": (1, 2, 3), "validation": (4,), "test": (0,)}
_EKMAN = {name: emotion for emotion, names in mapping.GOEMOTIONS.items() for name in names.split()}
_ROWS_A_GROUP = 1500  # of model-written examples, each with its own context and typing


def sgd_acts(data: Path, part: str) -> list[Dialogue]:
    dialogues = []
    for source in read_sgd(data / "sgd", *_SGD_PARTS[part]):
        dialogue = Dialogue(source.id)
        for turn, known in zip(source.turns, source.labels):
            given = set(known["intent"][0].split("+"))
            rows = mapping.SGD_USER if turn.speaker == USER else mapping.SGD_SYSTEM
            acts = next((acts.split() for needed, acts in rows if needed <= given), [])
            if part == "train" and turn.speaker == USER and acts in (["request"], ["inform"]):
                acts = next(
                    (worded.split() for words, worded in mapping.WORDED_AS if words.search(turn.text or "")), acts
                )
            neutral = (
                part == "train"
                and set(acts) <= mapping.NEUTRAL_ACTS
                and given.isdisjoint({"thank_you", "select", "affirm"})
            )
            dialogue.add(turn, dialogue_act=acts, emotion="neutral" if neutral and turn.speaker == USER else None)
        dialogues.append(dialogue)
    return dialogues


def persuasion_acts(data: Path, part: str) -> list[Dialogue]:
    dialogues = []
    for place, source in enumerate(read_persuasion(data / "persuasion_for_good", labelled=True)):
        if place % 5 in _PERSUASION_FIFTHS[part]:
            dialogue = Dialogue(source.id)
            for turn, known in zip(source.turns, source.labels):
                dialogue.add(turn, dialogue_act=mapping.PERSUASION.get(known.get("act", ("",))[0], "").split())
            dialogues.append(dialogue)
    return dialogues


def emotions(data: Path, part: str) -> list[Dialogue]:
    dialogues = []
    for number, (text, names) in enumerate(read_goemotions(data / "goemotions", part.replace("validation", "dev"))):
        acts = next(
            (acts.split() for words, acts in mapping.COMMENT_WORDED_AS if part == "train" and words.search(text)), []
        )
        emotion = sorted({_EKMAN[name] for name in names})
        dialogues.append(Dialogue(f"{part}-{number}").add(Turn(USER, text), dialogue_act=acts, emotion=emotion))
    return dialogues


def unseen_acts(data: Path) -> list[Dialogue]:
    """The rows of NLU++ whose only intent is one of seven acts. Answers follow a yes/no question."""
    dialogues = []
    for text, intents in read_nlupp(data / "nlupp"):
        if len(intents) == 1 and (act := mapping.NLUPP.get(intents[0])):
            dialogue = Dialogue(intents[0])
            if act in ("accept", "reject", "unsure"):
                dialogue.add(Turn(BOT, "Is that the one you wanted?"))
            dialogues.append(dialogue.add(Turn(USER, text), dialogue_act=act))
    return dialogues


def _patterns(texts: str) -> list[list[str]]:
    """Each example with all of its {a/b} choices spelt out."""
    split = (re.split(r"[{}]", example.strip()) for example in texts.split(" | "))
    return [["".join(pick) for pick in product(*(part.split("/") for part in parts))] for parts in split]


def _written(data: Path, rng: random.Random) -> Iterator[Dialogue]:
    """Model-written examples, each after a real or model-written bot turn of a fitting kind."""
    written = yaml.safe_load(Path(__file__).with_name("chat_examples.yml").read_text("utf-8"))
    real: dict[str, list[list[Turn]]] = {kind: [] for kind in written["prompts"]}
    for dialogue in read_sgd(data / "sgd", *_SGD_PARTS["train"]):
        for i, (turn, known) in enumerate(zip(dialogue.turns, dialogue.labels)):
            acts = set(known["intent"][0].split("+"))
            kind = "yes_no" if acts & mapping.SGD_YES_NO else "open" if "request" in acts else "statement"
            if turn.speaker == BOT and acts.isdisjoint({"offer", "goodbye"}):
                real[kind].append(dialogue.turns[max(0, i - 2) : i + 1])
    prompts = {kind: _patterns(texts) for kind, texts in written["prompts"].items()}

    def pick(patterns: list[list[str]]) -> str:
        return rng.choice(rng.choices(patterns, [len(pattern) ** 0.7 for pattern in patterns])[0])

    def after(kinds: list[str], text: str, act: str | list[str], emotion: str | list[str] | None) -> Dialogue:
        kind = rng.choice(kinds)
        # Bots often say several things in a turn, and it is the last that the user answers.
        leads = ["Hello!", pick(prompts["statement"]), *(rng.choice(real["statement"])[-1].text for _ in range(2))]
        prompt = " ".join(map(str, [*rng.sample(leads, rng.choice([0, 0, 0, 1, 2])), pick(prompts[kind])]))
        history = [*rng.choice(real["statement"])[: rng.choice([0, 0, 1, 3])], Turn(BOT, prompt)]
        if kind == "start":
            history = history[-1:] if rng.random() < 0.3 else []
        elif real[kind] and rng.random() < 0.4:
            history = rng.choice(real[kind])
        if rng.random() < 0.3:
            text = text[0].upper() + text[1:] + rng.choice(["", ".", "!"] if text[-1].isalpha() else [""])
        turn = Turn(USER, typed(text, rng) if rng.random() < 0.5 else text)
        return Dialogue("written", list(history), [{} for _ in history]).add(turn, dialogue_act=act, emotion=emotion)

    by_act: dict[str, list[list[str]]] = {}
    for group in written["acts"]:
        act, patterns = group["act"], _patterns(group["texts"])
        for _ in range(_ROWS_A_GROUP // (3 if act in by_act else 1)):
            yield after(group["after"], pick(patterns), act, mapping.WRITTEN_EMOTIONS.get(act))
        by_act.setdefault(act, patterns)
    for compound in written["compounds"]:
        for _, first, second in product(range(120), compound["first"], compound["second"]):
            lead = min((pick(by_act[first]) for _ in range(3)), key=len).rstrip("?.!")
            text = lead + rng.choice([". ", ", ", "! "]) + pick(by_act[second])
            yield after(["yes_no"] if first in ("accept", "reject") else ["start", "statement"], text, second, None)
    for emotion, texts in written["emotions"].items():
        patterns = _patterns(texts)
        for _ in range(3 * sum(map(len, patterns))):
            yield after(["start", "statement"], pick(patterns), mapping.OUTBURST_ACTS, emotion)
    for group in written["emoji"]:  # the encoder knows none of them, so each needs rows of its own
        for emoji, _ in product(group["emoji"].split(), range(25)):
            yield after(group["after"], emoji * rng.choice([1, 1, 1, 2, 3]), group["act"], group["emotion"])
            if isinstance(group["emotion"], str) and group["emotion"] != "neutral" and rng.random() < 0.5:
                yield after(["statement"], f"{pick(by_act['question'])} {emoji}", "question", group["emotion"])
    for text in noise_texts(400):  # it says nothing, and least of all yes
        yield after(["yes_no", "yes_no", "open", "statement", "start"], text, "inform", "neutral")


def chat_data(data: Path, part: str) -> list[Dialogue]:
    """All sources of the training or validation part, with a share of each as people would type it."""
    rng = random.Random(0)

    def retyped(dialogues: list[Dialogue], share: float) -> list[Dialogue]:
        return [rewritten(one, lambda text: typed(text, rng)) if rng.random() < share else one for one in dialogues]

    chats, tasks = persuasion_acts(data, part), sgd_acts(data, part)
    # The bot's side is large and regular, so a third of it is enough.
    tasks = [
        replace(
            one,
            labels=[known if turn.speaker == USER or i % 3 == 0 else {} for turn, known in zip(one.turns, one.labels)],
        )
        for i, one in enumerate(tasks)
    ]
    dialogues = retyped(tasks, 0.45) + chats + retyped(chats, 1) + retyped(emotions(data, part), 0.15)
    return dialogues + list(_written(data, rng)) if part == "train" else dialogues
