"""This checkout beside release 1.0.0: the answers of the release's stored models, and the speed of `analyze`.

git worktree add ../release 8351fb4
python benchmarks/versus_release.py "$DATA" --release ../release
"""

import json
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import harness
from harness import report

from rasa_intent_personality.training.corpora.written import read_persuasion, read_sgd

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests"))
from answers import agreement, answers  # noqa: E402


def release_of(args):
    if not args.release:
        raise SystemExit("Give --release, the folder of a checkout of release 1.0.0.")
    return args.release.resolve()


def old_archive(args):
    """The release's example bot, trained by the release, and unpacked."""
    bot, release = args.work / "release-bot", release_of(args)
    if not (bot / "archive").exists():
        shutil.copytree(release / "example_bot", bot, dirs_exist_ok=True)
        harness.run([harness.BIN / "rasa", "train", "--fixed-model-name", "bot"], bot, PYTHONPATH=str(release))
        with tarfile.open(bot / "models/bot.tar.gz") as packed:
            packed.extractall(bot / "archive")
    return bot / "archive"


def stored_models(args):
    """The share of answers that are the same when the two versions serve the same files."""
    release, archive = release_of(args), old_archive(args)
    chats = read_persuasion(args.data / "persuasion_for_good")[:50] + read_sgd(args.data / "sgd", "test")[:30]
    dialogues = [[[turn.speaker, turn.text] for turn in chat.turns] for chat in chats]
    (args.work / "dialogues.json").write_text(json.dumps(dialogues))
    shipped = release / "rasa_intent_personality/models"
    command = [sys.executable, ROOT / "tests/answers.py", archive, shipped, args.work / "dialogues.json"]
    theirs = json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(release)}))
    report(f"{len(theirs['intent']):,} turns", **agreement(answers(archive, shipped, dialogues), theirs))


def analyze(args):
    """Acts, emotion and profiles for 10,000 turns of typed chat. Run it on an idle machine."""
    chats, rates = read_persuasion(args.data / "persuasion_for_good"), []
    for name, code in (("release 1.0.0", release_of(args)), ("this checkout", ROOT)):
        cost = harness.analyze(chats, 10_000, args.work / "analyze-chats", PYTHONPATH=str(code))
        report(f"analyze, {name}", **cost)
        rates.append(cost["turns_a_second"])
    report("analyze, this checkout over the release", speed=rates[1] / rates[0])


if __name__ == "__main__":
    harness.main(__doc__, stored_models, analyze)
