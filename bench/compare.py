#!/usr/bin/env python3
"""Times stock clang-tidy and thrust-tidy on the same files, one job each, and prints the ratios."""

from __future__ import annotations

import argparse
import itertools
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from measure import LINTER, Cost, Run, lint, median, print_heading, print_row, run, total

CHEAP_CHECK = "misc-unused-alias-decls"
# What goes before and after a file to give it a bug with a safe fix. The second fix makes Thrust instantiate an
# algorithm for the GPU.
BUGS = {
    "a byte count": (
        "",
        "void benchmarkUpload(const float *h) { float *own; cudaMalloc(&own, 8 * sizeof(float));\n"
        "  cudaMemcpy(own, h, 8, cudaMemcpyHostToDevice); cudaFree(own); }\n",
    ),
    "a Thrust call": (
        "#include <thrust/execution_policy.h>\n#include <thrust/fill.h>\n",
        "void benchmarkFill() { short *own; cudaMalloc(&own, 8 * sizeof(short));\n"
        "  thrust::fill(own, own + 8, short(1)); cudaFree(own); }\n",
    ),
}


class Tools:
    """The linter, and the clang-tidy, plugin and toolkit that it names."""

    def __init__(self, linter: Path, file: Path, flags: list[str], scratch: Path) -> None:
        report = run(linter, "--doctor", "--no-cache", file, "--", *flags)
        if report.status != 0:
            raise SystemExit(report.output)
        found = dict(re.findall(r"^(\S.*?)  +(.*?)(?: \(.*)?$", report.output, re.MULTILINE))
        toolkit = Path(found["CUDA toolkit"])
        self.linter = linter
        self.clang_tidy = found["clang-tidy"]
        self.plugin = found["Plugin"]
        self.flags = ["-std=c++17", *flags]
        self.cuda_flags = [f"--cuda-path={toolkit}", "--cuda-host-only", f"-isystem{toolkit}/include/cccl", "-w"]
        self.caches = (scratch / f"cache{number}" for number in itertools.count())

    def stock(self, file: Path, *, plugin: bool = False) -> Run:
        checks = f"--checks=-*,{CHEAP_CHECK}"
        options = [f"--load={self.plugin}", f"{checks},cuda-*,thrust-*"] if plugin else [checks]
        return run(self.clang_tidy, "--config={}", *options, file, "--", *self.cuda_flags, *self.flags)

    def stock_cost(self, file: Path) -> Cost:
        done = self.stock(file)
        if done.status != 0:
            raise SystemExit(f"clang-tidy cannot compile {file.name}:\n{done.output[:2000]}")
        return done.cost

    def ours(self, cache: Path, *files: Path) -> Cost:
        return lint(self.linter, cache, *files, "--", *self.flags).cost

    def diff(self, cache: Path, file: Path) -> Cost:
        done = lint(self.linter, cache, "--diff", file, "--", *self.flags)
        if not re.search(r"^\+.*\bown\b", done.output, re.MULTILINE):
            raise SystemExit(f"the linter did not repair the benchmark's bug:\n{done.output[-2000:]}")
        return done.cost


def print_comparison(work: str, stock: Cost, ours: Cost) -> None:
    print_row(
        work,
        f"{stock.cpu:.2f} s",
        f"{ours.cpu:.2f} s",
        f"{stock.cpu / ours.cpu:.2f}x",
        f"{stock.wall / ours.wall:.2f}x",
        f"{stock.megabytes:.0f} MB",
        f"{ours.megabytes:.0f} MB",
    )


def compare_one(tools: Tools, file: Path, repeats: int) -> None:
    """The tools take turns, so that a change in the machine's load meets them all."""
    stock, cold, edited, plugin = [], [], [], []
    for _ in range(repeats):
        stock.append(tools.stock_cost(file))
        plugin.append(tools.stock(file, plugin=True).cost)
        cache = next(tools.caches)
        cold.append(tools.ours(cache, file))
        edit(file)
        edited.append(tools.ours(cache, file))
    print_comparison("one file, empty cache", median(stock), median(cold))
    print_comparison("one file after an edit", median(stock), median(edited))
    print_comparison("one file, clang-tidy with the plugin", median(stock), median(plugin))


def edit(file: Path) -> None:
    with file.open("a") as text:
        text.write(f"\nint addedByBenchmark{text.tell()}() {{ return 1; }}\n")


def compare_diff(tools: Tools, file: Path, repeats: int) -> None:
    """An earlier --diff has left its headers in the cache, but no result that still holds."""
    original = file.read_bytes()
    cache = next(tools.caches)
    for name, (before, after) in BUGS.items():
        file.write_bytes(before.encode() + original + b"\n" + after.encode())
        first = tools.diff(cache, file)
        stock, ours = [], []
        for _ in range(repeats):
            edit(file)
            stock.append(tools.stock_cost(file))
            ours.append(tools.diff(cache, file))
        if not before:
            print_comparison(f"--diff of {name}, empty cache", median(stock), first)
        print_comparison(f"--diff of {name} after an edit", median(stock), median(ours))


def compare_all(tools: Tools, files: list[Path], repeats: int, every: int) -> None:
    runs = {file: tools.stock(file) for file in files[::every]}
    compiled = [file for file in files if file not in runs or runs[file].status == 0]
    timed = [done.cost for done in runs.values() if done.status == 0]
    stock = total(timed, len(compiled) / len(timed))
    cache = next(tools.caches)
    print_comparison(f"{len(compiled)} files, empty cache", stock, tools.ours(cache, *compiled))
    unchanged = median(tools.ours(cache, *compiled) for _ in range(repeats))
    print_comparison(f"{len(compiled)} files, nothing changed", stock, unchanged)
    if len(compiled) < len(files):
        print(f"\nLeft out, because clang-tidy cannot compile them: {len(files) - len(compiled)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, usage="%(prog)s [options] FILE... [-- CLANG_FLAGS]")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="the first is also timed alone")
    parser.add_argument("--linter", type=Path, default=LINTER)
    parser.add_argument("--repeats", type=int, default=5, help="short runs count by their median (default: 5)")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="estimate clang-tidy from every Nth file")
    dashes = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    given = parser.parse_args(sys.argv[1:dashes])
    if min(given.repeats, given.every) < 1 or not os.access(given.linter, os.X_OK):
        parser.error("it needs a built linter and positive numbers")
    files = list(dict.fromkeys(given.files))
    with tempfile.TemporaryDirectory() as folder:
        tools = Tools(given.linter, files[0], sys.argv[dashes + 1 :], Path(folder))
        print_heading("Work", "Stock CPU", "Our CPU", "Speed by CPU", "By clock", "Stock memory", "Our memory")
        copy = Path(shutil.copyfile(files[0], Path(folder, files[0].name)))
        tools.flags.append(f"-I{files[0].resolve().parent}")
        compare_one(tools, copy, given.repeats)
        compare_diff(tools, copy, given.repeats)
        tools.flags.pop()
        if len(files) > 1:
            compare_all(tools, files, given.repeats, given.every)


if __name__ == "__main__":
    main()
