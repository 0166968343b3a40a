"""Applies the fixes of a SARIF report, as a viewer would."""

import json
import sys
from collections import defaultdict
from pathlib import Path
from urllib.parse import unquote

edits = defaultdict(set)
for result in json.loads(Path(sys.argv[1]).read_text())["runs"][0]["results"]:
    for change in result["fixes"][0]["artifactChanges"]:
        for each in change["replacements"]:
            region = each["deletedRegion"]
            ends = [(region[f"{end}Line"], region[f"{end}Column"]) for end in ("start", "end")]
            edits[Path(unquote(change["artifactLocation"]["uri"]))].add((*ends, each["insertedContent"]["text"]))

for path, replacements in edits.items():
    text = path.read_text() if path.exists() else ""
    lines = text.splitlines(keepends=True)
    for *ends, inserted in sorted(replacements, reverse=True):
        start, end = (len("".join(lines[: line - 1])) + column - 1 for line, column in ends)
        text = text[:start] + inserted + text[end:]
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
