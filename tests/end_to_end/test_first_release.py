"""What release 1.0.0 stored still opens and answers alike. Its code and its models come from git's history."""

import io
import json
import shutil
import subprocess
import sys
import tarfile

import pytest
from answers import agreement, answers
from made_up import people_table
from support import BIN, CHEERFUL, FED_UP, ROOT, Chat, cli, prose, run

from rasa_intent_personality import ActTagger, PersonalityProfiler
from rasa_intent_personality.reading.encoder import Encoder

RELEASE = "8351fb4"
TYPED = [
    "Hiiii!! Can I hire a bike?  I'd need it on Friday",
    "No. That’s too much… what about ＳＵＮＤＡＹ?",
    "see www.example.com/bikes for the one that I mean, it is the red one",
    "ok thanks 👍\nbye",
    " ".join(prose(7)),
]
DIALOGUES = [
    [turn for text in texts for turn in (["bot", "What can I do for you?"], ["user", text])]
    for texts in (CHEERFUL, FED_UP, TYPED)
]


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    found = shutil.which("git") and subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if not found or found.returncode:
        pytest.skip(f"needs git's history, back to {RELEASE}")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(found.stdout)) as packed:
        packed.extractall(folder)
    return folder


@pytest.fixture(scope="module")
def shipped(release):
    return release / "rasa_intent_personality/models"


@pytest.fixture(scope="module")
def archive(release):
    """The release's example bot, trained by the release, and unpacked."""
    run(BIN / "rasa", "train", "--fixed-model-name", "bot", cwd=release / "example_bot", PYTHONPATH=str(release))
    with tarfile.open(release / "example_bot/models/bot.tar.gz") as packed:
        packed.extractall(release / "archive")
    assert {json.loads(path.read_bytes())["format"] for path in release.glob("archive/**/manifest.json")} == {1}
    return release / "archive"


def test_its_models_give_the_same_answers(release, archive, shipped):
    (release / "dialogues.json").write_text(json.dumps(DIALOGUES))
    script = [ROOT / "tests/answers.py", archive, shipped, release / "dialogues.json"]
    theirs = json.loads(run(sys.executable, *script, cwd=release, PYTHONPATH=str(release)))
    shares = agreement(answers(archive, shipped, DIALOGUES), theirs)
    assert min(shares.values()) >= 0.97, shares


def test_its_archive_serves_and_the_profile_that_it_writes_carries_over(release, archive, model):
    from rasa.shared.core.events import SlotSet

    from rasa_intent_personality.project.replay import RasaModel

    old = Chat(RasaModel(release / "example_bot/models"))
    old.say("Can I hire a bike?")
    assert (old.parse["intent"]["name"], old.parse["emotion"]["name"]) == ("hire_bike", "neutral")
    old.say(*CHEERFUL)
    saved = old.personality["personality_profile"]

    new = Chat(model)
    new.say("hi")
    new.add(SlotSet("personality_profile", saved))
    new.say("hi")
    scores = [
        {name: trait["score"] for name, trait in profile["traits"].items()}
        for profile in (saved, new.personality["personality_profile"])
    ]
    assert len(scores[0]) == 5 and scores[1] == pytest.approx(scores[0], abs=0.02)


def test_a_folder_with_its_encoder_still_serves_as_the_encoder_option(shipped, tmp_path):
    Encoder.load("Xenova/all-MiniLM-L6-v2").copy_to(tmp_path)
    for name in ("chat", shipped / "chat"):
        assert ActTagger.load(name, tmp_path).tag("thank you")["dialogue_act"].name == "thanks"
    assert PersonalityProfiler.load(encoder=tmp_path).profile(CHEERFUL).traits


def test_its_bundles_can_be_fine_tuned(shipped, tmp_path, capsys):
    rows = [f"roger wilco {n},accept" for n in range(20)] + [f"no can do {n},reject" for n in range(20)]
    (tmp_path / "acts.csv").write_text("\n".join(["text,label", *rows]))
    flags = ["--base", shipped / "chat", "--out", tmp_path / "acts", "--epochs", 2]
    cli(capsys, "train", "acts", tmp_path / "acts.csv", *flags)
    tagger = ActTagger.load(tmp_path / "acts")
    assert tagger.reader.name.startswith("Xenova/all-MiniLM-L6-v2@751bff3")
    assert [tagger.tag(text)["dialogue_act"].name for text in ("roger wilco", "thank you")] == ["accept", "thanks"]

    flags = ["--base", shipped / "personality", "--out", tmp_path / "traits", "--epochs", 1, "--folds", 2, "--jobs", 1]
    cli(capsys, "train", "personality", people_table(tmp_path / "people.csv"), *flags)
    assert list(PersonalityProfiler.load(tmp_path / "traits").profile(prose(6)).traits) == ["extraversion"]
