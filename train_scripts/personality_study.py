"""The thesis' chapter 4: variants of the hierarchical attention network, by cross-validation.

python train_scripts/personality_study.py "$DATA"                          the table in the docs
python train_scripts/personality_study.py "$DATA" --variants init-emotion --separate --size 150
"""

from dataclasses import replace
from pathlib import Path

import common
import personality

from rasa_intent_personality.training.cards import table
from rasa_intent_personality.training.corpora.people import read_essays, read_persuasion_people, read_youtube
from rasa_intent_personality.training.loop import Schedule
from rasa_intent_personality.training.personality.crossval import (
    Folds,
    baselines,
    cross_validate,
    summarize,
    with_interval,
)
from rasa_intent_personality.training.personality.data import PeopleData
from rasa_intent_personality.training.personality.han import SHIPPED, HanConfig
from rasa_intent_personality.training.personality.pretrain import SOURCES, start_from_dailydialog

CORPORA = {
    "essays": (read_essays, "essays", Schedule(epochs=4, patience=1, learning_rate=4e-3)),
    "youtube": (read_youtube, "youtube_personality", Schedule(epochs=10, patience=2, learning_rate=4e-3)),
    "chat": (read_persuasion_people, "persuasion_for_good", Schedule(epochs=4, patience=1, learning_rate=4e-3)),
}
TRANSFERS = [f"{how}-{source}" for how in ("init", "hypercolumn") for source in SOURCES]
VARIANTS = ["baselines", "none", "lexicon", *TRANSFERS, "shipped"]

parser = common.parser(__doc__)
parser.add_argument(
    "--variants", nargs="+", choices=VARIANTS, default=["baselines", "none", "lexicon", "init-both", "hypercolumn-both"]
)
parser.add_argument("--corpora", nargs="+", choices=CORPORA, default=["youtube", "essays"])
parser.add_argument("--lexicon", type=Path, help="a LIWC .dic file (default: DATA/empath/categories.tsv)")
parser.add_argument("--text-only", action="store_true", help="leave out YouTube's audiovisual features")
parser.add_argument("--separate", action="store_true", help="one network for each trait")
parser.add_argument("--size", type=int, default=32, help="of each LSTM; the thesis has 150")
parser.add_argument("--folds", type=int, default=10)
parser.add_argument("--jobs", type=int, default=-1)
parser.add_argument("--scheduler", help="a Dask scheduler's address")
args = parser.parse_args()
folds = Folds(args.folds, args.jobs, args.scheduler)
rows = []


def report(variant, data, predicted):
    for number, corpus in enumerate(data.names):
        who = data.corpus == number
        measures = summarize(predicted[who], data.labels[who], data.binary[number])
        rows.extend([corpus, variant, measure, with_interval(figures)] for measure, figures in measures.items())
        print(*rows[-2:], flush=True)


for variant in args.variants:
    how, _, source = variant.partition("-")
    start = start_from_dailydialog(
        args.data / "dailydialog", common.vectors(args), source or "both", args.size, args.work
    )
    if variant == "shipped":
        config = replace(SHIPPED, columns=not args.text_only)
        data = PeopleData(personality.corpora(args.data), start, config, args.work)
        held = cross_validate(data, start, config, personality.SCHEDULE, folds, args.work)
        report(variant, data, held.labels)
        report("its direct path alone", data, held.direct)
        continue
    lexicon = str(args.lexicon or args.data / "empath" / "categories.tsv") if variant == "lexicon" else None
    config = HanConfig(
        args.size, how if source else "none", lexicon=lexicon, columns=not args.text_only, separate=args.separate
    )
    for corpus in args.corpora:
        read, folder, schedule = CORPORA[corpus]
        data = PeopleData({corpus: read(args.data / folder)}, start, config, args.work)
        if variant == "baselines":
            for name, predicted in baselines(data, folds).items():
                report(name, data, predicted)
        else:
            report(variant, data, cross_validate(data, start, config, schedule, folds, args.work).labels)
print(table(["corpus", "model", "measure", "held out (95% interval)"], sorted(rows, key=lambda row: (row[0], row[2]))))
