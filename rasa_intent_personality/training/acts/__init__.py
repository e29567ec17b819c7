"""Training of the dialogue-act models."""
