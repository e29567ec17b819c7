"""Put the plugin's components in place of those that need TensorFlow, and remove what only those used."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from .config import OURS, names, rasa_defaults
from .yaml_edit import YamlText

INTENTS, ENTITIES, RESPONSES = "ContextualIntentClassifier", "ContextualEntityExtractor", "ContextualResponseSelector"
_MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_CLASSIFIERS = ("DIETClassifier", "SklearnIntentClassifier", "MitieIntentClassifier", "KeywordIntentClassifier",
                "LogisticRegressionClassifier")  # fmt: skip
_FEATURIZERS = ("RegexFeaturizer", "LexicalSyntacticFeaturizer", "CountVectorsFeaturizer", "LanguageModelFeaturizer",
                "SpacyFeaturizer", "ConveRTFeaturizer", "MitieFeaturizer")  # fmt: skip
_OTHER_EXTRACTORS = ("DucklingEntityExtractor", "SpacyEntityExtractor", "MitieEntityExtractor", "RegexEntityExtractor")
_READ_NO_FEATURES = (*_FEATURIZERS, *_OTHER_EXTRACTORS, "WhitespaceTokenizer", "JiebaTokenizer", "SpacyTokenizer",
                     "MitieTokenizer", "SpacyNLP", "MitieNLP", "EntitySynonymMapper", "FallbackClassifier")  # fmt: skip


def take_over_nlu(config: YamlText, english: bool, is_end_to_end: bool) -> list[str]:
    """Edit the pipeline. Returns a note for each thing that is kept though one might expect it to go."""
    if not config.get("pipeline"):
        config.insert("pipeline", rasa_defaults("pipeline"))
    before, encoder = config.text, {} if english else {"encoder": _MULTILINGUAL}
    had_entities = ENTITIES in names(config, "pipeline")
    for place, entry in reversed(list(enumerate(config.get("pipeline")))):
        if (successors := _successors(entry, names(config, "pipeline"))) is not None:
            config.insert("pipeline", [successor | encoder for successor in successors], place + 1)
            config.remove("pipeline", place)
    if not had_entities and ENTITIES in names(config, "pipeline"):
        _move_after_other_extractors(config)
    if INTENTS not in names(config, "pipeline"):
        readers = (place for place, name in enumerate(names(config, "pipeline")) if name == "FallbackClassifier")
        config.insert("pipeline", [{"name": OURS + INTENTS} | encoder], next(readers, None))
    return list(_tidy_up(config, is_end_to_end)) if config.text != before else []


def _rasas_name(entry: dict[str, Any]) -> str | None:
    """None for a component of the bot's own, even one that is called like Rasa's."""
    module, _, name = str(entry["name"]).rpartition(".")
    return name if not module or module.startswith("rasa.") else None


def _successors(entry: dict[str, Any], present: list[str]) -> list[dict[str, Any]] | None:
    """The entries that take this one's place, less any that the pipeline has already. None if it stays."""
    name = _rasas_name(entry)
    if name == "ResponseSelector":
        return [{"name": OURS + RESPONSES} | {key: entry[key] for key in ["retrieval_intent"] if entry.get(key)}]
    if name not in _CLASSIFIERS:
        return None
    jobs = [INTENTS] if entry.get("intent_classification", True) else []
    jobs += [ENTITIES] if name == "DIETClassifier" and entry.get("entity_recognition", True) else []
    return [{"name": OURS + job} for job in jobs if job not in present]


def _move_after_other_extractors(config: YamlText) -> None:
    """Ours leaves out the spans that earlier extractors found. It stays before the synonyms, which apply to it too."""
    found = names(config, "pipeline")
    place = found.index(ENTITIES)
    later = takewhile(lambda other: found[other] != "EntitySynonymMapper", range(place + 1, len(found)))
    if extractors := [other for other in later if found[other].endswith("EntityExtractor")]:
        config.insert("pipeline", [config.get("pipeline")[place]], extractors[-1] + 1)
        config.remove("pipeline", place)


def _tidy_up(config: YamlText, is_end_to_end: bool) -> Iterator[str]:
    """Remove the featurizers, unless something may still read their features."""
    entries = config.get("pipeline")
    featurizers = [place for place, entry in enumerate(entries) if _rasas_name(entry) in _FEATURIZERS]
    readers = [e["name"] for e in entries if _rasas_name(e) not in _READ_NO_FEATURES and not e["name"].startswith(OURS)]
    if kept := [entry["name"] for entry in entries if _rasas_name(entry) in _OTHER_EXTRACTORS]:
        yield f"Kept, as they find entities in a way of their own: {', '.join(kept)}."
    if readers:
        yield f"Kept, as init replaces only DIET, intent classifiers and ResponseSelector: {', '.join(readers)}."
    if featurizers and (readers or is_end_to_end):
        yield f"The featurizers are kept, as {readers[0] if readers else 'the end-to-end stories'} may use them."
        return
    for place in reversed(featurizers):
        config.remove("pipeline", place)
