"""Gives each sample a kernel that names the side, so that only the device's is parsed. No finding may change."""

import json
import os
import re
import shlex
import subprocess
from pathlib import Path

from samples import EXHAUSTIVE, samples

QUICK = ("raw-device-pointer-messages.cu", "host-data-in-functor-messages.cu", "values-cuda-byte-count.cu")
KERNEL = b"\n__global__ void namesTheSide() {\n#ifdef %s\n#endif\n}\n"
LINTER = [*shlex.split(os.environ["TEST_LINTER"]), "--format=json", "--verbose", "--checks=*", "--no-cross-file"]
# What a sample has under a test of the architecture is known only to the device's parse.
texts = {name: text for name, text in samples().items() if (EXHAUSTIVE or name in QUICK) and b"ARCH" not in text}


def lint(macro):
    for name, text in texts.items():
        Path(name).write_bytes(text + KERNEL % macro)
    done = subprocess.run([*LINTER, *texts, "--"], capture_output=True, text=True)
    return json.loads(done.stdout), set(re.findall(r"(\S+): parsed with [^,\n]*$", done.stderr, re.M))


host, _ = lint(b"NO_SIDE_NAMED")
device, on_host = lint(b"__CUDA_ARCH__")
assert host["findings"] and len(on_host) < len(texts), on_host
assert device["findings"] == host["findings"]
assert device["notFullyAnalysed"] == host["notFullyAnalysed"]
