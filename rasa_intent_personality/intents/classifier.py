"""The intent classifier's public face: checks of its input, prediction, and its bundle."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, cast

import numpy as np

from ..dialogue import Label, Turn, as_texts
from ..errors import InputError
from ..reading.encoder import DEFAULT_ENCODER, Encoder
from ..reading.reader import Reader
from ..reading.reading import Reading
from ..reading.runtime import one_blas_thread
from ..reading.stance import Stance, stance_of
from ..storage.bundle import Bundle, write_bundle
from ..storage.dataclass_arrays import flatten, rebuild
from .context import Transition, latest_text
from .fit import fit_intents
from .model import IntentModel
from .refusal import YesAndNo
from .settings import IntentSettings

MAX_EXAMPLES = 200_000
MAX_INTENTS = 2_000
_BATCH = 256  # texts that are read side by side


class IntentClassifier:
    """Learns a bot's intents from examples, and reads a message in the light of the turns before it.

    `encoder` is the shipped one, a folder, or `repository@revision` on Hugging Face. `keywords` is how many salient
    words a message is compared with; 0 leaves the encoder's vector alone.
    """

    _yes_and_no: YesAndNo | None = None  # found on first use

    def __init__(self, encoder: str | Path = DEFAULT_ENCODER, keywords: int = IntentSettings.keywords) -> None:
        self.reader = Reader.load(encoder or DEFAULT_ENCODER)
        self.settings = IntentSettings(keywords=keywords)
        self._fitted: IntentModel | None = None

    @property
    def encoder(self) -> Encoder:
        """The encoder that messages are read with."""
        return cast(Encoder, self.reader.encoder)

    @property
    def intents(self) -> list[str]:
        """The names of the intents, in order."""
        return self._model.intents

    def fit(
        self,
        texts: Iterable[str],
        intents: Iterable[str],
        histories: Iterable[Sequence[Turn] | None] | None = None,
        transitions: Iterable[Transition] = (),
    ) -> "IntentClassifier":
        """`histories` holds the turns before each text: [] at a conversation's start, None where they are not known.

        `transitions` is context that has no example, as in stories.
        """
        texts, given = as_texts(texts, "texts"), as_texts(intents, "intents")
        histories = _one_each(histories, texts)
        if not texts or len(texts) != len(given):
            raise InputError(
                f"Give one intent for each text, and at least one: got {len(texts)} texts, {len(given)} intents."
            )
        if len(texts) > MAX_EXAMPLES or len(set(given)) > MAX_INTENTS:
            raise InputError(f"The limits are {MAX_EXAMPLES:,} examples and {MAX_INTENTS:,} intents.")
        self._fitted = fit_intents(texts, given, histories, transitions, self.reader, self.settings)
        self._yes_and_no = None
        return self

    def predict(self, texts: Iterable[str], histories: Iterable[Sequence[Turn] | None] | None = None) -> list[Label]:
        """Confidences sum to less than 1: the rest is the chance that the text is none of the intents."""
        texts = as_texts(texts, "texts")
        histories = _one_each(histories, texts)
        labels = []
        for start in range(0, len(texts), _BATCH):
            readings = self.reader.read_all(texts[start : start + _BATCH])
            with one_blas_thread():
                labels += [self._predict(*pair) for pair in zip(readings, histories[start : start + _BATCH])]
        return labels

    def _predict(self, reading: Reading, history: Sequence[Turn] | None) -> Label:
        model, reader = self._model, self.reader
        alone, in_context = model.chances(reading, history, reader)
        if self._yes_and_no is None:
            self._yes_and_no = YesAndNo.find(lambda probe: model.plain_chances(probe, reader))
        stance = stance_of(reading.original, latest_text(history or ()))
        if stance is Stance.DOUBTFUL and model.has_example_like(reading):  # the bot's builder said what it means
            stance = Stance.UNCLEAR
        chances = self._yes_and_no.respect(stance, alone, in_context)
        return Label.best_of(self.intents, chances.tolist())

    @property
    def _model(self) -> IntentModel:
        if self._fitted is None:
            raise InputError("The classifier is not trained. Call fit() or load() first.")
        return self._fitted

    def save(self, folder: str | Path) -> None:
        """Write a bundle."""
        arrays: dict[str, Any] = {}
        manifest = {
            "labels": self.intents,
            "encoder": self.reader.reference,
            "settings": asdict(self.settings),
            "model": flatten(self._model, "model", arrays),
        }
        with write_bundle(Path(folder), "intents", manifest) as draft:
            np.savez(draft / "arrays.npz", **arrays)
            (draft / "card.md").write_text(f"# Intent classifier\n\nIntents: {', '.join(self.intents)}.\n", "utf-8")

    @classmethod
    def load(cls, folder: str | Path, encoder: str | Path | None = None) -> "IntentClassifier":
        """Open a bundle that `save` wrote. `encoder` is another place to find its encoder."""
        bundle = Bundle.open(folder, "intents")
        classifier = cls.__new__(cls)
        classifier.reader = Reader.for_model(bundle.manifest["encoder"], encoder)
        classifier.settings = IntentSettings(**bundle.manifest["settings"])
        with np.load(bundle.folder / "arrays.npz") as arrays:
            classifier._fitted = rebuild(IntentModel, bundle.manifest["model"], "model", arrays)
        return classifier


def _one_each(histories: Iterable[Sequence[Turn] | None] | None, texts: Sequence[str]) -> list[Sequence[Turn] | None]:
    given = list([None] * len(texts) if histories is None else histories)
    if len(given) != len(texts) or any(isinstance(history, (Turn, str)) for history in given):
        raise InputError(f"`histories` takes one list of turns for each of the {len(texts)} texts.")
    return given
