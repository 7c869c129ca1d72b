"""The command line that confines one command of a member's. It names what they get, so nothing else can slip in."""

import contextlib
import functools
import glob
import hashlib
import json
import os
import resource
import signal
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from yuba.workspace import files
from yuba.workspace.environment import child_environment
from yuba.workspace.members import MEGABYTE, Member
from yuba.workspace.paths import Workspace
from yuba.workspace.sandbox.backend import reporting
from yuba.workspace.sandbox.bubblewrap import Bubblewrap
from yuba.workspace.sandbox.members import system_calls
from yuba.workspace.sandbox.toolchains import program

MAX_OPEN_FILES = 4096
_FIRST_ACCOUNT, _ACCOUNTS, _NOBODY = 1 << 30, 1 << 29, 65534
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
_FROM_ETC = (
    "alternatives ld.so.* ssl/certs ssl/cert.pem ssl/openssl.cnf pki/tls/certs pki/tls/cert.pem pki/tls/openssl.cnf "
    "pki/ca-trust ca-certificates crypto-policies localtime fonts java* python3* terminfo os-release debian_version "
    "mime.types protocols services"
)
_PACKAGE_SETTINGS = ("/usr/etc", "/usr/local/etc", "/usr/pip.conf", "/usr/local/pip.conf", "/usr/local/go/go.env")
_PROXIES = ("http_proxy", "https_proxy", "all_proxy")


def account_of(member: Member) -> int | None:
    """Root gives each member a user id, as even a root with no capabilities owns the system's files and devices."""
    if os.geteuid():
        return None
    return _FIRST_ACCOUNT + _number(member) % _ACCOUNTS if _has_every_account() else _NOBODY


@functools.cache
def _has_every_account() -> bool:
    return Path("/proc/self/uid_map").read_text().split() == ["0", "0", str(2**32 - 1)]


def _number(member: Member) -> int:
    return int.from_bytes(hashlib.sha256(bytes(member.folder)).digest()[:8])


class Cell:
    def __init__(self, backend: Bubblewrap, workspace: Workspace, held: contextlib.ExitStack) -> None:
        """`held` closes the descriptors that the command is started with."""
        assert workspace.member
        self._backend, self._workspace, self._member, self._held = backend, workspace, workspace.member, held
        self.passed: list[int] = []
        (self._member.folder / "tmp").mkdir(0o700, exist_ok=True)
        # The way to a mount must not lead through a folder in which a command could leave a link.
        places = (*workspace.roots, self._member.top)
        self._temporary = [
            each for each in ("/tmp", "/var/tmp", "/dev/shm") if not any(path.is_relative_to(each) for path in places)
        ]

    def variables(self, proxy: str | None) -> dict[str, str]:
        tmp = self._temporary[0]
        found = child_environment((), {}) | {"HOME": tmp, "TMPDIR": tmp, "USER": "member", "LOGNAME": "member"}
        found |= {"PATH": f"/usr/local/bin:/usr/bin:/bin:{tmp}/.local/bin", "LANG": "C.UTF-8", "UV_LINK_MODE": "copy"}
        if proxy:
            network = dict.fromkeys(_PROXIES, proxy) | {"no_proxy": "localhost,127.0.0.1,::1"}
            found |= network | {name.upper(): value for name, value in network.items()} | {"NODE_USE_ENV_PROXY": "1"}
        return found

    def wrap(self, command: Sequence[str], entering: Sequence[str], is_full: bool) -> list[str]:
        """With `is_full`, it can remove files but write in none."""
        allowance, account = self._member.allowance, account_of(self._member)
        usable, first = sorted(os.sched_getaffinity(0)), _number(self._member)
        cpus = {usable[(first + step) % len(usable)] for step in range(allowance.cpus)}
        outer = [_program("taskset"), "-c", ",".join(map(str, cpus)), _program("nice"), "-n", "10", *entering]
        options = ["--unshare-pid", "--as-pid-1", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"]
        options += ["--hostname", "yuba", "--die-with-parent", "--cap-drop", "ALL"]
        options += [] if entering else ["--unshare-net"]
        self._report = self._holding(b"")
        options += ["--info-fd", self._report, "--seccomp", self._holding(system_calls.filter_program())]
        if account is None:
            options, inner = [*options, "--unshare-user"], []
        else:
            options += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--cap-add", "CAP_KILL"]
            # The pipe is root's, and the account could not open it again as /dev/stdout.
            inner = ["/bin/sh", "-c", 'chmod 622 /proc/self/fd/1; exec "$@"', "sh"]
            inner += [_program("setpriv"), f"--reuid={account}", f"--regid={account}", "--clear-groups"]
            inner += ["--inh-caps=-all", "--no-new-privs"]
        limits = {
            "nproc": allowance.processes,
            "data": allowance.memory_mb * MEGABYTE,
            "fsize": 0 if is_full else allowance.disk_mb * MEGABYTE,
            "nofile": MAX_OPEN_FILES,
            **dict.fromkeys(("core", "nice", "rtprio", "msgqueue"), 0),
        }
        inner += [_program("prlimit"), *(f"--{name}={_at_most(name, value)}" for name, value in limits.items())]
        inner += ["/bin/sh", "-c", 'cd "$1" && shift && exec "$@"', "sh", str(self._workspace.root), *command]
        options += [word for mount in self._mounts(account or os.geteuid()) for word in mount]
        return [*outer, self._backend.program, *options, "--chdir", "/", "--", *reporting(inner)]

    def finisher(self) -> Callable[[], None]:
        """Gives what ends the namespace for certain, even if its first process was made to outlive bubblewrap."""
        report = os.fdopen(os.dup(int(self._report)), "rb")

        def finish() -> None:
            with contextlib.suppress(OSError, ValueError), report:
                told = json.loads(os.pread(report.fileno(), 4096, 0))
                if os.stat(f"/proc/{told['child-pid']}/ns/pid").st_ino == told.get("pid-namespace"):
                    os.kill(told["child-pid"], signal.SIGKILL)

        return finish

    def _mounts(self, account: int) -> Iterator[tuple[str, ...]]:
        workspace = self._workspace
        for path in filter(os.path.exists, _SYSTEM):
            yield ("--symlink", os.readlink(path), path) if os.path.islink(path) else ("--ro-bind", path, path)
        yield from (("--dir", each) for each in ("/etc", "/tmp", "/var"))
        for path in (path for name in _FROM_ETC.split() for path in glob.glob(f"/etc/{name}")):
            yield "--dir", os.path.dirname(path), "--ro-bind-try", path, path
        for name, text in {
            "passwd": f"member:x:{account}:{account}::{self._temporary[0]}:/bin/sh\n",
            "group": f"member:x:{account}:\n",
            "hosts": "127.0.0.1 localhost yuba\n::1 localhost\n",
            "gitconfig": "[user]\nname = Member\nemail = member@localhost\n[safe]\ndirectory = *\n",
        }.items():
            yield "--perms", "0644", "--file", self._holding(text.encode()), f"/etc/{name}"
        yield from (("--proc", "/proc"), ("--dev", "/dev"))
        private = {*workspace.secret, *(Path(each).resolve() for each in _PACKAGE_SETTINGS)}
        hidden = [each for each in private if any(map(each.is_relative_to, _SYSTEM)) and os.path.exists(each)]
        hidden = [each for each in hidden if set(hidden).isdisjoint(each.parents)]
        yield from (
            ("--tmpfs", str(each)) if each.is_dir() else ("--ro-bind", "/dev/null", str(each)) for each in hidden
        )
        yield from (("--bind", str(self._member.folder / "tmp"), each) for each in self._temporary)
        for root in set(workspace.roots):
            if set(workspace.roots).isdisjoint(root.parents):
                yield from (("--dir", str(each)) for each in reversed(root.parents[:-1]))
                with contextlib.suppress(FileNotFoundError):
                    opened = self._passing(files.open_real(root, os.O_PATH | os.O_DIRECTORY))
                    yield "--ro-bind-fd" if root in workspace.read_only else "--bind-fd", opened, str(root)
        yield from (("--remount-ro", str(each)) for each in (*filter(Path.is_dir, hidden), "/dev", "/"))

    def _holding(self, data: bytes) -> str:
        os.pwrite(descriptor := os.memfd_create("yuba"), data, 0)
        return self._passing(descriptor)

    def _passing(self, descriptor: int) -> str:
        self._held.callback(os.close, descriptor)
        self.passed.append(descriptor)
        return str(descriptor)


def _program(name: str) -> str:
    return program(name) or name


def _at_most(name: str, wanted: int) -> int:
    own = resource.getrlimit(getattr(resource, f"RLIMIT_{name.upper()}"))[1]
    return wanted if own == resource.RLIM_INFINITY else min(wanted, own)
