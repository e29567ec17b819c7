"""Tune the shipped encoder, dialogue-minilm. It takes about half an hour on one core, and resumes if killed."""

from functools import partial
from pathlib import Path

import common
from huggingface_hub import snapshot_download

from rasa_intent_personality.training.cards import About, table
from rasa_intent_personality.training.corpora.encoder_tasks import encoder_tasks
from rasa_intent_personality.training.corpora.intent_scores import score_intents
from rasa_intent_personality.training.encoder.build import START_FILES, load_start, train_encoder
from rasa_intent_personality.training.encoder.fit import EncoderSchedule

START, REVISION = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"

parser = common.parser(__doc__)
parser.add_argument("--start", type=Path, help=f"a folder with a BERT model to start from (default: {START})")
parser.add_argument("--layers", type=int, help="keep only this many of its first layers")
parser.add_argument("--steps", type=int, default=EncoderSchedule.steps, help="0 exports the start untuned")
parser.add_argument("--part", choices=["validation", "test"], default="test", help="what the card is scored on")
args = parser.parse_args()

about = About(
    f"A sentence encoder for English dialogue: {args.start or f'{START} at revision {REVISION}'}, tuned on the tasks "
    "below and held near its original vectors. Emoji are pieces of their own.",
    common.credit("minilm", "clinc", "hwu", "massive", "sgd", "circa", "goemotions", "persuasion")
    | common.credit("convabuse", "tydip", "written"),
    [
        "English only.",
        "It learnt from CLINC150, HWU64 and MASSIVE, so scores on those say nothing about a new bot.",
        "The meanings of common emoji are model-written. Other emoji have only their Unicode names, and flags none.",
    ],
    licence=common.COMMERCIAL,
    commit=common.commit(),
)
folder = args.start or Path(snapshot_download(START, revision=REVISION, allow_patterns=START_FILES))
schedule = EncoderSchedule(steps=args.steps)
bundle = train_encoder(
    load_start(folder, args.layers),
    encoder_tasks(args.data, schedule.seed),
    args.out or args.work / "encoder",
    args.work,
    schedule,
    about,
    partial(score_intents, data=args.data, part=args.part),
)
print(table(["intents", "accuracy"], bundle.manifest["metrics"].items()))
