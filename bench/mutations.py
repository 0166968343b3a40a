"""Finds the places in CUDA sources where one edit makes a memory bug. It reads text only, never the linter's facts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

KINDS = ("dispatch", "host-twin", "device-twin", "copy-kind", "release")

NOT_CODE = re.compile(r'//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])\'', re.S)
CALL = re.compile(r"(?P<name>(?:\w+::)*\w+|>\s*>\s*>)\s*\(")
POLICY = re.compile(r"(thrust::)?(device|(system::)?cuda::par(_nosync)?)\b\s*([.(].*)?", re.S)
WRAPPER = re.compile(r"(?:thrust::)?(?:device_pointer_cast\s*(?:<[^<>()]*>)?|device_ptr\s*<[^<>()]*>)\s*(?=\()")
WRAPPED_VARIABLE = re.compile(
    rf"(?:auto|(?:thrust::)?device_ptr\s*<[^<>()]*>)\s+(\w+)\s*=\s*{WRAPPER.pattern}"
    r"|(?:thrust::)?device_ptr\s*<[^<>()]*>\s+(\w+)\s*(?=\([^;{]*;)"
)
# A name or member, perhaps behind a cast.
POINTER = re.compile(r"(?:\([\w\s]+\*\s*\)\s*)?([A-Za-z_]\w*(?:(?:\.|->)\w+)*)")
ACCESSOR = re.compile(r"(?:\.|->)(\w+)\s*\(\s*\)")
SIDES = (("device", "host"), ("Device", "Host"), ("gpu", "cpu"), ("GPU", "CPU"))
FLIPPED = {"cudaMemcpyHostToDevice": "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToHost": "cudaMemcpyHostToDevice"}
WRONG_RELEASE = {"cudaFree": "free", "cudaFreeHost": "cudaFree", "free": "cudaFree", "std::free": "cudaFree"}
# Calls that are as right with either twin, or that another kind covers.
INDIFFERENT = re.compile(r"cu[A-Za-z].*|(std::)?(free|realloc|assert)|sizeof|if|while|return|switch")


@dataclass(frozen=True)
class Span:
    start: int
    end: int


@dataclass(frozen=True)
class Mutation:
    kind: str
    edits: tuple[tuple[Span, str], ...]

    def apply(self, text: str) -> str:
        """The mutant, with every line where it was."""
        for span, new in reversed(self.edits):
            text = text[: span.start] + new + "\n" * text.count("\n", span.start, span.end) + text[span.end :]
        return text


def edit(kind: str, start: int, end: int, new: str) -> Mutation:
    return Mutation(kind, ((Span(start, end), new),))


@dataclass(frozen=True)
class Call:
    name: str
    start: int
    end: int
    arguments: list[Span]

    @property
    def is_launch(self) -> bool:
        return self.name.startswith(">")


class Source:
    """A file's text with comments and literals blanked."""

    def __init__(self, text: str) -> None:
        self.code = NOT_CODE.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), text)
        self.calls = [call for match in CALL.finditer(self.code) if (call := self.call_at(match))]
        self.accessors = set(ACCESSOR.findall(self.code))

    def __getitem__(self, span: Span) -> str:
        return self.code[span.start : span.end]

    def call_at(self, match: re.Match[str]) -> Call | None:
        depth, start, arguments = 1, match.end(), []
        for mark in re.compile(r"[][(){},]").finditer(self.code, start):
            depth += (mark[0] in "([{") - (mark[0] in ")]}")
            if depth == 0 or (depth == 1 and mark[0] == ","):
                text = self.code[start : mark.start()]
                arguments.append(Span(mark.start() - len(text.lstrip()), start + len(text.rstrip())))
                start = mark.end()
            if depth == 0:
                return Call(match["name"], match.start(), mark.end(), arguments)
        return None

    def functions(self) -> Iterator[Span]:
        """The outermost blocks that follow a parameter list."""
        depth = start = 0
        for mark in re.finditer(r"(\)[\w\s]*)?\{|\}", self.code):
            if mark[0] != "}" and (depth or mark[1]):
                start = start if depth else mark.end()
                depth += 1
            elif mark[0] == "}" and depth:
                depth -= 1
                if not depth:
                    yield Span(start, mark.start())

    def has_policy(self, call: Call) -> bool:
        first = self[call.arguments[0]]
        # A bare "device" is as often a variable.
        is_thrust = call.name.startswith("thrust::") or "::" in first
        return len(call.arguments) > 2 and is_thrust and bool(POLICY.fullmatch(first))

    def allocation(self, allocators: str, name: str) -> re.Match[str] | None:
        return re.search(rf"\b(?:{allocators})\s*\([^,;]*?&\s*\(?{re.escape(name)}\b", self.code)


def dispatch(source: Source) -> Iterator[Mutation]:
    """Drops a device policy, or the device_ptr around raw pointers."""
    for call in source.calls:
        if source.has_policy(call):
            first, second = call.arguments[:2]
            rest = source.code[second.start : call.end].split("[")[0]
            # These keep the algorithm on the GPU.
            counts = call.name.endswith("for_each") and "counting_iterator" in rest
            if not counts and not re.search(r"begin\s*\(|device_ptr|device_pointer_cast", rest):
                yield edit("dispatch", first.start, second.start, "")
        elif call.name.startswith("thrust::") and not re.search("copy|iterator|tuple|cast|device_", call.name):
            # A policy or one device iterator that stays would keep the algorithm on the GPU.
            stays = re.search(r"begin\s*\(|policy", source.code[call.start : call.end])
            if not stays and (edits := unwrapped(source, call)):
                yield Mutation("dispatch", edits)


def unwrapped(source: Source, call: Call) -> tuple[tuple[Span, str], ...]:
    """The edits that give the call raw pointers: in it, and where its variables were last declared."""
    declared = {each[1] or each[2]: each for each in WRAPPED_VARIABLE.finditer(source.code, 0, call.start)}
    used = set(re.findall(r"\w+", source.code[call.start : call.end]))
    edits = [(Span(*match.span()), f"auto {name} = ") for name, match in declared.items() if name in used]
    edits += [(Span(*match.span()), "") for match in WRAPPER.finditer(source.code, call.start, call.end)]
    return tuple(sorted(edits, key=lambda each: each[0].start))


def twins(source: Source, calls: list[Call]) -> dict[str, str]:
    """For each device pointer, the host pointer that it is first copied from or to."""
    pairs: dict[str, str] = {}
    for call in calls:
        if call.name in ("cudaMemcpy", "cudaMemcpyAsync") and len(call.arguments) >= 4:
            target, origin = (POINTER.fullmatch(source[each]) for each in call.arguments[:2])
            direction = source[call.arguments[3]]
            if target and origin and direction in FLIPPED:
                device, host = (target, origin) if direction.endswith("Device") else (origin, target)
                pairs.setdefault(device[1], host[1])
    return pairs


def named_twins(source: Source) -> Iterator[Mutation]:
    """Swaps a pointer for its twin, in the function that copies between the two."""
    for body in source.functions():
        calls = [call for call in source.calls if body.start <= call.start < body.end]
        for device, host in twins(source, calls).items():
            yield from host_for_device(source, calls, device, host)
            yield from device_for_host(source, body, calls, device, host)


def passed(source: Source, call: Call, name: str) -> tuple[Span, ...]:
    """Where the pointer is an argument, perhaps with an offset."""
    matches = (POINTER.match(source.code, each.start, each.end) for each in call.arguments)
    return tuple(
        Span(*match.span(1))
        for match in matches
        if match and match[1] == name and re.match(r"\s*[,)+]", source.code[match.end() : match.end() + 40])
    )


def host_for_device(source: Source, calls: list[Call], device: str, host: str) -> Iterator[Mutation]:
    # The GPU can reach these.
    if source.allocation("cudaMallocHost|cudaHostAlloc|cudaMallocManaged", host):
        return
    first = re.search(rf"\b{re.escape(host)}\b", source.code)
    for call in calls:
        on_gpu = call.is_launch or source.has_policy(call) or call.name.startswith("cudaMemset")
        if on_gpu and first and first.start() < call.start and (places := passed(source, call, device)):
            yield Mutation("host-twin", tuple((place, host) for place in places))


def device_for_host(source: Source, body: Span, calls: list[Call], device: str, host: str) -> Iterator[Mutation]:
    if source.allocation("cudaMallocManaged", device):
        return
    # Before its allocation and after its release, the twin would be a bug of another kind.
    mention = re.compile(rf"(?<![\w.>]){re.escape(device)}\b")
    named = [call for call in calls if call.name.startswith("cuda") and mention.search(source[call.arguments[0]])]
    start = next((call.end for call in named if "Malloc" in call.name), None)
    start = start or next(call.end for call in calls if passed(source, call, device))
    end = next((call.start for call in named if call.name == "cudaFree" and call.start > start), body.end)
    for match in re.compile(rf"(?<![\w.>&]){re.escape(host)}(?=\s*\[)").finditer(source.code, start, end):
        # A word before it makes it a declaration.
        if not re.search(r"\b(?!else|return)\w+\s+$", source.code[max(0, match.start() - 40) : match.start()]):
            yield edit("device-twin", *match.span(), device)
    for call in calls:
        on_host = not (call.is_launch or source.has_policy(call) or INDIFFERENT.fullmatch(call.name))
        if on_host and start <= call.start < end and (places := passed(source, call, host)):
            yield Mutation("device-twin", tuple((place, device) for place in places))


def accessor_twins(source: Source, accessors: set[str]) -> Iterator[Mutation]:
    """Swaps accessors such as host_data() and device_data(), if the codebase calls both."""
    for match in ACCESSOR.finditer(source.code):
        for device, host in SIDES:
            for kind, old, new in (("host-twin", device, host), ("device-twin", host, device)):
                if old in match[1] and (twin := match[1].replace(old, new)) in accessors and "to" not in words(twin):
                    yield edit(kind, *match.span(1), twin)


def words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Za-z][a-z]*", name)]


def copy_kinds(source: Source) -> Iterator[Mutation]:
    for call in source.calls:
        for argument in call.arguments:
            if source[argument] in FLIPPED:
                yield edit("copy-kind", argument.start, argument.end, FLIPPED[source[argument]])


def releases(source: Source) -> Iterator[Mutation]:
    if not re.search(r"\bcuda[A-Z]", source.code):
        return
    for call in source.calls:
        before = source.code[max(0, call.start - 40) : call.start].rstrip()
        if call.name not in WRONG_RELEASE or re.search(r"(\.|->|\b(?!else|return)\w+)$", before):
            continue
        if POINTER.match(argument := source[call.arguments[0]]) and argument not in ("NULL", "nullptr"):
            # The result of cudaFree often goes to a macro that checks it.
            new = WRONG_RELEASE[call.name]
            if new == "free" and not re.match(r"\s*;", source.code[call.end : call.end + 40]):
                yield edit("release", call.start, call.end, f"(free({argument}), cudaSuccess)")
            else:
                yield edit("release", call.start, call.start + len(call.name), new)
    for match in re.finditer(r"\bdelete\s*\[\s*\]\s*([^;]+);", source.code):
        yield edit("release", *match.span(), f"cudaFree({match[1]});")


def mutations(source: Source, accessors: set[str]) -> Iterator[Mutation]:
    """Every mutation of one file. `accessors` are those of the whole codebase."""
    yield from dispatch(source)
    yield from named_twins(source)
    yield from accessor_twins(source, accessors)
    yield from copy_kinds(source)
    yield from releases(source)
