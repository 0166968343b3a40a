"""Prints a compilation database with one entry for each command, whose last word is its file."""

import json
import sys
from pathlib import Path

entries = [{"directory": str(Path.cwd()), "file": line.split()[-1], "command": line} for line in sys.argv[1:]]
print(json.dumps(entries))
