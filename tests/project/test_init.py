"""`init` on what `rasa init` creates, on other layouts, and on financial_demo."""

import json
import shutil
from pathlib import Path

import pytest
import rasa
import yaml
from support import OURS, Chat, cli, cli_error, prose, slot, train, write_project

from rasa_intent_personality.cli import main
from rasa_intent_personality.errors import InputError
from rasa_intent_personality.project.domain import DomainFiles
from rasa_intent_personality.project.install import plan_install
from rasa_intent_personality.project.plan import Plan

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
    assert names(moodbot) == [
        "WhitespaceTokenizer",
        "ContextualIntentClassifier",
        "ContextualEntityExtractor",
        "EntitySynonymMapper",
        "ContextualResponseSelector",
        "FallbackClassifier",
        "DialogueActClassifier",
    ]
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


@pytest.mark.parametrize("examples_for", ["ask_personality", "allow_personality"])
def test_consent_is_a_deliberate_act(tmp_path, capsys, examples_for):
    """Release 1.0.0 gave its examples to `allow_personality`, whose mapping grants consent."""
    rules = {"rules": [{"rule": "hi", "steps": [{"intent": "greet"}, {"action": "utter_offer_personality"}]}]}
    write_project(tmp_path, ["WhitespaceTokenizer"], {"greet": NLU["greet"]}, stories=rules)
    cli(capsys, "init", tmp_path, "--write", "--personality")
    added = tmp_path / "data/intent_personality.yml"
    added.write_text(added.read_text().replace("ask_personality", examples_for, 1))
    model = train(tmp_path)

    def after(*texts):
        chat = Chat(model)
        reply = chat.say(*texts)
        assert ("I'll adapt" in reply) == (chat.tracker.get_slot("personality_consent") is True)
        return chat.tracker.get_slot("personality_consent")

    for text in ("what is personality profiling?", "I agree to the terms", "turn personalization on", "yes", *prose(2)):
        assert not after(text)
    assert after("I don't consent to being profiled") is False
    assert [after("hi", answer) for answer in ("yes please", "/allow_personality", "no")] == [True, True, False]
    assert not after("hi", "maybe") and not after("hi", "what for?", "/forget_personality", "yes")
    assert "forgotten" in Chat(model).say("/allow_personality", "don't adapt to the way I write")
    chat = Chat(model)
    chat.say("/allow_personality", "please don't stop profiling me")
    assert chat.tracker.get_slot("personality_consent") is True
    for text in ("I withdraw my consent", "Stop profiling me. How much is a bike?"):
        assert after("/allow_personality", text) is False


def test_entities_in_json_are_still_extracted(tmp_path, capsys):
    write_project(
        tmp_path, ["WhitespaceTokenizer", "CountVectorsFeaturizer", "DIETClassifier"], {"greet": NLU["greet"]}
    )
    marked = [
        {
            "text": f"{verb} to {city}",
            "intent": "fly",
            "entities": [{"start": 7, "end": 11, "entity": "city", "value": city}],
        }
        for verb in ("fly", "get")
        for city in ("Oslo", "Rome", "Lima")
    ]
    (tmp_path / "data/nlu.json").write_text(json.dumps({"rasa_nlu_data": {"common_examples": marked}}))
    cli(capsys, "init", tmp_path, "--write")
    model = train(tmp_path, nlu_only=True)
    parsed = model.parse("fly to Paris", model.tracker(None))
    assert (parsed["intent"]["name"], [entity["value"] for entity in parsed["entities"]]) == ("fly", ["Paris"])


def test_it_finishes_the_job_on_a_bot_that_the_first_release_set_up(tmp_path, capsys):
    diet, selector = (
        {"name": "DIETClassifier", "intent_classification": False},
        {"name": "ResponseSelector", "epochs": 9},
    )
    pipeline = ["CountVectorsFeaturizer", diet, selector | {"retrieval_intent": "faq"}, ".ContextualIntentClassifier"]
    cli(capsys, "init", write_project(tmp_path, [*pipeline, ".DialogueActClassifier"], NLU), "--write")
    assert settings(tmp_path)["pipeline"][:3] == [
        {"name": OURS + "ContextualEntityExtractor"},
        {"name": OURS + "ContextualResponseSelector", "retrieval_intent": "faq"},
        {"name": OURS + "ContextualIntentClassifier"},
    ]


@pytest.mark.parametrize(
    ("other", "step", "reason"),
    [
        ("CRFEntityExtractor", {"intent": "greet"}, "as CRFEntityExtractor may use"),
        ("mine.DIETClassifier", {"intent": "greet"}, "as mine.DIETClassifier may use"),
        ("DucklingEntityExtractor", {"user": "hi"}, "as the end-to-end stories may use"),
    ],
)
def test_what_is_kept_is_named_with_the_reason(tmp_path, capsys, other, step, reason):
    stories = {"stories": [{"story": "s", "steps": [step]}]}
    write_project(tmp_path, ["CountVectorsFeaturizer", "DIETClassifier", other], NLU, stories=stories)
    notes = " ".join(cli(capsys, "init", tmp_path, "--write")[0]["notes"])
    kept = [entry["name"] for entry in settings(tmp_path)["pipeline"] if not entry["name"].startswith(OURS)]
    assert kept == ["CountVectorsFeaturizer", other] and reason in notes and other in notes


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


@pytest.mark.parametrize(
    "own",
    [
        slot("text", mappings=[]),
        slot("text", mappings=[{"type": "from_text"}]),
        slot("text", mappings=[{"type": "custom", "action": "action_mood"}]),
        slot("categorical", values=["happy", "sad"]),
        slot("float"),
    ],
)
def test_a_slot_of_the_bots_own_is_not_taken_over(tmp_path, capsys, own):
    write_project(tmp_path, [], NLU, {"slots": {"emotion": own}})
    before = files(tmp_path)
    assert "already has 'emotion'" in cli_error(capsys, "init", tmp_path, "--write") and files(tmp_path) == before


def domain_of(folder):
    return yaml.safe_load((folder / "domain.yml").read_bytes())


def test_slots_that_are_declared_for_the_plugin_stay_as_they_are(tmp_path, capsys):
    declared = {
        "emotion": slot("categorical", values=["neutral", "anger"], influence_conversation=True),
        "personality_extraversion": slot("categorical", values=["low", "mid", "high"]),
        "personality_profile": slot("any"),
    }
    write_project(tmp_path, [], NLU, {"slots": declared | {"personality_consent": slot("bool")}})
    cli(capsys, "init", tmp_path, "--write", "--personality")
    slots = domain_of(tmp_path)["slots"]
    assert slots.items() >= declared.items() and {"dialogue_act", "personality_openness"} < slots.keys()
    assert {"type": "custom"} in slots["personality_consent"]["mappings"]


@pytest.mark.parametrize(
    "domain",
    [
        {"version": "2.0", "slots": {"city": {"type": "text"}}},
        {"slots": {"city": {"type": "unfeaturized"}}},
        {"forms": {"trip": {"required_slots": {"city": [{"type": "from_text"}]}}}},
    ],
)
def test_a_rasa_2_domain_is_sent_to_be_migrated(tmp_path, capsys, domain):
    before = files(write_project(tmp_path, [], NLU, domain))
    assert "rasa data migrate" in cli_error(capsys, "init", tmp_path, "--write") and files(tmp_path) == before


def test_an_old_version_number_alone_is_only_noted(tmp_path, capsys):
    write_project(tmp_path, [], NLU, {"version": "2.0"})
    (result,) = cli(capsys, "init", tmp_path, "--write")
    assert result["files"] and "rasa data migrate" in result["notes"][0]


@pytest.mark.parametrize("end", ["\n", ""])
def test_a_last_response_that_looks_like_a_comment_and_an_anchor_that_goes(tmp_path, capsys, end):
    write_project(tmp_path, [], {"greet": ["hi", "hello"]})
    (tmp_path / "domain.yml").write_text("responses:\n  utter_bye:\n  - text: |\n      Bye!\n      #bikes" + end)
    (tmp_path / "config.yml").write_text(
        "pipeline:\n- name: DIETClassifier\n  epochs: &epochs 7\n- name: CRFEntityExtractor\n  epochs: *epochs\n"
    )
    cli(capsys, "init", tmp_path, "--write", "--personality")
    assert domain_of(tmp_path)["responses"]["utter_bye"] == [{"text": "Bye!\n#bikes" + end}]
    assert settings(tmp_path)["pipeline"][1] == {"name": "CRFEntityExtractor", "epochs": 7}


def test_one_slots_mappings_change_in_the_file_that_declares_it(tmp_path):
    (tmp_path / "a.yml").write_text("intents: [yes]\n")
    text = "slots:\n  ok:\n    mappings:\n      - type: {}\n    type: bool  # kept\n"
    (tmp_path / "b.yml").write_text(text.format("from_text"))
    plan = Plan()
    DomainFiles(tmp_path, plan).set_mappings("ok", [{"type": "custom"}])
    assert plan.files == {tmp_path / "b.yml": (text.format("from_text"), text.format("custom"))}


def test_no_other_file_is_replaced(tmp_path, capsys):
    write_project(tmp_path, [], NLU)
    (tmp_path / ".config.yml.new").write_text("mine")
    cli(capsys, "init", tmp_path, "--write")
    (tmp_path / "data/intent_personality.yml").write_text("# mine")
    before = files(tmp_path)
    assert "cannot be made" in cli_error(capsys, "init", tmp_path, "--write", "--personality")
    assert files(tmp_path) == before and before[tmp_path / ".config.yml.new"] == b"mine"


@pytest.mark.parametrize("name", ["domain.yml", "data/intent_personality.yml"])
def test_a_file_that_changes_meanwhile_undoes_the_rest(tmp_path, name):
    write_project(tmp_path, [], NLU)
    plan = plan_install(tmp_path / "config.yml", tmp_path / "domain.yml", tmp_path / "data", personality=True)
    (tmp_path / name).write_text("# mine")
    before = files(tmp_path)
    with pytest.raises(InputError, match="changed while init ran"):
        plan.write()
    assert files(tmp_path) == before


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
