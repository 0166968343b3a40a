"""Compare Libraries.def and Driver.def with the installed headers, and print what does not fit."""

import re
import subprocess
import sys
from fnmatch import fnmatchcase
from pathlib import Path

model, toolkit = Path(sys.argv[1]), Path(sys.argv[2])
include = next(header.parent for header in toolkit.glob("**/include/cublas_v2.h"))
HEADERS = "cublas_v2 cublasLt cufftXt curand cusparse cusolverDn cusolverSp cusolverSp_LOWLEVEL_PREVIEW nccl cuda"
LIBRARIES = "cublas", "cufft", "curand", "cusparse", "cusolver", "nccl"
# These log, or have no data.
NO_ROW = "*Logger*", "cublasXerbla", "cusolverGet*"
# These get a device address, and either do not touch it or are left to unseen code.
NO_DRIVER_ROW = (
    "cuMem{Address*,Map,Unmap,?etAccess,Get*,Pool*,Prefetch*,Advise*,Discard*,Range*,cpyBatch*}",
    "cu{Ipc*,PointerSet*,TexRef*,Stream{Attach*,W*Value*},Multicast*,Graph*}",
)
BUILT_IN = {"min", "strided", "size", "given", "at", "kept"}


def preprocessed(text: str) -> str:
    command = ["gcc", "-E", "-P", "-xc", f"-I{include}", f"-I{model}", "-"]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def alternatives(glob: str) -> list[str]:
    if not (braces := re.search(r"\{([^{}]*)\}", glob)):
        return [glob]
    before, after = glob[: braces.start()], glob[braces.end() :]
    return [each for part in braces[1].split(",") for each in alternatives(before + part + after)]


def matching(glob: str, names: list[str]) -> list[str]:
    globs = set(alternatives(glob))
    return [name for name in names if any(fnmatchcase(name, each) for each in globs)]


def name_of(parameter: str) -> str:
    return ["", *re.findall(r"[A-Za-z_]\w*", re.sub(r"\[.*?\]", "", parameter.split("=")[0]))][-1]


def c_functions() -> dict[str, list[str]]:
    text = preprocessed("".join(f"#include <{header}.h>\n" for header in HEADERS.split()))
    found = re.findall(r"\b((?:cu|nccl)\w+)\s*\(([^(){};]*)\)\s*(?:__attribute__[^;]*)?;", text)
    return {name: parameters.split(",") for name, parameters in found if not name.endswith("_64")}


def cub_functions() -> dict[str, list[str]]:
    """The parameters of all the overloads of each algorithm."""
    found: dict[str, list[str]] = {}
    for header in include.glob("**/cub/device/device_*.cuh"):
        text = re.sub(r"//.*|/\*(?s:.*?)\*/", "", header.read_text())
        if owner := re.search(r"^struct (Device\w+)\s*\{", text, re.M):
            for name, parameters in re.findall(r"\b([A-Z]\w+)\(((?:[^()]|\([^()]*\))*stream\s*= \S*)\)\s*\{", text):
                while "<" in parameters:
                    parameters = re.sub(r"<[^<>]*>", "", parameters)
                found.setdefault(f"cub::{owner[1]}::{name}", []).extend(parameters.split(","))
    return found


def rows_of(table: str, macro: str) -> list[tuple[str, str]]:
    text = preprocessed(f'#define {macro}(name, roles) name @ roles\n#include "{table}"')
    rows = [re.sub(r'"\s*"', "", line).replace('"', "").split(" @ ") for line in text.splitlines() if "@" in line]
    return [(name.strip(), roles) for name, roles in rows]


functions = c_functions() | cub_functions()
names = list(functions)
named: dict[str, set[str]] = {}
faults = []
for glob, roles in rows_of("Libraries.def", "FAMILY"):
    own = matching(glob, names)
    parameters = sorted({name_of(each) for name in own for each in functions[name]})
    globs = [each for item in re.findall(r"([\w*? ]+):", re.sub(r"\[.*?\]", "", roles)) for each in item.split()]
    counted = set(re.findall(r"[A-Za-z_]\w*", " ".join(re.findall(r"\[(.*?)\]", roles)))) - BUILT_IN
    faults += [f"{glob}: no such function"] * (not own)
    faults += [f"{glob}: no parameter {each}" for each in [*globs, *counted] if not matching(each, parameters)]
    covered = {name for each in globs for name in matching(each, parameters)}
    for name in own:
        named.setdefault(name, set()).update(covered)

excused = {name for glob in NO_ROW for name in matching(glob, names)}
for name in names:
    if name.startswith((*LIBRARIES, "cub::")) and name not in excused:
        is_cub = name.startswith("cub::")
        data = [each for each in functions[name] if re.search(r"[*\[]|Iterator\w*\s|It\d?\s", each.split("=")[0])]
        # A histogram's levels are numbers on the host.
        data = [each for each in data if not (is_cub and "_level" in each)]
        faults += [f"{name}: no row"] * (name not in named)
        faults += [f"{name}: no role for {each}" for each in {*map(name_of, data)} - named.get(name, set())]

driver = dict(rows_of("Driver.def", "CALL"))
excused = {name for glob in NO_DRIVER_ROW for name in matching(glob, names)}
for name in matching("cu[A-Z]*", names):
    if name not in driver and name not in excused and any("CUdeviceptr" in each for each in functions[name]):
        faults.append(f"{name}: no row")

assert len(named) > 1000, "the tables or the headers have changed their form"
print(*faults, f"{len(named)} functions have rows, and {len(driver)} of the driver", sep="\n")
sys.exit(bool(faults))
