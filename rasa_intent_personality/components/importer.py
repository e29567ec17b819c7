"""Reads from stories, rules, forms and responses which intents and entities follow which bot turn."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, ActiveLoop, SlotSet, UserUttered
from rasa.shared.core.training_data.structures import STORY_START, StoryGraph
from rasa.shared.importers.rasa import RasaFileImporter
from rasa.shared.nlu.constants import ENTITIES, INTENT
from rasa.shared.nlu.training_data.training_data import TrainingData

from ..conversation.events import REQUESTED_SLOT
from ..conversation.rules import as_names
from ..dialogue import BOT, Turn
from ..entities.entity import Kind, Question
from ..intents.context import ANY, START, Transition
from .examples import kind_of
from .story_context import StoryContext

Follows = Iterator[tuple[str, str, float]]  # action, intent, count
Answer = tuple[list[str], UserUttered]  # the actions of which one came last, and the user's step after it
_FORM_WEIGHT = 3.0  # a slot's mapping is as good as this many stories


class StoryContextImporter(RasaFileImporter):
    """Rasa's file importer. NLU components cannot ask for stories, so it hands them over with the examples."""

    def get_nlu_data(self, language: str | None = "en") -> TrainingData:
        data = super().get_nlu_data(language)
        # Rasa adds the responses in data/ to the domain only after an importer has read both.
        domain = self.get_domain().merge(Domain.from_dict({"responses": data.responses}))
        answers = list(_in_stories(self.get_stories(), domain))
        counts: dict[tuple[str, str], float] = defaultdict(float)
        for action, intent, count in [*_intents_in(answers), *_in_forms(domain, data)]:
            counts[intent, action] += count
        transitions = []
        for (intent, action), count in sorted(counts.items()):
            texts = _wordings(domain, action)
            transitions += [Transition((Turn(BOT, text, action),), intent, count / len(texts)) for text in texts]
        StoryContext(transitions, _entity_questions(answers, domain)).attach_to(data)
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


def _last_said(action: str, requested: str | None, domain: Domain) -> list[str]:
    """A form's last word is the question for the requested slot or, where a story names none, any of its questions."""
    if action not in domain.form_names:
        return [action]
    questions = _questions(domain, action)
    return [questions[requested]] if requested in questions else list(questions.values())


def _in_stories(stories: StoryGraph, domain: Domain) -> Iterator[Answer]:
    last_at: dict[str, set[str]] = defaultdict(set)  # the bot's last actions at each checkpoint
    last_at[STORY_START] = {START}
    for step in stories.ordered_steps():
        last = {action for checkpoint in step.start_checkpoints for action in last_at[checkpoint.name]}
        form = requested = None
        for event in step.events:
            if isinstance(event, ActiveLoop):
                form = event.name if event.name in domain.form_names else None
            elif isinstance(event, SlotSet) and event.key == REQUESTED_SLOT:
                requested = event.value
            elif isinstance(event, ActionExecuted) and event.action_name == ANY:  # it follows a rule's conditions
                last = {form or ANY}
            elif isinstance(event, ActionExecuted) and event.action_name != "action_listen":
                last = {event.action_name} - {None}
            elif isinstance(event, UserUttered):
                yield from ((_last_said(action, requested, domain), event) for action in sorted(last))
                last, requested = set(), None
        for checkpoint in step.end_checkpoints:
            last_at[checkpoint.name] |= last


def _intents_in(answers: Iterable[Answer]) -> Follows:
    for actions, step in answers:
        yield from ((action, step.intent_name, 1 / len(actions)) for action in actions if step.intent_name)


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
                named, barred = (as_names(mapping.get(key)) for key in ("intent", "not_intent"))
                if mapping.get("type") == "from_trigger_intent":
                    continue
                found = holders[mapping.get("entity")]
                shares = {
                    intent: count / max(found.values()) for intent, count in found.items() if intent not in barred
                }
                answers |= dict.fromkeys(named, 1.0) or shares
            yield from ((question, intent, _FORM_WEIGHT * share) for intent, share in answers.items())


def _entity_questions(answers: Iterable[Answer], domain: Domain) -> list[Question]:
    """What each action asks for. Where a slot's mappings say so, the stories are not needed."""
    mapped = _kinds_in_slots(domain)
    counts = Counter(mapped.items())
    for actions, step in answers:
        if len(actions) == 1 and actions[0] not in (*mapped, ANY, START):
            counts[actions[0], tuple(map(kind_of, step.entities))] += 1
    questions = []
    for (action, kinds), count in sorted(counts.items(), key=repr):
        texts = _wordings(domain, action)
        questions += [Question(Turn(BOT, text, action), kinds, count / len(texts)) for text in texts]
    return questions


def _kinds_in_slots(domain: Domain) -> dict[str, tuple[Kind, ...]]:
    """The entities that fill each slot, under every name by which the question for it may be known.

    A form may request a slot that the domain does not list for it, so every slot counts.
    """
    asked = {}
    for slot in domain.slots:
        mappings = [mapping for mapping in slot.mappings if mapping.get("type") == "from_entity"]
        for form in [None, *domain.form_names]:
            kinds = tuple(kind_of(mapping) for mapping in mappings if not form or _applies(mapping, form, slot.name))
            if kinds and (not form or slot.name in domain.required_slots_for_form(form)):
                name = f"{form}_{slot.name}" if form else slot.name
                asked[f"action_ask_{name}"] = kinds
                if f"utter_ask_{name}" in domain.responses:
                    asked[f"utter_ask_{name}"] = kinds
    return asked


def _applies(mapping: Mapping[str, Any], form: str, slot: str) -> bool:
    """Whether a mapping's conditions hold while the form asks for the slot."""
    conditions = mapping.get("conditions") or [{"active_loop": form}]
    return any(one.get("active_loop") == form and one.get(REQUESTED_SLOT) in (None, slot) for one in conditions)
