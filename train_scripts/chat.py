"""Train the `chat` model: twelve acts and seven emotions, for typed messages."""

from dataclasses import replace
from functools import partial

import common

from rasa_intent_personality.training.acts.fit import train_acts
from rasa_intent_personality.training.acts.networks import ActConfig
from rasa_intent_personality.training.cards import About, label_scores
from rasa_intent_personality.training.corpora import chat
from rasa_intent_personality.training.corpora.chat_scores import score_chat
from rasa_intent_personality.training.corpora.near_copies import NearCopies
from rasa_intent_personality.training.loop import Schedule

parser = common.parser(__doc__)
parser.add_argument("--part", choices=["validation", "test"], default="test", help="what the card is scored on")
parser.add_argument("--epochs", type=int, default=4)
args = parser.parse_args()
train = chat.chat_data(args.data, "train")
trained_on = NearCopies(turn.text for dialogue in train for turn in dialogue.turns)
measure = partial(score_chat, data=args.data, part=args.part, trained_on=trained_on)

about = About(
    "Dialogue acts and emotion of typed English chat.",
    common.sources(args, "sgd", "persuasion", "goemotions", "circa", "clinc", "written", "encoder"),
    [
        "English only.",
        "`apology`, `unsure` and `not_understood` are learnt almost wholly from model-written examples.",
        "Over half of the NLU++ rows are within one word of a training text. The score on the others is the fair one.",
        "Apologies are tested on speech alone, as no typed source labels them.",
        "Emotion is learnt mainly from Reddit comments and read from one message alone.",
        "Sarcasm, idioms and answers that repeat the verb are learnt from model-written examples.",
        "An indirect answer is understood best after a question that ends in a question mark.",
        "After a question about cancelling, a negative reason such as 'I never use it' is read as `reject`.",
    ],
    licence=common.COMMERCIAL,
    commit=common.commit(),
)
config = replace(
    ActConfig(common.vectors(args)), without_history=("emotion",), questions=True, balance=0.2, dropout=0.25
)
validation = chat.chat_data(args.data, "validation")
out = args.out or args.work / "chat"
bundle = train_acts(train, validation, out, args.work, config, Schedule(epochs=args.epochs), about, measure=measure)
print(label_scores(bundle.manifest["metrics"]))
