"""Users' files, as they really save them."""

import csv
import io
import json
import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_intent_personality.errors import InputError
from rasa_intent_personality.files.columns import Columns
from rasa_intent_personality.files.logs import Logs

HEADER = ["conversation", "speaker", "text"]
ROWS = [
    ["007", "bot", "Café or tea; which, then?"],
    ["7", "user", "NA"],
    ["007", "user", "null"],
    ["007", "user", 'She said "007",\nand left'],
]
CLEAN = {name: [(who, text) for key, who, text in ROWS if key == name] for name in ("007", "7")}


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def said(path, **columns):
    return {
        log.id: [(turn.speaker, turn.text) for session in log.sessions() for turn, _ in session]
        for log in Logs([path], Columns(**columns))
    }


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


FORMS = {
    "clean.csv": table([HEADER, *ROWS]),
    "semicolons.csv": "sep=;\n" + table([HEADER, *ROWS], delimiter=";"),
    "windows.CSV": table([HEADER, *ROWS]).replace("\n", "\r\n").encode("cp1252"),
    "mark.csv": table([HEADER, *ROWS]).encode("utf-8-sig"),
    "excel unicode.txt": table([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "title.tsv": table([["Chats of May"], [], HEADER, *ROWS[:2], ["", "", ""], *ROWS[2:], []], delimiter="\t"),
    "synonyms.csv": table([["Chat ID", "Role", "MESSAGE", ""], *([a, b.upper(), c, ""] for a, b, c in ROWS)]),
    "rows.jsonl": "\n".join(json.dumps(dict(zip(HEADER, row))) for row in ROWS),
    "rows.json": json.dumps([dict(zip(HEADER, row)) for row in ROWS], indent=2),
    "trackers.json": json.dumps(
        [
            {"sender_id": name, "events": [{"event": who, "text": text, "timestamp": 1} for who, text in turns]}
            for name, turns in CLEAN.items()
        ]
    ),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_reads_like_the_clean_one(saved, name):
    assert said(saved(name, FORMS[name])) == CLEAN


@given(
    st.lists(st.text("ab ,;\t|\"'\né=0", min_size=1).map(lambda text: f"x{text}y"), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
)
def test_any_text_survives_any_separator(tmp_path_factory, texts, delimiter):
    path = tmp_path_factory.mktemp("table") / "chat.csv"
    path.write_text(table([HEADER, *(["1", "user", text] for text in texts)], delimiter=delimiter), "utf-8")
    assert said(path) == {"1": [("user", text) for text in texts]}


def test_flags_name_other_columns_and_speakers(saved):
    path = saved("odd.csv", "Ticket,Wer,Inhalt\n1,Robo,Hello\n1,Customer,Hi\n")
    named = {"conversation": "Ticket", "speaker": "wer", "text": "Inhalt"}
    assert said(path, named=named, bots=("robo",)) == {"1": [("bot", "Hello"), ("user", "Hi")]}


@pytest.mark.parametrize(
    "times", [("2026-05-13T09:00", "2026-05-02T10:00"), ("13.05.2026", "2.05.2026"), ("May 13 2026", "May 2 2026")]
)
def test_rows_are_put_in_order_of_time(saved, times):
    path = saved("times.csv", table([["speaker", "text", "time"], ["user", "b", times[0]], ["user", "a", times[1]]]))
    assert list(said(path).values()) == [[("user", "a"), ("user", "b")]]


def test_rasa_yaml_gives_labels_and_history(saved):
    content = """
nlu:
- intent: deny
  metadata: {after: utter_confirm}
  examples: |
    - no
- intent: fly
  examples: |
    - to [Oslo](city)
stories:
- story: one
  steps:
  - {user: hi, intent: greet}
  - action: utter_greet
"""
    deny, fly, story = Logs([saved("data.yml", content)]).dialogues("intent")
    assert (deny.turns[0].action, deny.turns[1].text, deny.labels[1]) == ("utter_confirm", "no", {"intent": ("deny",)})
    assert fly.turns[0].text == "to Oslo" and story.turns[1].action == "utter_greet"


def test_a_tracker_store_is_only_read(tmp_path):
    path = tmp_path / "a store?.db"
    with sqlite3.connect(path) as store:
        store.execute("CREATE TABLE events (id INTEGER PRIMARY KEY, sender_id TEXT, data TEXT)")
        store.execute("INSERT INTO events VALUES (1, 'ann', ?)", [json.dumps({"event": "user", "text": "hi"})])
    before = path.read_bytes()
    assert said(path) == {"ann": [("user", "hi")]} and path.read_bytes() == before
    with pytest.raises(InputError, match="Cannot read the tracker store"):
        said(f"sqlite:///{tmp_path}/missing.db")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "speaker,text\nuser,hi\nuser,well, no\n", "a.csv, line 3: 3 cells"),
        ("a.csv", 'speaker,text\nuser,"hi\nuser,no\n', "a.csv, line 2.*quotes"),
        ("a.csv", "conversation,text\n1,hi\n,no\n", "line 3: the conversation"),
        ("a.csv", "who,what\nuser,hi\n", "--column text=NAME"),
        ("a.csv", "text,Text\nhi,ho\n", "two columns"),
        ("a.csv", "text\n", "no messages"),
        ("a.csv", "speaker,text,date\nuser,a,02/01/2026\nuser,b,01/02/2026\nuser,c,01/01/2026\n", "day or the month"),
        ("a.jsonl", '{"text": "hi"}\n{"text": \n', "a.jsonl, line 2: not valid JSON"),
        ("a.json", '{"events": [7]}', "not a Rasa event"),
        ("a.yml", "nlu:\n- intent: [\n", "a.yml, line 3"),
        ("a.xlsx", "PK", "Save it as CSV"),
    ],
)
def test_a_bad_file_is_named_with_its_line(saved, name, content, message):
    with pytest.raises(InputError, match=message):
        said(saved(name, content))


def test_a_rasa_event_keeps_what_consent_depends_on(saved):
    metadata = {"is_external": True, "utter_action": "utter_ask", "intent_personality": True}
    parse = {"intent": {"name": "greet"}, "personality_forgotten": True, "personality_other": 1}
    event = {"event": "user", "text": "hi", "message_id": "m1", "metadata": metadata, "parse_data": parse}
    logged = event | {"metadata": metadata | {"ip": "private"}, "parse_data": parse | {"entities": []}}
    tracker, rows = Logs([saved("a.json", json.dumps(logged)), saved("b.csv", "text\nhi\n")])
    assert tracker.events[0].items() >= event.items()
    assert (tracker.from_rasa, rows.from_rasa) == (True, False)
