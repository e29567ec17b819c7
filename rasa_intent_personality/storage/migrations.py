"""Bring the manifest of an older bundle up to the current format, in memory. Its files stay as they are."""

from typing import Any


def upgraded(manifest: dict[str, Any]) -> dict[str, Any]:
    """The manifest as this release would have written it. It keeps its checksum, by which profiles name a model."""
    return _from_format_1(manifest) if manifest["format"] == 1 else manifest


def _from_format_1(manifest: dict[str, Any]) -> dict[str, Any]:
    """Format 2 records how many word pieces share a pass of the encoder.

    In format 1, intents were read in one pass of up to 126, and acts and traits in a pass for each sentence.
    """
    window = 126 if manifest["kind"] == "intents" else 0
    encoder = manifest.get("encoder")
    return manifest | {"format": 2, "encoder": encoder and encoder | {"window": window}}
