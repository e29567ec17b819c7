"""`init`: the changes that add the plugin to a Rasa project."""

from pathlib import Path

from ..errors import InputError
from . import consent
from .config import OURS, add_importer, check_config, names
from .domain import NEW_FILE, DomainFiles, act_slots, personality_slots, slot
from .pipeline import take_over_nlu
from .plan import Plan
from .training_data import has_end_to_end_stories
from .yaml_edit import YamlText


def plan_install(config_path: Path, domain_path: Path, data: Path, personality: bool) -> Plan:
    """Work out the changes, and write nothing. `personality` adds profiling, under consent."""
    for path, flag in ((config_path, "--config"), (domain_path, "--domain"), (data, "--data")):
        if not path.exists():
            raise InputError(f"There is no '{path}'. Run this in a Rasa project, or give {flag}.")
    plan = Plan()
    config, domain = plan.open(config_path), DomainFiles(domain_path, plan)
    check_config(config)
    english = str(config.get("language") or "en").lower().startswith("en")
    if personality and not english:
        raise InputError("The personality model reads English only. Leave out --personality.")

    had = names(config, "pipeline")
    plan.notes += take_over_nlu(config, english, has_end_to_end_stories(data))
    if not english:
        plan.notes.append("The bot is not English: it gets a multilingual encoder, and no dialogue acts.")
    elif "DialogueActClassifier" not in had:
        config.insert("pipeline", [{"name": OURS + "DialogueActClassifier"}])
        domain.add_slots(act_slots())
    if not add_importer(config):
        plan.notes.append("Your importer is kept, as a second one would load the data twice. Stories give no context.")
    if personality and "PersonalityTracker" not in had:
        _add_personality(plan, config, domain, data)
    return plan


def _add_personality(plan: Plan, config: YamlText, domain: DomainFiles, data: Path) -> None:
    config.insert("pipeline", [{"name": OURS + "PersonalityTracker", **consent.TRACKER_OPTIONS}])
    _add_consent_slot(domain)
    domain.add_slots(personality_slots())
    domain.add("intents", consent.INTENTS)
    domain.add("responses", consent.RESPONSES)
    plan.create(data / NEW_FILE, consent.examples_and_rules())
    plan.notes.append("Nobody is profiled before they agree. Ask them with utter_offer_personality.")


def _add_consent_slot(domain: DomainFiles) -> None:
    """One that the bot has declared, and that starts out unset or false, keeps its mappings beside ours."""
    declared = domain.declared_slot(consent.CONSENT)
    if declared and declared.get("type") == "bool" and not declared.get("initial_value"):
        own = [mapping for mapping in declared["mappings"] if mapping not in consent.MAPPINGS]
        domain.set_mappings(consent.CONSENT, [*own, *consent.MAPPINGS])
    else:
        domain.add("slots", {consent.CONSENT: slot("bool", mappings=consent.MAPPINGS)})
