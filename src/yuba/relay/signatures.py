"""Vendors want their signed reasoning back during a tool loop, and a client of another protocol cannot carry it."""

from collections import OrderedDict

import msgspec

from yuba.core.messages import Message, Text, ToolCall, text_of

MOST_BYTES = 32 * 1024 * 1024


class Signatures:
    """The latest replies that called tools, in this process. One that is forgotten goes back unsigned."""

    def __init__(self) -> None:
        self._replies: OrderedDict[tuple[str, str], bytes] = OrderedDict()
        self._size = 0

    def remember(self, user_id: str, reply: Message) -> None:
        if calls := _calls(reply):
            self._replies[user_id, calls[0].id] = packed = msgspec.msgpack.encode(reply)
            self._size += len(packed)
            while self._size > MOST_BYTES:
                self._size -= len(self._replies.popitem(last=False)[1])

    def restored(self, user_id: str, message: Message) -> Message:
        """The reply as its vendor made it, unless the client has changed it."""
        if message.role != "assistant" or not (calls := _calls(message)):
            return message
        if (packed := self._replies.get((user_id, calls[0].id))) is None:
            return message
        self._replies.move_to_end((user_id, calls[0].id))
        original = msgspec.msgpack.decode(packed, type=Message)
        return original if _meaning(original) == _meaning(message) else message


def _calls(message: Message) -> list[ToolCall]:
    return [part for part in message.parts if isinstance(part, ToolCall)]


def _meaning(message: Message) -> object:
    def parsed(arguments: str) -> object:
        try:
            return msgspec.json.decode(arguments)
        except (msgspec.DecodeError, RecursionError):
            return arguments

    words = "".join(text_of(part for part in message.parts if isinstance(part, Text)).split())
    return words, [(call.id, call.name, parsed(call.arguments)) for call in _calls(message)]
