"""Repair the program of a test, compare the result, and add it to the GPU stage."""

import argparse
import codecs
import difflib
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from export import export, stage_name

SOURCES = {".cu", ".cuh", ".h", ".cpp"}


def lint(args, flags):
    tool = shlex.split(os.environ["TEST_CLANG_TIDY" if args.clang_tidy else "TEST_LINTER"])
    sources = sorted(source.name for source in args.folder.glob("*.cu"))
    command = [*tool, *flags, *sources, "--", "-std=c++17", *(f"-I{folder}" for folder in args.include)]
    print("$", shlex.join(command), flush=True)
    done = subprocess.run(command, cwd=args.folder, stdout=subprocess.PIPE, text=True, check=False)
    print(done.stdout, flush=True)
    return done


def snapshot(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix in SOURCES}


def update(test, name, contents):
    part = re.compile(rb"(^//--- fixed/%s\n).*?(?=^//--- |\Z)" % re.escape(name).encode(), re.M | re.S)
    plain = contents.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
    test.write_bytes(part.sub(lambda match: match[1] + plain, test.read_bytes()))


def compare(args, before, twins):
    """Each file must equal its twin in fixed/, or be unchanged if it has none."""
    for name, expected in (before | twins).items():
        actual = (args.folder / name).read_bytes()
        if actual == expected:
            continue
        if "THRUST_TIDY_UPDATE" in os.environ and name in twins:
            update(args.test, name, actual)
            continue
        sides = (text.decode().splitlines(keepends=True) for text in (expected, actual))
        sys.exit("".join(difflib.unified_diff(*sides, f"fixed/{name}", name)))


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("test", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--clang-tidy", action="store_true", help="use stock clang-tidy with the plugin")
    parser.add_argument("--windows", action="store_true", help="give the sources CRLF and a byte order mark")
    parser.add_argument("--compare-only", action="store_true", help="no second run, nvcc or GPU")
    parser.add_argument("-I", dest="include", type=Path, action="append", default=[])
    args, flags = parser.parse_known_args()

    shutil.rmtree(args.folder, ignore_errors=True)
    subprocess.run(["split-file", args.test, args.folder], check=True)
    for path in args.folder.rglob("*"):
        if args.windows and path.suffix in SOURCES:
            path.write_bytes(codecs.BOM_UTF8 + path.read_bytes().replace(b"\n", b"\r\n"))

    before, twins = snapshot(args.folder), snapshot(args.folder / "fixed")
    # The linter would take the twins for a part of the project.
    shutil.rmtree(args.folder / "fixed")
    lint(args, ["--fix", *flags])
    compare(args, before, twins)
    if args.compare_only:
        return
    repaired = snapshot(args.folder)
    second = lint(args, ["--fix", *flags])
    if second.returncode or "warning:" in second.stdout or snapshot(args.folder) != repaired:
        sys.exit("a second run still finds or changes something")
    export(stage_name(args.test) + ("-clang-tidy" if args.clang_tidy else ""), args.folder, args.include)


if __name__ == "__main__":
    main()
