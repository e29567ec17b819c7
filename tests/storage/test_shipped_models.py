"""Floors under the shipped models, on model-written texts that none was trained on."""

import re

import numpy as np
import pytest

from rasa_intent_personality import ActTagger, Turn
from rasa_intent_personality.storage.bundle import Bundle

# (the other speaker's turn, the reply, its Switchboard tag)
CALL = [
    ("Where did you grow up?", "We lived on a farm outside of Tulsa until I was twelve.", "statement"),
    ("Uh-huh.", "My brother works nights at the hospital.", "statement"),
    ("Right.", "Last spring we put a new roof on the garage.", "statement"),
    ("Yeah.", "I think the schools ought to pay teachers a lot more.", "opinion"),
    ("Uh-huh.", "It seems to me that people just don't care about quality anymore.", "opinion"),
    ("And then we drove up to the lake,", "Uh-huh.", "backchannel"),
    ("So I started keeping bees,", "Um-hum.", "backchannel"),
    ("Do you have a garden?", "Yes.", "yes_answer"),
    ("Have you ever been to Denver?", "Yeah,", "yes_answer"),
    ("Do you own a boat?", "No.", "no_answer"),
    ("Did you see the game?", "No,", "no_answer"),
    ("I think taxes are far too complicated.", "I agree.", "agree"),
    ("Children need more time outdoors.", "That's true.", "agree"),
    ("My daughter just won a scholarship.", "Oh, that's wonderful.", "appreciation"),
    ("We had eleven feet of snow.", "Wow.", "appreciation"),
    ("We have two dogs.", "Do you walk them every day?", "yes_no_question"),
    ("I went to college in Ohio.", "Did you like it there?", "yes_no_question"),
    ("I bought a new truck.", "What color is it?", "wh_question"),
    ("We moved last year.", "Where did you live before?", "wh_question"),
    ("He is ninety-eight and still drives.", "Oh, really?", "backchannel_question"),
    ("Well, it was nice talking to you.", "Bye-bye.", "closing"),
    ("That's about all that I do for exercise.", "How about you?", "open_question"),
    ("Who was the governor then?", "I don't know.", "other_answer"),
    ("Yeah.", "So, uh,", "uninterpretable"),
]
# For each trait, writers from the highest to the lowest.
WRITERS = {
    "agreeableness": [
        "Thank you so much for your patience, you have been really kind. I love helping my neighbours, and I hope that "
        "your family is doing well. Please take all the time you need. It is a pleasure to talk with someone so "
        "thoughtful, and I am grateful for everything that you did for us.",
        "The parcel was sent on a Tuesday from the depot in the north. It has two boxes and a tube with a poster in "
        "it. The driver usually comes in the afternoon and leaves things by the side door. There is a form to sign "
        "when the value is over a certain amount.",
        "You people are idiots and I hate dealing with this stupid company. Shut up and fix the damn thing. I don't "
        "care about your pathetic excuses, they make me sick. Everyone there is a liar or a moron, and I hope the "
        "whole rotten place goes to hell where it belongs.",
    ],
    "extraversion": [
        "Oh my gosh, the party last night was amazing! We danced with so many new friends and everybody was laughing! "
        "I can't wait to go out again this weekend, it will be so much fun! You guys should totally come along, I "
        "love meeting people and the whole gang will be there!",
        "I mostly stay in my room and read. I don't really talk to anyone if I can avoid it. Perhaps I will work on "
        "the computer for a while later, or look at an old book about history. It is quiet here, and I suppose that "
        "I would rather be left alone.",
    ],
    "neuroticism": [
        "I am so worried and stressed that I can't sleep. Everything feels awful, and I am scared that I will fail "
        "again. I hate feeling this lonely and upset all the time. I cried for hours yesterday, and I don't know why "
        "nothing ever goes right for me, it just hurts.",
        "The week has gone well and the project is on schedule. We had a good run in the park this morning, then a "
        "relaxed lunch with the team. I am confident about the plan for next year. Things usually work out, and I "
        "enjoy taking each day as it comes.",
    ],
}


def test_switchboard_tags_a_plain_call():
    tagger = ActTagger.load("switchboard")
    said = [tagger.tag(text, [Turn("bot", before)])["dialogue_act"].name for before, text, _ in CALL]
    assert np.mean([name == tag for name, (_, _, tag) in zip(said, CALL)]) >= 0.8


@pytest.mark.parametrize("trait", WRITERS)
def test_personality_puts_clearly_different_writers_in_order(profiler, trait):
    scores = [profiler.profile([text]).traits[trait].score for text in WRITERS[trait]]
    assert scores == sorted(scores, reverse=True) and scores[0] - scores[-1] > 0.4


@pytest.mark.parametrize("name", ["chat", "switchboard", "personality"])
def test_a_shipped_model_says_how_it_was_made_and_on_what_terms(name):
    bundle = Bundle.open(name)
    made = bundle.manifest
    assert re.fullmatch("[0-9a-f]{40}", made["commit"]) and made["seed"] == made["schedule"]["seed"]
    assert made["encoder"]["name"] == "dialogue-minilm"
    assert f"Licence: {made['licence']}" in (bundle.folder / "card.md").read_text()
