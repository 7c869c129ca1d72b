"""A client for a Yuba server. It imports nothing else of Yuba's, and is also installed alone, as `yuba_client`."""

from .asynchronous import AsyncClient
from .blocking import Client
from .shapes import Answer, Attachment, Conversation, Event, Message, Restored, Run, Usage, YubaError

__all__ = [
    "Answer",
    "AsyncClient",
    "Attachment",
    "Client",
    "Conversation",
    "Event",
    "Message",
    "Restored",
    "Run",
    "Usage",
    "YubaError",
]
