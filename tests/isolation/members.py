"""Members, in the test's own process and over HTTP."""

import copy
from pathlib import Path

import httpx

from tests.support.agent import Chat
from yuba.accounts import members, users, wallets
from yuba.runtime.files.review import review
from yuba.runtime.files.selection import Selection
from yuba.runtime.files.undo import undo
from yuba.slash.calls import Caller, run_line

# A token of output costs the operator one micro and a member two, and input is free.
PRICES = {"default_margin": 1, "models": {"fake-large": {"input_per_mtok_micro": 0, "output_per_mtok_micro": 10**6}}}


class MemberChat(Chat):
    @property
    def user(self):
        return self.conversation.owner_id

    @property
    def root(self):
        return Path(self.conversation.workspace)

    async def submit(self, command, key=None):
        return await self.runtime.submit(self.user, command, key)

    async def configure(self, **changes):
        self.conversation = await self.runtime.configure(self.user, self.conversation.id, **changes)

    async def read(self, job):
        return await self.runtime.database.read(self.user, job)

    async def now(self):
        return await self.runtime.conversation(self.user, self.conversation.id)

    async def undo(self, **selection):
        return await undo(self.runtime, await self.now(), Selection(**selection))

    async def review(self):
        return await review(self.runtime, await self.now(), Selection(), with_diffs=True)

    async def slash(self, line):
        return await run_line(Caller(self.runtime, self.user, "en", self.conversation, self.now), line)

    async def says(self, command, **more):
        return (await self.use("run_command", command=command, **more)).text

    async def demote(self):
        await self.runtime.database.write(self.user, lambda tx: members.set_standing(tx, "member", None))


async def join(chat, name, role="member", **settings):
    runtime = chat.runtime
    await users.ensure_user(runtime.database, name, role)
    await runtime.database.write(name, lambda tx: wallets.add(tx, 10**9))
    conversation = await runtime.open_conversation(name, **{"mode": "full"} | settings)
    return MemberChat(runtime, conversation, chat.provider)


def sign_up(server, name):
    """The server as a new member sees it. Close its `api` afterwards."""
    member = copy.copy(server)
    member.id = server.post("/users", email=f"{name}@example.com", password="a long password 1")["id"]
    server.post("/billing/deposit", user_id=member.id, amount_micro=10**9)
    key = server.post("/keys", name=name, scopes=["chat", "conversations", "account"], user_id=member.id)["key"]
    headers = {"authorization": f"Bearer {key}"}
    member.api = httpx.Client(base_url=server.api.base_url, headers=headers, timeout=30, trust_env=False)
    return member
