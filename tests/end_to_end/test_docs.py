"""The docs' snippets and commands, run as written.

Those with `$DATA` need corpora. Those that install are in test_install, and `make test` is what runs this file.
"""

import os
import pty
import re
import select
import shlex
import shutil
import signal
import subprocess
import time
import urllib.request

import made_up
import pytest
from support import ROOT, Chat, free_port, train, write_table

from rasa_intent_personality.cli import main

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def with_blocks(language, holding=""):
    found = [page for page in PAGES if any(holding in block for block in blocks(page, language))]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


def write_files(page, folder):
    """A YAML block's first line names its file."""
    for block in blocks(page, "yaml"):
        path = folder / re.match(r"# (\S+)\n", block)[1]
        path.parent.mkdir(exist_ok=True)
        path.write_text(block)


@every_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@with_blocks("python")
def test_python(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for block in blocks(page, "python"):
        assert "assert" in block
        exec(block, {})


@with_blocks("sh", "\nintent-personality ")
def test_commands(page, bot, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(bot, tmp_path / "bot", ignore=shutil.ignore_patterns(".rasa")))
    folder, outputs = tmp_path / "bot", ("dialogue_act", "predicator", "emotion")
    turns = [
        [one.id, turn.speaker, turn.text, *(known.get(output, [""])[0] for output in outputs)]
        for one in made_up.dialogues(30)
        for turn, known in zip(one.turns, one.labels)
    ]
    write_table(folder / "labelled.csv", turns, ("conversation", "speaker", "text", *outputs))
    made_up.people_table(folder / "people.csv")
    write_files(page, folder)
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("intent-personality "):
            assert main(shlex.split(line, comments=True)[1:]) == 0, line


@with_blocks("yaml", "# config.yml")
def test_bots(page, tmp_path):
    shutil.copytree(ROOT / "example_bot/data", tmp_path / "data", ignore=shutil.ignore_patterns("rules.yml"))
    (tmp_path / "domain.yml").write_text("intents: [greet]")
    write_files(page, tmp_path)
    whole = (tmp_path / "data/rules.yml").exists()
    model = train(tmp_path, nlu_only=not whole)
    assert model.parse("on friday", model.tracker([]))["intent_ranking"]
    if whole:
        assert "fetch a person" in Chat(model).say("help me, you stupid useless bot!")


def test_credentials_and_endpoints(tmp_path):
    from rasa.core.run import create_http_input_channels
    from rasa.core.utils import AvailableEndpoints

    for page in PAGES:
        write_files(page, tmp_path)
    (channel,) = create_http_input_channels(None, str(tmp_path / "credentials.yml"))
    endpoints = AvailableEndpoints.read_endpoints(str(tmp_path / "endpoints.yml"))
    assert channel.samples and (endpoints.lock_store.type, endpoints.tracker_store.type) == ("redis", "SQL")


def test_the_transcript_is_real(model):
    chat, (transcript,) = Chat(model), blocks(PAGES[0], "text")
    for exchange in transcript.split("you: ")[1:]:
        said, *replies = exchange.split("bot: ")
        assert chat.say(" ".join(said.split())) == " ".join(" ".join(replies).split())


@pytest.fixture
def make():
    """Run a target on a terminal, and wait for what it prints."""
    if not (ROOT / ".venv/serving").exists():
        pytest.skip("the environment was not built by make")
    (ours, theirs), port, started = pty.openpty(), free_port(), []

    def start(target):
        options = {"stdin": theirs, "stdout": theirs, "stderr": theirs, "start_new_session": True}
        environment = os.environ | {"BROWSER": "true"}
        started.append(subprocess.Popen(["make", target, f"PORT={port}"], cwd=ROOT, env=environment, **options))
        return port, until

    def until(wanted, typed=""):
        os.write(ours, typed.encode())
        seen, deadline = b"", time.monotonic() + 300
        while wanted.encode() not in seen:
            assert time.monotonic() < deadline and started[0].poll() is None, seen[-2000:]
            if select.select([ours], [], [], 1)[0]:
                seen += os.read(ours, 4096)
        return True

    yield start
    os.killpg(started[0].pid, signal.SIGKILL)


def test_make_chat(make):
    _, until = make("chat")
    assert until("Your input") and until("15 euros", typed="how much is it?\r")


def test_make_web(make):
    port, until = make("web")
    until("The inspector is at")
    assert b"<title>Inspector" in urllib.request.urlopen(f"http://127.0.0.1:{port}/webhooks/inspector/").read()
