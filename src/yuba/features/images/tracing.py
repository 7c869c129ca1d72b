"""Traces the file `picture` to `picture.svg`. It is a program, since tracing holds the interpreter for seconds."""

import resource
from pathlib import Path

import vtracer  # type: ignore[import-untyped]

MOST_MEMORY = 2 * 1024**3

if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    traced = vtracer.convert_raw_image_to_svg(Path("picture").read_bytes(), path_precision=2)
    Path("picture.svg").write_text(traced, "utf-8")
