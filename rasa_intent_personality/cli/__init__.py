"""The `intent-personality` command."""

import importlib
import io
import os
import sys
from collections.abc import Sequence

from ..errors import InputError
from .arguments import parser


def main(argv: Sequence[str] | None = None) -> int:
    args = parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console that lacks a letter must not fail the command
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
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
    return 0
