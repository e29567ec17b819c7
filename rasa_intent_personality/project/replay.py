"""Parse messages with a trained Rasa model, given the turns before them, as a live conversation would."""

import asyncio
import logging
import tarfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rasa.core.agent import Agent
from rasa.core.channels.channel import UserMessage
from rasa.shared.core.events import ActionExecuted, BotUttered, Event, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.exceptions import RasaException
from rasa.utils.log_utils import configure_structlog

from ..dialogue import BOT, Label, Turn
from ..errors import InputError


class RasaModel:
    def __init__(self, path: Path) -> None:
        """`path` is an archive, or a folder whose newest archive is used."""
        configure_structlog(logging.WARNING)  # left alone, Rasa prints every message that it parses
        try:
            self.agent = Agent.load(path)
        except (RasaException, tarfile.TarError, EOFError, ValueError) as error:
            raise InputError(f"Cannot load a Rasa model from '{path}': {error}") from error
        self._loop = asyncio.new_event_loop()

    def tracker(self, history: Sequence[Turn] | None, sender: str = "replay") -> DialogueStateTracker:
        """None gives the empty tracker of `rasa test nlu`."""
        events = [] if history is None else [ActionExecuted("action_listen"), *map(self._event, history)]
        return DialogueStateTracker.from_events(sender, events, self.agent.domain.slots)

    def parse(self, text: str, tracker: DialogueStateTracker) -> dict[str, Any]:
        return self._loop.run_until_complete(self.agent.processor.parse_message(UserMessage(text), tracker))

    def labels(self, turn: Turn, history: Sequence[Turn] | None) -> dict[str, Label]:
        """As in `rasa test`, a fallback is undone: its confidence is the threshold's, not the classifier's."""
        parsed = self.parse(turn.text or "", self.tracker(history))
        ranked = [entry for entry in parsed.get("intent_ranking") or [] if entry["name"] != "nlu_fallback"]
        found = {**parsed, "intent": ranked[0] if ranked else parsed["intent"]}
        return {
            key: Label(value["name"], float(value["confidence"]), ())
            for key, value in found.items()
            if isinstance(value, dict) and value.get("name") and "confidence" in value
        }

    def _event(self, turn: Turn) -> Event:
        if turn.speaker != BOT:
            return UserUttered(turn.text)
        wordings = self.agent.domain.responses.get(turn.action) or [{}]
        return BotUttered(turn.text or wordings[0].get("text"), metadata={"utter_action": turn.action})
