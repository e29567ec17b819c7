"""Label logged conversations: acts and emotion for each turn, a profile for each person."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from ..acts.tagger import ActTagger
from ..conversation.tracking import Tracking
from ..dialogue import BOT, Label, Turn
from ..files.logs import Log, Logs
from ..personality.profiler import PersonalityProfiler
from ..personality.traits import Profile
from .privacy import Privacy, speakers_of

_TURNS_A_TASK = 60


@dataclass(frozen=True)
class Job:
    """Names, not objects, so that each worker loads the models itself, once."""

    acts: str = "chat"
    personality: str | None = "personality"
    encoder: str | None = None
    privacy: Privacy = field(default_factory=Privacy)


@dataclass(frozen=True)
class Work:
    """One conversation to label."""

    log: Log
    people: list[Log]  # those who first appear in it
    objectors: set[str]  # the ids of its users who, in any conversation, refused or asked to be forgotten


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


def tag_log(tagger: ActTagger, log: Log, segments: bool) -> list[tuple[Turn, dict[str, Label]]]:
    sessions = ([turn for turn, _ in session if turn.text] for session in log.sessions())
    return [pair for turns in sessions for pair in zip(turns, tagger.tag_dialogue(turns, segments))]


def tracking_for(profiler: PersonalityProfiler, privacy: Privacy, log: Log) -> Tracking:
    return Tracking(profiler, privacy.rules_for(log), privacy.whole_messages)


def profile_log(profiler: PersonalityProfiler, privacy: Privacy, log: Log) -> dict[str, Profile]:
    """Each person's profile as the live tracker would have it, with their last few words read too."""
    tracking = tracking_for(profiler, privacy, log)
    states = {who: tracking.fold(privacy.events_to_profile(log, who)) for who in speakers_of(log)}
    return {who: profiler.settle(state.evidence)[1] for who, state in states.items()}


@lru_cache(maxsize=1)
def _models(job: Job, checksums: str) -> tuple[ActTagger, PersonalityProfiler | None]:
    """`checksums` keeps a long-lived worker from serving old weights at the same path."""
    words = job.privacy.min_words
    profiler = PersonalityProfiler.load(job.personality, job.encoder, words) if job.personality else None
    return ActTagger.load(job.acts, job.encoder), profiler


def _writers(profiler: PersonalityProfiler | None, privacy: Privacy, log: Log) -> Iterator[Writer]:
    profiles = profile_log(profiler, privacy, log) if profiler else {}
    turns = Counter(turn.speaker for session in log.sessions() for turn, _ in session if turn.text)
    for speaker, count in turns.items():
        if speaker != BOT:
            yield Writer(log.id, speaker, count, profiles.get(speaker), log.user, log.conversations)


def _label(job: Job, checksums: str, work: Work) -> Labelled:
    tagger, profiler = _models(job, checksums)
    log, turns = work.log, tag_log(tagger, work.log, False)
    users = [event.get("user") for session in log.sessions() for turn, event in session if turn.text]
    unquoted = job.privacy.objectors(log) | {
        turn.speaker for (turn, _), user in zip(turns, users) if user in work.objectors
    }
    if unquoted:  # the bot's replies go too, as they may repeat what the person said
        turns = [(replace(turn, text="") if turn.speaker in {BOT, *unquoted} else turn, found) for turn, found in turns]
    writers = [writer for person in work.people for writer in _writers(profiler, job.privacy, person)]
    return Labelled(log.id, turns, users, writers)


def label_logs(job: Job, checksums: str, task: list[Work]) -> list[Labelled]:
    """A worker's share of `analyze`. The turns of people who objected keep their labels, and lose their text."""
    return [_label(job, checksums, work) for work in task]


def in_tasks(logs: Logs, privacy: Privacy) -> Iterator[list[Work]]:
    """The conversations, in shares that are worth sending to a worker."""
    task: list[Work] = []
    size = 0
    objectors: set[str] = set()
    for log, people in logs.with_people():
        objectors.update(person.user for person in people if person.user and privacy.objectors(person))
        task.append(Work(log, people, objectors.intersection(event.get("user") for event in log.events)))
        size += max(sum(event["event"] in ("user", "bot") for event in one.events) for one in (log, *people))
        if size >= _TURNS_A_TASK:
            yield task
            task, size = [], 0
    if task:
        yield task
