"""Train a personality model, measure it by cross-validation, and write its bundle."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from ...dialogue import Person
from ...reading.reader import Reader
from ...storage.bundle import Bundle, check_replaceable, write_bundle
from ..cards import About, card, table
from ..loop import Schedule, fingerprint
from .crossval import LENGTHS, Folds, HeldOut, cross_validate, summarize, with_interval
from .data import PeopleData, Start
from .export import base_from, export_personality
from .fit import fit_personality
from .han import HanConfig
from .validity import Validity

RULED_OUT = (
    "A profile says how a person's writing comes across. It is a weak guess, not a measure of who they are.",
    "Never use it for decisions on hiring, credit, education or health, or any other that affects people's rights.",
    "Tell people that they are profiled, ask first, and let them be forgotten.",
)


def train_personality(
    corpora: Mapping[str, Sequence[Person]],
    start: Start,
    out: Path,
    work: Path,
    config: HanConfig,
    schedule: Schedule,
    folds: Folds,
    about: About,
    base: Bundle | None = None,
) -> Bundle:
    """Scores are percentiles among the people of the last corpus. Confidence is agreement with the first's labels."""
    check_replaceable(out)
    data = PeopleData(corpora, start, config, work)
    inherited = base_from(base, data.traits) if base else None
    held = cross_validate(data, start, config, schedule, folds, work, inherited)
    checkpoint = work / f"personality-{fingerprint(data, start, config, schedule, inherited)}.pt"
    model = fit_personality(data, np.arange(len(data.labels)), start, config, schedule, checkpoint, inherited)

    validity, judges, peers = Validity(data, held.scores.mean(axis=2)), data.names[0], data.names[-1]
    means = [
        model.predict(data, [data.blocks(row, (*LENGTHS, None)[place]) for row in np.flatnonzero(who)]).mean(
            axis=(0, 1)
        )
        for place, _, who in validity.lengths(peers)
    ]
    metrics = {name: _metrics(data, held, validity, name) for name in data.names}
    lexicon = config.lexicon and Path(config.lexicon).name
    manifest = {
        "labels": data.traits,
        "settings": {**asdict(config), "lexicon": lexicon, "own_language_only": start.own_language_only},
        "encoder": Reader.load(config.encoder).reference,
        "columns": data.column_means,
        "mean": validity.by_length(peers, means),
        "spread": validity.spread(peers),
        "confidence": validity.agreement(judges),
        "metrics": metrics,
        **about.provenance(schedule),
    }
    with write_bundle(out, "personality", manifest) as draft:
        export_personality(model, data, start, config, draft)
        validity.plot(draft / "card.png")
        about = replace(about, limits=[*RULED_OUT, *about.limits])
        (draft / "card.md").write_text(card(out.name, about, _sections(metrics, folds, judges)), "utf-8")
    return Bundle.open(out)


def _metrics(data: PeopleData, held: HeldOut, validity: Validity, corpus: str) -> dict[str, Any]:
    number = data.names.index(corpus)
    who, binary = data.corpus == number, data.binary[number]
    labels, served = data.labels[who], validity.scores[-1, who]
    scores = {
        "the corpus' own output": summarize(held.labels[who], labels, binary),
        "the served score": summarize(0.5 + served - np.median(served, axis=0), labels, binary),
    }
    scores["the served score"].pop("rmse", None)  # it is not on the labels' scale
    return {"people": int(who.sum()), "scores": scores, "agreement": validity.agreement(corpus)}


def _sections(metrics: Mapping[str, Any], folds: Folds, judges: str) -> dict[str, str]:
    scores = [
        [corpus, found["people"], output, measure, with_interval(figures)]
        for corpus, found in metrics.items()
        for output, measures in found["scores"].items()
        for measure, figures in measures.items()
    ]
    agreement = [
        [corpus, words, *(values[place] for values in found["agreement"]["values"].values())]
        for corpus, found in metrics.items()
        for place, words in enumerate(found["agreement"]["words"])
    ]
    return {
        "Scores": f"Means over the traits by {folds.count}-fold cross-validation, split by person, with 95% intervals. "
        "The network has an output for each corpus, and serves their mean, whose accuracy is for a median split.\n\n"
        + table(["corpus", "people", "output", "measure", "held out"], scores),
        "Validity and length": "![Correlation of the served score with held-out labels, by words read](card.png)",
        "How often a low or high call is right": "The share of held-out scores in the outer quarters that lie on the "
        f"same side of the median as the label. Chance is 0.5. A profile's `confidence` is the figure for {judges}.\n\n"
        + table(["corpus", "words", *metrics[judges]["agreement"]["values"]], agreement),
    }
