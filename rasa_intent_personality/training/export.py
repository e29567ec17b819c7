"""From torch to the files of a bundle, and back for fine-tuning."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

_WEIGHTS = "weights.npz"


def export_graph(
    module: nn.Module, path: Path, inputs: Mapping[str, tuple[Tensor, int | None]], outputs: Sequence[str]
) -> None:
    """`inputs` maps each name to an example and the axis, if any, whose length varies."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the tracing exporter is deprecated, but it alone keeps an LSTM's length free
        torch.onnx.export(
            module.eval(),
            tuple(example for example, _ in inputs.values()),
            str(path),
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes={name: {axis: f"{name}_n"} for name, (_, axis) in inputs.items() if axis is not None},
            opset_version=17,
            dynamo=False,
        )
    onnx.checker.check_model(str(path))


def save_weights(network: nn.Module, folder: Path) -> None:
    """What fine-tuning starts from. The learnt change of the words is left out: the vocabulary's table holds it."""
    state = {name: t.numpy().astype(np.float16) for name, t in network.state_dict().items() if ".change." not in name}
    np.savez(folder / _WEIGHTS, **state)


def load_weights(folder: Path) -> dict[str, Tensor]:
    with np.load(folder / _WEIGHTS) as arrays:
        return {name: torch.from_numpy(array).float() for name, array in arrays.items()}
