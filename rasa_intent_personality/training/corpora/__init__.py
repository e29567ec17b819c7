"""Published corpora, and the model-written examples."""
