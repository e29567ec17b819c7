"""`intent-personality evaluate`"""

from argparse import Namespace
from pathlib import Path

from ..acts.tagger import ACT, ActTagger
from ..errors import InputError
from ..files.logs import Logs
from ..intents.classifier import IntentClassifier
from ..reports.evaluation import Predict, evaluate
from ..storage.bundle import MANIFEST, Bundle
from .common import columns_of, print_json, print_table

_ERRORS_SHOWN = 20


def _load(model: str, encoder: str | None) -> tuple[Predict, str]:
    """The model, and the output that a column called just `label` stands for."""
    path = Path(model)
    if path.is_file() or (path.is_dir() and not (path / MANIFEST).exists() and any(path.glob("*.tar.gz"))):
        from ..project.replay import RasaModel

        return RasaModel(path).labels, "intent"
    bundle = Bundle.open(model)
    if bundle.manifest["kind"] == "acts":
        tagger = ActTagger(bundle, encoder)
        return lambda turn, history: tagger.tag(turn.text or "", history or (), turn.speaker, segments=False), ACT
    if bundle.manifest["kind"] == "intents":
        classifier = IntentClassifier.load(model, encoder)
        return lambda turn, history: {"intent": classifier.predict([turn.text or ""], [history])[0]}, "intent"
    raise InputError("A personality model reads no history. Its scores are in its card.md.")


def run(args: Namespace) -> None:
    logs = Logs(args.input, columns_of(args))
    predict, default = _load(args.model, args.encoder)
    results = evaluate(predict, logs.dialogues(default))
    if args.json:
        print_json(results)
        return
    for output, result in results.items():
        told, alone, errors = result["with_history"], result["without_history"], result["errors"]
        print(f"{output}: {told['rows']} messages")
        measures = {"accuracy": "accuracy", "macro-F1": "macro_f1", "calibration error": "ece"}
        print_table(
            [["", "with history", "without"], *([name, told[key], alone[key]] for name, key in measures.items())]
        )
        print()
        rows = ([name, *scores.values(), alone["labels"][name]["f1"]] for name, scores in told["labels"].items())
        print_table([["label", "rows", "precision", "recall", "F1", "F1 without history"], *rows])
        if errors:
            print(
                f"\n{len(errors)} errors, the most confident first"
                + " (all are in --json)" * (len(errors) > _ERRORS_SHOWN)
            )
            keys = ("after", "text", "label", "predicted", "confidence")
            print_table([keys, *([error[key] or "" for key in keys] for error in errors[:_ERRORS_SHOWN])])
        print()
