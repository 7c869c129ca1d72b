"""Makes, finds and changes the accounts that people sign in to."""

import re
import unicodedata
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, Table, exists, func, or_, select

from yuba.accounts import credentials, invitations, users, wallets
from yuba.accounts.users import OWNER, Role
from yuba.config.settings import Settings
from yuba.core.errors import BadInput, Conflict, NotFound, Refused
from yuba.store import tables
from yuba.store.database import Tx

_EMAIL = re.compile(r'[^\s@<>,;"]{1,64}@[^\s@<>,;"]{1,189}')
_c = tables.users.c


class Login(Struct, frozen=True):
    id: str
    email: str | None
    role: Role
    disabled: bool
    password_hash: str | None
    email_vouched: bool
    """An admin or the identity provider gave the address. Yuba sends no mail, so any other is only a claim."""


class Account(Struct, frozen=True):
    id: str
    email: str | None
    role: Role
    disabled: bool
    created_at: int
    has_password: bool
    has_oidc: bool
    balance_micro: int
    charged_micro: int
    """What their wallet has paid for calls, margin included."""
    cost_micro: int
    """What their calls have cost at the providers."""
    tokens: int
    """Effective."""
    last_used: str | None
    """The day of their last call, as YYYY-MM-DD."""


def folded(email: str) -> str:
    return re.sub(r"[\u200b-\u200d\ufeff]", "", unicodedata.normalize("NFKC", email)).strip().lower()


def checked_email(typed: str) -> str:
    if not _EMAIL.fullmatch(email := folded(typed)) or not email.isprintable():
        raise BadInput("That is not an e-mail address. It looks like name@example.com.", "bad_email")
    return email


def by_email(connection: Connection, typed: str) -> Login | None:
    return _login(connection, _c.email == folded(typed))


def login_of(tx: Tx) -> Login:
    if (found := _login(tx.connection, _c.id == tx.owner_id)) is None:
        raise NotFound(f"There is no user {tx.owner_id}.")
    return found


def check_may_sign_in(login: Login, settings: Settings) -> None:
    if login.disabled:
        raise Refused("This account has been disabled. Ask an admin.", "disabled")
    if login.role == "member" and settings.auth_mode != "multi-user":
        raise Refused("This Yuba is not in multi-user mode just now, so only its admins can use it.", "admins_only")


def add(tx: Tx, settings: Settings, email: str, password_hash: str | None, role: Role, *, vouched: bool = True) -> None:
    """The transaction's owner."""
    _claim(tx, email)
    users.create(tx, role, email, password_hash)
    _update(tx, email_vouched=vouched)
    if role == "member" and settings.welcome_credit_micro:
        wallets.credit(tx, settings.welcome_credit_micro, "welcome", f"welcome:{tx.owner_id}")


def check_may_sign_up(connection: Connection, settings: Settings, email: str, invitation: str | None) -> None:
    if settings.auth_mode != "multi-user" or settings.sign_up == "closed":
        raise Refused("Sign-up is closed. Ask an admin for an account.", "sign_up_closed")
    if invitation:
        invitations.usable(connection, invitation, email)
    elif settings.sign_up == "invitation":
        raise Refused("Signing up needs an invitation. Ask an admin for one.", "invitation_needed")


def sign_up(
    tx: Tx, settings: Settings, email: str, password_hash: str | None, invitation: str | None, *, vouched: bool = False
) -> None:
    check_may_sign_up(tx.connection, settings, email, invitation)
    is_addressed = invitations.use(tx, invitation, email).email is not None if invitation else False
    add(tx, settings, email, password_hash, "member", vouched=vouched or is_addressed)


def set_email(tx: Tx, email: str, *, vouched: bool) -> None:
    if vouched or email != login_of(tx).email:
        _claim(tx, email)
        _update(tx, email=email, email_vouched=vouched)


def set_password(tx: Tx, password_hash: str, keep_session: str = "") -> None:
    if login_of(tx).email is None:
        raise BadInput("This account has no e-mail address to sign in with. Give one too.", "bad_email")
    _update(tx, password_hash=password_hash)
    credentials.revoke_all(tx, but=keep_session)


def set_standing(tx: Tx, role: Role | None, disabled: bool | None) -> None:
    """The owner is always an admin who can sign in, so there is always one."""
    if tx.owner_id == OWNER and (role == "member" or disabled):
        raise Conflict("The owner is always an admin, and cannot be disabled.")
    if role:
        _update(tx, role=role)
    if disabled is not None:
        _update(tx, disabled=disabled)
    if disabled:
        credentials.revoke_all(tx)


def account(tx: Tx) -> Account:
    login_of(tx)
    return _accounts(tx.connection, [_c.id == tx.owner_id], 1)[0]


def newest(connection: Connection, search: str, before: tuple[int, str] | None, limit: int) -> list[Account]:
    """`search` is part of an address, or a whole id."""
    wanted: list[ColumnElement[bool]] = []
    if search := folded(search):
        wanted.append(or_(_c.email.contains(search, autoescape=True), _c.id == search))
    if before:
        wanted.append(or_(_c.created_at < before[0], (_c.created_at == before[0]) & (_c.id < before[1])))
    return _accounts(connection, wanted, limit)


def _accounts(connection: Connection, wanted: list[ColumnElement[bool]], limit: int) -> list[Account]:
    page = select(tables.users).where(*wanted).order_by(_c.created_at.desc(), _c.id.desc()).limit(limit).subquery()

    def total(table: Table, name: str) -> ColumnElement[Any]:
        return select(func.coalesce(func.sum(table.c[name]), 0)).where(table.c.owner_id == page.c.id).scalar_subquery()

    days, balance = tables.daily_totals, total(tables.wallets, "balance_micro")
    query = select(
        *(page.c.id, page.c.email, page.c.role, page.c.disabled, page.c.created_at, page.c.password_hash.is_not(None)),
        exists().where(tables.identities.c.owner_id == page.c.id),
        *(balance, total(tables.credits, "amount_micro") - balance, total(days, "micro"), total(days, "tokens")),
        select(func.max(days.c.day)).where(days.c.owner_id == page.c.id).scalar_subquery(),
    ).order_by(page.c.created_at.desc(), page.c.id.desc())
    rows: list[tuple[Any, ...]] = [(*row[:7], *map(int, row[7:11]), row[11]) for row in connection.execute(query)]
    return [Account(*row) for row in rows]


def _login(connection: Connection, wanted: ColumnElement[bool]) -> Login | None:
    row = connection.execute(select(*(_c[name] for name in Login.__struct_fields__)).where(wanted)).first()
    return Login(*row) if row else None


def _claim(tx: Tx, email: str) -> None:
    Tx(tx.connection, f"address {email}").lock_owner()
    if (holder := by_email(tx.connection, email)) and holder.id != tx.owner_id:
        raise Conflict("That e-mail address has an account already. Sign in to it, or use another.", "email_taken")


def _update(tx: Tx, **values: Any) -> None:
    tx.connection.execute(tables.users.update().where(_c.id == tx.owner_id), values)
