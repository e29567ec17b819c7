"""The turns that the discourse model reads, laid out the same way in training and in serving."""

from collections.abc import Sequence

from ..dialogue import Turn
from ..reading.text import sentence_spans

ABSENT, SAME_SPEAKER, OTHER_SPEAKER = 0, 1, 2
_LONGEST_QUESTION = 300  # characters; of a longer one, the end is read


def window(history: Sequence[Turn], turn: Turn, size: int) -> tuple[list[str], list[int]]:
    """The texts and roles of the last `size` turns that have text, then of `turn`: size + 1 of each."""
    spoken: list[Turn] = []
    for earlier in reversed(history):
        if len(spoken) == size:
            break
        if earlier.text and not earlier.text.isspace():
            spoken.insert(0, earlier)
    spoken.append(turn)
    padding = size + 1 - len(spoken)
    roles = [SAME_SPEAKER if one.speaker == turn.speaker else OTHER_SPEAKER for one in spoken]
    return [""] * padding + [one.text or "" for one in spoken], [ABSENT] * padding + roles


def open_question(texts: Sequence[str], roles: Sequence[int]) -> str:
    """What the last turn of a window answers: the last question in the other speaker's turn just before it, or ""."""
    if len(texts) < 2 or roles[-2] != OTHER_SPEAKER or "?" not in texts[-2]:
        return ""
    said = texts[-2][: texts[-2].rindex("?") + 1][-_LONGEST_QUESTION:]
    start, end = sentence_spans(said)[-1]
    return said[start:end]
