"""The arguments that every script takes, and the credit for each source."""

import argparse
import subprocess
from pathlib import Path

RESEARCH_ONLY = "CC BY-NC-SA 4.0, so not for commercial use."
COMMERCIAL = "CC BY-SA 4.0, so commercial use is allowed, with credit to the sources."
SOURCES = {
    "swda": {"Switchboard Dialog Act Corpus (Jurafsky et al. 1997)": "CC BY-NC-SA 3.0"},
    "mrda": {"ICSI Meeting Recorder Dialog Act Corpus (Shriberg et al. 2004)": "not stated"},
    "dailydialog": {"DailyDialog (Li et al. 2017)": "CC BY-NC-SA 4.0"},
    "sgd": {"Schema-Guided Dialogue (Rastogi et al. 2020)": "CC BY-SA 4.0"},
    "persuasion": {"PersuasionForGood (Wang et al. 2019)": "Apache-2.0"},
    "goemotions": {"GoEmotions (Demszky et al. 2020)": "CC BY 4.0"},
    "written": {"Model-written examples of this project (training/corpora/*.yml)": "Apache-2.0"},
    "essays": {"Stream-of-consciousness essays (Pennebaker and King 1999)": "not stated; research use"},
    "youtube": {"YouTube personality (Biel and Gatica-Perez 2013)": "not stated; research use"},
    "clinc": {"CLINC150 (Larson et al. 2019)": "CC BY 3.0"},
    "hwu": {"HWU64 (Liu et al. 2019)": "CC BY 4.0"},
    "massive": {"MASSIVE, English (FitzGerald et al. 2022)": "CC BY 4.0"},
    "circa": {"Circa (Louis et al. 2020)": "CC BY 4.0, though its link is to CC BY-SA 4.0"},
    "convabuse": {"ConvAbuse (Cercas Curry et al. 2021)": "CC BY 4.0"},
    "tydip": {"TyDiP, English (Srinivasan and Choi 2022; Danescu-Niculescu-Mizil et al. 2013)": "CC BY 4.0"},
    "minilm": {"all-MiniLM-L6-v2 (Sentence Transformers)": "Apache-2.0"},
    "encoder": {"The encoder dialogue-minilm, whose card lists its own sources": "CC BY-SA 4.0"},
}


def parser(description: str) -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    result.add_argument("data", type=Path, help="the folder that holds the corpora; see docs/training.md")
    result.add_argument("--vectors", help="a word vectors file or gensim name (default: DATA/vectors.bin)")
    result.add_argument("--work", type=Path, default=Path("runs"), help="for checkpoints, encodings and results")
    result.add_argument("--out", type=Path, help="the bundle to write (default: under --work)")
    return result


def vectors(args: argparse.Namespace) -> str:
    return args.vectors or str(args.data / "vectors.bin")


def credit(*names: str) -> dict[str, str]:
    """The terms of each of these SOURCES, by its full name."""
    return {source: terms for name in names for source, terms in SOURCES[name].items()}


def sources(args: argparse.Namespace, *names: str) -> dict[str, str]:
    words = {"Word vectors of spaCy's en_core_web_lg 3.8.0": "CC0"}
    if args.vectors:
        words = {f"Word vectors {Path(args.vectors).name}": "as their publisher gives them"}
    return credit(*names) | words


def commit() -> str | None:
    """The commit of this checkout, with `-dirty` if it has changes. None outside git."""
    command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    return subprocess.run(command, cwd=Path(__file__).parent, capture_output=True, text=True).stdout.strip() or None
