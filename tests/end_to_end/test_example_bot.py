"""The example bot as a live agent, and under Rasa's own test tools."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CHEERFUL, HOSTILE, Chat, cli, rasa


def test_the_same_words_fill_different_slots(model):
    chat = Chat(model)
    assert "from friday to friday" in chat.say("I need a bike", "friday", "friday")
    assert chat.parse["intent"]["name"] == "give_return_day"
    assert "from monday to friday" in chat.say("no", "pick up on monday")


def test_a_clear_change_of_subject_is_not_taken_for_an_answer(model):
    assert "15 euros" in Chat(model).say("I need a bike", "how much does it cost?")


def test_nonsense_after_a_yes_no_question_is_a_fallback(model):
    chat = Chat(model)
    assert "Booked" not in chat.say("I need a bike", "monday", "friday", "qwkj zzv")
    assert chat.parse["intent"]["name"] == "nlu_fallback"
    assert chat.parse["dialogue_act"]["name"] != "accept"


BOOKING = ("I need a bike", "monday", "friday")


@pytest.mark.parametrize(
    "answer",
    [
        "don't do it",
        "not yet",
        "wait",
        "maybe later",
        "no, make it thursday",
        "yes but only one day",
        "👎",
        "ok cancel",
    ],
)
def test_a_refusal_or_a_hesitation_is_never_a_yes(model, answer):
    chat = Chat(model)
    assert "Booked" not in chat.say(*BOOKING, answer) and chat.parse["intent"]["name"] != "affirm"


@pytest.mark.parametrize(
    "answer",
    ["huh?", "yes, thursday", "my wife has to agree first", "is that all?", "😡", "ok?", "I'll do it myself", "yes 👎"],
)
def test_an_unclear_answer_books_nothing(model, answer):
    assert "Booked" not in Chat(model).say(*BOOKING, answer)


@pytest.mark.parametrize(
    "answers",
    [["okay"], ["Yes please!"], ["/affirm"], ["wait", "yes"], ["sure thing"], ["book it"], ["that's right"], ["👍"]],
)
def test_a_clear_yes_books(model, answers):
    assert "Booked" in Chat(model).say(*BOOKING, *answers)


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from(
            [*BOOKING, "March 3rd", "next week", "same day", "can I have two bikes?", "no", "ok", "prices", "zzv", "hi"]
        )
        | st.sampled_from(["/give_return_day", "/hire_bike", "/nlu_fallback", "/ask_route", "I hate you, stupid bot!"]),
        max_size=6,
    )
)
def test_every_message_gets_an_answer_and_none_a_loop(model, texts):
    chat = Chat(model)
    for text in ("I need a bike", *texts):
        replies = chat.replies(text)
        assert 1 <= len(replies) == len(set(replies)) <= 3


@pytest.mark.parametrize(
    ("texts", "reply"),
    [
        (["Who won the chess olympiad?"], "question I can't answer"),
        (["The printer uses blue toner."], "Noted"),
        (["prices", "huh? I don't understand"], "put it simply"),
        (["I need a bike", "what do you mean?"], "the day your hire starts"),
        (["You stupid useless bot, I hate this!"], "a person"),
    ],
)
def test_acts_and_emotion_answer_where_intents_run_out(model, texts, reply):
    assert reply in Chat(model).say(*texts)


def test_it_says_what_it_thinks_and_forgets(model):
    chat = Chat(model)
    assert "no impression" in chat.say("what do you think of me?")
    assert "warm" in chat.say(*CHEERFUL, "what do you think of me?")
    assert "no impression" in chat.say("forget that", "what do you think of me?")


def test_the_ranking_is_sorted_with_the_intent_first(model):
    parsed = model.parse("when do you open?", model.tracker([]))
    confidences = [entry["confidence"] for entry in parsed["intent_ranking"]]
    assert parsed["intent_ranking"][0] == parsed["intent"] and confidences == sorted(confidences, reverse=True)
    assert json.loads(json.dumps(parsed))["dialogue_act"] == parsed["dialogue_act"]


@pytest.mark.parametrize("kind", HOSTILE)
def test_no_message_fails_a_turn(model, kind):
    chat = Chat(model)
    chat.say(*CHEERFUL, HOSTILE[kind])
    assert "15 euros" in chat.say("how much is it?")


def test_a_bot_turn_without_text_and_a_button_are_fine(model):
    from rasa.shared.core.events import BotUttered

    chat = Chat(model)
    chat.say("thanks")
    chat.add(BotUttered(None, {"image": "map.png"}, {"utter_action": 7}))
    assert "15 euros" in chat.say("how much is it?", "/ask_price")
    assert chat.tracker.get_slot("dialogue_act") is None


def test_evaluate_shows_what_history_gives(bot, capsys):
    (result,) = cli(capsys, "evaluate", bot / "conversations.csv", "--model", bot / "models")
    assert result["intent"]["with_history"]["accuracy"] == 1 > result["intent"]["without_history"]["accuracy"]


def test_rasa_test_runs_with_and_without_cross_validation(bot):
    rasa(bot, "test", "--stories", "tests", "--no-plot", "--fail-on-prediction-errors")
    assert json.loads((bot / "results/story_report.json").read_text())["conversation_accuracy"]["accuracy"] == 1
    rasa(bot, "test", "nlu", "--cross-validation", "--folds", "2", "--no-plot", "--out", "folds")
    assert json.loads((bot / "folds/intent_report.json").read_text())["accuracy"] > 0.5
