"""Train the `chat` model: twelve acts and seven emotions, for typed messages."""

from dataclasses import replace

import common

from rasa_intent_personality.dialogue import USER, Dialogue, Turn
from rasa_intent_personality.reading.text import bare
from rasa_intent_personality.reports.act_scores import predictions, score_tagger
from rasa_intent_personality.reports.metrics import score_labels
from rasa_intent_personality.training.acts.fit import train_acts
from rasa_intent_personality.training.acts.networks import ActConfig
from rasa_intent_personality.training.cards import About, label_scores
from rasa_intent_personality.training.corpora import chat, chat_labels
from rasa_intent_personality.training.corpora.speech import read_mrda, read_swda
from rasa_intent_personality.training.corpora.typing_noise import rewritten
from rasa_intent_personality.training.corpora.written import read_intents
from rasa_intent_personality.training.loop import Schedule

ANGRY = 0.9  # the confidence at which the example bot offers a person

parser = common.parser(__doc__)
parser.add_argument("--part", choices=["validation", "test"], default="test", help="what the card is scored on")
args = parser.parse_args()
train = chat.chat_data(args.data, "train")


def alone(texts, **labels):
    return [Dialogue("").add(Turn(USER, text), **labels) for text in texts]


def outside_sets():
    """Sources that the model never trains or validates on."""
    unseen = chat.unseen_acts(args.data)
    trained = {bare(turn.text) for dialogue in train for turn in dialogue.turns}
    speech = read_swda(args.data / "swda_clean")["test"] + read_mrda(args.data / "mrda", fine=True)["test"]
    tags = {(chat_labels.SWDA_APOLOGY,), (chat_labels.MRDA_APOLOGY,)}
    apologies = [t.text for d in speech for t, known in zip(d.turns, d.labels) if known["dialogue_act"] in tags]
    return {
        "CLINC150 (unseen)": unseen,
        "CLINC150, rows unlike any training text": [d for d in unseen if bare(d.turns[-1].text) not in trained],
        "Apologies in SwDA and MRDA (speech)": alone(apologies, dialogue_act="apology"),
        "HWU64 validation, as neutral": alone(read_intents(args.data / "intents/HWU64/valid")[0], emotion="neutral"),
        "CLINC150 no, as neutral": alone([d.turns[-1].text for d in unseen if d.id == "no"], emotion="neutral"),
    }


def measure(tagger):
    sgd, chats = chat.sgd_acts(args.data, args.part), chat.persuasion_acts(args.data, args.part)
    feelings = chat.emotions(args.data, args.part)
    sets = {
        "Seen sources": sgd + chats,
        "Seen sources, lower case, no punctuation": [rewritten(dialogue, bare) for dialogue in sgd + chats],
        "Schema-Guided Dialogue": sgd,
        "PersuasionForGood": chats,
        "GoEmotions": feelings,
    } | (outside_sets() if args.part == "test" else {})
    scores = {name: score_tagger(tagger, dialogues, min_rows=30) for name, dialogues in sets.items()}
    angry = [(t, p) for t, p in predictions(tagger, feelings)["emotion"] if p.name == "anger" and p.confidence >= ANGRY]
    scores[f"GoEmotions, tagged anger at {ANGRY} or more"] = {"emotion": score_labels(*zip(*angry), min_rows=10)}
    return scores


about = About(
    "Dialogue acts and emotion of typed English chat. Every source allows commercial use, with credit.",
    common.sources(args, "sgd", "persuasion", "goemotions", "written", "encoder"),
    [
        "English only.",
        "`apology`, `unsure` and `not_understood` are learnt almost wholly from model-written examples.",
        "Stock phrases in training equal many CLINC150 rows. The score on the other rows is the fairer one.",
        "Apologies are tested on speech alone, as no typed source labels them.",
        "Emotion is learnt mainly from Reddit comments and read from one message alone. Sarcasm is often missed.",
        "Schema-Guided Dialogue's share-alike term may apply to models derived from this one.",
    ],
)
config = replace(ActConfig(common.vectors(args)), without_history=("emotion",), balance=0.2, dropout=0.25)
validation = chat.chat_data(args.data, "validation")
out = args.out or args.work / "chat"
bundle = train_acts(train, validation, out, args.work, config, Schedule(epochs=6), about, measure=measure)
print(label_scores(bundle.manifest["metrics"]))
