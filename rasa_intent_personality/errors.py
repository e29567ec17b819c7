"""The one kind of error that the package raises on purpose, and the checks that several parts share."""

import difflib
import importlib.util
import sys
from collections.abc import Iterable


class InputError(ValueError):
    """Something that the user can put right. The message names the cause and the remedy."""


def check_known(names: Iterable[str], known: Iterable[str], what: str) -> None:
    """Refuse a name that is not known, and offer the nearest one that is."""
    choices = sorted(known)
    for name in names:
        if name not in choices:
            nearest = difflib.get_close_matches(str(name), choices, n=1, cutoff=0)
            raise InputError(f"Unknown {what} '{name}'." + "".join(f" Did you mean '{near}'?" for near in nearest))


def require(extra: str, *modules: str) -> None:
    """Say how to install an extra whose modules are missing."""
    for module in modules:
        if importlib.util.find_spec(module) is None:
            too_new = extra == "rasa" and sys.version_info >= (3, 11)
            where = "Rasa 3.6 runs on Python 3.10 at the newest, so make a 3.10 environment. " if too_new else ""
            raise InputError(
                f"{module} is not installed. {where}In a checkout of rasa-intent-personality, "
                f'run: pip install ".[{extra}]"'
            )
