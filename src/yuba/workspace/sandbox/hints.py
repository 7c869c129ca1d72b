"""Tells the model how to ask, when a command seems to have failed because of the sandbox."""

import os
import re

from yuba.workspace.sandbox.view import View

_NO_NETWORK = re.compile(
    r"network is unreachable|name resolution|could ?n.t (resolve|connect)|could not resolve|name or service not known"
    r"|EAI_AGAIN|ENOTFOUND|ENETUNREACH|ECONNREFUSED|connection refused|failed to (connect|establish)|dns error"
    r"|connect:? (EACCES|permission denied)|nodename nor servname|dial (tcp|udp)|unknownhost|urlopen error",
    re.IGNORECASE,
)
_REFUSED = re.compile(
    r"read-only file system|permission denied|operation not permitted|resource busy|EROFS|EACCES", re.IGNORECASE
)
_UNMISTAKABLE = re.compile(
    r"Read-only file system|in name resolution|Network is unreachable|Could not resolve|EAI_AGAIN"
)
_MISSING = re.compile(r"no such file|not found|not exist|can ?n.t (find|open|access|read)|ENOENT", re.IGNORECASE)
_GIT_SETTINGS = re.compile(r"config file|\.git/(config|hooks)|\.yuba\b|'\.git'")
_PATH = re.compile(r"(?<![\w.:/])/[^\s'\"`:,;()‘’]+")


def hint_for_member(network: bool, output: str, failed: bool) -> str:
    """It goes by the output alone, and so tells nothing of what the machine holds."""
    if not failed and not _UNMISTAKABLE.search(output[-1000:]):
        return ""
    if network and (_NO_NETWORK.search(output) or "403" in output):
        return "The network is reached only through the HTTP proxy in $https_proxy, and only its public addresses."
    if _NO_NETWORK.search(output):
        return "The sandbox has no network. For that, or for a server that was started with it, use network=true."
    return "The sandbox can write only in the workspace and $TMPDIR." if _REFUSED.search(output) else ""


def hint(view: View, output: str, failed: bool) -> str:
    if not failed and not _UNMISTAKABLE.search(output[-1000:]):  # as after `| tail`, which hides the exit code
        return ""
    hints = []
    if not view.network and _NO_NETWORK.search(output):
        hints.append("The sandbox has no network, and its localhost is its own: if it needs either, use network=true.")
    refused = [line for line in output.splitlines() if _REFUSED.search(line) and not _NO_NETWORK.search(line)]
    complaints = "\n".join([*refused, *filter(_MISSING.search, output.splitlines())]).replace("\0", "")
    paths = dict.fromkeys(os.path.realpath(path) for path in _PATH.findall(complaints)[-50:])
    shared = ("/proc/", "/dev/", f"{view.private}/")
    hidden = [path for path in paths if view.access(path) == "none" and not path.startswith(shared)]
    hidden = [path for path in hidden if os.path.isfile(path) or (os.path.isdir(path) and path not in ("/", "/tmp"))]
    if any(map(_GIT_SETTINGS.search, refused)):
        hints.append(
            "The sandbox keeps git's hooks and settings, and .yuba, from being changed. Ask the user to do it."
        )
    elif hidden:
        hints.append(
            f"The sandbox hides {hidden[0]}. Ask the user to add its folder as a root, or to the setting sandbox_read. "
            "Credentials and Yuba's own data stay hidden."
        )
    elif refused:
        hints.append(
            "The sandbox can write only in the workspace and $TMPDIR. Ask the user to add another folder as a root."
        )
    return " ".join(hints)
