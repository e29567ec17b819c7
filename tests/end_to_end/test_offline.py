"""An English bot needs no network and no cache of Hugging Face's."""

import shutil
import sys

from support import BIN, ROOT, run


def test_the_example_bot_trains_and_every_model_serves(tmp_path):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "empty")}
    bot = shutil.copytree(ROOT / "example_bot", tmp_path / "bot", ignore=shutil.ignore_patterns("models", ".rasa"))
    run(BIN / "rasa", "train", "nlu", "--domain", "domain.yml", cwd=bot, **offline)
    code = "from rasa_intent_personality import *; PersonalityProfiler.load(); ActTagger.load('switchboard'); "
    code += "print(ActTagger.load().tag('hello')['dialogue_act'].name)"
    assert run(sys.executable, "-c", code, **offline).split() == ["greeting"]
    assert list(bot.glob("models/*.tar.gz")) and not (tmp_path / "empty").exists()
