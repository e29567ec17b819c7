"""Work on a Rasa project: editing its files, and replaying conversations through its model."""

import os

from ..errors import require

require("rasa", "rasa")
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
