"""Readers that turn published corpora and users' files into plain values."""
