"""Work on a real local scheduler with two workers gives what it gives without one."""

import made_up
import pytest
from distributed import Client, LocalCluster
from support import cli, cli_error, free_port, prose, write_table


@pytest.fixture(scope="module")
def cluster():
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**settings) as running, Client(running, set_as_default=False) as client:
        yield running.scheduler_address, client


def executed(client):
    return list(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def test_analyze(cluster, capsys, tmp_path):
    address, client = cluster
    path = write_table(tmp_path / "chats.csv", [[i % 70, "user", text] for i, text in enumerate(prose(700))])
    ways = {"one": ["--jobs", 1], "two": ["--jobs", 2], "dask": ["--scheduler", address]}
    for name, flags in ways.items():
        cli(capsys, "analyze", path, "--out", tmp_path / name, *flags)
    one, two, dask = ({file.name: file.read_bytes() for file in (tmp_path / name).iterdir()} for name in ways)
    assert one == two == dask and min(executed(client)) > 0


def test_cross_validation(cluster, capsys, tmp_path):
    address, client = cluster
    path = made_up.people_table(tmp_path / "people.csv")
    command, before = ("train", "personality", path, "--epochs", 1, "--folds", 2), sum(executed(client))
    (here,) = cli(capsys, *command, "--out", tmp_path / "here", "--jobs", 1)
    (there,) = cli(capsys, *command, "--out", tmp_path / "there", "--scheduler", address)
    assert here["metrics"] == there["metrics"] and sum(executed(client)) >= before + 2


def test_a_scheduler_that_does_not_answer_is_named(capsys, tmp_path):
    path = write_table(tmp_path / "chats.csv", [[1, "user", "hi"]])
    assert "No Dask scheduler" in cli_error(
        capsys, "analyze", path, "--out", tmp_path, "--scheduler", f"127.0.0.1:{free_port()}"
    )
