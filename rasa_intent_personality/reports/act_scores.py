"""Score a tagger on labelled dialogues, the way that it is served."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ..acts.tagger import ActTagger
from ..dialogue import Dialogue, Label
from .metrics import score_labels


def predictions(
    tagger: ActTagger, dialogues: Iterable[Dialogue], history: bool = True
) -> dict[str, list[tuple[str, Label]]]:
    """For each output, (truth, prediction) of every turn that has exactly one label."""
    pairs = defaultdict(list)
    for one in (one for dialogue in dialogues for one in dialogue.labelled_turns()):
        if scored := {out: names[0] for out, names in one.labels.items() if len(names) == 1 and out in tagger.labels}:
            before = (one.history or []) if history else []
            tagged = tagger.tag(one.turn.text or "", before, one.turn.speaker, segments=False)
            for output, name in scored.items():
                pairs[output].append((name, tagged[output]))
    return pairs


def score_tagger(
    tagger: ActTagger, dialogues: Iterable[Dialogue], history: bool = True, min_rows: int = 1
) -> dict[str, Any]:
    return {
        output: score_labels([name for name, _ in pairs], [label for _, label in pairs], min_rows)
        for output, pairs in predictions(tagger, dialogues, history).items()
    }
