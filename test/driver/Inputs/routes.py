"""Every route to a result gives the same findings and fixes."""

import json
import os
import re
import shlex
import subprocess
from pathlib import Path

from samples import EXHAUSTIVE, samples

QUICK = ("raw-device-pointer-messages.cu", "host-data-in-functor-messages.cu", "values-thrust-device-reference.cu")
files = list(samples()) if EXHAUSTIVE else QUICK
for name in files:
    Path(name).write_bytes(samples()[name])


def lint(route, cache):
    command = [*shlex.split(os.environ["TEST_LINTER"]), "--format=json", "--verbose", cache, *files, "--"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and route in done.stderr, done.stderr
    return json.loads(done.stdout)


cold = lint("parsed with the shared header", "--cache-dir=cache")
assert any("fix" in found for found in cold["findings"]), cold
assert lint("found in the cache", "--cache-dir=cache") == cold
assert lint("parsed with no header", "--no-cache") == cold

fast = {(found["file"], str(found["line"]), found["check"]) for found in cold["findings"]}
for name in files:
    command = [*shlex.split(os.environ["TEST_CLANG_TIDY"]), name, "--", "-std=c++17"]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    full = set(re.findall(r"([^/\n]+):(\d+):\d+: warning: .*\[((?:cuda|thrust)-[\w-]+)\]$", report, re.M))
    assert full or "perf" in name, report
    assert full <= fast, full - fast
