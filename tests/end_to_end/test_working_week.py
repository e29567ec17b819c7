"""A copy of the example bot through daily use, by the `rasa` command and over REST."""

import shutil

from support import CHEERFUL, rasa, serving


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def test_a_bot_is_edited_retrained_and_reloaded_and_remembers_its_users(bot, tmp_path):
    week = shutil.copytree(bot, tmp_path / "bot")  # trained once, with its cache
    (tmp_path / "endpoints.yml").write_text(f"tracker_store: {{type: SQL, dialect: sqlite, db: {tmp_path}/rasa.db}}\n")
    with serving(week, tmp_path) as server:
        for text in (*CHEERFUL, "I need a bike", "monday"):
            server.say("ann", text)
        profile = server.tracker("ann")["slots"]["personality_profile"]

        edit(week / "domain.yml", "15 euros", "17 euros")
        rasa(week, "train")
        edit(week / "domain.yml", "  - greet\n", "  - greet\n  - ask_helmet\n")
        helmet = "  - intent: ask_helmet\n    examples: |\n      - do I get a helmet?\n      - are helmets included?\n"
        edit(week / "data/nlu.yml", "nlu:\n", f"nlu:\n{helmet}")
        edit(
            week / "data/rules.yml",
            "rules:\n",
            "rules:\n  - {rule: Helmet, steps: [intent: ask_helmet, action: utter_price]}\n",
        )
        rasa(week, "train")
        edit(week / "data/nlu.yml", "      - prices\n", "      - prices\n      - what's the damage?\n")
        rasa(week, "train", "--finetune", "--fixed-model-name", "friday")
        server.load(week / "models/friday.tar.gz")

        assert server.tracker("ann")["slots"]["personality_profile"] == profile
        assert "from monday to friday" in server.say("ann", "friday")
        assert "Booked" in server.say("ann", "yes")
        assert "17 euros" in server.say("ann", "is there a helmet with it?")
        assert server.tracker("ann")["latest_message"]["intent"]["name"] == "ask_helmet"
        assert "warm" in server.say("ann", "what do you think of me?")
