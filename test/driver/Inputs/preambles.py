"""Moves the start of each source of differential.py into a large header, and lints it with and without a cache."""

import json
import os
import random
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

LINTER = [*shlex.split(os.environ["TEST_LINTER"]), "--format=json", "--verbose"]


def split(source):
    """The cut is at the end, or between two top-level lines."""
    lines = source.read_bytes().splitlines(keepends=True)
    cuts = []
    depth = 0
    for number, line in enumerate(lines):
        depth += line.count(b"{") - line.count(b"}") + line.startswith(b"#if") - line.startswith(b"#endif")
        if depth == 0 and re.search(rb"^#.*[^\\]\n|[;}]\n", line):
            cuts.append(number + 1)
    cut = random.Random(source.name).choice([*cuts, len(lines)])
    header = Path("split", f"{source.stem}.cuh")
    header.write_bytes(b"".join(lines[:cut]) + b"\n// " + b"x" * 2**17 + b"\n")
    Path("split", source.name).write_bytes(f'#include "{header.name}"\n'.encode() + b"".join(lines[cut:]))
    return Path("split", source.name)


def lint(file, cache):
    done = subprocess.run([*LINTER, cache, file, "--", "-isystem", "library"], capture_output=True, text=True)
    return json.loads(done.stdout), "parsed with a preamble" in done.stderr


def compare(file):
    alone, _ = lint(file, "--no-cache")
    cached, has_preamble = lint(file, "--cache-dir=cache0")
    assert cached == alone, (file, cached, alone)
    return has_preamble


Path("split").mkdir()
sources = [split(each) for each in sorted(Path().glob("*.cu")) if not each.name.startswith("large-")]
with ThreadPoolExecutor(os.cpu_count()) as pool:
    used = list(pool.map(compare, sources))
assert sum(used) > len(used) // 2, used
