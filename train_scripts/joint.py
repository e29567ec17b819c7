"""Train Kim and Kim's integrated model on DailyDialog, and three separate CNNs beside it."""

from dataclasses import replace

import common

from rasa_intent_personality.reports.act_scores import score_tagger
from rasa_intent_personality.training.acts.fit import train_acts
from rasa_intent_personality.training.acts.networks import JOINT, ActConfig
from rasa_intent_personality.training.cards import About, table
from rasa_intent_personality.training.corpora.written import only, read_dailydialog
from rasa_intent_personality.training.loop import Schedule

OUTPUTS = ("dialogue_act", "predicator", "emotion")

args = common.parser(__doc__).parse_args()
splits = read_dailydialog(args.data / "dailydialog")
config = replace(ActConfig(common.vectors(args)), **JOINT, batch=256)
about = About(
    "Act, predicator (topic) and emotion at once.", common.sources(args, "dailydialog"), ["For research alone."]
)


def test_scores(outputs, out):
    train, validation, test = (only(splits[part], *outputs) for part in ("train", "validation", "test"))
    schedule = Schedule(epochs=4)
    bundle = train_acts(
        train, validation, out, args.work, config, schedule, about, measure=lambda m: {"test": score_tagger(m, test)}
    )
    return bundle.manifest["metrics"]["test"]


joint = test_scores(OUTPUTS, args.out or args.work / "joint")
rows = []
for output in OUTPUTS:
    separate = test_scores([output], args.work / f"separate-{output}")
    rows.append([output, *(scores[output][key] for key in ("macro_f1", "accuracy") for scores in (joint, separate))])
print(table(["output", "joint macro-F1", "separate macro-F1", "joint accuracy", "separate accuracy"], rows))
