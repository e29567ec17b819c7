"""Train a dialogue-act model on Switchboard, MRDA or DailyDialog, and score it on the test split.

python train_scripts/switchboard.py "$DATA"                    the shipped model
python train_scripts/switchboard.py "$DATA" --variant thesis   the thesis' own configuration

The shipped model is trained in two stages: on the words alone, and then, at half the rate, with the encoder too.
"""

from dataclasses import replace

import common

from rasa_intent_personality.reading.text import bare
from rasa_intent_personality.reports.act_scores import score_tagger
from rasa_intent_personality.storage.bundle import Bundle
from rasa_intent_personality.training.acts.fit import train_acts
from rasa_intent_personality.training.acts.networks import THESIS, ActConfig
from rasa_intent_personality.training.cards import About, label_scores
from rasa_intent_personality.training.corpora.speech import read_mrda, read_swda
from rasa_intent_personality.training.corpora.typing_noise import partly_bare, rewritten
from rasa_intent_personality.training.corpora.written import only, read_dailydialog
from rasa_intent_personality.training.loop import Schedule

SHIPPED = {"history": 8, "size": 144, "dropout": 0.25}
SECOND_STAGE = Schedule(epochs=3, learning_rate=1e-3)
VARIANTS = {
    "recurrent": SHIPPED,
    "first-stage": SHIPPED | {"encoder": None},
    "no-encoder": {"encoder": None},
    "thesis": THESIS,
    "thesis-no-keywords": THESIS | {"keywords": 0},
    "thesis-no-history": THESIS | {"history": 0},
}

parser = common.parser(__doc__)
parser.add_argument("--variant", choices=VARIANTS, default="recurrent")
parser.add_argument("--corpus", choices=["swda", "mrda", "dailydialog"], default="swda")
parser.add_argument("--epochs", type=int, default=5, help="of the first or only stage")
parser.add_argument("--base", help="the bundle of --variant first-stage, if it is trained already")
args = parser.parse_args()

if args.corpus == "swda":
    splits = read_swda(next((path for path in [args.data / "swda_clean"] if path.exists()), args.data / "swda"))
elif args.corpus == "mrda":
    splits = read_mrda(args.data / "mrda")
else:
    splits = {part: only(found, "dialogue_act") for part, found in read_dailydialog(args.data / "dailydialog").items()}


def measure(tagger):
    scores = {
        "validation": score_tagger(tagger, splits["validation"]),
        "test, no history given": score_tagger(tagger, splits["test"], history=False),
        "test, lower case, no punctuation": score_tagger(tagger, [rewritten(d, bare) for d in splits["test"]]),
    }
    for score in scores.values():
        del score["dialogue_act"]["labels"]
    return {"test": score_tagger(tagger, splits["test"]), **scores}


def train(variant, schedule, out=None, base=None, measure=None):
    config = replace(ActConfig(common.vectors(args)), **VARIANTS[variant])
    about = About(
        "Dialogue acts of English conversation, from the latest turn and the turns before it.",
        common.sources(args, args.corpus, *["encoder"] * bool(config.encoder)),
        [
            "For research alone: the corpus does not allow commercial use.",
            "The corpus has few greetings, thanks, apologies or requests to a bot. For typed chat, use `chat`.",
        ],
        common.RESEARCH_ONLY,
        commit,
        base and base.manifest,
    )
    dialogues = partly_bare(splits["train"]) if variant in ("recurrent", "first-stage") else splits["train"]
    out = out or args.work / f"{args.corpus}-{variant}"
    return train_acts(dialogues, splits["validation"], out, args.work, config, schedule, about, base, measure)


commit = common.commit()
if args.variant == "recurrent":
    first = Bundle.open(args.base, "acts") if args.base else train("first-stage", Schedule(args.epochs))
    bundle = train("recurrent", SECOND_STAGE, args.out, first, measure)
elif args.variant == "first-stage":  # it is scored on validation data alone
    bundle = train(args.variant, Schedule(args.epochs), args.out)
else:
    bundle = train(args.variant, Schedule(args.epochs), args.out, measure=measure)
print(label_scores(bundle.manifest["metrics"]).split("\n\n")[0])
