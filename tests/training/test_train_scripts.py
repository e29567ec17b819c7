"""The training scripts, each on a tiny made-up corpus in the real one's format."""

import zipfile

import numpy as np
import pytest
from made_up import dialogues, people
from made_up_chat import write
from support import run_script, write_table

from rasa_intent_personality import ActTagger, PersonalityProfiler, Turn
from rasa_intent_personality.personality.traits import TRAITS

SWDA_TAGS = {"ask": "qy", "tell": "sd", "answer": "ny", "nod": "b"}


def write_swda(folder):
    for seed, (part, count) in enumerate({"train": 150, "val": 10, "test": 10}.items()):
        for one in dialogues(count, seed):
            tags = [SWDA_TAGS[known["dialogue_act"][0]] for known in one.labels]
            write(folder / part / f"{one.id}.txt", (f"{t.speaker}|{t.text}|{tag}" for t, tag in zip(one.turns, tags)))


def write_dailydialog(folder):
    """Its words become the personality model's vocabulary, so it has those of the made-up people."""
    for seed, part in enumerate(("train", "validation", "test")):
        lines = [f"{one.texts[0]} __eou__ {one.texts[1]} Really ? __eou__" for one in people(40, seed)]
        write(folder / f"topics/dialogues_topic_{part}.txt", ["1", "2"] * 20)
        with zipfile.ZipFile(folder / f"{part}.zip", "w") as archive:
            for kind, rows in {"": lines, "act_": ["1 2"] * 40, "emotion_": ["0 6"] * 40}.items():
                archive.writestr(f"{part}/dialogues_{kind}{part}.txt", "\n".join(rows))


def write_people(folder):
    found = people(22)
    for name in ("essays", "persuasion_for_good"):
        (folder / name).mkdir()
    rows = [[one.id, " ".join(one.texts), *"ny"[one.traits["extraversion"] > 0] * 5] for one in found]
    write_table(folder / "essays/essays.csv", rows, ("#AUTHID", "TEXT", "cOPN", "cCON", "cEXT", "cAGR", "cNEU"))

    vlogs = folder / "youtube_personality"
    for one in found:
        write(vlogs / f"VLOG{one.id}.txt", one.texts)
    write(vlogs / "audiovisual.csv", ["vlogId loud", *(f"VLOG{one.id} {one.features['loud']}" for one in found)])
    scores = (f"VLOG{one.id}" + f" {4 + one.traits['extraversion']}" * 5 for one in found)
    write(vlogs / "impression_scores.csv", ["vlogId Open Cons Extr Agr Emot", *scores])

    turns = [[one.id, 0, text] for one in found for text in one.texts]
    write_table(folder / "persuasion_for_good/full_dialog.csv", turns, ("B2", "B4", "Unit"))
    rows = [[one.id, one.id, 0, *[3 + one.traits["extraversion"]] * 5] for one in found]
    traits = ("open.x", "conscientious.x", "extrovert.x", "agreeable.x", "neurotic.x")
    write_table(folder / "persuasion_for_good/full_info.csv", rows, ("B2", "B3", "B4", *traits))


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpora")
    write_swda(folder / "swda_clean")
    write_dailydialog(folder / "dailydialog")
    write_people(folder)
    words = sorted({word for one in people(40) for text in one.texts for word in text.lower().strip(".").split()})
    numbers = np.random.default_rng(0).normal(size=(len(words), 8))
    write(folder / "vectors.txt", (" ".join([word, *map(str, row)]) for word, row in zip(words, numbers)))
    return folder


@pytest.fixture
def script(data, tmp_path, capsys):
    """Run a script, and give what it printed."""

    def run(name, *flags):
        run_script(name, data, "--vectors", data / "vectors.txt", "--work", tmp_path, *flags)
        return capsys.readouterr().out

    return run


def test_switchboard(script, tmp_path):
    script("switchboard.py", "--epochs", 3, "--out", tmp_path / "model")
    tagger = ActTagger.load(tmp_path / "model")
    assert tagger.tag("okay", [Turn("bot", "do you like food ?")])["dialogue_act"].name == "yes_answer"
    assert (
        tagger.bundle.manifest["earlier_stage"]["schedule"]["epochs"] == 3
        and "Licence: " in (tmp_path / "model/card.md").read_text()
    )


def test_joint(script, tmp_path):
    assert "separate macro-F1" in script("joint.py")
    assert list(ActTagger.load(tmp_path / "joint").labels) == ["dialogue_act", "emotion", "predicator"]


def test_personality(script, tmp_path):
    script("personality.py", "--folds", 2, "--jobs", 1)
    profiler = PersonalityProfiler.load(tmp_path / "personality")
    ranked = sorted(people(20, 5), key=lambda one: one.traits["extraversion"])
    quiet, loud = (profiler.profile(one.texts).traits["extraversion"].score for one in (ranked[0], ranked[-1]))
    assert quiet < loud and tuple(profiler.traits) == TRAITS and profiler.bundle.manifest["seed"] == 0


def test_personality_study(script):
    printed = script("personality_study.py", "--variants", "baselines", "init-both", "--folds", 2, "--jobs", 1)
    assert "| essays | tf-idf ridge | accuracy |" in printed and "| youtube | init-both | rmse |" in printed
