#!/usr/bin/env python3
"""Say what one tool reports on each faulty program of a folder. docs/comparison.md has the results.

A static tool counts if it reports on a line that is marked "BUG", or has a note there. nvcc counts for any error or
warning, and compute-sanitizer for any report, or if the program crashes or hangs under it.
"""

import argparse
import os
import re
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FLAGS = ["-std=c++17", "--extended-lambda"]
# cert-err33-c reports the unchecked fprintf in a macro that many of the marked lines use.
OTHER_CHECKS = "-*,bugprone-*,cert-*,clang-analyzer-*,-bugprone-easily-swappable-parameters,-cert-err33-c"
SANITIZERS = [["memcheck", "--leak-check=full"], ["racecheck"], ["initcheck"], ["synccheck"]]
SECONDS_ON_GPU = 60


def output_of(command: list[str]) -> str:
    # With lazy loading, the first launch of a kernel waits for all streams.
    env = {**os.environ, "CUDA_MODULE_LOADING": "EAGER"}
    return subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=env, text=True, errors="replace", check=False
    ).stdout


def on_marked_line(source: Path, command: list[str]) -> str:
    marked = [number for number, line in enumerate(source.read_text().splitlines(), 1) if "// BUG" in line]
    reports = re.split(r"^(?=\S+: (?:warning|error): )", output_of([*command, str(source), "--", *FLAGS]), flags=re.M)
    hits = [text for text in reports if any(f"{source.name}:{number}:" in text for number in marked)]
    return "; ".join(sorted({name for text in hits for name in re.findall(r"\[([\w.,-]+)\]$", text, re.M)[:1]}))


def build(source: Path, program: Path) -> str:
    flags = [*FLAGS, "-arch=native", "-lineinfo", "-Xcompiler=-Wall,-Wextra"]
    said = re.search(r"(error|warning)( #\S+)?: .*", output_of(["nvcc", *flags, str(source), "-o", str(program)]))
    return said[0] if said else ""


def sanitize(program: Path, tool: list[str]) -> str:
    said = output_of(["timeout", "-k1", str(SECONDS_ON_GPU), "compute-sanitizer", "--tool", *tool, str(program)])
    first = re.search(r"^=+ (?!COMPUTE-SANITIZER|\w+ SUMMARY|Target application)(\S.*)", said, re.M)
    if first:
        return f"{tool[0]}: {first[1]}"
    return "" if "SUMMARY" in said else f"{tool[0]}: no end after {SECONDS_ON_GPU} s"


def on_gpu(source: Path) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "program")
        compiled = build(source, program)
        reports = (sanitize(program, tool) for tool in SANITIZERS if program.exists())
        return {"nvcc": compiled, "compute-sanitizer": next(filter(None, reports), "")}


def judge(tool: str, source: Path) -> dict[str, str]:
    if tool == "gpu":
        return on_gpu(source)
    # thrust-clang-tidy gives clang-tidy its flags; the list turns the plugin's checks off.
    command = ["thrust-clang-tidy", f"--checks={OTHER_CHECKS}"] if tool == "clang-tidy" else ["thrust-tidy"]
    return {tool: on_marked_line(source, command)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", choices=["gpu", "clang-tidy", "thrust-tidy"], help="gpu: nvcc and compute-sanitizer")
    parser.add_argument("folder", type=Path)
    parser.add_argument("-j", type=int, default=1, help="programs at once; many make a GPU too slow to finish")
    args = parser.parse_args()
    sources = sorted(args.folder.glob("*/*.cu"))
    found: Counter[tuple[str, str]] = Counter()
    with ThreadPoolExecutor(args.j) as pool:
        for source, verdicts in zip(sources, pool.map(lambda source: judge(args.tool, source), sources)):
            for tool, said in verdicts.items():
                print(tool, source.relative_to(args.folder), said or "-", sep="\t", flush=True)
                found[tool, source.parent.name] += bool(said)
    for (tool, group), count in sorted(found.items()):
        print(f"{tool}: {group}: {count} of {sum(source.parent.name == group for source in sources)}")


if __name__ == "__main__":
    main()
