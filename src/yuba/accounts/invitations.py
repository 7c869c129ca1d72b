"""Invitations to sign up, each good for one account. Only their hashes are stored, and all admins share them."""

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, select

from yuba.accounts import tokens
from yuba.core.errors import Conflict, NotFound, Refused
from yuba.core.ids import new_id, now
from yuba.store.database import Tx
from yuba.store.tables import invitations


class Invitation(Struct, frozen=True):
    id: str
    email: str | None
    """The only address that may use it."""
    note: str
    created_at: int
    expires_at: int
    revoked_at: int | None
    used_by: str | None


_EVERY = select(*(invitations.c[name] for name in Invitation.__struct_fields__))


def create(tx: Tx, email: str | None, note: str, days: int) -> tuple[Invitation, str]:
    """The code is returned this once."""
    code, at = tokens.new(), now()
    invitation = Invitation(new_id("inv"), email, note, at, at + days * 86_400_000, None, None)
    tx.insert(invitations, **msgspec.structs.asdict(invitation), digest=tokens.digest(code))
    return invitation, code


def newest(connection: Connection, before: str | None, limit: int) -> list[Invitation]:
    query = _EVERY.where(invitations.c.id < before) if before else _EVERY
    return [Invitation(*row) for row in connection.execute(query.order_by(invitations.c.id.desc()).limit(limit))]


def revoke(tx: Tx, invitation_id: str) -> None:
    row = tx.connection.execute(_EVERY.where(invitations.c.id == invitation_id).with_for_update()).first()
    if row is None:
        raise NotFound(f"There is no invitation {invitation_id}.")
    if row.used_by:
        raise Conflict("This invitation has been used. Disable its user instead.")
    tx.connection.execute(
        invitations.update().where(invitations.c.id == invitation_id), {"revoked_at": row.revoked_at or now()}
    )


def usable(connection: Connection, code: str, email: str) -> Invitation:
    row = connection.execute(_EVERY.where(invitations.c.digest == tokens.digest(code)).with_for_update()).first()
    if row is None or row.used_by or row.revoked_at or row.expires_at <= now():
        raise Refused("This invitation is wrong, used or out of date. Ask an admin for another.", "bad_invitation")
    if row.email not in (None, email):
        raise Refused("This invitation is for another e-mail address. Sign up with that one.", "bad_invitation")
    return Invitation(*row)


def use(tx: Tx, code: str, email: str) -> Invitation:
    invitation = usable(tx.connection, code, email)
    tx.connection.execute(invitations.update().where(invitations.c.id == invitation.id), {"used_by": tx.owner_id})
    return invitation
