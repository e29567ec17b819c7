"""Changes to a project's files: shown first, and then written all together or not at all."""

import difflib
import os
import shutil
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import InputError
from .yaml_edit import YamlText


@dataclass
class Plan:
    """The files that `init` has opened or means to make, and what it has to tell the user."""

    notes: list[str] = field(default_factory=list)
    _opened: dict[Path, tuple[str, YamlText]] = field(default_factory=dict)  # each with the text that it started from
    _new: set[Path] = field(default_factory=set)

    def open(self, path: Path) -> YamlText:
        """A file to read or edit. Edits become part of the plan."""
        if path not in self._opened:
            try:
                text = path.read_bytes().decode()
            except UnicodeError:
                raise InputError(f"{path} is not UTF-8, so Rasa cannot read it. Save it as UTF-8.") from None
            self._opened[path] = text, YamlText(text, str(path))
        return self._opened[path][1]

    def create(self, path: Path, text: str) -> YamlText:
        """A file that must not exist yet."""
        if os.path.lexists(path) or not path.parent.is_dir():
            raise InputError(f"The plugin needs a new file, {path}, which cannot be made. Move what is in its way.")
        self._new.add(path)
        self._opened[path] = "", YamlText(text, str(path))
        return self._opened[path][1]

    @property
    def files(self) -> dict[Path, tuple[str, str]]:
        """The text before and after, of each file that changes."""
        return {path: (old, new.text) for path, (old, new) in self._opened.items() if old != new.text}

    def diff(self) -> str:
        """The changes, as a unified diff."""
        return "".join(
            line + "\n"
            for path, (old, new) in self.files.items()
            for line in difflib.unified_diff(old.splitlines(), new.splitlines(), str(path), str(path), lineterm="")
        )

    def write(self) -> None:
        """Every new text is on disk before any file is replaced. If one cannot be, the others are put back."""
        with ExitStack() as folders, ExitStack() as undo:
            drafts = {}
            for path, (_, text) in self.files.items():
                folder = folders.enter_context(tempfile.TemporaryDirectory(dir=path.resolve().parent, prefix=".init-"))
                drafts[path] = Path(folder) / "new"
                drafts[path].write_bytes(text.encode())
            for path, draft in drafts.items():
                self._check_untouched(path)
                target = path.resolve()  # a link stays a link
                if path in self._new:
                    undo.callback(target.unlink, missing_ok=True)
                else:
                    shutil.copymode(target, draft)
                    undo.callback(os.replace, shutil.copy2(target, draft.with_name("old")), target)
                draft.replace(target)
            undo.pop_all()

    def _check_untouched(self, path: Path) -> None:
        if os.path.lexists(path) if path in self._new else path.read_bytes() != self._opened[path][0].encode():
            raise InputError(f"{path} changed while init ran, so nothing was written. Run it again.")
