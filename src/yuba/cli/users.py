"""`yuba users`, which needs no server and no sign-in, so an operator is never locked out."""

import getpass
import sys

import msgspec

from yuba.accounts import identities, members, passwords
from yuba.accounts.users import OWNER
from yuba.app import open_yuba
from yuba.cli.tables import table
from yuba.config.layers import Config
from yuba.core.errors import BadInput, NotFound
from yuba.core.ids import new_id
from yuba.core.money import in_dollars
from yuba.store.database import Tx

EVERY = 10**9


async def list_users(config: Config, as_json: bool) -> int:
    async with open_yuba(config, "terminal") as runtime:
        found = await runtime.database.survey(lambda connection: members.newest(connection, "", None, EVERY))
    rows = [
        (each.id, each.email or "", each.role + ", disabled" * each.disabled, in_dollars(each.balance_micro))
        for each in reversed(found)
    ]
    print(msgspec.json.encode(found).decode() if as_json else table([("ID", "E-mail", "Role", "Balance"), *rows], [3]))
    return 0


async def add_user(config: Config, typed: str, is_admin: bool) -> int:
    email, settings, user_id = members.checked_email(typed), config.current().settings, new_id("user")
    hashed = await passwords.hashed(_ask_password())
    async with open_yuba(config, "terminal") as runtime:
        await runtime.database.write(
            user_id, lambda tx: members.add(tx, settings, email, hashed, "admin" if is_admin else "member")
        )
    print(user_id)
    if not is_admin and settings.auth_mode != "multi-user":
        print("Members can sign in once auth_mode is multi-user.", file=sys.stderr)
    return 0


async def set_password(config: Config, user: str, new_email: str | None) -> int:
    email = members.checked_email(new_email) if new_email else None
    async with open_yuba(config, "terminal") as runtime:
        found = await runtime.database.survey(lambda each: members.newest(each, user, None, EVERY))
        if (account := next((each for each in found if members.folded(user) in (each.id, each.email)), None)) is None:
            raise NotFound(f"There is no user {user}. `yuba users` lists them.")
        if not (email or account.email):
            raise BadInput(f"{OWNER} has no e-mail address to sign in with yet. Give one with --email.")
        hashed = await passwords.hashed(_ask_password())

        def change(tx: Tx) -> None:
            if email:
                members.set_email(tx, email, vouched=True)
            members.set_password(tx, hashed)
            identities.forget(tx)

        await runtime.database.write(account.id, change)
        runtime.services.access.changed()
    print(f"{email or account.email} has a new password, and is signed out everywhere.", file=sys.stderr)
    return 0


def _ask_password() -> str:
    """Never a flag, which other users of the machine could see."""
    if not sys.stdin.isatty():
        try:
            return sys.stdin.buffer.readline(4 * passwords.LONGEST + 8).decode("utf-8-sig").rstrip("\r\n")
        except UnicodeError:
            raise BadInput("The password is not UTF-8. Type it in a terminal instead.") from None
    try:
        passwords.check(password := getpass.getpass("Password: "))
        if getpass.getpass("Again: ") != password:
            raise BadInput("The two passwords differ. Nothing was changed.")
    except EOFError:
        raise BadInput("No password was given. Nothing was changed.") from None
    return password
