"""Drives Yuba inside the test's own process, through the commands that every way in uses."""

import asyncio
import contextlib

from tests.support.provider import call
from yuba.accounts.users import OWNER
from yuba.agent.pending import read_pending
from yuba.core.commands import Answer, Send
from yuba.core.events import FINISHED, ToolFinished
from yuba.runtime.files.review import review
from yuba.runtime.files.selection import Selection
from yuba.runtime.files.undo import undo
from yuba.slash.calls import Caller, run_line
from yuba.store import log, runs


async def soon(condition, timeout=30):
    async with asyncio.timeout(timeout):
        while not (result := condition()):
            await asyncio.sleep(0.005)
    return result


class Chat:
    def __init__(self, runtime, conversation, provider):
        self.runtime, self.conversation, self.provider = runtime, conversation, provider

    async def submit(self, command, key=None):
        return await self.runtime.submit(OWNER, command, key)

    async def send(self, text="Go.", **more):
        return await self.submit(Send(self.conversation.id, text, **more))

    async def configure(self, **changes):
        await self.runtime.configure(OWNER, self.conversation.id, **changes)

    async def read(self, job):
        return await self.runtime.database.read(OWNER, job)

    async def until(self, find):
        """Wait until `find`, given a transaction, returns something."""
        async with asyncio.timeout(30), contextlib.aclosing(self.runtime.follow(self.conversation, 0)) as batches:
            async for _ in batches:
                if found := await self.read(find):
                    return found
        raise AssertionError("the stream ended")

    async def ended(self, run):
        return await self.until(lambda tx: (found := runs.get(tx, run.id)).status in FINISHED and found)

    async def run(self, text="Go."):
        return await self.ended(await self.send(text))

    async def request(self, run):
        """The approval or question that the run comes to wait on."""
        return await self.until(lambda tx: next(iter(read_pending(tx, run).requests.values()), None))

    async def answer(self, run, decision=None, text=""):
        request = await self.request(run)
        await self.submit(Answer(run.id, request.call_id, decision, text))
        return request

    def events_in(self, tx, kind):
        return [each for each in log.after(tx, self.conversation.id, 0) if isinstance(each, kind)]

    async def events(self, kind=object):
        return await self.read(lambda tx: self.events_in(tx, kind))

    async def sh(self, command, **more):
        """Have the model run a command that must succeed, and return the run."""
        result = await self.use("run_command", command=command, **more)
        assert result.outcome == "ok", result.text
        return result.run_id

    async def undo(self, uncertain=False, **selection):
        return await undo(self.runtime, await self.now(), Selection(**selection), uncertain)

    async def review(self, **selection):
        return await review(self.runtime, await self.now(), Selection(**selection), with_diffs=True)

    async def now(self):
        return await self.runtime.conversation(OWNER, self.conversation.id)

    async def slash(self, line, language="en"):
        """Run a slash command, and go on in whichever conversation it leads to."""
        caller = Caller(self.runtime, OWNER, language, self.conversation, self.now)
        reply = await run_line(caller, line)
        self.conversation = caller.present
        if reply.run_id:
            await self.until(lambda tx: runs.get(tx, reply.run_id).status in FINISHED)
        return reply

    async def use(self, tool, /, **arguments):
        """Have the model make one call, and return its result."""
        self.provider.script(call(tool, **arguments))
        run = await self.run()
        assert run.status == "done", run.error
        return (await self.events(ToolFinished))[-1]
