"""Print the line coverage of each folder below the given one, from the JSON of `llvm-cov export`."""

import json
import sys
from collections import Counter
from pathlib import Path

root = Path(sys.argv[1]).resolve()
lines: Counter[str] = Counter()
covered: Counter[str] = Counter()
for source in json.load(sys.stdin)["data"][0]["files"]:
    for row in (str(Path(source["filename"]).resolve().parent.relative_to(root)), "total"):
        lines[row] += source["summary"]["lines"]["count"]
        covered[row] += source["summary"]["lines"]["covered"]

print(f"{'folder':<28}{'lines':>7}{'missed':>8}{'covered':>9}")
for row in sorted(+lines, key=lambda row: (row == "total", row)):
    print(f"{row:<28}{lines[row]:>7}{lines[row] - covered[row]:>8}{covered[row] / lines[row]:>9.1%}")
