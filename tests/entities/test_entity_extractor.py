"""EntityExtractor in plain Python. All sample texts are model-written."""

from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import HOSTILE
from travel import LOOKUPS, NLU, REGEXES, parsed

from rasa_intent_personality import Entity, EntityExtractor, InputError, Turn
from rasa_intent_personality.entities.entity import Kind, Question

PEOPLE, TIME, NAME = "How many of you are coming?", "When shall we expect you?", "Who am I talking to?"


@pytest.fixture(scope="module")
def extractor():
    """Three questions are known from histories, and two by name alone."""
    rows = [(*parsed(line), None) for lines in NLU.values() for line in lines]
    answers = [("[2](people)", PEOPLE), ("[6](time)", TIME), ("[Olga](name)", NAME)]
    rows += [(*parsed(line), [Turn("bot", question)]) for line, question in answers]
    questions = [Question(Turn("bot", None, f"utter_ask_{role}"), (Kind("city", role),)) for role in ("from", "to")]
    return EntityExtractor().fit(*zip(*rows), questions=questions, lookups=LOOKUPS, regexes=REGEXES)


def found(extractor, text, *history):
    turns = [Turn("bot", turn) if isinstance(turn, str) else turn for turn in history]
    return [(text[one.start : one.end], *filter(None, one.kind)) for one in extractor.predict([text], [turns])[0]]


@pytest.mark.parametrize("text, number", [("4", "4"), ("11", "11"), ("four", "four"), ("probably 5", "5")])
def test_a_number_is_what_the_bot_asked_for(extractor, text, number):
    assert found(extractor, text, PEOPLE) == [(number, "people")]
    assert found(extractor, text, TIME) == [(number, "time")]


def test_a_question_may_be_worded_anew(extractor):
    assert found(extractor, "4", "Lovely. How many people will come?") == [("4", "people")]
    assert found(extractor, "4", "What time would suit you?") == [("4", "time")]


def test_only_the_turn_since_the_user_spoke_asks(extractor):
    assert extractor.asked_for([Turn("bot", PEOPLE)]) == [Kind("people")]
    assert extractor.asked_for([Turn("bot", PEOPLE), Turn("user", "4")]) == []
    assert extractor.asked_for([Turn("bot", "Sorry, the shop is closed.")]) == []


def test_clear_words_outweigh_the_question(extractor):
    assert found(extractor, "we are 3", TIME) == [("3", "people")]
    assert found(extractor, "to Bern", Turn("bot", None, "utter_ask_from")) == [("Bern", "city", "to")]


@pytest.mark.parametrize("role", ["from", "to"])
def test_a_question_gives_the_role(extractor, role):
    assert found(extractor, "Bern", Turn("bot", None, f"utter_ask_{role}")) == [("Bern", "city", role)]


@pytest.mark.parametrize(
    "text, wanted",
    [
        ("my name is gerald", [("gerald", "name")]),
        ("my name is siobhan and we are 3", [("siobhan", "name"), ("3", "people")]),
        ("🚲  fly from\tBern  to  Zu\u0308rich!!", [("Bern", "city", "from"), ("Zu\u0308rich", "city", "to")]),
        ("\x00ﬂy from San   Diego to Cape Town.", [("San   Diego", "city", "from"), ("Cape Town", "city", "to")]),
        ("do you sell helmets", [("helmet", "gear")]),
        ("is a zorb available", [("zorb", "gear")]),
        ("where is QQ-5555?", [("QQ-5555", "code")]),
        (
            "a large soup and a small pizza",
            [("large", "size", "1"), ("soup", "dish", "1"), ("small", "size", "2"), ("pizza", "dish", "2")],
        ),
    ],
)
def test_new_values_are_found_at_their_exact_place(extractor, text, wanted):
    assert found(extractor, text) == wanted


@pytest.mark.parametrize("text", ["Thanks", "thank you", "cheers", "no idea"])
def test_a_courtesy_is_no_entity_even_after_a_question(extractor, text):
    assert found(extractor, text) == found(extractor, text, NAME) == found(extractor, text, PEOPLE) == []


def test_an_entity_is_found_late_in_a_long_message(extractor):
    text = "I hope that you are well. " * 200 + "I need a ticket to Dublin."
    assert found(extractor, text) == [("Dublin", "city", "to")]


def test_confidence_shows_doubt_about_the_role_apart_from_the_type(extractor):
    (clear,), (open_role,) = extractor.predict(["a ticket to Rome", "Rome"])
    assert min(clear.confidence, clear.role_confidence, open_role.confidence) > 0.8
    assert open_role.role_confidence < clear.role_confidence and clear.group_confidence is None


def well_formed(text, entities):
    values = [text[one.start : one.end] for one in entities]
    return (
        all(value and value == value.strip() for value in values)
        and all(one.end <= other.start for one, other in pairwise(entities))
        and all(type(one.start) is type(one.end) is int and 0 < one.confidence <= 1 for one in entities)
    )


@given(st.lists(st.sampled_from(["to Rome", " ", "4", "AB-1234", "İs", "👍🏽"]) | st.text(max_size=5)).map("".join))
def test_any_text_gives_ordered_spans_within_it(extractor, text):
    assert well_formed(text, extractor.predict([text], [[Turn("bot", text)]])[0])


@pytest.mark.parametrize("name", HOSTILE)
def test_no_message_fails(extractor, name):
    assert well_formed(HOSTILE[name], extractor.predict([HOSTILE[name]], [[Turn("bot", NAME)]])[0])


def test_a_message_that_was_read_costs_no_pass_of_the_encoder(extractor):
    extractor.reader.read("one more ticket to Turin")
    before = extractor.encoder.passes
    assert found(extractor, "one more ticket to Turin") and extractor.encoder.passes == before


def test_a_saved_extractor_gives_the_same(extractor, tmp_path):
    texts, histories = ["4", "a zorb and QQ-5555 to Bern"], [[Turn("bot", TIME)], None]
    before = repr(extractor.predict(texts, histories))
    extractor.save(tmp_path / "model")
    assert repr(EntityExtractor.load(tmp_path / "model").predict(texts, histories)) == before


def test_one_example_is_enough():
    extractor = EntityExtractor().fit(["fly to Oslo"], [[Entity(6, 11, "city")]])  # the span takes in a space
    assert extractor.predict(["fly to Bern", "Thanks"]) == [[Entity(7, 11, "city")], []]
    assert found(extractor, "Bern", "Which city would you like?") == [("Bern", "city")]


def test_training_gives_the_same_each_time():
    def weights():
        extractor = EntityExtractor()
        extractor.settings = replace(extractor.settings, fewest_steps=5, epochs=1)
        return extractor.fit(*zip(*map(parsed, NLU["book"])))._fitted.network.last

    assert weights().any() and (weights() == weights()).all()


def test_without_annotations_nothing_is_found(tmp_path):
    EntityExtractor().fit(["hello"], [[]]).save(tmp_path / "model")
    assert EntityExtractor.load(tmp_path / "model").predict(["fly to Oslo"]) == [[]]


@pytest.mark.parametrize(
    "entities, options, message",
    [
        ([[Entity(7, 12, "city")]], {}, "'fly to Oslo', 'city' at 7:12 needs whole numbers"),
        ([[Entity(7, 7, "city")]], {}, "start < end"),
        ([[Entity(7.0, 11, "city")]], {}, "whole numbers"),
        ([[Entity(6, 7, "city")]], {}, "only spaces"),
        ([[Entity(7, 11, "")]], {}, "needs a name"),
        ([[Entity(4, 11, "way"), Entity(7, 11, "city")]], {}, "overlaps 'city'"),
        ([Entity(7, 11, "city")], {}, "a list of Entity"),
        ([[], []], {}, "1 texts, 2 items"),
        ([[]], {"histories": [Turn("bot", "Where?")]}, "one list of turns"),
        ([[]], {"questions": [Question(Turn("bot", "Where?"), ("city",))]}, "Kind values"),
        ([[]], {"regexes": {"code": "("}}, "of 'code' is not valid"),
        ([[]], {"lookups": {"city": "Oslo"}}, "list of strings"),
    ],
)
def test_bad_input_is_named(entities, options, message):
    with pytest.raises(InputError, match=message):
        EntityExtractor().fit(["fly to Oslo"], entities, **options)


def test_an_untrained_extractor_says_so():
    with pytest.raises(InputError, match="not trained"):
        EntityExtractor().predict(["Oslo"])
