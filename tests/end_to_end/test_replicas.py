"""Several servers on real Redis and PostgreSQL answer as one server does."""

import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import yaml
from support import CHEERFUL, FED_UP, Server, free_port, prose, serving

SENDERS = 50


def script(number):
    """Context, a form, a profile, a new session and, for some, forgetting."""
    first, second, third = (CHEERFUL, FED_UP)[number % 2]
    last = "/session_start" if number % 3 else "forget that"
    return [
        "I need a bike",
        "friday",
        "monday",
        "okay",
        f"{first} {second}",
        third,
        last,
        prose(1, number)[0],
        "route?",
    ]


def turn(server, sender, text):
    reply = server.say(sender, text)
    tracker = server.tracker(sender)
    if profile := tracker["slots"]["personality_profile"]:
        del profile["evidence"]["since"]  # a time of day
    # Not `latest_message`, which skips a form's answers under some stores.
    parsed = next(event["parse_data"] for event in reversed(tracker["events"]) if event["event"] == "user")
    return reply, parsed["intent"], parsed.get("dialogue_act"), parsed.get("emotion"), tracker["slots"]


def converse(servers, prefix, steps):
    """All senders at once, each going to the servers in alternation."""

    def one(number):
        texts = script(number)
        return [turn(servers[(number + i) % len(servers)], f"{prefix}{number}", texts[i]) for i in steps]

    with ThreadPoolExecutor(SENDERS) as pool:
        return list(pool.map(one, range(SENDERS)))


@contextlib.contextmanager
def listening(command, port, **options):
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, **options) as process:
        try:
            while process.poll() is None:
                with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            assert process.poll() is None
            yield
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def redis():
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not installed")
    port = free_port()
    with listening(["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""], port):
        yield {"type": "redis", "url": "127.0.0.1", "port": port}


@pytest.fixture(scope="module")
def postgres():
    found = [*filter(None, [shutil.which("initdb")]), *Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    if not found:
        pytest.skip("PostgreSQL is not installed")
    port, options = free_port(), {"user": "nobody", "cwd": "/"} if os.getuid() == 0 else {}  # it refuses to run as root
    with tempfile.TemporaryDirectory() as folder:
        shutil.chown(folder, options.get("user", os.getuid()))
        subprocess.run([found[0], "-U", "rasa", "-A", "trust", "-E", "UTF8", "-N", folder], check=True, **options)
        command = [Path(found[0]).with_name("postgres"), "-F", "-D", folder, "-h", "127.0.0.1", "-p", port, "-k", ""]
        with listening(command, port, **options):
            yield {
                "type": "SQL",
                "dialect": "postgresql",
                "url": "127.0.0.1",
                "port": port,
                "username": "rasa",
                "db": "postgres",
            }


@pytest.fixture(scope="module")
def alone(redis, server):
    return converse([server], "alone", range(9))


def with_stores(folder, tracker_store, redis):
    stores = {"tracker_store": tracker_store, "lock_store": redis | {"db": 1}}
    (folder / "endpoints.yml").write_text(yaml.safe_dump(stores))
    return folder


@pytest.mark.parametrize("store", ["redis", "postgres"])
def test_two_servers_with_one_killed_midway(request, store, bot, redis, alone, tmp_path):
    with_stores(tmp_path, request.getfixturevalue(store), redis)
    servers = [Server(bot, tmp_path).start() for _ in range(2)]
    try:
        parts = [converse([server.wait() for server in servers], store, range(5))]
        servers[1].kill()
        servers[1].start()
        parts.append(converse(servers[:1], store, [5]))
        servers[1].wait()
        parts.append(converse(servers, store, range(6, 9)))
    finally:
        for server in servers:
            server.kill()
    assert [[*a, *b, *c] for a, b, c in zip(*parts)] == alone
    assert {turns[5][-1]["personality_agreeableness"] for turns in alone} == {"high", "low"}


def test_two_workers(bot, redis, alone, tmp_path):
    with serving(bot, with_stores(tmp_path, redis, redis), SANIC_WORKERS="2") as server:
        assert converse([server], "workers", range(9)) == alone
    assert server.log.read_text().count("Rasa server is up and running") == 2
