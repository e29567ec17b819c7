"""How steady live profiles are, and how `analyze` scales."""

from collections import defaultdict
from itertools import pairwise

import harness
import numpy as np
from harness import report

from rasa_intent_personality import PersonalityProfiler
from rasa_intent_personality.conversation.tracking import Tracking
from rasa_intent_personality.training.corpora.people import read_persuasion_people
from rasa_intent_personality.training.corpora.speech import read_swda


def live(tracking, texts):
    """The published profile after each turn."""
    state = tracking.start()
    for text in texts:
        state = tracking.step(state, {"event": "user", "text": text})
        yield state.profile


def steadiness(args):
    """A speaker's turn is a run of their utterances. SwDA's validation and test speakers are not in training."""
    tracking, splits = Tracking(PersonalityProfiler.load()), read_swda(args.data / "swda_clean")
    speakers = defaultdict(list)
    for dialogue in splits["validation"] + splits["test"]:
        for before, turn in pairwise([None, *dialogue.turns]):
            texts = speakers[dialogue.id, turn.speaker]
            texts.append(f"{texts.pop()} {turn.text}" if before and before.speaker == turn.speaker else turn.text)
    people = read_persuasion_people(args.data / "persuasion_for_good")[::4]
    for name, everyone in (("SwDA", speakers.values()), ("PersuasionForGood", [one.texts for one in people])):
        runs = [[profile for profile in live(tracking, texts) if profile.traits] for texts in everyone]
        steps = [pair for run in runs for pair in pairwise(run)]
        changes = np.mean([[a.traits[t].level != b.traits[t].level for t in a.traits] for a, b in steps], axis=0)
        outer = np.array([[trait.level != "mid" for trait in run[-1].traits.values()] for run in runs if run])
        report(
            name,
            people=len(outer),
            changes_in_20_turns=(20 * changes).round(2).tolist(),
            not_mid=outer.mean(axis=0).round(2).tolist(),
            not_mid_on_any=float(outer.any(axis=1).mean()),
            turns_that_write=float(np.mean([a != b for a, b in steps])),
        )


def analyze(args):
    """Only SwDA has enough different turns for the test of scale. versus_release.py gives the rate on typed chat."""
    calls = [dialogue for part in read_swda(args.data / "swda").values() for dialogue in part]
    for size in (20_000, 200_000):
        cost = harness.analyze(calls, size, args.work / f"analyze-{size}")
        report(f"analyze, {size:,} turns of SwDA", **cost)


if __name__ == "__main__":
    harness.main(__doc__, steadiness, analyze)
