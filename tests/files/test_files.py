"""Users' files, as they really save them."""

import csv
import gzip
import io
import json
import os
import sqlite3
from datetime import time

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_intent_personality.errors import InputError
from rasa_intent_personality.files.columns import Columns
from rasa_intent_personality.files.labelled_people import labelled_people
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


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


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
    "padded.csv": table([HEADER, *ROWS]).replace("NA", "NA\0\0"),
    "array.jsonl": json.dumps([dict(zip(HEADER, row)) for row in ROWS], indent=2),
    "no mark.csv": table([HEADER, *ROWS]).encode("utf-16-le"),
    "packed.csv.gz": gzip.compress(table([HEADER, *ROWS]).encode("utf-16")),
    "book.xlsx": workbook(notes=[["Exported in May"]], chats=[["Chats"], [], [*HEADER, "act"], *ROWS]),
    "redis.jsonl": "\n".join(
        json.dumps({"events": [{"event": who, "text": text} for who, text in turns], "name": name})
        for name, turns in CLEAN.items()
    ),
    "redis keys.json": json.dumps(
        {
            f"tracker:{name}": json.dumps(
                {"events": [{"event": who, "text": text} for who, text in turns], "name": name}
            )
            for name, turns in CLEAN.items()
        }
    ),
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
        ("a.xls", "x", "save it as CSV"),
        ("a.xlsx", "PK", "a.xlsx is damaged"),
        ("a.csv.gz", gzip.compress(b"text\nhi\n")[:-9], "damaged or cut short"),
        ("a.json", '{"rasa_nlu_data": {"common_examples": [{"intent": "x"}]}}', "example 1: not in Rasa's format"),
        ("a.json", "[\n" * 9999, "too deep"),
    ],
    ids=lambda value: str(value)[:20],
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


@pytest.mark.parametrize("english_rows", [0, 300])
@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Здравствуйте, я хочу заказать велосипед"),
        ("cp1251", "Нет, спасибо"),
        ("cp1251", "да"),
        ("cp1252", "it’s £5 – “ok”"),
        ("cp1252", "Grüße"),
        ("cp1252", "¿Qué tal? mañana"),
        ("cp1250", "Dziękuję, proszę o pomoc"),
        ("cp932", "こんにちは、予約したいです"),
        ("utf-16", "Привет"),
        ("utf-8", "é"),
        ("utf-8", "👍"),
    ],
)
def test_text_is_decoded_and_a_guess_is_named(saved, caplog, encoding, text, english_rows):
    rows = [HEADER, *[["1", "user", "I want a bike"]] * english_rows, ["2", "user", text]]
    assert said(saved("a.csv", table(rows).encode(encoding)))["2"] == [("user", text)]
    assert ("is not UTF-8" in caplog.text) == encoding.startswith("cp")


def test_the_first_accent_may_come_late(saved):
    rows = [HEADER, ["1", "user", "a" * 3_000_000], ["2", "user", "Grüße"]]
    assert said(saved("a.csv", table(rows).encode("cp1252")))["2"] == [("user", "Grüße")]


def test_a_folder_is_read_whole_and_the_rest_is_named(saved, tmp_path, caplog):
    saved("a.xlsx", workbook(chats=[HEADER, [1, "user", 42]]))
    saved("b.csv.gz", gzip.compress(b"text\nb\n"))
    saved("nlu.json", json.dumps({"rasa_nlu_data": {"common_examples": [{"text": "[c](d)", "intent": "greet"}]}}))
    saved("rasa_event.log.2.gz", gzip.compress(b'{"sender_id": "ann", "event": "user", "text": "d"}'))
    unread = {"old.xls": "x", "rasa.log": "INFO starting", "config.yml": "language: en", ".late.csv": "text\nx"}
    for name, content in unread.items():
        saved(name, content)
    dialogues = Logs([tmp_path, tmp_path / "a.xlsx"]).dialogues("intent")
    assert [one.turns[0].text for one in dialogues] == ["42", "b", "[c](d)", "d"]
    assert dialogues[2].labels == [{"intent": ("greet",)}] and all(name in caplog.text for name in unread)


def test_the_same_id_in_two_tables_is_two_conversations(saved, tmp_path):
    first = saved("a.csv", table([HEADER, [1, "user", "a"], [2, "user", "only here"]]))
    second = saved("b.xlsx", workbook(may=[HEADER, [1, "user", "b"]], june=[HEADER, [1, "user", "c"]]))
    assert list(said(tmp_path)) == [f"1 ({first})", "2", f"1 ({second}, sheet may)", f"1 ({second}, sheet june)"]


def people(*paths):
    found = {}
    for log in Logs(paths).people():
        for event in (event for event in log.events if event["event"] == "user"):
            found.setdefault((log.user or log.id, event["speaker"]), []).append(event["text"])
    return found


def test_a_user_column_joins_a_persons_conversations_in_order_of_time(saved):
    header = "conversation,user_id,speaker,text,date\n"
    june = "1,,bot,hi,2026-06-01\n1,ann,A,third,2026-06-01\n1,,A,fourth,2026-06-01\n1,bob,B,his,2026-06-01\n"
    may = "1,ann,B,second,2026-05-02\n2,ann,A,first,2026-05-01\n3,null,A,x,2026-05-01\n4,null,A,y,2026-05-01\n"
    may += "5,customer,A,z,2026-05-01\n"
    assert people(saved("june.csv", header + june), saved("may.csv", header + may)) == {
        ("ann", "a"): ["first", "second", "third", "fourth"],
        ("bob", "b"): ["his"],
        ("3", "a"): ["x"],
        ("4", "a"): ["y"],
        ("5", "a"): ["z"],
    }


def test_an_agent_on_a_customers_ticket_is_another_person(saved):
    path = saved("a.csv", "chat,user_id,speaker,text\n1,ann,customer,a\n1,ann,Sam,b\n2,ann,customer,c\n")
    assert people(path) == {("ann", "user"): ["a", "c"], ("ann", "sam"): ["b"]}


def test_an_id_is_the_same_however_its_accent_is_encoded(saved):
    path = saved("a.csv", "chat,user_id,text\n1,zo\u00e9,a\n2,zoe\u0301,b\n")
    assert people(path) == {("zoé", "user"): ["a", "b"]}


def test_training_takes_a_user_as_one_person(saved):
    path = saved("a.csv", "chat,person,text,openness\n1,ann,a,y\n2,ann,b,\n2,bob,c,n\n")
    assert [(one.texts, one.traits["openness"]) for one in labelled_people(Logs([path]))] == [
        (["a", "b"], 1),
        (["c"], 0),
    ]


@given(
    st.lists(st.tuples(st.sampled_from("123"), st.sampled_from(["", "ann", "bob"]), st.sampled_from("AB")), min_size=1)
)
def test_every_message_belongs_to_exactly_one_person(tmp_path_factory, rows):
    path = tmp_path_factory.mktemp("users") / "a.csv"
    path.write_text(table([["chat", "user_id", "speaker", "text"], *([*row, n] for n, row in enumerate(rows))]))
    owners = [(int(text), who) for (who, _), texts in people(path).items() for text in texts]
    assert sorted(number for number, _ in owners) == list(range(len(rows)))
    assert all(rows[number][1] in ("", who) for number, who in owners)


@pytest.mark.parametrize(
    ("times", "order"),
    [
        (["23:59", "00:01"], "ab"),
        (["11:58 PM", "11:59:30 PM", "12:01 AM"], "abc"),
        (["00:02", "00:01", "23:59"], "cba"),
        (["23:58", "00:01", "23:59"], "acb"),
        (["00:30", "23:00"], "ab"),
        (["10:05", "10:01"], "ba"),
        ([time(23, 59), time(0, 1)], "ab"),
    ],
)
def test_times_without_a_date_may_cross_midnight(saved, times, order):
    rows = [[*HEADER, "time"], *(["1", "user", text, at] for text, at in zip("abc", times))]
    for path in (saved("a.csv", table(rows)), saved("a.xlsx", workbook(chats=rows))):
        assert "".join(text for _, text in said(path)["1"]) == order


def broker_lines(*seconds):
    events = ({"sender_id": "ann", "event": "user", "text": "yes", "timestamp": second} for second in seconds)
    return "".join(json.dumps(event) + "\n" for event in events)


def test_a_senders_events_count_once_across_rotated_files(saved, tmp_path):
    saved("events.log", broker_lines(3, 4, 4, 5, 6, 5, 6, 7))
    saved("events.log.1", broker_lines(1, 1, 2, 2, 3, 3))
    (log,) = Logs([tmp_path])
    assert [event["timestamp"] for event in log.events] == [1, 2, 3, 4, 5, 6, 7]


def test_a_slot_that_changes_back_within_one_tick_is_no_repeat(saved):
    slots = (
        {"sender_id": "ann", "event": "slot", "name": "ok", "value": v, "timestamp": 2} for v in (False, True, False)
    )
    (log,) = Logs([saved("events.log", broker_lines(1) + "\n".join(map(json.dumps, slots)))])
    assert [event["value"] for event in log.events[1:]] == [False, True, False]


def test_what_rasa_writes_to_its_file_broker_and_to_redis(saved, tmp_path):
    import asyncio

    from rasa.core.brokers.file import FileEventBroker
    from rasa.core.tracker_store import InMemoryTrackerStore, RedisTrackerStore
    from rasa.shared.core.domain import Domain
    from rasa.shared.core.events import UserUttered
    from rasa.shared.core.trackers import DialogueStateTracker

    path = tmp_path / "rasa_event.log"
    _, broker = FileEventBroker(str(path)), FileEventBroker(str(path))
    tracker = DialogueStateTracker.from_events("ann", [UserUttered("yes", timestamp=n) for n in (1, 2)])
    asyncio.run(InMemoryTrackerStore(Domain.empty(), broker).save(tracker))
    broker.event_logger.handlers.clear()
    dump = saved("redis.json", RedisTrackerStore.serialise_tracker(tracker))
    assert len(path.read_text().splitlines()) == 4
    assert said(path) == said(dump) == said(tmp_path) == {"ann": [("user", "yes")] * 2}


@pytest.mark.skipif("POSTGRESQL_URL" not in os.environ, reason="set POSTGRESQL_URL to a scratch database")
def test_postgresql_is_read_in_rasas_schema(monkeypatch):
    import sqlalchemy

    url = os.environ["POSTGRESQL_URL"]
    with sqlalchemy.create_engine(url).connect().execution_options(isolation_level="AUTOCOMMIT") as store:
        store.execute("CREATE SCHEMA bikes")
        try:
            store.execute("CREATE TABLE bikes.events (id INT, sender_id TEXT, data TEXT)")
            store.execute("INSERT INTO bikes.events VALUES (1, 'ann', %s)", json.dumps({"event": "user", "text": "hi"}))
            monkeypatch.setenv("POSTGRESQL_SCHEMA", "bikes")
            assert said(url) == {"ann": [("user", "hi")]}
        finally:
            store.execute("DROP SCHEMA bikes CASCADE")
