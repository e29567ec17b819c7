"""`tag`, `profile`, `analyze` and `evaluate`."""

import csv
import json
import sys

import pytest
from bs4 import BeautifulSoup
from support import BIN, CHEERFUL, FED_UP, cli, cli_error, prose, run, write_table

from rasa_intent_personality.cli import main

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
    asked, answer = "<script>alert(1)</script> Shall I book it?", "no <img src=x onerror=alert(1)>"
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
