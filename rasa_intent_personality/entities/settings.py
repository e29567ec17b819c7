"""What is chosen when an entity extractor is fitted. The values were picked on validation data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EntitySettings:
    """A fitted model needs none of these again, so changing one alters no stored model."""

    features: int = 30_000  # the most frequent spellings, beginnings, endings and shapes are kept
    word_size: int = 128  # of the first layer, which sees one word
    hidden_size: int = 192  # of the second, which sees the words around it
    swapped: int = 600  # copies of examples with other values in them, at most
    swaps_each: int = 4  # of these for one annotated example, at most
    bare_share: float = 0.15  # values that stand alone as an answer, as a share of the examples and their copies
    bare: int = 400  # of these, at most
    batch_words: int = 200
    epochs: int = 8
    fewest_steps: int = 300
    most_steps: int = 5000
    rate: float = 0.004
    feature_rate: float = 0.02
    dropout: float = 0.3  # of single numbers
    word_dropout: float = 0.1  # of a word's whole vector, so that the words around it must tell
    feature_dropout: float = 0.3
    lower_case: float = 0.25  # share of messages that are shown without their capitals
    right_question: float = 0.3  # share of messages that are shown after a question for one of their entities
    any_question: float = 0.15  # share that is shown after a question that they may not answer
