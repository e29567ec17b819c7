import json
import shutil
import sys

import pytest
from support import FIXTURES, ROOT, free_port, prose, run

from rasa_intent_personality import ActTagger, InputError, IntentClassifier, PersonalityProfiler, Turn, errors
from rasa_intent_personality.reading.encoder import Encoder
from rasa_intent_personality.storage.bundle import Bundle, write_bundle


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FIXTURES / "acts_v1", tmp_path / "m{1}")


def test_bundles_of_format_1_open_and_answer_as_they_did():
    expected = json.loads((FIXTURES / "answers_v1.json").read_text())
    act = ActTagger.load(FIXTURES / "acts_v1").tag("yes", [Turn("bot", "ready?")])["dialogue_act"]
    intent = IntentClassifier.load(FIXTURES / "intents_v1").predict(["friday"], [[Turn("bot", "Leaving when?")]])[0]
    score = PersonalityProfiler.load(FIXTURES / "personality_v1").profile(prose(6)).traits["openness"].score
    assert {act.name: act.confidence, intent.name: intent.confidence, "openness": score} == pytest.approx(
        expected, abs=0.05
    )


def edit_manifest(folder, **changes):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda f: (f / "sentence.onnx").write_bytes(b"cut"), "sentence.onnx is missing, cut short or altered"),
        (lambda f: (f / "words.npy").unlink(), "words.npy is missing"),
        (lambda f: (f / "manifest.json").write_text('{"format": 1, "ki'), "manifest.json cannot be read"),
        (lambda f: edit_manifest(f, labels={}), "manifest.json was altered"),
        (lambda f: edit_manifest(f, format=3), "Upgrade"),
        (shutil.rmtree, "one of: chat"),
    ],
)
def test_damage_is_named_with_its_remedy(folder, harm, message):
    harm(folder)
    with pytest.raises(InputError, match=message):
        ActTagger.load(folder)


def test_a_model_of_another_kind_is_refused():
    with pytest.raises(InputError, match="a model for personality"):
        ActTagger.load("personality")


def test_a_failed_write_leaves_the_old_bundle(folder):
    before = Bundle.open(folder).checksum
    with pytest.raises(KeyboardInterrupt), write_bundle(folder, "acts", {}) as draft:
        (draft / "half").write_text("written")
        raise KeyboardInterrupt
    assert Bundle.open(folder).checksum == before and list(folder.parent.iterdir()) == [folder]


def test_a_folder_with_other_files_is_never_replaced(folder):
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="not part of a model"), write_bundle(folder, "acts", {}):
        pass
    assert (folder / "notes.txt").exists()


def test_one_encoder_serves_all_and_reads_each_text_once(tagger, profiler, tmp_path):
    tagger.encoder.copy_to(tmp_path)
    classifier = IntentClassifier(tmp_path).fit(["hi", "bye"], ["greet", "leave"])
    assert tagger.encoder is profiler.encoder is classifier.encoder
    classifier.predict(["hi"])  # the first call also finds the intents that mean yes
    text, before = "Nobody else in these tests writes this sentence.", tagger.encoder.passes
    tagger.tag(text, [Turn("bot", "A turn of the bot that is new too.")])
    classifier.predict([text])
    profiler.profile([text])
    assert tagger.encoder.passes == before + 1


def test_another_encoder_is_an_option_but_not_for_a_trained_model(tmp_path):
    Encoder.load().copy_to(tmp_path)
    with (tmp_path / "tokenizer.json").open("a") as file:
        file.write("\n")
    classifier = IntentClassifier(tmp_path).fit(["hi", "bye"], ["greet", "leave"])
    assert classifier.predict(["hello"])[0].name == "greet"
    with pytest.raises(InputError, match="not the one that this model was trained with"):
        Encoder.for_model(classifier.reader.reference, "dialogue-minilm")
    assert ActTagger.load("chat", encoder=tmp_path).encoder is Encoder.load()  # a shipped model finds its own


def test_an_unreachable_hub_gives_the_remedy(tmp_path):
    code = "from rasa_intent_personality import *\n"
    code += "try: IntentClassifier('some/encoder')\nexcept InputError as error: print(error)"
    printed = run(sys.executable, "-c", code, HF_HOME=str(tmp_path), HF_ENDPOINT=f"http://127.0.0.1:{free_port()}")
    assert "set `encoder` to a folder" in printed


def test_a_missing_extra_gives_the_command(monkeypatch):
    with pytest.raises(InputError, match=r'pip install "\.\[train\]"'):
        errors.require("train", "not_installed")
    monkeypatch.setattr(sys, "version_info", (3, 12, 0))
    with pytest.raises(InputError, match=r"make a 3\.10 environment"):
        errors.require("rasa", "not_installed")


@pytest.mark.parametrize(
    "code", ["import tensorflow; {use}", "{use}; assert not HEAVY & set(sys.modules); import tensorflow; {use}"]
)
def test_the_core_needs_no_heavy_library_and_gets_on_with_tensorflow(code):
    use = "from rasa_intent_personality import *; PersonalityProfiler.load(); "
    use += "print(ActTagger.load().tag('hi')['dialogue_act'].name)"
    start = "import sys; HEAVY = {'rasa', 'torch', 'tensorflow', 'gensim'}; "
    assert run(sys.executable, "-c", start + code.format(use=use), cwd=ROOT).split()[-1] == "greeting"
