"""Every act network at a small size."""

import subprocess
import time
from dataclasses import replace

import numpy as np
import pytest
import torch
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model
from made_up import QUICK, dialogues
from support import BIN, cli, cli_error, train, write_project

from rasa_intent_personality import ActTagger, InputError
from rasa_intent_personality.reading.reader import Reader
from rasa_intent_personality.storage.bundle import Bundle
from rasa_intent_personality.training.acts import fit as acts
from rasa_intent_personality.training.acts.data import ActData
from rasa_intent_personality.training.acts.networks import JOINT, THESIS, ActConfig, JointNetwork
from rasa_intent_personality.training.cards import About
from rasa_intent_personality.training.words import build_vocabulary, load_vectors

SMALL = {"size": 16, "word_size": 16}


@pytest.mark.parametrize(
    "settings",
    [{}, THESIS, THESIS | {"pooling": "last", "keywords": 0}, JOINT],
    ids=["recurrent", "thesis", "last", "joint"],
)
def test_an_act_model_learns_from_history_and_onnx_agrees_with_torch(tmp_path, settings):
    config, held = replace(ActConfig(), **settings | SMALL), dialogues(10, 1)
    bundle = acts.train_acts(dialogues(100), held, tmp_path / "model", tmp_path, config, QUICK, About())
    assert bundle.manifest["metrics"]["validation"]["dialogue_act"]["accuracy"] == 1

    model = acts.fit_acts(dialogues(100), held, tmp_path, config, QUICK)  # from the checkpoint
    data = ActData(held, model.labels, config.history).read(model.vocabulary, model.reader, tmp_path)
    with torch.no_grad():
        expected = acts.held_out_logits(model.network, data)[0][0].softmax(-1).numpy()
    served = [labels["dialogue_act"] for one in held for labels in ActTagger(bundle).tag_dialogue(one.turns)]
    assert np.array([[c for _, c in sorted(label.ranking)] for label in served]) == pytest.approx(expected, abs=2e-3)


def test_each_pass_of_the_joint_model_leaves_other_tasks_groups_alone(tmp_path):
    labels = {"dialogue_act": ["ask", "tell"], "predicator": ["food", "work"], "emotion": ["calm", "glad"]}
    vocabulary = build_vocabulary(["do you like food work okay"], None, 8, 100)
    data = ActData(dialogues(8), labels, 1).read(vocabulary, Reader(), tmp_path)
    network = JointNetwork(replace(ActConfig(), **JOINT), vocabulary.table, labels, 0)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    assert len(network.groups) == 7
    for task, loss in enumerate(acts.losses(network, data, data.batches(16)[0], [np.ones(2)] * 3)):
        before = [group.weight.clone() for group in network.groups]
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        changed = [not torch.equal(old, group.weight) for old, group in zip(before, network.groups)]
        assert changed == [task in members for members in network.members]
    assert task == 2


def test_a_label_set_does_not_teach_against_its_members():
    logits = torch.tensor([[9.0, 0.0, -9.0], [0.0, 9.0, -9.0], [0.0, 0.0, 9.0]])
    allowed = np.array([[True, True, False], [True, True, False], [False, False, False]])
    assert acts.surprise(logits, allowed).tolist() == pytest.approx([0, 0, 0], abs=1e-3)


def write_table(path, found):
    rows = (
        f"{one.id},{turn.speaker},{turn.text},"
        + ",".join(known.get(o, [""])[0] for o in ("dialogue_act", "predicator", "emotion"))
        for one in found
        for turn, known in zip(one.turns, one.labels)
    )
    path.write_text("\n".join(["conversation,speaker,text,act,topic,emotion", *rows]))
    return path


def test_a_killed_run_resumes_to_the_same_model_and_harms_no_bundle(tmp_path, capsys):
    data = write_table(tmp_path / "data.csv", dialogues(100))
    (tmp_path / "run.yml").write_text(
        f"kind: acts\ndata: {data}\nencoder: null\nsize: 16\nepochs: 8\npatience: 8\ndevice: cpu\n"
    )
    flags = ["train", "--config", tmp_path / "run.yml", "--out"]
    cli(capsys, *flags, tmp_path / "unbroken")
    cli(capsys, *flags, tmp_path / "model", "--seed", 1, "--epochs", 1)
    old = Bundle.open(tmp_path / "model").checksum

    process = subprocess.Popen([BIN / "intent-personality", *flags, tmp_path / "model"], stderr=subprocess.DEVNULL)
    while process.poll() is None and not list(tmp_path.glob("model.work/*.pt")):
        time.sleep(0.01)
    process.kill()
    assert process.wait() < 0 and Bundle.open(tmp_path / "model").checksum == old

    resumed = subprocess.run([BIN / "intent-personality", *flags, tmp_path / "model"], capture_output=True, text=True)
    assert "epoch 8" in resumed.stderr and "epoch 1:" not in resumed.stderr
    first, second = (ActTagger.load(tmp_path / name).tag("okay")["dialogue_act"] for name in ("unbroken", "model"))
    assert (
        dict(first.ranking) == pytest.approx(dict(second.ranking), abs=1e-4) and not (tmp_path / "model.work").exists()
    )


def test_a_run_resumes_only_with_the_same_settings_and_data(tmp_path):
    config, once = replace(ActConfig(), encoder=None, **SMALL), replace(QUICK, epochs=1)
    swapped = [replace(one, turns=[replace(turn, speaker="user") for turn in one.turns]) for one in dialogues(20)]
    runs = [
        (dialogues(20), dialogues(4, 1), once),
        (dialogues(20), dialogues(4, 1), replace(once, weight_decay=0.5)),
        (dialogues(20), dialogues(4, 2), once),
        (swapped, dialogues(4, 1), once),
    ]
    for training, held, schedule in [*runs, (*runs[0][:2], replace(once, device="auto"))]:
        acts.fit_acts(training, held, tmp_path, config, schedule)
    assert len(list(tmp_path.glob("*.pt"))) == len(runs)


def test_the_joint_model_is_served_with_all_three_outputs(tmp_path, capsys):
    data = write_table(tmp_path / "data.csv", dialogues(60))
    cli(capsys, "train", "joint", data, "--out", tmp_path / "joint", "--epochs", 8, "--set", "learning_rate=1e-2")
    project = write_project(
        tmp_path / "bot", [{"name": ".DialogueActClassifier", "model": str(tmp_path / "joint")}], {"a": ["a"]}
    )
    model = train(project, nlu_only=True)
    parsed = model.parse("do you like food?", model.tracker(None))
    assert [parsed[key]["name"] for key in ("dialogue_act", "predicator", "emotion")] == ["ask", "food", "calm"]


def test_fine_tuning_keeps_what_the_base_knew(tmp_path, capsys):
    rows = [f"roger wilco {n},accept" for n in range(20)] + [f"no can do {n},reject" for n in range(20)]
    (tmp_path / "data.csv").write_text("\n".join(["text,label", *rows]))
    cli(capsys, "train", "acts", tmp_path / "data.csv", "--base", "chat", "--out", tmp_path / "model", "--epochs", 3)
    tagger = ActTagger.load(tmp_path / "model")
    assert [tagger.tag(text)["dialogue_act"].name for text in ("roger wilco", "where is it?")] == ["accept", "question"]
    assert tagger.tag("I love it!")["emotion"].name == "joy"
    assert "GoEmotions" in (tmp_path / "model/card.md").read_text()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--set", "sise=3"], "Did you mean 'size'"),
        (["--set", "size=big"], "takes int"),
        (["--epochs", "0"], "cannot be 0"),
        (["--base", "chat", "--set", "size=8"], "fixed by the base"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, capsys, flags, message):
    data = write_table(tmp_path / "data.csv", dialogues(20))
    assert message in cli_error(capsys, "train", "acts", data, "--out", tmp_path / "model", *flags)


@pytest.mark.parametrize("header", ["", "3 2\n"])
def test_glove_text_with_a_token_that_holds_spaces(tmp_path, header):
    (tmp_path / "glove.txt").write_text(header + "the 1 2\n. . . 3 4\ncat 5 6\n")
    vectors = load_vectors(str(tmp_path / "glove.txt"))
    assert (vectors[". . ."].tolist(), vectors["the"].tolist(), len(vectors)) == ([3, 4], [1, 2], 3)


def test_word2vec_and_fasttext_files(tmp_path):
    model = FastText([["the", "cat", "sat"]] * 5, vector_size=4, min_count=1, bucket=50, epochs=1)
    save_facebook_model(model, str(tmp_path / "fast.bin"))
    KeyedVectors.save_word2vec_format(model.wv, str(tmp_path / "w2v.bin"), binary=True)
    for name in ("fast.bin", "w2v.bin"):
        assert load_vectors(str(tmp_path / name))["cat"] == pytest.approx(model.wv["cat"])
    assert "sat" in build_vocabulary(["the cat"] * 2, str(tmp_path / "w2v.bin"), 2, 100).rows  # never seen in training
    (tmp_path / "bad.txt").write_text("a 1 2\nb 1\n")
    with pytest.raises(InputError, match="line 2"):
        load_vectors(str(tmp_path / "bad.txt"))
