"""`init` on what `rasa init` creates, on other layouts, and on financial_demo."""

import shutil
from pathlib import Path

import pytest
import rasa
import yaml
from support import OURS, Chat, cli, cli_error, prose, train, write_project

from rasa_intent_personality.cli import main

NLU = {"greet": ["hi", "hello"], "fly": ["fly to [Oslo](city)", "fly to [Rome](city)"]}


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def settings(folder):
    return yaml.safe_load((folder / "config.yml").read_bytes())


def names(folder):
    return [entry["name"].removeprefix(OURS) for entry in settings(folder)["pipeline"]]


def is_kept(old, new):
    """Every old line is still there, in order."""
    rest = iter(new.splitlines())
    return all(line in rest for line in old.splitlines())


def drop(folder, key, unwanted):
    config = settings(folder)
    config[key] = [entry for entry in config[key] if not entry["name"].startswith(unwanted)]
    (folder / "config.yml").write_text(yaml.safe_dump(config))


def actions(model, texts):
    chat = Chat(model)
    chat.say(*texts)
    return [event.action_name for event in chat.tracker.events if event.type_name == "action"]


@pytest.fixture
def moodbot(tmp_path):
    """The files that `rasa init` copies."""
    return shutil.copytree(Path(rasa.__file__).parent / "cli/initial_project", tmp_path / "bot")


def test_it_shows_then_writes_then_has_nothing_to_change(moodbot, capsys):
    before = files(moodbot)
    assert main(["init", str(moodbot)]) == 0
    assert f"+  - name: {OURS}ContextualIntentClassifier" in capsys.readouterr().out and files(moodbot) == before
    cli(capsys, "init", moodbot, "--write")
    after = files(moodbot)
    comments = "\n".join(line for line in before[moodbot / "config.yml"].decode().splitlines() if line[:1] == "#")
    assert is_kept(comments, after[moodbot / "config.yml"].decode())
    assert is_kept(before[moodbot / "domain.yml"], after[moodbot / "domain.yml"])
    assert "ResponseSelector" in names(moodbot) and not {"DIETClassifier", "PersonalityTracker"} & set(names(moodbot))
    assert cli(capsys, "init", moodbot, "--write")[0]["files"] == [] and files(moodbot) == after


def test_the_stories_get_the_same_actions_and_profiling_waits_for_consent(moodbot, capsys):
    config = settings(moodbot) | {"policies": [{"name": "MemoizationPolicy"}, {"name": "RulePolicy"}]}
    (moodbot / "config.yml").write_text(yaml.safe_dump(config))
    for flags in ([], ["--personality"]):
        assert cli(capsys, "init", moodbot, "--write", *flags)[0]["files"]
    assert cli(capsys, "init", moodbot, "--personality")[0]["files"] == []
    model = train(moodbot)
    for story in yaml.safe_load((moodbot / "tests/test_stories.yml").read_bytes())["stories"]:
        taken = actions(model, [step["user"].strip() for step in story["steps"] if "user" in step])
        assert [name for name in taken if name not in ("action_listen", "action_session_start")] == [
            step["action"] for step in story["steps"] if "action" in step
        ]
    chat = Chat(model)
    chat.say(*prose(5))
    assert not chat.personality
    chat.say("/allow_personality", *prose(5, 5), "hello")
    assert "personality_openness" in chat.personality
    assert "forgotten" in chat.say("stop profiling me") and chat.personality == {"personality_consent": False}


def test_diet_keeps_extracting_entities(tmp_path, capsys):
    diet = {"name": "DIETClassifier", "epochs": 40, "number_of_transformer_layers": 0}
    diet |= {"random_seed": 1, "learning_rate": 0.02}
    nlu = NLU | {"fly": [f"{verb} to [{city}](city)" for verb in ("fly", "go", "get me") for city in ("Oslo", "Rome")]}
    write_project(tmp_path, ["WhitespaceTokenizer", "CountVectorsFeaturizer", diet, "FallbackClassifier"], nlu)
    cli(capsys, "init", tmp_path, "--write")
    assert names(tmp_path)[2:5] == ["DIETClassifier", "ContextualIntentClassifier", "FallbackClassifier"]
    model = train(tmp_path, nlu_only=True)
    parsed = model.parse("fly to Oslo", model.tracker(None))
    assert (parsed["intent"]["name"], [entity["value"] for entity in parsed["entities"]]) == ("fly", ["Oslo"])


@pytest.mark.parametrize(
    ("importer", "after"), [("RasaFileImporter", OURS + "StoryContextImporter"), ("my.Importer", "my.Importer")]
)
def test_an_importer_is_not_doubled(tmp_path, capsys, importer, after):
    write_project(tmp_path, ["KeywordIntentClassifier"], NLU, importers=[{"name": importer}])
    cli(capsys, "init", tmp_path, "--write")
    assert settings(tmp_path)["importers"] == [{"name": after}]


def test_a_domain_folder_and_windows_line_ends(tmp_path, capsys):
    from rasa.shared.core.domain import Domain

    write_project(tmp_path, ["KeywordIntentClassifier"], NLU)
    (tmp_path / "domain").mkdir()
    (tmp_path / "domain.yml").rename(tmp_path / "domain/main.yml")
    (tmp_path / "config.yml").write_bytes(b"language: en  # ours\r\npipeline: [{name: WhitespaceTokenizer}]")
    cli(capsys, "init", tmp_path, "--write", "--personality")
    config = (tmp_path / "config.yml").read_bytes()
    assert config.startswith(b"language: en  # ours\r\n") and config.count(b"\n") == config.count(b"\r\n")
    assert {"emotion", "personality_consent"} <= {slot.name for slot in Domain.load(tmp_path / "domain").slots}


def test_a_slot_of_the_bots_own_is_not_taken_over(tmp_path, capsys):
    write_project(tmp_path, [], NLU, {"slots": {"emotion": {"type": "text", "mappings": []}}})
    before = files(tmp_path)
    assert "already has 'emotion'" in cli_error(capsys, "init", tmp_path, "--write") and files(tmp_path) == before


def test_financial_demo_acts_as_before(corpora, tmp_path, capsys):
    """Less what needs a server, a download or minutes of training. Its custom actions fail alike in both."""
    plain = shutil.copytree(corpora / "financial_demo", tmp_path / "plain", copy_function=shutil.copyfile)
    ours = shutil.copytree(plain, tmp_path / "ours")
    cli(capsys, "init", ours, "--write")
    for folder in (plain, ours):
        drop(folder, "pipeline", ("Spacy", "Duckling", "DIET", "Fallback"))
        drop(folder, "policies", "TED")
    before, after = train(plain), train(ours)
    for story in yaml.safe_load((plain / "data/stories/stories.yml").read_bytes())["stories"]:
        texts = [f"/{step['intent']}" for step in story["steps"] if "intent" in step]
        assert actions(after, ["thank you!", *texts]) == actions(before, ["/thankyou", *texts])
