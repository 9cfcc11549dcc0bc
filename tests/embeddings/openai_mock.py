"""A stand-in for OpenAI's embeddings endpoint, for the real SDK to talk to."""

import base64
import json
import threading
import zlib
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np


def vector_of(text, dimensions=8):
    vector = np.random.default_rng(zlib.crc32(text.encode())).normal(size=dimensions)
    return (vector / np.linalg.norm(vector)).astype("<f4")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        key = self.headers["Authorization"].removeprefix("Bearer ")
        self.server.requests.append({**asked, "key": key})
        step = self.server.script.pop(0) if self.server.script else 200
        if step == "hang":
            self.server.closing.wait()
        elif step == 200 and len(asked["input"]) > self.server.most_texts:
            self.answer(413, {"error": "The batch is over the limit"})
        elif step == 200:
            vectors = (vector_of(text, asked.get("dimensions", 8)) for text in asked["input"])
            data = [
                {"index": index, "embedding": base64.b64encode(vector.tobytes()).decode()}
                for index, vector in enumerate(vectors)
            ]
            self.answer(200, {"data": data[::-1]})
        elif isinstance(step, int):
            self.answer(step, {"error": {"message": f"Refused the key {key}"}})
        elif isinstance(step, tuple):
            self.answer(*step)
        else:
            self.answer(200, step)

    def answer(self, status, content, pause_ms=1):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", str(pause_ms))
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_):
        pass


@contextmanager
def serve_embeddings():
    """`script` lists how the next requests go: a status, "hang", a body, or a tuple of the
    arguments of `answer`. After it, 200."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.script, server.closing = [], [], threading.Event()
        server.most_texts = 2048
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
