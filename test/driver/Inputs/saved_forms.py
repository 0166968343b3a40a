"""Repair one program as different editors save it: the findings agree, and only the fix changes bytes."""

import codecs
import re
import subprocess
import sys
from pathlib import Path

SOURCE = b"""#include <thrust/device_vector.h>
// COMMENT
__global__ void twice(thrust::device_vector<int> &v) { v[0] *= 2; } // COMMENT
int main() {
  thrust::device_vector<int> v(1);
  twice << <1, 1>> > (v);
}
"""
FORMS = {
    "plain": lambda text: text,
    "windows": lambda text: codecs.BOM_UTF8 + text.replace(b"\n", b"\r\n"),
    "latin 1 é": lambda text: text.replace(b"COMMENT", "größe".encode("latin-1")),
    "gbk 100%": lambda text: text.replace(b"COMMENT", "核函数".encode("gbk")),
}

for name, form in FORMS.items():
    Path(name).mkdir()
    Path(name, f"{name}.cu").write_bytes(form(SOURCE))
report = subprocess.run([sys.argv[1], "--fix", "--", *sys.argv[2:]], stdout=subprocess.PIPE, check=True).stdout.decode()
repaired = Path("plain/plain.cu").read_bytes()
assert b"KernelArray" in repaired and b"twice << <1, 1>> > (v);" in repaired, repaired
assert "twice << <1, 1>> > (v);" in report, report
findings = {name: re.findall(rf"^{name}/{name}\.cu(:.*)", report, re.M) for name in FORMS}
for name, form in FORMS.items():
    assert findings[name] and findings[name] == findings["plain"], report
    assert Path(name, f"{name}.cu").read_bytes() == form(repaired), name
