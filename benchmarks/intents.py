"""The intent classifier's accuracy, calibration and use of context, on test sets, with its default settings."""

import random
import re
import string
from itertools import compress
from statistics import fmean

import harness
from harness import CONTEXTUAL, OURS, load, nlu_blocks, report, sgd_turns, train, write_project, write_yaml
from sklearn.metrics import roc_auc_score

from rasa_intent_personality import IntentClassifier, Turn
from rasa_intent_personality.reports.metrics import score_labels
from rasa_intent_personality.training.corpora.intent_scores import hint3
from rasa_intent_personality.training.corpora.labelled_texts import OUT_OF_SCOPE
from rasa_intent_personality.training.corpora.written import read_intents

HINT3 = {"SOFMattress": "sofmattress", "Curekart": "curekart"}

GENERAL = "Xenova/all-MiniLM-L6-v2"  # for SGD too, whose acts the shipped encoder has learnt


def read_banking(args, part):
    return read_intents(args.data / "intents/BANKING77" / part)


def score(name, examples, test, **settings):
    """Accuracy on the rows that are in scope. Confidence should tell the others from them."""
    labels = IntentClassifier(**settings).fit(*examples).predict(test[0])
    in_scope = [intent != OUT_OF_SCOPE for intent in test[1]]
    scores = score_labels(list(compress(test[1], in_scope)), list(compress(labels, in_scope)))
    figures = {"accuracy": scores["accuracy"], "ece": scores["ece"]}
    if not all(in_scope):
        figures["out_of_scope_auroc"] = roc_auc_score(in_scope, [label.confidence for label in labels])
    report(f"{name} {settings or ''}", **figures)
    return scores["accuracy"]


def small_bots(args, **settings):
    scores = [score("BANKING77, 10 examples", read_banking(args, "train_10"), read_banking(args, "test"), **settings)]
    for name, bot in HINT3.items():
        scores.append(score(name, hint3(args.data, bot, "train"), hint3(args.data, bot, "test"), **settings))
    report(f"mean {settings or ''}", accuracy=fmean(scores))


def no_keywords(args):
    small_bots(args, keywords=0)


def general_encoder(args):
    small_bots(args, encoder=GENERAL)


def full(args):
    score("BANKING77, all examples", read_banking(args, "train"), read_banking(args, "test"))


def long_messages(args):
    """Every tenth BANKING77 test message, alone and amid sentences of Pavlick and Tetreault's e-mails."""
    classifier, rng = IntentClassifier().fit(*read_banking(args, "train_10")), random.Random(0)
    texts, intents = (column[::10] for column in read_banking(args, "test"))
    lines = (args.data / "formality/email").read_text("utf-8", "replace").splitlines()
    padding = [text for line in lines if 8 <= len((text := line.split("\t")[-1].strip()).split()) <= 22]
    for around in (0, 3, 25):
        mails = ["\n".join([*rng.sample(padding, around), text, *rng.sample(padding, around)]) for text in texts]
        accuracy = score_labels(intents, classifier.predict(mails))["accuracy"]
        report(f"a request in {fmean(len(mail.split()) for mail in mails):.0f} words", accuracy=accuracy)


def mistyped(text, rng):
    """Half of the words of four letters or more get a letter dropped, added, changed or swapped."""

    def slip(found):
        word, at, letter = found[0], rng.randrange(1, len(found[0]) - 1), rng.choice(string.ascii_lowercase)
        middle = rng.choice([word[at + 1], letter + word[at : at + 2], letter + word[at + 1], word[at + 1] + word[at]])
        return word[:at] + middle + word[at + 2 :] if rng.random() < 0.5 else word

    return re.sub(r"[A-Za-z]{4,}", slip, text)


def typos(args):
    texts, intents = read_banking(args, "test")
    rng = random.Random(0)
    score("BANKING77, with typos", read_banking(args, "train_10"), ([mistyped(text, rng) for text in texts], intents))


def texts_only(history):
    return [Turn(turn.speaker, turn.text) for turn in history[-4:]]


def sgd_examples(args):
    texts, intents, histories = zip(*sgd_turns(args.data, 0))
    classifier = IntentClassifier(GENERAL).fit(texts, intents, map(texts_only, histories))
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
    pipeline = [CONTEXTUAL[0], CONTEXTUAL[1] | {"encoder": GENERAL}]
    folder = write_project(
        args.work / "sgd-stories", pipeline, nlu, importers=[{"name": OURS + "StoryContextImporter"}]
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
    harness.main(
        __doc__,
        small_bots,
        no_keywords,
        general_encoder,
        full,
        typos,
        long_messages,
        sgd_examples,
        sgd_stories,
        sgd_featurizer,
    )
