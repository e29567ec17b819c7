"""The encoder's network and its tuning, and the scripts for the encoder and `chat`, on tiny made-up corpora."""

import random

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from made_up_chat import LEAKED, write_bert, write_corpora
from support import run_script

from rasa_intent_personality import ActTagger, IntentClassifier, Turn
from rasa_intent_personality.reading.reader import Reader
from rasa_intent_personality.storage.bundle import Bundle
from rasa_intent_personality.training.corpora import chat, chat_written
from rasa_intent_personality.training.corpora.encoder_tasks import encoder_tasks
from rasa_intent_personality.training.corpora.refusals import refusal
from rasa_intent_personality.training.encoder import fit
from rasa_intent_personality.training.encoder.build import load_start
from rasa_intent_personality.training.encoder.export import export_encoder
from rasa_intent_personality.training.encoder.packing import read_packed, read_together
from rasa_intent_personality.training.encoder.tasks import Example, Task

QUICK = fit.EncoderSchedule(steps=30, learning_rate=0.01, warm_up=2, decay=40, cool_down=2, hold_texts=0, hold_pieces=0)
OPPOSITES = [Task("refusals", "opposite", [Example("order tea.", other="do not order tea.")], 1)]


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return write_bert(tmp_path_factory.mktemp("bert"))


@pytest.fixture(scope="module")
def start(bert):
    return load_start(bert)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """The corpora, with a sample of the model-written examples in place of all of them."""
    folder = write_corpora(tmp_path_factory.mktemp("corpora"))
    sample = chat_written.written_dialogues(chat.read_sgd(folder / "sgd"), random.Random(0))[::100]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(chat, "written_dialogues", lambda sgd, rng: sample)
        patch.setattr(chat_written, "_WORDY_ROWS", 5)
        patch.setattr(chat_written, "_VERB_PAIR_ROWS", 20)
        patch.setattr(chat_written, "_ROWS_A_FEELING", 5)
        yield folder


def vectors(network, tokenizer, *texts):
    with torch.no_grad():
        return read_packed(network, [tokenizer.encode(text).ids for text in texts]).vectors


@given(st.lists(st.lists(st.integers(0, 60), min_size=1, max_size=80), min_size=1, max_size=8))
def test_packed_texts_do_not_see_each_other(start, texts):
    network, _ = start
    for text, packed in zip(texts, read_packed(network, texts).pieces):
        assert torch.allclose(packed, network(torch.tensor([text]))[0], atol=1e-4)


def test_texts_of_one_message_get_their_own_pieces_of_its_pass(start):
    network, _ = start
    read = read_together(network, [[2, 7, 8, 3], [2, 9, 3], [2, 10, 3]], [[2, 0], [1]])
    message = network(torch.tensor([[2, 10, 7, 8, 3]]))[0]
    assert torch.allclose(read.pieces[0], message[2:4], atol=1e-4)
    assert torch.allclose(read.pieces[2], message[1:2], atol=1e-4)


def test_the_exported_graph_reads_as_the_network_does(start, tmp_path):
    export_encoder(*start, tmp_path)
    for text in ("a", "order 12 jam 🍕", "return it " * 9):
        assert Reader.load(tmp_path).read(text).vector @ vectors(*start, text)[0].numpy() > 0.99


def test_tuning_learns_and_a_killed_run_ends_like_an_unbroken_one(start, tmp_path, monkeypatch):
    unbroken = fit.tune(*start, OPPOSITES, QUICK, tmp_path / "unbroken")
    before, after = (vectors(one, start[1], "order tea.", "do not order tea.") for one in (start[0], unbroken))
    assert after[0] @ after[1] < before[0] @ before[1] - 0.1

    def save_and_die(state, path, save=fit.save_state):
        save(state, path)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(fit, "_SAVE_EVERY", 10)
        patch.setattr(fit, "save_state", save_and_die)
        fit.tune(*start, OPPOSITES, QUICK, tmp_path / "killed")
    resumed = fit.tune(*start, OPPOSITES, QUICK, tmp_path / "killed")
    assert all(map(torch.equal, resumed.parameters(), unbroken.parameters()))


def test_only_a_plain_request_is_turned_into_a_refusal():
    assert "order a large pizza" in refusal("Could you please order a large pizza?", random.Random(0))
    assert refusal("my order is late", random.Random(0)) is None


def test_held_out_texts_and_their_near_copies_do_not_train(data):
    texts = {example.text.rstrip(".") for task in encoder_tasks(data, 0) for example in task.examples}
    assert LEAKED not in texts and any(text.startswith("order some") for text in texts)
    held_out = chat.held_out(data)
    assert "Go ahead!" in held_out and "Yes." not in held_out  # a listed text; a stock phrase of SGD's test part


def test_the_encoder_script(data, bert, tmp_path):
    run_script("encoder.py", data, "--work", tmp_path, "--start", bert, "--steps", 3)
    manifest = Bundle.open(tmp_path / "encoder", "encoder").manifest
    assert (manifest["schedule"]["steps"], manifest["seed"]) == (3, 0) and 0 < manifest["metrics"]["mean"] <= 1
    assert "Licence: CC BY-SA 4.0" in (tmp_path / "encoder/card.md").read_text()
    classifier = IntentClassifier(tmp_path / "encoder").fit(["order tea", "return jam"], ["order", "return"])
    assert classifier.predict(["return jam"])[0].name == "return"


def test_the_chat_script(data, tmp_path):
    run_script("chat.py", data, "--work", tmp_path, "--vectors", data / "vectors.txt", "--epochs", 2)
    tagger = ActTagger.load(tmp_path / "chat")
    acts = [tagger.tag(text, [Turn("bot", "Is that right?")])["dialogue_act"].name for text in ("Yes.", "No.")]
    assert acts == ["accept", "reject"]
    assert np.isfinite(tagger.bundle.manifest["metrics"]["Circa, unseen scenarios"]["dialogue_act"]["accuracy"])
