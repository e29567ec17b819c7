"""Every personality network at a small size."""

import json
from dataclasses import replace

import numpy as np
import pytest
from made_up import QUICK, dialogues, people
from support import cli

from rasa_intent_personality import PersonalityProfiler
from rasa_intent_personality.personality.evidence import Evidence
from rasa_intent_personality.training.cards import About
from rasa_intent_personality.training.personality.build import train_personality
from rasa_intent_personality.training.personality.crossval import Folds, baselines, cross_validate, summarize
from rasa_intent_personality.training.personality.data import PeopleData, Start
from rasa_intent_personality.training.personality.fit import fit_personality
from rasa_intent_personality.training.personality.han import SHIPPED, HanConfig
from rasa_intent_personality.training.personality.pretrain import pretrain
from rasa_intent_personality.training.words import build_vocabulary


def start(tmp_path, source="both"):
    vocabulary = build_vocabulary([text for person in people(30) for text in person.texts], None, 12, 500)
    return Start(vocabulary, pretrain(dialogues(20), dialogues(4), source, vocabulary, 8, tmp_path, epochs=1), False)


VARIANTS = {
    "none": HanConfig(8, "none"),
    **{
        f"{how}-{source}": HanConfig(8, how)
        for how in ("init", "hypercolumn")
        for source in ("intent", "emotion", "both")
    },
    "lexicon": HanConfig(8, "none", lexicon="words.tsv"),
    "columns": HanConfig(8, "none", columns=True),
    "separate": HanConfig(8, separate=True),
    "binary": HanConfig(8, "none"),
    "shipped": replace(SHIPPED, size=8, columns=True),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_every_variant_learns_a_plain_signal(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.tsv").write_text("fun\tparties\twild\ncalm\tquietly\n")
    found, begin, config = (
        people(70),
        start(tmp_path, name.partition("-")[2] or "both"),
        replace(VARIANTS[name], batch=4),
    )
    if name == "binary":
        found = [replace(p, traits={trait: float(value > 0.3) for trait, value in p.traits.items()}) for p in found]
    data = PeopleData({"made up": found}, begin, config, tmp_path)
    model = fit_personality(data, np.arange(50), begin, config, QUICK)
    assert np.corrcoef(model.predict(data, data.whole[50:])[:, 0, 1], data.labels[50:, 1])[0, 1] > 0.6


@pytest.mark.parametrize("name", ["separate", "shipped", "init-both"])
def test_the_served_profile_agrees_with_torch(tmp_path, name):
    found, begin, config, schedule = people(30), start(tmp_path), VARIANTS[name], replace(QUICK, epochs=2)
    bundle = train_personality(
        {"made up": found}, begin, tmp_path / "model", tmp_path, config, schedule, Folds(2, 1), About()
    )
    data = PeopleData({"made up": found}, begin, config, tmp_path)
    expected = fit_personality(data, np.arange(30), begin, config, schedule).predict(data, data.whole[:1])[0, 0]
    profiler = PersonalityProfiler(bundle)
    _, profile, sums = profiler.settle(
        profiler.add(Evidence(), found[0].texts), found[0].features if config.columns else None
    )
    assert np.array(list(sums.values())) / profile.words == pytest.approx(expected, abs=2e-3)
    assert "hiring" in (tmp_path / "model/card.md").read_text()


def test_shuffled_labels_score_at_chance_and_folds_resume(tmp_path):
    found, begin, config = people(200), start(tmp_path), replace(SHIPPED, size=8)
    found = [replace(person, traits=other.traits) for person, other in zip(found, people(200, seed=1))]
    data, schedule, folds = (
        PeopleData({"made up": found}, begin, config, tmp_path),
        replace(QUICK, epochs=2),
        Folds(4, 1),
    )
    held = cross_validate(data, begin, config, schedule, folds, tmp_path)
    for predicted in (held.labels, baselines(data, folds)["tf-idf ridge"]):
        assert summarize(predicted, data.labels, False)["r"][0] < 0.12

    lost, *kept = sorted(tmp_path.glob("folds-*/*.npz"))
    lost.unlink()
    times = [path.stat().st_mtime_ns for path in kept]
    assert cross_validate(data, begin, config, schedule, folds, tmp_path).labels == pytest.approx(held.labels, abs=1e-5)
    assert times == [path.stat().st_mtime_ns for path in kept]


def test_pretraining_and_folds_start_anew_when_their_data_or_settings_change(tmp_path):
    begin, config, once = start(tmp_path), HanConfig(8), replace(QUICK, epochs=1)
    pretrain(dialogues(20), dialogues(4, 1), "both", begin.vocabulary, 8, tmp_path, epochs=1)
    assert len(list(tmp_path.glob("pretrain-*.pt"))) == 2

    whole, halves = {"all": people(40)}, {"first": people(40)[:20], "second": people(40)[20:]}
    for corpora, schedule in [(whole, once), (whole, once), (halves, once), (whole, replace(once, weight_decay=0.5))]:
        cross_validate(PeopleData(corpora, begin, config, tmp_path), begin, config, schedule, Folds(2, 1), tmp_path)
    assert len(list(tmp_path.glob("folds-*"))) == 3


@pytest.mark.parametrize(
    "flags", [[], ["--base", "personality"], ["--set", "transfer=none", "--set", "features=[loud]"]]
)
def test_a_personality_model_from_a_table(tmp_path, capsys, flags):
    rows = ({"person": p.id, "text": text, **p.traits, **p.features} for p in people(40) for text in p.texts)
    (tmp_path / "people.jsonl").write_text("\n".join(map(json.dumps, rows)))
    cli(
        capsys,
        "train",
        "personality",
        tmp_path / "people.jsonl",
        "--out",
        tmp_path / "model",
        "--folds",
        2,
        "--jobs",
        1,
        *flags,
    )
    profiler, ranked = (
        PersonalityProfiler.load(tmp_path / "model"),
        sorted(people(20, 2), key=lambda p: p.traits["extraversion"]),
    )
    quiet, loud = (profiler.profile(person.texts).traits["extraversion"].score for person in (ranked[0], ranked[-1]))
    assert quiet < 0.4 < 0.6 < loud
