"""Real Rasa projects, agents and servers for the tests. All sample texts are model-written."""

import asyncio
import contextlib
import csv
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
import time
import urllib.request
import uuid
from pathlib import Path

import pytest
import yaml

from rasa_intent_personality.cli import main

os.environ.update(RASA_TELEMETRY_ENABLED="false", TF_CPP_MIN_LOG_LEVEL="3", SQLALCHEMY_SILENCE_UBER_WARNING="1")
ROOT = Path(__file__).parents[1]
FIXTURES = Path(__file__).with_name("fixtures")
BIN = Path(sys.executable).parent
OURS = "rasa_intent_personality.components."

_CREDENTIALS = yaml.safe_load((ROOT / "example_bot/credentials.yml").read_text())
CHEERFUL, FED_UP = (texts[:3] for texts in _CREDENTIALS[OURS + "Inspector"]["samples"].values())
HOSTILE = {
    "empty": "",
    "blank": " \t\n",
    "emoji": "🚲🚲👍",
    "right to left": "مرحبا، أريد دراجة. שלום",
    "control": "a\x00b\x07\x1b[31m\u202e",
    "surrogate": "caf\ud83d e",
    "megabyte": "I would like a bike. " * 50_000,
    "megabyte of new sentences": "".join(f"We rode for {i} long and happy miles. " for i in range(9999)) * 3,
    "megabyte of Chinese": "".join(chr(0x4E00 + i % 997) + "。" * (i % 60 == 59) for i in range(350_000)),
    "long word": "ab" * 50_000,
    "many sentences": "a. b! " * 3000,
    "broken payload": '/hire_bike{"day": ',
}


def prose(count, start=0):
    """Different English sentences of twelve words each."""
    who = ["sister", "neighbour", "teacher", "friend", "doctor", "cousin", "boss"]
    did = ["painted", "sold", "found", "cleaned", "borrowed", "dropped", "wanted", "fixed", "lost", "bought", "hid"]
    what = [
        "table",
        "boat",
        "camera",
        "jacket",
        "lamp",
        "piano",
        "clock",
        "basket",
        "mirror",
        "tent",
        "book",
        "hat",
        "cup",
    ]
    return [
        f"Last week my {who[i % 7]} {did[i % 11]} an old {what[i % 13]} near the big station."
        for i in range(start, start + count)
    ]


def run(*command, cwd=None, stdin=None, **environment):
    done = subprocess.run(command, cwd=cwd, input=stdin, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def rasa(folder, *arguments):
    return run(BIN / "rasa", *arguments, cwd=folder)


def cli(capsys, *arguments):
    """What the command prints, as parsed JSON lines."""
    capsys.readouterr()
    status = main([*map(str, arguments), "--json"])
    printed = capsys.readouterr()
    assert status == 0, printed.err
    return [json.loads(line) for line in printed.out.splitlines()]


def cli_error(capsys, *arguments):
    capsys.readouterr()
    assert main(list(map(str, arguments))) == 1
    (line,) = capsys.readouterr().err.splitlines()
    return line


def write_table(path, rows, header=("conversation", "speaker", "text")):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def write_project(folder, pipeline, nlu, domain=None, stories=None, **config):
    """`nlu` maps intents to examples, or is a list of blocks. A name with a leading dot is one of our components."""
    if isinstance(nlu, dict):
        nlu = [examples(intent, texts) for intent, texts in nlu.items()]
    entries = [{"name": entry} if isinstance(entry, str) else entry for entry in pipeline]
    entries = [entry | {"name": OURS + entry["name"][1:]} if entry["name"][0] == "." else entry for entry in entries]
    settings = {"recipe": "default.v1", "assistant_id": "test", "language": "en", "policies": [{"name": "RulePolicy"}]}
    files = {
        "config.yml": settings | {"pipeline": entries} | config,
        "data/nlu.yml": {"version": "3.1", "nlu": nlu},
        "data/stories.yml": {"version": "3.1", **(stories or {})},
        "domain.yml": {"version": "3.1", "intents": sorted({b["intent"].split("/")[0] for b in nlu}), **(domain or {})},
    }
    (folder / "data").mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_text(yaml.safe_dump(content, sort_keys=False))
    return folder


def examples(intent, texts, **metadata):
    block = {"intent": intent, "examples": "".join(f"- {text}\n" for text in texts)}
    return block | ({"metadata": metadata} if metadata else {})


def slot(kind, **settings):
    return {"type": kind, "influence_conversation": False, "mappings": [{"type": "custom"}]} | settings


def train(folder, nlu_only=False, **options):
    """The functions behind `rasa train` and `rasa train nlu`, in this process, which spares loading TensorFlow."""
    from rasa import model_training

    from rasa_intent_personality.project.replay import RasaModel

    before = Path.cwd()
    os.chdir(folder)  # Rasa's cache goes into the working folder
    try:
        if nlu_only:
            path = model_training.train_nlu("config.yml", "data", "models", domain="domain.yml", **options)
        else:
            path = model_training.train("domain.yml", "config.yml", ["data"], "models", **options).model
    finally:
        os.chdir(before)
    return RasaModel(folder / path)


class Chat:
    """One sender's conversation with a live agent in this process."""

    def __init__(self, model, sender=None):
        self.agent, self.sender = model.agent, sender or uuid.uuid4().hex

    def say(self, *texts):
        for text in texts:
            replies = self.replies(text)
        return " ".join(replies)

    def replies(self, text):
        return [reply.get("text", "") for reply in asyncio.run(self.agent.handle_text(text, sender_id=self.sender))]

    def add(self, *events):
        tracker = self.tracker
        for event in events:
            tracker.update(event)
        asyncio.run(self.agent.tracker_store.save(tracker))

    @property
    def tracker(self):
        return asyncio.run(self.agent.tracker_store.retrieve(self.sender))

    @property
    def parse(self):
        return next(event.parse_data for event in reversed(self.tracker.events) if event.type_name == "user")

    @property
    def personality(self):
        slots = self.tracker.current_slot_values()
        return {name: value for name, value in slots.items() if name.startswith("personality_") and value is not None}


def component(model):
    """The loaded PersonalityTracker."""
    from rasa_intent_personality.components.live_slots import keepers_of

    return next(keeper for keeper in keepers_of(model.agent.processor) if type(keeper).__name__ == "PersonalityTracker")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, bot, folder, **environment):
        self.bot, self.folder, self.environment, self.port = bot, folder, environment, free_port()
        self.url, self.log = f"http://127.0.0.1:{self.port}", folder / f"rasa-{self.port}.log"

    def start(self):
        command = [BIN / "rasa", "run", "-i", "127.0.0.1", "-p", str(self.port), "--enable-api"]
        command += ["--model", self.bot / "models", "--credentials", self.bot / "credentials.yml"]
        with self.log.open("a") as log:
            environment = os.environ | self.environment
            self.process = subprocess.Popen(
                command, cwd=self.folder, env=environment, stdout=log, stderr=log, start_new_session=True
            )
        return self

    def wait(self):
        deadline = time.monotonic() + 240
        while self.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError):
                self.request("/status")
                return self
            time.sleep(0.3)
        raise AssertionError(self.log.read_text()[-3000:])

    def kill(self):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def request(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        with urllib.request.urlopen(self.url + path, data, timeout=120) as reply:
            return json.load(reply)

    def load(self, archive):
        body = json.dumps({"model_file": str(archive)}).encode()
        urllib.request.urlopen(urllib.request.Request(f"{self.url}/model", body, method="PUT"), timeout=240).close()

    def say(self, sender, text):
        replies = self.request("/webhooks/rest/webhook", {"sender": sender, "message": text})
        return " ".join(reply["text"] for reply in replies)

    def tracker(self, sender):
        return self.request(f"/conversations/{sender}/tracker?include_events=ALL")


@contextlib.contextmanager
def serving(bot, folder, **environment):
    server = Server(bot, folder, **environment).start()
    try:
        yield server.wait()
    finally:
        server.kill()


def run_script(name, *arguments):
    """Run a training script in this process, which spares loading torch again."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "train_scripts")
        patch.setattr(sys, "argv", [name, *map(str, arguments)])
        runpy.run_path(str(ROOT / "train_scripts" / name), run_name="__main__")
