"""What is known of a conversation, as folds over Rasa's events."""
