"""From a text to the one Reading that all heads share: its sentences, words, word pieces and vectors."""
