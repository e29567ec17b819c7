"""Slots, memory, consent and forgetting, through a live agent."""

import json
from datetime import datetime

import pytest
from cachetools import LRUCache
from rasa.shared.core.events import AllSlotsReset, SlotSet, UserUtteranceReverted
from rasa.shared.exceptions import InvalidConfigException
from support import CHEERFUL, FED_UP, FIXTURES, Chat, component, prose, slot, train, write_project

from rasa_intent_personality.conversation.tracking import Tracking
from rasa_intent_personality.reading.text import MAX_CHARACTERS

NLU = {
    "chat": prose(6, 500),
    "forget": ["forget me", "erase my profile"],
    "agree": ["I consent"],
    "refuse": ["I withdraw"],
}
SLOTS = {"personality_profile": slot("any"), "personality_openness": slot("categorical", values=["low", "mid", "high"])}


def words(chat):
    return chat.personality.get("personality_profile", {"words": 0})["words"]


@pytest.fixture(scope="module")
def consenting(tmp_path_factory):
    """A bot with no rule for `forget`, so that Rasa's fallback rewinds that turn."""
    answers = [{"type": "from_intent", "intent": name, "value": name == "agree"} for name in ("agree", "refuse")]
    tracker = {"name": ".PersonalityTracker", "consent_slot": "ok", "forget_intents": ["forget"]}
    domain = {"slots": SLOTS | {"ok": slot("bool", mappings=answers)}, "responses": {"utter_ok": [{"text": "ok"}]}}
    rules = [{"rule": i, "steps": [{"intent": i}, {"action": "utter_ok"}]} for i in ("chat", "agree", "refuse")]
    folder = tmp_path_factory.mktemp("consent")
    return train(write_project(folder, [".ContextualIntentClassifier", tracker], NLU, domain, {"rules": rules}))


@pytest.fixture
def expire(monkeypatch):
    """Let the next message find its session expired."""

    def once(chat):
        answers = iter([True])
        monkeypatch.setattr(chat.agent.processor, "_has_session_expired", lambda tracker: next(answers, False))

    return once


def test_slots_fill_in_the_turn_that_reaches_min_words(model):
    chat = Chat(model)
    chat.say(*prose(4))
    assert "personality_openness" not in chat.personality
    chat.say(*prose(1, 4))
    assert len(chat.personality) == 11 and words(chat) == 60


def test_a_live_message_is_read_up_to_its_limit(model):
    chat = Chat(model)
    chat.say(" ".join(prose(200)))
    assert words(chat) == pytest.approx(len(" ".join(prose(200))[:MAX_CHARACTERS].split()), abs=1)


def test_form_answers_and_rewound_turns_count(model, consenting):
    chat = Chat(model)
    chat.say("I need a bike", "I think that we would like to pick it up on monday if that is possible for you")
    assert component(model).states.of(chat.tracker).evidence.words == 4 + 18
    chat = Chat(consenting)
    chat.say("/agree", *prose(3))
    chat.add(UserUtteranceReverted())
    chat.say(*prose(3, 3))
    assert words(chat) == 60


def test_a_live_message_is_scored_once(model, monkeypatch):
    chat, profiler, scored = Chat(model), component(model).tracking.profiler, []
    chat.say(*prose(2))
    settle = profiler.settle
    monkeypatch.setattr(profiler, "settle", lambda evidence: scored.append(evidence.words) or settle(evidence))
    chat.say(*prose(12, 2))
    assert scored == [36, 60, 96, 132, 168]


def test_the_slots_equal_the_plain_profile_warm_or_cold(model, profiler):
    warm, cold, texts = Chat(model), Chat(model), prose(20)
    for text in texts:
        warm.say(text)
        component(model).states.places.pop(cold.sender, None)
        cold.say(text)
    assert warm.personality == cold.personality
    plain = profiler.profile(texts[: words(warm) // 12])
    assert warm.personality["personality_openness_score"] == plain.traits["openness"].score


def test_few_turns_write_slots_and_the_profile_is_small_and_has_no_text(model):
    chat = Chat(model)
    chat.say(*(" ".join(text.split()[2:8]) for text in prose(60)))
    writes = [event for event in chat.tracker.events if getattr(event, "key", "") == "personality_profile"]
    stored = json.dumps(chat.personality["personality_profile"])
    assert 0 < len(writes) < 60 / 3 and len(stored) < 2000 and "sister" not in stored


def test_the_profile_survives_a_new_session_and_a_restart(model, expire):
    chat = Chat(model)
    chat.say(*prose(12))
    before = chat.personality
    expire(chat)
    component(model).states.places.clear()
    chat.say("hi")
    assert chat.personality == before and words(chat) >= 144 - 25
    chat.say("/session_start", *prose(3), *prose(3, 50))  # the first three are repeats
    assert words(chat) == before["personality_profile"]["words"] + 36


@pytest.mark.parametrize(
    "how", ["forget that", "/forget_me", "/restart", AllSlotsReset(), SlotSet("personality_profile")]
)
@pytest.mark.parametrize("new_session", [False, True])
def test_forgotten_text_never_counts_again(model, expire, how, new_session):
    chat = Chat(model)
    chat.say(*CHEERFUL)
    if isinstance(how, str):
        chat.say(how)
        assert not chat.personality
    else:
        chat.add(how.__class__.from_parameters(how.as_dict() | {"timestamp": datetime.now().timestamp()}))
    if new_session:
        expire(chat)
    chat.say("/greet")
    assert not chat.personality
    component(model).states.places.clear()
    chat.say("/session_start", *prose(5))
    assert words(chat) == 60


@pytest.mark.parametrize("new_session", [False, True])
def test_forgetting_outlasts_a_fallbacks_rewind(consenting, expire, new_session):
    chat = Chat(consenting)
    chat.say("/agree", *prose(5), "forget me")
    assert any(event.type_name == "rewind" for event in chat.tracker.events)
    assert not chat.personality
    if new_session:
        expire(chat)
    chat.say(*prose(3, 20))
    assert words(chat) == 36 and "personality_openness" not in chat.personality


def test_only_text_written_under_consent_counts_and_withdrawing_forgets(consenting):
    chat = Chat(consenting)
    chat.say(*prose(5))
    assert not chat.personality
    chat.say("/agree", *prose(5, 5))
    assert words(chat) == 60
    chat.say("/refuse")
    assert not chat.personality
    chat.say("/agree", *prose(3, 10))
    assert words(chat) == 36


@pytest.mark.parametrize(
    "value", ["junk", 7, [], {"version": 1}, {"version": 1, "words": "x", "evidence": {"sums": 3}}]
)
def test_a_mangled_profile_slot_is_replaced(model, value):
    chat = Chat(model)
    chat.say("hi")
    chat.add(SlotSet("personality_profile", value))
    chat.say("/session_start", *prose(5))
    assert words(chat) == 60


def test_a_newer_releases_profile_is_left_alone_but_can_be_forgotten(model):
    chat, newer = Chat(model), {"version": 99, "words": 500}
    chat.say("hi")
    chat.add(SlotSet("personality_profile", newer))
    chat.say(*prose(5))
    assert chat.personality == {"personality_profile": newer}
    chat.say("/forget_me")
    assert not chat.personality


@pytest.mark.parametrize("then", [["hi"], ["/session_start", "hi"]])
def test_a_stored_profile_of_version_1_from_another_model_keeps_its_scores(model, then):
    stored, chat = json.loads((FIXTURES / "profile_v1.json").read_text()), Chat(model)
    chat.say("hi")
    chat.add(SlotSet("personality_profile", stored))
    chat.say(*then)
    assert words(chat) == stored["words"]
    for name, trait in stored["traits"].items():
        assert chat.personality[f"personality_{name}_score"] == pytest.approx(trait["score"], abs=0.002)


def test_a_session_carries_one_event_for_each_slot_and_none_that_was_forgotten(model, expire):
    def carried():
        expire(chat)
        chat.say("/greet")
        return [event.key for event in chat.tracker.events if event.type_name == "slot"]

    chat = Chat(model)
    for session in range(3):
        chat.say(*prose(8, 8 * session))
        assert sorted(name for name in carried() if name.startswith("personality")) == sorted(chat.personality)
    chat.say("/forget_me")
    assert carried() == []


def test_without_a_consent_slot_a_refusal_still_stands(model, expire):
    chat = Chat(model)
    assert "forgotten" in chat.say(*prose(5), "I withdraw my consent")
    for start in ("/session_start", "/restart", "/session_start"):
        chat.say(start)
        component(model).states.places.clear()
        chat.say(*prose(5, 5))
        assert not chat.personality


def test_a_form_can_ask_for_consent_with_the_bots_own_yes(tmp_path):
    asked = [{"active_loop": "ask", "requested_slot": "ok"}]
    answers = [
        {"type": "from_intent", "intent": i, "value": i == "affirm", "conditions": asked} for i in ("affirm", "no")
    ]
    domain = {
        "slots": SLOTS | {"ok": slot("bool", mappings=answers)},
        "forms": {"ask": {"required_slots": ["ok"]}},
        "responses": {"utter_ask_ok": [{"text": "May I?"}]},
    }
    rules = {"rules": [{"rule": "r", "steps": [{"intent": "chat"}, {"action": "ask"}, {"active_loop": "ask"}]}]}
    done = [{"action": "ask"}, {"active_loop": None}, {"action": "action_listen"}]
    rules["rules"].append({"rule": "done", "condition": [{"active_loop": "ask"}], "steps": done})
    nlu = {"chat": NLU["chat"], "affirm": ["yes", "sure", "sounds like a plan"], "no": ["no", "nope"]}
    pipeline = [".ContextualIntentClassifier", {"name": ".PersonalityTracker", "consent_slot": "ok"}]
    chat = Chat(train(write_project(tmp_path, pipeline, nlu, domain, rules)))
    assert chat.say("/chat", "sounds like a plan") == "May I?" and chat.tracker.get_slot("ok") is None
    chat.say("yes")
    assert chat.tracker.get_slot("ok") is True and not chat.tracker.active_loop_name


def test_explain_gives_only_the_current_sessions_sentences(model, profiler):
    chat = Chat(model)
    chat.say(*FED_UP, "/session_start", *CHEERFUL)
    reasons = Tracking(profiler).explain(event.as_dict() for event in chat.tracker.events)
    assert len(reasons) == 5
    assert all(reason.sentence in " ".join(CHEERFUL) for found in reasons.values() for reason in found)


def test_forgetting_works_from_any_place_in_the_pipeline(tmp_path):
    pipeline = [{"name": ".PersonalityTracker", "forget_intents": ["forget"]}, "KeywordIntentClassifier"]
    rules = {"rules": [{"rule": "chat", "steps": [{"intent": "chat"}, {"action": "action_listen"}]}]}
    chat = Chat(train(write_project(tmp_path, pipeline, NLU, {"slots": SLOTS}, rules)))
    chat.say(*prose(5))
    assert words(chat) == 60
    chat.say("erase my profile")
    assert not chat.personality


def test_a_misspelt_forget_intent_is_an_error(tmp_path):
    pipeline = ["KeywordIntentClassifier", {"name": ".PersonalityTracker", "forget_intents": ["forgett"]}]
    rules = {"rules": [{"rule": "chat", "steps": [{"intent": "chat"}, {"action": "action_restart"}]}]}
    with pytest.raises(InvalidConfigException, match="Did you mean 'forget'"):
        train(write_project(tmp_path, pipeline, NLU, {"slots": SLOTS}, rules))


def test_what_a_process_remembers_of_senders_is_bounded(model, monkeypatch):
    monkeypatch.setattr(component(model).states, "places", LRUCache(2))
    chats = [Chat(model) for _ in range(4)]
    for text in prose(6):
        for chat in chats:
            chat.say(text)
    assert len(component(model).states.places) == 2 and {words(chat) for chat in chats} == {60}
