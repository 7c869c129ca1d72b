"""Lists the programs that a shell command would start, seeing through wrappers, nested shells and changes of folder."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from yuba.core.errors import BadInput
from yuba.workspace.shell_syntax import UNKNOWN, Script, Simple, literal, parse

MAX_NESTING = 16
_SHELLS = ("sh", "bash", "dash", "zsh", "ksh", "ash", "fish", "su", "runuser", "script")
_WRAPPERS = {
    "sudo": "-u -g -h -p -C -D -R -T -U -r -t --user --group --chdir --host --prompt",
    "doas": "-u -C",
    "env": "-u -C --unset --chdir",
    "xargs": "-I -L -n -P -s -d -E -a --max-args --max-procs --delimiter --arg-file",
    "timeout": "-s -k --signal --kill-after",
    "nice": "-n --adjustment",
    "ionice": "-c -n --class --classdata",
    "stdbuf": "-i -o -e",
    "time": "-f -o --format --output",
    "exec": "-a",
    "flock": "-w -E --timeout",
    "watch": "-n --interval",
    "strace": "-o -e -p -s",
    **dict.fromkeys(
        [
            "nohup",
            "command",
            "builtin",
            "setsid",
            "busybox",
            "chrt",
            "taskset",
            "chroot",
            "unshare",
            "pkexec",
            "caffeinate",
            "coproc",
        ],
        "",
    ),
}
"""Each with its options that take a value."""
_WITH_AN_OPERAND = ("timeout", "flock", "chrt", "taskset", "chroot")
_RM_OPTIONS = {"--recursive": "-r", "--force": "-f", "--dir": "-d", "--verbose": "-v"}


class Invocation(Struct, frozen=True):
    words: tuple[str, ...]
    """The first is the program's name, without its folder. There are none for a bare redirection."""
    folder: str
    writes: tuple[str, ...] = ()

    def path(self, word: str) -> str:
        return os.path.normpath(os.path.join(self.folder, word)).replace("//", "/")  # noqa: PTH118 - Path keeps `..`


def usual_spelling(program: str, word: str) -> str:
    """Of an option that has several: rm's `-Rf` is `-rf`, and its `--recursive`, however shortened, is `-r`."""
    if program != "rm":
        return word
    if re.fullmatch(r"-[a-zA-Z]+", word):
        return word.replace("R", "r")
    return next((short for long, short in _RM_OPTIONS.items() if len(word) > 2 and long.startswith(word)), word)


def invocations(script: Script, folder: Path) -> Iterator[Invocation]:
    return _in_script(script, str(folder), {"HOME": str(Path.home())}, 0)


def _in_script(script: Script, folder: str, known: Mapping[str, str], depth: int) -> Iterator[Invocation]:
    if depth > MAX_NESTING:
        raise BadInput(
            f"It nests commands more than {MAX_NESTING} deep, so it cannot be checked. Write it more plainly."
        )
    folders: dict[tuple[int, ...], str] = {(): folder}
    variables, before = dict(known), Invocation((), folder)
    for simple in script.commands:
        scopes = (simple.scope[:length] for length in range(len(simple.scope), -1, -1))
        variables["PWD"] = here = next(folders[scope] for scope in scopes if scope in folders)
        if simple.assigns:
            variables[simple.assigns[0]] = _expanded(simple.assigns[1], variables)[:4096]
            continue
        words = tuple(_expanded(word, variables) for word in simple.words)
        first = Invocation(words, here, tuple(_expanded(word, variables) for word in simple.writes))
        for each in _unwrapped(first, _fed(simple, before), variables, depth):
            if each.words[:1] in (("cd",), ("pushd",)):
                target = next((word for word in each.words[1:] if not word.startswith("-")), None)
                folders[simple.scope] = each.path(target or (UNKNOWN if "-" in each.words else variables["HOME"]))
            yield each
        before = first if words else before


def _fed(simple: Simple, before: Invocation) -> str | None:
    """Its input, where that can be told."""
    if simple.input is not None or not simple.piped:
        return simple.input
    if before.words[:1] in (("echo",), ("printf",)):
        return " ".join(word for word in before.words[1:] if not re.fullmatch(r"-[neE]+|%s\S*", word))
    unfiltered = [word for word in before.words[1:] if word not in ("-print", "-print0", "-A", "-a")]
    if before.words[:1] in (("ls",), ("find",)) and not any(word.startswith("-") for word in unfiltered):
        return " ".join(f"{word}/*" for word in unfiltered or ["."])
    return None


def _expanded(word: str, variables: Mapping[str, str]) -> str:
    if word.startswith("~"):
        name, slash, rest = word.partition("/")
        word = (variables["HOME"] if name == "~" else os.path.expanduser(name.replace(UNKNOWN, ""))) + slash + rest  # noqa: PTH111
    return re.sub(r"\$\{(\w+)\}", lambda found: variables.get(found[1], UNKNOWN), word)


def _unwrapped(call: Invocation, fed: str | None, variables: Mapping[str, str], depth: int) -> Iterator[Invocation]:
    """The invocation itself, then those that it would start."""
    if not call.words:
        yield call
        return
    if depth > MAX_NESTING:
        raise BadInput(
            f"It nests commands more than {MAX_NESTING} deep, so it cannot be checked. Write it more plainly."
        )
    name, rest, folder = literal(call.words[0]).rpartition("/")[2], list(call.words[1:]), call.folder
    yield Invocation((name, *rest), folder, call.writes)
    text, inner = None, []
    option = next((at for at, word in enumerate(rest) if re.fullmatch(r"-[a-zA-Z]*c[a-z]*|--command", word)), None)
    if name == "eval":
        text = " ".join(rest)
    elif name == "trap" and rest:
        text = rest[0]
    elif name in (*_SHELLS, "flock") and option is not None:
        text = next((word for word in rest[option + 1 :] if not word.startswith("-")), None)
    elif name in _SHELLS:
        text = fed
    elif name == "find":
        starts = [at + 1 for at, word in enumerate(rest) if word in ("-exec", "-execdir", "-ok", "-okdir")]
        inner = [
            rest[at : next((end for end in range(at, len(rest)) if rest[end] in (";", "+")), None)] for at in starts
        ]
    elif name in _WRAPPERS and not (name == "command" and rest[:1] in (["-v"], ["-V"])):
        placeholder = None
        while rest and (rest[0].startswith("-") or re.match(r"\w+=", rest[0])):
            flag = rest.pop(0)
            if name == "env" and flag in ("-S", "--split-string"):
                text, rest = " ".join(rest), []
            elif flag in _WRAPPERS[name].split() and rest:
                value = rest.pop(0)
                folder = (
                    call.path(value) if (name, flag) in (("env", "-C"), ("sudo", "-D")) or flag == "--chdir" else folder
                )
                placeholder = value if flag == "-I" else placeholder
            elif flag.startswith("-I"):
                placeholder = flag[2:]
        rest = rest[name in _WITH_AN_OPERAND :]
        if name == "watch":
            text = " ".join(rest)
        elif name == "xargs" and fed and rest:
            inner = [[word for word in rest if word != placeholder] + fed.split()]
        else:
            inner = [rest]
    if text:
        yield from _in_script(parse(literal(text).replace(UNKNOWN, "${_unknown}")), folder, variables, depth + 1)
    for words in filter(None, inner):
        yield from _unwrapped(Invocation(tuple(words), folder), fed, variables, depth + 1)
