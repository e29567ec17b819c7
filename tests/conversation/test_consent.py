"""The table of consent, on plain events. All texts are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_intent_personality.conversation import consent
from rasa_intent_personality.conversation.consent import TABLE, Consent, Signal, Standing, has_objected
from rasa_intent_personality.conversation.rules import ConsentRules
from rasa_intent_personality.conversation.withdrawal import asks_to_forget, asks_to_stop

ANSWERS = [{"type": "from_intent", "intent": intent, "value": intent == "allow"} for intent in ("allow", "forget")]
RULES = ConsentRules.of_bot({"consent_slot": "ok", "forget_intents": "forget"}, {"ok": {"mappings": ANSWERS}})
LISTEN, REWIND, SESSION = (
    {"event": "action", "name": "action_listen"},
    {"event": "rewind"},
    {"event": "session_started"},
)
OFFER = {"event": "bot", "text": "May I?", "metadata": {"utter_action": "utter_offer_personality"}}


def user(text, intent="chat"):
    return {"event": "user", "text": text, "parse_data": {"intent": {"name": intent}}}


def ok(value):
    return {"event": "slot", "name": "ok", "value": value}


def bot(text, *payloads):
    return {"event": "bot", "text": text, "data": {"buttons": [{"payload": payload} for payload in payloads]}}


BUTTON = [user("/allow", "allow"), ok(True), LISTEN]
GUESS = [user("lovely weather", "allow"), ok(True), LISTEN]


def is_given(events, rules=RULES):
    standing = Standing.start(rules)
    for event in events:
        standing, _ = consent.step(standing, event, rules)
    return consent.opened(standing, rules).given


@pytest.mark.parametrize(
    "events",
    [
        BUTTON,
        [user("hi"), LISTEN, ok(True)],
        [user("EXTERNAL: allow", "allow") | {"metadata": {"is_external": True}}, ok(True)],
        [OFFER, LISTEN, user("Yes, please!")],
        [bot("Shall I adapt?", "/allow", "/forget"), user("sure")],
        [{"event": "slot", "name": "requested_slot", "value": "ok"}, bot("May I?"), user("ok")],
        [*BUTTON, user("blah"), REWIND, user("blah"), REWIND],
        [*BUTTON, SESSION, ok(True), LISTEN, user("/back"), REWIND, REWIND],
        [ok(False), SESSION, ok(True), LISTEN],
    ],
)
def test_a_deliberate_act_gives_consent(events):
    assert is_given(events)


@pytest.mark.parametrize(
    "events",
    [
        GUESS,
        [user("EXTERNAL: allow", "allow"), ok(True)],
        [user("/allow me to explain", "chat")],
        [user("/let me in", "allow"), ok(True)],
        [user("yes", "allow"), ok(True)],
        [OFFER, user("yes, if you tell me why", "allow"), ok(True)],
        [OFFER, user("ok?", "allow"), ok(True)],
        [OFFER, user("what for?"), user("yes", "allow"), ok(True)],
        [OFFER, bot("Shall I book it?"), user("yes", "allow"), ok(True)],
        [OFFER, SESSION, LISTEN, user("yes")],
        [bot("Pick one.", "/allow", "/prices", "/hours"), user("ok")],
        [*GUESS, SESSION, ok(True), LISTEN],
        [*BUTTON, user("/back"), REWIND, REWIND],
        [*BUTTON, user("/forget", "forget"), ok(False), user("/back"), REWIND, REWIND],
        [*BUTTON, user("/forget", "forget"), ok(False), user("/back"), REWIND, REWIND, SESSION, ok(True), LISTEN],
        [*BUTTON, user("I take back my consent", "allow"), ok(True)],
        [*BUTTON, OFFER, user("no thanks")],
        [*BUTTON, OFFER, user("nope, not any more")],
        [*BUTTON, {"event": "restart"}],
    ],
)
def test_nothing_else_does(events):
    assert not is_given(events)


@pytest.mark.parametrize("then", [[], [{"event": "restart"}], [{"event": "reset_slots"}], [SESSION, LISTEN]])
def test_a_refusal_stands_where_consent_is_the_default(then):
    assert is_given(then, ConsentRules()) and not is_given([user("please stop profiling me"), *then], ConsentRules())


def test_only_a_grant_or_a_session_that_carries_one_leads_to_consent():
    assert TABLE.keys() == set(Signal) and {len(row) for row in TABLE.values()} == {len(Consent)}
    leads = {
        signal
        for signal, row in TABLE.items()
        for before, after in zip(Consent, row)
        if after is Consent.GIVEN and before is not Consent.GIVEN
    }
    assert leads == {Signal.GRANT, Signal.CARRY}


@given(st.lists(st.tuples(st.text(), st.sampled_from(["allow", "chat", "forget"]), st.integers(0, 2)), max_size=8))
def test_no_typed_text_gives_consent_without_an_offer(turns):
    events = [
        event
        for text, intent, rewinds in turns
        for event in (user(f"a {text}", intent), *[ok(True)] * (intent == "allow"), LISTEN, *[REWIND] * rewinds)
    ]
    assert not is_given(events)


def test_who_objected():
    assert not has_objected([*BUTTON, user("hi"), {"event": "restart"}], RULES)
    for objection in ([ok(False)], [user("forget me")], [SESSION, ok(False)], [user("/forget", "forget")]):
        assert has_objected([*BUTTON, *objection, *BUTTON], RULES)


@pytest.mark.parametrize(
    "text",
    [
        "I don't consent to being profiled",
        "I withdraw my consent",
        "Stop profiling me. How much is a bike?",
        "two bikes for friday, and pls dont analyse my writing",
        "I no longer consent",
        "I’d like to opt out of the personality stuff",
        "turn personalization off",
        "CONSENT REVOKED",
        "I opt out",
        "stop adapting your replies",
        "I object to the processing of my data",
        "I don't want to be tracked",
        "never mind stop profiling me",
        "We had a fine day. " * 400 + "Do not profile me.",
    ],
)
def test_clear_words_withdraw(text):
    assert asks_to_stop(text)


@pytest.mark.parametrize("text", ["/forget me", "Erase everything you know about me.", "delete my personal data"])
def test_clear_words_forget(text):
    assert asks_to_forget(text)


@pytest.mark.parametrize(
    "text",
    [
        "what is personality profiling?",
        "I don't mind being profiled",
        "don't stop profiling me",
        "don't turn personalization off",
        "no problem with profiling",
        "I can't open my profile",
        "I want to withdraw 50 euros",
        "don't forget me!",
        "did you forget me?",
        "my wife didn't consent to this photo",
        "what happens if I say stop profiling me?",
        "delete my data plan",
        "the forget-me-nots are lovely",
        "I always forget my password",
        "No, I want to track my parcel",
        "I can't order a personalized mug",
        "I do not have permission to open this page",
    ],
)
def test_other_words_do_neither(text):
    assert not asks_to_stop(text) and not asks_to_forget(text)
