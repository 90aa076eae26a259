"""A small server with OpenAI's interface, on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import sumlab
from sumlab.core import cache


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = body["messages"][0]["content"]
        self.server.prompts.append(prompt)
        self.server.bodies.append(body)
        self.server.headers.append({name.lower(): value for name, value in self.headers.items()})
        answer = self.server.answer(prompt)
        status, text = answer if isinstance(answer, tuple) else (200, reply(answer))
        self.send_response(status)
        if self.server.asks_for_a_pause:
            self.send_header("Retry-After-Ms", "1")
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


def reply(text, ending="stop", part="message", tokens=None):
    """`tokens` are the counts for the prompt and the reply."""
    usage = tokens and {"prompt_tokens": tokens[0], "completion_tokens": tokens[1]}
    choice = {part: {"content": text}, "finish_reason": ending}
    return json.dumps({"choices": [choice], "usage": usage})


def error(message, code=None):
    return json.dumps({"error": {"message": message, "code": code}})


def generated(server, documents, **params):
    """The texts that `generate` gets from the server."""
    params = {"model": "m", "base_url": server.url, "prompt": "{text}", "words": 9} | params
    return [summary.text for summary in sumlab.summarize(documents, "generate", **params)]


def numbered(count):
    return [sumlab.Document(f"d{k}", [f"Text {k}."]) for k in range(count)]


def cached_files():
    return sorted(cache.folder().glob("*/*"))


@contextmanager
def serving():
    """Its `answer` gives a reply's text, or a status with a body."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.prompts, server.bodies, server.headers = [], [], []
        server.answer, server.asks_for_a_pause = lambda prompt: prompt[-30:], True
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
