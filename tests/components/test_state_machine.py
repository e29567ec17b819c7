"""Seeded conversations that mix every kind of event, against real Rasa with a SQL store.

A plain model of what the user is owed is kept beside them: whether they consented, and which sentences may count.
"""

import asyncio
import json
import uuid
from datetime import datetime

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from rasa.core.channels.channel import CollectingOutputChannel
from rasa.core.tracker_store import SQLTrackerStore
from rasa.shared.core.events import AllSlotsReset, ReminderScheduled, SlotSet
from support import Chat, cli, component, prose, slot, train, write_project

WORDS = 12  # of each sentence
NLU = {
    "chat": prose(8, 900),
    "offer": ["make me the offer", "what can you offer me"],
    "lost": ["purple elephant dancing", "a purple elephant"],
    "allow": ["personalize your replies", "I agree to profiling"],
    "forget": ["erase your impression", "forget your impression"],
    "out_of_scope": ["order a pizza"],
}
SLOTS = {
    "ok": slot(
        "bool", mappings=[{"type": "from_intent", "intent": i, "value": i == "allow"} for i in ("allow", "forget")]
    ),
    "dialogue_act": slot("text"),
    "personality_profile": slot("any"),
    "personality_openness": slot("text"),
    "personality_openness_score": slot("float"),
}
SAYS = {"text": "{ok}|{dialogue_act}|{personality_openness}"}  # each reply shows the slots as they are when it is made
RESPONSES = {name: [SAYS] for name in ("utter_state", "utter_offer_personality", "utter_default", "utter_back")}
REPLIES = {"chat": "utter_state", "allow": "utter_state", "forget": "utter_state", "offer": "utter_offer_personality"}
REPLIES |= {"nlu_fallback": "action_two_stage_fallback"}  # `lost` has no rule, and so gets Rasa's other fallback


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("states")
    tracker = {"name": ".PersonalityTracker", "consent_slot": "ok", "forget_intents": ["forget"], "min_words": 24}
    pipeline = [".ContextualIntentClassifier", {"name": "FallbackClassifier"}, ".DialogueActClassifier", tracker]
    rules = [{"rule": i, "steps": [{"intent": i}, {"action": action}]} for i, action in REPLIES.items()]
    rules[-1]["steps"].append({"active_loop": "action_two_stage_fallback"})
    domain = {"slots": SLOTS, "responses": RESPONSES | {"utter_ask_rephrase": [{"text": "Again?"}]}}
    model = train(write_project(folder, pipeline, NLU, domain, {"rules": rules}))
    store = SQLTrackerStore(model.agent.domain, db=str(folder / "rasa.db"))
    model.agent.tracker_store = model.agent.processor.tracker_store = store
    return folder, model


class Conversation(RuleBasedStateMachine):
    def __init__(self, model, finished):
        super().__init__()
        self.model, self.finished, self.chat = model, finished, Chat(model, uuid.uuid4().hex)
        self.processor = model.agent.processor
        self.consent, self.sentences, self.counted = False, iter(prose(400)), 0
        self.turns_since_yes = None  # a /back directly after a yes takes it back
        self.lost = 0  # words that sessions may have left unsaved
        self.forgotten_at = 0  # the number of events before the latest forgetting

    def erase(self, consent=False):
        self.consent, self.counted, self.lost, self.turns_since_yes = consent, 0, 0, None
        self.forgotten_at = len(self.stored_events())

    def agree(self):
        if not self.consent:
            self.consent, self.turns_since_yes = True, 0

    def heard(self, reply, typed, words=0):
        """The reply shows the slots right: consent as owed, this message's act, and no trait without its words."""
        self.counted += words * self.consent
        consent, act, trait = reply.split()[-1].split("|")
        assert (consent == "True") == self.consent
        assert (act != "None") == typed
        assert trait == "None" or (self.consent and self.counted >= 24)
        if self.turns_since_yes is not None:
            self.turns_since_yes += 1

    def external(self, intent, by_reminder):
        channel = CollectingOutputChannel()
        if by_reminder:
            reminder = ReminderScheduled(intent, datetime.now(), name=uuid.uuid4().hex, kill_on_user_message=False)
            self.chat.add(reminder)
            asyncio.run(self.processor.handle_reminder(reminder, self.chat.sender, channel))
        else:
            tracker = asyncio.run(self.processor.fetch_tracker_and_update_session(self.chat.sender, channel))
            asyncio.run(self.processor.trigger_external_user_uttered(intent, None, tracker, channel))
        return channel.messages[-1]["text"]

    def stored_events(self):
        tracker = asyncio.run(self.processor.tracker_store.retrieve_full_tracker(self.chat.sender))
        return list(tracker.events) if tracker else []

    @initialize(agrees=st.booleans())
    def begin(self, agrees):
        self.chat.say("/chat")
        if agrees:
            self.say_yes("button")
            self.write(3)

    @rule(count=st.integers(1, 3))
    def write(self, count):
        self.heard(self.chat.say(" ".join(next(self.sentences) for _ in range(count))), True, WORDS * count)

    @rule(how=st.sampled_from(["button", "after the offer", "external", "reminder"]))
    def say_yes(self, how):
        if how == "after the offer":
            self.heard(self.chat.say("/offer"), False)
        self.agree()
        if how in ("external", "reminder"):
            self.heard(self.external("allow", how == "reminder"), False)
        else:
            self.heard(self.chat.say("/allow" if how == "button" else "yes"), how != "button", how != "button")

    @rule(text=st.sampled_from(NLU["allow"]))
    def sound_like_a_yes(self, text):
        """The classifier guesses `allow`."""
        if not self.consent:
            self.chat.say(text)
            self.heard(self.chat.say("/chat"), False)  # which also ends the two-stage fallback

    @rule(how=st.sampled_from(["button", "typed", "words", "external", "reminder", "two stages"]))
    def forget(self, how):
        if how == "two stages":
            self.chat.say("/nlu_fallback", "/out_of_scope")
        self.erase()
        if how in ("external", "reminder"):
            self.heard(self.external("forget", how == "reminder"), False)
        else:
            texts = {"button": "/forget", "words": f"{next(self.sentences)} I withdraw my consent."}
            self.heard(self.chat.say(texts.get(how, NLU["forget"][0])), how != "button")

    @rule(event=st.sampled_from(["reset", "false", "null profile", "restart"]))
    def the_application_forgets(self, event):
        self.erase(self.consent and event == "null profile")
        if event == "restart":
            self.chat.say("/restart")
        else:
            events = {"reset": AllSlotsReset(), "false": SlotSet("ok", False)}
            self.chat.add(events.get(event) or SlotSet("personality_profile", None))
        self.heard(self.chat.say("/chat"), False)
        self.turns_since_yes = None
        if self.consent:  # out of reach of a /back
            self.heard(self.chat.say("/chat"), False)

    @rule()
    def fall_back(self):
        turns = self.turns_since_yes
        self.heard(self.chat.say("/lost"), False)
        self.turns_since_yes = turns

    @rule()
    def rephrase_in_two_stages(self):
        self.chat.say("/nlu_fallback", "/out_of_scope")
        self.write(1)
        self.turns_since_yes = None
        self.heard(self.chat.say("/chat"), False)

    @rule()
    def go_back(self):
        if self.turns_since_yes is not None or not self.consent:
            self.chat.say("/back")
            if self.turns_since_yes == 1:
                self.erase()
            elif self.turns_since_yes:
                self.turns_since_yes -= 1

    @rule(how=st.sampled_from(["asked", "message", "external"]))
    def new_session(self, how):
        self.lost, self.turns_since_yes = self.lost + 25, None
        if how == "asked":
            self.chat.say("/session_start")
            return
        answers = iter([True])
        self.processor._has_session_expired = lambda tracker: next(answers, False)
        self.heard(self.chat.say("/chat") if how == "message" else self.external("chat", False), False)
        del self.processor._has_session_expired

    @rule()
    def go_cold(self):
        component(self.model).states.places.clear()

    @invariant()
    def the_slots_hold_what_is_owed(self):
        slots = self.chat.tracker.current_slot_values()
        assert (slots["ok"] is True) == self.consent
        words = (slots["personality_profile"] or {"words": 0})["words"]
        assert self.counted - self.lost - 25 <= words <= self.counted

    @invariant()
    def forgotten_profiles_are_not_written_again(self):
        events = self.stored_events()
        before, after = (
            {
                json.dumps(e.value["evidence"]["marks"])
                for e in part
                if getattr(e, "key", "") == "personality_profile" and e.value
            }
            for part in (events[: self.forgotten_at], events[self.forgotten_at :])
        )
        assert not before & after

    def teardown(self):
        if tracker := self.chat.tracker:
            states = component(self.model).states
            warm = states.of(tracker)
            states.places.clear()
            assert states.of(tracker).stored == warm.stored == tracker.get_slot("personality_profile")
            self.finished[self.chat.sender] = warm


def test_slots_are_right_after_any_events_and_profile_agrees(bot, capsys, monkeypatch):
    (folder, model), finished = bot, {}
    limits = settings(max_examples=25, stateful_step_count=14, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(lambda: Conversation(model, finished), settings=limits)

    monkeypatch.chdir(folder)
    logged = {row["conversation"]: row for row in cli(capsys, "profile", "rasa.db")}
    profiler = component(model).tracking.profiler
    for sender, state in finished.items():  # `profile` also reads the words that are not yet published
        expected = profiler.settle(state.evidence)[1].as_dict()
        assert {key: logged[sender][key] for key in expected} == expected
    assert sum(bool(state.profile.traits) for state in finished.values()) >= 3
