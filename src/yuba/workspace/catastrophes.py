"""Recognises the commands that wipe a disk, the root or a home folder."""

import fnmatch
import itertools
import os
import re
from pathlib import Path

from yuba.workspace.invocations import Invocation, usual_spelling
from yuba.workspace.shell_syntax import UNKNOWN, literal

_DISK = re.compile(
    r"/dev/((s|h|v|xv)d[a-z]|nvme\d|mmcblk\d|md\d|dm-\d|r?disk\d|(mapper|disk|md)/|root$|(sd|nvme)?[*?\[]).*"
)
_FORMATTERS = re.compile(r"mkfs(\..+)?|mke2fs|mkswap|mkdosfs|mkntfs|newfs(_.+)?|shred|blkdiscard|tee|truncate")
_ERASING_WORDS = {
    "wipefs": r"-[a-z]*[ao][a-z]*|--all|--offset.*",
    "sgdisk": r"-[Zzo]|--zap(-all)?|--clear",
    "sfdisk": r"--delete|--wipe.*",
    "parted": r"mklabel|mktable|rm",
    "cryptsetup": r"luksFormat|erase|luksErase",
    "nvme": r"format|sanitize",
    "hdparm": r"--security-erase.*",
    "badblocks": r"-[a-z]*w[a-z]*",
}
_SYSTEM = "/bin /boot /dev /etc /lib /lib64 /opt /sbin /usr /var /System /Library /Applications"
_HOMES = re.compile(r"/root|/(home|Users)(/[^/]+)?")
_EVERYTHING = re.compile(r"(/(\*+|\?\*|\.\*|\.\[[!^]\.\]\*|\.\?\?\*))+$")
_FIND_UNFILTERED = re.compile(r"-(delete|depth|xdev|mount|print0?|mindepth|maxdepth|type|[HLP])|[\dfdl]+")


def wiped_by(call: Invocation) -> str | None:
    """What it would wipe, in words."""
    name, *rest = call.words or ("",)
    options = list(itertools.takewhile("--".__ne__, rest))
    operands = [word for word in options if not word.startswith("-")] + rest[len(options) + 1 :]
    overwritten = list(call.writes)
    if name == "dd":
        overwritten += [word[3:] for word in rest if word.startswith("of=")]
    elif _FORMATTERS.fullmatch(name) or any(re.fullmatch(_ERASING_WORDS.get(name, "$^"), word) for word in rest):
        overwritten += operands
    elif name == "cp":
        overwritten += operands[-1:]
    elif name == "diskutil" and re.match(
        r"erase(disk|volume)|(zero|random|partition)disk|secureerase", " ".join(rest), re.IGNORECASE
    ):
        return "a disk"
    if disk := next((path for path in map(call.path, overwritten) if _DISK.fullmatch(path)), None):
        return f"the disk {literal(disk)}"

    removed: list[str] = []
    if name == "rm":
        recursive = any(re.fullmatch(r"-[a-zA-Z]*r[a-zA-Z]*", usual_spelling(name, word)) for word in options)
        removed = operands if recursive else []
    elif name == "find":
        removed = _removed_by_find(rest)
    elif (
        name == "rsync"
        and any(word.startswith("--del") for word in options)
        and operands[:1]
        and operands[0].endswith("/")
    ):
        removed = operands[-1:]
    return next(filter(None, (_vital(call, word) for word in removed if word)), None)


def _removed_by_find(words: list[str]) -> list[str]:
    """The folders that it starts from, if it deletes and picks nothing out."""
    words = list(itertools.dropwhile(("-H", "-L", "-P").__contains__, words))
    starts = list(itertools.takewhile(lambda word: not word.startswith(("-", "(", "!")), words))
    tests = list(itertools.takewhile(lambda word: not word.startswith("-exec"), words[len(starts) :]))
    runs = words[len(starts) + len(tests) + 1 :][:1]
    deletes = "-delete" in tests or any(word.rpartition("/")[2] in ("rm", "shred") for word in runs)
    return (starts or ["."]) if deletes and all(map(_FIND_UNFILTERED.fullmatch, tests)) else []


def _vital(call: Invocation, word: str) -> str | None:
    whole = call.path(word)
    pattern = _EVERYTHING.sub("", whole) or "/"
    if UNKNOWN in pattern:
        return None
    # A link is removed as itself, unless the word reaches through it.
    through = pattern != whole or word.endswith(("/", "."))
    named = {pattern, os.path.realpath(pattern)} if through else {pattern}
    homes = {Path.home(), Path(os.path.realpath(Path.home()))}
    if "/" in named:
        return "the root folder"
    for path in named:
        held = (str(each) for home in homes for each in (home, *home.parents[:-1]))
        if _HOMES.fullmatch(path) or any(
            fnmatch.fnmatchcase(each, path) and each.count("/") == path.count("/") for each in held
        ):
            return f"a home folder ({literal(path)})"
        if path.count("/") == 1 and fnmatch.filter(_SYSTEM.split(), path):
            return f"the system folder {literal(path)}"
    return None
