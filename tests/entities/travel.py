"""A small bot's annotated examples, in Rasa's markup. They are model-written."""

import json
import re

from rasa_intent_personality import Entity


def city(name, role):
    return f'[{name}]{{"entity": "city", "role": "{role}"}}'


def order(size, dish, group):
    return f'[{size}]{{"entity": "size", "group": "{group}"}} [{dish}]{{"entity": "dish", "group": "{group}"}}'


NLU = {
    "travel": [
        f"fly from {city('Oslo', 'from')} to {city('Rome', 'to')}",
        f"I need a ticket to {city('Paris', 'to')}",
        f"get me to {city('New York', 'to')} from {city('Lisbon', 'from')}",
        f"we leave from {city('Berlin', 'from')}",
        f"a train from {city('Madrid', 'from')} to {city('Vienna', 'to')} please",
        'are there flights to [NYC]{"entity": "city", "role": "to", "value": "New York"}?',
    ],
    "book": [
        "a table for [2](people) at [7pm](time)",
        "we are [4](people)",
        "book for [6](people) people",
        "there will be [three](people) of us",
        "come at [8](time)",
        "make it [6:30](time)",
        "at [9 am](time) for [5](people) guests",
    ],
    "introduce": [
        "my name is [Anna](name)",
        "I am [Peter](name)",
        "call me [Fatima](name)",
        "this is [John Smith](name) speaking",
        "it is under [Mei](name)",
    ],
    "order": [
        f"a {order('large', 'pizza', 1)} and a {order('small', 'salad', 2)}",
        f"one {order('small', 'burger', 1)} and one {order('medium', 'soup', 2)}",
        f"I want a {order('medium', 'salad', 1)} and a {order('large', 'burger', 2)}",
        f"just a {order('small', 'soup', 1)}",
    ],
    "ask": [
        "do you sell [kayak](gear)s",
        "how much are your [tent](gear)s",
        "can I hire a [paddle](gear)",
        "where is [AB-1234](code)",
        "any news of [XY-9876](code)?",
        "where is gate 12",
        "where is my seat",
        "do you sell anything else",
    ],
    "chat": ["good morning", "see you later", "what can you do?", "I am hungry", "this is great", "I need some help"],
}
LOOKUPS = {"gear": ["kayak", "tent", "paddle", "dry bag", "zorb", "wetsuit", "helmet"]}
REGEXES = {"code": r"\b[A-Z]{2}-\d{4}\b"}


def parsed(line):
    """The text and the entities of a line of markup."""
    entities = []
    while match := re.search(r"\[([^\]]+)\](?:\((\w+)\)|(\{.*?\}))", line):
        label = json.loads(match[3]) if match[3] else {"entity": match[2]}
        label.pop("value", None)
        entities.append(Entity(match.start(), match.start() + len(match[1]), **label))
        line = line[: match.start()] + match[1] + line[match.end() :]
    return line, entities
