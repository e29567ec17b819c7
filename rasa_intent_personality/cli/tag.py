"""`intent-personality tag`"""

from argparse import Namespace

from ..acts.tagger import ActTagger
from ..reports.labelling import tag_log
from .common import print_json, shown, text_or_files


def run(args: Namespace) -> None:
    logs = text_or_files(args, args.after)
    tagger = ActTagger.load(args.model, args.encoder)
    for log in logs:
        for turn, labels in tag_log(tagger, log, segments=True)[bool(args.after and log.id == "text") :]:
            if args.json:
                found = {output: label.as_dict(len(label.ranking)) for output, label in labels.items()}
                print_json({"conversation": log.id, "speaker": turn.speaker, "text": turn.text, **found})
                continue
            names = "  ".join(f"{label.name:<14} {label.confidence:.2f}" for label in labels.values())
            print(f"{names}  {shown(turn.speaker, 20)}: {shown(turn.text)}")
            for segments in (label.segments or () for label in labels.values()):
                for part in segments if len(segments) > 1 else ():
                    print(f"  {part.name:<12} {part.confidence:.2f}  {shown((turn.text or '')[part.start : part.end])}")
