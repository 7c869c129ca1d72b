"""A scripted Chat Completions server that refuses what real ones refuse, and checks that prompts only grow."""

import json
import re
import select
import sys
import threading
import time
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import msgspec

KEY = "sk-test-0123456789"


@dataclass
class Reply:
    text: str = ""
    reasoning: str = ""
    calls: list = field(default_factory=list)
    """Pairs of a tool's name and its arguments, as a dict or as raw text."""
    finish: str | None = None
    usage: dict | None = field(default_factory=lambda: {"prompt_tokens": 100, "completion_tokens": 10})
    gap: float = 0
    """Seconds between chunks. A chunk is a word."""
    hold_after: int | None = None
    """After this many chunks, wait for `release()`."""
    cut_after: int | None = None
    """After this many chunks, drop the connection."""
    status: int = 200
    headers: dict = field(default_factory=dict)
    raw: list | None = None
    """Send these pieces of bytes as the whole body."""

    def chunks(self, number):
        if self.raw is not None:
            yield from self.raw
            return
        for name, text in (("reasoning_content", self.reasoning), ("content", self.text)):
            for word in re.findall(r"\S+\s*|\s+", text):
                yield event({"choices": [{"delta": {name: word}}]})
        for index, (name, arguments) in enumerate(self.calls):
            function = {"name": name, "arguments": arguments if isinstance(arguments, str) else json.dumps(arguments)}
            fragment = {"index": index, "id": f"native_{number}_{index}", "function": function}
            yield event({"choices": [{"delta": {"tool_calls": [fragment]}}]})
        finish = self.finish or ("tool_calls" if self.calls else "stop")
        yield event({"choices": [{"delta": {}, "finish_reason": finish}], "usage": self.usage}) + b"data: [DONE]\n\n"


def event(data):
    return b"data: " + json.dumps(data).encode() + b"\n\n"


def say(text, **more):
    return Reply(text=text, **more)


def call(tool, /, **arguments):
    return Reply(calls=[(tool, arguments)])


def refuse(status, message, **headers):
    body = json.dumps({"error": {"message": message}}).encode()
    return Reply(status=status, raw=[body], headers={name.replace("_", "-"): value for name, value in headers.items()})


class Received(dict):
    """A request, with the key that it came with and an honest count of its tokens."""

    key = ""
    tokens = 0


class FakeProvider:
    def __init__(self):
        self.requests = []
        self.headers = []
        self.title = None
        """The answer to a request for a title, which is outside the script. By default, the title stays."""
        self.title_requests = []
        self.faults = []
        """What a real provider would have refused, or a prompt cache missed. The fixture fails the test on any."""
        self.may_break = False
        """Set by a test that compacts, and so expects some requests not to extend the one before."""
        self.breaks = 0
        self.models = ["fake-large", "fake-small"]
        self.keys = {KEY}
        self.respond = lambda request: self._script.popleft() if self._script else say("Done.")
        self.holding = threading.Event()
        self.abandoned = threading.Event()
        """Set when a client closes a stream that is being held."""
        self._script = deque()
        self._released = threading.Event()
        self._latest = {}
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.provider = self
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def script(self, *replies):
        """Answer the next requests with these, in turn, and all later ones with "Done."."""
        self._script.extend(replies)

    def by_step(self, *replies):
        """Answer by how many replies the request holds, so that a request made again gets the same answer."""

        def respond(request):
            step = sum(message["role"] == "assistant" for message in request["messages"])
            return replies[step] if step < len(replies) else say("Done.")

        self.respond = respond

    def release(self):
        """Let every held reply go on, and hold no more."""
        self._released.set()

    def results(self):
        """The tool results in the latest request."""
        return [message["content"] for message in self.requests[-1]["messages"] if message["role"] == "tool"]

    def close(self):
        self.release()
        self._server.shutdown()
        self._server.server_close()

    def examine(self, body, key):
        request = Received(json.loads(body))
        request.key, request.tokens = key, len(body) // 4
        messages, unanswered = request["messages"], []
        if [message["role"] == "system" for message in messages] != [True] + [False] * (len(messages) - 1):
            self.faults.append("there must be one system message, and it must come first")
        for message in messages:
            if message["role"] == "tool":
                if not unanswered or unanswered.pop(0) != message["tool_call_id"]:
                    self.faults.append(f"a result out of place: {message}")
            elif unanswered:
                self.faults.append(f"calls with no result: {unanswered}")
            for made in message.get("tool_calls", []):
                unanswered.append(made["id"])
                json.loads(made["function"]["arguments"])
            if not message["content"] and not message.get("tool_calls"):
                self.faults.append(f"an empty message: {message}")
            json.dumps(message, ensure_ascii=False).encode()
        if unanswered or messages[-1]["role"] == "assistant":
            self.faults.append("the request must end with the user's message or with every result")

        # Conversations are told apart by their opening, so a test that runs several at once opens each differently.
        lineage = (request["model"], str(messages[1]["content"]))
        raw = msgspec.json.decode(body, type=dict[str, msgspec.Raw])
        prompt = bytes(raw.get("tools", b"")) + bytes(raw["messages"])
        if len(messages) > 2 and not prompt.startswith(self._latest.get(lineage, b"")):
            self.breaks += 1
            if not self.may_break:
                self.faults.append(f"request {len(self.requests) + 1} does not extend the one before it, byte for byte")
        self._latest[lineage] = prompt.removesuffix(b"]")
        self.requests.append(request)
        return request


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        if not isinstance(error := sys.exception(), ConnectionError):
            self.provider.faults.append(repr(error))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *arguments):
        pass

    def do_GET(self):
        models = self.server.provider.models
        if not self.path.startswith("/v1/models") or models is None:
            self._send(refuse(404, "no such path"))
        elif self._has_key():
            self._send(Reply(raw=[json.dumps({"data": [{"id": name} for name in models]}).encode()]))

    def do_POST(self):
        provider, length = self.server.provider, int(self.headers["content-length"])
        if len(body := self.rfile.read(length)) < length:
            raise ConnectionResetError
        provider.headers.append(self.headers)
        if not self.path.startswith("/v1/chat/completions"):
            self._send(refuse(404, "no such path"))
        elif not self._has_key():
            pass
        elif b"You name conversations." in body[:2000]:
            provider.title_requests.append(json.loads(body))
            self._send(say(provider.title) if provider.title else refuse(400, "no title today"))
        elif body == b"{}":
            self._send(refuse(400, "messages is required"))
        else:
            self._send(
                provider.respond(provider.examine(body, self.headers.get("authorization", "").removeprefix("Bearer ")))
            )

    def _has_key(self):
        given, keys = self.headers.get("authorization", "").removeprefix("Bearer "), self.server.provider.keys
        if keys and given not in keys:
            self._send(refuse(401, f"Incorrect API key provided: {given}"))
        return not keys or given in keys

    def _send(self, reply):
        self.send_response(reply.status)
        for name, value in (
            {"content-type": "text/event-stream", "transfer-encoding": "chunked"} | reply.headers
        ).items():
            self.send_header(name, value)
        self.end_headers()
        for sent, chunk in enumerate(reply.chunks(len(self.server.provider.requests))):
            if sent == reply.hold_after:
                self._hold()
            if sent == reply.cut_after:
                raise ConnectionAbortedError
            time.sleep(reply.gap)
            self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
        self.wfile.write(b"0\r\n\r\n")

    def _hold(self):
        provider = self.server.provider
        provider.holding.set()
        while not provider._released.wait(0.01):
            if select.select([self.connection], [], [], 0)[0]:
                provider.abandoned.set()
                raise ConnectionResetError
