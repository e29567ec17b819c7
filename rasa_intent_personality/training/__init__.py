"""Networks, the training loop and export. The only part of the package that uses torch and gensim."""

from ..errors import require

require("train", "torch", "gensim", "onnx")
