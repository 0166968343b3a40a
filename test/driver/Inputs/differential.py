"""Lints the fixtures in shuffled groups, cold and warm, and compares each with a run of its own with no cache."""

import json
import os
import random
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from samples import EXHAUSTIVE, samples

LINTER = [*shlex.split(os.environ["TEST_LINTER"]), "--format=json", "--no-cross-file", "--verbose"]
FLAGS = ["--", "-isystem", "library"]
UPLOAD = Path("library/use.h").read_text().split("\\\n")[1]
QUICK = ("values-cuda-byte-count.cu", "values-cuda-truncated-grid.cu")


def lint(files, *options):
    """Each file's findings and its reason not to be analysed."""
    done = subprocess.run([*LINTER, *options, *files, *FLAGS], capture_output=True, text=True)
    report = json.loads(done.stdout)
    routes.update(re.findall(r"parsed with (.*) header", done.stderr))
    return {
        file: [[each for each in report[part] if each["file"] == file] for part in ("findings", "notFullyAnalysed")]
        for file in files
    }


def write_fixtures():
    # A header this large makes the linter precompile a source's own includes.
    Path("library/large.hpp").write_text(f"#pragma once\n// {'x' * 2**20}\n")
    texts = {name: text for name, text in samples().items() if EXHAUSTIVE or name in QUICK}
    for trap in sorted(Path("traps").glob("*.cu")):
        text = re.sub(r"UPLOAD\((.*)\)\n", lambda use: f"typedef {use[1]} Pixel;\n{UPLOAD}", trap.read_text())
        texts[f"small-{trap.name}"] = text.encode()
        texts[f"large-{trap.name}"] = f"#include <large.hpp>\n{text}".encode()
    for name, text in texts.items():
        Path(name).write_bytes(text)
    return sorted(texts)


routes = set()
files = write_fixtures()
with ThreadPoolExecutor(os.cpu_count()) as pool:
    alone = dict(zip(files, pool.map(lambda file: lint([file], "--no-cache")[file], files)))
assert sum(bool(findings) for findings, _ in alone.values()) > len(files) // 3, alone
assert any(result == [[], []] for result in alone.values()) and any(failure for _, failure in alone.values())

for seed in range(3 if EXHAUSTIVE else 1):
    chance = random.Random(seed)
    # The second round finds the results, and the third only the headers.
    for state in ("cold", "warm", "edited"):
        chance.shuffle(files)
        if state == "edited":
            for file in files:
                Path(file).write_bytes(Path(file).read_bytes() + b"\n")
        cuts = [0, *sorted(chance.sample(range(1, len(files)), 2)), len(files)]
        for begin, end in zip(cuts, cuts[1:]):
            for file, result in lint(files[begin:end], f"--cache-dir=cache{seed}").items():
                assert result == alone[file], (seed, state, file, result, alone[file])
assert routes == {"the shared", "a preamble on the shared", "its own", "no"}, routes
