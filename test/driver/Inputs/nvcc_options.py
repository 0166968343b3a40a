"""Print an options file with each option of `nvcc --help`, read from stdin, in each spelling."""

import re
import sys

VALUES = {"std": "c++17", "x": "cu", "pre-include": "stddef.h", "options-file": "empty.rsp"}

options = re.findall(r"^--([\w-]+)\s*([<{[]|[\w-]+,)?.*\(-([\w-]+)\)", sys.stdin.read(), re.M)
assert len(options) > 100
for long, takes_value, short in options:
    value = "NAME" if long.endswith("-macro") else VALUES.get(long, "900")
    for name in (f"--{long}", f"-{short}"):
        print(f"{name} {value} {name}={value}" if takes_value else name)
