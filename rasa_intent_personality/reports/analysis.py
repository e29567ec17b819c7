"""`analyze`: stream logs through the models into two tables and a report."""

import csv
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import jinja2
from tqdm import tqdm

from ..files.logs import Logs
from ..parallel import spread
from ..storage.bundle import Bundle
from .labelling import Job, Labelled, in_tasks, label_logs
from .summary import POSITIONS, Summary

FILES = ("turns.csv", "users.csv", "report.html")
_WORTH_WORKERS = 600  # turns; fewer are done before a worker has started


def as_cells(values: Iterable[Any]) -> list[Any]:
    """A spreadsheet would run a text that starts like a formula. An apostrophe in front keeps it text."""
    cells = [value.replace("\0", "") if isinstance(value, str) else value for value in values]  # csv refuses NUL
    return [f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) else cell for cell in cells]


def _columns(names: Iterable[str], *details: str) -> list[str]:
    return [column for name in names for column in (name, *(f"{name}_{detail}" for detail in details))]


def _turn_rows(conversation: Labelled) -> Iterator[list[Any]]:
    for number, (turn, labels) in enumerate(conversation.turns, start=1):
        found = [cell for label in labels.values() for cell in (label.name, round(label.confidence, 3))]
        yield [conversation.id, number, turn.speaker, turn.text, *found]


def _user_rows(conversation: Labelled, traits: int) -> Iterator[list[Any]]:
    for speaker, count in conversation.speakers().items():
        profile = conversation.profiles.get(speaker)
        found = [
            cell for t in (profile.traits.values() if profile else []) for cell in (t.level, t.score, t.confidence)
        ]
        yield [conversation.id, speaker, count, profile and profile.words, *(found or [""] * 3 * traits)]


def analyze(logs: Logs, job: Job, out: Path, jobs: int = -1, scheduler: str | None = None) -> Summary:
    """The three files appear in `out` together, once all is done."""
    bundles = [
        Bundle.open(job.acts, "acts"),
        *([Bundle.open(job.personality, "personality")] if job.personality else []),
    ]
    outputs, traits = list(bundles[0].manifest["labels"]), bundles[1].manifest["labels"] if job.personality else []
    tasks = ((job, "".join(bundle.checksum for bundle in bundles), task) for task in in_tasks(logs))
    summary = Summary()
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out, prefix=".draft-") as folder:
        draft = Path(folder)
        with (
            (draft / "turns.csv").open("w", encoding="utf-8-sig", errors="replace", newline="") as turns_file,
            (draft / "users.csv").open("w", encoding="utf-8-sig", errors="replace", newline="") as users_file,
            tqdm(total=logs.turns, unit=" turns", delay=2) as progress,
        ):
            turns, users = csv.writer(turns_file), csv.writer(users_file)
            turns.writerow(["conversation", "turn", "speaker", "text", *_columns(outputs, "confidence")])
            users.writerow(["conversation", "speaker", "turns", "words", *_columns(traits, "score", "confidence")])
            for done in spread(label_logs, tasks, jobs if logs.turns > _WORTH_WORKERS else 1, scheduler):
                for conversation in done:
                    summary.add(conversation)
                    progress.update(len(conversation.turns))
                    turns.writerows(map(as_cells, _turn_rows(conversation)))
                    users.writerows(map(as_cells, _user_rows(conversation, len(traits))))
        template = jinja2.Template(Path(__file__).with_name("report.html").read_text("utf-8"), autoescape=True)
        page = template.render(summary=summary, positions=POSITIONS, privacy=job.privacy)
        (draft / "report.html").write_text(page, "utf-8", "replace")
        for name in FILES:
            (draft / name).replace(out / name)
    return summary
