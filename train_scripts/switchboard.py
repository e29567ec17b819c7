"""Train a dialogue-act model on Switchboard, MRDA or DailyDialog, and score it on the test split.

python train_scripts/switchboard.py "$DATA"                    the shipped model
python train_scripts/switchboard.py "$DATA" --variant thesis   the thesis' own configuration
"""

from dataclasses import replace

import common

from rasa_intent_personality.reading.text import bare
from rasa_intent_personality.reports.act_scores import score_tagger
from rasa_intent_personality.training.acts.fit import train_acts
from rasa_intent_personality.training.acts.networks import THESIS, ActConfig
from rasa_intent_personality.training.cards import About, label_scores
from rasa_intent_personality.training.corpora.speech import read_mrda, read_swda
from rasa_intent_personality.training.corpora.typing_noise import partly_bare, rewritten
from rasa_intent_personality.training.corpora.written import only, read_dailydialog
from rasa_intent_personality.training.loop import Schedule

VARIANTS = {
    "recurrent": {"history": 6, "size": 112},
    "no-encoder": {"encoder": None},
    "thesis": THESIS,
    "thesis-no-keywords": THESIS | {"keywords": 0},
    "thesis-no-history": THESIS | {"history": 0},
}

parser = common.parser(__doc__)
parser.add_argument("--variant", choices=VARIANTS, default="recurrent")
parser.add_argument("--corpus", choices=["swda", "mrda", "dailydialog"], default="swda")
parser.add_argument("--epochs", type=int, default=6)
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


config = replace(ActConfig(common.vectors(args)), **VARIANTS[args.variant])
about = About(
    "Dialogue acts of English conversation, from the latest turn and the turns before it.",
    common.sources(args, args.corpus, *["encoder"] * bool(config.encoder)),
    [
        "For research alone: the corpus does not allow commercial use.",
        "The corpus has few greetings, thanks, apologies or requests to a bot. For typed chat, use `chat`.",
    ],
    common.RESEARCH_ONLY,
    common.commit(),
)
train = partly_bare(splits["train"]) if config.encoder else splits["train"]
out = args.out or args.work / f"{args.corpus}-{args.variant}"
bundle = train_acts(train, splits["validation"], out, args.work, config, Schedule(args.epochs), about, measure=measure)
print(label_scores(bundle.manifest["metrics"]).split("\n\n")[0])
