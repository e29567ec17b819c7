"""Entities: which words of a message name a thing, given what the bot just asked."""
