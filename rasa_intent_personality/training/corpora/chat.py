"""The training, validation and test data of the `chat` model."""

import random
import re
from dataclasses import replace
from pathlib import Path

from ...dialogue import BOT, USER, Dialogue, Turn
from . import chat_labels as mapping
from .chat_written import further_dialogues, out_of_place, written_dialogues
from .held_out import held_out
from .labelled_texts import Answer, read_circa, read_nlupp
from .typing_noise import rewritten, typed
from .written import read_goemotions, read_intents, read_persuasion, read_sgd

_SGD_PARTS = {"train": ("train", (0, 3, 4)), "validation": ("train", (2,)), "test": ("test", (0, 1, 2, 3, 4))}
_PERSUASION_FIFTHS = {"train": (1, 2, 3), "validation": (4,), "test": (0,)}
_ABOUT_ONESELF = re.compile(r"(I|My|We)\b(?!'d| would| think| don't think)\S*( \S+){4,}")
_EKMAN = {name: emotion for emotion, names in mapping.GOEMOTIONS.items() for name in names.split()}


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


def indirect_answers(data: Path, part: str, all_meanings: bool = False) -> list[Dialogue]:
    """Circa's answers that mean yes or no. `all_meanings` adds those with a condition, and those that mean neither."""
    return [
        Dialogue(part).add(Turn(BOT, row.question)).add(Turn(USER, row.answer), dialogue_act=_acts_of(row))
        for row in read_circa(data / "circa", part)
        if row.meaning in (mapping.CIRCA if all_meanings else ("Yes", "No"))
    ]


def _acts_of(row: Answer) -> list[str]:
    act = mapping.CIRCA[row.meaning]
    if act != "unsure" or mapping.HEDGED.search(row.answer):
        return [act]
    return ["unsure", "accept"] if row.meaning.startswith("Yes") else list(mapping.ANSWERS)


def _statements(answers: list[Dialogue]) -> list[str]:
    """Some of Circa's longer answers about the speaker. Without their question they only inform."""
    texts = (one.turns[-1].text or "" for one in answers)
    return [text for text in texts if _ABOUT_ONESELF.match(text) and not mapping.HEDGED.search(text)][::2]


def _questions(answers: list[Dialogue]) -> list[Dialogue]:
    """Circa's questions, as a user's."""
    texts = sorted({one.turns[0].text or "" for one in answers})
    return [Dialogue("circa").add(Turn(USER, text), dialogue_act="question") for text in texts[::2]]


def _commands(data: Path) -> list[str]:
    """Some of CLINC150's longer requests and questions."""
    rows = zip(*read_intents(data / "intents/CLINC150/train"))
    return [text for text, intent in rows if intent not in mapping.CLINC and len(text.split()) > 5][::10]


def clinc_acts(data: Path) -> list[Dialogue]:
    """The rows of CLINC150's training part whose intent is an act."""
    rows = zip(*read_intents(data / "intents/CLINC150/train"))
    return [_lone_act(text, mapping.CLINC[intent], "Is that so?") for text, intent in rows if intent in mapping.CLINC]


def unseen_acts(data: Path) -> list[Dialogue]:
    """The rows of NLU++ whose only intent is one of seven acts."""
    return [
        _lone_act(text, mapping.NLUPP[intents[0]], "Is that the one you wanted?")
        for text, intents in read_nlupp(data / "nlupp")
        if len(intents) == 1 and intents[0] in mapping.NLUPP
    ]


def _lone_act(text: str, act: str, question: str) -> Dialogue:
    """A message by itself, or after the question if it is an answer."""
    dialogue = Dialogue(act).add(Turn(BOT, question)) if act in mapping.ANSWERS else Dialogue(act)
    return dialogue.add(Turn(USER, text), dialogue_act=act)


def written(data: Path, rng: random.Random) -> list[Dialogue]:
    """The model-written examples, some of them after bot turns from SGD's training part."""
    return written_dialogues(read_sgd(data / "sgd", *_SGD_PARTS["train"]), rng)


def chat_data(data: Path, part: str) -> list[Dialogue]:
    """All sources of the training or validation part, with a share of each as people would type it."""
    rng = random.Random(0)

    def retyped(dialogues: list[Dialogue], share: float) -> list[Dialogue]:
        return [rewritten(one, lambda text: typed(text, rng)) if rng.random() < share else one for one in dialogues]

    tasks, chats = [_fewer_bot_turns(one) for one in sgd_acts(data, part)], persuasion_acts(data, part)
    answers, feelings = indirect_answers(data, part, all_meanings=True), emotions(data, part)
    if part == "train":
        tasks, chats, answers, feelings = (_usable(source, data) for source in (tasks, chats, answers, feelings))
    dialogues = retyped(tasks, 0.45) + chats + retyped(chats, 1) + retyped(feelings, 0.15)
    dialogues += [_as_typed_answer(one, rng) for one in answers]
    if part == "train":
        sgd = read_sgd(data / "sgd", *_SGD_PARTS["train"])
        extra = further_dialogues(sgd, rng) + written(data, rng) + retyped(clinc_acts(data) * 2, 0.5)
        extra += out_of_place(sgd, _statements(answers), _commands(data), rng) + retyped(_questions(answers), 0.5)
        dialogues += _usable(extra, data)
    return dialogues


def _fewer_bot_turns(dialogue: Dialogue) -> Dialogue:
    """The bot's side of SGD is large and regular, so the labels of a third of it are enough."""
    turns = enumerate(zip(dialogue.turns, dialogue.labels))
    return replace(dialogue, labels=[known if turn.speaker == USER or i % 3 == 0 else {} for i, (turn, known) in turns])


def _usable(dialogues: list[Dialogue], data: Path) -> list[Dialogue]:
    """The same dialogues without the labels of held-out texts, and without those that this leaves with no label."""
    kept = []
    for one in dialogues:
        turns = zip(one.turns, one.labels)
        labels = [known if known and (turn.text or "") not in held_out(data) else {} for turn, known in turns]
        if any(labels):
            kept.append(replace(one, labels=labels))
    return kept


def _as_typed_answer(dialogue: Dialogue, rng: random.Random) -> Dialogue:
    """People type carelessly more often than bots do."""
    shares = {BOT: 0.05, USER: 0.3}
    turns = [
        replace(turn, text=typed(turn.text or "", rng)) if rng.random() < shares[turn.speaker] else turn
        for turn in dialogue.turns
    ]
    return replace(dialogue, turns=turns)
