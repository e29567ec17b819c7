"""A bot's own intents, from a message and the turns before it."""
