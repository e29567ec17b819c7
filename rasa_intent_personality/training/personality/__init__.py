"""Training of the personality models."""
