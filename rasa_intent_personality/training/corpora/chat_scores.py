"""The figures in the `chat` model's card."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import Any

from ...acts.tagger import ACT, ActTagger
from ...dialogue import Dialogue
from ...reading.text import bare
from ...reports.act_scores import predictions, score_tagger
from ...reports.metrics import score_labels
from . import chat
from . import chat_labels as mapping
from .near_copies import NearCopies
from .speech import read_mrda, read_swda
from .typing_noise import rewritten
from .written import read_intents

_MIN_ROWS = 30  # of a label that is scored on a seen source
_ANGRY = 0.9  # the confidence at which the example bot offers a person
_SURE = 0.8  # a confidence at which a bot would act on an answer

Scores = dict[str, dict[str, Any]]  # by set, then by output


def score_chat(tagger: ActTagger, data: Path, part: str, trained_on: NearCopies) -> Scores:
    """Scores on the `validation` or `test` part of the seen sources. A test also covers the sources never seen."""
    tasks, chats, feelings = chat.sgd_acts(data, part), chat.persuasion_acts(data, part), chat.emotions(data, part)
    seen = {
        "Seen sources": tasks + chats,
        "Seen sources, lower case, no punctuation": [rewritten(dialogue, bare) for dialogue in tasks + chats],
        "Schema-Guided Dialogue": tasks,
        "PersuasionForGood": chats,
        "GoEmotions": feelings,
    }
    scores = {name: score_tagger(tagger, dialogues, min_rows=_MIN_ROWS) for name, dialogues in seen.items()}
    emotions = predictions(tagger, feelings)["emotion"]
    angry = [truth == "anger" for truth, label in emotions if label.name == "anger" and label.confidence >= _ANGRY]
    scores[f"GoEmotions: comments tagged anger at {_ANGRY} or more that are anger"] = {"emotion": _share(angry)}
    scores |= _indirect_answers(tagger, chat.indirect_answers(data, part))
    return scores | (_unseen(tagger, data, trained_on) if part == "test" else {})


def _indirect_answers(tagger: ActTagger, answers: Sequence[Dialogue]) -> Scores:
    pairs = predictions(tagger, answers)[ACT]
    opposite = [{truth, act.name} == {"accept", "reject"} and act.confidence >= _SURE for truth, act in pairs]
    return {
        "Circa, unseen scenarios": {ACT: score_labels([truth for truth, _ in pairs], [act for _, act in pairs])},
        f"Circa: answers tagged as their opposite at {_SURE} or more": {ACT: _share(opposite)},
    }


def _unseen(tagger: ActTagger, data: Path, trained_on: NearCopies) -> Scores:
    rows = chat.unseen_acts(data)
    new = [dialogue for dialogue in rows if (dialogue.turns[-1].text or "") not in trained_on]
    commands = [text for text in read_intents(data / "intents/HWU64/test")[0] if text not in trained_on]
    return {
        "NLU++ (unseen), without near copies of training texts": _with_mean_recall(score_tagger(tagger, new)),
        "NLU++, stock phrases included": _with_mean_recall(score_tagger(tagger, rows)),
        "Apologies in SwDA and MRDA (speech) that are tagged apology": _tagged(
            tagger, _apologies(data), ACT, "apology"
        ),
        "HWU64's test commands that are tagged neutral": _tagged(tagger, commands, "emotion", "neutral"),
    }


def _apologies(data: Path) -> list[str]:
    speech: list[Dialogue] = read_swda(data / "swda_clean")["test"] + read_mrda(data / "mrda", fine=True)["test"]
    tags = {(mapping.SWDA_APOLOGY,), (mapping.MRDA_APOLOGY,)}
    return [turn.text or "" for one in speech for turn, known in zip(one.turns, one.labels) if known[ACT] in tags]


def _with_mean_recall(scores: dict[str, Any]) -> dict[str, Any]:
    recalls = [label["recall"] for label in scores[ACT]["labels"].values()]
    return {ACT: scores[ACT] | {"mean_recall": round(mean(recalls), 4)}}


def _tagged(tagger: ActTagger, texts: Sequence[str], output: str, label: str) -> dict[str, Any]:
    return {output: _share([tagger.tag(text, segments=False)[output].name == label for text in texts])}


def _share(hits: Sequence[bool]) -> dict[str, Any]:
    """For rows of one label, or picked by the prediction. Their precision or recall would be 1 whatever the model."""
    return {"rows": len(hits), "share": round(sum(hits) / max(len(hits), 1), 4)}
