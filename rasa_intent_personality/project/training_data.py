"""What `init` needs to know of a project's training data."""

import warnings
from pathlib import Path

from rasa.shared.data import get_data_files, is_nlu_file
from rasa.shared.exceptions import RasaException
from rasa.shared.nlu.training_data.loading import load_data

from ..errors import InputError


def marks_entities(data: Path) -> bool:
    """Whether any NLU example marks an entity. Rasa reads them, so every format that it trains on counts."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # `rasa train` gives its advice on the data
            return any(load_data(file).entities for file in get_data_files([str(data)], is_nlu_file))
    except (RasaException, ValueError) as error:
        raise InputError(f"Rasa cannot read the training data in {data}: {error}") from None
