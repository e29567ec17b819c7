"""Label logged conversations: acts and emotion for each turn, a profile for each person."""

from collections import Counter
from collections.abc import Iterator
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
Task = list[tuple[Log, list[Log]]]  # conversations, each with the logs of the people who first appear in it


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
class Writer:
    """One person. `conversation` is the first that they appear in, and `user` their id in a table's user column."""

    conversation: str
    speaker: str
    turns: int
    profile: Profile | None
    user: str | None
    conversations: int


@dataclass(frozen=True)
class Labelled:
    """One conversation's results."""

    id: str
    turns: list[tuple[Turn, dict[str, Label]]]
    users: list[str | None]  # for each turn, the id in a table's user column
    writers: list[Writer]  # those who first appear in it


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


def _writers(tracking: Tracking | None, log: Log) -> Iterator[Writer]:
    profiles = profile_log(tracking, log) if tracking else {}
    turns = Counter(turn.speaker for session in log.sessions() for turn, _ in session if turn.text)
    for speaker, count in turns.items():
        if speaker != BOT:
            yield Writer(log.id, speaker, count, profiles.get(speaker), log.user, log.conversations)


def label_logs(job: Job, checksums: str, task: Task) -> list[Labelled]:
    """A worker's share of `analyze`."""
    tagger, tracking = _models(job, checksums)
    return [
        Labelled(
            log.id,
            tag_log(tagger, log, False),
            [event.get("user") for session in log.sessions() for turn, event in session if turn.text],
            [writer for person in people for writer in _writers(tracking, person)],
        )
        for log, people in task
    ]


def in_tasks(logs: Logs) -> Iterator[Task]:
    """The conversations, in shares that are worth sending to a worker."""
    task: Task = []
    size = 0
    for log, people in logs.with_people():
        task.append((log, people))
        size += max(sum(event["event"] in ("user", "bot") for event in one.events) for one in (log, *people))
        if size >= _TURNS_A_TASK:
            yield task
            task, size = [], 0
    if task:
        yield task
