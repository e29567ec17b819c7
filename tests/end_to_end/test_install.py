"""The package in new environments outside the checkout."""

import json
import shutil
import subprocess
import sys

import pytest
from support import BIN, CHEERFUL, ROOT, run, write_project

CHAT = """import asyncio, importlib.util
from rasa.core.agent import Agent
assert importlib.util.find_spec("torch") is None
print(asyncio.run(Agent.load("models").handle_text("hello there"))[0]["text"])"""


def uv(*arguments):
    return run(BIN / "uv", *map(str, arguments), UV_NATIVE_TLS="1")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository with the files that a build needs, as they are now."""
    folder = tmp_path_factory.mktemp("source")
    shutil.copytree(ROOT / "rasa_intent_personality", folder / "rasa_intent_personality")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    for step in ("init", "add .", "-c user.name=test -c user.email=test@example.com commit -m test"):
        run("git", *step.split(), cwd=folder)
    return folder


def test_a_wheel_with_rasa_trains_and_chats_without_torch(source, tmp_path):
    uv("build", "--wheel", source, "--out-dir", tmp_path, "--python", sys.executable)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 40e6
    uv("venv", "--python", sys.executable, tmp_path / "env")
    uv("pip", "install", "--python", tmp_path / "env", "--constraint", ROOT / "constraints.txt", f"{wheel}[rasa]")
    rules = {"rules": [{"rule": "greet", "steps": [{"intent": "greet"}, {"action": "utter_hi"}]}]}
    nlu, domain = {"greet": ["hi", "hello"], "bye": ["bye", "see you"]}, {"responses": {"utter_hi": [{"text": "Hi!"}]}}
    bot, programs = write_project(tmp_path / "bot", ["WhitespaceTokenizer"], nlu, domain, rules), tmp_path / "env/bin"
    run(programs / "intent-personality", "init", "--write", "--personality", cwd=bot)
    run(programs / "rasa", "train", cwd=bot)
    assert run(programs / "python", "-c", CHAT, cwd=bot).endswith("Hi!\n")
    shutil.rmtree(tmp_path / "env")


def test_the_base_install_from_git_tags_and_profiles_on_python_3_12(source, tmp_path):
    try:
        run("python3.12", "-m", "venv", "--without-pip", tmp_path / "env", PYENV_VERSION="3.12")
    except (FileNotFoundError, AssertionError):
        pytest.skip("Python 3.12 is not installed")
    uv("pip", "install", "--python", tmp_path / "env", f"git+{source.as_uri()}")
    command = tmp_path / "env/bin/intent-personality"
    assert json.loads(run(command, "tag", "thx", "--json", cwd=tmp_path))["dialogue_act"]["name"] == "thanks"
    assert len(json.loads(run(command, "profile", *CHEERFUL, "--json", cwd=tmp_path))["traits"]) == 5
    (tmp_path / "log.csv").write_text("speaker,text,intent,time\nuser,hi,greet,May 2\nuser,see you,bye,May 3\n")
    assert json.loads(run(command, "analyze", "log.csv", "--json", cwd=tmp_path))["turns"] == 2
    assert "bye, greet" in run(command, "train", "intents", "log.csv", "--out", "model", cwd=tmp_path)
    for arguments, remedy in ((["init"], "3.10 environment"), (["train", "acts", "-", "--out", "x"], ".[train]")):
        done = subprocess.run([command, *arguments], cwd=tmp_path, input="hi", capture_output=True, text=True)
        assert done.returncode == 1 and remedy in done.stderr and len(done.stderr.splitlines()) == 1
