"""Small Rasa projects, trained as a user would train them, and timed."""

import argparse
import csv
import json
import os
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from itertools import islice
from pathlib import Path

import yaml

from rasa_intent_personality.dialogue import BOT, USER, Turn
from rasa_intent_personality.training.corpora.written import read_sgd

os.environ.update(RASA_TELEMETRY_ENABLED="false", TF_CPP_MIN_LOG_LEVEL="3", PYTHONWARNINGS="ignore")
BIN = Path(sys.executable).parent
OURS = "rasa_intent_personality.components."
DIET = None  # an empty pipeline is Rasa's default one
CONTEXTUAL = [{"name": "WhitespaceTokenizer"}, {"name": OURS + "ContextualIntentClassifier"}]


def main(description, *functions):
    """Run the parts that the command line names."""
    parts = {part.__name__: part for part in functions}
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds the corpora; see docs/training.md")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)} (default: all)")
    parser.add_argument("--work", type=Path, default=Path("runs/benchmarks"), help="projects and models go here")
    parser.add_argument("--release", type=Path, help="a checkout of release 1.0.0, for versus_release.py")
    args = parser.parse_args()
    args.data, args.work = args.data.resolve(), args.work.resolve()
    for part in args.parts or parts:
        parts[part](args)


def report(name, **figures):
    print(name, json.dumps({k: round(v, 4) if isinstance(v, float) else v for k, v in figures.items()}), flush=True)


def write_yaml(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(yaml.safe_dump(content, sort_keys=False, width=10_000), "utf-8")


def nlu_blocks(texts, intents):
    grouped = defaultdict(list)
    for text, intent in zip(texts, intents):
        grouped[intent].append(f"- {text}\n")
    return [{"intent": intent, "examples": "".join(lines)} for intent, lines in grouped.items()]


def write_project(folder, pipeline, nlu, **config):
    settings = {"recipe": "default.v1", "assistant_id": "benchmark", "language": "en", "pipeline": pipeline}
    write_yaml(folder / "config.yml", settings | config)
    write_yaml(folder / "data" / "nlu.yml", {"version": "3.1", "nlu": nlu})
    return folder


def run(command, folder, **environment):
    """Seconds by the clock, CPU seconds and peak megabytes of a whole process."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "log.txt").open("w") as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log, env=os.environ | environment)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command[0]} failed. See {folder / 'log.txt'}.")
    seconds = time.perf_counter() - start
    return {"seconds": round(seconds, 1), "cpu": round(usage.ru_utime + usage.ru_stime, 1), "mb": usage.ru_maxrss >> 10}


def train(folder, *flags, reuse=False):
    """`rasa train` without Rasa's cache. With `reuse`, an earlier run's model and timing stand."""
    timing = folder / "timing.json"
    if not (reuse and timing.exists()):
        command = [BIN / "rasa", "train", *flags, "--fixed-model-name", "model"]
        timing.write_text(json.dumps(run(command, folder, RASA_MAX_CACHE_SIZE="0")))
    return json.loads(timing.read_text())


def analyze(dialogues, turns, folder, **environment):
    """The cost of the whole `analyze` command on the first `turns` of the dialogues."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    rows = ([dialogue.id, turn.speaker, turn.text] for dialogue in dialogues for turn in dialogue.turns)
    with (folder / "chats.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["conversation", "speaker", "text"], *islice(rows, turns)])
    cost = run([BIN / "intent-personality", "analyze", "chats.csv"], folder, **environment)
    return {"turns_a_second": round(turns / cost["seconds"]), **cost}


def load(folder):
    from rasa_intent_personality.project.replay import RasaModel

    return RasaModel(folder / "models" / "model.tar.gz")


def sgd_turns(data, fifth):
    """(text, intent, history) of each user turn. A bot's turn is named after its set of acts."""
    rows = []
    for dialogue in read_sgd(data / "sgd", "train", (fifth,)):
        acts = [known["intent"][0].replace("+", "_and_") for known in dialogue.labels]
        turns = [
            Turn(t.speaker, t.text, f"utter_{a}" if t.speaker == BOT else None) for t, a in zip(dialogue.turns, acts)
        ]
        rows += [(turn.text, acts[i], turns[:i]) for i, turn in enumerate(turns) if turn.speaker == USER]
    return rows
