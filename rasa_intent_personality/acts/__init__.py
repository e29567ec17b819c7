"""Dialogue acts and emotion."""
