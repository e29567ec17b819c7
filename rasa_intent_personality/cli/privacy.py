"""The consent settings for `profile` and `analyze`: from the flags, the bot's files or the logs themselves."""

import re
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from ..conversation.rules import ConsentRules
from ..errors import InputError
from ..files.columns import plain
from ..files.logs import Logs
from ..files.rasa_files import domain_files, load_yaml, usual_domain
from ..reports.privacy import Privacy

# Consent to a newsletter or to terms says nothing of profiling, and "consent_withdrawn" says the opposite.
_CONSENT_TO_PROFILING = re.compile(
    r"(user|has|gave)?(personality|personali[sz]ation|profiling|profile)?consent(ed|given)?((to|for)?profiling)?"
)


def privacy_of(args: Namespace, logs: Logs, profiles: bool = True) -> Privacy:
    """Flags first, then the bot's config and domain, then a consent slot that the logs themselves hold."""
    config = args.config or (Path("config.yml") if logs.from_rasa and Path("config.yml").exists() else None)
    tracker = _tracker_options(config) if config else {}
    named = args.consent_slot or tracker.get("consent_slot")
    options = {
        "consent_slot": named or (None if args.consent_given else _consent_slot_in(logs)),
        "forget_intents": args.forget_intent or tracker.get("forget_intents"),
    }
    domain = args.domain or (usual_domain(config.parent) if config else None)
    slots = _declared_slots(domain) if domain and (args.domain or domain.exists()) else {}
    is_known = bool(tracker or options["consent_slot"] or args.consent_given)
    if profiles and logs.from_rasa and not is_known:
        print(
            "intent-personality: nobody in these Rasa logs is profiled, as it is not known who consented. Give the "
            "--config of a bot with a PersonalityTracker, or --consent-slot, or --consent-given.",
            file=sys.stderr,
        )
    return Privacy(
        ConsentRules.of_bot(options, slots),
        is_known,
        tracker.get("min_words", Privacy.min_words) if args.min_words is None else args.min_words,
        whole_messages=not logs.from_rasa,  # a bot's own logs are cut as the bot cut them, so that the two agree
    )


def _tracker_options(config: Path) -> dict[str, Any]:
    entries = [entry for entry in load_yaml(config).get("pipeline") or [] if isinstance(entry, dict)]
    return next((entry for entry in entries if str(entry.get("name")).endswith("PersonalityTracker")), {})


def _declared_slots(domain: Path) -> dict[str, Any]:
    sections = [load_yaml(file).get("slots") for file in domain_files(domain)]
    return {name: slot for slots in sections if isinstance(slots, dict) for name, slot in slots.items() if slot}


def _consent_slot_in(logs: Logs) -> str | None:
    """Logs that hold a consent slot or column are read under it, even if nobody named it."""
    likely = sorted(name for name in logs.slots if "consent" in name.lower())
    sure = [name for name in likely if _CONSENT_TO_PROFILING.fullmatch(plain(name))]
    if len(sure) > 1 or (likely and not sure and not logs.from_rasa):
        raise InputError(
            f"It is not clear which slot or column says that a user agreed to profiling: {', '.join(sure or likely)}. "
            "Name it with --consent-slot. If there is none and all agreed, add --consent-given."
        )
    return sure[0] if sure else None
