"""What is chosen when an intent classifier is fitted. The values were picked on validation data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class IntentSettings:
    """A fitted model needs none of these again, so changing one alters no stored model."""

    keywords: int = 1200  # of each kind: words, and words as one intent uses them
    keyword_axes: int = 96  # along which words are compared with the keywords
    keyword_features: int = 256  # that a message's nearness to all keywords is reduced to
    keyword_share: float = 0.45  # of the similarity in meaning between two messages; the encoder's vector has the rest
    gram_features: int = 256  # that its runs of letters and pairs of words are reduced to
    balance: float = 0.5  # an example of an intent with n examples weighs n ** -balance
    landmarks: int = 3000  # points that stand for a larger training set
    sharpness: float = 1.0  # of the kernel between two messages
    ridge: float = 0.08
    pairs: int = 300  # different earlier turns that the examples must have for a model of pairs
    context_landmarks: int = 1500
    context_sharpness: float = 3.0  # of the kernel between two earlier turns
    doubt: float = 2.0  # a context that was seen n times is believed by n / (n + doubt)
