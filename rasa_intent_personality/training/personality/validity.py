"""What held-out scores say about a personality model: its norms, its confidence, and how both depend on length."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ...personality.profiler import ENTER
from .crossval import LENGTHS, correlations
from .data import PeopleData

_ENOUGH = 60  # people who wrote at least a length, for a figure at that length


@dataclass(frozen=True)
class Validity:
    data: PeopleData
    scores: np.ndarray  # the served score: [LENGTHS and then the whole text, people, traits], held out

    def lengths(self, corpus: str) -> list[tuple[int, int, np.ndarray]]:
        """(place, words, the people who wrote as many). A small corpus has only its shortest length, with everyone."""
        members = self.data.corpus == self.data.names.index(corpus)
        found = [(place, words, members & (self.data.words >= words)) for place, words in enumerate(LENGTHS)]
        return [entry for entry in found if entry[2].sum() >= _ENOUGH] or [(-1, LENGTHS[0], members)]

    def by_length(self, corpus: str, figures: list[np.ndarray]) -> dict[str, Any]:
        values = dict(zip(self.data.traits, np.round(np.array(figures, dtype=float), 5).T.tolist()))
        return {"words": [words for _, words, _ in self.lengths(corpus)], "values": values}

    def spread(self, corpus: str) -> dict[str, Any]:
        """Held out, because a model's scores for the people that it was fitted on lie further apart."""
        return self.by_length(
            corpus, [self.scores[at, who].std(axis=0).clip(1e-4) for at, _, who in self.lengths(corpus)]
        )

    def correlation(self, corpus: str) -> dict[str, Any]:
        figures = [correlations(self.scores[at, who], self.data.labels[who]) for at, _, who in self.lengths(corpus)]
        return self.by_length(corpus, figures)

    def agreement(self, corpus: str) -> dict[str, Any]:
        """How often a score in an outer quarter was on the same side of the median as the person's label."""
        figures = []
        for place, _, who in self.lengths(corpus):
            scores, labels = self.scores[place, who], self.data.labels[who]
            binary = self.data.binary[self.data.names.index(corpus)]
            side = np.sign(labels - (0.5 if binary else np.median(labels, axis=0)))
            low, high = np.quantile(scores, [0.5 - ENTER, 0.5 + ENTER], axis=0)
            call = (scores >= high).astype(int) - (scores <= low)
            figures.append(((call * side > 0).sum(axis=0)) / np.maximum((call * side != 0).sum(axis=0), 1))
        return self.by_length(corpus, figures)

    def plot(self, path: Path) -> None:
        from matplotlib.figure import Figure

        figure = Figure(figsize=(6, 3.4), layout="tight")
        axes = figure.subplots()
        for corpus in self.data.names:
            found = self.correlation(corpus)
            axes.plot(found["words"], np.mean(list(found["values"].values()), axis=0), marker="o", label=corpus)
        axes.set(xscale="log", xlabel="words read", ylabel="correlation with labels,\nmean of the traits")
        axes.set_xticks(LENGTHS, [str(words) for words in LENGTHS])
        axes.set_ylim(bottom=min(0, axes.get_ylim()[0]))
        axes.minorticks_off()
        axes.legend(frameon=False)
        figure.savefig(path, dpi=100)
