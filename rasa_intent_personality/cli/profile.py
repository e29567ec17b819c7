"""`intent-personality profile`"""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict

from ..files.logs import Log, Logs
from ..reports.labelling import events_of, load_tracking, profile_log
from .common import print_json, print_table, privacy_of, shown, text_or_files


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
    tracking = load_tracking(args.model, args.encoder, privacy_of(args, logs))
    for log in _conversations(logs):
        for speaker, profile in profile_log(tracking, log).items():
            wanted = args.explain and profile.traits
            reasons = tracking.explain(events_of(log, speaker, tracking.rules.slot)) if wanted else {}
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
                print(
                    f"  No profile: it takes {tracking.profiler.min_words} such words, and more of them than of others."
                )
                continue
            traits = ([name, t.level, t.score, t.confidence] for name, t in profile.traits.items())
            print_table([["trait", "level", "score", "confidence"], *traits])
            for name, found in reasons.items():
                for reason in found:
                    print(f"  {name} {reason.effect:+.2f}: {shown(reason.sentence, 80)} [{', '.join(reason.words)}]")
