"""The model card that goes into every bundle."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from .encoder.fit import EncoderSchedule
from .loop import Schedule


@dataclass(frozen=True)
class About:
    """What only the person who trains a model knows: what it is for, and the terms of each source."""

    summary: str = "A model trained with `intent-personality train`."
    sources: Mapping[str, str] = field(default_factory=dict)
    limits: Sequence[str] = ()
    licence: str | None = None  # of the weights, in one line
    commit: str | None = None  # of the code that trains it
    earlier_stage: Mapping[str, Any] | None = None  # the manifest of a model that the same script trained first

    def provenance(self, schedule: Schedule | EncoderSchedule) -> dict[str, Any]:
        """The part of a manifest that says how the model came about, and on what terms it may be used."""
        made = {"commit": self.commit, "seed": schedule.seed, "schedule": asdict(schedule)}
        if self.earlier_stage:
            made["earlier_stage"] = {key: self.earlier_stage[key] for key in made}
        return {"sources": dict(self.sources), "licence": self.licence, **made}


def table(head: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    def line(cells: Sequence[Any]) -> str:
        shown = (f"{cell:.3f}" if isinstance(cell, float) else str(cell).replace("|", "\\|") for cell in cells)
        return "| " + " | ".join(shown) + " |"

    return "\n".join([line(head), "|" + "---|" * len(head), *map(line, rows)])


def label_scores(metrics: Mapping[str, Mapping[str, Any]]) -> str:
    """`metrics[set][output]`, as `score_labels` gives them: a summary, then the labels of each set.

    A score that holds only `rows` and a `share` of them goes into a table of its own.
    """
    flat = [(name, output, score) for name, outputs in metrics.items() for output, score in outputs.items()]
    keys = ("rows", "accuracy", "macro_f1", "ece")
    summary = [[name, output, *map(score.get, keys)] for name, output, score in flat if "share" not in score]
    parts = [table(["set", "output", "rows", "accuracy", "macro-F1", "ECE"], summary)]
    if shares := [[name, score["rows"], score["share"]] for name, _, score in flat if "share" in score]:
        parts.append(table(["check", "rows", "share"], shares))
    for name, output, score in flat:
        if score.get("labels"):
            rows = ([label, *values.values()] for label, values in score["labels"].items())
            parts.append(f"### {name}: {output}\n\n" + table(["label", "rows", "precision", "recall", "F1"], rows))
        if "mean_recall" in score:
            parts.append(f"Mean recall: {score['mean_recall']:.3f}.")
    return "\n\n".join(parts)


def card(name: str, about: About, sections: Mapping[str, str]) -> str:
    parts = [f"# {name}", about.summary]
    if about.licence:
        parts.append(f"Licence: {about.licence}")
    if about.limits:
        parts += ["## Limits", "\n".join(f"- {limit}" for limit in about.limits)]
    if about.sources:
        parts += ["## Sources", table(["source", "terms"], about.sources.items())]
    for title, text in sections.items():
        parts += [f"## {title}", text]
    return "\n\n".join(parts) + "\n"
