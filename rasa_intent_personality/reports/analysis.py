"""`analyze`: stream logs through the models into two tables and a report."""

import csv
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import IO, Any

import jinja2
from tqdm import tqdm

from ..errors import InputError
from ..files.logs import Logs
from ..files.own_output import FILES, REPORT, TURNS, USERS, is_own_output
from ..parallel import spread
from ..storage.bundle import Bundle, checksum
from .labelling import Job, Labelled, in_tasks, label_logs
from .summary import POSITIONS, Summary

_WORTH_WORKERS = 600  # turns; fewer are done before a worker has started


def as_cells(values: Iterable[Any]) -> list[Any]:
    """A spreadsheet would run a text that starts like a formula. An apostrophe in front keeps it text."""
    cells = [value.replace("\0", "") if isinstance(value, str) else value for value in values]  # csv refuses NUL
    return [f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) else cell for cell in cells]


def _columns(names: Iterable[str], *details: str) -> list[str]:
    return [column for name in names for column in (name, *(f"{name}_{detail}" for detail in details))]


def _turn_rows(conversation: Labelled, with_ids: bool) -> Iterator[list[Any]]:
    for number, ((turn, labels), user) in enumerate(zip(conversation.turns, conversation.users), start=1):
        found = [cell for label in labels.values() for cell in (label.name, round(label.confidence, 3))]
        yield [conversation.id, number, turn.speaker, turn.text, *found, *([user] if with_ids else [])]


def _user_rows(conversation: Labelled, traits: int, with_ids: bool) -> Iterator[list[Any]]:
    for writer in conversation.writers:
        profile = writer.profile
        found = [
            cell for t in (profile.traits.values() if profile else []) for cell in (t.level, t.score, t.confidence)
        ]
        row = [writer.conversation, writer.speaker, writer.turns, profile and profile.words]
        yield [*row, *(found or [""] * 3 * traits), *([writer.user, writer.conversations] if with_ids else [])]


def check_out(out: Path) -> None:
    """Refuse a folder in which the results would replace a file that `analyze` did not write."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Give --out a folder.")
    for path in (out / name for name in FILES):
        if os.path.lexists(path) and not is_own_output(path):
            raise InputError(
                f"{path} was not written by analyze, or was edited since. Move it, or choose another --out."
            )


def analyze(logs: Logs, job: Job, out: Path, jobs: int = -1, scheduler: str | None = None) -> Summary:
    """The three files appear in `out` together, once all is done.

    Until then the tables are files without a name, so a run that is killed leaves no text of the users behind.
    """
    bundles = [
        Bundle.open(job.acts, "acts"),
        *([Bundle.open(job.personality, "personality")] if job.personality else []),
    ]
    outputs, traits = list(bundles[0].manifest["labels"]), bundles[1].manifest["labels"] if job.personality else []
    tasks = ((job, "".join(bundle.checksum for bundle in bundles), task) for task in in_tasks(logs, job.privacy))
    turn_ids, user_ids = (["user"], ["user", "conversations"]) if logs.has_users else ([], [])
    summary = Summary()
    out.mkdir(parents=True, exist_ok=True)
    with (
        _nameless_file(out) as turns_file,
        _nameless_file(out) as users_file,
        tqdm(total=logs.turns, unit=" turns", delay=2, disable=None) as progress,  # shown on a terminal only
        closing(spread(label_logs, tasks, jobs if logs.turns > _WORTH_WORKERS else 1, scheduler)) as results,
    ):
        turns, users = csv.writer(turns_file), csv.writer(users_file)
        turns.writerow(["conversation", "turn", "speaker", "text", *_columns(outputs, "confidence"), *turn_ids])
        users.writerow(
            ["conversation", "speaker", "turns", "words", *_columns(traits, "score", "confidence"), *user_ids]
        )
        for conversation in chain.from_iterable(results):
            summary.add(conversation)
            progress.update(len(conversation.turns))
            turns.writerows(map(as_cells, _turn_rows(conversation, logs.has_users)))
            users.writerows(map(as_cells, _user_rows(conversation, len(traits), logs.has_users)))
        _publish({TURNS: turns_file, USERS: users_file}, summary, job, out)
    return summary


def _nameless_file(folder: Path) -> IO[str]:
    return tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace", newline="", dir=folder)


def _publish(tables: dict[str, IO[str]], summary: Summary, job: Job, out: Path) -> None:
    """All three files are whole on disk before any takes the place of an earlier result."""
    with tempfile.TemporaryDirectory(dir=out, prefix=".draft-") as folder:
        draft = Path(folder)
        for name, table in tables.items():
            table.seek(0)
            with (draft / name).open("w", encoding="utf-8-sig", newline="") as file:  # the mark is for Excel
                shutil.copyfileobj(table, file)
        template = jinja2.Template(Path(__file__).with_name(REPORT).read_text("utf-8"), autoescape=True)
        checksums = {name: checksum(draft / name) for name in tables}
        page = template.render(summary=summary, positions=POSITIONS, privacy=job.privacy, tables=checksums)
        (draft / REPORT).write_text(page, "utf-8", "replace")
        check_out(out)
        for name in FILES:
            (draft / name).replace(out / name)
