"""The model folder: write it whole or not at all, verify it, read it."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError
from .migrations import upgraded

FORMAT = 2
MANIFEST = "manifest.json"
SHIPPED = Path(__file__).parents[1] / "models"


def checksum(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


def _seal(manifest: Mapping[str, Any]) -> str:
    """A checksum of the manifest's content, and through its `files` of the whole bundle."""
    content = {key: value for key, value in manifest.items() if key != "checksum"}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _damaged(folder: Path, how: str) -> InputError:
    return InputError(f"The model in '{folder}' is damaged: {how}. Copy or train it again.")


@dataclass(frozen=True)
class Bundle:
    """A model folder whose files match its manifest."""

    folder: Path
    manifest: dict[str, Any]

    @classmethod
    def open(cls, model: str | Path, kind: str | None = None) -> "Bundle":
        """Open a shipped model by name, or a folder. Write `./chat` for a folder named like a shipped model."""
        shipped = sorted(path.parent.name for path in SHIPPED.glob(f"*/{MANIFEST}"))
        folder = SHIPPED / model if model in shipped else Path(model).expanduser()
        if not (folder / MANIFEST).is_file():
            heads = [name for name in shipped if name != "encoder"]
            raise InputError(f"No model at '{model}'. Give a folder with a {MANIFEST}, or one of: {', '.join(heads)}.")
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            newer = manifest["format"] > FORMAT
        except (ValueError, KeyError, TypeError):
            raise _damaged(folder, f"{MANIFEST} cannot be read") from None
        if newer:
            raise InputError(
                f"The model in '{folder}' has format {manifest['format']}, and this release reads up to {FORMAT}. "
                "Upgrade rasa-intent-personality."
            )
        if manifest.get("checksum") != _seal(manifest):
            raise _damaged(folder, f"{MANIFEST} was altered")
        for name, expected in manifest["files"].items():
            if not (folder / name).is_file() or checksum(folder / name) != expected:
                raise _damaged(folder, f"{name} is missing, cut short or altered")
        if kind not in (None, manifest["kind"]):
            raise InputError(f"'{model}' is a model for {manifest['kind']}. Give one for {kind}.")
        return cls(folder, upgraded(manifest))

    @property
    def checksum(self) -> str:
        return self.manifest["checksum"]

    def copy_to(self, folder: Path) -> None:
        """Copy what serving needs, which leaves the card behind."""
        folder.mkdir(parents=True, exist_ok=True)
        for name in [MANIFEST, *self.manifest["files"]]:
            shutil.copyfile(self.folder / name, folder / name)


def check_replaceable(folder: Path) -> None:
    """Refuse to write a bundle where it would destroy anything but an earlier bundle."""
    if not folder.exists():
        return
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        is_bundle = {"format", "kind", "checksum"} <= manifest.keys()  # other programs write manifests too
        ours = {MANIFEST, "card.md", "card.png", *manifest["files"]} if is_bundle else set()
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        ours = set()
    if folder.is_file() or any(path.name not in ours or path.is_dir() for path in folder.iterdir()):
        raise InputError(f"'{folder}' holds files that are not part of a model. Choose another folder.")


def _is_card(path: Path) -> bool:
    """The card and its plot are for people, who may edit them, so they have no checksum."""
    return path.name in ("card.md", "card.png")


@contextmanager
def write_bundle(folder: Path, kind: str, manifest: Mapping[str, Any]) -> Iterator[Path]:
    """Yield an empty folder for the model's files. It takes the place of `folder` only once it is complete."""
    folder = folder.expanduser().resolve()
    check_replaceable(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}-") as scratch:
        draft = Path(scratch) / "new"
        draft.mkdir()
        yield draft
        files = {path.name: checksum(path) for path in sorted(draft.iterdir()) if not _is_card(path)}
        whole = json.loads(json.dumps({"format": FORMAT, "kind": kind, **manifest, "files": files}))
        (draft / MANIFEST).write_text(json.dumps({**whole, "checksum": _seal(whole)}, indent=1) + "\n")
        if folder.exists():
            folder.rename(Path(scratch) / "old")
        draft.rename(folder)
