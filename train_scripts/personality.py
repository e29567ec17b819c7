"""Train the shipped `personality` model on three corpora, with 10-fold cross-validation for its card and norms."""

import common

from rasa_intent_personality.training.cards import About
from rasa_intent_personality.training.corpora.people import read_essays, read_persuasion_people, read_youtube
from rasa_intent_personality.training.loop import Schedule
from rasa_intent_personality.training.personality.build import train_personality
from rasa_intent_personality.training.personality.crossval import Folds
from rasa_intent_personality.training.personality.han import SHIPPED
from rasa_intent_personality.training.personality.pretrain import start_from_dailydialog

SCHEDULE = Schedule(epochs=6, patience=1, learning_rate=1e-3)


def corpora(data):
    return {
        "YouTube (observers)": read_youtube(data / "youtube_personality"),
        "essays (self-reports)": read_essays(data / "essays"),
        "typed chat (self-reports)": read_persuasion_people(data / "persuasion_for_good"),
    }


if __name__ == "__main__":
    parser = common.parser(__doc__)
    parser.add_argument("--folds", type=int, default=10)
    parser.add_argument("--jobs", type=int, default=-1, help="folds at a time")
    args = parser.parse_args()
    about = About(
        "Big Five traits from a person's English sentences, by a hierarchical attention network with a direct path.",
        common.sources(args, "youtube", "essays", "persuasion", "dailydialog", "encoder"),
        [
            "For research alone: DailyDialog, the essays and the YouTube corpus do not allow commercial use.",
            "Agreement with self-reports in typed chat is much weaker than with observers of video blogs.",
            "Percentiles are among crowd workers who chatted about a charity. Topic moves scores, so a bot's users may "
            "lean to one side together.",
            "It has not been checked for bias by dialect, age, gender or first language.",
        ],
        "CC BY-NC-SA 4.0, and for research alone.",
        common.commit(),
    )
    start = start_from_dailydialog(args.data / "dailydialog", common.vectors(args), "both", SHIPPED.size, args.work)
    out, folds = args.out or args.work / "personality", Folds(args.folds, args.jobs)
    bundle = train_personality(corpora(args.data), start, out, args.work, SHIPPED, SCHEDULE, folds, about)
    print((bundle.folder / "card.md").read_text())
