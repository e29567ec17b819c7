"""Whose text in a log may be profiled, and whose may be quoted."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ..conversation.consent import has_objected
from ..conversation.events import Event
from ..conversation.rules import ConsentRules
from ..errors import InputError
from ..files.columns import plain
from ..files.logs import Log
from ..personality.profiler import MIN_WORDS

_YES = ("true", "yes", "y", "1", "1.0", "x", "granted", "given", "agreed")
_NO = ("false", "no", "n", "0", "0.0", "refused", "denied", "declined", "withdrawn", "revoked")


@dataclass(frozen=True)
class Privacy:
    """The bot's settings, as far as they are known."""

    rules: ConsentRules = field(default_factory=ConsentRules)
    is_known: bool = False  # otherwise nobody in a Rasa log is profiled, as the bot may have asked for consent
    min_words: int = MIN_WORDS
    whole_messages: bool = False

    def rules_for(self, log: Log) -> ConsentRules:
        """A table's consent column is a record of fact, where Rasa's slot may hold a classifier's guess."""
        return self.rules if log.from_rasa else replace(self.rules, granting_intents=())

    def events_of(self, log: Log, speaker: str) -> Iterator[Event]:
        """One person's events. In a table, a column named like the consent slot sets it."""
        slot = self.rules.slot
        for event in log.events:
            if event["event"] != "user" or event.get("speaker", "user") == speaker:
                if cell := slot and event.get("cells", {}).get(plain(slot)):
                    if cell.lower() not in _YES + _NO:
                        raise InputError(f"{event['where']}: {slot} is '{cell[:40]}'. Write yes or no.")
                    yield {"event": "slot", "name": slot, "value": cell.lower() in _YES}
                yield event

    def events_to_profile(self, log: Log, speaker: str) -> Iterator[Event]:
        """The same, or none where consent cannot be established."""
        return self.events_of(log, speaker) if self.is_known or not log.from_rasa else iter(())

    def objectors(self, log: Log) -> set[str]:
        """The speakers who ever refused consent, or asked to be forgotten."""
        return {who for who in speakers_of(log) if has_objected(self.events_of(log, who), self.rules_for(log))}


def speakers_of(log: Log) -> list[str]:
    return list(dict.fromkeys(event.get("speaker", "user") for event in log.events if event["event"] == "user"))
