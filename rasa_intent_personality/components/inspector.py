"""A channel that serves a chat page with the plugin's readings beside it."""

import hashlib
import hmac
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rasa.core.channels.channel import CollectingOutputChannel, InputChannel, UserMessage
from rasa.shared.core.events import UserUttered
from rasa.shared.core.trackers import DialogueStateTracker
from sanic import Blueprint, Request, response

from ..errors import InputError, check_known
from ..reading.text import MAX_CHARACTERS
from .base import as_config_error
from .live_slots import keepers_of
from .personality_tracker import PersonalityTracker

_PAGE = Path(__file__).with_name("inspector.html")
_POLICY = "default-src 'none'; connect-src 'self'; img-src data:"
_SHOWN = ("dialogue_act", "emotion", "intent", "intent_ranking")


class Inspector(InputChannel):
    """A visitor holds a random key, and the sender id is a hash of it. So no request can name another conversation,
    no list of sender ids opens one, and any replica can serve any visitor."""

    def __init__(self, samples: dict[str, list[str]]) -> None:
        self.samples = samples

    @classmethod
    def name(cls) -> str:
        return "inspector"

    @classmethod
    def from_credentials(cls, credentials: dict[str, Any] | None) -> "Inspector":
        with as_config_error(cls.__name__):
            check_known(credentials or {}, ["samples"], "option")
            samples = (credentials or {}).get("samples") or {}
            if not isinstance(samples, dict) or not all(isinstance(texts, list) for texts in samples.values()):
                raise InputError("`samples` maps each sample's name to a list of messages.")
        return cls({str(name): list(map(str, texts)) for name, texts in samples.items()})

    def blueprint(self, on_new_message: Callable[[UserMessage], Awaitable[Any]]) -> Blueprint:
        routes = Blueprint("inspector")

        @routes.get("/")
        async def page(request: Request) -> response.HTTPResponse:
            nonce = secrets.token_urlsafe(16)
            policy = f"{_POLICY}; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'"
            html = _PAGE.read_text("utf-8").replace("NONCE", nonce)
            return response.html(html, headers={"Content-Security-Policy": policy})

        @routes.post("/conversations")
        async def start(request: Request) -> response.HTTPResponse:
            secret = secrets.token_hex(24)
            personality = _personality_of(request)
            settings = {
                "key": secret + _check(secret),
                "samples": self.samples,
                "min_words": personality and personality.config["min_words"],
            }
            return response.json(settings)

        @routes.post("/messages")
        async def message(request: Request) -> response.HTTPResponse:
            body = request.json if isinstance(request.json, dict) else {}
            key, text = str(body.get("key")), body.get("text")
            if not key.isascii() or not hmac.compare_digest(key[48:], _check(key[:48])):
                return response.json({"error": "This is not a conversation of the inspector. Start a new one."}, 403)
            if not request.app.ctx.agent.is_ready():
                return response.json({"error": "The bot has no model loaded. Train one and restart it."}, 503)
            personality = _personality_of(request)
            if body.get("forget") is True:
                forget_intents = personality.rules.forget_intents if personality else ()
                text = f"/{forget_intents[0]}" if forget_intents else "/restart"
            if not isinstance(text, str) or not text.strip() or len(text) > MAX_CHARACTERS:
                return response.json({"error": f"Write a message of 1 to {MAX_CHARACTERS} characters."}, 400)

            sender, output = f"inspector-{hashlib.sha256(key.encode()).hexdigest()[:32]}", CollectingOutputChannel()
            text = text.encode(errors="replace").decode()  # Rasa's stores cannot save a lone surrogate
            await on_new_message(UserMessage(text, output, sender, input_channel=self.name()))
            tracker = await request.app.ctx.agent.tracker_store.retrieve(sender)
            replies = [{"text": reply.get("text"), "buttons": reply.get("buttons", [])} for reply in output.messages]
            return response.json({"replies": replies, **_readings(tracker, personality)})

        return routes


def _check(secret: str) -> str:
    """Tells a key that was issued here from one that somebody typed, which could be guessed."""
    return hashlib.sha256(f"inspector {secret}".encode()).hexdigest()[:16]


def _personality_of(request: Request) -> PersonalityTracker | None:
    processor = request.app.ctx.agent.processor
    keepers = keepers_of(processor) if processor else []
    return next((keeper for keeper in keepers if isinstance(keeper, PersonalityTracker)), None)


def _readings(tracker: DialogueStateTracker | None, personality: PersonalityTracker | None) -> dict[str, Any]:
    if tracker is None:
        return {"parse": {}, "personality": None}
    said = (event.parse_data for event in reversed(tracker.events) if isinstance(event, UserUttered))
    parse: dict[str, Any] = next(said, {})
    shown = None
    if personality:
        state = personality.states.of(tracker)
        reasons = (
            personality.tracking.explain((event.as_dict() for event in tracker.events), 1)
            if state.profile.traits
            else {}
        )
        shown = {
            "consent": state.standing.given,
            "words": state.evidence.words,
            "traits": state.profile.as_dict()["traits"],
            "reasons": {trait: list(map(asdict, found)) for trait, found in reasons.items()},
        }
    return {"parse": {key: parse.get(key) for key in _SHOWN}, "personality": shown}
