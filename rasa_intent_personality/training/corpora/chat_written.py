"""The model-written examples of the `chat` model, each after a fitting bot turn and as someone might type it."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from ...dialogue import BOT, USER, Dialogue, Turn
from ...intents.calibration import noise_texts
from . import chat_labels as mapping
from .patterns import Patterns, read_examples
from .typing_noise import typed

STOCK, ANSWER, FEELING = "stock phrase", "answer", "feeling"  # the `source` of a dialogue, by its file
_ROWS_AN_ACT = 1500  # from the first group of an act; its later groups get a third
_WORDY_ROWS = 900  # of each act
_VERB_PAIR_ROWS = 5000
_ROWS_A_COMPOUND = 120
_ROWS_AN_EMOJI = 15
_OFFER_ROWS = {"accept": 2000, "reject": 2000, "unsure": 200, "question": 200}
_ROWS_AN_ANSWER = 150  # for each act of an exchange with a share of 1
_ROWS_A_FEELING = 500  # for a group with a share of 1

Labels = str | Sequence[str] | None


def written_dialogues(sgd: Sequence[Dialogue], rng: random.Random) -> list[Dialogue]:
    """The model-written examples that the encoder and `chat` both learn.

    `sgd` gives real bot turns, after which some of them are put.
    """
    writer, feelings = _Writer(sgd, rng), read_examples("chat_feelings.yml")
    kinds = {
        STOCK: [writer.acts(), writer.compounds(), writer.noise()],
        ANSWER: [writer.repeated_verbs(), writer.indirect_answers()],
        FEELING: [writer.outbursts(), writer.emoji(), writer.hidden_feelings(feelings["parts"], feelings["groups"])],
    }
    return [
        Dialogue("written", dialogue.turns, dialogue.labels, source)
        for source, groups in kinds.items()
        for group in groups
        for dialogue in group
    ]


def further_dialogues(sgd: Sequence[Dialogue], rng: random.Random) -> list[Dialogue]:
    """The further model-written examples that `chat` learns, and the encoder does not."""
    writer, written = _Writer(sgd, rng), read_examples("chat_phrases.yml")
    feelings = writer.hidden_feelings(written["parts"], written["feelings"])
    return [*writer.wordy_acts(written), *writer.verb_pairs(written["verbs"]), *feelings]


def out_of_place(
    sgd: Sequence[Dialogue], statements: Sequence[str], commands: Sequence[str], rng: random.Random
) -> list[Dialogue]:
    """Real texts where they are no answer: statements after anything but a yes/no question, and commands after one."""
    writer = _Writer(sgd, rng)
    return [
        *(writer.after(["start", "start", "open", "statement"], text, "inform", None) for text in statements),
        *(writer.after(["yes_no"], text, ["request", "question", "inform"], "neutral") for text in commands),
    ]


def _bot_turns(sgd: Sequence[Dialogue]) -> dict[str, list[list[Turn]]]:
    """SGD's bot turns by kind, each with the two turns before it."""
    found: dict[str, list[list[Turn]]] = {"yes_no": [], "open": [], "statement": []}
    for dialogue in sgd:
        for i, (turn, known) in enumerate(zip(dialogue.turns, dialogue.labels)):
            acts = set(known["intent"][0].split("+"))
            kind = "yes_no" if acts & mapping.SGD_YES_NO else "open" if "request" in acts else "statement"
            if turn.speaker == BOT and acts.isdisjoint({"offer", "goodbye"}):
                found[kind].append(dialogue.turns[max(0, i - 2) : i + 1])
    return found


class _Writer:
    """Puts examples after bot turns. Each generator yields the dialogues of one kind of example."""

    def __init__(self, sgd: Sequence[Dialogue], rng: random.Random) -> None:
        self.rng = rng
        self.real = _bot_turns(sgd)
        self.stock = read_examples("chat_examples.yml")
        self.answers = read_examples("chat_answers.yml")
        self.prompts = {kind: Patterns(texts) for kind, texts in self.stock["prompts"].items()}
        self.offers = Patterns(self.answers["offers"]["questions"])
        self.by_act = {group["act"]: Patterns(group["texts"]) for group in reversed(self.stock["acts"])}

    def acts(self) -> Iterator[Dialogue]:
        seen = set()
        for group in self.stock["acts"]:
            act, texts = group["act"], Patterns(group["texts"])
            for _ in range(_ROWS_AN_ACT // (3 if act in seen else 1)):
                yield self.after(group["after"], texts.pick(self.rng), act, mapping.WRITTEN_EMOTIONS.get(act))
            seen.add(act)

    def wordy_acts(self, written: Mapping[str, Any]) -> Iterator[Dialogue]:
        fillers = Patterns(written["fillers"])
        for group in written["acts"]:
            act, texts = group["act"], Patterns(group["texts"])
            for _ in range(int(_WORDY_ROWS * group.get("share", 1))):
                stock, more = (self.by_act[act].pick(self.rng).rstrip(".!") for _ in range(2))
                filler = fillers.pick(self.rng) + " " if self.rng.random() < 0.4 else ""
                text = " ".join(texts.pick(self.rng, filler=filler, stock=stock, more=more).split())
                yield self.after(group["after"], text, act, mapping.WRITTEN_EMOTIONS.get(act))

    def compounds(self) -> Iterator[Dialogue]:
        for compound in self.stock["compounds"]:
            for first, second in product(compound["first"], compound["second"]):
                is_answer = first in ("accept", "reject")
                for _ in range(_ROWS_A_COMPOUND * (3 if is_answer else 1)):
                    lead = min((self.by_act[first].pick(self.rng) for _ in range(3)), key=len).rstrip("?.!")
                    text = lead + self.rng.choice([". ", ", ", "! "]) + self.by_act[second].pick(self.rng)
                    kinds, act = (["yes_no"], first) if is_answer else (["start", "statement"], second)
                    yield self.after(kinds, text, act, None)

    def noise(self) -> Iterator[Dialogue]:
        for text in noise_texts(400):  # it says nothing, and least of all yes
            yield self.after(["yes_no", "yes_no", "open", "statement", "start"], text, "inform", "neutral")

    def repeated_verbs(self) -> Iterator[Dialogue]:
        for act, rows in _OFFER_ROWS.items():
            texts = Patterns(self.answers["offers"][act])
            for _ in range(rows):
                action = self._action()
                own = {**action, "to": action["to"].replace("your ", "my ")}
                question = self.offers.pick(self.rng, **action)
                yield self._dialogue(self._history(question), texts.pick(self.rng, **own), act, "neutral")

    def verb_pairs(self, verbs: Mapping[str, Any]) -> Iterator[Dialogue]:
        questions, answers = Patterns(verbs["questions"]), Patterns(verbs["answers"])
        for _ in range(_VERB_PAIR_ROWS):
            pair, thing = self.rng.choice(verbs["pairs"]).split(), self.rng.choice(verbs["things"])
            offered, said = self.rng.choice(pair), self.rng.choice(pair)
            history = self._history(questions.pick(self.rng, do=offered, thing=thing))
            act = "accept" if said == offered else "reject"
            yield self._dialogue(history, answers.pick(self.rng, do=said, thing=thing), act, "neutral")

    def indirect_answers(self) -> Iterator[Dialogue]:
        for exchange in self.answers["exchanges"]:
            questions = self.offers if exchange["questions"] == "offers" else Patterns(exchange["questions"])
            for act in (act for act in mapping.ACTS if act in exchange):
                texts = Patterns(exchange[act])
                for _ in range(_ROWS_AN_ANSWER * exchange.get("share", 1)):
                    history = self._history(questions.pick(self.rng, **self._action()))
                    yield self._dialogue(history, texts.pick(self.rng), act, None)

    def outbursts(self) -> Iterator[Dialogue]:
        for emotion, examples in self.stock["emotions"].items():
            texts = Patterns(examples)
            for _ in range(3 * len(texts)):
                yield self.after(["start", "statement"], texts.pick(self.rng), mapping.OUTBURST_ACTS, emotion)

    def emoji(self) -> Iterator[Dialogue]:
        for group in self.stock["emoji"]:
            emotion = group["emotion"]
            for emoji, _ in product(group["emoji"].split(), range(_ROWS_AN_EMOJI)):
                yield self.after(group["after"], emoji * self.rng.choice([1, 1, 1, 2, 3]), group["act"], emotion)
                if isinstance(emotion, str) and emotion != "neutral" and self.rng.random() < 0.5:
                    question = self.by_act["question"].pick(self.rng)
                    yield self.after(["statement"], f"{question} {emoji}", "question", emotion)

    def hidden_feelings(self, lists: Mapping[str, str], groups: Sequence[Mapping[str, Any]]) -> Iterator[Dialogue]:
        parts = {name: Patterns(texts) for name, texts in lists.items()}
        for group in groups:
            texts = Patterns(group["texts"])
            for _ in range(_ROWS_A_FEELING * group.get("share", 1)):
                text = texts.pick(self.rng, **{name: part.pick(self.rng) for name, part in parts.items()})
                yield self.after(["start", "statement"], text, group.get("act"), group["emotion"])

    def _action(self) -> dict[str, str]:
        action = self.rng.choice(self.answers["actions"])
        return {part: self.rng.choice(choices.split("|")) for part, choices in action.items()}

    def after(self, kinds: Sequence[str], text: str, act: Labels, emotion: Labels) -> Dialogue:
        """The text after a real or model-written bot turn of one of the `kinds`."""
        kind = self.rng.choice(kinds)
        prompts = self.offers if kind == "yes_no" and self.rng.random() < 0.3 else self.prompts[kind]
        history = self._history(prompts.pick(self.rng, **self._action()))
        if kind == "start":
            history = history[-1:] if self.rng.random() < 0.3 else []
        elif self.real.get(kind) and self.rng.random() < 0.4:
            history = self.rng.choice(self.real[kind])
        return self._dialogue(history, text, act, emotion)

    def _history(self, prompt: str) -> list[Turn]:
        """Turns that end in `prompt`. Bots often say several things in a turn, and it is the last that is answered."""
        rng, statements = self.rng, self.real["statement"]
        leads = ["Hello!", self.prompts["statement"].pick(rng), *(rng.choice(statements)[-1].text for _ in range(2))]
        said = " ".join(map(str, [*rng.sample(leads, rng.choice([0, 0, 0, 0, 1, 2])), prompt]))
        return [*rng.choice(statements)[: rng.choice([0, 0, 0, 1, 3])], Turn(BOT, said)]

    def _dialogue(self, history: Sequence[Turn], text: str, act: Labels, emotion: Labels) -> Dialogue:
        if self.rng.random() < 0.3:
            text = text[0].upper() + text[1:] + self.rng.choice(["", ".", "!"] if text[-1].isalpha() else [""])
        turn = Turn(USER, typed(text, self.rng) if self.rng.random() < 0.4 else text)
        dialogue = Dialogue("written", list(history), [{} for _ in history])
        return dialogue.add(turn, dialogue_act=act, emotion=emotion)
