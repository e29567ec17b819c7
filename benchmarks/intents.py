"""The intent classifier's accuracy, calibration and use of context, on test sets, with its default settings."""

import harness
from harness import CONTEXTUAL, OURS, load, nlu_blocks, report, sgd_turns, train, write_project, write_yaml
from sklearn.metrics import roc_auc_score

from rasa_intent_personality import IntentClassifier, Turn
from rasa_intent_personality.reports.metrics import score_labels
from rasa_intent_personality.training.corpora.written import read_intents


def accuracy(args, part, **settings):
    for name in ("BANKING77", "HWU64", "CLINC150"):
        folder = args.data / "intents" / name
        classifier = IntentClassifier(**settings).fit(*read_intents(folder / part))
        texts, intents = read_intents(folder / "test")
        labels = classifier.predict(texts)
        scores = score_labels(intents, labels)
        figures = {"accuracy": scores["accuracy"], "ece": scores["ece"]}
        if name == "CLINC150":
            outside = classifier.predict(read_intents(folder / "oos/test")[0])
            truth = [1] * len(labels) + [0] * len(outside)
            figures["out_of_scope_auroc"] = roc_auc_score(truth, [label.confidence for label in labels + outside])
        report(f"{name} {part} {settings or ''}", **figures)


def ten_shot(args):
    accuracy(args, "train_10")


def no_keywords(args):
    accuracy(args, "train_10", keywords=0)


def full(args):
    accuracy(args, "train")


def texts_only(history):
    return [Turn(turn.speaker, turn.text) for turn in history[-4:]]


def sgd_examples(args):
    texts, intents, histories = zip(*sgd_turns(args.data, 0))
    classifier = IntentClassifier().fit(texts, intents, map(texts_only, histories))
    texts, intents, histories = zip(*sgd_turns(args.data, 1))
    told, alone = classifier.predict(texts, map(texts_only, histories)), classifier.predict(texts)
    report("SGD, examples with the history's text", **{
        name: score_labels(intents, labels)["accuracy"] for name, labels in (("with_history", told), ("without", alone))
    })  # fmt: skip


def sgd_through_rasa(args, name, folder, history):
    train(folder, "nlu", *(["--domain", "domain.yml"] if (folder / "domain.yml").exists() else []))
    model, rows = load(folder), sgd_turns(args.data, 1)
    figures = {}
    for key, given in (("with_history", history), ("without", lambda turns: None)):
        labels = [model.labels(Turn("user", text), given(turns))["intent"] for text, _, turns in rows]
        figures[key] = score_labels([row[1] for row in rows], labels)["accuracy"]
    report(name, **figures)


def sgd_stories(args):
    """Each training dialogue is a story, and the examples carry no history. The importer acts only on history."""
    rows, stories, responses = sgd_turns(args.data, 0), [], {}
    for _, intent, history in rows:
        if history:
            stories[-1]["steps"].append({"action": history[-1].action})
            responses.setdefault(history[-1].action, [{"text": history[-1].text}])
        else:
            stories.append({"story": f"dialogue {len(stories)}", "steps": []})
        stories[-1]["steps"].append({"intent": intent})
    nlu = nlu_blocks(*list(zip(*rows))[:2])
    folder = write_project(
        args.work / "sgd-stories", CONTEXTUAL, nlu, importers=[{"name": OURS + "StoryContextImporter"}]
    )
    write_yaml(folder / "data/stories.yml", {"version": "3.1", "stories": stories})
    write_yaml(folder / "domain.yml", {"version": "3.1", "intents": [b["intent"] for b in nlu], "responses": responses})
    sgd_through_rasa(args, "SGD, context from stories alone", folder, lambda turns: turns[-4:])


def sgd_featurizer(args):
    blocks = {}
    for text, intent, history in sgd_turns(args.data, 0):
        after = {"metadata": {"after": history[-1].text}} if history else {}
        blocks.setdefault(intent, []).append({"text": text, **after})
    names = ("WhitespaceTokenizer", OURS + "DialogueActFeaturizer", "LogisticRegressionClassifier")
    nlu = [{"intent": intent, "examples": examples} for intent, examples in blocks.items()]
    folder = write_project(args.work / "sgd-featurizer", [{"name": name} for name in names], nlu)
    sgd_through_rasa(args, "SGD, DialogueActFeaturizer with Rasa's logistic regression", folder, texts_only)


if __name__ == "__main__":
    harness.main(__doc__, ten_shot, no_keywords, full, sgd_examples, sgd_stories, sgd_featurizer)
