"""`intent-personality profile`"""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict

from ..files.logs import Log, Logs
from ..personality.profiler import PersonalityProfiler
from ..reports.labelling import profile_log, tracking_for
from .common import print_json, print_table, shown, text_or_files
from .privacy import privacy_of


def _conversations(logs: Logs) -> Iterator[Log]:
    """Messages that name neither a conversation nor a speaker are all one person's."""
    loose = []
    for log in logs.people():
        if log.alone:
            loose += log.events
        else:
            yield log
    if loose:
        yield Log("text", loose)


def run(args: Namespace) -> None:
    logs = text_or_files(args)
    privacy = privacy_of(args, logs)
    profiler = PersonalityProfiler.load(args.model, args.encoder, privacy.min_words)
    for log in _conversations(logs):
        for speaker, profile in profile_log(profiler, privacy, log).items():
            wanted = args.explain and profile.traits
            reasons = tracking_for(profiler, privacy, log).explain(privacy.events_of(log, speaker)) if wanted else {}
            if args.json:
                why = (
                    {"reasons": {name: list(map(asdict, found)) for name, found in reasons.items()}}
                    if args.explain
                    else {}
                )
                user = {"user": log.user, "conversations": log.conversations} if log.user else {}
                print_json({"conversation": log.id, "speaker": speaker, **user, **profile.as_dict(), **why})
                continue
            print(f"{shown(log.user or log.id, 50)}, {shown(speaker, 20)}: {profile.words} words of English count")
            if not profile.traits:
                print(f"  No profile: it takes {privacy.min_words} such words, under consent and mostly in English.")
                continue
            traits = ([name, t.level, t.score, t.confidence] for name, t in profile.traits.items())
            print_table([["trait", "level", "score", "confidence"], *traits])
            for name, found in reasons.items():
                for reason in found:
                    print(f"  {name} {reason.effect:+.2f}: {shown(reason.sentence, 80)} [{', '.join(reason.words)}]")
