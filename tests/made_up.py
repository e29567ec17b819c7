"""Small labelled corpora with a plain signal."""

import random

from support import prose, write_table

from rasa_intent_personality import Turn
from rasa_intent_personality.dialogue import Dialogue, Person
from rasa_intent_personality.training.loop import Schedule

QUICK = Schedule(epochs=6, patience=6, learning_rate=0.01, device="cpu")


def dialogues(count, seed=0):
    """ "okay" is an answer after a question, and a nod after a statement."""
    rng, found = random.Random(seed), []
    for number in range(count):
        asks, topic, glad = rng.random() < 0.5, rng.choice(["food", "work"]), rng.random() < 0.5
        text = f"do you like {topic} ?" if asks else f"i like {topic} ."
        dialogue = Dialogue(str(number)).add(
            Turn("bot", text), dialogue_act="ask" if asks else "tell", predicator=topic, emotion="calm"
        )
        found.append(
            dialogue.add(
                Turn("user", "okay" + " yay" * glad),
                dialogue_act="answer" if asks else "nod",
                emotion="glad" if glad else "calm",
            )
        )
    return found


def people(count, seed=0):
    rng, found = random.Random(seed), []
    for number in range(count):
        level = rng.gauss(0, 1)
        moods = [
            "I love wild parties with" if rng.gauss(level, 0.7) > 0 else "I sit quietly alone without" for _ in range(9)
        ]
        texts = [f"{mood} my {line.split(maxsplit=3)[3]}" for mood, line in zip(moods, prose(9, rng.randrange(20)))]
        found.append(
            Person(
                str(number), texts, {"openness": rng.random(), "extraversion": level}, {"loud": level + rng.gauss(0, 1)}
            )
        )
    return found


def people_table(path):
    rows = [[one.id, " ".join(one.texts), one.traits["extraversion"]] for one in people(40)]
    return write_table(path, rows, ("person", "text", "extraversion"))
