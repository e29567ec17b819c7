"""The entity extractor's F1, and its cost, with its default settings."""

import json
import random
import re
import resource
import time
from collections import Counter
from statistics import median

import harness
import yaml
from harness import report
from versus_diet import demo_examples

from rasa_intent_personality import Entity, EntityExtractor, Turn
from rasa_intent_personality.files.rasa_files import ENTITY_MARKUP

RESTAURANTS = {64: "train_7", 128: "train_6", 512: "train_4", 8198: "train_0"}
# Model-written. The corpus names the slots that the bot asked for, and does not give its words.
WORDINGS = {
    "date": "the day",
    "time": "the time",
    "people": "the number of people",
    "first_name": "your first name",
    "last_name": "your last name",
}


def read_restaurants(data, part):
    """(text, entities, history) of each row. Of two spans that overlap, training takes the first."""
    rows = []
    for row in json.loads((data / f"restaurants8k/{part}.json").read_bytes()):
        spans = [(label["valueSpan"], label["slot"]) for label in row.get("labels", [])]
        entities = [Entity(span.get("startIndex", 0), span["endIndex"], slot) for span, slot in spans]
        slots = sorted(set(row.get("context", {}).get("requestedSlots", [])))
        question = f"What is {' and '.join(WORDINGS[slot] for slot in slots)}?"
        rows.append((row["userInput"].get("text", ""), entities, [Turn("bot", question)] if slots else []))
    return rows


def annotated(line):
    """(text, entities, no history) of an example in Rasa's markup."""
    text, entities, done = "", [], 0
    for match in ENTITY_MARKUP.finditer(line):
        text += line[done : match.start()]
        label = match[0][len(match[1]) + 2 :]
        name = json.loads(label)["entity"] if label[0] == "{" else label[1:-1].split(":")[0]
        entities.append(Entity(len(text), len(text) + len(match[1]), name))
        text, done = text + match[1], match.end()
    return text + line[done:], entities, None


def read_snips(data, part):
    lines = (data / f"snips/SNIPS/{part}.md").read_text("utf-8").splitlines()
    return [annotated(line.strip()[2:]) for line in lines if line.strip().startswith("- ")]


def without_overlaps(entities):
    kept = []
    for entity in sorted(entities, key=lambda one: one.start):
        if not kept or kept[-1].end <= entity.start:
            kept.append(entity)
    return kept


def fit(rows, **options):
    """The extractor, and the CPU seconds that it took, reading included."""
    texts, entities, histories = zip(*rows)
    start = time.process_time()
    extractor = EntityExtractor().fit(texts, map(without_overlaps, entities), histories, **options)
    return extractor, round(time.process_time() - start, 1)


def predict(extractor, rows):
    return extractor.predict([text for text, _, _ in rows], [history for _, _, history in rows])


def scores(rows, found):
    """Over exact spans, and over type and words, which forgives a full stop that an annotator took in."""
    exact, worded = [], []
    for (text, entities, _), given in zip(rows, found):
        exact.append([Counter(set(side)) for side in (entities, given)])
        worded.append([Counter(in_words(text, one) for one in set(side)) for side in (entities, given)])
    return micro_f1(exact) | {"f1_by_words": micro_f1(worded)["f1"]}


def in_words(text, entity):
    return entity.entity, *re.findall(r"\w+", text[entity.start : entity.end])


def micro_f1(pairs):
    right = sum((wanted & given).total() for wanted, given in pairs)
    missed, spurious = (sum(pair[side].total() for pair in pairs) - right for side in (0, 1))
    return {"f1": 2 * right / (2 * right + missed + spurious), "missed": missed, "spurious": spurious}


def restaurants(args):
    test = read_restaurants(args.data, "test")
    for size, part in RESTAURANTS.items():
        extractor, cpu = fit(read_restaurants(args.data, part))
        report(f"RESTAURANTS-8k, {size} examples", **scores(test, predict(extractor, test)), cpu=cpu)


def snips(args):
    train, test = read_snips(args.data, "train"), read_snips(args.data, "test")
    for rows in (random.Random(0).sample(train, 350), train):
        extractor, cpu = fit(rows)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
        report(f"SNIPS, {len(rows)} examples", **scores(test, predict(extractor, test)), cpu=cpu, mb=peak)
    texts = [text for text, _, _ in test[:200]]
    extractor.reader.read_all(texts)
    report("a short message, beyond its reading", ms=median(milliseconds(extractor, text) for text in texts))


def milliseconds(extractor, text):
    start = time.perf_counter()
    extractor.predict([text])
    return 1000 * (time.perf_counter() - start)


def financial_demo(args):
    blocks = yaml.safe_load((args.data / "financial_demo/data/nlu/nlu.yml").read_bytes())["nlu"]
    rows = [annotated(line) for line, _ in demo_examples(blocks)]
    tested, found = [], []
    for fold in range(5):
        extractor, _ = fit([row for place, row in enumerate(rows) if place % 5 != fold])
        tested += rows[fold::5]
        found += predict(extractor, rows[fold::5])
    report(f"financial_demo, 5 folds of {len(rows)}", **scores(tested, found))


if __name__ == "__main__":
    harness.main(__doc__, restaurants, snips, financial_demo)
