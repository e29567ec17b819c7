"""Transcribed speech with dialogue acts: Switchboard (SwDA) and the ICSI meetings (MRDA)."""

import csv
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from ...dialogue import Dialogue, Turn
from ...errors import InputError

Splits = dict[str, list[Dialogue]]  # train, validation, test

SWDA_NAMES = {
    "sd": "statement", "b": "backchannel", "sv": "opinion", "%": "uninterpretable", "aa": "agree",
    "ba": "appreciation", "qy": "yes_no_question", "ny": "yes_answer", "fc": "closing", "qw": "wh_question",
    "nn": "no_answer", "bk": "response_acknowledgement", "h": "hedge", "qy^d": "declarative_yes_no_question",
    "bh": "backchannel_question", "^q": "quotation", "bf": "summarize", 'fo_o_fw_"_by_bc': "other",
    "na": "affirmative_answer", "ad": "action_directive", "^2": "completion", "b^m": "repeat_phrase",
    "qo": "open_question", "qh": "rhetorical_question", "^h": "hold", "ar": "reject", "ng": "negative_answer",
    "br": "not_understood", "no": "other_answer", "fp": "opening", "qrr": "or_clause", "arp_nd": "dispreferred_answer",
    "t3": "third_party_talk", "oo_co_cc": "offer", "aap_am": "maybe", "bd": "downplayer", "t1": "self_talk",
    "^g": "tag_question", "qw^d": "declarative_wh_question", "fa": "apology", "ft": "thanks",
}  # fmt: skip
MRDA_NAMES = {"S": "statement", "B": "backchannel", "D": "disruption", "F": "floor_grabber", "Q": "question"}

# The usual split of Stolcke et al. (2000). Potts' download does not list it.
_SWDA_TEST = "2121 2131 2151 2229 2335 2434 2441 2461 2503 2632 2724 2752 2753 2836 2838 3528 3756 3942 3994"
_SWDA_VALIDATION = (
    "2347 2505 2567 2702 2733 3035 3129 3469 3520 3924 3936 3968 4002 4102 4157 4167 4179 4384 4622 4643 4771"
)
_MERGED_TAGS = {
    "qr": "qy", "fe": "ba", "fx": "sv", "nn^e": "ng", "ny^e": "na",
    **{part: tag for tag in SWDA_NAMES if "_" in tag for part in tag.split("_")},
}  # fmt: skip
_MARKUP = re.compile(r"\*.*|<+[^>]*>+|\{[A-Z]|[{}\[\]+/#()]|(?<!\w)-+|-+(?!\w)")


def find(folder: Path, pattern: str) -> list[Path]:
    """Files of a corpus, however deep its archive was unpacked."""
    paths = sorted(folder.rglob(pattern))
    if not paths:
        raise InputError(f"No file named {pattern} under '{folder}'. Unpack the corpus there.")
    return paths


def read_piped(path: Path, names: Mapping[str, str], column: int = 0) -> Dialogue:
    """One conversation of `speaker|text|tag` lines. `column` picks among several tags."""
    dialogue = Dialogue(path.stem)
    for number, line in enumerate(path.read_text("utf-8-sig").splitlines(), start=1):
        if line.strip():
            cells = line.split("|")
            if len(cells) < 3 + column:
                raise InputError(f"{path}, line {number}: expected speaker|text|tag.")
            tag = cells[2 + column].strip()
            dialogue.add(Turn(cells[0], cells[1]), dialogue_act=names.get(tag, tag))
    return dialogue


def _read_piped_splits(folder: Path, names: Mapping[str, str], column: int = 0) -> Splits:
    parts = {"train": "train", "validation": "val", "test": "test"}
    return {part: [read_piped(p, names, column) for p in find(folder, f"{sub}/*.txt")] for part, sub in parts.items()}


def read_mrda(folder: Path, fine: bool = False) -> Splits:
    """The five basic tags, or with `fine` the 52 raw ones."""
    return _read_piped_splits(folder, {}, 2) if fine else _read_piped_splits(folder, MRDA_NAMES)


def read_swda(folder: Path) -> Splits:
    """Potts' CSV files, or the `speaker|text|tag` form in train/, val/ and test/."""
    paths = sorted(folder.rglob("sw_*.csv"))
    if not paths:
        return _read_piped_splits(folder, SWDA_NAMES)
    splits: Splits = {"train": [], "validation": [], "test": []}
    for path in paths:
        with path.open(encoding="utf-8", newline="") as file:
            dialogue = _from_potts(list(csv.DictReader(file)))
        part = "test" if dialogue.id in _SWDA_TEST else "validation" if dialogue.id in _SWDA_VALIDATION else "train"
        splits[part].append(dialogue)
    return splits


def _collapse(raw: str) -> str:
    """One of the 303 raw tags to its DAMSL cluster."""
    tag = re.split(r"[,;]", raw)[0].strip()
    if tag not in SWDA_NAMES and tag not in _MERGED_TAGS:
        tag = re.sub(r"[()@*]", "", re.sub(r"(.)\^.*", r"\1", tag))
    return _MERGED_TAGS.get(tag, tag)


def _from_potts(rows: Iterable[Mapping[str, str]]) -> Dialogue:
    """Strip the markup, join each `+` row to the utterance that it continues, and drop what is not speech."""
    utterances: list[list[str]] = []
    latest: dict[str, list[str]] = {}
    for row in rows:
        speaker, tag = row["caller"], _collapse(row["act_tag"])
        text = re.sub(r" (?=[.,?!])", "", " ".join(_MARKUP.sub(" ", row["text"]).split()))
        if tag == "+" and speaker in latest:
            latest[speaker][1] += f" {text}"
        elif tag in SWDA_NAMES:
            latest[speaker] = [speaker, text, tag]
            utterances.append(latest[speaker])
    dialogue = Dialogue(row["conversation_no"])
    for speaker, text, tag in utterances:
        if any(map(str.isalnum, text)):
            dialogue.add(Turn(speaker, text.strip()), dialogue_act=SWDA_NAMES[tag])
    return dialogue
