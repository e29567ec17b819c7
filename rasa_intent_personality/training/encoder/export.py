"""From the torch network to the two files that serving reads."""

import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer

from ..export import export_graph
from .network import EncoderNetwork


def export_encoder(network: EncoderNetwork, tokenizer: Tokenizer, folder: Path) -> None:
    """Write `tokenizer.json`, and `model.onnx` in int8: one text's `input_ids` to its `last_hidden_state`."""
    with tempfile.TemporaryDirectory() as scratch:
        floats = Path(scratch) / "model.onnx"
        export_graph(network, floats, {"input_ids": (torch.zeros(1, 5, dtype=torch.int64), 1)}, ["last_hidden_state"])
        # Weights of 7 bits, since sums of 8-bit products overflow on processors that lack VNNI.
        quantize_dynamic(
            floats, folder / "model.onnx", per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
        )
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
