"""What is chosen when an entity extractor is fitted. The values were picked on validation data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EntitySettings:
    """A fitted model needs none of these again, so changing one alters no stored model."""

    features: int = 30_000  # the most frequent spellings, beginnings, endings and shapes are kept
    word_size: int = 160  # of the first layer, which sees one word
    hidden_size: int = 128  # of the second, which sees the words around it
    swapped: int = 1000  # copies of examples with other values in them, at most
    swaps_each: int = 8  # of these for one annotated example, at most
    spliced: float = 0.15  # share of them that join the start of one example to the end of another
    bare_rounds: int = 16  # answers that are a value alone, for each kind
    bare: int = 160  # a bot with many kinds gets fewer rounds, to keep near this many
    batch_words: int = 200
    epochs: int = 10
    fewest_steps: int = 300
    most_steps: int = 6000
    rate: float = 0.005
    feature_rate: float = 0.03
    dropout: float = 0.2  # of single numbers
    word_dropout: float = 0.25  # of a word's whole vector, so that the words around it must tell
    feature_dropout: float = 0.15
    unknown_word: float = 0.4  # share of words that are shown as if no example had their spelling
    decay: float = 4.0  # of the weights over the whole training: what is not renewed shrinks by exp(-decay / 2)
    lower_case: float = 0.25  # share of messages that are shown without their capitals
    no_matches: float = 0.3  # share that is shown without lookup tables and regexes, which may miss a value
    no_question: float = 0.15  # share that is shown without the question that it answered
    right_question: float = 0.3  # share of messages that are shown after a question for one of their entities
    any_question: float = 0.15  # share that is shown after a question that they may not answer
