import re
import sys
import unicodedata
from itertools import chain, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import HOSTILE, prose, run

from rasa_intent_personality import Turn
from rasa_intent_personality.reading import reader as reader_module
from rasa_intent_personality.reading import runtime
from rasa_intent_personality.reading.encoder import DEFAULT_ENCODER
from rasa_intent_personality.reading.reader import LONGEST_PASS, MAX_PIECES, MAX_SENTENCES, Reader, pack
from rasa_intent_personality.reading.text import MAX_CHARACTERS, in_parts, tokens
from rasa_intent_personality.reading.tidying import tidy

AWKWARD = "ab oO.?\n\t’\u0301\u0323\u00a0\u200bﬁ①½ｶﾞ\u1100\u1161\u11a8İ👍。"
awkward_text = st.text(AWKWARD, max_size=30) | st.text(st.characters(), max_size=30)


@pytest.fixture(scope="module")
def reader():
    return Reader.load(DEFAULT_ENCODER)


@given(st.lists(st.text(AWKWARD.replace("\u200b", ""), max_size=30), min_size=20, max_size=20))
def test_tidying_gives_the_plain_form_and_knows_where_each_character_was(texts):
    for text in texts:
        tidied, plain = tidy(text), unicodedata.normalize("NFKC", text).replace("’", "'")
        assert tidied.text == " ".join(re.sub(r"([^\W\d])\1{2,}", r"\1\1", plain).split())
        assert list(tidied.starts) == sorted(tidied.starts) and len(tidied.starts) == len(tidied.text)
        for character, start, end in zip(tidied.text, tidied.starts, tidied.ends):
            assert character in " '" + unicodedata.normalize("NFKC", text[start:end])


def test_offsets_point_into_the_text_as_it_was_typed(reader):
    text = "  Nooooo,\u200b  ﬂy to\tＯｓｌｏ!\nCafe\u0301"
    reading = reader.read(text)
    assert reading.text == "Noo, fly to Oslo! Café"
    assert reading.words == ("noo", ",", "fly", "to", "oslo", "!", "café")
    typed = [text[start:end] for start, end in reading.offsets]
    assert "".join(typed[:-6]) == "Nooooo" and typed[-6:] == [",", "ﬂy", "to", "Ｏｓｌｏ", "!", "Cafe\u0301"]
    assert [text[sentence.start : sentence.end][-2:] for sentence in reading.sentences] == ["ｏ!", "e\u0301"]


@given(awkward_text)
def test_the_sentences_share_out_all_words_and_pieces(reader, text):
    reading = reader.read(text)
    assert list(reading.words) == tokens(text) == [word for one in reading.sentences for word in one.words]
    assert reading.pieces == [piece for one in reading.sentences for piece in one.pieces]
    assert len(reading.pieces) == len(reading.offsets) == len(reading.piece_vectors)
    assert all(0 <= start < end <= len(text) for start, end in reading.offsets)
    assert [np.linalg.norm(one.vector) for one in (reading, *reading.sentences)] == pytest.approx(
        [1] * (1 + len(reading.sentences)), abs=1e-4
    )


@given(st.lists(st.integers(0, 300), max_size=9), st.sampled_from([0, 64]))
def test_passes_cover_each_piece_once_and_cut_only_sentences_that_are_too_long(lengths, window):
    edges = np.cumsum([0, *lengths]).tolist()
    passes = pack(edges, window)
    assert list(chain(*(range(*one) for one in passes))) == list(range(edges[-1]))
    assert all(0 < last - first <= LONGEST_PASS for first, last in passes)
    for start, end in pairwise(edges):
        assert end - start > LONGEST_PASS or not any(start < first < end for first, _ in passes)


def test_an_ordinary_message_takes_one_pass_for_itself_and_all_its_sentences(reader):
    before = reader.encoder.passes
    reading = reader.read("Our boat left late. The crew were kind about it! Could we sail sooner?")
    assert len({sentence.vector.tobytes() for sentence in reading.sentences}) == 3
    assert reader.read(reading.original) is reading and reader.encoder.passes == before + 1


def test_with_a_window_of_0_a_sentence_has_the_vector_that_it_has_alone(reader):
    apart = Reader(reader.encoder, window=0).read(" ".join(prose(3)))
    alone = [reading.vector for reading in reader.read_all(prose(3))]
    assert np.array([sentence.vector for sentence in apart.sentences]) == pytest.approx(np.array(alone), abs=1e-3)


def test_a_long_message_is_read_whole(reader, tagger):
    text = " ".join(prose(100))
    reading = reader.read(text)
    assert reading.offsets[-1][1] == len(text) > 6000
    assert len(reading.sentences) == len(tagger.tag(text)["dialogue_act"].segments) == 100


@pytest.mark.parametrize("text", HOSTILE.values(), ids=HOSTILE)
def test_no_message_costs_more_than_the_limits_and_the_last_segment_covers_the_rest(tagger, text):
    reading, segments = tagger.reader.read(text), tagger.tag(text)["dialogue_act"].segments
    assert len(reading.pieces) <= MAX_PIECES and len(segments) <= MAX_SENTENCES
    assert max([0, *(segment.end for segment in segments)]) == len(text[:MAX_CHARACTERS].rstrip())


@pytest.mark.parametrize("text", [" ".join(prose(300)), "word " * 4000, "x" * 20_000], ids=["prose", "words", "word"])
def test_a_text_beyond_the_limit_is_cut_into_parts_that_lose_nothing(text):
    parts = list(in_parts(text))
    assert "".join(part for _, part in parts) == text and len(parts) == 3
    assert all(len(part) <= MAX_CHARACTERS and text.startswith(part, start) for start, part in parts)


def test_a_profile_reads_a_text_beyond_the_limit_whole(profiler):
    assert profiler.profile([" ".join(prose(150))]).words == 150 * 12


@given(st.lists(st.text("ab .?\n", max_size=20) | st.just(" ".join(prose(6))), max_size=4))
def test_threads_neighbours_and_the_cache_change_no_vector(reader, texts):
    def vectors(readings):
        return [one.vector.tolist() for reading in readings for one in (reading, *reading.sentences)]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runtime, "threads", lambda: 3)
        reader_module._CACHE.clear()
        together = vectors(reader.read_all(texts))
    reader_module._CACHE.clear()
    assert together == vectors(map(reader.read, texts)) == vectors(map(reader.read, texts))


def test_a_dialogue_reads_each_turn_once(tagger):
    before = tagger.encoder.passes
    tagger.tag_dialogue([Turn("user", f"On day {i} we rode along the coast.") for i in range(70)])
    assert tagger.encoder.passes == before + 70


def test_a_forked_process_still_encodes():
    code = """
import multiprocessing
from rasa_intent_personality import ActTagger
tagger = ActTagger.load()
def act(text): return tagger.tag("We rode a long way. " * 30 + text)["dialogue_act"].segments[-1].name
act("I am the parent.")
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(act, ["Do you ship to Spain?"]).get(60))
"""
    assert run(sys.executable, "-c", code, OMP_NUM_THREADS="2", OPENBLAS_NUM_THREADS="2").split()[-1] == "question"
