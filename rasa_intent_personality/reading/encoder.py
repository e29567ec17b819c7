"""The frozen encoder that all models share: a tokenizer and a network, loaded once in a process."""

import shutil
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import tokenizers

from ..errors import InputError
from .encoder_files import SHIPPED_ENCODER, TOKENIZER, EncoderFiles, candidates, locate
from .runtime import open_graph

DEFAULT_ENCODER = SHIPPED_ENCODER


class Encoder:
    """Cuts text into word pieces, and gives each piece a vector in the light of the pieces around it."""

    _loaded: ClassVar["weakref.WeakValueDictionary[str, Encoder]"] = weakref.WeakValueDictionary()

    def __init__(self, files: EncoderFiles) -> None:
        self.checksum, self._files = files.checksum, files
        try:
            self._graph = open_graph(files.graph)
            self._tokenizer = tokenizers.Tokenizer.from_file(str(files.tokenizer))
        except Exception as error:  # neither library has an error class of its own to catch
            raise InputError(f"The encoder '{files.name}' is damaged. Copy or download it again.") from error
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._inputs = [node.name for node in self._graph.get_inputs()]
        sample = self._tokenizer.encode("a")  # shows which markers, such as [CLS] and [SEP], go around a text
        own = np.flatnonzero(np.logical_not(sample.special_tokens_mask))
        self._opening, self._closing = sample.ids[: own[0]], sample.ids[own[-1] + 1 :]
        self.passes = 0  # times that the network has run
        self.size = self.run([sample.ids[own[0]]])[0].shape[1]

    @classmethod
    def load(cls, name: str | Path = DEFAULT_ENCODER) -> "Encoder":
        """Load the shipped encoder, a folder, or from Hugging Face `repository` or `repository@revision`."""
        return cls._shared(locate(name))

    @classmethod
    def for_model(cls, wanted: Mapping[str, Any], name: str | Path | None = None) -> "Encoder":
        """The very encoder that a model was trained with: from `name` if it is there, or from the package."""
        places = [name or wanted["name"], *[SHIPPED_ENCODER] * (wanted["name"] == SHIPPED_ENCODER)]
        for place in places:
            for files in candidates(place):
                if files.checksum == wanted["checksum"]:
                    return cls._shared(files)
        raise InputError(
            f"The encoder at '{places[0]}' is not the one that this model was trained with ({wanted['name']}). "
            "Set `encoder` to a folder with that one or to its `name@revision`, or train the model again."
        )

    @classmethod
    def _shared(cls, files: EncoderFiles) -> "Encoder":
        """Equal files give one and the same object."""
        encoder = cls._loaded[files.checksum] = cls._loaded.get(files.checksum) or cls(files)
        encoder._files = files  # an earlier copy may be gone by now
        return encoder

    def copy_to(self, folder: Path) -> None:
        """Write a folder that `load` can read."""
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(self._files.graph, folder / "model.onnx")
        shutil.copyfile(self._files.tokenizer, folder / TOKENIZER)

    def cut(self, text: str) -> tokenizers.Encoding:
        """The word pieces of a text, without markers."""
        return self._tokenizer.encode(text, add_special_tokens=False)

    def has_word(self, word: str) -> bool:
        """Whether a word is common enough to be one piece."""
        return len(self.cut(word).ids) == 1

    def run(self, ids: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
        """One pass of the network: the pieces' vectors [pieces, size], and the sum of the markers' [size].

        A pass is never part of a batch, where its int8 scales would depend on the other texts.
        """
        self.passes += 1
        marked = np.array([[*self._opening, *ids, *self._closing]], dtype=np.int64)
        feed = {"input_ids": marked, "attention_mask": np.ones_like(marked), "token_type_ids": np.zeros_like(marked)}
        states = self._graph.run(None, {name: feed[name] for name in self._inputs})[0][0]
        first, last = len(self._opening), len(self._opening) + len(ids)
        return states[first:last], states[:first].sum(axis=0) + states[last:].sum(axis=0)
