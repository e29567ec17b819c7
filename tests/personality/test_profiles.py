from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CHEERFUL, FED_UP, prose

from rasa_intent_personality import InputError, PersonalityProfiler
from rasa_intent_personality.conversation.profile_slot import from_slot
from rasa_intent_personality.personality.evidence import Evidence, Norms
from rasa_intent_personality.personality.traits import TRAITS
from rasa_intent_personality.training.personality.lexicon import category_table, read_lexicon

FOREIGN = [
    "Hola, me llamo Lucía y el año pasado viajé con mis amigos por todo el norte del país.",
    "Nous avons passé une très bonne journée à la plage, et demain nous irons visiter le musée.",
    "Ich habe gestern lange gearbeitet und bin deshalb heute Morgen viel zu spät aufgestanden.",
    "Ik heb een hond en we gaan elke dag samen in het park wandelen als het niet regent.",
    "Вчера мы долго гуляли по городу и разговаривали о книгах, музыке и планах на лето.",
]


def test_there_are_no_traits_below_the_minimum(profiler):
    assert profiler.profile([]).words == 0
    assert (profiler.profile(prose(4)).traits, tuple(profiler.profile(prose(5)).traits)) == ({}, TRAITS)


def test_different_writing_comes_across_differently(profiler):
    warm, cross = (profiler.profile(texts).traits["agreeableness"] for texts in (CHEERFUL, FED_UP))
    assert warm.score > 0.75 > 0.25 > cross.score and 0.55 <= warm.confidence < 0.8


@pytest.mark.parametrize(
    "junk",
    [
        '/inform{"city": "Rome"}',
        "XK-4471-ZZ 9f86d081884c7d65",
        "https://example.com/a?b=c jo@example.com",
        "221 Baker Street, London",
        "```\nfor item in the list: print the item\n```",
        CHEERFUL[0].upper(),
        "I love parties " * 30,
    ],
)
def test_payloads_codes_addresses_and_repeats_add_nothing(profiler, junk):
    assert profiler.profile([*CHEERFUL, junk]) == profiler.profile(CHEERFUL)


def test_text_that_is_not_english_gives_no_profile(profiler):
    assert profiler.profile(FOREIGN).words == 0
    assert not profiler.profile([*FOREIGN, *prose(5)]).traits


@given(st.lists(st.integers(1, 9), min_size=1, max_size=6))
def test_settling_as_text_comes_in_equals_reading_it_at_once(profiler, sizes):
    texts, evidence = prose(5 + sum(sizes)), Evidence()
    for part in np.split(np.array(texts), np.cumsum(sizes)):
        evidence, profile, _ = profiler.settle(profiler.add(evidence, part.tolist()))
        assert sum(sentence.words for sentence in evidence.open) < 100
    assert [t.score for t in profile.traits.values()] == [t.score for t in profiler.profile(texts).traits.values()]


@pytest.mark.parametrize(
    ("score", "before", "level"),
    [
        (0.7, None, "mid"),
        (0.8, None, "high"),
        (0.7, "high", "high"),
        (0.6, "high", "mid"),
        (0.3, "high", "mid"),
        (0.2, "high", "low"),
    ],
)
def test_a_level_is_taken_in_the_outer_quarters_and_slow_to_go(profiler, score, before, level):
    evidence = profiler.adopt(Evidence(closed_words=200, levels={"agreeableness": before}), {"agreeableness": score})
    assert profiler.settle(evidence)[1].traits["agreeableness"].level == level


def test_a_trait_that_failed_validation_stays_mid(profiler):
    doubtful = {"words": [25], "values": dict.fromkeys(TRAITS, (0.54,))}
    bundle = replace(profiler.bundle, manifest=profiler.bundle.manifest | {"confidence": doubtful})
    assert {trait.level for trait in PersonalityProfiler(bundle).profile(CHEERFUL).traits.values()} == {"mid"}


def test_explain_finds_the_sentence_that_pulls_a_trait_down(profiler):
    rude = "I hate these stupid people and their damn rules."
    reason = profiler.explain([*prose(4), rude])["agreeableness"][0]
    assert reason.sentence == rude and reason.effect < 0 and {"hate", "stupid", "damn"} & set(reason.words)


def test_one_string_is_refused(profiler):
    with pytest.raises(InputError, match="list"):
        profiler.profile("a whole essay")


def test_norms_are_read_between_lengths():
    norms = Norms([25, 100], {"t": [0.0, 1.0]})
    assert [norms.at("t", words) for words in (0, 50, 5000)] == pytest.approx([0, 0.5, 1])


keys = st.sampled_from(["version", "words", "traits", "evidence", "sums", "marks", "since", "level", "score"])


@given(
    st.recursive(st.none() | st.integers() | st.floats() | st.text(), lambda v: st.lists(v) | st.dictionaries(keys, v))
)
def test_any_slot_value_is_read_without_an_error(value):
    assert from_slot(value) is None


def test_a_liwc_dictionary_with_stems(tmp_path):
    (tmp_path / "own.dic").write_text("%\n1\tjoy\n2\tself\n%\nhapp*\t1\ni\t2\nme 1 2\n")
    table = category_table(read_lexicon(tmp_path / "own.dic"), ["happiness", "i", "it", "me"])
    assert table.tolist() == [[0, 0], [1, 0], [0, 1], [0, 0], [1, 1]]
