"""A script that runs one command under sandlock, and answers for its system calls until it ends."""

import contextlib
import ctypes
import json
import os
import struct
import sys

_SET_SUBREAPER, _DROP_BOUND, _CAPABILITIES_V3 = 36, 24, 0x20080522


def main() -> int:
    import sandlock  # type: ignore[import-untyped]

    libc = ctypes.CDLL(None)
    # Orphans stay its descendants, which is how Yuba's server knows them.
    libc.prctl(_SET_SUBREAPER, 1, 0, 0, 0)
    # Sandlock leaves root its capabilities, and some of them reach past Landlock.
    for capability in range(64):
        libc.prctl(_DROP_BOUND, capability, 0, 0, 0)
    if libc.capset(ctypes.create_string_buffer(struct.pack("Ii", _CAPABILITIES_V3, 0)), bytes(24)):
        sys.exit("sandlock: cannot give up capabilities")
    try:
        status = int(sandlock.Sandbox(**json.loads(sys.argv[1])).run_interactive(sys.argv[2:]))
    except (sandlock.SandlockError, RuntimeError, ValueError) as error:
        sys.exit(f"sandlock: {error}")
    with contextlib.suppress(ChildProcessError):
        # Orphans that ended by themselves are passed over. Sandlock has just killed the others, or they still run.
        while (orphan := os.waitpid(-1, os.WNOHANG))[0] and not os.WIFSIGNALED(orphan[1]):
            pass
        print("leftovers", file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main())
