"""Edits to a project's domain, which is one file or a folder of them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..conversation.slots import ACT_SLOTS, PERSONALITY_SLOTS, PROFILE_SLOT, level_slot, score_slot
from ..errors import InputError
from ..files.rasa_files import domain_files
from ..personality.traits import LEVELS, TRAITS
from ..storage.bundle import Bundle
from .plan import Plan
from .yaml_edit import YamlText

NEW_FILE = "intent_personality.yml"


def slot(kind: str, **settings: Any) -> dict[str, Any]:
    """The declaration of a slot that a component writes."""
    return {"type": kind, "influence_conversation": False, "mappings": [{"type": "custom"}]} | settings


def act_slots() -> dict[str, Any]:
    """The slots that DialogueActClassifier writes."""
    labels = Bundle.open("chat").manifest["labels"]
    return {output: slot("categorical", values=names) for output, names in labels.items()}


def personality_slots() -> dict[str, Any]:
    """The slots that PersonalityTracker writes."""
    return {
        **{level_slot(trait): slot("categorical", values=list(LEVELS)) for trait in TRAITS},
        **{score_slot(trait): slot("float") for trait in TRAITS},
        PROFILE_SLOT: slot("any"),
    }


class DomainFiles:
    """The domain, opened for editing. What is added to a folder goes into a file of the plugin's own."""

    def __init__(self, path: Path, plan: Plan) -> None:
        self._path, self._plan = path, plan
        self._files = {file: plan.open(file) for file in domain_files(path)}
        for file in self._files.values():
            _check_format(file)
            if str(file.get("version")).startswith("2"):  # Rasa 3 warns, and reads it
                plan.notes.append(f"{file.name} names the format of Rasa 2. `rasa data migrate` brings it up to date.")

    def declared_slot(self, name: str) -> dict[str, Any] | None:
        """The slot's declaration, if it has one."""
        file = self._file_with("slots", name)
        return file.get("slots")[name] if file else None

    def add(self, key: str, addition: list[str] | dict[str, Any]) -> None:
        """Add intents, responses or slots whose names the bot does not use."""
        for name in addition:
            if file := self._file_with(key, name):
                raise InputError(
                    f"{file.name} already has '{name}' under {key}, a name that the plugin uses. Rename yours."
                )
        if addition:
            self._file_for_additions().insert(key, addition)

    def add_slots(self, slots: Mapping[str, dict[str, Any]]) -> None:
        """Declare the components' slots. One that is already declared for the plugin stays as it is."""
        self.add(
            "slots", {name: new for name, new in slots.items() if not _is_ours(name, self.declared_slot(name), new)}
        )

    def set_mappings(self, name: str, mappings: list[dict[str, Any]]) -> None:
        """Replace the mappings of a declared slot, in whichever file declares it."""
        file = self._file_with("slots", name)
        if not file:
            raise InputError(f"{self._path} has no slot '{name}'.")
        file.set_option("slots", name, "mappings", mappings)

    def _file_with(self, key: str, name: str) -> YamlText | None:
        for file in self._files.values():
            if name in [next(iter(entry)) if isinstance(entry, dict) else entry for entry in file.get(key) or []]:
                return file
        return None

    def _file_for_additions(self) -> YamlText:
        path = self._path / NEW_FILE if self._path.is_dir() else self._path
        if path not in self._files:
            self._files[path] = self._plan.create(path, 'version: "3.1"\n')
        return self._files[path]


def _is_ours(name: str, declared: dict[str, Any] | None, wanted: dict[str, Any]) -> bool:
    """A slot of the bot's own would be overwritten on every turn. It shows in who fills it, or in what it holds."""
    if not declared:
        return False
    mappings = declared["mappings"]
    is_left_to_us = bool(mappings) and all(mapping == {"type": "custom"} for mapping in mappings)
    fits = declared.get("type") in (ACT_SLOTS | PERSONALITY_SLOTS).get(name, (wanted["type"],))
    return is_left_to_us and fits and set(map(str, declared.get("values") or [])) <= set(wanted.get("values", []))


def _check_format(file: YamlText) -> None:
    """Rasa 3 wants `mappings` on each slot and a list of slots in each form, where Rasa 2 had them the other way."""
    slots, forms = file.get("slots") or {}, file.get("forms") or {}
    if not isinstance(slots, dict) or not all(isinstance(one, dict) for one in slots.values()):
        raise InputError(f"{file.name}: `slots` must give each slot's name, and under it a type and mappings.")
    unmapped = [name for name, one in slots.items() if not isinstance(one.get("mappings"), list)]
    has_old_forms = not isinstance(forms, dict) or any(
        form and (not isinstance(form, dict) or not isinstance(form.get("required_slots"), list))
        for form in forms.values()
    )
    if unmapped or has_old_forms:
        why = f"the slot '{unmapped[0]}' has no mappings" if unmapped else "a form has no list of required_slots"
        raise InputError(f"{file.name} is in the format of Rasa 2 ({why}). Run `rasa data migrate` first.")
