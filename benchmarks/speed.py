"""Time for a message, start-up and memory, beside Rasa's default DIET pipeline. Run it on an idle machine.

Every model learns HWU64 10-shot. Messages are real, and none is sent twice to one model.
Trained bots are kept under --work and reused: remove them after a change to the models.
"""

import asyncio
import multiprocessing
import pickle
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from importlib.resources import files
from itertools import islice
from pathlib import Path
from unittest import mock

import harness
import numpy as np
import psutil
import yaml
from harness import OURS, load, nlu_blocks, report, train, write_project, write_yaml
from rasa.core.channels.channel import UserMessage
from rasa.engine.graph import GraphNode
from rasa.shared.core.events import ActionExecuted, BotUttered

from rasa_intent_personality.reading import reader
from rasa_intent_personality.reading.encoder import Encoder
from rasa_intent_personality.training.corpora.written import read_intents, read_persuasion

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support import HOSTILE, Server, serving

LOOP = asyncio.new_event_loop()
FOUR = ("DialogueActFeaturizer", "ContextualIntentClassifier", "DialogueActClassifier", "PersonalityTracker")
PIPELINES = {
    "DIET": None,
    **{name: ["WhitespaceTokenizer", OURS + name] for name in FOUR},
    "all four": ["WhitespaceTokenizer", *(OURS + name for name in FOUR)],
    "no plugin": ["WhitespaceTokenizer"],
}


def default_pipeline():
    """Rasa's own, cut to one epoch: the time to parse does not depend on what the weights are."""
    config = files("rasa") / "engine/recipes/config_files/default_config.yml"
    return [e | {"epochs": 1} if "epochs" in e else e for e in yaml.safe_load(config.read_bytes())["pipeline"]]


def bots(args, names=PIPELINES):
    """Whole bots, which answer every intent with one response and declare all of the plugin's slots."""
    nlu = nlu_blocks(*read_intents(args.data / "intents/HWU64/train_10"))
    slots = yaml.safe_load((Path(__file__).parents[1] / "example_bot/domain.yml").read_bytes())["slots"]
    intents = [block["intent"] for block in nlu]
    domain = {
        "version": "3.1",
        "intents": intents,
        "slots": {name: s | {"influence_conversation": False} for name, s in slots.items() if "_day" not in name},
        "responses": {"utter_reply": [{"text": "Is there anything else?"}]},
    }
    steps = [{"or": [{"intent": name} for name in (*intents, "nlu_fallback")]}, {"action": "utter_reply"}]
    folders = {}
    for name in names:
        pipeline = [{"name": entry} for entry in PIPELINES[name]] if PIPELINES[name] else default_pipeline()
        folder = folders[name] = args.work / f"speed-{name.replace(' ', '-')}"
        write_project(folder, pipeline, nlu, policies=[{"name": "RulePolicy", "check_for_contradictions": False}])
        write_yaml(folder / "domain.yml", domain)
        write_yaml(folder / "data/rules.yml", {"version": "3.1", "rules": [{"rule": "reply", "steps": steps}]})
        write_yaml(folder / "credentials.yml", {"rest": None})
        train(folder, reuse=True)
    return folders


def messages(args):
    """Short requests, and chat joined into messages of 200 words."""
    short = [
        text
        for name in ("HWU64", "CLINC150", "BANKING77")
        for text in read_intents(args.data / "intents" / name / "train")[0]
    ]
    short = [text for text in dict.fromkeys(short) if len(text.split()) <= 15]
    np.random.default_rng(0).shuffle(short)
    chats = read_persuasion(args.data / "persuasion_for_good")
    words = " ".join(turn.text for chat in chats for turn in chat.turns).split()
    return iter(short), (" ".join(words[i : i + 200]) for i in range(0, len(words), 200))


def turn(model, tracker, text):
    """Milliseconds to parse the text, log it and write its slots. The tracker then gets the rest of a turn."""
    start = time.perf_counter()
    LOOP.run_until_complete(model.agent.processor._handle_message_with_tracker(UserMessage(text), tracker))
    spent = 1000 * (time.perf_counter() - start)
    tracker.update(ActionExecuted("utter_reply"))
    tracker.update(BotUttered("Is there anything else?", metadata={"utter_action": "utter_reply"}))
    tracker.update(ActionExecuted("action_listen"))
    return spent


def summary(times):
    return {name: f"{statistics.median(t):.2f} / {np.percentile(t, 99):.2f}" for name, t in times.items()}


def parsing(args):
    """Median / 99th percentile in ms. The models take turns, and share no cache: each gets its own messages."""
    models, (short, long) = {name: load(folder) for name, folder in bots(args).items()}, messages(args)
    times = defaultdict(lambda: defaultdict(list))

    def fresh():
        return {name: model.tracker([], f"{name} {time.time()}") for name, model in models.items()}

    def measure(case, trackers, texts):
        for name, model in models.items():
            times[case][name].append(turn(model, trackers[name], next(texts)))

    for _ in range(20):
        measure("warm-up", fresh(), short)
    for _ in range(200):
        measure("short, turn 1", fresh(), short)
    spans = {10: range(6, 16), 50: range(26, 76), 100: range(76, 126), 1000: range(901, 1101)}
    for length in (125, 125, 125, 1100):
        trackers = fresh()
        for number in range(1, length + 1):
            measure(next((f"short, turn {at}" for at in spans if number in spans[at]), "warm-up"), trackers, short)
    for _ in range(100):
        measure("200 words, turn 1,100", trackers, long)
    for case in sorted(times.keys() - {"warm-up"}):
        report(case, **summary(times[case]))

    encoder, texts = Encoder.load(), list(islice(short, 200))
    before = encoder.passes
    for text in texts:
        turn(models["all four"], trackers["all four"], text)
    report("encoder passes for a message, all four", passes=(encoder.passes - before) / len(texts))
    with mock.patch.object(GraphNode, "__call__", timed(GraphNode.__call__, spent := [])):
        for kind, text in (HOSTILE | {"megabyte of chat": " ".join(islice(long, 200)) * 5}).items():
            spent.clear()
            whole = turn(models["all four"], trackers["all four"], text)
            report(f"bad input, {kind}", components_ms=whole - 1000 * sum(spent), with_rasa_ms=whole)


def timed(call, spent):
    """Rasa's call of a graph node, which also notes the seconds that Rasa's own nodes take."""

    def wrapped(node, *inputs):
        start, result = time.perf_counter(), call(node, *inputs)
        spent.append((time.perf_counter() - start) * all(name not in node._node_name for name in FOUR))
        return result

    return wrapped


def megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss >> 20


def rest(args):
    """Whole turns through `rasa run`, median / 99th percentile in ms."""
    (short, long), servers = messages(args), {}
    try:
        for name, folder in bots(args, ("DIET", "all four", "no plugin")).items():
            start = time.perf_counter()
            servers[name] = Server(folder, folder).start()
            servers[name].wait().say("first", "hello")
            report(f"start-up, {name}", seconds=time.perf_counter() - start, mb=megabytes(servers[name]))

        servers.pop("no plugin").kill()  # with no classifier, its turns would all be fallbacks

        def measure(case, jobs):
            times = defaultdict(list)
            for sender, text in jobs:
                for name, server in servers.items():
                    start = time.perf_counter()
                    server.say(sender, text)
                    times[name].append(1000 * (time.perf_counter() - start))
            if case:
                report(f"REST, {case}", **summary(times))

        measure("short, turn 1", ((f"short {i}", next(short)) for i in range(100)))
        measure("200 words, turn 1", ((f"long {i}", next(long)) for i in range(50)))
        measure(None, (("one", next(short)) for _ in range(75)))
        measure("short, turn 100", (("one", next(short)) for _ in range(50)))
        for server in servers.values():  # copies of its events take the conversation to turn 1,000
            events = server.tracker("one")["events"][3:]
            server.request("/conversations/one/tracker/events", [event | {"timestamp": None} for event in events] * 7)
            server.say("one", next(short))
        measure("short, turn 1,000", (("one", next(short)) for _ in range(10)))
    finally:
        for server in servers.values():
            server.kill()


def sessions(args):
    """What a returning user's sessions of 10 turns store, with every slot declared, before they ask to be forgotten."""
    folder, short = bots(args, ["all four"])["all four"], messages(args)[0]
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "endpoints.yml").write_text(
            f"tracker_store: {{type: SQL, dialect: sqlite, db: {scratch}/rasa.db}}"
        )
        with serving(folder, Path(scratch)) as server:
            for _ in range(20):
                for text in islice(short, 10):
                    server.say("one", text)
                server.say("one", "/session_start")
            for text in ("forget me", "/session_start", "/session_start"):
                server.say("one", text)
        with closing(sqlite3.connect(f"{scratch}/rasa.db")) as store:
            rows = store.execute("SELECT type_name, data FROM events ORDER BY id").fetchall()
    stored = []
    for kind, data in rows:
        stored += [""] * (kind == "session_started")
        stored[-1:] = [part + data for part in stored[-1:]]
    report(
        "sessions",
        second_bytes=len(stored[1]),
        twentieth_bytes=len(stored[19]),
        ratio=len(stored[19]) / len(stored[1]),
        profiles_written_after_forgetting=sum(part.count('"evidence"') for part in stored[21:]),
    )


def load_run(args):
    """The growth of a process over 10,000 turns from 1,000 senders, whose trackers wait on disk as in a store."""
    # In a process that has loaded other models, freed memory would hide the growth.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        fresh.submit(grow, args).result()


def grow(args):
    model, short = load(bots(args, ["all four"])["all four"]), messages(args)[0]
    start = psutil.Process().memory_info().rss
    with tempfile.TemporaryDirectory() as folder:
        for done in range(1, 11):
            for sender in map(str, range(1000)):
                path, tracker = Path(folder, sender), model.tracker([], sender)
                tracker = pickle.loads(path.read_bytes()) if done > 1 else tracker
                turn(model, tracker, next(short))
                path.write_bytes(pickle.dumps(tracker))
            if done in (1, 5, 10):
                grown = (psutil.Process().memory_info().rss - start) >> 20
                report(f"after {done},000 turns", mb_more=grown, cached_readings=len(reader._CACHE))


def command_line(args):
    for words in (["--help"], ["tag", "thanks, can you book it?"], ["profile", next(messages(args)[1])]):
        start = time.perf_counter()
        subprocess.run([harness.BIN / "intent-personality", *words], check=True, capture_output=True)
        report(f"intent-personality {words[0]}", seconds=time.perf_counter() - start)


if __name__ == "__main__":
    harness.main(__doc__, parsing, rest, sessions, load_run, command_line)
