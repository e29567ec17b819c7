"""`init`: the changes that add the plugin to a Rasa project."""

import difflib
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import rasa
import yaml

from ..conversation.slots import PROFILE_SLOT, level_slot, score_slot
from ..errors import InputError
from ..files.rasa_files import ENTITY_MARKUP, load_yaml
from ..personality.traits import LEVELS, TRAITS
from ..storage.bundle import Bundle
from .yaml_edit import YamlText

OURS = "rasa_intent_personality.components."
CONSENT, ALLOW, FORGET = "personality_consent", "allow_personality", "forget_personality"
_NEW_FILE = "intent_personality.yml"
_CLASSIFIERS = ("DIETClassifier", "SklearnIntentClassifier", "MitieIntentClassifier", "KeywordIntentClassifier",
                "LogisticRegressionClassifier")  # fmt: skip
_RESPONSES = {
    "utter_offer_personality": [{
        "text": "May I adapt my replies to the way you write?",
        "buttons": [{"title": "Yes", "payload": f"/{ALLOW}"}, {"title": "No", "payload": f"/{FORGET}"}],
    }],
    "utter_personality_allowed": [{"text": "I'll adapt to the way you write. Say \"stop profiling me\" at any time."}],
    "utter_personality_forgotten": [{"text": "I've forgotten my impression of you, and won't form a new one."}],
}  # fmt: skip


@dataclass
class Plan:
    files: dict[Path, tuple[str, str]] = field(default_factory=dict)  # the text before and after
    notes: list[str] = field(default_factory=list)

    def diff(self) -> str:
        return "".join(
            line + "\n"
            for path, (old, new) in self.files.items()
            for line in difflib.unified_diff(old.splitlines(), new.splitlines(), str(path), str(path), lineterm="")
        )

    def write(self) -> None:
        """Every new text is on disk before any file is replaced."""
        drafts = {path.resolve(): path.resolve().with_name(f".{path.name}.new") for path in self.files}
        try:
            for (path, draft), (_, text) in zip(drafts.items(), self.files.values()):
                draft.write_bytes(text.encode())
                if path.exists():
                    shutil.copymode(path, draft)
            for path, draft in drafts.items():
                draft.replace(path)
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)


def plan_install(config_path: Path, domain_path: Path, data: Path, personality: bool) -> Plan:
    for path, flag in ((config_path, "--config"), (domain_path, "--domain"), (data, "--data")):
        if not path.exists():
            raise InputError(f"There is no '{path}'. Run this in a Rasa project, or give {flag}.")
    settings = load_yaml(config_path)
    if settings.get("recipe", "default.v1") != "default.v1":
        raise InputError(f"{config_path} uses the recipe {settings['recipe']}. The components need default.v1.")
    if not all(
        isinstance(entry, dict) and "name" in entry
        for key in ("pipeline", "importers")
        for entry in settings.get(key) or []
    ):
        raise InputError(f"{config_path}: each entry of `pipeline` and `importers` needs a name.")
    english = str(settings.get("language") or "en").lower().startswith("en")
    if personality and not english:
        raise InputError("The personality model reads English only. Leave out --personality.")

    plan, config = Plan(), _open(config_path)
    had = _names(config, "pipeline")
    _edit_pipeline(config, any(ENTITY_MARKUP.search(str(load_yaml(p).get("nlu"))) for p in _yaml_files(data)), english)
    _edit_importers(config, plan)
    slots = _act_slots() if english and "DialogueActClassifier" not in had else {}
    additions: dict[str, Any] = {"slots": slots}
    if personality and "PersonalityTracker" not in had:
        config.insert(
            "pipeline", [{"name": OURS + "PersonalityTracker", "consent_slot": CONSENT, "forget_intents": [FORGET]}]
        )
        additions = {"intents": [ALLOW, FORGET], "slots": slots | _personality_slots(), "responses": _RESPONSES}
        target = data / _NEW_FILE
        if not data.is_dir() or target.exists():
            raise InputError(f"The consent examples and rules go into a new file, {target}, which cannot be made.")
        plan.files[target] = ("", Path(__file__).with_name("consent.yml").read_text("utf-8"))
        plan.notes.append("Nobody is profiled before they agree. Ask them with utter_offer_personality.")
    if not english:
        plan.notes.append("The bot is not English: it gets a multilingual encoder, and no dialogue acts.")

    _check_free(domain_path, additions)
    domain_file = domain_path / _NEW_FILE if domain_path.is_dir() else domain_path
    domain = _open(domain_file)
    for key, addition in additions.items():
        domain.insert(key, addition)
    for path, edited in ((config_path, config), (domain_file, domain)):
        if edited.text != _open(path).text:
            plan.files[path] = (path.read_bytes().decode() if path.exists() else "", edited.text)
    return plan


def _open(path: Path) -> YamlText:
    """Rasa reads UTF-8 alone."""
    try:
        return YamlText(path.read_bytes().decode() if path.exists() else 'version: "3.1"\n', str(path))
    except UnicodeError:
        raise InputError(f"{path} is not UTF-8, so Rasa cannot read it. Save it as UTF-8.") from None


def _yaml_files(path: Path) -> list[Path]:
    return [path] if path.is_file() else sorted([*path.rglob("*.yml"), *path.rglob("*.yaml")])


def _names(config: YamlText, key: str) -> list[str]:
    return [str(entry["name"]).split(".")[-1] for entry in config.get(key) or []]


def _edit_pipeline(config: YamlText, has_entities: bool, english: bool) -> None:
    if not config.get("pipeline"):
        defaults = Path(rasa.__file__).parent / "engine/recipes/config_files/default_config.yml"
        config.insert("pipeline", yaml.safe_load(defaults.read_bytes())["pipeline"])
    if "ContextualIntentClassifier" not in _names(config, "pipeline"):
        for place, (name, entry) in reversed(list(enumerate(zip(_names(config, "pipeline"), config.get("pipeline"))))):
            if name == "DIETClassifier" and has_entities and entry.get("entity_recognition", True):
                config.set_option("pipeline", place, "intent_classification", False)
            elif name in _CLASSIFIERS:
                config.remove("pipeline", place)
        ours = {"name": OURS + "ContextualIntentClassifier"}
        multilingual = {} if english else {"encoder": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"}
        later = [
            i
            for i, name in enumerate(_names(config, "pipeline"))
            if name in ("FallbackClassifier", "PersonalityTracker")
        ]
        config.insert("pipeline", [ours | multilingual], min(later, default=None))
    if english and "DialogueActClassifier" not in _names(config, "pipeline"):
        config.insert("pipeline", [{"name": OURS + "DialogueActClassifier"}])


def _edit_importers(config: YamlText, plan: Plan) -> None:
    names = _names(config, "importers")
    if not names:
        config.insert("importers", [{"name": OURS + "StoryContextImporter"}])
    elif "StoryContextImporter" not in names and "RasaFileImporter" in names:
        config.set_option("importers", names.index("RasaFileImporter"), "name", OURS + "StoryContextImporter")
    elif "StoryContextImporter" not in names:
        plan.notes.append("Your importer is kept, as a second one would load the data twice. Stories give no context.")


def _slot(kind: str, **settings: Any) -> dict[str, Any]:
    return {"type": kind, "influence_conversation": False, "mappings": [{"type": "custom"}]} | settings


def _act_slots() -> dict[str, Any]:
    return {
        output: _slot("categorical", values=names) for output, names in Bundle.open("chat").manifest["labels"].items()
    }


def _personality_slots() -> dict[str, Any]:
    answers = [{"type": "from_intent", "intent": intent, "value": intent == ALLOW} for intent in (ALLOW, FORGET)]
    return {
        CONSENT: _slot("bool", mappings=answers),
        **{level_slot(trait): _slot("categorical", values=list(LEVELS)) for trait in TRAITS},
        **{score_slot(trait): _slot("float") for trait in TRAITS},
        PROFILE_SLOT: _slot("any"),
    }


def _check_free(domain: Path, additions: dict[str, Any]) -> None:
    """A slot of the bot's own with one of these names would be overwritten on every turn."""
    for path in _yaml_files(domain):
        content = load_yaml(path)
        for key, addition in additions.items():
            taken = [next(iter(name)) if isinstance(name, dict) else name for name in content.get(key) or []]
            if clashes := [name for name in addition if name in taken]:
                raise InputError(
                    f"{path} already has '{clashes[0]}' under {key}, a name that the plugin uses. Rename yours."
                )
