"""People with trait labels, from a user's table."""

import math
import re
from collections.abc import Sequence

from ..dialogue import Person
from ..errors import InputError
from ..personality.traits import TRAITS
from .columns import plain
from .logs import Logs

_WORDS = {"y": 1.0, "yes": 1.0, "true": 1.0, "high": 1.0, "n": 0.0, "no": 0.0, "false": 0.0, "low": 0.0}


def labelled_people(logs: Logs, features: Sequence[str] = ()) -> list[Person]:
    """A person's labels may stand on any of their rows. People with no labels are left out."""
    people: dict[tuple[int, str], Person] = {}
    for place, log in enumerate(logs.people()):
        for event in log.events:
            if event["event"] == "user" and "cells" in event:
                person = people.setdefault((place, event["speaker"]), Person(event["where"], [], {}))
                person.texts.append(event["text"])
                for names, values in ((TRAITS, person.traits), (features, person.features)):
                    for name in names:
                        if cell := event["cells"].get(plain(name)):
                            number = _number(cell, f"{event['where']}: {name}")
                            if values.setdefault(name, number) != number:
                                raise InputError(f"{event['where']}: {name} differs from this person's earlier rows.")
    labelled = [person for person in people.values() if person.traits]
    if not labelled:
        raise InputError(f"No row has a trait label. Add any of the columns {', '.join(TRAITS)}.")
    wanted = {*features, *(trait for person in labelled for trait in person.traits)}
    for person in labelled:
        if missing := sorted(wanted - {*person.traits, *person.features}):
            raise InputError(f"{person.id}: this person has no {missing[0]}.")
        person.traits = {trait: person.traits[trait] for trait in TRAITS if trait in wanted}
    return labelled


def _number(cell: str, where: str) -> float:
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", cell):
        raise InputError(f"{where}: the comma in '{cell}' could mark decimals or thousands. Use a point, or none.")
    try:
        number = _WORDS[cell.casefold()] if cell.casefold() in _WORDS else float(cell.replace(",", "."))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"{where}: '{cell[:40]}' is not a number, or y or n.")
    return number
