"""The folder in which `train` keeps its checkpoints."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import InputError

_MARK = ".intent-personality"  # in a folder that `train` made, and so may remove
_CHECKPOINT = re.compile(r"[a-z0-9-]+-[0-9a-f]{12,}(\.[a-z-]+)?")  # each is named after a hash of what it is for


@contextmanager
def work_folder(named: str | None, out: Path) -> Iterator[Path]:
    """The folder that the user named, which is kept, or else one beside `out`, which is cleared after a success."""
    work = Path(str(named or f"{out}.work")).expanduser().resolve()
    if work.is_relative_to(out):
        raise InputError(f"The checkpoints cannot be kept inside the model's folder {out}. Choose another --work.")
    if work.exists() and not work.is_dir():
        raise InputError(f"The checkpoints need a folder, and {work} is a file. Choose another with --work.")
    if not named and not work.exists():
        work.mkdir(parents=True)
        (work / _MARK).touch()
    yield work
    if not named and (work / _MARK).exists():
        _clear(work)


def _clear(work: Path) -> None:
    """Whatever the user has put there stays, and then so does the folder."""
    for path in work.iterdir():
        if _CHECKPOINT.fullmatch(path.name) and path.is_dir():
            shutil.rmtree(path)
        elif _CHECKPOINT.fullmatch(path.name):
            path.unlink()
    if list(work.iterdir()) == [work / _MARK]:
        (work / _MARK).unlink()
        work.rmdir()
