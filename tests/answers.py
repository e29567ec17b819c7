"""What stored models answer, by the public API alone, so that any release can run it.

python answers.py ARCHIVE_FOLDER SHIPPED_FOLDER DIALOGUES.json
"""

import json
import sys
from pathlib import Path

from rasa_intent_personality import ActTagger, IntentClassifier, PersonalityProfiler, Turn


def answers(archive, shipped, dialogues):
    """`archive` is an unpacked Rasa archive, and `shipped` has the bundle `switchboard`."""

    def stored(kind, component):
        (folder,) = archive.glob(f"components/train_*{component}*")
        return kind.load(folder / "model", folder / "encoder")

    dialogues = [[Turn(*turn) for turn in dialogue] for dialogue in dialogues]
    classifier = stored(IntentClassifier, "ContextualIntentClassifier")
    texts, histories = zip(*((turn.text, one[:i]) for one in dialogues for i, turn in enumerate(one)))
    found = {"intent": [label.name for label in classifier.predict(texts, histories)]}

    taggers = {
        "chat": stored(ActTagger, "DialogueActClassifier"),
        "switchboard": ActTagger.load(shipped / "switchboard"),
    }
    for name, tagger in taggers.items():
        tagged = [labels for dialogue in dialogues for labels in tagger.tag_dialogue(dialogue)]
        found |= {f"{name} {output}": [labels[output].name for labels in tagged] for output in tagger.labels}
        found[f"{name} segments"] = [[[s.start, s.end, s.name] for s in one["dialogue_act"].segments] for one in tagged]

    profiler = stored(PersonalityProfiler, "PersonalityTracker")
    profiles = [profiler.profile([turn.text for turn in dialogue]) for dialogue in dialogues]
    found["profile words"] = [profile.words for profile in profiles]
    found["profile levels"] = [trait.level for profile in profiles for trait in profile.traits.values()]
    return found


def agreement(ours, theirs):
    """For each kind of answer, the share that is the same."""
    return {kind: sum(a == b for a, b in zip(ours[kind], theirs[kind], strict=True)) / len(ours[kind]) for kind in ours}


if __name__ == "__main__":
    archive, shipped, dialogues = map(Path, sys.argv[1:])
    print(json.dumps(answers(archive, shipped, json.loads(dialogues.read_bytes()))))
