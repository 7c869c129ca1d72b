"""An admin's view of the users, and the invitations to become one."""

import asyncio
from typing import Annotated

from litestar import delete, get, patch, post
from litestar.params import JSONBody, QueryParameter
from msgspec import Meta, Struct
from sqlalchemy import select

from yuba.accounts import identities, invitations, members, passwords
from yuba.accounts.invitations import Invitation
from yuba.accounts.members import Account
from yuba.accounts.users import OWNER, Role
from yuba.core.commands import Cancel
from yuba.core.errors import NotFound, Refused
from yuba.core.events import FINISHED
from yuba.core.ids import new_id
from yuba.runtime.runtime import Runtime
from yuba.server.account_shapes import IdQuery, Limit, Password, TimeCursor, Typed, page_of, place_in
from yuba.server.routes.calls import Call, Id, runtime_of
from yuba.server.shapes import Name, Page
from yuba.server.visitors import site_of
from yuba.store.database import Tx
from yuba.store.tables import runs


class NewUser(Struct, forbid_unknown_fields=True):
    email: Typed
    password: Password | None = None
    """Without one, they can only use single sign-on."""
    role: Role = "member"


class UserChange(Struct, forbid_unknown_fields=True):
    email: Typed | None = None
    password: Password | None = None
    """It ends their sessions, and disconnects their single sign-on."""
    role: Role | None = None
    disabled: bool | None = None


class NewInvitation(Struct, forbid_unknown_fields=True):
    email: Typed | None = None
    note: Name = ""
    days: Annotated[int, Meta(ge=1, le=365)] = 7


class MadeInvitation(Struct):
    id: str
    code: str
    """It is shown this once, like the address that holds it."""
    url: str
    expires_at: int


@post("/users")
async def create_user(request: Call, data: JSONBody[NewUser]) -> Account:
    runtime, email = runtime_of(request), members.checked_email(data.email)
    hashed = None if data.password is None else await passwords.hashed(data.password)

    def create(tx: Tx) -> Account:
        members.add(tx, runtime.config.latest.settings, email, hashed, data.role)
        return members.account(tx)

    return await runtime.database.write(new_id("user"), create)


@get("/users")
async def list_users(
    request: Call,
    q: Annotated[str, QueryParameter(max_length=320, pattern=r"^[^\x00]*$")] = "",
    cursor: TimeCursor = None,
    limit: Limit = 50,
) -> Page[Account]:
    """The newest first. `q` is part of an e-mail address, or an id."""
    found = await runtime_of(request).database.survey(lambda each: members.newest(each, q, place_in(cursor), limit + 1))
    return page_of(found, limit, lambda last: f"{last.created_at}.{last.id}")


@get("/users/{user_id:str}")
async def get_user(request: Call, user_id: Id) -> Account:
    return await runtime_of(request).database.read(user_id, members.account)


@patch("/users/{user_id:str}")
async def change_user(request: Call, user_id: Id, data: JSONBody[UserChange]) -> Account:
    """Disabling a user, or making an admin a member, also cancels their runs."""
    runtime = runtime_of(request)
    if user_id == OWNER != request.user and (data.email is not None or data.password is not None):
        raise Refused("Only the owner can change how the owner signs in.")
    email = None if data.email is None else members.checked_email(data.email)
    hashed = None if data.password is None else await passwords.hashed(data.password)

    def change(tx: Tx) -> Role:
        before = members.login_of(tx)
        members.set_standing(tx, data.role, data.disabled)
        if email:
            members.set_email(tx, email, vouched=True)
        if hashed:
            members.set_password(tx, hashed)
            identities.forget(tx)  # whoever had got in may have connected their own
        return before.role

    role_before = await runtime.database.write(user_id, change)
    runtime.services.access.changed()
    if data.disabled or (role_before, data.role) == ("admin", "member"):
        await _cancel_runs(runtime, user_id)
    return await runtime.database.read(user_id, members.account)


@post("/invitations")
async def create_invitation(request: Call, data: JSONBody[NewInvitation]) -> MadeInvitation:
    """It can be used while `sign_up` is `invitation` or `open`."""
    email = members.checked_email(data.email) if data.email else None
    made, code = await runtime_of(request).database.write(
        request.user, lambda tx: invitations.create(tx, email, data.note, data.days)
    )
    return MadeInvitation(made.id, code, f"{site_of(request)}/signup?invitation={code}", made.expires_at)


@get("/invitations")
async def list_invitations(request: Call, cursor: IdQuery = None, limit: Limit = 50) -> Page[Invitation]:
    found = await runtime_of(request).database.survey(lambda each: invitations.newest(each, cursor, limit + 1))
    return page_of(found, limit, lambda last: last.id)


@delete("/invitations/{invitation_id:str}")
async def revoke_invitation(request: Call, invitation_id: Id) -> None:
    await runtime_of(request).database.write(request.user, lambda tx: invitations.revoke(tx, invitation_id))


async def _cancel_runs(runtime: Runtime, user_id: str) -> None:
    def unfinished(tx: Tx) -> list[str]:
        query = select(runs.c.id).where(tx.owns(runs), runs.c.status.not_in(FINISHED))
        return list(tx.connection.scalars(query.order_by(runs.c.first_seq.desc())))  # or the queued would start

    cancels = [runtime.submit(user_id, Cancel(each)) for each in await runtime.database.read(user_id, unfinished)]
    for result in await asyncio.gather(*cancels, return_exceptions=True):
        if isinstance(result, BaseException) and not isinstance(result, NotFound):
            raise result


ROUTES = (create_user, list_users, get_user, change_user, create_invitation, list_invitations, revoke_invitation)
