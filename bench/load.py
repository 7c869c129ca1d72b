"""Loads a relay that is backed by upstream.py. A reply counts only if it holds every word, in order."""

import asyncio
import json
import re
import resource
import time
from statistics import median
from typing import NamedTuple

import psutil

import rig


class Preset(NamedTuple):
    requests: int
    at_once: int
    tokens: int
    gap_ms: int = 0
    stream: bool = True
    history: int = 0
    """Earlier messages, of about 2.8 KB each."""


class Result(NamedTuple):
    cpu_ms: float
    first_word_ms: float
    peak_mb: float


PRESETS = {
    "short": Preset(2000, 16, 20, stream=False),
    "single": Preset(400, 1, 20),
    "paced": Preset(100, 50, 200, gap_ms=20),
    "long prompt": Preset(200, 4, 20, history=200),
    "crowd": Preset(500, 500, 100, gap_ms=100),
}
WORD = re.compile(rb'(?<=[" ])w(\d+)(?=[" ])')


def request_for(preset: Preset, path: str, headers: list[str]) -> bytes:
    filler = 'def f(x):\n    return "héllo 世界" + x\n' * 50
    history = [{"role": ("user", "assistant")[n % 2], "content": f"{n} {filler}"} for n in range(preset.history)]
    messages = [*history, {"role": "user", "content": rig.script(tokens=preset.tokens, gap_ms=preset.gap_ms)}]
    rest = (
        {"input": messages, "max_output_tokens": 4096}
        if "responses" in path
        else {"messages": messages, "max_tokens": 4096}
    )
    body = json.dumps({"model": "scripted", "stream": preset.stream} | rest).encode()
    head = [f"POST {path} HTTP/1.1", "host: 127.0.0.1", "content-type: application/json", *headers]
    return "\r\n".join([*head, f"content-length: {len(body)}", "", ""]).encode() + body


async def read_reply(reader: asyncio.StreamReader) -> tuple[bytes, bytes, float]:
    """The head in lower case, the body, and when the first word came."""
    head = (await reader.readuntil(b"\r\n\r\n")).lower()
    if length := re.search(rb"content-length: *(\d+)", head):
        return head, await reader.readexactly(int(length[1])), time.perf_counter()
    first, parts = 0.0, []
    while part := (await reader.readexactly(int(await reader.readline(), 16) + 2))[:-2]:
        first = first or (time.perf_counter() if WORD.search(part) else 0.0)
        parts.append(part)
    return head, b"".join(parts), first


async def run(preset: Preset, port: int, pid: int, headers: list[str], path: str = "/v1/chat/completions") -> Result:
    request, expected = request_for(preset, path, headers), [b"%d" % n for n in range(preset.tokens)]
    tickets, waits = iter(range(preset.requests)), []

    async def client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for _ in tickets:
            began = time.perf_counter()
            writer.write(request)
            head, body, first = await read_reply(reader)
            # A Responses stream says its whole text again at its end.
            if (
                head.split()[1] != b"200"
                or WORD.findall(body)[: len(expected) if "responses" in path else None] != expected
            ):
                raise SystemExit(f"A wrong reply: {head[:40]!r} {body[:300]!r}")
            waits.append(first - began)
            if b"connection: close" in head:
                writer.close()
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.close()

    before = _cpu_seconds(pid)
    await asyncio.gather(*(client() for _ in range(preset.at_once)))
    await asyncio.sleep(0.5)  # bookkeeping after the reply counts too
    return Result((_cpu_seconds(pid) - before) * 1000 / len(waits), median(waits) * 1000, rig.memory_mb(pid, "VmHWM"))


def allow_many_connections() -> None:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def _cpu_seconds(pid: int) -> float:
    process = psutil.Process(pid)
    return float(sum(sum(each.cpu_times()[:4]) for each in (process, *process.children(recursive=True))))
