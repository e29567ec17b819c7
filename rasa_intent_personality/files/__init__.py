"""Users' files: tables, logs and Rasa's formats."""
