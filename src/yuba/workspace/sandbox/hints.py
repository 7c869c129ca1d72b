"""Tells the model how to ask, when a command seems to have failed because of the sandbox."""

import os
import re

from yuba.workspace.sandbox.view import View, within

WITHOUT_UPSTREAM = (
    "Whatever git said, no upstream, remote or other setting was recorded. A branch that it made, switched to, "
    "renamed, pushed or deleted is so all the same. Go on by naming both ends, as in `git pull origin BRANCH` and "
    "`git push origin BRANCH`."
)
_NO_NETWORK = re.compile(
    r"network is unreachable|name resolution|could ?n.t (resolve|connect)|could not resolve|name or service not known"
    r"|EAI_AGAIN|ENOTFOUND|ENETUNREACH|ECONNREFUSED|connection refused|failed to (connect|establish)|dns error"
    r"|connect:? (EACCES|permission denied)|nodename nor servname|dial (tcp|udp)|unknownhost|urlopen error"
    r"|temporary failure resolving",
    re.IGNORECASE,
)
_NO_PACKAGES = "(from versions: none)"
"""All that pip says of an index that it could not reach, unless it tries again."""
_READ_ONLY = re.compile(r"read-only file system|resource busy|EROFS", re.IGNORECASE)
_DENIED = re.compile(r"permission denied|operation not permitted|EACCES", re.IGNORECASE)
_UNMISTAKABLE = re.compile(
    r"Read-only file system|in name resolution|Network is unreachable|Could not resolve|EAI_AGAIN|from versions: none"
)
_MISSING = re.compile(r"no such file|not found|not exist|can ?n.t (find|open|access|read)|ENOENT", re.IGNORECASE)
_WRITING = re.compile(r"(can ?n.t|could ?n.t|could not|unable to|failed to) (create|touch|remove|write)|\bmkdir\b")
_GIT_SETTINGS = re.compile(r"config file|\.git/(config|hooks)|\.yuba\b|'\.git'")
_CONFIG_KEPT = re.compile(r"could not write config file|\.git/\S*config\S*(: |：)设备或资源忙")
_PROGRAM = re.compile(r"^/\S+: (?=.*: )")


def hint_for_member(network: bool, output: str, failed: bool) -> str:
    """It goes by the output alone, and so tells nothing of what the machine holds."""
    if not failed and not _UNMISTAKABLE.search(output[-1000:]):
        return ""
    if network and (_NO_NETWORK.search(output) or "403" in output):
        return "The network is reached only through the HTTP proxy in $https_proxy, and only its public addresses."
    if not network and _lacks_network(output):
        return "The sandbox has no network. For that, or for a server that was started with it, use network=true."
    return "The sandbox can write only in the workspace and $TMPDIR." if _READ_ONLY.search(output) else ""


def hint(view: View, output: str, failed: bool, *, has_mounts: bool) -> str:
    hints = []
    if config_kept := _CONFIG_KEPT.search(output):  # git often carries on, and reports success
        hints.append(
            f"The sandbox keeps git's settings from being changed. {WITHOUT_UPSTREAM} Ask the user to make the "
            "setting if it is needed, as with `git branch -u origin/BRANCH BRANCH`."
        )
    if failed or _UNMISTAKABLE.search(output[-1000:]):  # as after `| tail`, which hides the exit code
        if not view.network and _lacks_network(output):
            hints.append(
                "The sandbox has no network, and its localhost is its own: if it needs either, use network=true."
            )
        if not config_kept:
            hints.append(_about_files(view, output, has_mounts))
    return " ".join(filter(None, hints))


def _lacks_network(output: str) -> bool:
    return _NO_PACKAGES in output or bool(_NO_NETWORK.search(output))


def _about_files(view: View, output: str, has_mounts: bool) -> str:
    """With mounts, a refused write says "read-only". Without them, only its path tells it from a file's own mode."""
    lines = [line for line in output.replace("\0", "").splitlines() if not _NO_NETWORK.search(line)]
    complaints = [line for line in lines if _READ_ONLY.search(line) or _DENIED.search(line) or _MISSING.search(line)]
    hidden, write_refused = [], False
    for line in complaints[-50:]:
        closed = [path for path in _paths_in(line, view) if view.access(path) != "write"]
        unseen = [path for path in closed if view.access(path) == "none" and path not in ("/", "/tmp")]
        for path in filter(os.path.lexists, unseen):
            if any(within(path, each) for each in view.secret):
                return (
                    f"{path} holds credentials or Yuba's own data, which no setting shows to commands. Do without it."
                )
        read_only, denied = _READ_ONLY.search(line), not has_mounts and _DENIED.search(line)
        if (read_only or (denied and "not permitted" in line)) and _is_about_settings(line, view):
            return "The sandbox keeps git's hooks and settings, and .yuba, from being changed. Ask the user to do it."
        existing = [path for path in unseen if os.path.isfile(path) or os.path.isdir(path)]
        is_outside = any(os.path.isdir(os.path.dirname(path)) for path in unseen if os.path.dirname(path) != "/tmp")
        if read_only or (is_outside and _WRITING.search(line)) or (denied and closed and not existing):
            write_refused = True
        else:
            hidden += existing
    if write_refused:
        return (
            "The sandbox can write only in the workspace and $TMPDIR. Write there, or ask the user to add another "
            "folder as a root."
        )
    if hidden:
        return (
            f"The sandbox hides {hidden[0]}. Ask the user to add its folder to the setting sandbox_read to read it, "
            "or as a root to change it."
        )
    return ""


def _is_about_settings(line: str, view: View) -> bool:
    """Nothing else is read-only inside the workspace, whatever name git's config gives to hooks and included files."""
    paths = (os.path.normpath(os.path.join(view.folder, word)) for word in re.findall(r"[^\s'\"‘’:]+", line[:1000]))
    is_locked = any(within(path, view.folder) and view.access(path) == "read" for path in paths)
    return is_locked or bool(_GIT_SETTINGS.search(line.replace(view.folder, "")))


def _paths_in(line: str, view: View) -> list[str]:
    """Leaves out the program that complains, and what the command has a copy of its own of."""
    starts = [*(re.escape(layer) for layer in reversed(view.layers) if " " in layer), r"(?:\.\.)?/"]
    named = re.findall(rf"(?<![\w.:/])(?:{'|'.join(starts)})[^\s'\"`:,;()‘’]*", _PROGRAM.sub("", line))
    paths = (os.path.realpath(os.path.join(view.folder, path)) for path in named[:10] if path != "/")
    return [path for path in paths if not path.startswith(("/proc/", "/dev/", f"{view.private}/"))]
