from hypothesis import given
from hypothesis import strategies as st

from rasa_intent_personality.training.cards import label_scores
from rasa_intent_personality.training.corpora.near_copies import NearCopies

texts = st.lists(st.sampled_from(["a", "b", "c"]), max_size=4)


def distance(one, other):
    if not one or not other:
        return len(one) + len(other)
    changed = distance(one[1:], other[1:]) + (one[0] != other[0])
    return min(changed, distance(one[1:], other) + 1, distance(one, other[1:]) + 1)


@given(st.lists(texts, max_size=3), texts)
def test_a_near_copy_is_at_most_one_word_away(known, text):
    near = NearCopies(map(" ".join, known))
    assert (" ".join(text) in near) == any(distance(one, text) <= 1 for one in known)


def test_case_and_punctuation_do_not_hide_a_copy():
    near = NearCopies(["That's all for today, thanks!"])
    assert "thats ALL for now thanks" in near and "that's all for now" not in near


def test_a_card_gives_no_precision_or_recall_for_a_share():
    card = label_scores({"tagged anger": {"emotion": {"rows": 26, "share": 0.885}}})
    assert "| tagged anger | 26 | 0.885 |" in card and "recall" not in card
