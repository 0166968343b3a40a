"""Lint the Example and Use instead blocks of the checks' pages."""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

HEADINGS = ["What it does", "Why it is bad", "Example", "Use instead", "Fix safety", "Options", "Known limits"]
LINTER = shlex.split(os.environ["TEST_LINTER"])


def extract(page, heading, folder):
    section = page.read_text().partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    blocks = re.findall(r"^```cuda\n(.*?)^```$", section, re.M | re.S)
    if len(blocks) != 1:
        sys.exit(f"{page}: '{heading}' must hold one cuda block")
    source = folder / f"{page.stem}.{'bad' if heading == 'Example' else 'good'}.cu"
    source.write_text(blocks[0])
    return source.name


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("-I", dest="include", required=True)
    args = parser.parse_args()
    shutil.rmtree(args.folder, ignore_errors=True)
    args.folder.mkdir(parents=True)

    listing = subprocess.run([*LINTER, "--list-checks"], capture_output=True, text=True, check=True).stdout
    checks = set(re.findall(r"^\W*((?:cuda|thrust)-[a-z-]+)", listing, re.M))
    pages = sorted(args.pages.glob("*.md"))
    faults = [f"{name}: needs both a check and a page" for name in checks ^ {page.stem for page in pages}]
    faults += [f"{p}: other headings" for p in pages if re.findall(r"^## (.*)", p.read_text(), re.M) != HEADINGS]

    sources = [extract(page, heading, args.folder) for page in pages for heading in ("Example", "Use instead")]
    command = [*LINTER, "--checks=" + ",".join(checks), *sources, "--", "-std=c++17", f"-I{args.include}"]
    done = subprocess.run(command, cwd=args.folder, stdout=subprocess.PIPE, text=True, check=False)
    print(done.stdout)
    found = set(re.findall(r"([a-z-]+)\.(bad|good)\.cu:\d+:\d+: warning: .*\[([a-z-]+)\]$", done.stdout, re.M))
    faults += [f"{p}: Example draws no warning" for p in pages if (p.stem, "bad", p.stem) not in found]
    faults += [f"{name}: Use instead draws {check}" for name, kind, check in found if kind == "good"]
    if done.returncode != 1:
        faults.append(f"the linter's status is {done.returncode}")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
