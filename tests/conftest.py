import os
import shutil
from pathlib import Path

import hypothesis
import pytest
from support import ROOT, rasa, serving

from rasa_intent_personality import ActTagger, PersonalityProfiler

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
hypothesis.settings.load_profile("seeded")

# These load Rasa or torch, train, or start processes. `make quick` leaves them out.
SLOW = ("cli/", "components/", "end_to_end/", "training/", "project/test_init", "entities/test_entity_component")


def is_slow(path):
    return path.is_relative_to(ROOT / "tests") and path.relative_to(ROOT / "tests").as_posix().startswith(SLOW)


def pytest_ignore_collect(collection_path, config):
    """Merely importing the slow tests loads Rasa and torch."""
    return True if config.getoption("markexpr") == "not slow" and is_slow(collection_path) else None


def pytest_collection_modifyitems(items):
    for item in items:
        if is_slow(item.path):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def tagger():
    return ActTagger.load("chat")


@pytest.fixture(scope="session")
def profiler():
    return PersonalityProfiler.load()


@pytest.fixture(scope="session")
def corpora():
    folder = os.environ.get("CORPORA")
    if not folder:
        pytest.skip("set CORPORA to the folder of unpacked corpora")
    return Path(folder)


@pytest.fixture(scope="session")
def bot(tmp_path_factory):
    """A copy of the example bot, trained by the `rasa` command."""
    folder = tmp_path_factory.mktemp("bot")
    shutil.copytree(ROOT / "example_bot", folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("models", ".rasa"))
    rasa(folder, "train", "--fixed-model-name", "bot")
    return folder


@pytest.fixture(scope="session")
def model(bot):
    from rasa_intent_personality.project.replay import RasaModel

    return RasaModel(bot / "models")


@pytest.fixture(scope="session")
def server(bot, tmp_path_factory):
    """`rasa run` with a SQL tracker store, where neither the network nor a model cache can be reached."""
    folder = tmp_path_factory.mktemp("server")
    (folder / "endpoints.yml").write_text(f"tracker_store:\n  type: SQL\n  dialect: sqlite\n  db: {folder}/rasa.db\n")
    with serving(bot, folder, HF_HUB_OFFLINE="1", HF_HOME=str(folder / "empty")) as running:
        yield running
