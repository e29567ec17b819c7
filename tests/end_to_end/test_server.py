"""The example bot behind `rasa run`, over REST, offline and with a SQL tracker store."""

import json

import pytest
from support import CHEERFUL, FED_UP, FIXTURES, cli

from rasa_intent_personality.personality.traits import TRAITS


def test_two_interleaved_senders_get_their_own_acts_traits_and_replies(server):
    server.say("ann", "I need a bike for monday")
    server.say("bob", "hello")
    server.say("ann", "friday")
    assert "Booked" in server.say("ann", "okay")
    assert "Glad to hear" in server.say("bob", "okay")
    assert server.tracker("ann")["slots"]["dialogue_act"] == "accept"
    assert server.tracker("bob")["slots"]["dialogue_act"] == "inform"
    assert server.tracker("ann")["slots"]["personality_agreeableness"] is None

    plain = server.say("ann", "Where should I ride?")
    for cheerful, fed_up in zip(CHEERFUL, FED_UP):
        server.say("ann", cheerful)
        server.say("bob", fed_up)
    ann, bob = (server.tracker(sender)["slots"] for sender in ("ann", "bob"))
    assert all(0 <= slots[f"personality_{trait}_score"] <= 1 for slots in (ann, bob) for trait in TRAITS)
    assert (ann["personality_agreeableness"], bob["personality_agreeableness"]) == ("high", "low")

    warm, terse = (server.say(sender, "Where should I ride?") for sender in ("ann", "bob"))
    assert len({plain, warm, terse}) == 3
    assert "group ride" in warm and "group ride" not in terse  # the rule, beside the conditional response


def test_the_parse_result_is_stored_and_read_back(server):
    server.say("cat", "Morning. Do you ship to Spain?")
    stored = next(event for event in server.tracker("cat")["events"] if event["event"] == "user")["parse_data"]
    assert [part["name"] for part in stored["dialogue_act"]["segments"]] == ["greeting", "question"]
    assert stored["emotion"]["name"] == stored["emotion"]["ranking"][0]["name"] == "neutral"


def test_the_archive_answers_the_same_with_no_network_or_cache(server, model):
    text = "what does it cost to rent one?"
    there, here = server.request("/model/parse", {"text": text}), model.parse(text, model.tracker(None))
    assert there["intent"] == pytest.approx(here["intent"])
    assert there["dialogue_act"]["confidence"] == pytest.approx(here["dialogue_act"]["confidence"])


def test_analyze_reads_the_live_tracker_store(server, capsys, tmp_path):
    for text in CHEERFUL:
        server.say("dan", text)
    profiles = cli(capsys, "profile", server.folder / "rasa.db", "--config", server.bot / "config.yml")
    found = next(profile for profile in profiles if profile["conversation"] == "dan")
    assert found["traits"]["extraversion"]["level"] == server.tracker("dan")["slots"]["personality_extraversion"]
    url = f"sqlite:///{server.folder}/rasa.db"
    assert cli(capsys, "analyze", url, "--out", tmp_path, "--consent-given")[0]["profiled"] >= 1


def test_a_slot_that_the_api_sets_before_the_first_message_is_not_lost(server):
    saved = json.loads((FIXTURES / "profile_v1.json").read_text())
    server.request(
        "/conversations/fay/tracker/events", {"event": "slot", "name": "personality_profile", "value": saved}
    )
    assert "warm" in server.say("fay", "what do you think of me?")


def test_messages_stay_out_of_the_log(server):
    server.say("eve", "my secret word is marzipan")
    assert "marzipan" not in server.log.read_text()
