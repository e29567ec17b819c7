"""From text to what the heads read: tidying, sentences, words and the encoder."""
