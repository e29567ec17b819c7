"""The components in pipelines of their own, trained and loaded by Rasa."""

import json
import re
import shutil

import pytest
import yaml
from rasa.core.agent import Agent
from rasa.shared.core.events import ActionExecuted, BotUttered, SlotSet
from rasa.shared.core.slots import AnySlot
from rasa.shared.exceptions import InvalidConfigException
from support import OURS, Chat, examples, slot, train, write_project

from rasa_intent_personality import Turn
from rasa_intent_personality.storage.bundle import SHIPPED

NLU = {
    "greet": ["hi", "hello there", "good morning", "hey", "hiya"],
    "order": ["I want a pizza", "order me a burger", "get me some noodles", "bring me a salad", "one curry please"],
    "weather": ["will it rain?", "is it sunny?", "how cold is it?", "what's the forecast?", "is it snowing?"],
}
IMPORTER = [{"name": OURS + "StoryContextImporter"}]
DAYS = ["friday", "monday", "on tuesday", "next saturday", "sunday", "thursday please"]


def intent(model, text, *history):
    return model.parse(text, model.tracker(history or None))["intent"]["name"]


def said(action, text=None):
    return Turn("bot", text, action)


@pytest.mark.parametrize(
    "name",
    [
        "DialogueActClassifier",
        "DialogueActFeaturizer",
        "ContextualIntentClassifier",
        "ContextualResponseSelector",
        "PersonalityTracker",
    ],
)
def test_each_component_works_alone_and_names_a_misspelt_option(tmp_path, name):
    model = train(write_project(tmp_path, ["WhitespaceTokenizer", f".{name}"], NLU), nlu_only=True)
    assert model.parse("hello", model.tracker([said(None, "Hi!")]))["text"] == "hello"
    again = train(tmp_path, nlu_only=True)  # from Rasa's cache
    assert again.parse("hello", again.tracker([])) == model.parse("hello", model.tracker([]))
    with pytest.raises(InvalidConfigException, match="Did you mean 'encoder'"):
        train(write_project(tmp_path, ["WhitespaceTokenizer", {"name": f".{name}", "encodr": "x"}], NLU), nlu_only=True)


def test_acts_can_be_the_intents(tmp_path):
    model = train(write_project(tmp_path, [{"name": ".DialogueActClassifier", "as_intent": True}], NLU), nlu_only=True)
    assert intent(model, "okay", said(None, "Shall I book it?")) == "accept"
    assert intent(model, "okay", said(None, "How are you?")) == "inform"


def test_a_map_joins_acts_into_intents_and_yields_where_it_is_silent(tmp_path):
    acts = {"name": ".DialogueActClassifier", "as_intent": {"accept": "affirm", "acknowledge": "affirm"}}
    model = train(write_project(tmp_path, [".ContextualIntentClassifier", acts], NLU), nlu_only=True)
    parsed = model.parse("yep", model.tracker(None))
    assert parsed["intent"] == parsed["intent_ranking"][0] and parsed["intent"]["name"] == "affirm"
    assert intent(model, "will it be windy?") == "weather"


def test_an_act_becomes_a_yes_only_past_every_guard(tmp_path):
    acts = {"name": ".DialogueActClassifier", "as_intent": {"accept": "affirm", "thanks": "thank"}}
    fallback = {"name": "FallbackClassifier", "threshold": 0.7}
    pipeline = [".ContextualIntentClassifier", fallback, acts | {"min_confidence": {"thanks": 1.01}}]
    model, asked = train(write_project(tmp_path, pipeline, NLU), nlu_only=True), said(None, "Shall I cancel your card?")
    assert intent(model, "yes", asked) == "affirm"
    for text in ("ok keep it", "ok, wait", "sure, after I have paid the rent", "thank you"):
        assert intent(model, text, asked) not in ("affirm", "thank"), text


@pytest.mark.parametrize(
    "classifier",
    [
        {"name": "DIETClassifier", "epochs": 40, "random_seed": 1, "number_of_transformer_layers": 0},
        "LogisticRegressionClassifier",
    ],
)
def test_other_classifiers_learn_from_the_features_and_their_history(tmp_path, classifier):
    nlu = [examples(name, texts) for name, texts in NLU.items()]
    nlu += [examples("leave", DAYS, after="utter_ask_leave"), examples("back", DAYS, after="When do you come back?")]
    model = train(
        write_project(tmp_path, ["WhitespaceTokenizer", ".DialogueActFeaturizer", classifier], nlu), nlu_only=True
    )
    assert intent(model, "will it be windy?") == "weather"
    assert intent(model, "friday", said("utter_ask_leave", "When do you leave?")) == "leave"
    assert intent(model, "friday", said(None, "When do you come back?")) == "back"


def test_ted_trains_end_to_end_on_the_features(tmp_path):
    steps = {"thank you so much": "utter_welcome", "where is my order?": "utter_status"}
    stories = [{"story": text, "steps": [{"user": text}, {"action": action}]} for text, action in steps.items()]
    domain = {"responses": {action: [{"text": action}] for action in steps.values()}}
    policies = [
        {
            "name": "TEDPolicy",
            "epochs": 40,
            "random_seed": 1,
            "number_of_transformer_layers": {"text": 0, "dialogue": 0, "action_text": 0, "label_action_text": 0},
        }
    ]
    pipeline = ["WhitespaceTokenizer", ".DialogueActFeaturizer"]
    model = train(write_project(tmp_path, pipeline, NLU, domain, {"stories": stories}, policies=policies))
    assert [Chat(model).say(text) for text in ("thanks a lot", "where is my parcel?")] == list(steps.values())


@pytest.fixture
def shop(tmp_path):
    """The same words for two intents. Only the stories and a form tell them apart."""
    numbers = ["and 5521?", "what about 8830?", "and order 1204?", "7719"]
    nlu = NLU | {
        "another_status": numbers,
        "another_address": numbers,
        "leave": DAYS,
        "back": DAYS,
        "alone": ["call a taxi"],
    }
    texts = {
        "status": "That order has shipped.",
        "address": "It goes to Mill Lane.",
        "ask_leave": "When?",
        "ask_back": "And?",
    }
    domain = {
        "responses": {f"utter_{name}": [{"text": text}] for name, text in texts.items()},
        "forms": {"trip": {"required_slots": ["leave", "back"]}},
        "slots": {name: slot("text", mappings=[{"type": "from_text", "intent": name}]) for name in ("leave", "back")},
    }
    stories = [
        {
            "story": name,
            "steps": [
                {"intent": first},
                {"action": f"utter_{name}"},
                {"intent": f"another_{name}"},
                {"action": f"utter_{name}"},
            ],
        }
        for name, first in (("status", "order"), ("address", "greet"))
    ]
    return write_project(
        tmp_path, [".ContextualIntentClassifier"], nlu, domain, {"stories": stories}, importers=IMPORTER
    )


@pytest.mark.parametrize("nlu_only", [False, True])
def test_stories_and_forms_give_context_with_no_labelling(shop, nlu_only):
    model = train(shop, nlu_only)
    assert intent(model, "and 5521?", said("utter_status")) == "another_status"
    assert intent(model, "and 5521?", said("utter_address")) == "another_address"
    assert intent(model, "and 9090?", said(None, "The order has been shipped.")) == "another_status"
    assert [intent(model, "friday", said(f"utter_ask_{name}")) for name in ("leave", "back")] == ["leave", "back"]
    assert intent(model, "will it snow?", said("utter_status")) == "weather"
    assert intent(model, "I need a cab") == "alone"


def test_every_way_to_ask_gives_context(tmp_path):
    """A form's custom action, a rule inside a form, a response kept in data/, and one answer of a retrieval intent."""
    names = ("leave", "back", "in_form", "opening", "delivery", "after_data")
    nlu = [examples(name, texts) for name, texts in NLU.items()] + [examples(name, DAYS) for name in names]
    nlu += [examples(name, DAYS, after=f"utter_faq/{name}") for name in ("opening", "delivery")]
    asked = {name: slot("text", mappings=[{"type": "from_text", "intent": name}]) for name in ("leave", "back")}
    domain = {
        "actions": ["action_ask_leave", "action_ask_trip_back"],
        "forms": {"trip": {"required_slots": ["leave", "back"]}, "visit": {"required_slots": ["note"]}},
        "slots": asked | {"note": slot("text")},
        "responses": {"utter_ask_note": [{"text": "Any note?"}]},
    }
    in_form = [{"intent": "in_form"}, {"action": "visit"}]
    data = {
        "rules": [{"rule": "in a form", "condition": [{"active_loop": "visit"}], "steps": in_form}],
        "stories": [{"story": "data", "steps": [{"action": "utter_when"}, {"intent": "after_data"}]}],
        "responses": {"utter_when": [{"text": "When does the plumber come?"}]},
    }
    model = train(write_project(tmp_path, [".ContextualIntentClassifier"], nlu, domain, data, importers=IMPORTER), True)

    def intent_after(*events):
        tracker = model.tracker([])
        tracker.slots["requested_slot"] = AnySlot("requested_slot", [])
        tracker.update_with_events(list(events), None)
        return model.parse("friday", tracker)["intent"]["name"]

    for name in ("leave", "back"):
        assert intent_after(ActionExecuted("trip"), SlotSet("requested_slot", name), BotUttered("Which?")) == name
    for name in ("opening", "delivery"):
        assert intent_after(BotUttered("It depends.", metadata={"utter_action": f"utter_faq/{name}"})) == name
    assert intent(model, "friday", said("utter_ask_note")) == "in_form"
    assert intent(model, "friday", said(None, "When is the plumber coming?")) == "after_data"


def test_a_reworded_response_retrains_the_intent_classifier_alone(shop, caplog):
    config = yaml.safe_load((shop / "config.yml").read_text())
    config["pipeline"] = [{"name": "WhitespaceTokenizer"}, {"name": "CountVectorsFeaturizer"}, *config["pipeline"]]
    (shop / "config.yml").write_text(yaml.safe_dump(config))

    def retrained():
        caplog.clear()
        with caplog.at_level("INFO"):
            train(shop, nlu_only=True)
        return re.findall(r"Starting to train component '(\w+)'", caplog.text)

    assert retrained() == ["CountVectorsFeaturizer", "ContextualIntentClassifier"] and retrained() == []
    (shop / "domain.yml").write_text((shop / "domain.yml").read_text().replace("has shipped", "is on its way"))
    assert retrained() == ["ContextualIntentClassifier"]


def test_a_slot_that_would_break_the_stories_stops_training(tmp_path):
    domain = {"slots": {"emotion": {"type": "text", "mappings": [{"type": "custom"}]}}}
    stories = {"stories": [{"story": "s", "steps": [{"intent": "greet"}, {"action": "action_restart"}]}]}
    with pytest.raises(InvalidConfigException, match="`influence_conversation: false` on: emotion"):
        train(write_project(tmp_path, [".DialogueActClassifier"], NLU, domain, stories))


def test_start_up_says_what_an_nlu_endpoint_cannot_do(bot, tmp_path, caplog):
    Agent.load(bot / "models", http_interpreter=object())
    assert "cannot use history" in caplog.text
    train(write_project(tmp_path, [".DialogueActClassifier"], NLU), nlu_only=True)
    assert caplog.text.count("get no history and write no slots") == 1


def test_finetuning_takes_in_new_examples(tmp_path):
    pipeline = [
        "WhitespaceTokenizer",
        ".DialogueActFeaturizer",
        ".ContextualIntentClassifier",
        ".DialogueActClassifier",
        ".PersonalityTracker",
    ]
    train(write_project(tmp_path, pipeline, NLU), nlu_only=True, fixed_model_name="first")
    write_project(tmp_path, pipeline, NLU | {"greet": [*NLU["greet"], "pineapple protocol"]})
    model = train(tmp_path, nlu_only=True, model_to_finetune="models/first.tar.gz")
    assert intent(model, "pineapple protocol") == "greet"


def test_retrieval_intents_and_multi_intents(tmp_path):
    nlu = NLU | {"faq/name": ["what's your name?", "who are you?"], "faq/age": ["how old are you?", "your age?"]}
    nlu["greet+order"] = ["hi, I want a pizza", "hello, bring me a salad", "good morning, one curry please"]
    domain = {"responses": {"utter_faq/name": [{"text": "Bot."}], "utter_faq/age": [{"text": "New."}]}}
    nlu |= {"shop/hours": ["when are you open?", "opening hours"], "shop/place": ["where is the shop?", "your address"]}
    domain["responses"] |= {"utter_shop/hours": [{"text": "Nine."}], "utter_shop/place": [{"text": "Here."}]}
    pipeline = [".ContextualIntentClassifier", ".ContextualResponseSelector"]
    rules = {"rules": [{"rule": "faq", "steps": [{"intent": "faq"}, {"action": "utter_faq"}]}]}
    model = train(write_project(tmp_path, pipeline, nlu, domain, rules, importers=IMPORTER))
    assert Chat(model).say("how old r you?") == "New."
    parsed = model.parse("what time do you open?", model.tracker(None))
    selected = parsed["response_selector"]
    assert selected["all_retrieval_intents"] == ["faq", "shop"] and selected["default"] == selected["shop"]
    assert parsed["intent"]["full_retrieval_intent_name"] == selected["shop"]["ranking"][0]["intent_response_key"]
    assert selected["shop"]["response"] | {"confidence": 1} == {
        "responses": [{"text": "Nine."}],
        "confidence": 1,
        "intent_response_key": "shop/hours",
        "utter_action": "utter_shop/hours",
    }
    assert selected["faq"]["response"]["utter_action"].startswith("utter_faq/") and json.dumps(parsed)
    assert intent(model, "hello, I want a burger") == "greet+order"


def test_entities_without_diet(tmp_path):
    cities = ("Oslo", "Rome", "Lima", "Cairo", "Paris", "Quito", "Delhi", "Tokyo")
    nlu = NLU | {"fly": [f"{verb} to [{city}](city)" for city in cities for verb in ("fly", "I want to go")]}
    pipeline = [
        "WhitespaceTokenizer",
        "LexicalSyntacticFeaturizer",
        "CRFEntityExtractor",
        "RegexEntityExtractor",
        "EntitySynonymMapper",
        ".ContextualIntentClassifier",
    ]
    model = train(write_project(tmp_path, pipeline, nlu), nlu_only=True)
    parsed = model.parse("fly to Berlin", model.tracker(None))
    assert (parsed["intent"]["name"], parsed["entities"][0]["value"]) == ("fly", "Berlin")


def test_new_weights_at_the_same_path_are_not_taken_from_the_cache(tmp_path):
    write_project(tmp_path, [{"name": ".DialogueActClassifier", "model": "weights"}], NLU)
    for shipped, act in (("chat", "question"), ("switchboard", "yes_no_question")):
        shutil.copytree(SHIPPED / shipped, tmp_path / "weights")
        model = train(tmp_path, nlu_only=True)
        shutil.rmtree(tmp_path / "weights")
        assert model.parse("Do you have a dog?", model.tracker(None))["dialogue_act"]["name"] == act


@pytest.mark.parametrize("importers", [IMPORTER, []])
def test_a_slot_of_the_wrong_type_is_refused_before_any_message(tmp_path, importers):
    domain = {"slots": {"personality_profile": slot("text")}}
    rules = {"rules": [{"rule": "r", "steps": [{"intent": "greet"}, {"action": "action_restart"}]}]}
    with pytest.raises(InvalidConfigException, match="Declare it as any"):
        train(write_project(tmp_path, [".PersonalityTracker"], NLU, domain, rules, importers=importers))


def test_a_damaged_model_stops_training_with_one_message(tmp_path):
    shutil.copytree(SHIPPED / "chat", tmp_path / "weights")
    (tmp_path / "weights/words.json").write_text(json.dumps(["cut"]))
    with pytest.raises(InvalidConfigException, match="Copy or train it again"):
        train(write_project(tmp_path, [{"name": ".DialogueActClassifier", "model": "weights"}], NLU), nlu_only=True)
