"""What the shipped encoder and `chat` must understand. Every text here is model-written, and none of them trains."""

import pytest

from rasa_intent_personality import IntentClassifier, Turn
from rasa_intent_personality.acts.window import OTHER_SPEAKER, SAME_SPEAKER, open_question
from rasa_intent_personality.reading.encoder_files import SHIPPED_ENCODER
from rasa_intent_personality.reading.reader import Reader
from rasa_intent_personality.storage.bundle import Bundle

# For each intent of a library's bot, two examples and then three messages to classify.
LIBRARY = {
    "renew": [
        "extend my loan",
        "can I keep the novel longer",
        "I need more time with these books",
        "renew them all",
        "push back the due date",
    ],
    "fine": [
        "how much do I owe",
        "pay my late fee",
        "is there a penalty on my card",
        "what are my overdue charges",
        "settle the fine",
    ],
    "reserve": [
        "put a hold on this title",
        "save me a copy",
        "reserve the new atlas",
        "add me to the waiting list for it",
        "set that dvd aside for me",
    ],
    "lost": [
        "I lost a book",
        "the dog destroyed my copy",
        "I left it on the bus",
        "can't find the one I borrowed",
        "it fell in the bath",
    ],
    "room": [
        "book a study room",
        "is there a quiet space free",
        "we need a meeting room for six",
        "somewhere to revise with my group",
        "any desks available upstairs",
    ],
    "print": [
        "how do I print",
        "is there a photocopier",
        "I need to scan a form",
        "colour printing prices",
        "the printer wants a code",
    ],
    "events": [
        "what's on this week",
        "is there story time for toddlers",
        "any author talks coming up",
        "when does the reading club meet",
        "holiday activities for kids",
    ],
    "donate": [
        "I have books to give away",
        "do you take donations",
        "can I bring in my old paperbacks",
        "I'd like to gift my collection",
        "want my late father's encyclopedias?",
    ],
}
ACTS = [
    ("Would you like a window seat?", "I do enjoy the view", "accept"),
    ("Do you eat fish?", "salmon is my favourite", "accept"),
    ("Should I archive the thread?", "archive it", "accept"),
    ("Do you want the extended cover?", "sounds like a sensible idea", "accept"),
    ("Has the engineer been?", "he left ten minutes ago, all fixed", "accept"),
    ("Shall I wrap it?", "Sure. Is the paper recycled?", "accept"),
    ("Do you eat fish?", "I've been vegan for years", "reject"),
    ("Should I archive the thread?", "please don't archive anything", "reject"),
    ("Do you want the extended cover?", "seems overpriced to me", "reject"),
    ("Can you come in on Saturday?", "weekends are impossible for me", "reject"),
    ("Did the new cable help?", "the picture flickers just like before", "reject"),
    ("Shall I cancel the massage?", "on reflection let's keep the massage", "reject"),
    ("Which colour?", "honestly couldn't tell you", "unsure"),
    ("Your tariff is index-linked.", "sorry, what's that supposed to mean?", "not_understood"),
    ("The kayak is yours until six.", "ah right, good to hear", "acknowledge"),
    ("The kayak is yours until six.", "thanks ever so much for sorting that", "thanks"),
    ("The kayak is yours until six.", "right, must dash, bye for now", "goodbye"),
    (None, "good evening, dear robot", "greeting"),
    (None, "so sorry for my earlier outburst", "apology"),
    (None, "are the lockers big enough for skis", "question"),
    (None, "please move my lesson to the afternoon", "request"),
    (None, "the zip on my tent has split", "inform"),
]
EMOTIONS = [
    ("Fabulous, the heating has packed up in January.", "anger"),
    ("Oh wonderful, you've billed my old address yet again", "anger"),
    ("thanks so much for leaving my sofa out in the rain", "anger"),
    ("Six emails and not one of you has bothered to reply", "anger"),
    ("Fabulous, the heating is back on!", "joy"),
    ("thanks so much, the sofa looks gorgeous", "joy"),
    ("I'm afraid my voucher ran out in May", "neutral"),
    ("I'm afraid we only have one car", "neutral"),
    ("I'm not irritated, I only want the date", "neutral"),
    ("I'm terrified that the gas is leaking", "fear"),
    ("I miss her so much it hurts", "sadness"),
    ("there was mould all over it, revolting", "disgust"),
]


def after(question):
    return [Turn("bot", question)] if question else []


def act(tagger, text, question="Shall I book it?"):
    return tagger.tag(text, after(question))["dialogue_act"]


@pytest.fixture(scope="module")
def reader():
    return Reader.load(SHIPPED_ENCODER)


def test_the_encoder_says_how_it_was_made_and_on_what_terms():
    bundle = Bundle.open("encoder")
    assert len(bundle.manifest["commit"]) == 40 and bundle.manifest["seed"] == bundle.manifest["schedule"]["seed"]
    assert f"\nLicence: {bundle.manifest['licence']}\n" in (bundle.folder / "card.md").read_text()


def test_the_encoders_accuracy_floor():
    examples = [(text, intent) for intent, texts in LIBRARY.items() for text in texts[:2]]
    asked = [(text, intent) for intent, texts in LIBRARY.items() for text in texts[2:]]
    labels = IntentClassifier(SHIPPED_ENCODER).fit(*zip(*examples)).predict([text for text, _ in asked])
    assert sum(label.name == intent for label, (_, intent) in zip(labels, asked)) >= 0.7 * len(asked)


@pytest.mark.parametrize(
    ("text", "same", "opposite"),
    [
        ("send money to Emma", "wire Emma some cash", "do not send money to Emma"),
        ("cancel my card", "I want my card terminated", "don't cancel my card"),
        ("👍", "yes", "👎"),
        ("😡", "angry", "😀"),
    ],
)
def test_the_encoder_puts_a_text_nearer_to_its_meaning_than_to_its_opposite(reader, text, same, opposite):
    text, same, opposite = (one.vector for one in reader.read_all([text, same, opposite]))
    assert text @ same > text @ opposite


def test_emoji_are_pieces_of_their_own_whatever_the_skin_tone(reader):
    assert reader.read("ok👍🏽🚲 ❤️").pieces == ["ok", "👍", "🚲", "❤"]


def test_the_accuracy_floor_of_chats_acts(tagger):
    assert sum(act(tagger, text, question).name == right for question, text, right in ACTS) >= 0.8 * len(ACTS)


def test_the_accuracy_floor_of_chats_emotions(tagger):
    assert sum(tagger.tag(text)["emotion"].name == right for text, right in EMOTIONS) >= 0.75 * len(EMOTIONS)


@pytest.mark.parametrize("text", ["book it", "that's right", "perfect, thanks", "👍", "Yes. How long will it take?"])
def test_a_yes_in_any_form_is_accept(tagger, text):
    assert act(tagger, text).name == "accept"


@pytest.mark.parametrize(
    "text",
    [
        "don't do it",
        "not yet",
        "wait",
        "maybe later",
        "no, make it thursday",
        "yes but make it $50",
        "👎",
        "😡",
        "huh?",
    ],
)
def test_a_refusal_a_hesitation_or_a_condition_is_never_accept(tagger, text):
    assert act(tagger, text).name != "accept"


def test_the_question_decides_what_a_repeated_verb_means(tagger):
    questions = ("Shall I cancel your booking?", "Would you like to keep your booking?")
    assert [act(tagger, "I'd rather keep it", question).name for question in questions] == ["reject", "accept"]


def test_the_question_after_a_yes_is_a_segment(tagger):
    assert [part.name for part in act(tagger, "Yes. How long will it take?").segments] == ["accept", "question"]


def test_a_topic_after_a_greeting_is_no_greeting(tagger):
    assert act(tagger, "Measles guidance", "Hello!").name != "greeting"


@pytest.mark.parametrize(
    ("text", "wrong"),
    [("I'm afraid I forgot", "fear"), ("I'm not angry", "anger"), ("I'm not sad", "sadness"), ("not great", "joy")],
)
def test_an_idiom_or_a_denial_is_not_the_feeling_that_it_names(tagger, text, wrong):
    assert tagger.tag(text)["emotion"].name != wrong


@pytest.mark.parametrize(
    ("said", "role", "question"),
    [
        ("Hi! Is it you? Shall I go on? Say yes or no.", OTHER_SPEAKER, "Shall I go on?"),
        ("It is booked.", OTHER_SPEAKER, ""),
        ("Shall I go on?", SAME_SPEAKER, ""),
        ("?", OTHER_SPEAKER, "?"),
    ],
)
def test_a_turn_answers_the_other_speakers_last_question(said, role, question):
    assert open_question([said, "sure"], [role, SAME_SPEAKER]) == question
