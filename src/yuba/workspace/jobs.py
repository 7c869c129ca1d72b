"""Commands that go on in the background, until they are stopped or Yuba ends."""

import asyncio
import os
from typing import NamedTuple

from msgspec import Struct

from yuba.core.errors import BadInput, NotFound
from yuba.workspace.processes import Child

MAX_JOBS = 16


class JobInfo(Struct, frozen=True):
    id: str
    command: str
    age: float
    """For how many seconds it has run, or ran."""
    running: bool
    exit_status: int | None
    """Negative for a signal."""
    output: str
    """The end of what it has printed."""


class _Job(NamedTuple):
    child: Child
    command: str
    conversation_id: str
    run_id: str


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, _Job] = {}

    def make_room(self, conversation_id: str) -> None:
        """Forget the oldest job that has ended, if the conversation is at its limit."""
        own = self._of(conversation_id)
        if len(own) >= MAX_JOBS:
            ended = next((job_id for job_id in own if self._jobs[job_id].child.finished.done()), None)
            if ended is None:
                raise BadInput(f"{MAX_JOBS} jobs are running: {', '.join(own)}. Stop one with check_job first.")
            self.forget(ended)

    def add(self, child: Child, command: str, conversation_id: str, run_id: str) -> str:
        job_id = f"job_{os.urandom(4).hex()}"
        self._jobs[job_id] = _Job(child, command, conversation_id, run_id)
        return job_id

    def get(self, conversation_id: str, job_id: str) -> Child:
        if job_id not in (own := self._of(conversation_id)):
            raise NotFound(f"There is no job {job_id}; jobs end when Yuba does. Jobs here: {', '.join(own) or 'none'}.")
        return self._jobs[job_id].child

    def listed(self, conversation_id: str) -> list[JobInfo]:
        """Oldest first. The model still gets all of the output."""
        return [_described(job_id, self._jobs[job_id]) for job_id in self._of(conversation_id)]

    async def stop(self, conversation_id: str, job_id: str) -> None:
        """It stays listed until the model has read how it ended."""
        await self.get(conversation_id, job_id).stop()

    def forget(self, job_id: str) -> None:
        self._jobs.pop(job_id, None)

    async def stop_those_of(self, run_id: str) -> None:
        await asyncio.gather(*(job.child.stop() for job in self._jobs.values() if job.run_id == run_id))

    def _of(self, conversation_id: str) -> list[str]:
        return [job_id for job_id, job in self._jobs.items() if job.conversation_id == conversation_id]


def _described(job_id: str, job: _Job) -> JobInfo:
    status = job.child.finished.result() if job.child.finished.done() else None
    return JobInfo(job_id, job.command, job.child.age, status is None, status, job.child.ending.text())
