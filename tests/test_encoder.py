import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import prose, run

from rasa_intent_personality import Turn
from rasa_intent_personality.reading import encoder
from rasa_intent_personality.reading.encoder import MAX_SENTENCES, MESSAGE_PIECES, Encoder, spans_read

LONG = {
    "prose": " ".join(prose(200)),
    "tiny sentences": "".join(f"No {i}. " for i in range(400)),
    "a piece for each letter": "".join(chr(0x4E00 + i) + "。" * (i % 90 == 89) for i in range(3000)),
}


def test_acts_segments_and_profile_share_one_pass_for_each_sentence(tagger, profiler):
    text, before = "Our ferry left late. The crew were kind about it! Could we sail sooner?", tagger.encoder.passes
    assert len(tagger.tag(text)["dialogue_act"].segments) == 3
    assert profiler.profile([text]).words == 14
    assert tagger.encoder.passes == before + 3


def test_a_dialogue_of_long_turns_reads_each_sentence_once(tagger):
    sentences = [f"On day {i} we rode along the coast, past the old mill and over the hills." for i in range(1200)]
    before = tagger.encoder.passes
    tagger.tag_dialogue([Turn("user", " ".join(sentences[i : i + 12])) for i in range(0, 1200, 12)])
    assert tagger.encoder.passes == before + 1200


@pytest.mark.parametrize("text", LONG.values(), ids=LONG)
def test_a_long_message_costs_no_more_than_the_limits_and_its_last_segment_covers_the_rest(tagger, text):
    spans, segments = spans_read(text, tagger.encoder), tagger.tag(text)["dialogue_act"].segments
    assert 1 < len(spans) == len(segments) <= MAX_SENTENCES
    assert sum(tagger.encoder.length(text[start:end]) for start, end in spans) <= MESSAGE_PIECES
    assert segments[-1].end == len(text[:2000].rstrip())


def test_a_text_too_long_for_one_pass_is_read_at_both_ends():
    pieces = Encoder.load().encode(f"Refund {' '.join(prose(15))} please").pieces
    assert pieces[0].startswith("ref") and pieces[-1] == "please" and len(pieces) < 128


@given(st.lists(st.text("ab .?\n", max_size=20), max_size=4))
def test_threads_and_neighbours_change_no_vector(tagger, texts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(encoder, "threads", lambda: 3)
        tagger.encoder._cache.clear()
        together = [encoding.vector.tolist() for encoding in tagger.encoder.encode_all(texts)]
    tagger.encoder._cache.clear()
    assert tagger.encoder.sentence_means(texts).shape == (len(texts), tagger.encoder.size)
    assert together == [tagger.encoder.encode(text).vector.tolist() for text in texts]


def test_a_forked_process_still_encodes():
    code = """
import multiprocessing
from rasa_intent_personality import ActTagger
tagger = ActTagger.load()
def act(text): return tagger.tag(text)["dialogue_act"].name
act("Hello. I am the parent.")
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(act, ["Morning. Do you ship to Spain?"]).get(60))
"""
    assert run(sys.executable, "-c", code, OMP_NUM_THREADS="2", OPENBLAS_NUM_THREADS="2").split()[-1] == "question"
