"""Compile a program with nvcc and add it to the GPU stage."""

import argparse
import os
import shlex
import shutil
import subprocess
from pathlib import Path

RUN_LINES = """\
REQUIRES: gpu, compute-sanitizer
RUN: cd %S && %nvcc {arguments} -o %t
RUN: %t > %t.txt
RUN: diff -u %S/output.txt %t.txt
RUN: compute-sanitizer --error-exitcode=1 %t
"""


def export(name, folder, include):
    """Export the program in `folder`, whose output.txt holds what it must print."""
    target = Path(os.environ["TEST_GPU_STAGE"], name)
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(folder, target, ignore=shutil.ignore_patterns(".*"))
    for headers in include:
        shutil.copytree(headers, target, ignore=shutil.ignore_patterns("*.cpp"), dirs_exist_ok=True)
    flags = ["-I."] if include else []
    sources = sorted(source.name for source in target.glob("*.cu"))
    for source in sources:
        command = [*shlex.split(os.environ["TEST_NVCC"]), *flags, "-c", source, "-o", os.devnull]
        subprocess.run(command, cwd=target, check=True)
    (target / "run.test").write_text(RUN_LINES.format(arguments=shlex.join([*flags, *sources])))


def stage_name(test):
    return "-".join(test.resolve().relative_to(os.environ["TEST_ROOT"]).with_suffix("").parts)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test", type=Path)
    parser.add_argument("folder", type=Path, help="holds the sources and output.txt")
    parser.add_argument("-I", dest="include", type=Path, action="append", default=[])
    args = parser.parse_args()
    export(stage_name(args.test), args.folder, args.include)
