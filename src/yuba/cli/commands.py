"""Every command and flag. The work is imported only once it is chosen, so that `--help` is instant."""

import gc
import importlib
import re
import sys
import threading
from collections.abc import Coroutine
from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import App, CycloptsError, Parameter, UnusedCliTokensError

from yuba import __version__
from yuba.cli.common import USUAL, Common
from yuba.cli.help import Columns

app = App(
    name="yuba",
    help="Yuba, a self-hosted AI assistant. With no command, it chats in the terminal, working in this folder.",
    version=__version__,
    help_format="plaintext",
    help_formatter=Columns(),
    default_parameter=Parameter(negative=(), show_default=False),
    result_action="return_value",
)
Session = Annotated[str | None, Parameter(name=["--session", "-s"], help="Name the conversation, or go back to one.")]
Workspace = Annotated[str | None, Parameter(help="The folder to work in. Default: this one.")]
Mode = Annotated[
    Literal["safe", "ask", "balanced", "full"] | None, Parameter(help="What may run unasked. Default: ask.")
]
Model = Annotated[str | None, Parameter(help="The model for this conversation.")]
Plan = Annotated[bool, Parameter(help="Only read, and answer with a plan to approve.")]
Scratch = Annotated[bool | None, Parameter(negative="--no-scratch", help="Work on a copy of the folder.")]
Json = Annotated[bool, Parameter(help="Print it as JSON.")]
Changed = Annotated[
    str | None, Parameter(name=["--session", "-s"], help="Default: the conversation that last changed this folder.")
]
Paths = Annotated[str, Parameter(help="Only these files or folders.")]
RunId = Annotated[str | None, Parameter(name="--run", help="This run, not the last.")]
EveryRun = Annotated[bool, Parameter(name="--all", help="The whole conversation, not its last run.")]
Name = Annotated[str, Parameter(name=["--session", "-s"], help="The conversation's name or id.")]
Yes = Annotated[bool, Parameter(name=["--yes", "-y"], help="Do not ask first.")]


@app.default
def chat(
    *,
    session: Session = None,
    workspace: Workspace = None,
    mode: Mode = None,
    model: Model = None,
    plan: Plan = False,
    scratch: Scratch = None,
    common: Common = USUAL,
) -> int:
    return run(session=session, workspace=workspace, mode=mode, model=model, plan=plan, scratch=scratch, common=common)


@app.command(sort_key=1)
def serve(
    *,
    host: Annotated[str | None, Parameter(help="The address to listen on. Default: 127.0.0.1.")] = None,
    port: Annotated[int | None, Parameter(help="Default: 15000.")] = None,
    no_browser: Annotated[bool, Parameter(help="Only print the sign-in link.")] = False,
    common: Common = USUAL,
) -> int:
    """Start the web app and the API."""
    from yuba.cli.serve import serve

    return _complete(serve(common.load(host=host, port=port), open_browser=not no_browser))


@app.command(name="config", sort_key=1.5)
def open_settings(
    *, no_browser: Annotated[bool, Parameter(help="Only print the sign-in link.")] = False, common: Common = USUAL
) -> int:
    """Open Settings in the browser. It starts a server if none is running."""
    from yuba.cli.serve import serve

    return _complete(serve(common.load(), open_browser=not no_browser, to_settings=True))


@app.command(sort_key=2)
def run(
    *,
    message: Annotated[
        str | None,
        Parameter(name=["--message", "-m"], allow_leading_hyphen=True, help="The task. Piped input is added to it."),
    ] = None,
    session: Session = None,
    continue_: Annotated[
        bool, Parameter(name="--continue", help="Carry on the conversation's interrupted or failed run.")
    ] = False,
    workspace: Workspace = None,
    root: Annotated[list[str] | None, Parameter(help="A further folder, as NAME=DIR. It can be repeated.")] = None,
    mode: Mode = None,
    model: Model = None,
    plan: Plan = False,
    scratch: Scratch = None,
    thinking: Annotated[
        Literal["off", "low", "medium", "high", "max"] | None, Parameter(help="How hard the model thinks.")
    ] = None,
    search: Annotated[
        bool | None, Parameter(negative="--no-search", help="Offer the vendor's own search, if it has one.")
    ] = None,
    translate: Annotated[
        str | None, Parameter(help="Your language, such as zh, if the model is to be spoken to in English; or off.")
    ] = None,
    attach: Annotated[list[Path] | None, Parameter(help="A file to send with the message. It can be repeated.")] = None,
    schema: Annotated[Path | None, Parameter(help="A JSON Schema file that the answer must fit.")] = None,
    json: Annotated[bool, Parameter(help="Print the result as JSON; with --stream, every event before it.")] = False,
    stream: Annotated[
        bool | None, Parameter(negative="--no-stream", help="Print replies as they come. Default: on a terminal.")
    ] = None,
    no_markdown: Annotated[bool, Parameter(help="Print Markdown as it was written.")] = False,
    server: Annotated[str | None, Parameter(help="Use the Yuba at this address, with the key in YUBA_API_KEY.")] = None,
    common: Common = USUAL,
) -> int:
    """Do one task in this folder. The answer goes to stdout, and all else to stderr."""
    if session is not None and not (session.strip() and session.isprintable() and len(session) <= 200):
        raise _bad_usage("A conversation's name is 1 to 200 printable characters.")
    given: dict[str, Any] = {
        "workspace": workspace or None,
        "roots": _roots(root),
        "mode": mode,
        "model": model,
        "plan": plan or None,
    }
    given |= {"scratch": scratch, "thinking": thinking, "search": search}
    flags = {setting: value for setting, value in given.items() if value is not None}
    flags |= {"translate": _language(translate)} if translate is not None else {}
    if message is None and not (continue_ or json or schema or server) and sys.stdin and sys.stdin.isatty():
        from yuba.cli.chat import chat

        return _complete(chat(common.load, session, flags, attach or ()))
    _import_aiohttp_meanwhile()
    from yuba.cli.run import Task, run_task
    from yuba.terminal.printer import Style

    task = Task(message, session, continue_, flags, schema, tuple(attach or ()))
    if server:
        from yuba.cli.remote import run_remotely

        key = common.load().latest.variables.get("YUBA_API_KEY")
        return _complete(run_remotely(server, key, task, Style.chosen(json, stream, not no_markdown)))
    return _complete(run_task(common.load(), task, Style.chosen(json, stream, not no_markdown)))


@app.command(sort_key=3)
def diff(
    *paths: Paths,
    session: Changed = None,
    run_id: RunId = None,
    all_: EveryRun = False,
    json: Json = False,
    common: Common = USUAL,
) -> int:
    """Show what the last run changed, or what a scratch copy holds."""
    from yuba.cli import files

    return _complete(files.diff(common.load(), files.Which(session, paths, run_id, all_), json))


@app.command(sort_key=4)
def undo(
    *paths: Paths,
    session: Changed = None,
    run_id: RunId = None,
    all_: EveryRun = False,
    uncertain: Annotated[bool, Parameter(help="Also what changed while something else was writing.")] = False,
    json: Json = False,
    common: Common = USUAL,
) -> int:
    """Undo the last run's changes to files."""
    from yuba.cli import files

    return _complete(files.undo(common.load(), files.Which(session, paths, run_id, all_), uncertain, json))


@app.command(sort_key=5)
def redo(*, session: Changed = None, json: Json = False, common: Common = USUAL) -> int:
    """Take back the last undo."""
    from yuba.cli import files

    return _complete(files.redo(common.load(), files.Which(session), json))


@app.command(sort_key=6)
def apply(*paths: Paths, session: Changed = None, yes: Yes = False, json: Json = False, common: Common = USUAL) -> int:
    """Apply a scratch copy's changes to the project."""
    from yuba.cli import files

    return _complete(files.apply(common.load(), files.Which(session, paths), yes, json))


sessions = app.command(App(name="session", help="Browse, search, edit, export or delete conversations.", sort_key=7))


@sessions.default
def manage_sessions(
    *,
    all_: Annotated[bool, Parameter(name="--all", help="List every conversation.")] = False,
    json: Json = False,
    common: Common = USUAL,
) -> int:
    from yuba.terminal.text import is_screen

    if all_ or json or not (sys.stdin and sys.stdin.isatty() and is_screen(sys.stdout)):
        return list_sessions(all_=all_, json=json, common=common)
    from yuba.cli.sessions import browse_sessions

    chosen: list[str] = []
    _complete(browse_sessions(common.load(), chosen.append))
    return run(session=chosen[0], common=common) if chosen else 0


@sessions.command(name="list")
def list_sessions(
    *,
    all_: Annotated[bool, Parameter(name="--all", help="Not only the latest 20.")] = False,
    json: Json = False,
    common: Common = USUAL,
) -> int:
    """List the latest conversations."""
    from yuba.cli.sessions import list_sessions

    return _complete(list_sessions(common.load(), all_, json))


@sessions.command(name="search")
def search_sessions(
    *words: Annotated[str, Parameter(help="Words, or a phrase in double quotes.")],
    limit: Annotated[int, Parameter(help="The most matches to list. Default: 20.")] = 20,
    json: Json = False,
    common: Common = USUAL,
) -> int:
    """Find the titles and messages that have all the words."""
    from yuba.cli.sessions import search_sessions

    if limit < 1:
        raise _bad_usage("--limit is at least 1.")
    return _complete(search_sessions(common.load(), " ".join(words), limit, json))


@sessions.command
def show(name: Name, *, common: Common = USUAL) -> int:
    """Print a conversation as the terminal shows it."""
    from yuba.cli.sessions import show_session

    return _complete(show_session(common.load(), name))


@sessions.command
def export(
    name: Name,
    *,
    format_: Annotated[
        Literal["markdown", "json", "html"] | None,
        Parameter(name="--format", help="Default: by the file's name, or else markdown."),
    ] = None,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"], help="A new file. Default: stdout.")] = None,
    common: Common = USUAL,
) -> int:
    """Write a conversation as Markdown, JSON or one HTML file."""
    from yuba.cli.sessions import export_session

    return _complete(export_session(common.load(), name, format_, output))


@sessions.command
def clear(
    name: Annotated[str | None, Parameter(name=["--session", "-s"], help="The conversation's name or id.")] = None,
    *,
    all_: Annotated[bool, Parameter(name="--all", help="Every conversation, and the typing history.")] = False,
    yes: Yes = False,
    common: Common = USUAL,
) -> int:
    """Delete a conversation for good."""
    from yuba.cli.sessions import clear_sessions

    return _complete(clear_sessions(common.load(), name, all_, yes))


@app.command(name="import", sort_key=7.5)
def import_(
    *files: Annotated[Path, Parameter(help="A zip, a JSON file or an unpacked folder.")],
    json: Json = False,
    common: Common = USUAL,
) -> int:
    """Import conversations from ChatGPT, Claude, Open WebUI or Yuba."""
    from yuba.cli.importing import import_files

    return _complete(import_files(common.load(), files, json))


@app.command(sort_key=8)
def init(
    *,
    template: Annotated[
        str | None, Parameter(help="A vendor, such as openai, anthropic or ollama. A key can be piped in.")
    ] = None,
    base_url: Annotated[
        str | None, Parameter(help="Ask no questions: use this address, and read the key from stdin.")
    ] = None,
    wire: Annotated[
        Literal["chat", "responses", "messages", "gemini"] | None,
        Parameter(help="The protocol there. Default: the template's, or chat."),
    ] = None,
    model: Annotated[str | None, Parameter(help="The default model.")] = None,
    common: Common = USUAL,
) -> int:
    """Add a provider, and choose the default model."""
    from yuba.cli.init import Choices, set_up

    return _complete(set_up(common.load(may_be_new=True), Choices(template, base_url, wire, model)))


keys = app.command(App(name="keys", help="List, make or revoke keys for Yuba's API.", sort_key=8.5))
Whose = Annotated[str | None, Parameter(help="A user's id or e-mail address. Default: the owner.")]


@keys.default
@keys.command(name="list")
def list_keys(*, user: Whose = None, json: Json = False, common: Common = USUAL) -> int:
    """List the keys, with their last 30 days."""
    from yuba.cli.keys import list_keys

    return _complete(list_keys(common.load(), user, json))


@keys.command
def create(
    name: str,
    *,
    scope: Annotated[
        list[Literal["chat", "conversations", "account", "admin"]] | None,
        Parameter(help="Repeat it for several. Default: chat."),
    ] = None,
    days: Annotated[int | None, Parameter(help="It expires after this many.")] = None,
    requests_per_minute: int | None = None,
    tokens_per_day: int | None = None,
    user: Whose = None,
    json: Json = False,
    common: Common = USUAL,
) -> int:
    """Make a key, and print it this once."""
    from yuba.cli.keys import create_key

    limits = (days, requests_per_minute, tokens_per_day)
    return _complete(create_key(common.load(), user, name, scope or ["chat"], limits, json))


@keys.command
def revoke(
    key: Annotated[str, Parameter(help="Its name or id.")], *, user: Whose = None, common: Common = USUAL
) -> int:
    """End a key at once."""
    from yuba.cli.keys import revoke_key

    return _complete(revoke_key(common.load(), user, key))


users = app.command(App(name="users", help="List or add users, or set a password.", sort_key=8.7))


@users.default
@users.command(name="list")
def list_users(*, json: Json = False, common: Common = USUAL) -> int:
    """List the users, with their balances."""
    from yuba.cli.users import list_users

    return _complete(list_users(common.load(), json))


@users.command
def add(
    email: str,
    *,
    admin: Annotated[bool, Parameter(help="Make an admin, not a member.")] = False,
    common: Common = USUAL,
) -> int:
    """Add a user. The password is asked for, or can be piped in."""
    from yuba.cli.users import add_user

    return _complete(add_user(common.load(), email, admin))


@users.command
def password(
    user: Annotated[str, Parameter(help="An e-mail address, an id, or owner.")],
    *,
    email: Annotated[str | None, Parameter(help="Give the account this address too.")] = None,
    common: Common = USUAL,
) -> int:
    """Set a password, and end the user's sessions."""
    from yuba.cli.users import set_password

    return _complete(set_password(common.load(), user, email))


@app.command(sort_key=9)
def status(*, json: Json = False, common: Common = USUAL) -> int:
    """Show the settings in force, where each comes from, and what is running."""
    from yuba.cli.status import show_status

    return _complete(show_status(common.load(), json))


@app.command(sort_key=10)
def models(
    *,
    provider: Annotated[str | None, Parameter(help="Test this provider's keys, and ask it for all its models.")] = None,
    refresh: Annotated[bool, Parameter(help="Download today's prices first.")] = False,
    json: Json = False,
    common: Common = USUAL,
) -> int:
    """List the usable models, with their windows and prices."""
    from yuba.cli.models import show_models

    return _complete(show_models(common.load(), provider, refresh, json))


@app.command(sort_key=11)
def stats(
    *,
    month: Annotated[str | None, Parameter(help="A billing month, as YYYY-MM. Default: this one.")] = None,
    all_: Annotated[bool, Parameter(name="--all", help="All time.")] = False,
    by: Annotated[
        Literal["day", "conversation", "agent", "model", "ending", "purpose"] | None,
        Parameter(help="What each row is. Default: model."),
    ] = None,
    csv: Annotated[bool, Parameter(help="Print it as CSV: a row for each call, unless --by is given.")] = False,
    json: Json = False,
    common: Common = USUAL,
) -> int:
    """Show the tokens used and the money spent."""
    from yuba.cli.stats import show_statistics

    if (all_ and month) or (csv and json):
        raise _bad_usage(f"Give {'--csv or --json' if csv and json else '--month or --all'}, not both.")
    form: Literal["text", "csv", "json"] = "csv" if csv else "json" if json else "text"
    return _complete(show_statistics(common.load(), "all" if all_ else month, by, form))


@app.command(sort_key=12)
def context(
    *,
    session: Name,
    compact: Annotated[bool, Parameter(help="Summarise all but the last round now.")] = False,
    pin: Annotated[int | None, Parameter(help="Keep this message word for word.")] = None,
    unpin: Annotated[int | None, Parameter(help="Let this message be compacted again.")] = None,
    set_summary: Annotated[Path | None, Parameter(help="Replace the summary with this file's text.")] = None,
    revert_summary: Annotated[bool, Parameter(help="Go back to what the summary stood for.")] = False,
    json: Json = False,
    common: Common = USUAL,
) -> int:
    """Show what fills a conversation's window, or change it."""
    from yuba.cli.context import Changes, show_context

    changes = Changes(compact, pin, unpin, set_summary, revert_summary)
    return _complete(show_context(common.load(), session, changes, json))


@app.command(sort_key=13)
def completion(shell: Literal["bash", "zsh", "fish"], /) -> int:
    """Print the script that completes Yuba's commands in a shell."""
    print(app.generate_completion(prog_name="yuba", shell=shell))
    if shell == "zsh":  # so far it only defines a function, whether zsh loads it as _yuba or it is sourced
        print('if [[ $funcstack[1] == _yuba ]]; then _cyclopts_yuba "$@"; else compdef _cyclopts_yuba yuba; fi')
    return 0


def _roots(given: list[str] | None) -> dict[str, str] | None:
    roots: dict[str, str] = {}
    for each in given or ():
        name, _, folder = each.partition("=")
        if not name or not folder or name in roots:
            raise _bad_usage(f"--root takes NAME=DIR, with a different name each time, not {each}.")
        roots[name] = folder
    return roots or None


def _language(given: str) -> str | None:
    if not re.fullmatch(r"[a-z]{2,3}(-[A-Za-z]{2,4})?", given):
        raise _bad_usage(f"--translate takes a language's code, such as zh, ja or pt-BR, or off, not {given}.")
    return None if given == "off" else given


def _bad_usage(message: str) -> Exception:
    from yuba.core.errors import BadInput

    return BadInput(message)


def _import_aiohttp_meanwhile() -> None:
    """It reads the system's certificates, which another core can do while the rest is imported."""
    importlib.import_module("asyncio")  # both sides need it, and two threads must not share a package's first import
    threading.Thread(target=importlib.import_module, args=("aiohttp",), daemon=True).start()


def _complete(work: Coroutine[Any, Any, int]) -> int:
    import uvloop

    gc.freeze()
    gc.enable()
    return uvloop.run(work)


def run_command_line(arguments: list[str]) -> int:
    try:
        command, bound, _ = app.parse_args(arguments, exit_on_error=False, print_error=False)
    except CycloptsError as error:
        cause = str(error)
        if isinstance(error, UnusedCliTokensError):
            cause = f"{' '.join(error.unused_tokens or ())} is not a command or a flag. A task goes after -m."
        print(f"yuba: {cause}\nSee {' '.join(('yuba', *(error.command_chain or ()), '--help'))}.", file=sys.stderr)
        return 2
    try:
        return int(command(*bound.args, **bound.kwargs) or 0)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 1
    except Exception as error:
        from yuba.core.errors import BadInput, YubaError
        from yuba.terminal.text import inert

        if not isinstance(error, YubaError | OSError):
            raise
        print(f"yuba: {inert(str(error))}", file=sys.stderr)
        return 2 if isinstance(error, BadInput) else 1
