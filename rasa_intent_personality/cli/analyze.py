"""`intent-personality analyze`"""

from argparse import Namespace
from pathlib import Path

from ..errors import InputError
from ..files.logs import Logs
from ..files.own_output import FILES
from ..reports.analysis import analyze, check_out
from ..reports.labelling import Job
from .common import columns_of, print_json
from .privacy import privacy_of


def run(args: Namespace) -> None:
    files = [args.out / name for name in FILES]
    if clashes := [file for file in files if file.resolve() in {Path(source).resolve() for source in args.input}]:
        raise InputError(f"The results would replace the input {clashes[0]}. Choose another --out.")
    check_out(args.out)
    logs = Logs(args.input, columns_of(args))
    privacy = privacy_of(args, logs, profiles=not args.no_profiles)
    job = Job(args.model, None if args.no_profiles else args.personality_model, args.encoder, privacy)
    summary = analyze(logs, job, args.out, args.jobs, args.scheduler)
    counts = {name: getattr(summary, name) for name in ("conversations", "turns", "users", "profiled")}
    if args.json:
        print_json({**counts, "files": list(map(str, files))})
    else:
        print(", ".join(f"{count:,} {name}" for name, count in counts.items()), *files, sep="\n")
