"""Which account a person from the identity provider has."""

from typing import TYPE_CHECKING

from sqlalchemy import select

from yuba.accounts import members
from yuba.config.settings import Settings
from yuba.core.errors import Conflict, Refused
from yuba.store.database import Tx
from yuba.store.tables import identities

if TYPE_CHECKING:
    from yuba.accounts.oidc import Identity


def enter(tx: Tx, settings: Settings, identity: "Identity", invitation: str | None) -> str:
    """Return their account's id. If they need a new account, it is that of the transaction's owner.

    An address leads to an existing account only if both sides have it on good authority. Otherwise one could claim
    another's address at the provider, or register it here first and wait for them.
    """
    if user_id := _holder(tx, identity):
        tx = Tx(tx.connection, user_id)
    elif not identity.email:
        raise Refused("The provider gave no e-mail address. Allow it the scope email.", "no_email")
    elif (known := members.by_email(tx.connection, email := members.checked_email(identity.email))) is None:
        members.sign_up(tx, settings, email, None, invitation, vouched=identity.email_verified)
        _attach(tx, identity)
    else:
        tx = Tx(tx.connection, known.id)
        taken = tx.connection.scalar(
            select(identities.c.subject).where(tx.owns(identities), identities.c.issuer == identity.issuer)
        )
        if taken or not (identity.email_verified and known.email_vouched):
            raise Conflict("That address has an account. Sign in with its password, then connect it.", "email_taken")
        _attach(tx, identity)
    members.check_may_sign_in(members.login_of(tx), settings)
    return tx.owner_id


def connect(tx: Tx, identity: "Identity") -> None:
    """For a user who is signed in. It takes the place of any that they had."""
    if _holder(tx, identity) not in (None, tx.owner_id):
        raise Conflict("That identity is connected to another account. Disconnect it there first.", "identity_taken")
    forget(tx)
    _attach(tx, identity)


def forget(tx: Tx) -> None:
    tx.connection.execute(identities.delete().where(tx.owns(identities)))


def _holder(tx: Tx, identity: "Identity") -> str | None:
    Tx(tx.connection, f"identity {identity.subject}").lock_owner()
    wanted = (identities.c.issuer == identity.issuer, identities.c.subject == identity.subject)
    user_id: str | None = tx.connection.scalar(select(identities.c.owner_id).where(*wanted))
    return user_id


def _attach(tx: Tx, identity: "Identity") -> None:
    tx.insert(identities, issuer=identity.issuer, subject=identity.subject)
