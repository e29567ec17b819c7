"""People with Big Five labels: the essays, the YouTube vlogs and PersuasionForGood."""

from collections import defaultdict
from pathlib import Path

from ...dialogue import Person
from ...personality.traits import TRAITS
from .speech import find
from .written import read_persuasion, read_rows


def read_essays(folder: Path) -> list[Person]:
    """Self-reported traits, as 0 or 1."""
    columns = dict(zip(TRAITS, ("cOPN", "cCON", "cEXT", "cAGR", "cNEU")))
    return [
        Person(row["#AUTHID"], [row["TEXT"]], {trait: float(row[name] == "y") for trait, name in columns.items()})
        for row in read_rows(find(folder, "essays.csv")[0], "cp1252")
    ]


def read_youtube(folder: Path) -> list[Person]:
    """Observers' scores from 1 to 7, with the audiovisual features."""
    features = {row.pop("vlogId"): row for row in read_rows(find(folder, "*audiovisual*.csv")[0], delimiter=" ")}
    transcripts = {path.stem: path for path in find(folder, "VLOG*.txt")}
    people = []
    for row in read_rows(find(folder, "*impression_scores.csv")[0], delimiter=" "):
        vlog = row["vlogId"]
        traits = {trait: float(row[name]) for trait, name in zip(TRAITS, ("Open", "Cons", "Extr", "Agr", "Emot"))}
        traits["neuroticism"] = 8 - traits["neuroticism"]  # the corpus rates its reverse, emotional stability
        numbers = {name: float(value) for name, value in features[vlog].items()}
        people.append(Person(vlog, [transcripts[vlog].read_text("utf-8-sig")], traits, numbers))
    return people


def read_persuasion_people(folder: Path) -> list[Person]:
    """Self-reported traits from 1 to 5. Someone who took part in several chats is one person."""
    columns = dict(zip(TRAITS, ("open.x", "conscientious.x", "extrovert.x", "agreeable.x", "neurotic.x")))
    written: dict[tuple[str, str], list[str]] = defaultdict(list)
    for chat in read_persuasion(folder):
        for turn in chat.turns:
            written[chat.id, turn.speaker].append(turn.text or "")
    people: dict[str, Person] = {}
    for row in read_rows(find(folder, "full_info.csv")[0]):
        if all(row[name] for name in columns.values()):
            traits = {trait: float(row[name]) for trait, name in columns.items()}
            people.setdefault(row["B3"], Person(row["B3"], [], traits)).texts += written[row["B2"], row["B4"]]
    return [people[name] for name in sorted(people)]
