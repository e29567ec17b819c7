"""Tuning the dialogue encoder."""
