"""Tiny made-up corpora for the encoder and the `chat` model, in the real ones' formats, and a tiny BERT."""

import json
import random
import string

import torch
from safetensors.torch import save_file
from support import write_table
from tokenizers import BertWordPieceTokenizer

from rasa_intent_personality.training.corpora.chat_labels import GOEMOTIONS

THINGS = ["tea", "jam", "soup", "rice", "cake", "bread"]
LEAKED = "please send the purple kettle to my aunt"  # stands in a training file and, but for a word, in a test file


def write(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines), "utf-8")


def table(path, rows, head):
    path.parent.mkdir(parents=True, exist_ok=True)
    write_table(path, rows, head)


def filler(rng, words=3):
    """Keeps a row from being a near copy of another."""
    return " ".join("".join(rng.choices(string.ascii_lowercase, k=3)) for _ in range(words))


def requests(rng, count=6):
    return [
        (f"{verb} some {rng.choice(THINGS)} {filler(rng)}", verb) for verb in ("order", "return") for _ in range(count)
    ]


def write_intents(folder, rng):
    extra = {"CLINC150/train": [(LEAKED, "order")], "BANKING77/test": [(LEAKED.replace("aunt", "uncle"), "order")]}
    for part in ("CLINC150/train", "HWU64/train", "HWU64/test", "BANKING77/train_10", "BANKING77/test"):
        for name, column in zip(("seq.in", "label"), zip(*requests(rng), *extra.get(part, []))):
            write(folder / "intents" / part / name, column)
    for bot in ("sofmattress", "curekart"):
        for part in ("train", "test"):
            table(folder / f"hint3/v1/{part}/{bot}_{part}.csv", requests(rng), ("sentence", "label"))
    rows = [
        {"partition": part, "utt": text, "intent": intent}
        for part in ("train", "test")
        for text, intent in requests(rng)
    ]
    write(folder / "massive/en-US.jsonl", map(json.dumps, rows))
    write(folder / "nlupp/fold0.json", [json.dumps([{"text": f"yes {filler(rng)}", "intents": ["affirm"]}])])


def write_dialogues(folder, rng):
    def turn(speaker, text, act):
        return {"speaker": speaker, "utterance": text, "frames": [{"actions": [{"act": act}]}]}

    def dialogue(number):
        turns = [
            turn("USER", f"Order some {rng.choice(THINGS)} {filler(rng)}.", "INFORM_INTENT"),
            turn("SYSTEM", "Is that right?", "CONFIRM"),
            turn("USER", *rng.choice([("Yes.", "AFFIRM"), ("No.", "NEGATE")])),
            turn("SYSTEM", "It is noted.", "INFORM"),
        ]
        return {"dialogue_id": number, "turns": turns}

    for part in ("train", "test"):
        write(folder / f"sgd/{part}/dialogues_001.json", [json.dumps([dialogue(number) for number in range(30)])])
    rows = [[f"chat{number}", 0, "Hello there!", "greeting"] for number in range(5) for _ in range(30)]
    table(folder / "persuasion_for_good/300_dialog.csv", rows, ("B2", "B4", "Unit", "er_label_1"))
    table(folder / "persuasion_for_good/full_dialog.csv", [["long", 0, filler(rng, 36)]], ("B2", "B4", "Unit"))
    answers = [
        f"scenario {scenario}\tDo you like {thing}?\t{answer} {filler(rng)}\t{meaning}"
        for scenario in range(10)
        for thing in THINGS[:2]
        for answer, meaning in (("I adore it", "Yes"), ("I loathe it", "No"))
    ]
    write(folder / "circa/circa-data.tsv", ["context\tquestion-X\tanswer-Y\tgoldstandard2", *answers])


def write_comments(folder, rng):
    write(folder / "goemotions/labels.txt", GOEMOTIONS)
    for part in ("train", "dev", "test"):
        write(folder / f"goemotions/{part}.tsv", (f"how vile {filler(rng)}\t0\tid" for _ in range(30)))
    for part in ("train", "test"):
        rows = [[f"you fool {filler(rng)}", 0, 1], [f"you star {filler(rng)}", 1, 0]]
        table(folder / f"convabuse/ConvAbuseEMNLP{part}.csv", rows, ("user", "A_is_abuse.1", "A_is_abuse.-1"))
        rows = [[f"kindly do {filler(rng)}", 1.2], [f"just do {filler(rng)}", -0.8]]
        table(folder / f"tydip/en_{part}_binary.csv", rows, ("sentence", "score"))
    for part in ("train", "val", "test"):
        write(folder / f"swda_clean/{part}/1.txt", ["A|I am sorry.|fa"])
        write(folder / f"mrda/{part}/1.txt", ["A|sorry.|S|s|fa"])


def write_corpora(folder):
    rng = random.Random(0)
    write_intents(folder, rng)
    write_dialogues(folder, rng)
    write_comments(folder, rng)
    write(folder / "held_out.txt", ["go ahead"])
    words = [*THINGS, "yes", "no", "order", "it", "is"]
    write(folder / "vectors.txt", (" ".join([word, *(str(rng.random()) for _ in range(8))]) for word in words))
    return folder


def write_bert(folder, size=16):
    """One layer with random weights, over the letters and a few words."""
    letters = string.ascii_lowercase + string.digits
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", ".", "order", "return", *letters, *(f"##{one}" for one in letters)]
    config = {"vocab_size": len(words), "hidden_size": size, "num_hidden_layers": 1, "num_attention_heads": 2}
    write(folder / "config.json", [json.dumps(config | {"intermediate_size": size, "max_position_embeddings": 512})])
    BertWordPieceTokenizer({word: number for number, word in enumerate(words)}).save(str(folder / "tokenizer.json"))

    torch.manual_seed(0)
    tables = {"word": len(words), "position": 512, "token_type": 2}
    state = {f"embeddings.{name}_embeddings.weight": torch.randn(rows, size) for name, rows in tables.items()}
    dense = ["attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"]
    layers = {
        f"encoder.layer.0.{name}": torch.nn.Linear(size, size)
        for name in [*dense, "intermediate.dense", "output.dense"]
    }
    for name in ("embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"):
        layers[f"{name}.LayerNorm"] = torch.nn.LayerNorm(size)
    state |= {f"{name}.{part}": value for name, layer in layers.items() for part, value in layer.state_dict().items()}
    save_file(state, folder / "model.safetensors")
    return folder
