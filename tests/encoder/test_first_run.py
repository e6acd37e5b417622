import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from yoriai.classifier.encoder import load_encoder
from yoriai.classifier.encoder.base import FOLDER_VARIABLE, TOKENIZER, WEIGHTS, base_file
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.progress import no_progress
from yoriai.classifier.reading import Passage

QUESTION = [Passage(("締切はいつですか？",))]
BODY = b"x" * 3_000_000


@pytest.fixture
def cache(tmp_path, monkeypatch, encoder):
    monkeypatch.setenv("YORIAI_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def hub():
    """Stands in for Hugging Face. It serves BODY as every file of revision aaa…, and has nothing else."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200 if "a" * 40 in self.path else 404)
            for header in [("X-Repo-Commit", "a" * 40), ("ETag", "1"), ("Content-Length", len(BODY))]:
                self.send_header(*header)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(BODY)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def run_python(code, home, hub, **variables):
    """In a process of its own, as the Hugging Face client reads its settings on import."""
    env = {name: value for name, value in os.environ.items() if not name.startswith(("HF_", FOLDER_VARIABLE))}
    env |= {"HF_HOME": str(home), "HF_ENDPOINT": hub, "NO_PROXY": "127.0.0.1", **variables}
    return subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True, check=False)


def test_a_local_folder_builds_after_an_interrupted_run_and_is_then_not_needed(cache, tmp_path, monkeypatch, encoder):
    for file in (WEIGHTS, TOKENIZER):
        (tmp_path / file.name).symlink_to(base_file(file, no_progress))
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))

    def interrupt(task, done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        load_encoder(interrupt)
    load_encoder()
    (tmp_path / WEIGHTS.name).unlink()
    assert load_encoder().read(QUESTION)[0][0].scores == pytest.approx(encoder.read(QUESTION)[0][0].scores, abs=0.01)

    [graph] = cache.glob("*/encoder.onnx")
    graph.write_bytes(b"damaged")
    with pytest.raises(YoriaiError, match=r"Delete .*encoder-"):
        load_encoder()


def test_a_folder_without_the_model_or_with_another_is_refused(cache, tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    with pytest.raises(YoriaiError, match=r"holds no model\.safetensors"):
        load_encoder()
    (tmp_path / WEIGHTS.name).write_bytes(b"another model")
    with pytest.raises(YoriaiError, match="SHA-256"):
        load_encoder()


def test_a_cache_that_cannot_be_written_is_explained(cache):
    cache.write_text("a file where the folder should be")
    with pytest.raises(YoriaiError, match="YORIAI_CACHE_DIR"):
        load_encoder()


def test_without_a_network_the_error_says_what_to_do(cache, tmp_path, hub):
    code = "from yoriai.classifier.encoder import load_encoder; load_encoder()"
    error = run_python(code, tmp_path, hub, HF_HUB_OFFLINE="1").stderr.partition("YoriaiError: ")[2]
    assert all(advice in error for advice in (WEIGHTS.url, TOKENIZER.url, FOLDER_VARIABLE, "--model paper"))


def test_a_download_states_its_size_and_shows_progress(tmp_path, hub):
    code = (
        "from yoriai.classifier.encoder.base import BaseFile, downloaded\n"
        f"downloaded(BaseFile('a/b', 'a' * 40, 'weights', 3, '{hashlib.sha256(BODY).hexdigest()}'), print)"
    )
    result = run_python(code, tmp_path, hub)
    assert result.returncode == 0, result.stderr
    assert result.stdout.splitlines()[0].endswith("(3 MB, once) 0 3")
    assert result.stdout.splitlines()[-1].endswith(" 3 3")


def test_the_libraries_telemetry_is_off_before_they_load(tmp_path, hub):
    code = (
        "import os, sys\n"
        "for name in ('ORT_DISABLE_TELEMETRY', 'HF_HUB_DISABLE_TELEMETRY'): os.environ.pop(name, None)\n"
        "class Watch:\n"
        "    def find_spec(self, name, *_):\n"
        "        if name in ('onnxruntime', 'huggingface_hub'):\n"
        "            print(name, os.environ['ORT_DISABLE_TELEMETRY'], os.environ['HF_HUB_DISABLE_TELEMETRY'])\n"
        "sys.meta_path.insert(0, Watch())\n"
        "import yoriai.classifier.encoder.build"
    )
    assert set(run_python(code, tmp_path, hub).stdout.splitlines()) == {"onnxruntime 1 1", "huggingface_hub 1 1"}
