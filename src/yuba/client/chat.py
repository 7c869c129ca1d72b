"""`yuba-chat`: a plain chat with a Yuba server, for machines that have only the client."""

import argparse
import contextlib
import os
import re
import stat
import sys
from collections.abc import Iterator

from .blocking import Client
from .shapes import Decision, Event, YubaError

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        "yuba-chat", description="Chat with a Yuba server. The key is read from YUBA_API_KEY."
    )
    parser.add_argument("message", nargs="?", help="ask this, with any piped input, and leave; without it, chat")
    parser.add_argument("--url", help="default: YUBA_URL, or http://127.0.0.1:15000")
    parser.add_argument("-s", "--session", help="name the conversation, or go back to one")
    parser.add_argument("--model", help="for a new conversation")
    options = parser.parse_args(arguments)
    try:
        with Client(options.url) as client:
            conversation_id, status = None, 0
            for message in _messages(options.message):
                conversation_id = (
                    conversation_id or client.create_conversation(name=options.session, model=options.model).id
                )
                status = _converse(client, conversation_id, message)
            return status
    except YubaError as error:
        _note(f"yuba-chat: {error}")
        return 1
    except KeyboardInterrupt:
        return 130


def _messages(given: str | None) -> Iterator[str]:
    if given or not sys.stdin.isatty():
        # Only a pipe or a file is sure to end, so nothing else is waited for beside a message.
        is_piped = not given or stat.S_IFMT(os.fstat(0).st_mode) in (stat.S_IFIFO, stat.S_IFREG)
        yield "\n\n".join(filter(None, [given, sys.stdin.read() if is_piped else ""]))
        return
    with contextlib.suppress(EOFError):
        while (line := input("› ").strip()) not in ("/quit", "/q"):
            yield from filter(None, [line])


def _converse(client: Client, conversation_id: str, message: str) -> int:
    run_id = client.send(conversation_id, message)
    try:
        for event in client.follow(run_id):
            _show(event)
            if event.is_request:
                _settle(client, event)
    except KeyboardInterrupt:
        client.cancel(run_id)
    if (run := client.run(run_id)).status != "done":
        _note(run.error.message if run.error else f"The run was {run.status}.")
    return {"done": 0, "cancelled": 130}.get(run.status, 1)


def _show(event: Event) -> None:
    if event.restarted:
        _note("\n[The reply starts again.]")
    print(_CONTROLS.sub("", event.text), end="", flush=True)
    if event.type == "assistant_message":
        print(flush=True)
        for part in event.data["parts"]:
            if part["type"] == "tool_call":
                _note(f"● {part['name']} {part['arguments'][:200]}")


def _settle(client: Client, request: Event) -> None:
    data, is_approval = request.data, request.type == "approval_asked"
    _note(
        f"{data['tool']} ({data['effect']})\n{data['diff'] or data['arguments']}" if is_approval else data["question"]
    )
    typed = ""
    if sys.stdin.isatty():
        with contextlib.suppress(EOFError):
            typed = input("Allow? [y/N] " if is_approval else "Answer: ").strip()
    decision: Decision = "once" if typed.lower() in ("y", "yes") else "deny"
    client.answer(request, decision if is_approval else None, "" if is_approval else typed or "No answer was given.")


def _note(text: str) -> None:
    print(_CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text), file=sys.stderr)


if __name__ == "__main__":
    sys.exit(main())
