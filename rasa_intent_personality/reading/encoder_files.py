"""Find an encoder's graph and tokenizer: in the package, in a folder, in Hugging Face's cache, or on the hub."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..storage.bundle import SHIPPED, checksum

SHIPPED_ENCODER = "dialogue-minilm"
TOKENIZER = "tokenizer.json"
_GRAPHS = ("onnx/model_quantized.onnx", "onnx/model_quint8_avx2.onnx", "onnx/model.onnx", "model.onnx")  # best first
# Bundles of format 1 name this encoder without a revision.
_REVISIONS = {"Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9"}


@dataclass(frozen=True)
class EncoderFiles:
    """One encoder on this disk.

    `name` finds the same files again: it is the shipped encoder's, an absolute folder, or `repository@commit`.
    """

    name: str
    graph: Path
    tokenizer: Path
    checksum: str  # of both files

    @classmethod
    def at(cls, name: str, graph: Path, tokenizer: Path) -> "EncoderFiles":
        both = checksum(graph) + checksum(tokenizer)
        return cls(name, graph, tokenizer, hashlib.sha256(both.encode()).hexdigest())


def locate(name: str | Path) -> EncoderFiles:
    """The files of the shipped encoder, of a folder, or on Hugging Face as `repository` or `repository@revision`."""
    return next(candidates(name))


def candidates(name: str | Path) -> Iterator[EncoderFiles]:
    """Each graph that goes by this name, and at least one. Those on this disk come before any is downloaded."""
    folder = Path(name).expanduser()
    if name == SHIPPED_ENCODER:
        yield from _in_folder(SHIPPED / "encoder", SHIPPED_ENCODER)
    elif folder.is_dir():
        yield from _in_folder(folder, str(folder.resolve()))
    else:
        repository, _, revision = str(name).partition("@")
        yield from _on_hub(repository, revision or _REVISIONS.get(repository, "main"))


def _in_folder(folder: Path, name: str) -> Iterator[EncoderFiles]:
    graphs = [folder / graph for graph in _GRAPHS if (folder / graph).is_file()]
    if not graphs or not (folder / TOKENIZER).is_file():
        raise InputError(f"The encoder folder '{folder}' needs a {TOKENIZER} and one of: {', '.join(_GRAPHS)}.")
    for graph in graphs:
        yield EncoderFiles.at(name, graph, folder / TOKENIZER)


def _on_hub(repository: str, revision: str) -> Iterator[EncoderFiles]:
    import huggingface_hub as hub

    def files(graph: str, tokenizer: str) -> EncoderFiles:
        commit = Path(tokenizer).parent.name  # the cache keeps each commit's files in a folder of its name
        return EncoderFiles.at(f"{repository}@{commit}", Path(graph), Path(tokenizer))

    try:
        tokenizer, *graphs = (
            hub.try_to_load_from_cache(repository, f, revision=revision) for f in (TOKENIZER, *_GRAPHS)
        )
        if isinstance(tokenizer, str):
            yield from (files(graph, tokenizer) for graph in graphs if isinstance(graph, str))
        listed = hub.list_repo_files(repository, revision=revision)
        offered = [graph for graph in _GRAPHS if graph in listed]
        for graph in offered:
            yield files(*(hub.hf_hub_download(repository, file, revision=revision) for file in (graph, TOKENIZER)))
    except Exception as error:  # the hub's client raises its HTTP library's errors, which differ by version
        raise InputError(_why_not_fetched(repository, revision, error)) from error
    if not offered:
        raise InputError(f"The encoder '{repository}' has no ONNX graph. Name one that has, or export it to a folder.")


def _why_not_fetched(repository: str, revision: str, error: Exception) -> str:
    from huggingface_hub import constants, utils

    if isinstance(error, utils.HFValidationError):
        return f"The encoder '{repository}' is neither a folder nor a name on Hugging Face. Check the path."
    if isinstance(error, utils.RevisionNotFoundError):
        return f"The encoder '{repository}' has no revision '{revision}' on Hugging Face. Check what follows the @."
    if isinstance(error, utils.RepositoryNotFoundError):
        return (
            f"The encoder '{repository}' is not a folder, and Hugging Face shows no such model. "
            "Check the name, or set HF_TOKEN if it is private."
        )
    if isinstance(error, OSError) and error.filename:
        return (
            f"The encoder '{repository}' cannot be stored in Hugging Face's cache, '{constants.HF_HUB_CACHE}': "
            f"{error.strerror}. Set HF_HOME to a folder that can be written, or `encoder` to one that holds it."
        )
    cause = "HF_HUB_OFFLINE is set" if constants.HF_HUB_OFFLINE else f"the request failed ({type(error).__name__})"
    return (
        f"The encoder '{repository}@{revision}' is not a folder, Hugging Face's cache lacks the files needed, "
        f"and {cause}. Go online once, or set `encoder` to a folder that holds it."
    )
