"""Lints files whose names and text look like commands, and reads every format back."""

import json
import os
import subprocess
import sys
import unicodedata
from pathlib import Path
from urllib.parse import unquote_to_bytes

ODD = "\x1b[2J \x9b2J \x7f \u202e \u2028 ##[error]x ##vso[task.complete] %0A::error::y".encode() + b"\xff"
NAMES = [b"::error::a.cu", b" ::error::b.cu", b"c\n::error::d.cu", b"e,line=9\t%0A.cu", ODD + b".cu"]
BUG = b"void f(float *p, int n) { cudaMalloc(&p, n * sizeof(float)); cudaMemset(p, 0, n); cudaFree(p); }"
for name in NAMES:
    Path(os.fsdecode(name)).write_bytes(BUG + b" // " + ODD + b"\n// NOLINT(cuda-" + ODD + b")\n")
Path("::error::broken.cu").write_bytes(b"#error " + ODD + b"\n")


def lint(*arguments, status=1):
    done = subprocess.run([sys.argv[1], "--allow-partial", *arguments], capture_output=True, check=False)
    assert done.returncode == status, done
    out, err = done.stdout.decode(), done.stderr.decode()
    assert not [c for c in out + err if c != "\n" and unicodedata.category(c) in ("Cc", "Cf", "Zl")], done
    assert "##[" not in out + err and "##vso[" not in out + err, done
    assert not commands(err), err
    return out


def commands(text):
    return [line for line in text.splitlines() if line.lstrip().startswith("::")]


text = lint()
assert text.count("[cuda-byte-count]") == len(NAMES) and not commands(text), text

pretty = lint("--format=pretty")
assert pretty.count("warning[cuda-byte-count]") == len(NAMES) and not commands(pretty), pretty

Path("markup.cu").write_bytes(BUG + b" // </script><!--\n")
data = lint("--format=html").partition('<script id="data" type="application/json">')[2].partition("<")[0]
assert len(json.loads(data)["findings"]) == 2 * len(NAMES) + 1 and "</script><!--" in str(json.loads(data)), data
Path("markup.cu").unlink()

github = lint("--format=github")
assert commands(github) == github.splitlines() and len(commands(github)) == 2 * len(NAMES) + 1, github
for line in commands(github):
    properties = line.split("::")[1].split(" ", 1)[1].split(",")
    assert [each.split("=")[0] for each in properties] == ["file", "line", "col", "title"], line
assert "file=e%2Cline=9 %250A.cu," in github, github

decoded = {name.decode(errors="replace") for name in NAMES}
assert {each["file"] for each in json.loads(lint("--format=json"))["findings"]} == decoded
assert {each["location"]["path"] for each in json.loads(lint("--format=gitlab"))} > decoded
results = json.loads(lint("--format=sarif"))["runs"][0]["results"]
uris = {each["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for each in results}
assert {unquote_to_bytes(uri) for uri in uris} == set(NAMES)

lint("--write-baseline=base", status=0)
assert Path("base").read_text().count("\n") == 2 * len(NAMES) + 1
report = json.loads(lint("--baseline=base", "--format=json", status=0))
assert (report["baselined"], report["staleEntries"]) == (2 * len(NAMES), []), report
for name in NAMES:
    Path(os.fsdecode(name)).write_text("int fixed;\n")
assert len(commands(lint("--baseline=base", "--format=github", status=0))) == 2 * len(NAMES) + 1
