"""Finding an encoder, with the hub's real client and a small hub on this machine."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlparse

import huggingface_hub
import pytest
from huggingface_hub import constants

from rasa_intent_personality import InputError
from rasa_intent_personality.reading.encoder import Encoder
from rasa_intent_personality.reading.encoder_files import candidates, locate

FIRST, SECOND = "a" * 40, "b" * 40
XENOVA, RELEASED = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
INT8, FLOAT = "onnx/model_quantized.onnx", "onnx/model.onnx"


class Hub(BaseHTTPRequestHandler):
    """Every repository but `no/model` has three commits. A file's content is its commit and its name."""

    def do_GET(self):
        parts = unquote(urlparse(self.path).path).removeprefix("/api/models").split("/", 5)
        _, owner, _, what, revision, *name = parts
        commit = self.server.main if revision == "main" else revision
        missing = "RepoNotFound" if owner == "no" else "RevisionNotFound" * (commit not in (FIRST, SECOND, RELEASED))
        listing = [{"type": "file", "path": path, "size": 1, "oid": "0"} for path in ("tokenizer.json", INT8, FLOAT)]
        body = (json.dumps(listing) if what == "tree" and not missing else f"{commit} {name}").encode()
        self.send_response(404 if missing else 200)
        headers = {"X-Repo-Commit": commit, "ETag": hashlib.sha1(body).hexdigest(), "Content-Length": len(body)}
        for header in (headers | {"X-Error-Code": missing}).items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body * (self.command == "GET"))
        self.server.requests += 1

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.main, server.requests = FIRST, 0
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        client = huggingface_hub.HfApi(f"http://127.0.0.1:{server.server_port}", token=False)
        for call in ("list_repo_files", "hf_hub_download"):
            monkeypatch.setattr(huggingface_hub, call, getattr(client, call))
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        yield server
        server.shutdown()


def test_a_recorded_name_finds_the_same_files_after_the_main_branch_has_changed(hub, tmp_path, monkeypatch):
    trained = locate("some/model")
    hub.main = SECOND
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "another machine"))
    assert trained.name == f"some/model@{FIRST}"
    assert locate("some/model").checksum != trained.checksum == locate(trained.name).checksum


def test_the_encoder_of_the_first_release_is_pinned_by_its_bare_name(hub):
    assert locate(XENOVA).name == f"{XENOVA}@{RELEASED}"


def test_a_cached_encoder_makes_no_request(hub):
    name, before = locate("some/model").name, hub.requests
    assert locate("some/model") == locate(name) and hub.requests == before


def test_a_cache_with_only_the_float_graph_leads_on_to_the_int8_one(hub, monkeypatch):
    for file in ("tokenizer.json", FLOAT):
        huggingface_hub.hf_hub_download("some/model", file)
    with monkeypatch.context() as patch:
        patch.setattr(constants, "HF_HUB_OFFLINE", True)
        with pytest.raises(InputError, match="cache lacks the files needed, and HF_HUB_OFFLINE is set"):
            Encoder.for_model({"name": "some/model", "checksum": "of the int8 graph"})
    assert "model_quantized.onnx" in [files.graph.name for files in candidates("some/model")]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("no/model", "no such model"), ("some/model@v9", "no revision 'v9'"), ("./gone/folder", "Check the path")],
)
def test_a_wrong_name_is_told_apart_from_a_failed_network(hub, name, cause):
    with pytest.raises(InputError, match=cause):
        locate(name)


def test_a_cache_that_cannot_be_written_is_named(hub, tmp_path):
    (tmp_path / "cache").write_text("a file in the folder's place")
    with pytest.raises(InputError, match="Set HF_HOME to a folder that can be written"):
        locate("some/model")
