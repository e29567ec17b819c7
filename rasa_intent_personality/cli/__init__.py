"""The `intent-personality` command."""

import importlib
import io
import logging
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import FrameType

from ..errors import InputError
from .arguments import parser


class _Terminated(BaseException):
    """A signal asked the process to end. As an exception, it lets every draft be removed on the way out."""


def _terminate(number: int, frame: FrameType | None) -> None:
    warnings.simplefilter("ignore")  # joblib warns of each task that it gives up
    raise _Terminated(number)


@contextmanager
def _ending_tidily() -> Iterator[None]:
    """Handle the signals that would end the process at once. One that is ignored, as under `nohup`, stays so."""
    names = ("SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ()
    fatal = [one for one in signal.Signals if one.name in names and signal.getsignal(one) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, _terminate)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def _showing_notes() -> Iterator[None]:
    """Print what the readers have to say, such as which files they skipped."""
    readers, handler = logging.getLogger("rasa_intent_personality.files"), logging.StreamHandler()
    handler.setFormatter(logging.Formatter("intent-personality: %(message)s"))
    readers.addHandler(handler)
    try:
        yield
    finally:
        readers.removeHandler(handler)


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    args = parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console that lacks a letter must not fail the command
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with _ending_tidily(), _showing_notes():
            # Each command is imported only now, so that --help waits for no library.
            importlib.import_module(f".{args.command}", __name__).run(args)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        print(f"intent-personality: {' '.join(str(error).split())}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("intent-personality: interrupted.", file=sys.stderr)
        return 130
    except _Terminated as stop:
        print(f"intent-personality: stopped by {signal.Signals(stop.args[0]).name}.", file=sys.stderr)
        return 128 + stop.args[0]
    return 0
