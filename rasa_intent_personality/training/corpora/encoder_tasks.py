"""The tasks that the shipped encoder is tuned on. Every source allows commercial use."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from ...dialogue import Dialogue
from ...reading.text import sentence_spans
from ..encoder.tasks import Example, Task
from . import chat
from .chat_labels import CIRCA
from .chat_written import ANSWER, FEELING, STOCK
from .held_out import held_out
from .labelled_texts import read_circa, read_convabuse, read_massive, read_tydip
from .patterns import Patterns, read_examples, spelt_out
from .refusals import refusal
from .written import read_intents, read_persuasion

_ANSWERS_TOGETHER = 4  # to one question, which is then encoded once for them all
_LONG_WORDS = 35
_ROWS_AN_INTENT = 60  # of the model-written ones
_FRAMES = Patterns("<text> | <text>? | {hi,/hello/excuse me,/ok so/quick question:} <text> | <text>{ please/, thanks}")


def encoder_tasks(data: Path, seed: int) -> list[Task]:
    """Read the training parts of the corpora in `data`, without near copies of any held-out text."""
    rng = random.Random(seed)

    def usable(examples: Iterable[Example]) -> list[Example]:
        kept = [example for example in examples if example.text not in held_out(data)]
        return rng.sample(kept, len(kept))

    clinc = usable(_intents(read_intents(data / "intents/CLINC150/train")))
    # MASSIVE's English part is a revision of HWU64's corpus, with the same names for intents.
    home = usable(_intents(read_intents(data / "intents/HWU64/train"), read_massive(data / "massive", "train")))
    spoken = chat.sgd_acts(data, "train") + chat.persuasion_acts(data, "train")
    acts = usable(_labelled(spoken, "dialogue_act"))
    emotions = usable(_labelled(chat.emotions(data, "train"), "emotion"))
    written = chat.written(data, rng)
    abuse = usable(Example(text, (str(label),)) for text, label in read_convabuse(data / "convabuse", "train"))
    polite = usable(Example(text, (str(label),)) for text, label in read_tydip(data / "tydip", "train"))
    circa = usable(
        Example(row.answer, (CIRCA[row.meaning],), row.question)
        for row in read_circa(data / "circa", "train")
        if row.meaning in CIRCA
    )
    service = read_examples("service_texts.yml")
    return [
        Task("clinc", "cluster", clinc, 11),
        Task("home", "cluster", home, 8),
        Task("service", "cluster", usable(_service_intents(service["intents"], rng)), 2.5),
        Task("acts", "label", usable([*_evened(acts, 7000, rng), *_written_acts(written)]), 8),
        Task("emotion", "label", _evened(emotions, 24000, rng), 11),
        Task("feelings", "label", usable(_labelled(_from(written, FEELING), "emotion")), 2.5, hold=0.5),
        Task("answers", "answer", _by_question(circa, rng), 16, hold=0.5),
        Task("replies", "answer", usable(_replies(_from(written, ANSWER))), 4, hold=0.5),
        Task("refusals", "opposite", _both_usable(_refusals(clinc + home + acts, rng), data, rng), 1),
        Task("opposites", "opposite", _both_usable(_opposites(service["opposites"]), data, rng), 0.7),
        Task("abuse", "label", abuse, 1),
        Task("polite", "label", polite, 0.7),
        Task("long", "keep", usable(_long_turns(data)), 0.5, hold=4),
    ]


def _intents(*corpora: tuple[list[str], list[str]]) -> list[Example]:
    """Each text once, with the intent that the last corpus gives it. These corpora lack full stops: some get one."""
    intents = {text: intent for corpus in corpora for text, intent in zip(*corpus)}
    return [Example(text + "." * (i % 3 == 0), (intent,)) for i, (text, intent) in enumerate(intents.items())]


def _labelled(dialogues: Iterable[Dialogue], output: str) -> Iterable[Example]:
    for dialogue in dialogues:
        for turn, known in zip(dialogue.turns, dialogue.labels):
            if turn.text and known.get(output):
                yield Example(turn.text, tuple(known[output]))


def _evened(examples: Sequence[Example], count: int, rng: random.Random) -> list[Example]:
    """About `count` examples, in which each label's share goes with the root of its share in `examples`."""
    sizes = Counter(example.labels for example in examples)
    total = sum(size**0.5 for size in sizes.values())
    evened = []
    for labels, size in sizes.items():
        group = [example for example in examples if example.labels == labels]
        evened += (group * 2)[: max(1, round(count * size**0.5 / total))]
    return rng.sample(evened, len(evened))


def _by_question(answers: Sequence[Example], rng: random.Random) -> list[Example]:
    """Shuffled in small groups that share a question."""
    groups = []
    for _, same in groupby(sorted(answers, key=lambda answer: answer.other or ""), lambda answer: answer.other):
        group = list(same)
        groups += [group[start : start + _ANSWERS_TOGETHER] for start in range(0, len(group), _ANSWERS_TOGETHER)]
    return [answer for group in rng.sample(groups, len(groups)) for answer in group]


def _refusals(requests: Sequence[Example], rng: random.Random) -> list[Example]:
    pairs = [Example(request.text, other=refusal(request.text, rng)) for request in requests]
    return [pair for pair in pairs if pair.other]


def _opposites(pairs: Iterable[Sequence[str]]) -> Iterable[Example]:
    for one, other in pairs:
        yield from (Example(text, other=opposite) for text, opposite in zip(spelt_out(one), spelt_out(other)))


def _both_usable(pairs: Iterable[Example], data: Path, rng: random.Random) -> list[Example]:
    kept = [pair for pair in pairs if pair.text not in held_out(data) and (pair.other or "") not in held_out(data)]
    return rng.sample(kept, len(kept))


def _service_intents(intents: Mapping[str, str], rng: random.Random) -> Iterable[Example]:
    for intent, texts in intents.items():
        patterns = Patterns(texts)
        yield from (Example(_FRAMES.pick(rng, text=patterns.pick(rng)), (intent,)) for _ in range(_ROWS_AN_INTENT))


def _from(written: Iterable[Dialogue], source: str) -> list[Dialogue]:
    return [dialogue for dialogue in written if dialogue.source == source]


def _written_acts(written: Iterable[Dialogue]) -> list[Example]:
    """A quarter of the stock phrases, which repeat a lot."""
    return list(_labelled(_from(written, STOCK), "dialogue_act"))[::4]


def _replies(answers: Iterable[Dialogue]) -> Iterable[Example]:
    for dialogue in answers:
        question, answer = dialogue.turns[-2:]
        start, end = sentence_spans(question.text or "")[-1]
        yield Example(answer.text or "", dialogue.labels[-1]["dialogue_act"], (question.text or "")[start:end])


def _long_turns(data: Path) -> Iterable[Example]:
    """Turns of several sentences, from the chats of PersuasionForGood that have no act labels and so test nothing."""
    labelled = {dialogue.id for dialogue in read_persuasion(data / "persuasion_for_good", labelled=True)}
    chats = [dialogue for dialogue in read_persuasion(data / "persuasion_for_good") if dialogue.id not in labelled]
    texts = (turn.text or "" for dialogue in chats for turn in dialogue.turns)
    return (Example(text) for text in texts if len(text.split()) >= _LONG_WORDS)
