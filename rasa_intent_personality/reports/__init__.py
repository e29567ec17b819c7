"""Bulk labelling of logs, and what is written about them."""
