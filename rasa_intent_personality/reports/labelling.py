"""Label logged conversations: acts and emotion for each turn, a profile for each person."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from ..acts.tagger import ActTagger
from ..conversation.events import Event
from ..conversation.rules import ConsentRules
from ..conversation.tracking import Tracking
from ..dialogue import BOT, Label, Turn
from ..errors import InputError
from ..files.columns import plain
from ..files.logs import Log, Logs
from ..personality.profiler import MIN_WORDS, PersonalityProfiler
from ..personality.traits import Profile

_TURNS_A_TASK = 60


@dataclass(frozen=True)
class Privacy:
    """The PersonalityTracker's options that decide whose text counts."""

    forget_intents: tuple[str, ...] = ()
    consent_slot: str | None = None
    min_words: int = MIN_WORDS
    whole_messages: bool = False


@dataclass(frozen=True)
class Job:
    """Names, not objects, so that each worker loads the models itself, once."""

    acts: str = "chat"
    personality: str | None = "personality"
    encoder: str | None = None
    privacy: Privacy = Privacy()


@dataclass(frozen=True)
class Labelled:
    id: str
    turns: list[tuple[Turn, dict[str, Label]]]
    profiles: dict[str, Profile]  # by speaker

    def speakers(self) -> Counter:
        """How many turns each person had."""
        return Counter(turn.speaker for turn, _ in self.turns if turn.speaker != BOT)


def consent_slot_in(logs: Logs) -> str | None:
    """Logs that hold a consent slot are read under it, even if nobody named it."""
    found = sorted(name for name in logs.slots if "consent" in name.lower())
    if len(found) > 1:
        raise InputError(f"The logs have several consent slots: {', '.join(found)}. Name one with --consent-slot.")
    return found[0] if found else None


def tag_log(tagger: ActTagger, log: Log, segments: bool) -> list[tuple[Turn, dict[str, Label]]]:
    sessions = ([turn for turn, _ in session if turn.text] for session in log.sessions())
    return [pair for turns in sessions for pair in zip(turns, tagger.tag_dialogue(turns, segments))]


def events_of(log: Log, speaker: str, consent_slot: str | None) -> Iterator[Event]:
    """One person's events. In a table, a column named like the consent slot sets it."""
    for event in log.events:
        if event["event"] != "user" or event.get("speaker", "user") == speaker:
            if cell := consent_slot and event.get("cells", {}).get(plain(consent_slot)):
                yield {"event": "slot", "name": consent_slot, "value": cell.lower() in ("true", "yes", "y", "1")}
            yield event


def speakers_of(log: Log) -> list[str]:
    return list(dict.fromkeys(event.get("speaker", "user") for event in log.events if event["event"] == "user"))


def profile_log(tracking: Tracking, log: Log) -> dict[str, Profile]:
    """Each person's profile as the live tracker would have it, with their last few words read too."""
    states = {who: tracking.fold(events_of(log, who, tracking.rules.slot)) for who in speakers_of(log)}
    return {who: tracking.profiler.settle(state.evidence)[1] for who, state in states.items()}


def load_tracking(model: str, encoder: str | None, privacy: Privacy) -> Tracking:
    profiler = PersonalityProfiler.load(model, encoder, privacy.min_words)
    rules = ConsentRules(privacy.consent_slot, privacy.consent_slot is None, privacy.forget_intents)
    return Tracking(profiler, rules, privacy.whole_messages)


@lru_cache(maxsize=1)
def _models(job: Job, checksums: str) -> tuple[ActTagger, Tracking | None]:
    """`checksums` keeps a long-lived worker from serving old weights at the same path."""
    tracking = load_tracking(job.personality, job.encoder, job.privacy) if job.personality else None
    return ActTagger.load(job.acts, job.encoder), tracking


def label_logs(job: Job, checksums: str, logs: list[Log]) -> list[Labelled]:
    tagger, tracking = _models(job, checksums)
    return [
        Labelled(log.id, tag_log(tagger, log, False), profile_log(tracking, log) if tracking else {}) for log in logs
    ]


def in_tasks(logs: Iterable[Log]) -> Iterator[list[Log]]:
    task: list[Log] = []
    size = 0
    for log in logs:
        task.append(log)
        size += sum(event["event"] in ("user", "bot") for event in log.events)
        if size >= _TURNS_A_TASK:
            yield task
            task, size = [], 0
    if task:
        yield task
