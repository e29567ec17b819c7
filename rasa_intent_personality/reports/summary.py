"""Counts over labelled conversations, in memory that does not grow with them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from ..acts.tagger import ACT
from ..dialogue import BOT
from .labelling import Labelled

POSITIONS = 15  # later messages of a conversation are counted together
TROUBLE = ("reject", "no_answer", "not_understood", "anger")
_TRACKED = 10_000  # distinct bot turns; past that, those that drew the least trouble are let go


@dataclass
class BotTurn:
    text: str
    answers: int = 0
    trouble: Counter = field(default_factory=Counter)
    examples: list[str] = field(default_factory=list)


@dataclass
class Summary:
    conversations: int = 0
    turns: int = 0
    users: int = 0
    profiled: int = 0
    by_position: dict[str, dict[str, Counter]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(Counter))
    )
    transitions: dict[str, Counter] = field(default_factory=lambda: defaultdict(Counter))
    scores: dict[str, Counter] = field(default_factory=lambda: defaultdict(Counter))  # trait: tenth: people
    levels: dict[str, Counter] = field(default_factory=lambda: defaultdict(Counter))
    bot_turns: dict[str, BotTurn] = field(default_factory=dict)

    def add(self, conversation: Labelled) -> None:
        self.conversations += 1
        self.turns += len(conversation.turns)
        said: Counter = Counter()
        for place, (turn, labels) in enumerate(conversation.turns):
            if turn.speaker == BOT:
                continue
            said[turn.speaker] += 1
            for output, label in labels.items():
                self.by_position[output][label.name][min(said[turn.speaker], POSITIONS)] += 1
            before, labels_before = conversation.turns[place - 1]
            if place and ACT in labels:
                self.transitions[labels_before[ACT].name][labels[ACT].name] += 1
            if place and before.speaker == BOT and (before.action or before.text):
                text = (before.text or "")[:300]
                asked = self.bot_turns.setdefault(before.action or text, BotTurn(text))
                asked.text = asked.text or text  # it is empty in the conversations of people who objected
                asked.answers += 1
                if trouble := [label.name for label in labels.values() if label.name in TROUBLE]:
                    asked.trouble[trouble[-1]] += 1
                    asked.examples = [*filter(None, dict.fromkeys([*asked.examples, (turn.text or "")[:200]]))][:3]
        if len(self.bot_turns) > _TRACKED:
            self.bot_turns = dict(self.troubled(_TRACKED // 2, at_least=0))
        self.users += len(conversation.writers)
        for profile in filter(None, (writer.profile for writer in conversation.writers)):
            self.profiled += bool(profile.traits)
            for name, trait in profile.traits.items():
                self.scores[name][min(int(trait.score * 10), 9)] += 1
                self.levels[name][trait.level] += 1

    def troubled(self, count: int = 15, at_least: int = 1) -> list[tuple[str, BotTurn]]:
        """The bot turns that most often drew rejection, confusion or anger."""
        ranked = sorted(self.bot_turns.items(), key=lambda item: (-item[1].trouble.total(), -item[1].answers))
        return [item for item in ranked[:count] if item[1].trouble.total() >= at_least]
