"""A stand-in for the Hugging Face Hub, on loopback."""

import hashlib
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        path = unquote(urlsplit(self.path).path)
        body = self.server.files.get(path, b"")
        self.send_response(200 if path in self.server.files else self.server.refusal)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", "0" * 40)
        self.end_headers()
        return body

    def do_GET(self):
        self.server.requests.append(self.path)
        self.wfile.write(self.do_HEAD()[: self.server.cut_at])

    def log_message(self, *_):
        pass


@contextmanager
def serve_hub(tls=None):
    """It serves `files`, by path, up to byte `cut_at`, and lists the downloads in `requests`.

    Any other path gets the status `refusal`. `tls` is a server's SSL context.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.cut_at = {}, [], None
        server.refusal = 404
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
