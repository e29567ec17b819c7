"""A conversation's profile as a fold over its events, with consent and forgetting.

The live component and the analysis of logs both use it, so they agree. The state is a pure function of the events:
caching it changes the time that a turn takes, and never the result.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from ..personality.evidence import Evidence
from ..personality.profiler import EXPLAINED_SENTENCES, PersonalityProfiler
from ..personality.sentences import Sentence
from ..personality.traits import Profile, Reason
from ..reading.text import MAX_CHARACTERS
from .events import Event, intent_of, is_typed
from .profile_slot import from_slot, to_slot
from .slots import OWN_WRITE, PROFILE_SLOT

FORGOTTEN = "personality_forgotten"  # marks the parse result of a turn that forgot, whatever its final intent
UNSAVED_WORDS = 25  # the profile is published again once more words than this have come in


@dataclass(frozen=True)
class State:
    evidence: Evidence = field(default_factory=Evidence)
    profile: Profile = field(default_factory=lambda: Profile(0, {}))  # as last published
    stored: dict[str, Any] | None = None  # the same, for the profile slot
    consent: bool = False
    consent_at_message: bool = False  # what a rewind goes back to
    forgot_at: float = 0.0
    must_clear: bool = False  # Rasa could still replay forgotten values into the next session
    opening: bool = False  # slots are being carried into a new session
    carried: Any = None
    # By a message's hash, the state after it. A live message comes twice: as it is parsed, and then as an event.
    after: dict[int, "State"] = field(default_factory=dict, init=False, compare=False, repr=False)


@dataclass(frozen=True)
class Tracking:
    profiler: PersonalityProfiler
    forget_intents: Collection[str] = ()
    consent_slot: str | None = None
    initial_consent: bool = False
    whole_messages: bool = False  # no user is waiting, so long messages are not cut

    def start(self) -> State:
        given = self.consent_slot is None or self.initial_consent
        return State(consent=given, consent_at_message=given)

    def fold(self, events: Iterable[Event], state: State | None = None) -> State:
        state = state or self.start()
        for event in events:
            state = self.step(state, event)
        return state

    def step(self, state: State, event: Event) -> State:
        kind, name = event.get("event"), event.get("name")
        if state.opening and (kind == "user" or (kind, name) == ("action", "action_listen")):
            state = self.opened(state)
        if kind == "user":
            forget = intent_of(event) in self.forget_intents or bool((event.get("parse_data") or {}).get(FORGOTTEN))
            return self.message(state, event.get("text"), forget, event.get("timestamp") or 0.0)
        if kind == "session_started":
            return replace(self.start(), forgot_at=state.forgot_at, opening=True)
        if kind in ("restart", "reset_slots"):
            return self._forget(self.start(), event.get("timestamp"))
        if kind == "rewind":
            return replace(state, consent=state.consent_at_message)
        if kind == "slot" and name == PROFILE_SLOT:
            if state.opening:
                return replace(state, carried=event.get("value"))
            if event.get("value") is None:  # the component's own clearing, or a custom action's
                return replace(self._forget(state, event.get("timestamp")), must_clear=False)
            given = None if (event.get("metadata") or {}).get(OWN_WRITE) else from_slot(event["value"])
            if given and state.consent and given.since >= state.forgot_at:  # the application restores a saved profile
                return self.opened(replace(state, carried=event["value"]))
        if kind == "slot" and name == self.consent_slot:
            consent = event.get("value") is True
            if state.consent and not consent and not state.opening:
                state = self._forget(state, event.get("timestamp"))
            return replace(state, consent=consent)
        return state

    def message(self, state: State, text: str | None, forget: bool, timestamp: float) -> State:
        """Take in one message of the user."""
        heard = replace(state, consent_at_message=state.consent)
        if forget:
            state.after.clear()
            return self._forget(heard, timestamp)
        if (key := hash(text)) not in state.after:
            state.after.clear()
            state.after[key] = self._count(heard, text)
        return state.after[key]

    def _count(self, state: State, text: str | None) -> State:
        if not state.consent or not is_typed(text):
            return state
        evidence = self.profiler.add(state.evidence, [self._read_part(str(text))])
        saved = state.profile.words
        if evidence.words - saved > UNSAVED_WORDS or saved < self.profiler.min_words <= evidence.words:
            return self._publish(state, evidence)
        return replace(state, evidence=evidence)

    def explain(self, events: Iterable[Event], top: int = 3) -> dict[str, list[Reason]]:
        """The reasons among the sentences of the current session that count."""
        state = self.start()
        counted: list[Sentence] = []
        for event in events:
            before, state = state, self.step(state, event)
            if not state.evidence.words or state.opening:
                counted = []
            elif event.get("event") == "user" and state.evidence.words > before.evidence.words:
                fresh = self.profiler.add(Evidence(marks=before.evidence.marks), [self._read_part(event["text"])])
                counted += fresh.open
        return self.profiler.explain_sentences(counted[-EXPLAINED_SENTENCES:], top)

    def _read_part(self, text: str) -> str:
        return text if self.whole_messages else text[:MAX_CHARACTERS]

    def _publish(self, state: State, evidence: Evidence) -> State:
        evidence, profile, sums = self.profiler.settle(evidence)
        stored = to_slot(profile, evidence, sums, self.profiler.bundle.checksum[:12], state.forgot_at)
        return replace(state, evidence=evidence, profile=profile, stored=stored)

    def _forget(self, state: State, timestamp: float | None) -> State:
        consents = {"consent": state.consent, "consent_at_message": state.consent_at_message}
        return State(**consents, forgot_at=timestamp or state.forgot_at, must_clear=True)  # type: ignore[arg-type]

    def opened(self, state: State) -> State:
        """Go on from the carried profile, unless it is one that was forgotten and that Rasa has replayed."""
        found, had_value = from_slot(state.carried), state.carried is not None
        state = replace(state, opening=False, carried=None, consent_at_message=state.consent)
        if not found or not state.consent or found.since < state.forgot_at:
            return replace(state, forgot_at=0.0, must_clear=had_value)
        evidence = found.evidence
        if found.model != self.profiler.bundle.checksum[:12]:
            evidence = self.profiler.adopt(evidence, found.scores)
        return self._publish(replace(state, forgot_at=found.since), evidence)
