"""Finds the places in CUDA sources where one edit makes a bug of size, lifetime or order. It reads text only.

Many of these edits leave the program right, so each mutant needs a judgement: see docs/recall.md.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mutations import Call, Mutation, Source, Span, edit

KINDS = ("guard", "allocation", "clearing", "leak", "wait", "event-wait", "stream", "barrier")

ALLOCATORS = re.compile(r"cudaMalloc(Managed|Async)?")
RELEASES = re.compile(r"cuda(Free(Host|Array|Async)?|(Stream|Event)Destroy|DestroyTextureObject)")
WAITS = re.compile(r"cuda(Device|Stream|Event)Synchronize")
# Without one of these, the runtime orders the host's accesses and the streams by itself.
NEEDS_WAITS = re.compile(r"cudaMalloc(Managed|Host)|cudaHost(Alloc|Register)|__managed__|cudaStreamNonBlocking")
STREAM_POSITION = {"cudaMemcpyAsync": 4, "cudaMemsetAsync": 3, "cudaMemcpy2DAsync": 7, "cudaStreamSynchronize": 0}
LAUNCH_STREAM = re.compile(r"<<<[^;]*?,\s*([A-Za-z_][\w.]*(?:\[[^][;]*\])?)\s*>>>")
BLOCK = re.compile(r"\bthread_block\s*&?\s*(\w+)|\b(\w+)\s*=\s*(?:\w+::)?this_thread_block\b")


@dataclass(frozen=True)
class Function:
    head: str
    body: Span
    calls: list[Call]


def functions(source: Source) -> Iterator[Function]:
    for body in source.functions():
        start = max(source.code.rfind(mark, 0, body.start) for mark in ";}") + 1
        calls = [call for call in source.calls if body.start <= call.start < body.end]
        yield Function(source.code[start : body.start], body, calls)


def dropped(kind: str, call: Call) -> Mutation:
    """The result of a runtime call often goes to a macro that checks it."""
    return edit(kind, call.start, call.end, "cudaSuccess")


def guards(source: Source, function: Function) -> Iterator[Mutation]:
    """Drops `if (i < n)` or `if (i >= n) return`, where `i` is computed from blockIdx."""
    indices = "|".join(re.findall(r"(\w+)\s*=[^=;,]*\bblockIdx\b", source[function.body]))
    for call in function.calls:
        if not indices or call.name != "if":
            continue
        condition = call.arguments[0]
        leaves = re.compile(r"\s*\{?\s*return\b").match(source.code, call.end)
        joint, comparison, constant = ("||", ">=?", "false") if leaves else ("&&", "<=?", "true")
        bound = re.compile(rf"[\s(]*(?:{indices})\s*{comparison}[^<>=&|]+")
        if all(bound.fullmatch(part) for part in source[condition].split(joint)):
            yield edit("guard", condition.start, condition.end, constant)


def runtime_calls(source: Source, function: Function) -> Iterator[Mutation]:
    in_main = re.search(r"\bmain\s*\(", function.head)
    for call in function.calls:
        if ALLOCATORS.fullmatch(call.name) and len(call.arguments) > 1:
            size = call.arguments[1]
            yield Mutation("allocation", ((Span(size.start, size.start), "("), (Span(size.end, size.end), ") / 2")))
        elif call.name in ("cudaMemset", "cudaMemsetAsync"):
            yield dropped("clearing", call)
        elif RELEASES.fullmatch(call.name) and not in_main:
            yield dropped("leak", call)
        elif WAITS.fullmatch(call.name) and NEEDS_WAITS.search(source.code):
            yield dropped("wait", call)
        elif call.name == "cudaStreamWaitEvent":
            yield dropped("event-wait", call)


def stream_arguments(source: Source, function: Function) -> Iterator[Span]:
    for call in function.calls:
        position = STREAM_POSITION.get(call.name)
        if position is not None and position < len(call.arguments):
            yield call.arguments[position]
    for launch in LAUNCH_STREAM.finditer(source.code, function.body.start, function.body.end):
        if re.sub(r"\([^()]*\)", "", launch[0]).count(",") == 3:
            yield Span(*launch.span(1))


def streams(source: Source, function: Function) -> Iterator[Mutation]:
    """Swaps a stream for another that the function uses, or for the first of its array."""
    places = [place for place in stream_arguments(source, function) if source[place] not in ("0", "NULL", "nullptr")]
    for place in places:
        first = re.sub(r"\[.*\]", "[0]", source[place])
        others = (name for name in (first, *(source[each] for each in places)) if name != source[place])
        if other := next(others, None):
            yield edit("stream", place.start, place.end, other)


def barriers(source: Source) -> Iterator[Mutation]:
    """Drops __syncthreads(), or its spellings in cooperative groups."""
    spellings = [r"__syncthreads\s*\(\s*\)"]
    for block in sorted({typed or deduced for typed, deduced in BLOCK.findall(source.code)}):
        spellings += [rf"{block}\.sync\s*\(\s*\)", rf"(?:\w+::)?sync\s*\(\s*{block}\s*\)"]
    for match in re.finditer(rf"\b(?:{'|'.join(spellings)})", source.code):
        yield edit("barrier", *match.span(), "(void)0")


def mutations(source: Source) -> Iterator[Mutation]:
    """Every such mutation of one file."""
    for function in functions(source):
        yield from guards(source, function)
        yield from runtime_calls(source, function)
        yield from streams(source, function)
    yield from barriers(source)
