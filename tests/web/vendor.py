"""What the scripted provider lacks: cached tokens, and a server for any other wire or service."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.provider import Reply


def whole(text, used):
    """A reply that is not streamed."""
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
    body = json.dumps({"choices": [choice], "usage": used}).encode()
    return Reply(raw=[body], headers={"content-type": "application/json"})


def usage(prompt, cached, output):
    return {"prompt_tokens": prompt, "completion_tokens": output, "prompt_tokens_details": {"cached_tokens": cached}}


class Vendor(ThreadingHTTPServer):
    """`answers` maps a piece of a path to a function from the path and the JSON body to a status, headers and text."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answers = {}
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        answer = next((answer for piece, answer in self.server.answers.items() if piece in self.path), None)
        status, headers, text = answer(self.path, json.loads(body or "null")) if answer else (404, {}, "")
        self.send_response(status)
        for name, value in (headers | {"content-length": len(text.encode())}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def do_POST(self):
        self.do_GET()
