"""Compares the findings of thrust-clangd with the linter's: compare.py BIN_FOLDER FILE...

The editor must report what the linter reports in each file, and no compile error if the linter has no finding.
"""

import re
import subprocess
import sys
from pathlib import Path

from lsp import Editor, errors, findings, line_of

programs = Path(sys.argv[1]).resolve()
total = differing = 0
with Editor(programs / "thrust-clangd", Path.cwd()) as editor:
    for file in (Path(name).resolve() for name in sys.argv[2:]):
        run = subprocess.run([programs / "thrust-tidy", file], capture_output=True, text=True, errors="replace")
        expected = {
            (int(line), check)
            for path, line, check in re.findall(r"^(.+?):(\d+):\d+: warning: .* \[([a-z-]+)\]$", run.stdout, re.M)
            if Path(path).resolve() == file
        }
        shown = editor.open(file)
        editor.close(file)
        # The editor also shows a header's finding, at the line that leads to it.
        actual = {
            (line_of(each), each["code"]) for each in findings(shown) if not re.match(r"In \S+:\d+: ", each["message"])
        }
        false_errors = errors(shown) if run.returncode == 0 else []
        total += len(expected)
        if actual != expected or false_errors:
            differing += 1
            print(f"{file}: missing {sorted(expected - actual)}, extra {sorted(actual - expected)}, {false_errors}")
print(f"{len(sys.argv) - 2} files with {total} findings, {differing} files differ")
sys.exit(differing != 0)
