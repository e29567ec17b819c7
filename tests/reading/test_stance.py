"""Yes, no and hesitation by their words. All texts are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_intent_personality.reading.stance import Stance, stance_of

ASKED = "Shall I book it?"
REPLIES = {
    Stance.PLAIN_YES: [
        "yes",
        "Yes, please!",
        "ok sure",
        "that's right",
        "perfect, thanks",
        "👍🏽",
        "why not",
        "no problem",
    ],
    Stance.ECHO: ["book it", "Yes, book it please"],
    Stance.YES: ["Yes. How long will it take?", "that would be great for us"],
    Stance.UNCLEAR: ["friday", "thanks", "", "yes, I don't need anything else"],
    Stance.DOUBTFUL: ["huh?", "ok?", "are you sure?", "sure, next week", "yes, the other one", "my son typed yes"],
    Stance.HOLDS_BACK: [
        "umm",
        "yeah right",
        "sure, when I get paid",
        "wait",
        "not yet",
        "maybe later",
        "yes but make it $50",
        "ok if it's free",
        "let me ask my wife",
    ],
    Stance.NO: [
        "yeah nah",
        "yep, scratch that",
        "ok thanks anyway",
        "no, make it thursday",
        "please do not book it",
        "that's not right",
        "ok cancel",
        "sure, but not this one",
    ],
    Stance.PLAIN_NO: ["no", "No thanks.", "don't do it", "👎", "absolutely not", "I don't agree"],
}


@pytest.mark.parametrize(("stance", "text"), [(stance, text) for stance, texts in REPLIES.items() for text in texts])
def test_replies(stance, text):
    assert stance_of(text, ASKED) is stance


def test_being_fine_declines_an_offer():
    assert stance_of("I'm good, thanks", ASKED).declines and not stance_of("yes, I'm fine with it", ASKED).declines


def test_a_verb_agrees_or_declines_by_the_question():
    assert stance_of("ok keep it", "Shall I cancel your card?").declines
    assert stance_of("ok keep it", "Do you want to keep the card?").agrees
    assert stance_of("cancel it", "Shall I cancel your card?").agrees


@given(
    st.sampled_from(REPLIES[Stance.PLAIN_YES]), st.sampled_from(REPLIES[Stance.PLAIN_NO] + REPLIES[Stance.HOLDS_BACK])
)
def test_a_yes_with_a_no_beside_it_never_agrees(yes, no):
    assert not stance_of(f"{yes}, {no}", ASKED).agrees and not stance_of(f"{no}, {yes}", ASKED).agrees
