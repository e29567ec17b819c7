"""ContextualEntityExtractor in a real Rasa bot. All sample texts are model-written."""

import asyncio
import json
import re
import warnings

import pytest
import yaml
from support import OURS, Chat, examples, train, write_project
from travel import LOOKUPS, NLU, REGEXES

from rasa_intent_personality import Turn
from rasa_intent_personality.components import StoryContextImporter
from rasa_intent_personality.components.entity_extractor import _joined
from rasa_intent_personality.components.story_context import StoryContext
from rasa_intent_personality.entities.entity import Kind

IMPORTER = [{"name": OURS + "StoryContextImporter"}]
SMALL = {
    "travel": ["fly to [Oslo](city)", "go to [Rome](city)", "off to [Paris](city)", "take me to [Lima](city)"],
    "chat": ["hello", "good morning", "see you later", "what can you do?"],
}


def form_slot(name, **mapping):
    conditions = [{"active_loop": "trip_form", "requested_slot": name}]
    mappings = [{"type": "from_entity", "conditions": conditions, **mapping}]
    return {"type": "text", "influence_conversation": False, "mappings": mappings}


SLOTS = {
    "origin": form_slot("origin", entity="city", role="from"),
    "goal": form_slot("goal", entity="city", role="to"),
    "party": form_slot("party", entity="people"),
    "hour": form_slot("hour", entity="time"),
}
DOMAIN = {
    "entities": [{"city": {"roles": ["from", "to"]}}, "people", "time", "name", "gear", "code", "size", "dish"],
    "slots": SLOTS,
    "forms": {"trip_form": {"required_slots": list(SLOTS)}},
    "responses": {"utter_done": [{"text": "Booked."}]}
    | {  # the wordings give nothing away, and `hour` has no question at all
        name: [{"text": f"Step {step}."}]
        for step, name in enumerate(["utter_ask_origin", "utter_ask_trip_form_goal", "utter_ask_party", "utter_next"])
    },
}
STORIES = {
    "rules": [
        {"rule": "start", "steps": [{"intent": "travel"}, {"action": "trip_form"}, {"active_loop": "trip_form"}]},
        {
            "rule": "end",
            "condition": [{"active_loop": "trip_form"}],
            "steps": [{"action": "trip_form"}, {"active_loop": None}, {"action": "utter_done"}],
        },
    ],
    "stories": [
        {
            "story": "a time",
            "steps": [{"intent": "chat"}, {"action": "utter_next"}, {"intent": "book", "entities": [{"time": "8"}]}],
        }
    ],
}


def write_bot(folder, pipeline, nlu, *extras):
    write_project(folder, pipeline, nlu, DOMAIN, STORIES, importers=IMPORTER)
    (folder / "data/extras.yml").write_text(yaml.safe_dump({"version": "3.1", "nlu": list(extras)}))
    return folder


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """The model, and the warnings of its training. It has no tokenizer and no intent classifier."""
    nlu = [
        examples(name, lines, **({"after": "utter_who"} if name == "introduce" else {})) for name, lines in NLU.items()
    ]
    folder = write_bot(
        tmp_path_factory.mktemp("trip"),
        [
            {"name": "RegexEntityExtractor", "use_lookup_tables": False},
            ".ContextualEntityExtractor",
            "EntitySynonymMapper",
        ],
        nlu,
        {"lookup": "gear", "examples": "".join(f"- {entry}\n" for entry in LOOKUPS["gear"])},
        {"regex": "code", "examples": f"- {REGEXES['code']}\n"},
        {"synonym": "New York", "examples": "- the big apple\n"},
    )
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return train(folder), [str(warning.message) for warning in caught]


@pytest.fixture
def trip(trained):
    return trained[0]


def entities(model, text, action=None):
    return model.parse(text, model.tracker([Turn("bot", None, action)] if action else None))["entities"]


def test_a_form_is_filled_by_bare_answers(trip):
    chat = Chat(trip)
    chat.say("/travel", "Bern", "Dublin", "4", "4")
    assert [chat.tracker.get_slot(name) for name in SLOTS] == ["Bern", "Dublin", "4", "4"]


def test_stories_and_metadata_say_what_a_response_asks_for(trip):
    assert [one["entity"] for one in entities(trip, "4", "utter_next")] == ["time"]
    assert [one["entity"] for one in entities(trip, "gerald", "utter_who")] == ["name"]


def test_the_result_has_the_form_of_diets(trip):
    city, size, _ = json.loads(json.dumps(entities(trip, "fly to nyc") + entities(trip, "just a large soup")))
    assert 0.5 < city.pop("confidence_entity") <= 1 and 0.5 < city.pop("confidence_role") <= 1
    names = {"extractor": "ContextualEntityExtractor", "processors": ["EntitySynonymMapper"]}
    assert city == {"entity": "city", "start": 7, "end": 10, "role": "to", "value": "New York", **names}
    assert size["group"] == "1" and size["confidence_group"] > 0.5


def test_tables_and_synonyms_give_values_that_no_example_has(trip):
    assert [one["value"] for one in entities(trip, "is a zorb available")] == ["zorb"]
    assert [one["value"] for one in entities(trip, "get me to the big apple")] == ["New York"]


def test_what_an_earlier_extractor_found_is_not_repeated(trip):
    assert [one["extractor"] for one in entities(trip, "where is QQ-5555?")] == ["RegexEntityExtractor"]


@pytest.mark.parametrize(
    "earlier, was_asked_for, wanted",
    [
        ("time", False, [("time", "theirs", "start")]),
        ("people", False, [("people", "theirs", None)]),
        ("people", True, [("time", "ours", "start")]),
        ("number", True, [("number", "theirs", None), ("time", "ours", "start")]),
    ],
)
def test_who_keeps_a_span(earlier, was_asked_for, wanted):
    theirs = {"entity": earlier, "start": 0, "end": 1, "extractor": "theirs"}
    ours = theirs | {"entity": "time", "extractor": "ours", "role": "start"}
    joined = _joined([theirs], ours, was_asked_for, ["people", "time"])
    assert [(one["entity"], one["extractor"], one.get("role")) for one in joined] == wanted


def test_rasa_does_not_call_the_annotations_unused(trained):
    assert not [warning for warning in trained[1] if "You have defined training data" in warning]


def test_the_importer_reads_what_each_question_asks_for(tmp_path):
    write_bot(tmp_path, [], SMALL)
    paths = (str(tmp_path / name) for name in ("config.yml", "domain.yml", "data"))
    asked = {
        one.turn.action: one.kinds for one in StoryContext.questions_in(StoryContextImporter(*paths).get_nlu_data())
    }
    assert asked["utter_ask_trip_form_goal"] == asked["action_ask_trip_form_goal"] == (Kind("city", "to"),)
    assert asked["action_ask_hour"] == asked["utter_next"] == (Kind("time"),)


def test_rasas_cross_validation_scores_the_entities(tmp_path, monkeypatch):
    from rasa.nlu.test import cross_validate
    from rasa.shared.nlu.training_data.loading import load_data

    monkeypatch.chdir(write_project(tmp_path, [".ContextualEntityExtractor"], {"travel": SMALL["travel"]}))
    _, scores, _ = asyncio.run(cross_validate(load_data("data/nlu.yml"), 2, "config.yml", disable_plotting=True))
    assert min(scores.test["ContextualEntityExtractor"]["F1-score"]) > 0.6


def test_a_bot_without_annotations_retrains_it_alone_when_a_story_changes(tmp_path, caplog):
    pipeline = ["WhitespaceTokenizer", "CountVectorsFeaturizer", ".ContextualEntityExtractor"]
    write_bot(tmp_path, pipeline, {name: [f"some {name}"] for name in ("travel", "chat", "book")})

    def retrained():
        caplog.clear()
        with caplog.at_level("INFO"):
            assert entities(train(tmp_path, nlu_only=True), "fly to Oslo") == []
        return re.findall(r"Starting to train component '(\w+)'", caplog.text)

    assert retrained() == ["CountVectorsFeaturizer", "ContextualEntityExtractor"] and retrained() == []
    stories = tmp_path / "data/stories.yml"
    stories.write_text(stories.read_text().replace("time: '8'", "people: '8'"))
    assert retrained() == ["ContextualEntityExtractor"]
