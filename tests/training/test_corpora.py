"""What only a real corpus can show."""

import numpy as np

from rasa_intent_personality.training.corpora.people import read_persuasion_people
from rasa_intent_personality.training.corpora.speech import SWDA_NAMES, read_swda


def test_swda_from_its_csv_files_matches_the_clean_form(corpora):
    """The two differ by under 1% in which rows of bare markup they drop."""
    raw, clean = read_swda(corpora / "swda"), read_swda(corpora / "swda_clean")
    tags = {known["dialogue_act"][0] for dialogue in raw["train"] for known in dialogue.labels}
    assert tags == set(SWDA_NAMES.values()) and len(tags) == 41
    for part in clean:
        sizes = [(len(found[part]), sum(len(dialogue.turns) for dialogue in found[part])) for found in (raw, clean)]
        assert sizes[0][0] == sizes[1][0] and abs(sizes[0][1] / sizes[1][1] - 1) < 0.01


def test_many_peoples_scores_spread_over_the_range(corpora, profiler):
    profiles = [profiler.profile(one.texts) for one in read_persuasion_people(corpora / "persuasion_for_good")[:200]]
    scores = np.array([[trait.score for trait in profile.traits.values()] for profile in profiles if profile.traits])
    low, middle, high = np.quantile(scores, [0.1, 0.5, 0.9], axis=0)
    assert (low < 0.2).all() and (abs(middle - 0.5) < 0.12).all() and (high > 0.8).all()
