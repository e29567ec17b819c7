"""`tag`, `profile`, `analyze` and `evaluate`."""

import contextlib
import csv
import json
import os
import resource
import signal
import subprocess
import sys
import time

import psutil
import pytest
from bs4 import BeautifulSoup
from support import BIN, CHEERFUL, FED_UP, cli, cli_error, prose, run, write_table

from rasa_intent_personality.cli import main
from rasa_intent_personality.cli.work_folder import work_folder
from rasa_intent_personality.errors import InputError

COMMAND = BIN / "intent-personality"


def read_table(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("name", ["init", "tag", "profile", "train", "evaluate", "analyze"])
def test_help_has_an_example_and_loads_no_library(name):
    code = f"""import sys, contextlib, rasa_intent_personality.cli as cli
with contextlib.suppress(SystemExit): cli.main(["{name}", "--help"])
assert not {{"numpy", "onnxruntime", "rasa"}} & set(sys.modules)"""
    assert f"example:\n  intent-personality {name} " in run(sys.executable, "-c", code)


def test_tag_takes_a_text_a_file_or_standard_input(capsys, tmp_path):
    (alone,) = cli(capsys, "tag", "go ahead", "--after", "Shall I book it?")
    path = write_table(tmp_path / "chat.csv", [[1, "bot", "Shall I book it?"], [1, "user", "go ahead"]])
    piped = [json.loads(line) for line in run(COMMAND, "tag", "--json", stdin=path.read_text()).splitlines()]
    for turns in (cli(capsys, "tag", path), piped):
        assert [turn["dialogue_act"]["name"] for turn in turns] == ["question", "accept"]
        assert turns[1]["dialogue_act"]["confidence"] == pytest.approx(alone["dialogue_act"]["confidence"], abs=1e-5)


def test_readable_output_holds_no_terminal_codes(capsys):
    assert main(["tag", "Thanks! \x1b[2J Can you help?"]) == main(["profile", *CHEERFUL, "--explain"]) == 0
    printed = capsys.readouterr().out
    assert "thanks" in printed and "extraversion" in printed and "\x1b" not in printed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tag", "missing.csv"], "There is no file 'missing.csv'"),
        (["tag", "my logs.csv"], "There is no file 'my logs.csv'"),
        (["profile", "chats of May.xlsx"], "There is no file"),
        (["tag", "./old logs"], "There is no file"),
        (["tag", "hi", "--model", "caht"], "chat, personality, switchboard"),
        (["tag", "hi", "--model", "personality"], "Give one for acts"),
        (["profile", "hi", "--column", "text"], "joined by '='"),
        (["train", "acts"], "`data` is missing"),
        (["init", "nowhere"], "Run this in a Rasa project"),
    ],
)
def test_an_error_is_one_line(capsys, arguments, message):
    assert message in cli_error(capsys, *arguments)


def test_profile_gives_each_person_their_own(capsys, tmp_path, profiler):
    rows = [[name, "user", text] for pair in zip(CHEERFUL, FED_UP) for name, text in zip(("ann", "bob"), pair)]
    ann, bob = cli(capsys, "profile", write_table(tmp_path / "chats.csv", [*rows, ["ann", "bot", prose(1)[0]]]))
    assert ann["traits"] == profiler.profile(CHEERFUL).as_dict()["traits"]
    assert bob["traits"]["agreeableness"]["score"] < ann["traits"]["agreeableness"]["score"]


def test_profile_reads_a_long_text_whole(capsys):
    assert cli(capsys, "profile", " ".join(prose(50)))[0]["words"] == 600


def test_analyze_writes_tables_and_a_report_in_which_text_stays_text(capsys, tmp_path):
    asked, answer = "<script>alert(1)</script> Shall I book it?", "No, thanks. <img src=x onerror=alert(1)>"
    rows = [["=1+1", "bot", asked], ["=1+1", "user", answer], ["=1+1", "user", "@SUM(A1)"]]
    rows += [["ann", "user", text] for text in CHEERFUL]
    (summary,) = cli(capsys, "analyze", write_table(tmp_path / "chats.csv", rows), "--out", tmp_path / "out")
    turns, users = (read_table(tmp_path / "out" / name) for name in ("turns.csv", "users.csv"))
    assert (summary["turns"], summary["users"], summary["profiled"]) == (6, 2, 1)
    assert (turns[1]["dialogue_act"], turns[2]["text"], turns[2]["conversation"]) == ("reject", "'@SUM(A1)", "'=1+1")
    assert [user["agreeableness"] for user in users] == ["", "high"]
    page = BeautifulSoup((tmp_path / "out/report.html").read_text(), "html.parser")
    assert asked in page.text and answer in page.text and not page.select("script, img, link, [src], [href]")


def test_a_bad_row_leaves_earlier_results_as_they_were(capsys, tmp_path):
    path = write_table(tmp_path / "chats.csv", [[1, "user", "hi"]])
    cli(capsys, "analyze", path, "--out", tmp_path / "out")
    before = {file.name: file.read_bytes() for file in (tmp_path / "out").iterdir()}
    write_table(path, [[1, "user", "hello"], [1, "", "who?"]])
    assert "chats.csv, line 3" in cli_error(capsys, "analyze", path, "--out", tmp_path / "out")
    assert {file.name: file.read_bytes() for file in (tmp_path / "out").iterdir()} == before


def write_trackers(path, **trackers):
    path.write_text(json.dumps([{"sender_id": sender, "events": events} for sender, events in trackers.items()]))
    return path


def wrote(texts, intent="chat"):
    turn = [{"event": "action", "name": "utter_reply"}, {"event": "bot", "text": "Is that right?"}]
    return [
        e
        for text in texts
        for e in ({"event": "user", "text": text, "parse_data": {"intent": {"name": intent}}}, *turn)
    ]


def words_by_sender(capsys, *arguments):
    return {row["conversation"]: row["words"] for row in cli(capsys, "profile", *arguments)}


def test_a_rasa_log_is_profiled_only_where_consent_is_established(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    newsletter = {"event": "slot", "name": "newsletter_consent", "value": True}
    silent = write_trackers(tmp_path / "silent.json", ann=[newsletter, *wrote(prose(5))])
    assert words_by_sender(capsys, silent) == {"ann": 0} and cli(capsys, "analyze", silent)[0]["profiled"] == 0
    assert words_by_sender(capsys, silent, "--consent-given") == {"ann": 60}

    agreed = {"event": "slot", "name": "personality_consent", "value": True}
    senders = {"guessed": "nice weather", "button": "/allow_personality"}
    logs = {name: [wrote([text], "allow_personality")[0], agreed, *wrote(prose(5))] for name, text in senders.items()}
    assert words_by_sender(capsys, write_trackers(tmp_path / "asked.json", **logs)) == {"guessed": 0, "button": 60}

    (tmp_path / "config.yml").write_text("pipeline: [{name: x.PersonalityTracker, consent_slot: ok}]")
    assert words_by_sender(capsys, silent) == {"ann": 0}
    (tmp_path / "domain.yml").write_text("slots: {ok: {type: bool, initial_value: true, mappings: [type: custom]}}")
    assert words_by_sender(capsys, silent) == {"ann": 60}


@pytest.mark.parametrize(
    ("column", "value", "error"),
    [
        ("consent_withdrawn", "yes", "not clear which"),
        ("marketing_consent", "yes", "not clear"),
        ("consent", "?", "line 2"),
    ],
)
def test_a_consent_column_that_could_be_misread_is_refused(capsys, tmp_path, column, value, error):
    table = write_table(tmp_path / "chats.csv", [["1", "hello", value]], ("conversation", "text", column))
    assert error in cli_error(capsys, "profile", table)


def test_nobody_who_refused_or_asked_to_be_forgotten_is_quoted(capsys, tmp_path):
    refused = {"event": "slot", "name": "personality_consent", "value": False}
    trackers = write_trackers(
        tmp_path / "log.json",
        ann=wrote(["hi", "no, that is wrong, apricot"]),
        bob=[*wrote(["hi", "no, that is wrong, banana"]), refused],
        cat=wrote(["hi", "no, that is wrong, cherry", "please forget me"]),
    )
    rows = [["1", "dan", "no, wrong, damson"], ["2", "dan", "stop profiling me"], ["3", "eve", "no, elderberry"]]
    table = write_table(tmp_path / "chats.csv", rows, ("conversation", "user_id", "text"))
    for number, source in enumerate((trackers, table)):
        cli(capsys, "analyze", source, "--out", tmp_path / f"out{number}", "--no-profiles")
    written = "".join(path.read_text() for path in tmp_path.glob("out*/*"))
    fruits = ("apricot", "banana", "cherry", "damson", "elderberry")
    assert [fruit for fruit in fruits if fruit in written] == ["apricot", "elderberry"]


def test_logs_are_read_under_the_bots_consent_and_forgetting(capsys, tmp_path, monkeypatch):
    wrote = [{"event": "user", "text": text, "timestamp": 1} for text in prose(5)]
    agreed, refused = ({"event": "slot", "name": "ok", "value": value} for value in (True, False))
    trackers = {
        "agreed": [agreed, *wrote],
        "never asked": wrote,
        "too late": [*wrote, agreed],
        "withdrew": [agreed, *wrote, refused],
        "forgot": [agreed, *wrote, {"event": "user", "text": "/forget"}],
        "restarted": [agreed, *wrote, {"event": "restart"}],
    }
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config.yml").write_text(
        "pipeline: [{name: x.PersonalityTracker, consent_slot: ok, forget_intents: forget}]"
    )
    (tmp_path / "logs.json").write_text(json.dumps([{"sender_id": k, "events": v} for k, v in trackers.items()]))
    cli(capsys, "analyze", "logs.json")
    assert [user["conversation"] for user in read_table(tmp_path / "analysis/users.csv") if user["openness"]] == [
        "agreed"
    ]


def test_evaluate_scores_a_bundle_with_history_and_without(capsys, tmp_path):
    pairs = [("Shall I book it?", "okay", "accept"), ("How are you?", "okay", "inform"), ("Hello!", "hi", "goodbye")]
    rows = [row for i, (bot, user, act) in enumerate(pairs) for row in ([i, "bot", bot, ""], [i, "user", user, act])]
    path = write_table(tmp_path / "labelled.csv", rows, ("conversation", "speaker", "text", "label"))
    result = cli(capsys, "evaluate", path, "--model", "chat")[0]["dialogue_act"]
    assert result["with_history"]["accuracy"] > result["without_history"]["accuracy"]
    assert [(error["text"], error["predicted"]) for error in result["errors"]] == [("hi", "greeting")]
    assert main(["evaluate", str(path), "--model", "chat"]) == 0 and "calibration error" in capsys.readouterr().out


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("text", ["Got it. Please send report.csv", "/greet", "yes and/or no"])
def test_a_message_that_mentions_a_path_is_no_file(capsys, text):
    assert len(cli(capsys, "profile", text)) == 1


@pytest.mark.parametrize("name", ["users.csv", "turns.csv", "report.html"])
def test_analyze_replaces_no_file_of_the_users(capsys, tmp_path, name):
    write_table(tmp_path / "chats.csv", [[1, "user", "hi"]])
    write_table(tmp_path / name, [[2, 1, "user", "mine"]], ("conversation", "turn", "speaker", "text"))
    before = contents(tmp_path)
    for source in (tmp_path, tmp_path / "chats.csv"):
        assert f"{name} was not written by analyze" in cli_error(capsys, "analyze", source, "--out", tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("out", [".", "analysis"])
@pytest.mark.parametrize("as_in_1_0", [False, True])
def test_analyze_replaces_its_own_results_and_does_not_read_them(capsys, tmp_path, out, as_in_1_0):
    write_table(tmp_path / "chats.csv", [[1, "user", "hi"]])
    first = cli(capsys, "analyze", tmp_path, "--out", tmp_path / out)
    if as_in_1_0:
        (tmp_path / out / "report.html").write_text(
            "<title>Conversation report</title>\n<p>1 turns, 1 users. Every label is a model's guess.</p>"
        )
    assert cli(capsys, "analyze", tmp_path, "--out", tmp_path / out, "--no-profiles") == first


def test_results_that_the_user_has_corrected_are_theirs(capsys, tmp_path):
    path, turns = write_table(tmp_path / "chats.csv", [[1, "user", "hi"]]), tmp_path / "out/turns.csv"
    cli(capsys, "analyze", path, "--out", turns.parent)
    turns.write_bytes(turns.read_bytes().replace(b",hi,", b",hello,"))
    assert "edited since" in cli_error(capsys, "analyze", path, "--out", turns.parent)


def test_one_user_over_many_conversations_has_one_profile(capsys, tmp_path, profiler):
    rows = [[number, "ann", "user", text] for number, text in enumerate(prose(19))]
    path = write_table(tmp_path / "chats.csv", rows, ("conversation", "user_id", "speaker", "text"))
    (summary,) = cli(capsys, "analyze", path, "--out", tmp_path / "out")
    (user,), (profile,) = read_table(tmp_path / "out/users.csv"), cli(capsys, "profile", path)
    assert (summary["conversations"], summary["users"], summary["profiled"]) == (19, 1, 1)
    assert [user[key] for key in ("user", "conversations", "turns", "words")] == ["ann", "19", "19", "228"]
    assert (profile["user"], profile["traits"]) == ("ann", profiler.profile(prose(19)).as_dict()["traits"])
    assert {turn["user"] for turn in read_table(tmp_path / "out/turns.csv")} == {"ann"}


def start_analyze(folder, rows, *flags, **options):
    """With a temporary folder of its own."""
    write_table(folder / "chats.csv", [[n // 10, "user", f"{n} {text}"] for n, text in enumerate(prose(rows))])
    command = [sys.executable, COMMAND, "analyze", "chats.csv", *flags]
    environment = os.environ | {"TMPDIR": str(folder)}
    return subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True, **options)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_terminated_run_leaves_no_text_behind(tmp_path, jobs):
    process = start_analyze(tmp_path, 10_000, "--jobs", jobs)
    while not any(os.stat(file).st_size for file in open_drafts(process)):
        time.sleep(0.1)
    workers = psutil.Process(process.pid).children()
    process.terminate()
    assert process.communicate()[1].splitlines() == ["intent-personality: stopped by SIGTERM."]
    assert process.returncode == 128 + signal.SIGTERM and list(contents(tmp_path)) == [tmp_path / "chats.csv"]
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in psutil.wait_procs(workers, 1)[1])


def open_drafts(process):
    assert process.poll() is None
    links = (f"/proc/{process.pid}/fd/{number}" for number in range(32))
    with contextlib.suppress(FileNotFoundError):  # a file may close meanwhile
        return [link for link in links if os.path.lexists(link) and "/analysis/" in os.readlink(link)]
    return []


def test_a_full_temporary_folder_is_one_line(tmp_path):
    """A limit on the size of files stands in for a full disk."""
    process = start_analyze(tmp_path, 20_000, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9999,) * 2))
    (line,) = process.communicate()[1].splitlines()
    assert "set TMPDIR" in line and process.returncode == 1 and list(contents(tmp_path)) == [tmp_path / "chats.csv"]


@pytest.mark.parametrize(
    "files", [{"card.md": "mine"}, {"notes.txt": ""}, {"manifest.json": '{"files": ["a.js"]}', "a.js": ""}]
)
def test_train_replaces_no_folder_of_the_users(capsys, tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert "not part of a model" in cli_error(capsys, "train", "intents", "data.csv", "--out", tmp_path)


def test_train_clears_only_its_own_checkpoints(tmp_path):
    out, checkpoint = tmp_path / "model", f"acts-{'0f' * 8}.pt"
    with work_folder(None, out) as work:
        (work / checkpoint).touch()
        (work / f"folds-5-{'0f' * 8}").mkdir()
        (work / "notes.txt").touch()
    assert {path.name for path in work.iterdir()} == {"notes.txt", ".intent-personality"}
    with work_folder(str(work), out):
        (work / checkpoint).touch()
    assert (work / checkpoint).exists()
    for named in (out / "work", work / "notes.txt"):
        with pytest.raises(InputError, match="--work"), work_folder(str(named), out):
            pass
