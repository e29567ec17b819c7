"""A conversation's profile as a fold over its events, under the table of consent.

The live component and the analysis of logs both use it, so they agree. The state is a pure function of the events:
caching it changes the time that a turn takes, and never the result.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from ..personality.evidence import Evidence
from ..personality.profiler import EXPLAINED_SENTENCES, PersonalityProfiler
from ..personality.sentences import Sentence
from ..personality.traits import Profile, Reason
from ..reading.text import MAX_CHARACTERS
from . import consent
from .consent import Standing
from .events import Event, is_typed
from .profile_slot import from_slot, is_newer, to_slot
from .rules import ConsentRules
from .slots import OWN_WRITE, PROFILE_SLOT

UNSAVED_WORDS = 25  # the profile is published again once more words than this have come in


@dataclass(frozen=True)
class State:
    standing: Standing
    evidence: Evidence = field(default_factory=Evidence)
    profile: Profile = field(default_factory=lambda: Profile(0, {}))  # as last published
    stored: dict[str, Any] | None = None  # the same, for the profile slot
    forgot_at: float = 0.0  # a saved profile from before this time is not taken back
    carried: Any = None  # the profile slot's value, while a new session opens


@dataclass(frozen=True)
class Tracking:
    profiler: PersonalityProfiler
    rules: ConsentRules = field(default_factory=ConsentRules)
    whole_messages: bool = False  # no user is waiting, so long messages are not cut

    def start(self) -> State:
        return State(Standing.start(self.rules))

    def fold(self, events: Iterable[Event]) -> State:
        state = self.start()
        for event in events:
            state = self.step(state, event)
        return self.opened(state)

    def step(self, state: State, event: Event) -> State:
        kind = event.get("event")
        if kind == "session_started" or consent.ends_opening(event):
            state = self.opened(state)
        standing, signal = consent.step(state.standing, event, self.rules)
        if kind == "session_started":
            return State(standing, forgot_at=state.forgot_at)
        if signal in consent.ERASING:
            return State(standing, forgot_at=event.get("timestamp") or state.forgot_at)
        if standing is not state.standing:
            state = replace(state, standing=standing)
        if kind == "user":
            return self._count(state, event.get("text"))
        if (kind, event.get("name")) == ("slot", PROFILE_SLOT):
            if standing.opening:
                return replace(state, carried=event.get("value"))
            if not (event.get("metadata") or {}).get(OWN_WRITE) and event.get("value") != state.stored:
                return self._restore(state, event.get("value")) or state  # the application gives back a saved profile
        return state

    def opened(self, state: State) -> State:
        """The state once a new session has all of its carried slots."""
        if not state.standing.opening:
            return state
        standing = consent.opened(state.standing, self.rules)
        return self._restore(State(standing, forgot_at=state.forgot_at), state.carried) or State(standing)

    def explain(self, events: Iterable[Event], top: int = 3) -> dict[str, list[Reason]]:
        """The reasons among the sentences of the current session that count."""
        state = self.start()
        counted: list[Sentence] = []
        for event in events:
            before, state = self.opened(state), self.step(state, event)
            if not state.evidence.words:
                counted = []
            elif event.get("event") == "user" and state.evidence.words > before.evidence.words:
                fresh = self.profiler.add(Evidence(marks=before.evidence.marks), [self._read_part(event["text"])])
                counted += fresh.open
        return self.profiler.explain_sentences(counted[-EXPLAINED_SENTENCES:], top)

    def _count(self, state: State, text: str | None) -> State:
        if not state.standing.given or not is_typed(text) or is_newer(state.stored):
            return state
        evidence = self.profiler.add(state.evidence, [self._read_part(str(text))])
        saved = state.profile.words
        if evidence.words - saved > UNSAVED_WORDS or saved < self.profiler.min_words <= evidence.words:
            return self._publish(state, evidence)
        return replace(state, evidence=evidence)

    def _read_part(self, text: str) -> str:
        return text if self.whole_messages else text[:MAX_CHARACTERS]

    def _restore(self, state: State, value: Any) -> State | None:
        """Go on from a saved profile. None if it is mangled, was forgotten since, or has no consent behind it."""
        if not state.standing.given:
            return None
        if is_newer(value):  # kept as it is, for the release that wrote it
            return State(state.standing, stored=value, forgot_at=state.forgot_at)
        found = from_slot(value)
        if not found or found.since < state.forgot_at:
            return None
        evidence = found.evidence
        if found.model != self._model:
            evidence = self.profiler.adopt(evidence, found.scores)
        return self._publish(replace(state, forgot_at=found.since), evidence)

    def _publish(self, state: State, evidence: Evidence) -> State:
        evidence, profile, sums = self.profiler.settle(evidence)
        stored = to_slot(profile, evidence, sums, self._model, state.forgot_at)
        return replace(state, evidence=evidence, profile=profile, stored=stored)

    @property
    def _model(self) -> str:
        return self.profiler.bundle.checksum[:12]
