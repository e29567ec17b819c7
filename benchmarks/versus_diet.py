"""ContextualIntentClassifier beside Rasa's default DIET pipeline, both through `rasa train`.

DIET's accuracy models are kept under --work and reused. The `training` part always trains both afresh.
"""

import json
import random
import shutil

import harness
import numpy as np
import yaml
from harness import CONTEXTUAL, DIET, OURS, load, nlu_blocks, report, train, write_project, write_yaml

from rasa_intent_personality.dialogue import BOT, USER, Turn
from rasa_intent_personality.files.rasa_files import ENTITY_MARKUP
from rasa_intent_personality.reports.metrics import score_labels
from rasa_intent_personality.training.corpora.written import read_intents

# Model-written, and unlike the keyboard mashing that the classifier trains on.
NONSENSE = [
    "qwkj zzv", "asdfgh", "blorp fizzle wump", "xx zz yy", "lorem ipsum dolor sit amet", "jjjjjj", "zxqv 9 plm",
    "the of and with", "purple monkey dishwasher", "fhqwhgads", "ooga booga", "mnbv lkjh poiu", "wibble wobble",
    "colourless green ideas sleep furiously", "glarb", "tttt rrrr", "snarf blat", "banana telescope river",
    "%%% ###", "uiop",
]  # fmt: skip
TASKS = ("transfer_money", "pay_cc", "check_balance", "check_earnings", "search_transactions", "check_recipients",
         "ask_transfer_charge")  # fmt: skip
FIVE = ("age_limit", "card_arrival", "change_pin", "exchange_rate", "terminate_account")
WITHOUT_DIET = [*CONTEXTUAL, {"name": OURS + "ContextualEntityExtractor"}, {"name": "EntitySynonymMapper"}]


def intents_of(model, texts, history=None):
    return [model.labels(Turn(USER, text), history)["intent"] for text in texts]


def fallbacks(right, nonsense):
    return {
        f"at {threshold}": {
            "right answers that fall back": round(float(np.mean(np.array(right) < threshold)), 4),
            "nonsense that gets through": round(float(np.mean(np.array(nonsense) >= threshold)), 4),
        }
        for threshold in (0.3, 0.7)
    }


def ten_shot(args):
    nlu = nlu_blocks(*read_intents(args.data / "intents/BANKING77/train_10"))
    texts, intents = read_intents(args.data / "intents/BANKING77/test")
    folder = write_project(args.work / "diet-BANKING77", DIET, nlu)
    timing = train(folder, "nlu", reuse=True)
    scores = score_labels(intents, intents_of(load(folder), texts))
    report("DIET, BANKING77 10-shot", accuracy=scores["accuracy"], ece=scores["ece"], **timing)


def training(args):
    nlu = nlu_blocks(*read_intents(args.data / "intents/HWU64/train_10"))
    ours = train(write_project(args.work / "ours-HWU64", CONTEXTUAL, nlu), "nlu")
    diet = train(write_project(args.work / "diet-HWU64", DIET, nlu), "nlu")
    report("rasa train nlu, HWU64 10-shot", ours=ours, diet=diet, ratio=diet["seconds"] / ours["seconds"])


def large(args):
    few, full = (nlu_blocks(*read_intents(args.data / "intents/CLINC150" / part)) for part in ("train_10", "train"))
    diet = train(write_project(args.work / "diet-CLINC150", DIET, few), "nlu", reuse=True)
    ours = train(write_project(args.work / "ours-CLINC150-full", CONTEXTUAL, full), "nlu")
    report("rasa train nlu, CLINC150", ours_on_15000=ours, diet_on_1500=diet)


def five_intents(args):
    def rows(part):
        return list(zip(*(r for r in zip(*read_intents(args.data / "intents/BANKING77" / part)) if r[1] in FIVE)))

    texts, intents = rows("test")
    for name, pipeline in (("diet", DIET), ("ours", CONTEXTUAL)):
        folder = write_project(args.work / f"{name}-five", pipeline, nlu_blocks(*rows("train_10")))
        train(folder, "nlu", reuse=name == "diet")
        model = load(folder)
        right = [label.confidence for label, intent in zip(intents_of(model, texts), intents) if label.name == intent]
        nonsense = [label.confidence for label in intents_of(model, NONSENSE)]
        report(f"{name}, five intents", accuracy=len(right) / len(texts), **fallbacks(right, nonsense))


def demo_pipelines(source):
    """The demo's own, less the components that need a server or a download; and ours, without DIET."""
    config = yaml.safe_load((source / "config.yml").read_bytes())
    own = [entry for entry in config["pipeline"] if not entry["name"].startswith(("Spacy", "Duckling"))]
    return config, {"diet": own, "ours": WITHOUT_DIET + [e for e in own if e["name"] == "FallbackClassifier"]}


def entity_spans(entities):
    return {(entity["entity"], entity["start"], entity["end"]) for entity in entities}


def demo_examples(blocks):
    """(line, intent) of each distinct example. Every fifth is in one fold."""
    examples = []
    for block in (block for block in blocks if "intent" in block):
        lines = list(
            {ENTITY_MARKUP.sub(r"\1", line): line[2:] for line in block["examples"].strip().split("\n")}.values()
        )
        random.Random(0).shuffle(lines)
        examples += [(line, block["intent"]) for line in lines]
    return examples


def financial_demo(args):
    from rasa.shared.core.domain import Domain
    from rasa.shared.nlu.training_data.entities_parser import parse_training_example

    source = args.data / "financial_demo"
    blocks = yaml.safe_load((source / "data/nlu/nlu.yml").read_bytes())["nlu"]
    examples = demo_examples(blocks)
    questions = [
        name
        for name in Domain.load(source / "domain.yml").responses
        if name.startswith("utter_ask_") and "_form_" in name
    ]

    for name, pipeline in demo_pipelines(source)[1].items():
        errors, right, nonsense, seconds, found, tasks = (
            0,
            [],
            [],
            [],
            np.zeros(3),
            {"none": [], "after": [], "first": []},
        )
        for fold in range(5):
            folder = args.work / f"{name}-demo-{fold}"
            shutil.copytree(source / "data", folder / "data", ignore=shutil.ignore_patterns("nlu"), dirs_exist_ok=True)
            kept = nlu_blocks(*zip(*(example for i, example in enumerate(examples) if i % 5 != fold)))
            importers = {"importers": [{"name": OURS + "StoryContextImporter"}]} if name == "ours" else {}
            write_project(folder, pipeline, kept + [block for block in blocks if "intent" not in block], **importers)
            seconds.append(train(folder, "nlu", "--domain", source / "domain.yml", reuse=name == "diet"))
            model = load(folder)
            nonsense += [label.confidence for label in intents_of(model, NONSENSE)]
            for line, intent in examples[fold::5]:
                example = parse_training_example(line)
                text, wanted = example.get("text"), entity_spans(example.get("entities") or [])
                label = intents_of(model, [text])[0]
                errors += label.name != intent
                right += [label.confidence] * (label.name == intent)
                given = entity_spans(model.parse(text, model.tracker(None))["entities"])
                found += len(given & wanted), len(given), len(wanted)
                if name == "ours" and intent in TASKS:
                    tasks["none"].append(label.name == intent)
                    tasks["first"].append(intents_of(model, [text], [])[0].name == intent)
                    tasks["after"] += [
                        intents_of(model, [text], [Turn(BOT, None, q)])[0].name == intent for q in questions
                    ]
        report(
            f"{name}, financial_demo, 5 folds of {len(examples)}",
            errors=errors,
            entity_f1=float(2 * found[0] / (found[1] + found[2])),
            **{f"median_{key}": float(np.median([run[key] for run in seconds])) for key in ("seconds", "cpu")},
            **fallbacks(right, nonsense),
            **{f"task requests, history {key}": float(np.mean(hits)) for key, hits in tasks.items() if hits},
        )


def test_stories(args):
    """Both pipelines share one folder, and so through Rasa's cache the same trained policies."""
    source, folder = args.data / "financial_demo", args.work / "demo-stories"
    shutil.copytree(source, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    config, pipelines = demo_pipelines(source)
    for name, pipeline in pipelines.items():
        write_yaml(folder / "config.yml", config | {"pipeline": pipeline, "assistant_id": "benchmark"})
        harness.run([harness.BIN / "rasa", "train", "--fixed-model-name", name], folder)
        flags = ["--e2e", "--stories", "tests", "--model", f"models/{name}.tar.gz", "--out", name, "--no-plot"]
        harness.run([harness.BIN / "rasa", "test", "core", *flags], folder)
        report(
            f"{name}, financial_demo's test stories",
            **json.loads((folder / name / "story_report.json").read_text())["conversation_accuracy"],
        )


if __name__ == "__main__":
    harness.main(__doc__, five_intents, financial_demo, test_stories, training, ten_shot, large)
