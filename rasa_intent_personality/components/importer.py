"""Reads from stories, rules, forms and responses which intents follow which bot turn."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, ActiveLoop, UserUttered
from rasa.shared.core.training_data.structures import STORY_START, StoryGraph
from rasa.shared.importers.rasa import RasaFileImporter
from rasa.shared.nlu.constants import ENTITIES, INTENT, METADATA
from rasa.shared.nlu.training_data.training_data import TrainingData

from ..conversation.slots import ACT_SLOTS, PERSONALITY_SLOTS, check_types
from ..intents.context import ANY, START
from .base import as_config_error, as_list
from .examples import STORY_CONTEXT
from .slot_writer import declared_types

Follows = Iterator[tuple[str, str, float]]  # action, intent, count
_FORM_WEIGHT = 3.0  # a slot's mapping is as good as this many stories


class StoryContextImporter(RasaFileImporter):
    """Rasa's file importer. NLU components cannot ask for stories, so it hands them over in the examples' metadata."""

    def get_domain(self) -> Domain:
        domain = super().get_domain()
        with as_config_error(type(self).__name__):  # the earliest place that sees the domain
            check_types(declared_types(domain), ACT_SLOTS | PERSONALITY_SLOTS)
        return domain

    def get_nlu_data(self, language: str | None = "en") -> TrainingData:
        data, domain = super().get_nlu_data(language), self.get_domain()
        counts: dict[str, dict[str, float]] = defaultdict(Counter)  # type: ignore[arg-type]
        for action, intent, count in [*_in_stories(self.get_stories(), domain), *_in_forms(domain, data)]:
            counts[intent][action] += count
        for example in data.intent_examples:
            if actions := counts.pop(example.get(INTENT), None):  # on the first example of each intent
                seen = [
                    {"action": action, "text": text, "count": count / len(texts)}
                    for action, count in sorted(actions.items())
                    for texts in [_wordings(domain, action)]
                    for text in texts
                ]
                example.set(METADATA, {**(example.get(METADATA) or {}), STORY_CONTEXT: seen})
        return data


def _wordings(domain: Domain, action: str) -> list[str | None]:
    """The text lets a turn that no story names be matched with one that is worded alike."""
    return [response["text"] for response in domain.responses.get(action, []) if response.get("text")][:3] or [None]


def _questions(domain: Domain, form: str) -> dict[str, str]:
    """The action that asks for each slot of a form, in Rasa's order of preference."""
    questions = {}
    for slot in domain.required_slots_for_form(form):
        names = [f"action_ask_{form}_{slot}", f"utter_ask_{form}_{slot}", f"action_ask_{slot}", f"utter_ask_{slot}"]
        if found := [name for name in names if name in domain.action_names_or_texts]:
            questions[slot] = found[0]
    return questions


def _in_stories(stories: StoryGraph, domain: Domain) -> Follows:
    last_at: dict[str, set[str]] = defaultdict(set)  # the bot's last actions at each checkpoint
    last_at[STORY_START] = {START}
    for step in stories.ordered_steps():
        last = {action for checkpoint in step.start_checkpoints for action in last_at[checkpoint.name]}
        for event in step.events:
            if isinstance(event, ActionExecuted) and event.action_name != "action_listen":
                last = {event.action_name} - {None}  # a rule starts with the action ANY
            elif isinstance(event, ActiveLoop) and event.name and last == {ANY}:  # a rule for inside a form
                last = {event.name}
            elif isinstance(event, UserUttered):
                for action in sorted(last) if event.intent_name else []:
                    # An intent after a form breaks into one of its questions, and the story does not say which.
                    asked = list(_questions(domain, action).values()) if action in domain.form_names else [action]
                    yield from ((question, event.intent_name, 1 / len(asked)) for question in asked)
                last = set()
        for checkpoint in step.end_checkpoints:
            last_at[checkpoint.name] |= last


def _in_forms(domain: Domain, data: TrainingData) -> Follows:
    """A slot's question is answered by the intents that its mappings name, or whose examples hold its entity."""
    holders: dict[str, Counter] = defaultdict(Counter)
    for example in data.intent_examples:
        for entity in {entity["entity"] for entity in example.get(ENTITIES) or []}:
            holders[entity][example.get(INTENT)] += 1
    mappings = {slot.name: slot.mappings for slot in domain.slots}
    for form in domain.form_names:
        for slot, question in _questions(domain, form).items():
            answers: dict[str, float] = {}
            for mapping in mappings.get(slot, []):
                named, barred = (as_list(mapping.get(key)) for key in ("intent", "not_intent"))
                if mapping.get("type") == "from_trigger_intent":
                    continue
                found = holders[mapping.get("entity")]
                shares = {
                    intent: count / max(found.values()) for intent, count in found.items() if intent not in barred
                }
                answers |= dict.fromkeys(named, 1.0) or shares
            yield from ((question, intent, _FORM_WEIGHT * share) for intent, share in answers.items())
