"""Write sources that compile only if every row of the model fits the installed headers."""

import re
import sys
from pathlib import Path

model, folder = Path(sys.argv[1]), Path(sys.argv[2])
NAMESPACES = {"", "std", "thrust", "thrust::cuda_cub", "thrust::detail"}

FLAT = """
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <tuple>
#include <type_traits>
template <int N, typename R, typename... A> std::tuple_element_t<N, std::tuple<A...>> at(R (*)(A...));
template <typename T> constexpr bool address = std::is_pointer_v<T> || std::is_same_v<T, CUdeviceptr>;
template <typename T> constexpr bool bytes = std::is_same_v<T, size_t>;
template <typename T> constexpr bool flags = std::is_same_v<T, unsigned>;
template <typename T> constexpr bool kind = std::is_same_v<T, cudaMemcpyKind>;
"""
HEADERS = """cstdio cstdlib cstring deque forward_list iostream list map set string unordered_map unordered_set valarray
vector thrust/device_delete.h thrust/device_malloc_allocator.h thrust/device_new.h thrust/device_vector.h
thrust/host_vector.h thrust/system/cuda/memory.h"""

flat, named = [FLAT], [f"#include <{header}>" for header in HEADERS.split()]
names = re.findall(r'\{"((?:thrust|std)::[\w:]+)", Space', (model / "Containers.cpp").read_text())
table = (model / "Calls.def").read_text() + (model / "Driver.def").read_text()
for name, roles in re.findall(r'^CALL\("(.*?)",\s*"\((.*?)\)', re.sub(r"\[.*?\]", "", table), re.M):
    if not name.startswith("cu"):
        names.append(name)
        continue
    flat.append(f"using ::{name};")
    for position, role in enumerate(roles.split(", ")):
        if role not in ("", "_", "fill-3d"):
            trait = role if role in ("bytes", "kind", "flags") else "address"
            flat.append(f'static_assert({trait}<decltype(at<{position}>({name}))>, "{name}: {role}");')

for number, name in enumerate(names):
    scope, _, member = name.rpartition("::")
    if scope in NAMESPACES:
        named.append(f"namespace row{number} {{ using ::{name}; }}")
    else:
        named.append(f"struct Row{number} : {scope}<char> {{ using {scope}<char>::{member}; }};")

assert len(flat) > 100 and len(names) > 30, "the tables have changed their form"
folder.mkdir(parents=True, exist_ok=True)
(folder / "flat.cpp").write_text("\n".join(flat))
(folder / "named.cu").write_text("\n".join(named))
