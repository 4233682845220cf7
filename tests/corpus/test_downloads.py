import hashlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from impactbook.corpus import downloads
from impactbook.errors import ImpactbookError

NAME = "statements.csv"
CONTENT = b"id,statement\n" + b"1,We see no harm.\n" * 10_000


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requested.append(self.path)
        if self.path == "/missing":
            self.send_error(404)
            return
        self.send_response(200)
        if self.path != "/cut-without-length":
            self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        bodies = {"/whole": CONTENT, "/altered": CONTENT.upper()}
        self.wfile.write(bodies.get(self.path, CONTENT[:1000]))

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requested = []
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("IMPACTBOOK_DATA", str(tmp_path / "cache"))
    return tmp_path.resolve() / "cache"


@pytest.fixture
def pin(server, folder, monkeypatch):
    """Make a path on the loopback server the only public file."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def pin(path, port=server.server_port):
        url = f"http://127.0.0.1:{port}{path}"
        file = downloads.PublicFile(NAME, url, hashlib.sha256(CONTENT).hexdigest(), "MIT", "")
        monkeypatch.setattr(downloads, "public_files", lambda: {NAME: file})
        return url

    return pin


def assert_fails_with_advice(cause, url, folder):
    with pytest.raises(ImpactbookError, match=cause) as caught:
        downloads.fetch(NAME)
    message = str(caught.value)
    assert url in message
    assert str(folder / NAME) in message
    assert "\n" not in message


def test_a_file_is_downloaded_once(pin, server, folder, capsys):
    pin("/whole")
    assert downloads.fetch(NAME) == downloads.fetch(NAME) == folder / NAME
    assert (folder / NAME).read_bytes() == CONTENT
    assert server.requested == ["/whole"]
    assert list(folder.iterdir()) == [folder / NAME]
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("Downloading")) == ("", 1)


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/missing", "answered 404"),
        ("/cut", "cut off"),
        ("/cut-without-length", "cut off"),
        ("/altered", "altered"),
    ],
)
def test_a_failed_download_leaves_nothing_and_can_be_repeated(pin, folder, path, cause):
    assert_fails_with_advice(cause, pin(path), folder)
    assert not list(folder.iterdir())
    pin("/whole")
    assert downloads.fetch(NAME).read_bytes() == CONTENT


def test_an_altered_cache_is_refused_and_left_alone(pin, server, folder):
    folder.mkdir()
    (folder / NAME).write_bytes(b"edited")
    assert_fails_with_advice("altered", pin("/whole"), folder)
    assert (folder / NAME).read_bytes() == b"edited"
    assert not server.requested


def test_a_folder_that_cannot_be_made(pin, folder):
    folder.write_bytes(b"a file is in the way")
    assert_fails_with_advice("cannot be written.*IMPACTBOOK_DATA", pin("/whole"), folder)


def test_a_refused_connection(pin, folder):
    with socket.create_server(("127.0.0.1", 0)) as closed:
        port = closed.getsockname()[1]
    assert_fails_with_advice("connection failed", pin("/whole", port), folder)


def test_every_public_file_is_pinned_to_a_hash():
    files = downloads.public_files().values()
    assert {len(bytes.fromhex(file.sha256)) for file in files} == {32}
    assert all(file.url.startswith("https://") and file.licence and file.credit for file in files)
