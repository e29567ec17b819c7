"""Every command's flags and help."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path
from typing import NoReturn

_FILES = (
    "CSV, TSV, Excel, JSON, JSON Lines or Rasa YAML, plain or gzipped, a folder of them, a SQLite file or a "
    "database URL; - is standard input"
)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See --help.\n")


def parser() -> ArgumentParser:
    top = _Parser(
        prog="intent-personality",
        description="Dialogue acts, context-aware intents and Big Five profiles.",
        epilog='example: intent-personality tag "Morning. Do you ship to Spain?"',
    )
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, example: str, reads_files: bool = True) -> ArgumentParser:
        epilog = f"example:\n  intent-personality {name} {example}"
        one = commands.add_parser(
            name, help=summary, description=summary, epilog=epilog, formatter_class=RawDescriptionHelpFormatter
        )
        one.add_argument("--json", action="store_true", help="print JSON")
        if reads_files:
            one.add_argument(
                "--column", action="append", default=[], metavar="ROLE=NAME", help="name a column, as in text=Body"
            )
            one.add_argument("--bot", action="append", default=[], metavar="NAME", help="a speaker who is the bot")
            one.add_argument("--encoder", help="a folder or name@revision in which to find the model's encoder")
        return one

    def privacy(one: ArgumentParser) -> None:
        one.add_argument(
            "--config",
            type=Path,
            help="take the consent settings from this Rasa config (default for Rasa's logs: config.yml)",
        )
        one.add_argument("--domain", type=Path, help="that bot's domain (default: the one beside the config)")
        one.add_argument(
            "--consent-given", action="store_true", help="all in these logs agreed to profiling outside the chat"
        )
        one.add_argument("--consent-slot", help="count only text written while this slot or column is true")
        one.add_argument("--forget-intent", action="append", default=[], help="an intent that erases what came before")
        one.add_argument("--min-words", type=int, help="words needed for a profile (default: 50)")

    def workers(one: ArgumentParser) -> None:
        one.add_argument("--jobs", type=int, default=-1, help="processes (default: one for each core)")
        one.add_argument("--scheduler", metavar="ADDRESS", help="spread the work over this Dask scheduler's workers")

    init = command("init", "Show the changes that add the plugin to a Rasa project.", "--personality --write", False)
    init.add_argument("project", nargs="?", type=Path, default=Path(), help="the project's folder (default: this one)")
    init.add_argument("--write", action="store_true", help="apply the changes")
    init.add_argument(
        "--personality", action="store_true", help="add profiling, with a consent slot and a forget intent"
    )
    init.add_argument("--config", type=Path, help="default: config.yml")
    init.add_argument("--domain", type=Path, help="default: domain.yml, or the folder domain")
    init.add_argument("--data", type=Path, help="default: data")

    tag = command("tag", "Label each turn with its dialogue act and emotion.", '"go ahead" --after "Shall I book it?"')
    tag.add_argument("input", nargs="*", metavar="TEXT_OR_FILE", help=f"a message, or {_FILES}")
    tag.add_argument("--after", metavar="TEXT", help="what the bot said before the message")
    tag.add_argument("--model", default="chat", help="chat, switchboard or a folder (default: chat)")

    profile = command(
        "profile", "Say how each person's writing comes across, on the Big Five traits.", "chats.csv --explain"
    )
    profile.add_argument("input", nargs="*", metavar="TEXT_OR_FILE", help=f"what one person wrote, or {_FILES}")
    profile.add_argument("--model", default="personality", help="a folder (default: the shipped model)")
    profile.add_argument("--explain", action="store_true", help="show the sentences and words that weighed most")
    privacy(profile)

    train = command(
        "train", "Fit a model to your own labels, and write its bundle.", "acts labelled.csv --base chat --out my_acts"
    )
    train.add_argument("kind", nargs="?", help="acts, joint, personality or intents")
    train.add_argument("data", nargs="*", metavar="FILE", help=_FILES)
    train.add_argument("--config", type=Path, help="a YAML file with any of these arguments and settings; flags win")
    train.add_argument("--out", help="the bundle's folder")
    train.add_argument("--base", help="a shipped model or a folder to fine-tune")
    train.add_argument("--validation", metavar="FILE", help="for acts: held-out data (default: a tenth of the data)")
    train.add_argument("--vectors", help="a GloVe, word2vec or fastText file, or a name for gensim's downloader")
    train.add_argument("--epochs", type=int, help="at most this many")
    train.add_argument("--seed", type=int, help="default: 0")
    train.add_argument("--device", help="auto, cpu or cuda (default: auto)")
    train.add_argument("--folds", type=int, help="for personality: folds of cross-validation (default: 5)")
    train.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE", help="any setting in docs/training.md"
    )
    train.add_argument("--work", help="keep checkpoints here (default: OUT.work, removed when done)")
    workers(train)

    evaluate = command(
        "evaluate",
        "Score a model on labelled conversations, with history and without.",
        "tests/conversations.yml --model models",
    )
    evaluate.add_argument("input", nargs="+", metavar="FILE", help=_FILES)
    evaluate.add_argument(
        "--model", default="models", help="a Rasa archive, a folder of them, or a bundle (default: models)"
    )

    analyze = command(
        "analyze", "Label logs in bulk: a table of turns, a table of users and an HTML report.", "rasa.db --out report"
    )
    analyze.add_argument("input", nargs="+", metavar="FILE", help=_FILES)
    analyze.add_argument(
        "--out", type=Path, default=Path("analysis"), help="the folder to write to (default: analysis)"
    )
    analyze.add_argument("--model", default="chat", help="the act model (default: chat)")
    analyze.add_argument(
        "--personality-model", default="personality", metavar="MODEL", help="default: the shipped model"
    )
    analyze.add_argument("--no-profiles", action="store_true", help="label acts and emotion only")
    privacy(analyze)
    workers(analyze)
    return top
