"""What `init` needs to know of a project's training data."""

from pathlib import Path

from rasa.shared.core.training_data.story_reader.yaml_story_reader import YAMLStoryReader
from rasa.shared.data import get_data_files
from rasa.shared.exceptions import RasaException

from ..errors import InputError
from ..files.rasa_files import load_yaml


def has_end_to_end_stories(data: Path) -> bool:
    """Whether a story gives the user's or the bot's words. A policy then learns from the featurizers."""
    try:
        files = get_data_files([str(data)], YAMLStoryReader.is_stories_file)
    except (RasaException, ValueError) as error:
        raise InputError(f"Rasa cannot read the training data in {data}: {error}") from None
    stories = [story for file in files for story in load_yaml(Path(file)).get("stories") or []]
    steps = [step for story in stories if isinstance(story, dict) for step in story.get("steps") or []]
    return any(isinstance(step, dict) and ("user" in step or "bot" in step) for step in steps)
