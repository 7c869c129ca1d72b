"""Makes folders of files, and reads them back whole."""

import os
import stat
import subprocess


def plant(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)


def tree(root):
    """Every path with its kind, mode and content."""
    found = {}
    for folder, folders, files in os.walk(root):
        for path in (root / folder / name for name in (*folders, *files)):
            mode = path.lstat().st_mode
            content = os.readlink(path) if stat.S_ISLNK(mode) else path.read_bytes() if stat.S_ISREG(mode) else None  # noqa: PTH115
            found[str(path.relative_to(root))] = (mode, content)
    return found


def git(root, *arguments):
    command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *arguments]
    return subprocess.run(command, cwd=root, check=True, capture_output=True, text=True).stdout


def repository(root, files):
    plant(root, files)
    git(root, "init", "-qb", "main")
    git(root, "add", "-A")
    git(root, "commit", "-qm", "First")
