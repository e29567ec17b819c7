"""What people really type: typos, refusals, word order, names and codes. All texts are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_intent_personality import IntentClassifier, Turn
from rasa_intent_personality.intents.context import Transition
from rasa_intent_personality.intents.spelling import Speller

BANK = {
    "greet": ["hello", "hi there", "good morning", "hey"],
    "affirm": ["yes", "yes please", "sure", "ok", "👍"],
    "deny": ["no", "no thanks", "nope", "never mind"],
    "cancel_card": ["cancel the card", "I want to cancel my credit card", "please close this card", "cancel it"],
    "freeze_card": ["freeze my card", "lock the card for now", "put my card on hold", "freeze it"],
    "transfer_money": ["send money to Tom", "transfer 40 euros", "pay my sister", "I want to make a transfer"],
    "delivery": ["when is the delivery?", "where is my new card?", "delivery time", "has it been posted?"],
    "login": ["I can't sign in", "my password does not work", "help me log in", "locked out of the app"],
    "stop_letters": ["don't send me letters", "do not post me paper statements", "no more letters", "go paperless"],
    "to_savings": ["move it from checking to savings", "from checking into savings", "checking to savings please"],
    "to_checking": ["move it from savings to checking", "from savings into checking", "savings to checking please"],
    "give_name": ["Anna", "Peter", "my name is Laura", "I'm James Smith", "Rachel Green", "it's Mark"],
    "give_code": ["QX7R2B", "it is 88ZK41", "the code is LMWQRT", "4471920"],
    "well": ["great", "I'm happy", "very good", "I feel wonderful", "not bad"],
    "unwell": ["sad", "I'm unhappy", "terrible", "I feel awful", "not good"],
}
ASKED_NAME, ASKED_CODE = [Turn("bot", "What is your name?")], [Turn("bot", "And the booking?", "utter_ask_booking")]


@pytest.fixture(scope="module")
def bank():
    rows = [(text, intent) for intent, texts in BANK.items() for text in texts]
    return IntentClassifier().fit(*zip(*rows), transitions=[Transition(tuple(ASKED_CODE), "give_code")])


def label(classifier, text, history=None):
    return classifier.predict([text], [history])[0]


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("helo", "greet"),
        ("cancle", "cancel_card"),
        ("delivry", "delivery"),
        ("trnasfer some mony", "transfer_money"),
        ("I can't log in", "login"),
        ("I don't need it, cancel it", "cancel_card"),
        ("don't know my password", "login"),
        ("don't cancel my card, just freeze it", "freeze_card"),
        ("please don't send me any letters", "stop_letters"),
        ("from checking to savings", "to_savings"),
        ("from savings to checking", "to_checking"),
        ("not great", "unwell"),
    ],
)
def test_it_is_understood(bank, text, intent):
    found = label(bank, text)
    assert found.name == intent and found.confidence > 0.6, found.ranking[:3]


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("do not send money to Emma", "transfer_money"),
        ("don't cancel my card", "cancel_card"),
        ("No, I don't want you to freeze the card!", "freeze_card"),
        ("I won't cancel my card", "cancel_card"),
        ("I never asked you to freeze the card", "freeze_card"),
        ("my card should not be cancelled", "cancel_card"),
        ("do not, under any circumstances, send money to Tom", "transfer_money"),
        ("👎", "affirm"),
        ("😡", "affirm"),
        ("ไม่", "affirm"),
        ("huh?", "affirm"),
    ],
)
def test_it_does_not_get_the_intent(bank, text, intent):
    assert dict(label(bank, text).ranking)[intent] < 0.3


@pytest.mark.parametrize("name", ["Megan", "Oluwaseun", "Bartosz", "nguyen thi xuan", "Siobhán O'Dwyer", "美咲"])
def test_every_name_answers_the_question_for_one(bank, name):
    found = label(bank, name, ASKED_NAME)
    assert found.name == "give_name" and found.confidence > 0.9


def test_a_code_is_an_answer_only_where_one_is_awaited(bank):
    assert label(bank, "xkqplm", ASKED_CODE).name == "give_code" and label(bank, "xkqplm", ASKED_CODE).confidence > 0.9
    assert label(bank, "xkqplm", [Turn("bot", "Anything else?")]).confidence < 0.5
    assert label(bank, "cancle", ASKED_CODE).name == "cancel_card"


def test_the_questions_own_verb_is_a_yes_and_not_a_new_request():
    asked = (Turn("bot", "Shall I cancel your card?", "utter_confirm"),)
    rows = [(text, intent) for intent in ("affirm", "deny", "cancel_card", "greet") for text in BANK[intent]]
    classifier = IntentClassifier().fit(*zip(*rows), transitions=[Transition(asked, i) for i in ("affirm", "deny")])
    assert [label(classifier, "cancel it", history).name for history in (asked, None)] == ["affirm", "cancel_card"]


def test_one_story_settles_a_shared_word_in_a_small_bot():
    asked = (Turn("bot", "Which item is broken?", "utter_ask_broken"),)
    texts = ["kettle", "the toaster", "my oven broke", "kettle", "the toaster", "I want to buy an oven", "hi", "hello"]
    intents = [*["repair"] * 3, *["buy"] * 3, "greet", "greet"]
    found = label(IntentClassifier().fit(texts, intents, transitions=[Transition(asked, "repair")]), "kettle", asked)
    assert found.name == "repair" and found.confidence > 0.7


def test_a_saved_classifier_answers_the_same(bank, tmp_path):
    bank.save(tmp_path / "bank")
    texts, histories = ["cancle", "don't cancel my card", "Bartosz"], [None, None, ASKED_NAME]
    assert IntentClassifier.load(tmp_path / "bank").predict(texts, histories) == bank.predict(texts, histories)


@given(
    st.sampled_from(["transfer", "balance", "statement"]), st.integers(0, 5), st.sampled_from(["drop", "swap", "add"])
)
def test_one_slip_is_mended_and_the_rest_is_kept(word, at, slip):
    middle = {"drop": word[at + 1], "swap": word[at + 1] + word[at], "add": f"x{word[at : at + 2]}"}[slip]
    speller = Speller(["transfer", "balance", "statement"])
    assert speller.mend(f"My {word[:at]}{middle}{word[at + 2 :]}, OK?", {"my"}.__contains__) == f"My {word}, OK?"
