"""Checks of the plugin's slots against the domain and the stories, made on every `rasa train`.

A component cannot make them while it trains: it may not ask for the domain or the stories, and a cache hit skips it.
So they run with Rasa's own validation of the project.
"""

from collections.abc import Iterable, Mapping
from functools import wraps

from rasa.graph_components.validators.default_recipe_validator import DefaultV1RecipeValidator
from rasa.nlu.classifiers.diet_classifier import DIETClassifier
from rasa.nlu.featurizers.sparse_featurizer.regex_featurizer import RegexFeaturizer
from rasa.nlu.selectors.response_selector import ResponseSelector
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import SlotSet
from rasa.shared.core.training_data.structures import RuleStep, StoryGraph, StoryStep
from rasa.shared.importers.importer import TrainingDataImporter
from rasa.shared.nlu.training_data.training_data import TrainingData

from ..conversation.slots import check_types
from ..errors import InputError
from .base import Component, as_config_error
from .entity_extractor import ContextualEntityExtractor
from .response_selector import ContextualResponseSelector

_STANDS_IN_FOR = {
    ContextualEntityExtractor: (DIETClassifier, RegexFeaturizer),
    ContextualResponseSelector: (ResponseSelector,),
}
_validate = DefaultV1RecipeValidator.validate
_warn_of_unused_data = DefaultV1RecipeValidator._warn_if_some_training_data_is_unused


@wraps(_validate)
def validate(validator: DefaultV1RecipeValidator, importer: TrainingDataImporter) -> TrainingDataImporter:
    importer = _validate(validator, importer)
    for node in validator._graph_schema.nodes.values():
        if issubclass(node.uses, Component) and node.fn == "train" and not importer.get_domain().is_empty():
            with as_config_error(node.uses.__name__):
                _check(node.uses, node.config, importer.get_domain(), importer.get_stories())
    return importer


def _check(component: type[Component], config: Mapping, domain: Domain, stories: StoryGraph) -> None:
    options = component.checked(dict(config))
    written = component.slot_types(options)
    check_types({slot.name: slot.type_name for slot in domain.slots}, written)
    component.check_domain(options, domain)
    if all(isinstance(step, RuleStep) for step in stories.story_steps):
        return  # a rule ignores the slots that it does not name
    named = _slots_named(stories.story_steps)
    unnamed = [s.name for s in domain.slots if s.name in written and s.influence_conversation and s.name not in named]
    if unnamed:
        raise InputError(
            f"No story or rule names the slot '{unnamed[0]}', so the stories would stop matching once it is filled. "
            f"In the domain, set `influence_conversation: false` on: {', '.join(unnamed)}."
        )


def _slots_named(steps: Iterable[StoryStep]) -> set[str]:
    return {event.key for step in steps for event in step.events if isinstance(event, SlotSet)}


@wraps(_warn_of_unused_data)
def warn_of_unused_data(validator: DefaultV1RecipeValidator, training_data: TrainingData) -> None:
    """Rasa knows its own components alone, and would call the entities, tables, regexes and responses unused."""
    present = validator._component_types
    validator._component_types = present.union(*(_STANDS_IN_FOR.get(component, ()) for component in present))
    _warn_of_unused_data(validator, training_data)
    validator._component_types = present


DefaultV1RecipeValidator.validate = validate
DefaultV1RecipeValidator._warn_if_some_training_data_is_unused = warn_of_unused_data
