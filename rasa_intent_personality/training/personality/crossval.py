"""Cross-validation of personality models: folds run in parallel, are saved as they finish, and resume."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import RidgeCV
from tqdm import tqdm

from ...parallel import spread
from ..loop import Schedule, fingerprint
from .data import PeopleData, Start
from .fit import Base, fit_personality
from .han import HanConfig

LENGTHS = (25, 50, 100, 200, 400)  # words that each held-out text is also cut to


@dataclass(frozen=True)
class Folds:
    count: int = 10
    jobs: int = -1
    scheduler: str | None = None

    def of(self, data: PeopleData) -> np.ndarray:
        """Each person's fold. It depends on their corpus' size alone, so all variants and baselines share it."""
        return np.concatenate(
            [np.random.default_rng(0).permutation(size) % self.count for size in np.bincount(data.corpus)]
        )


@dataclass(frozen=True)
class HeldOut:
    """What models that never saw a person make of them."""

    labels: np.ndarray  # [people, traits], on the scale of the person's own corpus
    direct: np.ndarray  # the same from the direct path alone, if there is one
    scores: np.ndarray  # [LENGTHS and then the whole text, people, corpora, traits]


def cross_validate(
    data: PeopleData,
    start: Start,
    config: HanConfig,
    schedule: Schedule,
    folds: Folds,
    work: Path,
    base: Base | None = None,
) -> HeldOut:
    fold_of = folds.of(data)
    folder = (work / f"folds-{folds.count}-{fingerprint(data, start, config, schedule, base)}").resolve()
    paths = [folder / f"{fold}.npz" for fold in range(folds.count)]
    todo = [fold for fold, path in enumerate(paths) if not path.exists()]
    tasks = ((data, fold_of == fold, start, config, schedule, base, paths[fold]) for fold in todo)
    for fold, result in zip(todo, tqdm(spread(_run_fold, tasks, folds.jobs, folds.scheduler), "folds", len(todo))):
        _save(paths[fold], result)  # again here, as a cluster's workers may not share this disk
    shape = data.labels.shape
    held = HeldOut(np.zeros(shape), np.zeros(shape), np.zeros((len(LENGTHS) + 1, shape[0], len(data.names), shape[1])))
    for fold, path in enumerate(paths):
        with np.load(path) as saved:
            held.labels[fold_of == fold], held.direct[fold_of == fold] = saved["labels"], saved["direct"]
            held.scores[:, fold_of == fold] = saved["scores"]
    return held


def _run_fold(
    data: PeopleData,
    test: np.ndarray,
    start: Start,
    config: HanConfig,
    schedule: Schedule,
    base: Base | None,
    path: Path,
) -> dict[str, np.ndarray]:
    model = fit_personality(data, np.flatnonzero(~test), start, config, schedule, base=base)
    rows, corpus = np.flatnonzero(test), data.corpus[test]
    scores = np.array([model.predict(data, [data.blocks(row, limit) for row in rows]) for limit in (*LENGTHS, None)])
    direct = model.direct.predict([data.whole[row] for row in rows]) if model.direct else 0 * scores[-1]

    def as_labels(found: np.ndarray) -> np.ndarray:
        return model.label_mean[corpus] + model.label_spread[corpus] * found[np.arange(len(rows)), corpus]

    result = {"labels": as_labels(scores[-1]), "direct": as_labels(direct), "scores": scores}
    _save(path, result)
    return result


def _save(path: Path, arrays: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez(path.with_suffix(".part.npz"), **arrays)
    path.with_suffix(".part.npz").replace(path)


def baselines(data: PeopleData, folds: Folds) -> dict[str, np.ndarray]:
    """Held-out labels from the training folds' mean (or majority), and from ridge regression on tf-idf."""
    fold_of = folds.of(data)
    texts = np.array([" ".join(sentence.text for sentence in written) for written in data.written], dtype=object)
    constant, tfidf = np.zeros(data.labels.shape), np.zeros(data.labels.shape)
    for corpus in range(len(data.names)):
        for fold in range(folds.count):
            train, test = ((data.corpus == corpus) & where for where in (fold_of != fold, fold_of == fold))
            words = TfidfVectorizer(sublinear_tf=True, min_df=3, dtype=np.float32)
            ridge = RidgeCV(np.geomspace(0.3, 100, 6), gcv_mode="eigen")
            ridge.fit(words.fit_transform(texts[train]).toarray(), data.labels[train])
            constant[test] = data.labels[train].mean(axis=0)
            tfidf[test] = ridge.predict(words.transform(texts[test]).toarray()).reshape(test.sum(), -1)
    return {"majority or mean": constant, "tf-idf ridge": tfidf}


def correlations(predicted: np.ndarray, labels: np.ndarray) -> np.ndarray:
    a, b = predicted - predicted.mean(axis=0), labels - labels.mean(axis=0)
    return (a * b).sum(axis=0) / np.sqrt((a * a).sum(axis=0) * (b * b).sum(axis=0)).clip(1e-12)


def summarize(predicted: np.ndarray, labels: np.ndarray, binary: bool) -> dict[str, list[float]]:
    """Each measure as a mean over the traits, with a 95% bootstrap interval over people: [mean, low, high]."""

    def measures(rows: np.ndarray) -> dict[str, float]:
        guess, truth = predicted[rows], labels[rows]
        if binary:
            return {"accuracy": np.mean((guess > 0.5) == truth), "r": correlations(guess, truth).mean()}
        return {"rmse": np.sqrt(np.mean((guess - truth) ** 2, axis=0)).mean(), "r": correlations(guess, truth).mean()}

    samples = [measures(rows) for rows in np.random.default_rng(0).integers(len(labels), size=(500, len(labels)))]
    return {
        name: [round(float(x), 4) for x in (value, *np.percentile([sample[name] for sample in samples], [2.5, 97.5]))]
        for name, value in measures(np.arange(len(labels))).items()
    }


def with_interval(figures: list[float]) -> str:
    return "{:.3f} ({:.3f} to {:.3f})".format(*figures)
